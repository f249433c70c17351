//! The host API. Each method is declared once, with the signature and words that the manual and editors show.

mod animate;
mod dispatch;
mod fields;
mod globals;
mod imagine;
mod map;
mod memory;
mod names;
mod paths;
mod questions;
mod ready;
mod scalar_fields;
mod senses;
mod showing;
mod ui;
mod world;
mod write_back;

pub use dispatch::set_metatables;
pub use globals::{push_actions, push_natives, set_fallback};

use super::raw::Index;
use super::symbols::{Class, Method};

pub const METHODS: [(Class, &[Method]); 12] = [
    (Class::Thing, fields::METHODS),
    (Class::Memory, memory::METHODS),
    (Class::Me, senses::METHODS),
    (Class::Me, paths::METHODS),
    (Class::Me, showing::METHODS),
    (Class::Me, scalar_fields::OF_ME),
    (Class::World, world::METHODS),
    (Class::World, scalar_fields::OF_WORLD),
    (Class::Field, scalar_fields::METHODS),
    (Class::Map, map::METHODS),
    (Class::Node, globals::NODE_METHODS),
    (Class::Ui, ui::METHODS),
];

/// The methods that change nothing and draw on no chance, and those of `ui`. A view can call no other.
const FOR_VIEWS: &[&str] = &[
    "is",
    "items",
    "recall",
    "remembers",
    "ttl",
    "see",
    "nearest",
    "count",
    "can_see",
    "cells",
    "tile_is",
    "has_seen",
    "level_size",
    "relation",
    "distance",
    "adjacent",
    "amount",
    "metric",
    "note",
    "consider",
    "draw",
    "trace",
    "path",
    "step_toward",
    "step_away",
    "distances",
    "field",
    "step_down",
    "min",
    "max",
    "relax",
    "diffuse",
    "shift",
    "sum",
    "lowest",
    "highest",
    "all",
    "at",
    "tile",
    "cells_seen_from",
    "cell",
    "fill",
    "heat",
    "status",
    "bar",
    "hud",
    "panel",
    "visible",
    "remembered",
    "shows",
    "rgb",
];

const fn is_for_views(name: &str) -> bool {
    let mut rest = FOR_VIEWS;
    while let [first, others @ ..] = rest {
        if first.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            return true;
        }
        rest = others;
    }
    false
}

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
            is_for_views: $crate::script::api::is_for_views($name),
            call: $call,
        }),*]
    };
}
use methods;
