//! An axis: its ends, and round numbers to mark along it.

use std::ops::Range;

/// About this many steps make an axis.
const STEPS: f64 = 5.0;
/// How far an axis may go past its last mark, in steps.
const OVERHANG: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    /// From the least of some finite numbers to the most.
    pub fn over(values: impl Iterator<Item = f64>) -> Scale {
        let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        // The limit keeps the span finite.
        let [mut low, mut high] =
            <[f64; 2]>::from(ends.unwrap_or((0.0, 1.0))).map(|end| end.clamp(-1e300, 1e300));
        if high - low <= (high.abs() * 1e-9).max(1e-300) {
            let room = (high.abs() * 0.1).max(1.0);
            (low, high) = (low - room, high + room);
        }
        let rough = (high - low) / STEPS;
        let unit = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|times| rough <= 1.5 * times * unit).unwrap_or(10.0) * unit;
        Scale { low, high, step }
    }

    /// For things that stand at 0, 1, 2 and so on.
    pub fn of_categories(count: usize) -> Scale {
        Scale { low: -0.5, high: count as f64 - 0.5, step: count.div_ceil(8) as f64 }
    }

    /// Widened to end on marks. An end that is only just past a mark stays, or a whole step would be empty.
    pub fn rounded(self) -> Scale {
        let Scale { low, high, step } = self;
        let (below, above) = ((low / step + OVERHANG).floor() * step, (high / step - OVERHANG).ceil() * step);
        Scale { low: low.min(below), high: high.max(above), step }
    }

    /// Where a value falls between two coordinates.
    pub fn place(self, value: f64, span: &Range<f64>) -> f64 {
        span.start + (span.end - span.start) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Each mark's value and label.
    pub fn marks(self) -> impl Iterator<Item = (f64, String)> {
        let [first, last] = [(self.low / self.step - 1e-6).ceil(), (self.high / self.step + 1e-6).floor()];
        let (fine, coarse) = (self.step.log10().floor(), self.low.abs().max(self.high.abs()).log10().floor());
        (first as i64..=last as i64).map(move |nth| {
            let value = nth as f64 * self.step;
            match fine >= -5.0 && coarse < 7.0 {
                true => (value, format!("{value:.*}", -fine as usize)),
                false => (value, format!("{value:.*e}", (coarse - fine) as usize)),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Scale;

    #[test]
    fn an_axis_gets_no_further_mark_for_a_value_that_is_only_just_past_one() {
        let marks = |ends: [f64; 2]| {
            Vec::from_iter(Scale::over(ends.into_iter()).rounded().marks().map(|it| it.1)).join(" ")
        };
        assert_eq!(marks([-0.09, 93.0]), "0 20 40 60 80 100");
        assert_eq!(marks([-9.0, 101.0]), "-20 0 20 40 60 80 100");
    }
}
