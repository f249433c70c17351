//! A* over cells of differing cost. With no estimate it is Dijkstra's algorithm.

use super::frontier::Frontier;
use super::steps::{self, STRAIGHT};
use super::tree::Tree;
use super::{Movement, OpenGrid, Pos};

pub struct BestFirst<'a, C, E> {
    pub open: &'a OpenGrid,
    pub movement: Movement,
    pub cost: C,
    /// A lower bound on the cost from a cell to the goal.
    pub estimate: E,
    pub limit: f64,
}

impl<C: Fn(Pos) -> Option<f64>, E: Fn(Pos) -> f64> BestFirst<'_, C, E> {
    /// Settles cells until `goal` accepts one.
    pub fn run(
        &self,
        tree: &mut Tree,
        frontier: &mut Frontier,
        from: Pos,
        mut goal: impl FnMut(Pos, f64) -> bool,
    ) -> Option<Pos> {
        let size = self.open.size();
        tree.reset(size, self.movement);
        frontier.clear();
        if size.contains(from) {
            tree.plant(size.index(from));
            frontier.push(size.index(from), 0.0, 0.0);
        }
        // An infinite cost is a wall even where there is no limit.
        let limit = self.limit.clamp(f64::MIN, f64::MAX);
        while let Some(cell) = frontier.pop() {
            let Some((distance, _)) = tree.settle(cell) else { continue };
            let at = size.pos(cell);
            if goal(at, distance) {
                return Some(at);
            }
            let uncut = STRAIGHT | steps::between(self.open.around(cell));
            for step in steps::each(uncut & steps::allowed(self.movement)) {
                let to = at + steps::offset(step);
                if !size.contains(to) || tree.is_settled(size.index(to)) {
                    continue;
                }
                let Some(cost) = (self.cost)(to) else { continue };
                let (distance, estimate) = (distance + steps::length(step) * cost, (self.estimate)(to));
                // The estimate is shaved so that rounding cannot rule out a path that just meets the limit.
                if distance + estimate * (1.0 - 1e-9) <= limit
                    && tree.offer(size.index(to), distance, cell, step)
                {
                    frontier.push(size.index(to), distance, estimate);
                }
            }
        }
        None
    }
}
