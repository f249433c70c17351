//! The column beside the map: a game's bars and panels, and under them the interface's own panel.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::text::{line, wrap};
use super::{bars, panels};
use crate::tui::palette::Palette;
use crate::ui::frame::{Scene, SidePanel, TextPanel, TextRole};

/// A title, and a line under it.
const LEAST_ROWS: usize = 2;

pub fn width(scene: &Scene, screen: u16) -> u16 {
    let own = scene.panel.as_ref().map_or(0, |panel| panels::width(panel, screen));
    own.max(if scene.panels.is_empty() { 0 } else { panels::list_width(screen) }).min(screen / 2)
}

/// Whether the bars go here, and not on the status line. The menu and the inspector want the whole side.
pub fn has_gauges(scene: &Scene, screen: Rect) -> bool {
    let is_tool = scene.panel.as_ref().is_some_and(SidePanel::is_tool);
    !is_tool && width(scene, screen.width) > 0
}

pub fn draw(scene: &Scene, palette: Palette, mut area: Rect, buffer: &mut Buffer) {
    let width = area.width.saturating_sub(1);
    let mut take = |rows: usize| {
        let taken = Rect { height: rows.min(area.height.into()) as u16, ..area };
        (area.y, area.height) = (taken.bottom(), area.height - taken.height);
        (taken, usize::from(area.height))
    };
    let (top, room) = take(if has_gauges(scene, buffer.area) { scene.gauges.len() } else { 0 });
    let gauges =
        scene.gauges.iter().take(top.height.into()).map(|gauge| bars::gauge(gauge, palette, width.into()));
    Paragraph::new(Vec::from_iter(gauges)).block(panels::edge(palette)).render(top, buffer);

    let texts: Vec<_> =
        scene.panels.iter().take(room).map(|panel| rows(panel, palette, width, room)).collect();
    let needs: Vec<usize> =
        texts.iter().map(|rows| 1 + rows.len()).chain(scene.panel.iter().map(panels::height)).collect();
    for ((panel, rows), height) in scene.panels.iter().zip(texts).zip(share_out(&needs, room)) {
        let shown = fit(rows, panel.lines.len(), height.saturating_sub(1), palette);
        Paragraph::new(shown)
            .block(panels::frame(line(&panel.title, palette), palette))
            .render(take(height).0, buffer);
    }
    match (&scene.panel, take(room).0) {
        (Some(panel), rest) if !rest.is_empty() => panels::draw(panel, palette, rest, buffer),
        (_, rest) => panels::edge(palette).render(rest, buffer),
    }
}

/// A panel's rows, each with the number of its line. It stops once they are more than `most`.
fn rows(panel: &TextPanel, palette: Palette, width: u16, most: usize) -> Vec<(usize, Line<'static>)> {
    let lines = panel.lines.iter().map(|text| wrap(&line(text, palette), width)).enumerate();
    lines.flat_map(|(nth, rows)| rows.into_iter().map(move |row| (nth, row))).take(most + 1).collect()
}

/// If there are too many rows, the last says how many lines are not whole.
fn fit(
    mut rows: Vec<(usize, Line<'static>)>,
    lines: usize,
    room: usize,
    palette: Palette,
) -> Vec<Line<'static>> {
    if rows.len() > room && room > 1 {
        let (cut, last) = &mut rows[room - 1];
        *last = Line::styled(format!("… {} more", lines - *cut), palette.role(TextRole::Faint));
    }
    rows.into_iter().take(room).map(|(_, row)| row).collect()
}

/// Each gets the rows that it needs, up to a limit that is the same for all and as high as the room allows.
fn share_out(needs: &[usize], room: usize) -> impl Iterator<Item = usize> {
    let total = |limit: usize| needs.iter().map(|&need| need.min(limit)).sum::<usize>();
    let limit = (LEAST_ROWS..=room).rfind(|&limit| total(limit) <= room).unwrap_or(LEAST_ROWS);
    let mut spare = 0..room.saturating_sub(total(limit));
    needs.iter().map(move |&need| need.min(limit) + usize::from(need > limit && spare.next().is_some()))
}
