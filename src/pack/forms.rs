//! The wrappers that specs are written with: a value's origin, its short form, its bounds and its parsing.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, Visitor};

use super::{Data, Origin};
use crate::diagnostic::Diagnostic;

/// The name by which [`At`] and [`OneOr`] ask the reader for a value's origin and shape.
pub(super) const LOCATED: &str = "$located";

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

/// A long form that is either a list or a map.
pub enum ListOr<T, M> {
    List(Vec<T>),
    Map(M),
}

struct ListOrMap<T, M>(PhantomData<(T, M)>);

impl<'de, T: Deserialize<'de>, M: Deserialize<'de>> Visitor<'de> for ListOrMap<T, M> {
    type Value = ListOr<T, M>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(ListOr::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        M::deserialize(de::value::MapAccessDeserializer::new(entries)).map(ListOr::Map)
    }
}

impl<'de, T: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for ListOr<T, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ListOr<T, M>, D::Error> {
        deserializer.deserialize_any(ListOrMap(PhantomData))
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
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err = Diagnostic>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Parsed<T>, D::Error> {
        String::deserialize(deserializer)?.parse().map(Parsed).map_err(|problem: Diagnostic| {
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
inline_schema!([] Data, |_| true.into());
inline_schema!([T] Parsed<T>, |_| json_schema!({ "type": ["string", "integer"] }));
inline_schema!([const MIN: i32, const MAX: i32] Whole<MIN, MAX>, |_| {
    json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
});
inline_schema!([S: JsonSchema, L: JsonSchema] OneOr<S, L>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<L>()] })
});
inline_schema!([T: JsonSchema, M: JsonSchema] ListOr<T, M>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<Vec<T>>(), generator.subschema_for::<M>()] })
});
