use std::fmt;

use serde::Serialize;

use crate::defs::{Color, TileDef};
use crate::grid::{Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cell {
    pub glyph: char,
    pub color: Color,
    pub background: Option<Color>,
    /// Seen before, but not now.
    pub is_remembered: bool,
}

impl Cell {
    pub const BLANK: Cell = Cell { glyph: ' ', color: Color::WHITE, background: None, is_remembered: false };

    pub fn of(tile: &TileDef) -> Cell {
        Cell {
            glyph: tile.glyph.char(),
            color: tile.color,
            background: tile.background,
            is_remembered: false,
        }
    }
}

/// A rectangle of cells, in reading order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Picture {
    pub size: Size,
    cells: Vec<Cell>,
}

impl Picture {
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> Cell) -> Picture {
        Picture { size, cells: size.cells().map(cell).collect() }
    }

    pub fn get(&self, at: Pos) -> Option<&Cell> {
        self.size.contains(at).then(|| &self.cells[self.size.index(at)])
    }

    pub fn get_mut(&mut self, at: Pos) -> Option<&mut Cell> {
        self.size.contains(at).then(|| &mut self.cells[self.size.index(at)])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.size.width.max(1) as usize)
    }

    /// Each row's glyphs.
    pub fn lines(&self) -> Vec<String> {
        self.rows().map(|row| row.iter().map(|cell| cell.glyph).collect()).collect()
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
