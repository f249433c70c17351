//! Runs brains, actions and rules for the game, under the guard.

use std::rc::Rc;

use super::guard::{BRAIN_STEPS, RULE_STEPS, STEPS_PER_CELL};
use super::host::Host;
use super::library::{Linked, Watched};
use super::mind::Mind;
use super::raw::{Call, Index, StackValue};
use super::values::Push;
use super::values::{Handle, Token};
use super::{Result, fault};
use crate::defs::{Fact, Id, Name};
use crate::diagnostic::Diagnostic;
use crate::sim::{Action, Answer, Decision, Fault, Filter, Outcome, Reply, Scripts, Simulation};

/// Whether a fact can be handed to Lua without making anything there.
#[inline]
fn is_plain(fact: &Fact) -> bool {
    !matches!(fact, Fact::Text(_) | Fact::Table(_))
}

#[inline]
pub(super) fn rule_steps(game: &Simulation) -> i64 {
    RULE_STEPS + STEPS_PER_CELL * game.world().size().area() as i64
}

impl Scripts for Host {
    fn attend(&self, game: &Simulation) {
        self.guard.start_turn(game.world().count(Filter::Any, None));
        self.has_params.set(false);
    }

    fn event(&self, event: &str) -> Option<Name> {
        self.library.events.get(event).copied()
    }

    fn evaluate(&self, game: &Simulation, source: &str, me: Option<Id>) -> Result<Answer, Fault> {
        self.run_line(game, source, me)
    }

    fn hears(&self, rule: Name, event: Name) -> bool {
        self.library
            .rules
            .get(rule)
            .is_some_and(|rule| rule.body.iter().any(|(handled, _)| *handled == event))
    }

    fn cost(&self, action: Name) -> Option<i32> {
        self.library.actions.get(action)?.body.cost
    }

    fn decide(
        &self,
        game: &Simulation,
        actor: Id,
        brain: Name,
        trace: Option<&mut Decision>,
        chosen: &mut Action,
    ) -> Result<bool, Fault> {
        let brain = &self.library.brains[brain];
        let is_covered = self.coverage.is_on.get();
        self.thought.begin(actor, trace.is_some() || is_covered);
        let acts = self.run(game, BRAIN_STEPS, brain, matches!(brain.body, Mind::Function(_)), |call, _| {
            let index = call.ask_mind(&brain.body, None)?;
            self.thought.settle_on(index);
            Ok(index.map(|index| std::mem::swap(chosen, &mut self.actions.borrow_mut()[index])).is_some())
        });
        if is_covered {
            self.count_decision(brain.module, trace.is_some());
        }
        self.thought.end(game, trace, matches!(acts, Ok(true)));
        acts
    }

    fn act(&self, game: &Simulation, actor: Id, action: &Action) -> Result<Outcome, Fault> {
        let Some(script) = self.library.actions.get(action.name) else {
            return Ok(Err("there is no such action".into()));
        };
        self.cover_script(script.module, None);
        self.run(game, rule_steps(game), script, action.args.iter().all(is_plain), |call, at| {
            call.push_pin(script.body.run);
            Token::World.push_to(call);
            Handle(actor).push_to(call);
            action.args.iter().for_each(|arg| arg.push_to(call));
            call.call(at, 2)?;
            match (call.get(at), call.is_nil(at + 1)) {
                (StackValue::Bool(false), true) => Ok(Err(format!("cannot {}", action.name.bare()).into())),
                (StackValue::Bool(false) | StackValue::Nil, false) => Ok(Err(call.show(at + 1).into())),
                (value, _) if matches!(Token::of(value), Some(Token::Action(_))) => {
                    Err(Diagnostic::new("an action's `run` returned another action")
                        .help("do it with `world:perform`"))
                }
                _ => Ok(Ok(())),
            }
        })
    }

    fn handle(
        &self,
        game: &Simulation,
        rule: Name,
        event: Name,
        subject: Option<&Fact>,
        args: &[Fact],
    ) -> Result<Reply, Fault> {
        let rule = &self.library.rules[rule];
        let Some(&(_, handler)) = rule.body.iter().find(|(handled, _)| *handled == event) else {
            return Ok(None);
        };
        self.cover_script(rule.module, Some(event));
        let is_plain = subject.is_none_or(is_plain) && args.iter().all(is_plain);
        self.run(game, rule_steps(game), rule, is_plain, |call, at| {
            call.push_pin(handler);
            Token::World.push_to(call);
            subject.into_iter().for_each(|subject| subject.push_to(call));
            args.iter().for_each(|arg| arg.push_to(call));
            call.call(at, 1)?;
            if call.get(at) == StackValue::Function {
                return Err(Diagnostic::new(format!("`on_{event}` returned a function"))
                    .help("if it is an action, call it, as in `act.wait()`"));
            }
            matches!(call.token(at), Some(Token::Action(_)))
                .then(|| call.action(at).map(Box::new))
                .transpose()
        })
    }
}

impl Host {
    /// Runs scripts under the guard, on an empty stack.
    pub(super) fn enter<T>(
        &self,
        game: Option<&Simulation>,
        steps: i64,
        watched: &[Rc<Watched>],
        body: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T, Fault> {
        self.guarded(game, steps, watched, |_| self.catch(game, body))
    }

    /// Runs a brain, an action or a rule. `body` is told where its first push will be. It is plain if all that it
    /// does is to call a function with plain facts.
    #[inline(always)]
    fn run<S, T>(
        &self,
        game: &Simulation,
        steps: i64,
        script: &Linked<S>,
        is_plain: bool,
        body: impl FnOnce(&mut Call, Index) -> Result<T>,
    ) -> Result<T, Fault> {
        let body = |call: &mut Call, first| self.measure_script(script.module, || body(call, first));
        let result = self.guarded(Some(game), steps, &script.watched, |is_outermost| {
            if is_plain && is_outermost {
                self.while_idle(Some(game), body)
            } else {
                self.catch(Some(game), |call| body(call, 1))
            }
        });
        result.map_err(|fault| Fault { problem: fault::trace_to(fault.problem, &script.place), ..fault })
    }

    pub(super) fn catch<T>(
        &self,
        game: Option<&Simulation>,
        body: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T> {
        self.protect(game, body).unwrap_or_else(|error| Err(self.diagnose(error)))
    }

    /// Calls that are nested share the outermost one's steps. `run` is told whether this is that one.
    #[inline(always)]
    fn guarded<T>(
        &self,
        game: Option<&Simulation>,
        steps: i64,
        watched: &[Rc<Watched>],
        run: impl FnOnce(bool) -> Result<T>,
    ) -> Result<T, Fault> {
        let is_outermost = self.depth.replace(self.depth.get() + 1) == 0;
        if is_outermost {
            self.guard.reset(steps);
            if let Some(game) = game {
                game.world().forgive_work();
                if !self.has_params.get() {
                    self.prepare_params(game);
                }
                // What a call does must not depend on how many tables earlier calls have made.
                self.vm.restart_serials(0);
            }
        }
        let mut result = run(is_outermost);
        if !watched.is_empty() || !self.write_back.is_empty() || is_outermost && !self.lazy_tables.is_empty()
        {
            let tidied = self.tidy(game, watched, is_outermost);
            result = result.and_then(|value| tidied.map(|()| value));
        }
        self.depth.update(|depth| depth - 1);
        if is_outermost {
            self.actions.borrow_mut().clear();
            self.fields.clear();
        }
        let result = match self.guard.stopped() {
            None => result.map_err(|problem| Fault { halts: problem.halts, problem }),
            Some(stop) => {
                if is_outermost && stop.halts {
                    // Luau has no emergency collection, so the garbage would starve whatever runs next.
                    drop(self.vm.lua.gc_collect());
                }
                Err(stop)
            }
        };
        result.map_err(|fault| self.guard.count_loss(fault, is_outermost))
    }

    /// It can fail only for want of memory, which stops the guard.
    #[cold]
    fn prepare_params(&self, game: &Simulation) {
        self.vm.restart_serials(u32::MAX / 2);
        self.has_params.set(self.catch(Some(game), |call| call.set_params(&game.world())).is_ok());
    }

    #[cold]
    fn tidy(&self, game: Option<&Simulation>, watched: &[Rc<Watched>], is_outermost: bool) -> Result<()> {
        self.catch(game, |call| {
            // To a game that a brain imagines, a call just inside that brain is an outermost one.
            let is_done = is_outermost || self.imagining.borrow().last() == Some(&(self.depth.get() - 1));
            let repaid = if is_done { call.flush_write_back() } else { Ok(()) };
            if is_outermost {
                call.forget_lazy_tables();
            }
            call.check_watched(watched).and(repaid)
        })
    }
}
