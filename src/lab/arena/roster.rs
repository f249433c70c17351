//! Finds the entrants that a command's words stand for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::defs::{Defs, Fact, Name, Text};
use crate::diagnostic::{Diagnostic, Problems, listing};
use crate::pack::{Location, Pack, PackRegistry, Source};

/// The brain that a folder or zip enters, if it has several.
const MAIN: &str = "main";

#[derive(Clone)]
pub struct Entrant {
    /// What results call it.
    pub label: String,
    /// The word that means it and no other, whatever else is loaded.
    pub word: String,
    /// Its brain, or why it forfeits every match.
    pub brain: Result<Name, Diagnostic>,
    /// What its tunables are set to.
    pub numbers: BTreeMap<Text, Fact>,
}

pub struct Roster<'a> {
    registry: &'a PackRegistry,
    /// Of the game's packs alone.
    defs: &'a Defs,
    game: Name,
    /// The packs that were named and are not the game's, each with the id that it would have as a guest.
    named: Vec<(String, Result<Pack, Problems>)>,
    /// The guests that have been entered.
    pub guests: Vec<Pack>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Roster<'a> {
    pub fn new(registry: &'a PackRegistry, defs: &'a Defs, game: Name) -> Roster<'a> {
        let is_the_games =
            |pack: &Pack| defs.scope(&pack.id).is_some_and(|it| it.digest == pack.source.digest());
        let mut named: Vec<_> = registry.named().iter().map(candidate).collect();
        named.retain(|(_, pack)| !pack.as_ref().is_ok_and(is_the_games));
        named.sort_by(|a, b| a.0.cmp(&b.0));
        named.dedup_by(|a, b| a.0 == b.0);
        Roster { registry, defs, game, named, guests: vec![], warnings: vec![] }
    }

    /// A word is a brain's name, or a folder or zip with or without `:NAME`. A name that several guests have enters them all.
    pub fn enter(&mut self, word: &Path) -> Result<Vec<Entrant>, Diagnostic> {
        let name = word.to_string_lossy();
        let name = name.trim();
        if let Some(own) = self.defs.brains.find(name, self.defs.scope(self.game.pack())) {
            return self.enter_own(name, own).map(|entrant| vec![entrant]);
        }
        let guests = if is_pack(word) { vec![] } else { self.having(name, self.named.clone()) };
        if !guests.is_empty() {
            return Ok(guests);
        }
        if let Some((path, brain)) = split(word) {
            let (id, pack) = candidate(&Location::Path(path));
            return Ok(vec![self.admit(&id, pack, brain.as_deref())]);
        }
        let others = self.registry.locations().map(|(location, _)| candidate(location));
        let others =
            others.filter(|(_, pack)| pack.as_ref().is_ok_and(|it| self.defs.scope(&it.id).is_none()));
        match self.having(name, others.collect()) {
            found if found.len() == 1 => Ok(found),
            found if found.is_empty() => self.unknown(name).map(|entrant| vec![entrant]),
            found => Err(several(name, &found)),
        }
    }

    /// Warns of each named pack that is not the game's and has entered nothing.
    pub fn close(&mut self, entrants: &[Entrant]) {
        let has_entered = |id: &str| entrants.iter().any(|it| it.word.split(':').next() == Some(id));
        for (id, pack) in self.named.iter().filter(|(id, _)| id != "." && !has_entered(id)) {
            let problem = Diagnostic::new(format!(
                "no brain of the pack {id} is in this match, so the pack has no effect"
            ));
            let fix = "to change a match's rules, define a game that extends this one, and give its full id";
            let problem =
                pack.as_ref().map_or_else(|problems| problems.clone().into(), |_| problem.help(fix));
            self.warnings.push(problem.warning());
        }
    }

    fn enter_own(&mut self, name: &str, own: Name) -> Result<Entrant, Diagnostic> {
        if is_pack(Path::new(name)) {
            let problem = Diagnostic::new(format!("`{name}` is both a brain of the game and a pack here"));
            return Err(problem.help(format!("write `{own}` or `./{name}`")));
        }
        let mut named = self.named.iter().filter_map(|(id, pack)| Some((id, pack.as_ref().ok()?)));
        if let Some((id, pack)) = named.find(|(_, pack)| has(pack, name)) {
            let id = if self.defs.scope(&pack.id).is_some() { id } else { &pack.id };
            let problem =
                Diagnostic::new(format!("two brains are called `{name}`, and `{own}` is the one that plays"));
            self.warnings
                .push(problem.help(format!("for the other brain, write `{id}:{}`", own.bare())).warning());
        }
        let label = if own.pack() == self.game.pack() { own.bare() } else { own.as_str() };
        Ok(Entrant { label: label.into(), word: own.to_string(), brain: Ok(own), numbers: BTreeMap::new() })
    }

    /// Enters those of some packs that have the brain `name`, or `id:name`.
    fn having(&mut self, name: &str, packs: Vec<(String, Result<Pack, Problems>)>) -> Vec<Entrant> {
        let packs =
            packs.into_iter().filter_map(|(id, pack)| Some((id, pack.ok().filter(|it| has(it, name))?)));
        let bare = name.split_once(':').map_or(name, |(_, bare)| bare);
        let enter = |(id, pack): (String, Pack)| Entrant {
            label: format!("{}:{bare}", pack.id),
            ..self.admit(&id, Ok(pack), Some(bare))
        };
        packs.map(enter).collect()
    }

    /// A name that no pack has may be in one that cannot be read, which then forfeits.
    fn unknown(&mut self, name: &str) -> Result<Entrant, Diagnostic> {
        let broken: Vec<_> = self.named.iter().filter(|(_, pack)| pack.is_err()).cloned().collect();
        let is_meant =
            |id: &str| name.split(':').next() == Path::new(id).file_stem().and_then(|it| it.to_str());
        let meant =
            broken.iter().find(|(id, _)| is_meant(id)).or(broken.first().filter(|_| broken.len() == 1));
        if let Some((id, pack)) = meant {
            return Ok(Entrant { label: name.into(), ..self.admit(id, pack.clone(), None) });
        }
        let guests = self.named.iter().filter_map(|(_, pack)| pack.as_ref().ok()).flat_map(Pack::brains);
        let known =
            guests.map(|(name, _)| name).chain(self.defs.brains.ids().map(|id| -> &str { id.bare() }));
        Err(Diagnostic::new(format!("unknown brain `{name}`"))
            .suggest(name, known)
            .help("give one of the game's brains, or the folder or zip of a pack that has one"))
    }

    fn admit(&mut self, id: &str, pack: Result<Pack, Problems>, brain: Option<&str>) -> Entrant {
        let label =
            [id.strip_prefix("./").unwrap_or(id)].into_iter().chain(brain).collect::<Vec<_>>().join(":");
        let typed = [id].into_iter().chain(brain).collect::<Vec<_>>().join(":");
        let brain = pack.map_err(Diagnostic::from).and_then(|pack| {
            let brain = Name::new(&format!("{id}:{}", self.choose(&pack, brain)?));
            if !Pack::is_valid_id(id) && self.guests.iter().all(|guest| guest.id != id) {
                self.guests.push(pack.into_guest(id));
            }
            Ok(brain)
        });
        Entrant {
            label,
            word: brain.as_ref().map_or(typed, Name::to_string),
            brain,
            numbers: BTreeMap::new(),
        }
    }

    /// The brain that a pack enters. Copies of the game's own count only if it has no others.
    fn choose<'p>(&self, pack: &'p Pack, wanted: Option<&str>) -> Result<&'p str, Diagnostic> {
        let is_copy = |name: &str, text: &str| {
            self.defs.brains.candidates(name).any(|id| *self.defs.brains[id].text == *text)
        };
        let all: Vec<&str> = pack.brains().map(|(name, _)| name).collect();
        let new: Vec<&str> =
            pack.brains().filter(|(name, text)| !is_copy(name, text)).map(|(name, _)| name).collect();
        let named = all.iter().find(|&&name| name == wanted.unwrap_or(MAIN));
        match (named, wanted, &new[..], &all[..]) {
            (Some(name), ..) | (_, None, [name], _) | (_, None, _, [name]) => Ok(name),
            (_, Some(wanted), ..) => {
                Err(Diagnostic::new(format!("it has no brain `{wanted}`")).expected(wanted, all))
            }
            (.., []) => Err(Diagnostic::new("it has no brain").help("put one in scripts/brains/")),
            _ => Err(Diagnostic::new(format!("it has several brains: {}", listing(&all, "and")))
                .help(format!("call the one to enter {MAIN}.lua, or enter it as PATH:NAME"))),
        }
    }
}

/// Gives entrants that would have one label their own words instead, and numbers repeats of one entrant.
pub fn tell_apart(entrants: &mut [Entrant]) {
    let all = entrants.to_vec();
    for (place, entrant) in entrants.iter_mut().enumerate() {
        if all.iter().any(|other| other.label == entrant.label && other.word != entrant.word) {
            entrant.label = entrant.word.clone();
        }
        let repeats = all[..place].iter().filter(|earlier| earlier.word == entrant.word).count();
        if repeats > 0 {
            entrant.label += &format!("#{}", repeats + 1);
        }
    }
}

pub fn several(name: &str, entrants: &[Entrant]) -> Diagnostic {
    let words: Vec<&str> = entrants.iter().map(|entrant| &*entrant.word).collect();
    Diagnostic::new(format!("`{name}` names several brains")).help(format!("write {}", listing(&words, "or")))
}

/// A bundled pack is no stranger's, so it keeps its id.
fn candidate(location: &Location) -> (String, Result<Pack, Problems>) {
    match location {
        Location::Bundled(id) => (id.to_string(), location.open()),
        Location::Held(held) => (held.0.id.clone(), location.open()),
        Location::Path(path) => (Pack::guest_id(path), location.open()),
    }
}

fn has(pack: &Pack, name: &str) -> bool {
    let bare = name.strip_prefix(&pack.id).and_then(|rest| rest.strip_prefix(':')).unwrap_or(name);
    pack.brains().any(|(own, _)| own == bare)
}

fn is_pack(path: &Path) -> bool {
    path.is_file() || Source::is_pack(path)
}

/// The path that a word starts with, and the brain's name if one follows.
fn split(word: &Path) -> Option<(PathBuf, Option<String>)> {
    if word.symlink_metadata().is_ok() {
        return Some((word.into(), None));
    }
    let word = word.to_str()?.trim();
    let splits = word.match_indices(':').map(|(at, _)| (&word[..at], Some(word[at + 1..].into())));
    let mut splits = splits.chain([(word, None)]).map(|(path, brain)| (Pack::guest_path(path), brain));
    splits.find(|(path, _)| path.exists())
}
