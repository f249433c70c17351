use std::ops::Range;

use super::{MAX_SIDE, Pos, Size};

/// One bit for each cell of a map. Off the map every bit is false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitGrid {
    size: Size,
    words: Vec<u64>,
}

impl BitGrid {
    pub fn new(size: Size) -> BitGrid {
        BitGrid { size, words: vec![0; words_per_row(size) * size.height as usize] }
    }

    /// Asks for each cell in reading order.
    pub fn from_fn(size: Size, mut bit: impl FnMut(Pos) -> bool) -> BitGrid {
        let mut grid = BitGrid::new(size);
        for y in 0..size.height {
            for (word, first) in grid.row_mut(y).iter_mut().zip((0..).step_by(64)) {
                let cells = first..size.width.min(first + 64);
                *word = cells.fold(0, |word, x| word | u64::from(bit(Pos::new(x, y))) << (x - first));
            }
        }
        grid
    }

    /// From what [`BitGrid::words`] gave, which may have been damaged since.
    pub fn from_words(size: Size, words: Vec<u64>) -> Result<BitGrid, String> {
        let Size { width, height } = size;
        let sides = 1..=MAX_SIDE;
        if size != Size::default() && !(sides.contains(&width) && sides.contains(&height)) {
            return Err(format!("a grid cannot be {width}x{height}"));
        }
        let needed = words_per_row(size) * height as usize;
        if words.len() != needed {
            return Err(format!("a {width}x{height} grid needs {needed} words, not {}", words.len()));
        }
        let grid = BitGrid { size, words };
        if width % 64 != 0 && (0..height).any(|y| grid.row(y)[width as usize / 64] >> (width % 64) != 0) {
            return Err(format!("a {width}x{height} grid has bits beyond its width"));
        }
        Ok(grid)
    }

    /// Its rows, each in whole words, with the leftmost cell in the lowest bit.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn get(&self, at: Pos) -> bool {
        self.size.contains(at) && self.words[self.word_of(at)] >> (at.x & 63) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, at: Pos, value: bool) {
        if self.size.contains(at) {
            let (word, shift) = (self.word_of(at), at.x & 63);
            self.words[word] = self.words[word] & !(1 << shift) | u64::from(value) << shift;
        }
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The true cells, in reading order.
    pub fn ones(&self) -> impl Iterator<Item = Pos> {
        self.ones_in(Pos::ZERO, Pos::new(MAX_SIDE, MAX_SIDE))
    }

    /// The true cells of a box that includes both corners, in reading order.
    #[inline]
    pub fn ones_in(&self, min: Pos, max: Pos) -> impl Iterator<Item = Pos> {
        let min = Pos::new(min.x.max(0), min.y.max(0));
        let max = Pos::new(max.x.min(self.size.width - 1), max.y.min(self.size.height - 1));
        let next = Pos::new(min.x, if min.x <= max.x { min.y } else { i32::MAX });
        OnesIn { grid: self, left: min.x, max, next, start: min, bits: Ones(0) }
    }

    /// The true cell that has `n` others before it in reading order.
    pub fn nth_one(&self, n: usize) -> Option<Pos> {
        self.nth_one_from(0, n)
    }

    /// The same, counting from the start of a row on the map.
    pub(super) fn nth_one_from(&self, y: i32, mut n: usize) -> Option<Pos> {
        for (index, &word) in self.words.iter().enumerate().skip(self.word_of(Pos::new(0, y))) {
            match n.checked_sub(word.count_ones() as usize) {
                Some(rest) => n = rest,
                None => {
                    let stride = words_per_row(self.size);
                    let x = (index % stride * 64) as i32 + Ones(word).nth(n)? as i32;
                    return Some(Pos::new(x, (index / stride) as i32));
                }
            }
        }
        None
    }

    /// Each cell is `rule` of the two grids' cells, 64 at a time. It must make false of two falses.
    #[inline]
    pub fn combine(&self, other: &BitGrid, rule: impl Fn(u64, u64) -> u64) -> BitGrid {
        debug_assert!(self.size == other.size && rule(0, 0) == 0);
        let words = self.words.iter().zip(&other.words).map(|(&own, &other)| rule(own, other));
        BitGrid { size: self.size, words: words.collect() }
    }

    /// Cell `x` is bit `x % 64` of word `x / 64`. A row off the map is empty.
    #[inline]
    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[self.words_of_row(y)]
    }

    /// The caller must leave the bits beyond the map's width at zero.
    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [u64] {
        let words = self.words_of_row(y);
        &mut self.words[words]
    }

    #[inline]
    fn word_of(&self, at: Pos) -> usize {
        at.y as usize * words_per_row(self.size) + at.x as usize / 64
    }

    #[inline]
    fn words_of_row(&self, y: i32) -> Range<usize> {
        let start = Pos::new(0, y);
        if self.size.contains(start) { self.word_of(start)..self.word_of(Pos::new(0, y + 1)) } else { 0..0 }
    }
}

#[inline]
fn words_per_row(size: Size) -> usize {
    (size.width as usize).div_ceil(64)
}

/// The places of a word's set bits, lowest first.
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let word = self.0;
        self.0 &= word.wrapping_sub(1);
        (word != 0).then(|| word.trailing_zeros() as usize)
    }
}

struct OnesIn<'a> {
    grid: &'a BitGrid,
    left: i32,
    max: Pos,
    /// The first cell not yet read.
    next: Pos,
    /// The cell of the lowest place in `bits`.
    start: Pos,
    bits: Ones,
}

impl Iterator for OnesIn<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        loop {
            if let Some(bit) = self.bits.next() {
                return Some(self.start + Pos::new(bit as i32, 0));
            }
            let at = self.next;
            if at.y > self.max.y {
                return None;
            }
            let last = self.max.x.min(at.x | 63);
            let word = self.grid.words[self.grid.word_of(at)] & u64::MAX >> (63 - (last & 63));
            (self.start, self.bits) = (at, Ones(word >> (at.x & 63)));
            self.next =
                if last < self.max.x { Pos::new(last + 1, at.y) } else { Pos::new(self.left, at.y + 1) };
        }
    }
}
