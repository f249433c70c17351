//! Notices saved files. An event is only a hint: what has changed is decided by reading the packs.
//!
//! The system's events make it quick. Network drives and some links send none, and a system may refuse to watch, so
//! the files are also looked at once a second.

mod stamps;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use self::stamps::{Stamps, matters};
use crate::pack::PackRegistry;

/// A save is over once the files have been left alone this long.
const QUIET: Duration = Duration::from_millis(25);
/// An empty or missing file is probably in the middle of being saved, and is given longer.
const PATIENCE: Duration = Duration::from_millis(400);
/// Files that never stop changing are read this often anyway.
const MAX_WAIT: Duration = Duration::from_secs(1);
/// The time between two looks at the files is so many times what a look takes, within these bounds.
const REST_PER_LOOK: u32 = 100;
const MIN_REST: Duration = Duration::from_secs(1);
const MAX_REST: Duration = Duration::from_secs(5);

/// Watches until it is dropped.
pub struct PackWatcher(Sender<Hint>);

enum Hint {
    Touched(Vec<PathBuf>),
    Stop,
}

impl PackWatcher {
    /// Calls `changed`, on a thread of its own, after each save to a pack in the registry.
    pub fn new(registry: &PackRegistry, changed: impl Fn() + Send + 'static) -> io::Result<PackWatcher> {
        let roots: Vec<PathBuf> = registry.paths().map(PathBuf::from).collect();
        let (sender, hints) = mpsc::channel();
        if roots.is_empty() {
            return Ok(PackWatcher(sender));
        }
        let mut stamps = Stamps::default();
        stamps.renew(&roots);
        let mut events = Subscription::new(&roots, stamps.link_targets(), sender.clone());
        let watch = move || {
            loop {
                let rest = (REST_PER_LOOK * stamps.took).clamp(MIN_REST, MAX_REST);
                let (touched, is_event) = match hints.recv_timeout(rest) {
                    Ok(Hint::Touched(paths)) => (paths, true),
                    Err(RecvTimeoutError::Timeout) => (stamps.renew(&roots), false),
                    _ => return,
                };
                if is_event || !touched.is_empty() {
                    let Some(()) = settle(touched, &hints) else { return };
                    // Folders may have come or gone.
                    events.iter_mut().for_each(Subscription::arm);
                    changed();
                }
                if is_event {
                    stamps.renew(&roots);
                }
            }
        };
        thread::Builder::new().spawn(watch)?;
        Ok(PackWatcher(sender))
    }
}

impl Drop for PackWatcher {
    fn drop(&mut self) {
        let _ = self.0.send(Hint::Stop);
    }
}

/// The system's events about the packs, as far as it will give them.
struct Subscription {
    watcher: RecommendedWatcher,
    roots: Vec<PathBuf>,
    /// Where the packs' links lead.
    targets: Vec<PathBuf>,
}

impl Subscription {
    fn new(roots: &[PathBuf], targets: Vec<PathBuf>, hints: Sender<Hint>) -> Option<Subscription> {
        let roots: Vec<PathBuf> = roots.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
        let (packs, linked) = (roots.clone(), targets.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            let Ok(mut event) = event else { return };
            event.paths.retain(|path| {
                packs.iter().any(|root| matters(root, path)) || linked.iter().any(|to| path.starts_with(to))
            });
            if !event.paths.is_empty() || event.need_rescan() {
                let _ = hints.send(Hint::Touched(event.paths));
            }
        };
        // The mask leaves out opening and reading, or a reload would set off the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut events =
            Subscription { watcher: RecommendedWatcher::new(on_event, config).ok()?, roots, targets };
        events.arm();
        Some(events)
    }

    fn arm(&mut self) {
        for (folder, depth) in folders(&self.roots, &self.targets, cfg!(target_os = "macos")) {
            let _ = self.watcher.watch(&folder, depth);
        }
    }
}

/// What to watch: folders and not files, since editors replace files.
///
/// A pack's root may hold `target/` and `.git/`, so where each folder costs a watch, only its content and scripts are
/// watched to any depth. macOS watches a whole tree for the price of one folder, but allows only about twenty.
fn folders(roots: &[PathBuf], targets: &[PathBuf], by_trees: bool) -> Vec<(PathBuf, RecursiveMode)> {
    let beside = |path: &Path| path.parent().map(|parent| (parent.into(), RecursiveMode::NonRecursive));
    let whole = |path: &PathBuf| match path.is_dir() {
        true => Some((path.clone(), RecursiveMode::Recursive)),
        false => beside(path),
    };
    if by_trees {
        let is_outermost =
            |root: &&PathBuf| !roots.iter().any(|other| other != *root && root.starts_with(other));
        return roots.iter().filter(is_outermost).filter_map(whole).collect();
    }
    let mut folders: Vec<_> = targets.iter().filter_map(whole).collect();
    for root in roots {
        // This is for a zip, or a pack that is replaced whole.
        folders.extend(beside(root));
        let Ok(entries) = fs::read_dir(root) else { continue };
        folders.push((root.clone(), RecursiveMode::NonRecursive));
        let parts =
            entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir() && matters(root, path));
        folders.extend(parts.map(|part| (part, RecursiveMode::Recursive)));
    }
    folders
}

/// Waits for a save to end. Returns nothing if it is time to stop.
fn settle(mut touched: Vec<PathBuf>, hints: &Receiver<Hint>) -> Option<()> {
    let is_unfinished =
        |path: &PathBuf| path.extension().is_some() && fs::metadata(path).map_or(true, |it| it.len() == 0);
    let started = Instant::now();
    while started.elapsed() < MAX_WAIT {
        let next = hints.recv_timeout(QUIET).ok();
        match next.or_else(|| touched.iter().any(is_unfinished).then(|| hints.recv_timeout(PATIENCE).ok())?) {
            Some(Hint::Touched(paths)) => touched.extend(paths),
            Some(Hint::Stop) => return None,
            None => break,
        }
        touched.dedup();
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_trees_are_watched_the_checkout_with_all_its_packs_takes_one_watch() {
        let checkout = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
        let packs = fs::read_dir(checkout.join("packs")).unwrap().map(|entry| entry.unwrap().path());
        let roots: Vec<PathBuf> = packs.chain([checkout.clone()]).collect();
        assert_eq!(folders(&roots, &[], true), [(checkout, RecursiveMode::Recursive)]);
        assert!(folders(&roots, &[], false).len() > 21);
    }
}
