//! `ai.routine`: takes a body from step to step, and stores their results.

use std::sync::Arc;

use super::body::{PresentStep, RoutineBody};
use super::fence::Fence;
use super::status::{Act, Status, Waiter};
use super::thought::BrainPosition;
use super::visit::Visit;
use super::{DEFAULT_TIMEOUT, Function};
use crate::defs::Fact;
use crate::diagnostic::Diagnostic;
use crate::random::derive;
use crate::script::Result;
use crate::script::raw::{Call, Index};
use crate::script::values::{Handle, Push, Token};
use crate::sim::{FinishedStep, Simulation, Stake, Weighed};

/// Each decision goes through all the finished steps, so there is a limit to them, and to the values in their results.
const MAX_STEPS: usize = 10_000;
const MAX_VALUES: usize = 100_000;
/// About what it takes to start a body, or to take it to its next step.
const RESUME_STEPS: usize = 10;

/// Where a body has come to in one decision.
enum Stage {
    End,
    Action(Act),
    /// A step that cannot act, with its timeout.
    Obstacle(u32),
}

/// Counts an error as not acting, so that a stored result which causes it does not last for ever. It does so as it is
/// dropped, since Lua's errors unwind the stack.
struct ErrorGuard<'a> {
    game: &'a Simulation,
    key: u64,
    /// That of the code that is running, or nothing once all has gone well.
    timeout: Option<u32>,
}

impl Drop for ErrorGuard<'_> {
    fn drop(&mut self) {
        let Some(timeout) = self.timeout else { return };
        let turn = self.game.world().state.turn;
        if let Some(mut progress) = self.game.progress() {
            progress.lose_turn(self.key, timeout, turn);
        }
    }
}

impl Visit<'_, '_> {
    pub(super) fn by_routine(&mut self, body: &Function) -> Result<Status> {
        let (host, turn) = (self.call.host, self.game.world().state.turn);
        let mut has_timed_out = false;
        loop {
            let (key, _) =
                self.open_task(self.key(), self.inherited).map_err(|it| it.at(self.node.place.clone()))?;
            let mut guard = ErrorGuard { game: self.game, key, timeout: None };
            let stage = host
                .measure(body.pin, || self.follow(body, &mut guard))
                .map_err(|it| it.at(self.node.place.clone()))?;
            guard.timeout = None;
            let timeout = match stage {
                Stage::Action(act) => {
                    return Ok(Status::Acts(Act { is_running: true, is_guarded: true, ..act }));
                }
                Stage::End => {
                    let has_acted = self.with_task(key, |task| task.acted.is_some());
                    self.with_progress(|progress| progress.drop_task(key));
                    return Ok(if has_acted { self.succeed(true) } else { self.spot.waiter.when_idle() });
                }
                Stage::Obstacle(timeout) => timeout,
            };
            let (is_late, had_begun) = self.with_task(key, |task| {
                task.since.get_or_insert(turn);
                (task.is_late(timeout, turn), task.acted.is_some() || !task.finished.is_empty())
            });
            if !is_late {
                return Ok(if has_timed_out { Status::Failed } else { Status::Waiting });
            }
            self.with_progress(|progress| progress.drop_task(key));
            if has_timed_out || !had_begun {
                return Ok(Status::Failed);
            }
            host.thought
                .note(|| format!("a step could not act for {timeout} turns, so its routine starts again"));
            has_timed_out = true;
        }
    }

    fn follow(&mut self, function: &Function, guard: &mut ErrorGuard) -> Result<Stage> {
        // A body fails in the same way each time, so a long wait would gain nothing.
        let (key, body_timeout) = (guard.key, Some(self.node.timeout.min(DEFAULT_TIMEOUT)));
        guard.timeout = body_timeout;
        let (stored, target) = (self.with_task(key, |task| task.finished.clone()), self.fact(self.inherited));
        let (mut body, mut present) = RoutineBody::start(self.call, function, &target, stored)?;
        self.keep_matched(key, body.matched);
        // They are counted only once a result has any.
        let (mut count, mut values) = (body.matched, None::<usize>);
        while let Some(step) = present {
            self.call.charge(RESUME_STEPS)?;
            if count >= MAX_STEPS || values.is_some_and(|values| values > MAX_VALUES) {
                self.with_progress(|progress| progress.drop_task(key));
                return Err(too_long().at(body.place(self.call)));
            }
            let timeout = step.timeout.unwrap_or(self.node.timeout);
            guard.timeout = Some(timeout);
            let result = match self.take_step(&body, &step, key)? {
                (Status::Succeeded, result) => result,
                (Status::Acts(act), _) => return Ok(Stage::Action(act)),
                _ => return Ok(Stage::Obstacle(timeout)),
            };
            if result.size() > 0 {
                let earlier =
                    || self.with_task(key, |task| task.finished.iter().map(|it| it.result.size()).sum());
                values = Some(values.unwrap_or_else(earlier) + result.size());
            }
            count += 1;
            let finished = FinishedStep { name: step.name, result: result.clone() };
            self.with_progress(|progress| progress.finish_step(key, finished));
            guard.timeout = body_timeout;
            present = body.resume(self.call, &result)?;
        }
        Ok(Stage::End)
    }

    /// Drops the stored steps that the body did not come to. Only a reload can bring that about.
    fn keep_matched(&self, key: u64, matched: usize) {
        let Some(gone) = self.with_task(key, |task| task.finished.get(matched).map(|it| it.name.clone()))
        else {
            return;
        };
        self.call.host.thought.note(|| {
            format!("a reload removed the step `{gone}`, so that step and the later steps are forgotten")
        });
        self.with_progress(|progress| {
            progress.leave_step(key);
            Arc::make_mut(&mut progress.task(key).finished).truncate(matched);
        });
    }

    /// Gives the step's result too, if it has succeeded.
    fn take_step(&mut self, body: &RoutineBody, step: &PresentStep, key: u64) -> Result<(Status, Fact)> {
        let (host, PresentStep { name, what, timeout }) = (self.call.host, step);
        if self.with_task(key, |task| task.present.replace(name.clone()).is_some_and(|was| was != *name)) {
            self.with_progress(|progress| {
                progress.leave_step(key);
                progress.task(key).present = Some(name.clone());
            });
        }
        let thought = &host.thought;
        let row = thought.add_row(|| {
            Some(Weighed { when: true, ..Weighed::new(name.clone().into(), body.place(self.call)?) })
        });
        let spot = BrainPosition {
            path: derive(key, name),
            depth: self.spot.depth + 1,
            row: row.or(self.spot.row),
            scope: key,
            waiter: Waiter::Parent,
            ..self.spot
        };
        let (token, target) = (self.call.token(*what), self.inherited);
        let (status, result) = host.measure_part(name, || match token {
            Some(Token::Action(index)) => Ok((Status::Acts(Act::single(index as usize)), Fact::Nil)),
            Some(Token::Node(node)) => {
                let node = super::Mind::Node(self.call.node(node));
                self.call.think_at(spot, &node, target).map(|status| (status, Fact::Bool(true)))
            }
            _ => {
                let _descent = thought.descend(spot);
                self.call
                    .ask_step(*what, target)
                    .map_err(|it| it.within(format_args!("the step `{name}`")).at(body.place(self.call)))
            }
        })?;
        thought.edit_row(row, |row| row.verdict = status.verdict());
        match status {
            Status::Succeeded => thought.edit_row(row, |row| row.result = result.clone()),
            Status::Acts(act) => {
                let (is_last_action, timeout) =
                    (matches!(token, Some(Token::Action(_))), timeout.unwrap_or(self.node.timeout));
                thought.credit(name.clone().into(), row, act.index);
                thought.stake(act, key, Stake::Step { name: name.clone(), is_last_action, timeout });
            }
            Status::Failed | Status::Waiting => {}
        }
        Ok((status, result))
    }
}

impl Call<'_> {
    fn ask_step(&mut self, function: Index, target: Option<Index>) -> Result<(Status, Fact)> {
        let fence = Fence::around(self, function)?;
        let result = self.top() + 1;
        self.push_copy(function);
        self.host.thought.actor().map(Handle).push_to(self);
        target.into_iter().for_each(|target| self.push_copy(target));
        self.call(result, 1)?;
        fence.map_or(Ok(()), |fence| fence.lift(self))?;
        Ok(match self.token(result) {
            Some(Token::Action(index)) => (Status::Acts(Act::single(index as usize)), Fact::Nil),
            _ if !self.is_true(result) => (Status::Failed, Fact::Nil),
            _ => (Status::Succeeded, self.fact(result)?),
        })
    }
}

#[cold]
fn too_long() -> Diagnostic {
    let limits = format!("{MAX_STEPS} finished steps, or {MAX_VALUES} values in their results");
    Diagnostic::new(format!("this routine went past the limit of {limits}, and starts again"))
        .help("remove any endless loop, such as `while true`: a routine starts again by itself when it ends")
        .limit()
}
