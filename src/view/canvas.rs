//! What a game's views draw on: the part of the map that is on screen, the status line and the side.

use super::heat::Gradient;
use super::layers::{Light, Visibility, draw};
use super::picture::Picture;
use crate::defs::{CellStyle, Color, RichText};
use crate::diagnostic::Diagnostic;
use crate::grid::{Pos, Size};
use crate::sim::World;

/// No screen has room for more.
const MAX_ROWS: usize = 2_000;

pub struct ViewCanvas {
    picture: Picture,
    origin: Pos,
    /// For each of the picture's cells.
    visibility: Vec<Visibility>,
    pub status: Vec<RichText>,
    pub bars: Vec<Bar>,
    pub panels: Vec<ViewPanel>,
    /// The mistakes of the views that failed.
    pub problems: Vec<Diagnostic>,
    rows: usize,
}

pub struct Bar {
    pub label: RichText,
    /// Its value and its most, unless either is missing, as a stat of one who has gone is.
    pub amount: Option<(f64, f64)>,
    pub color: Color,
}

pub struct ViewPanel {
    pub title: RichText,
    pub lines: Vec<RichText>,
}

impl ViewCanvas {
    /// The part of the level whose top left cell is `origin`.
    pub fn new(world: &World, origin: Pos, size: Size, light: Light) -> ViewCanvas {
        let (status, bars, panels, problems, rows) = Default::default();
        let visibility = size.cells().map(|at| light.visibility(world, origin + at)).collect();
        let picture = draw(world, origin, size, light);
        ViewCanvas { picture, origin, visibility, status, bars, panels, problems, rows }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Whether the views have anything to show in place of the game's `hud`.
    pub fn has_status(&self) -> bool {
        !self.status.is_empty() || !self.bars.is_empty()
    }

    /// What is off the screen counts as unseen.
    #[inline]
    pub fn visibility(&self, at: Pos) -> Visibility {
        let (size, at) = (self.picture.size, at - self.origin);
        if size.contains(at) { self.visibility[size.index(at)] } else { Visibility::Unseen }
    }

    /// The level's cells that are on screen in this way, in reading order.
    pub fn cells(&self, wanted: Visibility) -> Vec<Pos> {
        let all = self.picture.size.cells().zip(&self.visibility);
        all.filter(|(_, visibility)| **visibility == wanted).map(|(at, _)| self.origin + at).collect()
    }

    /// Draws over a cell, unless that could show what the player does not see.
    #[inline]
    pub fn paint(&mut self, at: Pos, style: &CellStyle) {
        let is_allowed = match self.visibility(at) {
            Visibility::InSight => true,
            Visibility::Remembered => style.is_for_remembered,
            Visibility::Unseen => false,
        };
        if is_allowed {
            self.picture.paint(at - self.origin, style);
        }
    }

    /// Colours the background of each cell in sight by its value.
    pub fn heat(&mut self, gradient: &Gradient, value: impl Fn(Pos) -> f64) {
        let cells = self.cells(Visibility::InSight).into_iter().map(|at| (at, value(at)));
        let values: Vec<(Pos, f64)> = cells.filter(|(_, value)| value.is_finite()).collect();
        // A range that took in hidden cells would give away what they hold.
        let widen = |(low, high): (f64, f64), &(_, value): &(Pos, f64)| (low.min(value), high.max(value));
        let range = gradient.range.unwrap_or_else(|| values.iter().fold((0.0, 0.0), widen));
        for (at, value) in values {
            if let Some(cell) = self.picture.get_mut(at - self.origin) {
                let background = gradient.over(cell.background, value, range);
                background.filter(|_| background != cell.background).inspect(|&it| cell.set_background(it));
            }
        }
    }

    /// Counts what is about to be added to the status line or the side.
    pub fn reserve(&mut self, rows: usize) -> Result<(), Diagnostic> {
        if self.rows + rows > MAX_ROWS {
            return Err(Diagnostic::new(format!(
                "the views are over the limit of {MAX_ROWS} lines of text on one screen"
            )));
        }
        self.rows += rows;
        Ok(())
    }
}
