//! Bit grids derived from the terrain, for sight and paths.

use std::cell::{Ref, RefCell};

use super::hierarchical_bitset::HierarchicalBitset;
use super::{Terrain, below_limit};
use crate::defs::{Defs, Name, TileDef};
use crate::diagnostic::Diagnostic;
use crate::grid::{OpenGrid, Pos};

/// The tags whose cells are kept track of at once.
const MAX_LANDMARKS: usize = 32;
/// The cells of all the grids for `passes` together.
const MAX_WAY_CELLS: usize = 1 << 27;

#[derive(Clone)]
pub(super) struct Ground {
    /// The cells that do not block sight.
    pub clear: OpenGrid,
    /// Counts the changes to `clear`, so that a cached sight knows when it is stale.
    pub version: u64,
    /// The cells open to each set of `passes` on the level. The first is for those who pass nothing.
    ways: Vec<(Vec<Name>, OpenGrid)>,
    /// How many cells have each tile of the palette.
    pub counts: Vec<usize>,
    /// Counts every change of tile.
    pub repaints: u64,
    /// The cells with each tag that has been looked for, oldest first.
    landmarks: RefCell<Vec<(Name, HierarchicalBitset)>>,
}

impl Ground {
    pub fn new(terrain: &Terrain, defs: &Defs) -> Ground {
        let mut counts = vec![0; terrain.palette.len()];
        terrain.cells.iter().for_each(|&paint| counts[usize::from(paint)] += 1);
        let ways = vec![(vec![], grid(terrain, defs, |tile| !tile.solid))];
        let clear = grid(terrain, defs, |tile| !tile.opaque);
        Ground { clear, version: 0, ways, counts, repaints: 0, landmarks: RefCell::default() }
    }

    /// Fails if those who pass these tags would need a grid, and there is no room for another.
    pub fn check_room(&self, passes: &[Name]) -> Result<(), Diagnostic> {
        if self.has_way(passes) {
            return Ok(());
        }
        let limit = (MAX_WAY_CELLS / self.clear.size().area()).min(1_000);
        below_limit(self.ways.len(), limit, "different lists of `passes` on a level of this size")
    }

    #[inline]
    fn has_way(&self, passes: &[Name]) -> bool {
        passes.is_empty() || self.ways.iter().any(|(other, _)| other == passes)
    }

    /// Makes the grid for those who pass these tags, if it is the first of them.
    pub fn admit(&mut self, passes: &[Name], terrain: &Terrain, defs: &Defs) {
        if !self.has_way(passes) {
            self.ways.push((passes.to_vec(), grid(terrain, defs, |tile| tile.admits(passes))));
        }
    }

    /// The cells that are not solid.
    #[inline]
    pub fn floor(&self) -> &OpenGrid {
        &self.ways[0].1
    }

    /// The cells open to a thing on this level that passes these tags.
    #[inline]
    pub fn ways(&self, passes: &[Name]) -> &OpenGrid {
        self.ways[1..].iter().find(|(other, _)| other == passes).map_or(self.floor(), |(_, open)| open)
    }

    /// The cells whose tile has a tag.
    pub fn landmarks(&self, tag: Name, terrain: &Terrain, defs: &Defs) -> Ref<'_, HierarchicalBitset> {
        let known = self.landmarks.borrow().iter().position(|(other, _)| *other == tag);
        let place = known.unwrap_or_else(|| {
            let is_tagged: Vec<bool> = terrain.palette.iter().map(|&tile| defs.tiles[tile].is(tag)).collect();
            let (mut cells, mut landmarks) =
                (HierarchicalBitset::new(terrain.size), self.landmarks.borrow_mut());
            for at in terrain.size.cells().filter(|&at| is_tagged[terrain.paint(at)]) {
                cells.set(at, true);
            }
            if landmarks.len() == MAX_LANDMARKS {
                landmarks.remove(0);
            }
            landmarks.push((tag, cells));
            landmarks.len() - 1
        });
        Ref::map(self.landmarks.borrow(), |landmarks| &landmarks[place].1)
    }

    /// Each tile comes with its place in the palette.
    #[inline]
    pub fn repaint(&mut self, at: Pos, (old, was): (usize, &TileDef), (new, tile): (usize, &TileDef)) {
        if new >= self.counts.len() {
            self.counts.resize(new + 1, 0);
        }
        self.counts[old] -= 1;
        self.counts[new] += 1;
        self.repaints += 1;
        if was.opaque != tile.opaque {
            self.clear.set(at, !tile.opaque);
            self.version += 1;
        }
        if was.solid || tile.solid {
            self.ways.iter_mut().for_each(|(passes, open)| open.set(at, tile.admits(passes)));
        }
        for (tag, cells) in self.landmarks.get_mut() {
            cells.set(at, tile.is(*tag));
        }
    }
}

fn grid(terrain: &Terrain, defs: &Defs, is_open: impl Fn(&TileDef) -> bool) -> OpenGrid {
    let open: Vec<bool> = terrain.palette.iter().map(|&tile| is_open(&defs.tiles[tile])).collect();
    OpenGrid::from_fn(terrain.size, |at| open[terrain.paint(at)])
}
