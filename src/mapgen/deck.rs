//! A grid's true cells as a list in reading order, without writing the list out: a large level has millions.

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::grid::{BitGrid, Pos};
use crate::random::Stream;

pub struct Deck {
    cells: BitGrid,
    /// How many come before each row.
    before: Vec<usize>,
    len: usize,
    /// The places that a draw emptied, and which cell was moved from the end to fill each.
    moved: FxHashMap<usize, usize>,
}

impl Deck {
    pub fn new(cells: BitGrid) -> Deck {
        let (mut before, mut len) = (vec![], 0);
        for y in 0..cells.size().height {
            before.push(len);
            len += cells.row(y).iter().map(|word| word.count_ones() as usize).sum::<usize>();
        }
        Deck { cells, before, len, moved: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Any cell, which stays in the deck.
    pub fn choose(&self, stream: &mut Stream) -> Option<Pos> {
        self.cell((self.len > 0).then(|| stream.random_range(..self.len))?)
    }

    /// Takes any cell out.
    pub fn draw(&mut self, stream: &mut Stream) -> Option<Pos> {
        let place = (self.len > 0).then(|| stream.random_range(0..self.len as u32) as usize)?;
        let drawn = self.cell(place);
        self.len -= 1;
        let last = self.moved.remove(&self.len).unwrap_or(self.len);
        self.moved.insert(place, last);
        drawn
    }

    fn cell(&self, place: usize) -> Option<Pos> {
        let nth = self.moved.get(&place).copied().unwrap_or(place);
        let y = self.before.partition_point(|&before| before <= nth) - 1;
        self.cells.nth_one_from(y as i32, nth - self.before[y])
    }
}
