//! The cells that await expansion, by least total of distance and estimate.
//!
//! Among equal totals, cells pushed while that total was being expanded go first, newest first. The rest
//! go by least estimate and then in reading order.

use super::Pos;
use super::queue::{Queue, QueueEntry};

#[derive(Debug, Default)]
pub struct Frontier<Q> {
    /// The total being expanded, and the cells that share it. Those that head straight for the goal all
    /// do, and so need no sorting.
    total: u64,
    level: Vec<Pos>,
    pub queue: Q,
}

impl<Q: Queue> Frontier<Q> {
    /// Starts afresh from one cell.
    pub fn reset(&mut self, from: Pos) {
        self.queue.clear();
        self.level.clear();
        self.level.push(from);
        self.total = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, at: Pos, total: u64, estimate: f32) {
        if total <= self.total {
            self.level.push(at);
        } else {
            self.queue.push(QueueEntry::new(total, estimate, at));
        }
    }

    /// It may leave out cells that `is_spent` accepts.
    #[inline(always)]
    pub fn pop(&mut self, is_spent: impl Fn(Pos) -> bool) -> Option<Pos> {
        if let Some(at) = self.level.pop() {
            return Some(at);
        }
        let entry = self.queue.pop(is_spent)?;
        self.total = entry.total();
        Some(entry.at())
    }
}
