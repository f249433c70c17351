//! From a bundle to a game on screen.

use std::path::{Path, PathBuf};

use super::{Bundle, Contents, ShippedGame, mods};
use crate::diagnostic::Problems;
use crate::pack::{PackRegistry, Section};
use crate::session::{SaveSlot, Session, random_seed};
use crate::ui::{Ui, UiOptions};

/// What the player's machine adds to a bundle.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// This game's own folder, for its saves, its profile and `keys.yaml`.
    pub home: Option<PathBuf>,
    /// Folders and zips. They are ignored if the author allows none.
    pub mods: Vec<PathBuf>,
    pub seed: Option<u64>,
    /// A save to go on from.
    pub load: Option<PathBuf>,
}

impl Bundle {
    /// A new game, under a menu if the folder has a save to continue. A recording is at its start.
    pub fn ui(&self, home: Option<&Path>) -> Result<Ui, Problems> {
        let (session, options) = self.open(Launch { home: home.map(Into::into), ..Launch::default() })?;
        Ok(Ui::new(session, options))
    }

    /// What a [`Ui`] is made from, for a front end that has options of its own.
    pub fn open(&self, launch: Launch) -> Result<(Session, UiOptions), Problems> {
        let options = UiOptions {
            title: Some(self.title.clone()),
            tools: self.tools,
            home: launch.home.clone(),
            ..UiOptions::default()
        };
        match &self.contents {
            Contents::Game(game) => game.open(launch, options),
            Contents::Recording(bytes) => {
                let mut session = Session::replay_bytes(bytes, Path::new("the recording"))?.session;
                session.seek(0)?;
                Ok((session, options))
            }
        }
    }
}

impl ShippedGame {
    fn open(&self, launch: Launch, options: UiOptions) -> Result<(Session, UiOptions), Problems> {
        let seed = launch.seed.unwrap_or_else(random_seed);
        let mods = if self.allows_mods { &*launch.mods } else { &[] };
        let mods::Modded { registry, session, warnings } =
            mods::start(PackRegistry::holding(&self.packs), mods, self.game, seed)?;
        let session = launch.load.as_ref().map_or(Ok(session), |save| Session::load(save, &registry))?;

        let is_mod = |id: &str| self.packs.iter().all(|pack| pack.id != id);
        let added = session.latest().packs.iter().filter(|pack| is_mod(&pack.id)).flat_map(|pack| {
            pack.names(&[Section::Games]).into_iter().map(|name| format!("{}:{name}", pack.id))
        });
        let games: Vec<String> = [self.game.as_str().into()].into_iter().chain(added).collect();
        let has_choice = games.len() > 1 || !SaveSlot::list(launch.home.as_deref()).is_empty();
        let opens_menu = has_choice && launch.seed.is_none() && launch.load.is_none();
        Ok((
            session,
            UiOptions { registry: Some(registry), games: Some(games), opens_menu, warnings, ..options },
        ))
    }
}
