//! The facts that outlast a game, as they are kept in the user's home.

use std::path::{Path, PathBuf};

use super::Session;
use super::disk::folder_in;
use super::format::{read_profile, write_profile};
use crate::defs::{Fact, FactTable, Name};
use crate::diagnostic::Diagnostic;
use crate::sim::{Setup, Vars};

const FOLDER: &str = "profiles";

/// One game's stored profile, while that game is played.
pub struct StoredProfile {
    home: PathBuf,
    game: Name,
    /// The game's own copy, when it was last in step with the file. What differs from this is the game's doing.
    base: Vars,
}

impl StoredProfile {
    /// Copies the profile into a session that has no input yet. A new game is begun again, so that `on_start` sees it.
    /// A file that cannot be read is left alone, and the session gets a notice of it.
    pub fn open(home: &Path, session: &mut Session) -> Option<StoredProfile> {
        let game = session.game.world().state.game;
        let mut profile = StoredProfile { home: home.into(), game, base: Vars::new() };
        let help =
            "this game will not read or write its profile. Move or delete that file to start a new profile";
        let copied =
            profile.copy_into(session).map_err(|problem| session.notices.push(problem.help(help).warning()));
        copied.ok().map(|()| profile)
    }

    fn copy_into(&mut self, session: &mut Session) -> Result<(), Diagnostic> {
        let stored = read(&self.path())?;
        let game = match session.is_resumed {
            _ if stored.is_empty() => return Ok(()),
            false => session
                .latest
                .start_from(Setup { profile: stored.clone(), ..Setup::of(&session.game.world().state) })?,
            true => {
                let saved = session.game.world().state.profile.clone();
                session.game.world_mut().state.profile = match &session.profile_at_end {
                    Some(at_end) => merged([at_end, &stored, &saved]),
                    // Other runs may have ended since this one was saved.
                    None => saved.into_iter().chain(stored.clone()).collect(),
                };
                session.latest.adopt(&session.game)?
            }
        };
        *session =
            Session { notices: session.take_notices(), ..Session::around(session.latest.clone(), game) };
        self.base = stored;
        Ok(())
    }

    /// The game's own copy, as it was when it was last written.
    pub fn last_written(&self) -> &Vars {
        &self.base
    }

    /// Writes what the game has changed, and keeps what other runs have written meanwhile.
    pub fn write(&mut self, ours: &Vars) -> Result<(), Diagnostic> {
        if *ours == self.base {
            return Ok(());
        }
        folder_in(Some(&self.home), FOLDER)?;
        write_profile(&self.path(), &merged([&self.base, ours, &read(&self.path())?]))?;
        self.base = ours.clone();
        Ok(())
    }

    /// Adds to the file `ours` what has changed from `base` to `theirs`, for a home that others have a copy of.
    pub fn merge_files(base: &Path, ours: &Path, theirs: &Path) -> Result<(), Diagnostic> {
        write_profile(ours, &merged([&read(base)?, &read(ours)?, &read(theirs)?]))
    }

    fn path(&self) -> PathBuf {
        self.home.join(FOLDER).join(format!("{}.{}.profile", self.game.pack(), self.game.bare()))
    }
}

fn read(path: &Path) -> Result<Vars, Diagnostic> {
    if path.exists() { read_profile(path) } else { Ok(Vars::new()) }
}

fn merged([base, ours, theirs]: [&Vars; 3]) -> Vars {
    let table = |vars: &Vars| FactTable::new(vars.clone().into_iter().collect());
    merge(&table(base), &table(ours), &table(theirs)).into_iter().collect()
}

/// A three-way merge. Where both have changed a list, it gains and loses the items that either has added or removed.
/// In any other conflict, ours stands.
fn merge(base: &FactTable, ours: &FactTable, theirs: &FactTable) -> Vec<(Fact, Fact)> {
    let keys =
        ours.iter().chain(theirs.iter().filter(|(key, _)| ours.get(key).is_none())).map(|(key, _)| key);
    let merged = keys.filter_map(|key| {
        let value = match [base, ours, theirs].map(|table| table.get(key)) {
            [base, ours, theirs] if base == ours => theirs?.clone(),
            [base, ours, theirs] if base == theirs => ours?.clone(),
            all @ [_, Some(Fact::Table(_)) | None, Some(Fact::Table(_)) | None] => merge_tables(all)?,
            [_, ours, _] => ours?.clone(),
        };
        Some((key.clone(), value))
    });
    merged.collect()
}

/// A table that one of them has removed counts as empty, and stays removed unless the other has added to it.
fn merge_tables(all: [Option<&Fact>; 3]) -> Option<Fact> {
    let [base, ours, theirs] = all.map(|value| match value {
        Some(Fact::Table(table)) => table.clone(),
        _ => FactTable::new(Default::default()),
    });
    let merged = match [&base, &ours, &theirs].map(items) {
        [Some(base), Some(ours), Some(theirs)] => {
            let removed = without(base.clone(), theirs.clone());
            Fact::list(without(ours, removed).into_iter().chain(without(theirs, base)).cloned())
        }
        _ => Fact::table(merge(&base, &ours, &theirs)),
    };
    let is_empty = matches!(&merged, Fact::Table(table) if table.is_empty());
    (!is_empty || !all[1..].contains(&None)).then_some(merged)
}

/// A table's values, if it is a list.
fn items(table: &FactTable) -> Option<Vec<&Fact>> {
    table
        .iter()
        .zip(1..)
        .map(|((key, value), nth)| (*key == Fact::number(nth.into())).then_some(value))
        .collect()
}

/// A list, less one item for each equal item of another.
fn without<'a>(mut list: Vec<&'a Fact>, mut other: Vec<&Fact>) -> Vec<&'a Fact> {
    other.sort();
    list.retain(|item| other.binary_search(item).map(|at| other.remove(at)).is_err());
    list
}
