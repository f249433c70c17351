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
    /// The game whose player, rules, keys and params the scenario uses.
    pub game: Option<Ref>,
    /// A level to play, in place of a `map`. The default is the game's first.
    pub level: Option<Ref>,
    /// A seed, or a range such as `1..20`. The default is 1.
    pub seeds: Option<Parsed<Seeds>>,
    /// How many turns it lasts. By default it lasts until its `keys` are used up, or for 10 turns without `keys`.
    pub turns: Option<Turn>,
    /// The keys that the player presses. After the last key, the player waits.
    pub keys: String,
    /// If true, the player's own brain plays.
    pub autoplay: bool,
    /// If true, it is a moment from the middle of a game: `on_start` and the first `on_spawn`s do not run.
    pub under_way: bool,
    /// A saved moment to start from. The key `C` writes this during a game. Turns are counted from that moment.
    pub state: Option<At<String>>,
    /// Lua to run before the first turn, with `world` and `thing(id)`.
    pub setup: Option<At<String>>,
    pub expect: Vec<At<ExpectationSpec>>,
}

/// Some claims, and when they should be true. A number may also be a comparison, such as "< 3".
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExpectationSpec {
    /// Who the claims are about: an id, `player`, or a tag. A tag means any one thing that has it.
    #[schemars(with = "Option<Parsed<()>>")]
    pub actor: Option<Ref>,
    /// Its cell.
    pub at: Option<CellSpec>,
    /// A tag of the tile under it.
    pub on: Option<Ref>,
    /// Its distance from the player, an id, or the nearest thing with a tag, such as `{ player: "< 2" }`.
    pub distance: IndexMap<Ref, Data>,
    /// An option that it chose in the turn, or a path such as `hunt/bite`.
    pub chose: Option<String>,
    /// An action that it did in the turn.
    pub did: Option<Ref>,
    /// A bucket of its memory that holds a fact. `shared.NAME` is a bucket of its team's memory.
    pub remembers: Option<String>,
    /// The fact that the bucket in `remembers` must hold. A position is `[x, y]`.
    pub fact: Option<Data>,
    /// A tag of something that it carries.
    pub carries: Option<Ref>,
    pub stats: IndexMap<Ref, Data>,
    /// How many things match the other claims. `count: 0` means that there are none.
    pub count: Option<Data>,
    /// Part of a message that was logged in the turn.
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
    /// The claims are true at least once, in this turn or earlier.
    pub within: Option<Turn>,
    /// The claims are true at the end of this turn.
    pub turn: Option<Turn>,
    /// The expectation passes if it is met in at least this share of the seeds, from 0 to 1. The default is 1.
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
        let wrong = || {
            Diagnostic::new(format!("`{text}` is not a range of seeds")).help("write a range such as 1..100")
        };
        ends.filter(|(first, last)| first <= last).map(|(first, last)| Seeds(first..=last)).ok_or_else(wrong)
    }
}
