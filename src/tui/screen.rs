//! Lays out the screen: the status line, the map and the inspector, problems, and the log.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph, Wrap};

use super::app::{App, Mode};
use super::page::{self, Page};
use super::palette::{ACCENT, BAD, FAINT, GOOD, TEXT};
use super::tools::Entry;
use super::{map, side};
use crate::defs::{Fact, Name, Prompt};
use crate::diagnostic::printable;
use crate::grid::Pos;
use crate::session::Question;
use crate::sim::{Message, Tone, World};

pub fn draw(app: &mut App, frame: &mut Frame) {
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
        let asked = Line::styled(format!(" Lua> {}", printable(line)), app.palette.text(FAINT));
        [asked].into_iter().chain(
            (!text.is_empty())
                .then(|| Line::styled(format!(" {}", printable(text)), app.palette.text(color))),
        )
    };
    let journal = app.session.game.journal.borrow();
    let lines: Vec<Line> = match app.mode {
        Mode::Typing(Entry::Console) => app.tools.transcript.iter().flat_map(exchange).collect(),
        _ => journal
            .messages
            .iter()
            .skip(journal.messages.len().saturating_sub(area.height.into()))
            .map(|it| log_line(app, it))
            .collect(),
    };
    let first = lines.len() - page::fitting(&lines, area);
    frame.render_widget(Paragraph::new(lines[first..].to_vec()).wrap(Wrap { trim: false }), area);
}

fn ending(app: &App, world: &World) -> Vec<Line<'static>> {
    let state = &world.state;
    let heading = format!(" The game is over: {} ", state.outcome.as_deref().unwrap_or(""));
    let mut lines = vec![Line::styled(printable(&heading).into_owned(), app.palette.heading())];
    lines.push(Line::raw(format!(" turn {}, seed {} ", state.turn, state.seed)));
    let metrics =
        state.metrics.iter().take(8).map(|(name, &value)| format!(" {name} {} ", Fact::number(value)));
    lines.extend(metrics.map(|line| Line::raw(printable(&line).into_owned())));
    lines
}

fn draw_status(app: &App, world: &World, frame: &mut Frame, area: Rect) {
    let state = &world.state;
    let level = world.level().name.split_once(':').map_or("", |(_, name)| name);
    let mut left =
        vec![Span::styled(format!(" {level} "), Modifier::BOLD), Span::raw(format!(" turn {}", state.turn))];
    for name in &world.game().hud {
        let stat = world.player().zip(Name::find(name)).map(|(player, stat)| world.stat(player, stat));
        let value = stat
            .filter(|value| !value.is_nil())
            .or(state.metrics.get(name).map(|&value| Fact::number(value)));
        left.extend(value.map(|value| Span::raw(printable(&format!("  {name} {value}")).into_owned())));
    }
    let history = &app.session.history;
    let mut pace = match &state.outcome {
        Some(outcome) => format!("{}  ", printable(outcome)),
        None if !app.runs_by_itself() => String::new(),
        None if app.clock.is_paused => "paused  ".into(),
        None => format!("{}/s  ", app.clock.rate),
    };
    if history.is_in_past() {
        pace = format!("history, of {}  {pace}", history.turn_at(history.end()));
    }
    let right = Line::from(vec![
        Span::styled(format!(" {pace}"), Modifier::BOLD),
        Span::raw(format!("seed {} ", state.seed)),
    ]);
    let [left_area, right_area] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(right.width() as u16)]).areas(area);
    frame.buffer_mut().set_style(area, app.palette.bar());
    frame.render_widget(Line::from(left), left_area);
    frame.render_widget(right, right_area);
}

/// The most pressing problem, which stays until it is mended.
fn banner(app: &App) -> Option<Line<'static>> {
    let problems = app.problems();
    let (what, problem) = problems.first()?;
    // The path within the pack is short enough to leave room for the cause.
    let place = problem
        .place
        .as_ref()
        .map(|place| format!("{}:{}: ", place.file.path, place.line))
        .unwrap_or_default();
    let more =
        if problems.len() > 1 { format!(" [{} more: press !]", problems.len() - 1) } else { String::new() };
    let fix = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
    Some(Line::from(vec![
        Span::styled(format!("{what}: "), app.palette.text(BAD).add_modifier(Modifier::BOLD)),
        Span::styled(printable(&format!("{place}{}", problem.message)).into_owned(), app.palette.text(BAD)),
        Span::styled(printable(&(fix + &more)).into_owned(), app.palette.text(FAINT)),
    ]))
}

pub fn log_line(app: &App, message: &Message) -> Line<'static> {
    let is_old = message.turn + 1 < app.session.game.world().state.turn && app.mode != Mode::Page(Page::Log);
    let color = match message.tone {
        _ if is_old => FAINT,
        Tone::Refused => ACCENT,
        Tone::Said | Tone::Printed => TEXT,
    };
    Line::styled(format!(" {}", printable(&message.text)), app.palette.text(color))
}

fn hint_line(app: &App, world: &World, width: u16) -> Line<'static> {
    if let Mode::Typing(entry) = app.mode {
        let room = (2 * usize::from(width)).saturating_sub(entry.prompt().len());
        let shown: String =
            app.tools.line.chars().skip(app.tools.line.chars().count().saturating_sub(room)).collect();
        let prompt = Span::styled(format!(" {}", entry.prompt()), app.palette.text(ACCENT));
        return Line::from(vec![prompt, Span::raw(format!("{}▏", printable(&shown)))]);
    }
    let asked = app.keys.question.as_ref().map(|question| {
        let how = match question.prompts[0] {
            Prompt::Direction => "which way?".into(),
            Prompt::Item => "which item?".into(),
            Prompt::Cell | Prompt::Actor => {
                format!("at {}? Tab next, Enter chooses.", describe(app, world, question.cursor))
            }
        };
        format!("{}: {how} Esc cancels.", question.action.name.bare())
    });
    let looked = app.cursor().or(app.hover).map(|at| format!("{at} {}", describe(app, world, at)));
    let usual = match app.mode {
        Mode::WholeMap => "M back  F illuminate",
        _ if app.shelf.is_none() => "? help  Space pause  [ ] step  { } leap  T turn  Tab inspect  q quit",
        _ if app.session.history.is_in_past() => {
            "[ ] step  { } leap  T turn  Tab inspect  Enter plays on from here"
        }
        _ if world.state.outcome.is_some() => "[ rewind  L log  N again  m menu  q quit",
        _ if app.inspector.is_some() => {
            "Tab next  J K option  E edit  I in full  [ rewind  Esc close  ? help"
        }
        _ if app.is_watched() => "? help  Space pause  . step  +/- speed  Tab inspect  [ rewind  q quit",
        _ if app.runs_by_itself() => "? help  p pause  Tab inspect  [ rewind  q quit",
        _ => "? help  o explore  x look  Tab inspect  [ rewind  m menu  q quit",
    };
    match app.notice.clone().or(asked).or(looked) {
        Some(text) => Line::styled(format!(" {}", printable(&text)), app.palette.text(ACCENT)),
        None => Line::styled(format!(" {usual}"), app.palette.text(FAINT)),
    }
}

/// What is in a cell, as far as the light shows.
fn describe(app: &App, world: &World, at: Pos) -> String {
    let cell = app.light.cell(world, at);
    let remembered = world.remembered(at).filter(|_| cell.is_remembered).map(|tile| &world.defs.tiles[tile]);
    let Some(tile) = remembered.or(world.tile(at).filter(|_| cell != crate::view::Cell::BLANK)) else {
        return "unseen".into();
    };
    let things = app.light.things(world, at);
    let names = things.iter().rev().map(|thing| world.label(thing.id)).chain([tile.name.to_string()]);
    let about = things.last().map_or(&tile.description, |top| &world.kind(top).description);
    let tense = if cell.is_remembered { " (remembered)" } else { "" };
    format!(
        "{}{tense}{}",
        names.collect::<Vec<_>>().join(", "),
        about.as_ref().map(|text| format!(". {text}")).unwrap_or_default()
    )
}

fn item_lines(world: &World, question: &Question) -> Vec<Line<'static>> {
    let items = Question::item_keys().zip(question.choices.iter().filter_map(|&id| world.here(id)));
    items
        .map(|(key, item)| {
            Line::raw(
                printable(&format!(" {key}  {}{} ", world.kind(item).name, side::labels(world, item)))
                    .into_owned(),
            )
        })
        .collect()
}

/// Draws lines in a box over the top left of an area, in as many columns as they need.
fn draw_box(app: &App, lines: Vec<Line>, frame: &mut Frame, area: Rect) {
    let columns = lines.chunks(usize::from(area.height).saturating_sub(2).max(1));
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(76) as u16;
    let whole = Rect { width: width * columns.len() as u16 + 2, height: lines.len() as u16 + 2, ..area };
    let (outer, block) = (area.intersection(whole), Block::bordered().style(app.palette.ground()));
    frame.render_widget(Clear, outer);
    frame.render_widget(&block, outer);
    let places = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).split(block.inner(outer));
    columns
        .zip(places.iter())
        .for_each(|(column, &place)| frame.render_widget(Paragraph::new(column.to_vec()), place));
}
