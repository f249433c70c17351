//! A level while it is being generated.

use indexmap::IndexSet;

use super::canvas::Canvas;
use super::{FloorPlan, Map, Placement, RoomKind, bits};
use crate::defs::{Defs, Generator, Name, Shape};
use crate::grid::{BitGrid, Pos, Size};

/// Is shown the site as each named step ends.
pub type StepObserver<'a> = dyn FnMut(&'static str, &Site) + 'a;

#[derive(Clone)]
pub struct Site<'a> {
    pub defs: &'a Defs,
    pub generator: &'a Generator,
    pub size: Size,
    /// What a script has drawn.
    pub canvas: Option<&'a Canvas>,
    /// Its solid cells that are not plain wall or rock, such as water. They are dug only if there is no other way.
    pub firm: BitGrid,
    /// The ways through: floor, doors and stairs.
    pub open: BitGrid,
    /// The cells of vaults.
    pub built: BitGrid,
    /// The cells that may be dug if need be: all but the level's edge and vaults that forbid it.
    pub diggable: BitGrid,
    /// Tiles other than the plain floor, wall and rock. A later one covers an earlier.
    pub features: Vec<(Pos, Name)>,
    /// The cells that were dug to join rooms.
    pub paths: Vec<Pos>,
    /// The doors in the edges of vaults.
    pub entrances: Vec<Pos>,
    /// What the room that holds each of these cells is. Any other is a cave.
    pub kinds: Vec<(Pos, RoomKind)>,
    pub plan: FloorPlan,
    pub placements: Vec<Placement>,
    pub start: Option<Pos>,
    pub stairs: Option<Pos>,
}

impl<'a> Site<'a> {
    pub fn new(defs: &'a Defs, generator: &'a Generator) -> Site<'a> {
        let size = generator.size;
        Site {
            defs,
            generator,
            size,
            canvas: None,
            firm: BitGrid::new(size),
            open: BitGrid::new(size),
            built: BitGrid::new(size),
            diggable: bits::inside(size),
            features: vec![],
            paths: vec![],
            entrances: vec![],
            kinds: vec![],
            plan: FloorPlan::default(),
            placements: vec![],
            start: None,
            stairs: None,
        }
    }

    /// Where a generator may put floor: not on the edge, in a vault or against what is open already.
    pub fn vacant(&self) -> BitGrid {
        let taken = bits::grown(&self.open).combine(&self.built, |near, built| near | built);
        let taken = taken.combine(&self.firm, |taken, firm| taken | firm);
        self.diggable.combine(&taken, |diggable, taken| diggable & !taken)
    }

    /// The open cells outside vaults.
    pub fn floor(&self) -> BitGrid {
        self.open.combine(&self.built, |open, built| open & !built)
    }

    /// Digs a chamber if the params left next to no floor, so that there is room for a start and stairs.
    pub fn ensure_floor(&mut self) {
        if self.floor().count() >= 4 {
            return;
        }
        // Vaults keep two cells from the edge, so the corner is free if the centre is not.
        let reach = Pos::new(2, 2);
        let is_clear = |at: Pos| self.built.ones_in(at - reach, at + reach).next().is_none();
        let centre = Some(self.size.centre()).filter(|&at| is_clear(at)).unwrap_or(Pos::new(3, 3));
        for at in self.diggable.ones_in(centre - reach, centre + reach).filter(|&at| !self.built.get(at)) {
            self.open.set(at, true);
        }
        let corner = Some(centre - reach).filter(|&at| self.open.get(at));
        self.kinds.extend(corner.map(|at| (at, RoomKind::Shaped(Shape::Rectangle))));
    }

    /// Draws the borders, and lays the features over them.
    pub fn into_map(self) -> Map {
        let (size, tiles) = (self.size, self.generator.tiles);
        let mut palette = IndexSet::new();
        let mut number = |tile: Name| palette.insert_full(tile).0 as u16;
        let [rock, wall, floor] = [tiles.rock, tiles.wall, tiles.floor].map(&mut number);
        let mut cells = vec![rock; size.area()];
        let mut paint = |grid: &BitGrid, tile: u16| bits::paint(grid, &mut cells, tile);
        if wall != rock {
            paint(&bits::grown(&self.open).combine(&self.open, |near, open| near & !open), wall);
        }
        paint(&self.open, floor);
        if let Some(canvas) = self.canvas {
            canvas.lay_over(&mut cells, &self.open, self.defs, &mut number);
        }
        for (at, tile) in self.features {
            cells[size.index(at)] = number(tile);
        }
        let Site { start, stairs, placements, plan, .. } = self;
        Map { size, palette: palette.into_iter().collect(), cells, start, stairs, placements, plan }
    }
}
