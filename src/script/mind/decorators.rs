//! `times`, `timeout`, `retry` and `restart`.

use super::ask::Target;
use super::status::{Act, Status, Waiter};
use super::thought::BrainPosition;
use super::visit::{Offer, Visit};
use super::{Choice, Decorators, NodeKind};
use crate::random::mix;
use crate::script::Result;
use crate::sim::{OnRefusal, Stake, Verdict};

/// Sets the key of an option's task apart from those of the node that it runs.
const DECORATED: u64 = 100;

impl Visit<'_, '_> {
    /// Runs an option that has decorators. `spot` is where its `run` would be without them.
    pub(super) fn run_decorated(
        &mut self,
        offer: Offer,
        decorators: Decorators,
        spot: BrainPosition,
    ) -> Result<(Status, Verdict)> {
        let (Offer { option, target, .. }, turn) = (offer, self.game.world().state.turn);
        let (key, was_interrupted) = self.open_option(option, target)?;
        let path = if option.targets.is_some() { key } else { spot.path };
        let spot = BrainPosition { path, scope: key, ..spot };
        if was_interrupted && decorators.restart {
            self.with_progress(|progress| progress.rewind(key));
        } else if was_interrupted {
            self.with_task(key, |task| task.since = None);
        }
        if !decorators.waits() {
            return self.call.think_at(spot, &option.run, target).map(|status| (status, status.verdict()));
        }

        let waiter = if spot.waiter == Waiter::Parent { Waiter::Parent } else { Waiter::Above };
        let mut verdict = Verdict::CouldNotAct;
        let status = loop {
            self.call.charge(1).map_err(|problem| problem.at(option.place.clone()))?;
            let task = self.with_task(key, |task| (task.successes, task.failures, task.acted.is_some()));
            let (successes, failures, has_acted) = task;
            if successes >= decorators.times.unwrap_or(1) {
                break self.succeed(has_acted);
            }
            if failures > decorators.retry.unwrap_or(0) {
                break Status::Failed;
            }
            // When the time is up it is asked once more, as its last action may have been enough.
            let is_late = decorators
                .timeout
                .is_some_and(|timeout| self.with_task(key, |task| task.is_late(timeout, turn)));
            let spot = BrainPosition { waiter, is_muted: spot.is_muted || is_late, ..spot };
            match self.call.think_at(spot, &option.run, target)? {
                Status::Succeeded => self.with_task(key, |task| task.successes += 1),
                _ if is_late => {
                    verdict = Verdict::TimedOut;
                    self.count_failure(key);
                }
                Status::Failed => {
                    self.count_failure(key);
                    // Nothing has changed yet, so the next try is in the next decision.
                    if failures < decorators.retry.unwrap_or(0) {
                        return Ok((Status::Waiting, Verdict::CouldNotAct));
                    }
                }
                under_way => {
                    self.with_task(key, |task| task.since = task.since.or(Some(turn)));
                    let status = match under_way {
                        Status::Acts(act) => Status::Acts(self.pursue(option, decorators, key, act)),
                        _ => Status::Waiting,
                    };
                    return Ok((status, status.verdict()));
                }
            }
        };
        self.with_progress(|progress| progress.rewind(key));
        Ok((status, if status.settles() { Verdict::Succeeded } else { verdict }))
    }

    /// Sends an option's decorators back to their start, since its `done` holds.
    pub(super) fn abandon(&mut self, option: &Choice, target: Target) -> Result<()> {
        if option.decorators.is_some() {
            let (key, _) = self.open_option(option, target)?;
            self.with_progress(|progress| progress.rewind(key));
        }
        Ok(())
    }

    fn open_option(&mut self, option: &Choice, target: Target) -> Result<(u64, bool)> {
        let key = mix(self.spot.path, option.name.fingerprint()).wrapping_add(DECORATED);
        let opened = self.open_task(key, target.filter(|_| option.targets.is_some()));
        opened.map_err(|problem| problem.at(option.place.clone()))
    }

    fn count_failure(&self, key: u64) {
        self.with_progress(|progress| {
            progress.rewind_within(key);
            let task = progress.task(key);
            (task.failures, task.since) = (task.failures.saturating_add(1), None);
        });
    }

    /// Says what an action will count as, once it is known how it went.
    fn pursue(
        &self,
        option: &Choice,
        Decorators { times, timeout, retry, .. }: Decorators,
        key: u64,
        act: Act,
    ) -> Act {
        let goes_on_until_done = timeout.is_some() || option.done.is_some();
        let if_refused = match () {
            () if act.is_guarded => OnRefusal::GoOn,
            () if retry.is_some() => OnRefusal::CountFailure,
            () if self.node.kind == NodeKind::Sequence => OnRefusal::Rewind,
            () => OnRefusal::GoOn,
        };
        let is_success = !act.is_running && (times.is_some() || !goes_on_until_done);
        self.call.host.thought.stake(act, key, Stake::Attempt { is_success, if_refused });
        Act { is_running: true, is_guarded: act.is_guarded || retry.is_some(), ..act }
    }
}
