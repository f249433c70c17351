//! Lays out a frame: the status line, the map and its panel, a problem, the log and the hint.

mod bars;
mod dialog;
mod map;
mod options;
mod panels;
mod side;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

pub use self::map::MapPlace;
use self::text::{fitting, line, rows, wrap, wrapped};
use super::palette::Palette;
use crate::grid::Size;
use crate::ui::frame::{Dialog, Scene, TextLine, TextPage};
use crate::ui::{Ui, UiEvent, UiFrame};

/// On a map that is narrower, a question that needs the side panel's room takes it.
const ROOMY: u16 = 76;

/// The screen, and where the map is on it. The interface is first told how much room there is.
pub fn screen(ui: &mut Ui, palette: Palette, area: Rect) -> (Buffer, Option<MapPlace>) {
    let mut frame = ui.frame();
    if let UiFrame::Game(scene) = &frame {
        let map = Areas::of(scene, palette, area).map;
        let room = Size::new(map.width.into(), map.height.into());
        if room != scene.map.picture.size {
            ui.handle(UiEvent::MapSize(room));
            frame = ui.frame();
        }
    }
    let mut buffer = Buffer::empty(area);
    buffer.set_style(area, palette.base());
    let place = match &frame {
        UiFrame::Game(scene) => {
            let place = draw_scene(scene, palette, &mut buffer);
            draw_dialog(ui, scene, palette, &mut buffer);
            Some(place)
        }
        UiFrame::Page(page) => {
            let limit = draw_page(page, palette, &mut buffer);
            ui.handle(UiEvent::ScrollLimit(limit));
            None
        }
    };
    (buffer, place)
}

struct Areas {
    status: Rect,
    status_rows: Vec<Line<'static>>,
    map: Rect,
    panel: Rect,
    /// Whether a question is drawn over the panel too.
    is_panel_covered: bool,
    problem: Rect,
    log: Rect,
    hint: Rect,
}

impl Areas {
    fn of(scene: &Scene, palette: Palette, area: Rect) -> Areas {
        let areas = Areas::split(scene, palette, area, false);
        let is_too_wide = |shown: &Dialog| {
            !is_bare(shown) && dialog::width(shown, palette, areas.map.union(areas.panel)) > areas.map.width
        };
        let is_covered = areas.map.width < ROOMY && scene.dialog.as_ref().is_some_and(is_too_wide);
        if is_covered { Areas::split(scene, palette, area, true) } else { areas }
    }

    fn split(scene: &Scene, palette: Palette, area: Rect, is_panel_covered: bool) -> Areas {
        let problem_rows = scene.problem.as_ref().map_or(0, |it| rows(&line(it, palette), area.width).min(4));
        let hint = bars::hint(scene, palette, area.width);
        let most = if scene.is_asking { (area.height / 3).max(3) } else { 3 };
        let hint_rows = hint.iter().map(|line| rows(line, area.width).min(most)).sum();
        let log_rows = match () {
            () if scene.console.is_some() => area.height / 3,
            () if scene.map.is_overview => 0,
            () => (area.height / 6).min(8),
        };
        let width = side::width(scene, area.width);
        let gauges = if side::has_gauges(scene, area) && !is_panel_covered { &[][..] } else { &scene.gauges };
        let status_rows = bars::status(&scene.status, gauges, palette, area.width);
        // A long hint takes its room from the log, so that the map stays still.
        let [status, problem, log, hint] =
            [status_rows.len() as u16, problem_rows, (log_rows + 1).saturating_sub(hint_rows), hint_rows]
                .map(Constraint::Length);
        let [status, middle, problem, log, hint] =
            Layout::vertical([status, Constraint::Fill(1), problem, log, hint]).areas(area);
        let [map, panel] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(middle);
        Areas { status, status_rows, map, panel, is_panel_covered, problem, log, hint }
    }
}

fn draw_scene(scene: &Scene, palette: Palette, buffer: &mut Buffer) -> MapPlace {
    let areas = Areas::of(scene, palette, buffer.area);
    bars::draw_status(&scene.status, &areas.status_rows, palette, areas.status, buffer);
    if !areas.panel.is_empty() && !areas.is_panel_covered {
        side::draw(scene, palette, areas.panel, buffer);
    }
    wrapped(scene.problem.iter().map(|problem| line(problem, palette))).render(areas.problem, buffer);
    draw_log(scene.console.as_ref().unwrap_or(&scene.log), palette, areas.log, buffer);
    let hint = bars::hint(scene, palette, areas.hint.width);
    let is_cut =
        hint.iter().map(|line| wrap(line, areas.hint.width).len()).sum::<usize>() > areas.hint.height.into();
    wrapped(hint).render(areas.hint, buffer);
    if let Some(last) = areas.hint.rows().next_back().filter(|_| is_cut) {
        Line::raw(" …").right_aligned().render(last, buffer);
    }
    map::draw(scene, palette, areas.map, buffer)
}

fn is_bare(dialog: &Dialog) -> bool {
    dialog.title.spans().is_empty() && dialog.text.is_empty() && dialog.line.is_none()
}

/// A bare list keeps to a corner of the map, and a question with words takes the middle of the screen.
fn draw_dialog(ui: &mut Ui, scene: &Scene, palette: Palette, buffer: &mut Buffer) {
    let Some(shown) = &scene.dialog else { return };
    let areas = Areas::of(scene, palette, buffer.area);
    let fit = match is_bare(shown) {
        true => dialog::draw(shown, Some(scene.map.focus), palette, areas.map, buffer),
        false if areas.is_panel_covered => {
            dialog::draw(shown, None, palette, areas.map.union(areas.panel), buffer)
        }
        false => dialog::draw(shown, None, palette, areas.map, buffer),
    };
    ui.handle(UiEvent::DialogFit(fit));
}

/// Long lines wrap, and the newest is always whole.
fn draw_log(log: &[TextLine], palette: Palette, area: Rect, buffer: &mut Buffer) {
    let (mut shown, inner) = (vec![], area.intersection(Rect { x: area.x + 1, ..area }));
    for rows in log.iter().rev().map(|text| wrap(&line(text, palette), inner.width)) {
        if !shown.is_empty() && shown.len() + rows.len() > area.height.into() {
            break;
        }
        shown.splice(..0, rows);
    }
    Paragraph::new(shown).render(inner, buffer);
}

/// Returns the furthest line to which the page can be scrolled.
fn draw_page(page: &TextPage, palette: Palette, buffer: &mut Buffer) -> usize {
    let [top, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(buffer.area);
    let limit = page.lines.len() - fitting(page.lines.iter().map(|text| line(text, palette)), body);
    let more = if page.scroll < limit { "Space for more, " } else { "" };
    Line::styled(format!(" {}: {more}arrows scroll, Esc goes back", page.title), palette.bar())
        .render(top, buffer);
    let shown = page.lines[page.scroll.min(limit)..].iter().take(body.height.into());
    wrapped(shown.map(|text| line(text, palette))).render(body, buffer);
    limit
}
