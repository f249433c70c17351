//! Prints what a sweep found.

use indexmap::IndexSet;

use crate::cli::coverage;
use crate::cli::load::pack_list;
use crate::cli::output::{note, say, say_all};
use crate::cli::shared::SharedArgs;
use crate::cli::sides::Sides;
use crate::cli::text::{Align, columns, counted};
use crate::compare::command_line;
use crate::defs::Defs;
use crate::lab::shard::Shard;
use crate::lab::stats::Proportion;
use crate::lab::sweep::{MAX_GROUPS, RunGroup, Summary, SweepPlan};
use crate::session::{LoadedPacks, typed};
use crate::sim::Setup;

pub fn failures(plan: &SweepPlan, summary: &Summary) {
    for (run, error) in &summary.failures {
        let label = plan.label(plan.combination(*run), None);
        let comma = if label.is_empty() { "" } else { ", " };
        note(format!("run {run} (seed {}{comma}{label}) failed: {error}", plan.seed(*run)));
    }
    if summary.failed > summary.failures.len() as u64 {
        note(format!("and {} more", summary.failed - summary.failures.len() as u64));
    }
}

/// A row for each combination.
pub fn means(plan: &SweepPlan, summary: &Summary, metrics: &[String]) {
    let outcomes: IndexSet<&String> =
        summary.groups.values().flat_map(|group| group.outcomes.keys()).collect();
    let mut header = vec![String::new(), "runs".into()];
    header.extend((summary.failed > 0).then(|| "failed".into()));
    header.extend(metrics.iter().cloned());
    header.extend((!outcomes.is_empty()).then(|| "turns".into()));
    header.extend(outcomes.iter().copied().cloned());

    let row = |(&combination, group): (&u64, &RunGroup)| {
        let mut row = vec![plan.label(combination, None), group.runs.to_string()];
        row.extend((summary.failed > 0).then(|| group.failed.to_string()));
        row.extend(metrics.iter().map(|metric| match group.metrics.get(metric) {
            Some(mean) if mean.count() < group.runs => format!("{mean} (n={})", mean.count()),
            Some(mean) => mean.to_string(),
            None => "-".into(),
        }));
        if !outcomes.is_empty() && group.runs > 0 {
            let share = |hits: u64| Proportion { hits: hits as f64, trials: group.runs }.to_string();
            row.push(group.turns.to_string());
            row.extend(
                outcomes.iter().map(|&outcome| share(group.outcomes.get(outcome).copied().unwrap_or(0))),
            );
        }
        row
    };
    let rows: Vec<Vec<String>> = std::iter::once(header).chain(summary.groups.iter().map(row)).collect();
    say_all(columns(&rows, Align::Left));
    if plan.combinations() > MAX_GROUPS {
        say(format!("These are the first {MAX_GROUPS} combinations of {}.", plan.combinations()));
    }
}

/// What the means are of, and how to play a run again.
pub fn footer(
    plan: &SweepPlan,
    summary: &Summary,
    shard: Option<Shard>,
    defs: &Defs,
    shared: &SharedArgs,
    sides: &Sides,
) {
    let Summary { runs, failed, cut_off, .. } = summary;
    let part = shard.map(|shard| format!(", shard {shard} only")).unwrap_or_default();
    let stopped = if plan.can_end { "cut off at" } else { "played to" };
    let cut = if *cut_off > 0 { format!(", {cut_off} {stopped} turn {}", plan.turns) } else { String::new() };
    say(format!(
        "{}{part}: {}, {failed} failed{cut}. Means of last values, with 95% confidence intervals.",
        plan.setup.game.bare(),
        counted(*runs as usize, "run"),
    ));
    say(pack_list(defs));
    let mut flags = vec![("seed", plan.seed(0).to_string())];
    flags.extend(plan.values(0).map(|(axis, value)| ("set", format!("{}={}", axis.param, typed(value)))));
    flags.extend(sides.flags().chain(shared.pack_flags()));
    flags.push(("turns", plan.turns.to_string()));
    say("To play any run again, give its seed and params:");
    say(format!("  {} --no-installed", command_line("run", plan.setup.game, flags)));
}

/// Every game loads `base`, which counts only for its own.
pub fn coverage(summary: &Summary, loaded: &LoadedPacks, setup: &Setup) {
    say("");
    loaded.seat_all(setup);
    coverage::report(loaded, &|pack| pack != "base" || setup.game.pack() == "base", &summary.coverage);
    if summary.covered < summary.runs {
        let uncounted = counted((summary.runs - summary.covered) as usize, "run");
        say(format!(
            "This does not count {uncounted} played without --coverage, before the sweep was interrupted."
        ));
    }
}
