//! The level shrunk to fit.

use rustc_hash::FxHashMap;

use super::layers::Light;
use super::picture::{Cell, Picture};
use crate::grid::{Pos, Size};
use crate::sim::World;

/// Which cells of the level each cell of a picture stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overview {
    /// The level's cell at the top left.
    pub origin: Pos,
    /// How many of the level's cells go into one.
    pub block: Size,
    size: Size,
}

impl Overview {
    /// All that the light shows, as large as fits. Each step of `zoom` doubles that, around `focus`.
    pub fn new(world: &World, light: Light, size: Size, zoom: u32, focus: Pos) -> Overview {
        let (corner, extent) = light.extent(world);
        let per_cell = |cells: i32, room: i32| ((cells - 1) / room.max(1) / (1 << zoom)) + 1;
        let block = Size::new(per_cell(extent.width, size.width), per_cell(extent.height, size.height));
        let start = |corner: i32, extent: i32, focus: i32, shown: i32| match extent - shown {
            spare @ ..=0 => corner + spare / 2,
            spare => (focus - shown / 2).clamp(corner, corner + spare),
        };
        let origin = Pos::new(
            start(corner.x, extent.width, focus.x, block.width * size.width),
            start(corner.y, extent.height, focus.y, block.height * size.height),
        );
        Overview { origin, block, size }
    }

    /// The picture's cell that stands for one of the level's.
    pub fn place(&self, at: Pos) -> Pos {
        let offset = at - self.origin;
        Pos::new(offset.x.div_euclid(self.block.width), offset.y.div_euclid(self.block.height))
    }

    /// Each block shows the look of which it has the largest share. So what is rare always shows, and walls and
    /// floor each show where there is more of them than usual.
    pub fn draw(&self, world: &World, light: Light) -> Picture {
        let look = |cell: &Cell| (cell.glyph, cell.color);
        let tally = |at: Pos| {
            let corner = self.origin + Pos::new(at.x * self.block.width, at.y * self.block.height);
            let mut found: Vec<(Cell, u32)> = vec![];
            let cells = self.block.cells().map(|offset| light.cell(world, corner + offset));
            for cell in cells.filter(|cell| *cell != Cell::BLANK) {
                match found.iter_mut().find(|(other, _)| look(other) == look(&cell)) {
                    Some((_, count)) => *count += 1,
                    None => found.push((cell, 1)),
                }
            }
            found
        };
        let blocks: Vec<_> = self.size.cells().map(tally).collect();
        let mut totals = FxHashMap::<_, u32>::default();
        blocks.iter().flatten().for_each(|(cell, count)| *totals.entry(look(cell)).or_default() += count);
        let share = |(cell, count): &(Cell, u32)| f64::from(*count) / f64::from(totals[&look(cell)]);
        let player = world.player().map(|player| world.pos(player));
        Picture::from_fn(self.size, |at| match player.filter(|&player| self.place(player) == at) {
            Some(player) => light.cell(world, player),
            None => {
                let found = blocks[self.size.index(at)].iter();
                found.max_by(|a, b| share(a).total_cmp(&share(b))).map_or(Cell::BLANK, |it| it.0)
            }
        })
    }
}
