//! Keeps all lasting state in Rust, by making what a module leaves behind unchangeable.
//!
//! Tables become read-only. A local that is assigned to somewhere cannot be locked, and forward
//! declarations and sums made while loading are ordinary Lua. So those are watched, and put back.

use std::rc::Rc;

use super::Result;
use super::fault::KEEP_STATE;
use super::library::{Watched, Watchlist};
use super::raw::{Call, Index, Pin, Ready, StackValue};
use crate::diagnostic::{Diagnostic, Place};

/// Stands in a shared local while the walk lasts, so that each is found once. No script can make one.
const FOUND: u64 = u64::MAX;

impl Call<'_> {
    /// Freezes all that can be reached from the roots, and gives the locals to watch.
    pub fn freeze(&mut self, roots: &[Pin]) -> Result<Watchlist> {
        let (top, mut watched, mut outcome) = (self.top(), vec![], Ok(()));
        // A list of work instead of recursion, since tables can nest to any depth.
        let pending = self.push_table(0);
        let mut count = 0;
        for &root in roots {
            self.push_pin(root);
            self.enqueue(pending, &mut count, self.top());
            self.truncate(pending);
        }
        while count > 0 && outcome.is_ok() {
            let at = self.push_item(pending, count);
            count -= 1;
            outcome = match self.get(at) {
                StackValue::Table => self.freeze_table(at, pending, &mut count),
                StackValue::Function => self.freeze_function(at, pending, &mut count, &mut watched),
                _ => Err(Diagnostic::new("a module cannot keep a coroutine")
                    .help(format!("use `ai.routine`, or {KEEP_STATE}"))),
            };
            self.truncate(pending);
        }
        self.truncate(top);
        watched.iter().for_each(|local| self.restore(local));
        outcome.map(|()| watched)
    }

    fn enqueue(&self, pending: Index, count: &mut usize, at: Index) {
        let is_object =
            matches!(self.get(at), StackValue::Table | StackValue::Function | StackValue::Coroutine);
        if is_object && self.host.frozen.borrow_mut().insert(self.address(at)) {
            *count += 1;
            self.push_copy(at);
            self.set_item(pending, *count);
        }
    }

    fn freeze_table(&self, table: Index, pending: Index, count: &mut usize) -> Result<()> {
        self.set_read_only(table, true);
        // Luau keeps a length once it is asked for, and a clone inherits that. So it is asked for at a fixed moment.
        self.length(table);
        if let Some(metatable) = self.push_metatable(table) {
            self.enqueue(pending, count, metatable);
        }
        self.each_entry(table, |key, value| {
            [key, value].into_iter().for_each(|at| self.enqueue(pending, count, at));
            Ok(())
        })
    }

    fn freeze_function(
        &self,
        function: Index,
        pending: Index,
        count: &mut usize,
        watched: &mut Watchlist,
    ) -> Result<()> {
        let clone = self.is_lua_function(function).then(|| self.push_clone(function));
        for (upvalue, name) in (1..).map_while(|n| Some((n, self.push_upvalue(function, n)?))) {
            let value = self.top();
            self.enqueue(pending, count, value);
            match (clone, self.get(value)) {
                (None, StackValue::Text(_)) => {
                    return Err(Diagnostic::new("a module cannot keep an unfinished `gmatch` iterator"));
                }
                (None, _) | (_, StackValue::Token(FOUND)) => {}
                (Some(clone), _) => {
                    // The write shows in the original only if the two share the local.
                    self.push(Ready::Token(FOUND));
                    self.set_upvalue(clone, upvalue);
                    self.push_upvalue(function, upvalue);
                    if self.token_bits(self.top()) == FOUND {
                        let place = self.definition(function).and_then(|frame| self.host.place(&frame));
                        let (function, value) = (self.pin(function), self.pin(value));
                        let name = String::from_utf8_lossy(name).into();
                        watched.push(Rc::new(Watched { name, function, upvalue, value, place }));
                    }
                }
            }
        }
        Ok(())
    }

    /// Puts back every watched local that has changed, and reports the first.
    pub fn check_watched(&mut self, watched: &[Rc<Watched>]) -> Result<()> {
        let (top, mut outcome) = (self.top(), Ok(()));
        for local in watched {
            self.push_pin(local.function);
            self.push_pin(local.value);
            self.push_upvalue(top + 1, local.upvalue);
            let is_unchanged = self.is_identical(top + 2, top + 3);
            self.truncate(top);
            if !is_unchanged {
                self.restore(local);
                outcome = outcome.and(Err(local.complaint()));
            }
        }
        outcome
    }

    fn restore(&mut self, local: &Watched) {
        let top = self.top();
        self.push_pin(local.function);
        self.push_pin(local.value);
        self.set_upvalue(top + 1, local.upvalue);
        self.truncate(top);
    }
}

impl Watched {
    fn complaint(&self) -> Diagnostic {
        // The write is only noticed afterwards, so look for it in the text, from the function onward.
        let assigns = |line: &str| {
            line.match_indices(&self.name).any(|(at, name)| {
                let (before, after) = (&line[..at], line[at + name.len()..].trim_start());
                let after = after.trim_start_matches(['+', '-', '*', '/']);
                let is_word = !before.ends_with(|c: char| c.is_alphanumeric() || "_.".contains(c));
                is_word
                    && !before.trim_end().ends_with("local")
                    && after.starts_with('=')
                    && !after.starts_with("==")
            })
        };
        let place = self.place.as_ref().map(|Place { file, line, .. }| {
            let mut lines = (*line..=file.text.lines().count() as u32).chain(1..*line);
            Place::line(file, lines.find(|&line| assigns(file.line(line))).unwrap_or(*line))
        });
        Diagnostic::new(format!(
            "the local `{}` was changed, but a module is frozen once it has loaded",
            self.name
        ))
        .at(place)
        .help(KEEP_STATE)
    }
}
