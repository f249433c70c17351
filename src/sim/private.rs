//! What a decision may change. A brain only reads the world. It works on its actor's private state, which is taken out
//! before it runs and applied afterwards.

use std::mem::take;

use super::{Level, Memory, Progress, Revision, World, below_limit};
use crate::defs::{Id, Text};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::BitGrid;
use crate::random::Stream;

pub(super) const MAX_TEAMS: usize = 100_000;

/// The private state of the actor that is deciding.
pub(super) struct Private {
    pub actor: Id,
    pub memory: Memory,
    /// Its `chose` starts empty. Until that is applied, the world shows the last one.
    pub progress: Progress,
    pub stream: Stream,
    pub team: TeamMemory,
    /// The first map of one who has only now begun to explore.
    pub explored: Option<BitGrid>,
    pub has_revised: bool,
    /// How many games it has imagined in this decision.
    pub imaginings: u32,
    pub bill: Option<Box<Bill>>,
}

pub(super) enum TeamMemory {
    /// It has no team.
    None,
    /// It decides alone, and so has its team's memory to itself.
    Held { memory: Memory, is_revised: bool },
    /// All decide together. They read what the world has, and what they write waits here, with its bucket.
    Queued { writes: Vec<(Text, Revision)> },
}

impl World {
    #[inline(always)]
    pub(super) fn take_private(&mut self, actor: Id, is_together: bool) -> Option<Private> {
        let Level { things, teams, .. } = &mut self.state.level;
        let thing = things.get_mut(actor)?;
        let team = match thing.team(&self.defs.kinds[thing.kind]) {
            None => TeamMemory::None,
            Some(_) if is_together => TeamMemory::Queued { writes: vec![] },
            Some(team) => TeamMemory::Held {
                memory: teams.get_mut(team).map(take).unwrap_or_default(),
                is_revised: false,
            },
        };
        let decisions = thing.progress.decisions.wrapping_add(1);
        Some(Private {
            actor,
            memory: take(&mut thing.memory),
            progress: Progress {
                decisions,
                chose: Default::default(),
                nodes: take(&mut thing.progress.nodes),
                tasks: take(&mut thing.progress.tasks),
            },
            stream: thing.stream.clone(),
            team,
            explored: None,
            has_revised: false,
            imaginings: 0,
            bill: None,
        })
    }

    /// Applies all that nobody else can observe. That leaves the choice, any queued writes and any bill.
    #[inline]
    pub(super) fn apply_private(&mut self, private: &mut Private) {
        let Private { actor, memory, progress, stream, team, explored, has_revised, bill: _, imaginings: _ } =
            private;
        if let Some(thing) = self.state.level.things.get_mut(*actor) {
            (thing.memory, thing.stream) = (take(memory), stream.clone());
            (thing.progress.decisions, thing.progress.nodes) =
                (progress.decisions, take(&mut progress.nodes));
            thing.progress.tasks = take(&mut progress.tasks);
        }
        if let TeamMemory::Held { memory, is_revised } = team
            && (*is_revised || !memory.is_empty())
            && let Some(team) = self.team_of(*actor)
        {
            self.state.level.teams.insert(team, take(memory));
        }
        if *has_revised {
            self.expect_expiry();
        }
        if explored.is_some() {
            self.update_explored(*actor);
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
