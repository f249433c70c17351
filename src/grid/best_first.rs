//! A* over cells of differing cost. With no goal it is Dijkstra's algorithm.
//!
//! Its results are those of the plain algorithm, in which each cell has its turn in the order of [`Frontier`]. But it
//! works on a narrow band of totals at once. Only a step toward the goal, over cheap ground, can end in the band that it
//! began in. So only the cells that have such a step are sorted and wait for their turns. All other steps are taken
//! together at the band's end, where their order makes no difference.

use std::f64::consts::SQRT_2;
use std::hint::select_unpredictable;

use super::bands::{Bands, PackedPos};
use super::cost_tree::{CostTree, Footing};
use super::frontier::Frontier;
use super::heuristic::Heuristic;
use super::pocket::Pocket;
use super::queue::Sorted;
use super::{Movement, OpenGrid, Pos, Toll, steps};

/// The width of a band, as a multiple of the least cost. A step that is not toward the goal adds at least 2 - √2.
const BAND: f64 = 0.58;
/// With no goal, each step adds at least 1.
const BAND_WITHOUT_GOAL: f64 = 0.99;
/// Even a step toward the goal leaves its band, if its cell costs this many times the least.
const COSTLY: f64 = 1.6;
/// After this many bands, rounding errors could keep any step in its band.
const PRECISE_BANDS: u64 = 1 << 27;

/// The buffers of a search, and afterwards its result.
#[derive(Debug, Default)]
pub struct SearchState {
    pub tree: CostTree,
    bands: Bands,
    /// The cells of this band that wait for their turns.
    frontier: Frontier<Sorted>,
    /// The settled cells whose steps have yet to be taken.
    batch: Vec<PackedPos>,
    spare: Vec<PackedPos>,
}

/// How one traveller may cross a map. `open` decides which corners are in the way.
pub struct BestFirst<'a, C, B> {
    pub open: &'a OpenGrid,
    pub movement: Movement,
    /// Its least cost may be 0, if that is not known and there is no goal.
    pub toll: Toll<C>,
    /// Unlike the toll, it is asked only about the cells that a search tries to enter.
    pub is_blocked: B,
}

/// What the order of a search depends on.
#[derive(Clone, Copy)]
struct Course {
    from: Pos,
    goal: Option<Pos>,
    /// With no goal, how many cells need no turn.
    unsorted: usize,
    /// Whether each cell has its turn and takes all its steps before the next, as in the plain algorithm.
    is_plain: bool,
}

impl<C: Fn(Pos) -> Option<f64>, B: Fn(Pos) -> bool> BestFirst<'_, C, B> {
    /// Settles cells, nearest first, until `stop` accepts one. The first `unsorted` cells may come in any order, and
    /// must not be accepted.
    pub(super) fn spread(
        &self,
        search: &mut SearchState,
        from: Pos,
        unsorted: usize,
        mut stop: impl FnMut(Pos, f64) -> bool,
    ) -> Option<Pos> {
        let course = Course { from, goal: None, unsorted, is_plain: self.toll.least == 0.0 };
        self.run(search, course, |at, tree| stop(at, tree.get(at).0), |_| false)
    }

    /// Settles the goal if it can. If it cannot, the count of reached cells is exact only if `is_charged`.
    pub(super) fn find(&self, search: &mut SearchState, from: Pos, to: Pos, is_charged: bool) {
        let admits = |at| (self.toll.cost)(at).is_some_and(f64::is_finite) && !(self.is_blocked)(at);
        let [mut pocket, mut second] =
            [(); 2].map(|()| Pocket::new(self.open, self.movement, from, to, admits));
        let course = Course { from, goal: Some(to), unsorted: 0, is_plain: false };
        let found = self.run(search, course, |at, _| at == to, |reached| pocket.is_sealed(reached));
        // The plain algorithm would have given up in the middle of a band.
        if found.is_none() && is_charged && pocket.is_sealed_by(search.tree.reached()) {
            let stop = |_, tree: &CostTree| second.is_sealed(tree.reached());
            self.run(search, Course { is_plain: true, ..course }, stop, |_| false);
        }
    }

    /// `stop` is asked at each turn, and `gives_up` after each band, with the count of reached cells.
    #[inline(never)]
    fn run(
        &self,
        search: &mut SearchState,
        Course { from, goal, unsorted, mut is_plain }: Course,
        mut stop: impl FnMut(Pos, &CostTree) -> bool,
        mut gives_up: impl FnMut(u64) -> bool,
    ) -> Option<Pos> {
        let (size, least) = (self.open.size(), self.toll.least);
        let heuristic = goal.map(|goal| Heuristic::new(self.movement, goal, least)).unwrap_or_default();
        search.tree.reset(size, from, goal.unwrap_or(from), heuristic);
        if !size.contains(from) {
            return None;
        }
        search.tree.survey(from, self.footing());
        search.tree.open(from, 0.0);
        search.tree.reach(from);
        let width =
            if goal.is_some() { BAND } else { BAND_WITHOUT_GOAL } * if least > 0.0 { least } else { 1.0 };
        search.bands.reset(width, search.tree.entry(from).total());
        search.frontier.reset(from);
        search.batch.clear();
        let mut settled = 1;
        loop {
            while let Some(at) = search.frontier.pop() {
                let SearchState { tree, frontier, batch, .. } = search;
                if !tree.settle_in_turn(at, frontier.leader) {
                    continue;
                }
                tree.survey(at, self.footing());
                if stop(at, tree) {
                    batch.retain(|cell| cell.at() != at && tree.is_past(cell.at(), frontier.leader));
                    self.count_last(search);
                    return Some(at);
                }
                batch.push(PackedPos::new(at));
                match goal {
                    _ if is_plain => self.relax(search),
                    Some(goal) => self.follow(search, at, goal),
                    None => {}
                }
            }
            self.relax(search);
            if gives_up(search.tree.reached()) || !search.bands.take(&mut search.batch) {
                return None;
            }
            is_plain |= search.bands.depth() > PRECISE_BANDS;
            let SearchState { tree, batch, .. } = search;
            tree.settle_all(batch);
            settled += batch.len();
            if is_plain || settled > unsorted {
                self.line_up(search, goal.filter(|_| !is_plain));
            } else {
                for at in batch.iter().map(|cell| cell.at()) {
                    tree.survey(at, self.footing());
                    stop(at, tree);
                }
            }
        }
    }

    #[inline(always)]
    fn footing(&self) -> impl Fn(Pos) -> Footing {
        let BestFirst { open, movement, ref toll, .. } = *self;
        move |at| Footing { cost: (toll.cost)(at).unwrap_or(f64::INFINITY), sides: open.sides(at, movement) }
    }

    /// Moves the cells of a new batch that need a turn to the frontier. With no goal, all do.
    #[inline(never)]
    fn line_up(&self, SearchState { tree, frontier, batch, spare, .. }: &mut SearchState, goal: Option<Pos>) {
        let waiting = match goal {
            None => sift(batch, spare, |_| true),
            Some(goal) => sift(batch, spare, |at| {
                tree.survey(at, self.footing());
                let [(_, first), (_, second)] = self.toward(tree, at, goal);
                first | second | (at == goal)
            }),
        };
        frontier.queue.extend(waiting.iter().map(|cell| {
            tree.open(cell.at(), tree.get(cell.at()).0);
            tree.entry(cell.at())
        }));
    }

    /// The two steps that lead most directly to the goal, and whether each might improve a cell within this band.
    #[inline(always)]
    fn toward(&self, tree: &CostTree, at: Pos, goal: Pos) -> [(Pos, bool); 2] {
        let gap = goal - at;
        let (x, y) = (Pos::new(gap.x >> 31 | 1, 0), Pos::new(0, gap.y >> 31 | 1));
        let (first, second, length) = match self.movement {
            Movement::Four => (x, y, 1.0),
            Movement::Eight => (select_unpredictable(gap.x.abs() > gap.y.abs(), x, y), x + y, SQRT_2),
        };
        let is_hopeful = |offset, length: f64| {
            let (known, cost) = tree.get(at + offset);
            (tree.get(at).0 + length * cost < known) & (cost < COSTLY * self.toll.least)
        };
        [(first, is_hopeful(first, 1.0)), (second, is_hopeful(second, length))]
    }

    /// Takes the steps from a cell that end within this band.
    #[inline(always)]
    fn follow(&self, SearchState { tree, bands, frontier, .. }: &mut SearchState, at: Pos, goal: Pos) {
        let [first, second] = self.toward(tree, at, goal);
        for step in
            steps::each(u8::from(first.1) << steps::of(first.0) | u8::from(second.1) << steps::of(second.0))
        {
            let to = at + steps::offset(step);
            let distance = tree.get(at).0 + tree.lengths(at)[step] * tree.get(to).1;
            let entry = tree.heuristic().entry(to, distance);
            if bands.has_begun(entry.total())
                && !tree.is_past(to, frontier.leader)
                && self.admits(tree.heuristic(), to, distance)
            {
                tree.open(to, distance);
                tree.reach(to);
                frontier.push(entry);
            }
        }
    }

    /// Takes all the steps from the cells of the batch, and empties it.
    #[inline(never)]
    fn relax(&self, SearchState { tree, bands, frontier, batch, spare }: &mut SearchState) {
        let lowered = lower(tree, batch, spare);
        self.enqueue(tree, bands, frontier, lowered);
    }

    /// As `relax`, for a search that has ended and needs only its count of reached cells.
    fn count_last(&self, SearchState { tree, batch, spare, .. }: &mut SearchState) {
        for cell in lower(tree, batch, spare) {
            if self.admits(tree.heuristic(), cell.at(), tree.get(cell.at()).0) {
                tree.reach(cell.at());
            }
        }
    }

    /// It is a function of its own so that the compiler knows that its arguments do not overlap.
    #[inline(never)]
    fn enqueue(
        &self,
        tree: &mut CostTree,
        bands: &mut Bands,
        frontier: &mut Frontier<Sorted>,
        cells: &[PackedPos],
    ) {
        for &cell in cells {
            if self.admits(tree.heuristic(), cell.at(), tree.get(cell.at()).0) {
                let entry = tree.entry(cell.at());
                tree.reach(cell.at());
                if !bands.push(cell, entry.total()) {
                    frontier.push(entry);
                }
            }
        }
    }

    /// Whether a cell may be entered by a path of this length.
    #[inline(always)]
    pub(super) fn admits(&self, heuristic: &Heuristic, at: Pos, distance: f64) -> bool {
        // The estimate is shaved so that rounding cannot rule out a path that just meets the limit.
        let at_best = distance + heuristic.of(at) * (1.0 - 1e-9);
        !(self.is_blocked)(at) && at_best <= self.toll.limit.clamp(f64::MIN, f64::MAX)
    }
}

/// Empties a batch, and returns the neighbours whose paths it improves.
#[inline(always)]
fn lower<'a>(
    tree: &mut CostTree,
    batch: &mut Vec<PackedPos>,
    spare: &'a mut Vec<PackedPos>,
) -> &'a [PackedPos] {
    let lowered = room(spare, 8 * batch.len());
    let count = tree.lower_around(batch, lowered);
    batch.clear();
    &lowered[..count]
}

/// Takes the cells that pass a test out of a list, without a branch.
#[inline(always)]
fn sift<'a>(
    cells: &mut Vec<PackedPos>,
    spare: &'a mut Vec<PackedPos>,
    mut test: impl FnMut(Pos) -> bool,
) -> &'a [PackedPos] {
    let (taken, all, mut count) = (room(spare, cells.len()), &mut cells[..], 0);
    for index in 0..all.len() {
        let cell = all[index];
        (taken[count], all[index - count]) = (cell, cell);
        count += usize::from(test(cell.at()));
    }
    cells.truncate(cells.len() - count);
    &taken[..count]
}

#[inline(always)]
fn room(spare: &mut Vec<PackedPos>, count: usize) -> &mut [PackedPos] {
    if spare.len() < count {
        spare.resize(count, PackedPos::default());
    }
    &mut spare[..count]
}
