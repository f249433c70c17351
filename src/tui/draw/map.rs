//! The map, and the box that may lie over it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::dialog;
use crate::grid::{Pos, Size};
use crate::tui::palette::Palette;
use crate::ui::frame::{Dialog, Scene};
use crate::view::Cell;

/// Where a map was drawn, and which of the level's cells it showed.
#[derive(Clone, Copy)]
pub struct MapPlace {
    area: Rect,
    origin: Pos,
    block: Size,
}

impl MapPlace {
    /// The level's cell in the middle of one of the screen's.
    pub fn cell_under(self, column: u16, row: u16) -> Option<Pos> {
        let MapPlace { area, origin, block } = self;
        area.contains((column, row).into()).then(|| {
            let (x, y) = (i32::from(column - area.x), i32::from(row - area.y));
            origin + Pos::new(x * block.width, y * block.height) + block.centre()
        })
    }
}

pub fn draw(scene: &Scene, palette: Palette, area: Rect, buffer: &mut Buffer) -> MapPlace {
    let map = &scene.map;
    for at in Size::new(area.width.into(), area.height.into()).cells() {
        let cell = map.picture.get(at).unwrap_or(&Cell::BLANK);
        let reversed = if map.cursor == Some(at) { Modifier::REVERSED } else { Modifier::empty() };
        let style = palette.cell(cell).add_modifier(reversed);
        buffer[(area.x + at.x as u16, area.y + at.y as u16)].set_char(cell.glyph).set_style(style);
    }
    if !scene.ending.is_empty() {
        let ending = Dialog { text: scene.ending.clone(), ..Dialog::default() };
        dialog::draw(&ending, Some(map.focus), palette, area, buffer);
    }
    MapPlace { area, origin: map.origin, block: map.block }
}
