//! The five verbs with which one pack changes another's definition.

mod remove;
mod tree;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use self::tree::PatchTree;
use super::node::is_roll;
use super::yaml::{MAX_DEPTH, past_depth};
use super::{Files, Node, Origin, Quoting, Section, Value, spec};
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Place, Problems};

/// How many values of lists and maps all the changes together may go through.
const MAX_WORK: usize = 20_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    Set,
    Add,
    Multiply,
    Append,
    Remove,
}

pub const VERBS: [(&str, Verb); 5] = [
    ("set", Verb::Set),
    ("add", Verb::Add),
    ("multiply", Verb::Multiply),
    ("append", Verb::Append),
    ("remove", Verb::Remove),
];

struct PatchStep {
    verb: Verb,
    /// A field, or several joined with dots.
    path: Node,
    operand: Node,
}

/// One pack's changes to one definition, in the order written.
pub struct Patch {
    changes: Vec<PatchStep>,
    /// Whether its pack has optional ones that are absent, and that may bring what it removes.
    pub is_conditional: bool,
    /// Whether it is from `--set`, which is meant to outrank the packs.
    pub is_override: bool,
}

impl Patch {
    pub fn of_override(path: Node, operand: Node) -> Patch {
        Patch {
            changes: vec![PatchStep { verb: Verb::Set, path, operand }],
            is_conditional: false,
            is_override: true,
        }
    }

    /// Each path, with its value if the verb is `set`.
    pub fn settings(&self) -> impl Iterator<Item = (&Node, Option<&Node>)> {
        self.changes.iter().map(|it| (&it.path, Some(&it.operand).filter(|_| it.verb == Verb::Set)))
    }

    pub fn read(files: &Files, body: Node, problems: &mut Problems) -> Option<Patch> {
        if !matches!(body.value, Value::Map(_)) {
            let problem = files.problem(body.origin, format!("expected a patch, found {}", body.describe()));
            problems.push(problem.help("for example, write `{ set: { speed: 120 } }`"));
            return None;
        }
        let mut changes = vec![];
        for (key, operands) in body.entries() {
            let word = key.text();
            let Some(&(_, verb)) = VERBS.iter().find(|(name, _)| *name == word) else {
                let problem = files.problem(key.origin, format!("unknown patch verb `{word}`"));
                problems.push(problem.expected(word, VERBS.map(|(name, _)| name)));
                continue;
            };
            let change = |path: &Node, operand: &Node| PatchStep {
                verb,
                path: path.clone(),
                operand: operand.clone(),
            };
            match &operands.value {
                Value::Map(entries) => {
                    changes.extend(entries.iter().map(|(path, operand)| change(path, operand)))
                }
                Value::List(paths) if verb == Verb::Remove => {
                    changes.extend(paths.iter().map(|path| change(path, &path.with(Value::Null))));
                }
                _ => problems.push(files.problem(key.origin, format!("`{word}` takes a map of fields"))),
            }
        }
        Some(Patch { changes, is_conditional: false, is_override: false })
    }

    /// The top-level fields that it changes.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().filter_map(|change| change.path.text().split('.').next())
    }
}

/// What the patches to all definitions have done so far.
#[derive(Default)]
pub struct PatchLog {
    /// How many values they have gone through.
    work: usize,
    /// What they have removed, as a path with any name after it.
    removed: FxHashSet<String>,
}

/// Applies every pack's patches to one definition.
pub struct Patcher<'a> {
    files: &'a Files,
    section: Section,
    id: Name,
    /// Where the present pack last `set` each path.
    own: IndexMap<String, Origin>,
    /// Where earlier packs last `set` each path, and something inside each, to report two packs that disagree.
    set: FxHashMap<String, Origin>,
    set_inside: FxHashMap<String, Origin>,
    log: &'a mut PatchLog,
}

impl<'a> Patcher<'a> {
    pub fn new(files: &'a Files, section: Section, id: Name, log: &'a mut PatchLog) -> Patcher<'a> {
        let (own, set, set_inside) = Default::default();
        Patcher { files, section, id, own, set, set_inside, log }
    }

    pub fn apply(&mut self, patches: Vec<Patch>, definition: Node, problems: &mut Problems) -> Node {
        let mut tree = PatchTree::from(definition);
        for (change, &Patch { is_conditional, is_override, .. }) in
            patches.iter().flat_map(|it| it.changes.iter().map(move |change| (change, it)))
        {
            if self.log.work > MAX_WORK || problems.is_full() {
                break;
            }
            let outcome = match split(change.path.text()) {
                keys if keys.len() > MAX_DEPTH => Err(Diagnostic::new(past_depth())),
                keys if change.verb == Verb::Remove => self.remove(change, &keys, &mut tree),
                keys => {
                    problems.extend(self.clash(change).filter(|_| !is_override));
                    self.change(change, &keys, &mut tree)
                }
            };
            let place = || self.files.place(change.path.origin);
            problems.extend(
                outcome.err().filter(|it| !(it.is_warning && is_conditional)).map(|it| it.at(place())),
            );
            if self.log.work > MAX_WORK {
                let problem = format!("the patches go through more than the limit of {MAX_WORK} values");
                problems.push(
                    Diagnostic::new(problem).at(place()).help("make many changes to one list in one patch"),
                );
            }
        }
        std::mem::take(tree.close())
    }

    fn clash(&mut self, PatchStep { verb, path, .. }: &PatchStep) -> Option<Diagnostic> {
        if *verb != Verb::Set {
            return None;
        }
        let (winner, field, id) = (self.files.author(path.origin), path.text(), self.id);
        if self.own.first().is_some_and(|(_, &earlier)| self.files.author(earlier) != winner) {
            for (earlier, origin) in self.own.drain(..) {
                self.set_inside.extend(outer_paths(&earlier).map(|outer| (outer.into(), origin)));
                self.set.insert(earlier, origin);
            }
        }
        if let Some(earlier) = self.own.insert(field.into(), path.origin).filter(|&it| it != path.origin) {
            return Some(set_twice(field, id, self.files.place(path.origin), self.files.place(earlier)));
        }
        let covering = outer_paths(field).chain([field]).filter_map(|path| self.set.get(path));
        let earlier = *covering.chain(self.set_inside.get(field)).max()?;
        let loser = self.files.author(earlier);
        let message = format!(
            "`{loser}` and `{winner}` both set `{field}` of `{id}`: `{winner}` wins, because it loads later"
        );
        Some(
            self.files
                .problem(path.origin, message)
                .related(self.files.place(earlier), "overridden")
                .warning(),
        )
    }

    fn change(
        &mut self,
        change: &PatchStep,
        keys: &[&str],
        definition: &mut PatchTree,
    ) -> Result<(), Diagnostic> {
        let PatchStep { verb, path, operand } = change;
        let (id, whole_path) = (self.id, path.text());
        let (last, outer) = keys.split_last().unwrap_or((&"", &[]));
        let mut parent = definition;
        for key in outer {
            parent = field(parent, key, path)?.or(Value::Map(vec![]));
        }
        match verb {
            Verb::Add | Verb::Multiply => {
                let default = spec::default_number(self.section, whole_path);
                if default.is_none() && parent.get(last).is_none_or(|value| value.is_null()) {
                    let known = parent.keys();
                    return Err(Diagnostic::new(format!("`{id}` has no `{whole_path}` to change"))
                        .expected(last, known.iter().map(Node::text).filter(|key| key != last))
                        .advise("to add a new field, use `set`"));
                }
                let not_a_number =
                    || Diagnostic::new(format!("expected a number, found {}", operand.describe()));
                let by = operand.number().ok_or_else(not_a_number)?;
                let target = field(parent, last, path)?.or(Value::Number(default.unwrap_or(0.0))).close();
                self.log.work += target.count();
                let operation = |number: f64| if *verb == Verb::Add { number + by } else { number * by };
                // A multiplied speed or count must still be whole.
                let rounds = !whole_path.starts_with("stats.") && spec::is_whole(whole_path);
                calculate(target, path.origin, rounds, &operation)?;
            }
            Verb::Append => {
                let is_map = matches!(operand.value, Value::Map(_));
                let target = field(parent, last, path)?.or(if is_map {
                    Value::Map(vec![])
                } else {
                    Value::List(vec![])
                });
                let to = target.describe();
                if is_map && target.is_map() {
                    target.overlay(operand.clone());
                } else if let Value::List(items) = &mut target.close().value {
                    items.extend_from_slice(operand.one_or_more());
                } else {
                    let what = operand.describe();
                    return Err(Diagnostic::new(format!(
                        "cannot append {what} to `{whole_path}`, which is {to}"
                    )));
                }
            }
            _ => *field(parent, last, path)? = operand.clone().into(),
        }
        Ok(())
    }
}

/// The warning for two patches of one pack.
pub fn set_twice(field: &str, id: Name, later: Place, earlier: Place) -> Diagnostic {
    Diagnostic::new(format!("this pack sets `{field}` of `{id}` twice, and only this value is used"))
        .at(later)
        .related(earlier, "overridden")
        .help("remove one of the two. Files are read in the order of their names")
        .warning()
}

/// `a` and `a.b`, for `a.b.c`.
fn outer_paths(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('.').map(|(at, _)| &path[..at])
}

/// A path's keys. A last key of "." is a legend's floor, as in `legend..`.
pub(super) fn split(path: &str) -> Vec<&str> {
    match path.strip_suffix("..") {
        Some(rest) => rest.split('.').chain(["."]).collect(),
        None => path.split('.').collect(),
    }
}

/// A list's item, or a map's value, which is null if it has had to be made.
fn field<'a>(map: &'a mut PatchTree, key: &str, path: &Node) -> Result<&'a mut PatchTree, Diagnostic> {
    if map.is_list() && key.parse::<usize>().is_ok() {
        let missing =
            || Diagnostic::new(format!("cannot reach `{}`: the list has no item {key}", path.text()));
        return map.get(key).ok_or_else(|| missing().help("its items are counted from 1"));
    }
    if !map.is_map() {
        return Err(Diagnostic::new(format!(
            "cannot reach `{}`: a part of that path is {}, not a map",
            path.text(),
            map.describe()
        )));
    }
    Ok(map.entry(path.with(Value::Text(key.into(), Quoting::Plain))))
}

/// Changes a number, or both ends of a range or a roll.
fn calculate(
    node: &mut Node,
    origin: Origin,
    rounds: bool,
    operation: &dyn Fn(f64) -> f64,
) -> Result<(), Diagnostic> {
    node.origin = origin;
    if let Some(result) = node.number().map(operation).filter(|result| result.is_finite()) {
        node.value = Value::Number(if rounds { result.round() } else { result });
        return Ok(());
    }
    match &mut node.value {
        Value::List(ends) => ends.iter_mut().try_for_each(|end| calculate(end, origin, rounds, operation)),
        Value::Map(roll) if is_roll(roll) => {
            let (key, ends) = &mut roll[0];
            calculate(ends, origin, key.text() == "whole", operation)
        }
        _ => Err(Diagnostic::new(format!("cannot calculate with {}", node.describe()))),
    }
}
