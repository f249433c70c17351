//! One decision: a brain reads the world, and yields an action and its private changes, which are applied afterwards.

use std::mem::{swap, take};

use super::private::TeamMemory;
use super::{Action, Bill, ChoiceMade, ChoicePath, Decision, Fault, Revision, Simulation, below_limit};
use crate::defs::{Id, Name, Text};

/// The writes to team memory that may wait in one round, for each side.
const MAX_QUEUED: usize = 2_000_000;

/// What an actor has decided and not yet done.
pub(super) struct Intent {
    pub actor: Id,
    pub action: Action,
    pub trace: Option<Box<Decision>>,
    /// Whether it was given from outside.
    pub is_controlled: bool,
}

/// While all decide together, the choices that the others must not learn yet.
type Hidden = Vec<(Id, ChoicePath)>;

impl Intent {
    /// For a brain to fill in.
    #[inline(always)]
    pub fn to_wait(actor: Id) -> Intent {
        Intent { actor, action: Action::wait(), trace: None, is_controlled: false }
    }
}

impl Simulation {
    /// Has an actor's brain fill in its intent to wait. Says whether the actor is there.
    #[inline(always)]
    pub(super) fn decide(&self, intent: &mut Intent, hidden: Option<&mut Hidden>) -> bool {
        let Intent { actor, ref mut action, ref mut trace, .. } = *intent;
        let brain = {
            let mut world = self.world_mut();
            world.look_before_deciding(actor);
            let Some(thing) = world.here(actor) else { return false };
            world.brain(thing).filter(|_| !self.is_imagined)
        };
        let Some(brain) = brain else { return true };
        self.journal.borrow_mut().decisions += 1;
        *trace = self.begin_trace(actor, true);
        let acts = self.run(Some(actor), || {
            self.think(actor, brain, trace.as_deref_mut(), action, hidden)
                .inspect_err(|fault| self.blame(actor, fault))
        });
        if acts.is_err() {
            *action = Action::wait();
        }
        if let Some(trace) = trace {
            self.complete_trace(trace, acts.as_ref().map(|acts| acts.then_some(&*action)));
            self.probe.borrow().iter().for_each(|probe| probe(self, trace));
        }
        true
    }

    #[inline(always)]
    fn think(
        &self,
        actor: Id,
        brain: Name,
        trace: Option<&mut Decision>,
        chosen: &mut Action,
        hidden: Option<&mut Hidden>,
    ) -> Result<bool, Fault> {
        self.world_mut().take_private(actor, hidden.is_some(), &mut self.private.borrow_mut());
        let acts = {
            // While this is held, nothing can change the world.
            let _read_only = self.world();
            self.scripts.decide(self, actor, brain, trace, chosen)
        };
        if self.choices.borrow().is_some() {
            self.note_choice(actor, brain, matches!(acts, Ok(true)).then_some(chosen));
        }
        match self.close_private(hidden) {
            Some(bill) => self.settle(*bill, acts),
            None => acts,
        }
    }

    /// A brain that has used no option is known by its action, as in [`Decision::choice`].
    #[cold]
    fn note_choice(&self, actor: Id, brain: Name, action: Option<&Action>) {
        let mut path = self.private.borrow().progress.chose.clone();
        if path.is_empty() {
            path.push(Text::from(action.map_or("(nothing)", |action| action.name.bare())).into());
        }
        self.choices
            .borrow_mut()
            .iter_mut()
            .for_each(|all| all.push(ChoiceMade { actor, brain, path: take(&mut path) }));
    }

    /// Applies the private state of the actor that has decided, and gives any bill.
    #[inline(always)]
    pub(super) fn close_private(&self, hidden: Option<&mut Hidden>) -> Option<Box<Bill>> {
        let (private, mut world) = (&mut *self.private.borrow_mut(), self.world_mut());
        let actor = private.actor.take()?;
        world.apply_private(actor, private);
        let (chose, shown) =
            (&mut private.progress.chose, &mut world.state.level.things.get_mut(actor)?.progress.chose);
        if !(chose.is_empty() && shown.is_empty()) && chose != shown {
            match hidden {
                None => swap(chose, shown),
                Some(hidden) => hidden.push((actor, take(chose))),
            }
        }
        if !chose.is_empty() {
            chose.clear();
        }
        drop(world);
        if !matches!(private.team, TeamMemory::None)
            && let TeamMemory::Queued { writes } = take(&mut private.team)
            && !writes.is_empty()
        {
            self.queue(actor, writes);
        }
        private.bill.take()
    }

    /// Ends the deciding together: all learn the choices, and what was told to the teams.
    pub(super) fn reveal(&self, hidden: Hidden) {
        hidden.into_iter().for_each(|(actor, chose)| self.show_choice(actor, chose));
        let queued = take(&mut self.world_mut().queued);
        for (team, bucket, revision) in queued.into_values().flatten().take_while(|_| !self.has_stopped()) {
            let shared = self.world_mut().share(team.clone(), &bucket, revision);
            if self.note(shared).is_none() {
                self.blame_team(&team, true);
            }
        }
    }

    #[inline]
    fn show_choice(&self, actor: Id, chose: ChoicePath) {
        if let Some(thing) = self.world_mut().state.level.things.get_mut(actor) {
            thing.progress.chose = chose;
        }
    }

    fn queue(&self, actor: Id, writes: Vec<(Text, Revision)>) {
        let Some(team) = self.world().team_of(actor) else { return };
        let mut world = self.world_mut();
        world.pending += writes.iter().map(|(bucket, revision)| revision.bytes(bucket)).sum::<usize>();
        let side = world.game().sides.contains_key(&team).then(|| team.clone());
        let queue = world.queued.entry(side).or_default();
        queue.extend(writes.into_iter().map(|(bucket, revision)| (team.clone(), bucket, revision)));
        let fits = below_limit(queue.len() - 1, MAX_QUEUED, "writes to team memory in one round");
        drop(world);
        if self.note(fits).is_none() {
            self.blame_team(&team, true);
        }
    }
}
