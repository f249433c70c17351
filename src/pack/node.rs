//! YAML as a tree in which every value knows where it was written.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, SourceFile};

/// A byte of one of the [`Files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub(super) file: u32,
    pub(super) offset: u32,
}

/// The YAML files that have been parsed.
#[derive(Clone, Debug, Default)]
pub struct Files(pub(super) Vec<Arc<SourceFile>>);

impl Files {
    pub fn place(&self, origin: Origin) -> Place {
        Place::offset(&self.0[origin.file as usize], origin.offset as usize)
    }

    /// The id of the pack that wrote something.
    pub fn author(&self, origin: Origin) -> &str {
        &self.0[origin.file as usize].pack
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
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Vec<Node>),
    /// Keys are always text.
    Map(Vec<(Node, Node)>),
}

impl Node {
    /// A new value that counts as written where this one was.
    pub fn with(&self, value: Value) -> Node {
        Node { origin: self.origin, value }
    }

    /// Its text, or nothing if it is not text.
    pub fn text(&self) -> &str {
        if let Value::Text(text) = &self.value { text } else { "" }
    }

    /// A scalar as it would be written.
    pub fn scalar(&self) -> Option<String> {
        match &self.value {
            Value::Bool(truth) => Some(truth.to_string()),
            Value::Number(number) => Some(number.to_string()),
            Value::Text(text) => Some(text.to_string()),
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
                for (key, value) in over {
                    match under.iter_mut().find(|entry| entry.0.text() == key.text()) {
                        Some(entry) => entry.1.overlay(value),
                        None => under.push((key, value)),
                    }
                }
            }
            (under, over) => *under = over,
        }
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

/// The keys that make a stat a roll of the dice.
pub const ROLLS: [&str; 3] = ["whole", "between", "one_of"];

/// A roll is one value, although it is written as a map.
pub fn is_roll(entries: &[(Node, Node)]) -> bool {
    matches!(entries, [(key, _)] if ROLLS.contains(&key.text()))
}
