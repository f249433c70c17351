//! Bradley-Terry ratings on the Elo scale, fitted to all results at once so that their order cannot matter.

use crate::lab::stats::{Interval, Z};

const AVERAGE: f64 = 1500.0;
/// 400 points are odds of ten to one.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// Each pair is given one drawn match more, or an unbeaten brain's rating would be infinite.
const PRIOR: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    /// Wald's interval for its distance from the average.
    pub interval: Interval,
}

type Matrix = Vec<Vec<f64>>;

/// `points[a][b]` is a's wins over b, and half of their draws.
pub fn fit(points: &[Vec<f64>]) -> Vec<Rating> {
    let count = points.len();
    let (mut strengths, mut covariance) = (vec![0.0_f64; count], vec![]);
    // Newton's method. Only differences are known, so a constant in every cell pins the average.
    for _ in 0..200 {
        let mut slopes = vec![0.0; count];
        let mut information = vec![vec![1.0 / count as f64; count]; count];
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let matches = points[a][b] + points[b][a] + 2.0 * PRIOR;
            let chance = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
            slopes[a] += points[a][b] + PRIOR - matches * chance;
            information[a][a] += matches * chance * (1.0 - chance);
            information[a][b] -= matches * chance * (1.0 - chance);
        }
        covariance = inverse(information);
        let step = |row: &Vec<f64>| row.iter().zip(&slopes).map(|(cell, slope)| cell * slope).sum();
        let steps: Vec<f64> = covariance.iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-10 {
            break;
        }
    }
    let rating = |(place, strength): (usize, &f64)| {
        let variance: f64 = covariance[place][place] - 1.0 / count as f64;
        let (value, margin) = (AVERAGE + SCALE * strength, Z * SCALE * variance.max(0.0).sqrt());
        Rating { value, interval: Interval { low: value - margin, high: value + margin } }
    };
    strengths.iter().enumerate().map(rating).collect()
}

/// Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|cell| *cell /= divisor);
        let pivots = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(place, _)| *place != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivots).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    matrix
}
