//! Lets any Python thread use or drop a game, though its VM is not `Send`.

#![allow(unsafe_code, reason = "the lock does what `Send` cannot say")]

use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::Python;

/// The engine's limits on nesting assume a main thread's stack on Unix. Other threads may have far less.
const STACK_BYTES: usize = 8 << 20;
const LEAST_STACK_BYTES: usize = 6 << 20;

/// A value whose `Rc`s and VM are shared only with the values that were derived from it. One lock guards them all.
pub struct Confined<T> {
    lock: Arc<Mutex<()>>,
    value: UnsafeCell<ManuallyDrop<T>>,
}

// SAFETY: The value is reached only under the lock. Whatever goes into or comes out of a closure that reaches it is `Send`,
// so nothing that it shares can be outside. Between calls, the engine keeps nothing of a game's in a thread-local.
unsafe impl<T> Send for Confined<T> {}
unsafe impl<T> Sync for Confined<T> {}

fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(LEAST_STACK_BYTES, STACK_BYTES, work)
}

impl<T> Confined<T> {
    pub fn new<E: Send>(
        py: Python<'_>,
        make: impl FnOnce() -> Result<T, E> + Send,
    ) -> Result<Confined<T>, E> {
        py.detach(|| with_stack(make).map(|value| Confined::under(Arc::default(), value)))
    }

    fn under(lock: Arc<Mutex<()>>, value: T) -> Confined<T> {
        Confined { lock, value: UnsafeCell::new(ManuallyDrop::new(value)) }
    }

    /// Works on the value without the GIL. Whoever holds the lock never needs the GIL, so the two cannot deadlock.
    pub fn with<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        py.detach(|| {
            let _guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
            // SAFETY: The lock is held, and `work` cannot come back here without the GIL.
            let value: &mut T = unsafe { &mut *self.value.get() };
            with_stack(|| work(value))
        })
    }

    /// A value that may share a VM with this one.
    pub fn derive<E: Send>(
        &self,
        py: Python<'_>,
        make: impl FnOnce(&mut T) -> Result<T, E> + Send,
    ) -> Result<Confined<T>, E> {
        self.with(py, |value| make(value).map(|made| Confined::under(self.lock.clone(), made)))
    }
}

impl<T> Drop for Confined<T> {
    fn drop(&mut self) {
        let _guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let value = self.value.get_mut();
        // SAFETY: It is never used again.
        with_stack(|| unsafe { ManuallyDrop::drop(value) });
    }
}
