//! Which of many paired differences are more than chance.
//!
//! If an edit does nothing, then for each seed it is a toss of a coin which game is called the old one. So the
//! differences' signs are tossed again, seed by seed, to find how large the largest t statistic of all the measures gets
//! by chance: the single-step max-T method of Westfall and Young. It assumes no shape of distribution, and two measures
//! that go together cost little more than one.

use crate::random::mix;

/// How often a comparison in which nothing has changed may report a change.
pub const FALSE_ALARM_RATE: f64 = 0.01;
/// With the signs as they are, this makes a round number.
const TOSSES: usize = 3_999;
/// The normal distribution's 99.5th percentile. No interval is narrower than one measure alone would have.
const LEAST_BAR: f64 = 2.575_829;
/// For sums that are equal but for rounding.
const SLACK: f64 = 1e-9;

/// What the differences of one measure say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub pairs: usize,
    pub mean: f64,
    /// Half the width of its interval. There is none if the pairs are too few.
    pub margin: Option<f64>,
}

impl Estimate {
    pub fn has_moved(&self) -> bool {
        self.margin.is_some_and(|margin| self.mean.abs() > margin)
    }
}

/// Takes the measures one at a time, each as a difference for every seed that has one. They must be finite.
pub struct Inference {
    /// For each eight seeds, and for each toss, a bit for each seed's sign.
    signs: Vec<Vec<u8>>,
    /// For each toss, the largest statistic so far.
    largest: Vec<f64>,
    summaries: Vec<DifferenceSums>,
}

/// Of differences that were divided by `scale`, so that no square overflows.
struct DifferenceSums {
    pairs: usize,
    scale: f64,
    mean: f64,
    /// The sum of squared distances from the mean.
    spread: f64,
}

impl Inference {
    pub fn new(seeds: usize) -> Inference {
        let tosses = |group| {
            let words = (0..).map(|word| mix(group as u64, word));
            words.flat_map(u64::to_le_bytes).take(TOSSES).collect()
        };
        Inference {
            signs: (0..seeds.div_ceil(8)).map(tosses).collect(),
            largest: vec![0.0; TOSSES],
            summaries: vec![],
        }
    }

    pub fn add(&mut self, differences: &[Option<f64>]) {
        let scale = differences.iter().flatten().fold(f64::MIN_POSITIVE, |most, it| most.max(it.abs()));
        let scaled = || differences.iter().flatten().map(|it| it / scale);
        let pairs = scaled().count();
        let mean = scaled().sum::<f64>() / pairs.max(1) as f64;
        let spread = scaled().map(|it| (it - mean) * (it - mean)).sum();
        self.summaries.push(DifferenceSums { pairs, scale, mean, spread });

        // A sum over the root of the squares rises with Student's t, and a toss changes only the sum.
        let length = scaled().map(|it| it * it).sum::<f64>().sqrt();
        if length > 0.0 {
            let unit: Vec<f64> =
                differences.iter().map(|it| it.map_or(0.0, |it| it / scale / length)).collect();
            let sums = self.tossed_sums(&unit);
            self.largest.iter_mut().zip(sums).for_each(|(largest, sum)| *largest = largest.max(sum.abs()));
        }
    }

    fn tossed_sums(&self, values: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; TOSSES];
        for (eight, signs) in
            values.chunks(8).zip(&self.signs).filter(|(it, _)| it.iter().any(|&it| it != 0.0))
        {
            // The sum of these eight under each choice of signs.
            let mut table = [eight.iter().sum::<f64>(); 256];
            for bits in 1..256_usize {
                let turned = eight.get(bits.trailing_zeros() as usize).unwrap_or(&0.0);
                table[bits] = table[bits & (bits - 1)] - 2.0 * turned;
            }
            sums.iter_mut().zip(signs).for_each(|(sum, &bits)| *sum += table[usize::from(bits)]);
        }
        sums
    }

    /// An estimate for each measure, in the order added. Their intervals hold all together.
    pub fn estimates(mut self) -> Vec<Estimate> {
        let allowed = ((TOSSES + 1) as f64 * FALSE_ALARM_RATE).round() as usize;
        self.largest.sort_by(|a, b| b.total_cmp(a));
        let bar = self.largest[allowed - 1].max(LEAST_BAR) + SLACK;
        // The interval is of the shifts that would bring the statistic under the bar.
        let estimate = |&DifferenceSums { pairs, scale, mean, spread }: &DifferenceSums| {
            let (count, room) = (pairs as f64, pairs as f64 - bar * bar);
            let margin = (room > 0.0).then(|| scale * bar * (spread / (count * room)).sqrt());
            Estimate { pairs, mean: mean * scale, margin }
        };
        self.summaries.iter().map(estimate).collect()
    }
}
