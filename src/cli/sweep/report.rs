//! Prints what a sweep found.

use indexmap::IndexSet;

use crate::cli::output::{note, say, say_all};
use crate::cli::text::{Align, columns, counted};
use crate::lab::stats::Proportion;
use crate::lab::sweep::{Group, MAX_GROUPS, Plan, Summary};

pub fn failures(plan: &Plan, summary: &Summary) {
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
pub fn means(plan: &Plan, summary: &Summary, metrics: &[String]) {
    let outcomes: IndexSet<&String> =
        summary.groups.values().flat_map(|group| group.outcomes.keys()).collect();
    let mut header = vec![String::new(), "runs".into()];
    header.extend(metrics.iter().cloned());
    header.extend((!outcomes.is_empty()).then(|| "turns".into()));
    header.extend(outcomes.iter().copied().cloned());

    let row = |(&combination, group): (&u64, &Group)| {
        let mut row = vec![plan.label(combination, None), group.runs.to_string()];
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
    say(format!(
        "{}: {}, {} failed. Means of last values, with 95% confidence intervals.",
        plan.game.bare(),
        counted(summary.runs as usize, "run"),
        summary.failed
    ));
}
