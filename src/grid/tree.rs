use super::steps::{self, START};
use super::{MAX_SIDE, Movement, Pos, Size};

/// A link holds the parent's index, then the last step, then two flags. An unreached cell's is zero.
const CELL_BITS: u32 = 2 * MAX_SIDE.ilog2();
const REACHED: u32 = 1 << 30;
const SETTLED: u32 = 1 << 31;

/// The best paths that a search has found so far, as a distance and a parent for each cell.
#[derive(Debug, Default)]
pub struct Tree {
    size: Size,
    movement: Movement,
    links: Vec<u32>,
    distances: Vec<f64>,
    /// The cells with a link, so that forgetting a search costs no more than making it.
    reached: Vec<u32>,
}

impl Tree {
    pub fn reset(&mut self, size: Size, movement: Movement) {
        for cell in self.reached.drain(..) {
            self.links[cell as usize] = 0;
        }
        if self.links.len() < size.area() {
            // Zeroed memory costs nothing until it is touched.
            (self.links, self.distances) = (vec![0; size.area()], vec![0.0; size.area()]);
        }
        (self.size, self.movement) = (size, movement);
    }

    pub fn reached(&self) -> u64 {
        self.reached.len() as u64
    }

    /// Makes a cell a root, and says whether it was not one already.
    pub fn plant(&mut self, cell: usize) -> bool {
        self.offer(cell, 0.0, cell, START)
    }

    /// Records a path to a cell, if it is shorter than any before. So of equal paths the first is kept.
    #[inline]
    pub fn offer(&mut self, cell: usize, distance: f64, parent: usize, step: usize) -> bool {
        if self.links[cell] == 0 {
            self.reached.push(cell as u32);
        } else if self.distances[cell] <= distance {
            return false;
        }
        self.links[cell] = REACHED | (step as u32) << CELL_BITS | parent as u32;
        self.distances[cell] = distance;
        true
    }

    /// Declares a reached cell's path final, and gives its distance and last step unless it already was.
    #[inline]
    pub fn settle(&mut self, cell: usize) -> Option<(f64, usize)> {
        let link = self.links[cell];
        self.links[cell] |= SETTLED;
        (link & SETTLED == 0).then(|| (self.distances[cell], (link >> CELL_BITS & 15) as usize))
    }

    #[inline]
    pub fn is_settled(&self, cell: usize) -> bool {
        self.links[cell] & SETTLED != 0
    }

    /// The distance of a settled cell.
    #[inline]
    pub fn distance(&self, at: Pos) -> Option<f64> {
        let cell = self.size.contains(at).then(|| self.size.index(at))?;
        self.is_settled(cell).then(|| self.distances[cell])
    }

    /// Replaces `path` with the cells after a root up to `to`, or with nothing if that is not settled.
    pub fn path_to(&self, to: Pos, path: &mut Vec<Pos>) -> bool {
        path.clear();
        if self.distance(to).is_none() {
            return false;
        }
        let mut at = to;
        loop {
            let parent = self.size.pos((self.links[self.size.index(at)] % (1 << CELL_BITS)) as usize);
            if parent == at {
                path.reverse();
                return true;
            }
            for (step, times) in steps::legs(self.movement, parent, at).into_iter().rev() {
                path.extend((0..times).map(|back| at - step * back));
                at = at - step * times;
            }
        }
    }
}
