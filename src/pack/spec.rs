//! The shapes of content files. The doc comments here are what editors show, through the JSON Schema.

mod art;
mod generator;
mod level;
pub mod scenario;

use std::str::FromStr;
use std::sync::LazyLock;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};

pub use art::{SheetSpec, SpriteField, SpriteSpec};
pub use generator::{Caves, Chance, Common, GENERATORS, Rooms, SWITCHES, Scripted, Span, Suites};
pub use level::{CountSpec, GroupSpec, Legend, LevelSpec, MarkSpec, SpawnTableSpec, Vault, Weight};

use super::{At, Data, ListOr, OneOr, Parsed, Section, Whole};
use crate::defs::{Color, Glyph, Knowledge, MAX_COST, MAX_SPEED, Order, Reach, Relation};
use crate::diagnostic::Diagnostic;
use crate::grid::MAX_SIDE;

pub const DEFAULT_SPEED: i32 = 100;
pub const DEFAULT_SIGHT: u16 = 8;

/// A bare name or a full id.
pub type Ref = At<String>;

/// A tile of terrain.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tile {
    /// What players call it. The default is its id, with spaces.
    pub name: Option<String>,
    /// A sentence, shown when the player looks at it.
    pub description: Option<String>,
    /// One character. Quote `#`, `@`, `~` and other punctuation.
    #[serde(deserialize_with = "written")]
    pub glyph: Option<Parsed<Glyph>>,
    /// A name such as `green`, or "#rrggbb" in quotes.
    #[serde(deserialize_with = "written")]
    pub color: Option<Parsed<Color>>,
    /// The colour behind it, and behind whatever stands on it.
    #[serde(deserialize_with = "written")]
    pub background: Option<Parsed<Color>>,
    /// A PNG under art/, such as `orc`, or a cell of one, such as `tiles#17` or "tiles#3,2". The browser draws it.
    pub sprite: SpriteField,
    /// The tile whose sprite is drawn beneath this one's, such as the floor under a door.
    pub under: Option<Ref>,
    /// Whether it stops those who do not pass it.
    pub solid: bool,
    /// Whether it blocks sight.
    pub opaque: bool,
    /// How much paths dislike it. The default is 1.
    pub cost: Option<At<f64>>,
    pub tags: Vec<Ref>,
    /// Scripts under scripts/rules/ that hear its events.
    pub rules: Vec<Ref>,
    /// The tile that it can become, as a closed door does. Maps then count it as a way through.
    pub opens_to: Option<Ref>,
}

/// An actor or an item. Items never act or block.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KindSpec {
    /// What players call it. The default is its id, with spaces.
    pub name: Option<String>,
    /// A sentence, shown when the player looks at it.
    pub description: Option<String>,
    /// One character. Quote `#`, `@`, `~` and other punctuation.
    #[serde(deserialize_with = "written")]
    pub glyph: Option<Parsed<Glyph>>,
    /// A name such as `green`, or "#rrggbb" in quotes.
    #[serde(deserialize_with = "written")]
    pub color: Option<Parsed<Color>>,
    /// A PNG under art/, such as `orc`, or a cell of one, such as `tiles#17` or "tiles#3,2". The browser draws it.
    pub sprite: SpriteField,
    /// Energy gained per turn. An action usually costs 100, which is the default.
    pub speed: Option<At<Whole<0, MAX_SPEED>>>,
    /// A radius, or `all`, which ignores walls too. The default is 8.
    pub sight: Option<Parsed<Reach>>,
    /// Narrows its sight to so many degrees around its `facing`. The default is 360.
    pub fov: Option<Whole<1, 360>>,
    /// With `seen`, its paths, fields and `tile_is` use the terrain as it last saw it. The default is `all`.
    pub knows: Option<Knowledge>,
    /// If false, it shares a cell with anything. The default is true.
    pub blocks: Option<At<bool>>,
    /// Tags of solid tiles that it can enter.
    pub passes: Vec<Ref>,
    /// Its own price for an action, such as `move: 150`.
    pub costs: IndexMap<Ref, Whole<0, MAX_COST>>,
    /// Actors of one team are allies and share a memory. Those of different teams are enemies.
    pub team: Option<String>,
    /// Its own name is always a tag too.
    pub tags: Vec<Ref>,
    /// A script under scripts/brains/. Without one it waits.
    pub brain: Option<Ref>,
    /// Scripts under scripts/rules/ that hear its events.
    pub rules: Vec<Ref>,
    pub stats: Stats,
}

/// Values, or rolls: `{ whole: [2, 4] }`, `{ between: [0.2, 0.8] }` or `{ one_of: [a, b] }`.
pub type Stats = IndexMap<Ref, At<Data>>;

/// Something to play or watch.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GameSpec {
    /// One line, shown in the list of games.
    pub description: Option<String>,
    /// The first level.
    pub start: Option<Ref>,
    /// The actor that the player is. Without one the game is watched.
    pub player: Option<Ref>,
    pub order: Option<Order>,
    /// Tags. Within a round, those with an earlier one act first, and those with none last.
    pub phases: Vec<Ref>,
    /// 8, which is the default, or 4.
    pub movement: Option<At<i64>>,
    /// Values that scripts read as `world.params`, and that `--set` overrides.
    pub params: IndexMap<String, Data>,
    /// For a param that is text, each value that it may have and what comes with it.
    pub presets: IndexMap<Ref, IndexMap<String, PresetSpec>>,
    /// Scripts under scripts/rules/ that hear every event.
    pub rules: Vec<Ref>,
    /// For each key an action, a list of an action and its prompts, or a map with `action` and `args`.
    pub keys: IndexMap<At<String>, OneOr<Ref, ListOr<Ref, BindingSpec>>>,
    /// The player's stats, or metrics, to keep on screen.
    pub hud: Vec<Ref>,
    /// Scripts under scripts/views/ that draw over the map, on the status line and at the side.
    pub views: Vec<Ref>,
    /// A PNG under art/ with 16 rows of 16 characters, in the order of code page 437. The browser draws glyphs with it.
    pub font: Option<Ref>,
    /// Stats to show beside each thing in the list of what is in view.
    pub labels: Vec<Ref>,
    /// The tag of those who interrupt travel and auto-explore. The default is `enemy`.
    pub danger: Option<Ref>,
    /// Turns a second. With it the game runs in real time, and a missing key is a wait.
    pub tick_rate: Option<Whole<1, 1000>>,
    /// For each team, how it regards other teams, as in `deer: { hares: neutral }`. It is one-way.
    pub relations: IndexMap<String, IndexMap<String, Relation>>,
    /// The teams for which `--side` and `wyrmind arena` enter brains. One wins if the outcome is its name.
    pub sides: IndexMap<At<String>, SideSpec>,
}

/// What a key does.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BindingSpec {
    pub action: Option<Ref>,
    /// The action's first arguments. `move` and `face` take a direction as `[x, y]`.
    pub args: Vec<Data>,
    /// What to ask the player for after those: direction, cell, actor or item.
    pub prompts: Vec<Ref>,
    /// What the list of keys says. The default is the action and its arguments.
    pub help: Option<String>,
}

/// A team for which a brain can be entered.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SideSpec {
    /// The tag of the team's actors that run the brain. The default is all of them.
    pub actors: Option<Ref>,
    /// All that they may choose besides `wait`, whoever decides for them. The default is any action.
    pub actions: Option<Vec<Ref>>,
    /// The steps that an entered brain may use in a decision, on average.
    pub steps: Option<Whole<1, 1_000_000>>,
}

/// What comes with one value of a param.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PresetSpec {
    /// The first level, in place of the game's.
    pub start: Option<Ref>,
    /// Values in place of the game's. `--set` still overrides them.
    pub params: IndexMap<Ref, Data>,
}

/// Reads a field that may be absent but not empty, since an unquoted `#` leaves it so.
fn written<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

impl FromStr for Reach {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Reach, Diagnostic> {
        match text.parse::<f64>() {
            Ok(radius) if radius.fract() == 0.0 && (0.0..=MAX_SIDE.into()).contains(&radius) => {
                Ok(Reach::Radius(radius as u16))
            }
            _ if text.eq_ignore_ascii_case("all") => Ok(Reach::All),
            _ => Err(Diagnostic::new(format!("`{text}` cannot be a sight"))
                .help(format!("use a whole number from 0 to {MAX_SIDE}, or `all`"))),
        }
    }
}

/// The schema of one definition of a section.
pub fn schema(section: Section, generator: &mut SchemaGenerator) -> Schema {
    match section {
        Section::Sheets => SheetSpec::json_schema(generator),
        Section::Tiles => Tile::json_schema(generator),
        Section::Actors | Section::Items => KindSpec::json_schema(generator),
        Section::Vaults => Vault::json_schema(generator),
        Section::SpawnTables => SpawnTableSpec::json_schema(generator),
        Section::Levels => LevelSpec::json_schema(generator),
        Section::Games => GameSpec::json_schema(generator),
    }
}

/// The keys that a definition of a section takes.
pub fn fields(section: Section) -> &'static [String] {
    static FIELDS: LazyLock<[Vec<String>; Section::ALL.len()]> = LazyLock::new(|| {
        Section::ALL.map(|section| {
            let schema = schema(section, &mut SchemaGenerator::default());
            let fields = schema.get("properties").and_then(|fields| fields.as_object());
            fields.into_iter().flat_map(|fields| fields.keys().cloned()).collect()
        })
    });
    &FIELDS[section as usize]
}

/// What a patch adds to or multiplies when the definition leaves a number out.
pub fn default_number(section: Section, path: &str) -> Option<f64> {
    match (section, path) {
        (Section::Actors, "speed") => Some(DEFAULT_SPEED.into()),
        (Section::Actors, "sight") => Some(DEFAULT_SIGHT.into()),
        (Section::Actors, "fov") => Some(360.0),
        (Section::Tiles, "cost") => Some(1.0),
        (Section::Vaults, "weight") => Some(1.0),
        (Section::Levels, _) if path.starts_with("spawns.") || path.starts_with("vaults.") => Some(0.0),
        _ => None,
    }
}

/// Whether the field at this path holds only whole numbers.
pub(super) fn is_whole(path: &str) -> bool {
    matches!(path.split('.').next(), Some("speed" | "sight" | "fov" | "costs" | "spawns" | "vaults" | "size"))
        || path.starts_with("entries.") && (path.ends_with(".count") || path.contains(".with."))
        || matches!(
            path.strip_prefix("params."),
            Some("room_size" | "suite_size" | "gap" | "smoothing" | "smallest" | "calm")
        )
}
