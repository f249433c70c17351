//! Who is controlled from outside. The game pauses for them, and their brains do not run.

use std::collections::BTreeSet;

use super::World;
use crate::defs::Id;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Control {
    /// Whether the player is, whoever that may be.
    pub player: bool,
    pub actors: BTreeSet<Id>,
}

impl Control {
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.player && self.actors.is_empty()
    }

    pub(super) fn includes(&self, world: &World, actor: Id) -> bool {
        (self.player && world.state.player == Some(actor) || self.actors.contains(&actor))
            && world.here(actor).is_some()
    }
}
