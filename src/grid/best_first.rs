//! A* over cells of differing cost. With no estimate it is Dijkstra's algorithm.

use super::frontier::Frontier;
use super::queue::Bands;
use super::steps;
use super::tree::{ParentLink, SearchTree};
use super::{Movement, OpenGrid, Pos, Toll};

/// The frontier's bands for each step across the cheapest ground.
const BANDS_PER_STEP: f64 = 10.0;
/// The low bits of a sum that rounding errors may have reached.
const NOISE: u64 = (1 << 16) - 1;

pub struct BestFirst<'a, C, E> {
    pub open: &'a OpenGrid,
    pub movement: Movement,
    /// Its least cost may be 0, if that is not known.
    pub toll: Toll<C>,
    /// A lower bound on the cost from a cell to the goal.
    pub estimate: E,
}

impl<C: Fn(Pos) -> Option<f64>, E: Fn(Pos) -> f64> BestFirst<'_, C, E> {
    /// Settles cells until `stop` accepts one.
    pub fn run(
        &self,
        tree: &mut SearchTree,
        frontier: &mut Frontier<Bands>,
        from: Pos,
        mut stop: impl FnMut(Pos, f64, u64) -> bool,
    ) -> Option<Pos> {
        let (size, Toll { cost, least, limit }) = (self.open.size(), &self.toll);
        tree.reset(size, self.movement, from, 0.0);
        if !size.contains(from) {
            return None;
        }
        tree.plant(from);
        frontier.reset(from);
        frontier.queue.per_unit = BANDS_PER_STEP / if *least > 0.0 { *least } else { 1.0 };
        // An infinite cost is a wall even where there is no limit.
        let limit = limit.clamp(f64::MIN, f64::MAX);
        while let Some(at) = frontier.pop(|at| tree.is_settled(at)) {
            tree.make_room(at);
            let slot = tree.slot(at);
            let Some((distance, _)) = tree.settle(slot) else { continue };
            let distance = f64::from_bits(distance);
            if stop(at, distance, tree.reached()) {
                return Some(at);
            }
            // Most neighbours have a path that no step from here could beat. Finding them takes no branch.
            let mut hopeful = 0;
            for step in 0..8 {
                let at_best = distance + steps::length(step) * least;
                hopeful |=
                    u8::from(tree.would_take(slot.wrapping_add_signed(tree.stride(step)), at_best.to_bits()))
                        << step;
            }
            for step in steps::each(hopeful & self.open.uncut(at, self.movement)) {
                let to = at + steps::offset(step);
                let Some(cost) = size.contains(to).then(|| cost(to)).flatten() else { continue };
                let (distance, estimate) = (distance + steps::length(step) * cost, (self.estimate)(to));
                // The estimate is shaved so that rounding cannot rule out a path that just meets the limit.
                if distance + estimate * (1.0 - 1e-9) <= limit
                    && tree.offer(
                        slot.wrapping_add_signed(tree.stride(step)),
                        distance.to_bits(),
                        ParentLink::step(step),
                    )
                {
                    frontier.push(to, total(distance, estimate), estimate as f32);
                }
            }
        }
        None
    }
}

/// Equal paths must tie, or on open ground all of them would be explored.
#[inline]
fn total(distance: f64, estimate: f64) -> u64 {
    let bits = (distance + estimate).to_bits();
    if estimate > 0.0 { bits.wrapping_add(NOISE / 2) | NOISE } else { bits }
}
