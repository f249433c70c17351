//! What a decision may change. A brain only reads the world. It works on its actor's private state, which is taken out
//! before it runs and applied afterwards.

use std::mem::take;

use super::{Memory, Progress, Revision, World, below_limit};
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
    Held { team: Text, memory: Memory, is_revised: bool },
    /// All decide together. They read what the world has, and what they write waits here, with its bucket.
    Queued { team: Text, writes: Vec<(Text, Revision)> },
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

/// What one decision of an entered brain has cost its side.
pub struct Bill {
    pub side: Text,
    pub steps: u64,
    /// Whether it ran past the limit of steps for one decision.
    pub is_overrun: bool,
    pub brain: Place,
}
