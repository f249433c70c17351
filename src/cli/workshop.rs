//! Loads the one pack that `check`, `test`, `pack`, `install` and `editor` work on.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::failure::{Failure, Outcome};
use super::output::complain;
use super::shared::Shared;
use crate::defs::Defs;
use crate::diagnostic::{Diagnostic, Problems};
use crate::mapgen;
use crate::pack::{Location, Pack, Shelf};
use crate::script::lint;
use crate::session::Version;

pub struct Workshop {
    location: Location,
    pub pack: Pack,
    /// Loaded as far as it could be: it is only fit to play if there is no error among the problems.
    pub version: Rc<Version>,
    pub problems: Problems,
}

impl Workshop {
    /// Loads a pack with its scenarios, its dependencies and the packs named, and checks all that can be checked.
    /// Installed packs are there only as dependencies, so that they cannot change the verdict.
    pub fn open(path: &Path, shared: &Shared) -> Outcome<Workshop> {
        let mut shelf = Shelf::without_installed();
        shared
            .packs
            .iter()
            .map(PathBuf::as_path)
            .chain([path])
            .try_for_each(|path| shelf.add(path))
            .map_err(Failure::Usage)?;
        let location = shelf.last_named().cloned().ok_or(Failure::Reported)?;
        let pack = location.open()?;
        let mut packs = shelf.load(None)?;
        packs.iter_mut().for_each(|loaded| loaded.is_tested = loaded.id == pack.id);

        let mut problems = Problems::default();
        let version = Version::assemble(packs, &mut problems)?;
        if version.defs.is_whole {
            problems.extend(version.host.try_unrequired(&pack.id));
            lint(&version.host, &version.packs, &pack, &mut problems);
        }
        if !problems.has_errors() {
            try_levels(&version.defs, &pack.id, &mut problems);
        }
        problems.sort();
        Ok(Workshop { location, pack, version, problems })
    }

    /// Fails with the problems, if there is an error among them.
    pub fn sound(self) -> Outcome<Workshop> {
        if self.problems.has_errors() {
            return Err(self.problems.into());
        }
        self.problems.iter().for_each(complain);
        Ok(self)
    }

    pub fn folder(&self) -> Option<&Path> {
        if let Location::Path(path) = &self.location {
            Some(&**path).filter(|path| path.is_dir())
        } else {
            None
        }
    }

    /// The pack as a zip, with the README and licence that lie beside it.
    pub fn zip(&self) -> Result<Vec<u8>, Diagnostic> {
        self.pack.source.zip(self.folder())
    }
}

/// Some mistakes, such as more creatures than floor, only show once a level is made.
fn try_levels(defs: &Defs, pack: &str, problems: &mut Problems) {
    for (id, level) in defs.levels.iter().filter(|(id, _)| id.pack() == pack) {
        problems.note(mapgen::generate(defs, level, id.as_str(), 1));
    }
}
