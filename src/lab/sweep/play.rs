//! Plays runs, and samples their metrics.

use super::{RunRecord, Sample, SweepPlan};
use crate::diagnostic::{Diagnostic, Problems};
use crate::lab::{cell, ending, workers};
use crate::pack::Pack;
use crate::session::LoadedPacks;
use crate::sim::{Pause, Simulation};

/// Plays `runs`, and hands each to `keep` as it ends. Only a failure of `keep` stops the rest.
pub fn play_all(
    packs: &[Pack],
    plan: &SweepPlan,
    every_turn: bool,
    runs: impl Iterator<Item = u64> + Send,
    jobs: u64,
    keep: impl FnMut(RunRecord) -> Result<(), Diagnostic> + Send,
) -> Result<(), Problems> {
    let play = |loaded: &LoadedPacks, run| play(loaded, plan, every_turn, run);
    workers::play_all(packs, runs, jobs, play, |run, problem| failure(run, 0, &problem), keep)
}

fn play(loaded: &LoadedPacks, plan: &SweepPlan, every_turn: bool, run: u64) -> RunRecord {
    let game = match loaded.start(plan.game, plan.seed(run), plan.params(run)) {
        Ok(game) => game,
        Err(problem) => return failure(run, 0, &problem),
    };
    game.is_strict.set(true);
    let mut record = RunRecord { run, ..RunRecord::default() };
    loop {
        let turn = game.world().state.turn;
        if let Some(report) = game.journal.borrow().reports().next() {
            return failure(run, turn, &report.problem);
        }
        let is_last = turn >= plan.turns || game.pause() == Pause::Over;
        if is_last || every_turn {
            sample(&game, plan, &mut record);
        }
        if is_last {
            let outcome = game.world().state.outcome.as_deref().map(ending::written);
            return RunRecord {
                outcome: outcome.or_else(|| plan.can_end.then(|| ending::CUT_OFF.into())),
                ..record
            };
        }
        if let Err(halt) = game.advance() {
            return failure(run, turn + 1, &halt);
        }
    }
}

fn sample(game: &Simulation, plan: &SweepPlan, record: &mut RunRecord) {
    let state = &game.world().state;
    for metric in state.metrics.keys().skip(record.metrics.len()) {
        record.metrics.push(plan.metric_column(metric, &record.metrics));
    }
    record
        .samples
        .push(Sample { turn: state.turn, values: state.metrics.values().copied().map(Some).collect() });
}

fn failure(run: u64, turn: u32, problem: &Diagnostic) -> RunRecord {
    // The pack's id, not its folder, which may differ from one machine to the next.
    let place = problem.place.as_ref().map(|at| format!("{}:{}:{}: ", at.file.pack, at.file.path, at.line));
    let error = cell::text(&(place.unwrap_or_default() + &problem.message));
    RunRecord {
        run,
        samples: vec![Sample { turn, values: vec![] }],
        error: Some(error),
        ..RunRecord::default()
    }
}
