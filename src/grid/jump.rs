//! Jump point search: A* that skips along straight runs, a word of cells at a time.
//!
//! A sweep goes diagonally (with four directions, vertically) and sends two straight scans from each
//! cell. Only the cells where a scan finds a forced turn become nodes.

use super::frontier::Frontier;
use super::pocket::Pocket;
use super::queue::{Heap, QueueEntry};
use super::steps::{self, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST};
use super::tree::{ParentLink, SearchTree};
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
    pub tree: &'a mut SearchTree,
    pub frontier: &'a mut Frontier<Heap>,
    /// Nodes expanded and cells swept.
    pub work: u64,
}

/// A cell that is being expanded.
#[derive(Clone, Copy)]
struct JumpNode {
    at: Pos,
    distance: u64,
}

impl Jump<'_> {
    /// Grows the tree from a cell on the map until it settles the goal, which must be open.
    pub fn run(&mut self, from: Pos) {
        let (size, onward) = (self.open.size(), steps::onward(self.movement));
        self.tree.reset(size, self.movement, from, from.square_distance(self.goal).into());
        self.tree.plant(from);
        self.frontier.reset(from);
        let open = self.open;
        let mut pocket = Pocket::new(open, self.movement, from, self.goal, |at| open.is_open(at));
        while let Some(at) = self.frontier.pop() {
            let Some((distance, last)) = self.tree.settle(self.tree.slot(at)) else { continue };
            let node = JumpNode { at, distance };
            self.work += 1;
            if at == self.goal || pocket.is_sealed(self.tree.reached()) {
                return;
            }
            self.expand(node, onward[last][usize::from(self.open.around(size.index(at)))]);
        }
    }

    /// Each step has its own branch, which is foretold far better than a jump by table.
    #[inline(always)]
    fn expand(&mut self, node: JumpNode, steps: u8) {
        self.go::<EAST>(node, steps);
        self.go::<SOUTH>(node, steps);
        self.go::<WEST>(node, steps);
        self.go::<NORTH>(node, steps);
        self.go::<SOUTH_EAST>(node, steps);
        self.go::<SOUTH_WEST>(node, steps);
        self.go::<NORTH_WEST>(node, steps);
        self.go::<NORTH_EAST>(node, steps);
    }

    #[inline(always)]
    fn go<const STEP: usize>(&mut self, node: JumpNode, steps: u8) {
        match STEP {
            _ if steps >> STEP & 1 == 0 => {}
            EAST | WEST => self.scan(node, STEP),
            SOUTH | NORTH if self.movement == Movement::Eight => self.scan(node, STEP),
            _ => self.sweep::<STEP>(node),
        }
    }

    /// The direction is a constant because this is the innermost loop, which also wants the registers to
    /// itself.
    #[inline(never)]
    fn sweep<const STEP: usize>(&mut self, node: JumpNode) {
        let (open, offset, gap) = (self.open, steps::offset(STEP), self.goal - node.at);
        // Stopping level with the goal leaves it to `scan`, so the loop need not look for it.
        let (scans, length, level) = match offset.is_diagonal() {
            true => (steps::parts(STEP), DIAGONAL, (gap.x * offset.x).min(gap.y * offset.y)),
            false => ([EAST, WEST], STRAIGHT, gap.y * offset.y),
        };
        let last = if level > 0 { level.min(LONGEST_SWEEP) } else { LONGEST_SWEEP };
        let runs = scans.map(|scan| &open.runs[scan]);
        let strides = runs.map(|runs| runs.open.stride(offset));
        let mut places = runs.map(|runs| runs.open.bit(node.at));
        let (mut cell, mut swept) = (open.size().index(node.at), 0);
        while open.around(cell) & steps::needs(STEP) == steps::needs(STEP) {
            swept += 1;
            cell = cell.wrapping_add_signed(steps::stride(STEP, open.size()));
            if swept == last {
                self.reach(node, offset * swept, length * i64::from(swept), STEP);
                break;
            }
            for side in 0..2 {
                places[side] += strides[side];
                if let (run, true) = runs[side].follow(places[side]) {
                    let jump = offset * swept + steps::offset(scans[side]) * run;
                    self.reach(
                        node,
                        jump,
                        length * i64::from(swept) + STRAIGHT * i64::from(run),
                        scans[side],
                    );
                }
            }
        }
        self.work += swept as u64;
    }

    #[inline(always)]
    fn scan(&mut self, node: JumpNode, step: usize) {
        let (runs, offset, gap) = (&self.open.runs[step], steps::offset(step), self.goal - node.at);
        let (mut run, mut found) = runs.follow(runs.open.bit(node.at));
        let ahead = gap.dot(offset);
        if gap == offset * ahead && (1..run).contains(&ahead) {
            (run, found) = (ahead, true);
        }
        if found {
            self.reach(node, offset * run, STRAIGHT * i64::from(run), step);
        }
    }

    /// Inlining this would crowd the sweeps' variables out of registers.
    #[inline(never)]
    fn reach(&mut self, node: JumpNode, jump: Pos, length: i64, last: usize) {
        let (at, distance) = (node.at + jump, node.distance + length as u64);
        self.tree.make_room(at);
        if self.tree.offer(self.tree.slot(at), distance, ParentLink::new(jump, last)) {
            let (straight, diagonal) = steps::count(self.movement, at, self.goal);
            let estimate = i64::from(straight) * STRAIGHT + i64::from(diagonal) * DIAGONAL;
            self.frontier.push(QueueEntry::new(distance + estimate as u64, estimate as f32, at));
        }
    }
}
