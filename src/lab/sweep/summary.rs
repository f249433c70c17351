//! The means of a sweep, by combination of params.

use std::collections::{BTreeMap, BTreeSet};

use super::{RunRecord, SweepPlan};
use crate::lab::stats::Mean;
use crate::script::Coverage;

/// Nobody reads more combinations than this, and the table has them all.
pub const MAX_GROUPS: u64 = 1_000;
const MAX_OUTCOMES: usize = 20;
const OTHER_OUTCOMES: &str = "(other)";
const MAX_FAILURES: usize = 10;

#[derive(Default)]
pub struct Summary {
    /// By combination.
    pub groups: BTreeMap<u64, RunGroup>,
    pub runs: u64,
    pub failed: u64,
    /// How many had not ended when their turns ran out.
    pub cut_off: u64,
    /// The first few that failed, each with its error.
    pub failures: Vec<(u64, String)>,
    pub coverage: Coverage,
    /// How many runs that is of.
    pub covered: u64,
    /// The outcomes that have a share of their own, in every group.
    outcomes: BTreeSet<String>,
    is_over_time: bool,
}

/// The runs of one combination that did not fail.
#[derive(Default)]
pub struct RunGroup {
    pub runs: u64,
    /// How many others did fail.
    pub failed: u64,
    pub turns: Mean,
    /// Each metric's last value.
    pub metrics: BTreeMap<String, Mean>,
    /// How many runs had each of the first few outcomes, and how many any other.
    pub outcomes: BTreeMap<String, u64>,
    /// Each metric by turn, among the runs that lasted so long.
    pub(super) courses: BTreeMap<String, Vec<Mean>>,
}

impl Summary {
    pub fn new(is_over_time: bool) -> Summary {
        Summary { is_over_time, ..Summary::default() }
    }

    pub fn add(&mut self, plan: &SweepPlan, record: &RunRecord) {
        self.runs += 1;
        self.cut_off += u64::from(record.is_cut_off());
        record.coverage.iter().for_each(|coverage| self.coverage.add(coverage));
        self.covered += u64::from(record.coverage.is_some());
        let combination = plan.combination(record.run);
        let group = (combination < MAX_GROUPS).then(|| self.groups.entry(combination).or_default());
        if let Some(error) = &record.error {
            self.failed += 1;
            group.into_iter().for_each(|group| group.failed += 1);
            self.failures.extend((self.failures.len() < MAX_FAILURES).then(|| (record.run, error.clone())));
        } else if let Some(group) = group {
            group.add(record, self.is_over_time);
            if let Some(outcome) = &record.outcome {
                if self.outcomes.len() < MAX_OUTCOMES || record.is_cut_off() {
                    self.outcomes.insert(outcome.clone());
                }
                let outcome = if self.outcomes.contains(outcome) { outcome } else { OTHER_OUTCOMES };
                *group.outcomes.entry(outcome.into()).or_default() += 1;
            }
        }
    }
}

impl RunGroup {
    fn add(&mut self, record: &RunRecord, is_over_time: bool) {
        let Some(last) = record.samples.last() else { return };
        self.runs += 1;
        self.turns.add(last.turn.into());
        record
            .values(last)
            .for_each(|(metric, value)| self.metrics.entry(metric.clone()).or_default().add(value));
        for (place, metric) in record.metrics.iter().enumerate().filter(|_| is_over_time) {
            let course = self.courses.entry(metric.clone()).or_default();
            course.resize(course.len().max(record.samples.len()), Mean::default());
            for (mean, sample) in course.iter_mut().zip(&record.samples) {
                sample.values.get(place).copied().flatten().into_iter().for_each(|value| mean.add(value));
            }
        }
    }
}
