//! Notices saved files. An event is only a hint: what has changed is decided by reading the packs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::pack::{Shelf, Source};

/// A save is over once the files have been left alone this long.
const QUIET: Duration = Duration::from_millis(25);
/// An empty or missing file is probably in the middle of being saved, and is given longer.
const PATIENCE: Duration = Duration::from_millis(400);
/// Files that never stop changing are read this often anyway.
const MAX_WAIT: Duration = Duration::from_secs(1);

/// Watches until it is dropped.
pub struct Watcher(Sender<Hint>);

enum Hint {
    Touched(Vec<PathBuf>),
    Stop,
}

impl Watcher {
    /// Calls `changed`, on a thread of its own, once after each save to a pack on the shelf.
    pub fn new(shelf: &Shelf, changed: impl Fn() + Send + 'static) -> notify::Result<Watcher> {
        let roots: Vec<PathBuf> = shelf.paths().filter_map(|path| fs::canonicalize(path).ok()).collect();
        let (sender, hints) = mpsc::channel();
        let (events, packs) = (sender.clone(), roots.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            let Ok(mut event) = event else { return };
            event.paths.retain(|path| packs.iter().any(|root| matters(root, path)));
            if !event.paths.is_empty() || event.need_rescan() {
                let _ = events.send(Hint::Touched(event.paths));
            }
        };
        // The mask leaves out opening and reading, or a reload would set off the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(on_event, config)?;
        arm(&mut watcher, &roots)?;
        std::thread::spawn(move || {
            while settle(&hints).is_some() {
                // Folders may have come or gone. One that has gone again will send another hint.
                let _ = arm(&mut watcher, &roots);
                changed();
            }
        });
        Ok(Watcher(sender))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.send(Hint::Stop);
    }
}

/// Watches folders and not files, since editors replace files. A pack's root may hold `target/` and `.git/`,
/// so only its content and scripts are watched to any depth.
fn arm(watcher: &mut RecommendedWatcher, roots: &[PathBuf]) -> notify::Result<()> {
    for root in roots {
        // This is for a zip, or a pack that is replaced whole. The parent may be one that we cannot read.
        root.parent().into_iter().for_each(|parent| drop(watcher.watch(parent, RecursiveMode::NonRecursive)));
        let Ok(entries) = fs::read_dir(root) else { continue };
        watcher.watch(root, RecursiveMode::NonRecursive)?;
        for part in
            entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir() && matters(root, path))
        {
            watcher.watch(&part, RecursiveMode::Recursive)?;
        }
    }
    Ok(())
}

fn matters(root: &Path, path: &Path) -> bool {
    let Ok(within) = path.strip_prefix(root) else { return false };
    let within = within.to_string_lossy().replace('\\', "/").to_lowercase();
    let is_played =
        matches!(within.split('/').next(), Some("" | "content" | "scripts" | "pack.yaml" | "pack.yml"));
    is_played
        && (Source::normal_path(&within).is_some()
            || path.extension().is_none()
            || path.is_dir()
            || within.is_empty())
}

/// Waits for a hint, and then for the save to end. Gives nothing once it is time to stop.
fn settle(hints: &Receiver<Hint>) -> Option<()> {
    let (mut hint, mut touched) = (hints.recv().ok()?, vec![]);
    let started = Instant::now();
    loop {
        let Hint::Touched(paths) = hint else { return None };
        touched.extend(paths);
        touched.dedup();
        let is_unfinished = |path: &PathBuf| {
            path.extension().is_some() && fs::metadata(path).map_or(true, |it| it.len() == 0)
        };
        let next = hints.recv_timeout(QUIET).ok();
        match next.or_else(|| touched.iter().any(is_unfinished).then(|| hints.recv_timeout(PATIENCE).ok())?) {
            Some(next) if matches!(next, Hint::Stop) || started.elapsed() < MAX_WAIT => hint = next,
            _ => return Some(()),
        }
    }
}
