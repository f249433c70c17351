//! The map, and the box that may lie over it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph, Widget};

use super::text::padded;
use crate::grid::{Pos, Size};
use crate::tui::palette::Palette;
use crate::ui::frame::Scene;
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
    let options = scene.options.iter().map(|option| Line::raw(format!(" {}  {} ", option.key, option.label)));
    let ending = scene.ending.iter().map(|text| padded(text, palette) + Span::raw(" "));
    let lines: Vec<Line> = options.chain(ending).collect();
    if !lines.is_empty() {
        draw_box(&lines, map.focus, palette, area, buffer);
    }
    MapPlace { area, origin: map.origin, block: map.block }
}

/// Draws lines in a box over a corner of the map, away from what the view follows, in as many columns as they need.
fn draw_box(lines: &[Line], focus: Pos, palette: Palette, area: Rect, buffer: &mut Buffer) {
    let columns = lines.chunks(usize::from(area.height).saturating_sub(2).max(1));
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(76) as u16;
    let whole = Rect {
        width: width.saturating_mul(columns.len() as u16).saturating_add(2),
        height: lines.len() as u16 + 2,
        ..area
    };
    let (mut outer, block) = (area.intersection(whole), Block::bordered().style(palette.base()));
    if focus.x < i32::from(area.width / 2) {
        outer.x = area.right() - outer.width;
    }
    if focus.y < i32::from(area.height / 2) {
        outer.y = area.bottom() - outer.height;
    }
    let places = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).split(block.inner(outer));
    Clear.render(outer, buffer);
    block.render(outer, buffer);
    columns
        .zip(places.iter())
        .for_each(|(column, &place)| Paragraph::new(column.to_vec()).render(place, buffer));
}
