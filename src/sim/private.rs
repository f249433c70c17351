//! What a decision may change. A brain only reads the world. It works on its actor's private state, which is taken out
//! before it runs and applied afterwards.

use std::mem::{swap, take};

use super::{Level, Memory, Progress, Revision, Thing, World, below_limit};
use crate::defs::{Id, Text};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::BitGrid;
use crate::random::Stream;

pub(super) const MAX_TEAMS: usize = 100_000;

/// The private state of the actor that is deciding. It is large, so one is kept, and it is empty between decisions.
#[derive(Default)]
pub(super) struct Private {
    pub actor: Option<Id>,
    pub memory: Memory,
    /// Its `chose` starts empty. Until that is applied, the world shows the last one.
    pub progress: Progress,
    /// It is copied when it is first drawn on.
    pub stream: Option<Stream>,
    pub team: TeamMemory,
    /// The first map of one who has only now begun to explore.
    pub explored: Option<BitGrid>,
    pub has_revised: bool,
    /// How many games it has imagined in this decision.
    pub imaginings: u32,
    pub bill: Option<Box<Bill>>,
}

#[derive(Default)]
pub(super) enum TeamMemory {
    /// It has no team.
    #[default]
    None,
    /// It decides alone, and so has its team's memory to itself.
    Held { memory: Memory, is_revised: bool },
    /// All decide together. They read what the world has, and what they write waits here, with its bucket.
    Queued { writes: Vec<(Text, Revision)> },
}

impl Private {
    /// Takes the parts that a brain changes in place, or gives them back.
    #[inline(always)]
    fn trade(&mut self, thing: &mut Thing) {
        swap(&mut self.memory, &mut thing.memory);
        swap(&mut self.progress.nodes, &mut thing.progress.nodes);
        swap(&mut self.progress.tasks, &mut thing.progress.tasks);
    }
}

impl World {
    #[inline(always)]
    pub(super) fn take_private(&mut self, actor: Id, is_together: bool, private: &mut Private) {
        let Level { things, teams, .. } = &mut self.state.level;
        (private.actor, private.imaginings) = (Some(actor), 0);
        // The judge of an imagined game may run after its actor has gone. What it changes is then dropped.
        let Some(thing) = things.get_mut(actor) else { return };
        match thing.team(&self.defs.kinds[thing.kind]) {
            None => {}
            Some(_) if is_together => private.team = TeamMemory::Queued { writes: vec![] },
            Some(team) => {
                let memory = teams.get_mut(team).map(take).unwrap_or_default();
                private.team = TeamMemory::Held { memory, is_revised: false }
            }
        }
        private.trade(thing);
        private.progress.decisions = thing.progress.decisions.wrapping_add(1);
        self.focus.set(thing.exists().then_some(actor));
    }

    /// Applies all that nobody else can observe. That leaves the choice, any queued writes and any bill.
    #[inline(always)]
    pub(super) fn apply_private(&mut self, actor: Id, private: &mut Private) {
        self.focus.set(None);
        let Some(thing) = self.state.level.things.get_mut(actor) else {
            return *private = Private::default();
        };
        private.trade(thing);
        let Private {
            progress,
            stream,
            team,
            explored,
            has_revised,
            actor: _,
            memory: _,
            bill: _,
            imaginings: _,
        } = private;
        thing.progress.decisions = progress.decisions;
        if let Some(stream) = stream.take() {
            thing.stream = stream;
        }
        if let TeamMemory::Held { memory, is_revised } = team
            && (*is_revised || !memory.is_empty())
            && let Some(team) = self.team_of(actor)
        {
            self.state.level.teams.insert(team, take(memory));
        }
        if take(has_revised) {
            self.expect_expiry();
        }
        if explored.is_some() {
            *explored = None;
            self.update_explored(actor);
        }
    }

    pub(super) fn team_of(&self, id: Id) -> Option<Text> {
        self.team(self.thing(id)?).cloned()
    }

    /// Changes a team's memory.
    pub(super) fn share(&mut self, team: Text, bucket: &Text, revision: Revision) -> Result<(), Diagnostic> {
        below_limit(self.level().teams.len(), MAX_TEAMS, "teams")?;
        self.expect_expiry();
        self.writes += 1;
        self.state.level.teams.entry(team).or_default().revise(bucket, revision, self.state.clock)
    }
}

/// What one decision of an entered brain has cost its side.
pub struct Bill {
    pub side: Text,
    pub steps: u64,
    /// Whether it ran past the limit of steps for one decision.
    pub is_overrun: bool,
    pub brain: Place,
}
