//! Where scripts spend their steps and time.

use std::time::Instant;

use super::mind::{Choice, Condition, Mind, Score};
use super::raw::Pin;
use super::{Cost, Host};
use crate::defs::Name;

/// A brain, an action or a rule, with what it set off included.
pub struct ProfileEntry {
    pub script: Name,
    pub cost: Cost,
    /// A brain's options, each with its depth. Only the option's own functions count.
    pub options: Vec<(usize, Name, Cost)>,
}

/// Adds a cost when it is dropped, which also happens when the script fails.
struct Stopwatch<'a> {
    host: &'a Host,
    outer: Option<Name>,
    function: Option<Pin>,
    steps: u64,
    started: Instant,
}

impl Drop for Stopwatch<'_> {
    #[cold]
    fn drop(&mut self) {
        let Host { profiler, guard, .. } = self.host;
        let Some(script) = profiler.script.replace(self.outer) else { return };
        let cost =
            Cost { calls: 1, steps: guard.steps().saturating_sub(self.steps), time: self.started.elapsed() };
        let mut costs = profiler.costs.borrow_mut();
        let total = costs.entry((script, self.function)).or_default();
        *total = *total + cost;
    }
}

impl Host {
    pub fn start_profile(&self) {
        self.profiler.is_on.set(true);
    }

    /// Measures a whole script, by its module's id. Its steps are counted from where the guard stands.
    #[inline]
    pub(super) fn measure_script<T>(&self, script: Name, work: impl FnOnce() -> T) -> T {
        let _stopwatch = self.profiler.is_on.get().then(|| self.start_stopwatch(Some(script), None));
        work()
    }

    #[inline]
    pub(super) fn measure<T>(&self, function: Pin, work: impl FnOnce() -> T) -> T {
        let _stopwatch = self.profiler.is_on.get().then(|| self.start_stopwatch(None, Some(function)));
        work()
    }

    #[cold]
    fn start_stopwatch(&self, script: Option<Name>, function: Option<Pin>) -> Stopwatch<'_> {
        let outer = self.profiler.script.replace(script.or(self.profiler.script.get()));
        Stopwatch { host: self, outer, function, steps: self.guard.steps(), started: Instant::now() }
    }

    /// The scripts that have run since the profile was started, the dearest first.
    pub fn profile(&self) -> Vec<ProfileEntry> {
        let costs = self.profiler.costs.borrow();
        let entry = |(&(script, _), &cost): (&(Name, Option<Pin>), &Cost)| {
            let own = |option: &Choice| {
                let costs = functions(option).filter_map(|pin| costs.get(&(script, Some(pin))));
                costs.fold(Cost::default(), |sum, &cost| sum + cost)
            };
            let brain = self.library.brains.iter().find(|(_, brain)| brain.module == script);
            let options = brain.into_iter().flat_map(|(_, brain)| brain.body.outline());
            ProfileEntry {
                script,
                cost,
                options: options.map(|(depth, option)| (depth, option.name, own(option))).collect(),
            }
        };
        let mut entries: Vec<ProfileEntry> =
            costs.iter().filter(|((_, function), _)| function.is_none()).map(entry).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.cost.time));
        entries
    }
}

fn functions(option: &Choice) -> impl Iterator<Item = Pin> {
    let tests = [&option.when, &option.done].into_iter().chain(option.to.iter().map(|to| &to.when)).flatten();
    let tests =
        tests.filter_map(|test| if let Condition::Function(function) = test { Some(function) } else { None });
    let score = if let Some(Score::Function(function)) = &option.score { Some(function) } else { None };
    let run = if let Mind::Function(function) = &option.run { Some(function) } else { None };
    tests.chain(score).chain(run).chain(&option.targets).map(|function| function.pin)
}
