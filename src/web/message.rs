//! What the page can say, as the interface's events.

use serde::Deserialize;

use crate::defs::Key;
use crate::grid::{Pos, Size};
use crate::ui::workbench::WorkbenchEvent;
use crate::ui::{KeyPress, Mouse, UiEvent};

/// The most cells of the map that a page is sent.
const MAX_ROOM: Size = Size::new(480, 270);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PageMessage {
    /// It has drawn the last update, and is ready for another.
    Shown,
    Key {
        /// As a `KeyboardEvent` names it.
        name: String,
        #[serde(default)]
        alt: bool,
    },
    /// A button that stands for a key, by that key's name.
    Button(String),
    Command(String),
    Choose(usize),
    Click(Pos),
    Point(Option<Pos>),
    Size(Size),
    Pan(Option<Pos>),
    Debug(WorkbenchEvent),
    Line {
        text: String,
        cursor: usize,
    },
}

impl PageMessage {
    pub fn event(self) -> Option<UiEvent> {
        Some(match self {
            PageMessage::Shown => return None,
            PageMessage::Key { name, alt } => UiEvent::Key(KeyPress { key: key(&name)?, ctrl: false, alt }),
            PageMessage::Button(name) => UiEvent::Button(key(&name)?),
            PageMessage::Command(name) => UiEvent::Command(name),
            PageMessage::Choose(index) => UiEvent::Choose(index),
            PageMessage::Click(at) => UiEvent::Mouse(Mouse::Click(at)),
            PageMessage::Point(at) => UiEvent::Mouse(Mouse::Point(at)),
            PageMessage::Size(Size { width, height }) => {
                UiEvent::MapSize(Size::new(width.clamp(1, MAX_ROOM.width), height.clamp(1, MAX_ROOM.height)))
            }
            PageMessage::Debug(event) => UiEvent::Workbench(event),
            PageMessage::Pan(centre) => UiEvent::Pan(centre),
            PageMessage::Line { text, cursor } => UiEvent::Line { text, cursor },
        })
    }
}

fn key(name: &str) -> Option<Key> {
    match name {
        "Escape" => Some(Key::Escape),
        "Backspace" => Some(Key::Backspace),
        "Delete" => Some(Key::Delete),
        "Clear" => Some(Key::Centre),
        _ => name.trim_start_matches("Arrow").parse().ok(),
    }
}
