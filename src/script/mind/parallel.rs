//! `ai.parallel`.

use std::sync::Arc;

use super::status::{Act, Status};
use super::visit::Visit;
use crate::defs::Fact;
use crate::script::Result;
use crate::sim::{FinishedStep, OnRefusal, Stake, Verdict};

impl Visit<'_, '_> {
    pub(super) fn all_at_once(&mut self) -> Result<Status> {
        let (options, thought) = (&self.node.options, &self.call.host.thought);
        let (key, _) = self.open_task(self.key(), self.inherited)?;
        (self.spot.scope, self.spot.path) = (key, key);
        let need = self.node.need.map_or(options.len(), |need| options.len().min(need as usize));
        let (mut successes, mut failures, mut first) = (0, 0, None);
        for option in options {
            let is_it = |step: &FinishedStep| *step.name == *option.name.as_str();
            let endings = thought.endings();
            if self.with_task(key, |task| task.finished.iter().any(is_it)) {
                self.row(|| option.name, &option.place, None, Verdict::Done);
                successes += 1;
                continue;
            }
            let is_resting = self.is_resting(option);
            match self.run_for_any_target(option)? {
                _ if is_resting => successes += 1,
                Status::Acts(act) => {
                    first = first.or(Some(act));
                    self.spot.is_muted = true;
                }
                Status::Waiting => {}
                Status::Failed => failures += 1,
                Status::Succeeded => {
                    successes += 1;
                    // What succeeds without ever acting is a check, and is made again in each decision.
                    if thought.endings() != endings {
                        let step =
                            FinishedStep { name: option.name.as_str().into(), result: Fact::Bool(true) };
                        self.with_task(key, |task| Arc::make_mut(&mut task.finished).push(step));
                    }
                }
            }
            if successes >= need || failures > options.len() - need {
                break;
            }
        }
        if successes >= need || failures > options.len() - need {
            let has_acted = self.with_task(key, |task| task.acted.is_some());
            self.with_progress(|progress| progress.rewind(key));
            return Ok(if successes >= need { self.succeed(has_acted) } else { Status::Failed });
        }
        let Some(act) = first else { return Ok(Status::Waiting) };
        thought.stake(act, key, Stake::Attempt { is_success: false, if_refused: OnRefusal::GoOn });
        Ok(Status::Acts(Act { is_running: true, ..act }))
    }
}
