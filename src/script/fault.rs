//! Turns Lua's errors into diagnostics, with a place and where possible a fix.

use std::sync::Arc;

use super::raw::{Call, Index, StackFrame, StackValue};
use super::{Host, Result};
use crate::diagnostic::{Diagnostic, Place, SourceFile};

pub const OUT_OF_MEMORY: &str = "not enough memory";
pub const SANDBOX_CHUNK: &str = "[sandbox]";
pub const KEEP_STATE: &str = "keep what changes in memory (`me:remember`), in a stat or in `world.vars`";
/// How many of the innermost functions are searched for a pack's own.
const FRAMES: usize = 40;
const MAX_MESSAGE_BYTES: usize = 2_000;

/// What Lua calls a file. Scripts can read it in a caught error, so it must not depend on the machine.
pub fn chunk_name(file: &SourceFile) -> String {
    format!("{}:{}", file.pack, file.path)
}

/// The message handler: it notes who was running before the stack is unwound.
pub fn on_error(call: &mut Call) -> Result<usize> {
    call.host.trail.replace(call.callers().take(4).collect());
    if !matches!(call.get(1), StackValue::Text(_)) {
        call.push_text(&call.error_text(1));
    }
    Ok(1)
}

impl Call<'_> {
    /// The lines of packs' scripts that are running, innermost first.
    pub fn callers(&self) -> impl Iterator<Item = Place> {
        self.frames().take(FRAMES).filter_map(|frame| self.host.place(&frame))
    }

    pub fn caller(&self) -> Option<Place> {
        self.callers().next()
    }

    /// What a script has raised, in words.
    pub fn error_text(&self, at: Index) -> String {
        self.string(at).unwrap_or_else(|| format!("raised an error that is not text: {}", self.show(at)))
    }

    /// Gives the text to raise for a problem, and keeps the whole in case no script catches it.
    pub fn keep_raised(&self, problem: Diagnostic) -> String {
        let problem = problem.at(self.caller());
        if problem.halts {
            self.host.guard.halt(problem.clone());
        }
        let text = match &problem.place {
            Some(place) => format!("{}:{}: {}", chunk_name(&place.file), place.line, problem.message),
            None => problem.message.clone(),
        };
        self.host.raised.replace(Some((text.clone(), problem)));
        text
    }
}

impl Host {
    pub(super) fn place(&self, frame: &StackFrame) -> Option<Place> {
        self.chunks.get(&frame.chunk).map(|file| Place::line(file, frame.line))
    }

    /// Explains what [`Host::protect`] caught.
    pub(super) fn diagnose(&self, error: Option<String>) -> Diagnostic {
        let trail = self.trail.take();
        let text = error.unwrap_or_else(|| OUT_OF_MEMORY.into());
        if text == OUT_OF_MEMORY {
            return self.guard.out_of_memory(trail.into_iter().next());
        }
        let problem = match self.raised.take() {
            Some((raised, problem)) if text.ends_with(&raised) => problem,
            _ => {
                let (place, message) = self.split(&text[..text.floor_char_boundary(MAX_MESSAGE_BYTES)]);
                explain(message, place.or(trail.first().cloned()))
            }
        };
        // When a library fails, the line that called it is often the one to mend.
        let is_elsewhere =
            |caller: &Place| problem.place.as_ref().is_some_and(|at| !Arc::ptr_eq(&at.file, &caller.file));
        match trail.into_iter().find(is_elsewhere).filter(|_| self.is_loaded) {
            Some(caller) => problem.related(caller, "called from here"),
            None => problem,
        }
    }

    /// Takes `chunk:line: ` off the front of a message, as often as Lua has added it. The last is the cause.
    fn split<'a>(&self, mut message: &'a str) -> (Option<Place>, &'a str) {
        let mut place = None;
        while let Some((front, rest)) = message.split_once(": ")
            && let Some((chunk, line)) = front.rsplit_once(':')
            && let Ok(line) = line.parse()
            && (chunk == SANDBOX_CHUNK || self.chunks.contains_key(chunk))
        {
            place = self.place(&StackFrame { chunk: chunk.into(), line }).or(place);
            message = rest;
        }
        (place, message)
    }
}

/// Makes sure that a script's failure points to that script, even if only a library's options were running.
#[cold]
pub fn trace_to(problem: Diagnostic, script: &Place) -> Diagnostic {
    let problem = problem.at(script.clone());
    let mut places = problem.place.iter().chain(problem.related.iter().map(|(place, _)| place));
    if places.any(|place| Arc::ptr_eq(&place.file, &script.file)) {
        problem
    } else {
        problem.related(script.clone(), "while running this")
    }
}

fn explain(message: &str, place: Option<Place>) -> Diagnostic {
    let line = place.as_ref().map_or("", |place| place.file.line(place.line));
    let words = || line.split(|c: char| !c.is_alphanumeric() && c != '_');
    let indexes_nil_in = |folder: &str, name: &str| {
        let is_there = place.as_ref().is_some_and(|place| place.file.path.starts_with(folder));
        is_there && message.contains("index nil") && words().any(|word| word == name)
    };
    let outside =
        ["os", "io", "debug", "package", "load", "loadstring", "loadfile", "dofile", "getfenv", "setfenv"];
    let is_in_view = place.as_ref().is_some_and(|place| place.file.path.starts_with("scripts/views/"));
    let has_routine = place.as_ref().is_some_and(|place| place.file.text.contains("ai.routine"));
    let problem = if message.contains("readonly table") && is_in_view {
        Diagnostic::new(
            "a view cannot change a stored table, a global or its module: it only reads and draws",
        )
        .help("use `local` for a temporary value, and `table.clone` for a copy to sort")
    } else if message.contains("readonly table") && has_routine {
        Diagnostic::new("this writes to a global or a table that is frozen (read-only): a module's tables are frozen, and a step cannot change its routine's tables")
            .help(format!("in a step, change a `table.clone` and return that. Otherwise use `local`, or {KEEP_STATE}"))
    } else if message.contains("readonly table") {
        Diagnostic::new(
            "this writes to a global or a table that is frozen: globals and tables are read-only after their module has loaded",
        )
        .help(format!("use `local` for a temporary value, and {KEEP_STATE}"))
    } else if message.contains("stack overflow") {
        Diagnostic::new(message).help("look for a function that never stops calling itself").limit()
    } else if let Some(word) = words().find(|word| outside.contains(word)).filter(|_| message.contains("nil"))
    {
        Diagnostic::new(message)
            .help(format!("there is no `{word}`: scripts cannot reach files, the clock or the process"))
    } else if has_routine && indexes_nil_in("", "me") {
        Diagnostic::new(message)
            .help("a routine's body has no `me`: write `step(\"name\", function(me) ... end)`")
    } else if indexes_nil_in("scripts/brains/", "world") {
        Diagnostic::new(message).help("a brain has only `me`: `world` is for actions and rules")
    } else if indexes_nil_in("scripts/generators/", "world") {
        Diagnostic::new(message)
            .help("a generator has only `map` and `params`: use `world` in the level's `on_start`")
    } else if indexes_nil_in("scripts/rules/", "self") {
        Diagnostic::new(message)
            .help("a game's or level's `on_start`, `on_turn` and `on_turn_end` get no `self`")
    } else if message.contains("userdata") && words().any(|word| word == "vars") {
        Diagnostic::new(message).help(
            "`world.vars` is not a plain table: go through it with `pairs`, and keep a list inside it, as in `world.vars.log`",
        )
    } else if message.contains("vector") {
        Diagnostic::new(message.replace("vector", "position"))
    } else {
        Diagnostic::new(message)
    };
    problem.at(place)
}

pub fn syntax_error(file: &Arc<SourceFile>, error: &mlua::Error) -> Diagnostic {
    let text = if let mlua::Error::SyntaxError { message, .. } = error {
        message.clone()
    } else {
        error.to_string()
    };
    let numbered = text
        .trim_start_matches(':')
        .split_once(": ")
        .and_then(|(line, rest)| Some((line.parse().ok()?, rest)));
    let (line, message) = numbered.unwrap_or((1, &text));
    let place = Place::line(file, line.min(file.text.lines().count() as u32));
    let code = file.line(place.line).split("--").next().unwrap_or("");
    let habits: [(&[&str], &str); 6] = [
        (&["goto ", "::"], "this Lua has no `goto`: use `break`, a flag or a function"),
        (&["<const>", "<close>"], "this Lua has no attributes: leave it out"),
        (&["!="], "not-equal is written `~=`"),
        (&["&&", "||"], "write `and` and `or`"),
        (
            &["&", "|", "<<", ">>", " ~ "],
            "this Lua has no bitwise operators: use `bit32.band`, `bit32.bor` and the rest",
        ),
        (&["“", "”", "‘", "’"], "use plain quotes, not curly ones"),
    ];
    let habit = habits.iter().find(|(signs, _)| signs.iter().any(|sign| code.contains(sign)));
    Diagnostic::new(message).or_help(habit.map(|(_, fix)| fix.to_string())).at(place)
}
