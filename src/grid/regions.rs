//! Connected regions of open cells.

use std::collections::BTreeMap;
use std::ops::Range;

use super::bit_grid::Ones;
use super::plane::SPAN;
use super::{BitGrid, OpenGrid, Pos, Sets, Size};

/// A union-find over the rows' runs of open cells. No corner is ever cut, so diagonal steps join
/// nothing that straight ones do not.
#[derive(Debug)]
pub struct Regions {
    runs: Vec<Range<i32>>,
    sets: Sets,
    /// Where each row's runs begin, and then where the last row's end.
    rows: Vec<usize>,
    /// The runs of cells that opened after labelling.
    opened: BTreeMap<Pos, usize>,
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
            let earlier = self.sets.earlier(index);
            numbers[index] = earlier.map_or(count, |earlier| numbers[earlier]);
            count += usize::from(earlier.is_none());
            (Pos::new(run.start, y as i32), run.len(), numbers[index])
        })
    }

    pub(super) fn label(open: &OpenGrid) -> Regions {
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
        let mut regions = Regions { runs, sets: Sets::default(), rows, opened: BTreeMap::new() };
        let mut above = 0;
        for y in 0..height {
            let first = regions.runs.len();
            regions.add_row(edges(y));
            let mut below = first;
            while above < first && below < regions.runs.len() {
                let (upper, lower) = (&regions.runs[above], &regions.runs[below]);
                let upper_ends_first = upper.end < lower.end;
                if upper.start < lower.end && lower.start < upper.end {
                    regions.sets.join([above, below]);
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
            Some(start) => self.runs.push(start..edge),
        });
        self.rows.push(self.runs.len());
        self.sets.grow(self.runs.len());
    }

    pub(super) fn join(&mut self, cells: [Pos; 2]) {
        let regions = cells.map(|at| self.of(at));
        self.sets.join(regions);
    }

    /// The region of an open cell. One that is in no run yet becomes a region by itself.
    pub(super) fn of(&mut self, at: Pos) -> usize {
        let row = self.rows[at.y as usize]..self.rows[at.y as usize + 1];
        let mut run = row.start + self.runs[row.clone()].partition_point(|run| run.end <= at.x);
        if run == row.end || self.runs[run].start > at.x {
            run = *self.opened.entry(at).or_insert(self.runs.len());
            if run == self.runs.len() {
                self.runs.push(at.x..at.x + 1);
                self.sets.grow(self.runs.len());
            }
        }
        self.sets.first(run)
    }
}
