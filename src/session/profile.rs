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
        let help = "this game neither reads nor writes its profile: move that file away to start a new one";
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
                // Other runs may have ended since this one was saved.
                session.game.world_mut().state.profile.extend(stored.clone());
                session.latest.adopt(&session.game)?
            }
        };
        *session =
            Session { notices: session.take_notices(), ..Session::around(session.latest.clone(), game) };
        self.base = stored;
        Ok(())
    }

    /// Writes what the game has changed, and keeps what other runs have written meanwhile.
    pub fn write(&mut self, ours: &Vars) -> Result<(), Diagnostic> {
        if *ours == self.base {
            return Ok(());
        }
        folder_in(Some(&self.home), FOLDER)?;
        write_merged(&self.path(), [&self.base, ours, &read(&self.path())?])?;
        self.base = ours.clone();
        Ok(())
    }

    /// Adds to the file `ours` what has changed from `base` to `theirs`, for a home that others have a copy of.
    pub fn merge_files(base: &Path, ours: &Path, theirs: &Path) -> Result<(), Diagnostic> {
        write_merged(ours, [&read(base)?, &read(ours)?, &read(theirs)?])
    }

    fn path(&self) -> PathBuf {
        self.home.join(FOLDER).join(format!("{}.{}.profile", self.game.pack(), self.game.bare()))
    }
}

fn read(path: &Path) -> Result<Vars, Diagnostic> {
    if path.exists() { read_profile(path) } else { Ok(Vars::new()) }
}

fn write_merged(path: &Path, [base, ours, theirs]: [&Vars; 3]) -> Result<(), Diagnostic> {
    write_profile(path, &merge(&table(base), &table(ours), &table(theirs)).into_iter().collect())
}

fn table(vars: &Vars) -> FactTable {
    FactTable::new(vars.clone().into_iter().collect())
}

/// A three-way merge. Where both have changed a list, it gets the new items of both. In any other conflict ours stands.
fn merge(base: &FactTable, ours: &FactTable, theirs: &FactTable) -> Vec<(Fact, Fact)> {
    let keys =
        ours.iter().chain(theirs.iter().filter(|(key, _)| ours.get(key).is_none())).map(|(key, _)| key);
    let merged = keys.filter_map(|key| {
        let value = match [base, ours, theirs].map(|table| table.get(key)) {
            [base, ours, theirs] if base == ours => theirs?.clone(),
            [base, ours, theirs] if base == theirs => ours?.clone(),
            [base, Some(Fact::Table(ours)), Some(Fact::Table(theirs))] => {
                let base =
                    if let Some(Fact::Table(base)) = base { base.clone() } else { table(&Vars::new()) };
                match [&base, ours, theirs].map(items) {
                    [Some(base), Some(ours), Some(theirs)] => {
                        Fact::list(ours.into_iter().chain(added(base, theirs)).cloned())
                    }
                    _ => Fact::table(merge(&base, ours, theirs)),
                }
            }
            [_, ours, _] => ours?.clone(),
        };
        Some((key.clone(), value))
    });
    merged.collect()
}

/// A table's values, if it is a list.
fn items(table: &FactTable) -> Option<Vec<&Fact>> {
    table
        .iter()
        .zip(1..)
        .map(|((key, value), nth)| (*key == Fact::number(nth.into())).then_some(value))
        .collect()
}

/// The items that a list has gained.
fn added<'a>(mut before: Vec<&Fact>, mut after: Vec<&'a Fact>) -> Vec<&'a Fact> {
    before.sort();
    after.retain(|item| before.binary_search(item).map(|at| before.remove(at)).is_err());
    after
}
