//! `ai.sequence`.

use std::sync::LazyLock;

use super::Choice;
use super::status::{Act, Status, Waiter};
use super::visit::{Offer, Visit};
use crate::defs::Name;
use crate::script::Result;
use crate::sim::Verdict;

/// Where a sequence is after its last step's action, if something is waiting to hear of that.
static END: LazyLock<Name> = LazyLock::new(|| Name::new("(end)"));

/// How a step has gone in one decision.
enum Stride {
    /// Its `done` holds.
    Passed,
    /// Its `every` holds it back.
    Resting,
    Ran(Status),
}

impl Visit<'_, '_> {
    pub(super) fn by_step(&mut self) -> Result<Status> {
        let (steps, is_awaited) = (&self.node.options, self.spot.waiter != Waiter::Nobody);
        let (had_begun, mut has_succeeded) = (self.state.at.is_some(), false);
        let start =
            if is_awaited && self.state.at == Some(*END) { steps.len() } else { self.resume_at("step") };
        for index in (start..steps.len() + 1).chain(0..start) {
            let Some(step) = steps.get(index) else {
                has_succeeded |= had_begun && is_awaited;
                if has_succeeded {
                    break;
                }
                continue;
            };
            self.state.at = Some(step.name);
            match self.stride(step)? {
                Stride::Passed => {}
                Stride::Ran(Status::Succeeded) => has_succeeded = true,
                Stride::Ran(Status::Acts(act)) => {
                    if step.done.is_none() && !act.is_running {
                        self.state.at =
                            steps.get(index + 1).map(|next| next.name).or(is_awaited.then(|| *END));
                    }
                    return Ok(Status::Acts(Act { is_running: is_awaited, ..act }));
                }
                Stride::Resting => return Ok(if is_awaited { Status::Waiting } else { Status::Failed }),
                Stride::Ran(Status::Failed) => {
                    self.state.at = None;
                    return Ok(Status::Failed);
                }
                Stride::Ran(Status::Waiting) => return Ok(Status::Waiting),
            }
        }
        self.state.at = None;
        Ok(if has_succeeded { self.succeed(had_begun) } else { self.spot.waiter.when_idle() })
    }

    /// A step with targets is done if all of them are.
    fn stride(&mut self, step: &Choice) -> Result<Stride> {
        let (targets, mut status) = (self.targets(step)?, Status::Failed);
        if targets.is_empty() && self.is_resting(step) {
            return Ok(Stride::Resting);
        }
        let mut is_done = !targets.is_empty();
        for target in targets {
            let row = self.row(|| step.name, &step.place, target, Verdict::Failed);
            if step.done.is_some() && self.test(step.done.as_ref(), "done", target, row, Verdict::Done)? {
                self.abandon(step, target)?;
                continue;
            }
            is_done = false;
            match self.run(Offer { option: step, target, row })? {
                Status::Failed => {}
                Status::Waiting => status = Status::Waiting,
                settled => return Ok(Stride::Ran(settled)),
            }
        }
        Ok(if is_done { Stride::Passed } else { Stride::Ran(status) })
    }
}
