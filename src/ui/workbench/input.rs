//! Does what the user asks of the workbench.

use super::band::Band;
use super::bench::Bench;
use super::event::{Overlay, WorkbenchEvent};
use super::present::{breakpoint_on, shown_place};
use super::side_by_side::SideBySide;
use super::track::tracked_turns;
use crate::defs::Id;
use crate::diagnostic::Place;
use crate::grid::Size;
use crate::ui::context::UiContext;
use crate::ui::line::MAX_LINE;
use crate::ui::tools;
use crate::ui::toolset::Toolset;
use crate::view::Light;

/// It shows all that these tools do, so it opens only if all are on.
pub const NEEDED_TOOLS: Toolset =
    Toolset::INSPECTOR.and(Toolset::REWIND).and(Toolset::LIGHT).and(Toolset::CONSOLE);
/// The timeline shows at least this many turns.
const MIN_SPAN: u32 = 10;
const MAX_ROOM: Size = Size::new(120, 80);

pub fn handle(cx: &mut UiContext, event: WorkbenchEvent) {
    let mut bench = match (cx.bench.take(), &event) {
        (_, WorkbenchEvent::Close) => return,
        (Some(bench), _) => bench,
        (None, WorkbenchEvent::Open) if !cx.has(NEEDED_TOOLS) => {
            return cx.driver.tell("The debugger is switched off in this game.");
        }
        (None, WorkbenchEvent::Open) => Box::new(Bench::new(cx.driver.session())),
        (None, _) => return,
    };
    if !matches!(event, WorkbenchEvent::CompareSize(_)) {
        cx.driver.wake();
    }
    apply(cx, &mut bench, event);
    cx.bench = Some(bench);
}

fn apply(cx: &mut UiContext, bench: &mut Bench, event: WorkbenchEvent) {
    use WorkbenchEvent::*;
    let history = &cx.driver.session().history;
    match event {
        Evaluate(line) | AddBreakpoint(line) | BreakOn(line) | Filter(line) | SetParam(_, line)
            if line.chars().count() > MAX_LINE =>
        {
            cx.driver.tell(format!("A line has at most {MAX_LINE} characters."))
        }
        Open | Close => {}
        GoTo(turn) => go_to_turn(cx, bench, as_turn(turn)),
        GoToChoice(name) => {
            let next = bench.band.as_ref().and_then(|band| next_start(cx, band, &name));
            next.into_iter().for_each(|turn| go_to_turn(cx, bench, turn));
        }
        Zoom(turns) => {
            let (first, last) = tracked_turns(history).into_inner();
            bench.zoom = turns.and_then(|(from, to)| {
                let span = as_turn(to.saturating_sub(from)).max(MIN_SPAN);
                (span < last - first)
                    .then(|| as_turn(from).clamp(first, last - span))
                    .map(|from| (from, from + span))
            });
        }
        Inspect(None) => cx.driver.inspect(None),
        Inspect(Some(actor)) => {
            let is_actor = cx.world().thing(actor).is_some_and(|thing| !cx.world().kind(thing).is_item);
            // A mark may name one that has gone, or that a slow jump is about to bring back.
            match is_actor || bench.marks.happenings.values().flatten().any(|it| it.actor == Some(actor)) {
                true => inspect(cx, actor),
                false => cx.driver.tell(format!("No creature has the id {actor}.")),
            }
        }
        Filter(text) => bench.filter = text,
        Point(path) => bench.pointed = path,
        Unfold(is_on) => bench.is_unfolded = is_on,
        Edit(_) if !cx.has(Toolset::MODDING) => cx.driver.tell("Editing is switched off in this game."),
        Edit(line) => {
            let place = shown_place(cx, bench).map(|it| Place::line(&it.file, line.unwrap_or(it.line)));
            tools::edit_at(cx, place);
        }
        Show(Overlay::Light, is_on) => {
            if is_on != (cx.camera.light() == Light::Full) {
                cx.camera.toggle_light();
            }
        }
        Show(overlay, is_on) => {
            bench.hidden.retain(|other| *other != overlay);
            bench.hidden.extend((!is_on).then_some(overlay));
        }
        Drawing(nth) => cx.driver.debug(|debugger, _| debugger.show_drawing(nth)),
        Evaluate(line) if line.trim().is_empty() => {}
        Evaluate(line) => tools::evaluate(cx, line.trim()),
        AddBreakpoint(text) if text.trim().is_empty() || cx.driver.debugger().has_breakpoint(text.trim()) => {
        }
        AddBreakpoint(text) => tools::toggle_breakpoint(cx, text.trim()),
        RemoveBreakpoint(text) if !cx.driver.debugger().has_breakpoint(&text) => {}
        RemoveBreakpoint(text) => tools::toggle_breakpoint(cx, &text),
        BreakOn(path) => cx
            .inspected()
            .into_iter()
            .for_each(|actor| tools::toggle_breakpoint(cx, &breakpoint_on(&path, actor))),
        SetParam(name, value) => tools::set_param(cx, &format!("{name}={value}")),
        Compare { is_whole } => bench.comparison = Some(SideBySide::new(cx.driver.session(), is_whole)),
        CompareTurn(turn) => bench.comparison.iter_mut().for_each(|it| it.go_to(history, as_turn(turn))),
        ComparePlay(is_on) => bench.comparison.iter_mut().for_each(|it| it.play(history, is_on)),
        CompareSize(Size { width, height }) => {
            bench.room = Size::new(width.clamp(1, MAX_ROOM.width), height.clamp(1, MAX_ROOM.height))
        }
        GoToChange => {
            let Some(change) = bench.comparison.as_ref().and_then(|it| Some(&it.playback()?.change)) else {
                return;
            };
            let (at, actor) = (change.at.min(history.end()), change.actor());
            cx.driver.inspect(actor);
            bench.go_to(&mut cx.driver, at);
            cx.driver
                .tell("Just before the change. Enter plays on with the new scripts, replacing the future.");
        }
        CloseComparison => bench.comparison = None,
    }
}

fn inspect(cx: &mut UiContext, actor: Id) {
    cx.driver.inspect(Some(actor));
    let world = cx.world();
    let is_hidden = world.here(actor).is_some_and(|it| !cx.camera.light().reveals(&world, world.pos(it)));
    drop(world);
    if is_hidden {
        cx.camera.toggle_light();
        cx.driver.tell("It is out of sight, so the whole level is lit.");
    }
}

fn as_turn(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}

fn go_to_turn(cx: &mut UiContext, bench: &mut Bench, turn: u32) {
    let to = cx.driver.session().history.end_of_turn(turn);
    cx.modes.back_to_game();
    bench.go_to(&mut cx.driver, to);
}

/// The next turn in which a run of this choice begins.
fn next_start(cx: &UiContext, band: &Band, name: &str) -> Option<u32> {
    let (wanted, now) = (band.choices.get_index_of(name)?, cx.world().state.turn);
    let turns = tracked_turns(&cx.driver.session().history);
    let decided = turns.filter_map(|turn| Some((turn, band.turns.get(turn)?.choice == wanted)));
    let mut was_it = false;
    let starts = decided.filter(|&(_, is_it)| !std::mem::replace(&mut was_it, is_it) && is_it);
    starts.map(|(turn, _)| turn).min_by_key(|&turn| (turn <= now, turn))
}
