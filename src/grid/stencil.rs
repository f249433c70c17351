//! The inner loops of searches over uneven ground, which have no branch.

use std::f64::consts::SQRT_2;

use super::{Pos, steps};

/// By a cell's sides, the length of each step from it. One that cuts a corner is infinite.
const LENGTHS: &[[f64; 8]; 16] = &{
    let (mut all, mut n) = ([[1.0; 8]; 16], 0);
    while n < 64 {
        let (sides, step) = (n / 4, 4 + n % 4);
        all[sides][step] = if steps::between(sides as u8) >> step & 1 == 1 { SQRT_2 } else { f64::INFINITY };
        n += 1;
    }
    all
};

/// The length of each step from a cell with these [sides](super::OpenGrid::sides).
#[inline(always)]
pub fn lengths(sides: u8) -> &'static [f64; 8] {
    &LENGTHS[usize::from(sides & steps::STRAIGHT)]
}

/// The part of a table from a slot's first neighbour to its last. The table must have a border.
#[inline(always)]
pub fn span(slot: usize, pitch: usize) -> std::ops::Range<usize> {
    // In 32 bits, the compiler can see that no sum overflows.
    let first = (slot - pitch - 1) as u32 as usize;
    first..first + 2 * pitch + 3
}

/// Calls `offer` with each step's offset, its place in the [`span`] and its length. That returns a name for the
/// neighbour and whether it improved. Those that did are written at the start of `improved`, and counted.
#[inline(always)]
pub fn offer_steps<T>(
    sides: u8,
    pitch: usize,
    improved: &mut [T],
    mut offer: impl FnMut(Pos, usize, f64) -> (T, bool),
) -> usize {
    let (improved, mut count) = (&mut improved[..8], 0);
    for (step, &length) in lengths(sides).iter().enumerate() {
        let offset = steps::offset(step);
        let place = (offset.y + 1) as usize * pitch + (offset.x + 1) as usize;
        let (name, is_better) = offer(offset, place, if offset.is_diagonal() { length } else { 1.0 });
        improved[count] = name;
        count += usize::from(is_better);
    }
    count
}

/// As `Vec::retain`, for a test whose answers cannot be foretold.
#[inline(always)]
pub fn retain<T: Copy>(list: &mut Vec<T>, mut test: impl FnMut(T) -> bool) {
    let (all, mut count) = (&mut list[..], 0);
    for index in 0..all.len() {
        let item = all[index];
        all[count] = item;
        count += usize::from(test(item));
    }
    list.truncate(count);
}
