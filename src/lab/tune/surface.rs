//! Estimates the mean anywhere from the noisy means of some places, by Gaussian process regression. To hit a target
//! takes far more runs than any one point gets, so neighbours must share theirs.

/// The mean of some runs, somewhere in the unit cube.
pub struct Observation {
    pub place: Vec<f64>,
    pub mean: f64,
    /// The variance of that mean.
    pub noise: f64,
}

/// How alike places are.
#[derive(Clone, Copy)]
pub struct Kernel {
    length: f64,
    /// The share of the variance that is each place's own, as when a whole number tips a fight.
    roughness: f64,
}

impl Kernel {
    /// Matérn's, of order 3/2.
    fn between(self, a: &[f64], b: &[f64]) -> f64 {
        let distance = a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt() / self.length;
        if distance == 0.0 { 1.0 + self.roughness } else { (1.0 + distance) * libm::exp(-distance) }
    }

    /// The one under which the observations are likeliest.
    pub fn fit(observations: &[Observation]) -> Kernel {
        let diagonal = (observations[0].place.len() as f64).sqrt();
        let kernels = [0.06, 0.2, 0.6]
            .into_iter()
            .flat_map(|length| [1e-5, 0.02].map(|roughness| Kernel { length: length * diagonal, roughness }));
        let scored = kernels.map(|kernel| (kernel, Surface::new(observations, kernel).surprise()));
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are kernels").0
    }
}

pub struct Surface<'a> {
    observations: &'a [Observation],
    kernel: Kernel,
    centre: f64,
    variance: f64,
    /// The rows of the Cholesky factor of the covariance.
    factor: Vec<Vec<f64>>,
    /// The distances of the means from the centre, divided by that factor.
    whitened: Vec<f64>,
}

impl<'a> Surface<'a> {
    /// There must be an observation.
    pub fn new(observations: &'a [Observation], kernel: Kernel) -> Surface<'a> {
        let count = observations.len() as f64;
        let centre = observations.iter().map(|it| it.mean).sum::<f64>() / count;
        let spread = observations.iter().map(|it| (it.mean - centre).powi(2)).sum::<f64>() / count;
        let variance = spread.max(f64::MIN_POSITIVE.sqrt());
        let mut surface =
            Surface { observations, kernel, centre, variance, factor: vec![], whitened: vec![] };
        for Observation { place, noise, .. } in observations {
            let mut row = surface.likeness(place);
            row.push((surface.left_over(&row) + noise).max(variance * 1e-9).sqrt());
            surface.factor.push(row);
        }
        surface.whitened = surface.solve(observations.iter().map(|it| it.mean - centre));
        surface
    }

    /// The mean at a place, and the variance of that estimate.
    pub fn at(&self, place: &[f64]) -> (f64, f64) {
        let likeness = self.likeness(place);
        (self.centre + dot(&likeness, &self.whitened), self.left_over(&likeness).max(0.0))
    }

    fn likeness(&self, place: &[f64]) -> Vec<f64> {
        self.solve(self.observations.iter().map(|it| self.variance * self.kernel.between(place, &it.place)))
    }

    /// The variance of a place that the observations do not explain.
    fn left_over(&self, likeness: &[f64]) -> f64 {
        self.variance * (1.0 + self.kernel.roughness) - dot(likeness, likeness)
    }

    /// Forward substitution, for as many rows as the factor has.
    fn solve(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut solved = Vec::with_capacity(self.factor.len() + 1);
        for (row, value) in self.factor.iter().zip(values) {
            solved.push((value - dot(row, &solved)) / row[solved.len()]);
        }
        solved
    }

    /// The negative logarithm of the likelihood, less a constant.
    fn surprise(&self) -> f64 {
        let scale: f64 = self.factor.iter().map(|row| libm::log(row[row.len() - 1])).sum();
        scale + dot(&self.whitened, &self.whitened) / 2.0
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
