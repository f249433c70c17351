//! One VM with the packs' scripts loaded, as the game sees it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Loans, Objects, Words};
use super::entrants::Clock;
use super::freeze::Watched;
use super::guard::{BRAIN_STEPS, Guard, MAX_MEMORY, RULE_STEPS, STEPS_PER_CELL};
use super::link::{Library, Linked};
use super::mind::{Mind, Nodes, Thought};
use super::module::{Loading, Module};
use super::profile::Profiler;
use super::raw::{Call, Index, Pin, Value, Vm};
use super::values::{Handle, LazyTables, Push, Texts, Token};
use super::{Result, api, fault};
use crate::defs::{Defs, ENGINE_ACTIONS, Fact, Id, Name, Text};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};
use crate::sim::{Action, Answer, Decision, Fault, Filter, Game, Outcome, Reply, Scripts};

type Settings = BTreeMap<Text, Fact>;

pub struct Host {
    pub(super) vm: Vm,
    pub(super) defs: Arc<Defs>,
    pub(super) guard: Guard,
    pub(super) words: Words,
    pub(super) texts: Texts,
    pub(super) objects: Objects,
    pub(super) chunks: FxHashMap<String, Arc<SourceFile>>,
    /// For each pack, the metatable through which its modules see their globals.
    pub(super) globals: Vec<Pin>,
    /// The engine's actions, then the packs'.
    pub(super) action_ids: Vec<Name>,
    pub(super) library: Library,
    pub(super) profiler: Profiler,
    /// The table of params, and the game and settings that it was made for.
    pub(super) params: RefCell<Option<(Name, Settings, Pin)>>,
    /// Whether that table is known to be the running game's.
    has_params: Cell<bool>,

    // These change only while modules load.
    pub(super) is_loaded: bool,
    pub(super) made: Instant,
    /// Whether time or memory has run out, after which no more modules are tried.
    pub(super) has_given_up: Cell<bool>,
    pub(super) modules: RefCell<FxHashMap<Name, Result<Module>>>,
    pub(super) loading: RefCell<Vec<Loading>>,
    pub(super) frozen: RefCell<FxHashSet<usize>>,
    pub(super) nodes: RefCell<Nodes>,
    pub(super) printed: RefCell<Vec<String>>,
    pub(super) warnings: RefCell<Vec<Diagnostic>>,
    /// While a chunk is being taken in, the globals that it reads and that nothing defines.
    pub(super) undefined: RefCell<Option<Vec<String>>>,

    // These last for one call from the game, with all that it sets off.
    depth: Cell<u32>,
    pub(super) clock: Cell<Option<Clock>>,
    pub(super) thought: Thought,
    pub(super) actions: RefCell<Vec<Action>>,
    pub(super) loans: Loans,
    pub(super) lazy_tables: LazyTables,
    /// The last problem that Rust raised, and the text that Lua was given for it.
    pub(super) raised: RefCell<Option<(String, Diagnostic)>>,
    /// The lines that were running at the last error.
    pub(super) trail: RefCell<Vec<Place>>,
}

impl Host {
    /// Runs every script. The result is only fit to play if no error was noted.
    pub fn load(defs: Arc<Defs>, problems: &mut Problems) -> Result<Host> {
        Host::load_only(defs, &|_| true, problems)
    }

    /// Runs only some modules, and those that they require.
    pub(super) fn load_only(
        defs: Arc<Defs>,
        is_wanted: &dyn Fn(Name) -> bool,
        problems: &mut Problems,
    ) -> Result<Host> {
        let trouble = |error: mlua::Error| Diagnostic::new(format!("cannot start Lua: {error}"));
        let mut host = Host {
            vm: Vm::new(fault::on_error).map_err(trouble)?,
            chunks: defs.modules.iter().map(|(_, file)| (fault::chunk_name(file), file.clone())).collect(),
            action_ids: ENGINE_ACTIONS.map(Name::new).into_iter().chain(defs.actions.ids()).collect(),
            defs,
            guard: Guard::default(),
            words: Words::default(),
            texts: Texts::default(),
            objects: Objects::default(),
            globals: vec![],
            library: Library::default(),
            profiler: Profiler::default(),
            params: RefCell::default(),
            has_params: Cell::new(false),
            is_loaded: false,
            made: Instant::now(),
            has_given_up: Cell::new(false),
            modules: RefCell::default(),
            loading: RefCell::default(),
            frozen: RefCell::default(),
            nodes: RefCell::default(),
            printed: RefCell::default(),
            warnings: RefCell::default(),
            undefined: RefCell::default(),
            depth: Cell::new(0),
            clock: Cell::new(None),
            thought: Thought::default(),
            actions: RefCell::default(),
            loans: Loans::default(),
            lazy_tables: LazyTables::default(),
            raised: RefCell::default(),
            trail: RefCell::default(),
        };
        let prepared = host.enter(None, RULE_STEPS, &[], |call| {
            Ok((api::set_metatables(call), Words::new(call), LazyTables::new(call), host.make_globals(call)?))
        });
        (host.objects, host.words, host.lazy_tables, host.globals) =
            prepared.map_err(|fault| fault.problem)?;
        host.vm.lua.set_memory_limit(MAX_MEMORY).map_err(trouble)?;
        host.library = host.link(is_wanted, problems);
        problems.extend(host.warnings.take());
        host.is_loaded = true;
        host.frozen.take();
        Ok(host)
    }

    /// Whether no script is running. A host that a panic has passed through never is again, and is fit only to drop.
    pub fn is_idle(&self) -> bool {
        self.depth.get() == 0
    }

    /// The memory that Lua holds.
    pub fn bytes(&self) -> usize {
        self.vm.lua.used_memory()
    }

    /// What scripts printed while they loaded.
    pub fn take_printed(&self) -> Vec<String> {
        self.printed.take()
    }

    /// The names of the options of every node.
    pub fn option_names(&self) -> Vec<&'static str> {
        self.nodes.borrow().option_names.iter().map(|name| name.as_str()).collect()
    }

    /// A brain's options after patches: each one's depth, name and place.
    pub fn outline(&self, brain: Name) -> Vec<(usize, Name, Place)> {
        let options = self.library.brains.get(brain).into_iter().flat_map(|brain| brain.body.outline());
        options.map(|(depth, option)| (depth, option.name, option.place.clone())).collect()
    }

    /// Runs scripts under the guard, on an empty stack.
    pub(super) fn enter<T>(
        &self,
        game: Option<&Game>,
        steps: i64,
        watched: &[Rc<Watched>],
        body: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T, Fault> {
        self.guarded(game, steps, watched, |_| self.catch(game, body))
    }

    /// Runs a brain, an action or a rule. `body` is told where its first push will be. It is plain if all that it
    /// does is to call a function with plain facts.
    #[inline]
    fn run<S, T>(
        &self,
        game: &Game,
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

    fn catch<T>(&self, game: Option<&Game>, body: impl FnOnce(&mut Call) -> Result<T>) -> Result<T> {
        self.protect(game, body).unwrap_or_else(|error| Err(self.diagnose(error)))
    }

    /// Calls that are nested share the outermost one's steps. `run` is told whether this is that one.
    #[inline]
    fn guarded<T>(
        &self,
        game: Option<&Game>,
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
        if !watched.is_empty() || is_outermost && !(self.loans.is_empty() && self.lazy_tables.is_empty()) {
            let tidied = self.tidy(game, watched, is_outermost);
            result = result.and_then(|value| tidied.map(|()| value));
        }
        self.depth.update(|depth| depth - 1);
        if is_outermost {
            self.actions.borrow_mut().clear();
        }
        match self.guard.stopped() {
            None => result.map_err(|problem| Fault { halts: problem.halts, problem }),
            Some(stop) => {
                if is_outermost && stop.halts {
                    // Luau has no emergency collection, so the garbage would starve whatever runs next.
                    drop(self.vm.lua.gc_collect());
                }
                Err(stop)
            }
        }
    }

    /// It can fail only for want of memory, which stops the guard.
    #[cold]
    fn prepare_params(&self, game: &Game) {
        self.vm.restart_serials(u32::MAX / 2);
        self.has_params.set(self.catch(Some(game), |call| call.set_params(&game.world())).is_ok());
    }

    #[cold]
    fn tidy(&self, game: Option<&Game>, watched: &[Rc<Watched>], is_outermost: bool) -> Result<()> {
        self.catch(game, |call| {
            let repaid = if is_outermost { call.repay_loans() } else { Ok(()) };
            if is_outermost {
                call.forget_lazy_tables();
            }
            call.check_watched(watched).and(repaid)
        })
    }
}

/// Whether a fact can be handed to Lua without making anything there.
#[inline]
fn is_plain(fact: &Fact) -> bool {
    !matches!(fact, Fact::Text(_) | Fact::Table(_))
}

#[inline]
pub(super) fn rule_steps(game: &Game) -> i64 {
    RULE_STEPS + STEPS_PER_CELL * game.world().size().area() as i64
}

impl Scripts for Host {
    fn attend(&self, game: &Game) {
        self.guard.start_turn(game.world().count(Filter::Any, None));
        self.has_params.set(false);
    }

    fn event(&self, event: &str) -> Option<Name> {
        self.library.events.get(event).copied()
    }

    fn evaluate(&self, game: &Game, source: &str, me: Option<Id>) -> Result<Answer, Fault> {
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
        game: &Game,
        actor: Id,
        brain: Name,
        trace: Option<&mut Decision>,
    ) -> Result<Option<Action>, Fault> {
        let brain = &self.library.brains[brain];
        self.thought.begin(actor, trace.is_some());
        let action =
            self.run(game, BRAIN_STEPS, brain, matches!(brain.body, Mind::Function(_)), |call, _| {
                let chosen = call.ask_mind(&brain.body, None)?;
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
        self.run(game, rule_steps(game), script, action.args.iter().all(is_plain), |call, at| {
            call.push_pin(script.body.run);
            Token::World.push_to(call);
            Handle(actor).push_to(call);
            action.args.iter().for_each(|arg| arg.push_to(call));
            call.call(at, 2)?;
            match (call.get(at), call.is_nil(at + 1)) {
                (Value::Bool(false), true) => Ok(Err(format!("cannot {}", action.name.bare()).into())),
                (Value::Bool(false) | Value::Nil, false) => Ok(Err(call.show(at + 1).into())),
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
        game: &Game,
        rule: Name,
        event: Name,
        subject: Option<&Fact>,
        args: &[Fact],
    ) -> Result<Reply, Fault> {
        let rule = &self.library.rules[rule];
        let Some(&(_, handler)) = rule.body.iter().find(|(handled, _)| *handled == event) else {
            return Ok(None);
        };
        let is_plain = subject.is_none_or(is_plain) && args.iter().all(is_plain);
        self.run(game, rule_steps(game), rule, is_plain, |call, at| {
            call.push_pin(handler);
            Token::World.push_to(call);
            subject.into_iter().for_each(|subject| subject.push_to(call));
            args.iter().for_each(|arg| arg.push_to(call));
            call.call(at, 1)?;
            matches!(call.plain_token(at), Some(Token::Action(_)))
                .then(|| call.action(at).map(Box::new))
                .transpose()
        })
    }
}
