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
    /// The name that players see. The default is its id, with spaces instead of `_`.
    pub name: Option<String>,
    /// A sentence, shown when the player looks at it.
    pub description: Option<String>,
    /// The character that shows it on screen. Put `#`, `@`, `~` and other punctuation in quotes.
    #[serde(deserialize_with = "written")]
    pub glyph: Option<Parsed<Glyph>>,
    /// Its colour: a name such as `green`, or "#rrggbb" in quotes.
    #[serde(deserialize_with = "written")]
    pub color: Option<Parsed<Color>>,
    /// The colour behind it, and behind whatever stands on it.
    #[serde(deserialize_with = "written")]
    pub background: Option<Parsed<Color>>,
    /// A PNG under art/, such as `orc`, or a cell of one, such as `tiles#17` or "tiles#3,2". The browser draws it.
    pub sprite: SpriteField,
    /// The tile whose sprite is drawn beneath this one's, such as the floor under a door.
    pub under: Option<Ref>,
    /// If true, actors cannot enter it, unless their `passes` lists one of its tags.
    pub solid: bool,
    /// If true, it blocks sight.
    pub opaque: bool,
    /// The cost of crossing it when a path is planned. Paths avoid tiles with a high cost. The default is 1.
    pub cost: Option<At<f64>>,
    pub tags: Vec<Ref>,
    /// Scripts under scripts/rules/ that handle its events.
    pub rules: Vec<Ref>,
    /// The tile that it becomes when it is opened. Generators then treat it as passable, like a closed door.
    pub opens_to: Option<Ref>,
}

/// An actor or an item. Items never act or block.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KindSpec {
    /// The name that players see. The default is its id, with spaces instead of `_`.
    pub name: Option<String>,
    /// A sentence, shown when the player looks at it.
    pub description: Option<String>,
    /// The character that shows it on screen. Put `#`, `@`, `~` and other punctuation in quotes.
    #[serde(deserialize_with = "written")]
    pub glyph: Option<Parsed<Glyph>>,
    /// Its colour: a name such as `green`, or "#rrggbb" in quotes.
    #[serde(deserialize_with = "written")]
    pub color: Option<Parsed<Color>>,
    /// A PNG under art/, such as `orc`, or a cell of one, such as `tiles#17` or "tiles#3,2". The browser draws it.
    pub sprite: SpriteField,
    /// The energy that it gains in each turn. The default is 100, and an action usually costs 100.
    pub speed: Option<At<Whole<0, MAX_SPEED>>>,
    /// How far it sees: a radius in cells, or `all` to see everything, even through walls. The default is 8.
    pub sight: Option<Parsed<Reach>>,
    /// Its field of view in degrees, centred on its `facing`. The default is 360.
    pub fov: Option<Whole<1, 360>>,
    /// With `seen`, its paths, fields and `tile_is` use the terrain as it last saw it. The default is `all`.
    pub knows: Option<Knowledge>,
    /// If false, it can share a cell with anything. The default is true.
    pub blocks: Option<At<bool>>,
    /// Tags of solid tiles that it can enter.
    pub passes: Vec<Ref>,
    /// The energy that each action costs for this actor, such as `move: 150`.
    pub costs: IndexMap<Ref, Whole<0, MAX_COST>>,
    /// Actors of one team are allies and share a memory. Actors of different teams are enemies.
    pub team: Option<String>,
    /// Words that scripts can search for, as in `me:see("monster")`. Its own name is always a tag too.
    pub tags: Vec<Ref>,
    /// A script under scripts/brains/. Without a brain, the actor only waits.
    pub brain: Option<Ref>,
    /// Scripts under scripts/rules/ that handle its events.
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
    /// The actor that the player controls. Without it, the game runs by itself and you watch.
    pub player: Option<Ref>,
    pub order: Option<Order>,
    /// A list of tags. In each round, actors act in the order of their tags here. Actors with none of them act last.
    pub phases: Vec<Ref>,
    /// The number of directions in which actors can move: 8 (the default) or 4.
    pub movement: Option<At<i64>>,
    /// Values that scripts read as `world.params`, and that `--set` overrides.
    pub params: IndexMap<String, Data>,
    /// For a text param: its allowed values, each with the other settings that it selects.
    pub presets: IndexMap<Ref, IndexMap<String, PresetSpec>>,
    /// Scripts under scripts/rules/ that receive every event.
    pub rules: Vec<Ref>,
    /// What each key does: an action, a list of an action and its prompts, or a map with `action` and `args`.
    pub keys: IndexMap<At<String>, OneOr<Ref, ListOr<Ref, BindingSpec>>>,
    /// The player's stats, or metrics, to keep on screen.
    pub hud: Vec<Ref>,
    /// Scripts under scripts/views/ that draw over the map, on the status line and at the side.
    pub views: Vec<Ref>,
    /// A PNG under art/ with 16 rows of 16 characters, in the order of code page 437. The browser draws glyphs with it.
    pub font: Option<Ref>,
    /// Stats to show beside each thing in the list of what is in view.
    pub labels: Vec<Ref>,
    /// Travel and auto-explore stop for actors with this tag. The default is `enemy`.
    pub danger: Option<Ref>,
    /// Turns per second. With this, the game runs in real time, and the player waits if no key is pressed.
    pub tick_rate: Option<Whole<1, 1000>>,
    /// For each team, how it regards other teams, as in `deer: { hares: neutral }`. It is one-way.
    pub relations: IndexMap<String, IndexMap<String, Relation>>,
    /// The teams whose brains `--side` and `wyrmind arena` can choose. A side wins if the outcome is its name.
    pub sides: IndexMap<At<String>, SideSpec>,
}

/// What a key does.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BindingSpec {
    pub action: Option<Ref>,
    /// The action's first arguments. `move` and `face` take a direction as `[x, y]`.
    pub args: Vec<Data>,
    /// The arguments that the player is asked for, after `args`: direction, cell, actor or item.
    pub prompts: Vec<Ref>,
    /// Its description in the list of keys. The default is the action and its arguments.
    pub help: Option<String>,
}

/// A team for which a brain can be entered.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SideSpec {
    /// The tag of the team's actors that run the brain. The default is all of them.
    pub actors: Option<Ref>,
    /// The only actions that these actors may choose, besides `wait`. The default is any action.
    pub actions: Option<Vec<Ref>>,
    /// The steps that an entered brain may use in a decision, on average.
    pub steps: Option<Whole<1, 1_000_000>>,
}

/// The settings that one value of a param selects.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PresetSpec {
    /// The first level. It replaces the game's `start`.
    pub start: Option<Ref>,
    /// Values that replace the game's params. `--set` still overrides them.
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
            _ => Err(Diagnostic::new(format!("`sight` cannot be `{text}`"))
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
