//! The saves that play makes by itself. Each running game has a file of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::disk::folder_in;
use super::lock::FileLock;
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::sim::State;

/// A save's file, held against other games for as long as this lasts.
pub struct SaveSlot {
    pub path: PathBuf,
    _lock: FileLock,
}

/// A save that could be continued. All this is known from its name.
pub struct Listing {
    pub path: PathBuf,
    pub game: String,
    pub seed: String,
    /// Tells apart the saves of one game and seed.
    pub number: String,
    pub written: SystemTime,
}

const FOLDER: &str = "saves";

impl SaveSlot {
    /// The saves in a home folder, newest first.
    pub fn list(home: Option<&Path>) -> Vec<Listing> {
        let listing = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let [pack, game, seed, number, "save"] = name.split('.').collect::<Vec<_>>()[..] else {
                return None;
            };
            let (game, written) = (format!("{pack}:{game}"), entry.metadata().ok()?.modified().ok()?);
            Some(Listing { path: entry.path(), game, seed: seed.into(), number: number.into(), written })
        };
        let entries = home.and_then(|home| fs::read_dir(home.join(FOLDER)).ok()).into_iter().flatten();
        let mut saves: Vec<Listing> = entries.flatten().filter_map(listing).collect();
        saves.sort_by(|a, b| (b.written, &b.path).cmp(&(a.written, &a.path)));
        saves
    }

    /// Takes a save's file, unless a running game has it.
    pub fn claim(path: &Path) -> Result<Option<SaveSlot>, Diagnostic> {
        Ok(FileLock::take(path)?.map(|lock| SaveSlot { path: path.into(), _lock: lock }))
    }

    /// A file that no other game has.
    pub fn fresh(home: Option<&Path>, state: &State) -> Result<SaveSlot, Diagnostic> {
        let (folder, game, mut number) = (folder_in(home, FOLDER)?, state.game, 0);
        loop {
            number += 1;
            let path = folder.join(format!("{}.{}.{}.{number}.save", game.pack(), game.bare(), state.seed));
            if let Some(slot) = SaveSlot::claim(&path)?.filter(|_| !path.exists()) {
                return Ok(slot);
            }
        }
    }

    pub fn delete(self) -> Result<(), Diagnostic> {
        fs::remove_file(&self.path).map_err(cannot_write(&self.path))
    }
}
