//! What the workbench shows, as plain data. Its parts change at different times, so each can be sent by itself.

use serde::Serialize;

use super::event::Overlay;
use crate::defs::{Color, Id};
use crate::ui::frame::{MapView, TextLine};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Workbench {
    pub transport: Transport,
    pub timeline: Timeline,
    /// The inspected creature's part of the timeline.
    pub band: Option<BandView>,
    pub metrics: Vec<NumberPlot>,
    pub creatures: CreatureList,
    pub mind: Option<MindView>,
    pub source: Option<SourceText>,
    pub switches: Vec<(Overlay, bool)>,
    pub breakpoints: Vec<BreakpointRow>,
    pub console: Vec<ConsoleExchange>,
    pub params: Vec<ParamControl>,
    pub comparison: Option<ComparisonView>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Transport {
    pub turn: u32,
    /// The turn that a slow jump is on its way to.
    pub heading_for: Option<u32>,
    pub is_in_past: bool,
    /// Nothing if the game moves only when the player does.
    pub is_playing: Option<bool>,
    /// Turns a second.
    pub rate: u32,
    /// Whether it is a recording, which cannot be changed.
    pub is_recording: bool,
}

/// Its turns are shown in columns. The band and the plots have an item for each.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timeline {
    /// The first and the last turn that it can show.
    pub whole: (u32, u32),
    pub shown: (u32, u32),
    pub turns_per_column: u32,
    /// At most one of each kind for a column.
    pub marks: Vec<TimelineMark>,
    /// The turn up to which the marks and the metrics are known, while that is well short of the end.
    pub read_up_to: Option<u32>,
    /// Why something is missing.
    pub caveat: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    Reload,
    /// A param, or a line at the console.
    Change,
    Level,
    Loop,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimelineMark {
    pub kind: MarkKind,
    pub turn: u32,
    pub until: u32,
    pub text: String,
    pub actor: Option<Id>,
    /// How many more of its kind begin in its column.
    pub others: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BandView {
    /// The paths of options. A name's place stays the same, so it can pick a colour.
    pub names: Vec<String>,
    /// Places among the names, each with the number of turns in which it was chosen. Nothing if not read yet.
    pub columns: Vec<Option<Vec<(usize, u32)>>>,
    /// The same for all the columns together, the commonest first.
    pub totals: Vec<(usize, u32)>,
    pub scores: Vec<NumberPlot>,
    pub considered: Vec<NumberPlot>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NumberPlot {
    pub name: String,
    /// The lowest and the highest value in each column.
    pub columns: Vec<Option<(f64, f64)>>,
    /// The value in the turn that is shown, or at the creature's last decision before that.
    pub now: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CreatureList {
    pub filter: String,
    pub rows: Vec<CreatureRow>,
    /// How many match, which may be more than are listed.
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CreatureRow {
    pub id: Id,
    pub glyph: char,
    pub color: Color,
    pub name: String,
    /// What it chose last.
    pub choice: String,
    pub is_inspected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MindView {
    pub actor: Id,
    pub title: String,
    /// The turn and the action, and anything that is odd about them.
    pub summary: Vec<TextLine>,
    pub tree: Vec<MindRow>,
    pub is_unfolded: bool,
    /// Whether the source stays at an option that the user has picked.
    pub is_pinned: bool,
    /// Each drawing's name, and whether it is on the map.
    pub drawings: Vec<(String, bool)>,
    pub legend: Option<TextLine>,
    /// Its notes, its memories, what it saw and its stats.
    pub facts: Vec<FactGroup>,
    /// The lines of the source that this decision went through.
    pub lines: Vec<LitLine>,
    /// The line of the source to look at.
    pub line: Option<u32>,
}

/// The brain, one of its options, or a count of those that are folded away.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MindRow {
    pub depth: usize,
    /// The names from the root down, which is empty for the brain. A count has none.
    pub path: Option<String>,
    pub name: String,
    pub target: String,
    /// The kind of node that it runs.
    pub node: Option<&'static str>,
    pub glow: Glow,
    /// The verdict, with any result.
    pub verdict: String,
    /// The score, and its share of the best.
    pub score: Option<(f64, f64)>,
    pub considered: Vec<(String, String)>,
    /// In how many consecutive turns of the creature's it has been chosen.
    pub streak: u32,
    /// Nothing if no breakpoint can be set on it.
    pub has_breakpoint: Option<bool>,
    pub is_pointed_at: bool,
}

/// How a decision lights an option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Glow {
    /// The decision did not come to it.
    #[default]
    Unvisited,
    /// It was not on offer.
    Closed,
    /// It was on offer, but lost.
    Passed,
    CouldNotAct,
    Succeeded,
    Chosen,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FactGroup {
    pub title: String,
    pub facts: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LitLine {
    pub line: u32,
    pub glow: Glow,
    pub note: String,
}

/// A file as it was when the decision was made.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SourceText {
    pub path: String,
    /// The number of the first line. Of a very long file, there is only a part.
    pub first: u32,
    pub lines: Vec<String>,
    /// Whether the file has been edited since.
    pub is_outdated: bool,
    pub is_on_disk: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BreakpointRow {
    /// What removes it.
    pub text: String,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConsoleExchange {
    pub line: String,
    pub answer: String,
    pub has_failed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ParamControl {
    pub name: String,
    pub value: String,
    /// The value that the game's file gives it.
    pub default: String,
    pub input: ParamInput,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ParamInput {
    Slider { low: f64, high: f64, step: f64 },
    Switch,
    Choice { values: Vec<String> },
    Text,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ComparisonView {
    /// The first difference, or how the search stands.
    pub headline: String,
    pub is_searching: bool,
    /// Whether earlier turns are left that could be searched.
    pub can_widen: bool,
    pub sides: Option<ComparedSides>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ComparedSides {
    pub turns: (u32, u32),
    pub turn: u32,
    pub is_playing: bool,
    pub old: ComparedSide,
    pub new: ComparedSide,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ComparedSide {
    /// The cells that the other side has otherwise are tinted.
    pub map: MapView,
    /// Of the creature that was first to differ.
    pub summary: Vec<TextLine>,
    pub tree: Vec<MindRow>,
    /// The outcome, the metrics and that creature's stats, where the two sides differ.
    pub differences: Vec<(String, String)>,
}
