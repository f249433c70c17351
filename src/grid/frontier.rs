//! The cells that await expansion, by least total of distance and estimate.
//!
//! Among equal totals, cells pushed while that total was being expanded go first, newest first. The rest
//! go by least estimate and then in reading order.

use super::Pos;
use super::queue::{Queue, QueueEntry};

#[derive(Debug, Default)]
pub struct Frontier<Q> {
    /// The last entry to leave the queue, and the cells that share its total. Those that head straight for the goal
    /// all do, and so need no sorting.
    pub leader: QueueEntry,
    level: Vec<Pos>,
    pub queue: Q,
}

impl<Q: Queue> Frontier<Q> {
    /// Starts afresh from one cell.
    pub fn reset(&mut self, from: Pos) {
        self.queue.clear();
        self.level.clear();
        self.level.push(from);
        self.leader = QueueEntry::new(0, 0.0, from);
    }

    #[inline(always)]
    pub fn push(&mut self, entry: QueueEntry) {
        if entry.total() <= self.leader.total() {
            self.level.push(entry.at());
        } else {
            self.queue.push(entry);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Pos> {
        if let Some(at) = self.level.pop() {
            return Some(at);
        }
        self.leader = self.queue.pop()?;
        Some(self.leader.at())
    }
}
