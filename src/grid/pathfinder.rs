use super::best_first::{BestFirst, SearchState};
use super::frontier::Frontier;
use super::jump::Jump;
use super::queue::Heap;
use super::tree::SearchTree;
use super::{Movement, OpenGrid, Pos, steps};

/// What it costs to cross a map.
#[derive(Clone, Copy, Debug)]
pub struct Toll<F> {
    /// A step costs its length times this, for the cell that it enters. `None` is impassable.
    pub cost: F,
    /// A lower bound on `cost`, above zero. The closer it is, the faster the search.
    pub least: f64,
    /// Dearer paths are not sought. It may be infinite.
    pub limit: f64,
}

/// Finds paths between two cells, reusing its buffers on grids of any size.
///
/// A path is the cells after `from`, ending with `to`; it is left empty when there is none. `from` need
/// not be open, but must be on the map.
#[derive(Debug, Default)]
pub struct Pathfinder {
    tree: SearchTree,
    jumps: Frontier<Heap>,
    search: SearchState,
    work: u64,
}

impl Pathfinder {
    /// Finds a shortest path over open cells, where a diagonal step is √2 long.
    pub fn shortest(
        &mut self,
        open: &OpenGrid,
        movement: Movement,
        from: Pos,
        to: Pos,
        path: &mut Vec<Pos>,
    ) -> bool {
        path.clear();
        self.work = 0;
        if !open.size().contains(from) || from != to && !open.is_open(to) {
            return false;
        }
        let [first, second] = steps::legs(movement, from, to);
        if walk(open, from, [first, second], path) || walk(open, from, [second, first], path) {
            self.work = path.len() as u64;
            return true;
        }
        self.unless_apart(open, from, to, |Pathfinder { tree, jumps: frontier, work, .. }| {
            let mut jump = Jump { open, movement, goal: to, tree, frontier, work: 0 };
            jump.run(from);
            *work = jump.work;
            let found = tree.path_to(to, path);
            *work += path.len() as u64;
            found
        })
    }

    /// Finds a cheapest path. The toll alone decides which cells can be entered, and may be asked about any
    /// cell on the map; `open` decides which corners are in the way.
    pub fn cheapest(
        &mut self,
        open: &OpenGrid,
        movement: Movement,
        from: Pos,
        to: Pos,
        toll: Toll<impl Fn(Pos) -> Option<f64>>,
        path: &mut Vec<Pos>,
    ) -> bool {
        self.cheapest_by(BestFirst { open, movement, toll, is_blocked: |_| false }, from, to, path)
    }

    /// As `cheapest`, where some cells may be blocked.
    pub fn cheapest_by(
        &mut self,
        rules: BestFirst<impl Fn(Pos) -> Option<f64>, impl Fn(Pos) -> bool>,
        from: Pos,
        to: Pos,
        path: &mut Vec<Pos>,
    ) -> bool {
        self.find(rules, [from, to], true, path)
    }

    /// As `cheapest`, for a toll that lets every open cell be entered and no other, and has no limit. So it can
    /// remember, as `shortest` does, which cells no path joins.
    pub fn cheapest_over_open(
        &mut self,
        open: &OpenGrid,
        movement: Movement,
        from: Pos,
        to: Pos,
        toll: Toll<impl Fn(Pos) -> Option<f64>>,
        path: &mut Vec<Pos>,
    ) -> bool {
        path.clear();
        self.work = 0;
        open.size().contains(from)
            && (from == to || open.is_open(to))
            && self.unless_apart(open, from, to, |finder| {
                finder.find(
                    BestFirst { open, movement, toll, is_blocked: |_| false },
                    [from, to],
                    false,
                    path,
                )
            })
    }

    /// The cells and nodes that the last query touched. It is 0 after a failed `shortest` or
    /// `cheapest_over_open`, whose real cost depends on a cache.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn find(
        &mut self,
        rules: BestFirst<impl Fn(Pos) -> Option<f64>, impl Fn(Pos) -> bool>,
        [from, to]: [Pos; 2],
        is_failure_charged: bool,
        path: &mut Vec<Pos>,
    ) -> bool {
        path.clear();
        self.work = 0;
        let is_barred = |at| (rules.toll.cost)(at).is_none() || (rules.is_blocked)(at);
        if !rules.open.size().contains(to) || from != to && is_barred(to) {
            return false;
        }
        if let Some(reached) = rules.dive(from, to, path) {
            self.work = reached;
            return true;
        }
        rules.find(&mut self.search, from, to, is_failure_charged);
        self.work = self.search.tree.reached();
        self.search.tree.path_to(to, path)
    }

    fn unless_apart(
        &mut self,
        open: &OpenGrid,
        from: Pos,
        to: Pos,
        search: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        if from != to && open.known_apart(from, to) {
            return false;
        }
        let found = search(self);
        if !found {
            open.note_failed_search(std::mem::take(&mut self.work));
        }
        found
    }
}

/// Fills an empty path with these legs, unless something is in the way. Most paths in a game end here.
#[inline]
fn walk(open: &OpenGrid, mut at: Pos, legs: [(Pos, i32); 2], path: &mut Vec<Pos>) -> bool {
    let mut cell = open.size().index(at);
    for (offset, times) in legs.into_iter().filter(|_| !open.all_open()) {
        let step = steps::of(offset);
        for _ in 0..times {
            if open.around(cell) & steps::needs(step) != steps::needs(step) {
                return false;
            }
            cell = cell.wrapping_add_signed(steps::stride(step, open.size()));
        }
    }
    for (step, times) in legs {
        path.extend((0..times).map(|taken| at + step * (taken + 1)));
        at = at + step * times;
    }
    true
}
