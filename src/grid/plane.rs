use super::steps::{self, EAST, NORTH, SOUTH, WEST};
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
    pub fn new(size: Size, along: Pos) -> Plane {
        let (width, height) = (size.width + 2, size.height + 2);
        let pitch = if along.y == 0 { Pos::new(along.x, width) } else { Pos::new(height, along.y) };
        let edge = |pitch: i32, side: i32| if pitch < 0 { side } else { pitch };
        let origin = edge(pitch.x, size.width) + edge(pitch.y, size.height);
        let bytes = vec![0; (width * height) as usize / 8 + 16];
        Plane { bytes, origin, pitch }
    }

    /// A plane along each straight step, from rows that have a 1 or a 0 for each cell.
    pub fn of_rows<'a>(size: Size, row: impl Fn(i32) -> &'a [u8]) -> [Plane; 4] {
        let mut planes: [Plane; 4] = std::array::from_fn(|step| Plane::new(size, steps::offset(step)));
        let mut columns = vec![0; size.width as usize];
        for y in 0..size.height {
            for (x, cells) in (0..).step_by(SPAN as usize).zip(row(y).chunks(SPAN as usize)) {
                let bits = cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell));
                for step in [EAST, WEST] {
                    planes[step].add_cells(Pos::new(x, y), cells.len() as i32, bits);
                }
            }
            let depth = y % SPAN;
            columns.iter_mut().zip(row(y)).for_each(|(bits, &cell)| *bits |= u64::from(cell) << depth);
            if depth == SPAN - 1 || y == size.height - 1 {
                for (x, bits) in (0..).zip(columns.iter_mut().map(std::mem::take)) {
                    for step in [SOUTH, NORTH] {
                        planes[step].add_cells(Pos::new(x, y - depth), depth + 1, bits);
                    }
                }
            }
        }
        planes
    }

    /// The step from a cell to that of the next bit.
    pub fn along(&self) -> Pos {
        if self.pitch.x.abs() == 1 { Pos::new(self.pitch.x, 0) } else { Pos::new(0, self.pitch.y) }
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

    /// Sets the bits from this place on where one of the low `SPAN` of `bits` is set.
    #[inline]
    pub fn add(&mut self, bit: i32, bits: u64) {
        let bytes = self.bytes[bit as usize / 8..].first_chunk_mut().expect("eight bytes");
        *bytes = (u64::from_le_bytes(*bytes) | bits << (bit & 7)).to_le_bytes();
    }

    /// Sets the bits of `count` cells, at most `SPAN`, that follow `first` in reading order along the plane's axis.
    fn add_cells(&mut self, first: Pos, count: i32, cells: u64) {
        match self.along() < Pos::ZERO {
            true => self.add(self.bit(first) + 1 - count, cells.reverse_bits() >> (64 - count)),
            false => self.add(self.bit(first), cells),
        }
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
