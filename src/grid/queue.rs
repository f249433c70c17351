//! Two priority queues that give the same order. A heap suits the few, far-apart totals of jump point search,
//! and bands suit the many close ones of a search that goes cell by cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bit_grid::Ones;
use super::{MAX_SIDE, Pos};

/// It sorts by total, then by estimate and then in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueueEntry(u128);

impl QueueEntry {
    const NONE: QueueEntry = QueueEntry(u128::MAX);

    #[inline(always)]
    pub fn new(total: u64, estimate: f32, at: Pos) -> QueueEntry {
        // Floats that are not negative sort as their bits do.
        let tie = u64::from(estimate.to_bits()) << 32 | u64::from((at.y * MAX_SIDE + at.x) as u32);
        QueueEntry(u128::from(total) << 64 | u128::from(tie))
    }

    #[inline(always)]
    pub fn total(self) -> u64 {
        (self.0 >> 64) as u64
    }

    #[inline(always)]
    pub fn at(self) -> Pos {
        let (cell, side) = (self.0 as u32, MAX_SIDE as u32);
        Pos::new((cell % side) as i32, (cell / side) as i32)
    }
}

pub trait Queue {
    fn clear(&mut self);

    fn push(&mut self, entry: QueueEntry);

    /// The least entry. It may leave out cells that `is_spent` accepts.
    fn pop(&mut self, is_spent: impl Fn(Pos) -> bool) -> Option<QueueEntry>;
}

#[derive(Debug)]
pub struct Heap {
    /// The least of the entries pushed since the last pop. It is often the next to go, and then it skips the heap.
    newest: QueueEntry,
    rest: BinaryHeap<Reverse<QueueEntry>>,
}

impl Default for Heap {
    fn default() -> Heap {
        Heap { newest: QueueEntry::NONE, rest: BinaryHeap::new() }
    }
}

impl Queue for Heap {
    fn clear(&mut self) {
        self.newest = QueueEntry::NONE;
        self.rest.clear();
    }

    #[inline(always)]
    fn push(&mut self, entry: QueueEntry) {
        let other = self.newest.max(entry);
        self.newest = self.newest.min(entry);
        if other != QueueEntry::NONE {
            self.rest.push(Reverse(other));
        }
    }

    #[inline(always)]
    fn pop(&mut self, _: impl Fn(Pos) -> bool) -> Option<QueueEntry> {
        let newest = std::mem::replace(&mut self.newest, QueueEntry::NONE);
        if newest == QueueEntry::NONE {
            return self.rest.pop().map(|least| least.0);
        }
        match self.rest.peek_mut() {
            Some(mut least) if least.0 < newest => Some(std::mem::replace(&mut least.0, newest)),
            _ => Some(newest),
        }
    }
}

const BANDS: u64 = u64::BITS as u64;

/// Totals a little above the last wait unsorted in a ring of narrow bands. They must be the bits of floats.
#[derive(Debug, Default)]
pub struct Bands {
    /// How many bands there are in a total of 1. It changes only the speed.
    pub per_unit: f64,
    ring: Vec<Vec<QueueEntry>>,
    /// A bit for each band that holds anything.
    filled: u64,
    /// The last band to be begun, and what is left of it, least last.
    begun: u64,
    sorted: Vec<QueueEntry>,
    /// What came too late for its band, or is too far ahead for the ring.
    strays: BinaryHeap<Reverse<QueueEntry>>,
}

impl Queue for Bands {
    fn clear(&mut self) {
        Ones(std::mem::take(&mut self.filled)).for_each(|band| self.ring[band].clear());
        self.ring.resize(BANDS as usize, vec![]);
        self.sorted.clear();
        self.strays.clear();
        self.begun = 0;
    }

    #[inline(always)]
    fn push(&mut self, entry: QueueEntry) {
        let band = self.band_of(entry);
        if band > self.begun && band - self.begun < BANDS {
            self.filled |= 1 << (band % BANDS);
            self.ring[(band % BANDS) as usize].push(entry);
        } else {
            self.strays.push(Reverse(entry));
        }
    }

    #[inline(always)]
    fn pop(&mut self, is_spent: impl Fn(Pos) -> bool) -> Option<QueueEntry> {
        if self.sorted.is_empty() {
            self.begin_band(is_spent);
        }
        match (self.sorted.last(), self.strays.peek()) {
            (Some(sorted), stray) if stray.is_none_or(|stray| *sorted < stray.0) => self.sorted.pop(),
            _ => {
                let Reverse(stray) = self.strays.pop()?;
                self.begun = self.begun.max(self.band_of(stray));
                Some(stray)
            }
        }
    }
}

impl Bands {
    /// Sorts the next band that has anything unspent, unless a stray belongs before it.
    fn begin_band(&mut self, is_spent: impl Fn(Pos) -> bool) {
        while self.sorted.is_empty() && self.filled != 0 {
            let ahead = self.filled.rotate_right((self.begun % BANDS) as u32).trailing_zeros();
            let next = self.begun + u64::from(ahead);
            if self.strays.peek().is_some_and(|stray| self.band_of(stray.0) < next) {
                return;
            }
            self.begun = next;
            self.filled &= !(1 << (next % BANDS));
            std::mem::swap(&mut self.sorted, &mut self.ring[(next % BANDS) as usize]);
            self.sorted.retain(|entry| !is_spent(entry.at()));
            self.sorted.sort_unstable_by(|a, b| b.cmp(a));
        }
    }

    #[inline(always)]
    fn band_of(&self, entry: QueueEntry) -> u64 {
        (f64::from_bits(entry.total()) * self.per_unit) as i64 as u64
    }
}
