//! Stops scripts that run too long.
//!
//! Steps are counted the same on every machine, so running out of them is an ordinary error. Time and
//! memory are not, so running out of either halts the game.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::Interrupt;
use crate::diagnostic::{Diagnostic, Place};
use crate::sim::Fault;

pub const BRAIN_STEPS: i64 = 1_000_000;
/// For an action, a rule or a module's top level. In play, a level's size adds to it.
pub const RULE_STEPS: i64 = 5_000_000;
pub const STEPS_PER_CELL: i64 = 10;
pub const MAX_MEMORY: usize = 256 << 20;
pub const MAX_TIME: Duration = Duration::from_secs(5);
/// All the scripts between two pauses may take this long, and a little more for each thing on the level.
pub const MAX_TURN_TIME: Duration = Duration::from_secs(20);
pub const TURN_TIME_EACH: Duration = Duration::from_micros(200);
/// About the most that one step can add to the world. So the world need not be measured until enough have passed.
pub const BYTES_PER_STEP: usize = 256;
/// The clock is read once in this many steps, which most decisions never reach.
pub const CLOCK_STEPS: i64 = 64;
/// A script that is out of steps runs this many more, to find the loop that it is in.
pub const GRACE_STEPS: i64 = 500;

/// What a run that nobody watches may still lose to scripts that fail at a limit.
#[derive(Clone, Copy)]
pub struct Patience {
    steps: u64,
    /// For steps that are very slow. It is long, since a run should stop in the same turn on every machine.
    time: Duration,
    /// The time before this has been counted, for a call inside the present one.
    counted_to: Option<Instant>,
}

impl Patience {
    pub const FULL: Patience =
        Patience { steps: 250_000_000, time: Duration::from_secs(10), counted_to: None };
}

#[derive(Default)]
pub struct Guard {
    /// The steps until the next check.
    pub fuse: Cell<i64>,
    /// The steps beyond those.
    pub reserve: Cell<i64>,
    budget: Cell<i64>,
    pub started: Cell<Option<Instant>>,
    /// What the running script has in place of [`MAX_TIME`].
    pub time_limit: Cell<Option<Duration>>,
    pub turn_deadline: Cell<Option<Instant>>,
    /// The steps of all earlier calls, and how many there will be when the world is next measured.
    pub lifetime: Cell<u64>,
    pub next_memory_check: Cell<u64>,
    pub is_overrun: Cell<bool>,
    pub patience: Cell<Option<Patience>>,
    /// The outermost and earliest line that has run during the grace.
    pub culprit: RefCell<Option<(i32, Place)>>,
    /// Once set, every step fails with it, so that `pcall` cannot swallow it.
    stop: RefCell<Option<Fault>>,
}

impl Guard {
    pub fn start_turn(&self, things: usize) {
        self.turn_deadline.set(Some(Instant::now() + MAX_TURN_TIME + TURN_TIME_EACH * things as u32));
    }

    #[inline(always)]
    pub fn reset(&self, budget: i64) {
        self.lifetime.update(|steps| steps + self.steps());
        let is_due = self.lifetime.get() >= self.next_memory_check.get() || Interrupt::is_raised();
        let fuse = if is_due { 0 } else { CLOCK_STEPS };
        self.fuse.set(fuse);
        self.reserve.set(budget - fuse);
        self.budget.set(budget);
        self.started.set(None);
        if self.is_overrun.replace(false) {
            self.culprit.take();
            self.stop.take();
        }
    }

    /// Counts a step, and says whether it is time for a check.
    #[inline]
    pub fn step(&self) -> bool {
        self.fuse.update(|fuse| fuse - 1);
        self.fuse.get() < 0
    }

    /// Counts work that Rust has done on a script's behalf. The script's next step pays for it.
    #[inline]
    pub fn spend(&self, steps: usize) {
        self.fuse.update(|fuse| fuse - (steps as u64).min(1 << 40) as i64);
    }

    pub fn for_free(&self, work: impl FnOnce()) {
        let fuse = self.fuse.get();
        work();
        self.fuse.set(fuse);
    }

    /// The steps taken since the reset.
    #[inline]
    pub fn steps(&self) -> u64 {
        (self.budget.get() - self.reserve.get() - self.fuse.get()).max(0) as u64
    }

    #[inline]
    pub fn stopped(&self) -> Option<Fault> {
        self.is_overrun.get().then(|| self.stop.borrow().clone())?
    }

    fn trip(&self, problem: Diagnostic, halts: bool) -> Diagnostic {
        self.fuse.set(0);
        self.is_overrun.set(true);
        self.stop.borrow_mut().get_or_insert(Fault { problem, halts }).problem.clone()
    }

    pub fn halt(&self, problem: Diagnostic) -> Diagnostic {
        self.trip(problem, true)
    }

    pub fn out_of_memory(&self, place: Option<Place>) -> Diagnostic {
        let problem =
            Diagnostic::new(format!("scripts ran out of memory: they may use {} MB", MAX_MEMORY >> 20));
        self.halt(problem.at(place))
    }

    pub fn out_of_steps(&self, place: Option<Place>) -> Diagnostic {
        let problem = Diagnostic::new(format!("ran past the limit of {} steps", self.budget.get()));
        let problem = problem.at(place).help(match self.time_limit.get() {
            Some(_) => "look for an endless loop, such as a search for a cell that is not there",
            None => "look for an endless loop, or spread the work over several turns",
        });
        self.trip(problem.limit(), false)
    }

    /// Counts what a failure has cost, and halts the game if the patience has run out.
    #[cold]
    pub fn count_loss(&self, fault: Fault, is_outermost: bool) -> Fault {
        let Some(mut left) = self.patience.get().filter(|_| fault.problem.is_limit && !fault.halts) else {
            return fault;
        };
        let now = Instant::now();
        let since = self.started.get().map(|started| left.counted_to.map_or(started, |at| at.max(started)));
        left.time = left.time.saturating_sub(since.map_or(Duration::ZERO, |since| now - since));
        left.counted_to = Some(now);
        // Every call inside one that ran out of steps fails too. Any other limit counts as a whole decision.
        let lost = match self.stopped() {
            Some(_) if is_outermost => self.budget.get(),
            Some(_) => 0,
            None => BRAIN_STEPS,
        };
        left.steps = left.steps.saturating_sub(lost as u64);
        // The count ends with the halt, so that the way back to the last pause is not halted too.
        let is_spent = left.steps == 0 || left.time.is_zero();
        self.patience.set((!is_spent).then_some(left));
        if !is_spent {
            return fault;
        }
        Fault {
            problem: fault.problem.prefix("the run was stopped, because this failed again and again: "),
            halts: true,
        }
    }
}
