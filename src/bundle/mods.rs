//! A player's mods. One that is broken is left out with a warning, and never keeps the game from starting.

use std::path::PathBuf;

use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::PackRegistry;
use crate::session::{LoadedPacks, Session};

pub struct Modded {
    pub registry: PackRegistry,
    pub session: Session,
    /// One for each mod that was left out.
    pub warnings: Vec<Diagnostic>,
}

/// Starts a game with all the mods that work together.
pub fn start(own: PackRegistry, mods: &[PathBuf], game: Name, seed: u64) -> Result<Modded, Problems> {
    let with = |registry: &PackRegistry, mods: &[PathBuf]| -> Result<Modded, Problems> {
        let mut registry = registry.clone();
        mods.iter().try_for_each(|path| registry.add(path))?;
        let loaded = LoadedPacks::build(registry.load(None)?)?;
        let game = loaded.defs.games.resolve("game", game.as_str(), None)?;
        Ok(Modded {
            session: Session::start(loaded, game, seed, Default::default())?,
            registry,
            warnings: vec![],
        })
    };
    if let Ok(modded) = with(&own, mods) {
        return Ok(modded);
    }
    let (mut modded, mut waiting) = (with(&own, &[])?, mods.to_vec());
    // A mod may fail only for lack of one that comes later, so those that fail are tried again.
    loop {
        let (count, mut warnings) = (waiting.len(), vec![]);
        waiting.retain(|path| match with(&modded.registry, std::slice::from_ref(path)) {
            Ok(more) => {
                modded = more;
                false
            }
            Err(problems) => {
                let name = path.file_name().unwrap_or_default().display();
                let first = problems.errors().next().cloned();
                warnings
                    .extend(first.map(|it| it.prefix(&format!("the mod {name} is left out: ")).warning()));
                true
            }
        });
        if waiting.len() == count {
            return Ok(Modded { warnings, ..modded });
        }
    }
}
