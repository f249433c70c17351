//! What the strings and objects that scripts use stand for.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::Result;
use super::field_names::{Field, MapField, WorldField};
use super::raw::{Call, Index, Pin};
use crate::defs::{Id, Name};
use crate::sim::Filter;

/// A method. `call` finds its object at 1 and its arguments after that, and is given the id of a handle.
pub struct Method {
    pub name: &'static str,
    /// Its parameters as the Lua language server writes them, separated by semicolons.
    pub params: &'static str,
    pub returns: &'static str,
    pub doc: &'static str,
    /// The place on the stack of its last argument.
    pub last: Index,
    /// Whether a view may call it.
    pub is_for_views: bool,
    pub call: fn(&mut Call, Id) -> Result<usize>,
}

/// Who has which methods.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Every handle.
    Thing,
    /// `me`, and `me.shared`.
    Memory,
    /// `me`, and in actions and rules any handle.
    Me,
    World,
    Map,
    Node,
    Ui,
    Field,
}

/// All that one string can mean.
#[derive(Clone, Copy, Default)]
pub struct Meanings {
    pub field: Option<Field>,
    pub world_field: Option<WorldField>,
    pub thing_method: Option<(Class, &'static Method)>,
    /// A method of the world or of a node.
    pub other_method: Option<(Class, &'static Method)>,
    pub map_field: Option<MapField>,
    pub map_method: Option<(Class, &'static Method)>,
    pub ui_method: Option<(Class, &'static Method)>,
    pub field_method: Option<(Class, &'static Method)>,
    pub stat: Option<Name>,
    pub filter: Option<Filter>,
}

/// Luau keeps one copy of each string. These are pinned, and each is marked with its place here.
#[derive(Default)]
pub struct Words {
    /// The first two stand for all other strings, and mean nothing.
    pub known: Vec<Meanings>,
    /// For each of those, the last table in which it has meant the same id for every pack, and that id.
    pub last_ids: Vec<Cell<Option<(usize, Name)>>>,
    /// The ids that names have turned out to mean: by the name, its table, and the calling file where that matters.
    pub ids: RefCell<FxHashMap<[usize; 3], Option<Name>>>,
}

/// `world` and its stores are full userdata, so that they can have metatables of their own.
#[derive(Default)]
pub struct Objects {
    pub world: Pin,
    /// `world.vars` and `world.profile`.
    pub stores: [Pin; 2],
}
