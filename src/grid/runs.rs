use super::plane::{Plane, SPAN};
use super::{Pos, Size};

/// Where straight runs in one direction end: at a solid cell, or at one with a forced turn.
#[derive(Clone, Debug)]
pub struct Runs {
    ends: Plane,
    /// The same layout as `ends`, so one place serves for both.
    pub open: Plane,
}

impl Runs {
    /// Finds the ends of the runs along a plane.
    pub fn new(size: Size, open: Plane) -> Runs {
        let mut ends = Plane::new(size, open.along());
        let (length, lines) =
            if open.along().y == 0 { (size.width, size.height) } else { (size.height, size.width) };
        let pitch = length + 2;
        for line in (1..=lines).map(|line| line * pitch) {
            // The border after the line's last cell is solid, and so an end.
            for bit in (line + 1..=line + length + 1).step_by(SPAN as usize) {
                let wall_ends = |beside: i32| open.read(beside) & !open.read(beside - 1);
                let found = !open.read(bit) | wall_ends(bit - pitch) | wall_ends(bit + pitch);
                ends.add(bit, found & ((1 << SPAN.min(line + length + 2 - bit)) - 1));
            }
        }
        Runs { ends, open }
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
