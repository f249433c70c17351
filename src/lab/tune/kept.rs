//! The runs of a search that has not finished, on disk. Each is a line: a checksum, and then its key and its value.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashMap;

use super::goal::RunValue;
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::random::derive;

#[derive(Default)]
pub struct KeptRuns {
    /// Those from before the interruption.
    earlier: FxHashMap<u64, RunValue>,
    file: Option<(File, PathBuf)>,
}

impl KeptRuns {
    /// Opens the file, or starts it. While the same search is running elsewhere, this one keeps nothing.
    pub fn open(path: &Path) -> Result<KeptRuns, Diagnostic> {
        let open = || -> io::Result<KeptRuns> {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(KeptRuns::default());
            }
            let mut bytes = vec![];
            file.read_to_end(&mut bytes)?;
            // The last line may have been cut short.
            file.write_all(b"\n")?;
            let earlier = String::from_utf8_lossy(&bytes).lines().filter_map(read_line).collect();
            Ok(KeptRuns { earlier, file: Some((file, path.into())) })
        };
        open().map_err(cannot_write(path))
    }

    pub fn count(&self) -> usize {
        self.earlier.len()
    }

    pub(super) fn get(&self, key: u64) -> Option<RunValue> {
        self.earlier.get(&key).cloned()
    }

    pub(super) fn add(&mut self, key: u64, value: &RunValue) -> Result<(), Diagnostic> {
        let Some((file, path)) = &mut self.file else { return Ok(()) };
        let body = STANDARD.encode(rmp_serde::to_vec(&(key, value)).map_err(cannot_write(path))?);
        file.write_all(format!("{:x} {body}\n", derive(0, &body)).as_bytes()).map_err(cannot_write(path))
    }

    /// Removes the file, once the search is over.
    pub fn discard(self) -> Result<(), Diagnostic> {
        self.file.map_or(Ok(()), |(_, path)| fs::remove_file(&path).map_err(cannot_write(&path)))
    }
}

fn read_line(line: &str) -> Option<(u64, RunValue)> {
    let (_, body) = line.split_once(' ').filter(|(sum, body)| *sum == format!("{:x}", derive(0, body)))?;
    rmp_serde::from_slice(&STANDARD.decode(body).ok()?).ok()
}
