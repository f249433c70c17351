//! Sides: teams that run an entered brain, and may choose only the actions that their game gives them.

use std::collections::BTreeMap;

use super::{Action, Fault, Game, Thing, World};
use crate::defs::{Id, Name, Side, Text};

/// The brains that were entered from outside, by side.
pub type Entrants = BTreeMap<Text, Name>;

/// The decisions that a side has thrown away. Like the journal, this cannot change the course of a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fouls {
    /// Its brain failed, or ran out of steps.
    pub errors: u64,
    /// It chose an action that it was not given.
    pub forbidden: u64,
    /// Time or memory ran out while it was deciding.
    pub has_halted: bool,
}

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

impl Game {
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
    pub(super) fn blame(&self, actor: Id, fault: &Fault) {
        let world = self.world();
        if let Some((side, _)) = world.here(actor).and_then(|actor| world.side(actor)) {
            self.blame_team(side, fault.halts);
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
