//! A line into which the user types, with its history.

use tui_input::{Input, InputRequest};

use super::event::KeyPress;
use crate::defs::Key;

/// In characters.
pub const MAX_LINE: usize = 2_000;
const MAX_REMEMBERED: usize = 200;

/// What a typed line is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Console,
    Turn,
    Breakpoint,
    Find,
    Param,
    Checkpoint,
    /// To a question of the game's.
    Answer,
}

/// The lines that have been entered, oldest first.
#[derive(Default)]
pub struct LineHistory(Vec<(Purpose, String)>);

impl LineHistory {
    pub fn add(&mut self, purpose: Purpose, line: &str) {
        self.0.retain(|(was_for, old)| (*was_for, &**old) != (purpose, line));
        self.0.drain(..self.0.len().saturating_sub(MAX_REMEMBERED));
        self.0.push((purpose, line.into()));
    }

    fn newest_first(&self, purpose: Purpose) -> impl Iterator<Item = &String> {
        self.0.iter().rev().filter(move |(was_for, _)| *was_for == purpose).map(|(_, line)| line)
    }
}

pub struct LineEditor {
    purpose: Purpose,
    input: Input,
    /// How many lines back the arrow keys have gone, and what was being typed before.
    recalled: usize,
    draft: String,
}

impl LineEditor {
    pub fn new(purpose: Purpose) -> LineEditor {
        LineEditor { purpose, input: Input::default(), recalled: 0, draft: String::new() }
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// How many characters come before the cursor.
    pub fn cursor(&self) -> usize {
        self.input.cursor()
    }

    /// Puts all of a text in at the cursor, and says whether there was room. Part of a line of Lua could do harm.
    pub fn insert(&mut self, text: &str) -> bool {
        let fits = self.text().chars().count() + text.chars().count() <= MAX_LINE;
        text.chars().filter(|_| fits).for_each(|c| _ = self.input.handle(InputRequest::InsertChar(c)));
        fits
    }

    /// Takes the place of all that is typed, as far as there is room.
    pub fn replace(&mut self, text: &str, cursor: usize) -> bool {
        let fits = text.chars().count() <= MAX_LINE;
        if fits {
            self.input = Input::new(text.into()).with_cursor(cursor);
        }
        fits
    }

    /// Edits it with the keys of a shell.
    pub fn press(&mut self, KeyPress { key, ctrl, alt }: KeyPress, history: &LineHistory) {
        let request = match (key, ctrl, alt) {
            (Key::Up, ..) => return self.recall(self.recalled + 1, history),
            (Key::Down, ..) => return self.recall(self.recalled.saturating_sub(1), history),
            (Key::Left, false, false) | (Key::Char('b'), true, _) => InputRequest::GoToPrevChar,
            (Key::Right, false, false) | (Key::Char('f'), true, _) => InputRequest::GoToNextChar,
            (Key::Left, ..) | (Key::Char('b'), _, true) => InputRequest::GoToPrevWord,
            (Key::Right, ..) | (Key::Char('f'), _, true) => InputRequest::GoToNextWord,
            (Key::Home, ..) | (Key::Char('a'), true, _) => InputRequest::GoToStart,
            (Key::End, ..) | (Key::Char('e'), true, _) => InputRequest::GoToEnd,
            (Key::Backspace, false, false) => InputRequest::DeletePrevChar,
            (Key::Backspace, ..) | (Key::Char('w'), true, _) => InputRequest::DeletePrevWord,
            (Key::Delete, ..) | (Key::Char('d'), true, _) => InputRequest::DeleteNextChar,
            (Key::Char('u'), true, _) => InputRequest::DeleteFromStart,
            (Key::Char('k'), true, _) => InputRequest::DeleteTillEnd,
            (Key::Char(character), false, _) => {
                self.insert(&character.to_string());
                return;
            }
            _ => return,
        };
        self.input.handle(request);
    }

    fn recall(&mut self, back: usize, history: &LineHistory) {
        if self.recalled == 0 {
            self.draft = self.text().into();
        }
        if let Some(line) = std::iter::once(&self.draft).chain(history.newest_first(self.purpose)).nth(back) {
            (self.input, self.recalled) = (Input::new(line.clone()), back);
        }
    }
}
