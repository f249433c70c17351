//! The value of a stat, a param or a claim, which may be of any type.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::defs::Fact;

/// Unlike a [`Fact`], it keeps the nils in a list or a map, which a roll may choose.
#[derive(Clone, Debug)]
pub enum Data {
    Scalar(Fact),
    List(Vec<Data>),
    Map(Vec<(Fact, Data)>),
}

impl Data {
    pub fn fact(&self) -> Fact {
        match self {
            Data::Scalar(fact) => fact.clone(),
            Data::List(items) => Fact::list(items.iter().map(Data::fact)),
            Data::Map(entries) => {
                Fact::table(entries.iter().map(|(key, value)| (key.clone(), value.fact())).collect())
            }
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Data, D::Error> {
        deserializer.deserialize_any(Any)
    }
}

struct Any;

impl<'de> Visitor<'de> for Any {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Data, E> {
        Ok(Data::Scalar(Fact::Nil))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Data, E> {
        Ok(Data::Scalar(Fact::Bool(truth)))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Data, E> {
        Ok(Data::Scalar(Fact::number(number)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Scalar(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Data::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Data, A::Error> {
        let mut entries = vec![];
        while let Some((key, value)) = map.next_entry::<Data, Data>()? {
            entries.push((key.fact(), value));
        }
        Ok(Data::Map(entries))
    }
}
