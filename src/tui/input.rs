//! Sends each key and click to whatever is listening: a page, a line, the cursor, the game or the interface.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::app::{App, Mode};
use super::commands;

use crate::grid::Pos;
use crate::session::direction;
use crate::sim::Pause;

const ESCAPE: char = '\x1b';
const PAGE_LINES: isize = 15;

pub fn handle(app: &mut App, event: &Event) {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => press(app, key),
        Event::Mouse(mouse) => point(app, mouse),
        _ => {}
    }
}

fn press(app: &mut App, event: &KeyEvent) {
    app.keeper.note_key();
    // AltGr arrives as Control with Alt, and is only a way to type a character.
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let code = match event.code {
        KeyCode::Char('c') if held == KeyModifiers::CONTROL => return app.quit(),
        KeyCode::Char('j') if held == KeyModifiers::CONTROL => KeyCode::Enter,
        KeyCode::Char('h') if held == KeyModifiers::CONTROL => KeyCode::Backspace,
        _ if held == KeyModifiers::CONTROL => return,
        code => code,
    };
    (app.notice, app.hover, app.clock.journey) = (None, None, None);
    let offer = app.tools.offer.take();
    if let Mode::Typing(entry) = app.mode {
        return app.type_into(entry, code);
    }
    let Some(mut key) = character(code) else { return };
    // An arrow means what it shows, and a letter in a list of items means that item.
    if matches!(code, KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab) && !app.keys.is_asking_for_item() {
        key = app.bindings.meaning(key);
    }
    match (app.mode, offer) {
        _ if app.menu_takes(key) => {}
        (_, Some(change)) if key == '\n' => app.take_offer(&change),
        (Mode::Page(_), _) => turn_page(app, code, key),
        (Mode::WholeMap, _) if matches!(key, 'M' | 'q' | ESCAPE) => app.mode = Mode::Play,
        (Mode::Look(at), _) => look(app, at, key),
        _ => play(app, key, held == KeyModifiers::ALT),
    }
}

/// The character that `--keys` would use for a key.
fn character(code: KeyCode) -> Option<char> {
    Some(match code {
        KeyCode::Char(c) => c,
        KeyCode::Left => 'h',
        KeyCode::Down => 'j',
        KeyCode::Up => 'k',
        KeyCode::Right => 'l',
        KeyCode::Home => 'y',
        KeyCode::PageUp => 'u',
        KeyCode::End => 'b',
        KeyCode::PageDown => 'n',
        KeyCode::KeypadBegin => '.',
        KeyCode::Enter => '\n',
        KeyCode::Tab => '\t',
        KeyCode::Esc => ESCAPE,
        _ => return None,
    })
}

/// The game's keys come first. With Alt, a key is always the interface's.
fn play(app: &mut App, key: char, is_alt: bool) {
    let game = &app.session.game;
    if !is_alt && !app.is_watched() && game.pause() != Pause::Over && app.keys.knows(&game.world(), key) {
        app.press(key);
    } else if let Some(command) = commands::find(key) {
        (command.run)(app);
    } else if key == ESCAPE {
        app.inspect(None);
    } else if direction(key).is_some() {
        look(app, app.focus(), key);
    }
}

fn look(app: &mut App, at: Pos, key: char) {
    if matches!(key, ESCAPE | '\n' | 'x' | 'q') {
        app.mode = Mode::Play;
        if key == '\n' && !app.runs_by_itself() && actor_at(app, at).is_none() {
            app.set_out(Some(at));
        }
        return;
    }
    let stride =
        direction(key).or(direction(key.to_ascii_lowercase()).map(|step| step * 8)).unwrap_or(Pos::ZERO);
    let at = if stride == Pos::ZERO { next_tile(app, at, key).unwrap_or(at) } else { at };
    let (to, size) = (at + stride, app.session.game.world().size());
    let to = Pos::new(to.x.clamp(0, size.width - 1), to.y.clamp(0, size.height - 1));
    app.mode = Mode::Look(to);
    if let Some(actor) = actor_at(app, to).filter(|&actor| app.inspected() != Some(actor)) {
        app.inspect(Some(actor));
    }
}

/// The next cell after `at`, in reading order and round again, in which the player remembers a tile with this glyph.
fn next_tile(app: &App, at: Pos, glyph: char) -> Option<Pos> {
    let world = app.session.game.world();
    let has_glyph =
        |&cell: &Pos| world.remembered(cell).is_some_and(|tile| world.defs.tiles[tile].glyph.char() == glyph);
    world.size().cells().filter(has_glyph).min_by_key(|&cell| (cell <= at, cell))
}

fn actor_at(app: &App, at: Pos) -> Option<u32> {
    let world = app.session.game.world();
    app.light.things(&world, at).pop().filter(|thing| !world.kind(thing).is_item).map(|thing| thing.id)
}

fn turn_page(app: &mut App, code: KeyCode, key: char) {
    app.scroll = app.scroll.saturating_add_signed(match (code, key) {
        (KeyCode::Home, _) => isize::MIN,
        (KeyCode::End, _) => isize::MAX,
        (KeyCode::PageUp, _) => -PAGE_LINES,
        (KeyCode::PageDown, _) | (_, ' ') => PAGE_LINES,
        (_, 'k') => -1,
        (_, 'j') => 1,
        _ => return app.mode = Mode::Play,
    });
}

/// The mouse looks where it is. A click inspects a creature, picks a target or travels.
fn point(app: &mut App, mouse: &MouseEvent) {
    let (area, origin) = app.window;
    let is_on_map =
        matches!(app.mode, Mode::Play | Mode::Look(_)) && area.contains((mouse.column, mouse.row).into());
    let at =
        is_on_map.then(|| origin + Pos::new((mouse.column - area.x).into(), (mouse.row - area.y).into()));
    app.hover = at.filter(|&at| app.session.game.world().size().contains(at));
    match (mouse.kind, app.hover) {
        (MouseEventKind::ScrollUp, _) => app.scroll = app.scroll.saturating_sub(3),
        (MouseEventKind::ScrollDown, _) => app.scroll = app.scroll.saturating_add(3),
        (MouseEventKind::Down(MouseButton::Left), Some(at)) => {
            (app.notice, app.menu, app.mode) = (None, None, Mode::Play);
            let (is_picking, actor) = (app.cursor().is_some(), actor_at(app, at));
            if let Some(question) = app.keys.question.as_mut().filter(|_| is_picking) {
                question.cursor = at;
                app.press('\n');
            } else if actor.is_some() {
                app.inspect(actor);
            } else if !app.runs_by_itself() && app.keys.question.is_none() {
                app.set_out(Some(at));
            }
        }
        _ => {}
    }
}
