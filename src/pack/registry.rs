//! Which packs there are, and which of them a game loads.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;

use super::{Files, Node, Pack, Section, Source, order};
use crate::diagnostic::{Diagnostic, Problems, SourceFile};

/// Where a pack is read from.
#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Bundled(&'static str),
    /// A folder or a zip.
    Path(PathBuf),
    Held(HeldPack),
}

/// A pack that is in memory, as an exported game's are.
#[derive(Clone, Debug)]
pub struct HeldPack(pub Arc<Pack>);

impl PartialEq for HeldPack {
    fn eq(&self, other: &HeldPack) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|it| Source::normal_path(&it.to_string_lossy()).is_some())
}

impl Location {
    pub fn holding(pack: Pack) -> Location {
        Location::Held(HeldPack(Arc::new(pack)))
    }

    /// Editors pass the manifest, and mean its pack.
    pub fn of_path(path: &Path) -> Location {
        let folder = || path.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        Location::Path(if is_manifest(path) { folder() } else { path }.into())
    }

    pub fn open(&self) -> Result<Pack, Problems> {
        Pack::new(match self {
            Location::Bundled(id) => Source::bundled(id)?,
            Location::Path(path) => Source::open(path)?,
            Location::Held(held) => return Ok(Pack::clone(&held.0)),
        })
    }
}

/// The places to read packs from. It holds none of their text, so each load sees the files afresh.
#[derive(Clone, Debug)]
pub struct PackRegistry {
    /// Loaded only if a game or another pack needs them.
    spare: Vec<(String, Location)>,
    /// Always loaded. A later one replaces an earlier one with the same id.
    wanted: Vec<Location>,
    /// How many of the wanted come first, for being installed.
    installed: usize,
    /// Only watched.
    guests: Vec<PathBuf>,
}

impl PackRegistry {
    /// Only the packs inside the binary.
    pub fn bundled() -> PackRegistry {
        PackRegistry {
            spare: Source::bundled_ids().map(|id| (id.into(), Location::Bundled(id))).collect(),
            wanted: vec![],
            installed: 0,
            guests: vec![],
        }
    }

    /// These packs, always loaded, and not even the bundled ones besides.
    pub fn holding(packs: &[Pack]) -> PackRegistry {
        let wanted = packs.iter().cloned().map(Location::holding).collect();
        PackRegistry { spare: vec![], wanted, installed: 0, guests: vec![] }
    }

    /// How a missing pack is added, if not by the usual commands, which an exported game does not have.
    pub fn mods_advice(&self) -> Option<&'static str> {
        let is_exported = matches!(self.wanted.first(), Some(Location::Held(_)));
        is_exported.then_some("put that mod in the folder `mods` beside the game")
    }

    pub fn with_installed() -> PackRegistry {
        let wanted: Vec<_> = PackRegistry::installed().into_iter().map(Location::Path).collect();
        PackRegistry { installed: wanted.len(), wanted, ..PackRegistry::bundled() }
    }

    /// The bundled packs, the installed ones and the current folder's.
    pub fn of_user() -> PackRegistry {
        let mut registry = PackRegistry::with_installed();
        registry.offer_current_folder();
        registry.with_current_folder()
    }

    /// The bundled packs and the current folder's, none of them asked for yet. An installed pack is there only for
    /// those who name it or depend on it, and never in the place of another.
    pub fn without_installed() -> PackRegistry {
        let mut registry = PackRegistry::bundled();
        registry.offer_current_folder();
        for location in PackRegistry::installed().into_iter().map(Location::Path) {
            let pack =
                location.open().ok().filter(|pack| registry.spare.iter().all(|(id, _)| *id != pack.id));
            registry.spare.extend(pack.map(|pack| (pack.id, location)));
        }
        registry
    }

    /// As [`PackRegistry::of_user`], but what is installed cannot change a result.
    pub fn of_experiment() -> PackRegistry {
        PackRegistry::without_installed().with_current_folder()
    }

    fn with_current_folder(mut self) -> PackRegistry {
        self.wanted.extend(Source::is_pack(Path::new(".")).then(|| Location::Path(".".into())));
        self
    }

    /// The folder for the user's packs and saves.
    pub fn home() -> Option<PathBuf> {
        let usual =
            || etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir().join("wyrmind"));
        std::env::var_os("WYRMIND_HOME").filter(|home| !home.is_empty()).map(PathBuf::from).or_else(usual)
    }

    pub fn installed() -> Vec<PathBuf> {
        PackRegistry::home().map(|home| PackRegistry::packs_in(&home.join("packs"))).unwrap_or_default()
    }

    /// The folders and zips in a folder, by name.
    pub fn packs_in(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten();
        let visible = entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let is_pack = |path: &PathBuf| {
            path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
        };
        let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).filter(is_pack).collect();
        paths.sort();
        paths
    }

    /// Offers the current folder's pack in place of a bundled one, and likewise those under its `packs/`.
    /// So in a checkout of the engine they are all read from disk, and reload.
    pub fn offer_current_folder(&mut self) {
        if !Source::is_pack(Path::new(".")) {
            return;
        }
        self.offer_packs_under(Path::new(""));
        let here = Location::Path(".".into());
        here.open().into_iter().for_each(|pack| self.add_spare(&pack.id, here.clone()));
    }

    /// Offers the packs under a checkout's `packs/` in place of those with their names.
    pub fn offer_packs_under(&mut self, checkout: &Path) {
        for (id, location) in &mut self.spare {
            let folder = checkout.join("packs").join(&id);
            if Source::is_pack(&folder) {
                *location = Location::Path(folder);
            }
        }
    }

    /// Asks for a pack, in place of any other with its id: even in a match, where a named pack replaces none.
    pub fn replace(&mut self, id: &str, location: Location) {
        self.add_spare(id, location.clone());
        self.wanted.push(location);
    }

    /// Asks for a folder, a zip or a bundled pack's id.
    pub fn add(&mut self, name: &Path) -> Result<(), Diagnostic> {
        let is_pack = name.is_file() || Source::is_pack(name);
        let location = match self.spare.iter().find(|(id, _)| Path::new(id) == name) {
            Some((_, location)) if !is_pack => location.clone(),
            _ if is_manifest(name) || name.exists() => Location::of_path(name),
            _ => {
                return Err(Diagnostic::new(format!("there is no pack at {}", name.display()))
                    .expected(&name.to_string_lossy(), Source::bundled_ids())
                    .advise("or give a folder or a zip"));
            }
        };
        self.wanted.push(location);
        Ok(())
    }

    /// Goes on loading the spare packs with these ids, unless others that are asked for replace them.
    pub fn keep<'a>(&mut self, ids: impl Iterator<Item = &'a str>) {
        let ids: Vec<&str> = ids.filter(|&id| id != "base").collect();
        let kept =
            self.spare.iter().filter(|(id, _)| ids.contains(&&**id)).map(|(_, location)| location.clone());
        let kept: Vec<Location> = kept.filter(|location| !self.wanted.contains(location)).collect();
        self.installed += kept.len();
        self.wanted.splice(..0, kept);
    }

    /// Offers a pack to those that depend on it, without loading it otherwise.
    pub fn add_spare(&mut self, id: &str, location: Location) {
        match self.spare.iter_mut().find(|(other, _)| other == id) {
            Some(spare) => spare.1 = location,
            None => self.spare.push((id.into(), location)),
        }
    }

    /// The pack that was named last, or else the current folder's.
    pub fn last_named(&self) -> Option<&Location> {
        self.named().last()
    }

    /// The current folder's pack, and those that were named.
    pub fn named(&self) -> &[Location] {
        &self.wanted[self.installed..]
    }

    /// The bundled packs and the current folder's, by id.
    pub(super) fn own(&self) -> impl Iterator<Item = &(String, Location)> {
        let installed = PackRegistry::installed();
        self.spare
            .iter()
            .filter(move |(_, it)| !matches!(it, Location::Path(path) if installed.contains(path)))
    }

    /// Has [`PackRegistry::paths`] include the guests among these packs, without loading them for any other game.
    pub fn watch(&mut self, packs: &[Pack]) {
        self.guests
            .extend(packs.iter().filter(|pack| pack.is_guest()).map(|pack| Pack::guest_path(&pack.id)));
    }

    /// Every place, and whether its pack is always loaded. A later one replaces an earlier one with the same id.
    pub fn locations(&self) -> impl Iterator<Item = (&Location, bool)> {
        self.spare
            .iter()
            .map(|(_, location)| (location, false))
            .chain(self.wanted.iter().map(|location| (location, true)))
    }

    /// The folders and zips whose changes could matter.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.locations()
            .filter_map(
                |(location, _)| if let Location::Path(path) = location { Some(&**path) } else { None },
            )
            .chain(self.guests.iter().map(PathBuf::as_path))
    }

    /// The packs to load, in order. `goal` is a definition whose pack must be among them.
    pub fn load(&self, goal: Option<(&[Section], &str)>) -> Result<Vec<Pack>, Problems> {
        let mut packs: Vec<Pack> = vec![];
        let mut problems = Problems::default();
        for location in &self.wanted {
            match location.open() {
                Ok(pack) => {
                    packs.retain(|earlier| earlier.id != pack.id);
                    packs.push(pack);
                }
                Err(found) => problems.absorb(found),
            }
        }
        if problems.has_errors() {
            return Err(problems);
        }
        self.require("base", &mut packs)?;
        match goal.map(|(sections, name)| (sections, name, name.split_once(':'))) {
            Some((_, _, Some((pack, _)))) => self.require(pack, &mut packs)?,
            Some((sections, name, None)) if !packs.iter().any(|pack| pack.defines(sections, name)) => {
                let is_new = |id: &str| packs.iter().all(|pack| pack.id != id);
                let spare = self.spare.iter().filter(|(id, _)| is_new(id));
                let found = spare
                    .filter_map(|(_, location)| location.open().ok())
                    .find(|pack| is_new(&pack.id) && pack.defines(sections, name));
                packs.extend(found);
            }
            _ => {}
        }
        let mut next = 0;
        while let Some(pack) = packs.get(next) {
            pack.depends.clone().iter().try_for_each(|needed| self.require(&needed.id, &mut packs))?;
            next += 1;
        }
        order::sort_advising(packs, self.mods_advice())
    }

    /// The packs that are loaded only when needed, except any that cannot be opened.
    pub fn spare_packs(&self) -> impl Iterator<Item = Pack> {
        self.spare.iter().filter_map(|(_, location)| location.open().ok())
    }

    /// The error for a game or a level that the `loaded` packs lack. `how` says how the user loads a pack.
    pub fn unknown(&self, loaded: &[Pack], section: Section, name: &str, how: &str) -> Diagnostic {
        let packs = loaded.iter().cloned().chain(self.spare_packs());
        let known: BTreeSet<String> = packs.flat_map(|pack| pack.names(&[section])).collect();
        let is_unloaded = Source::is_pack(Path::new(name))
            && Location::Path(name.into()).open().is_ok_and(|pack| loaded.iter().all(|it| it.id != pack.id));
        Diagnostic::new(format!("unknown {} `{name}`", section.noun()))
            .or_help(is_unloaded.then(|| format!("the pack in `{name}` is not loaded: {how}")))
            .expected(name, known)
    }

    fn require(&self, id: &str, packs: &mut Vec<Pack>) -> Result<(), Problems> {
        if packs.iter().all(|pack| pack.id != id)
            && let Some((_, location)) = self.spare.iter().find(|(spare, _)| spare == id)
        {
            packs.push(location.open()?);
        }
        Ok(())
    }
}

impl Pack {
    /// The bare names that it defines in these sections, as far as its files can be read.
    pub fn names(&self, sections: &[Section]) -> Vec<String> {
        self.files("content").flat_map(|(_, file)| names_in(&file, sections)).collect()
    }

    pub(super) fn defines(&self, sections: &[Section], name: &str) -> bool {
        // Most files never mention the name, and need not be parsed to know it.
        let mut files = self.files("content").filter(|(_, file)| file.text.contains(name));
        files.any(|(_, file)| names_in(&file, sections).iter().any(|defined| defined == name))
    }
}

fn names_in(file: &Arc<SourceFile>, sections: &[Section]) -> Vec<String> {
    let documents = Files::default().parse(file, &mut Problems::default());
    let definitions =
        documents.iter().flat_map(|it| sections.iter().filter_map(|section| it.get(section.key())));
    definitions.flat_map(Node::entries).map(|(name, _)| name.text().into()).collect()
}
