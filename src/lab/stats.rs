//! Running estimates with 95% confidence intervals. None of them keeps its samples.

use std::fmt;

use super::cell;

/// The normal distribution's 97.5th percentile.
pub const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// A mean and its spread, by Welford's method. The last digits depend on the order of the samples, so add
/// them in the order of their runs, not as they finish.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    count: u64,
    mean: f64,
    /// The sum of squared distances from the mean.
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, sample: f64) {
        self.count += 1;
        // An infinite sample makes the mean infinite, where the usual step would make it NaN.
        if sample.is_infinite() || self.mean.is_infinite() {
            self.mean += sample;
            return;
        }
        let step = sample - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (sample - self.mean);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// It is 0 without samples.
    pub fn value(&self) -> f64 {
        self.mean
    }

    /// The sample's standard deviation. It takes two samples, and finite ones.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1 && self.mean.is_finite()).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    /// Half the width of Student's interval.
    pub fn margin(&self) -> Option<f64> {
        self.deviation().map(|deviation| student(self.count - 1) * deviation / (self.count as f64).sqrt())
    }

    pub fn interval(&self) -> Option<Interval> {
        self.margin().map(|margin| Interval { low: self.mean - margin, high: self.mean + margin })
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Mean {
        let mut mean = Mean::default();
        samples.into_iter().for_each(|sample| mean.add(sample));
        mean
    }
}

/// "12.3 ± 1.4": the margin to two figures, and the mean to match.
impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Six places, or six figures of a mean that is too small for those.
        let tiny = if self.mean.is_normal() { -self.mean.abs().log10().ceil() } else { 0.0 };
        let rounded = format!("{:.*}", 6 + tiny.max(0.0) as usize, self.mean)
            .parse()
            .map_or_else(|_| "?".into(), cell::number);
        match self.margin() {
            None => f.write_str(&rounded),
            Some(0.0) => write!(f, "{rounded} ± 0"),
            Some(margin) if margin < 1e-8 => write!(f, "{rounded} ± {margin:.1e}"),
            Some(margin) => {
                let places = (1.0 - margin.log10().floor()).max(0.0) as usize;
                write!(f, "{:.places$} ± {margin:.places$}", self.mean)
            }
        }
    }
}

/// How often something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Proportion {
    /// It may be fractional, so that a draw can count as half.
    pub hits: f64,
    pub trials: u64,
}

impl Proportion {
    /// It is 0 without trials.
    pub fn value(&self) -> f64 {
        self.hits / self.trials.max(1) as f64
    }

    /// Wilson's interval, which stays honest near 0 and 1.
    pub fn interval(&self) -> Interval {
        let (share, trials) = (self.value(), self.trials as f64);
        let centre = (self.hits + Z * Z / 2.0) / (trials + Z * Z);
        let margin = Z * (trials * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (trials + Z * Z);
        Interval { low: (centre - margin).max(0.0), high: (centre + margin).min(1.0) }
    }
}

/// "40% (31-50)".
impl fmt::Display for Proportion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Interval { low, high } = self.interval();
        // A share that is nearly none or nearly all gets the places that tell it from those.
        let rarer = 100.0 * self.value().min(1.0 - self.value());
        let places = if rarer > 0.0 && rarer < 1.0 { -rarer.log10().floor() as usize } else { 0 };
        write!(f, "{:.places$}% ({:.places$}-{:.places$})", self.value() * 100.0, low * 100.0, high * 100.0)
    }
}

/// The 97.5th percentile of Student's t. Past the table, Fisher's expansion is right to four figures.
fn student(freedom: u64) -> f64 {
    const FEW: [f64; 5] = [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582];
    const TERMS: [f64; 5] = [Z, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    match freedom {
        1..=5 => FEW[freedom as usize - 1],
        _ => TERMS.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term),
    }
}
