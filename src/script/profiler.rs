//! The costs that have been measured so far.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::raw::{CodeSite, Pin};
use crate::defs::{Name, Text};
use crate::diagnostic::SourceFile;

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
    pub lines: LineProfiler,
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

pub(super) struct LineCost {
    /// Nothing for the sandbox.
    pub file: Option<Arc<SourceFile>>,
    pub function: Option<String>,
    pub steps: u64,
}

#[derive(Default)]
pub(super) struct LineProfiler {
    pub lines: RefCell<IndexMap<CodeSite, LineCost, FxBuildHasher>>,
    /// The place in `lines` of the last step. There is none until a function has taken one.
    pub present: Cell<Option<usize>>,
    /// How many of the running call's steps have been given to someone.
    counted: Cell<u64>,
    /// The steps that nodes take between their functions.
    pub unplaced: Cell<u64>,
}

impl LineProfiler {
    pub fn begin_call(&self, steps: u64) {
        self.counted.set(steps);
        self.present.set(None);
    }

    /// Gives the steps so far to the present line, and goes on with another. It gives the one that it left.
    pub fn switch(&self, steps: u64, next: Option<usize>) -> Option<usize> {
        let new = steps.saturating_sub(self.counted.replace(steps));
        match self.present.get() {
            Some(line) => self.lines.borrow_mut()[line].steps += new,
            None => self.unplaced.update(|steps| steps + new),
        }
        self.present.replace(next)
    }
}
