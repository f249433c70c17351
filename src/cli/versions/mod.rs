//! A version of a pack as the user names it: a folder, a zip, a bundled pack's id or a git revision.

mod git;

use std::path::{Path, PathBuf};

use self::git::Repository;
use super::failure::{CliResult, Failure};
use super::shared::SharedArgs;
use crate::diagnostic::Diagnostic;
use crate::pack::{Location, Pack, PackRegistry, Section, Source};

pub enum PackVersion {
    At(Location),
    Committed(CommittedPack),
}

pub struct CommittedPack {
    /// As the user wrote it.
    revision: String,
    commit: String,
    repository: Repository,
    /// The pack's folder, as the user wrote it and as the repository has it.
    path: PathBuf,
    within: String,
}

impl PackVersion {
    /// A revision with no path is of `other`, if that is a pack's folder, or else of [`default_folder`].
    pub fn find(word: &str, other: Option<&str>, shared: &SharedArgs) -> CliResult<PackVersion> {
        let (path, bundled) = (Path::new(word), Source::bundled_ids().find(|id| *id == word));
        if path.is_file() || Source::is_pack(path) {
            return Ok(PackVersion::At(Location::of_path(path)));
        }
        if let Some(id) = bundled {
            return Ok(PackVersion::At(Location::Bundled(id)));
        }
        // A date in braces may have a colon too.
        let after = word.rfind('}').unwrap_or(0);
        let (revision, folder) = match word[after..].find(':').map(|at| word.split_at(after + at)) {
            Some((revision, path)) => {
                (revision, Some(PathBuf::from(if path == ":" { "." } else { &path[1..] })))
            }
            None => (
                word,
                other.map(PathBuf::from).filter(|it| Source::is_pack(it)).or_else(|| default_folder(shared)),
            ),
        };
        let found = CommittedPack::find(revision, folder.unwrap_or_else(|| ".".into()));
        found.map(PackVersion::Committed).map_err(|cause| {
            let what =
                if path.is_dir() { "has no pack.yaml, and is not a" } else { "is not a folder, a zip or a" };
            Failure::Usage(Diagnostic::new(format!("`{word}` {what} git revision: {}", cause.message)))
        })
    }

    /// The folder in which its pack is being worked on, if it is a revision of one.
    pub fn working_folder(&self) -> Option<PathBuf> {
        let PackVersion::Committed(it) = self else { return None };
        Some(it.path.clone()).filter(|path| Source::is_pack(path))
    }

    /// A word for it that will mean the same after the next commit.
    pub fn word(&self) -> String {
        match self {
            PackVersion::At(Location::Path(path)) => path.display().to_string(),
            PackVersion::At(location) => location.open().map(|pack| pack.id).unwrap_or_default(),
            PackVersion::Committed(it) => format!("{}:{}", it.commit, it.path.display()),
        }
    }

    /// Its pack, those named with `--pack` and what they need. Of a checkout, the packs under `packs/` come with it.
    pub fn registry(&self, game: &str, shared: &SharedArgs) -> CliResult<PackRegistry> {
        let mut registry = PackRegistry::without_installed();
        shared.packs.iter().try_for_each(|path| registry.add(path)).map_err(Failure::Usage)?;
        match self {
            PackVersion::At(location) => {
                if let Location::Path(folder) = location {
                    registry.offer_packs_under(folder);
                }
                registry.replace(&location.open()?.id, location.clone());
            }
            PackVersion::Committed(committed) => committed.enter(&mut registry, game)?,
        }
        Ok(registry)
    }
}

/// The pack that is meant when none is named: the current folder's, or else the last given to `--pack`.
pub fn default_folder(shared: &SharedArgs) -> Option<PathBuf> {
    [PathBuf::from(".")]
        .into_iter()
        .chain(shared.packs.iter().rev().cloned())
        .find(|path| Source::is_pack(path))
}

impl CommittedPack {
    /// A path that is no folder now is taken from the top of the current folder's repository, as git takes it.
    fn find(revision: &str, path: PathBuf) -> Result<CommittedPack, Diagnostic> {
        let (repository, within) = match path.is_dir() {
            true => Repository::around(&path)?,
            false => {
                let within = path.to_string_lossy().replace('\\', "/");
                (Repository::around(Path::new("."))?.0, format!("{}/", within.trim_end_matches('/')))
            }
        };
        Ok(CommittedPack {
            revision: revision.into(),
            commit: repository.commit(revision)?,
            repository,
            path,
            within,
        })
    }

    /// Every pack that the game loads from this repository goes back to the revision, since they change together.
    fn enter(&self, registry: &mut PackRegistry, game: &str) -> CliResult {
        registry.offer_packs_under(&self.path);
        let (mut next, mut replaced) = (Some(self.within.clone()), vec![]);
        while let Some(within) = next {
            let shown = format!("{}:{within}", self.revision);
            let source = self.repository.source(&self.commit, &within, &shown).map_err(Failure::Usage)?;
            let pack = Pack::new(source)?;
            registry.replace(&pack.id.clone(), Location::holding(pack));
            replaced.push(within);

            let packs = registry.load(Some((&[Section::Games], game)))?;
            let places =
                packs.iter().filter_map(|pack| Repository::around(pack.source.folder.as_ref()?).ok());
            let mut own =
                places.filter(|(repository, _)| *repository == self.repository).map(|(_, within)| within);
            next = own.find(|within| !replaced.contains(within));
        }
        Ok(())
    }
}
