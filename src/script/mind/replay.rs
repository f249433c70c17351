//! The routine's body that is running, if one is.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::sim::FinishedStep;

/// What `step` needs to know of the body that is running. Only one runs at a time.
#[derive(Default)]
pub struct Replay {
    /// The address of its coroutine, or 0.
    pub(super) coroutine: Cell<usize>,
    pub(super) stored: RefCell<Option<Arc<Vec<FinishedStep>>>>,
    /// How many of those it has been given.
    pub(super) given: Cell<usize>,
    pub(super) has_paused: Cell<bool>,
}

impl Replay {
    #[inline]
    pub fn is_running(&self) -> bool {
        self.coroutine.get() != 0
    }
}

/// The error for a body that reads the game or draws on chance.
#[cold]
pub fn outside_a_step() -> Diagnostic {
    Diagnostic::new(
        "a routine's body cannot read the game or use random numbers, because it runs again in each decision",
    )
    .help("do it in a step, which stores the result: `local x = step(\"name\", function(me) return ... end)`")
}
