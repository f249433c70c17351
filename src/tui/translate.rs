//! The terminal's events as the interface's.

use terminput::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind, ScrollDirection,
};

use super::draw::MapPlace;
use crate::defs::Key;
use crate::ui::{KeyPress, Mouse, UiEvent};

const WHEEL_LINES: isize = 3;

/// `map` is where the map was last drawn.
pub fn event(event: Event, map: Option<MapPlace>) -> Option<UiEvent> {
    match event {
        Event::Key(event) => key(&event).map(UiEvent::Key),
        Event::Paste(text) => Some(UiEvent::Paste(text)),
        Event::Mouse(mouse) => {
            let cell = map.and_then(|map| map.cell_under(mouse.column, mouse.row));
            Some(UiEvent::Mouse(match (mouse.kind, cell) {
                (MouseEventKind::Scroll(ScrollDirection::Up), _) => Mouse::Scroll(-WHEEL_LINES),
                (MouseEventKind::Scroll(ScrollDirection::Down), _) => Mouse::Scroll(WHEEL_LINES),
                (MouseEventKind::Down(MouseButton::Left), Some(at)) => Mouse::Click(at),
                _ => Mouse::Point(cell),
            }))
        }
        _ => None,
    }
}

pub fn key(event: &KeyEvent) -> Option<KeyPress> {
    let (ctrl, alt) =
        (event.modifiers.contains(KeyModifiers::CTRL), event.modifiers.contains(KeyModifiers::ALT));
    let key = match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        // AltGr arrives as Control with Alt, and is only a way to type a character.
        KeyCode::Char(character) if ctrl && alt => return Some(Key::Char(character).into()),
        KeyCode::Char('j') if ctrl => return Some(Key::Enter.into()),
        KeyCode::Char('h') if ctrl => return Some(Key::Backspace.into()),
        KeyCode::Char(character) => Key::Char(character),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::KeypadBegin => Key::Centre,
        _ => return None,
    };
    Some(KeyPress { key, ctrl, alt })
}
