//! Checks a running script against the guard's limits.

use std::time::{Duration, Instant};

use super::clock::SPARE_TIME;
use super::guard::{BYTES_PER_STEP, CLOCK_STEPS, GRACE_STEPS, MAX_TIME, MAX_TURN_TIME, Patience};
use super::raw::Call;
use super::{Host, Interrupt, Result};
use crate::diagnostic::Diagnostic;
use crate::sim::{Action, MAX_GAME_BYTES, Simulation};

impl Host {
    /// Makes a game halt once failures at a limit have taken a few seconds in all, where it would go on with errors.
    pub fn halt_at_repeated_overruns(&self) {
        self.guard.patience.set(Some(Patience::FULL));
    }

    /// Whether an entered brain is deciding. The time of day must not stop it, or it would lose by a busy machine.
    fn is_on_the_clock(&self) -> bool {
        self.clock.get().is_some()
    }

    /// Stops an entered brain in the middle of a decision that has gone on for this long, if its time is up.
    pub(super) fn check_clock(&self, so_far: Duration) -> Result<()> {
        let clock = self.clock.get().filter(|_| so_far > SPARE_TIME / 10);
        clock.map_or(Ok(()), |clock| clock.check(self.guard.steps()).map(drop))
    }

    /// The limits on all scripts together.
    fn check_game(&self, game: &Simulation, now: Instant) -> Result<()> {
        let guard = &self.guard;
        if guard.turn_deadline.get().is_some_and(|deadline| now > deadline) && !self.is_on_the_clock() {
            return Err(Diagnostic::new(format!(
                "one turn ran for more than {} seconds",
                MAX_TURN_TIME.as_secs()
            ))
            .help("`wyrmind run --profile` shows where the time goes"));
        }
        let steps = guard.lifetime.get() + guard.steps();
        if steps >= guard.next_memory_check.get() {
            let room = game.room(self.actions.borrow().iter().map(Action::bytes).sum())?;
            guard.next_memory_check.set(steps + (room.max(MAX_GAME_BYTES / 16) / BYTES_PER_STEP) as u64);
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
        let limit = guard.time_limit.get().unwrap_or(MAX_TIME);
        if now - started > limit && !self.host.is_on_the_clock() {
            let problem = Diagnostic::new(format!("a script ran for more than {} seconds", limit.as_secs()));
            return Err(guard.halt(problem.at(self.caller())));
        }
        self.host.check_clock(now - started).map_err(|problem| guard.halt(problem.at(self.caller())))?;
        // Modules may go on loading, since no turn waits for them.
        if Interrupt::is_raised() && (self.game.is_some() || guard.time_limit.get().is_some()) {
            return Err(guard.halt(Diagnostic::new("the turn was interrupted").at(self.caller())));
        }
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
