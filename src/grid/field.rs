//! A number for each cell of a map.

use std::cell::{OnceCell, RefCell};

use super::{Pos, Size};

/// The cells of the dropped fields whose memory is kept for new ones. Fresh pages cost more than the arithmetic.
const SPARE_CELLS: usize = 1 << 22;

thread_local! {
    /// All of one length.
    static SPARE: RefCell<Vec<Vec<f64>>> = const { RefCell::new(vec![]) };
}

/// Each value is finite or [`ScalarField::UNREACHED`], and none is minus zero.
#[derive(Debug)]
pub struct ScalarField {
    size: Size,
    values: Vec<f64>,
    lowest: OnceCell<Option<(Pos, f64)>>,
}

impl ScalarField {
    pub const UNREACHED: f64 = f64::INFINITY;

    /// `fill` must write every cell, in reading order, with a value that a field may hold.
    pub(super) fn written(size: Size, fill: impl FnOnce(&mut [f64])) -> ScalarField {
        let spare = SPARE.with_borrow_mut(|spare| spare.pop_if(|values| values.len() == size.area()));
        let mut values = spare.unwrap_or_else(|| vec![0.0; size.area()]);
        fill(&mut values);
        ScalarField { size, values, lowest: OnceCell::new() }
    }

    /// `values` has one for each cell, in reading order.
    pub fn new(size: Size, values: impl ExactSizeIterator<Item = f64>) -> ScalarField {
        assert_eq!(values.len(), size.area());
        ScalarField::written(size, |all| all.iter_mut().zip(values).for_each(|(to, from)| *to = held(from)))
    }

    /// The same value everywhere but in some cells. Those off the map are ignored.
    pub fn sparse(size: Size, elsewhere: f64, cells: &[(Pos, f64)]) -> ScalarField {
        ScalarField::written(size, |all| {
            all.fill(held(elsewhere));
            for &(at, value) in cells.iter().filter(|(at, _)| size.contains(*at)) {
                all[size.index(at)] = held(value);
            }
        })
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// In reading order.
    #[inline]
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    #[inline]
    pub fn get(&self, at: Pos) -> f64 {
        if self.size.contains(at) { self.values[self.size.index(at)] } else { ScalarField::UNREACHED }
    }

    /// A result that is not finite is out of reach.
    pub fn map(&self, change: impl Fn(f64) -> f64) -> ScalarField {
        ScalarField::new(self.size, self.values.iter().map(|&value| change(value)))
    }

    /// The same for two fields of one size.
    pub fn zip(&self, other: &ScalarField, combine: impl Fn(f64, f64) -> f64) -> ScalarField {
        ScalarField::new(self.size, self.values.iter().zip(&other.values).map(|(&a, &b)| combine(a, b)))
    }

    /// Each value moves by an offset. What comes in from off the map is out of reach.
    pub fn shift(&self, by: Pos) -> ScalarField {
        let Size { width, height } = self.size;
        let (first, count) = (by.x.max(0), width - by.x.abs());
        ScalarField::written(self.size, |all| {
            all.fill(ScalarField::UNREACHED);
            for y in (by.y.max(0)..height.min(height + by.y)).filter(|_| count > 0) {
                let (to, from) = (Pos::new(first, y), Pos::new(first, y) - by);
                let values = &self.values[self.size.index(from)..][..count as usize];
                all[self.size.index(to)..][..count as usize].copy_from_slice(values);
            }
        })
    }

    /// Of the cells in reach.
    pub fn sum(&self) -> f64 {
        self.values.iter().fold(0.0, |sum, &value| sum + if value.is_finite() { value } else { 0.0 })
    }

    /// The first in reading order, among the cells in reach.
    pub fn lowest(&self) -> Option<(Pos, f64)> {
        *self.lowest.get_or_init(|| self.best(|value, best| value < best))
    }

    pub fn highest(&self) -> Option<(Pos, f64)> {
        self.best(|value, best| value > best)
    }

    fn best(&self, beats: impl Fn(f64, f64) -> bool) -> Option<(Pos, f64)> {
        let reached = self.values.iter().copied().enumerate().filter(|(_, value)| value.is_finite());
        let (cell, value) = reached.reduce(|best, next| if beats(next.1, best.1) { next } else { best })?;
        Some((self.size.pos(cell), value))
    }
}

impl PartialEq for ScalarField {
    fn eq(&self, other: &ScalarField) -> bool {
        // Whole chunks are compared without a branch, which is several times faster.
        let is_same = |(a, b): (&[f64], &[f64])| a.iter().zip(b).fold(true, |same, (a, b)| same & (a == b));
        std::ptr::eq(self, other)
            || self.size == other.size && self.values.chunks(128).zip(other.values.chunks(128)).all(is_same)
    }
}

impl Drop for ScalarField {
    fn drop(&mut self) {
        let values = std::mem::take(&mut self.values);
        // There is nowhere to keep it if the thread is ending.
        let _ = SPARE.try_with(|spare| {
            let spare = &mut *spare.borrow_mut();
            if spare.last().is_some_and(|other| other.len() != values.len()) {
                spare.clear();
            }
            if (spare.len() + 1) * values.len().max(1024) <= SPARE_CELLS {
                spare.push(values);
            }
        });
    }
}

/// A number as a field holds it.
#[inline(always)]
pub(super) fn held(value: f64) -> f64 {
    if value > f64::NEG_INFINITY { value + 0.0 } else { ScalarField::UNREACHED }
}
