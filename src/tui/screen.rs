//! Lays out the screen: the status line, the map and the inspector, problems, and the log.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Wrap};

use super::app::{App, Mode};
use super::bars::{banner, draw_status, hint_line};
use super::page::{self, Page};
use super::palette::{ACCENT, BAD, FAINT, GOOD, TEXT};
use super::prompt::Entry;
use super::text::{self, flat};
use super::{map, side};
use crate::defs::Fact;

use crate::session::Question;
use crate::sim::{Message, Tone, World};

pub fn draw(app: &mut App, frame: &mut Frame) {
    lay_out(app, frame);
    text::tame(frame.buffer_mut());
}

fn lay_out(app: &mut App, frame: &mut Frame) {
    let area = frame.area();
    frame.buffer_mut().set_style(area, app.palette.ground());
    if let Mode::Page(page) = app.mode {
        return page::draw(app, page, frame);
    }
    let wrapped = |lines: Vec<Line<'static>>, most: usize| {
        let rows = |line: &Line| {
            if line.width() <= area.width.into() {
                1
            } else {
                line.width().div_ceil(usize::from(area.width).saturating_sub(8).max(1))
            }
        };
        (
            lines.iter().map(rows).sum::<usize>().min(most) as u16,
            Paragraph::new(lines).wrap(Wrap { trim: false }),
        )
    };
    let (banner_rows, banner) = wrapped(Vec::from_iter(banner(app)), 4);
    let (hint_rows, hint) = wrapped(vec![hint_line(app, &app.session.game.world(), area.width)], 3);
    let log_rows = match app.mode {
        Mode::WholeMap => 0,
        Mode::Typing(Entry::Console) => area.height / 3,
        _ => (area.height / 6).min(8),
    };
    // A long hint takes its room from the log, so that the map stays still.
    let [status_rows, banner_rows, log_rows, hint_rows] =
        [1, banner_rows, (log_rows + 1).saturating_sub(hint_rows), hint_rows].map(Constraint::Length);
    let [status, middle, trouble, log, bottom] =
        Layout::vertical([status_rows, Constraint::Fill(1), banner_rows, log_rows, hint_rows]).areas(area);
    let panel_width = match app.mode {
        Mode::WholeMap => 0,
        _ if app.menu.is_some() || app.inspector.is_some() => (area.width * 2 / 5).clamp(36, 56),
        _ => side::width(app, area.width),
    };
    let [level, panel] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(panel_width.min(area.width / 2))])
            .areas(middle);

    map::draw(app, frame, level);
    let world = app.session.game.world();
    match (&app.menu, &app.inspector) {
        _ if panel.is_empty() => {}
        (Some(menu), _) => menu.draw(app.palette, frame, panel),
        (None, Some(inspector)) => inspector.draw(&world, app.palette, frame, panel),
        (None, None) => side::draw(app, &world, frame, panel),
    }
    draw_status(app, &world, frame, status);
    frame.render_widget(banner, trouble);
    draw_log(app, frame, log);
    frame.render_widget(hint, bottom);
    if let Some(question) = app.keys.question.as_ref().filter(|_| app.keys.is_asking_for_item()) {
        draw_box(app, item_lines(&world, question), frame, level);
    } else if world.state.outcome.is_some()
        && app.mode == Mode::Play
        && app.menu.is_none()
        && app.inspector.is_none()
    {
        draw_box(app, ending(app, &world), frame, level);
    }
}

/// The latest messages, or the console's latest lines. Long ones wrap, and the newest is always whole.
fn draw_log(app: &App, frame: &mut Frame, area: Rect) {
    let exchange = |(line, answer): &(String, Result<String, String>)| {
        let (text, color) = answer.as_ref().map_or_else(|error| (error, BAD), |text| (text, GOOD));
        let asked = Line::styled(format!(" Lua> {}", flat(line)), app.palette.text(FAINT));
        [asked].into_iter().chain(
            (!text.is_empty()).then(|| Line::styled(format!(" {}", flat(text)), app.palette.text(color))),
        )
    };
    let journal = app.session.game.journal.borrow();
    let lines: Vec<Line> = match app.mode {
        Mode::Typing(Entry::Console) => app.prompt.transcript.iter().flat_map(exchange).collect(),
        _ => journal
            .messages
            .iter()
            .skip(journal.messages.len().saturating_sub(area.height.into()))
            .map(|it| log_line(app, it))
            .collect(),
    };
    let first = lines.len() - text::fitting(&lines, area);
    frame.render_widget(Paragraph::new(lines[first..].to_vec()).wrap(Wrap { trim: false }), area);
}

fn ending(app: &App, world: &World) -> Vec<Line<'static>> {
    let state = &world.state;
    let heading = format!(" The game is over: {} ", state.outcome.as_deref().unwrap_or(""));
    let mut lines = vec![Line::styled(flat(&heading), app.palette.heading())];
    lines.push(Line::raw(format!(" turn {}, seed {} ", state.turn, state.seed)));
    let metrics =
        state.metrics.iter().take(8).map(|(name, &value)| format!(" {name} {} ", Fact::number(value)));
    lines.extend(metrics.map(|line| Line::raw(flat(&line))));
    lines
}

pub fn log_line(app: &App, message: &Message) -> Line<'static> {
    let is_old = message.turn + 1 < app.session.game.world().state.turn && app.mode != Mode::Page(Page::Log);
    let color = match message.tone {
        _ if is_old => FAINT,
        Tone::Refused => ACCENT,
        Tone::Said | Tone::Printed => TEXT,
    };
    Line::styled(format!(" {}", flat(&message.text)), app.palette.text(color))
}

fn item_lines(world: &World, question: &Question) -> Vec<Line<'static>> {
    let items = Question::item_keys().zip(question.choices.iter().filter_map(|&id| world.here(id)));
    items
        .map(|(key, item)| {
            Line::raw(flat(format!(" {key}  {}{} ", world.kind(item).name, side::labels(world, item))))
        })
        .collect()
}

/// Draws lines in a box over a corner of the map, away from what the view follows, in as many columns as they need.
fn draw_box(app: &App, lines: Vec<Line>, frame: &mut Frame, area: Rect) {
    let columns = lines.chunks(usize::from(area.height).saturating_sub(2).max(1));
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(76) as u16;
    let whole = Rect {
        width: width.saturating_mul(columns.len() as u16).saturating_add(2),
        height: lines.len() as u16 + 2,
        ..area
    };
    let (mut outer, block) = (area.intersection(whole), Block::bordered().style(app.palette.ground()));
    let focus = app.focus() - app.window.1;
    if focus.x < i32::from(area.width / 2) {
        outer.x = area.right() - outer.width;
    }
    if focus.y < i32::from(area.height / 2) {
        outer.y = area.bottom() - outer.height;
    }
    frame.render_widget(Clear, outer);
    frame.render_widget(&block, outer);
    let places = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).split(block.inner(outer));
    columns
        .zip(places.iter())
        .for_each(|(column, &place)| frame.render_widget(Paragraph::new(column.to_vec()), place));
}
