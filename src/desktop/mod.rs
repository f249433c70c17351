//! What the terminal and the browser's server both need from the system: threads, the watcher and the editor.

pub mod editor;
mod inbox;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use self::inbox::{Inbox, Post, Wakeup};
use crate::diagnostic::Diagnostic;
use crate::session::{PackWatcher, STACK_BYTES, cores};
use crate::ui::{Job, Parting, Ui};

pub fn in_background(job: Job) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(job).expect("the system has room for a thread");
}

/// How many threads can work in the background, and still leave a core for the screen.
pub fn spare_cores() -> usize {
    (cores() - 1).max(1)
}

/// Runs a front end until it returns. However it ends, the game is saved.
pub fn run<W: Wakeup>(
    mut ui: Ui,
    show: impl FnOnce(&mut Ui, &Inbox<W>) -> Result<(), Diagnostic>,
) -> Parting {
    let inbox = Inbox::default();
    let shown = catch_unwind(AssertUnwindSafe(|| show(&mut ui, &inbox)));
    inbox.close();
    let shown = shown.unwrap_or_else(|_| {
        ui.recover().and(Err(Diagnostic::new("the engine panicked, which is a bug in wyrmind")))
    });
    let mut parting = ui.close();
    parting.problems.note(shown);
    parting
}

/// Posts `saved()` after each save to one of the game's packs, until it is dropped.
pub fn watch_packs<W: Wakeup>(ui: &Ui, post: Post<W>, saved: fn() -> W) -> io::Result<Option<PackWatcher>> {
    ui.registry().map(|registry| PackWatcher::new(registry, move || post.send(saved()))).transpose()
}
