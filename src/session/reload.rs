//! Builds the packs' new version aside, and swaps it in only if it fits the live world.

use super::edition::share_files;
use super::{Edition, Input, Session, Version};
use crate::diagnostic::Problems;
use crate::pack::Shelf;
use crate::sim::Tone;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reload {
    /// The files are those of the last good version.
    Unchanged,
    /// The paths of the files that differ.
    Swapped(Vec<String>),
    /// See [`Session::broken`]. The last good version runs on.
    Broken,
}

impl Session {
    pub fn reload(&mut self, shelf: &Shelf) -> Reload {
        let outcome = self.try_reload(shelf);
        self.broken = outcome.as_ref().err().cloned();
        outcome.unwrap_or(Reload::Broken)
    }

    fn try_reload(&mut self, shelf: &Shelf) -> Result<Reload, Problems> {
        let mut shelf = shelf.clone();
        // A save may have brought in bundled packs that nobody named.
        shelf.keep(self.latest.packs.iter().map(|pack| &*pack.id));
        let mut packs = Version::packs_for(&self.game.world().state, &shelf)?;
        if self.latest.is_of(&packs) {
            return Ok(Reload::Unchanged);
        }
        share_files(&mut packs, &self.latest.packs);
        let version = Version::build(packs)?;
        let (known, tried) = (self.game.world().orphans(), version.resume(self.game.world().state.clone())?);
        self.notices.extend(tried.world().orphans().into_iter().filter(|orphan| !known.contains(orphan)));
        let changed = changed_files(&self.latest, &version);
        // The past keeps the code that ran then, until the game is played on from there.
        if !self.history.is_in_past() {
            self.record(Input::Reload(Edition::of(&version)))?;
            version.host.take_printed().iter().for_each(|line| self.game.say(line, Tone::Printed));
        }
        self.latest = version;
        Ok(Reload::Swapped(changed))
    }
}

fn changed_files(old: &Version, new: &Version) -> Vec<String> {
    let files = |version: &Version| {
        let all = version.packs.iter().flat_map(|pack| {
            pack.source.files.iter().map(|(path, text)| (pack.id.clone(), path.clone(), text.clone()))
        });
        all.collect::<std::collections::BTreeSet<_>>()
    };
    let mut paths: Vec<String> =
        files(old).symmetric_difference(&files(new)).map(|(_, path, _)| path.clone()).collect();
    paths.dedup();
    paths
}
