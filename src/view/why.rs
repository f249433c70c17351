//! A decision in words, for the inspector, `wyrmind why` and failed scenarios.

use crate::defs::Fact;
use crate::diagnostic::{Place, printable};
use crate::sim::{Decision, Recollection, Shown, Verdict, Weighed};

const BAR_CELLS: usize = 5;
const MAX_VALUE_CHARS: usize = 40;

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
    pub place: Option<Place>,
}

impl WhyLine {
    pub fn new(emphasis: Emphasis, label: impl AsRef<str>, value: impl AsRef<str>) -> WhyLine {
        WhyLine {
            emphasis,
            label: printable(label.as_ref()).into(),
            value: printable(value.as_ref()).into(),
            place: None,
        }
    }
}

/// What it did, and the tree of options behind that.
pub fn weighing(decision: &Decision) -> Vec<WhyLine> {
    let mut lines =
        vec![WhyLine::new(Emphasis::Heading, format!("Turn {}: {}", decision.turn, decision.action), "")];
    let emphasis = if decision.refusal.is_some() { Emphasis::Trouble } else { Emphasis::Plain };
    lines.extend(decision.reason.iter().map(|reason| WhyLine::new(emphasis, reason, "")));
    let scores = decision.options.iter().filter_map(|option| option.score.flatten());
    let full = scores.filter(|score| score.is_finite()).fold(1.0, f64::max);
    lines.extend(shown_lines(&decision.shown, 0));
    for option in &decision.options {
        lines.push(option_line(option, full));
        lines.extend(shown_lines(&option.shown, usize::from(option.depth) + 1));
    }
    section(&mut lines, "Notes", decision.notes.iter().map(|note| WhyLine::new(Emphasis::Plain, note, "")));
    lines
}

pub fn sightings(decision: &Decision) -> Vec<WhyLine> {
    let mut lines = vec![];
    let seen = decision
        .saw
        .iter()
        .map(|(id, name, at)| WhyLine::new(Emphasis::Plain, format!("{name} {id}"), at.to_string()));
    section(&mut lines, "Saw", seen);
    lines
}

pub fn memories(recollections: impl IntoIterator<Item = Recollection>) -> Vec<WhyLine> {
    let line = |Recollection { is_shared, bucket, fact, ttl }| {
        let ttl = if ttl.is_finite() { format!("ttl {ttl}") } else { "for ever".into() };
        WhyLine::new(
            Emphasis::Plain,
            format!("{}{bucket}: {fact}", if is_shared { "team " } else { "" }),
            ttl,
        )
    };
    let mut lines = vec![];
    section(&mut lines, "Memory", recollections.into_iter().map(line));
    lines
}

/// The whole decision as plain text, with the file and line of each option.
pub fn text(decision: &Decision) -> String {
    let lines = [weighing(decision), sightings(decision), memories(decision.memories.clone())].concat();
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
    let show = |WhyLine { emphasis, label, value, place }: &WhyLine| {
        let indent = if *emphasis == Emphasis::Heading { "" } else { "  " };
        let place = place.as_ref().map(ToString::to_string).unwrap_or_default();
        format!("{indent}{label:labels$}  {value:values$}  {place}").trim_end().to_string() + "\n"
    };
    lines.iter().map(show).collect()
}

fn section(lines: &mut Vec<WhyLine>, heading: &str, body: impl Iterator<Item = WhyLine>) {
    let mut body = body.peekable();
    lines.extend(body.peek().map(|_| WhyLine::new(Emphasis::Heading, heading, "")));
    lines.extend(body);
}

fn option_line(option: &Weighed, full: f64) -> WhyLine {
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
            format!("{}: {}", verdict.describe(), brief(&option.result))
        }
        (_, verdict) => verdict.describe().into(),
    };
    let target = if option.target == Fact::Nil { String::new() } else { format!(" {}", option.target) };
    let label =
        format!("{:indent$}{mark} {}{target}", "", option.name, indent = 2 * usize::from(option.depth));
    WhyLine { place: Some(option.place.clone()), ..WhyLine::new(emphasis, label, value) }
}

/// What was considered and drawn.
fn shown_lines(shown: &Shown, depth: usize) -> impl Iterator<Item = WhyLine> {
    let considered = shown.considered.iter().map(|(name, value)| ('·', name, brief(value)));
    let drawn = shown.drawings.iter().map(|drawing| {
        let cells = match drawing.cells.count() {
            1 => "1 cell".into(),
            count => format!("{count} cells"),
        };
        let range = drawing
            .cells
            .range()
            .map(|(low, high)| format!(", {} to {}", Fact::number(low), Fact::number(high)));
        ('▦', &drawing.name, cells + &range.unwrap_or_default())
    });
    considered.chain(drawn).map(move |(mark, name, value)| {
        WhyLine::new(Emphasis::Faint, format!("{:indent$}{mark} {name}", "", indent = 2 * depth), value)
    })
}

/// A value that fits beside its label.
fn brief(value: &Fact) -> String {
    let text = value.to_string();
    match text.char_indices().nth(MAX_VALUE_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * (8 * BAR_CELLS) as f64).round() as usize;
    (0..BAR_CELLS)
        .map(|cell| ['·', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'][eighths.saturating_sub(8 * cell).min(8)])
        .collect()
}
