//! Loads the one pack that `check`, `test`, `pack`, `install` and `editor` work on.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::failure::{CliResult, Failure};
use super::output::complain;
use super::shared::SharedArgs;
use crate::diagnostic::{Diagnostic, Problems};
use crate::lab::starts::level_problems;
use crate::pack::{Location, Pack, PackRegistry};
use crate::script::lint;
use crate::session::{LoadedPacks, Session};
use crate::ui::screen_text;

pub struct Workshop {
    location: Location,
    pub pack: Pack,
    /// Loaded as far as it could be: it is only fit to play if there is no error among the problems.
    pub loaded: Rc<LoadedPacks>,
    pub problems: Problems,
}

impl Workshop {
    /// Loads a pack with its scenarios, its dependencies and the packs named, and checks all that can be checked.
    /// Installed packs are there only as dependencies, so that they cannot change the verdict.
    pub fn open(path: &Path, shared: &SharedArgs) -> CliResult<Workshop> {
        let registry = Workshop::registry(path, shared)?;
        let location = registry.last_named().cloned().ok_or(Failure::Reported)?;
        let pack = location.open()?;
        let mut packs = registry.load(None)?;
        packs.iter_mut().for_each(|loaded| loaded.is_tested = loaded.id == pack.id);

        let mut problems = Problems::default();
        let mut loaded = LoadedPacks::assemble(packs, &mut problems)?;
        if loaded.defs.is_whole {
            problems.extend(loaded.host.try_unrequired(&pack.id));
            lint(&loaded.host, &loaded.packs, &pack, &mut problems);
        }
        if !problems.has_errors() {
            let values =
                Vec::from_iter(shared.settings.iter().filter(|(name, _)| is_path(&loaded, name)).cloned());
            loaded = loaded.with_values(&values).map_err(Failure::of_settings)?;
            // Some mistakes, such as more creatures than floor, only show once a level is made.
            problems.extend(level_problems(&loaded, &pack.id, 1));
        }
        if !problems.has_errors() {
            try_views(&loaded, &pack.id, &mut problems);
        }
        problems.sort();
        Ok(Workshop { location, pack, loaded, problems })
    }

    pub fn registry(path: &Path, shared: &SharedArgs) -> CliResult<PackRegistry> {
        let mut registry = PackRegistry::without_installed();
        let mut paths = shared.packs.iter().map(PathBuf::as_path).chain([path]);
        paths.try_for_each(|path| registry.add(path)).map_err(Failure::Usage)?;
        Ok(registry)
    }

    /// Fails with the problems, if there is an error among them.
    pub fn without_errors(self) -> CliResult<Workshop> {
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

/// Whether `--set` means a definition's value or a tunable by this name, and not a param.
pub fn is_path(loaded: &LoadedPacks, name: &str) -> bool {
    name.contains('.') && loaded.defs.games.iter().all(|(_, game)| !game.params.contains_key(name))
}

/// Draws the first screen of each game to which the pack gives a view.
fn try_views(loaded: &Rc<LoadedPacks>, pack: &str, problems: &mut Problems) {
    let is_scenario = |id| loaded.defs.scenarios.iter().any(|scenario| scenario.game == id);
    let games =
        loaded.defs.games.iter().filter(|(_, game)| game.views.iter().any(|view| view.pack() == pack));
    for (id, _) in games.filter(|(id, _)| !is_scenario(*id)) {
        let Ok(mut session) = Session::start(loaded.clone(), id, 1, Default::default()) else { continue };
        if session.set_human_control(true).and_then(|()| session.advance()).is_ok() {
            problems.note(screen_text(&session));
        }
    }
}
