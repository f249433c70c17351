//! Spreading a field's values to their eight neighbours, so that their sum stays the same.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::field::{ScalarField, held};
use super::{Pos, Size, steps};

const WALL: f32 = -1.0;
const ALL: f32 = 8.0;

/// Which cells exchange with which. Two walls seal the diagonal between them.
#[derive(Debug)]
pub(super) struct Mesh {
    /// How many neighbours each cell has, or [`WALL`]. It is a float so that whole rows can be worked on at once.
    neighbours: Vec<f32>,
    /// In each row, the longest run of cells that have [`ALL`] their neighbours.
    clearings: Vec<Range<usize>>,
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
        let clearings = neighbours.chunks(size.width as usize).map(clearing).collect();
        Mesh { neighbours, clearings, sealed }
    }

    /// Whether every cell that is out of reach is one of its walls.
    pub fn suits(&self, field: &ScalarField) -> bool {
        let cells = field.values().iter().zip(&self.neighbours);
        cells.fold(true, |suits, (&value, &count)| suits & ((value < f64::INFINITY) | (count == WALL)))
    }

    /// It also says whether all the sums were finite. If they were, the field suits it.
    pub fn diffuse(&self, field: &ScalarField, share: f64) -> (ScalarField, bool) {
        let (size, eighth, mut is_finite) = (field.size(), share / 8.0, true);
        let width = size.width as usize;
        let rows = || field.values().chunks(width).zip(self.neighbours.chunks(width)).zip(&self.clearings);
        // What each cell of three rows gives to one neighbour, between two cells of the edge.
        let mut buffer = vec![0.0; 3 * (width + 2)];
        let (above, rest) = buffer.split_at_mut(width + 2);
        let (level, below) = rest.split_at_mut(width + 2);
        let (mut givers, mut gifts) = (rows(), [above, level, below]);
        let mut advance = |gifts: &mut Gifts| {
            gifts.swap(0, 1);
            gifts.swap(1, 2);
            match givers.next() {
                Some((row, clearing)) => give(&mut gifts[2][1..], row, clearing, eighth),
                None => gifts[2].fill(0.0),
            }
        };
        let result = ScalarField::written(size, |all| {
            advance(&mut gifts);
            for (to, (row, clearing)) in all.chunks_exact_mut(width).zip(rows()) {
                advance(&mut gifts);
                if !receive(to, row, clearing, eighth, &gifts) {
                    to.iter_mut().for_each(|value| *value = held(*value));
                    is_finite = false;
                }
            }
            for &(at, linked) in &self.sealed {
                let received = steps::each(linked).map(|step| field.get(at + steps::offset(step)) * eighth);
                let count = self.neighbours[size.index(at)];
                all[size.index(at)] = held(balance(field.get(at), count, eighth, received.sum()));
            }
        });
        (result, is_finite)
    }
}

fn clearing(counts: &[f32]) -> Range<usize> {
    let (mut longest, mut start) = (0..0, 0);
    for run in counts.split(|&count| count != ALL) {
        if run.len() > longest.len() {
            longest = start..start + run.len();
        }
        start += run.len() + 1;
    }
    longest
}

/// A row's values, and its cells' counts of neighbours.
type Row<'a> = (&'a [f64], &'a [f32]);
type Gifts<'a> = [&'a mut [f64]; 3];

// The loops of these two functions have no branch, so that the compiler does several cells at once. Each is compiled
// once more for a clearing, where a count is a constant.

#[inline(never)]
fn give(gifts: &mut [f64], (values, counts): Row, clearing: &Range<usize>, eighth: f64) {
    let gift = |value: f64, count| select_unpredictable(f64::from(count) < 0.0, 0.0, value * eighth);
    for (part, is_clear) in parts(clearing, values.len()) {
        let cells = gifts[part.clone()].iter_mut().zip(&values[part.clone()]).zip(&counts[part]);
        match is_clear {
            true => cells.for_each(|((to, &value), _)| *to = gift(value, ALL)),
            false => cells.for_each(|((to, &value), &count)| *to = gift(value, count)),
        }
    }
}

/// Says whether all the sums were finite.
#[inline(never)]
fn receive(to: &mut [f64], row: Row, clearing: &Range<usize>, eighth: f64, gifts: &Gifts) -> bool {
    let mut is_finite = true;
    for (part, is_clear) in parts(clearing, to.len()) {
        is_finite &= match is_clear {
            true => receive_part(to, row, part, eighth, gifts, |_| ALL),
            false => receive_part(to, row, part, eighth, gifts, |count| count),
        };
    }
    is_finite
}

#[inline(always)]
fn receive_part(
    to: &mut [f64],
    (values, counts): Row,
    part: Range<usize>,
    eighth: f64,
    gifts: &Gifts,
    count: impl Fn(f32) -> f32,
) -> bool {
    let (start, width, mut faults) = (part.start, part.len(), 0);
    let line = |y: usize, x: usize| &gifts[y][start + x..][..width];
    let three = |y| (line(y, 0), line(y, 1), line(y, 2));
    let (above, level, below) = (three(0), three(1), three(2));
    let (to, values, counts) =
        (&mut to[start..][..width], &values[start..][..width], &counts[start..][..width]);
    for x in 0..width {
        // Opposite neighbours are added first, so that a field that is symmetric stays exactly so.
        let straight = (level.0[x] + level.2[x]) + (above.1[x] + below.1[x]);
        let diagonal = (above.0[x] + below.2[x]) + (above.2[x] + below.0[x]);
        let (value, count) = (values[x], count(counts[x]));
        let sum = balance(value, count, eighth, straight + diagonal);
        to[x] = select_unpredictable(f64::from(count) < 0.0, value, sum);
        // Only for a finite sum is this zero.
        faults |= select_unpredictable(f64::from(count) < 0.0, 0, (sum * 0.0).to_bits());
    }
    faults << 1 == 0
}

#[inline(always)]
fn parts(clearing: &Range<usize>, width: usize) -> [(Range<usize>, bool); 3] {
    [(0..clearing.start, false), (clearing.clone(), true), (clearing.end..width, false)]
}

/// It is never minus zero.
#[inline(always)]
fn balance(value: f64, neighbours: f32, eighth: f64, received: f64) -> f64 {
    value * (1.0 - eighth * f64::from(neighbours)) + received + 0.0
}
