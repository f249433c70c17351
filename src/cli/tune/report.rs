//! What a search found, as text and as JSON.

use serde_json::{Value, json};

use super::TuneArgs;
use crate::cli::arena::words;
use crate::cli::load::pack_list;
use crate::cli::shared::SharedArgs;
use crate::cli::text::{Align, columns};
use crate::compare::command_line;
use crate::defs::Defs;
use crate::diagnostic::{listing, printable};
use crate::lab::cell;
use crate::lab::tune::{CheckedMean, Dimension, Goal, Objective, TunePlan, Tuned, TunedPatch};
use crate::session::{Settable, typed};

pub struct TuneReport<'a> {
    plan: &'a TunePlan,
    tuned: &'a Tuned,
    defs: &'a Defs,
    patch: TunedPatch,
    /// The command that plays the check again.
    check: String,
}

impl<'a> TuneReport<'a> {
    pub fn new(
        plan: &'a TunePlan,
        tuned: &'a Tuned,
        defs: &'a Defs,
        shared: &SharedArgs,
        args: &TuneArgs,
    ) -> TuneReport<'a> {
        let (mut flags, mut numbers) = (vec![], String::new());
        for (Dimension { name, settable, .. }, value) in plan.values(&tuned.picks) {
            match settable {
                Settable::OnSide { key, .. } if args.brain.is_some() => {
                    numbers += &format!("+{key}={}", typed(value))
                }
                _ => flags.push(("set", format!("{name}={}", typed(value)))),
            }
        }
        if let Some(brain) = &args.brain {
            let opponents =
                args.beat.iter().flat_map(|list| words(list)).map(|word| word.display().to_string());
            let entrants = [format!("{}{numbers}", brain.display())].into_iter().chain(opponents);
            flags.splice(..0, entrants.map(|word| ("brains", word)));
        }
        let seeds = plan.check_seeds();
        flags.extend(args.sides.flags().chain(shared.pack_flags()));
        flags.extend([
            ("seeds", format!("{}..{}", seeds.start(), seeds.end())),
            ("turns", plan.turns.to_string()),
        ]);
        let check =
            command_line(if args.brain.is_some() { "arena" } else { "sweep" }, plan.setup.game, flags);
        TuneReport { plan, tuned, defs, patch: TunedPatch::new(plan, &tuned.picks, defs), check }
    }

    pub fn to_text(&self) -> Vec<String> {
        let TuneReport { plan, tuned, patch, .. } = self;
        let mut rows = vec![["", "searched", "was", "now"].map(String::from).to_vec()];
        rows.extend(plan.values(&tuned.picks).map(|(dimension, value)| {
            let was = dimension.present.map_or("-".into(), cell::number);
            vec![dimension.name.clone(), dimension.describe(), was, typed(value)]
        }));
        let headed = |heading: &str, lines: Vec<String>| {
            if lines.is_empty() { lines } else { [vec![heading.into(), String::new()], lines].concat() }
        };
        let left_out = format!(
            "The patch leaves out {}: a patch cannot give each side a different value.",
            listing(&patch.left_out, "and")
        );
        let mut sections = vec![
            vec![format!("{}: {}, by a search of {} runs", plan.setup.game.bare(), self.goal(), tuned.runs)],
            columns(&rows, Align::Left),
            self.findings(),
            vec![pack_list(self.defs), "To check this result again:".into(), format!("  {}", self.check)],
            Vec::from_iter((!patch.left_out.is_empty()).then_some(left_out)),
            headed("To keep these numbers, change their declarations:", patch.edits.clone()),
            headed(self.where_to_paste(), patch.lines()),
        ];
        sections.retain(|lines| !lines.is_empty());
        sections.join(&String::new())
    }

    fn where_to_paste(&self) -> &'static str {
        match self.plan.setup.entrants.is_empty() {
            true => "To keep these values, paste this into a new file under content/ in your pack:",
            false => {
                "To make these the defaults, for every side, paste this into a new file under content/ in the game's pack:"
            }
        }
    }

    fn goal(&self) -> String {
        match self.plan.goal {
            Goal::Target(target) => format!("{} at {}", self.plan.measure.label(), self.shown(target)),
            Goal::Most => format!("{} at its most", self.plan.measure.label()),
            Goal::Least => format!("{} at its least", self.plan.measure.label()),
        }
    }

    fn shown(&self, number: f64) -> String {
        if self.plan.measure.is_share() {
            format!("{}%", (number * 1e6).round() / 1e4)
        } else {
            cell::number(number)
        }
    }

    /// What the fresh seeds say.
    fn findings(&self) -> Vec<String> {
        let TuneReport { plan, tuned, .. } = self;
        let text = |reading: Option<&CheckedMean>| {
            reading.map_or("unknown".into(), |it| format!("{} in {} runs", it.text, it.runs))
        };
        let mut lines = vec![format!(
            "Checked on new seeds, the result is {}, with 95% confidence intervals.",
            text(tuned.reading.as_ref())
        )];
        if let Objective::Score { opponents, .. } = &plan.measure
            && opponents.len() > 1
        {
            let each = opponents.iter().zip(&tuned.scores);
            lines.extend(each.map(|(it, score)| format!("  Against {}: {}", it.label, text(score.as_ref()))));
        }
        if let Some((before, change)) = &tuned.before {
            let change = match plan.measure.is_share() {
                true => format!(
                    "{:.1} ± {:.1} points",
                    100.0 * change.value,
                    100.0 * (change.interval.high - change.value)
                ),
                false => change.text.clone(),
            };
            lines.push(format!(
                "With the old values, the result is {} on the same seeds. The change is {change}.",
                before.text
            ));
        }
        let verdict = match (plan.goal, tuned.scores.is_empty(), tuned.is_reached) {
            (Goal::Target(_), _, true) => "The target is within the interval.",
            (Goal::Target(_), _, false) => "The goal was not reached: the target is outside the interval.",
            (_, true, true) => "The new values are better than the old ones.",
            (_, true, false) => "The check did not show that these values are better than the old ones.",
            (_, false, true) => "The brain wins: against each opponent, the whole interval is above 50%.",
            (_, false, false) => {
                "The goal was not reached: the check did not show that the brain beats every opponent."
            }
        };
        lines.push(verdict.into());
        if !tuned.is_reached {
            let is_at_end = |(it, pick): &(&Dimension, &usize)| {
                it.values.len() > 2 && [0, it.values.len() - 1].contains(*pick)
            };
            let at_end: Vec<&str> =
                plan.dimensions.iter().zip(&tuned.picks).filter(is_at_end).map(|(it, _)| &*it.name).collect();
            lines.push(match at_end.is_empty() {
                true => "Try more --runs, smaller steps, or other values to search.".into(),
                false => format!(
                    "The search reached the end of the range of {}: try a wider range.",
                    listing(&at_end, "and")
                ),
            });
        }
        if let Some(first) = &tuned.first_failure {
            let [search, check] = tuned.failed;
            lines.push(format!("Runs failed: {search} in the search, which did not use their values, and {check} in the check."));
            lines.push(format!("The first failure: {first}"));
        }
        lines
    }

    /// The patch, below comments that say what it is for.
    pub fn patch_file(&self) -> String {
        let comments =
            [self.goal()].into_iter().chain(self.findings()).chain(self.patch.edits.iter().cloned());
        let lines = comments.map(|line| format!("# {line}")).chain(self.patch.lines());
        let lines = [TunedPatch::HEADER.to_string()].into_iter().chain(lines);
        lines.map(|line| printable(&line).into_owned() + "\n").collect()
    }

    pub fn to_json(&self) -> Value {
        let TuneReport { plan, tuned, patch, .. } = self;
        let reading = |it: &CheckedMean| json!({ "value": it.value, "low": it.interval.low, "high": it.interval.high, "runs": it.runs });
        let opponents =
            if let Objective::Score { opponents, .. } = &plan.measure { &opponents[..] } else { &[] };
        let against = opponents
            .iter()
            .zip(&tuned.scores)
            .map(|(it, score)| (&*it.label, json!(score.as_ref().map(reading))));
        json!({
            "game": plan.setup.game,
            "goal": self.goal(),
            "reached": tuned.is_reached,
            "values": plan.values(&tuned.picks).map(|(it, value)| (&*it.name, value.to_json())).collect::<Value>(),
            "runs": tuned.runs,
            "seeds": [plan.check_seeds().start(), plan.check_seeds().end()],
            "check": tuned.reading.as_ref().map(reading),
            "against": against.collect::<Value>(),
            "before": tuned.before.as_ref().map(|(before, _)| reading(before)),
            "change": tuned.before.as_ref().map(|(_, change)| reading(change)),
            "failed": { "search": tuned.failed[0], "check": tuned.failed[1], "first": tuned.first_failure },
            "command": self.check,
            "patch": patch.lines().iter().map(|line| format!("{line}\n")).collect::<String>(),
            "edits": patch.edits,
            "packs": self.defs.packs.iter().map(|pack| pack.to_json()).collect::<Value>(),
        })
    }
}
