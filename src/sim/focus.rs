//! What the deciding actor has sensed so far. The world is read-only during a decision, so the same question has the same
//! answer, and a brain's options often ask the same one.

use std::cell::{OnceCell, RefCell};

use smallvec::SmallVec;

use super::senses::Gaze;
use super::{Filter, World};
use crate::defs::Id;

/// How many answers are kept in one decision.
const MAX_SIGHTINGS: usize = 8;

pub type Seen = SmallVec<[Id; 14]>;

#[derive(Default)]
pub(super) struct Focus {
    actor: Option<Id>,
    gaze: OnceCell<Gaze>,
    sightings: RefCell<Vec<Sighting>>,
}

struct Sighting {
    question: (Filter, Option<i32>),
    seen: Seen,
    /// A script pays the same each time that it asks.
    work: u64,
}

/// A copy of the world is in no decision.
impl Clone for Focus {
    fn clone(&self) -> Focus {
        Focus::default()
    }
}

impl Focus {
    /// Begins an actor's decision, or with nothing ends it.
    #[inline(always)]
    pub fn set(&mut self, actor: Option<Id>) {
        self.actor = actor;
        self.gaze.take();
        self.sightings.get_mut().clear();
    }

    /// The gaze of the actor that is deciding, if this is that one. `find` runs only once.
    #[inline(always)]
    pub fn gaze(&self, viewer: Id, find: impl FnOnce() -> Gaze) -> Option<&Gaze> {
        (self.actor == Some(viewer)).then(|| self.gaze.get_or_init(find))
    }
}

impl World {
    /// What an actor sees. For the one that is deciding, `look` runs only once for each question.
    #[inline(always)]
    pub(super) fn sighting(
        &self,
        viewer: Id,
        question: (Filter, Option<i32>),
        look: impl FnOnce() -> Seen,
    ) -> Seen {
        if self.focus.actor != Some(viewer) {
            return look();
        }
        let mut sightings = self.focus.sightings.borrow_mut();
        if let Some(known) = sightings.iter().find(|known| known.question == question) {
            self.add_work(known.work);
            return Seen::from_slice(&known.seen);
        }
        let (before, seen) = (self.work.get(), look());
        if sightings.len() < MAX_SIGHTINGS {
            sightings.push(Sighting {
                question,
                seen: Seen::from_slice(&seen),
                work: self.work.get() - before,
            });
        }
        seen
    }
}
