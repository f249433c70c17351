//! The cells that wait for a later part of a search, unsorted, in narrow bands of their totals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Pos;
use super::bit_grid::Ones;

const RING: u64 = u64::BITS as u64;
/// Adding it rounds a float to a whole number, which is then in its low bits.
const WHOLE: f64 = (1u64 << 52) as f64;

/// A cell on the map in four bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedPos(i32);

impl PackedPos {
    #[inline(always)]
    pub const fn new(at: Pos) -> PackedPos {
        PackedPos((at.y << 16) + at.x)
    }

    #[inline(always)]
    pub fn at(self) -> Pos {
        Pos::new((self.0 as u16).into(), (self.0 as u32 >> 16) as i32)
    }

    #[inline(always)]
    pub fn plus(self, offset: Pos) -> PackedPos {
        PackedPos(self.0 + PackedPos::new(offset).0)
    }
}

/// A total is the bits of a float.
#[derive(Debug)]
pub struct Bands {
    /// How many bands there are in a total of 1.
    per_unit: f64,
    /// The last band to be taken.
    begun: u64,
    /// The bands just after that, and a bit for each one that holds anything.
    ring: Box<[Vec<PackedPos>; RING as usize]>,
    filled: u64,
    /// What is too far ahead for the ring, with its band.
    far: BinaryHeap<Reverse<(u64, PackedPos)>>,
}

impl Default for Bands {
    fn default() -> Bands {
        Bands {
            per_unit: 1.0,
            begun: 0,
            ring: Box::new([const { vec![] }; _]),
            filled: 0,
            far: BinaryHeap::new(),
        }
    }
}

impl Bands {
    /// Starts afresh in the band of this total.
    pub fn reset(&mut self, width: f64, total: u64) {
        Ones(std::mem::take(&mut self.filled)).for_each(|band| self.ring[band].clear());
        self.far.clear();
        self.per_unit = 1.0 / width;
        self.begun = self.band_of(total);
    }

    #[inline(always)]
    pub fn has_begun(&self, total: u64) -> bool {
        self.band_of(total) <= self.begun
    }

    /// How many bands there are before the last one that was taken.
    pub fn depth(&self) -> u64 {
        self.begun - self.band_of(0)
    }

    /// Keeps a cell unless its band has begun, and says whether it did.
    #[inline(always)]
    pub fn push(&mut self, cell: PackedPos, total: u64) -> bool {
        let band = self.band_of(total);
        if band.wrapping_sub(self.begun + 1) < RING - 1 {
            self.filled |= 1 << (band % RING);
            self.ring[(band % RING) as usize].push(cell);
            return true;
        }
        std::hint::cold_path();
        if band > self.begun {
            self.far.push(Reverse((band, cell)));
        }
        band > self.begun
    }

    /// Moves the next band that holds anything into an empty list, unless there is none.
    #[inline]
    pub fn take(&mut self, into: &mut Vec<PackedPos>) -> bool {
        let ahead = self.filled.rotate_right((self.begun % RING) as u32).trailing_zeros();
        let near = (self.filled != 0).then(|| self.begun + u64::from(ahead));
        let Some(next) = near.into_iter().chain(self.far.peek().map(|far| far.0.0)).min() else {
            return false;
        };
        self.begun = next;
        self.filled &= !(1 << (next % RING));
        std::mem::swap(into, &mut self.ring[(next % RING) as usize]);
        while self.far.peek().is_some_and(|far| far.0.0 == next) {
            into.extend(self.far.pop().map(|far| far.0.1));
        }
        true
    }

    #[inline(always)]
    fn band_of(&self, total: u64) -> u64 {
        (f64::from_bits(total) * self.per_unit + WHOLE).to_bits()
    }
}
