//! Actions that seem to refuse, but succeed.

use rustc_hash::FxHashSet;

use super::Script;
use super::outline::Callee;
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems};

pub fn lint(scripts: &[&Script], problems: &mut Problems) {
    let run = Callee::Field("run".into());
    for Script { file, outline, .. } in scripts.iter().filter(|it| it.id.bare().starts_with("actions/")) {
        let aliases = outline.stored.iter().filter(|(name, _)| *name == run);
        let names: FxHashSet<Callee> =
            aliases.map(|&(_, id)| Callee::Variable(id)).chain([run.clone()]).collect();
        let returns = outline.lone_strings.iter().filter(|(function, _)| names.contains(function));
        problems.extend(returns.take(MAX_PROBLEMS).map(|&(_, offset)| {
            Diagnostic::new("returning only a string does not refuse the action, so it succeeds")
                .at(Place::offset(file, offset))
                .help("to refuse it, write `return false, \"the reason\"`")
                .warning()
        }));
    }
}
