//! Sprites to their stored form, and back.

use super::stored;
use crate::defs::{SheetCell, SpriteName};

impl From<SpriteName> for stored::SpriteName {
    fn from(SpriteName { image, cell, tint, rotate }: SpriteName) -> Self {
        let cell = match cell {
            SheetCell::Whole => stored::SheetCell::Whole,
            SheetCell::Index(index) => stored::SheetCell::Index(index),
            SheetCell::At(column, row) => stored::SheetCell::At(column, row),
        };
        Self { image, cell, tint, rotate }
    }
}

impl From<stored::SpriteName> for SpriteName {
    fn from(stored::SpriteName { image, cell, tint, rotate }: stored::SpriteName) -> Self {
        let cell = match cell {
            stored::SheetCell::Whole => SheetCell::Whole,
            stored::SheetCell::Index(index) => SheetCell::Index(index),
            stored::SheetCell::At(column, row) => SheetCell::At(column, row),
        };
        Self { image, cell, tint, rotate }
    }
}
