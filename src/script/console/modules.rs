//! The console's `require`.
//!
//! The modules that a line names are loaded before it starts. So it takes the same steps, and has the same result,
//! whether or not anything has loaded them before.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Instant;

use crate::script::fault::SANDBOX_CHUNK;
use crate::script::guard::RULE_STEPS;
use crate::script::library::{Module, Watchlist};
use crate::script::raw::{Bytecode, Call, Index, Pin, Ready};
use crate::script::{Host, Result};
use crate::sim::Fault;

const REQUIRE: &str = r#"local found, failed = ...
function require(name)
  if found[name] ~= nil then return found[name] end
  error(failed[name] or 'write the name in quotes, as in `require("lib/behave")`', 0)
end"#;

#[derive(Default)]
pub struct RequiredModules {
    /// By the name that the line uses.
    exports: BTreeMap<String, Result<Pin>>,
    pub watched: Watchlist,
    /// What they printed as they loaded.
    pub printed: Vec<String>,
}

impl RequiredModules {
    pub fn loaded(&self) -> impl Iterator<Item = (&str, Pin)> {
        self.exports.iter().filter_map(|(name, export)| Some((&**name, *export.as_ref().ok()?)))
    }

    pub fn define_require(&self, call: &mut Call, globals: Index) -> Result<()> {
        static CHUNK: LazyLock<Bytecode> = LazyLock::new(|| Bytecode::compile(REQUIRE).expect("it compiles"));
        call.push_chunk(SANDBOX_CHUNK, &CHUNK, globals);
        let (chunk, found, failed) = (call.top(), call.push_table(0), call.push_table(0));
        for (name, export) in &self.exports {
            call.push_text(name);
            match export {
                Ok(export) => {
                    call.push_pin(*export);
                    if call.is_nil(call.top()) {
                        call.truncate(call.top() - 1);
                        call.push(Ready::Bool(true));
                    }
                }
                Err(problem) => call.push_text(&problem.to_string()),
            }
            call.set_entry(if export.is_ok() { found } else { failed });
        }
        call.call(chunk, 0)
    }
}

impl Host {
    pub(super) fn load_required(&self, source: &str) -> Result<RequiredModules, Fault> {
        let mut required = RequiredModules::default();
        for name in required_names(source) {
            if !required.exports.contains_key(name) {
                let module = self.load_late(name, &mut required.printed)?;
                required.watched.extend(module.iter().flat_map(|module| module.watched.iter().cloned()));
                required.exports.insert(name.into(), module.map(|module| module.export));
            }
        }
        Ok(required)
    }

    /// Any pack's module, as the last pack would name it or else by its id. The outer error is a halt.
    fn load_late(&self, name: &str, printed: &mut Vec<String>) -> Result<Result<Module>, Fault> {
        let id = self.enter(None, RULE_STEPS, &[], |call| {
            call.lua_file(name, self.defs.packs.last())
                .or_else(|problem| call.lua_file(name, None).or(Err(problem)))
        });
        let earlier = self.printed.take();
        self.load_began.set(Instant::now());
        let module = id.map_err(|fault| fault.problem).and_then(|id| self.module(id, id.bare()));
        printed.extend(self.printed.replace(earlier));
        // Nothing may be left that the next load could tell this one by.
        self.modules.borrow_mut().retain(|_, module| module.is_ok());
        drop((self.frozen.take(), self.warnings.take()));
        match (self.has_given_up.take(), module) {
            (true, Err(problem)) => Err(Fault { problem, halts: true }),
            (_, module) => Ok(module),
        }
    }
}

/// The strings that follow the word `require`.
fn required_names(source: &str) -> impl Iterator<Item = &str> {
    source.match_indices("require").filter_map(|(at, word)| {
        let rest = source[at + word.len()..].trim_start_matches(|c: char| c.is_whitespace() || c == '(');
        let quote = rest.chars().next().filter(|c| "\"'".contains(*c))?;
        Some(rest[1..].split_once(quote)?.0)
    })
}
