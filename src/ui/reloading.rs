//! What is worth saying about the scripts that a reload has changed.

use crate::defs::{Defs, Name};
use crate::diagnostic::{Diagnostic, Problems};
use crate::script::lint_script;

/// A reload that changes more scripts is no edit by hand, and checking them all would hold up the game.
const MAX_CHECKED: usize = 8;

fn edited<'a>(old: &'a Defs, new: &'a Defs) -> impl Iterator<Item = Name> {
    let is_edited = |id: &Name| old.modules.get(*id).is_none_or(|file| file.text != new.modules[*id].text);
    new.modules.ids().filter(is_edited)
}

/// What `check` would find in them. The game can go on, so these are all warnings.
pub fn warnings(old: &Defs, new: &Defs) -> Vec<Diagnostic> {
    let mut problems = Problems::default();
    edited(old, new).take(MAX_CHECKED).for_each(|id| lint_script(new, id, &mut problems));
    problems.iter().cloned().map(Diagnostic::warning).collect()
}

/// Whether an `on_start` is new or different. The game that is running has had its start.
pub fn changes_start(old: &Defs, new: &Defs) -> bool {
    edited(old, new).any(|id| {
        let now = start_handler(&new.modules[id].text);
        !now.is_empty() && old.modules.get(id).is_none_or(|file| start_handler(&file.text) != now)
    })
}

/// The line that names `on_start`, and those that are indented under it.
fn start_handler(script: &str) -> Vec<&str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let code = script.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("--"));
    let mut lines = code.skip_while(|line| !line.contains("on_start"));
    let Some(first) = lines.next() else { return vec![] };
    [first].into_iter().chain(lines.take_while(|line| indent(line) > indent(first))).collect()
}
