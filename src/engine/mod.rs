//! What a program that embeds the engine uses.

mod actions;
pub mod env;
mod error;
mod game;
mod offers;
mod pictures;
mod reading;
mod repertoire;
mod senses;
mod sources;

use std::path::Path;

pub use self::actions::{Argument, GameAction};
pub use self::error::Error;
pub use self::game::Game;
pub use self::pictures::Pixels;
pub use self::reading::{Explanation, Sighting};
pub use self::senses::Perception;
use crate::pack::{PackRegistry, Section};
use crate::session::{LoadedPacks, Session};
use crate::sim::Setup;

#[cfg(all(doctest, feature = "lab"))]
#[doc = include_str!("../../docs/embedding.md")]
mod manual {}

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

    /// The full ids of the games that it can start.
    pub fn games(&self) -> Result<Vec<String>, Error> {
        let packs = self.registry.load(None)?.into_iter().chain(self.registry.spare_packs());
        let ids = packs.flat_map(|pack| {
            Vec::from_iter(
                pack.names(&[Section::Games]).into_iter().map(|name| format!("{}:{name}", pack.id)),
            )
        });
        Ok(Vec::from_iter(ids.collect::<std::collections::BTreeSet<_>>()))
    }

    /// Starts a game. `params` are names and values as for `--set`, so they also reach definitions and tunables.
    pub fn start(&self, game: &str, seed: u64, params: &[(&str, &str)]) -> Result<Game, Error> {
        let loaded = LoadedPacks::build(self.registry.load(Some((&[Section::Games], game)))?)?;
        let how = "name it in `packs=` in Python, or in `with_pack` in Rust";
        let unknown = || self.registry.unknown(&loaded.packs, Section::Games, game, how);
        let game = loaded.defs.games.find(game, None).ok_or_else(unknown)?;
        Game::start(self.registry.clone().into(), &loaded, Setup::new(game, seed, Default::default()), params)
    }

    /// Loads a save.
    pub fn load(&self, save: impl AsRef<Path>) -> Result<Game, Error> {
        let session = Session::load(save.as_ref(), &self.registry)?;
        let setup = Setup { profile: Default::default(), ..Setup::of(&session.game.world().state) };
        Ok(Game::around(session, self.registry.clone().into(), setup.into()))
    }
}
