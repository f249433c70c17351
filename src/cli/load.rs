//! Loads the packs for a game or a level that was named.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::failure::{Failure, Outcome};
use super::output::complain;
use crate::defs::{Defs, Name};
use crate::diagnostic::Diagnostic;
use crate::pack::{Pack, Section, Shelf};
use crate::session::Version;

/// Loads the packs that a game or a level needs, and finds its id.
pub fn load(shelf: &Shelf, section: Section, name: &str) -> Outcome<(Rc<Version>, Name)> {
    build(shelf, shelf.load(Some((&[section], name)))?, section, name)
}

/// Links packs from a shelf, and finds a game's or a level's id in them.
pub fn build(shelf: &Shelf, packs: Vec<Pack>, section: Section, name: &str) -> Outcome<(Rc<Version>, Name)> {
    let version = Version::build(packs)?;
    version.warnings.iter().for_each(complain);
    let found = if section == Section::Games {
        version.defs.games.find(name, None)
    } else {
        version.defs.levels.find(name, None)
    };
    let id = found.ok_or_else(|| {
        let packs = version.packs.iter().cloned().chain(shelf.spare_packs());
        let known: BTreeSet<String> = packs.flat_map(|pack| pack.names(&[section])).collect();
        Failure::Usage(Diagnostic::new(format!("unknown {} `{name}`", section.noun())).expected(name, known))
    })?;
    Ok((version, id))
}

/// A line that says which packs a result depends on.
pub fn pack_list(defs: &Defs) -> String {
    let packs: Vec<String> = defs.packs.iter().map(|pack| format!("{} {}", pack.id, pack.version)).collect();
    format!("Packs: {}", packs.join(", "))
}
