//! Dijkstra's algorithm over a whole map, from any number of cells with any values to start from.
//!
//! A cell ends with the least sum over all ways to it, each added up from its start. Rounding never makes a smaller
//! sum overtake a larger, so the order of the work cannot change a bit of the result.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::diffusion::Mesh;
use super::field::{ScalarField, held};
use super::{Movement, OpenGrid, Pos, Size, steps};

const BANDS: usize = 1024;

/// What each cell costs one traveller to enter.
#[derive(Debug)]
pub struct CostGrid {
    size: Size,
    /// By slot: the cells, with a border around them. What cannot be entered is infinite.
    costs: Vec<f64>,
    /// By slot, the steps that cut no corner.
    steps: Vec<u8>,
    least: f64,
    mesh: OnceCell<Mesh>,
}

impl CostGrid {
    /// Steps cost what they do in `Pathfinder::cheapest`, and `open` decides which corners are in the way.
    pub fn new(open: &OpenGrid, movement: Movement, cost: impl Fn(Pos) -> Option<f64>) -> CostGrid {
        let size = open.size();
        let slots = Size::new(size.width + 2, size.height + 2).area();
        let (costs, steps) = (vec![f64::INFINITY; slots], vec![0; slots]);
        let mut grid = CostGrid { size, costs, steps, least: f64::MAX, mesh: OnceCell::new() };
        size.cells().for_each(|at| {
            let (slot, cost) = (grid.slot(at), cost(at).unwrap_or(f64::INFINITY));
            (grid.costs[slot], grid.steps[slot]) = (cost, open.uncut(at, movement));
            grid.least = if cost < grid.least { cost } else { grid.least };
        });
        grid
    }

    pub fn is_same(&self, other: &CostGrid) -> bool {
        self.steps == other.steps && self.costs == other.costs
    }

    /// The cost of the cheapest way from any source, plus what that source starts at, as far as `limit`.
    /// A source need not be open. One off the map is ignored.
    pub fn distances(&self, sources: &[(Pos, f64)], limit: f64, work: &mut Wave) -> ScalarField {
        work.reset(self);
        let sources = sources.iter().filter(|&&(at, start)| self.size.contains(at) && start <= limit);
        work.base = sources.clone().fold(f64::INFINITY, |least, source| least.min(held(source.1)));
        for (slot, start) in sources.map(|&(at, start)| (self.slot(at), held(start))) {
            if start < work.values[slot] {
                work.lower(slot, start);
            }
        }
        self.spread(limit, work)
    }

    /// Lowers each cell to a neighbour's value plus the step from there. A cell that cannot be entered takes no part.
    pub fn relax(&self, field: &ScalarField, work: &mut Wave) -> ScalarField {
        work.reset(self);
        work.base = field.lowest().map_or(0.0, |(_, value)| value);
        for (y, row) in (0..).zip(field.values().chunks(self.size.width as usize)) {
            for (slot, &value) in (self.slot(Pos::new(0, y))..).zip(row) {
                work.values[slot] = value;
                if value.is_finite() && self.costs[slot].is_finite() {
                    work.lower(slot, value);
                }
            }
        }
        self.spread(f64::INFINITY, work)
    }

    /// Each cell gives an eighth of `share` to each neighbour, `times` times. Walls and cells out of reach take no part.
    pub fn diffuse(&self, field: &ScalarField, share: f64, times: u32) -> ScalarField {
        let is_open = |at| self.costs[self.slot(at)].is_finite();
        let mesh = self.mesh.get_or_init(|| Mesh::new(self.size, is_open));
        let own =
            (!mesh.suits(field)).then(|| Mesh::new(self.size, |at| is_open(at) && field.get(at).is_finite()));
        let mesh = own.as_ref().unwrap_or(mesh);
        (1..times).fold(mesh.diffuse(field, share), |field, _| mesh.diffuse(&field, share))
    }

    #[inline(always)]
    fn pitch(&self) -> usize {
        self.size.width as usize + 2
    }

    #[inline(always)]
    fn slot(&self, at: Pos) -> usize {
        (at.y as usize + 1) * self.pitch() + at.x as usize + 1
    }

    fn spread(&self, limit: f64, work: &mut Wave) -> ScalarField {
        let (pitch, mut band) = (self.pitch(), vec![]);
        let strides: [isize; 8] = std::array::from_fn(|step| steps::stride(step, Size::new(pitch as i32, 0)));
        while work.take_band(&mut band) {
            for (value, slot) in band.drain(..).map(|(value, slot)| (value, slot as usize)) {
                if work.values[slot] != value {
                    continue;
                }
                // Few neighbours can be improved, and finding them takes no branch.
                let (costs, values) = (around(&self.costs, slot, pitch), around(&work.values, slot, pitch));
                let mut better = 0;
                for step in 0..8 {
                    better |= u8::from(value + steps::length(step) * costs[step] < values[step]) << step;
                }
                for step in steps::each(better & self.steps[slot]) {
                    let to = slot.wrapping_add_signed(strides[step]);
                    let offer = value + steps::length(step) * self.costs[to];
                    if offer <= limit {
                        work.lower(to, offer);
                    }
                }
            }
        }
        let width = self.size.width as usize;
        ScalarField::written(self.size, |all| {
            for (row, slots) in all.chunks_mut(width).zip(work.values[pitch + 1..].chunks(pitch)) {
                row.copy_from_slice(&slots[..width]);
            }
        })
    }
}

/// A slot's neighbours, by step.
#[inline(always)]
fn around(all: &[f64], slot: usize, pitch: usize) -> [f64; 8] {
    let row = |middle: usize| *all[middle - 1..].first_chunk::<3>().expect("there is a border");
    let (above, level, below) = (row(slot - pitch), row(slot), row(slot + pitch));
    [level[2], below[1], level[0], above[1], below[2], below[0], above[0], above[2]]
}

/// The buffers of a search, which are reused on grids of any size.
///
/// Slots wait in bands as wide as the cheapest step. So none can improve another in its band, and a band needs no sorting.
#[derive(Debug, Default)]
pub struct Wave {
    values: Vec<f64>,
    bands: Vec<Vec<(f64, u32)>>,
    /// Where the first band begins, and how many bands there are to a cost of 1.
    base: f64,
    per_unit: f64,
    /// The bands from `next` on may hold anything, and those from `end` on do not.
    next: usize,
    end: usize,
    /// The slots that are beyond the last band, by [`rank`].
    far: BinaryHeap<Reverse<(i64, u32)>>,
}

impl Wave {
    fn reset(&mut self, grid: &CostGrid) {
        self.values.clear();
        self.values.resize(grid.costs.len(), ScalarField::UNREACHED);
        self.bands.resize(BANDS, vec![]);
        (self.per_unit, self.next, self.end) = (1.0 / grid.least, 0, 0);
    }

    #[inline(always)]
    fn lower(&mut self, slot: usize, value: f64) {
        self.values[slot] = value;
        match self.band_of(value) {
            Some(band) => {
                self.bands[band].push((value, slot as u32));
                self.end = self.end.max(band + 1);
            }
            None => self.far.push(Reverse((rank(value.to_bits() as i64), slot as u32))),
        }
    }

    /// Rounding may put a value in a band that is past.
    #[inline(always)]
    fn band_of(&self, value: f64) -> Option<usize> {
        let band = (value - self.base) * self.per_unit;
        (band < BANDS as f64).then(|| (band as u32 as usize).max(self.next))
    }

    /// Moves the lowest slots that wait into an empty list, unless there are none.
    fn take_band(&mut self, into: &mut Vec<(f64, u32)>) -> bool {
        loop {
            if let Some(band) = (self.next..self.end).find(|&band| !self.bands[band].is_empty()) {
                self.next = band;
                into.append(&mut self.bands[band]);
                // Or each band would keep the room of the largest that it ever was.
                self.bands[band].shrink_to(1024);
                return true;
            }
            let Some((base, _)) = self.nearest_far() else { return false };
            (self.base, self.next, self.end) = (base, 0, 0);
            while let Some((value, slot)) = self.nearest_far().filter(|it| self.band_of(it.0).is_some()) {
                self.far.pop();
                if self.values[slot] == value {
                    self.lower(slot, value);
                }
            }
        }
    }

    fn nearest_far(&self) -> Option<(f64, usize)> {
        self.far.peek().map(|&Reverse((key, slot))| (f64::from_bits(rank(key) as u64), slot as usize))
    }
}

/// Turns the bits of a float into a number that sorts as it does, and back.
fn rank(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}
