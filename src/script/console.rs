//! Runs a line of Lua against a paused world, as a rule would run.

use super::fault::{SANDBOX_CHUNK, syntax_error};
use super::raw::Bytecode;
use super::run::rule_steps;
use super::values::{Handle, Push, Token};
use super::{Host, Result};
use crate::defs::Id;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::sim::{Answer, Fault, Simulation};

impl Host {
    /// The globals are the last pack's, with `world`, `me` and `thing(id)`. They last for this line only.
    pub(super) fn run_line(&self, game: &Simulation, source: &str, me: Option<Id>) -> Result<Answer, Fault> {
        let compiled = Bytecode::compile(&format!("return {source}")).or_else(|_| Bytecode::compile(source));
        let bytecode = compiled.map_err(|error| {
            let unplaced = syntax_error(&SourceFile::new("", "", String::new(), source.into()), &error);
            Fault { problem: Diagnostic::new(&unplaced.message).or_help(unplaced.help.clone()), halts: false }
        })?;
        self.enter(Some(game), rule_steps(game), &[], |call| {
            let globals = call.push_table(0);
            call.set(globals, "world", |call| Token::World.push_to(call));
            call.set(globals, "me", |call| me.map(Handle).push_to(call));
            call.set(globals, "thing", |call| {
                call.push_native(|call| call.give(Handle(call.whole(1, 1, i32::MAX)? as Id)), 0)
            });
            call.push_pin(self.globals[self.globals.len() - 1]);
            call.set_metatable(globals);
            call.push_chunk(SANDBOX_CHUNK, &bytecode, globals);
            call.call(globals + 1, mlua::ffi::LUA_MULTRET)?;
            let values: Vec<String> = (globals + 1..=call.top()).take(32).map(|at| call.show(at)).collect();
            Ok(Answer { text: values.join(", "), truth: call.truth(globals + 1) })
        })
    }
}
