//! In a large world, a decision would spend much of its time waiting for memory. So what the next few will need is
//! read beforehand, all at once, which takes little longer than one such wait.

use std::hint::black_box;

use smallvec::SmallVec;

use super::{Thing, World};
use crate::defs::Id;

const BATCH: usize = 16;
/// A smaller round stays in the processor's cache.
const LARGE_ROUND: usize = 1500;

impl World {
    /// Called before each actor's go, with the round and how many have had theirs.
    #[inline]
    pub(super) fn prefetch(&self, round: &[Id], done: usize) {
        if round.len() >= LARGE_ROUND && done.is_multiple_of(BATCH) {
            self.prefetch_batch(&round[done..round.len().min(done + BATCH)]);
        }
    }

    /// The reads in one loop do not wait for each other. Those of the next depend on them.
    fn prefetch_batch(&self, actors: &[Id]) {
        let slots: SmallVec<[_; BATCH]> = actors.iter().filter_map(|&id| self.things().slot(id)).collect();
        let things = || slots.iter().map(|&slot| &self.things()[slot]);
        for Thing { id, kind, pos, facing, stream, stats, traits, progress, refusal, presence, .. } in
            things()
        {
            black_box((
                *id,
                *kind,
                *pos,
                *facing,
                stream.clone(),
                stats.spilled(),
                progress.decisions,
                *presence,
            ));
            black_box((traits.is_some(), refusal.is_some(), progress.chose.spilled()));
        }
        for (&slot, Thing { pos, memory, .. }) in slots.iter().zip(things()) {
            let floor = self.ground.floor();
            black_box((floor.steps_from(*pos, self.movement), floor.is_open(*pos), memory.is_empty()));
            self.spatial_index.prefetch(slot, *pos);
        }
        things().for_each(|thing| thing.memory.prefetch());
    }
}
