//! Everything that lasts, as plain data. It refers to definitions only by name.

use std::collections::BTreeMap;
use std::io::BufWriter;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::things::Things;
use super::{Entrants, Memory, Thing};
use crate::defs::{Fact, Id, Name, Text};
use crate::grid::{BitGrid, Pos, Size};
use crate::random::{self, Stream};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub game: Name,
    pub seed: u64,
    /// The params that were set from outside. The others read through to the game's definition.
    pub params: BTreeMap<Text, Fact>,
    pub entrants: Entrants,
    /// The turn under way, or the last one played.
    pub turn: u32,
    /// How often memories have aged: the same as `turn` during a turn, and one more between turns.
    pub clock: u32,
    pub player: Option<Id>,
    pub level: Level,
    pub vars: BTreeMap<Fact, Fact>,
    pub metrics: IndexMap<Text, f64>,
    pub outcome: Option<Text>,
    /// The other levels that have been visited. Copies of the state share them until they change.
    pub(super) frozen: Vec<Arc<Level>>,
    pub(super) next_id: Id,
    pub(super) stream: Stream,
    /// Who has yet to act, if the turn is paused for a human.
    pub(super) round: Option<Round>,
    pub(super) exit: Option<Exit>,
}

impl State {
    pub(super) fn new(game: Name, seed: u64, params: BTreeMap<Text, Fact>, level: Level) -> State {
        State {
            game,
            seed,
            params,
            entrants: Entrants::new(),
            turn: 0,
            clock: 0,
            player: None,
            level,
            vars: BTreeMap::new(),
            metrics: IndexMap::new(),
            outcome: None,
            frozen: vec![],
            next_id: 1,
            stream: random::stream(seed, "world"),
            round: None,
            exit: None,
        }
    }

    /// A hash of all of it, the same in every process.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        rmp_serde::encode::write(&mut BufWriter::new(&mut hasher), self).expect("a hasher accepts any state");
        hasher.digest()
    }

    pub fn is_mid_turn(&self) -> bool {
        self.round.is_some()
    }

    /// The running level, then the frozen ones.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        std::iter::once(&self.level).chain(self.frozen.iter().map(Arc::as_ref))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    pub id: Name,
    /// Its id, with the number of the copy if it has one, as in `base:cave#2`.
    pub name: Text,
    pub terrain: Terrain,
    pub teams: BTreeMap<Text, Memory>,
    pub(super) things: Things,
    pub(super) amounts: BTreeMap<Text, Vec<f64>>,
    /// By the turn in which they fire, oldest first.
    pub(super) timers: BTreeMap<u32, Vec<Timer>>,
    /// The cells that the player and each explorer have seen.
    pub(super) explored: BTreeMap<Id, BitGrid>,
    /// Each cell's place in the palette when the player last saw it. Empty until it first looks.
    pub(super) remembered: Vec<u16>,
    /// Where the player arrives: its start, and later the cell from which it left.
    pub(super) arrival: Pos,
    pub(super) frozen_at: u32,
    /// The facts that the player could not take away with it.
    pub(super) left_behind: Memory,
}

impl Level {
    pub(super) fn new(id: Name, name: Text, terrain: Terrain, arrival: Pos) -> Level {
        Level {
            id,
            name,
            terrain,
            teams: BTreeMap::new(),
            things: Things::default(),
            amounts: BTreeMap::new(),
            timers: BTreeMap::new(),
            explored: BTreeMap::new(),
            remembered: vec![],
            arrival,
            frozen_at: 0,
            left_behind: Memory::default(),
        }
    }

    /// Each amount that is not 0.
    pub fn amounts(&self) -> impl Iterator<Item = (&Text, Pos, f64)> {
        let cells = |(name, values): (_, &Vec<f64>)| {
            self.terrain.size.cells().zip(values.clone()).map(move |(at, value)| (name, at, value))
        };
        self.amounts.iter().flat_map(cells).filter(|(.., value)| *value != 0.0)
    }

    /// Each timer, with the turn in which it fires.
    pub fn timers(&self) -> impl Iterator<Item = (u32, &Timer)> {
        self.timers.iter().flat_map(|(&turn, due)| due.iter().map(move |timer| (turn, timer)))
    }

    /// Its actors and items, by rising id.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terrain {
    pub size: Size,
    pub(super) palette: Vec<Name>,
    /// Each cell's place in the palette.
    pub(super) cells: Vec<u16>,
}

impl Terrain {
    #[inline]
    pub fn tile(&self, at: Pos) -> Option<Name> {
        self.size.contains(at).then(|| self.palette[self.paint(at)])
    }

    /// The place in the palette of a cell on the map.
    #[inline]
    pub(super) fn paint(&self, at: Pos) -> usize {
        self.cells[self.size.index(at)].into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timer {
    pub subject: Fact,
    pub event: Text,
    pub args: Vec<Fact>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Round {
    pub actors: Vec<Id>,
    /// How many of them have had their go.
    pub done: usize,
}

/// A `go_to` that waits for the end of the turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Exit {
    pub level: Name,
    pub name: Text,
    pub arrive: Option<Name>,
}
