//! Reads keys, clicks and pastes on a thread of its own, so that Ctrl-C is heard while a turn is running.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::wake::Wake;
use crate::desktop::Post;

/// Whoever holds this may read the terminal.
static READING: Mutex<()> = Mutex::new(());
static IS_LENT: AtomicBool = AtomicBool::new(false);

pub fn listen(post: Post<Wake>) {
    std::thread::spawn(move || {
        let _ = system::read_events(&post);
        post.send(Wake::Stop);
    });
}

/// Leaves the keyboard to another program while it runs.
pub fn lend<T>(program: impl FnOnce() -> T) -> T {
    IS_LENT.store(true, Ordering::SeqCst);
    let reading = reading();
    let result = program();
    drop(reading);
    IS_LENT.store(false, Ordering::SeqCst);
    result
}

/// Leaves the keyboard for good, so that what is typed while the game is being saved reaches the shell.
pub fn release() {
    IS_LENT.store(true, Ordering::SeqCst);
    std::mem::forget(reading());
}

pub fn is_lent() -> bool {
    IS_LENT.load(Ordering::SeqCst)
}

fn reading() -> MutexGuard<'static, ()> {
    READING.lock().unwrap_or_else(PoisonError::into_inner)
}
