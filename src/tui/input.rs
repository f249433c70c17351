//! Sends each key to whatever is listening: a page, the cursor, the game or the interface.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::app::{App, Mode};
use super::commands;
use super::inspector::Inspector;
use crate::grid::Pos;
use crate::session::direction;
use crate::sim::Pause;

const ESCAPE: char = '\x1b';
const PAGE_LINES: usize = 15;

pub fn handle(app: &mut App, event: &Event) {
    let Event::Key(event @ KeyEvent { kind: KeyEventKind::Press | KeyEventKind::Repeat, .. }) = event else {
        return;
    };
    // AltGr arrives as Control with Alt, and is only a way to type a character.
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let Some(key) = character(event.code) else { return };
    app.notice = None;
    match app.mode {
        _ if held == KeyModifiers::CONTROL && key == 'c' => app.is_done = true,
        _ if held == KeyModifiers::CONTROL && key != 'j' => {}
        Mode::Page(_) => turn_page(app, event.code, key),
        Mode::WholeMap if matches!(key, 'M' | 'q' | ESCAPE) => app.mode = Mode::Play,
        Mode::Look(at) => look(app, at, key),
        Mode::Play | Mode::WholeMap => play(app, key, held == KeyModifiers::ALT),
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
        app.inspector = None;
    } else if let Some(step) = direction(key) {
        app.mode = Mode::Look(app.focus());
        look(app, app.focus() + step, '\0');
    }
}

fn look(app: &mut App, at: Pos, key: char) {
    if matches!(key, ESCAPE | '\n' | 'x' | 'q') {
        app.mode = Mode::Play;
        return;
    }
    let stride =
        direction(key).or(direction(key.to_ascii_lowercase()).map(|step| step * 8)).unwrap_or(Pos::ZERO);
    let world = app.session.game.world();
    let (to, size) = (at + stride, world.size());
    let to = Pos::new(to.x.clamp(0, size.width - 1), to.y.clamp(0, size.height - 1));
    let actor =
        app.light.things(&world, to).pop().filter(|thing| !world.kind(thing).is_item).map(|thing| thing.id);
    drop(world);
    app.mode = Mode::Look(to);
    if let Some(actor) = actor.filter(|&actor| app.inspector.as_ref().is_none_or(|open| open.actor != actor))
    {
        app.inspector = Some(Inspector::new(app.session, actor));
    }
}

fn turn_page(app: &mut App, code: KeyCode, key: char) {
    app.scroll = match (code, key) {
        (KeyCode::Home, _) => 0,
        (KeyCode::End, _) => usize::MAX,
        (KeyCode::PageUp, _) => app.scroll.saturating_sub(PAGE_LINES),
        (KeyCode::PageDown, _) | (_, ' ') => app.scroll.saturating_add(PAGE_LINES),
        (_, 'k') => app.scroll.saturating_sub(1),
        (_, 'j') => app.scroll.saturating_add(1),
        _ => return app.mode = Mode::Play,
    };
}
