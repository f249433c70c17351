//! The cells that are neither solid nor blocked.

use crate::grid::{BitGrid, OpenGrid, Pos};

/// The rows in a band.
const BAND: usize = 64;

/// They are counted by row and by band of rows, so that even the last one on a large map is quick to find.
pub(super) struct Vacancies {
    cells: BitGrid,
    rows: Vec<u32>,
    bands: Vec<u32>,
    count: u32,
}

impl Vacancies {
    pub fn new(floor: &OpenGrid) -> Vacancies {
        let cells = BitGrid::from_fn(floor.size(), |at| floor.is_open(at));
        let in_row = |y| cells.row(y).iter().map(|word| word.count_ones()).sum();
        let rows: Vec<u32> = (0..floor.size().height).map(in_row).collect();
        let bands: Vec<u32> = rows.chunks(BAND).map(|band| band.iter().sum()).collect();
        Vacancies { count: bands.iter().sum(), cells, rows, bands }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    pub fn has(&self, at: Pos) -> bool {
        self.cells.get(at)
    }

    #[inline]
    pub fn set(&mut self, at: Pos, is_free: bool) {
        if self.has(at) != is_free {
            self.cells.set(at, is_free);
            let y = at.y as usize;
            for count in [&mut self.count, &mut self.bands[y / BAND], &mut self.rows[y]] {
                *count = if is_free { *count + 1 } else { *count - 1 };
            }
        }
    }

    /// The one that has `n` others before it in reading order.
    pub fn nth(&self, mut n: u32) -> Option<Pos> {
        let top = BAND * holder(self.bands.iter().copied(), &mut n)?;
        let y = top + holder(self.rows[top..].iter().copied(), &mut n)?;
        let row = self.cells.row(y as i32);
        let word = holder(row.iter().map(|word| word.count_ones()), &mut n)?;
        let bit = (0..n).fold(row[word], |bits, _| bits & (bits - 1)).trailing_zeros();
        Some(Pos::new(64 * word as i32 + bit as i32, y as i32))
    }
}

/// Which of some groups, given their sizes, holds the nth of all. `n` becomes its place in that group.
fn holder(mut sizes: impl Iterator<Item = u32>, n: &mut u32) -> Option<usize> {
    sizes.position(|size| n.checked_sub(size).map(|rest| *n = rest).is_none())
}
