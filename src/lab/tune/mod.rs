//! Searches ranges of values for a goal, and checks the answer on seeds that the search never saw.
//!
//! The search is a pure function of the results of its runs. So it does not depend on threads, and it resumes by
//! starting again with the results that it has kept.

mod goal;
mod kept;
mod patch;
mod runner;
mod search;
mod space;
mod strategy;
mod surface;

use std::ops::RangeInclusive;

pub(crate) use goal::{CheckedMean, Goal, Objective};
pub(crate) use kept::KeptRuns;
pub(crate) use patch::TunedPatch;
pub(crate) use runner::{Runner, Tuned};
pub(crate) use space::Dimension;

use crate::defs::Fact;
use crate::pack::{Overrides, Pack};
use crate::random::derive;
use crate::sim::Setup;

pub const MAX_RUNS: u64 = 1_000_000;

/// Which of its values each dimension has.
pub type Picks = Vec<usize>;

pub(crate) struct TunePlan {
    pub packs: Vec<Pack>,
    /// What every run starts from. Its seed is the search's own.
    pub setup: Setup,
    /// Those with one value are only set.
    pub dimensions: Vec<Dimension>,
    pub measure: Objective,
    pub goal: Goal,
    pub turns: u32,
    /// The most that the search plays.
    pub runs: u64,
    /// How many the check plays.
    pub checks: u64,
}

impl TunePlan {
    /// How a run starts, and what it changes in the packs. Without picks, what is searched stays as it is.
    pub fn start(&self, picks: Option<&[usize]>) -> (Setup, Overrides) {
        let (mut setup, mut overrides) = (self.setup.clone(), Overrides::default());
        for (place, Dimension { settable, values, .. }) in self.dimensions.iter().enumerate() {
            if let Some(pick) = picks.map(|picks| picks[place]).or((values.len() == 1).then_some(0)) {
                settable.set(values[pick].clone(), &mut setup, &mut overrides);
            }
        }
        (setup, overrides)
    }

    /// Where the search begins: as near to the present values as the ranges allow.
    pub fn first_picks(&self) -> Picks {
        self.dimensions.iter().map(Dimension::start).collect()
    }

    pub fn values<'a>(&'a self, picks: &'a [usize]) -> impl Iterator<Item = (&'a Dimension, &'a Fact)> {
        self.dimensions.iter().zip(picks).map(|(dimension, &pick)| (dimension, &dimension.values[pick]))
    }

    /// The first of the check's seeds. They are far from those that people type, and the search's come after them.
    fn first_seed(&self) -> u64 {
        self.setup.seed % MAX_RUNS * 10 * MAX_RUNS + 1
    }

    pub fn check_seeds(&self) -> RangeInclusive<u64> {
        self.first_seed()..=self.first_seed() + self.checks.div_ceil(self.measure.runs_per_seed()) - 1
    }

    /// A hash of all that decides a run's result.
    pub fn id(&self) -> u64 {
        let Setup { game, params, entrants, side_numbers, .. } = &self.setup;
        let packs: Vec<u64> = self.packs.iter().map(|pack| pack.source.digest()).collect();
        let dimensions: Vec<_> = self.dimensions.iter().map(|it| (it.settable.path(), &it.values)).collect();
        let (engine, measure, turns) = (env!("CARGO_PKG_VERSION"), self.measure.label(), self.turns);
        let search = (self.goal, self.setup.seed);
        derive(
            0,
            &format!(
                "{engine} {game} {measure} {turns} {:?}",
                (packs, params, entrants, side_numbers, dimensions, search)
            ),
        )
    }
}
