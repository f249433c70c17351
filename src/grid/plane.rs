use super::{Pos, Size};

/// How many bits of a read are good: a word, less the byte that it may start within.
pub const SPAN: i32 = 56;

/// A bit for each cell and for a border one cell wide, turned so that one read gives the cells that
/// follow each other in a chosen direction.
#[derive(Clone, Debug)]
pub struct Plane {
    bytes: Vec<u8>,
    /// The bit of cell (0, 0).
    origin: i32,
    /// How far apart the bits of neighbours are, along each axis.
    pitch: Pos,
}

impl Plane {
    pub fn new(size: Size, along: Pos, value: bool) -> Plane {
        let (width, height) = (size.width + 2, size.height + 2);
        let pitch = if along.y == 0 { Pos::new(along.x, width) } else { Pos::new(height, along.y) };
        let edge = |pitch: i32, side: i32| if pitch < 0 { side } else { pitch };
        let origin = edge(pitch.x, size.width) + edge(pitch.y, size.height);
        let bytes = vec![if value { u8::MAX } else { 0 }; (width * height) as usize / 8 + 16];
        Plane { bytes, origin, pitch }
    }

    /// The place of a cell on the map or its border.
    #[inline]
    pub fn bit(&self, at: Pos) -> i32 {
        self.origin + self.stride(at)
    }

    /// How far a step moves a cell's place.
    #[inline]
    pub fn stride(&self, step: Pos) -> i32 {
        step.x * self.pitch.x + step.y * self.pitch.y
    }

    /// At least `SPAN` bits from this place on, with zeros above the good ones.
    #[inline]
    pub fn read(&self, bit: i32) -> u64 {
        let byte = bit as u32 as usize / 8;
        u64::from_le_bytes(self.bytes[byte..byte + 8].try_into().expect("eight bytes")) >> (bit & 7)
    }

    #[inline]
    pub fn get(&self, at: Pos) -> bool {
        let bit = self.bit(at) as usize;
        self.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, at: Pos, value: bool) {
        let bit = self.bit(at) as usize;
        let byte = &mut self.bytes[bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(value) << (bit % 8);
    }
}
