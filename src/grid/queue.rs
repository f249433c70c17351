//! Two priority queues that give the same order. A heap suits the few, far-apart totals of jump point search,
//! and a sorted list suits a search that goes cell by cell, which knows most of its entries beforehand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{MAX_SIDE, Pos};

/// It sorts by total, then by estimate and then in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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

    /// The least entry.
    fn pop(&mut self) -> Option<QueueEntry>;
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
    fn pop(&mut self) -> Option<QueueEntry> {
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

#[derive(Debug, Default)]
pub struct Sorted {
    /// The least is last.
    list: Vec<QueueEntry>,
    /// What was pushed after the list was made.
    late: BinaryHeap<Reverse<QueueEntry>>,
}

impl Sorted {
    #[inline]
    pub fn extend(&mut self, entries: impl Iterator<Item = QueueEntry>) {
        self.list.extend(entries);
        self.list.sort_unstable_by(|a, b| b.cmp(a));
    }
}

impl Queue for Sorted {
    fn clear(&mut self) {
        self.list.clear();
        self.late.clear();
    }

    fn push(&mut self, entry: QueueEntry) {
        self.late.push(Reverse(entry));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<QueueEntry> {
        match self.late.peek() {
            Some(late) if self.list.last().is_none_or(|least| late.0 < *least) => {
                self.late.pop().map(|it| it.0)
            }
            _ => self.list.pop(),
        }
    }
}
