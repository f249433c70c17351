use std::f64::consts::SQRT_2;

use super::best_first::BestFirst;
use super::frontier::Frontier;
use super::jump::Jump;
use super::tree::Tree;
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
    tree: Tree,
    frontier: Frontier,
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
        if open.known_apart(from, to) {
            return false;
        }
        let mut jump =
            Jump { open, movement, goal: to, tree: &mut self.tree, frontier: &mut self.frontier, work: 0 };
        jump.run(from);
        let work = jump.work;
        let found = self.tree.path_to(to, path);
        if found {
            self.work = work + path.len() as u64;
        } else {
            open.note_failed_search(work);
        }
        found
    }

    /// Finds a cheapest path. The toll alone decides which cells can be entered, and is asked only about
    /// cells on the map; `open` decides which corners are in the way.
    pub fn cheapest(
        &mut self,
        open: &OpenGrid,
        movement: Movement,
        from: Pos,
        to: Pos,
        toll: Toll<impl Fn(Pos) -> Option<f64>>,
        path: &mut Vec<Pos>,
    ) -> bool {
        let Toll { cost, least, limit } = toll;
        path.clear();
        self.work = 0;
        if !open.size().contains(to) || from != to && cost(to).is_none() {
            return false;
        }
        let estimate = |at| {
            let (straight, diagonal) = steps::count(movement, at, to);
            least * (f64::from(straight) + f64::from(diagonal) * SQRT_2)
        };
        let search = BestFirst { open, movement, cost, estimate, limit };
        search.run(&mut self.tree, &mut self.frontier, from, |at, _| at == to);
        self.work = self.tree.reached();
        self.tree.path_to(to, path)
    }

    /// The cells and nodes that the last query touched. It is 0 after a failed `shortest`, whose real
    /// cost depends on a cache.
    pub fn work(&self) -> u64 {
        self.work
    }
}

/// Fills an empty path with these legs, unless something is in the way. Most paths in a game end here.
fn walk(open: &OpenGrid, mut at: Pos, legs: [(Pos, i32); 2], path: &mut Vec<Pos>) -> bool {
    for (step, times) in legs {
        if !open.all_open() && !(0..times).all(|taken| open.can_step(at + step * taken, step)) {
            path.clear();
            return false;
        }
        path.extend((0..times).map(|taken| at + step * (taken + 1)));
        at = at + step * times;
    }
    true
}
