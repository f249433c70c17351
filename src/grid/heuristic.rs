//! A lower bound on the cost from a cell to the goal, and the order that it gives to a search's cells.

use std::f64::consts::SQRT_2;

use super::queue::QueueEntry;
use super::{Movement, Pos};

/// The low bits of a sum that rounding errors may have reached.
const NOISE: u64 = (1 << 16) - 1;

/// The default is for a search with no goal, and is always zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic {
    goal: [f64; 2],
    /// The length of the shortest way to a diagonal neighbour.
    diagonal: f64,
    least: f64,
}

impl Heuristic {
    pub fn new(movement: Movement, goal: Pos, least: f64) -> Heuristic {
        let diagonal = if movement == Movement::Four { 2.0 } else { SQRT_2 };
        Heuristic { goal: [goal.x.into(), goal.y.into()], diagonal, least }
    }

    #[inline(always)]
    pub fn of(&self, at: Pos) -> f64 {
        let (x, y) = ((f64::from(at.x) - self.goal[0]).abs(), (f64::from(at.y) - self.goal[1]).abs());
        self.least * ((x - y).abs() + if x < y { x } else { y } * self.diagonal)
    }

    /// The place in the queue of a cell at this distance from the start.
    #[inline(always)]
    pub fn entry(&self, at: Pos, distance: f64) -> QueueEntry {
        let estimate = self.of(at);
        let bits = (distance + estimate).to_bits();
        // Equal paths must tie, or on open ground all of them would be explored.
        let total = if estimate > 0.0 { bits.wrapping_add(NOISE / 2) | NOISE } else { bits };
        QueueEntry::new(total, estimate as f32, at)
    }
}
