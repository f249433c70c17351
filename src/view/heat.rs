//! From numbers to colours.

use super::picture::NIGHT;
use crate::defs::Color;

pub struct Gradient {
    /// The values at its two ends. Without it, they are those of the cells that are drawn.
    pub range: Option<(f64, f64)>,
    /// At least two, evenly spaced. `None` is clear.
    pub colors: Vec<Option<Color>>,
}

impl Gradient {
    /// What a background becomes under a value.
    pub(super) fn over(&self, under: Option<Color>, value: f64, (low, high): (f64, f64)) -> Option<Color> {
        let share = (value - low) / (high - low);
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        let place = share * (self.colors.len() - 1) as f64;
        let [before, after] = [place.floor(), place.ceil()].map(|nth| self.colors[nth as usize].or(under));
        before.or(after).map(|_| before.unwrap_or(NIGHT).toward(after.unwrap_or(NIGHT), place.fract() as f32))
    }
}
