//! Timing that holds up on a busy machine: CPU time, jobs that take turns, and the best pass of each.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

const ROUNDS: usize = 3;
const RACE: Duration = Duration::from_millis(600);
/// A quick job is repeated for this long in each round, so that the others' traces leave the cache.
const TURN: Duration = Duration::from_millis(30);

/// The CPU seconds that some work takes, and its result.
pub fn timed<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let start = ProcessTime::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// A job that does some work on every item, and gives the seconds for each.
pub fn each<T, R>(items: &[T], mut work: impl FnMut(&T) -> R) -> impl FnMut() -> f64 {
    move || {
        let pass = || items.iter().for_each(|item| drop(black_box(work(black_box(item)))));
        timed(pass).0 / items.len() as f64
    }
}

/// The least time that each job gives.
pub fn race<const N: usize>(mut jobs: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let (start, mut best, mut rounds) = (Instant::now(), [f64::INFINITY; N], 0);
    while rounds < ROUNDS || start.elapsed() < RACE {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let turn = Instant::now();
            *best = best.min(job());
            while turn.elapsed() < TURN {
                *best = best.min(job());
            }
        }
        rounds += 1;
    }
    best
}
