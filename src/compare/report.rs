//! The findings as text and as JSON.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::findings::{ComparisonFindings, ErrorFinding, Example, LoneFinding, SharedFinding};
use super::inference::FALSE_ALARM_RATE;
use super::measures::Measure;
use super::plan::{ComparisonPlan, NEW, OLD, VERSION_NAMES};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::{Align, columns, counted};

const MAX_FILES: usize = 8;
const MAX_ERRORS: usize = 10;

/// What a line is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReportEmphasis {
    Heading,
    Plain,
    Change,
    Aside,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReportStyle {
    /// Options that did not move are only named.
    Brief,
    Full,
}

type ReportLines = Vec<(ReportEmphasis, String)>;

impl ComparisonFindings {
    /// One sentence.
    pub fn verdict(&self) -> String {
        let seeds = counted(self.pairs, "seed");
        match self.changes() {
            0 if self.identical == self.pairs => {
                format!("No change: both versions played the same games in {seeds}.")
            }
            0 if self.shared.iter().all(|it| it.estimate.margin.is_none()) => {
                format!("The games differ, but more than {seeds} are needed to tell how.")
            }
            0 => format!("No change in {seeds} is larger than random variation."),
            changes => format!("{} in {seeds}.", counted(changes, "change")),
        }
    }

    pub fn lines(&self, plan: &ComparisonPlan, style: ReportStyle) -> Vec<(ReportEmphasis, String)> {
        let (moved, still): (Vec<_>, Vec<_>) = self.shared.iter().partition(|it| it.estimate.has_moved());
        let is_listed =
            |it: &&SharedFinding| style == ReportStyle::Full || !matches!(it.measure, Measure::Choice(..));
        let (listed, named): (Vec<_>, Vec<_>) = still.into_iter().partition(is_listed);
        let sections = [
            ("Script errors", self.error_lines(plan)),
            ("Changed", self.table(plan, &moved, ReportEmphasis::Change)),
            ("In one version only", self.lone.iter().flat_map(|it| it.lines(plan)).collect()),
            ("No clear change", self.table(plan, &listed, ReportEmphasis::Plain)),
            ("Options with no clear change", names_by_brain(&named)),
        ];
        let mut lines = self.introduction(plan);
        for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
            lines.extend([(ReportEmphasis::Plain, String::new()), (ReportEmphasis::Heading, heading.into())]);
            lines.extend(section.into_iter().map(|(emphasis, line)| (emphasis, format!("  {line}"))));
        }
        let confidence = 100.0 * (1.0 - FALSE_ALARM_RATE);
        lines.extend([
            (ReportEmphasis::Plain, String::new()),
            (
                ReportEmphasis::Aside,
                format!(
                    "With {confidence}% confidence, every true change is inside its interval. More seeds make the intervals narrower."
                ),
            ),
            (ReportEmphasis::Heading, self.verdict()),
        ]);
        lines
    }

    fn introduction(&self, plan: &ComparisonPlan) -> ReportLines {
        let ([old, new], first) = (&plan.versions, *plan.seeds.start());
        let mut files = plan.changed_files();
        let more = files.drain(files.len().min(MAX_FILES)..).count();
        let files = match (files.join(", "), more) {
            (none, _) if none.is_empty() => "No file differs.".into(),
            (files, 0) => format!("Changed files: {files}"),
            (files, more) => format!("Changed files: {files} and {more} more"),
        };
        let (last, identical) = (first + (self.pairs as u64 - 1), self.identical);
        vec![
            (
                ReportEmphasis::Heading,
                format!("{}: from {} (old) to {} (new)", new.setup.game.bare(), old.label, new.label),
            ),
            (ReportEmphasis::Plain, files),
            (
                ReportEmphasis::Plain,
                format!(
                    "Seeds {first}..{last}, for up to {} turns. {identical} of them gave the same game in both versions.",
                    plan.turns
                ),
            ),
        ]
    }

    fn table(
        &self,
        plan: &ComparisonPlan,
        findings: &[&SharedFinding],
        emphasis: ReportEmphasis,
    ) -> ReportLines {
        let header = ["", "old", "new", "change", "interval"].map(String::from).to_vec();
        let rows = Vec::from_iter([header].into_iter().chain(findings.iter().map(|it| it.cells(self.pairs))));
        let mut rows = columns(&rows, Align::Right).into_iter();
        let mut lines = Vec::from_iter(
            rows.next().filter(|_| !findings.is_empty()).map(|it| (ReportEmphasis::Aside, it)),
        );
        for (row, finding) in rows.zip(findings) {
            lines.push((emphasis, row));
            lines.extend(finding.example.map(|example| example.line(plan, NEW)));
        }
        lines
    }

    fn error_lines(&self, plan: &ComparisonPlan) -> ReportLines {
        let lines = |&ErrorFinding { ref problem, games: [old, new], example }: &ErrorFinding| {
            let count = format!("  in {old} old and {new} new games of {}", self.pairs);
            [
                (
                    if old.min(new) == 0 { ReportEmphasis::Change } else { ReportEmphasis::Plain },
                    error_text(problem),
                ),
                (ReportEmphasis::Plain, count),
                example.line(plan, if new > 0 { NEW } else { OLD }),
            ]
        };
        let more = self.errors.len().checked_sub(MAX_ERRORS + 1).map(|more| format!("and {} more", more + 1));
        self.errors
            .iter()
            .take(MAX_ERRORS)
            .flat_map(lines)
            .chain(more.map(|it| (ReportEmphasis::Plain, it)))
            .collect()
    }

    pub fn to_json(&self, plan: &ComparisonPlan) -> Value {
        let versions = plan.versions.each_ref().map(|version| {
            let packs = version.packs.iter().map(|pack| json!({ "id": pack.id, "version": pack.version }));
            json!({ "label": version.label, "packs": Value::from_iter(packs) })
        });
        let shared = |has_moved| {
            let chosen = self.shared.iter().filter(|it| it.estimate.has_moved() == has_moved);
            Value::from_iter(chosen.map(|it| it.to_json(plan)))
        };
        let error = |it: &ErrorFinding| {
            let [old, new] = it.games;
            json!({ "error": error_text(&it.problem), "old": old, "new": new, "watch": it.example.to_json(plan) })
        };
        json!({
            "game": plan.versions[NEW].setup.game,
            "old": versions[OLD],
            "new": versions[NEW],
            "files": plan.changed_files(),
            "seeds": [plan.seeds.start(), plan.seeds.start() + (self.pairs as u64 - 1)],
            "turns": plan.turns,
            "confidence": 1.0 - FALSE_ALARM_RATE,
            "identical": self.identical,
            "changes": self.changes(),
            "moved": shared(true),
            "unmoved": shared(false),
            "one_sided": Value::from_iter(self.lone.iter().map(|it| it.to_json(plan))),
            "errors": Value::from_iter(self.errors.iter().map(error)),
        })
    }
}

impl SharedFinding {
    fn interval(&self) -> Option<[f64; 2]> {
        let (mean, most) = (self.estimate.mean, if self.measure.is_share() { 1.0 } else { f64::MAX });
        self.estimate.margin.map(|margin| [mean - margin, mean + margin].map(|end| end.clamp(-most, most)))
    }

    fn cells(&self, seeds: usize) -> Vec<String> {
        let (pairs, mean, [old, new]) = (self.estimate.pairs, self.estimate.mean, self.means);
        let detail = [self.estimate.margin.unwrap_or(0.0), mean.abs(), old.abs() / 10.0]
            .into_iter()
            .find(|&it| it > 0.0);
        let show = |value, is_signed| number(&self.measure, value, detail.unwrap_or(1.0), is_signed);
        let label = if pairs < seeds {
            format!("{} (n={pairs})", label(&self.measure))
        } else {
            label(&self.measure)
        };
        let [change, interval] = match self.interval() {
            _ if pairs == 0 => {
                return vec![label, "-".into(), "-".into(), "-".into(), "no seed has both".into()];
            }
            _ if self.is_constant => ["none".into(), String::new()],
            Some([low, high]) => [show(mean, true), format!("{} to {}", show(low, true), show(high, true))],
            None => [show(mean, true), "too few seeds".into()],
        };
        vec![label, show(old, false), show(new, false), change, interval]
    }

    fn to_json(&self, plan: &ComparisonPlan) -> Value {
        let if_any = |value: f64| (self.estimate.pairs > 0).then_some(value);
        let numbers = json!({
            "old": if_any(self.means[OLD]),
            "new": if_any(self.means[NEW]),
            "change": if_any(self.estimate.mean),
            "interval": self.interval(),
            "pairs": self.estimate.pairs,
        });
        described(&self.measure, numbers, self.example, plan)
    }
}

impl LoneFinding {
    fn lines(&self, plan: &ComparisonPlan) -> ReportLines {
        let mean = number(&self.measure, self.mean, self.mean.abs() / 10.0, false);
        let size = match self.measure {
            Measure::Choice(..) if self.example.is_none() => "never chosen".into(),
            Measure::Choice(..) => format!("{mean} of its decisions"),
            Measure::Brain(_) => format!("{mean} of games"),
            _ => format!("{mean} on average"),
        };
        let line =
            format!("{} is only in the {} version: {size}", label(&self.measure), VERSION_NAMES[self.side]);
        let shares = self
            .options
            .iter()
            .map(|(name, share)| format!("{name} {}", number(&self.measure, *share, *share, false)));
        let shares = Vec::from_iter(shares).join(", ");
        [(ReportEmphasis::Change, line)]
            .into_iter()
            .chain((!shares.is_empty()).then(|| (ReportEmphasis::Plain, format!("  it chose {shares}"))))
            .chain(self.example.map(|it| it.line(plan, self.side)))
            .collect()
    }

    fn to_json(&self, plan: &ComparisonPlan) -> Value {
        let mut numbers = json!({ "only": VERSION_NAMES[self.side], "mean": self.mean });
        if matches!(self.measure, Measure::Brain(_)) {
            numbers["options"] = self.options.iter().cloned().collect();
        }
        described(&self.measure, numbers, self.example, plan)
    }
}

impl Example {
    fn command(&self, plan: &ComparisonPlan, side: usize) -> Option<String> {
        let actor = self.actor.map(|actor| format!(" --inspect {actor}")).unwrap_or_default();
        let start = plan.versions[side].command.as_ref()?;
        Some(format!("{start} --seed {} --turn {}{actor}", self.seed, self.turns[side]))
    }

    /// If that version cannot be shown, the new one shows what happens in its place.
    fn line(&self, plan: &ComparisonPlan, side: usize) -> (ReportEmphasis, String) {
        let command = self.command(plan, side).or_else(|| self.command(plan, NEW));
        let place = || format!("seed {}, turn {}", self.seed, self.turns[side]);
        (ReportEmphasis::Aside, format!("  {}", command.unwrap_or_else(place)))
    }

    fn to_json(self, plan: &ComparisonPlan) -> Value {
        let [old, new] = [OLD, NEW].map(|side| self.command(plan, side));
        json!({ "seed": self.seed, "turn": self.turns[NEW], "actor": self.actor, "old": old, "new": new })
    }
}

fn described(measure: &Measure, numbers: Value, example: Option<Example>, plan: &ComparisonPlan) -> Value {
    let mut all = json!({ "kind": measure.kind(), "name": measure.name() });
    if let Measure::Choice(brain, _) = measure {
        all["brain"] = json!(brain);
    }
    numbers.as_object().into_iter().flatten().for_each(|(key, value)| all[key] = value.clone());
    example.into_iter().for_each(|example| all["watch"] = example.to_json(plan));
    all
}

fn label(measure: &Measure) -> String {
    match measure {
        Measure::Turns => "length in turns".into(),
        Measure::Errors => "games with errors".into(),
        Measure::Recorded(name) => format!("games that record {name}"),
        Measure::Brain(brain) => format!("brain {} in play", brain.bare()),
        Measure::Choice(brain, _) => format!("{} chose {}", brain.bare(), measure.name()),
        Measure::End(_) | Measure::Metric(_) => format!("{} {}", measure.kind(), measure.name()),
    }
}

/// With enough places to show two figures of `detail`.
fn number(measure: &Measure, value: f64, detail: f64, is_signed: bool) -> String {
    let (scale, unit) = if measure.is_share() { (100.0, "%") } else { (1.0, "") };
    let (value, sign) = (value * scale, if is_signed && value > 0.0 { "+" } else { "" });
    let places = if detail > 0.0 { 1.0 - (detail * scale).log10().floor() } else { 0.0 };
    match places > 8.0 || value.abs() >= 1e12 {
        true => format!("{sign}{value:.2e}{unit}"),
        false => format!("{sign}{value:.*}{unit}", places.max(0.0) as usize),
    }
}

fn names_by_brain(findings: &[&SharedFinding]) -> ReportLines {
    let mut brains = IndexMap::<_, Vec<String>>::new();
    for SharedFinding { measure, .. } in findings {
        if let Measure::Choice(brain, _) = measure {
            brains.entry(*brain).or_default().push(measure.name());
        }
    }
    brains
        .iter()
        .map(|(brain, names)| (ReportEmphasis::Plain, format!("{}: {}", brain.bare(), names.join(", "))))
        .collect()
}

/// By the pack's id, since its folder differs between the versions.
fn error_text(problem: &Diagnostic) -> String {
    let place = problem.place.as_ref().map(|at| format!("{}:{}:{}: ", at.file.pack, at.file.path, at.line));
    place.unwrap_or_default() + &problem.message
}
