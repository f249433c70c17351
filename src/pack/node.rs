//! YAML as a tree in which every value knows where it was written.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostic, Place, SourceFile};

/// What all the packs together may grow to, by aliases and `extends`.
pub const MAX_VALUES: usize = 4_000_000;

pub fn too_many_values() -> String {
    format!("the packs expand past the limit of {MAX_VALUES} values")
}

/// A byte of one of the [`Files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    pub(super) file: u32,
    pub(super) offset: u32,
}

/// The YAML files that have been parsed.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub(super) all: Vec<Arc<SourceFile>>,
    /// How many values they have grown to so far.
    pub(super) values: usize,
    /// The keys whose mistakes the parser has reported, and that need no second message.
    pub(super) explained: FxHashSet<Origin>,
}

impl Files {
    pub fn place(&self, origin: Origin) -> Place {
        Place::offset(&self.all[origin.file as usize], origin.offset as usize)
    }

    /// The id of the pack that wrote something.
    pub fn author(&self, origin: Origin) -> &str {
        &self.all[origin.file as usize].pack
    }

    pub fn problem(&self, origin: Origin, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place(origin))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub origin: Origin,
    pub value: Value,
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    /// One that a patch has calculated.
    Number(f64),
    /// Any other scalar, as it was written.
    Text(Arc<str>, Quoting),
    List(Vec<Node>),
    /// Keys are always text.
    Map(Vec<(Node, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// Without quotes, so it may stand for a number or a boolean.
    Plain,
    Quoted,
    /// A block under `|`, which keeps its lines.
    Literal,
    /// Written on several lines, which YAML has joined.
    Folded,
}

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(text.into(), Quoting::Quoted)
    }

    /// How many values it counts as, apart from those inside it.
    pub(super) fn weight(&self) -> usize {
        if let Value::Text(text, _) = self { 1 + text.len() / 32 } else { 1 }
    }
}

impl Node {
    /// A new value that counts as written where this one was.
    pub fn with(&self, value: Value) -> Node {
        Node { origin: self.origin, value }
    }

    /// Its text, or nothing if it is not text.
    pub fn text(&self) -> &str {
        if let Value::Text(text, _) = &self.value { text } else { "" }
    }

    /// A scalar as it would be written.
    pub fn scalar(&self) -> Option<String> {
        match &self.value {
            Value::Number(number) => Some(number.to_string()),
            Value::Text(text, _) => Some(text.to_string()),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match &self.value {
            Value::Number(number) => Some(*number),
            Value::Text(text, Quoting::Plain) => super::scalar::number(text),
            _ => None,
        }
    }

    /// Its entries, or none if it is not a map.
    pub fn entries(&self) -> &[(Node, Node)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// Its items, or none if it is not a list.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Its items if it is a list, or else itself.
    pub fn one_or_more(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.0.text() == key).map(|entry| &entry.1)
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter().position(|entry| entry.0.text() == key).map(|at| entries.remove(at).1)
    }

    /// Lays `other` over this: maps merge, and all else is replaced.
    pub fn overlay(&mut self, other: Node) {
        self.origin = other.origin;
        match (&mut self.value, other.value) {
            (Value::Map(under), Value::Map(over)) if !is_roll(under) && !is_roll(&over) => {
                let mut keys = Keys::default();
                for (key, value) in over {
                    match keys.find(under, key.text()) {
                        Some(place) => under[place].1.overlay(value),
                        None => under.push((key, value)),
                    }
                }
            }
            (under, over) => *under = over,
        }
    }

    /// How many values it holds, itself among them.
    pub(super) fn count(&self) -> usize {
        let entries = self.entries().iter().map(|(key, value)| key.count() + value.count());
        self.value.weight() + self.items().iter().map(Node::count).chain(entries).sum::<usize>()
    }

    /// How many levels of lists and maps it has.
    pub(super) fn height(&self) -> usize {
        let inner = self.items().iter().chain(self.entries().iter().map(|(_, value)| value));
        usize::from(matches!(self.value, Value::List(_) | Value::Map(_)))
            + inner.map(Node::height).max().unwrap_or(0)
    }

    /// What it is, for a message.
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Null => "nothing".into(),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a map".into(),
            _ => format!("`{}`", self.scalar().unwrap_or_default().chars().take(40).collect::<String>()),
        }
    }
}

/// Finds keys in the entries of one map, which may grow between calls. Only a large map gets an index.
#[derive(Default)]
pub struct Keys {
    places: FxHashMap<Box<str>, usize>,
    indexed: usize,
}

impl Keys {
    pub fn find(&mut self, entries: &[(Node, Node)], key: &str) -> Option<usize> {
        if entries.len() <= 16 {
            return entries.iter().position(|entry| entry.0.text() == key);
        }
        for (place, (key, _)) in entries.iter().enumerate().skip(self.indexed) {
            self.places.entry(key.text().into()).or_insert(place);
        }
        self.indexed = entries.len();
        self.places.get(key).copied()
    }
}

/// The keys that make a stat a roll of the dice.
pub const ROLLS: [&str; 3] = ["whole", "between", "one_of"];

/// A roll is one value, although it is written as a map.
pub fn is_roll(entries: &[(Node, Node)]) -> bool {
    matches!(entries, [(key, _)] if ROLLS.contains(&key.text()))
}
