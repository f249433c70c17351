//! Finds saved files by looking at them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::pack::Source;

/// Some file systems keep times no finer than this, so a file so new could change again and keep its time.
const COARSEST_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Stamps {
    files: BTreeMap<PathBuf, Stamp>,
    links: Vec<PathBuf>,
    /// How long the last look took.
    pub took: Duration,
}

struct Stamp {
    size: u64,
    time: SystemTime,
    /// Of its bytes, while its time is too new to go by.
    hash: Option<u64>,
}

impl Stamps {
    /// Looks at the packs' files, and returns those that have come, gone or changed since the last look.
    pub fn renew(&mut self, roots: &[PathBuf]) -> Vec<PathBuf> {
        let (started, mut old, mut changed) = (Instant::now(), std::mem::take(&mut self.files), vec![]);
        self.links.clear();
        let entries = roots.iter().flat_map(|root| {
            WalkDir::new(root)
                .follow_links(true)
                .into_iter()
                .filter_entry(move |entry| matters(root, entry.path()))
        });
        for entry in entries.flatten() {
            self.links.extend((entry.path_is_symlink() && entry.depth() > 0).then(|| entry.path().into()));
            let Some(file) = entry.metadata().ok().filter(|found| found.is_file()) else { continue };
            let (path, size, time) =
                (entry.into_path(), file.len(), file.modified().unwrap_or(SystemTime::UNIX_EPOCH));
            if self.files.contains_key(&path) {
                continue;
            }
            let hash = || fs::read(&path).ok().map(|bytes| xxh3_64(&bytes));
            let age = time.elapsed().unwrap_or_else(|ahead| ahead.duration());
            let stamp = Stamp { size, time, hash: (age < COARSEST_TIME).then(hash).flatten() };
            let is_same = old.remove(&path).is_some_and(|old| {
                (old.size, old.time) == (size, time)
                    && (old.hash.is_none() || old.hash == stamp.hash.or_else(hash))
            });
            changed.extend((!is_same).then(|| path.clone()));
            self.files.insert(path, stamp);
        }
        self.took = started.elapsed();
        changed.extend(old.into_keys());
        changed
    }

    pub fn link_targets(&self) -> Vec<PathBuf> {
        self.links.iter().filter_map(|link| link.canonicalize().ok()).collect()
    }
}

/// Whether a change at this path could change the pack at `root`.
pub fn matters(root: &Path, path: &Path) -> bool {
    let Ok(within) = path.strip_prefix(root) else { return false };
    let within = within.to_string_lossy().replace('\\', "/").to_lowercase();
    let is_played = matches!(
        within.split('/').next(),
        Some("" | "art" | "content" | "scripts" | "tests" | "pack.yaml" | "pack.yml")
    );
    is_played
        && (Source::normal_path(&within).is_some()
            || path.extension().is_none()
            || path.is_dir()
            || within.is_empty())
}
