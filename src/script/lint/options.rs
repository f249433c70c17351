//! The names that a decision's options can have. Steps and traced parts are named only as the game runs, so
//! those are looked for in the scripts' text.

use std::collections::BTreeSet;

use super::LintScope;
use super::outline::{Callee, ChainRoot, Operand, Outline, Variable};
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
        let has_routine = outline.fields.contains("routine");
        for (callee, arguments) in &outline.calls {
            let [name, what, ..] = &arguments[..] else { continue };
            // Other functions are called `step` too, so that name alone does not make it certain.
            let is_certain = match callee {
                Callee::Field(method) if method == "trace" => true,
                &Callee::Variable(id) => match &outline.variables[id] {
                    Variable { source: ChainRoot::Parameter { nth, annotation, .. }, name, .. }
                        if name == "step" || *nth == 0 && has_routine =>
                    {
                        has_routine
                            || annotation.as_deref() == Some("Step")
                            || matches!(what, Operand::Literal)
                    }
                    _ => continue,
                },
                _ => continue,
            };
            match outline.meaning(name) {
                Operand::Text(name) => _ = self.names.insert(name.text.clone()),
                _ => self.is_open |= is_certain,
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
