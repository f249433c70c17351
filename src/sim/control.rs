//! Who is controlled from outside. The game pauses for them, and their brains do not run.

use std::collections::BTreeSet;

use super::{Game, Round, World};
use crate::defs::{Id, Order};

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

    fn includes(&self, world: &World, actor: Id) -> bool {
        (self.player && world.state.player == Some(actor) || self.actors.contains(&actor))
            && world.here(actor).is_some()
    }
}

impl Game {
    /// Whether the player is controlled from outside, and not by its own brain.
    pub fn has_human_control(&self) -> bool {
        self.control.borrow().player
    }

    /// The controlled actors whose actions the game is waiting for. Only under `together` can there be several.
    pub fn awaited(&self) -> Vec<Id> {
        let (world, control) = (self.world(), self.control.borrow());
        let Some(Round { actors, done }) =
            world.state.round.as_ref().filter(|_| world.state.outcome.is_none())
        else {
            return vec![];
        };
        let count = if world.game().order == Order::Together { usize::MAX } else { 1 };
        actors[*done..].iter().take(count).copied().filter(|&actor| control.includes(&world, actor)).collect()
    }
}
