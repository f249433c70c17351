//! The five verbs with which one pack changes another's definition.

use super::node::is_roll;
use super::yaml::{MAX_DEPTH, past_depth};
use super::{Files, Node, Origin, Section, Value, spec};
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Problems};

/// How many values all the changes together may go through.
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

struct Change {
    verb: Verb,
    /// A field, or several joined with dots.
    path: Node,
    operand: Node,
}

/// One pack's changes to one definition, in the order written.
pub struct Patch(Vec<Change>);

impl Patch {
    pub fn read(files: &Files, body: Node, problems: &mut Problems) -> Option<Patch> {
        if !matches!(body.value, Value::Map(_)) {
            let problem = files.problem(body.origin, format!("expected a patch, found {}", body.describe()));
            problems.push(problem.help("write one such as `{ set: { speed: 120 } }`"));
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
            let change =
                |path: &Node, operand: &Node| Change { verb, path: path.clone(), operand: operand.clone() };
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
        Some(Patch(changes))
    }

    /// The top-level fields that it changes.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|change| change.path.text().split('.').next())
    }
}

/// Applies every pack's patches to one definition.
pub struct Patcher<'a> {
    files: &'a Files,
    section: Section,
    id: Name,
    /// The paths that have been `set`, to report two packs that disagree.
    set: Vec<Node>,
    /// How many values those paths count as.
    set_weight: usize,
    /// How many values the changes to every definition have gone through.
    work: &'a mut usize,
}

impl<'a> Patcher<'a> {
    pub fn new(files: &'a Files, section: Section, id: Name, work: &'a mut usize) -> Patcher<'a> {
        Patcher { files, section, id, set: vec![], set_weight: 0, work }
    }

    pub fn apply(&mut self, patch: Patch, definition: &mut Node, problems: &mut Problems) {
        for change in patch.0 {
            if *self.work > MAX_WORK || problems.is_full() {
                return;
            }
            let place = self.files.place(change.path.origin);
            if let Err(problem) = self.charge(&change, definition) {
                return problems.push(problem.at(place));
            }
            if change.verb == Verb::Set {
                self.set_weight += change.path.count();
                problems.extend(self.clash(&change.path));
                self.set.push(change.path.clone());
            }
            problems.note(self.change(change, definition).map_err(|problem| problem.at(place)));
        }
    }

    /// A change may search the whole definition, and `remove` does so for each thing that it names.
    fn charge(&mut self, change: &Change, definition: &Node) -> Result<(), Diagnostic> {
        let searches = if change.verb == Verb::Remove { change.operand.count() } else { 1 };
        *self.work += searches * definition.count() + self.set_weight;
        if *self.work <= MAX_WORK {
            return Ok(());
        }
        Err(Diagnostic::new(format!("the patches go through more than the limit of {MAX_WORK} values"))
            .help("each change goes through its definition: make many at once by giving `append` a map"))
    }

    fn clash(&self, path: &Node) -> Option<Diagnostic> {
        let covers = |a: &Node, b: &Node| {
            a.text().strip_prefix(b.text()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let winner = self.files.author(path.origin);
        let mut rivals = self.set.iter().filter(|earlier| self.files.author(earlier.origin) != winner);
        let earlier = rivals.rfind(|earlier| covers(earlier, path) || covers(path, earlier))?;
        let (loser, field, id) = (self.files.author(earlier.origin), path.text(), self.id);
        let message = format!(
            "`{loser}` and `{winner}` both set `{field}` of `{id}`: `{winner}` wins, as it loads later"
        );
        Some(
            self.files
                .problem(path.origin, message)
                .related(self.files.place(earlier.origin), "overridden")
                .warning(),
        )
    }

    fn change(
        &self,
        Change { verb, path, operand }: Change,
        definition: &mut Node,
    ) -> Result<(), Diagnostic> {
        let (id, whole_path) = (self.id, path.text());
        let absent = |map: &Node, key: &str| {
            let known = map.entries().iter().map(|(key, _)| key.text());
            Diagnostic::new(format!("`{id}` has no `{whole_path}` to change")).suggest(key, known)
        };
        let mut keys = split(whole_path);
        if keys.len() > MAX_DEPTH as usize {
            return Err(Diagnostic::new(past_depth()));
        }
        let last = keys.pop().unwrap_or_default();
        let mut parent = definition;
        for key in keys {
            parent = field(parent, key, &path, Value::Map(vec![]))?;
        }
        let is_there = parent.get(last).is_some_and(|node| !matches!(node.value, Value::Null));
        match verb {
            Verb::Set => *field(parent, last, &path, Value::Null)? = operand,
            Verb::Add | Verb::Multiply => {
                let default = spec::default_number(self.section, whole_path);
                if !is_there && default.is_none() {
                    return Err(absent(parent, last).help("give it a value with `set`"));
                }
                let Value::Number(by) = operand.value else {
                    return Err(Diagnostic::new(format!("expected a number, found {}", operand.describe())));
                };
                let target = field(parent, last, &path, Value::Number(default.unwrap_or(0.0)))?;
                let operation = |number: f64| if verb == Verb::Add { number + by } else { number * by };
                // A multiplied speed or count must still be whole.
                let rounds = !whole_path.starts_with("stats.") && spec::is_whole(whole_path);
                calculate(target, path.origin, rounds, &operation)?;
            }
            Verb::Append => {
                let empty =
                    if let Value::Map(_) = operand.value { Value::Map(vec![]) } else { Value::List(vec![]) };
                let target = field(parent, last, &path, empty)?;
                match (&mut target.value, &operand.value) {
                    (Value::List(items), Value::List(more)) => items.extend_from_slice(more),
                    (Value::List(items), _) => items.push(operand),
                    (Value::Map(_), Value::Map(_)) => target.overlay(operand),
                    _ => {
                        let (what, to) = (operand.describe(), target.describe());
                        return Err(Diagnostic::new(format!(
                            "cannot append {what} to `{whole_path}`, which is {to}"
                        )));
                    }
                }
            }
            // Removing what is not there does nothing, since another pack may have got there first.
            Verb::Remove if matches!(operand.value, Value::Null) => drop(parent.take(last)),
            Verb::Remove if !is_there => {}
            Verb::Remove => {
                let unwanted = if let Value::List(items) = &operand.value { &items[..] } else { &[operand] };
                let is_wanted = |node: &Node| !unwanted.iter().any(|other| same_name(node, other));
                match &mut field(parent, last, &path, Value::Null)?.value {
                    Value::List(items) => items.retain(is_wanted),
                    Value::Map(entries) => entries.retain(|(key, _)| is_wanted(key)),
                    _ => {
                        return Err(Diagnostic::new(format!("`{whole_path}` is not a list or a map"))
                            .help(format!("to remove the field itself, write `remove: [{whole_path}]`")));
                    }
                }
            }
        }
        Ok(())
    }
}

/// A path's keys. A last key of "." is a legend's floor, as in `legend..`.
fn split(path: &str) -> Vec<&str> {
    match path.strip_suffix("..") {
        Some(rest) => rest.split('.').chain(["."]).collect(),
        None => path.split('.').collect(),
    }
}

/// A map's value, which is made if it is absent.
fn field<'a>(map: &'a mut Node, key: &str, path: &Node, absent: Value) -> Result<&'a mut Node, Diagnostic> {
    let found = map.describe();
    let Value::Map(entries) = &mut map.value else {
        return Err(Diagnostic::new(format!("cannot reach `{}`: it leads through {found}", path.text())));
    };
    let at = entries.iter().position(|entry| entry.0.text() == key).unwrap_or_else(|| {
        entries.push((path.with(Value::Text(key.into())), path.with(Value::Null)));
        entries.len() - 1
    });
    let node = &mut entries[at].1;
    if matches!(node.value, Value::Null) {
        node.value = absent;
    }
    Ok(node)
}

/// Changes a number, or both ends of a range or a roll.
fn calculate(
    node: &mut Node,
    origin: Origin,
    rounds: bool,
    operation: &dyn Fn(f64) -> f64,
) -> Result<(), Diagnostic> {
    node.origin = origin;
    match &mut node.value {
        Value::Number(number) if operation(*number).is_finite() => {
            *number = if rounds { operation(*number).round() } else { operation(*number) };
            Ok(())
        }
        Value::List(ends) => ends.iter_mut().try_for_each(|end| calculate(end, origin, rounds, operation)),
        Value::Map(roll) if is_roll(roll) => {
            let (key, ends) = &mut roll[0];
            calculate(ends, origin, key.text() == "whole", operation)
        }
        _ => Err(Diagnostic::new(format!("cannot calculate with {}", node.describe()))),
    }
}

/// Whether two scalars are the same, taking `mortal` and `base:mortal` to be so.
fn same_name(a: &Node, b: &Node) -> bool {
    let (Some(a), Some(b)) = (a.scalar(), b.scalar()) else { return false };
    let is_bare_form = |bare: &str, full: &str| full.split_once(':').is_some_and(|(_, name)| name == bare);
    a == b || is_bare_form(&a, &b) || is_bare_form(&b, &a)
}
