//! The small squares of a map that a search has looked at.

use super::{Pos, Size, steps};

/// The side of a block. Block (0, 0) is centred on the map's corner. So the cells around a square of the same size
/// in the map's own grid are all in the [`QUAD`] of blocks from the one with the square's coordinates.
pub const SIDE: i32 = 4;
const QUAD: [Pos; 4] = [Pos::ZERO, Pos::new(1, 0), Pos::new(0, 1), Pos::new(1, 1)];
/// By a cell's place in its square, the blocks of the quad that hold it and its neighbours.
const NEEDS: [[u8; 4]; 4] = [[1, 3, 3, 2], [5, 15, 15, 10], [5, 15, 15, 10], [4, 12, 12, 8]];

#[derive(Debug, Default)]
pub struct Blocks {
    /// For each block, a bit for each one of its quad that is known. There is a border before them.
    quads: Vec<u8>,
    pitch: i32,
    known: Vec<Pos>,
}

impl Blocks {
    /// Forgets all.
    pub fn reset(&mut self, map: Size) {
        while let Some(block) = self.known.pop() {
            self.toggle(block);
        }
        let size = Size::new(map.width / SIDE + 3, map.height / SIDE + 3);
        self.pitch = size.width;
        if self.quads.len() < size.area() {
            self.quads = vec![0; size.area()];
        }
    }

    /// Whether a cell on the map is in a known block.
    pub fn knows(&self, at: Pos) -> bool {
        self.quads[self.index(square(at + Pos::new(SIDE / 2, SIDE / 2)))] & 1 == 1
    }

    /// Whether a cell on the map and all its neighbours are.
    #[inline(always)]
    pub fn knows_around(&self, at: Pos) -> bool {
        self.missing(at) == 0
    }

    /// Makes that so, and returns the blocks that are new.
    #[inline]
    pub fn add_around(&mut self, at: Pos) -> &[Pos] {
        let old = self.known.len();
        for block in steps::each(self.missing(at)).map(|bit| square(at) + QUAD[bit % 4]) {
            self.toggle(block);
            self.known.push(block);
        }
        &self.known[old..]
    }

    pub fn known(&self) -> &[Pos] {
        &self.known
    }

    #[inline(always)]
    fn missing(&self, at: Pos) -> u8 {
        NEEDS[at.y as usize % 4][at.x as usize % 4] & !self.quads[self.index(square(at))]
    }

    #[inline(always)]
    fn toggle(&mut self, block: Pos) {
        for (bit, back) in QUAD.into_iter().enumerate() {
            let index = self.index(block - back);
            self.quads[index] ^= 1 << bit;
        }
    }

    #[inline(always)]
    fn index(&self, block: Pos) -> usize {
        ((block.y + 1) * self.pitch + block.x + 1) as u32 as usize
    }
}

/// The first cell of each row of a block.
#[inline(always)]
pub fn rows(&block: &Pos) -> impl Iterator<Item = Pos> + use<> {
    (0..SIDE).map(move |y| block * SIDE + Pos::new(-SIDE / 2, y - SIDE / 2))
}

#[inline(always)]
fn square(at: Pos) -> Pos {
    Pos::new(at.x >> SIDE.ilog2(), at.y >> SIDE.ilog2())
}
