//! The part of a map that a search has room for.
//!
//! On a large map a search begins in a small window around its start, and moves to a table of the whole map only
//! if it gets out. So every short search uses the same few kilobytes, wherever it is.

use super::{Pos, Size};

const SMALL: Size = Size::new(96, 96);

/// Some cells, each with a slot in a table. They have a border of this width, which has slots too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window<const BORDER: i32> {
    corner: Pos,
    size: Size,
    /// The slot that cell (0, 0) has, or would have.
    origin: i32,
    pitch: i32,
}

impl<const BORDER: i32> Window<BORDER> {
    pub fn whole(map: Size) -> Self {
        Self::new(Pos::ZERO, map)
    }

    /// For a search from `from` that is likely to go about as far as `reach`.
    pub fn around(map: Size, from: Pos, reach: f64) -> Self {
        if map.contains(from) && map.area() > SMALL.area() && reach < f64::from(SMALL.width / 2) {
            Self::new(from - SMALL.centre(), SMALL)
        } else {
            Self::whole(map)
        }
    }

    fn new(corner: Pos, size: Size) -> Self {
        let pitch = size.width + 2 * BORDER;
        Window { corner, size, origin: (BORDER - corner.y) * pitch + BORDER - corner.x, pitch }
    }

    /// Whether a cell is inside the border.
    #[inline(always)]
    pub fn contains(self, at: Pos) -> bool {
        self.size.contains(at - self.corner)
    }

    /// The size of the table.
    #[inline(always)]
    pub fn slots(self) -> Size {
        Size::new(self.pitch, self.size.height + 2 * BORDER)
    }

    #[inline(always)]
    pub fn slot(self, at: Pos) -> usize {
        (self.origin + at.y * self.slots().width + at.x) as u32 as usize
    }

    pub fn pos(self, slot: usize) -> Pos {
        self.corner - Pos::new(BORDER, BORDER) + self.slots().pos(slot)
    }
}
