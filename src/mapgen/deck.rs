//! A grid's true cells as a list in reading order, without writing the list out: a large level has millions.

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::grid::{BitGrid, CountedGrid, Pos};
use crate::random::Stream;

pub struct Deck {
    cells: CountedGrid,
    len: usize,
    /// The places that a draw emptied, and which cell was moved from the end to fill each.
    moved: FxHashMap<usize, usize>,
}

impl Deck {
    pub fn new(cells: BitGrid) -> Deck {
        let cells = CountedGrid::new(cells);
        Deck { len: cells.count(), cells, moved: FxHashMap::default() }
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
        self.cells.nth_one(self.moved.get(&place).copied().unwrap_or(place))
    }
}
