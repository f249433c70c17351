//! Sides: teams that run an entered brain, and may choose only the actions that their game gives them.

use super::{Action, Bill, Fault, Fouls, Simulation, Thing, Tone, World};
use crate::defs::{Id, Name, Side, Text};
use crate::diagnostic::Diagnostic;

/// What each decision adds to the steps that a side may use, unless its game says otherwise.
const STEPS_EACH: u32 = 20_000;
/// How far a side may get ahead of that.
const SPARE_STEPS: u64 = 3_000_000;
/// What a side's memories may take. It is measured each time that the side has used so many more steps.
const MAX_SIDE_BYTES: usize = 16 << 20;
const MEMORY_CHECK_STEPS: u64 = 100_000;
const MAX_PROBLEMS: usize = 3;

impl World {
    /// The side that an actor belongs to, and its name.
    pub fn side(&self, thing: &Thing) -> Option<(&Text, &Side)> {
        let sides = self.has_sides.then(|| &self.game().sides)?;
        let (kind, (name, side)) = (self.kind(thing), sides.get_key_value(self.team(thing)?)?);
        (!kind.is_item && side.actors.is_none_or(|tag| kind.is(tag))).then_some((name, side))
    }

    /// The brain that was entered for an actor's side. It comes before any other.
    #[inline]
    pub fn entered_brain(&self, thing: &Thing) -> Option<Name> {
        let entrants = Some(&self.state.entrants).filter(|entrants| !entrants.is_empty())?;
        entrants.get(self.side(thing)?.0).copied()
    }

    /// A brain that is entered for the player's side takes the player's place too, and the game is watched.
    pub(super) fn unseat_player(&mut self) {
        if self.player().is_some_and(|player| self.entered_brain(player).is_some()) {
            self.state.player = None;
        }
    }
}

impl Simulation {
    /// An actor's side, if a brain was entered for that.
    pub fn entered_side(&self, actor: Id) -> Option<Text> {
        let world = self.world();
        let (side, _) = world.side(world.here(actor)?)?;
        world.state.entrants.contains_key(side).then(|| side.clone())
    }

    pub fn side_that_entered(&self, brain: Name) -> Option<Text> {
        self.world()
            .state
            .entrants
            .iter()
            .find(|(_, entered)| **entered == brain)
            .map(|(side, _)| side.clone())
    }

    /// Puts the decision that is under way on a side's account, which is settled when the decision has ended.
    pub fn bill(&self, bill: Bill) {
        if let Some(mut private) = self.private() {
            private.bill = Some(Box::new(bill));
        }
    }

    /// Gives the decision back, unless it has cost its side the match.
    pub(super) fn settle<T>(&self, bill: Bill, decided: Result<T, Fault>) -> Result<T, Fault> {
        let Bill { side, steps, is_overrun, brain } = bill;
        match decided {
            Err(fault) if fault.halts => Err(fault),
            Err(fault) if is_overrun => Err(self.forfeit(&side, fault.problem)),
            _ => self
                .charge(&side, steps)
                .map_err(|problem| self.forfeit(&side, problem.at(brain)))
                .and(decided),
        }
    }

    /// Counts a decision's steps against its side. It fails if the side is past its limit of steps or of memory.
    fn charge(&self, side: &Text, steps: u64) -> Result<(), Diagnostic> {
        let mut world = self.world_mut();
        let each = world.game().sides.get(side).and_then(|side| side.steps).unwrap_or(STEPS_EACH);
        let usage = world.state.usage.entry(side.clone()).or_default();
        let is_check_due = usage.steps % MEMORY_CHECK_STEPS + steps >= MEMORY_CHECK_STEPS;
        usage.steps = usage.steps.saturating_add(steps);
        usage.overdraft = usage.overdraft.saturating_add(steps).saturating_sub(each.into());
        if usage.overdraft > SPARE_STEPS {
            let limit =
                format!("it used up its steps: {each} for each decision, and a reserve of {SPARE_STEPS}");
            return Err(Diagnostic::new(limit).help("`wyrmind run --profile` shows where they go"));
        }
        if is_check_due && world.team_bytes(side) > MAX_SIDE_BYTES {
            let limit = format!("its memories are past the limit of {} MB", MAX_SIDE_BYTES >> 20);
            return Err(Diagnostic::new(limit).help("give facts a ttl, or forget them"));
        }
        Ok(())
    }

    /// Ends the match, which a side has lost by going past a limit that is the same on every machine.
    fn forfeit(&self, side: &Text, why: Diagnostic) -> Fault {
        self.fouls.borrow_mut().entry(side.clone()).or_default().forfeit = Some(why.clone());
        self.world_mut().finish(format!("{side} forfeits").into());
        let problem = why.prefix(&format!("{side} forfeits: "));
        self.say(problem.message.as_str(), Tone::Said);
        Fault { problem, halts: false }
    }

    /// Why an actor may not choose an action, if it may not. Rules can still have it perform any.
    #[inline]
    pub(super) fn forbids(&self, actor: Id, action: &Action) -> Option<Text> {
        let world = self.world();
        let (name, side) = world.side(world.has_sides.then(|| world.here(actor))??)?;
        if action.is_wait() || side.actions.as_ref()?.contains(&action.name) {
            return None;
        }
        self.fouls.borrow_mut().entry(name.clone()).or_default().forbidden += 1;
        Some(format!("the side {name} was not given the action `{}`", action.name.bare()).into())
    }

    /// Counts a brain's failure against its side.
    pub fn blame(&self, actor: Id, fault: &Fault) {
        let world = self.world();
        if let Some((side, _)) = world.here(actor).and_then(|actor| world.side(actor)) {
            self.blame_team(side, fault.halts);
            let mut fouls = self.fouls.borrow_mut();
            let Fouls { problems, forfeit, .. } = fouls.entry(side.clone()).or_default();
            let is_new = problems.iter().all(|earlier| earlier.place != fault.problem.place);
            if is_new && !fault.halts && forfeit.is_none() && problems.len() < MAX_PROBLEMS {
                problems.push(fault.problem.clone());
            }
        }
    }

    pub(super) fn blame_team(&self, team: &Text, halts: bool) {
        if self.world().game().sides.contains_key(team) {
            let mut fouls = self.fouls.borrow_mut();
            let fouls = fouls.entry(team.clone()).or_default();
            fouls.errors += u64::from(!halts);
            fouls.has_halted |= halts;
        }
    }
}
