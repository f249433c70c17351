//! Gives each brain that is entered for a match a VM of its own, so that it shares no code, memory or time.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::clock::{Clock, CpuReading};
use super::guard::BRAIN_STEPS;
use super::{Host, Result};
use crate::defs::{Defs, Fact, Id, Name, Text, Tuning};
use crate::diagnostic::{Diagnostic, Problems};
use crate::mapgen::{Generators, Sketch};
use crate::sim::{Action, Answer, Bill, Decision, Fault, Outcome, Reply, Scripts, Simulation};

/// A VM that holds more is cleared of garbage before a match, so that earlier matches cannot make it run out.
const LITTLE_MEMORY: usize = 8 << 20;
const MAX_PRINTED: usize = 20;

/// One entered brain, loaded.
pub struct Seat {
    pub host: Host,
    /// What its own VM calls it.
    brain: Name,
}

impl Seat {
    /// Runs the brain's file and what that requires. What they print is passed on to the referee.
    pub fn load(
        defs: Arc<Defs>,
        brain: Name,
        numbers: &BTreeMap<Text, Fact>,
        referee: &Host,
    ) -> Result<Seat, Problems> {
        let (module, mut problems) =
            (format!("{}:brains/{}", brain.pack(), brain.bare()), Problems::default());
        let is_wanted = |id: Name| id.as_str() == module || id.bare().starts_with("patches/");
        let tuning = |(key, value): (&Text, &Fact)| {
            let (script, name) = key.rsplit_once('.').unwrap_or((&module, key));
            let module = defs.modules.find(script, defs.scope(brain.pack()))?;
            Some(Tuning {
                module,
                name: name.into(),
                value: value.as_number()?,
                place: None,
                is_override: true,
            })
        };
        let tunings = numbers.iter().filter_map(tuning).collect();
        let host = Host::load_only(defs, &is_wanted, tunings, &mut problems)?;
        referee.printed.borrow_mut().extend(host.take_printed().into_iter().take(MAX_PRINTED));
        // The referee has already judged its own brains, and is lenient in a recording.
        let has_failed =
            problems.errors().any(|it| !(it.is_tolerable && referee.library.brains.contains(brain)));
        if has_failed { Err(problems) } else { Ok(Seat { host, brain }) }
    }
}

/// The scripts of one match. The referee runs all but the entered brains.
pub struct Match {
    referee: Rc<Host>,
    seats: RefCell<Vec<(Text, Name, Rc<Seat>)>>,
    /// How far behind each side's clock is.
    behind: RefCell<BTreeMap<Text, Duration>>,
    /// It is dropped at each pause, after which the game may be on another thread.
    reading: Cell<Option<CpuReading>>,
    /// How many of the referee's actions and rules are running.
    depth: Cell<u32>,
}

impl Match {
    pub fn new(referee: Rc<Host>) -> Match {
        Match {
            referee,
            seats: RefCell::default(),
            behind: RefCell::default(),
            reading: Cell::new(None),
            depth: Cell::new(0),
        }
    }

    pub fn admit(&self, side: Text, brain: Name, seat: Rc<Seat>) {
        if seat.host.bytes() > LITTLE_MEMORY {
            drop(seat.host.vm.lua.gc_collect());
        }
        self.seats.borrow_mut().push((side, brain, seat));
    }

    fn nested<T>(&self, run: impl FnOnce() -> T) -> T {
        self.depth.update(|depth| depth + 1);
        let result = run();
        self.depth.update(|depth| depth - 1);
        result
    }

    /// Runs a decision on a side's account.
    fn on_account(
        &self,
        game: &Simulation,
        side: &Text,
        seat: &Seat,
        decide: impl FnOnce() -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let mut clocks = self.behind.borrow_mut();
        let behind = clocks.entry(side.clone()).or_default();
        let clock = Clock::start(*behind, self.reading.get());
        self.reading.set(Some(clock.reading));
        seat.host.clock.set(Some(clock));
        game.journal.borrow_mut().allowance = Some(MAX_PRINTED);
        let decided = decide();
        game.journal.borrow_mut().allowance = None;
        seat.host.clock.set(None);

        let (steps, place) = (seat.host.guard.steps(), &seat.host.library.brains[seat.brain].place);
        game.bill(Bill {
            side: side.clone(),
            steps,
            is_overrun: steps > BRAIN_STEPS as u64,
            brain: place.clone(),
        });
        if decided.as_ref().is_err_and(|fault| fault.halts) {
            return decided;
        }
        *behind = clock
            .check(steps)
            .map_err(|problem| Fault { problem: problem.at(place.clone()), halts: true })?;
        decided
    }
}

impl Generators for Match {
    fn draw(&self, script: Name, params: &Fact, sketch: Sketch) -> (Sketch, Result<()>) {
        self.referee.draw(script, params, sketch)
    }

    fn take_printed(&self) -> Vec<String> {
        self.referee.take_printed()
    }
}

impl Scripts for Match {
    fn attend(&self, game: &Simulation) {
        self.reading.set(None);
        self.referee.attend(game);
        self.seats.borrow().iter().for_each(|(.., seat)| seat.host.attend(game));
    }

    fn event(&self, event: &str) -> Option<Name> {
        self.referee.event(event)
    }

    fn evaluate(&self, game: &Simulation, source: &str, me: Option<Id>) -> Result<Answer, Fault> {
        self.nested(|| self.referee.evaluate(game, source, me))
    }

    fn hears(&self, rule: Name, event: Name) -> bool {
        self.referee.hears(rule, event)
    }

    fn cost(&self, action: Name) -> Option<i32> {
        self.referee.cost(action)
    }

    fn steps_elsewhere(&self) -> u64 {
        let guard = &self.referee.guard;
        if self.referee.is_idle() { guard.lifetime.get() + guard.steps() } else { 0 }
    }

    fn decide(
        &self,
        game: &Simulation,
        actor: Id,
        brain: Name,
        trace: Option<&mut Decision>,
        chosen: &mut Action,
    ) -> Result<bool, Fault> {
        // A rule may give an entered brain to an actor of no side. It is then on the account of the side that entered it.
        let is_referees = self.referee.library.brains.contains(brain);
        let side =
            game.entered_side(actor).or_else(|| game.side_that_entered(brain).filter(|_| !is_referees));
        let seats = self.seats.borrow();
        // Two sides may have entered one brain with different numbers.
        let mut entered = seats.iter().filter(|(_, entered, _)| *entered == brain);
        let seat = entered.clone().find(|(own, ..)| Some(own) == side.as_ref()).or_else(|| entered.next());
        match side.zip(seat) {
            // One side has forfeited in this round, and the other need not do the same.
            Some(_) if game.world().state.outcome.is_some() => Ok(false),
            Some((side, (.., seat))) => self
                .on_account(game, &side, seat, || seat.host.decide(game, actor, seat.brain, trace, chosen)),
            None if is_referees => self.referee.decide(game, actor, brain, trace, chosen),
            None => {
                Err(Fault { problem: Diagnostic::new(format!("`{brain}` was not entered")), halts: false })
            }
        }
    }

    fn act(&self, game: &Simulation, actor: Id, action: &Action) -> Result<Outcome, Fault> {
        // The arguments are the entrant's, so it must not be able to make the game fail with them.
        let is_entrants =
            self.depth.get() == 0 && !action.args.is_empty() && game.entered_side(actor).is_some();
        self.nested(|| self.referee.act(game, actor, action)).inspect_err(|fault| {
            if is_entrants {
                game.blame(actor, fault);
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
        self.nested(|| self.referee.handle(game, rule, event, subject, args))
    }
}
