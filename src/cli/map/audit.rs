//! Runs an audit with a progress bar, and prints its report.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::cli::failure::{CliResult, verdict};
use crate::cli::output::{progress, say, say_all, say_json};
use crate::grid::Movement;
use crate::lab::audit::{AuditReport, ChosenLevel, Measures, audit};
use crate::pack::Pack;

pub fn run(
    packs: &[Pack],
    subject: &ChosenLevel,
    seeds: RangeInclusive<u64>,
    movement: Movement,
    is_json: bool,
) -> CliResult {
    let bar = progress((seeds.end() - seeds.start()).saturating_add(1), "seeds");
    let report = audit(packs, subject, seeds.clone(), movement, || bar.inc(1));
    bar.finish_and_clear();
    let report = report?;

    let (size, ways) = (subject.level.size(), movement.directions().len());
    let statistics = statistics(&report, size.area());
    if is_json {
        let failures = report.failures.iter().map(|(seed, fault)| json!({ "seed": seed, "fault": fault }));
        let statistics = statistics
            .map(|(name, [min, mean, max])| (name, json!({ "min": min, "mean": mean, "max": max })));
        say_json(&json!({
            "level": subject.name,
            "size": [size.width, size.height],
            "movement": ways,
            "seeds": [seeds.start(), seeds.end()],
            "passed": report.passed,
            "failed": report.failed,
            "failures": failures.collect::<Value>(),
            "statistics": statistics.collect::<Value>(),
        }));
    } else {
        say_all(report.failures.iter().map(|(seed, fault)| format!("seed {seed}: {fault}")));
        if report.failed > report.failures.len() as u64 {
            say(format!("and {} more", report.failed - report.failures.len() as u64));
        }
        let (name, first, last) = (&subject.name, seeds.start(), seeds.end());
        say(format!(
            "{name}, {}x{}, {ways}-way, seeds {first}..{last}: {} passed, {} failed",
            size.width, size.height, report.passed, report.failed
        ));
        if report.passed > 0 {
            say(format!("{:<14}{:>10}{:>10}{:>10}", "", "min", "mean", "max"));
        }
        for (name, [min, mean, max]) in statistics {
            let row = match name {
                "floor_share" => [min, mean, max].map(|share| format!("{:>9.1}%", share * 100.0)).concat(),
                _ => format!("{min:>10}{mean:>10.1}{max:>10}"),
            };
            say(format!("{:<14}{row}", name.replace('_', " ")));
        }
    }
    verdict(report.failed == 0)
}

/// Each measure's least, mean and most. Floor is given as a share of the level.
fn statistics(report: &AuditReport, area: usize) -> impl Iterator<Item = (&'static str, [f64; 3])> {
    Measures::NAMES.into_iter().zip(report.spreads.into_iter().flatten()).map(move |(name, spread)| {
        let values = [spread.least as f64, spread.sum as f64 / report.passed as f64, spread.most as f64];
        if name == "floor" {
            ("floor_share", values.map(|cells| cells / area as f64))
        } else {
            (name, values)
        }
    })
}
