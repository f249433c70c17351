//! Spreading a field's values to their eight neighbours, so that their sum stays the same.

use std::hint::select_unpredictable;

use super::field::{ScalarField, held};
use super::{Pos, Size, steps};

const WALL: f32 = -1.0;

/// Which cells exchange with which. Two walls seal the diagonal between them.
#[derive(Debug)]
pub(super) struct Mesh {
    /// How many neighbours each cell has, or [`WALL`]. It is a float so that whole rows can be worked on at once.
    neighbours: Vec<f32>,
    /// The few cells that have an open neighbour behind a sealed diagonal, with the steps to their real ones.
    sealed: Vec<(Pos, u8)>,
}

impl Mesh {
    pub fn new(size: Size, is_open: impl Fn(Pos) -> bool) -> Mesh {
        let padded = Size::new(size.width + 2, size.height + 2);
        let (slot, mut cells) = (|at: Pos| padded.index(at + Pos::new(1, 1)), vec![0u8; padded.area()]);
        size.cells().for_each(|at| cells[slot(at)] = is_open(at).into());
        let strides: [isize; 8] = std::array::from_fn(|step| steps::stride(step, padded));
        let (mut neighbours, mut sealed) = (vec![WALL; size.area()], vec![]);
        size.cells().filter(|&at| cells[slot(at)] == 1).for_each(|at| {
            let open = (0..8)
                .fold(0, |open, step| open | cells[slot(at).wrapping_add_signed(strides[step])] << step);
            let linked = open & !steps::between(!open);
            sealed.extend((linked != open).then_some((at, linked)));
            neighbours[size.index(at)] = linked.count_ones() as f32;
        });
        Mesh { neighbours, sealed }
    }

    /// Whether every cell that is out of reach is one of its walls.
    pub fn suits(&self, field: &ScalarField) -> bool {
        let cells = field.values().iter().zip(&self.neighbours);
        cells.fold(true, |suits, (&value, &count)| suits & ((value < f64::INFINITY) | (count == WALL)))
    }

    /// The field must suit it.
    pub fn diffuse(&self, field: &ScalarField, share: f64) -> ScalarField {
        let (size, values, eighth) = (field.size(), field.values(), share / 8.0);
        let width = size.width as usize;
        let rows = || values.chunks(width).zip(self.neighbours.chunks(width));
        // What each cell of three rows gives to one neighbour, between two cells of the edge.
        let (mut givers, mut gifts) = (rows(), [(); 3].map(|()| vec![0.0; width + 2]));
        let mut advance = |gifts: &mut [Vec<f64>; 3]| {
            gifts.rotate_left(1);
            match givers.next() {
                Some(row) => give(&mut gifts[2][1..], row, eighth),
                None => gifts[2].fill(0.0),
            }
        };
        ScalarField::written(size, |all| {
            advance(&mut gifts);
            for (to, row) in all.chunks_exact_mut(width).zip(rows()) {
                advance(&mut gifts);
                receive(to, row, eighth, &gifts);
            }
            for &(at, linked) in &self.sealed {
                let received = steps::each(linked).map(|step| field.get(at + steps::offset(step)) * eighth);
                let count = self.neighbours[size.index(at)];
                all[size.index(at)] = balance(field.get(at), count.into(), eighth, received.sum());
            }
        })
    }
}

/// A row's values, and its cells' counts of neighbours.
type Row<'a> = (&'a [f64], &'a [f32]);

// These two loops have no branch, and are functions of their own, so that the compiler does several cells at once.

#[inline(never)]
fn give(gifts: &mut [f64], (values, counts): Row, eighth: f64) {
    for ((gift, &value), &count) in gifts.iter_mut().zip(values).zip(counts) {
        *gift = select_unpredictable(f64::from(count) < 0.0, 0.0, value * eighth);
    }
}

#[inline(never)]
fn receive(to: &mut [f64], (values, counts): Row, eighth: f64, gifts: &[Vec<f64>; 3]) {
    let width = to.len();
    let three = |y: usize| (&gifts[y][..width], &gifts[y][1..][..width], &gifts[y][2..][..width]);
    let (above, level, below, values, counts) =
        (three(0), three(1), three(2), &values[..width], &counts[..width]);
    for x in 0..width {
        // Opposite neighbours are added first, so that a field that is symmetric stays exactly so.
        let straight = (level.0[x] + level.2[x]) + (above.1[x] + below.1[x]);
        let diagonal = (above.0[x] + below.2[x]) + (above.2[x] + below.0[x]);
        let (value, count) = (values[x], f64::from(counts[x]));
        to[x] = select_unpredictable(count < 0.0, value, balance(value, count, eighth, straight + diagonal));
    }
}

#[inline(always)]
fn balance(value: f64, neighbours: f64, eighth: f64, received: f64) -> f64 {
    held(value * (1.0 - eighth * neighbours) + received)
}
