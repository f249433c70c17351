//! Where scripts spend their steps and time.

use std::time::Instant;

use super::mind::{Choice, Condition, Mind, Score};
use super::profiler::{NamedPart, PartOwner};
use super::raw::Pin;
use super::{Cost, Host};
use crate::defs::{Name, Text};
use crate::sim::OptionName;

/// A script may make up names without end. Those after this many are not listed.
const MAX_PARTS: usize = 1_000;

/// A brain, an action or a rule, with what it set off included.
pub struct ProfileEntry {
    pub script: Name,
    pub cost: Cost,
    /// A brain's options, each with its depth. Only the option's own functions count. Beneath it come the steps and
    /// traced parts that those ran.
    pub options: Vec<(usize, OptionName, Cost)>,
}

/// Adds a cost when it is dropped, which also happens when the script fails.
struct Stopwatch<'a> {
    host: &'a Host,
    outer: Option<Name>,
    function: Option<Pin>,
    part: Option<usize>,
    was_within: Option<PartOwner>,
    /// The line that it interrupts.
    line: Option<usize>,
    steps: u64,
    started: Instant,
}

impl Drop for Stopwatch<'_> {
    #[cold]
    fn drop(&mut self) {
        let Host { profiler, guard, .. } = self.host;
        profiler.within.set(self.was_within);
        let Some(script) = profiler.script.replace(self.outer) else { return };
        profiler.lines.switch(guard.steps(), self.line);
        let cost =
            Cost { calls: 1, steps: guard.steps().saturating_sub(self.steps), time: self.started.elapsed() };
        let (mut costs, mut parts) = (profiler.costs.borrow_mut(), profiler.parts.borrow_mut());
        let total = match self.part {
            Some(part) => &mut parts[part],
            None => costs.entry((script, self.function)).or_default(),
        };
        *total = *total + cost;
    }
}

impl Host {
    pub fn start_profile(&self) {
        self.profiler.is_on.set(true);
        self.vm.report_lines();
    }

    /// Measures a whole script, by its module's id. Its steps are counted from where the guard stands.
    #[inline(always)]
    pub(super) fn measure_script<T>(&self, script: Name, work: impl FnOnce() -> T) -> T {
        let _stopwatch = self.profiler.is_on.get().then(|| self.start_stopwatch(Some(script), None));
        work()
    }

    #[inline(always)]
    pub(super) fn measure<T>(&self, function: Pin, work: impl FnOnce() -> T) -> T {
        let _stopwatch = self.profiler.is_on.get().then(|| self.start_stopwatch(None, Some(function)));
        work()
    }

    /// Measures a routine's step or a traced part.
    #[inline]
    pub(super) fn measure_part<T>(&self, name: &Text, work: impl FnOnce() -> T) -> T {
        let _stopwatch = if self.profiler.is_on.get() { self.start_part(name) } else { None };
        work()
    }

    #[cold]
    fn start_part(&self, name: &Text) -> Option<Stopwatch<'_>> {
        let (profiler, mut parts) = (&self.profiler, self.profiler.parts.borrow_mut());
        let part =
            NamedPart { script: profiler.script.get()?, owner: profiler.within.get(), name: name.clone() };
        let has_room = parts.len() < MAX_PARTS;
        let index = parts
            .get_index_of(&part)
            .or_else(|| has_room.then(|| parts.insert_full(part, Cost::default()).0))?;
        let mut stopwatch = self.start_stopwatch(None, None);
        stopwatch.part = Some(index);
        profiler.within.set(Some(PartOwner::Part(index)));
        Some(stopwatch)
    }

    /// Lists a script's parts that lie within these owners, each followed by those within it.
    fn list_parts(
        &self,
        script: Name,
        is_owner: &dyn Fn(Option<PartOwner>) -> bool,
        depth: usize,
        rows: &mut Vec<(usize, OptionName, Cost)>,
    ) {
        for (index, (part, &cost)) in self.profiler.parts.borrow().iter().enumerate() {
            if part.script == script && is_owner(part.owner) {
                rows.push((depth, part.name.clone().into(), cost));
                self.list_parts(script, &|owner| owner == Some(PartOwner::Part(index)), depth + 1, rows);
            }
        }
    }

    #[cold]
    fn start_stopwatch(&self, script: Option<Name>, function: Option<Pin>) -> Stopwatch<'_> {
        let outer = self.profiler.script.replace(script.or(self.profiler.script.get()));
        if outer.is_none() {
            self.profiler.lines.begin_call(self.guard.steps());
        }
        let was_within = self.profiler.within.get();
        self.profiler
            .within
            .set(was_within.filter(|_| script.is_none()).or(function.map(PartOwner::Function)));
        Stopwatch {
            host: self,
            outer,
            function,
            part: None,
            was_within,
            line: self.profiler.lines.switch(self.guard.steps(), None),
            steps: self.guard.steps(),
            started: Instant::now(),
        }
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
            let (mut rows, mut listed) = (vec![], vec![]);
            for (depth, option) in options {
                rows.push((depth, option.name.into(), own(option)));
                let owners = Vec::from_iter(functions(option).map(|pin| Some(PartOwner::Function(pin))));
                self.list_parts(script, &|owner| owners.contains(&owner), depth + 1, &mut rows);
                listed.extend(owners);
            }
            let is_loose = |owner| !matches!(owner, Some(PartOwner::Part(_))) && !listed.contains(&owner);
            self.list_parts(script, &is_loose, 0, &mut rows);
            ProfileEntry { script, cost, options: rows }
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
    let run = match &option.run {
        Mind::Function(function) => Some(function),
        Mind::Node(node) => node.body.as_ref(),
    };
    tests.chain(score).chain(run).chain(&option.targets).map(|function| function.pin)
}
