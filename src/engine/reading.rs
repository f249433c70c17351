//! Reading a game as its rules do, with nothing hidden.

use serde_json::{Map, Value};

use super::error::Error;
use super::game::Game;
use super::sources::GameSources;
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::sim::{Filter, Thing, World};
use crate::view::{self, Light, why};

/// An actor or an item, as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// It counts from 1, and is never reused.
    pub id: u32,
    /// Its definition's full id, such as `base:wolf`.
    pub kind: &'static str,
    /// What a player would call it.
    pub name: String,
    /// Whether it is an item, and not an actor.
    pub is_item: bool,
    /// Its cell, or its holder's: x to the right and y down, from 0.
    pub pos: (i32, i32),
    /// The step that lies ahead of it.
    pub facing: (i32, i32),
    /// Its team, if it has one.
    pub team: Option<String>,
    /// The id of what carries it.
    pub holder: Option<u32>,
    /// Why its last action was refused, if it was.
    pub refusal: Option<String>,
    /// Each of its stats, by name.
    pub stats: Map<String, Value>,
}

impl Sighting {
    pub(super) fn of(world: &World, thing: &Thing) -> Sighting {
        let pair = |Pos { x, y }| (x, y);
        Sighting {
            id: thing.id,
            kind: thing.kind.as_str(),
            name: world.name(thing).to_string(),
            is_item: world.kind(thing).is_item,
            pos: pair(world.pos(thing)),
            facing: pair(thing.facing),
            team: world.team(thing).map(ToString::to_string),
            holder: thing.holder,
            refusal: thing.refusal.as_deref().map(String::from),
            stats: world
                .stats(thing)
                .iter()
                .map(|(name, value)| (name.to_string(), value.to_json()))
                .collect(),
        }
    }
}

/// Why an actor did what it last did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// As `wyrmind why` prints it.
    pub text: String,
    /// As `wyrmind why --json` prints it.
    pub json: Value,
}

impl Game {
    /// The game's full id, such as `base:dungeon`.
    pub fn id(&self) -> &'static str {
        self.world().state.game.as_str()
    }

    /// The seed of all its random numbers.
    pub fn seed(&self) -> u64 {
        self.world().state.seed
    }

    /// Each param, with the value that is in force.
    pub fn params(&self) -> Map<String, Value> {
        self.world().params().map(|(name, value)| (name.to_string(), value.to_json())).collect()
    }

    /// All that the rules have stored in `world.vars`.
    pub fn vars(&self) -> Map<String, Value> {
        self.world().state.vars.iter().map(|(key, value)| (key.to_string(), value.to_json())).collect()
    }

    /// The turn under way, or the last one played. It is 0 at the start.
    pub fn turn(&self) -> u32 {
        self.world().state.turn
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<String> {
        self.world().state.outcome.as_deref().map(String::from)
    }

    /// A hash of the whole state. The same packs, seed and inputs give the same one.
    pub fn hash(&self) -> u64 {
        self.world().state.hash()
    }

    /// The last value that a rule recorded for a metric.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.world().state.metrics.get(name).copied()
    }

    /// The last value of every metric that has been recorded.
    pub fn metrics(&self) -> Vec<(String, f64)> {
        self.world().state.metrics.iter().map(|(name, value)| (name.to_string(), *value)).collect()
    }

    /// The running level's name, such as `base:cave#2`.
    pub fn level(&self) -> String {
        self.world().level().name.to_string()
    }

    /// The level's width and height in cells.
    pub fn size(&self) -> (usize, usize) {
        let size = self.world().size();
        (size.width as usize, size.height as usize)
    }

    /// The whole level as rows of glyphs, with its actors and items.
    pub fn map(&self) -> Vec<String> {
        view::lines(&self.world(), Light::Full)
    }

    /// The level's actors and items, by rising id.
    pub fn things(&self) -> Vec<Sighting> {
        let world = self.world();
        world.level().things().map(|thing| Sighting::of(&world, thing)).collect()
    }

    /// Those of them that have a tag. A kind's name is one of its tags.
    pub fn tagged(&self, tag: &str) -> Result<Vec<Sighting>, Error> {
        let world = self.world();
        let filter = Filter::Tag(world.defs.tag(tag)?);
        Ok(world.all(filter, None).map(|thing| Sighting::of(&world, thing)).collect())
    }

    /// One of them, if it is on the level.
    pub fn thing(&self, id: u32) -> Option<Sighting> {
        let world = self.world();
        world.here(id).map(|thing| Sighting::of(&world, thing))
    }

    /// Whether each cell's tile has a tag, row by row.
    pub fn tiles(&self, tag: &str) -> Result<Vec<bool>, Error> {
        let world = self.world();
        let tag = world.defs.tag(tag)?;
        Ok(world.size().cells().map(|at| world.tile_is(at, tag)).collect())
    }

    /// The names of the amounts, such as scent or grass, that the level has or that the game's scripts use.
    pub fn fields(&self) -> Vec<String> {
        let world = self.world();
        GameSources::of(&world).amounts(&world)
    }

    /// An amount in every cell, row by row.
    pub fn field(&self, name: &str) -> Result<Vec<f64>, Error> {
        let world = self.world();
        if let Some(amounts) = world.amounts(name) {
            return Ok(amounts.to_vec());
        }
        let known = self.fields();
        if known.iter().any(|other| other == name) {
            return Ok(vec![0.0; world.size().area()]);
        }
        let unknown = Diagnostic::new(format!("unknown field `{name}`")).expected(name, known);
        Err(unknown.help("this game has no amounts").into())
    }

    /// The log, oldest first, each line with its turn. It is a pack's own text, and may hold control characters.
    pub fn messages(&self) -> Vec<(u32, String)> {
        self.session.game.journal.borrow().messages.iter().map(|it| (it.turn, it.text.to_string())).collect()
    }

    /// Explains an actor's last decision, if it has made one in the last 100 turns. It plays a little of history again.
    pub fn why(&self, actor: u32) -> Option<Explanation> {
        let decision = self.session.last_decision(actor)?;
        Some(Explanation { text: why::text(&decision), json: decision.to_json_in_full() })
    }
}
