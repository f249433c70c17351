//! Loads the packs for a game or a level that was named.

use std::rc::Rc;

use super::failure::{CliResult, Failure};
use super::output::complain;
use crate::defs::{Defs, Name};
use crate::pack::{Pack, PackRegistry, Section};
use crate::session::LoadedPacks;

/// Loads the packs that a game or a level needs, and finds its id.
pub fn load(registry: &PackRegistry, section: Section, name: &str) -> CliResult<(Rc<LoadedPacks>, Name)> {
    build(registry, registry.load(Some((&[section], name)))?, section, name)
}

/// Links packs from a registry, and finds a game's or a level's id in them.
pub fn build(
    registry: &PackRegistry,
    packs: Vec<Pack>,
    section: Section,
    name: &str,
) -> CliResult<(Rc<LoadedPacks>, Name)> {
    let loaded = LoadedPacks::build(packs)?;
    loaded.warnings.iter().for_each(complain);
    let id = find(registry, &loaded, section, name)?;
    Ok((loaded, id))
}

/// A game's or a level's id. The registry's other packs are only for suggestions.
pub fn find(registry: &PackRegistry, loaded: &LoadedPacks, section: Section, name: &str) -> CliResult<Name> {
    let found = if section == Section::Games {
        loaded.defs.games.find(name, None)
    } else {
        loaded.defs.levels.find(name, None)
    };
    found.ok_or_else(|| Failure::Usage(registry.unknown(&loaded.packs, section, name, "name it with --pack")))
}

/// A line that says which packs a result depends on.
pub fn pack_list(defs: &Defs) -> String {
    let packs: Vec<String> = defs.packs.iter().map(|pack| format!("{} {}", pack.id, pack.version)).collect();
    format!("Packs: {}", packs.join(", "))
}
