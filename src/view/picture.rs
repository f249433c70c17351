use std::fmt;

use serde::Serialize;

use crate::defs::{CellStyle, Color, Glyph, TileDef};
use crate::grid::{Pos, Size};

/// What lies behind the map.
pub const NIGHT: Color = Color(0x0c, 0x0c, 0x10);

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

    #[inline]
    pub fn restyle(&mut self, style: &CellStyle) {
        self.glyph = style.glyph.map_or(self.glyph, Glyph::char);
        self.color = style.color.unwrap_or(self.color);
        self.background = style.background.or(self.background);
        if let Some(light) = style.light {
            self.color = self.color.lit_by(light);
            self.background = self.background.map(|background| background.lit_by(light));
        }
        if let Some((tint, strength)) = style.tint.filter(|&(_, strength)| strength > 0.0) {
            // The glyph takes less of it, so that it can still be read.
            self.color = self.color.toward(tint, strength / 2.0);
            self.tint_background(tint, strength);
        }
    }

    /// Tints it. Without colour a tint is lost, so bare floor also takes `glyph`, if there is one.
    pub fn mark(&mut self, color: Color, share: f32, glyph: Option<char>) {
        self.tint_background(color, share);
        self.glyph = glyph.filter(|_| self.glyph == '.').unwrap_or(self.glyph);
    }

    #[inline]
    fn tint_background(&mut self, color: Color, share: f32) {
        self.background = Some(self.background.unwrap_or(NIGHT).toward(color, share));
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
