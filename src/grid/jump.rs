//! Jump point search: A* that skips along straight runs, a word of cells at a time.
//!
//! A sweep goes diagonally (with four directions, vertically) and sends two straight scans from each
//! cell. Only the cells where a scan finds a forced turn become nodes.

use super::best_first::Frontier;
use super::steps::{self, EAST, NORTH, SOUTH, WEST};
use super::tree::Tree;
use super::{Movement, OpenGrid, Pos};

/// Whole numbers in the ratio √2, to twelve digits, so that equal paths have exactly equal lengths.
const STRAIGHT: i64 = 470_832;
const DIAGONAL: i64 = 665_857;

/// A sweep goes back on the frontier after this many steps, or a short path would scan a whole plain.
const LONGEST_SWEEP: i32 = 16;

pub struct Jump<'a> {
    pub open: &'a OpenGrid,
    pub movement: Movement,
    pub goal: Pos,
    pub tree: &'a mut Tree,
    pub frontier: &'a mut Frontier,
    /// Nodes expanded and cells swept.
    pub work: u64,
}

impl Jump<'_> {
    /// Grows the tree from a cell on the map until it settles the goal, which must be open.
    pub fn run(&mut self, from: Pos) {
        let (size, onward) = (self.open.size(), steps::onward(self.movement));
        self.tree.reset(size, self.movement);
        self.frontier.clear();
        self.tree.plant(size.index(from));
        self.frontier.push(size.index(from), 0.0, 0.0);
        while let Some(node) = self.frontier.pop() {
            let Some((distance, last)) = self.tree.settle(node) else { continue };
            let at = size.pos(node);
            self.work += 1;
            if at == self.goal {
                return;
            }
            for step in steps::each(onward[last][usize::from(self.open.around(node))]) {
                match (step, self.movement) {
                    (SOUTH | NORTH, Movement::Four) => self.sweep(node, at, distance, step, [EAST, WEST]),
                    (EAST..=NORTH, _) => self.scan(node, at, distance, step),
                    _ => self.sweep(node, at, distance, step, steps::sides(step)),
                }
            }
        }
    }

    #[inline(always)]
    fn sweep(&mut self, node: usize, mut at: Pos, mut distance: f64, step: usize, scans: [usize; 2]) {
        let offset = steps::offset(step);
        let length = if offset.is_diagonal() { DIAGONAL } else { STRAIGHT } as f64;
        for swept in 1.. {
            at = at + offset;
            distance += length;
            self.work += 1;
            if at == self.goal || swept == LONGEST_SWEEP {
                return self.reach(node, at, distance, step);
            }
            self.scan(node, at, distance, scans[0]);
            self.scan(node, at, distance, scans[1]);
            if steps::exits(self.open.around(self.open.size().index(at))) >> step & 1 == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn scan(&mut self, node: usize, from: Pos, distance: f64, step: usize) {
        let (offset, gap) = (steps::offset(step), self.goal - from);
        let mut run = self.open.run(from, step);
        if gap.x * offset.y == gap.y * offset.x {
            let ahead = gap.x * offset.x + gap.y * offset.y;
            if ahead > 0 {
                run = run.min(ahead);
            }
        }
        let end = from + offset * run;
        if self.open.rows.get(end) {
            self.reach(node, end, distance + f64::from(run) * STRAIGHT as f64, step);
        }
    }

    fn reach(&mut self, node: usize, at: Pos, distance: f64, step: usize) {
        let cell = self.open.size().index(at);
        if self.tree.offer(cell, distance, node, step) {
            let (straight, diagonal) = steps::count(self.movement, at, self.goal);
            self.frontier.push(
                cell,
                distance,
                (i64::from(straight) * STRAIGHT + i64::from(diagonal) * DIAGONAL) as f64,
            );
        }
    }
}
