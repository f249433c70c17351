//! Plays an experiment's runs on several threads, each with a VM of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::Pack;
use crate::session::{LoadedPacks, STACK_BYTES};

const MAX_JOBS: u64 = 1024;

/// Starts `runs` in order, and hands each result to `keep` as it ends. Only a failure of `keep` stops the rest.
/// A run that panics has the result that `crashed` returns.
pub fn play_all<T>(
    packs: &[Pack],
    runs: impl Iterator<Item = u64> + Send,
    jobs: u64,
    play: impl Fn(&LoadedPacks, u64) -> T + Sync,
    crashed: impl Fn(u64, Diagnostic) -> T + Sync,
    keep: impl FnMut(T) -> Result<(), Diagnostic> + Send,
) -> Result<(), Problems> {
    let (runs, keep) = (Mutex::new(Some(runs)), Mutex::new(keep));
    let queue = || runs.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || queue().as_mut()?.next();
    let work = || -> Result<(), Problems> {
        let mut loaded = LoadedPacks::build(packs.to_vec())?;
        while let Some(run) = next() {
            let result = match catch_unwind(AssertUnwindSafe(|| play(&loaded, run))) {
                Ok(result) => result,
                Err(_) => {
                    loaded = LoadedPacks::build(packs.to_vec())?;
                    crashed(run, Diagnostic::new("the engine panicked"))
                }
            };
            keep.lock().unwrap_or_else(PoisonError::into_inner)(result)?;
        }
        Ok(())
    };
    let jobs = jobs.clamp(1, MAX_JOBS) as usize;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| Diagnostic::new(format!("cannot start {jobs} jobs: {error}")))?;
    pool.broadcast(|_| work().inspect_err(|_| *queue() = None)).into_iter().collect()
}
