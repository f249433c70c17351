//! Bit grids derived from the terrain, for sight and paths.

use super::Terrain;
use crate::defs::{Defs, Name, TileDef};
use crate::grid::{OpenGrid, Pos};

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
}

impl Ground {
    pub fn new(terrain: &Terrain, defs: &Defs) -> Ground {
        let mut counts = vec![0; terrain.palette.len()];
        terrain.cells.iter().for_each(|&paint| counts[usize::from(paint)] += 1);
        let ways = vec![(vec![], grid(terrain, defs, |tile| !tile.solid))];
        Ground { clear: grid(terrain, defs, |tile| !tile.opaque), version: 0, ways, counts }
    }

    /// Makes the grid for those who pass these tags, if it is the first of them.
    pub fn admit(&mut self, passes: &[Name], terrain: &Terrain, defs: &Defs) {
        if self.ways.iter().all(|(other, _)| other != passes) {
            self.ways.push((passes.to_vec(), grid(terrain, defs, |tile| tile.admits(passes))));
        }
    }

    /// The cells open to a thing on this level that passes these tags.
    pub fn ways(&self, passes: &[Name]) -> &OpenGrid {
        &self.ways.iter().find(|(other, _)| other == passes).unwrap_or(&self.ways[0]).1
    }

    pub fn repaint(&mut self, at: Pos, old: usize, new: usize, tile: &TileDef) {
        self.counts.resize(self.counts.len().max(new + 1), 0);
        self.counts[old] -= 1;
        self.counts[new] += 1;
        if self.clear.is_open(at) == tile.opaque {
            self.clear.set(at, !tile.opaque);
            self.version += 1;
        }
        self.ways.iter_mut().for_each(|(passes, open)| open.set(at, tile.admits(passes)));
    }
}

fn grid(terrain: &Terrain, defs: &Defs, is_open: impl Fn(&TileDef) -> bool) -> OpenGrid {
    let open: Vec<bool> = terrain.palette.iter().map(|&tile| is_open(&defs.tiles[tile])).collect();
    OpenGrid::from_fn(terrain.size, |at| open[terrain.paint(at)])
}
