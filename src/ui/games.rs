//! Starting, saving and leaving games.

use std::path::Path;

use super::context::{Departure, Request, UiContext};
use super::driver::ONLY_WATCHED;
use super::menu::{Menu, MenuItem};
use super::mode::{Mode, Proposal};
use super::toolset::Toolset;
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{PackRegistry, Section};
use crate::session::{LoadedPacks, SaveSlot, Session, expand_home, random_seed};
use crate::sim::{Setup, Vars};

pub fn open_menu(cx: &mut UiContext, is_start: bool) {
    let Some(registry) = &cx.registry else { return };
    let own = cx.driver.autosave().and_then(|autosave| autosave.slot());
    let (session, offered) = (cx.driver.session(), cx.games.as_deref());
    let mut menu = Menu::new(session, registry, offered, cx.home.as_deref(), own, is_start);
    menu.title = cx.title.clone();
    cx.modes.push(Mode::Menu(menu));
}

/// Does what the menu's chosen item says. If that fails, the menu stays.
pub fn choose(cx: &mut UiContext, menu: Menu) {
    match cx.registry.as_ref().map_or(Ok(None), |registry| open(menu.item(), registry)) {
        Ok(game) => game.into_iter().for_each(|(session, slot)| switch_to(cx, session, slot)),
        Err(problems) => {
            problems.errors().take(1).for_each(|problem| cx.driver.tell(problem));
            cx.modes.push(Mode::Menu(menu));
        }
    }
}

/// Makes a file one of the user's saves, and goes on from it. The file itself is left as it is.
pub fn import(cx: &mut UiContext, file: &Path) -> Result<(), Problems> {
    let registry = cx.registry.as_ref().ok_or(Diagnostic::new("a recording can only be watched"))?;
    let session = Session::load(file, registry)?;
    let game = session.game.world().state.game;
    if cx.games.as_ref().is_some_and(|offered| offered.iter().all(|id| id != game.as_str())) {
        return Err(Diagnostic::new(format!("{} is a save of another game, `{game}`", file.display())).into());
    }
    let slot = SaveSlot::fresh(cx.home.as_deref(), &session.game.world().state)?;
    session.save(&slot.path)?;
    switch_to(cx, session, Some(slot));
    Ok(())
}

pub fn delete(save: &Path) -> Result<(), Diagnostic> {
    SaveSlot::claim(save)?.ok_or_else(|| Diagnostic::new("a running game is using this save"))?.delete()
}

/// Does it, unless it is costly: then it asks first. Anything is costly that sets the game going from the past.
pub fn propose(cx: &mut UiContext, proposal: Proposal) {
    match proposal {
        _ if cx.driver.is_spectator() => cx.driver.tell(ONLY_WATCHED),
        Proposal::Travel(_) if cx.driver.runs_by_itself() => carry_out(cx, proposal),
        Proposal::HandOver | Proposal::Travel(_) if !cx.is_in_past() => carry_out(cx, proposal),
        _ => cx.modes.push(Mode::Confirm(proposal)),
    }
}

pub fn carry_out(cx: &mut UiContext, proposal: Proposal) {
    match proposal {
        Proposal::Restart => restart(cx),
        Proposal::HandOver => cx.driver.hand_over(),
        Proposal::Travel(to) => cx.driver.travel_to(to),
    }
}

pub fn checkpoint(cx: &mut UiContext, path: &str) {
    let path = expand_home(path);
    match cx.driver.checkpoint(&path) {
        Ok(()) => cx.driver.tell(format!("Saved as {}", path.display())),
        Err(problem) => cx.driver.tell(problem),
    }
}

/// Saves and quits. If the game cannot be saved it stays, unless the user asks again at once.
pub fn quit(cx: &mut UiContext) {
    cx.departure = match cx.driver.save_before_leaving() {
        Err(_) if !matches!(cx.departure, Departure::Refused(1)) => {
            cx.modes.clear();
            cx.driver.tell("Free some disk space, or press P to save elsewhere. Quit again to leave anyway.");
            Departure::Refused(0)
        }
        kept => {
            cx.comparer.cancel();
            Departure::Left(kept.ok())
        }
    };
}

/// Begins this game again under the packs as they are now. To play the same seed again is a way of rewinding.
fn restart(cx: &mut UiContext) {
    let loaded = cx.driver.session().latest().clone();
    let setup = Setup::of(&cx.world().state);
    let seed = if cx.has(Toolset::REWIND) { setup.seed } else { random_seed() };
    let started = loaded.start_from(Setup { profile: Vars::new(), seed, ..setup });
    match started {
        Ok(game) => switch_to(cx, Session::around(loaded, game), None),
        Err(problem) => cx.driver.tell(problem),
    }
}

fn open(item: &MenuItem, registry: &PackRegistry) -> Result<Option<(Session, Option<SaveSlot>)>, Problems> {
    Ok(match item {
        MenuItem::Stay => None,
        // If another game has the file, this one goes on in a new one.
        MenuItem::Continue(path) => {
            Some((Session::load(path, registry)?, SaveSlot::claim(path).ok().flatten()))
        }
        MenuItem::Start(id) => {
            let loaded = LoadedPacks::build(registry.load(Some((&[Section::Games], id)))?)?;
            let game = loaded.defs.games.resolve("game", id, None)?;
            Some((Session::start(loaded, game, random_seed(), Default::default())?, None))
        }
    })
}

fn switch_to(cx: &mut UiContext, session: Session, slot: Option<SaveSlot>) {
    if cx.driver.switch_to(session, slot) {
        cx.modes.clear();
        cx.camera.reset();
        cx.warn_of_damaged_images();
        cx.comparer.note_switch(cx.driver.session());
        cx.registry.iter_mut().for_each(|registry| registry.watch(&cx.driver.session().latest().packs));
        cx.request = Some(Request::Rewatch);
    }
}
