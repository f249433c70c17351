//! Connected regions, which answer at once that a target cannot be reached.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bit_grid::Ones;
use super::plane::SPAN;
use super::{BitGrid, Movement, OpenGrid, Pos, Size};

/// Labelling goes a word at a time, so this many cells count as one unit of a search's work.
const CELLS_PER_WORK: u64 = 32;

/// Regions that may be too large but never too small, so cells in different ones are certainly apart.
///
/// Opening a cell joins regions at once. Closing one is ignored, and regions are labelled afresh only when
/// failed searches have cost as much as that will. So a change never causes a pass over the map.
#[derive(Debug, Default)]
pub struct LazyRegions(Mutex<Cache>);

#[derive(Debug, Default)]
struct Cache {
    /// The work of failed searches since the last labelling.
    wasted: u64,
    regions: Option<Regions>,
}

/// A copy starts afresh, since no result depends on the cache.
impl Clone for LazyRegions {
    fn clone(&self) -> LazyRegions {
        LazyRegions::default()
    }
}

impl OpenGrid {
    /// Whether it is already known that no path leads from a cell on the map to another, open one.
    pub(super) fn known_apart(&self, from: Pos, to: Pos) -> bool {
        self.cache().regions.as_mut().is_some_and(|regions| {
            // A solid `from` may border on several regions, so its neighbours are asked instead.
            let goal = regions.of(to);
            self.open_beside(from).all(|at| regions.of(at) != goal)
        })
    }

    pub(super) fn note_failed_search(&self, work: u64) {
        let mut cache = self.cache();
        cache.wasted += work;
        if cache.wasted * CELLS_PER_WORK >= self.size().area() as u64 {
            *cache = Cache { wasted: 0, regions: Some(Regions::label(self)) };
        }
    }

    pub(super) fn note_opened(&self, at: Pos) {
        if let Some(regions) = &mut self.cache().regions {
            for beside in self.open_beside(at) {
                let (a, b) = (regions.of(at), regions.of(beside));
                regions.join(a, b);
            }
        }
    }

    fn open_beside(&self, at: Pos) -> impl Iterator<Item = Pos> {
        Movement::Four.directions().iter().map(move |&step| at + step).filter(|&at| self.is_open(at))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.regions.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A union-find over the rows' runs of open cells. No corner is ever cut, so diagonal steps join
/// nothing that straight ones do not.
#[derive(Debug)]
pub struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin, and then where the last row's end.
    rows: Vec<usize>,
    /// The runs of cells that opened after labelling.
    opened: BTreeMap<Pos, usize>,
}

#[derive(Debug)]
struct Run {
    start: i32,
    end: i32,
    /// Itself or an earlier run of its region.
    parent: u32,
}

impl Regions {
    /// The regions of the true cells.
    pub fn of_bits(grid: &BitGrid) -> Regions {
        Regions::from_edges(grid.size().height, |y| {
            let mut carry = 0;
            grid.row(y).iter().chain(&[0]).zip((0..).step_by(64)).flat_map(move |(&word, x)| {
                let before = word << 1 | std::mem::replace(&mut carry, word >> 63);
                Ones(word ^ before).map(move |bit| x + bit as i32)
            })
        })
    }

    /// Each run's first cell, length and region. Regions count from 0, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Pos, usize, usize)> {
        let (mut numbers, mut count, mut y) = (vec![0; self.runs.len()], 0, 0);
        self.runs.iter().enumerate().map(move |(index, run)| {
            y += usize::from(self.rows[y + 1] <= index);
            while self.rows[y + 1] <= index {
                y += 1;
            }
            let is_first = run.parent as usize == index;
            numbers[index] = if is_first { count } else { numbers[run.parent as usize] };
            count += usize::from(is_first);
            (Pos::new(run.start, y as i32), (run.end - run.start) as usize, numbers[index])
        })
    }

    fn label(open: &OpenGrid) -> Regions {
        let Size { width, height } = open.size();
        Regions::from_edges(height, |y| {
            (0..=width).step_by(SPAN as usize).flat_map(move |x| {
                let bit = open.rows().bit(Pos::new(x, y));
                let edges = open.rows().read(bit) ^ open.rows().read(bit - 1);
                Ones(edges & ((1 << SPAN.min(width + 1 - x)) - 1)).map(move |bit| x + bit as i32)
            })
        })
    }

    /// `edges` gives the columns at which a row turns open or solid.
    fn from_edges<I: Iterator<Item = i32>>(height: i32, edges: impl Fn(i32) -> I) -> Regions {
        let (runs, mut rows) =
            (Vec::with_capacity(8 * height as usize), Vec::with_capacity(height as usize + 1));
        rows.push(0);
        let mut regions = Regions { runs, rows, opened: BTreeMap::new() };
        let mut above = 0;
        for y in 0..height {
            let first = regions.runs.len();
            regions.add_row(edges(y));
            let mut below = first;
            while above < first && below < regions.runs.len() {
                let (upper, lower) = (&regions.runs[above], &regions.runs[below]);
                let upper_ends_first = upper.end < lower.end;
                if upper.start < lower.end && lower.start < upper.end {
                    regions.join(above, below);
                }
                *(if upper_ends_first { &mut above } else { &mut below }) += 1;
            }
            above = first;
        }
        regions
    }

    fn add_row(&mut self, edges: impl Iterator<Item = i32>) {
        let mut start = None;
        edges.for_each(|edge| match start.take() {
            None => start = Some(edge),
            Some(start) => self.runs.push(Run { start, end: edge, parent: self.runs.len() as u32 }),
        });
        self.rows.push(self.runs.len());
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.runs[a.max(b)].parent = a.min(b) as u32;
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.runs[run].parent as usize != run {
            self.runs[run].parent = self.runs[self.runs[run].parent as usize].parent;
            run = self.runs[run].parent as usize;
        }
        run
    }

    /// The region of an open cell. One that is in no run yet becomes a region by itself.
    fn of(&mut self, at: Pos) -> usize {
        let row = self.rows[at.y as usize]..self.rows[at.y as usize + 1];
        let mut run = row.start + self.runs[row.clone()].partition_point(|run| run.end <= at.x);
        if run == row.end || self.runs[run].start > at.x {
            run = *self.opened.entry(at).or_insert(self.runs.len());
            if run == self.runs.len() {
                self.runs.push(Run { start: at.x, end: at.x + 1, parent: run as u32 });
            }
        }
        self.root(run)
    }
}
