//! In a large world, a decision would spend much of its time waiting for memory. So the processor is told what the next
//! few will need.

use super::cache_line::{CACHE_LINE, prefetch};
use super::things::Slot;
use super::{Thing, World};
use crate::defs::Id;

/// A level of fewer things stays in the processor's cache.
const MANY_THINGS: usize = 1500;

impl World {
    /// Called before each actor's go, with those that are still to come. Each stage reads what the one before has loaded.
    #[inline(always)]
    pub(super) fn prefetch(&self, coming: impl Fn(usize) -> Option<Id>) {
        if self.things().slots().len() < MANY_THINGS {
            return;
        }
        if let Some(id) = coming(9) {
            self.things().prefetch_slot(id);
        }
        if let Some(slot) = coming(6).and_then(|id| self.things().slot(id)) {
            prefetch(
                self.things().held().as_ptr().wrapping_add(slot as usize),
                size_of::<Thing>() + CACHE_LINE,
            );
            self.spatial_index.prefetch_link(slot);
        }
        if let Some(thing) = coming(3).and_then(|id| self.things().get(id)) {
            thing.prefetch_parts();
            thing.memory.prefetch();
            self.spatial_index.prefetch_around(thing.pos);
        }
    }

    /// Called for each thing that a script is about to be shown.
    #[inline(always)]
    pub(super) fn prefetch_shown(&self, slot: Slot) {
        prefetch(self.things().held().as_ptr().wrapping_add(slot as usize), 3 * CACHE_LINE);
    }
}

impl Thing {
    #[inline(always)]
    fn prefetch_parts(&self) {
        if let Some(traits) = &self.traits {
            prefetch(&raw const **traits, 2 * CACHE_LINE);
        }
        if self.stats.spilled() {
            prefetch(self.stats.as_ptr(), 2 * CACHE_LINE);
        }
    }
}
