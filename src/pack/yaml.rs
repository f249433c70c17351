//! Parses YAML into [`Node`]s.
//!
//! The parser gives no spans, but it lends keys and plain strings straight from the file's text, so
//! their addresses say where they are. Any other value counts as written where its key is.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Files, Node, Origin, Value};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};

/// What a file may grow to once its aliases are expanded. A value weighs 1, and so do 32 bytes of text.
const MAX_WEIGHT: usize = 1_000_000;
const MAX_DEPTH: u32 = 32;

impl Files {
    /// The file's documents, or as many as could be read.
    pub fn parse(&mut self, file: &Arc<SourceFile>, problems: &mut Problems) -> Vec<Node> {
        let origin = Origin { file: self.0.len() as u32, offset: 0 };
        self.0.push(file.clone());
        if let Some(line) = too_deep(&file.text) {
            problems.push(Diagnostic::new(past_depth()).at(Place::line(file, line)));
            return vec![];
        }
        let parser = Parser { file, weight: Cell::new(0), problems: RefCell::new(problems) };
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
        documents
    }
}

struct Parser<'a> {
    file: &'a Arc<SourceFile>,
    weight: Cell<usize>,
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
        let text = if let Value::Text(text) = &value { text.len() / 32 } else { 0 };
        self.parser.weight.update(|weight| weight + 1 + text);
        if self.parser.weight.get() > MAX_WEIGHT {
            return Err(E::custom(format!("this file expands past the limit of {MAX_WEIGHT} values")));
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
        let mut places = FxHashMap::<Arc<str>, usize>::default();
        while let Some(key) = map.next_key_seed(Seed { is_key: true, ..inner })? {
            let value = map.next_value_seed(Seed { origin: key.origin, ..inner })?;
            match (key.text(), value.value) {
                ("<<", Value::Map(shared)) => merged.extend(shared),
                ("<<", Value::List(maps)) => merged.extend(maps.iter().flat_map(Node::entries).cloned()),
                ("<<", _) => return Err(de::Error::custom("`<<` takes a map, or a list of maps")),
                (name, _) if places.contains_key(name) => self.parser.problems.borrow_mut().push(
                    Diagnostic::new(format!("duplicate key `{name}`"))
                        .at(self.place(&key))
                        .related(self.place(&entries[places[name]].0), "first written here"),
                ),
                (name, content) => {
                    places.insert(name.into(), entries.len());
                    entries.push((key, Node { origin: value.origin, value: content }));
                }
            }
        }
        entries.extend(merged.into_iter().filter(|(key, _)| places.insert(key.text().into(), 0).is_none()));
        self.node(Value::Map(entries))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(de::Error::custom("`!` starts a YAML tag here: put the value in quotes"))
    }
}

fn past_depth() -> String {
    format!("this is nested past the limit of {MAX_DEPTH} levels")
}

/// The line at which brackets have piled up far past the limit. The parser reads a whole file before it
/// reports depth, and in time that grows with the square of it.
fn too_deep(text: &str) -> Option<u32> {
    let (mut depth, mut quote, mut block) = (0u32, None, None);
    for (line, number) in text.lines().zip(1..) {
        let indent = line.len() - line.trim_start().len();
        // A drawn map may be full of brackets.
        block = block.filter(|&outer| indent > outer || indent == line.len());
        let (mut last, mut previous) = (' ', ' ');
        for c in line.chars().take_while(|_| block.is_none()) {
            match (c, quote) {
                (_, Some(open)) => quote = quote.filter(|_| c != open || previous == '\\' && open == '"'),
                ('"' | '\'', _) if " :,[{-".contains(last) => quote = Some(c),
                ('#', _) if previous.is_whitespace() => break,
                ('[' | '{', _) if depth > 16 * MAX_DEPTH => return Some(number),
                ('[' | '{', _) => depth += 1,
                (']' | '}', _) => depth = depth.saturating_sub(1),
                _ => {}
            }
            (last, previous) =
                (if c.is_whitespace() { last } else { c }, if previous == '\\' { ' ' } else { c });
        }
        block = block.or((depth == 0 && quote.is_none() && line.contains(": |")).then_some(indent));
    }
    None
}

fn syntax_error(file: &Arc<SourceFile>, error: &serde_yaml::Error) -> Diagnostic {
    let place = Place::offset(file, error.location().map_or(0, |location| location.index()));
    let message = error.to_string();
    let problem = Diagnostic::new(message.split(" at line ").next().unwrap_or(&message));
    // An unquoted `#` hides the rest of its line, so the parser stumbles some lines later.
    let is_unclosed = message.contains("flow");
    let first = if is_unclosed { place.line.saturating_sub(20).max(1) } else { place.line };
    let found = (first..=place.line).rev().find_map(|line| Some((line, trap(file.line(line))?)));
    match found {
        Some((line, fix)) => problem.at(Place::line(file, line)).help(fix),
        None if is_unclosed => {
            let opened =
                message.rsplit(" at line ").next().and_then(|rest| rest.split(' ').next()?.parse().ok());
            let opened = opened.map_or(place, |line| Place::line(file, line));
            problem.at(opened).help("a `{` or `[` here is not closed, or lacks a comma between its parts")
        }
        None => problem.at(place),
    }
}

/// The fix for one of YAML's usual traps, if the line has fallen into one.
fn trap(line: &str) -> Option<String> {
    if line[..line.len() - line.trim_start().len()].contains('\t') {
        return Some("indent with spaces: YAML does not allow a tab here".into());
    }
    let mut quote = None;
    let mut depth = 0;
    let mut last = ' ';
    for (at, c) in line.char_indices() {
        let starts_value = matches!(last, ' ' | ':' | '{' | '[' | ',');
        let word = || line[at..].split([' ', ',', ':', '}']).next().unwrap_or("");
        let is_special =
            "@%`*&!|>?-".contains(c) && word().len() == 1 && (last != ' ' || "@%`*&!".contains(c));
        let opens_block = "|>".contains(c) && depth == 0;
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '"' | '\'' if starts_value => quote = Some(c),
            ',' if last == ':' => return Some("put the comma in quotes, as in \",\"".into()),
            _ if starts_value && (c == '#' && depth > 0 || is_special && !opens_block) => {
                return Some(format!("`{c}` is special in YAML: put it in quotes, as in \"{}\"", word()));
            }
            '#' => break,
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            _ => {}
        }
        last = if c == ' ' { last } else { c };
    }
    None
}
