//! Symmetric shadowcasting, a word of cells at a time.
//!
//! Each quadrant is a stack of lines at growing depth. A cell is seen when the ray to its centre, nudged
//! to one side or the other, crosses every nearer line in a clear cell. That reads the same from both ends.

use super::bit_grid::Ones;
use super::plane::{Plane, SPAN};
use super::{MAX_SIDE, OpenGrid, Pos};

/// Slopes are fixed-point numbers with this many bits of fraction.
const FRACTION: u32 = 32;
const ONE: i64 = 1 << FRACTION;
/// More than a slope's rounding error at any depth, and less than the gap between a ray and a cell's edge
/// or centre that it misses. So ties come out as they would with exact fractions.
const NUDGE: i64 = ONE >> 16;

/// For each quadrant, the step to its next line and the step along a line.
const AXES: [(Pos, Pos); 4] = [
    (Pos::new(0, -1), Pos::new(1, 0)),
    (Pos::new(0, 1), Pos::new(1, 0)),
    (Pos::new(-1, 0), Pos::new(0, 1)),
    (Pos::new(1, 0), Pos::new(0, 1)),
];

/// A field of view, which reuses its buffers.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// Where the last look was from, if that was on the map.
    from: Option<Pos>,
    /// For each depth up to the radius, how far the disc extends to either side.
    disc: Vec<i32>,
    quadrants: [Quadrant; 4],
    beams: Vec<Beam>,
}

/// The rays between two slopes, which have yet to cross the line at `depth`.
#[derive(Clone, Copy, Debug)]
struct Beam {
    depth: i32,
    start: i64,
    end: i64,
}

#[derive(Clone, Debug, Default)]
struct Quadrant {
    /// The columns that are both on the map and within the radius. The viewer's is 0.
    first: i32,
    last: i32,
    words_per_line: usize,
    /// The lines from depth 1 to at least the deepest that light has reached.
    words: Vec<BitLine>,
}

/// `SPAN` cells of a line.
#[derive(Clone, Copy, Debug, Default)]
struct BitLine {
    seen: u64,
    shown: u64,
}

impl Sight {
    /// Finds what is visible from a cell, which may be opaque, within dx² + dy² ≤ r² + r. From off the
    /// map nothing is.
    pub fn look(&mut self, clear: &OpenGrid, from: Pos, radius: i32) {
        let (size, radius) = (clear.size(), radius.clamp(0, 2 * MAX_SIDE));
        self.from = size.contains(from).then_some(from);
        if self.from.is_none() {
            return;
        }
        if self.disc.len() != radius as usize + 1 {
            self.measure_disc(radius);
        }
        // The steps that can be taken in a direction without leaving the map or the radius.
        let room = |step: Pos| {
            let edge =
                if step.x + step.y > 0 { Pos::new(size.width - 1, size.height - 1) } else { Pos::ZERO };
            (edge - from).dot(step).min(radius)
        };
        for (quadrant, (out, along)) in self.quadrants.iter_mut().zip(AXES) {
            let plane = if along.x == 1 { clear.rows() } else { clear.columns() };
            (quadrant.first, quadrant.last) = (-room(-along), room(along));
            let disc = &self.disc[..=room(out) as usize];
            quadrant.cast(plane, plane.bit(from), plane.stride(out), disc, &mut self.beams);
        }
    }

    /// Whether the cell's centre is in view. Between any two cells the answer is the same both ways.
    #[inline]
    pub fn sees(&self, at: Pos) -> bool {
        self.lit(at, |word| word.seen)
    }

    /// Whether the cell is seen, or is opaque and partly lit, so that a room shows all its walls.
    #[inline]
    pub fn shows(&self, at: Pos) -> bool {
        self.lit(at, |word| word.shown)
    }

    /// Each cell that `shows`, once: the viewer's, then those to the north, south, west and east.
    pub fn shown(&self) -> impl Iterator<Item = Pos> {
        self.from.into_iter().flat_map(move |from| {
            let others = self.quadrants.iter().zip(AXES).flat_map(move |(quadrant, (out, along))| {
                let cells = quadrant.shown().map(move |(depth, column)| out * depth + along * column);
                // Two quadrants share each diagonal, and either may light a wall on it.
                cells.filter(move |&gap| {
                    out.x == 0
                        || gap.x.abs() != gap.y.abs()
                        || !self.lit_north_or_south(gap, |word| word.shown)
                })
            });
            std::iter::once(from).chain(others.map(move |gap| from + gap))
        })
    }

    #[inline]
    fn lit(&self, at: Pos, layer: impl Fn(&BitLine) -> u64 + Copy) -> bool {
        let Some(from) = self.from else { return false };
        let gap = Pos::new(at.x.saturating_sub(from.x), at.y.saturating_sub(from.y));
        gap == Pos::ZERO
            || self.lit_north_or_south(gap, layer)
            || self.quadrants[2 + usize::from(gap.x > 0)].lit(gap.x.unsigned_abs(), gap.y, layer)
    }

    #[inline]
    fn lit_north_or_south(&self, gap: Pos, layer: impl Fn(&BitLine) -> u64) -> bool {
        self.quadrants[usize::from(gap.y > 0)].lit(gap.y.unsigned_abs(), gap.x, layer)
    }

    fn measure_disc(&mut self, radius: i32) {
        let mut column = radius;
        self.disc.clear();
        self.disc.extend((0..=radius).map(|depth| {
            while !Pos::ZERO.within(Pos::new(column, depth), radius) {
                column -= 1;
            }
            column
        }));
    }
}

impl Quadrant {
    /// Lights the quadrant whose viewer is at bit `origin` of the plane, and whose lines are `stride` apart.
    fn cast(&mut self, clear: &Plane, origin: i32, stride: i32, disc: &[i32], beams: &mut Vec<Beam>) {
        self.words_per_line = ((self.last - self.first) / SPAN + 1) as usize;
        self.words.clear();
        if self.words_per_line > 1 {
            return self.cast_from::<false>(1, clear, origin, stride, disc, beams);
        }
        self.words.resize(disc.len() - 1, BitLine::default());
        // Until the first wall, all is in view and there are no slopes to work out.
        for ((word, &reach), depth) in self.words.iter_mut().zip(&disc[1..]).zip(1..) {
            let reach = reach.min(depth);
            let (low, high) = ((-reach).max(self.first), reach.min(self.last));
            let all = (2 << (high - self.first)) - (1 << (low - self.first));
            if clear.read(origin + stride * depth + self.first) & all != all {
                return self.cast_from::<true>(depth, clear, origin, stride, disc, beams);
            }
            *word = BitLine { seen: all, shown: all };
        }
    }

    /// `NARROW` says that a line is one word, as it is up to a radius of 27.
    #[inline]
    fn cast_from<const NARROW: bool>(
        &mut self,
        depth: i32,
        clear: &Plane,
        origin: i32,
        stride: i32,
        disc: &[i32],
        beams: &mut Vec<Beam>,
    ) {
        let mut next = Some(Beam { depth, start: -ONE, end: ONE });
        while let Some(beam) = next.take().or_else(|| beams.pop()) {
            if let Some(&reach) = disc.get(beam.depth as usize) {
                next = self.cross::<NARROW>(beam, clear, origin + stride * beam.depth, reach, beams);
            }
        }
    }

    /// Lights one line, and splits the beam at its walls. The last part is returned, and the rest pushed.
    #[inline]
    fn cross<const NARROW: bool>(
        &mut self,
        beam: Beam,
        clear: &Plane,
        middle: i32,
        reach: i32,
        beams: &mut Vec<Beam>,
    ) -> Option<Beam> {
        let Beam { depth, start, end } = beam;
        let floor = |fixed: i64| (fixed >> FRACTION) as i32;
        let (left, right) = (start * i64::from(depth), end * i64::from(depth));
        let low = floor(left + ONE / 2 + NUDGE).max(-reach).max(self.first);
        let high = floor(right + ONE / 2 - NUDGE).min(reach).min(self.last);
        if low > high {
            return None;
        }
        let (low_centre, high_centre) = (floor(left + ONE - NUDGE), floor(right + NUDGE));
        let line = (depth - 1) as usize * if NARROW { 1 } else { self.words_per_line };
        while !NARROW && self.words.len() < line + self.words_per_line {
            self.words.push(BitLine::default());
        }
        // The start of the part that is passing between walls, if one is.
        let mut passing = None;
        let mut column = low;
        while column <= high {
            let (word, shift) = if NARROW { (0, column - self.first) } else { self.place(column) };
            let count = (high + 1 - column).min(if NARROW { i32::MAX } else { SPAN - shift });
            let touched = (1 << count) - 1;
            let open = clear.read(middle + column) & touched;
            let outside =
                u64::from(column < low_centre) | u64::from(column + count - 1 > high_centre) << (count - 1);
            let word = &mut self.words[line + word];
            word.seen |= (touched & !outside) << shift;
            word.shown |= (touched & !(outside & open)) << shift;
            if column == low && open & 1 == 1 {
                passing = Some(start);
            }
            for edge in Ones((open ^ (open << 1 | u64::from(passing.is_some()))) & touched) {
                let slope = i64::from(2 * (column + edge as i32) - 1) * (ONE / 2) / i64::from(depth);
                match passing.take() {
                    None => passing = Some(slope),
                    Some(start) => beams.push(Beam { depth: depth + 1, start, end: slope }),
                }
            }
            column += count;
        }
        passing.map(|start| Beam { depth: depth + 1, start, end })
    }

    /// The word of a line that holds a column, and the bit in it.
    #[inline]
    fn place(&self, column: i32) -> (usize, i32) {
        let offset = (column - self.first) as u32;
        ((offset / SPAN as u32) as usize, (offset % SPAN as u32) as i32)
    }

    #[inline]
    fn lit(&self, depth: u32, column: i32, layer: impl Fn(&BitLine) -> u64) -> bool {
        if depth == 0 || column < self.first || column > self.last {
            return false;
        }
        let (word, bit) = self.place(column);
        let index = (depth as usize - 1).saturating_mul(self.words_per_line).saturating_add(word);
        self.words.get(index).is_some_and(|word| layer(word) >> bit & 1 == 1)
    }

    /// The depth and column of each shown cell.
    fn shown(&self) -> impl Iterator<Item = (i32, i32)> {
        self.words.iter().enumerate().flat_map(move |(index, word)| {
            let depth = (index / self.words_per_line) as i32 + 1;
            let first = self.first + (index % self.words_per_line) as i32 * SPAN;
            Ones(word.shown).map(move |bit| (depth, first + bit as i32))
        })
    }
}
