//! The shape of a pack's tests/*.yaml.

use std::ops::RangeInclusive;
use std::str::FromStr;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Ref;
use crate::diagnostic::Diagnostic;
use crate::grid::MAX_SIDE;
use crate::pack::{At, Data, Parsed, Whole};

/// The keys of a scenario that make its level, and those that make its game.
pub const LEVEL_KEYS: [&str; 6] = ["map", "legend", "size", "generator", "vaults", "spawns"];
pub const GAME_KEYS: [&str; 6] = ["player", "order", "movement", "params", "rules", "views"];

type Turn = Whole<1, 1_000_000>;
type CellSpec = (Whole<0, MAX_SIDE>, Whole<0, MAX_SIDE>);

/// A small game, and what should happen in it.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScenarioSpec {
    /// The game whose player, rules, keys and params it takes.
    pub game: Option<Ref>,
    /// A level to play, in place of a `map`. The default is the game's first.
    pub level: Option<Ref>,
    /// A seed, or a range such as `1..20`. The default is 1.
    pub seeds: Option<Parsed<Seeds>>,
    /// How long it lasts. The default is as long as its keys, or else 10.
    pub turns: Option<Turn>,
    /// What the player presses. After that it waits.
    pub keys: String,
    /// If true, the player's own brain plays.
    pub autoplay: bool,
    /// If true, it is a moment from the middle of a game: `on_start` and the first `on_spawn`s do not run.
    pub under_way: bool,
    /// The exact moment to start from, as `C` writes it. Turns count from there.
    pub state: Option<At<String>>,
    /// Lua to run before the first turn, with `world` and `thing(id)`.
    pub setup: Option<At<String>>,
    pub expect: Vec<At<ExpectationSpec>>,
}

/// Some claims, and when they should hold. A number may also be a comparison, such as "< 3".
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExpectationSpec {
    /// Who it is about: an id, `player`, or a tag, which means any one that has it.
    #[schemars(with = "Option<Parsed<()>>")]
    pub actor: Option<Ref>,
    /// Its cell.
    pub at: Option<CellSpec>,
    /// A tag of the tile under it.
    pub on: Option<Ref>,
    /// How far it is from the nearest of others, such as `{ player: "< 2" }`.
    pub distance: IndexMap<Ref, Data>,
    /// An option that it chose in the turn, or a path such as `hunt/bite`.
    pub chose: Option<String>,
    /// An action that it did in the turn.
    pub did: Option<Ref>,
    /// A bucket that holds a fact. `shared.NAME` is its team's.
    pub remembers: Option<String>,
    /// Which fact that is. A position is `[x, y]`.
    pub fact: Option<Data>,
    /// A tag of something that it carries.
    pub carries: Option<Ref>,
    pub stats: IndexMap<Ref, Data>,
    /// How many meet the other claims. `count: 0` says that they are gone.
    pub count: Option<Data>,
    /// Text within something that was said in the turn.
    pub message: Option<String>,
    /// Text within the status line, a bar, a panel, the open question or a row of the map.
    pub screen: Option<String>,
    /// The event of a question that was answered in the turn or is waiting, or text within it.
    pub asks: Option<String>,
    pub outcome: Option<String>,
    /// For each tile tag, a cell that has it, such as `{ door: [3, 1] }`.
    pub tile: IndexMap<Ref, CellSpec>,
    pub metrics: IndexMap<String, Data>,
    /// A Lua expression that is true, with `world`, `me` and `thing(id)`.
    pub lua: Option<String>,
    /// `end`, `ever`, `always` or `never`. The default is `ever` for `chose`, `did`, `message` and `asks`, and else `end`.
    pub when: Option<When>,
    /// It holds in one of the first so many turns.
    pub within: Option<Turn>,
    /// It holds at the end of this turn.
    pub turn: Option<Turn>,
    /// The least share of the seeds in which it is met, from 0 to 1. The default is all.
    pub share: Option<At<f64>>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum When {
    End,
    Ever,
    Always,
    Never,
}

/// `7`, or `1..20` with both ends included.
#[derive(Clone, Debug)]
pub struct Seeds(pub RangeInclusive<u64>);

impl FromStr for Seeds {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Seeds, Diagnostic> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let ends = first.trim().parse().ok().zip(last.trim_start_matches('=').trim().parse().ok());
        let wrong =
            || Diagnostic::new(format!("`{text}` is not a range of seeds")).help("write one such as 1..100");
        ends.filter(|(first, last)| first <= last).map(|(first, last)| Seeds(first..=last)).ok_or_else(wrong)
    }
}
