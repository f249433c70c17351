//! The names that a decision's options can have. Steps and traced parts are named only as the game runs, so
//! those are looked for in the scripts' text.

use std::collections::BTreeSet;

use super::LintScope;
use super::outline::{Callee, ChainRoot, Operand, Outline};
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::script::Host;
use crate::script::raw::Bytecode;

/// An endless routine would fail only after thousands of turns, so it is worth a warning now.
pub(super) fn lint(check: &LintScope, problems: &mut Problems) {
    for script in check.own_scripts().filter(|script| script.outline.fields.contains("routine")) {
        problems.extend(script.outline.endless_routines.iter().map(|&offset| {
            Diagnostic::new("this routine never ends, so its finished steps pile up until they meet a limit")
                .at(Place::offset(&script.file, offset))
                .help("leave out the loop: at its end a routine starts again by itself")
                .warning()
        }));
    }
}

#[derive(Default)]
pub struct KnownOptions {
    pub names: BTreeSet<String>,
    /// Whether a script works out a name as it runs, so that any might turn up.
    is_open: bool,
}

impl KnownOptions {
    /// Reads the scripts that a host has loaded.
    pub fn add_all(&mut self, host: &Host) {
        self.add_declared(host);
        let files = host.defs.modules.iter().map(|(_, file)| file).filter(|file| file.path.ends_with(".lua"));
        for file in files.filter(|file| ["step(", "trace", "routine"].iter().any(|it| file.text.contains(it)))
        {
            let outline = Bytecode::compile(&file.text).ok().and_then(|_| Outline::of(&file.text));
            outline.iter().for_each(|outline| self.add_named(outline));
        }
    }

    pub(super) fn add_declared(&mut self, host: &Host) {
        self.names.extend(host.nodes.borrow().option_names.iter().map(|name| name.to_string()));
    }

    pub(super) fn add_named(&mut self, outline: &Outline) {
        let names_an_option = |callee: &Callee| match callee {
            Callee::Field(method) => method == "trace",
            &Callee::Variable(id) => {
                let variable = &outline.variables[id];
                matches!(variable.source, ChainRoot::Parameter { nth, .. }
                    if variable.name == "step" || nth == 0 && outline.fields.contains("routine"))
            }
            Callee::Export => false,
        };
        for (_, arguments) in
            outline.calls.iter().filter(|(callee, all)| all.len() >= 2 && names_an_option(callee))
        {
            match outline.meaning(&arguments[0]) {
                Operand::Text(name) => _ = self.names.insert(name.text.clone()),
                _ => self.is_open = true,
            }
        }
    }

    /// Checks a name, or a path of them such as `hunt/bite`. If any name might turn up, a near miss is only a warning.
    pub fn check(&self, path: &str) -> Result<(), Diagnostic> {
        let unknown = path.split('/').find(|name| !self.names.contains(*name));
        let Some(name) = unknown.filter(|_| !self.names.contains(path)) else { return Ok(()) };
        let problem = Diagnostic::new(format!("no brain has an option `{name}`"));
        if !self.is_open {
            return Err(problem.expected(name, &self.names));
        }
        let near = super::loose::slip_of(name, self.names.iter().map(String::as_str));
        near.map_or(Ok(()), |near| Err(problem.suggest(name, [near]).warning()))
    }
}
