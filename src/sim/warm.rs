//! In a large world, a decision would spend much of its time waiting for memory. So what the next few will need is
//! read beforehand, all at once, which takes little longer than one such wait.

use std::hint::black_box;

use super::{Thing, World};
use crate::defs::Id;
use crate::grid::Pos;

const BATCH: usize = 16;
/// A smaller round stays in the processor's cache.
const LARGE_ROUND: usize = 1500;

impl World {
    /// Called before each actor's go, with the round and how many have had theirs.
    #[inline]
    pub(super) fn warm(&self, round: &[Id], done: usize) {
        if round.len() >= LARGE_ROUND && done.is_multiple_of(BATCH) {
            self.warm_batch(&round[done..round.len().min(done + BATCH)]);
        }
    }

    fn warm_batch(&self, actors: &[Id]) {
        let slots: [_; BATCH] = std::array::from_fn(|nth| self.things().slot(*actors.get(nth)?));
        for &slot in slots.iter().flatten() {
            let Thing { id, kind, pos, facing, stream, stats, traits, plan, refusal, presence, .. } =
                &self.things()[slot];
            black_box((
                *id,
                *kind,
                *pos,
                *facing,
                stream.clone(),
                stats.spilled(),
                plan.decisions,
                *presence,
            ));
            black_box((traits.is_some(), refusal.is_some(), plan.chose.spilled(), self.census.blocks(slot)));
        }
        for &slot in slots.iter().flatten() {
            let Thing { pos, memory, .. } = &self.things()[slot];
            let column = [-1, 0, 1].map(|dy| self.census.first_at(*pos + Pos::new(0, dy)));
            let ways = self.ground.floor().steps_from(*pos, self.movement);
            black_box((
                column,
                ways,
                self.census.blocked.get(*pos),
                self.census.free.has(*pos),
                memory.first_expiry(),
            ));
        }
    }
}
