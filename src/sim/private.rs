//! What a decision may change. A brain only reads the world. It works on its actor's private state, which is taken out
//! before it runs and applied afterwards.

use std::cell::{Ref, RefMut};
use std::mem::take;

use rand::RngExt;

use super::{Bill, Game, Memory, Progress, Revision, Route, World, below_limit};
use crate::defs::{Id, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::{BitGrid, Ones, Pos};
use crate::random::Stream;

const MAX_TEAMS: usize = 100_000;

/// The private state of the actor that is deciding.
pub(super) struct Private {
    actor: Id,
    memory: Memory,
    /// Its `chose` starts empty. Until that is applied, the world shows the last one.
    pub progress: Progress,
    stream: Stream,
    pub team: TeamMemory,
    /// The first map of one who has only now begun to explore.
    explored: Option<BitGrid>,
    has_revised: bool,
    pub bill: Option<Box<Bill>>,
}

pub(super) enum TeamMemory {
    /// It has no team.
    None,
    /// It decides alone, and so has its team's memory to itself.
    Held { team: Text, memory: Memory, is_revised: bool },
    /// All decide together. They read what the world has, and what they write waits here, with its bucket.
    Queued { team: Text, writes: Vec<(Text, Revision)> },
}

impl Private {
    pub fn bytes(&self) -> usize {
        let team = match &self.team {
            TeamMemory::None => 0,
            TeamMemory::Held { memory, .. } => memory.bytes(),
            TeamMemory::Queued { writes, .. } => writes.iter().map(|(bucket, it)| it.bytes(bucket)).sum(),
        };
        self.memory.bytes() + self.progress.bytes() + team
    }
}

impl World {
    #[inline]
    pub(super) fn take_private(&mut self, actor: Id, is_together: bool) -> Option<Private> {
        let slot = self.things().slot(actor)?;
        let team = match self.team(&self.things()[slot]).cloned() {
            None => TeamMemory::None,
            Some(team) if is_together => TeamMemory::Queued { team, writes: vec![] },
            Some(team) => {
                let memory = self.state.level.teams.get_mut(&team).map(take).unwrap_or_default();
                TeamMemory::Held { team, memory, is_revised: false }
            }
        };
        let thing = &mut self.state.level.things[slot];
        let decisions = thing.progress.decisions.wrapping_add(1);
        Some(Private {
            actor,
            memory: take(&mut thing.memory),
            progress: Progress {
                decisions,
                chose: Default::default(),
                nodes: take(&mut thing.progress.nodes),
            },
            stream: thing.stream.clone(),
            team,
            explored: None,
            has_revised: false,
            bill: None,
        })
    }

    /// Applies all that nobody else can observe. That leaves the choice, any queued writes and any bill.
    #[inline]
    pub(super) fn apply_private(&mut self, private: &mut Private) {
        let Private { actor, memory, progress, stream, team, explored, has_revised, bill: _ } = private;
        if let Some(thing) = self.state.level.things.get_mut(*actor) {
            (thing.memory, thing.stream) = (take(memory), stream.clone());
            (thing.progress.decisions, thing.progress.nodes) =
                (progress.decisions, take(&mut progress.nodes));
        }
        if let TeamMemory::Held { team, memory, is_revised } = team
            && (*is_revised || !memory.is_empty())
        {
            self.state.level.teams.insert(team.clone(), take(memory));
        }
        if *has_revised {
            self.expect_expiry();
        }
        if explored.is_some() {
            self.update_explored(*actor);
        }
    }

    /// Changes a team's memory.
    pub(super) fn share(&mut self, team: Text, bucket: &Text, revision: Revision) -> Result<(), Diagnostic> {
        below_limit(self.level().teams.len(), MAX_TEAMS, "teams")?;
        self.expect_expiry();
        self.writes += 1;
        self.state.level.teams.entry(team).or_default().revise(bucket, revision, self.state.clock)
    }
}

/// Scripts come here for what is private to an actor, so that a brain and a rule can use the same methods.
impl Game {
    #[inline]
    pub(super) fn private(&self) -> Option<RefMut<'_, Private>> {
        RefMut::filter_map(self.private.borrow_mut(), Option::as_mut).ok()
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
            Some(private) => RefMut::map(private, |it| &mut it.stream),
            None => RefMut::map(self.world_mut(), |world| world.stream(owner)),
        }
    }

    /// A thing's own memory, or its team's.
    #[inline]
    pub fn memory(&self, id: Id, is_shared: bool) -> Option<Ref<'_, Memory>> {
        let held = Ref::filter_map(self.private.borrow(), |private| match private.as_ref()? {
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
                let team = world.thing(id).and_then(|thing| world.team(thing)).cloned();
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
