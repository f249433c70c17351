use std::fmt;

use super::shade::Shade;
use crate::defs::{CellStyle, Color, Glyph, Sprite, TileDef};
use crate::grid::{Pos, Size};

/// What lies behind the map.
pub const NIGHT: Color = Color(0x0c, 0x0c, 0x10);
/// A sprite hides its background and has colours of its own, so it takes on this much of either.
const BACKGROUND_SHARE: f32 = 0.65;
const COLOR_SHARE: f32 = 0.4;
/// More than this, on average, over each cell could not be told apart.
const MAX_COVERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub glyph: char,
    pub color: Color,
    pub background: Option<Color>,
    /// Seen before, but not now.
    pub is_remembered: bool,
    /// What has been done to the colours of the tile, and to those of what is on it.
    pub ground: Shade,
    pub figure: Shade,
}

impl Cell {
    pub const BLANK: Cell = Cell {
        glyph: ' ',
        color: Color::WHITE,
        background: None,
        is_remembered: false,
        ground: Shade::NONE,
        figure: Shade::NONE,
    };

    pub fn of(tile: &TileDef) -> Cell {
        Cell { glyph: tile.glyph.char(), color: tile.color, background: tile.background, ..Cell::BLANK }
    }

    #[inline]
    fn restyle(&mut self, style: &CellStyle) {
        self.glyph = style.glyph.map_or(self.glyph, Glyph::char);
        self.color = style.color.unwrap_or(self.color);
        if let Some(color) = style.color.filter(|_| style.glyph.is_none() && style.sprite.is_none()) {
            self.figure = self.figure.toward(color, COLOR_SHARE);
        }
        style.background.into_iter().for_each(|background| self.set_background(background));
        if let Some(light) = style.light {
            (self.ground, self.figure) = (self.ground.lit_by(light), self.figure.lit_by(light));
            self.color = self.color.lit_by(light);
            self.background = self.background.map(|background| background.lit_by(light));
        }
        if let Some((tint, strength)) = style.tint.filter(|&(_, strength)| strength > 0.0) {
            // The glyph takes less of it, so that it can still be read.
            self.color = self.color.toward(tint, strength / 2.0);
            // With a light it is a glow, which a sprite shows by its own colours and which would only haze it.
            let (on_ground, on_figure) = if style.light.is_some() { (0.4, 0.0) } else { (1.0, 0.5) };
            self.tint_ground(tint, strength, strength * on_ground);
            self.figure = self.figure.toward(tint, strength * on_figure);
        }
    }

    #[inline]
    pub fn set_background(&mut self, color: Color) {
        (self.background, self.ground) = (Some(color), self.ground.toward(color, BACKGROUND_SHARE));
    }

    /// Tints it. Without colour a tint is lost, so bare floor also takes `glyph`, if there is one.
    pub fn mark(&mut self, color: Color, share: f32, glyph: Option<char>) {
        self.tint_ground(color, share, share);
        self.glyph = glyph.filter(|_| self.glyph == '.').unwrap_or(self.glyph);
    }

    #[inline]
    fn tint_ground(&mut self, color: Color, on_background: f32, on_sprite: f32) {
        self.background = Some(self.background.unwrap_or(NIGHT).toward(color, on_background));
        self.ground = self.ground.toward(color, on_sprite);
    }
}

/// A glyph or a sprite that a view or an animation has drawn over what a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cover {
    pub at: Pos,
    pub glyph: Option<char>,
    pub color: Option<Color>,
    pub sprite: Option<Sprite>,
}

/// A rectangle of cells, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub size: Size,
    cells: Vec<Cell>,
    covers: Vec<Cover>,
}

impl Picture {
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> Cell) -> Picture {
        Picture { size, cells: size.cells().map(cell).collect(), covers: vec![] }
    }

    pub fn get(&self, at: Pos) -> Option<&Cell> {
        self.size.contains(at).then(|| &self.cells[self.size.index(at)])
    }

    pub fn get_mut(&mut self, at: Pos) -> Option<&mut Cell> {
        self.size.contains(at).then(|| &mut self.cells[self.size.index(at)])
    }

    #[inline]
    pub fn paint(&mut self, at: Pos, style: &CellStyle) {
        let Some(cell) = self.get_mut(at) else { return };
        cell.restyle(style);
        let CellStyle { glyph, color, sprite, .. } = *style;
        if (glyph.is_some() || sprite.is_some()) && self.covers.len() < MAX_COVERS * self.cells.len() {
            self.covers.push(Cover { at, glyph: glyph.map(Glyph::char), color, sprite });
        }
    }

    /// In the order of drawing.
    pub(super) fn covers(&self) -> &[Cover] {
        &self.covers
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
