use super::plane::{Plane, SPAN};
use super::{Pos, Size, steps};

/// Where straight runs in one direction end: at a solid cell, or at one with a forced turn.
#[derive(Clone, Debug)]
pub struct Runs {
    ends: Plane,
    /// The same layout as `ends`, so one place serves for both.
    pub open: Plane,
}

impl Runs {
    /// Starts with every cell solid.
    pub fn new(size: Size, step: usize) -> Runs {
        let plane = |value| Plane::new(size, steps::offset(step), value);
        Runs { ends: plane(true), open: plane(false) }
    }

    #[inline]
    pub fn set(&mut self, at: Pos, open: bool, forced: bool) {
        self.open.set(at, open);
        self.ends.set(at, !open || forced);
    }

    /// The steps to the end of the run that leaves this place, and whether that end is a turn.
    #[inline]
    pub fn follow(&self, from: i32) -> (i32, bool) {
        let mut length = 1;
        loop {
            match self.ends.read(from + length) {
                0 => length += SPAN,
                ends => {
                    let gap = ends.trailing_zeros();
                    return (length + gap as i32, self.open.read(from + length) >> gap & 1 == 1);
                }
            }
        }
    }
}
