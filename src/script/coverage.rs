//! Counts which options were weighed and chosen, and which scripts ran. Options are counted from the rows of the
//! trace, so a brain pays nothing for this while it is off.

use std::cell::{Cell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::defs::Name;
use crate::diagnostic::{Place, SourceFile};
use crate::random::{derive, mix};
use crate::sim::{OptionName, Verdict, Weighed};

/// Scripts can make up names for steps without end. Past this many, new ones are not counted.
const MAX_COUNTED: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    /// How often an option was weighed, or a script ran.
    pub reached: u64,
    pub chosen: u64,
}

/// The counts of some games. Its keys are the same in every process.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage(FxHashMap<u64, Hits>);

impl Coverage {
    pub fn add(&mut self, other: &Coverage) {
        for (&key, hits) in &other.0 {
            let sum = self.0.entry(key).or_default();
            (sum.reached, sum.chosen) = (sum.reached + hits.reached, sum.chosen + hits.chosen);
        }
    }

    pub fn hits(&self, site: &CoverageSite) -> Hits {
        self.0.get(&site.key).copied().unwrap_or_default()
    }

    /// Whether a brain, an action or any handler of a rule has run.
    pub fn has_run(&self, module: Name) -> bool {
        self.0.contains_key(&module.fingerprint())
    }

    pub(super) fn count(&mut self, key: u64, is_chosen: bool) {
        let hits = self.0.entry(key).or_default();
        (hits.reached, hits.chosen) = (hits.reached + 1, hits.chosen + u64::from(is_chosen));
    }

    pub(super) fn count_row(&mut self, Weighed { name, place, verdict, .. }: &Weighed) {
        let key = match name {
            OptionName::Declared(name) => option_key(place, *name),
            OptionName::Made(name) => part_key(&place.file, name),
        };
        if matches!(name, OptionName::Declared(_)) || self.0.len() < MAX_COUNTED || self.0.contains_key(&key)
        {
            self.count(key, matches!(verdict, Verdict::Chosen | Verdict::Succeeded | Verdict::Followed));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SiteKind {
    /// Also a transition, a routine's step or a traced part.
    Option,
    Handler,
    Action,
    /// One that is a plain function.
    Brain,
}

/// Something that could be counted.
#[derive(Clone, Debug)]
pub struct CoverageSite {
    pub kind: SiteKind,
    pub name: String,
    pub place: Place,
    pub(super) key: u64,
}

impl CoverageSite {
    /// Whether both are of the same code, as they may be in two VMs.
    pub fn is_same(&self, other: &CoverageSite) -> bool {
        self.key == other.key
    }
}

#[derive(Default)]
pub(super) struct CoverageMeter {
    pub is_on: Cell<bool>,
    pub counts: RefCell<Coverage>,
    /// Each module with one that it has required, or that has patched it.
    pub needs: RefCell<FxHashSet<(Name, Name)>>,
}

fn file_key(file: &SourceFile) -> u64 {
    derive(derive(0, &file.pack), &file.path)
}

/// An option is known by where it is written, so the brains that share it and the copies that patches make count as one.
pub(super) fn option_key(place: &Place, name: Name) -> u64 {
    mix(file_key(&place.file) ^ name.fingerprint(), place.line.into())
}

/// A call may span lines, so the line of a step or a traced part is left out.
pub(super) fn part_key(file: &SourceFile, name: &str) -> u64 {
    derive(file_key(file), name)
}

pub(super) fn handler_key(module: Name, event: Name) -> u64 {
    mix(module.fingerprint(), event.fingerprint())
}
