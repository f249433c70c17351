//! CMA-ES, from the `basin` crate, over the unit cube.
//!
//! Its solver asks for one cost at a time, and a generation must be played on all cores at once. The solver is
//! seeded and quick, so each generation is found by running it again with the costs so far.

use std::cell::RefCell;
use std::convert::Infallible;

use basin::{
    BoundedCmaEs, BoxBounds, Constrained, ConstraintSet, CostFunction, DenseMatrix, PopulationProgress,
    Problem, Solver,
};

/// The first generation's spread.
const SIGMA: f64 = 0.25;

type Cma = BoundedCmaEs<Vec<f64>, DenseMatrix>;

pub struct Strategy {
    start: Vec<f64>,
    seed: u64,
    size: usize,
    /// For each generation, the ranks of its members, and one more for its mean, which the solver does not act on.
    costs: Vec<f64>,
}

pub struct Generation {
    pub members: Vec<Vec<f64>>,
    pub mean: Vec<f64>,
}

impl Strategy {
    /// Twice the usual, since a larger population averages out more noise.
    pub fn population(dimensions: usize) -> usize {
        2 * Cma::default_lambda(dimensions)
    }

    pub fn new(start: Vec<f64>, seed: u64, size: usize) -> Strategy {
        Strategy { start, seed, size, costs: vec![] }
    }

    /// The next generation, unless the solver can go no further.
    pub fn ask(&self) -> Option<Generation> {
        let (asked, count) = (RefCell::default(), self.start.len());
        let cube =
            ConstraintSet::new().with_bounds(BoxBounds::new(Some(vec![0.0; count]), Some(vec![1.0; count])));
        let mut problem =
            Problem::new(Constrained::new(KnownCosts { costs: &self.costs, asked: &asked }, cube));
        let mut solver = Cma::new(self.seed, SIGMA).with_lambda(self.size);
        let mut state = PopulationProgress::from_point(self.start.clone());
        let _ready = solver.init(&mut problem, &mut state).ok()?;
        for _ in 0..self.costs.len() / (self.size + 1) {
            solver.next_iter(&mut problem, &mut state).ok().filter(|step| step.completed)?;
        }
        let mut members = asked.take().split_off(self.costs.len());
        Some(Generation { mean: members.pop()?, members })
    }

    /// Takes the members' losses. Only their order counts, so an infinite one does no harm.
    pub fn tell(&mut self, losses: &[f64]) {
        let rank = |loss: &f64| losses.iter().filter(|other| *other < loss).count() as f64;
        self.costs.extend(losses.iter().map(rank).chain([0.0]));
    }
}

struct KnownCosts<'a> {
    costs: &'a [f64],
    asked: &'a RefCell<Vec<Vec<f64>>>,
}

impl CostFunction for KnownCosts<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, place: &Vec<f64>) -> Result<f64, Infallible> {
        let mut asked = self.asked.borrow_mut();
        asked.push(place.clone());
        Ok(self.costs.get(asked.len() - 1).copied().unwrap_or(0.0))
    }
}
