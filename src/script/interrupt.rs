//! Lets a signal handler or another thread stop the turn that is running.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_RAISED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_IGNORED: Cell<bool> = const { Cell::new(false) };
}

/// While it is raised, every game in the process halts at its next script, as it does at a time limit.
pub struct Interrupt;

impl Interrupt {
    /// It is safe to call in a signal handler.
    pub fn raise() {
        IS_RAISED.store(true, Ordering::Relaxed);
    }

    pub fn clear() {
        IS_RAISED.store(false, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_raised() -> bool {
        IS_RAISED.load(Ordering::Relaxed) && !IS_IGNORED.get()
    }

    /// Does work that must finish, such as the way back to the last pause.
    pub fn ignored<T>(work: impl FnOnce() -> T) -> T {
        let outer = IS_IGNORED.replace(true);
        let result = work();
        IS_IGNORED.set(outer);
        result
    }
}
