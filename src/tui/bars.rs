//! The lines above and below the map: the status, the most pressing problem and the hint.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::app::{App, Mode};
use super::palette::{ACCENT, BAD, FAINT};
use super::text::flat;
use crate::defs::{Fact, Name, Prompt, Text};
use crate::grid::Pos;
use crate::sim::World;

/// The stats and metrics that the game shows of its player.
pub fn hud(world: &World) -> Vec<(Text, Fact)> {
    let entry = |(name, _): &(Text, _)| {
        let stat = world.player().zip(Name::find(name)).map(|(player, stat)| world.stat(player, stat));
        let metric = world.state.metrics.get(name).map(|&value| Fact::number(value));
        Some((name.clone(), stat.filter(|value| !value.is_nil()).or(metric)?))
    };
    world.game().hud.iter().filter_map(entry).collect()
}

pub fn draw_status(app: &App, world: &World, frame: &mut Frame, area: Rect) {
    let state = &world.state;
    let level = world.level().name.split_once(':').map_or("", |(_, name)| name);
    let mut left =
        vec![Span::styled(format!(" {level} "), Modifier::BOLD), Span::raw(format!(" turn {}", state.turn))];
    left.extend(hud(world).iter().map(|(name, value)| Span::raw(flat(format!("  {name} {value}")))));
    let history = &app.session.history;
    let mut pace = match &state.outcome {
        Some(outcome) => format!("{}  ", flat(outcome)),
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
pub fn banner(app: &App) -> Option<Line<'static>> {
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
        Span::styled(flat(format!("{place}{}", problem.message)), app.palette.text(BAD)),
        Span::styled(flat(fix + &more), app.palette.text(FAINT)),
    ]))
}

pub fn hint_line(app: &App, world: &World, width: u16) -> Line<'static> {
    if let Mode::Typing(entry) = app.mode {
        let room = (2 * usize::from(width)).saturating_sub(entry.label().len());
        let shown: String =
            app.prompt.line.chars().skip(app.prompt.line.chars().count().saturating_sub(room)).collect();
        let prompt = Span::styled(format!(" {}", entry.label()), app.palette.text(ACCENT));
        return Line::from(vec![prompt, Span::raw(format!("{}▏", flat(&shown)))]);
    }
    let asked = app.keys.question.as_ref().map(|question| {
        let how = match question.prompts[0] {
            Prompt::Direction => "which way?".into(),
            Prompt::Item => "which item?".into(),
            Prompt::Cell | Prompt::Actor => {
                format!("at {}? Tab next, Enter chooses.", describe(app, world, question.cursor).0)
            }
        };
        format!("{}: {how} Esc cancels.", question.action.name.bare())
    });
    let looked = app.cursor().or(app.hover).map(|at| match describe(app, world, at) {
        (names, Some(about)) => format!("{at} {names}. {about}"),
        (names, None) => format!("{at} {names}"),
    });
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
        Some(text) => Line::styled(format!(" {}", flat(&text)), app.palette.text(ACCENT)),
        None => Line::styled(format!(" {usual}"), app.palette.text(FAINT)),
    }
}

/// What is in a cell, as far as the light shows, and the description of the topmost.
fn describe(app: &App, world: &World, at: Pos) -> (String, Option<String>) {
    let cell = app.light.cell(world, at);
    let remembered = world.remembered(at).filter(|_| cell.is_remembered).map(|tile| &world.defs.tiles[tile]);
    let Some(tile) = remembered.or(world.tile(at).filter(|_| cell != crate::view::Cell::BLANK)) else {
        return ("unseen".into(), None);
    };
    let things = app.light.things(world, at);
    let names = things.iter().rev().map(|thing| world.label(thing.id)).chain([tile.name.to_string()]);
    let about = things.last().map_or(&tile.description, |top| &world.kind(top).description);
    let tense = if cell.is_remembered { " (remembered)" } else { "" };
    (names.collect::<Vec<_>>().join(", ") + tense, about.as_ref().map(ToString::to_string))
}
