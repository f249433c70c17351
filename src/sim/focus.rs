//! What the deciding actor has sensed so far. The world is read-only during a decision, so the same question has the same
//! answer, and a brain's options often ask the same one.

use std::cell::{Cell, OnceCell, RefCell};

use smallvec::SmallVec;

use super::Filter;
use super::gaze::Gaze;
use crate::defs::Id;

/// How many answers are kept in one decision.
const MAX_ANSWERS: usize = 8;

pub type Seen = SmallVec<[Id; 14]>;

#[derive(Default)]
pub(super) struct Focus {
    actor: Option<Id>,
    gaze: OnceCell<Gaze>,
    answers: RefCell<Vec<KnownAnswer>>,
}

struct KnownAnswer {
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
        self.answers.get_mut().clear();
    }

    /// The gaze of the actor that is deciding, if this is that one. `find` runs only once.
    #[inline(always)]
    pub fn gaze(&self, viewer: Id, find: impl FnOnce() -> Gaze) -> Option<&Gaze> {
        (self.actor == Some(viewer)).then(|| self.gaze.get_or_init(find))
    }

    /// What an actor sees. For the one that is deciding, `look` runs only once for each question, and what it
    /// added to `work` is added again.
    #[inline(always)]
    pub fn seen(
        &self,
        viewer: Id,
        question: (Filter, Option<i32>),
        work: &Cell<u64>,
        look: impl FnOnce() -> Seen,
    ) -> Seen {
        if self.actor != Some(viewer) {
            return look();
        }
        let mut answers = self.answers.borrow_mut();
        if let Some(known) = answers.iter().find(|known| known.question == question) {
            work.update(|sum| sum + known.work);
            return Seen::from_slice(&known.seen);
        }
        let (before, seen) = (work.get(), look());
        if answers.len() < MAX_ANSWERS {
            answers.push(KnownAnswer { question, seen: Seen::from_slice(&seen), work: work.get() - before });
        }
        seen
    }
}
