//! The costs that have been measured so far.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::raw::Pin;
use crate::defs::{Name, Text};

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub calls: u64,
    pub steps: u64,
    pub time: Duration,
}

impl std::ops::Add for Cost {
    type Output = Cost;
    fn add(self, other: Cost) -> Cost {
        Cost {
            calls: self.calls + other.calls,
            steps: self.steps + other.steps,
            time: self.time + other.time,
        }
    }
}

#[derive(Default)]
pub(super) struct Profiler {
    pub is_on: Cell<bool>,
    pub script: Cell<Option<Name>>,
    /// By script, and by function within a brain.
    pub costs: RefCell<FxHashMap<(Name, Option<Pin>), Cost>>,
    /// The costs of routines' steps and traced parts, in the order first met.
    pub parts: RefCell<IndexMap<NamedPart, Cost>>,
    /// What a part that began now would lie within.
    pub within: Cell<Option<PartOwner>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct NamedPart {
    pub script: Name,
    pub owner: Option<PartOwner>,
    pub name: Text,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PartOwner {
    /// The outermost of a brain's functions that is running.
    Function(Pin),
    /// A place in [`Profiler::parts`].
    Part(usize),
}
