//! What a function or a node comes to in one decision.

use crate::sim::Verdict;

#[derive(Clone, Copy)]
pub(super) enum Status {
    /// It gave nil.
    Failed,
    /// It gave nil too, but keeps its place, and so does a sequence above it.
    Waiting,
    /// It gave true.
    Succeeded,
    Acts(Act),
}

#[derive(Clone, Copy)]
pub(super) struct Act {
    /// Its place among the actions made during this decision.
    pub index: usize,
    /// Whether more is to come, so that a sequence must stay at this step.
    pub is_running: bool,
    /// Whether a refusal is dealt with below, so that it does not send a sequence back to its start.
    pub is_guarded: bool,
}

/// Who is waiting for a node to come to its end. A sequence that nothing waits for goes round instead.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Waiter {
    #[default]
    Nobody,
    /// Something does, with a node that chooses or a function in between.
    Above,
    /// The node is itself a step. It then also succeeds if it finds nothing to do.
    Parent,
}

impl Act {
    /// An action that is all there is to do.
    #[inline]
    pub fn single(index: usize) -> Act {
        Act { index, is_running: false, is_guarded: false }
    }
}

impl Status {
    /// Whether a node that chooses need look no further.
    #[inline]
    pub fn settles(self) -> bool {
        matches!(self, Status::Succeeded | Status::Acts(_))
    }

    #[inline]
    pub fn verdict(self) -> Verdict {
        match self {
            Status::Failed | Status::Waiting => Verdict::CouldNotAct,
            Status::Succeeded => Verdict::Succeeded,
            Status::Acts(_) => Verdict::Chosen,
        }
    }
}

impl Waiter {
    /// The same, as seen from beneath a node that chooses or a function.
    #[inline]
    pub(super) fn passed_on(self) -> Waiter {
        if self == Waiter::Nobody { Waiter::Nobody } else { Waiter::Above }
    }

    /// What a node gives if it finds nothing to do.
    pub(super) fn when_idle(self) -> Status {
        if self == Waiter::Parent { Status::Succeeded } else { Status::Failed }
    }
}
