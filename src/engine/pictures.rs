//! The level as a picture, drawn with the game's own views.

use super::game::Game;
use crate::defs::Color;
use crate::grid::{Pos, Size};
use crate::view::{Light, NIGHT, Picture, ViewCanvas};

/// A larger level is cut to this many cells each way, around its player or its centre.
const MAX_SIDE: i32 = 256;
const CELL_PIXELS: usize = 8;

/// A picture with three bytes for each pixel, red first, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// `width * height * 3` of them.
    pub bytes: Vec<u8>,
}

impl Game {
    /// The level as an SVG. A large one is cut to 256 cells each way.
    pub fn svg(&self) -> String {
        self.picture().svg()
    }

    /// The same with no font, for videos: each cell is 8 pixels wide, and its glyph is a square of its colour.
    pub fn pixels(&self) -> Pixels {
        let picture = self.picture();
        let (width, height) =
            (picture.size.width as usize * CELL_PIXELS, picture.size.height as usize * CELL_PIXELS);
        let mut bytes = Vec::with_capacity(width * height * 3);
        for (row, y) in picture.rows().flat_map(|row| (0..CELL_PIXELS).map(move |y| (row, y))) {
            for (cell, x) in row.iter().flat_map(|cell| (0..CELL_PIXELS).map(move |x| (cell, x))) {
                let margin = match cell.glyph {
                    '#' | '█' => 0,
                    '.' | ',' | '·' | '\'' | '"' => 3,
                    ' ' => CELL_PIXELS,
                    _ => 1,
                };
                let is_inked = [x, y].iter().all(|it| (margin..CELL_PIXELS - margin).contains(it));
                let Color(red, green, blue) =
                    if is_inked { cell.color } else { cell.background.unwrap_or(NIGHT) };
                bytes.extend([red, green, blue]);
            }
        }
        Pixels { width, height, bytes }
    }

    fn picture(&self) -> Picture {
        let world = self.world();
        let whole = world.size();
        let size = Size::new(whole.width.min(MAX_SIDE), whole.height.min(MAX_SIDE));
        let corner = world.player().map_or(whole.centre(), |player| world.pos(player)) - size.centre();
        let origin = Pos::new(
            corner.x.clamp(0, whole.width - size.width),
            corner.y.clamp(0, whole.height - size.height),
        );
        let canvas = ViewCanvas::new(&world, origin, size, Light::Full);
        drop(world);
        self.session.draw_views(canvas).picture().clone()
    }
}
