//! Reads typed values from [`Node`]s, reporting every mistake instead of only the first.

use std::cell::RefCell;
use std::fmt;

use serde::de::value::{SeqDeserializer, StringDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::forms::LOCATED;
use super::{Files, Node, Origin, Quoting, Value, scalar};
use crate::defs::Fact;
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Problems};

/// After this many mistakes in one value, the rest are left for the next check.
const MAX_MISTAKES: usize = 50;

impl Files {
    /// Reads what it can: a part with a mistake is reported and left out.
    pub fn read<T: DeserializeOwned>(&self, node: &Node, problems: &mut Problems) -> Option<T> {
        let mut left_out = vec![];
        while left_out.len() < MAX_MISTAKES && !problems.is_full() {
            let doubts = RefCell::default();
            let mistake = match T::deserialize(NodeReader {
                node,
                left_out: &left_out,
                doubts: &doubts,
                role: NodeRole::Value,
            }) {
                Ok(value) => {
                    let placed = |(origin, doubt): (_, Diagnostic)| doubt.at(self.place(origin)).tolerable();
                    problems.extend(doubts.into_inner().into_iter().map(placed));
                    return Some(value);
                }
                Err(mistake) => mistake,
            };
            let is_explained = mistake.origin.is_some_and(|origin| self.explained.contains(&origin));
            // What seems to be missing may be what was left out.
            if !is_explained && (!mistake.is_absence || left_out.is_empty()) {
                problems.push(mistake.problem.at(self.place(mistake.origin.unwrap_or(node.origin))));
            }
            left_out.push(mistake.part?);
        }
        None
    }
}

#[derive(Debug)]
struct ReadMistake {
    problem: Diagnostic,
    origin: Option<Origin>,
    /// The entry or item to leave out next time.
    part: Option<*const Node>,
    is_absence: bool,
}

impl From<Diagnostic> for ReadMistake {
    fn from(problem: Diagnostic) -> ReadMistake {
        ReadMistake { problem, origin: None, part: None, is_absence: false }
    }
}

impl ReadMistake {
    fn within(self, origin: Origin, part: &Node) -> ReadMistake {
        ReadMistake { origin: self.origin.or(Some(origin)), part: self.part.or(Some(part)), ..self }
    }
}

impl fmt::Display for ReadMistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.problem.fmt(f)
    }
}

impl std::error::Error for ReadMistake {}

impl de::Error for ReadMistake {
    /// A second line is the fix.
    fn custom<T: fmt::Display>(message: T) -> ReadMistake {
        let message = message.to_string();
        let (cause, fix) = message.rsplit_once('\n').unwrap_or((&message, ""));
        Diagnostic::new(cause).or_help((!fix.is_empty()).then(|| fix.into())).into()
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> ReadMistake {
        Diagnostic::new(format!("unknown key `{key}`")).expected(key, known).into()
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> ReadMistake {
        Diagnostic::new(format!("unknown value `{word}`")).expected(word, known).into()
    }

    fn missing_field(key: &'static str) -> ReadMistake {
        ReadMistake { is_absence: true, ..Diagnostic::new(format!("`{key}` is missing here")).into() }
    }

    fn invalid_length(found: usize, expected: &dyn de::Expected) -> ReadMistake {
        ReadMistake {
            is_absence: true,
            ..Diagnostic::new(format!("expected {expected}, found {found}")).into()
        }
    }
}

#[derive(Clone, Copy)]
struct NodeReader<'a> {
    node: &'a Node,
    left_out: &'a [*const Node],
    /// Values that have been taken as text, though they may have been meant as something else.
    doubts: &'a RefCell<Vec<(Origin, Diagnostic)>>,
    role: NodeRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeRole {
    Key,
    Value,
    Item,
}

impl<'a> NodeReader<'a> {
    fn expected(self, what: &str) -> Diagnostic {
        let problem = Diagnostic::new(format!("expected {what}, found {}", self.node.describe()));
        match (&self.node.value, what) {
            (Value::Null, "text") => {
                problem.help("YAML reads an unquoted `#` or `~` as nothing: put it in quotes")
            }
            (Value::Text(text, _), "a list") => problem.help(format!("write `[{text}]`")),
            (Value::Text(text, style), "a number" | "a whole number") => match scalar::number(text) {
                Some(_) if *style != Quoting::Plain => problem.help("leave out the quotes"),
                None if scalar::looks_like_number(text) => problem.help(scalar::number_help(text)),
                _ => problem,
            },
            _ => problem,
        }
    }

    fn parts(
        self,
        pairs: impl Iterator<Item = (&'a Node, &'a Node)>,
    ) -> Children<'a, impl Iterator<Item = NodePair<'a>>> {
        let kept = pairs.filter(move |&(_, value)| !self.left_out.contains(&std::ptr::from_ref(value)));
        Children { reader: self, kept }
    }
}

impl<'de> Deserializer<'de> for NodeReader<'_> {
    type Error = ReadMistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        match &self.node.value {
            Value::Null => visitor.visit_unit(),
            Value::Number(number) => visitor.visit_f64(*number),
            // A key is a number only where it is written as Lua would write it, so no two keys become one.
            Value::Text(text, _) if self.role == NodeRole::Key => match self.node.number() {
                Some(number) if *(number + 0.0).to_string() == **text => visitor.visit_f64(number),
                _ => visitor.visit_str(text),
            },
            // Among others, as in `[n, e, s, w]`, a letter does not stand for yes or no.
            Value::Text(text, _)
                if self.role == NodeRole::Item && text.len() == 1 && self.node.number().is_none() =>
            {
                visitor.visit_str(text)
            }
            Value::Text(text, Quoting::Plain) => match scalar::fact(text) {
                Ok(Fact::Bool(truth)) => visitor.visit_bool(truth),
                Ok(Fact::Number(number)) => visitor.visit_f64(number),
                other => {
                    let mut doubts = self.doubts.borrow_mut();
                    let has_room = doubts.len() < MAX_PROBLEMS;
                    doubts.extend(other.err().filter(|_| has_room).map(|doubt| (self.node.origin, doubt)));
                    visitor.visit_str(text)
                }
            },
            Value::Text(text, _) => visitor.visit_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        visitor.visit_bool(scalar::truth(self.node.text()).ok_or_else(|| self.expected("`true` or `false`"))?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        match self.node.number() {
            Some(number) if number.fract() == 0.0 => visitor.visit_i64(number as i64),
            _ => Err(self.expected("a whole number").into()),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        visitor.visit_f64(self.node.number().ok_or_else(|| self.expected("a number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        visitor.visit_string(self.node.scalar().ok_or_else(|| self.expected("text"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        if matches!(self.node.value, Value::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        match &self.node.value {
            Value::List(items) => visitor.visit_seq(self.parts(items.iter().map(|item| (item, item)))),
            Value::Null => visitor.visit_seq(self.parts(std::iter::empty())),
            _ => Err(self.expected("a list").into()),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, ReadMistake> {
        match &self.node.value {
            Value::List(items) if items.len() == length => self.deserialize_seq(visitor),
            Value::List(items) => {
                Err(de::Error::custom(format!("expected {length} values, found {}\n", items.len())))
            }
            _ => Err(self.expected(&format!("a list of {length} values")).into()),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        if !matches!(self.node.value, Value::Map(_) | Value::Null) {
            return Err(self.expected("a map of keys and values").into());
        }
        let parts = self.parts(self.node.entries().iter().map(|(key, value)| (key, value)));
        visitor.visit_map(Entries { parts, value: self.node })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadMistake> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadMistake> {
        let word = self.node.scalar().ok_or_else(|| self.expected("a word"))?;
        visitor.visit_enum(StringDeserializer::new(word.to_lowercase()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, ReadMistake> {
        if name != LOCATED {
            return visitor.visit_newtype_struct(self);
        }
        let is_scalar = !matches!(self.node.value, Value::List(_) | Value::Map(_));
        let Origin { file, offset } = self.node.origin;
        let facts = [file, offset, is_scalar.into()].map(|n| self.node.with(Value::Number(n.into())));
        let parts = facts.iter().chain([self.node]).map(|node| NodeReader { node, ..self });
        visitor.visit_seq(SeqDeserializer::new(parts))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        visitor.visit_str(self.node.text())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadMistake> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct tuple_struct
    }
}

impl<'de> IntoDeserializer<'de, ReadMistake> for NodeReader<'_> {
    type Deserializer = Self;
    fn into_deserializer(self) -> Self {
        self
    }
}

type NodePair<'a> = (&'a Node, &'a Node);

/// A list's items or a map's entries, less those left out.
struct Children<'a, I> {
    reader: NodeReader<'a>,
    kept: I,
}

impl<'a, I: Iterator<Item = NodePair<'a>>> Children<'a, I> {
    fn read<'de, S: DeserializeSeed<'de>>(
        &self,
        seed: S,
        node: &Node,
        part: &Node,
        role: NodeRole,
    ) -> Result<S::Value, ReadMistake> {
        let reader = NodeReader { node, role, ..self.reader };
        seed.deserialize(reader).map_err(|mistake| mistake.within(node.origin, part))
    }
}

impl<'de, 'a, I: Iterator<Item = NodePair<'a>>> de::SeqAccess<'de> for Children<'a, I> {
    type Error = ReadMistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ReadMistake> {
        self.kept.next().map(|(item, _)| self.read(seed, item, item, NodeRole::Item)).transpose()
    }
}

struct Entries<'a, I> {
    parts: Children<'a, I>,
    value: &'a Node,
}

impl<'de, 'a, I: Iterator<Item = NodePair<'a>>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = ReadMistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ReadMistake> {
        let Some((key, value)) = self.parts.kept.next() else { return Ok(None) };
        self.value = value;
        self.parts.read(seed, key, value, NodeRole::Key).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, ReadMistake> {
        self.parts.read(seed, self.value, self.value, NodeRole::Value)
    }
}
