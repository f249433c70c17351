//! Builds the packs' new version aside, and swaps it in only if it fits the live world.

use xxhash_rust::xxh3::xxh3_64;

use super::snapshot::share_files;
use super::{Input, LoadedPacks, PackSnapshot, Session};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{Overrides, PackRegistry};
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
    pub fn reload(&mut self, registry: &PackRegistry) -> Reload {
        let outcome = self.try_reload(registry);
        self.broken = outcome.as_ref().err().cloned();
        outcome.unwrap_or(Reload::Broken)
    }

    fn try_reload(&mut self, registry: &PackRegistry) -> Result<Reload, Problems> {
        let mut registry = registry.clone();
        // A save may have brought in bundled packs that nobody named.
        registry.keep(self.latest.packs.iter().map(|pack| &*pack.id));
        let mut packs = LoadedPacks::packs_for(&self.game.world().state, &registry)?;
        if self.latest.is_of(&packs) {
            return Ok(Reload::Unchanged);
        }
        Overrides::of(&self.latest.packs).attach(&mut packs);
        share_files(&mut packs, &self.latest.packs);
        let loaded = LoadedPacks::build(packs)?;
        loaded.damaged_images(Some(&self.latest)).next().map_or(Ok(()), Err)?;
        let (known, tried) = (self.game.world().orphans(), loaded.resume(self.game.world().state.clone())?);
        self.notices.extend(tried.world().orphans().into_iter().filter(|orphan| !known.contains(orphan)));
        let changed = changed_files(&self.latest, &loaded);
        // The past keeps the code that ran then, until the game is played on from there.
        if !self.history.is_in_past() {
            self.record(Input::Reload(PackSnapshot::of(&loaded)))?;
            loaded.host.take_printed().iter().for_each(|line| self.game.say(line.as_str(), Tone::Printed));
        }
        self.latest = loaded;
        Ok(Reload::Swapped(changed))
    }
}

impl LoadedPacks {
    /// Decodes the images, which loading does not, and returns the problem of each damaged one. It skips those that the
    /// `known` packs have too.
    pub fn damaged_images(&self, known: Option<&LoadedPacks>) -> impl Iterator<Item = Diagnostic> {
        let is_new = move |digest| known.is_none_or(|known| known.defs.art.image(digest).is_none());
        self.defs.art.sheets().iter().filter(move |(_, sheet)| is_new(sheet.image.digest)).filter_map(
            |(id, sheet)| {
                let problem = sheet.image.verify().err()?;
                Some(
                    problem.at(self
                        .packs
                        .iter()
                        .find(|pack| pack.id == id.pack())
                        .map(|pack| pack.image_place(id))),
                )
            },
        )
    }
}

fn changed_files(old: &LoadedPacks, new: &LoadedPacks) -> Vec<String> {
    let files = |loaded: &LoadedPacks| {
        let all = loaded.packs.iter().flat_map(|pack| {
            pack.source.contents().map(|(path, bytes)| (pack.id.clone(), path.to_string(), xxh3_64(bytes)))
        });
        all.collect::<std::collections::BTreeSet<_>>()
    };
    let mut paths: Vec<String> =
        files(old).symmetric_difference(&files(new)).map(|(_, path, _)| path.clone()).collect();
    paths.dedup();
    paths
}
