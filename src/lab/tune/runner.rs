//! Plays the runs that a search asks for, and then those of the check.

use std::collections::BTreeSet;
use std::ops::Range;

use super::goal::{CheckedMean, Goal, Objective, RunValue};
use super::search::{Sampling, TuneSearch};
use super::{KeptRuns, MAX_RUNS, Picks, TunePlan};
use crate::diagnostic::{Diagnostic, Problems};
use crate::lab::sweep::error_text;
use crate::lab::workers;
use crate::random::derive;
use crate::session::{LoadedPacks, typed};

/// How many other metrics or outcomes are remembered, to suggest.
const MAX_OTHERS: usize = 100;

/// A search's answer, and how it did on fresh seeds.
pub struct Tuned {
    pub picks: Picks,
    /// How many runs the search played.
    pub runs: u64,
    pub reading: Option<CheckedMean>,
    /// In matches, against each opponent.
    pub scores: Vec<Option<CheckedMean>>,
    /// For the most or the least: the present values on the same seeds, and the change from those, seed by seed.
    pub before: Option<(CheckedMean, CheckedMean)>,
    /// How many runs failed in the search, and in the check.
    pub failed: [u64; 2],
    pub first_failure: Option<String>,
    pub is_reached: bool,
}

pub struct Runner<'a> {
    plan: &'a TunePlan,
    jobs: u64,
    kept: &'a mut KeptRuns,
    /// Hears of each run.
    progress: &'a (dyn Fn() + Sync),
    runs: u64,
    failed: u64,
    first_failure: Option<String>,
    /// Whether any run has had the metric or the outcome, and the others that runs have had.
    has_measured: bool,
    others: BTreeSet<String>,
}

impl<'a> Runner<'a> {
    pub fn new(
        plan: &'a TunePlan,
        jobs: u64,
        kept: &'a mut KeptRuns,
        progress: &'a (dyn Fn() + Sync),
    ) -> Runner<'a> {
        let others = BTreeSet::new();
        Runner {
            plan,
            jobs,
            kept,
            progress,
            runs: 0,
            failed: 0,
            first_failure: None,
            has_measured: false,
            others,
        }
    }

    /// The most runs that it will play.
    pub fn total(plan: &TunePlan) -> u64 {
        let checks = plan.check_seeds().count() as u64 * plan.measure.runs_per_seed();
        plan.runs + checks * (1 + u64::from(Runner::compares(plan)))
    }

    fn compares(plan: &TunePlan) -> bool {
        !matches!(plan.goal, Goal::Target(_)) && !matches!(plan.measure, Objective::Score { .. })
    }

    pub fn tune(mut self) -> Result<Tuned, Problems> {
        let (plan, each) = (self.plan, self.plan.measure.runs_per_seed());
        let sizes = plan.dimensions.iter().map(|dimension| dimension.values.len()).collect();
        let mut play = |requests: &[Sampling]| self.for_search(requests);
        let search = TuneSearch::new(
            sizes,
            plan.goal,
            plan.measure.is_share(),
            plan.runs / each,
            plan.setup.seed,
            &mut play,
        );
        let picks = search.run(plan.first_picks())?;
        self.check_spelling(true)?;
        let picks = picks
            .ok_or_else(|| self.failure("a run failed with each combination of values that was tried"))?;
        self.check(picks)
    }

    fn for_search(&mut self, requests: &[Sampling]) -> Result<Vec<Option<Vec<f64>>>, Problems> {
        let (plan, first) = (self.plan, self.plan.first_seed() + MAX_RUNS);
        let batch =
            requests.iter().map(|(picks, seeds)| (Some(&picks[..]), first + seeds.start..first + seeds.end));
        let results = self.play(&batch.collect::<Vec<_>>())?;
        if self.failed == self.runs {
            return Err(self.failure("every run has failed").into());
        }
        self.check_spelling(false)?;
        let of_seed = |runs: &[RunValue]| {
            runs.iter()
                .map(|run| plan.measure.number(run))
                .sum::<Option<f64>>()
                .map(|sum| sum / runs.len() as f64)
        };
        let of_request = |runs: Vec<RunValue>| {
            let is_sound = !runs.iter().any(|run| matches!(run, RunValue::Failed(_)));
            is_sound.then(|| runs.chunks(plan.measure.runs_per_seed() as usize).filter_map(of_seed).collect())
        };
        Ok(results.into_iter().map(of_request).collect())
    }

    fn check(mut self, picks: Picks) -> Result<Tuned, Problems> {
        let (plan, runs, failed) = (self.plan, self.runs, self.failed);
        let seeds = *plan.check_seeds().start()..plan.check_seeds().end() + 1;
        let mut numbers = |picks| -> Result<(Vec<Option<f64>>, u64), Problems> {
            let played = self.play(&[(picks, seeds.clone())])?.concat();
            Ok((played.iter().map(|run| plan.measure.number(run)).collect(), self.failed))
        };
        let (after, failed_so_far) = numbers(Some(&picks[..]))?;
        let before = if Runner::compares(plan) { numbers(None)?.0 } else { vec![] };
        let read = |numbers: &[Option<f64>]| {
            CheckedMean::of(numbers.iter().flatten().copied(), plan.measure.is_share())
        };
        let changes = after.iter().zip(&before).filter_map(|(after, before)| Some((*after)? - (*before)?));
        let (reading, before) = (read(&after), read(&before).zip(CheckedMean::of(changes, false)));
        let opponents = plan.measure.runs_per_seed() as usize / 2;
        let against =
            |nth| read(&Vec::from_iter(after.chunks(2).skip(nth).step_by(opponents).flatten().copied()));
        let scores: Vec<_> = (0..opponents).map(against).collect();
        let change = before.as_ref().map(|(_, change)| change.interval);
        let is_reached = match plan.goal {
            _ if opponents > 0 => scores.iter().all(|it| it.as_ref().is_some_and(|it| it.interval.low > 0.5)),
            Goal::Target(target) => reading.as_ref().is_some_and(|it| {
                // Sums of floats are not exact, even where every run is the same.
                let slack = 1e-9 * target.abs().max(1.0);
                (it.interval.low - slack..=it.interval.high + slack).contains(&target) && it.runs > 1
            }),
            Goal::Most => change.is_some_and(|change| change.low > 0.0),
            Goal::Least => change.is_some_and(|change| change.high < 0.0),
        };
        let (failed, first_failure) = ([failed, failed_so_far - failed], self.first_failure);
        Ok(Tuned { picks, runs, reading, scores, before, failed, first_failure, is_reached })
    }

    /// Plays each point on its seeds, apart from the runs that were kept. The results are in order.
    fn play(&mut self, batch: &[(Option<&[usize]>, Range<u64>)]) -> Result<Vec<Vec<RunValue>>, Problems> {
        let (plan, each) = (self.plan, self.plan.measure.runs_per_seed());
        let starts: Vec<_> = batch.iter().map(|(picks, _)| plan.start(*picks)).collect();
        let runs_of = |(point, (_, seeds)): (usize, &(_, Range<u64>))| {
            seeds.clone().flat_map(move |seed| (0..each).map(move |nth| (point, seed, nth)))
        };
        let runs: Vec<(usize, u64, u64)> = batch.iter().enumerate().flat_map(runs_of).collect();
        let key =
            |&(point, seed, nth): &(usize, u64, u64)| derive(seed, &format!("{:?} {nth}", batch[point].0));
        let mut values: Vec<Option<RunValue>> = runs.iter().map(|run| self.kept.get(key(run))).collect();
        values.iter().flatten().for_each(|_| (self.progress)());

        let lacking: Vec<u64> =
            (0..runs.len() as u64).filter(|&run| values[run as usize].is_none()).collect();
        let play = |loaded: &LoadedPacks, run: u64| {
            let (point, seed, nth) = runs[run as usize];
            let (mut setup, overrides) = (starts[point].0.clone(), &starts[point].1);
            setup.seed = seed;
            (run as usize, plan.measure.play(loaded, (setup, overrides), nth, plan.turns))
        };
        let crashed = |run, problem| (run as usize, RunValue::Failed(error_text(&problem)));
        let (jobs, kept, progress) = (self.jobs.min(lacking.len() as u64), &mut *self.kept, self.progress);
        if jobs > 0 {
            workers::play_all(&plan.packs, lacking.into_iter(), jobs, play, crashed, |(run, value)| {
                progress();
                kept.add(key(&runs[run]), values[run].insert(value))
            })?;
        }
        let mut results = vec![vec![]; batch.len()];
        for ((point, seed, _), value) in runs.into_iter().zip(values.into_iter().flatten()) {
            self.note(batch[point].0, seed, &value);
            results[point].push(value);
        }
        Ok(results)
    }

    fn note(&mut self, picks: Option<&[usize]>, seed: u64, value: &RunValue) {
        self.runs += 1;
        match value {
            RunValue::Measured(_) => self.has_measured = true,
            RunValue::Other(names) => {
                self.others.extend(names.iter().take(MAX_OTHERS.saturating_sub(self.others.len())).cloned())
            }
            RunValue::Failed(error) => {
                self.failed += 1;
                self.first_failure.get_or_insert_with(|| {
                    let values = self.plan.values(picks.unwrap_or_default());
                    let values: String =
                        values.map(|(it, value)| format!(", {}={}", it.name, typed(value))).collect();
                    format!("seed {seed}{values}: {error}")
                });
            }
        }
    }

    /// A metric or an outcome that no run has had may be misspelt. Or it may be rare, if the packs name it, or if
    /// the search has more to play and nothing like it has been seen.
    fn check_spelling(&self, is_over: bool) -> Result<(), Diagnostic> {
        let (sort, name) = match &self.plan.measure {
            Objective::Metric(name) if !self.has_measured => ("metric", name),
            Objective::Outcome(name) if !self.has_measured => ("outcome", name),
            _ => return Ok(()),
        };
        let mut texts = self.plan.packs.iter().flat_map(|pack| pack.source.files.values());
        let is_named = texts.any(|text| text.split(['"', '\'']).any(|quoted| quoted == name));
        let problem = Diagnostic::new(format!("none of {} runs had the {sort} `{name}`", self.runs));
        let problem = problem.expected(name, &self.others);
        let is_rare =
            if is_over { is_named && sort == "outcome" } else { is_named || !problem.is_near_miss() };
        if is_rare { Ok(()) } else { Err(problem) }
    }

    fn failure(&self, what: &str) -> Diagnostic {
        Diagnostic::new(what)
            .or_help(self.first_failure.as_ref().map(|first| format!("the first failure: {first}")))
    }
}
