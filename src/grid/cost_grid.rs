//! Dijkstra's algorithm over a whole map, from any number of cells with any values to start from.
//!
//! A cell ends with the least sum over all ways to it, each added up from its start. Rounding never makes a smaller
//! sum overtake a larger, so the order of the work cannot change a bit of the result.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::diffusion::Mesh;
use super::field::{ScalarField, held};
use super::{Movement, OpenGrid, Pos, Size, stencil};

const BANDS: usize = 1024;
/// The steps from this many slots are taken together.
const BATCH: usize = 128;

/// A value, and the slot that it is for.
type SlotValue = (f64, u32);

/// What each cell costs one traveller to enter.
#[derive(Debug)]
pub struct CostGrid {
    size: Size,
    /// By slot: the cells, with a border around them. What cannot be entered is infinite.
    costs: Vec<f64>,
    /// By slot, as `OpenGrid::sides` returns them.
    sides: Vec<u8>,
    least: f64,
    mesh: OnceCell<Mesh>,
}

impl CostGrid {
    /// Steps cost what they do in `Pathfinder::cheapest`, and `open` decides which corners are in the way.
    pub fn new(open: &OpenGrid, movement: Movement, cost: impl Fn(Pos) -> Option<f64>) -> CostGrid {
        let size = open.size();
        let slots = Size::new(size.width + 2, size.height + 2).area();
        let (costs, sides) = (vec![f64::INFINITY; slots], vec![0; slots]);
        let mut grid = CostGrid { size, costs, sides, least: f64::MAX, mesh: OnceCell::new() };
        size.cells().for_each(|at| {
            let (slot, cost) = (grid.slot(at), cost(at).unwrap_or(f64::INFINITY));
            (grid.costs[slot], grid.sides[slot]) = (cost, open.sides(at, movement));
            grid.least = if cost < grid.least { cost } else { grid.least };
        });
        grid
    }

    pub fn is_same(&self, other: &CostGrid) -> bool {
        self.sides == other.sides && self.costs == other.costs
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
        let repeat = |mesh: &Mesh, first| (1..times).fold(first, |field, _| mesh.diffuse(&field, share).0);
        let (first, is_finite) = mesh.diffuse(field, share);
        if is_finite || mesh.suits(field) {
            return repeat(mesh, first);
        }
        let own = Mesh::new(self.size, |at| is_open(at) && field.get(at).is_finite());
        repeat(&own, own.diffuse(field, share).0)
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
        let (pitch, mut band, mut offers) = (self.pitch(), vec![], vec![]);
        while work.take_band(&mut band) {
            for some in band.chunks(BATCH) {
                offers.resize(offers.len().max(8 * some.len()), (0.0, 0));
                let count = self.lower_around(some, &mut work.values, &mut offers);
                for &(offer, slot) in &offers[..count] {
                    if offer <= limit {
                        work.enqueue(slot, offer);
                    } else if work.values[slot as usize] == offer {
                        work.values[slot as usize] = ScalarField::UNREACHED;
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

    /// Offers each step from some slots. It lists the offers that are taken, and returns their count.
    #[inline(never)]
    fn lower_around(&self, slots: &[SlotValue], values: &mut [f64], taken: &mut [SlotValue]) -> usize {
        let (pitch, mut count) = (self.pitch() as u32 as usize, 0);
        for &(value, slot) in slots {
            let (span, sides) = (stencil::span(slot as usize, pitch), self.sides[slot as usize]);
            let (first, costs, values) = (span.start, &self.costs[span.clone()], &mut values[span]);
            count += stencil::offer_steps(sides, pitch, &mut taken[count..], |_, place, length| {
                let (offer, known) = (value + length * costs[place], values[place]);
                values[place] = if offer < known { offer } else { known };
                ((offer, (first + place) as u32), offer < known)
            });
        }
        count
    }
}

/// The buffers of a search, which are reused on grids of any size.
///
/// Slots wait in bands as wide as the cheapest step. So none can improve another in its band, and a band needs no sorting.
#[derive(Debug, Default)]
pub struct Wave {
    values: Vec<f64>,
    bands: Vec<Vec<SlotValue>>,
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
        self.enqueue(slot as u32, value);
    }

    #[inline(always)]
    fn enqueue(&mut self, slot: u32, value: f64) {
        match self.band_of(value) {
            Some(band) => {
                self.bands[band].push((value, slot));
                self.end = self.end.max(band + 1);
            }
            None => self.far.push(Reverse((rank(value.to_bits() as i64), slot))),
        }
    }

    /// Rounding may put a value in a band that is past.
    #[inline(always)]
    fn band_of(&self, value: f64) -> Option<usize> {
        let band = (value - self.base) * self.per_unit;
        (band < BANDS as f64).then(|| (band as u32 as usize).max(self.next))
    }

    /// Replaces a list with the lowest offers that wait and have not been bettered. It says whether any waited.
    fn take_band(&mut self, into: &mut Vec<SlotValue>) -> bool {
        loop {
            if let Some(band) = (self.next..self.end).find(|&band| !self.bands[band].is_empty()) {
                self.next = band;
                into.clear();
                into.append(&mut self.bands[band]);
                stencil::retain(into, |(value, slot)| self.values[slot as usize] == value);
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
