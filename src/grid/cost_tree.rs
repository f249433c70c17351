//! The cheapest paths that a search has found so far, where costs differ.
//!
//! What cells cost is asked a block at a time and kept beside their distances, so that a step needs no call and no
//! branch. Parents are not kept. They are worked out afterwards, for the few cells of a path.

use super::bands::PackedPos;
use super::blocks::{self, Blocks};
use super::heuristic::Heuristic;
use super::queue::QueueEntry;
use super::window::Window;
use super::{Pos, Size, stencil, steps};

const ROW: usize = blocks::SIDE as usize;

/// A cell's mark holds its [`Footing::sides`], then this bit, and then its turn if it has had one, counted from 1.
const REACHED: u32 = 16;
const TURN: u32 = 32;

/// What a search needs to know of a cell.
#[derive(Clone, Copy, Default)]
pub struct Footing {
    /// It is infinite for a cell that cannot be entered.
    pub cost: f64,
    /// As `OpenGrid::sides` returns them.
    pub sides: u8,
}

/// A distance and a cost. The distance is negative until it is settled, so that a better offer is greater
/// and a settled one is greater than any offer. Zeroed memory for an array costs nothing until it is touched.
type CostNode = [f64; 2];
/// Its border has room for the blocks around any cell inside.
type BlockWindow = Window<{ blocks::SIDE + 1 }>;

#[derive(Debug, Default)]
pub struct CostTree {
    map: Size,
    heuristic: Heuristic,
    blocks: Blocks,
    window: BlockWindow,
    /// By slot. Those outside the known blocks are left from earlier searches.
    nodes: Vec<CostNode>,
    marks: Vec<u32>,
    /// By turn, the cell that had last left the queue.
    leaders: Vec<PackedPos>,
    reached: u64,
}

impl CostTree {
    /// Forgets all, and gets ready for a search that goes at least as far as `to`.
    pub fn reset(&mut self, map: Size, from: Pos, to: Pos, heuristic: Heuristic) {
        (self.map, self.heuristic, self.reached) = (map, heuristic, 0);
        self.blocks.reset(map);
        self.leaders.clear();
        let reach = if map.contains(from) { from.square_distance(to) } else { 0 };
        self.look_through(Window::around(map, from, reach.into()));
    }

    #[inline(always)]
    pub fn heuristic(&self) -> &Heuristic {
        &self.heuristic
    }

    /// How many cells have been given a path.
    #[inline(always)]
    pub fn reached(&self) -> u64 {
        self.reached
    }

    /// Learns about a cell on the map and its neighbours. Most other methods are only for such cells.
    #[inline(always)]
    pub fn survey(&mut self, at: Pos, footing: impl Fn(Pos) -> Footing) {
        if !self.blocks.knows_around(at) {
            self.fill_around(at, footing);
        }
    }

    /// The distance of a cell, whether it is settled or not, and its cost.
    #[inline(always)]
    pub fn get(&self, at: Pos) -> (f64, f64) {
        let [distance, cost] = self.nodes[self.window.slot(at)];
        (distance.abs(), cost)
    }

    /// The length of each step from a cell.
    #[inline(always)]
    pub fn lengths(&self, at: Pos) -> &'static [f64; 8] {
        stencil::lengths(self.marks[self.window.slot(at)] as u8)
    }

    #[inline(always)]
    pub fn entry(&self, at: Pos) -> QueueEntry {
        self.heuristic.entry(at, self.get(at).0)
    }

    /// Gives a cell a distance that is not settled.
    #[inline(always)]
    pub fn open(&mut self, at: Pos, distance: f64) {
        self.nodes[self.window.slot(at)][0] = -distance;
    }

    /// Counts a cell as reached, unless it already is.
    #[inline(always)]
    pub fn reach(&mut self, at: Pos) {
        let mark = &mut self.marks[self.window.slot(at)];
        self.reached += u64::from(*mark & REACHED == 0);
        *mark |= REACHED;
    }

    /// Settles some cells out of turn, and drops from the list those that are settled already.
    #[inline(never)]
    pub fn settle_all(&mut self, cells: &mut Vec<PackedPos>) {
        stencil::retain(cells, |cell| self.settle(cell.at()));
    }

    /// Says whether the cell was not settled before.
    #[inline(always)]
    fn settle(&mut self, at: Pos) -> bool {
        let distance = &mut self.nodes[self.window.slot(at)][0];
        std::mem::replace(distance, distance.abs()).is_sign_negative()
    }

    /// Settles a cell as the next in the true order, unless it has had its turn.
    #[inline(always)]
    pub fn settle_in_turn(&mut self, at: Pos, leader: QueueEntry) -> bool {
        let mark = &mut self.marks[self.window.slot(at)];
        if *mark >= TURN {
            return false;
        }
        self.leaders.push(PackedPos::new(leader.at()));
        *mark += TURN * self.leaders.len() as u32;
        self.settle(at);
        true
    }

    /// Whether a cell would be settled by now, if all had waited for their turns.
    #[inline(always)]
    pub fn is_past(&self, at: Pos, leader: QueueEntry) -> bool {
        let slot = self.window.slot(at);
        self.nodes[slot][0].is_sign_positive() && (self.marks[slot] >= TURN || self.entry(at) < leader)
    }

    /// Offers each step from some settled cells. It lists a neighbour each time it improves, and returns their count.
    #[inline(never)]
    pub fn lower_around(&mut self, cells: &[PackedPos], lowered: &mut [PackedPos]) -> usize {
        let (pitch, mut count) = (self.window.slots().width as u32 as usize, 0);
        for &cell in cells {
            let slot = self.window.slot(cell.at());
            let (sides, nodes) = (self.marks[slot] as u8, &mut self.nodes[stencil::span(slot, pitch)]);
            let distance = -nodes[pitch + 1][0];
            count += stencil::offer_steps(sides, pitch, &mut lowered[count..], |offset, place, length| {
                let (offer, known) = (distance - length * nodes[place][1], nodes[place][0]);
                nodes[place][0] = if offer > known { offer } else { known };
                (cell.plus(offset), offer > known)
            });
        }
        count
    }

    /// The distance of any cell, if it is settled.
    pub fn distance(&self, at: Pos) -> Option<f64> {
        let is_known = self.map.contains(at) && self.blocks.knows(at);
        is_known.then(|| self.nodes[self.window.slot(at)][0]).filter(|distance| distance.is_sign_positive())
    }

    /// Replaces `path` with the cells after the start up to `to`, or with nothing if that is not settled.
    pub fn path_to(&self, to: Pos, path: &mut Vec<Pos>) -> bool {
        path.clear();
        if self.distance(to).is_none() {
            return false;
        }
        let mut at = to;
        while at != self.leaders[0].at() {
            path.push(at);
            at = self.parent(at);
        }
        path.reverse();
        true
    }

    /// Of the neighbours whose steps give a settled cell its distance, the first in the true order.
    fn parent(&self, at: Pos) -> Pos {
        let ((distance, cost), lengths) = (self.get(at), self.lengths(at));
        let beside = |step| at + steps::offset(step);
        let fits = |step| {
            let [before, _] = self.nodes[self.window.slot(beside(step))];
            before.is_sign_positive() & (before + lengths[step] * cost == distance)
        };
        let parents = steps::each((0..8).fold(0, |all, step| all | u8::from(fits(step)) << step)).map(beside);
        parents.reduce(|a, b| if self.is_earlier(b, a) { b } else { a }).expect("a parent")
    }

    fn is_earlier(&self, a: Pos, b: Pos) -> bool {
        let leader = |at| self.entry(self.turn(at).map_or(at, |turn| self.leaders[turn].at()));
        self.turn(a).zip(self.turn(b)).map_or_else(|| leader(a) < leader(b), |(a, b)| a < b)
    }

    fn turn(&self, at: Pos) -> Option<usize> {
        ((self.marks[self.window.slot(at)] / TURN) as usize).checked_sub(1)
    }

    #[inline(never)]
    fn fill_around(&mut self, at: Pos, footing: impl Fn(Pos) -> Footing) {
        if !self.window.contains(at) {
            self.widen();
        }
        let (map, off_map) = (self.map, Footing { cost: f64::INFINITY, sides: 0 });
        for block in self.blocks.add_around(at) {
            for first in blocks::rows(block) {
                let slot = self.window.slot(first);
                let (nodes, marks) = (&mut self.nodes[slot..slot + ROW], &mut self.marks[slot..slot + ROW]);
                match map.contains(first) && first.x + blocks::SIDE <= map.width {
                    true => fill(nodes, marks, first, &footing),
                    false => {
                        fill(nodes, marks, first, |at| if map.contains(at) { footing(at) } else { off_map })
                    }
                }
            }
        }
    }

    fn look_through(&mut self, window: BlockWindow) {
        self.window = window;
        let slots = window.slots().area();
        if self.nodes.len() < slots {
            (self.nodes, self.marks) = (vec![[0.0; 2]; slots], vec![0; slots]);
        }
    }

    #[cold]
    fn widen(&mut self) {
        let (mut nodes, mut marks, small, whole) = (vec![], vec![], self.window, Window::whole(self.map));
        for slot in self.blocks.known().iter().flat_map(blocks::rows).map(|first| small.slot(first)) {
            nodes.extend_from_slice(&self.nodes[slot..][..ROW]);
            marks.extend_from_slice(&self.marks[slot..][..ROW]);
        }
        self.look_through(whole);
        for (row, first) in self.blocks.known().iter().flat_map(blocks::rows).enumerate() {
            self.nodes[whole.slot(first)..][..ROW].copy_from_slice(&nodes[row * ROW..][..ROW]);
            self.marks[whole.slot(first)..][..ROW].copy_from_slice(&marks[row * ROW..][..ROW]);
        }
    }
}

/// Writes one row of a block. It asks about all the cells first, so that what they share is read only once.
#[inline(always)]
fn fill(nodes: &mut [CostNode], marks: &mut [u32], first: Pos, footing: impl Fn(Pos) -> Footing) {
    let mut row = [Footing::default(); ROW];
    for (x, cell) in (0..).zip(&mut row) {
        *cell = footing(first + Pos::new(x, 0));
    }
    for (x, Footing { cost, sides }) in row.into_iter().enumerate() {
        (nodes[x], marks[x]) = ([f64::NEG_INFINITY, cost], sides.into());
    }
}
