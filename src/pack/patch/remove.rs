//! The verb `remove`.

use rustc_hash::FxHashSet;

use super::{PatchStep, PatchTree, Patcher, outer_paths};
use crate::diagnostic::Diagnostic;
use crate::pack::{Node, Value};

impl Patcher<'_> {
    /// Removing what is not there is worth a warning, unless another patch may have got there first.
    pub(super) fn remove(
        &mut self,
        change: &PatchStep,
        keys: &[&str],
        definition: &mut PatchTree,
    ) -> Result<(), Diagnostic> {
        let (path, is_whole) = (change.path.text(), matches!(change.operand.value, Value::Null));
        let (holder, unwanted): (_, Vec<String>) = match keys.split_last() {
            Some((last, outer)) if is_whole => (outer, vec![last.to_string()]),
            _ => (
                keys,
                change.operand.one_or_more().iter().map(|it| it.scalar().unwrap_or(it.describe())).collect(),
            ),
        };
        let nothing = &mut PatchTree::default();
        let holder_path = holder.join(".");
        let holder = holder.iter().try_fold(definition, |map, key| map.get(key)).unwrap_or(nothing);
        let mut gone: Vec<String> = vec![];
        if is_whole {
            gone.extend(holder.remove(&unwanted[0]).then(|| unwanted[0].clone()));
        } else {
            let names = Names::new(&unwanted);
            let mut keeps = |node: &Node| {
                let name = node.scalar().filter(|name| names.has(name));
                name.map(|name| gone.push(name)).is_none()
            };
            let node = holder.close();
            self.log.work += node.count();
            match &mut node.value {
                Value::List(items) => items.retain(keeps),
                Value::Map(entries) => entries.retain(|(key, _)| keeps(key)),
                Value::Null => {}
                _ => {
                    return Err(Diagnostic::new(format!("`{path}` is not a list or a map"))
                        .help(format!("to remove the field itself, write `remove: [{path}]`")));
                }
            }
        }
        let full = |name: &str| format!("{holder_path}.{}", bare(name)).trim_start_matches('.').to_string();
        self.log.removed.extend(gone.iter().map(|name| full(name)));
        let was_removed =
            |path: &str| outer_paths(path).chain([path]).any(|it| self.log.removed.contains(it));
        let Some(missing) = unwanted.iter().find(|name| !was_removed(&full(name))) else { return Ok(()) };
        let node = holder.close();
        self.log.work += node.count();
        let known =
            node.items().iter().chain(node.entries().iter().map(|(key, _)| key)).filter_map(Node::scalar);
        let within = if holder_path.is_empty() { String::new() } else { format!(" in `{holder_path}`") };
        let problem = Diagnostic::new(format!("`{}` has no `{missing}`{within} to remove", self.id));
        let problem = problem.expected(missing, known).warning();
        Err(if path == "tags" {
            problem.advise("its own name, and the names of the definitions that it extends, are always tags")
        } else {
            problem
        })
    }
}

/// Names to remove. `mortal` and `base:mortal` are taken to be the same.
struct Names<'a> {
    written: FxHashSet<&'a str>,
    bare: FxHashSet<&'a str>,
}

impl Names<'_> {
    fn new(names: &[String]) -> Names<'_> {
        Names {
            written: names.iter().map(|name| &**name).collect(),
            bare: names.iter().map(|name| bare(name)).collect(),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.written.contains(name) || self.written.contains(bare(name)) || self.bare.contains(name)
    }
}

fn bare(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, bare)| bare)
}
