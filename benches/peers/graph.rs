//! A map as the Rust peers see it.

use std::f32::consts::SQRT_2;

use bracket_pathfinding::prelude::{BaseMap, SmallVec};
use pathfinding::prelude::astar;
use wyrmind::grid::{Movement, OpenGrid, Pos, Size};

/// Whole numbers in the ratio √2, since `pathfinding` cannot order floats.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// Each cell's legal steps are worked out beforehand, so that the peers pay only for their own work.
pub struct Graph {
    size: Size,
    steps: Vec<u8>,
    /// How far each step moves a cell's index.
    strides: [isize; 8],
}

impl Graph {
    pub fn new(open: &OpenGrid) -> Graph {
        let (size, steps) = (open.size(), Movement::Eight.directions());
        let strides = std::array::from_fn(|step| (steps[step].y * size.width + steps[step].x) as isize);
        Graph { size, steps: size.cells().map(|at| legal_steps(open, at)).collect(), strides }
    }

    /// Catches up with a change to one cell.
    pub fn refresh(&mut self, open: &OpenGrid, changed: Pos) {
        for at in Movement::Eight.directions().iter().map(|&step| changed + step) {
            if self.size.contains(at) {
                self.steps[self.size.index(at)] = legal_steps(open, at);
            }
        }
    }

    /// The cheapest path and its price, by `pathfinding`'s A*. No cell may cost less than 1.
    pub fn path(&self, from: Pos, to: Pos, cost: impl Fn(usize) -> u64 + Copy) -> Option<(Vec<u32>, f64)> {
        let estimate = |&cell: &u32| {
            let gap = self.size.pos(cell as usize) - to;
            let (dx, dy) = (u64::from(gap.x.unsigned_abs()), u64::from(gap.y.unsigned_abs()));
            dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL
        };
        let exits = |&cell: &u32| {
            self.exits(cell as usize).map(move |(next, length)| (next as u32, length * cost(next)))
        };
        let [first, last] = [from, to].map(|at| self.size.index(at) as u32);
        let (path, price) = astar(&first, exits, estimate, |&cell| cell == last)?;
        Some((path, price as f64 / STRAIGHT as f64))
    }

    /// Each neighbour that a step leads to, with the step's length.
    fn exits(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        let mut steps = self.steps[cell];
        (0..steps.count_ones()).map(move |_| {
            let step = steps.trailing_zeros() as usize % 8;
            steps &= steps - 1;
            (cell.wrapping_add_signed(self.strides[step]), [STRAIGHT, DIAGONAL][step / 4])
        })
    }
}

impl BaseMap for Graph {
    fn get_available_exits(&self, cell: usize) -> SmallVec<[(usize, f32); 10]> {
        // Of the ways tried to fill the list, this one, with no branch, makes the peer fastest.
        let (mut exits, mut count) = ([(0, 0.0); 10], 0);
        for (step, &stride) in self.strides.iter().enumerate() {
            exits[count] = (cell.wrapping_add_signed(stride), [1.0, SQRT_2][step / 4]);
            count += usize::from(self.steps[cell] >> step & 1);
        }
        SmallVec::from_buf_and_len(exits, count)
    }
}

fn legal_steps(open: &OpenGrid, at: Pos) -> u8 {
    let steps = Movement::Eight.directions().iter().enumerate();
    steps.map(|(bit, &step)| u8::from(open.can_step(at, step)) << bit).sum()
}
