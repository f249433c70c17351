//! Runs a line of Lua against a paused world, as a rule would run.

mod keeper;
mod modules;
mod variables;

pub use self::variables::ConsoleVariables;
use super::fault::{SANDBOX_CHUNK, syntax_error};
use super::raw::Bytecode;
use super::run::rule_steps;
use super::values::{Handle, Push, Token};
use super::{Host, Result};
use crate::defs::Id;
use crate::diagnostic::SourceFile;
use crate::sim::{Answer, Fault, Simulation};

impl Host {
    /// The globals are the last pack's, with `world`, `me`, `thing(id)` and `require`. They last for this line only.
    pub(super) fn run_line(&self, game: &Simulation, source: &str, me: Option<Id>) -> Result<Answer, Fault> {
        let compiled = compile(&format!("return {source}")).or_else(|_| compile(source));
        let bytecode = compiled.map_err(|problem| Fault { problem, halts: false })?;
        let modules = self.load_required(source)?;
        self.enter(Some(game), rule_steps(game), &modules.watched, |call| {
            let globals = call.push_table(0);
            call.push_pin(self.globals[self.globals.len() - 1]);
            call.set_metatable(globals);
            call.set(globals, "world", |call| Token::World.push_to(call));
            call.set(globals, "me", |call| me.map(Handle).push_to(call));
            call.set(globals, "thing", |call| {
                call.push_native(|call| call.give(Handle(call.whole(1, 1, i32::MAX)? as Id)), 0)
            });
            modules.define_require(call, globals)?;
            call.push_chunk(SANDBOX_CHUNK, &bytecode, globals);
            call.call(globals + 1, mlua::ffi::LUA_MULTRET)?;
            let values: Vec<String> = (globals + 1..=call.top()).take(32).map(|at| call.show(at)).collect();
            let truth = call.truth(globals + 1);
            let (variables, losses) = keeper::keep(call, globals, &modules);
            let parts = modules.printed.iter().cloned().chain([values.join(", ")]).chain(losses);
            Ok(Answer {
                text: Vec::from_iter(parts.filter(|it| !it.is_empty())).join("  "),
                truth,
                variables,
            })
        })
    }
}

/// A line has no file, so its mistakes have no place.
fn compile(source: &str) -> Result<Bytecode> {
    Bytecode::compile_with(source, &["world", "me"])
        .map_err(|error| syntax_error(&SourceFile::unnamed(source), &error).unplaced())
}
