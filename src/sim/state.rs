//! Everything that lasts, as plain data. It refers to definitions only by name.
//!
//! All that must know of a new field takes these types apart without `..`, so the compiler leads to each place.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use indexmap::IndexMap;

use super::amounts::Amounts;
use super::things::Things;
use super::{Frozen, Memory, Question, Relations, Thing};
use crate::defs::{Color, Fact, Glyph, Id, Name, SpriteName, Text};
use crate::grid::{BitGrid, Pos, Size};
use crate::random::{self, Stream};

#[derive(Clone, Debug)]
pub struct State {
    pub game: Name,
    pub seed: u64,
    /// The params that were set from outside. The others read through to the game's definition.
    pub params: BTreeMap<Text, Fact>,
    pub entrants: Entrants,
    /// By side, what its entered brain's tunables are set to.
    pub side_numbers: BTreeMap<Text, BTreeMap<Text, Fact>>,
    /// By side.
    pub usage: BTreeMap<Text, Usage>,
    /// The turn under way, or the last one played.
    pub turn: u32,
    /// How often memories have aged: the same as `turn` during a turn, and one more between turns.
    pub clock: u32,
    pub player: Option<Id>,
    pub level: Level,
    pub vars: Vars,
    /// The game's own copy of the facts that outlast it.
    pub profile: Vars,
    pub relations: Relations,
    pub metrics: IndexMap<Text, f64>,
    pub outcome: Option<Text>,
    /// Those that wait for an answer, oldest first.
    pub questions: VecDeque<Arc<Question>>,
    /// The other levels that have been visited.
    pub(crate) frozen: Vec<Frozen>,
    pub(crate) next_id: Id,
    pub(crate) stream: Stream,
    /// Who has yet to act, if the turn is paused for a human.
    pub(crate) round: Option<Round>,
    pub(crate) exit: Option<Exit>,
}

impl State {
    pub(super) fn new(game: Name, seed: u64, params: BTreeMap<Text, Fact>, level: Level) -> State {
        State {
            game,
            seed,
            params,
            entrants: Entrants::new(),
            side_numbers: BTreeMap::new(),
            usage: BTreeMap::new(),
            turn: 0,
            clock: 0,
            player: None,
            level,
            vars: Vars::new(),
            profile: Vars::new(),
            relations: Relations::default(),
            metrics: IndexMap::new(),
            outcome: None,
            questions: VecDeque::new(),
            frozen: vec![],
            next_id: 1,
            stream: random::stream(seed, "world"),
            round: None,
            exit: None,
        }
    }

    pub fn store(&self, store: Store) -> &Vars {
        if store == Store::Vars { &self.vars } else { &self.profile }
    }

    pub fn is_mid_turn(&self) -> bool {
        self.round.is_some()
    }

    /// How many turns have come to their end.
    pub fn turns_played(&self) -> u32 {
        self.turn.saturating_sub(self.is_mid_turn().into())
    }

    /// The running level, then the frozen ones.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        std::iter::once(&self.level).chain(self.frozen.iter().map(Frozen::level))
    }
}

#[derive(Clone, Debug)]
pub struct Level {
    pub id: Name,
    /// Its id, with the number of the copy if it has one, as in `base:cave#2`.
    pub name: Text,
    pub terrain: Terrain,
    pub teams: BTreeMap<Text, Memory>,
    pub(crate) things: Things,
    pub(crate) amounts: Amounts,
    /// By the turn in which they fire, oldest first.
    pub(crate) timers: BTreeMap<u32, Vec<Timer>>,
    /// The cells that the player and each explorer have seen.
    pub(crate) explored: BTreeMap<Id, BitGrid>,
    /// For each actor that knows only what it has seen, the cells that have changed since: their old places in the palette.
    pub(crate) outdated: BTreeMap<Id, BTreeMap<Pos, u16>>,
    /// Each cell's place in the palette when the player last saw it. Empty until it first looks.
    pub(crate) remembered: Vec<u16>,
    /// The loose items that the player saw when it last looked at their cells.
    pub(crate) seen_items: BTreeMap<Pos, SeenItem>,
    /// Where the player arrives: its start, and later the cell from which it left.
    pub(crate) arrival: Pos,
    pub(crate) frozen_at: u32,
    /// The facts that the player could not take away with it.
    pub(crate) left_behind: Memory,
    /// The same for those who have left with it.
    pub(crate) left_by_companions: BTreeMap<Id, Memory>,
}

impl Level {
    pub(super) fn new(id: Name, name: Text, terrain: Terrain, arrival: Pos) -> Level {
        Level {
            id,
            name,
            terrain,
            teams: BTreeMap::new(),
            things: Things::default(),
            amounts: Amounts::default(),
            timers: BTreeMap::new(),
            explored: BTreeMap::new(),
            outdated: BTreeMap::new(),
            remembered: vec![],
            seen_items: BTreeMap::new(),
            arrival,
            frozen_at: 0,
            left_behind: Memory::default(),
            left_by_companions: BTreeMap::new(),
        }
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

#[derive(Clone, Debug)]
pub struct Terrain {
    pub size: Size,
    pub(crate) palette: Vec<Name>,
    /// Each cell's place in the palette.
    pub(crate) cells: Vec<u16>,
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

/// How an item looked. It may have been moved or removed since.
#[derive(Clone, Debug)]
pub struct SeenItem {
    pub name: Text,
    pub glyph: Glyph,
    pub color: Color,
    /// [`Art::sprite`](crate::defs::Art::sprite) says what it shows, if it is still there.
    pub sprite: Option<SpriteName>,
    pub facing: Pos,
}

#[derive(Clone, Debug)]
pub struct Timer {
    pub subject: Fact,
    pub event: Text,
    pub args: Vec<Fact>,
}

#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub actors: Vec<Id>,
    /// How many of them have had their go.
    pub done: usize,
}

/// A `go_to` that waits for the end of the turn.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub level: Name,
    pub name: Text,
    pub arrive: Option<Name>,
    /// Whether it is no mistake if nothing on the level has that tag.
    pub is_optional: bool,
    /// Who goes with the player.
    pub companions: Vec<Id>,
}

pub type Vars = BTreeMap<Fact, Fact>;

/// The tables in which a game's rules keep their own facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Store {
    Vars,
    Profile,
}

impl Store {
    /// As scripts write it.
    pub fn describe(self) -> &'static str {
        if self == Store::Vars { "`world.vars`" } else { "`world.profile`" }
    }
}

/// The brains that were entered from outside, by side.
pub type Entrants = BTreeMap<Text, Name>;

/// The steps that a side's entered brain has used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub steps: u64,
    /// How many of its spare steps are gone. Decisions that use few win them back.
    pub overdraft: u64,
}
