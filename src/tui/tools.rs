//! The modder's tools: the console, breakpoints, what changed, loops, capture and the editor.

use std::path::Path;
use std::process::Command;

use super::app::{App, Mode};
use crate::diagnostic::Place;
use crate::session::{Change, Input};
use crate::sim::Decision;

/// How far back "what changed" and the search for loops look.
const RECENT_TURNS: u32 = 200;
const MAX_TRANSCRIPT: usize = 200;

/// What a typed line is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Console,
    Turn,
    Breakpoint,
    Param,
}

impl Entry {
    pub fn prompt(self) -> &'static str {
        match self {
            Entry::Console => "Lua> ",
            Entry::Turn => "Go to turn: ",
            Entry::Breakpoint => "Break on (an option, or `error`; again to clear): ",
            Entry::Param => "Set NAME=VALUE: ",
        }
    }
}

#[derive(Default)]
pub struct Tools {
    pub line: String,
    /// The console's lines, each with its answer.
    pub transcript: Vec<(String, Result<String, String>)>,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
    /// Names or paths of options, and perhaps "error".
    pub breakpoints: Vec<String>,
    /// The place that Enter would go to.
    pub offer: Option<Change>,
}

impl Tools {
    pub fn recall(&mut self, back: isize) {
        self.recalled = self.recalled.saturating_add_signed(back).min(self.transcript.len());
        self.line = self
            .transcript
            .get(self.transcript.len() - self.recalled)
            .map(|(line, _)| line.clone())
            .unwrap_or_default();
    }
}

impl App {
    pub fn ask(&mut self, entry: Entry) {
        (self.mode, self.tools.line, self.tools.recalled) = (Mode::Typing(entry), String::new(), 0);
    }

    pub fn enter(&mut self, entry: Entry) {
        let line = std::mem::take(&mut self.tools.line).trim().to_string();
        self.mode = Mode::Play;
        match entry {
            _ if line.is_empty() => {}
            Entry::Console => self.evaluate(line),
            Entry::Turn => match line.parse() {
                Ok(turn) => self.go_to(self.session.history.pause_in(turn)),
                Err(_) => self.tell(format!("`{line}` is not a turn.")),
            },
            Entry::Breakpoint => {
                let breakpoints = &mut self.tools.breakpoints;
                match breakpoints.iter().position(|other| *other == line) {
                    Some(at) => drop(breakpoints.remove(at)),
                    None => breakpoints.push(line),
                }
                let list = if breakpoints.is_empty() { "none".into() } else { breakpoints.join(", ") };
                self.tell(format!("Breakpoints: {list}"));
                self.trace();
            }
            Entry::Param => {
                let (name, value) = line.split_once('=').unwrap_or((&line, ""));
                let setting = crate::pack::param(self.session.game.world().game(), name.trim(), value.trim());
                match setting {
                    Ok(setting) => self.drive(|session| session.play(Input::Param(Box::new(setting)))),
                    Err(problem) => self.tell(problem.to_string()),
                }
            }
        }
    }

    pub fn go_to(&mut self, pause: usize) {
        (self.clock.is_paused, self.keys.question) = (true, None);
        self.drive(|session| session.seek(pause));
    }

    fn evaluate(&mut self, line: String) {
        let (me, mut answer) =
            (self.inspected().or(self.session.game.world().state.player), Err("stopped".into()));
        self.drive(|session| {
            session.evaluate(&line, me).map(|given| answer = given.map_err(|problem| problem.to_string()))
        });
        self.tools.transcript.drain(..self.tools.transcript.len().saturating_sub(MAX_TRANSCRIPT));
        self.tools.transcript.push((line, answer));
        self.ask(Entry::Console);
    }

    pub fn check_breakpoints(&mut self, decisions: &[Decision], has_erred: bool) {
        let breakpoints = &self.tools.breakpoints;
        let on_errors = has_erred && breakpoints.iter().any(|name| name == "error");
        let is_hit = |decision: &&Decision| {
            breakpoints.iter().any(|path| decision.has_chosen(path)) || on_errors && decision.has_erred()
        };
        match decisions.iter().find(is_hit) {
            Some(hit) => {
                self.tell(format!(
                    "Break: turn {}, {} {}: {}",
                    hit.turn,
                    hit.kind.bare(),
                    hit.actor,
                    hit.choice()
                ));
                self.inspect(Some(hit.actor));
            }
            None if on_errors => self.tell("Break: a script failed."),
            None => return,
        }
        self.clock.is_paused = true;
    }

    fn recently(&self) -> usize {
        self.session.history.end_of_turn(self.session.game.world().state.turn.saturating_sub(RECENT_TURNS))
    }

    pub fn show_what_changed(&mut self) {
        self.clock.is_paused = true;
        let start = if self.session.game.world().state.turn <= RECENT_TURNS { 0 } else { self.recently() };
        match self.session.what_changed(start, self.session.latest()) {
            Ok(Some(change)) => {
                self.tell(format!("{change}. Enter goes there."));
                self.tools.offer = Some(change);
            }
            Ok(None) => self.tell(format!("Nothing in the last {RECENT_TURNS} turns would have changed.")),
            Err(problem) => self.tell(problem.to_string()),
        }
    }

    pub fn take_offer(&mut self, change: &Change) {
        self.go_to(change.at);
        self.inspect(change.actor());
        self.tell("This is just before. ] shows what happened, and Enter plays on anew.");
    }

    pub fn find_loops(&mut self) {
        match self.session.loops(self.recently()).as_deref() {
            Ok([]) => {
                self.tell(format!("No creature was caught in a loop in the last {RECENT_TURNS} turns."))
            }
            Ok(loops) => {
                let next =
                    loops.iter().find(|found| Some(found.actor) > self.inspected()).unwrap_or(&loops[0]);
                self.clock.is_paused = true;
                self.inspect(Some(next.actor));
                self.tell(next.to_string());
            }
            Err(problem) => self.tell(problem.to_string()),
        }
    }

    pub fn capture(&mut self) {
        let written = self.session.capture(self.inspected());
        self.tell(written.map_or_else(
            |problem| problem.to_string(),
            |path| format!("Wrote the scenario {}", path.display()),
        ));
    }

    /// Asks for the editor to be opened at the first problem, or else at the inspector's option.
    pub fn edit(&mut self) {
        let problem = self.problems().into_iter().find_map(|(_, problem)| problem.place.clone());
        let Some(Place { file, line, .. }) = problem.or_else(|| self.inspector.as_ref()?.place().cloned())
        else {
            return self.tell("Inspect a creature first: E opens the line of its option.");
        };
        let pack = self.session.latest().packs.iter().find(|pack| pack.id == file.pack);
        let Some(folder) = pack.and_then(|pack| pack.source.folder.as_ref()) else {
            return self.tell(format!(
                "{} is not on disk. `wyrmind new PATH --from {}` copies it out.",
                file.shown, file.pack
            ));
        };
        let choice = ["VISUAL", "EDITOR"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|it| !it.trim().is_empty()));
        let Some(choice) = choice else {
            return self.tell(format!("Set $EDITOR to open {}:{line}", file.shown));
        };
        let mut words =
            if Path::new(&choice).is_file() { vec![&*choice] } else { choice.split_whitespace().collect() };
        let program = words.remove(0);
        // The path is absolute, so that no editor can take a pack's file name for an option.
        let path = std::path::absolute(folder.join(&file.path)).unwrap_or_default().display().to_string();
        let target = match Path::new(program).file_stem().and_then(|stem| stem.to_str()) {
            Some("code" | "codium" | "cursor") => vec!["--goto".into(), format!("{path}:{line}")],
            Some("subl" | "zed" | "hx") => vec![format!("{path}:{line}")],
            _ => vec![format!("+{line}"), path],
        };
        self.editor.insert(Command::new(program)).args(words).args(target);
    }
}
