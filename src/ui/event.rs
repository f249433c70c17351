//! What a front end can report.

use std::ops::Range;

use super::workbench::WorkbenchEvent;
use crate::defs::Key;
use crate::grid::{Pos, Size};

#[derive(Clone, Debug, PartialEq)]
pub enum UiEvent {
    Key(KeyPress),
    /// A button that stands for a key. The user's own keymap does not apply.
    Button(Key),
    Mouse(Mouse),
    Paste(String),
    /// What a front end's own text field now holds, and how many characters come before its cursor.
    Line {
        text: String,
        cursor: usize,
    },
    /// One of the commands, by its name.
    Command(String),
    /// An option of the menu or of the question, by its place in the frame.
    Choose(usize),
    /// How many cells of the map there is room for.
    MapSize(Size),
    /// A cell to have in the middle until what the view follows moves, or none to follow that again.
    Pan(Option<Pos>),
    /// The furthest line to which the open page can be scrolled.
    ScrollLimit(usize),
    DialogFit(DialogFit),
    /// A pack's file was saved.
    FilesChanged,
    Workbench(WorkbenchEvent),
}

/// How much of the open question there is room for.
#[derive(Clone, Debug, PartialEq)]
pub struct DialogFit {
    pub text: TextFit,
    /// The options that are shown, by their places in the frame.
    pub options: Range<usize>,
    /// The highlighted option's label and description, which scroll as one.
    pub detail: TextFit,
}

/// A text's rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextFit {
    pub shown: usize,
    pub hidden: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    pub key: Key,
    pub ctrl: bool,
    pub alt: bool,
}

impl KeyPress {
    pub const fn ctrl(character: char) -> KeyPress {
        KeyPress { key: Key::Char(character), ctrl: true, alt: false }
    }

    /// Saves and quits, whatever else is going on.
    pub const INTERRUPT: KeyPress = KeyPress::ctrl('c');
}

impl From<Key> for KeyPress {
    fn from(key: Key) -> KeyPress {
        KeyPress { key, ctrl: false, alt: false }
    }
}

/// Its cells are the level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    /// It has moved to a cell, or off the map.
    Point(Option<Pos>),
    Click(Pos),
    /// By so many lines down.
    Scroll(isize),
}
