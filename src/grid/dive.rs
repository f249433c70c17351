//! The shortest kind of search, which goes straight to its goal over the cheapest ground. Most in a game do.

use super::heuristic::Heuristic;
use super::queue::QueueEntry;
use super::{BestFirst, Pos, steps};

/// A cell and its neighbours, as rows of eight bits.
const NEARBY: u64 = 0x07_0707 << 9;

impl<C: Fn(Pos) -> Option<f64>, B: Fn(Pos) -> bool> BestFirst<'_, C, B> {
    /// Does what the whole search would, for as long as each step keeps the first total. That needs no table and no
    /// queue. If it gets to the goal, it has added the path and returns the count of reached cells.
    pub(super) fn dive(&self, from: Pos, to: Pos, path: &mut Vec<Pos>) -> Option<u64> {
        let (size, heuristic) = (self.open.size(), Heuristic::new(self.movement, to, self.toll.least));
        let place = |offset: Pos| offset.y * 8 + offset.x;
        let bit = |offset| 1 << (place(offset) + 18);
        let (mut at, mut distance) = (size.contains(from).then_some(from)?, 0.0);
        let (mut total, mut reached, mut known) = (heuristic.entry(from, 0.0).total(), 1, bit(Pos::ZERO));
        while at != to {
            let mut next: Option<(QueueEntry, f64)> = None;
            for step in steps::each(self.open.uncut(at, self.movement)) {
                let (offset, beside) = (steps::offset(step), at + steps::offset(step));
                if known & bit(offset) != 0 || !size.contains(beside) {
                    continue;
                }
                let Some(cost) = (self.toll.cost)(beside) else { continue };
                let distance = distance + steps::length(step) * cost;
                if self.admits(&heuristic, beside, distance) {
                    (reached, known) = (reached + 1, known | bit(offset));
                    // The frontier sorts the start's neighbours. After that, it takes the newest.
                    let entry = heuristic.entry(beside, distance);
                    if entry.total() <= total && (at != from || next.is_none_or(|next| entry < next.0)) {
                        next = Some((entry, distance));
                    }
                }
            }
            let (entry, farther) = next?;
            if at == from {
                total = entry.total();
            }
            known = u64::rotate_right(known, place(entry.at() - at) as u32) & NEARBY;
            (at, distance) = (entry.at(), farther);
            path.push(at);
        }
        Some(reached)
    }
}
