//! Sends each event to whatever is listening: the top mode, the game or a command.

use super::context::{Departure, UiContext};
use super::event::{KeyPress, Mouse, UiEvent};
use super::line::{LineEditor, MAX_LINE};
use super::menu::{Menu, MenuItem};
use super::mode::{Mode, Proposal, Topic};
use super::picker::Picked;
use super::toolset::Toolset;
use super::{answering, commands, controls, games, tools, workbench};
use crate::defs::Key;
use crate::diagnostic::Diagnostic;
use crate::grid::{Pos, Size};
use crate::sim::{Action, Pause};

/// How many cells a capital letter moves the cursor.
const STRIDE: i32 = 8;

pub fn handle(cx: &mut UiContext, event: UiEvent) {
    if matches!(
        event,
        UiEvent::Key(_)
            | UiEvent::Button(_)
            | UiEvent::Command(_)
            | UiEvent::Choose(_)
            | UiEvent::Mouse(Mouse::Click(_))
    ) {
        cx.driver.wake();
        cx.hover = None;
        if let Departure::Refused(since) = &mut cx.departure {
            *since = since.saturating_add(1);
        }
    }
    match event {
        UiEvent::Key(KeyPress::INTERRUPT) => games::quit(cx),
        UiEvent::Key(press) => {
            key(cx, press, cx.keymap.meaning(press.key));
            cx.last_key = Some(press.key);
        }
        UiEvent::Button(meant) => key(cx, meant.into(), meant),
        UiEvent::Command(name) => command(cx, &name),
        UiEvent::Choose(index) => choose(cx, index),
        UiEvent::Paste(text) => paste(cx, &text),
        UiEvent::Line { text, cursor } => {
            if cx.modes.line_mut().is_some_and(|line| !line.replace(&text, cursor)) {
                cx.driver.tell(format!("A line has at most {MAX_LINE} characters."));
            }
        }
        UiEvent::Pan(centre) => {
            let focus = cx.focus();
            cx.camera.pan(centre, focus);
        }
        UiEvent::Mouse(Mouse::Point(at)) => cx.hover = at.filter(|&at| is_on_map(cx, at)),
        UiEvent::Mouse(Mouse::Click(at)) => click(cx, at),
        UiEvent::Mouse(Mouse::Scroll(lines)) => {
            cx.modes.scroll_mut().into_iter().for_each(|it| it.move_by(lines))
        }
        UiEvent::ScrollLimit(limit) => cx.modes.scroll_mut().into_iter().for_each(|it| it.set_limit(limit)),
        UiEvent::DialogFit(fit) => cx.modes.picker_mut().into_iter().for_each(|it| it.fit(&fit)),
        UiEvent::MapSize(size) => cx.camera.resize(size),
        UiEvent::Workbench(event) => workbench::handle(cx, event),
        UiEvent::FilesChanged => tools::reload(cx, false),
    }
}

fn paste(cx: &mut UiContext, text: &str) {
    let text = text.trim_end_matches(['\r', '\n']).replace("\r\n", "\n").replace('\r', "\n");
    match cx.modes.line_mut().map(|line| line.insert(&text)) {
        Some(true) => {}
        Some(false) => {
            cx.driver.tell(format!("Nothing was pasted: a line has at most {MAX_LINE} characters."))
        }
        None => cx.driver.tell("Pasted text is ignored, except at a prompt."),
    }
}

/// The top mode is taken off the stack to hear the key, and goes back if it stays open. `key` is what it means.
fn key(cx: &mut UiContext, press: KeyPress, key: Key) {
    let KeyPress { key: pressed, ctrl, alt } = press;
    match cx.modes.pop() {
        Some(Mode::Type(line)) => type_into(cx, line, press),
        Some(mode @ Mode::Answer(_)) => {
            cx.modes.push(mode);
            if answering::press(cx, press, key) {
                play(cx, key, alt);
            }
        }
        Some(mode) if ctrl && matches!(pressed, Key::Char(_)) => cx.modes.push(mode),
        None if ctrl && matches!(pressed, Key::Char(_)) => {}
        Some(Mode::Read(page))
            if page.topic == Topic::Comparison && key == Key::Enter && cx.comparer.is_running() =>
        {
            cx.comparer.cut_short();
            cx.modes.push(Mode::Read(page));
        }
        // Any key that does not scroll closes the page.
        Some(Mode::Read(mut page)) => {
            if page.scroll.press(key) {
                cx.modes.push(Mode::Read(page));
            }
        }
        Some(Mode::Menu(menu)) => use_menu(cx, menu, key, alt),
        Some(Mode::Look(at)) => look(cx, at, key),
        Some(Mode::Confirm(proposal)) if matches!(pressed, Key::Enter | Key::Char('y')) => {
            games::carry_out(cx, proposal)
        }
        Some(Mode::Confirm(_)) => {}
        Some(Mode::Offer(change)) if key == Key::Enter => tools::go_to_change(cx, &change),
        Some(mode @ Mode::Ask(_)) if !alt => {
            cx.modes.push(mode);
            if !answering::pick(cx, |picker, world| picker.press(world, press, key)) {
                warn_of_layout(cx, key);
            }
        }
        Some(Mode::Overview(_)) if matches!(key, Key::Char('M' | 'q') | Key::Escape) => {}
        Some(Mode::Overview(zoom)) => {
            cx.modes.push(Mode::Overview(zoom));
            if !zoom_in(cx, key) {
                play(cx, key, alt);
            }
        }
        Some(Mode::Offer(_) | Mode::Ask(_)) | None => play(cx, key, alt),
    }
}

/// The game's keys come first. With Alt, a key is always the interface's.
fn play(cx: &mut UiContext, key: Key, is_alt: bool) {
    let is_playing = !cx.driver.is_watched()
        && !matches!(cx.driver.session().game.pause(), Pause::Over | Pause::ForAnswer);
    if is_playing && !is_alt && controls::begin(&cx.world(), key).is_some() {
        let response = cx.driver.catch_up().then(|| controls::begin(&cx.world(), key)).flatten();
        response.into_iter().for_each(|response| answering::respond(cx, response));
    } else if let Some(command) =
        commands::all().find(|it| it.keys().any(|own| own == key.usual()) && it.is_on(cx))
    {
        (command.run)(cx);
    } else if key == Key::Escape {
        cx.driver.inspect(None);
        cx.driver.dismiss_warnings();
    } else if key.direction().is_some() {
        look(cx, cx.focus(), key);
    } else {
        warn_of_layout(cx, key);
    }
}

/// Under another alphabet's layout no letter does anything, which looks like a hang.
fn warn_of_layout(cx: &mut UiContext, key: Key) {
    if matches!(key, Key::Char(character) if !character.is_ascii()) {
        cx.driver
            .tell(format!("`{key}` is not a key here. Use a Latin keyboard layout, or add it to keys.yaml."));
    }
}

fn command(cx: &mut UiContext, name: &str) {
    let Some(command) = commands::all().find(|command| command.name == name) else {
        let unknown = Diagnostic::new(format!("unknown command `{name}`"));
        return cx.driver.tell(unknown.suggest(name, commands::all().map(|command| command.name)));
    };
    if !command.is_on(cx) {
        return cx.driver.tell(format!("`{name}` is switched off in this game."));
    }
    cx.modes.back_to_game();
    (command.run)(cx);
}

fn choose(cx: &mut UiContext, index: usize) {
    match cx.modes.pop() {
        Some(Mode::Menu(mut menu)) => match menu.choose(index) {
            true => games::choose(cx, menu),
            false => cx.modes.push(Mode::Menu(menu)),
        },
        other => {
            other.into_iter().for_each(|mode| cx.modes.push(mode));
            answering::pick(cx, |picker, _| {
                picker.list().page().nth(index).map_or(Picked::Unused, |it| picker.choose(it))
            });
        }
    }
}

fn type_into(cx: &mut UiContext, mut line: LineEditor, press: KeyPress) {
    match (press.key, line.text().trim()) {
        (Key::Escape, _) | (Key::Enter, "") => {}
        (Key::Enter, text) => commands::enter(cx, line.purpose(), text),
        _ => {
            line.press(press, &cx.typed);
            cx.modes.push(Mode::Type(line));
        }
    }
}

/// Any key that is not the menu's closes it, and does what it usually does.
fn use_menu(cx: &mut UiContext, mut menu: Menu, key: Key, is_alt: bool) {
    match (key.usual(), menu.item().clone()) {
        (Key::Down | Key::Tab, _) => menu.move_by(1),
        (Key::Up, _) => menu.move_by(-1),
        (Key::Char('d'), MenuItem::Continue(save)) => {
            match menu.mark_for_deletion().then(|| games::delete(&save)) {
                Some(Ok(())) => menu.remove_chosen(),
                Some(Err(problem)) => cx.driver.tell(problem),
                None => {}
            }
        }
        (Key::Enter, _) => return games::choose(cx, menu),
        (Key::Escape | Key::Char('m'), _) => return,
        _ => return play(cx, key, is_alt),
    }
    cx.modes.push(Mode::Menu(menu));
}

/// On the whole map, `z` doubles the scale, and from full size goes back. It says whether the key was that.
fn zoom_in(cx: &mut UiContext, key: Key) -> bool {
    let (Some(zoom), Key::Char('z')) = (cx.modes.zoom(), key) else { return false };
    cx.modes.set_zoom(if block(cx).area() > 1 { zoom + 1 } else { 0 });
    true
}

/// How many of the level's cells each cell on screen stands for.
fn block(cx: &UiContext) -> Size {
    cx.camera.overview().map_or(Size::new(1, 1), |overview| overview.block)
}

fn look(cx: &mut UiContext, at: Pos, key: Key) {
    if matches!(key, Key::Escape | Key::Enter | Key::Char('x' | 'q')) {
        match cx.actor_at(at) {
            _ if key != Key::Enter => {}
            Some(actor) => cx.driver.inspect(Some(actor)),
            None if cx.driver.runs_by_itself() => {}
            None => games::propose(cx, Proposal::Travel(Some(at))),
        }
        return;
    }
    if key == Key::Char('G') && cx.inspected().is_some() {
        cx.modes.push(Mode::Look(at));
        return tools::next_drawing(cx);
    }
    let small = if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
    let (block, size) = (block(cx), cx.world().size());
    let to = match key.direction().or(small.direction().map(|step| step * STRIDE)) {
        Some(step) => at + Pos::new(step.x * block.width, step.y * block.height),
        None if zoom_in(cx, key) => at,
        None => next_tile(cx, at, key).unwrap_or_else(|| {
            warn_of_layout(cx, key);
            at
        }),
    };
    look_at(cx, Pos::new(to.x.clamp(0, size.width - 1), to.y.clamp(0, size.height - 1)));
}

/// The cursor inspects whom it passes over, unless it is there to read a drawing.
fn look_at(cx: &mut UiContext, at: Pos) {
    cx.modes.push(Mode::Look(at));
    if let Some(actor) =
        cx.actor_at(at).filter(|&actor| cx.inspected() != Some(actor) && cx.drawing().is_none())
    {
        cx.driver.inspect(Some(actor));
    }
}

/// The next cell after `at`, in reading order and round again, in which the player remembers this glyph.
fn next_tile(cx: &UiContext, at: Pos, glyph: Key) -> Option<Pos> {
    let world = cx.world();
    let has_glyph = |&cell: &Pos| {
        let tile = world.remembered(cell).map(|tile| world.defs.tiles[tile].glyph);
        let item = tile.and_then(|_| world.remembered_item(cell)).map(|item| item.glyph);
        tile.into_iter().chain(item).any(|seen| Key::Char(seen.char()) == glyph)
    };
    world.size().cells().filter(has_glyph).min_by_key(|&cell| (cell <= at, cell))
}

/// Whether the mouse can mean this cell now.
fn is_on_map(cx: &UiContext, at: Pos) -> bool {
    !matches!(cx.modes.top(), Some(Mode::Read(_) | Mode::Type(_))) && cx.world().size().contains(at)
}

/// A click picks a target, inspects a creature or travels. On the whole map, it takes a closer look.
/// With no inspector, it steps into a creature that is next to the player.
fn click(cx: &mut UiContext, at: Pos) {
    if !is_on_map(cx, at) {
        return;
    }
    if cx.modes.picker().is_some() {
        answering::pick(cx, |picker, world| picker.click(world, at));
        return;
    }
    let is_overview = cx.modes.zoom().is_some();
    let here = cx.world().player().map(|player| cx.world().pos(player)).filter(|_| !cx.driver.is_watched());
    let step = here.filter(|here| here.square_distance(at) == 1).map(|here| Action::step(at - here));
    match (cx.modes.pop(), cx.actor_at(at)) {
        _ if is_overview => {
            cx.modes.clear();
            look_at(cx, at);
        }
        (_, Some(actor)) if cx.has(Toolset::INSPECTOR) => cx.driver.inspect(Some(actor)),
        (_, Some(_)) => match step {
            Some(step) if cx.driver.catch_up() => cx.driver.submit(step),
            _ => cx.hover = Some(at),
        },
        _ if cx.driver.runs_by_itself() => {}
        _ => games::propose(cx, Proposal::Travel(Some(at))),
    }
}
