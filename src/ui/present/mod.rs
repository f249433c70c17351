//! Reads the context into a frame. Nothing here can change it.

mod buttons;
mod hint;
mod log;
mod map;
mod pages;
mod panels;
mod question;
mod views;

pub use self::buttons::buttons;
pub use self::views::screen_text;
use super::context::UiContext;
use super::frame::{PlayState, Scene, SidePanel, StatusBar, TextLine, TextRole, UiFrame, flat};
use super::mode::Mode;
use crate::defs::Fact;
use crate::diagnostic::Diagnostic;
use crate::sim::World;
use crate::view::ViewCanvas;

const MAX_FINAL_METRICS: usize = 8;
/// Of source, on either side of a mistake.
const LINES_AROUND: u32 = 2;

pub fn frame(cx: &UiContext) -> UiFrame {
    if let Some(Mode::Read(reading)) = cx.modes.top() {
        return UiFrame::Page(pages::page(cx, reading));
    }
    let world = &cx.world();
    let (canvas, panel) = (cx.canvas(), panels::panel(cx, world));
    let is_tool = panel.as_ref().is_some_and(SidePanel::is_tool);
    let has_room = !is_tool && cx.modes.zoom().is_none() && cx.wants_side != Some(false);
    let (problems, ending) = (cx.problems(&canvas), ending(cx, world));
    let first_place = problems.first().and_then(|(_, problem)| problem.place.as_ref());
    UiFrame::Game(Box::new(Scene {
        status: status(cx, world, &canvas),
        map: map::map(cx, world, &canvas),
        gauges: views::gauges(&canvas),
        panels: if has_room { views::panels(&canvas) } else { vec![] },
        panel,
        problem: problem(&problems),
        snippet: first_place.map(|place| place.snippet(LINES_AROUND)),
        log: log::latest(cx),
        console: log::console(cx),
        hint: hint::hint(cx, world),
        line: hint::line(cx),
        is_asking: cx.modes.picker().is_some(),
        dialog: question::dialog(cx).filter(|_| !cx.driver.animator().is_playing()),
        confirmation: match cx.modes.top() {
            Some(Mode::Confirm(proposal)) => Some(hint::confirmation(cx, world, *proposal)),
            _ => None,
        },
        replies: buttons::replies(cx, !ending.is_empty()),
        ending,
    }))
}

fn status(cx: &UiContext, world: &World, canvas: &ViewCanvas) -> StatusBar {
    let (state, history, pace) = (&world.state, &cx.driver.session().history, cx.driver.pace());
    StatusBar {
        level: flat(world.level().name.split_once(':').map_or("", |(_, name)| name)),
        turn: state.turn,
        hud: views::status(world, canvas),
        may_grow: canvas.has_status(),
        history_end: history.is_in_past().then(|| history.turn_at(history.end())),
        progress: match &state.outcome {
            Some(outcome) => PlayState::Over(flat(outcome)),
            None if !cx.driver.runs_by_itself() => PlayState::TurnBased,
            None if pace.is_paused => PlayState::Paused,
            None => PlayState::Running(pace.rate()),
        },
        seed: state.seed.to_string(),
    }
}

fn problem(problems: &[(String, Diagnostic)]) -> Option<TextLine> {
    let ((what, problem), others) = problems.split_first()?;
    // The path within the pack is short enough to leave room for the cause.
    let place = problem.place.as_ref().map(|place| format!("{}:{}: ", place.file.path, place.line));
    let more = if others.is_empty() { String::new() } else { format!(" [{} more: press !]", others.len()) };
    let fix = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
    let cause = place.unwrap_or_default() + &problem.message;
    Some(
        TextLine::new(TextRole::Alarm, format!("{what}: "))
            .and(TextRole::Bad, cause)
            .and(TextRole::Faint, fix + &more),
    )
}

fn ending(cx: &UiContext, world: &World) -> Vec<TextLine> {
    let state = &world.state;
    let is_uncovered = matches!(cx.modes.top(), None | Some(Mode::Confirm(_))) && cx.inspected().is_none();
    let Some(outcome) = state.outcome.as_ref().filter(|_| is_uncovered && !cx.driver.animator().is_playing())
    else {
        return vec![];
    };
    let mut lines = vec![
        TextLine::new(TextRole::Heading, format!("The game is over: {outcome}")),
        TextLine::new(TextRole::Plain, format!("turn {}, seed {}", state.turn, state.seed)),
    ];
    let metrics = state.metrics.iter().take(MAX_FINAL_METRICS);
    lines.extend(
        metrics
            .map(|(name, &value)| TextLine::new(TextRole::Plain, format!("{name} {}", Fact::number(value)))),
    );
    if cx.driver.autosave().is_some_and(|autosave| autosave.would_remove(cx.driver.session())) {
        lines.push(TextLine::new(TextRole::Notice, "Leaving now removes its save."));
    }
    lines
}
