//! The host API. Each method is declared once, with the signature and words that the manual and editors show.

mod dispatch;
mod fields;
mod globals;
mod map;
mod memory;
mod names;
mod paths;
mod senses;
mod world;
mod write_back;

pub use dispatch::set_metatables;
pub use globals::{push_actions, push_natives, set_fallback};

use super::raw::Index;
use super::symbols::{Class, Method};

pub const METHODS: [(Class, &[Method]); 7] = [
    (Class::Thing, fields::METHODS),
    (Class::Memory, memory::METHODS),
    (Class::Me, senses::METHODS),
    (Class::Me, paths::METHODS),
    (Class::World, world::METHODS),
    (Class::Map, map::METHODS),
    (Class::Node, globals::NODE_METHODS),
];

/// Where the last of these parameters is, given that the object is at 1.
const fn last_argument(params: &str) -> Index {
    let (mut rest, mut last) = (params.as_bytes(), if params.is_empty() { 1 } else { 2 });
    while let [first, others @ ..] = rest {
        match (first, others) {
            (b'.', [b'.', ..]) => return Index::MAX,
            (b';', _) => last += 1,
            _ => {}
        }
        rest = others;
    }
    last
}

macro_rules! methods {
    ($($(#[doc = $doc:literal])+ $name:literal($params:literal) -> $returns:literal = $call:expr;)*) => {
        &[$($crate::script::symbols::Method {
            name: $name,
            params: $params,
            returns: $returns,
            doc: concat!($($doc),+).trim_ascii(),
            last: $crate::script::api::last_argument($params),
            call: $call,
        }),*]
    };
}
use methods;
