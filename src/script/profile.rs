//! Where scripts spend their steps and time.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::Host;
use super::mind::{Choice, Mind, Score, Test};
use super::raw::Pin;
use crate::defs::Name;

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

/// A brain, an action or a rule, with what it set off included.
pub struct Entry {
    pub script: Name,
    pub cost: Cost,
    /// A brain's options, each with its depth. Only the option's own functions count.
    pub options: Vec<(usize, Name, Cost)>,
}

#[derive(Default)]
pub(super) struct Profiler {
    is_on: Cell<bool>,
    script: Cell<Option<Name>>,
    /// By script, and by function within a brain.
    costs: RefCell<FxHashMap<(Name, Option<Pin>), Cost>>,
}

impl Host {
    pub fn start_profile(&self) {
        self.profiler.is_on.set(true);
    }

    /// Measures a whole script, by its module's id. Its steps are counted from where the guard stands.
    #[inline]
    pub(super) fn measure_script<T>(&self, script: Name, work: impl FnOnce() -> T) -> T {
        let outer = self.profiler.script.replace(Some(script));
        let result = self.measure(None, work);
        self.profiler.script.set(outer);
        result
    }

    #[inline]
    pub(super) fn measure<T>(&self, function: Option<Pin>, work: impl FnOnce() -> T) -> T {
        let start = self.profiler.is_on.get().then(|| (self.guard.steps(), Instant::now()));
        let result = work();
        start.into_iter().for_each(|start| self.add_cost(function, start));
        result
    }

    #[cold]
    fn add_cost(&self, function: Option<Pin>, (steps, started): (u64, Instant)) {
        let Some(script) = self.profiler.script.get() else { return };
        let cost =
            Cost { calls: 1, steps: self.guard.steps().saturating_sub(steps), time: started.elapsed() };
        let mut costs = self.profiler.costs.borrow_mut();
        let total = costs.entry((script, function)).or_default();
        *total = *total + cost;
    }

    /// The scripts that have run since the profile was started, the dearest first.
    pub fn profile(&self) -> Vec<Entry> {
        let costs = self.profiler.costs.borrow();
        let entry = |(&(script, _), &cost): (&(Name, Option<Pin>), &Cost)| {
            let own = |option: &Choice| {
                let costs = functions(option).filter_map(|pin| costs.get(&(script, Some(pin))));
                costs.fold(Cost::default(), |sum, &cost| sum + cost)
            };
            let brain = self.library.brains.iter().find(|(_, brain)| brain.module == script);
            let options = brain.into_iter().flat_map(|(_, brain)| brain.body.outline());
            Entry {
                script,
                cost,
                options: options.map(|(depth, option)| (depth, option.name, own(option))).collect(),
            }
        };
        let mut entries: Vec<Entry> =
            costs.iter().filter(|((_, function), _)| function.is_none()).map(entry).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.cost.time));
        entries
    }
}

fn functions(option: &Choice) -> impl Iterator<Item = Pin> {
    let tests = [&option.when, &option.done].into_iter().chain(option.to.iter().map(|to| &to.when)).flatten();
    let tests =
        tests.filter_map(|test| if let Test::Function(function) = test { Some(function) } else { None });
    let score = if let Some(Score::Function(function)) = &option.score { Some(function) } else { None };
    let run = if let Mind::Function(function) = &option.run { Some(function) } else { None };
    tests.chain(score).chain(run).chain(&option.targets).map(|function| function.pin)
}
