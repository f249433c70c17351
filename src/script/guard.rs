//! Stops scripts that run too long.
//!
//! Steps are counted the same on every machine, so running out of them is an ordinary error. Time and
//! memory are not, so running out of either halts the game.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::raw::Call;
use super::{Host, Interrupt, Result};
use crate::diagnostic::{Diagnostic, Place};
use crate::sim::{Action, Fault, Game, MAX_GAME_BYTES};

pub const BRAIN_STEPS: i64 = 1_000_000;
/// For an action, a rule or a module's top level. In play, a level's size adds to it.
pub const RULE_STEPS: i64 = 5_000_000;
pub const STEPS_PER_CELL: i64 = 10;
pub const MAX_MEMORY: usize = 256 << 20;
const MAX_TIME: Duration = Duration::from_secs(5);
/// All the scripts between two pauses may take this long, and a little more for each thing on the level.
const MAX_TURN_TIME: Duration = Duration::from_secs(20);
const TURN_TIME_EACH: Duration = Duration::from_micros(200);
/// About the most that one step can add to the world. So the world need not be weighed until enough have passed.
const BYTES_PER_STEP: usize = 256;
/// The clock is read once in this many steps, which most decisions never reach.
const CLOCK_STEPS: i64 = 64;
/// A script that is out of steps runs this many more, to find the loop that it is in.
const GRACE_STEPS: i64 = 500;
/// A run that nobody watches is stopped once it has lost this many steps to scripts that ran out of them.
const MAX_LOST_STEPS: i64 = 500_000_000;

#[derive(Default)]
pub struct Guard {
    /// The steps until the next check.
    fuse: Cell<i64>,
    /// The steps beyond those.
    reserve: Cell<i64>,
    budget: Cell<i64>,
    started: Cell<Option<Instant>>,
    turn_deadline: Cell<Option<Instant>>,
    /// The steps of all earlier calls, and how many there will be when the world is next weighed.
    lifetime: Cell<u64>,
    next_weighing: Cell<u64>,
    is_overrun: Cell<bool>,
    /// How many more steps may be lost, if they are counted.
    steps_to_lose: Cell<Option<i64>>,
    /// The outermost and earliest line that has run during the grace.
    culprit: RefCell<Option<(i32, Place)>>,
    /// Once set, every step fails with it, so that `pcall` cannot swallow it.
    stop: RefCell<Option<Fault>>,
}

impl Guard {
    pub fn start_turn(&self, things: usize) {
        self.turn_deadline.set(Some(Instant::now() + MAX_TURN_TIME + TURN_TIME_EACH * things as u32));
    }

    #[inline]
    pub fn reset(&self, budget: i64) {
        self.lifetime.update(|steps| steps + self.steps());
        let is_due = self.lifetime.get() >= self.next_weighing.get() || Interrupt::is_raised();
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
        self.fuse.update(|fuse| fuse - steps.min(1 << 40) as i64);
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

    fn out_of_steps(&self, place: Option<Place>) -> Diagnostic {
        let problem = Diagnostic::new(format!("ran past the limit of {} steps", self.budget.get()));
        let problem =
            problem.at(place).help("look for an endless loop, or spread the work over several turns");
        let left = self.steps_to_lose.get().map(|left| left - self.budget.get());
        // The count ends with the halt, so that the way back to the last pause is not halted too.
        self.steps_to_lose.set(left.filter(|&left| left > 0));
        match left {
            Some(..=0) => self.halt(problem.prefix("the run was stopped, because scripts again and again ")),
            _ => self.trip(problem, false),
        }
    }
}

impl Host {
    /// Makes a game halt once endless loops have taken a few seconds in all, where it would go on with errors.
    pub fn halt_at_repeated_overruns(&self) {
        self.guard.steps_to_lose.set(Some(MAX_LOST_STEPS));
    }

    /// The limits on all scripts together.
    fn check_game(&self, game: &Game, now: Instant) -> Result<()> {
        let guard = &self.guard;
        if Interrupt::is_raised() {
            return Err(Diagnostic::new("the turn was interrupted"));
        }
        if guard.turn_deadline.get().is_some_and(|deadline| now > deadline) && !self.is_on_the_clock() {
            return Err(Diagnostic::new(format!(
                "one turn ran for more than {} seconds",
                MAX_TURN_TIME.as_secs()
            ))
            .help("`wyrmind run --profile` shows where the time goes"));
        }
        let steps = guard.lifetime.get() + guard.steps();
        if steps >= guard.next_weighing.get() {
            let room = game.room(self.actions.borrow().iter().map(Action::bytes).sum())?;
            guard.next_weighing.set(steps + (room.max(MAX_GAME_BYTES / 16) / BYTES_PER_STEP) as u64);
        }
        Ok(())
    }
}

impl Call<'_> {
    pub fn check_guard(&self) -> Result<()> {
        let guard = &self.host.guard;
        if let Some(stop) = guard.stopped() {
            return Err(stop.problem);
        }
        let now = Instant::now();
        let started = guard.started.get().unwrap_or(now);
        guard.started.set(Some(started));
        if now - started > MAX_TIME && !self.host.is_on_the_clock() {
            let problem =
                Diagnostic::new(format!("a script ran for more than {} seconds", MAX_TIME.as_secs()));
            return Err(guard.halt(problem.at(self.caller())));
        }
        self.host.check_clock(now - started).map_err(|problem| guard.halt(problem.at(self.caller())))?;
        if let Some(game) = self.game {
            self.host.check_game(game, now).map_err(|problem| guard.halt(problem.at(self.caller())))?;
        }
        let left = guard.reserve.get() + guard.fuse.get();
        guard.fuse.set(left.clamp(0, CLOCK_STEPS));
        guard.reserve.set(left - guard.fuse.get());
        if left >= 0 {
            return Ok(());
        }
        let mut culprit = guard.culprit.borrow_mut();
        let here = self.caller().map(|place| (self.depth(), place));
        *culprit = culprit.take().into_iter().chain(here).min_by_key(|(depth, place)| (*depth, place.line));
        guard.is_overrun.set(true);
        if left >= -GRACE_STEPS { Ok(()) } else { Err(guard.out_of_steps(culprit.take().map(|it| it.1))) }
    }

    /// Pays for work before it is done.
    #[inline]
    pub fn charge(&self, steps: usize) -> Result<()> {
        self.host.guard.spend(steps);
        if self.host.guard.fuse.get() >= 0 { Ok(()) } else { self.check_guard() }
    }
}
