use super::best_first::{BestFirst, SearchState};
use super::tree::{ParentLink, SearchTree};
use super::{Movement, OpenGrid, Pos, Toll, steps};

/// A distance map, which reuses its buffers on grids of any size.
///
/// A source need not be open, and is at distance 0 whatever the limit. One off the map is ignored.
#[derive(Debug, Default)]
pub struct Flood {
    tree: SearchTree,
    search: SearchState,
    /// Whether the last result is in `search`, and not in `tree`.
    has_searched: bool,
    /// The cells to expand, by the whole part of their distance: this one, the next and the one after. Each
    /// is a slot in the tree and an index in the grid.
    bands: [Vec<[u32; 2]>; 3],
}

impl Flood {
    /// Measures from the nearest source to each open cell that is at most `limit` away.
    pub fn fill(&mut self, open: &OpenGrid, movement: Movement, sources: &[Pos], limit: f64) {
        let (size, onward) = (open.size(), steps::onward(movement));
        self.has_searched = false;
        let Flood { tree, bands: [band, next, after], .. } = self;
        // The tree must have room from the start, since slots are kept.
        let (centre, reach) = if let [only] = *sources { (only, limit) } else { (Pos::ZERO, f64::INFINITY) };
        tree.reset(size, movement, centre, reach);
        for &at in sources {
            if size.contains(at) && tree.plant(at) {
                band.push([tree.slot(at) as u32, size.index(at) as u32]);
            }
        }
        let strides: [_; 8] = std::array::from_fn(|step| {
            (
                tree.stride(step) as u32,
                steps::stride(step, size) as u32,
                steps::length(step),
                ParentLink::step(step),
            )
        });
        // No step is shorter than 1, so no cell can improve another in its band, and nothing needs sorting.
        let mut end_of_next = 2.0;
        while !(band.is_empty() && next.is_empty()) {
            for [slot, cell] in band.drain(..) {
                let Some((distance, last)) = tree.settle(slot as usize) else { continue };
                for step in steps::each(onward[last][usize::from(open.around(cell as usize))]) {
                    let (slots, cells, length, link) = strides[step];
                    let (to, distance) = (
                        [slot.wrapping_add(slots), cell.wrapping_add(cells)],
                        f64::from_bits(distance) + length,
                    );
                    if distance <= limit && tree.offer(to[0] as usize, distance.to_bits(), link) {
                        if distance < end_of_next { &mut *next } else { &mut *after }.push(to);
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
        let toll = Toll { cost, least: 0.0, limit };
        self.search_by(BestFirst { open, movement, toll, is_blocked: |_| false }, from, 0, goal)
    }

    /// As `search`, and faster if the least cost is known. The first `unsorted` cells may be offered in any order,
    /// which is faster still. The goal must not accept one of those.
    pub fn search_by(
        &mut self,
        rules: BestFirst<impl Fn(Pos) -> Option<f64>, impl Fn(Pos) -> bool>,
        from: Pos,
        unsorted: usize,
        goal: impl FnMut(Pos, f64) -> bool,
    ) -> Option<Pos> {
        self.has_searched = true;
        rules.spread(&mut self.search, from, unsorted, goal)
    }

    /// After a `search`, only the cells that were offered to its goal have a distance.
    #[inline]
    pub fn distance(&self, at: Pos) -> Option<f64> {
        if self.has_searched {
            self.search.tree.distance(at)
        } else {
            self.tree.distance(at).map(f64::from_bits)
        }
    }

    /// Replaces `path` with the cells after the nearest source, ending with `to`, or with nothing if `to`
    /// has no distance.
    pub fn path_to(&self, to: Pos, path: &mut Vec<Pos>) -> bool {
        if self.has_searched { self.search.tree.path_to(to, path) } else { self.tree.path_to(to, path) }
    }

    /// The cells that the last query touched.
    pub fn work(&self) -> u64 {
        if self.has_searched { self.search.tree.reached() } else { self.tree.reached() }
    }
}
