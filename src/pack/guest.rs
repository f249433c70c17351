//! Guests: packs that bring brains to another pack's game, and nothing else.
//!
//! A guest's id is its path, such as `./submissions/alice`. No manifest can have such an id, so whatever a guest
//! calls itself, it takes the place of no other pack.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use semver::VersionReq;

use super::manifest::Requirement;
use super::{Location, Pack, PackRegistry, Section, order};
use crate::defs::{Defs, Name};
use crate::diagnostic::{Diagnostic, Place, Problems, listing};

/// The scripts that could change a game.
const LEFT_OUT: [&str; 3] = ["scripts/patches/", "scripts/rules/", "scripts/actions/"];
/// How an id writes a colon in a path, since a colon ends the id in `pack:name`.
const COLON: &str = "%3A";

impl PackRegistry {
    /// A game's full id, if there is such a game. The last pack does not win here, or a guest could put its own
    /// game in the real one's place.
    pub fn game_id(&self, game: &str) -> Result<String, Diagnostic> {
        let host = self.most_trusted(game, |pack| pack.defines(&[Section::Games], game))?;
        Ok(host.map_or_else(|| game.into(), |host| format!("{}:{game}", host.id)))
    }

    /// The packs for a match of the game with this full id: its own with their dependencies, and then the guests
    /// that these brains are from.
    pub fn load_match(
        &self,
        game: &str,
        brains: impl IntoIterator<Item = Name>,
    ) -> Result<Vec<Pack>, Problems> {
        let mut packs = vec![];
        ["base"]
            .into_iter()
            .chain(game.split_once(':').map(|it| it.0))
            .try_for_each(|id| self.gather(id, &mut packs))?;
        let (whole, mut guests) = (packs.len(), Vec::<Pack>::new());
        for brain in brains {
            if Pack::is_valid_id(brain.pack()) {
                self.gather(brain.pack(), &mut packs)?;
            } else if guests.iter().all(|guest| guest.id != brain.pack()) {
                guests.push(self.guest_with(brain)?);
            }
        }
        packs[whole..].iter_mut().for_each(Pack::keep_only_brains);
        guests.sort_by(|a, b| a.id.cmp(&b.id));
        Ok([order::sort(packs)?, guests].concat())
    }

    /// Adds a pack and those that it needs. Of its optional ones, it gets those that were named.
    fn gather(&self, id: &str, packs: &mut Vec<Pack>) -> Result<(), Problems> {
        if packs.iter().any(|pack| pack.id == id) {
            return Ok(());
        }
        let Some(pack) = self.with_id(id)? else { return Ok(()) };
        let is_named = |id: &String| self.named().iter().any(|it| it.open().is_ok_and(|it| it.id == *id));
        let needed =
            pack.depends.iter().chain(pack.optional.iter().filter(|optional| is_named(&optional.id)));
        let needed: Vec<String> = needed.map(|needed| needed.id.clone()).collect();
        packs.push(pack);
        needed.iter().try_for_each(|id| self.gather(id, packs))
    }

    /// The pack that an id means in a match, where none replaces another.
    pub fn with_id(&self, id: &str) -> Result<Option<Pack>, Problems> {
        match self.own().find(|(own, _)| own == id) {
            Some((_, location)) => location.open().map(Some),
            None => Ok(self.most_trusted(id, |pack| pack.id == id)?),
        }
    }

    /// The pack that fits: among those that are bundled or here, or else those named, or else those installed.
    fn most_trusted(&self, name: &str, fits: impl Fn(&Pack) -> bool) -> Result<Option<Pack>, Diagnostic> {
        let own = self.own().map(|(_, location)| location.clone()).collect();
        let installed = PackRegistry::installed().into_iter().map(Location::Path);
        let installed = installed.filter(|it| self.locations().any(|(location, _)| location == it)).collect();
        for locations in [own, self.named().to_vec(), installed] {
            let mut found: Vec<Pack> =
                locations.iter().filter_map(|it| it.open().ok()).filter(&fits).collect();
            found.dedup_by_key(|pack| pack.source.digest());
            if found.len() > 1 {
                let packs: Vec<&str> = found.iter().map(|pack| &*pack.source.prefix).collect();
                return Err(Diagnostic::new(format!("`{name}` is in each of {}", listing(&packs, "and")))
                    .help("give --pack only the game's own packs, and enter the others by their paths"));
            }
            if let Some(pack) = found.pop() {
                return Ok(Some(pack));
            }
        }
        Ok(None)
    }

    /// The guest that a brain is from. If it has moved since a save, a named pack with that brain stands in.
    fn guest_with(&self, brain: Name) -> Result<Pack, Problems> {
        let path = Pack::guest_path(brain.pack());
        if path.exists() {
            return Ok(Location::Path(path).open()?.into_guest(brain.pack()));
        }
        let named = self.named().iter().filter_map(|location| location.open().ok());
        match &named.filter(|pack| pack.brains().any(|(name, _)| name == brain.bare())).collect::<Vec<_>>()[..]
        {
            [moved] => Ok(moved.clone().into_guest(brain.pack())),
            _ => Err(Diagnostic::new(format!("the entrant {} is missing", path.display()))
                .help("go to the folder where the match began, or name the entrant with --pack")
                .into()),
        }
    }
}

impl Pack {
    /// The id of the guest at a path.
    pub fn guest_id(path: &Path) -> String {
        let within =
            std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path);
        let is_below = matches!(within.components().next(), Some(Component::Normal(_)) | None);
        let tidy: PathBuf =
            is_below.then_some(Component::CurDir).into_iter().chain(within.components()).collect();
        tidy.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace(':', COLON)
    }

    /// The path of the guest with an id.
    pub fn guest_path(id: &str) -> PathBuf {
        let id = id.strip_prefix("./").unwrap_or(id);
        if Path::new(id).exists() { id.into() } else { id.replace(COLON, ":").into() }
    }

    pub fn is_guest(&self) -> bool {
        !Pack::is_valid_id(&self.id)
    }

    /// Only its brains and their modules, under a guest's id. Its manifest counts again in [`Pack::beside`].
    pub fn into_guest(mut self, id: &str) -> Pack {
        self.keep_only_brains();
        Pack { id: id.into(), depends: vec![], optional: vec![], conflicts: vec![], ..self }
    }

    fn keep_only_brains(&mut self) {
        Arc::make_mut(&mut self.source).retain(|path| {
            path == "pack.yaml"
                || path.starts_with("scripts/") && !LEFT_OUT.iter().any(|folder| path.starts_with(folder))
        });
    }

    /// The bare name and the text of each of its brains.
    pub fn brains(&self) -> impl Iterator<Item = (&str, &Arc<str>)> {
        let files = self.source.files.iter();
        files.filter_map(|(path, text)| {
            Some((path.strip_prefix("scripts/brains/")?.strip_suffix(".lua")?, text))
        })
    }

    /// Makes a guest's brains known by name. None of its code is run beside the game's.
    pub fn list_in(&self, defs: &mut Defs) {
        defs.packs.push(order::scope(self, &[]));
        for (path, file) in self.files("scripts/brains") {
            if let Some(name) = path.strip_suffix(".lua") {
                defs.brains.insert(Name::new(&format!("{}:{name}", self.id)), file);
            }
        }
    }

    /// All that a guest's own VM holds: the game's packs, and last the guest, by its own id if that is free.
    pub fn beside(&self, mut packs: Vec<Pack>) -> Result<Vec<Pack>, Problems> {
        let mut own = Pack { overrides: self.overrides.clone(), ..Pack::new((*self.source).clone())? };
        let is_loaded = |id: &str| packs.iter().any(|pack| pack.id == id);
        if let Some(conflict) = own.conflicts.first() {
            let problem = Diagnostic::new("an entrant cannot have `conflicts`").at(conflict.place.clone());
            return Err(problem.help("remove it: an entrant must be able to play against any other").into());
        }
        if let Some(Requirement { id, place, .. }) = own.depends.iter().find(|needed| !is_loaded(&needed.id))
        {
            let problem =
                Diagnostic::new(format!("it depends on `{id}`, which is not one of the game's packs"));
            return Err(problem.at(place.clone()).help("an entrant must contain all of its own code").into());
        }
        if is_loaded(&own.id) {
            own.id = self.id.clone();
        }
        // A copy of the game's pack does not say that it depends on that.
        let place = Place::line(&own.source.file(&own.id, "pack.yaml", &own.source.files["pack.yaml"]), 1);
        let implied = |pack: &Pack| Requirement {
            id: pack.id.clone(),
            versions: pack.version.to_string().parse().unwrap_or(VersionReq::STAR),
            place: place.clone(),
        };
        let implied: Vec<_> = packs.iter().rev().map(implied).collect();
        own.depends.extend(implied);
        own.optional.retain(|needed| is_loaded(&needed.id));
        packs.push(own);
        order::sort(packs)
    }
}
