//! Finds out early that a goal is shut in, which a search would learn only by covering all the rest of the map.

use rustc_hash::FxHashSet;

use super::{Movement, OpenGrid, Pos, steps};

/// A search that reaches fewer cells than this has no use for the answer.
const FIRST_LOOK: u64 = 512;
/// How many cells the search reaches for each one that the pocket grows by.
const SHARE: u64 = 64;

/// The cells that are known to lead to a search's goal. They spread back from it as the search spreads out.
pub struct Pocket<'a, F> {
    open: &'a OpenGrid,
    movement: Movement,
    /// Whether a cell on the map can be entered.
    admits: F,
    from: Pos,
    goal: Pos,
    known: FxHashSet<Pos>,
    /// The known cells whose neighbours have not been looked at.
    edge: Vec<Pos>,
    next_look: u64,
}

impl<'a, F: Fn(Pos) -> bool> Pocket<'a, F> {
    pub fn new(open: &'a OpenGrid, movement: Movement, from: Pos, goal: Pos, admits: F) -> Self {
        let (known, edge) = Default::default();
        Pocket { open, movement, admits, from, goal, known, edge, next_look: FIRST_LOOK }
    }

    /// Whether a search that has reached this many cells is now certain never to get to its goal.
    #[inline]
    pub fn is_sealed(&mut self, reached: u64) -> bool {
        reached >= self.next_look && self.grow(reached)
    }

    /// The same, however lately it was last asked.
    pub fn is_sealed_by(&mut self, reached: u64) -> bool {
        reached >= FIRST_LOOK && self.next_look != u64::MAX && self.grow(reached)
    }

    #[cold]
    fn grow(&mut self, reached: u64) -> bool {
        self.next_look = 2 * reached;
        if self.known.insert(self.goal) {
            self.edge.push(self.goal);
        }
        while self.known.len() as u64 <= reached / SHARE {
            let Some(at) = self.edge.pop() else { return true };
            for before in steps::each(self.open.uncut(at, self.movement)).map(|step| at + steps::offset(step))
            {
                if before == self.from {
                    self.next_look = u64::MAX;
                    return false;
                }
                if self.open.size().contains(before) && (self.admits)(before) && self.known.insert(before) {
                    self.edge.push(before);
                }
            }
        }
        false
    }
}
