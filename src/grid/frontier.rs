use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The low bits of a sum that rounding errors may have reached.
const NOISE: u64 = (1 << 16) - 1;

/// The cells that await expansion, by least total of distance and estimate.
///
/// Among equal totals, cells pushed while that total was being expanded go first, newest first. The rest
/// go by least estimate and then in reading order.
#[derive(Debug, Default)]
pub struct Frontier {
    heap: BinaryHeap<Reverse<u128>>,
    /// The total being expanded, and the cells that share it. Those that head straight for the goal all
    /// do, and so skip the heap.
    total: u64,
    level: Vec<u32>,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.level.clear();
        self.total = 0;
    }

    pub fn push(&mut self, cell: usize, distance: f64, estimate: f64) {
        // Floats that are not negative sort as their bits do.
        let mut total = (distance + estimate).to_bits();
        if estimate > 0.0 {
            // Equal paths must tie, or on open ground all of them would be explored.
            total = total.wrapping_add(NOISE / 2) | NOISE;
        }
        if total <= self.total {
            self.level.push(cell as u32);
        } else {
            let tie = u64::from((estimate as f32).to_bits()) << 32 | cell as u64;
            self.heap.push(Reverse(u128::from(total) << 64 | u128::from(tie)));
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let cell = self.level.pop().or_else(|| {
            let Reverse(key) = self.heap.pop()?;
            self.total = (key >> 64) as u64;
            Some(key as u32)
        });
        cell.map(|cell| cell as usize)
    }
}
