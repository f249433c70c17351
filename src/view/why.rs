//! A decision in words, for the inspector, `wyrmind why` and failed scenarios.

use super::diagram::rounded;
use super::option_tree::{Detail, TreeRow, option_tree};
use crate::defs::Fact;
use crate::diagnostic::{Place, printable};
use crate::sim::{Decision, Diagram, Recollection, Shown, Verdict, Weighed};

const BAR_CELLS: usize = 5;
const MAX_VALUE_CHARS: usize = 40;
/// How many items a folded list keeps: a bucket's facts, and those of any other list.
const MAX_FACTS: usize = 3;
const MAX_ITEMS: usize = 6;

/// What a line is, so that a screen can colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Heading,
    Plain,
    Chosen,
    Faint,
    Trouble,
}

/// One line: what it is about on the left, and its value on the right.
#[derive(Clone, Debug)]
pub struct WhyLine {
    pub emphasis: Emphasis,
    pub label: String,
    pub value: String,
    /// If it is an option's: its place in the decision's options, and where it is written.
    pub option: Option<(usize, Place)>,
}

impl WhyLine {
    pub fn new(emphasis: Emphasis, label: impl AsRef<str>, value: impl AsRef<str>) -> WhyLine {
        WhyLine {
            emphasis,
            label: printable(label.as_ref()).into(),
            value: printable(value.as_ref()).into(),
            option: None,
        }
    }
}

/// What it did, and the tree of options behind that.
pub fn weighing(decision: &Decision, detail: Detail) -> Vec<WhyLine> {
    let mut lines =
        vec![WhyLine::new(Emphasis::Heading, format!("Turn {}: {}", decision.turn, decision.action), "")];
    let emphasis = if decision.refusal.is_some() { Emphasis::Trouble } else { Emphasis::Plain };
    lines.extend(decision.reason.iter().map(|reason| WhyLine::new(emphasis, reason, "")));
    let scores = decision.options.iter().filter_map(|option| option.score.flatten());
    let full = scores.filter(|score| score.is_finite()).fold(1.0, f64::max);
    lines.extend(shown_lines(&decision.shown, 0, detail));
    for row in option_tree(&decision.options, detail) {
        match row {
            TreeRow::Option(at) => {
                let option = &decision.options[at];
                lines.push(WhyLine {
                    option: Some((at, option.place.clone())),
                    ..option_line(option, full, detail)
                });
                lines.extend(shown_lines(&option.shown, usize::from(option.depth) + 1, detail));
            }
            TreeRow::Fold { depth, count, noun } => {
                lines.push(fold_line(usize::from(depth) + 1, count, noun))
            }
        }
    }
    let notes = folded(&decision.notes, detail, 0, |note| WhyLine::new(Emphasis::Plain, note, ""));
    lines.extend(section("Notes", notes));
    lines
}

pub fn sightings(decision: &Decision, detail: Detail) -> Vec<WhyLine> {
    let seen = folded(&decision.saw, detail, 0, |(id, name, at)| {
        WhyLine::new(Emphasis::Plain, format!("{name} {id}"), at.to_string())
    });
    section("Saw", seen)
}

pub fn memories(recollections: &[Recollection], detail: Detail) -> Vec<WhyLine> {
    let mut lines = vec![];
    for facts in recollections.chunk_by(|a, b| (a.is_shared, &a.bucket) == (b.is_shared, &b.bucket)) {
        let bucket = format!("{}{}", if facts[0].is_shared { "team " } else { "" }, facts[0].bucket);
        let (shown, hidden) = facts.split_at(detail.shown(facts.len(), MAX_FACTS));
        lines.extend(shown.iter().map(|Recollection { fact, ttl, .. }| {
            let ttl = if ttl.is_finite() { format!("ttl {ttl}") } else { "for ever".into() };
            WhyLine::new(Emphasis::Plain, format!("{bucket}: {}", describe(fact, detail)), ttl)
        }));
        lines.extend(hidden.first().map(|_| fold_line(0, hidden.len(), &format!("more in {bucket}"))));
    }
    section("Memory", lines)
}

/// The whole decision as plain text, with the file and line of each option.
pub fn text(decision: &Decision) -> String {
    let full = Detail::Full;
    columns(
        &[weighing(decision, full), sightings(decision, full), memories(&decision.memories, full)].concat(),
    )
}

/// Lines as plain text, with their values and places one below another.
pub fn columns(lines: &[WhyLine]) -> String {
    let width = |part: fn(&WhyLine) -> &String| {
        lines
            .iter()
            .filter(|line| !line.value.is_empty())
            .map(|line| part(line).chars().count())
            .max()
            .unwrap_or(0)
            .min(48)
    };
    let (labels, values) = (width(|line| &line.label), width(|line| &line.value));
    let show = |WhyLine { emphasis, label, value, option }: &WhyLine| {
        let indent = if *emphasis == Emphasis::Heading { "" } else { "  " };
        let place = option.as_ref().map(|(_, place)| place.to_string()).unwrap_or_default();
        format!("{indent}{label:labels$}  {value:values$}  {place}").trim_end().to_string() + "\n"
    };
    lines.iter().map(show).collect()
}

fn section(heading: &str, body: Vec<WhyLine>) -> Vec<WhyLine> {
    body.first().map(|_| WhyLine::new(Emphasis::Heading, heading, "")).into_iter().chain(body).collect()
}

fn folded<T>(items: &[T], detail: Detail, depth: usize, line: impl Fn(&T) -> WhyLine) -> Vec<WhyLine> {
    let (shown, hidden) = items.split_at(detail.shown(items.len(), MAX_ITEMS));
    shown.iter().map(line).chain(hidden.first().map(|_| fold_line(depth, hidden.len(), "more"))).collect()
}

fn fold_line(depth: usize, count: usize, noun: &str) -> WhyLine {
    WhyLine::new(Emphasis::Faint, format!("{:indent$}… {count} {noun}", "", indent = 2 * depth), "")
}

fn option_line(option: &Weighed, full: f64, detail: Detail) -> WhyLine {
    let (emphasis, mark) = match option.verdict {
        Verdict::Chosen | Verdict::Followed => (Emphasis::Chosen, '>'),
        Verdict::Failed => (Emphasis::Trouble, '!'),
        Verdict::Passed | Verdict::Done | Verdict::Succeeded | Verdict::TimedOut | Verdict::CouldNotAct => {
            (Emphasis::Plain, ' ')
        }
        _ => (Emphasis::Faint, ' '),
    };
    let value = match (option.score, option.verdict) {
        (Some(Some(score)), Verdict::CouldNotAct) => format!("{score:.3} could not act"),
        (Some(Some(score)), _) => format!("{score:.3} {}", bar(score / full)),
        (None, Verdict::NotOnOffer) => "when: false".into(),
        (_, verdict) if !matches!(option.result, Fact::Nil | Fact::Bool(true)) => {
            format!("{}: {}", verdict.describe(), describe(&option.result, detail))
        }
        (_, verdict) => verdict.describe().into(),
    };
    let target = if option.target == Fact::Nil { String::new() } else { format!(" {}", option.target) };
    let label =
        format!("{:indent$}{mark} {}{target}", "", option.name, indent = 2 * usize::from(option.depth));
    WhyLine::new(emphasis, label, value)
}

/// What was considered and drawn.
fn shown_lines(shown: &Shown, depth: usize, detail: Detail) -> Vec<WhyLine> {
    let line = |mark: char, name: &str, value: String| {
        WhyLine::new(Emphasis::Faint, format!("{:indent$}{mark} {name}", "", indent = 2 * depth), value)
    };
    let considered =
        folded(&shown.considered, detail, depth, |(name, value)| line('·', name, describe(value, detail)));
    let drawn = folded(&shown.drawings, detail, depth, |Diagram { name, cells }| {
        let count = match cells.count() {
            1 => "1 cell".into(),
            count => format!("{count} cells"),
        };
        let range = cells.range().map(|(low, high)| format!("{} to {}", rounded(low), rounded(high)));
        line(
            '▦',
            name,
            match (range, detail) {
                (Some(range), Detail::Folded) => range,
                (Some(range), Detail::Full) => format!("{count}, {range}"),
                (None, _) => count,
            },
        )
    });
    [considered, drawn].concat()
}

/// A value in words. Folded, it fits beside its label, and a long table says how long it is.
pub fn describe(value: &Fact, detail: Detail) -> String {
    let text = value.to_string();
    match (text.char_indices().nth(MAX_VALUE_CHARS).filter(|_| detail == Detail::Folded), value) {
        (Some(_), Fact::Table(table)) if table.len() > 1 => format!("{{… {} items}}", table.len()),
        (Some((end, _)), _) => format!("{}…", &text[..end]),
        (None, _) => text,
    }
}

fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * (8 * BAR_CELLS) as f64).round() as usize;
    (0..BAR_CELLS)
        .map(|cell| ['·', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'][eighths.saturating_sub(8 * cell).min(8)])
        .collect()
}
