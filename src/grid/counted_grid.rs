use super::{BitGrid, Pos};

/// The rows in a band.
const BAND: usize = 64;

/// A bit grid whose true cells are counted by row and by band of rows, so that even the last one on a large map is
/// quick to find.
#[derive(Clone)]
pub(crate) struct CountedGrid {
    cells: BitGrid,
    rows: Vec<usize>,
    bands: Vec<usize>,
    count: usize,
}

impl CountedGrid {
    pub fn new(cells: BitGrid) -> CountedGrid {
        let in_row = |y| cells.row(y).iter().map(|word| word.count_ones() as usize).sum();
        let rows: Vec<usize> = (0..cells.size().height).map(in_row).collect();
        let bands: Vec<usize> = rows.chunks(BAND).map(|band| band.iter().sum()).collect();
        CountedGrid { count: bands.iter().sum(), cells, rows, bands }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn get(&self, at: Pos) -> bool {
        self.cells.get(at)
    }

    /// The cell must be on the map.
    #[inline]
    pub fn set(&mut self, at: Pos, value: bool) {
        if self.get(at) != value {
            self.cells.set(at, value);
            let y = at.y as usize;
            for count in [&mut self.count, &mut self.bands[y / BAND], &mut self.rows[y]] {
                *count = if value { *count + 1 } else { *count - 1 };
            }
        }
    }

    /// The true cell that has `n` others before it in reading order.
    pub fn nth_one(&self, mut n: usize) -> Option<Pos> {
        let top = BAND * holder(&self.bands, &mut n)?;
        let y = top + holder(&self.rows[top..], &mut n)?;
        self.cells.nth_one_from(y as i32, n)
    }
}

/// Which of some groups, given their sizes, holds the nth of all. `n` becomes its place in that group.
fn holder(sizes: &[usize], n: &mut usize) -> Option<usize> {
    sizes.iter().position(|&size| n.checked_sub(size).map(|rest| *n = rest).is_none())
}

#[cfg(test)]
mod tests {
    use super::{BitGrid, CountedGrid, Pos};
    use crate::grid::Size;

    #[test]
    fn the_nth_cell_is_found_across_words_and_bands_as_cells_change() {
        let mut plain = BitGrid::from_fn(Size::new(70, 200), |at| (at.x * at.y) % 7 == 1);
        let mut counted = CountedGrid::new(plain.clone());
        for (x, y, value) in [(1, 1, false), (1, 1, false), (69, 199, true), (0, 64, true), (8, 1, true)] {
            plain.set(Pos::new(x, y), value);
            counted.set(Pos::new(x, y), value);
        }
        assert_eq!(counted.count(), plain.count());
        assert!((0..).map_while(|n| counted.nth_one(n)).eq(plain.ones()));
    }
}
