//! The time that the brains of an entered side may take.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::Result;
use super::guard::BRAIN_STEPS;
use crate::diagnostic::Diagnostic;

/// A side may fall this far behind the time that its steps are worth. That is for work that steps do not measure,
/// such as joining huge strings. It is the thread's own time, so a busy machine does not use it up.
pub const SPARE_TIME: Duration = Duration::from_millis(500);

pub const TIME_PER_STEP: Duration = Duration::from_micros(if cfg!(debug_assertions) { 10 } else { 2 });

/// What a decision is worth before its first step.
pub const STEPS_PER_DECISION: u32 = 100;

/// The thread's own time takes a system call to read, so one reading serves all the decisions that begin this soon.
const READING_LASTS: Duration = Duration::from_millis(1);

/// The thread's own time at some moment.
#[derive(Clone, Copy)]
pub(super) struct CpuReading {
    at: Instant,
    spent: ThreadTime,
}

/// How far behind a side is, and when its present decision began.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    behind: Duration,
    started: Instant,
    pub reading: CpuReading,
}

impl Clock {
    /// `last` is an earlier clock's reading, on this thread.
    pub fn start(behind: Duration, last: Option<CpuReading>) -> Clock {
        let started = Instant::now();
        let fresh = || CpuReading { at: started, spent: ThreadTime::now() };
        Clock {
            behind,
            started,
            reading: last.filter(|last| started - last.at < READING_LASTS).unwrap_or_else(fresh),
        }
    }

    /// How far behind it is now.
    pub fn check(self, steps: u64) -> Result<Duration> {
        let worth = TIME_PER_STEP * (STEPS_PER_DECISION + steps.min(BRAIN_STEPS as u64) as u32);
        let spent = match self.started.elapsed() {
            quick if quick <= worth => quick,
            _ => self.reading.spent.elapsed().saturating_sub(self.started - self.reading.at),
        };
        let behind = (self.behind + spent).saturating_sub(worth);
        let late =
            || Diagnostic::new("it ran out of time").help("look for work on very large strings or tables");
        if behind <= SPARE_TIME { Ok(behind) } else { Err(late()) }
    }
}
