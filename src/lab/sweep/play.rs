//! Plays runs, and samples their metrics.

use super::{RunRecord, Sample, SweepPlan};
use crate::diagnostic::{Diagnostic, Problems};
use crate::lab::{cell, ending, workers};
use crate::pack::{Overrides, Pack};
use crate::session::LoadedPacks;
use crate::sim::{Pause, Setup, Simulation};

/// Plays `runs`, and hands each to `keep` as it ends. Only a failure of `keep` stops the rest.
pub fn play_all(
    packs: &[Pack],
    plan: &SweepPlan,
    every_turn: bool,
    is_covered: bool,
    runs: impl Iterator<Item = u64> + Send,
    jobs: u64,
    keep: impl FnMut(RunRecord) -> Result<(), Diagnostic> + Send,
) -> Result<(), Problems> {
    let play = |loaded: &LoadedPacks, run| match is_covered {
        true => play_covered(loaded, plan, every_turn, run),
        false => play(loaded, plan, every_turn, run),
    };
    workers::play_all(packs, runs, jobs, play, |run, problem| failure(run, 0, &problem), keep)
}

fn play_covered(loaded: &LoadedPacks, plan: &SweepPlan, every_turn: bool, run: u64) -> RunRecord {
    // Variants and seats are kept, so these are the VMs that will play.
    let (setup, overrides) = plan.start(run);
    let variant = loaded.variant(&overrides).ok().flatten();
    let playing = variant.as_deref().unwrap_or(loaded);
    playing.seat_all(&setup);
    playing.start_coverage();
    let record = play(loaded, plan, every_turn, run);
    RunRecord { coverage: Some(playing.take_coverage()), ..record }
}

fn play(loaded: &LoadedPacks, plan: &SweepPlan, every_turn: bool, run: u64) -> RunRecord {
    let ((setup, overrides), mut record) = (plan.start(run), RunRecord { run, ..RunRecord::default() });
    let played = play_out(loaded, setup, &overrides, plan.turns, |game, is_last| {
        if is_last || every_turn {
            sample(game, plan, &mut record);
        }
    });
    match played {
        Ok(outcome) => {
            RunRecord { outcome: outcome.or_else(|| plan.can_end.then(|| ending::CUT_OFF.into())), ..record }
        }
        Err((turn, problem)) => failure(run, turn, &problem),
    }
}

/// Plays a game to its end or its last turn, and returns any outcome, or else the turn in which it failed and why.
/// `watch` sees the end of each turn, and hears whether it is the last.
pub fn play_out(
    loaded: &LoadedPacks,
    setup: Setup,
    overrides: &Overrides,
    turns: u32,
    mut watch: impl FnMut(&Simulation, bool),
) -> Result<Option<String>, (u32, Diagnostic)> {
    let variant = loaded.variant(overrides).map_err(|problems| (0, problems.into()))?;
    let loaded = variant.as_deref().unwrap_or(loaded);
    let game = loaded.start_from(setup).map_err(|problem| (0, problem))?;
    game.is_strict.set(true);
    loop {
        let turn = game.world().state.turn;
        if let Some(report) = game.journal.borrow().reports().next() {
            return Err((turn, report.problem.clone()));
        }
        let is_last = turn >= turns || game.pause() == Pause::Over;
        watch(&game, is_last);
        if is_last {
            return Ok(game.world().state.outcome.as_deref().map(ending::written));
        }
        game.advance().map_err(|halt| (turn + 1, halt))?;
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

/// Why a run failed, as a cell. It has the pack's id, not its folder, which may differ from one machine to the next.
pub fn error_text(problem: &Diagnostic) -> String {
    let place = problem.place.as_ref().map(|at| match Overrides::is_at(at) {
        true => format!("{}: ", at.file.line(at.line)),
        false => format!("{}:{}:{}: ", at.file.pack, at.file.path, at.line),
    });
    cell::text(&(place.unwrap_or_default() + &problem.message))
}

fn failure(run: u64, turn: u32, problem: &Diagnostic) -> RunRecord {
    let (samples, error) = (vec![Sample { turn, values: vec![] }], Some(error_text(problem)));
    RunRecord { run, samples, error, ..RunRecord::default() }
}
