//! Parses YAML into [`Node`]s.
//!
//! The parser gives no spans, but it lends keys and plain strings straight from the file's text, so
//! their addresses say where they are. Any other value counts as written where its key is.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::node::{Keys, MAX_VALUES, too_many_values};
use super::traps::{syntax_error, too_deep};
use super::{Files, Node, Origin, Value};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};

/// What a file may grow to once its aliases are expanded. A value weighs 1, and so do 32 bytes of text.
const MAX_WEIGHT: usize = 1_000_000;
pub(super) const MAX_DEPTH: u32 = 32;

impl Files {
    /// The file's documents, or as many as could be read.
    pub fn parse(&mut self, file: &Arc<SourceFile>, problems: &mut Problems) -> Vec<Node> {
        let origin = Origin { file: self.all.len() as u32, offset: 0 };
        self.all.push(file.clone());
        if let Some(line) = too_deep(&file.text, 16 * MAX_DEPTH) {
            problems.push(Diagnostic::new(past_depth()).at(Place::line(file, line)));
            return vec![];
        }
        let allowance = MAX_WEIGHT.min(MAX_VALUES.saturating_sub(self.values));
        let parser = Parser { file, weight: Cell::new(0), allowance, problems: RefCell::new(problems) };
        let mut documents = vec![];
        for document in serde_yaml::Deserializer::from_str(&file.text) {
            match (Seed { parser: &parser, origin, depth: 0, is_key: false }).deserialize(document) {
                Ok(node) => documents.push(node),
                Err(error) => {
                    parser.problems.borrow_mut().push(syntax_error(file, &error));
                    break;
                }
            }
        }
        self.values += parser.weight.get();
        documents
    }
}

struct Parser<'a> {
    file: &'a Arc<SourceFile>,
    weight: Cell<usize>,
    allowance: usize,
    problems: RefCell<&'a mut Problems>,
}

#[derive(Clone, Copy)]
struct Seed<'a, 'b> {
    parser: &'a Parser<'b>,
    origin: Origin,
    depth: u32,
    is_key: bool,
}

impl Seed<'_, '_> {
    fn node<E: de::Error>(self, value: Value) -> Result<Node, E> {
        self.parser.weight.update(|weight| weight + value.weight());
        if self.parser.weight.get() > self.parser.allowance {
            return Err(E::custom(match self.parser.allowance {
                MAX_WEIGHT => format!("this file expands past the limit of {MAX_WEIGHT} values"),
                _ => too_many_values(),
            }));
        }
        Ok(Node { origin: self.origin, value })
    }

    fn inner<E: de::Error>(self) -> Result<Self, E> {
        match self.depth {
            MAX_DEPTH => Err(E::custom(past_depth())),
            depth => Ok(Seed { depth: depth + 1, ..self }),
        }
    }

    fn place(self, node: &Node) -> Place {
        Place::offset(self.parser.file, node.origin.offset as usize)
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        if self.is_key { deserializer.deserialize_str(self) } else { deserializer.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.is_key { "a name" } else { "a plain value, a list or a map" })
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Node, E> {
        self.node(Value::Bool(truth))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Node, E> {
        if number.is_finite() {
            self.node(Value::Number(number))
        } else {
            Err(E::custom("a number must be finite"))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.node(Value::Text(text.into()))
    }

    fn visit_borrowed_str<E: de::Error>(mut self, text: &'de str) -> Result<Node, E> {
        let offset = text.as_ptr().addr().wrapping_sub(self.parser.file.text.as_ptr().addr());
        if offset < self.parser.file.text.len() {
            self.origin.offset = offset as u32;
        }
        self.visit_str(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let mut list = vec![];
        while let Some(mut item) = items.next_element_seed(self.inner()?)? {
            item.origin = item.entries().first().map_or(item.origin, |(key, _)| key.origin);
            list.push(item);
        }
        self.node(Value::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let inner = self.inner()?;
        let mut entries: Vec<(Node, Node)> = vec![];
        let mut merged = vec![];
        let mut keys = Keys::default();
        while let Some(key) = map.next_key_seed(Seed { is_key: true, ..inner })? {
            let value = map.next_value_seed(Seed { origin: key.origin, ..inner })?;
            match (key.text(), value.value, keys.find(&entries, key.text())) {
                ("<<", Value::Map(shared), _) => merged.extend(shared),
                ("<<", Value::List(maps), _) => merged.extend(maps.iter().flat_map(Node::entries).cloned()),
                ("<<", ..) => return Err(de::Error::custom("`<<` takes a map, or a list of maps")),
                (name, _, Some(first)) => self.parser.problems.borrow_mut().push(
                    Diagnostic::new(format!("duplicate key `{name}`"))
                        .at(self.place(&key))
                        .related(self.place(&entries[first].0), "first written here"),
                ),
                (_, content, None) => entries.push((key, Node { origin: value.origin, value: content })),
            }
        }
        for (key, value) in merged {
            if keys.find(&entries, key.text()).is_none() {
                entries.push((key, value));
            }
        }
        self.node(Value::Map(entries))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(de::Error::custom("`!` starts a YAML tag here: put the value in quotes"))
    }
}

pub(super) fn past_depth() -> String {
    format!("this is nested past the limit of {MAX_DEPTH} levels")
}
