//! Guests: packs that bring brains to another pack's game, and nothing else.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Pack, Section, Shelf, order};
use crate::diagnostic::{Diagnostic, Problems, listing};

/// The scripts that could change a game.
const LEFT_OUT: [&str; 3] = ["scripts/patches/", "scripts/rules/", "scripts/actions/"];

impl Shelf {
    /// A game's full id, if there is such a game. The last pack does not win here, or a guest could put its own
    /// game in the real one's place.
    pub fn game_id(&self, game: &str) -> Result<String, Diagnostic> {
        let opened = self.locations().filter_map(|(location, _)| location.open().ok());
        let by_id: BTreeMap<String, Pack> = opened.map(|pack| (pack.id.clone(), pack)).collect();
        let hosts = by_id.values().filter(|pack| pack.defines(&[Section::Games], game));
        match &hosts.map(|pack| format!("{}:{game}", pack.id)).collect::<Vec<_>>()[..] {
            [] => Ok(game.into()),
            [only] => Ok(only.clone()),
            several => Err(Diagnostic::new(format!("`{game}` names several games"))
                .help(format!("write {}", listing(several, "or")))),
        }
    }

    /// The packs for a match of the game with this full id. All but its own and their dependencies are guests.
    pub fn load_match(&self, game: &str) -> Result<Vec<Pack>, Problems> {
        let mut packs = self.load(Some((&[Section::Games], game)))?;
        let host = game.split_once(':').and_then(|(host, _)| packs.iter().find(|pack| pack.id == host));
        let Some(whole) = host.map(|host| order::scope(host, &packs).search) else { return Ok(packs) };
        for guest in packs.iter_mut().filter(|pack| !whole.contains(&pack.id)) {
            Arc::make_mut(&mut guest.source).retain(is_harmless);
        }
        Ok(packs)
    }
}

fn is_harmless(path: &str) -> bool {
    path == "pack.yaml"
        || path.starts_with("scripts/") && !LEFT_OUT.iter().any(|folder| path.starts_with(folder))
}
