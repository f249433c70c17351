//! The line at the bottom into which the user types, and the Lua console that it serves.

use crossterm::event::KeyCode;

use super::app::{App, Mode};
use crate::pack::param;
use crate::session::Input;

const MAX_LINE: usize = 2_000;
const MAX_TRANSCRIPT: usize = 200;

/// What a typed line is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Console,
    Turn,
    Breakpoint,
    Param,
    SavePath,
}

impl Entry {
    pub fn label(self) -> &'static str {
        match self {
            Entry::Console => "Lua> ",
            Entry::Turn => "Go to turn: ",
            Entry::Breakpoint => "Break on (an option, or `error`; again to clear): ",
            Entry::Param => "Set NAME=VALUE: ",
            Entry::SavePath => "Save as: ",
        }
    }
}

#[derive(Default)]
pub struct Prompt {
    pub line: String,
    /// The console's lines, each with its answer.
    pub transcript: Vec<(String, Result<String, String>)>,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
}

impl Prompt {
    fn recall(&mut self, back: isize) {
        self.recalled = self.recalled.saturating_add_signed(back).min(self.transcript.len());
        let exchange = self.transcript.get(self.transcript.len() - self.recalled);
        self.line = exchange.map(|(line, _)| line.clone()).unwrap_or_default();
    }
}

impl App {
    pub fn ask(&mut self, entry: Entry) {
        (self.mode, self.prompt.line, self.prompt.recalled) = (Mode::Typing(entry), String::new(), 0);
    }

    pub fn type_into(&mut self, entry: Entry, code: KeyCode) {
        match code {
            KeyCode::Char(c) if self.prompt.line.len() < MAX_LINE => self.prompt.line.push(c),
            KeyCode::Backspace => drop(self.prompt.line.pop()),
            KeyCode::Up if entry == Entry::Console => self.prompt.recall(1),
            KeyCode::Down if entry == Entry::Console => self.prompt.recall(-1),
            KeyCode::Enter => self.enter(entry),
            KeyCode::Esc => self.mode = Mode::Play,
            _ => {}
        }
    }

    fn enter(&mut self, entry: Entry) {
        let line = std::mem::take(&mut self.prompt.line).trim().to_string();
        self.mode = Mode::Play;
        match entry {
            _ if line.is_empty() => {}
            Entry::Console => self.evaluate(line),
            Entry::Turn => match line.parse() {
                Ok(turn) => self.go_to(self.session.history.pause_in(turn)),
                Err(_) => self.tell(format!("`{line}` is not a turn.")),
            },
            Entry::Breakpoint => self.toggle_breakpoint(line),
            Entry::Param => {
                let (name, value) = line.split_once('=').unwrap_or((&line, ""));
                let setting = param(self.session.game.world().game(), name.trim(), value.trim());
                match setting {
                    Ok(setting) => self.drive(|session| session.play(Input::Param(Box::new(setting)))),
                    Err(problem) => self.tell(problem.to_string()),
                }
            }
            Entry::SavePath => self.save_as(line.as_ref()),
        }
    }

    fn evaluate(&mut self, line: String) {
        let (me, mut answer) =
            (self.inspected().or(self.session.game.world().state.player), Err("stopped".into()));
        self.drive(|session| {
            session.evaluate(&line, me).map(|given| answer = given.map_err(|problem| problem.to_string()))
        });
        self.prompt.transcript.drain(..self.prompt.transcript.len().saturating_sub(MAX_TRANSCRIPT));
        self.prompt.transcript.push((line, answer));
        self.ask(Entry::Console);
    }
}
