//! Keeps two running games from writing one file.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::disk::real_path;
use crate::diagnostic::{Diagnostic, cannot_write};

/// A claim on a path, which ends when this is dropped or the process dies. What is locked is a hidden file beside
/// it, since each write puts a new file in the old one's place.
pub struct FileLock {
    path: PathBuf,
    _file: File,
}

impl FileLock {
    /// Returns nothing if a running game has the path.
    pub fn take(guarded: &Path) -> Result<Option<FileLock>, Diagnostic> {
        let real = real_path(guarded);
        let name = [".".as_ref(), real.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = real.with_file_name(OsString::from_iter(name));
        loop {
            let file =
                File::options().create(true).append(true).open(&path).map_err(cannot_write(guarded))?;
            // A file system that has no locks is no reason not to save.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // Its last holder may have removed it since it was opened.
            if path.exists() {
                return Ok(Some(FileLock { path, _file: file }));
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
