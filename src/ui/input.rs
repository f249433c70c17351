//! Sends each event to whatever is listening: the top mode, the game or a command.

use super::context::{Departure, UiContext};
use super::controls::{self, ActionPrompt, Response};
use super::event::{KeyPress, Mouse, UiEvent};
use super::line::{LineEditor, MAX_LINE};
use super::menu::{Menu, MenuItem};
use super::mode::{Deed, Mode, Reading};
use super::{commands, games, tools};
use crate::defs::{Key, Prompt};
use crate::diagnostic::Diagnostic;
use crate::grid::{Pos, Size};
use crate::sim::Pause;

const PAGE_LINES: isize = 15;
/// How many cells a capital letter moves the cursor.
const STRIDE: i32 = 8;

pub fn handle(cx: &mut UiContext, event: UiEvent) {
    if matches!(
        event,
        UiEvent::Key(_) | UiEvent::Command(_) | UiEvent::Choose(_) | UiEvent::Mouse(Mouse::Click(_))
    ) {
        cx.driver.wake();
        cx.hover = None;
        if let Departure::Refused(since) = &mut cx.departure {
            *since = since.saturating_add(1);
        }
    }
    match (event, cx.modes.top_mut()) {
        (UiEvent::Key(KeyPress::INTERRUPT), _) => games::quit(cx),
        (UiEvent::Key(press), _) => key(cx, press),
        (UiEvent::Command(name), _) => command(cx, &name),
        (UiEvent::Choose(index), _) => choose(cx, index),
        (UiEvent::Paste(text), Some(Mode::Type(line))) => {
            if !line.insert(&text.trim_end_matches(['\r', '\n']).replace("\r\n", "\n").replace('\r', "\n")) {
                cx.driver.tell(format!("Nothing was pasted: a line has at most {MAX_LINE} characters."));
            }
        }
        (UiEvent::Paste(_), _) => cx.driver.tell("Pasted text is ignored, except at a prompt."),
        (UiEvent::Mouse(Mouse::Point(at)), _) => cx.hover = at.filter(|&at| is_on_map(cx, at)),
        (UiEvent::Mouse(Mouse::Click(at)), _) => click(cx, at),
        (UiEvent::Mouse(Mouse::Scroll(lines)), Some(Mode::Read(page))) => page.scroll_by(lines),
        (UiEvent::ScrollLimit(limit), Some(Mode::Read(page))) => page.set_limit(limit),
        (UiEvent::Mouse(Mouse::Scroll(_)) | UiEvent::ScrollLimit(_), _) => {}
        (UiEvent::MapSize(size), _) => cx.camera.resize(size),
        (UiEvent::FilesChanged, _) => tools::reload(cx, false),
    }
}

/// The top mode is taken off the stack to hear the key, and goes back if it stays open.
fn key(cx: &mut UiContext, press: KeyPress) {
    let KeyPress { key: pressed, ctrl, alt } = press;
    let key = cx.keymap.meaning(pressed);
    match cx.modes.pop() {
        Some(Mode::Type(line)) => type_into(cx, line, press),
        Some(mode) if ctrl && matches!(pressed, Key::Char(_)) => cx.modes.push(mode),
        None if ctrl && matches!(pressed, Key::Char(_)) => {}
        Some(Mode::Read(page)) => turn_page(cx, page, key),
        Some(Mode::Menu(menu)) => use_menu(cx, menu, key, alt),
        Some(Mode::Look(at)) => look(cx, at, key),
        Some(Mode::Confirm(deed)) if matches!(pressed, Key::Enter | Key::Char('y')) => {
            games::carry_out(cx, deed)
        }
        Some(Mode::Confirm(_)) => {}
        Some(Mode::Offer(change)) if key == Key::Enter => tools::go_to_change(cx, &change),
        // A letter in a list of items means that item, whatever the user has made of it elsewhere.
        Some(Mode::Ask(prompt)) if !alt && prompt.wanted() == Prompt::Item => answer(cx, prompt, pressed),
        Some(Mode::Ask(prompt)) if !alt => answer(cx, prompt, key),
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
    let is_playing = !cx.driver.is_watched() && cx.driver.session().game.pause() != Pause::Over;
    if is_playing && !is_alt && controls::begin(&cx.world(), key).is_some() {
        let response = cx.driver.catch_up().then(|| controls::begin(&cx.world(), key)).flatten();
        response.into_iter().for_each(|response| respond(cx, response));
    } else if let Some(command) = commands::all().find(|it| it.keys().any(|own| own == key.usual())) {
        (command.run)(cx);
    } else if key == Key::Escape {
        cx.driver.inspect(None);
        cx.driver.dismiss_warnings();
    } else if key.direction().is_some() {
        look(cx, cx.focus(), key);
    } else {
        doubt_layout(cx, key);
    }
}

/// Under another alphabet's layout no letter does anything, which looks like a hang.
fn doubt_layout(cx: &mut UiContext, key: Key) {
    if matches!(key, Key::Char(character) if !character.is_ascii()) {
        cx.driver.tell(format!("`{key}` is not a key here. Use a Latin layout, or name it in keys.yaml."));
    }
}

fn command(cx: &mut UiContext, name: &str) {
    let Some(command) = commands::all().find(|command| command.name == name) else {
        let unknown = Diagnostic::new(format!("unknown command `{name}`"));
        return cx.driver.tell(unknown.suggest(name, commands::all().map(|command| command.name)));
    };
    cx.modes.back_to_game();
    (command.run)(cx);
}

fn choose(cx: &mut UiContext, index: usize) {
    let pressed = match cx.modes.top_mut() {
        Some(Mode::Menu(menu)) => menu.choose(index).then_some(Key::Enter),
        Some(Mode::Ask(prompt)) => prompt.items().nth(index).map(|(letter, _)| Key::Char(letter)),
        _ => None,
    };
    match pressed.and_then(|key| Some((cx.modes.pop()?, key))) {
        Some((Mode::Menu(menu), _)) => games::choose(cx, menu),
        Some((Mode::Ask(prompt), key)) => answer(cx, prompt, key),
        _ => {}
    }
}

fn answer(cx: &mut UiContext, prompt: ActionPrompt, key: Key) {
    let response = prompt.press(&cx.world(), key);
    doubt_layout(cx, key);
    respond(cx, response);
}

fn respond(cx: &mut UiContext, response: Response) {
    match response {
        Response::Ready(action) => cx.driver.submit(action),
        Response::Asking(prompt) => cx.modes.push(Mode::Ask(prompt)),
        Response::Impossible(why) => cx.driver.tell(why),
        Response::Cancelled => {}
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

/// Any key that does not scroll closes the page.
fn turn_page(cx: &mut UiContext, mut page: Reading, key: Key) {
    page.scroll_by(match key {
        Key::Home => isize::MIN,
        Key::End => isize::MAX,
        Key::PageUp => -PAGE_LINES,
        Key::PageDown | Key::Char(' ') => PAGE_LINES,
        _ if key.usual() == Key::Up => -1,
        _ if key.usual() == Key::Down => 1,
        _ => return,
    });
    cx.modes.push(Mode::Read(page));
}

/// Any key that is not the menu's closes it, and does what it usually does.
fn use_menu(cx: &mut UiContext, mut menu: Menu, key: Key, is_alt: bool) {
    match (key.usual(), menu.item().clone()) {
        (Key::Down | Key::Tab, _) => menu.move_by(1),
        (Key::Up, _) => menu.move_by(-1),
        (Key::Char('d'), MenuItem::Continue(save)) => match menu.doom().then(|| games::delete(&save)) {
            Some(Ok(())) => menu.remove_chosen(),
            Some(Err(problem)) => cx.driver.tell(problem),
            None => {}
        },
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
        if key == Key::Enter && !cx.driver.runs_by_itself() && cx.actor_at(at).is_none() {
            games::propose(cx, Deed::Travel(Some(at)));
        }
        return;
    }
    let small = if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
    let (block, size) = (block(cx), cx.world().size());
    let to = match key.direction().or(small.direction().map(|step| step * STRIDE)) {
        Some(step) => at + Pos::new(step.x * block.width, step.y * block.height),
        None if zoom_in(cx, key) => at,
        None => next_tile(cx, at, key).unwrap_or_else(|| {
            doubt_layout(cx, key);
            at
        }),
    };
    look_at(cx, Pos::new(to.x.clamp(0, size.width - 1), to.y.clamp(0, size.height - 1)));
}

fn look_at(cx: &mut UiContext, at: Pos) {
    cx.modes.push(Mode::Look(at));
    if let Some(actor) = cx.actor_at(at).filter(|&actor| cx.inspected() != Some(actor)) {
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
fn click(cx: &mut UiContext, at: Pos) {
    if !is_on_map(cx, at) {
        return;
    }
    let is_overview = cx.modes.zoom().is_some();
    match (cx.modes.pop(), cx.actor_at(at)) {
        (Some(Mode::Ask(prompt)), _) => {
            let response = prompt.click(&cx.world(), at);
            respond(cx, response);
        }
        _ if is_overview => {
            cx.modes.clear();
            look_at(cx, at);
        }
        (_, Some(actor)) => cx.driver.inspect(Some(actor)),
        _ if cx.driver.runs_by_itself() => {}
        _ => games::propose(cx, Deed::Travel(Some(at))),
    }
}
