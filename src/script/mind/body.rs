//! A routine's body. It runs in a coroutine that lasts for one decision at most. `step` hands back the stored results,
//! and yields at the first step that has none. Steps run outside the coroutine, so no `pcall` in the body can catch a
//! pause or a step's error, and nothing can reach the body but a result.

use std::sync::Arc;

use super::Function;
use crate::defs::{Fact, Text};
use crate::diagnostic::{Diagnostic, Place};
use crate::script::Result;
use crate::script::raw::{Call, Index, Resumed, StackValue};
use crate::script::values::{Push, Token};
use crate::sim::{FinishedStep, Verdict, Weighed};

/// A trace lists this many of the steps that finished in earlier decisions: the latest.
const STEPS_SHOWN: usize = 200;
/// Tables that are used as keys are ordered by their serial numbers, so a body's must not depend on what its steps made.
const FIRST_SERIAL: u32 = 1 << 30;
const STALE_RESULTS: &str = "the body was given the stored results of its finished steps: if an edit has changed what \
    one returns, rename that step, or wait for the routine to time out and start again";

/// A body that has paused or returned.
pub(super) struct RoutineBody {
    coroutine: Index,
    next_serial: u32,
    /// How many of the stored steps it went through.
    pub matched: usize,
}

/// The step at which a body has paused.
pub(super) struct PresentStep {
    pub name: Text,
    /// Where on the stack its function, action or node is.
    pub what: Index,
    pub timeout: Option<u32>,
}

impl RoutineBody {
    /// Runs a body from its start, up to the first step that is not among the stored ones.
    pub fn start(
        call: &mut Call,
        function: &Function,
        target: &Fact,
        stored: Arc<Vec<FinishedStep>>,
    ) -> Result<(RoutineBody, Option<PresentStep>)> {
        let replay = &call.host.replay;
        let mut body =
            RoutineBody { coroutine: call.push_coroutine(), next_serial: FIRST_SERIAL, matched: 0 };
        let left_out = stored.len().saturating_sub(STEPS_SHOWN);
        if left_out > 0 {
            call.host.thought.note(|| format!("a routine's first {left_out} finished steps are not listed"));
        }
        replay.given.set(0);
        replay.stored.replace(Some(stored));
        let present = body.run(call, true, |call| {
            call.push_pin(function.pin);
            call.push_native(step, 0);
            target.push_to(call);
        });
        replay.stored.take();
        body.matched = replay.given.get();
        Ok((body, present?))
    }

    /// Goes on to the next step. The result is a copy, just as it will be when the body is run again.
    pub fn resume(&mut self, call: &mut Call, result: &Fact) -> Result<Option<PresentStep>> {
        call.truncate(self.coroutine);
        self.run(call, false, |call| result.push_to(call))
    }

    /// The line that it has paused at.
    pub fn place(&self, call: &Call) -> Option<Place> {
        call.frames_of(self.coroutine).find_map(|frame| call.host.place(&frame))
    }

    fn run(
        &mut self,
        call: &mut Call,
        is_first: bool,
        push: impl FnOnce(&Call),
    ) -> Result<Option<PresentStep>> {
        let (host, first) = (call.host, self.coroutine + 1);
        let outer_serial = host.vm.restart_serials(self.next_serial);
        push(call);
        host.replay.coroutine.set(call.address(self.coroutine));
        let resumed = call.resume(self.coroutine, is_first);
        host.replay.coroutine.set(0);
        self.next_serial = host.vm.restart_serials(outer_serial);
        match (resumed, host.replay.has_paused.take()) {
            (Resumed::Returned, _) => match call.token(first) {
                Some(Token::Action(_) | Token::Node(_)) => Err(Diagnostic::new(
                    "this routine's body returned an action or a node, which only a step can run",
                )
                .help("use a step, as in `step(\"rest\", act.wait())`")),
                _ => Ok(None),
            },
            (Resumed::Yielded, true) => Ok(Some(PresentStep {
                name: call.kept_word(first)?,
                what: first + 1,
                timeout: step_timeout(call, first + 2)?,
            })),
            (Resumed::Yielded, false) => Err(Diagnostic::new("a routine's body cannot yield")
                .at(self.place(call))
                .help("to let a turn pass, write `step(\"pause\", act.wait())`")),
            (Resumed::Failed, _) => {
                let lines = call.frames_of(self.coroutine).take(40).filter_map(|frame| host.place(&frame));
                host.trail.replace(lines.take(4).collect());
                let problem = host.diagnose(Some(call.error_text(first)));
                let has_replayed = is_first && host.replay.given.get() > 0;
                Err(if has_replayed { problem.more_help(STALE_RESULTS) } else { problem })
            }
        }
    }
}

/// `step(name, what, options?)`. It checks as much when it has a stored result as when it has none, so that even a body
/// that catches errors takes the same way each time.
fn step(call: &mut Call) -> Result<usize> {
    let replay = &call.host.replay;
    if !call.can_suspend(replay.coroutine.get()) {
        return Err(misplaced(replay.is_running()));
    }
    let (stored, given) = (replay.stored.borrow(), replay.given.get());
    let stored = stored.as_deref().map_or(&[][..], Vec::as_slice);
    let finished = stored.get(given).filter(|step| call.get(1) == StackValue::Text(step.name.as_bytes()));
    check_arguments(call, finished.is_some()).map_err(|problem| problem.within("`step`"))?;
    match finished {
        Some(FinishedStep { name, result }) => {
            replay.given.set(given + 1);
            if stored.len() - given <= STEPS_SHOWN {
                call.host.thought.add_row(|| {
                    let row = Weighed::new(name.clone().into(), call.caller()?);
                    Some(Weighed { when: true, verdict: Verdict::Done, result: result.clone(), ..row })
                });
            }
            call.give(result)
        }
        None => {
            replay.has_paused.set(true);
            Ok(call.suspend())
        }
    }
}

#[inline]
fn check_arguments(call: &Call, is_name_known: bool) -> Result<()> {
    if !is_name_known {
        call.check_word(1).map_err(|problem| problem.help("start each step with its name in quotes"))?;
    }
    let what = call.get(2);
    if what != StackValue::Function && !matches!(Token::of(what), Some(Token::Action(_) | Token::Node(_))) {
        let fix = match what {
            StackValue::Table => {
                "to use a behaviour, put it in a node at the top of the file: `ai.brp { behave.wander() }`"
            }
            _ => "write it as in `step(\"rest\", act.wait())` or `step(\"look\", function(me) ... end)`",
        };
        return Err(call.expected("a function, an action or a node", 2).help(fix));
    }
    if call.top() > 2 { step_timeout(call, 3).map(drop) } else { Ok(()) }
}

fn step_timeout(call: &Call, options: Index) -> Result<Option<u32>> {
    let (Some(options), mut timeout) = (call.optional(options, Call::table)?, None) else { return Ok(None) };
    call.each_entry(options, |key, value| match &*call.show(key) {
        "timeout" => call.turns(value, 0).map(|turns| timeout = Some(turns)),
        other => Err(Diagnostic::new(format!("unknown option `{other}`")).expected(other, ["timeout"])),
    })?;
    Ok(timeout)
}

#[cold]
fn misplaced(is_in_body: bool) -> Diagnostic {
    if is_in_body {
        Diagnostic::new("`step` cannot pause the routine from here").help(
            "call it from the routine's body or from a plain function, not from a coroutine, a metamethod or a sort function",
        )
    } else {
        Diagnostic::new("`step` was called inside a step")
            .help("call it from the routine's body, before or after this step")
    }
}
