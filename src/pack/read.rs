//! Reads typed values from [`Node`]s, reporting every mistake instead of only the first.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{SeqDeserializer, StringDeserializer};
use serde::de::{
    self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor,
};

use super::{Files, Node, Origin, Value};
use crate::diagnostic::{Diagnostic, Problems};

/// After this many mistakes in one value, the rest are left for the next check.
const MAX_MISTAKES: usize = 50;

impl Files {
    /// Reads what it can: a part with a mistake is reported and left out.
    pub fn read<T: DeserializeOwned>(&self, node: &Node, problems: &mut Problems) -> Option<T> {
        let mut left_out = vec![];
        while left_out.len() < MAX_MISTAKES {
            let mistake = match T::deserialize(Reader { node, left_out: &left_out }) {
                Ok(value) => return Some(value),
                Err(mistake) => mistake,
            };
            // What seems to be missing may be what was left out.
            if !mistake.is_absence || left_out.is_empty() {
                problems.push(mistake.problem.at(self.place(mistake.origin.unwrap_or(node.origin))));
            }
            left_out.push(mistake.part?);
        }
        None
    }
}

#[derive(Debug)]
struct Mistake {
    problem: Diagnostic,
    origin: Option<Origin>,
    /// The entry or item to leave out next time.
    part: Option<*const Node>,
    is_absence: bool,
}

impl From<Diagnostic> for Mistake {
    fn from(problem: Diagnostic) -> Mistake {
        Mistake { problem, origin: None, part: None, is_absence: false }
    }
}

impl Mistake {
    fn within(self, origin: Origin, part: &Node) -> Mistake {
        Mistake { origin: self.origin.or(Some(origin)), part: self.part.or(Some(part)), ..self }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.problem.fmt(f)
    }
}

impl std::error::Error for Mistake {}

impl de::Error for Mistake {
    /// A second line is the fix.
    fn custom<T: fmt::Display>(message: T) -> Mistake {
        let message = message.to_string();
        let (cause, fix) = message.rsplit_once('\n').unwrap_or((&message, ""));
        Diagnostic::new(cause).or_help((!fix.is_empty()).then(|| fix.into())).into()
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Mistake {
        let spaced =
            key.split_once(':').map(|(key, value)| format!("put a space after the colon: `{key}: {value}`"));
        Diagnostic::new(format!("unknown key `{key}`")).or_help(spaced).expected(key, known).into()
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Mistake {
        Diagnostic::new(format!("unknown value `{word}`")).expected(word, known).into()
    }

    fn missing_field(key: &'static str) -> Mistake {
        Mistake { is_absence: true, ..Diagnostic::new(format!("`{key}` is missing here")).into() }
    }

    fn invalid_length(found: usize, expected: &dyn de::Expected) -> Mistake {
        Mistake { is_absence: true, ..Diagnostic::new(format!("expected {expected}, found {found}")).into() }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    left_out: &'a [*const Node],
}

impl<'a> Reader<'a> {
    fn expected(self, what: &str) -> Diagnostic {
        let problem = Diagnostic::new(format!("expected {what}, found {}", self.node.describe()));
        match (&self.node.value, what) {
            (Value::Null, "text") => {
                problem.help("YAML reads an unquoted `#` or `~` as nothing: put it in quotes")
            }
            (Value::Text(text), "a list") => problem.help(format!("write `[{text}]`")),
            _ => problem,
        }
    }

    fn parts(
        self,
        pairs: impl Iterator<Item = (&'a Node, &'a Node)>,
    ) -> Parts<'a, impl Iterator<Item = Pair<'a>>> {
        let kept = pairs.filter(move |&(_, value)| !self.left_out.contains(&std::ptr::from_ref(value)));
        Parts { reader: self, kept }
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Number(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.node.scalar().unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" | "on" => visitor.visit_bool(true),
            "false" | "no" | "off" => visitor.visit_bool(false),
            _ => Err(self.expected("`true` or `false`").into()),
        }
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.node.value {
            Value::Number(number) if number.fract() == 0.0 => visitor.visit_i64(number as i64),
            _ => Err(self.expected("a whole number").into()),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.node.value {
            Value::Number(number) => visitor.visit_f64(number),
            _ => Err(self.expected("a number").into()),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_string(self.node.scalar().ok_or_else(|| self.expected("text"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if matches!(self.node.value, Value::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::List(items) => visitor.visit_seq(self.parts(items.iter().map(|item| (item, item)))),
            Value::Null => visitor.visit_seq(self.parts(std::iter::empty())),
            _ => Err(self.expected("a list").into()),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::List(items) if items.len() == length => self.deserialize_seq(visitor),
            Value::List(items) => {
                Err(de::Error::custom(format!("expected {length} values, found {}\n", items.len())))
            }
            _ => Err(self.expected(&format!("a list of {length} values")).into()),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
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
    ) -> Result<V::Value, Mistake> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let word = self.node.scalar().ok_or_else(|| self.expected("a word"))?;
        visitor.visit_enum(StringDeserializer::new(word.to_lowercase()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        if name != LOCATED {
            return visitor.visit_newtype_struct(self);
        }
        let is_scalar = !matches!(self.node.value, Value::List(_) | Value::Map(_));
        let Origin { file, offset } = self.node.origin;
        let facts = [file, offset, is_scalar.into()].map(|n| self.node.with(Value::Number(n.into())));
        let parts = facts.iter().chain([self.node]).map(|node| Reader { node, left_out: self.left_out });
        visitor.visit_seq(SeqDeserializer::new(parts))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Mistake> for Reader<'_> {
    type Deserializer = Self;
    fn into_deserializer(self) -> Self {
        self
    }
}

type Pair<'a> = (&'a Node, &'a Node);

/// A list's items or a map's entries, less those left out.
struct Parts<'a, I> {
    reader: Reader<'a>,
    kept: I,
}

impl<'a, I: Iterator<Item = Pair<'a>>> Parts<'a, I> {
    fn read<'de, S: DeserializeSeed<'de>>(
        &self,
        seed: S,
        node: &Node,
        part: &Node,
    ) -> Result<S::Value, Mistake> {
        let reader = Reader { node, left_out: self.reader.left_out };
        seed.deserialize(reader).map_err(|mistake| mistake.within(node.origin, part))
    }
}

impl<'de, 'a, I: Iterator<Item = Pair<'a>>> de::SeqAccess<'de> for Parts<'a, I> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        self.kept.next().map(|(item, _)| self.read(seed, item, item)).transpose()
    }
}

struct Entries<'a, I> {
    parts: Parts<'a, I>,
    value: &'a Node,
}

impl<'de, 'a, I: Iterator<Item = Pair<'a>>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        let Some((key, value)) = self.parts.kept.next() else { return Ok(None) };
        self.value = value;
        self.parts.read(seed, key, value).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        self.parts.read(seed, self.value, self.value)
    }
}

/// The name by which [`At`] and [`OneOr`] ask the reader for a value's origin and shape.
const LOCATED: &str = "$located";

/// Reads the origin and shape, and then the value: as `S` if it is a scalar, else as `L`.
struct Located<S, L>(PhantomData<(S, L)>);

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Visitor<'de> for Located<S, L> {
    type Value = (Origin, OneOr<S, L>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value from a pack")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let mut number = || parts.next_element::<i64>().map(|number| number.unwrap_or(0) as u32);
        let (origin, is_scalar) = (Origin { file: number()?, offset: number()? }, number()? == 1);
        let value = if is_scalar {
            parts.next_element()?.map(OneOr::One)
        } else {
            parts.next_element()?.map(OneOr::Many)
        };
        Ok((origin, value.ok_or_else(|| de::Error::missing_field("value"))?))
    }
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub origin: Origin,
    pub value: T,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<At<T>, D::Error> {
        let (origin, OneOr::One(value) | OneOr::Many(value)) =
            deserializer.deserialize_newtype_struct(LOCATED, Located(PhantomData))?;
        Ok(At { origin, value })
    }
}

impl<T: PartialEq> PartialEq for At<T> {
    fn eq(&self, other: &At<T>) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for At<T> {}

impl<T: std::hash::Hash> std::hash::Hash for At<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

/// A value with a short form, which is a scalar, and a long one, which is a list or a map.
#[derive(Clone, Debug)]
pub enum OneOr<S, L> {
    One(S),
    Many(L),
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for OneOr<S, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<OneOr<S, L>, D::Error> {
        deserializer.deserialize_newtype_struct(LOCATED, Located(PhantomData)).map(|(_, value)| value)
    }
}

/// A whole number within bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole<const MIN: i32, const MAX: i32>(pub i32);

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = i64::deserialize(deserializer)?;
        let fits = i32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
        let out_of_range = || format!("{number} is out of range\nuse a whole number from {MIN} to {MAX}");
        fits.map(Whole).ok_or_else(|| de::Error::custom(out_of_range()))
    }
}

/// A scalar that is parsed from its text, such as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word<T>(pub T);

impl<'de, T: FromStr<Err = Diagnostic>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Word<T>, D::Error> {
        String::deserialize(deserializer)?.parse().map(Word).map_err(|problem: Diagnostic| {
            de::Error::custom(format!("{}\n{}", problem.message, problem.help.as_deref().unwrap_or("")))
        })
    }
}

macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

inline_schema!([T: JsonSchema] At<T>, |generator| generator.subschema_for::<T>());
inline_schema!([T] Word<T>, |_| json_schema!({ "type": ["string", "integer"] }));
inline_schema!([const MIN: i32, const MAX: i32] Whole<MIN, MAX>, |_| {
    json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
});
inline_schema!([S: JsonSchema, L: JsonSchema] OneOr<S, L>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<L>()] })
});
