//! The saves that play makes by itself. Each running game has a file of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Session;
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::pack::Shelf;

/// A save's file, held against other games for as long as this lasts.
pub struct Slot {
    pub path: PathBuf,
    _lock: File,
}

/// A save that could be continued. All this is known from its name.
pub struct Listing {
    pub path: PathBuf,
    pub game: String,
    pub seed: String,
    pub written: SystemTime,
}

fn folder() -> Result<PathBuf, Diagnostic> {
    let nowhere = || Diagnostic::new("there is no home folder to save in").help("set WYRMIND_HOME");
    Ok(Shelf::home().ok_or_else(nowhere)?.join("saves"))
}

impl Slot {
    /// The saves, newest first.
    pub fn list() -> Vec<Listing> {
        let listing = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let [pack, game, seed, _, "save"] = name.split('.').collect::<Vec<_>>()[..] else { return None };
            let written = entry.metadata().ok()?.modified().ok()?;
            Some(Listing { path: entry.path(), game: format!("{pack}:{game}"), seed: seed.into(), written })
        };
        let entries = folder().ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
        let mut saves: Vec<Listing> = entries.flatten().filter_map(listing).collect();
        saves.sort_by_key(|save| std::cmp::Reverse(save.written));
        saves
    }

    /// Takes a save's file, unless a running game has it.
    pub fn claim(path: &Path) -> std::io::Result<Option<Slot>> {
        let lock = File::create(path.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Slot { path: path.into(), _lock: lock })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }

    /// A file that no other game has or has had.
    pub fn fresh(session: &Session) -> Result<Slot, Diagnostic> {
        let (folder, state) = (folder()?, &session.game.world().state);
        fs::create_dir_all(&folder).map_err(cannot_write(&folder))?;
        let mut number = 0;
        loop {
            number += 1;
            let path = folder.join(format!(
                "{}.{}.{}.{number}.save",
                state.game.pack(),
                state.game.bare(),
                state.seed
            ));
            if let Some(slot) = Slot::claim(&path).map_err(cannot_write(&path))?.filter(|_| !path.exists()) {
                return Ok(slot);
            }
        }
    }

    pub fn delete(self) -> Result<(), Diagnostic> {
        fs::remove_file(&self.path).map_err(cannot_write(&self.path))?;
        let _ = fs::remove_file(self.path.with_extension("lock"));
        Ok(())
    }
}
