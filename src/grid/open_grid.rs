use super::apart::LazyRegions;
use super::plane::Plane;
use super::runs::Runs;
use super::steps::{self, EAST, SOUTH, STRAIGHT};
use super::{BitGrid, Movement, Pos, Size};

/// The cells that can be walked on, or seen through, laid out for fast searches. Off the map is solid.
#[derive(Clone, Debug)]
pub struct OpenGrid {
    size: Size,
    solid_cells: usize,
    /// For each cell, the steps that lead to an open neighbour.
    around: Vec<u8>,
    /// By straight step.
    pub(super) runs: [Runs; 4],
    pub(super) regions: LazyRegions,
}

impl OpenGrid {
    /// Asks for each cell in reading order.
    pub fn from_fn(size: Size, mut open: impl FnMut(Pos) -> bool) -> OpenGrid {
        // A byte for each cell and for a border, so that whole rows can be worked on at once.
        let (width, pitch) = (size.width as usize, size.width as usize + 2);
        let mut cells = vec![0u8; pitch * (size.height as usize + 2)];
        for (y, row) in (0..size.height).zip(cells[pitch + 1..].chunks_mut(pitch)) {
            (0..size.width).zip(row).for_each(|(x, cell)| *cell = open(Pos::new(x, y)).into());
        }
        let row = |from: Pos| &cells[(from.y + 1) as usize * pitch + (from.x + 1) as usize..][..width];
        let mut around = vec![0; size.area()];
        for (y, around) in (0..).zip(around.chunks_mut(width.max(1))) {
            for step in 0..8 {
                let beside = row(Pos::new(0, y) + steps::offset(step));
                around.iter_mut().zip(beside).for_each(|(around, open)| *around |= open << step);
            }
        }
        let runs = Plane::of_rows(size, |y| row(Pos::new(0, y))).map(|open| Runs::new(size, open));
        let solid_cells = size.area() - cells.iter().map(|&open| usize::from(open)).sum::<usize>();
        OpenGrid { size, solid_cells, around, runs, regions: LazyRegions::default() }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn is_open(&self, at: Pos) -> bool {
        self.size.contains(at) && self.rows().get(at)
    }

    /// The open cells. They are copied half a word at a time, since one read gives less than a whole one.
    pub fn open_cells(&self) -> BitGrid {
        let (mut cells, rows, width) = (BitGrid::new(self.size), self.rows(), self.size.width);
        for y in 0..self.size.height {
            let row = cells.row_mut(y);
            for x in (0..width).step_by(32) {
                let bits = rows.read(rows.bit(Pos::new(x, y))) & ((1 << (width - x).min(32)) - 1);
                row[x as usize / 64] |= bits << (x % 64);
            }
        }
        cells
    }

    /// Touches only the cell and its neighbours, and does nothing off the map.
    pub fn set(&mut self, at: Pos, open: bool) {
        if !self.size.contains(at) || self.is_open(at) == open {
            return;
        }
        self.runs[EAST].open.set(at, open);
        self.solid_cells = if open { self.solid_cells - 1 } else { self.solid_cells + 1 };
        self.derive(at);
        for &step in Movement::Eight.directions() {
            if self.size.contains(at + step) {
                self.derive(at + step);
            }
        }
        if open {
            self.note_opened(at);
        }
    }

    pub fn all_open(&self) -> bool {
        self.solid_cells == 0
    }

    /// Whether the step ends on an open cell and cuts no corner.
    #[inline]
    pub fn can_step(&self, from: Pos, step: Pos) -> bool {
        let to = Pos::new(from.x.saturating_add(step.x), from.y.saturating_add(step.y));
        self.is_open(to)
            && (!step.is_diagonal()
                || self.is_open(Pos::new(to.x, from.y)) && self.is_open(Pos::new(from.x, to.y)))
    }

    /// The steps that can be taken from a cell on the map: a bit for each of the movement's directions.
    #[inline]
    pub fn steps_from(&self, at: Pos, movement: Movement) -> u8 {
        steps::exits(self.around(self.size.index(at))) & steps::allowed(movement)
    }

    /// The cells on the map that are one step from a cell and behind no corner, open or not.
    pub fn uncut_neighbours(&self, at: Pos, movement: Movement) -> impl Iterator<Item = Pos> {
        let all = steps::each(self.uncut(at, movement)).map(move |step| at + steps::offset(step));
        all.filter(|&next| self.size.contains(next))
    }

    /// A byte for each cell. Two grids of one size have the same corners if these are equal.
    pub fn neighbourhoods(&self) -> &[u8] {
        &self.around
    }

    /// The steps from the cell with this index that lead to an open neighbour.
    #[inline]
    pub(super) fn around(&self, cell: usize) -> u8 {
        self.around[cell]
    }

    /// The steps from a cell on the map that cut no corner, wherever they lead.
    #[inline]
    pub(super) fn uncut(&self, at: Pos, movement: Movement) -> u8 {
        (STRAIGHT | steps::between(self.around(self.size.index(at)))) & steps::allowed(movement)
    }

    /// The straight steps from a cell on the map that a diagonal one may pass between.
    #[inline]
    pub(super) fn sides(&self, at: Pos, movement: Movement) -> u8 {
        self.around(self.size.index(at)) & if movement == Movement::Four { 0 } else { STRAIGHT }
    }

    #[inline]
    pub(super) fn rows(&self) -> &Plane {
        &self.runs[EAST].open
    }

    #[inline]
    pub(super) fn columns(&self) -> &Plane {
        &self.runs[SOUTH].open
    }

    /// Works out what a cell stores about its neighbourhood, from the rows.
    fn derive(&mut self, at: Pos) {
        let rows = [-1, 0, 1].map(|dy| self.rows().read(self.rows().bit(at + Pos::new(-1, dy))) as u8);
        let open = |step: Pos| rows[(step.y + 1) as usize] >> (step.x + 1) & 1;
        let around = (0..8).fold(0, |around, step| around | open(steps::offset(step)) << step);
        self.around[self.size.index(at)] = around;
        for (step, runs) in self.runs.iter_mut().enumerate() {
            runs.set(at, open(Pos::ZERO) == 1, steps::forced(step, around) != 0);
        }
    }
}
