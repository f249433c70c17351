//! What the interface says to the user, and the line that the user types.

use crate::grid::Pos;
use crate::sim::{Thing, World};
use crate::ui::commands;
use crate::ui::context::UiContext;
use crate::ui::frame::{TextField, TextLine, TextRole, flat};
use crate::ui::line::Purpose;
use crate::ui::mode::{Mode, Proposal};
use crate::ui::toolset::Toolset;
use crate::view::{Cell, diagram};

pub fn line(cx: &UiContext) -> Option<TextField> {
    let Some(Mode::Type(line)) = cx.modes.top() else { return None };
    let label = match line.purpose() {
        Purpose::Console => "Lua> ",
        Purpose::Turn => "Go to turn: ",
        Purpose::Breakpoint => "Break on: ",
        Purpose::Find => "Find the nearest (a kind, name, tag or glyph): ",
        Purpose::Param => "Set NAME=VALUE: ",
        Purpose::Checkpoint => "Save as: ",
        Purpose::Answer => return None,
    };
    Some(TextField { label: label.into(), text: flat(line.text()), cursor: line.cursor() })
}

pub fn hint(cx: &UiContext, world: &World) -> Option<TextLine> {
    let looked = |at: Pos| {
        let (names, about) = describe(cx, world, at);
        let reading = cx.drawing().and_then(|drawing| diagram::reading(drawing, at));
        let parts = reading.into_iter().chain([names]).chain(about);
        format!("{at} {}", Vec::from_iter(parts).join(". "))
    };
    let text = match (cx.driver.notice(), cx.modes.top()) {
        (_, Some(Mode::Confirm(proposal))) => confirmation(cx, world, *proposal) + " Enter yes, Esc no.",
        (Some(notice), _) => notice.into(),
        (_, Some(Mode::Type(line))) if line.purpose() == Purpose::Breakpoint => {
            "Type OPTION by ACTOR if LUA (or any part of that), or the word error. Type a breakpoint again to remove it, or - to remove all.".into()
        }
        (_, Some(Mode::Type(line))) => {
            let may_replace = cx.is_in_past()
                && !cx.driver.is_spectator()
                && matches!(line.purpose(), Purpose::Console | Purpose::Param);
            may_replace.then_some("This is the past: a change here replaces the future.")?.into()
        }
        (_, Some(Mode::Ask(_) | Mode::Answer(_))) if !cx.driver.is_spectator() => {
            let hint = super::question::hint(cx.modes.picker()?, |at| describe(cx, world, at).0);
            let warning =
                if cx.is_in_past() { " This is the past: an answer replaces the future." } else { "" };
            return Some(hint.and(TextRole::Faint, warning));
        }
        _ => match cx.modes.cursor().or(cx.hover).map(looked).or_else(|| cx.comparer.news()) {
            Some(text) => text,
            None => return Some(TextLine::new(TextRole::Faint, available(cx, &usual_keys(cx, world)))),
        },
    };
    Some(TextLine::new(TextRole::Notice, text))
}

pub fn confirmation(cx: &UiContext, world: &World, proposal: Proposal) -> String {
    let history = &cx.driver.session().history;
    match proposal {
        Proposal::Restart if !cx.has(Toolset::REWIND) => match world.state.outcome {
            Some(_) => "Start a new game?".into(),
            None => "Start a new game? This one is saved first.".into(),
        },
        Proposal::Restart if world.state.outcome.is_some() => {
            "Start again? You will not be able to rewind this game.".into()
        }
        Proposal::Restart => "Start again with the same seed? This game is saved first.".into(),
        _ => {
            format!("Play on from here, replacing the future up to turn {}?", history.turn_at(history.end()))
        }
    }
}

/// Leaves out each hint, such as "[ rewind", whose key belongs to a command that is off.
fn available(cx: &UiContext, hints: &str) -> String {
    let is_off = |hint: &str| {
        let first = hint.split(' ').next().unwrap_or("");
        commands::all().any(|it| !it.is_on(cx) && it.keys().any(|key| key.to_string() == first))
    };
    Vec::from_iter(hints.split("  ").filter(|hint| !is_off(hint))).join("  ")
}

fn usual_keys(cx: &UiContext, world: &World) -> String {
    let driver = &cx.driver;
    let keys = match cx.camera.overview().map(|overview| overview.block) {
        Some(block) if block.area() > 1 => {
            return format!(
                "M back  F illuminate  z zoom  x look  (one cell shows {}×{})",
                block.width, block.height
            );
        }
        Some(_) if cx.modes.zoom() > Some(0) => "M back  F illuminate  z zoom  x look",
        Some(_) => "M back  F illuminate",
        _ if driver.is_spectator() => "? help  Space pause  [ ] step  { } leap  T turn  Tab inspect  q quit",
        _ if cx.is_in_past() => "[ ] step  { } leap  T turn  Enter plays on from here, replacing the future",
        _ if driver.autosave().is_some_and(|autosave| autosave.would_remove(driver.session())) => {
            "[ rewind  L log  N again  m menu  q quit  (leaving now removes the save)"
        }
        _ if world.state.outcome.is_some() => "[ rewind  L log  N again  m menu  q quit",
        _ if cx.inspected().is_some() => {
            "Tab next  J K option  E edit  I in full  [ rewind  Esc close  ? help"
        }
        _ if driver.is_watched() => "? help  Space pause  . step  +/- speed  Tab inspect  [ rewind  q quit",
        _ if driver.runs_by_itself() => "? help  p pause  Tab inspect  [ rewind  q quit",
        _ => "? help  o explore  x look  Tab inspect  [ rewind  m menu  q quit",
    };
    keys.into()
}

/// What is in a cell, as far as the light shows, and the description of the topmost.
fn describe(cx: &UiContext, world: &World, at: Pos) -> (String, Option<String>) {
    let light = cx.camera.light();
    let cell = light.cell(world, at);
    let remembered = world.remembered(at).filter(|_| cell.is_remembered).map(|tile| &world.defs.tiles[tile]);
    let Some(tile) = remembered.or(world.tile(at).filter(|_| cell != Cell::BLANK)) else {
        return ("unseen".into(), None);
    };
    let things = light.things(world, at);
    // An id is for whoever is looking into the game, not for a player who is aiming.
    let name = |thing: &Thing| {
        let is_playing = cx.modes.picker().is_some() || !cx.has(Toolset::INSPECTOR);
        if is_playing { world.name(thing).to_string() } else { world.label(thing.id) }
    };
    let item = world.remembered_item(at).filter(|_| cell.is_remembered).map(|item| item.name.to_string());
    let names = things.iter().rev().map(|thing| name(thing)).chain(item).chain([tile.name.to_string()]);
    let about = things.last().map_or(tile.description.as_ref(), |top| world.description(top));
    let tense = if cell.is_remembered { " (remembered)" } else { "" };
    (names.collect::<Vec<_>>().join(", ") + tense, about.map(ToString::to_string))
}
