//! The tiles that a script has drawn.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Map, bits};
use crate::defs::{Defs, Name};
use crate::diagnostic::Diagnostic;
use crate::grid::{BitGrid, Pos, Size};

/// With the engine's own, a level's tiles must be numbered in 16 bits.
const MAX_TILES: usize = 60_000;

pub struct Canvas {
    size: Size,
    /// What a cell is until it is drawn on.
    rock: Name,
    palette: IndexSet<Name, FxBuildHasher>,
    /// One more than each cell's place in the palette, or 0 if it has not been drawn on.
    cells: Vec<u16>,
}

impl Canvas {
    pub(super) fn new(size: Size, rock: Name) -> Canvas {
        Canvas { size, rock, palette: IndexSet::default(), cells: vec![0; size.area()] }
    }

    #[inline]
    pub fn get(&self, at: Pos) -> Option<Name> {
        let number = || usize::from(self.cells[self.size.index(at)]);
        self.size.contains(at).then(|| number().checked_sub(1).map_or(self.rock, |place| self.palette[place]))
    }

    #[inline]
    pub fn set(&mut self, at: Pos, tile: Name) -> Result<(), Diagnostic> {
        self.check_on_map(at)?;
        self.cells[self.size.index(at)] = self.number(tile)?;
        Ok(())
    }

    /// Draws the part of a rectangle that is on the map, and says how many cells that was.
    pub fn fill(&mut self, a: Pos, b: Pos, tile: Name) -> Result<usize, Diagnostic> {
        let (left, right) = (a.x.min(b.x).max(0), a.x.max(b.x).min(self.size.width - 1));
        let (top, bottom) = (a.y.min(b.y).max(0), a.y.max(b.y).min(self.size.height - 1));
        if left > right || top > bottom {
            return Ok(0);
        }
        let (number, width) = (self.number(tile)?, (right - left + 1) as usize);
        for y in top..=bottom {
            self.cells[self.size.index(Pos::new(left, y))..][..width].fill(number);
        }
        Ok(width * (bottom - top + 1) as usize)
    }

    /// The cells whose tiles pass a test.
    pub fn select(&self, test: impl Fn(Name) -> bool) -> BitGrid {
        bits::select(self.size, &self.cells, &self.tiles().map(test).collect::<Vec<_>>())
    }

    #[inline]
    pub(super) fn check_on_map(&self, at: Pos) -> Result<(), Diagnostic> {
        if self.size.contains(at) { Ok(()) } else { Err(self.off_map(at)) }
    }

    #[cold]
    fn off_map(&self, at: Pos) -> Diagnostic {
        let last = Pos::new(self.size.width - 1, self.size.height - 1);
        Diagnostic::new(format!("{at} is off the map")).help(format!("its cells are from (0, 0) to {last}"))
    }

    /// Copies what was drawn to a map's cells, except where a way has since been dug through it.
    pub(super) fn lay_over(
        &self,
        cells: &mut [u16],
        open: &BitGrid,
        defs: &Defs,
        number: impl FnMut(Name) -> u16,
    ) {
        let numbers: Vec<u16> = self.tiles().map(number).collect();
        let solid = self.select(|tile| !defs.tiles[tile].is_way());
        let dug = open.combine(&solid, |open, solid| open & solid);
        let kept: Vec<_> = dug.ones().map(|at| self.size.index(at)).map(|cell| (cell, cells[cell])).collect();
        for (cell, &drawn) in cells.iter_mut().zip(&self.cells) {
            *cell = if drawn == 0 { *cell } else { numbers[usize::from(drawn)] };
        }
        kept.into_iter().for_each(|(cell, tile)| cells[cell] = tile);
    }

    /// Takes a map's tiles. Its rock still counts as not drawn on.
    pub(super) fn copy_from(&mut self, map: &Map) -> Result<(), Diagnostic> {
        let numbers: Vec<u16> =
            map.palette.iter().map(|&tile| self.number(tile)).collect::<Result<_, _>>()?;
        let rock = self.number(self.rock)?;
        for (cell, &tile) in self.cells.iter_mut().zip(&map.cells) {
            let number = numbers[usize::from(tile)];
            *cell = if *cell == 0 && number == rock { 0 } else { number };
        }
        Ok(())
    }

    /// The tile of each number.
    fn tiles(&self) -> impl Iterator<Item = Name> {
        [self.rock].into_iter().chain(self.palette.iter().copied())
    }

    #[inline]
    fn number(&mut self, tile: Name) -> Result<u16, Diagnostic> {
        if self.palette.len() == MAX_TILES && !self.palette.contains(&tile) {
            return Err(Diagnostic::new(format!(
                "past the limit of {MAX_TILES} different tiles on one level"
            )));
        }
        Ok(self.palette.insert_full(tile).0 as u16 + 1)
    }
}
