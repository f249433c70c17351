use super::best_first::BestFirst;
use super::frontier::Frontier;
use super::tree::Tree;
use super::{Movement, OpenGrid, Pos, steps};

/// A distance map, which reuses its buffers on grids of any size.
///
/// A source need not be open, and is at distance 0 whatever the limit. One off the map is ignored.
#[derive(Debug, Default)]
pub struct Flood {
    tree: Tree,
    frontier: Frontier,
    /// The cells to expand, by the whole part of their distance: this one, the next and the one after.
    bands: [Vec<u32>; 3],
}

impl Flood {
    /// Measures from the nearest source to each open cell that is at most `limit` away.
    pub fn fill(&mut self, open: &OpenGrid, movement: Movement, sources: &[Pos], limit: f64) {
        let (size, onward) = (open.size(), steps::onward(movement));
        let Flood { tree, bands: [band, next, after], .. } = self;
        tree.reset(size, movement);
        let cells = sources.iter().filter(|&&at| size.contains(at)).map(|&at| size.index(at));
        band.extend(cells.filter(|&cell| tree.plant(cell)).map(|cell| cell as u32));
        let strides: [isize; 8] = std::array::from_fn(|step| steps::stride(step, size));
        // No step is shorter than 1, so no cell can improve another in its band, and nothing needs sorting.
        let mut end_of_next = 2.0;
        while !(band.is_empty() && next.is_empty()) {
            for cell in band.drain(..).map(|cell| cell as usize) {
                let Some((distance, last)) = tree.settle(cell) else { continue };
                for step in steps::each(onward[last][usize::from(open.around(cell))]) {
                    let (to, distance) =
                        (cell.wrapping_add_signed(strides[step]), distance + steps::length(step));
                    if distance <= limit && tree.offer(to, distance, cell, step) {
                        if distance < end_of_next { &mut *next } else { &mut *after }.push(to as u32);
                    }
                }
            }
            std::mem::swap(band, next);
            std::mem::swap(next, after);
            end_of_next += 1.0;
        }
    }

    /// Offers `goal` each cell within `limit` and its distance, nearest first and then in reading order,
    /// until it accepts one. Steps cost what they do in `Pathfinder::cheapest`.
    pub fn search(
        &mut self,
        open: &OpenGrid,
        movement: Movement,
        from: Pos,
        cost: impl Fn(Pos) -> Option<f64>,
        limit: f64,
        goal: impl FnMut(Pos, f64) -> bool,
    ) -> Option<Pos> {
        let search = BestFirst { open, movement, cost, estimate: |_| 0.0, limit };
        search.run(&mut self.tree, &mut self.frontier, from, goal)
    }

    /// After a `search`, only the cells that were offered to its goal have a distance.
    #[inline]
    pub fn distance(&self, at: Pos) -> Option<f64> {
        self.tree.distance(at)
    }

    /// Replaces `path` with the cells after the nearest source, ending with `to`, or with nothing if `to`
    /// has no distance.
    pub fn path_to(&self, to: Pos, path: &mut Vec<Pos>) -> bool {
        self.tree.path_to(to, path)
    }

    /// The cells that the last query touched.
    pub fn work(&self) -> u64 {
        self.tree.reached()
    }
}
