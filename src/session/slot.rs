//! The saves that play makes by itself. Each running game has a file of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Session, home_folder};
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

const FOLDER: &str = "saves";

impl Slot {
    /// The saves, newest first.
    pub fn list() -> Vec<Listing> {
        let listing = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let [pack, game, seed, _, "save"] = name.split('.').collect::<Vec<_>>()[..] else { return None };
            let written = entry.metadata().ok()?.modified().ok()?;
            Some(Listing { path: entry.path(), game: format!("{pack}:{game}"), seed: seed.into(), written })
        };
        let entries =
            Shelf::home().and_then(|home| fs::read_dir(home.join(FOLDER)).ok()).into_iter().flatten();
        let mut saves: Vec<Listing> = entries.flatten().filter_map(listing).collect();
        saves.sort_by_key(|save| std::cmp::Reverse(save.written));
        saves
    }

    /// Takes a save's file, unless a running game has it.
    pub fn claim(path: &Path) -> Result<Option<Slot>, Diagnostic> {
        let lock = File::create(path.with_extension("lock")).map_err(cannot_write(path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Slot { path: path.into(), _lock: lock })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(cannot_write(path)(error)),
        }
    }

    /// A file that no other game has or has had.
    pub fn fresh(session: &Session) -> Result<Slot, Diagnostic> {
        let (folder, state) = (home_folder(FOLDER)?, &session.game.world().state);

        let mut number = 0;
        loop {
            number += 1;
            let path = folder.join(format!(
                "{}.{}.{}.{number}.save",
                state.game.pack(),
                state.game.bare(),
                state.seed
            ));
            if let Some(slot) = Slot::claim(&path)?.filter(|_| !path.exists()) {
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
