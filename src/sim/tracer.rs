//! Fills in the record of a decision.

use super::trace::{Decision, Recollection};
use super::{Action, Filter, Simulation, World};
use crate::defs::{Id, Text};

impl World {
    /// All that an actor remembers, and then all that its team does.
    pub fn recollections(&self, id: Id) -> impl Iterator<Item = Recollection> {
        [false, true].into_iter().flat_map(move |is_shared| {
            let facts =
                self.memory(id, is_shared).into_iter().flat_map(|memory| memory.all(self.state.clock));
            facts.map(move |(bucket, fact, ttl)| Recollection {
                is_shared,
                bucket: bucket.clone(),
                fact: fact.clone(),
                ttl,
            })
        })
    }
}

impl Simulation {
    #[inline]
    pub(super) fn begin_trace(&self, actor: Id, by_brain: bool) -> Option<Box<Decision>> {
        self.tracing.get().includes(actor).then(|| self.blank_trace(actor, by_brain).map(Box::new))?
    }

    #[cold]
    fn blank_trace(&self, actor: Id, by_brain: bool) -> Option<Decision> {
        let world = self.world();
        let thing = world.here(actor)?;
        Some(Decision {
            turn: world.state.turn,
            actor,
            kind: thing.kind,
            pos: thing.pos,
            brain: world.brain(thing).filter(|_| by_brain),
            chose: vec![],
            action: Action::wait(),
            did: Action::wait().name,
            options: vec![],
            shown: Default::default(),
            notes: vec![],
            saw: vec![],
            memories: vec![],
            path: vec![],
            reason: None,
            refusal: None,
        })
    }

    /// Adds what a brain decided, or why it did not.
    #[cold]
    pub(super) fn complete_trace(&self, trace: &mut Decision, decided: Result<Option<&Action>, &Text>) {
        let actor = trace.actor;
        if self.tracing.get().is_detailed(actor) {
            let world = self.world();
            let seen = world.here(actor).into_iter().flat_map(|me| world.see(me, Filter::Any, None));
            let seen = seen.filter_map(|id| world.here(id));
            trace.saw = seen.map(|thing| (thing.id, world.name(thing).clone(), thing.pos)).collect();
            trace.memories = world.recollections(actor).collect();
        }
        match decided {
            Ok(Some(action)) => trace.action = action.clone(),
            Ok(None) => drop(trace.reason.get_or_insert_with(|| "its brain gave no action".into())),
            Err(error) => trace.reason = Some(format!("error: {error}").into()),
        }
        if trace.action.is_wait() && trace.reason.is_none() {
            let chooser =
                if trace.chose.is_empty() { "its brain".into() } else { format!("`{}`", trace.choice()) };
            trace.reason = Some(format!("{chooser} chose to wait").into());
        }
    }
}
