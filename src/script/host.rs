//! One VM with the packs' scripts loaded, as the game sees it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Loans, Words};
use super::freeze::Watched;
use super::guard::{BRAIN_STEPS, Guard, MAX_MEMORY, RULE_STEPS, STEPS_PER_CELL};
use super::link::{Library, Linked};
use super::mind::{Nodes, Thought};
use super::module::{Loading, Module};
use super::profile::Profiler;
use super::raw::{Call, Pin, Value, Vm};
use super::values::{Handle, Push, Token};
use super::{Result, api, fault};
use crate::defs::{Defs, ENGINE_ACTIONS, Fact, Id, Name, Text};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};
use crate::sim::{Action, Answer, Decision, Fault, Game, Outcome, Scripts};

type Settings = BTreeMap<Text, Fact>;

pub struct Host {
    pub(super) vm: Vm,
    pub(super) defs: Arc<Defs>,
    pub(super) guard: Guard,
    pub(super) words: Words,
    pub(super) chunks: FxHashMap<String, Arc<SourceFile>>,
    /// For each pack, the metatable through which its modules see their globals.
    pub(super) globals: Vec<Pin>,
    /// The engine's actions, then the packs'.
    pub(super) action_ids: Vec<Name>,
    pub(super) library: Library,
    pub(super) profiler: Profiler,
    /// The table of params, and the game and settings that it was made for.
    pub(super) params: RefCell<Option<(Name, Settings, Pin)>>,

    // These change only while modules load.
    pub(super) is_loaded: bool,
    pub(super) modules: RefCell<FxHashMap<Name, Result<Module>>>,
    pub(super) loading: RefCell<Vec<Loading>>,
    pub(super) frozen: RefCell<FxHashSet<usize>>,
    pub(super) nodes: RefCell<Nodes>,
    pub(super) printed: RefCell<Vec<String>>,

    // These last for one call from the game, with all that it sets off.
    depth: Cell<u32>,
    pub(super) thought: Thought,
    pub(super) actions: RefCell<Vec<Action>>,
    pub(super) loans: Loans,
    /// The last problem that Rust raised, and the text that Lua was given for it.
    pub(super) raised: RefCell<Option<(String, Diagnostic)>>,
    /// The lines that were running at the last error.
    pub(super) trail: RefCell<Vec<Place>>,
}

impl Host {
    /// Runs every script. The result is only fit to play if no error was noted.
    pub fn load(defs: Arc<Defs>, problems: &mut Problems) -> Result<Host> {
        let trouble = |error: mlua::Error| Diagnostic::new(format!("cannot start Lua: {error}"));
        let mut host = Host {
            vm: Vm::new(fault::on_error).map_err(trouble)?,
            chunks: defs.modules.iter().map(|(_, file)| (fault::chunk_name(file), file.clone())).collect(),
            action_ids: ENGINE_ACTIONS.map(Name::new).into_iter().chain(defs.actions.ids()).collect(),
            defs,
            guard: Guard::default(),
            words: Words::default(),
            globals: vec![],
            library: Library::default(),
            profiler: Profiler::default(),
            params: RefCell::default(),
            is_loaded: false,
            modules: RefCell::default(),
            loading: RefCell::default(),
            frozen: RefCell::default(),
            nodes: RefCell::default(),
            printed: RefCell::default(),
            depth: Cell::new(0),
            thought: Thought::default(),
            actions: RefCell::default(),
            loans: Loans::default(),
            raised: RefCell::default(),
            trail: RefCell::default(),
        };
        let prepared = host.enter(None, RULE_STEPS, &[], |call| {
            api::set_metatables(call);
            Ok((Words::new(call), host.make_globals(call)?))
        });
        (host.words, host.globals) = prepared.map_err(|fault| fault.problem)?;
        host.vm.lua.set_memory_limit(MAX_MEMORY).map_err(trouble)?;
        host.library = host.link(problems);
        host.is_loaded = true;
        host.frozen.take();
        Ok(host)
    }

    /// What scripts printed while they loaded.
    pub fn take_printed(&self) -> Vec<String> {
        self.printed.take()
    }

    /// A brain's options after patches: each one's depth, name and place.
    pub fn outline(&self, brain: Name) -> Vec<(usize, Name, Place)> {
        let options = self.library.brains.get(brain).into_iter().flat_map(|brain| brain.body.outline());
        options.map(|(depth, option)| (depth, option.name, option.place.clone())).collect()
    }

    /// Runs scripts under the guard. Calls that are nested share the outermost one's steps.
    pub(super) fn enter<T>(
        &self,
        game: Option<&Game>,
        steps: i64,
        watched: &[Rc<Watched>],
        body: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T, Fault> {
        let is_outermost = self.depth.replace(self.depth.get() + 1) == 0;
        if is_outermost {
            self.guard.reset(steps);
            // What the screen asked of the world between calls must not be charged to a script.
            game.map(|game| game.world().take_work());
        }
        let mut result = self.protect(game, body).unwrap_or_else(|error| Err(self.diagnose(error)));
        if !watched.is_empty() || is_outermost && !self.loans.is_empty() {
            let tidied = self.protect(game, |call| {
                let repaid = if is_outermost { call.repay_loans() } else { Ok(()) };
                call.check_watched(watched).and(repaid)
            });
            let tidied = tidied.unwrap_or_else(|error| Err(self.diagnose(error)));
            result = result.and_then(|value| tidied.map(|()| value));
        }
        self.depth.update(|depth| depth - 1);
        if is_outermost {
            self.actions.borrow_mut().clear();
        }
        let Some(stop) = self.guard.stopped() else {
            return result.map_err(|problem| Fault { problem, halts: false });
        };
        if is_outermost && stop.halts {
            // Luau has no emergency collection, so the garbage would starve whatever runs next.
            drop(self.vm.lua.gc_collect());
        }
        Err(stop)
    }

    fn run<S, T>(
        &self,
        game: &Game,
        steps: i64,
        script: &Linked<S>,
        body: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T, Fault> {
        let result = self.enter(Some(game), steps, &script.watched, |call| {
            self.measure_script(script.module, || body(call))
        });
        result.map_err(|fault| Fault { problem: fault.problem.at(script.place.clone()), ..fault })
    }
}

pub(super) fn rule_steps(game: &Game) -> i64 {
    RULE_STEPS + STEPS_PER_CELL * game.world().size().area() as i64
}

impl Scripts for Host {
    fn event(&self, event: &str) -> Option<Name> {
        self.library.events.get(event).copied()
    }

    fn evaluate(&self, game: &Game, source: &str, me: Option<Id>) -> Result<Answer, Fault> {
        self.run_line(game, source, me)
    }

    fn hears(&self, rule: Name, event: Name) -> bool {
        self.library.rules[rule].body.iter().any(|(handled, _)| *handled == event)
    }

    fn cost(&self, action: Name) -> Option<i32> {
        self.library.actions.get(action)?.body.cost
    }

    fn decide(
        &self,
        game: &Game,
        actor: Id,
        brain: Name,
        trace: Option<&mut Decision>,
    ) -> Result<Option<Action>, Fault> {
        let brain = &self.library.brains[brain];
        self.thought.begin(game, actor, trace.is_some());
        let action = self.run(game, BRAIN_STEPS, brain, |call| {
            let chosen = call.think(&brain.body, None)?;
            self.thought.settle_on(chosen);
            Ok(chosen.map(|index| self.actions.borrow_mut().swap_remove(index)))
        });
        self.thought.end(game, trace, matches!(action, Ok(Some(_))));
        action
    }

    fn act(&self, game: &Game, actor: Id, action: &Action) -> Result<Outcome, Fault> {
        let Some(script) = self.library.actions.get(action.name) else {
            return Ok(Err("there is no such action".into()));
        };
        self.run(game, rule_steps(game), script, |call| {
            call.push_pin(script.body.run);
            Token::World.push_to(call);
            Handle(actor).push_to(call);
            action.args.iter().for_each(|arg| arg.push_to(call));
            call.call(1, 2);
            match (call.get(1), call.is_nil(2)) {
                (Value::Bool(false), true) => Ok(Err(format!("cannot {}", action.name.bare()).into())),
                (Value::Bool(false) | Value::Nil, false) => Ok(Err(call.show(2).into())),
                _ if matches!(call.token(1), Some(Token::Action(_))) => {
                    Err(Diagnostic::new("an action's `run` returned another action")
                        .help("do it with `world:perform`"))
                }
                _ => Ok(Ok(())),
            }
        })
    }

    fn handle(&self, game: &Game, rule: Name, event: Name, args: &[Fact]) -> Result<Option<Action>, Fault> {
        let rule = &self.library.rules[rule];
        let Some(&(_, handler)) = rule.body.iter().find(|(handled, _)| *handled == event) else {
            return Ok(None);
        };
        self.run(game, rule_steps(game), rule, |call| {
            call.push_pin(handler);
            Token::World.push_to(call);
            args.iter().for_each(|arg| arg.push_to(call));
            call.call(1, 1);
            matches!(call.token(1), Some(Token::Action(_))).then(|| call.action(1)).transpose()
        })
    }
}
