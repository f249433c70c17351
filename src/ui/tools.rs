//! The modder's tools: reload, the console, breakpoints, what changed, loops, the editor and capture.

use super::actor_query::ActorQuery;
use super::breakpoint::Breakpoint;
use super::comparing::LastVersion;
use super::context::{Request, UiContext};
use super::driver::ONLY_WATCHED;
use super::mode::{Mode, Reading, Topic};
use super::reloading::changes_start;
use super::toolset::Toolset;
use super::workbench;
use crate::diagnostic::{Diagnostic, Place};
use crate::pack::param;
use crate::session::{Change, Input, Reload};
use crate::sim::Filter;

/// How far back "what changed" and the search for loops look.
const RECENT_TURNS: u32 = 200;
const MAX_TRANSCRIPT: usize = 200;
/// Showing what an edit changes goes back in history, and inspects the one who chose otherwise.
pub const WHAT_CHANGED: Toolset = Toolset::MODDING.and(Toolset::REWIND).and(Toolset::INSPECTOR);
/// A comparison lets the player's brain play, and tells what every brain chooses.
pub const COMPARING: Toolset = Toolset::MODDING.and(Toolset::AUTOPLAY).and(Toolset::INSPECTOR);

pub fn reload(cx: &mut UiContext, by_hand: bool) {
    let Some(registry) = &cx.registry else {
        return cx.driver.tell("A recording cannot be reloaded: it has its own copy of the packs.");
    };
    let was_broken = cx.driver.session().broken().is_some();
    let (before, old) = (LastVersion::of(cx.driver.session()), cx.driver.session().latest().defs.clone());
    match cx.driver.reload(registry) {
        Reload::Swapped(files) => {
            cx.comparer.note_reload(before, cx.driver.session());
            let more = if files.len() > 1 { format!(" and {} more", files.len() - 1) } else { String::new() };
            let first = files.first().map_or("the packs", String::as_str);
            let next = cx.driver.session().latest().warnings.iter().find_map(|warning| {
                let place = warning.place.as_ref().filter(|place| place.file.path == first)?;
                Some(format!("Line {}: {}", place.line, warning.message))
            });
            let is_too_late = changes_start(&old, &cx.driver.session().latest().defs);
            let next = next.or(is_too_late.then(|| "`on_start` does not run again: N restarts".into()));
            let offers =
                [(cx.has(WHAT_CHANGED), "W shows what it would change"), (cx.has(COMPARING), "X compares")];
            let offers =
                Vec::from_iter(offers.into_iter().filter_map(|(is_on, offer)| is_on.then_some(offer)));
            let next = next.or((!offers.is_empty()).then(|| offers.join(", ")));
            let next = next.map(|next| format!(" {next}.")).unwrap_or_default();
            cx.driver.tell(format!("Reloaded {first}{more}.{next}"));
            cx.modes.drop_outdated();
        }
        Reload::Unchanged if was_broken => {
            cx.driver.tell("Fixed: the files are the same as before the error.")
        }
        Reload::Unchanged if by_hand => cx.driver.tell("Nothing has changed."),
        Reload::Unchanged => {}
        Reload::Broken => cx.driver.wake(),
    }
}

/// Goes through the creatures on show, nearest first, then the player, and then closes the inspector.
pub fn inspect_next(cx: &mut UiContext) {
    let (world, light) = (cx.world(), cx.camera.light());
    let from = world.player().map(|player| world.pos(player));
    let shown = world
        .all(Filter::Any, None)
        .filter(|it| !world.kind(it).is_item && light.reveals(&world, world.pos(it)));
    let rank = |actor| from.map(|from| from.distance_squared(world.pos(actor)));
    let mut order: Vec<_> = shown.map(|it| (world.state.player == Some(it.id), rank(it), it.id)).collect();
    order.sort_unstable();
    let next = order.iter().position(|it| Some(it.2) == cx.inspected()).map_or(0, |at| at + 1);
    drop(world);
    cx.driver.inspect(order.get(next).map(|it| it.2));
}

/// Inspects the nearest creature that answers to a word. The same word again goes on to the next nearest.
pub fn find(cx: &mut UiContext, word: &str) {
    let query = ActorQuery::parse(&cx.world(), word);
    let query = match query {
        Ok(query) => query,
        Err(problem) => return cx.driver.tell(problem),
    };
    // With no player the view follows what was found, so a search that goes on keeps its starting point.
    let begun_at = cx.search.take().filter(|(last, _)| last == word).map(|(_, from)| from);
    let world = cx.world();
    let from = world.player().map(|player| world.pos(player)).or(begun_at).unwrap_or_else(|| cx.focus());
    let mut found = Vec::from_iter(query.on_level(&world).map(|it| (world.pos(it), it.id)));
    let may_light = cx.has(Toolset::LIGHT);
    found.retain(|&(at, _)| may_light || cx.camera.light().reveals(&world, at));
    found.sort_by_key(|&(at, id)| (world.state.player == Some(id), from.distance_squared(at), id));
    let last = found.iter().position(|&(_, id)| begun_at.is_some() && Some(id) == cx.inspected());
    let nth = last.map_or(0, |last| (last + 1) % found.len());
    let Some(&(at, actor)) = found.get(nth) else {
        drop(world);
        let searched = if may_light { "on this level" } else { "in view" };
        return cx.driver.tell(format!("There is no `{word}` {searched}."));
    };
    let mut news = format!("{} at {at}: {} of {}.", world.label(actor), nth + 1, found.len());
    let is_hidden = !cx.camera.light().reveals(&world, at);
    drop(world);
    if is_hidden {
        cx.camera.toggle_light();
        news += " It is out of sight, so the whole level is lit. F undoes that.";
    }
    cx.search = Some((word.into(), from));
    cx.driver.inspect(Some(actor));
    cx.driver.tell(news);
}

/// Points at another of the inspected creature's options.
pub fn point(cx: &mut UiContext, by: isize) {
    match cx.bench.as_ref().map(|bench| workbench::option_after(cx, bench, by)) {
        Some(path) => cx.bench.iter_mut().for_each(|bench| bench.point_at(path.clone())),
        None => cx.driver.debug(|debugger, _| debugger.point(by)),
    }
}

pub fn next_drawing(cx: &mut UiContext) {
    if !cx.driver.debug(|debugger, _| debugger.next_drawing()) {
        cx.driver.tell("Nothing is drawn. Inspect a creature whose brain calls `me:draw`.");
    }
}

pub fn evaluate(cx: &mut UiContext, line: &str) {
    let (me, mut answer) = (cx.me(), Err(Diagnostic::new("stopped")));
    if cx.driver.is_spectator() {
        answer = cx.driver.session().evaluate_read_only(&mut cx.variables, line, me);
    } else {
        cx.driver.play(|session| {
            answer = session.evaluate_with(&mut cx.variables, line, me)?;
            Ok(())
        });
    }
    cx.transcript.drain(..cx.transcript.len().saturating_sub(MAX_TRANSCRIPT));
    cx.transcript.push((line.into(), answer.map_err(|problem| problem.to_string())));
}

pub fn set_param(cx: &mut UiContext, line: &str) {
    if cx.driver.is_spectator() {
        return cx.driver.tell(ONLY_WATCHED);
    }
    let (name, value) = line.split_once('=').unwrap_or((line, ""));
    let setting = param(cx.world().game(), name.trim(), value.trim());
    match setting {
        Ok(setting) => _ = cx.driver.play(|session| session.play(Input::Param(Box::new(setting)))),
        Err(problem) => cx.driver.tell(problem),
    }
}

pub fn go_to_turn(cx: &mut UiContext, line: &str) {
    match line.parse() {
        Ok(turn) => cx.driver.seek(cx.driver.session().history.pause_in(turn)),
        Err(_) => cx.driver.tell(format!("`{line}` is not a turn's number.")),
    }
}

pub fn toggle_breakpoint(cx: &mut UiContext, line: &str) {
    let me = cx.me();
    let news = cx.driver.debug(|debugger, session| {
        match debugger
            .toggle_breakpoint(session, line, || Breakpoint::parse(session, line, me, &cx.variables))
        {
            Ok(all) if all.is_empty() => "Breakpoints: none".into(),
            Ok(all) => format!("Breakpoints: {}", all.join(", ")),
            Err(problem) => problem.to_string(),
        }
    });
    cx.driver.tell(news);
}

pub fn show_what_changed(cx: &mut UiContext) {
    cx.driver.pace_mut().stop();
    let start = if cx.world().state.turn <= RECENT_TURNS { 0 } else { recently(cx) };
    let session = cx.driver.session();
    match session.what_changed(start, session.latest()) {
        Ok(Some(change)) => {
            cx.driver.tell(format!("{change}. Enter goes there."));
            cx.modes.push(Mode::Offer(Box::new(change)));
        }
        Ok(None) => cx.driver.tell(format!("Nothing in the last {RECENT_TURNS} turns would have changed.")),
        Err(problem) => cx.driver.tell(problem),
    }
}

pub fn go_to_change(cx: &mut UiContext, change: &Change) {
    cx.driver.seek(change.at);
    cx.driver.inspect(change.actor());
    cx.driver.tell("Just before the change. ] shows the old move. Enter plays on with the new scripts.");
}

/// Sets a comparison going, or shows the one that there is.
pub fn compare(cx: &mut UiContext) {
    if cx.comparer.has_begun() {
        cx.comparer.note_read();
        cx.modes.push(Mode::Read(Reading::new(Topic::Comparison)));
    } else if cx.comparer.has_last_version() {
        cx.comparer.begin(cx.driver.session());
    } else {
        cx.driver.tell("Save an edit first: X compares the packs before and after a reload.");
    }
}

pub fn find_loops(cx: &mut UiContext) {
    match cx.driver.session().loops(recently(cx)).as_deref() {
        Ok([]) => {
            cx.driver.tell(format!("No creature was caught in a loop in the last {RECENT_TURNS} turns."))
        }
        Ok(loops) => {
            let next = loops.iter().find(|found| Some(found.actor) > cx.inspected()).unwrap_or(&loops[0]);
            cx.driver.pace_mut().stop();
            cx.driver.inspect(Some(next.actor));
            cx.driver.tell(next);
        }
        Err(problem) => cx.driver.tell(problem),
    }
}

pub fn capture(cx: &mut UiContext) {
    match cx.driver.session().capture(cx.inspected()) {
        Ok(path) => cx.driver.tell(format!("Wrote the scenario {}", path.display())),
        Err(problem) => cx.driver.tell(problem),
    }
}

/// Asks for the editor to be opened at the first problem, or else at the inspector's option.
pub fn edit(cx: &mut UiContext) {
    let problem = cx.problems(&cx.canvas()).into_iter().find_map(|(_, problem)| problem.place.clone());
    let pointed = || match &cx.bench {
        Some(bench) => workbench::shown_place(cx, bench),
        None => cx.driver.debugger().inspector()?.place().cloned(),
    };
    let place = problem.or_else(pointed);
    edit_at(cx, place);
}

pub fn edit_at(cx: &mut UiContext, place: Option<Place>) {
    match request_to_edit(cx, place) {
        Ok(request) => cx.request = Some(request),
        Err(why) => cx.driver.tell(why),
    }
}

fn request_to_edit(cx: &UiContext, place: Option<Place>) -> Result<Request, String> {
    let Place { file, line, .. } =
        place.ok_or("Inspect a creature first: E opens the line of its option.")?;
    let pack = cx.driver.session().latest().packs.iter().find(|pack| pack.id == file.pack);
    let folder = pack.and_then(|pack| pack.source.folder.as_ref()).ok_or_else(|| {
        format!(
            "{} is not a file on disk. Copy its pack to a folder with `wyrmind new PATH --from {}`.",
            file.shown, file.pack
        )
    })?;
    let path = std::path::absolute(folder.join(&file.path)).map_err(|error| error.to_string())?;
    Ok(Request::Edit { path, line })
}

fn recently(cx: &UiContext) -> usize {
    cx.driver.session().history.end_of_turn(cx.world().state.turn.saturating_sub(RECENT_TURNS))
}
