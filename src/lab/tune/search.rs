//! Decides what to play. CMA-ES explores first. The best that it saw was partly lucky, so the rest of the runs go to
//! choosing an answer: in a race for the most or the least, and on a fitted surface for a target.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use rand::RngExt;

use super::Picks;
use super::goal::Goal;
use super::strategy::{Generation, Strategy};
use super::surface::{Kernel, Observation, Surface};
use crate::diagnostic::Problems;
use crate::lab::stats::Mean;
use crate::random::{Stream, stream};

const MAX_GENERATIONS: u64 = 150;
/// How often a search for a target fits its surface and plays one more point.
const ROUNDS: u64 = 24;
const ROUNDS_PER_KERNEL: u64 = 6;
const MAX_OBSERVATIONS: usize = 160;
/// How many new points each round considers.
const PROPOSALS: usize = 150;
/// With no more values than this, one step is a change that a race can tell.
const COARSE: usize = 32;

/// A point, and the seeds to play it on, counted from 0.
pub type Sampling = (Picks, Range<u64>);
/// Returns a number for each seed of each request that has one, or nothing for a request in which a run failed.
pub type Play<'a> = &'a mut dyn FnMut(&[Sampling]) -> Result<Vec<Option<Vec<f64>>>, Problems>;

pub struct TuneSearch<'a> {
    /// How many values each dimension has.
    sizes: Vec<usize>,
    goal: Goal,
    is_share: bool,
    /// How many more seeds it may play, on whatever points.
    left: u64,
    next_seed: u64,
    random: Stream,
    /// Every point so far. One in which a run failed has no mean.
    seen: IndexMap<Picks, Option<Mean>>,
    play: Play<'a>,
}

impl<'a> TuneSearch<'a> {
    pub fn new(
        sizes: Vec<usize>,
        goal: Goal,
        is_share: bool,
        budget: u64,
        seed: u64,
        play: Play<'a>,
    ) -> TuneSearch<'a> {
        let (random, seen) = (stream(seed, "tune"), IndexMap::new());
        TuneSearch { sizes, goal, is_share, left: budget, next_seed: 0, random, seen, play }
    }

    /// There is no answer if no point could be measured.
    pub fn run(mut self, start: Picks) -> Result<Option<Picks>, Problems> {
        if let Goal::Target(target) = self.goal {
            self.explore(&start, self.left / 2)?;
            return self.close_in(target);
        }
        let mut finalists = self.explore(&start, self.left * 7 / 10)?;
        finalists.extend(self.ranked().into_iter().take(2).chain([start]));
        let has_steps = self.sizes.iter().any(|size| (2..=COARSE).contains(size));
        let mut best = self.race(finalists, if has_steps { self.left / 2 } else { self.left })?;
        // CMA-ES can shrink until it no longer reaches the next whole number.
        while let Some(leader) = best.clone().filter(|_| has_steps) {
            best = self.race(self.around(&leader), self.left / 2)?.or(best);
            if best == Some(leader) {
                break;
            }
        }
        Ok(best.or_else(|| self.ranked().into_iter().next()))
    }

    /// Runs CMA-ES, and returns the points at which it came to rest, the likeliest first.
    fn explore(&mut self, start: &Picks, budget: u64) -> Result<IndexSet<Picks>, Problems> {
        let size = Strategy::population(self.varying().count()).min(budget as usize / 4).max(4);
        let rounds = (budget / size as u64).max(1);
        // Many short generations climb best. A surface is better fitted to fewer points with more runs each.
        let depth = if let Goal::Target(_) = self.goal { 0.4 } else { 0.25 };
        let generations = (rounds / libm::pow(rounds as f64, depth) as u64).min(MAX_GENERATIONS);
        let (seeds, mut rests, mut means) = (rounds / generations, vec![], vec![]);
        let mut strategy = Strategy::new(self.place(start), self.random.random(), size);
        for _ in 0..generations {
            let Generation { members, mean } =
                strategy.ask().unwrap_or(Generation { members: vec![], mean: vec![] });
            let points: Vec<Picks> = members.iter().map(|member| self.picks(member)).collect();
            let losses = self.losses(&points, seeds)?;
            means.extend((!mean.is_empty()).then_some(mean));
            if losses.iter().any(|loss| *loss != losses[0]) {
                strategy.tell(&losses);
                continue;
            }
            // It has shrunk to one point, or is on a plateau. Either way it has nothing to follow.
            rests.extend(std::mem::take(&mut means).last().map(|mean| self.picks(mean)));
            let elsewhere = (0..self.varying().count()).map(|_| self.random.random()).collect();
            strategy = Strategy::new(elsewhere, self.random.random(), size);
        }
        means.extend(strategy.ask().map(|next| next.mean));
        // Under noise the mean wanders about the best place, and its average is nearer than its last position.
        let ends = [means.len() * 2 / 3, means.len().saturating_sub(1)].map(|first| &means[first..]);
        let ends = ends.into_iter().filter(|means| !means.is_empty()).map(|means| {
            let average = |axis: usize| means.iter().map(|mean| mean[axis]).sum::<f64>() / means.len() as f64;
            self.picks(&Vec::from_iter((0..means[0].len()).map(average)))
        });
        Ok(ends.chain(rests.into_iter().rev().take(4)).collect())
    }

    /// Plays a generation. Points that are compared share their seeds, so that the seeds' luck cancels. For a target
    /// that luck would not cancel but add up, so there each run has a seed of its own.
    fn losses(&mut self, points: &[Picks], seeds: u64) -> Result<Vec<f64>, Problems> {
        if let Goal::Target(_) = self.goal {
            let requests: Vec<Sampling> =
                points.iter().map(|point| (point.clone(), self.seeds(seeds))).collect();
            self.measure(&requests)?;
            return Ok(points.iter().map(|point| self.loss(self.seen[point])).collect());
        }
        let mut means: IndexMap<Picks, _> =
            points.iter().map(|point| (point.clone(), Some(Mean::default()))).collect();
        self.play_alike(&mut means, seeds)?;
        Ok(points.iter().map(|point| self.loss(means[point])).collect())
    }

    /// Successive halving: all play the same seeds, the worse half drops out, and the rest play on. A tie goes to the earlier.
    fn race(&mut self, points: IndexSet<Picks>, budget: u64) -> Result<Option<Picks>, Problems> {
        let sound = points.into_iter().filter(|point| self.seen.get(point).is_none_or(Option::is_some));
        let mut field: IndexMap<Picks, _> = sound.map(|point| (point, Some(Mean::default()))).collect();
        let rounds = u64::from(field.len().next_power_of_two().ilog2()).max(1);
        if budget / rounds < field.len() as u64 || field.is_empty() {
            return Ok(None);
        }
        for _ in 0..rounds {
            let seeds = budget / rounds / field.len() as u64;
            self.play_alike(&mut field, seeds)?;
            field.sort_by(|_, a, _, b| self.loss(*a).total_cmp(&self.loss(*b)));
            field.truncate(field.len().div_ceil(2));
        }
        Ok(field.into_iter().next().filter(|(_, mean)| self.loss(*mean).is_finite()).map(|(point, _)| point))
    }

    /// A point, and those that are one step from it in a coarse dimension.
    fn around(&self, point: &Picks) -> IndexSet<Picks> {
        let coarse = self.varying().filter(|&(_, size)| size <= COARSE);
        let steps = coarse.flat_map(|(axis, size)| {
            [point[axis].saturating_sub(1), (point[axis] + 1).min(size - 1)].map(|pick| (axis, pick))
        });
        let neighbours = steps.map(|(axis, pick)| [&point[..axis], &[pick], &point[axis + 1..]].concat());
        std::iter::once(point.clone()).chain(neighbours).collect()
    }

    /// Keeps playing the point that is likeliest to be on the target. The answer is the one expected to miss by least.
    fn close_in(&mut self, target: f64) -> Result<Option<Picks>, Problems> {
        let (budget, mut kernel) = (self.left, None);
        for round in 0..=ROUNDS {
            let (points, observations, noise) = self.observations(target);
            if points.is_empty() {
                break;
            }
            let fitted = *kernel.insert(
                kernel
                    .filter(|_| round % ROUNDS_PER_KERNEL != 0)
                    .unwrap_or_else(|| Kernel::fit(&observations)),
            );
            let surface = Surface::new(&observations, fitted);
            // The error that is left if half of these runs go to one point.
            let tolerance = 2.0 * noise / budget.max(1) as f64 + f64::MIN_POSITIVE;
            let miss = |search: &Self, point: &Picks| {
                let (mean, variance) = surface.at(&search.place(point));
                ((mean - target).powi(2), variance)
            };
            let mut known: Vec<_> = points.into_iter().map(|point| (miss(self, &point), point)).collect();
            known.sort_by(|(a, _), (b, _)| (a.0 + a.1).total_cmp(&(b.0 + b.1)));
            if round == ROUNDS {
                return Ok(Some(known.swap_remove(0).1));
            }
            let proposals: IndexSet<Picks> =
                (0..PROPOSALS).map(|nth| self.near(&known[nth % known.len().min(5)].1)).collect();
            let fresh = proposals.into_iter().filter(|point| !self.seen.contains_key(point));
            known.extend(fresh.map(|point| (miss(self, &point), point)));
            let doubt = |(square, variance): (f64, f64)| {
                square / (variance + tolerance) + libm::log(variance + tolerance)
            };
            let next = known.into_iter().min_by(|(a, _), (b, _)| doubt(*a).total_cmp(&doubt(*b)));
            let seeds = self.seeds(self.left / (ROUNDS - round));
            self.measure(&Vec::from_iter(
                next.filter(|_| !seeds.is_empty()).map(|(_, point)| (point, seeds)),
            ))?;
        }
        Ok(None)
    }

    /// The points that were played most and last, and the variance of one run.
    fn observations(&self, target: f64) -> (Vec<Picks>, Vec<Observation>, f64) {
        let measured = self
            .seen
            .iter()
            .rev()
            .filter_map(|(point, mean)| Some((point, mean.filter(|it| it.count() > 0)?)));
        let mut measured: Vec<(&Picks, Mean)> = measured.collect();
        measured.sort_by_key(|(_, mean)| std::cmp::Reverse(mean.count()));
        measured.truncate(MAX_OBSERVATIONS);
        let spreads = measured.iter().filter_map(|(_, mean)| Some(mean.deviation()?.powi(2)));
        // Far from the target a share may never vary, which says nothing of its noise there.
        let noise = if self.is_share {
            (target * (1.0 - target)).max(0.02)
        } else {
            Mean::from_iter(spreads).value()
        };
        let observe = |(point, mean): &(&Picks, Mean)| Observation {
            place: self.place(point),
            mean: mean.value(),
            noise: noise / mean.count() as f64,
        };
        (
            measured.iter().map(|(point, _)| Picks::clone(point)).collect(),
            measured.iter().map(observe).collect(),
            noise,
        )
    }

    /// A point at any distance from another, from one step to half of the range.
    fn near(&mut self, point: &Picks) -> Picks {
        let reach = libm::exp(self.random.random_range(-6.0..-0.7));
        let shift = |(&pick, &size): (&usize, &usize)| {
            let most = (reach * size as f64).ceil() as usize;
            self.random.random_range(pick.saturating_sub(most)..=(pick + most).min(size - 1))
        };
        point.iter().zip(&self.sizes).map(shift).collect()
    }

    /// Adds the same new seeds to each point's mean.
    fn play_alike(&mut self, means: &mut IndexMap<Picks, Option<Mean>>, seeds: u64) -> Result<(), Problems> {
        let seeds = self.seeds(seeds);
        let requests: Vec<Sampling> = means.keys().map(|point| (point.clone(), seeds.clone())).collect();
        let results = self.measure(&requests)?;
        means.values_mut().zip(results).for_each(|(mean, numbers)| add(mean, numbers.as_deref()));
        Ok(())
    }

    fn measure(&mut self, requests: &[Sampling]) -> Result<Vec<Option<Vec<f64>>>, Problems> {
        let results = (self.play)(requests)?;
        for ((point, seeds), numbers) in requests.iter().zip(&results) {
            self.left = self.left.saturating_sub(seeds.end - seeds.start);
            add(self.seen.entry(point.clone()).or_insert(Some(Mean::default())), numbers.as_deref());
        }
        Ok(results)
    }

    fn seeds(&mut self, count: u64) -> Range<u64> {
        self.next_seed += count;
        self.next_seed - count..self.next_seed
    }

    fn loss(&self, mean: Option<Mean>) -> f64 {
        mean.filter(|mean| mean.count() > 0).map_or(f64::INFINITY, |mean| match self.goal {
            Goal::Target(target) => (mean.value() - target).abs(),
            Goal::Most => 0.0 - mean.value(),
            Goal::Least => mean.value(),
        })
    }

    /// The points that could be measured, the best first.
    fn ranked(&self) -> Vec<Picks> {
        let mut points: Vec<_> =
            self.seen.iter().rev().map(|(point, mean)| (self.loss(*mean), point)).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.into_iter().filter(|(loss, _)| loss.is_finite()).map(|(_, point)| point.clone()).collect()
    }

    /// The dimensions that have a choice, each with its number of values.
    fn varying(&self) -> impl Iterator<Item = (usize, usize)> {
        self.sizes.iter().copied().enumerate().filter(|&(_, size)| size > 1)
    }

    /// Each value has an equal slice of the unit cube, so the ends of a range are as likely as the rest.
    fn picks(&self, place: &[f64]) -> Picks {
        let mut picks = vec![0; self.sizes.len()];
        for ((axis, size), along) in self.varying().zip(place) {
            picks[axis] = ((along * size as f64) as usize).min(size - 1);
        }
        picks
    }

    fn place(&self, picks: &Picks) -> Vec<f64> {
        self.varying().map(|(axis, size)| (picks[axis] as f64 + 0.5) / size as f64).collect()
    }
}

fn add(mean: &mut Option<Mean>, numbers: Option<&[f64]>) {
    *mean = mean.zip(numbers).map(|(mut mean, numbers)| {
        numbers.iter().for_each(|&number| mean.add(number));
        mean
    });
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::{Goal, Picks, Sampling, TuneSearch};
    use crate::random::{mix, stream};

    /// The answer for a function of a point and a number from 0 to 1, and how many runs it took.
    fn search(
        sizes: &[usize],
        goal: Goal,
        budget: u64,
        seed: u64,
        run: impl Fn(&Picks, f64) -> Option<f64>,
    ) -> (Picks, u64) {
        let mut runs = 0;
        let mut play = |requests: &[Sampling]| {
            let one = |(point, seeds): &Sampling| {
                runs += seeds.end - seeds.start;
                let own = point.iter().fold(seed, |own, &pick| mix(own, pick as u64));
                seeds.clone().map(|nth| run(point, stream(mix(own, nth), "run").random())).collect()
            };
            Ok(requests.iter().map(one).collect())
        };
        let is_share = matches!(goal, Goal::Target(_));
        let answer =
            TuneSearch::new(sizes.into(), goal, is_share, budget, seed, &mut play).run(vec![0; sizes.len()]);
        (answer.unwrap().unwrap(), runs)
    }

    #[test]
    fn it_hits_a_share_from_coin_tosses_though_it_starts_on_a_plateau() {
        let share = |point: &Picks| ((point[0] + point[1]) as f64 / 40.0 - 2.5).clamp(0.0, 1.0);
        for seed in 0..4 {
            let toss = |point: &Picks, chance| Some(f64::from(chance < share(point)));
            let (answer, runs) = search(&[101, 101], Goal::Target(0.25), 1500, seed, toss);
            assert!((share(&answer) - 0.25).abs() < 0.06 && runs <= 1500, "{answer:?} in {runs}");
        }
    }

    #[test]
    fn it_finds_the_best_whole_numbers_under_noise_and_avoids_points_that_fail() {
        for seed in 0..4 {
            let bowl = |point: &Picks, chance: f64| {
                let distance: usize =
                    point.iter().zip([0, 7, 2, 10]).map(|(pick, best)| pick.abs_diff(best)).sum();
                (point[1] != 8).then_some(distance as f64 + 4.0 * chance)
            };
            let (answer, runs) = search(&[1, 11, 5, 11], Goal::Least, 3000, seed, bowl);
            assert_eq!((answer, runs <= 3000), (vec![0, 7, 2, 10], true));
        }
    }

    #[test]
    fn it_keeps_within_a_small_budget() {
        for (goal, budget) in [Goal::Most, Goal::Target(0.5)]
            .into_iter()
            .flat_map(|goal| [10, 23, 70].map(|budget| (goal, budget)))
        {
            assert!(search(&[9, 200, 3], goal, budget, 1, |_, chance| Some(chance)).1 <= budget);
        }
    }
}
