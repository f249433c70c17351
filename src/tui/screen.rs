//! Lays out the screen: the status line, the map and the inspector, problems, and the log.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph, Wrap};

use super::app::{App, Mode, Page, SPEEDS};
use super::palette::{ACCENT, BAD, FAINT, TEXT};
use super::{help, map};
use crate::defs::{Fact, Name, Prompt};
use crate::diagnostic::printable;
use crate::grid::Pos;
use crate::session::Question;
use crate::sim::{Message, Tone, World};

pub fn draw(app: &mut App, frame: &mut Frame) {
    let area = frame.area();
    frame.buffer_mut().set_style(area, app.palette.ground());
    if let Mode::Page(page) = app.mode {
        return draw_page(app, page, frame);
    }
    let banner = banner(app);
    let banner_rows = banner
        .as_ref()
        .map_or(0, |line| line.width().div_ceil(usize::from(area.width).saturating_sub(8).max(1)).min(4));
    let log_rows = if app.mode == Mode::WholeMap { 0 } else { (area.height / 7).min(8) };
    let rows = [1, 0, banner_rows as u16, log_rows, 1].map(Constraint::Length);
    let [status, middle, trouble, log, hint] =
        Layout::vertical([rows[0], Constraint::Fill(1), rows[2], rows[3], rows[4]]).areas(area);
    let panel_width = if app.inspector.is_some() && app.mode != Mode::WholeMap {
        (area.width * 2 / 5).clamp(36, 56).min(area.width / 2)
    } else {
        0
    };
    let [level, panel] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(panel_width)]).areas(middle);

    map::draw(app, frame, level);
    let world = app.session.game.world();
    app.inspector.iter().for_each(|inspector| inspector.draw(&world, app.palette, frame, panel));
    draw_status(app, &world, frame, status);
    frame.render_widget(Paragraph::new(Vec::from_iter(banner)).wrap(Wrap { trim: true }), trouble);
    let journal = app.session.game.journal.borrow();
    let recent = journal.messages.iter().skip(journal.messages.len().saturating_sub(log.height.into()));
    frame
        .render_widget(Paragraph::new(recent.map(|message| log_line(app, message)).collect::<Vec<_>>()), log);
    frame.render_widget(hint_line(app, &world), hint);
    if let Some(question) = app.keys.question.as_ref().filter(|question| question.prompts[0] == Prompt::Item)
    {
        draw_items(app, &world, question, frame, level);
    }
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
    let pace = match &state.outcome {
        Some(outcome) => format!("{}  ", printable(outcome)),
        None if !app.is_watched() => String::new(),
        None if app.is_paused => "paused  ".into(),
        None => format!("{}/s  ", SPEEDS[app.speed]),
    };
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

fn log_line(app: &App, message: &Message) -> Line<'static> {
    let is_old = message.turn + 1 < app.session.game.world().state.turn && app.mode != Mode::Page(Page::Log);
    let color = match message.tone {
        _ if is_old => FAINT,
        Tone::Refused => ACCENT,
        Tone::Said | Tone::Printed => TEXT,
    };
    Line::styled(format!(" {}", printable(&message.text)), app.palette.text(color))
}

fn hint_line(app: &App, world: &World) -> Line<'static> {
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
    let looked =
        if let Mode::Look(at) = app.mode { Some(format!("{at} {}", describe(app, world, at))) } else { None };
    let over =
        world.state.outcome.as_ref().map(|outcome| format!("The game is over: {outcome}. Press q to quit."));
    let usual = match app.mode {
        Mode::WholeMap => "M back  F illuminate",
        _ if app.is_watched() => "? help  Space pause  . step  +/- speed  Tab inspect  q quit",
        _ => "? help  Tab inspect  x look  q quit",
    };
    match app.notice.clone().or(asked).or(looked).or(over) {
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

fn draw_items(app: &App, world: &World, question: &Question, frame: &mut Frame, area: Rect) {
    let items = Question::item_keys().zip(question.choices.iter().filter_map(|&id| world.here(id)));
    let lines: Vec<Line> = items
        .map(|(key, item)| Line::raw(format!(" {key}  {} ", printable(&world.kind(item).name))))
        .collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(76) as u16;
    let area = area.intersection(Rect { width: width + 2, height: lines.len() as u16 + 2, ..area });
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).style(app.palette.ground()).block(Block::bordered()), area);
}

fn draw_page(app: &mut App, page: Page, frame: &mut Frame) {
    let [top, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(frame.area());
    let (title, lines) = match page {
        Page::Help => ("Keys", help::lines(app)),
        Page::Log => {
            let journal = app.session.game.journal.borrow();
            let dated = |message: &Message| {
                let mut line = log_line(app, message);
                line.spans.insert(0, Span::styled(format!("{:>6}", message.turn), app.palette.text(FAINT)));
                line
            };
            ("Log", journal.messages.iter().map(dated).collect())
        }
        Page::Problems => {
            let mut lines = vec![];
            let warnings =
                app.session.latest().warnings.iter().map(|warning| ("Warning".into(), warning.clone()));
            for (what, problem) in app.problems().into_iter().chain(warnings) {
                lines.push(Line::styled(what, app.palette.text(BAD)));
                lines.extend(
                    problem.render(false).lines().chain([""]).map(|line| Line::raw(line.to_string())),
                );
            }
            lines.extend(lines.is_empty().then(|| Line::raw("Nothing is wrong.")));
            ("Errors", lines)
        }
    };
    let rows = |line: &Line| line.width().div_ceil(usize::from(body.width).max(1)).max(1);
    let fitting = lines
        .iter()
        .rev()
        .scan(0, |used, line| Some(*used += rows(line)).filter(|()| *used <= body.height.into()))
        .count();
    app.scroll = app.scroll.min(lines.len() - fitting.max(1).min(lines.len()));
    let more = if app.scroll + fitting < lines.len() { "Space for more, " } else { "" };
    frame.render_widget(
        Line::styled(format!(" {title}: {more}arrows scroll, Esc goes back"), app.palette.bar()),
        top,
    );
    let shown: Vec<Line> = lines.into_iter().skip(app.scroll).take(body.height.into()).collect();
    frame.render_widget(Paragraph::new(shown).wrap(Wrap { trim: false }), body);
}
