//! What a program that embeds the engine uses.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use crate::defs::Fact;
use crate::diagnostic::Problems;
use crate::grid::Pos;
use crate::pack::{PackRegistry, Section, param};
use crate::session::{LoadedPacks, Reload, Session};
use crate::sim::Thing;
use crate::ui::Keyboard;
use crate::view::{self, Light};

/// A set of packs, from which games are started. It begins with those that are built in.
#[derive(Clone, Debug)]
pub struct Engine {
    registry: PackRegistry,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine { registry: PackRegistry::bundled() }
    }
}

impl Engine {
    /// Adds a pack: a folder, a zip or a built-in pack's id.
    pub fn with_pack(mut self, pack: impl AsRef<Path>) -> Result<Engine, Error> {
        self.registry.add(pack.as_ref())?;
        Ok(self)
    }

    /// Starts a game. `params` override its own, each written as for `--set`.
    pub fn start(&self, game: &str, seed: u64, params: &[(&str, &str)]) -> Result<Game, Error> {
        let loaded = LoadedPacks::build(self.registry.load(Some((&[Section::Games], game)))?)?;
        let game = loaded.defs.games.resolve("game", game, None)?;
        let params = params.iter().map(|(name, value)| param(&loaded.defs.games[game], name, value));
        let params = params.collect::<Result<_, _>>()?;
        Ok(self.game(Session::start(loaded, game, seed, params)?))
    }

    /// Takes up a save.
    pub fn load(&self, save: impl AsRef<Path>) -> Result<Game, Error> {
        Ok(self.game(Session::load(save.as_ref(), &self.registry)?))
    }

    fn game(&self, session: Session) -> Game {
        Game { session, registry: self.registry.clone().into(), keyboard: Keyboard::default() }
    }
}

/// A running game, with its history. It holds a Lua VM, so it stays on the thread that made it.
///
/// A script's mistake does not stop it: see [`Game::errors`]. A method that plays fails only if time or memory
/// runs out, and then the game is where it was.
pub struct Game {
    session: Session,
    registry: Rc<PackRegistry>,
    keyboard: Keyboard,
}

/// An actor or an item, as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// It counts from 1, and is never reused.
    pub id: u32,
    /// Its definition's full id, such as `base:wolf`.
    pub kind: &'static str,
    /// Its cell, or its holder's: x to the right and y down, from 0.
    pub pos: (i32, i32),
    /// Each of its stats, by name.
    pub stats: serde_json::Map<String, serde_json::Value>,
}

impl Game {
    /// Plays to the end of a turn. The player's own brain decides for it.
    pub fn advance(&mut self) -> Result<(), Error> {
        self.session.set_human_control(false)?;
        self.session.advance()?;
        Ok(())
    }

    /// Plays on to the player's next decision, and presses a key as `--keys` does. It does nothing once there is
    /// no player, and fails if the key can lead to no action.
    pub fn press(&mut self, key: char) -> Result<(), Error> {
        Ok(self.keyboard.press(&mut self.session, key)?)
    }

    /// Runs a line of Lua as a rule would run, with `world` and `thing(id)`. Gives what it printed and returned.
    pub fn evaluate(&mut self, lua: &str) -> Result<String, Error> {
        Ok(self.session.evaluate(lua, None)??)
    }

    /// Reads the packs again, and says whether they had changed. After an error the last good version plays on.
    pub fn reload(&mut self) -> Result<bool, Error> {
        let outcome = self.session.reload(&self.registry);
        self.session
            .broken()
            .map_or(Ok(outcome != Reload::Unchanged), |problems| Err(problems.clone().into()))
    }

    /// Goes to the end of an earlier turn, or forward again. Playing on from there replaces the future.
    pub fn rewind(&mut self, turn: u32) -> Result<(), Error> {
        Ok(self.session.seek(self.session.history.end_of_turn(turn))?)
    }

    /// A game of its own that goes on from this moment, under the same packs. Its history and its log begin here.
    pub fn fork(&self) -> Game {
        Game { session: self.session.fork(), registry: self.registry.clone(), keyboard: Keyboard::default() }
    }

    /// Writes a save. A file that is there already is replaced only once the new one is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(self.session.save(path.as_ref())?)
    }

    /// The turn under way, or the last one played. It is 0 at the start.
    pub fn turn(&self) -> u32 {
        self.session.game.world().state.turn
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<String> {
        self.session.game.world().state.outcome.as_deref().map(String::from)
    }

    /// A hash of the whole state. The same packs, seed and inputs give the same one.
    pub fn hash(&self) -> u64 {
        self.session.game.world().state.hash()
    }

    /// The last value that a rule recorded for a metric.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.session.game.world().state.metrics.get(name).copied()
    }

    /// The whole level as rows of glyphs, with its actors and items.
    pub fn map(&self) -> Vec<String> {
        view::lines(&self.session.game.world(), Light::Full)
    }

    /// The level's actors and items, by rising id.
    pub fn things(&self) -> Vec<Sighting> {
        let world = self.session.game.world();
        let sighting = |thing: &Thing| {
            let (Pos { x, y }, stats) = (world.pos(thing), world.stats(thing));
            let stats = stats.iter().map(|(name, value)| (name.to_string(), Fact::to_json(value))).collect();
            Sighting { id: thing.id, kind: thing.kind.as_str(), pos: (x, y), stats }
        };
        world.level().things().map(sighting).collect()
    }

    /// The log, oldest first, each line with its turn. It is a pack's own text, and may hold control characters.
    pub fn messages(&self) -> Vec<(u32, String)> {
        self.session.game.journal.borrow().messages.iter().map(|it| (it.turn, it.text.to_string())).collect()
    }

    /// The mistakes that scripts have made since the last reload or rewind, each once.
    pub fn errors(&self) -> Vec<Error> {
        self.session.game.journal.borrow().reports().map(|report| report.problem.clone().into()).collect()
    }
}

/// One or more mistakes. It prints a line for each, with its file and line where it has them.
pub struct Error(Problems);

impl<T: Into<Problems>> From<T> for Error {
    fn from(problems: T) -> Error {
        Error(problems.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.to_string().trim_end())
    }
}

/// The same as `Display`, since this is what shows when `main` returns one.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
