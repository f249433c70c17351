//! A world together with the scripts that move it.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::hooks::Hooks;
use super::memory_usage::check_tags;
use super::private::Private;
use super::{
    Action, AnimationQueue, ChoiceMade, Control, Decision, Fouls, Journal, Outcome, State, Tone, Tracing,
    World,
};
use crate::defs::{Defs, Fact, Id, Name, RichText, Text};
use crate::diagnostic::Diagnostic;
use crate::mapgen::Generators;

/// The brains, actions, rules and generators. They keep no state of their own from one call to the next.
pub trait Scripts: Generators {
    /// Hears that a game is about to leave a pause. Since the last, it may be another game or have other params.
    fn attend(&self, game: &Simulation);

    /// An event's name, if any rule handles it.
    fn event(&self, event: &str) -> Option<Name>;

    /// Runs a line of Lua as a rule would run, with `me` if there is one.
    fn evaluate(&self, game: &Simulation, source: &str, me: Option<Id>) -> Result<Answer, Fault>;

    fn hears(&self, rule: Name, event: Name) -> bool;

    /// What a pack's action costs, if it says.
    fn cost(&self, action: Name) -> Option<i32>;

    /// The steps so far of actions and rules that run in another VM than the script that is running, and so are not
    /// counted against that.
    fn steps_elsewhere(&self) -> u64 {
        0
    }

    /// Asks a brain for an action, and adds what it weighed to the trace if there is one. The world is read-only meanwhile.
    /// It says whether there was an action. An action is slow to move, so it goes straight to `chosen`.
    fn decide(
        &self,
        game: &Simulation,
        actor: Id,
        brain: Name,
        trace: Option<&mut Decision>,
        chosen: &mut Action,
    ) -> Result<bool, Fault>;

    fn act(&self, game: &Simulation, actor: Id, action: &Action) -> Result<Outcome, Fault>;

    /// Runs a rule's handler for an event, if it has one. It receives `world`, any subject and then `args`.
    fn handle(
        &self,
        game: &Simulation,
        rule: Name,
        event: Name,
        subject: Option<&Fact>,
        args: &[Fact],
    ) -> Result<Reply, Fault>;
}

/// The action that a handler returned. Few return one, so it is kept small.
pub type Reply = Option<Box<Action>>;

/// What a line of Lua gave.
pub struct Answer {
    pub text: String,
    /// Whether it holds, if it makes sense as a condition.
    pub truth: Result<bool, Diagnostic>,
    /// For a line from the console, Lua that makes its variables again.
    pub variables: String,
}

/// Hears each traced decision of a brain as soon as it is made, before its action is done. It must change nothing.
pub type Probe = Rc<dyn Fn(&Simulation, &Decision)>;

/// A script's failure.
#[derive(Clone, Debug)]
pub struct Fault {
    pub problem: Diagnostic,
    /// Whether time or memory ran out. That depends on the machine, so it must not become history.
    pub halts: bool,
}

/// Definitions with their scripts. Any number of games can be played by one.
#[derive(Clone)]
pub struct Rulebook {
    pub(super) defs: Arc<Defs>,
    pub(super) scripts: Rc<dyn Scripts>,
    hooks: Rc<Hooks>,
}

impl Rulebook {
    pub fn new(defs: Arc<Defs>, scripts: Rc<dyn Scripts>) -> Rulebook {
        Rulebook {
            hooks: Rc::new(Hooks::new(&defs, &|rule, event| scripts.hears(rule, event))),
            defs,
            scripts,
        }
    }
}

/// Scripts call back into the game while it runs them, so its parts are borrowed only briefly.
pub struct Simulation {
    world: RefCell<World>,
    pub journal: RefCell<Journal>,
    /// There is a queue only while a screen is listening.
    pub animations: RefCell<Option<AnimationQueue>>,
    /// What the brains have chosen. There is a list only while someone is counting, who empties it.
    pub choices: RefCell<Option<Vec<ChoiceMade>>>,
    /// By side.
    pub fouls: RefCell<BTreeMap<Text, Fouls>>,
    pub control: RefCell<Control>,
    pub tracing: Cell<Tracing>,
    pub probe: RefCell<Option<Probe>>,
    /// Whether any error gives up the turn, for a run that is of no use after one.
    pub is_strict: Cell<bool>,
    pub(super) scripts: Rc<dyn Scripts>,
    pub(super) defs: Arc<Defs>,
    pub(super) hooks: Rc<Hooks>,
    /// The private state of the actor that is deciding.
    pub(super) private: RefCell<Private>,
    pub(super) traced: RefCell<Vec<Decision>>,
    /// How many events and actions are running inside one another.
    pub(super) depth: Cell<u32>,
    pub(super) current: Cell<Option<Id>>,
    /// False once it is known that no actor of this round has the energy for another.
    pub(super) may_go_again: Cell<bool>,
    /// How many actions there have been since the last pause, and how many there may be before the next.
    pub(super) actions_done: Cell<usize>,
    pub(super) actions_allowed: Cell<usize>,
    /// How many free actions each brain has done in a row, since the last pause.
    pub(super) free_actions: RefCell<FxHashMap<Id, u32>>,
    /// Whether it is only some brain's guess at the real game.
    pub(super) is_imagined: bool,
    pub(super) halt: OnceCell<Diagnostic>,
}

impl Simulation {
    /// Takes up a state from a pause, perhaps under other definitions and scripts.
    pub fn resume(rulebook: &Rulebook, mut state: State) -> Result<Simulation, Diagnostic> {
        let Rulebook { defs, scripts, hooks } = rulebook.clone();
        state.rename(&defs);
        state.check(&defs)?;
        check_tags(&defs, &state)?;
        Ok(Simulation::around(World::new(state, defs, hooks), scripts))
    }

    /// A game of its own that goes on from this pause, under the same scripts and control. Its journal starts empty.
    pub fn fork(&self) -> Simulation {
        Simulation {
            control: self.control.clone(),
            ..Simulation::around(self.world().clone(), self.scripts.clone())
        }
    }

    pub(super) fn around(world: World, scripts: Rc<dyn Scripts>) -> Simulation {
        let (defs, hooks) = (world.defs.clone(), world.hooks.clone());
        Simulation {
            world: RefCell::new(world),
            journal: RefCell::default(),
            animations: RefCell::default(),
            choices: RefCell::default(),
            fouls: RefCell::default(),
            control: RefCell::default(),
            tracing: Cell::default(),
            probe: RefCell::default(),
            is_strict: Cell::new(false),
            hooks,
            scripts,
            defs,
            private: RefCell::default(),
            traced: RefCell::default(),
            depth: Cell::new(0),
            current: Cell::new(None),
            may_go_again: Cell::new(true),
            actions_done: Cell::new(0),
            actions_allowed: Cell::new(0),
            free_actions: RefCell::default(),
            is_imagined: false,
            halt: OnceCell::new(),
        }
    }

    #[inline]
    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    #[inline]
    pub fn world_mut(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    pub fn defs(&self) -> &Arc<Defs> {
        &self.defs
    }

    /// The actor on whose behalf a script is running.
    #[inline]
    pub fn current(&self) -> Option<Id> {
        self.current.get()
    }

    pub fn say(&self, text: impl Into<RichText>, tone: Tone) {
        self.journal.borrow_mut().say(self.world().state.turn, text.into(), tone);
    }

    /// Runs a line of Lua at a pause. The inner error is the line's own, and the outer one a halt.
    pub fn evaluate(&self, source: &str, me: Option<Id>) -> Result<Result<Answer, Diagnostic>, Diagnostic> {
        self.leave_pause();
        let answer = self.run(me, || match self.scripts.evaluate(self, source, me) {
            Err(fault) if fault.halts => Err(fault),
            answer => Ok(answer.map_err(|fault| fault.problem)),
        });
        self.world_mut().sweep();
        self.unless_halted(answer.unwrap_or_else(|halt| Err(Diagnostic::new(&*halt))))
    }

    /// The decisions traced since this was last asked.
    pub fn take_decisions(&self) -> Vec<Decision> {
        self.traced.take()
    }

    /// Runs a script on a thing's behalf. If it fails, the failure is noted and its message returned.
    #[inline]
    pub(super) fn run<T>(
        &self,
        current: Option<Id>,
        script: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Text> {
        if let Some(halt) = self.halt.get() {
            return Err(halt.message.as_str().into());
        }
        let outer = self.current.replace(current);
        let result = script();
        self.current.set(outer);
        result.map_err(|fault| self.fail(fault))
    }

    #[cold]
    pub(super) fn fail(&self, Fault { problem, halts }: Fault) -> Text {
        let message = problem.message.as_str().into();
        if halts || self.is_strict.get() {
            self.halt(problem);
        } else {
            self.journal.borrow_mut().report(problem);
        }
        message
    }

    /// Gives up the turn, as when a script runs out of time or memory.
    pub(super) fn halt(&self, problem: Diagnostic) {
        self.halt.get_or_init(|| problem);
    }

    /// Whether the rest of the turn should be skipped.
    #[inline]
    pub(super) fn has_stopped(&self) -> bool {
        self.world().state.outcome.is_some() || self.halt.get().is_some()
    }

    pub(super) fn unless_halted<T>(&self, value: T) -> Result<T, Diagnostic> {
        self.halt.get().cloned().map_or(Ok(value), Err)
    }
}
