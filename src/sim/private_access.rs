//! What is private to an actor, as scripts reach it: in a decision, and in an action or a rule.

use std::cell::{Ref, RefMut};

use rand::RngExt;

use super::private::{MAX_TEAMS, Private, TeamMemory};
use super::{Memory, Progress, Revision, Route, Simulation, below_limit};
use crate::defs::{Id, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::{Ones, Pos};
use crate::random::Stream;

/// Scripts come here for what is private to an actor, so that a brain and a rule can use the same methods.
impl Simulation {
    #[inline]
    pub(super) fn private(&self) -> Option<RefMut<'_, Private>> {
        Some(self.private.borrow_mut()).filter(|private| private.actor.is_some())
    }

    /// How far the actor that is deciding has got in its brain.
    #[inline]
    pub fn progress(&self) -> Option<RefMut<'_, Progress>> {
        self.private().map(|private| RefMut::map(private, |it| &mut it.progress))
    }

    /// The stream of the actor that is deciding. At other times it is the owner's, or else the world's.
    #[inline]
    pub fn stream(&self, owner: Option<Id>) -> RefMut<'_, Stream> {
        match self.private() {
            Some(private) => RefMut::map(private, |Private { actor, stream, .. }| {
                let own = || actor.and_then(|id| Some(self.world().on_level(id)?.stream.clone()));
                stream.get_or_insert_with(|| own().unwrap_or_else(|| self.world().state.stream.clone()))
            }),
            None => RefMut::map(self.world_mut(), |world| world.stream(owner)),
        }
    }

    /// A thing's own memory, or its team's.
    #[inline]
    pub fn memory(&self, id: Id, is_shared: bool) -> Option<Ref<'_, Memory>> {
        let held = Ref::filter_map(self.private.borrow(), |private| match private {
            Private { actor: None, .. } => None,
            Private { memory, .. } if !is_shared => Some(memory),
            Private { team: TeamMemory::Held { memory, .. }, .. } => Some(memory),
            _ => None,
        });
        held.or_else(|_| Ref::filter_map(self.world(), |world| world.memory(id, is_shared))).ok()
    }

    pub fn revise(
        &self,
        id: Id,
        is_shared: bool,
        bucket: &Text,
        revision: Revision,
    ) -> Result<(), Diagnostic> {
        let now = self.world().state.clock;
        let Some(mut private) = self.private() else {
            let mut world = self.world_mut();
            if is_shared {
                let team = world.team_of(id);
                return team.map_or(Ok(()), |team| world.share(team, bucket, revision));
            }
            world.expect_expiry();
            return world.thing_mut(id).map_or(Ok(()), |thing| thing.memory.revise(bucket, revision, now));
        };
        private.has_revised = true;
        match &mut private.team {
            _ if !is_shared => private.memory.revise(bucket, revision, now),
            TeamMemory::None => Ok(()),
            TeamMemory::Held { memory, is_revised, .. } => {
                below_limit(self.world().level().teams.len(), MAX_TEAMS, "teams")?;
                *is_revised = true;
                memory.revise(bucket, revision, now)
            }
            TeamMemory::Queued { writes, .. } => {
                writes.push((bucket.clone(), revision));
                Ok(())
            }
        }
    }

    /// A random step that would succeed.
    #[inline]
    pub fn wander(&self, id: Id) -> Option<Pos> {
        let (steps, movement) = (self.world().free_steps(id)?, self.world().movement);
        let mut stream = self.stream(Some(id));
        let nth = (steps != 0).then(|| stream.random_range(0..steps.count_ones()))?;
        Some(movement.directions()[Ones(steps.into()).nth(nth as usize)?])
    }

    /// A step toward the nearest cell that an actor has not seen on this level.
    pub fn explore(&self, id: Id, route: &Route) -> Option<Pos> {
        let mut private = self.private();
        if private.is_none() {
            self.world_mut().update_explored(id);
        }
        let world = self.world();
        let actor = world.here(id)?;
        let explored = match world.level().explored.get(&id) {
            Some(explored) => explored,
            None => private.as_mut()?.explored.get_or_insert_with(|| world.first_map(actor)),
        };
        world.step_to_unexplored(actor, explored, route)
    }
}
