//! Doing an action: the engine's own three, and those that packs define.

use super::action::{Action, Outcome};
use super::whereabouts::in_the_way;
use super::{Simulation, Thing, World};
use crate::defs::{Fact, Id, Name, Text, TileDef};
use crate::diagnostic::Diagnostic;
use crate::grid::{Movement, Pos};

/// Why a step failed, and what it bumped into.
type Blocked = (Text, Option<Fact>);

impl Simulation {
    /// Does an action for free.
    pub fn perform(&self, actor: Id, action: &Action) -> Result<Outcome, Diagnostic> {
        self.deeper(|| self.attempt(actor, action, true).map(|(outcome, _)| outcome))?
    }

    /// What an action costs this actor.
    #[inline(always)]
    pub(super) fn cost(&self, actor: Id, action: Name) -> i32 {
        let world = self.world();
        let own = world
            .here(actor)
            .and_then(|actor| world.kind(actor).costs.iter().find(|(name, _)| *name == action));
        own.map(|(_, cost)| *cost).or_else(|| self.scripts.cost(action)).unwrap_or(DEFAULT_COST)
    }

    /// Tries an action. Gives the outcome, and the name of what was really done, since a bump may do another.
    pub(super) fn attempt(
        &self,
        actor: Id,
        action: &Action,
        may_bump: bool,
    ) -> Result<(Outcome, Name), Diagnostic> {
        let mut world = self.world_mut();
        let Some(from) = world.here(actor).filter(|thing| thing.holder.is_none()).map(|thing| thing.pos)
        else {
            return Ok((Err("it is not here to act".into()), action.name));
        };
        let outcome = match action.args.first() {
            _ if action.is_wait() => Ok(()),
            Some(&Fact::Pos(step)) if action.is_move() => match world.try_step(actor, from, step) {
                Ok(()) => {
                    drop(world);
                    self.arrived(actor, from, from + step).map(Ok)?
                }
                Err((why, obstacle)) => {
                    drop(world);
                    let bump = |obstacle| self.raise(self.hooks.bump, &obstacle, &[Fact::Thing(actor)]);
                    match obstacle.map(bump).transpose()?.flatten() {
                        Some(instead) if may_bump => return self.attempt(actor, &instead, false),
                        _ => Err(why),
                    }
                }
            },
            Some(&Fact::Pos(direction)) if action.takes_direction() && direction != Pos::ZERO => {
                world.thing_mut(actor).into_iter().for_each(|actor| actor.facing = direction.signum());
                Ok(())
            }
            _ if action.takes_direction() => Err("that is not a direction".into()),
            _ => {
                drop(world);
                self.run(Some(actor), || self.scripts.act(self, actor, action)).flatten()
            }
        };
        Ok((outcome, action.name))
    }
}

impl World {
    /// Whether a cell, or the `other` who is there, is within an actor's reach. Two solid cells seal the diagonal between
    /// them, unless one of the two actors can pass there. So reach is always mutual.
    pub fn is_adjacent(&self, actor: &Thing, at: Pos, other: Option<Id>) -> bool {
        let from = self.pos(actor);
        let has_gap = |thing: &Thing| {
            let open = self.ground.ways(&self.kind(thing).passes);
            open.is_open(Pos::new(from.x, at.y)) || open.is_open(Pos::new(at.x, from.y))
        };
        match from.distance_squared(at) {
            0 | 1 => true,
            2 if self.movement == Movement::Eight => {
                has_gap(actor) || other.and_then(|id| self.here(id)).is_some_and(has_gap)
            }
            _ => false,
        }
    }

    /// Whether an actor can see that a step would only bump into terrain, and no rule would hear of it.
    pub fn is_futile_step(&self, actor: &Thing, step: Pos) -> bool {
        let (to, bump) = (self.pos(actor) + step, self.hooks.bump);
        let is_inert = |tile: &TileDef| {
            !tile.admits(&self.kind(actor).passes)
                && (tile.rules.is_empty() || !bump.is_among(self.audience.tiles))
                && self.shows(actor, to)
                && self.blocker(to).is_none()
        };
        !bump.is_among(self.audience.wide) && self.tile(to).is_none_or(is_inert)
    }

    #[inline]
    fn try_step(&mut self, id: Id, from: Pos, step: Pos) -> Result<(), Blocked> {
        if !self.movement.allows(step) {
            let is_unit = step.square_distance(Pos::ZERO) == 1;
            return Err((
                if is_unit { "there are no diagonal steps here" } else { "that is not one step" }.into(),
                None,
            ));
        }
        let Some((actor, kind)) = self.here(id).map(|actor| (actor, self.kind(actor))) else { return Ok(()) };
        let (to, open) = (from + step, self.ground.ways(&kind.passes));
        let is_clear = if open.all_open() { self.size().contains(to) } else { open.can_step(from, step) };
        let blocker = kind.blocks.then(|| self.blocker(to)).flatten();
        // Whoever is `adjacent` can be bumped, even past a corner that no step may cut.
        let is_in_reach = || self.is_adjacent(actor, to, blocker.map(|blocker| blocker.id));
        if !is_clear && (open.is_open(to) && blocker.is_none() || !is_in_reach()) {
            return Err(("a corner is in the way".into(), None));
        }
        if !is_clear && blocker.is_none() {
            let why =
                self.tile(to).map_or_else(|| "that is off the map".into(), |tile| in_the_way(&tile.name));
            return Err((why, Some(Fact::Pos(to))));
        }
        if let Some(blocker) = blocker {
            return Err((in_the_way(self.name(blocker)), Some(Fact::Thing(blocker.id))));
        }
        self.put(id, to);
        Ok(())
    }
}

pub(super) const DEFAULT_COST: i32 = 100;
