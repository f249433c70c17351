//! What the word after `play` or `run` means: a game, or a pack's folder or zip.

use std::path::{Path, is_separator};

use super::failure::{CliResult, Failure};
use crate::pack::{Location, Pack, PackRegistry, Section, Source};

const DEFAULT_GAME: &str = "dungeon";

/// The game that a word names. If it names a pack, that is added to the registry, and a save may be of any game.
pub fn game_named(word: &str, has_save: bool, registry: &mut PackRegistry) -> CliResult<Option<String>> {
    let path = Path::new(word);
    let has_game = |pack: &Pack| pack.names(&[Section::Games]).iter().any(|name| name == word);
    let is_game = || registry.locations().any(|(it, _)| it.open().is_ok_and(|pack| has_game(&pack)));
    let is_spelt_as_path = word.contains(is_separator) || word.to_lowercase().ends_with(".zip");
    let is_pack = match Location::Path(path.into()) {
        _ if is_spelt_as_path => true,
        _ if !path.exists() => false,
        // A folder that only happens to have a game's name does not hide that game.
        here => Source::is_pack(path) && here.open().is_ok_and(|pack| has_game(&pack)) || !is_game(),
    };
    if !is_pack {
        return Ok(Some(word.into()));
    }
    registry.add(path).map_err(Failure::Usage)?;
    let pack = registry.last_named().ok_or(Failure::Reported)?.open()?;
    if has_save {
        return Ok(None);
    }
    if has_game(&pack) {
        return Ok(Some(format!("{}:{word}", pack.id)));
    }
    // A mod is played in the game that it builds on.
    let loaded = registry.load(None)?;
    let needed = pack.depends.iter().filter_map(|needed| loaded.iter().find(|it| it.id == needed.id));
    Ok([&pack].into_iter().chain(needed).find_map(first_game).or(Some(DEFAULT_GAME.into())))
}

/// The game of the pack that was named last, or that the user is in.
pub fn default_game(registry: &PackRegistry) -> String {
    let pack =
        registry.last_named().and_then(|location| location.open().ok()).filter(|pack| pack.id != "base");
    pack.as_ref().and_then(first_game).unwrap_or_else(|| DEFAULT_GAME.into())
}

pub fn first_game(pack: &Pack) -> Option<String> {
    Some(format!("{}:{}", pack.id, pack.names(&[Section::Games]).first()?))
}
