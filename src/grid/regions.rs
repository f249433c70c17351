//! Connected regions, which answer at once that a target cannot be reached.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bit_grid::Ones;
use super::plane::SPAN;
use super::{BitGrid, Movement, OpenGrid, Pos, Size};

/// Labelling this many cells takes about as long as one unit of a search's work.
const CELLS_PER_WORK: u64 = 32;

/// Regions are labelled only once failed searches have cost as much as labelling will. So however often
/// the terrain changes, labelling stays in proportion to the searches that it replaces.
#[derive(Debug, Default)]
pub struct LazyRegions {
    wasted: AtomicU64,
    regions: OnceLock<Regions>,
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
        self.regions.regions.get().is_some_and(|regions| {
            // A solid `from` may border on several regions, so its neighbours are asked instead.
            let beside = Movement::Four.directions().iter().map(|&step| from + step);
            let goal = regions.of(to);
            beside.filter(|&at| self.is_open(at)).all(|at| regions.of(at) != goal)
        })
    }

    pub(super) fn note_failed_search(&self, work: u64) {
        let wasted = self.regions.wasted.fetch_add(work, Relaxed) + work;
        if wasted * CELLS_PER_WORK >= self.size().area() as u64 {
            self.regions.regions.get_or_init(|| Regions::label(self));
        }
    }
}

/// A union-find over the rows' runs of open cells. No corner is ever cut, so diagonal steps join
/// nothing that straight ones do not.
#[derive(Debug)]
pub struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin, and then where the last row's end.
    rows: Vec<usize>,
}

#[derive(Debug)]
struct Run {
    start: i32,
    end: i32,
    /// Itself or an earlier run of its region; after labelling, the earliest.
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
            while self.rows[y + 1] <= index {
                y += 1;
            }
            if run.parent as usize == index {
                numbers[index] = count;
                count += 1;
            }
            (Pos::new(run.start, y as i32), (run.end - run.start) as usize, numbers[run.parent as usize])
        })
    }

    fn label(open: &OpenGrid) -> Regions {
        let Size { width, height } = open.size();
        Regions::from_edges(height, |y| {
            (0..=width).step_by(SPAN as usize).flat_map(move |x| {
                let bit = open.rows.bit(Pos::new(x, y));
                let edges = open.rows.read(bit) ^ open.rows.read(bit - 1);
                Ones(edges & ((1 << SPAN.min(width + 1 - x)) - 1)).map(move |bit| x + bit as i32)
            })
        })
    }

    /// `edges` gives the columns at which a row turns open or solid.
    fn from_edges<I: Iterator<Item = i32>>(height: i32, edges: impl Fn(i32) -> I) -> Regions {
        let mut regions = Regions { runs: Vec::new(), rows: vec![0] };
        let mut above = 0;
        for y in 0..height {
            let first = regions.runs.len();
            regions.add_row(edges(y));
            let mut below = first;
            while above < first && below < regions.runs.len() {
                let (upper, lower) = (&regions.runs[above], &regions.runs[below]);
                let upper_ends_first = upper.end < lower.end;
                if upper.start < lower.end && lower.start < upper.end {
                    let (a, b) = (regions.root(above), regions.root(below));
                    regions.runs[a.max(b)].parent = a.min(b) as u32;
                }
                *(if upper_ends_first { &mut above } else { &mut below }) += 1;
            }
            above = first;
        }
        for run in 0..regions.runs.len() {
            regions.runs[run].parent = regions.root(run) as u32;
        }
        regions
    }

    fn add_row(&mut self, edges: impl Iterator<Item = i32>) {
        let mut start = None;
        for edge in edges {
            match start.take() {
                None => start = Some(edge),
                Some(start) => self.runs.push(Run { start, end: edge, parent: self.runs.len() as u32 }),
            }
        }
        self.rows.push(self.runs.len());
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.runs[run].parent as usize != run {
            self.runs[run].parent = self.runs[self.runs[run].parent as usize].parent;
            run = self.runs[run].parent as usize;
        }
        run
    }

    /// The region of an open cell.
    fn of(&self, at: Pos) -> u32 {
        let row = &self.runs[self.rows[at.y as usize]..self.rows[at.y as usize + 1]];
        row[row.partition_point(|run| run.end <= at.x)].parent
    }
}
