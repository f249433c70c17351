//! What there is to show, as plain data. It says what each part means, and leaves the layout to the front end.
//!
//! No text in it has a control character or a line break, whatever a pack wrote.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::defs::{Color, RichText};
use crate::diagnostic::{SourceSnippet, printable};
use crate::grid::{Pos, Size};
pub use crate::view::NIGHT;
use crate::view::{Icon, Layers, Picture};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum UiFrame {
    Game(Box<Scene>),
    /// Text that is read in place of the game.
    Page(TextPage),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scene {
    pub status: StatusBar,
    /// It is large, and is serialised on its own.
    #[serde(skip)]
    pub map: MapView,
    /// The bars that the game's views draw.
    pub gauges: Vec<Gauge>,
    /// Their panels, which go above the interface's own.
    pub panels: Vec<TextPanel>,
    pub panel: Option<SidePanel>,
    /// The most pressing problem, which stays until it is fixed.
    pub problem: Option<TextLine>,
    /// Where that is.
    pub snippet: Option<SourceSnippet>,
    /// The latest messages, oldest first.
    pub log: Vec<TextLine>,
    /// The console's lines and their answers, while it is open.
    pub console: Option<Vec<TextLine>>,
    /// A notice, a question, what is under the cursor, or else the most useful keys.
    pub hint: Option<TextLine>,
    /// Whether a question is open, so that the hint is worth more rows.
    pub is_asking: bool,
    pub line: Option<TextField>,
    /// The question that is being asked, unless it is answered on the map.
    pub dialog: Option<Dialog>,
    /// What the user must say yes or no to. The hint says it too.
    pub confirmation: Option<String>,
    /// The keys that answer or close what is open.
    pub replies: Vec<KeyButton>,
    /// How the game ended. The first line is its heading.
    pub ending: Vec<TextLine>,
}

impl Scene {
    pub fn icons(&self) -> impl Iterator<Item = &Icon> {
        let listed = match &self.panel {
            Some(SidePanel::InView { seen, carried }) => [&seen[..], carried],
            _ => [&[][..]; 2],
        };
        let options = self.dialog.iter().flat_map(|dialog| &dialog.options).map(|option| &option.label);
        listed.into_iter().flatten().chain(options).flat_map(TextLine::spans).flat_map(|span| &span.icon)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StatusBar {
    pub level: String,
    pub turn: u32,
    /// What the game keeps on screen: its views' text, or else stats and metrics.
    pub hud: Vec<TextLine>,
    /// Whether that is from views, and so is worth more than one row.
    pub may_grow: bool,
    /// The last turn of history, while the past is shown.
    pub history_end: Option<u32>,
    pub progress: PlayState,
    /// As text, since a page's numbers cannot hold every seed.
    pub seed: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayState {
    /// It moves when the player does.
    TurnBased,
    Paused,
    /// So many turns a second.
    Running(u32),
    Over(String),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MapView {
    #[serde(skip)]
    pub picture: Picture,
    /// The same, for a front end that uses sprites.
    pub layers: Option<Layers>,
    /// The level's cell at the picture's top left.
    pub origin: Pos,
    /// How many of the level's cells each of the picture's stands for.
    pub block: Size,
    /// Whether it is the whole map, which wants all the room that there is.
    pub is_overview: bool,
    /// The picture's cell that is picked, looked at or inspected.
    pub cursor: Option<Pos>,
    /// The picture's cell that the view follows, and that nothing should cover.
    pub focus: Pos,
    pub level: LevelOutline,
    /// Whether the user has moved the view away from what it follows.
    pub is_panned: bool,
}

/// What a front end chooses its zoom by.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LevelOutline {
    pub name: String,
    pub size: Size,
    pub has_player: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Buttons {
    pub title: String,
    /// Those that are of use now.
    pub commands: Vec<CommandButton>,
    pub can_move: bool,
    /// The game's own keys.
    pub actions: Vec<KeyButton>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CommandButton {
    pub name: &'static str,
    pub label: String,
    pub help: &'static str,
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct KeyButton {
    pub label: String,
    /// The same at more length.
    pub help: String,
    /// The key's name.
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SidePanel {
    InView {
        seen: Vec<TextLine>,
        carried: Vec<TextLine>,
    },
    Metrics {
        charts: Vec<MetricChart>,
        params: Vec<TextLine>,
    },
    /// The legend is that of the drawing on the map.
    Inspector {
        title: String,
        rows: Vec<InspectorRow>,
        legend: Vec<TextLine>,
    },
    Menu {
        /// An exported game's.
        title: Option<String>,
        items: Vec<String>,
        chosen: usize,
        hint: String,
    },
}

impl SidePanel {
    /// Whether the user has opened it for a while, so that it has the side to itself.
    pub fn is_tool(&self) -> bool {
        matches!(self, SidePanel::Inspector { .. } | SidePanel::Menu { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gauge {
    pub label: String,
    /// Such as `7/10`.
    pub amount: String,
    /// How full it is, from 0 to 1.
    pub share: f64,
    pub color: Color,
}

impl Display for Gauge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{} {}", self.label, self.amount).trim())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TextPanel {
    pub title: TextLine,
    pub lines: Vec<TextLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MetricChart {
    pub name: String,
    /// Turns and values, by rising turn.
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct InspectorRow {
    pub role: TextRole,
    pub label: String,
    pub value: String,
    /// The file and line of an option.
    pub source: Option<(String, u32)>,
    pub is_pointed_at: bool,
}

/// A line that is being typed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TextField {
    pub label: String,
    pub text: String,
    /// How many characters come before the cursor.
    pub cursor: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Dialog {
    pub title: TextLine,
    pub text: Vec<TextLine>,
    /// How many rows of the text, once it is wrapped, have been scrolled past.
    pub scroll: usize,
    pub options: Vec<ListOption>,
    /// The place of the option that Enter chooses.
    pub highlighted: usize,
    /// How many rows of that option have been scrolled past: those of its label, and then of its description.
    pub detail_scroll: usize,
    pub line: Option<TextField>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ListOption {
    pub key: Option<char>,
    /// If it is disabled, this is faint and says why.
    pub label: TextLine,
    pub description: Vec<TextLine>,
    pub is_disabled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TextPage {
    pub title: &'static str,
    pub lines: Vec<TextLine>,
    /// The first line to show, unless the end would then come too soon.
    pub scroll: usize,
}

/// What a piece of text is for. The front end chooses how that looks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TextRole {
    Plain,
    Heading,
    Faint,
    Notice,
    Good,
    Chosen,
    Bad,
    /// The heading of something bad.
    Alarm,
    /// A colour that the pack chose.
    Colored(Color),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LineSpan {
    pub role: TextRole,
    pub background: Option<Color>,
    pub text: String,
    /// In place of the text, for a front end that uses sprites.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<Icon>,
}

/// One line, in spans.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TextLine(Vec<LineSpan>);

impl TextLine {
    pub fn new(role: TextRole, text: impl Display) -> TextLine {
        TextLine::default().and(role, text)
    }

    pub fn and(mut self, role: TextRole, text: impl Display) -> TextLine {
        self.0.push(LineSpan { role, background: None, text: flat(text), icon: None });
        self
    }

    /// Begins a line with an icon, or with text where that cannot be shown.
    pub fn pictured(icon: Option<Icon>, role: TextRole, text: impl Display) -> TextLine {
        TextLine(vec![LineSpan { role, background: None, text: flat(text), icon }])
    }

    /// Adds plain text on a background.
    pub fn and_on(mut self, background: Color, text: impl Display) -> TextLine {
        self.0.push(LineSpan {
            role: TextRole::Plain,
            background: Some(background),
            text: flat(text),
            icon: None,
        });
        self
    }

    /// A pack's text. `role` is for the spans that have no colour, and a faint one also dims those that have.
    pub fn rich(role: TextRole, text: &RichText) -> TextLine {
        TextLine::default().and_rich(role, text)
    }

    pub fn and_rich(mut self, role: TextRole, text: &RichText) -> TextLine {
        let dim = |color: Color| if role == TextRole::Faint { color.toward(NIGHT, 0.35) } else { color };
        self.0.extend(text.spans().iter().map(|span| LineSpan {
            role: span.color.map_or(role, |color| TextRole::Colored(dim(color))),
            background: span.background.map(dim),
            text: flat(&span.text),
            icon: None,
        }));
        self
    }

    pub fn spans(&self) -> &[LineSpan] {
        &self.0
    }
}

impl Display for TextLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

/// A pack's text as one line.
pub(super) fn flat(text: impl Display) -> String {
    printable(&text.to_string()).into_owned()
}
