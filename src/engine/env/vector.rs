//! Many games with one agent each, on threads.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::episode::{Env, no_episode};
use super::observation::Observations;
use super::options::EnvOptions;
use super::spaces::Spaces;
use crate::engine::error::Error;
use crate::engine::game::Game;
use crate::random;
use crate::session::{STACK_BYTES, cores};

const MAX_GAMES: usize = 65_536;
const MAX_THREADS: usize = 1024;

/// What some consecutive games of a [`VectorEnv`] gave in one step.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// One for each game.
    pub observations: Observations,
    /// Each agent's reward.
    pub rewards: Vec<f64>,
    /// Whether each episode has ended.
    pub terminated: Vec<bool>,
    /// Whether each was cut off.
    pub truncated: Vec<bool>,
    /// Each game's turn.
    pub turns: Vec<u32>,
    /// Each game's outcome, if it has one.
    pub outcomes: Vec<Option<String>>,
    /// The warnings of this step.
    pub warnings: Vec<Error>,
}

type GamesJob = Box<dyn FnOnce(&mut [Lane], &mut Batch) -> Result<(), Error> + Send>;

/// One game, and the seed of its next episode.
struct Lane {
    env: Env,
    next_seed: u64,
}

/// A thread, which owns some of the games.
struct GamesThread {
    count: usize,
    jobs: Sender<(GamesJob, Batch)>,
    results: Receiver<(Result<(), Error>, Batch)>,
    thread: JoinHandle<()>,
}

/// Many environments with one agent each, which step at once on threads. The number of threads changes no result.
///
/// When an episode has ended, the next step ignores that game's action and starts a new one, with a seed that follows from
/// the last.
pub struct VectorEnv {
    spaces: Spaces,
    threads: Vec<GamesThread>,
    batches: Vec<Batch>,
}

impl VectorEnv {
    /// `start` is called once on each thread, since a game cannot move between them. With no number of `threads`, there is
    /// one for each core.
    pub fn new(
        start: impl Fn() -> Result<Game, Error> + Clone + Send + 'static,
        options: &EnvOptions,
        count: usize,
        threads: Option<usize>,
    ) -> Result<VectorEnv, Error> {
        if !(1..=MAX_GAMES).contains(&count) || threads == Some(0) {
            return Err(Error::new(format!("a vector needs 1 to {MAX_GAMES} games, and at least 1 thread")));
        }
        let (threads, (ready, readiness)) =
            (threads.unwrap_or_else(cores).min(count).min(MAX_THREADS), channel());
        let spawn = |nth: usize| {
            let (start, ready) = (start.clone(), ready.clone());
            let options = EnvOptions { is_single: true, ..options.clone() };
            let count = count * (nth + 1) / threads - count * nth / threads;
            let ((jobs, inbox), (outbox, results)) = (channel::<(GamesJob, Batch)>(), channel());
            let work = move || {
                let env = start().and_then(|game| Env::new(game, &options));
                let lane = |env: &Env| Lane { env: env.fork(), next_seed: 0 };
                let mut lanes = Vec::from_iter(env.iter().flat_map(|env| (0..count).map(move |_| lane(env))));
                _ = ready.send(env.map(|env| env.spaces().clone()));
                drop(ready);
                for (job, mut batch) in inbox {
                    _ = outbox.send((job(&mut lanes, &mut batch), batch));
                }
            };
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
            let thread = thread.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
            Ok(GamesThread { count, jobs, results, thread })
        };
        let threads: Vec<GamesThread> = (0..threads).map(spawn).collect::<Result<_, Error>>()?;
        drop(ready);
        let mut all: Vec<Spaces> = readiness.into_iter().collect::<Result<_, _>>()?;
        if all.iter().any(|spaces| *spaces != all[0]) {
            return Err(Error::new("the packs changed while they were being read"));
        }
        Ok(VectorEnv { spaces: all.pop().ok_or_else(lost)?, threads, batches: vec![] })
    }

    /// The shapes of one game's actions and observations.
    pub fn spaces(&self) -> &Spaces {
        &self.spaces
    }

    /// How many games there are.
    pub fn count(&self) -> usize {
        self.threads.iter().map(|thread| thread.count).sum()
    }

    /// Starts an episode in each game. The batches are in the games' order.
    pub fn reset(&mut self, seeds: &[u64]) -> Result<&mut [Batch], Error> {
        self.play(seeds, "seeds", Lane::reset)
    }

    /// Takes an action's number for each game.
    pub fn step(&mut self, actions: &[usize]) -> Result<&mut [Batch], Error> {
        if self.batches.is_empty() {
            return Err(no_episode());
        }
        actions.iter().try_for_each(|&number| self.spaces.check_action(number))?;
        self.play(actions, "actions", |lane, number| match lane.env.is_finished() {
            true => lane.reset(lane.next_seed),
            false => lane.env.step(&[number]),
        })
    }

    /// Runs a function on one game's thread, as in order to record its episode.
    pub fn visit<T: Send + 'static>(
        &mut self,
        place: usize,
        visit: impl FnOnce(&Env) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let mut lanes =
            self.threads.iter().flat_map(|thread| (0..thread.count).map(move |nth| (thread, nth)));
        let missing = || Error::new(format!("there is no game {place}: they are 0 to {}", self.count() - 1));
        let ((thread, nth), (reply, replies)) = (lanes.nth(place).ok_or_else(missing)?, channel());
        let job: GamesJob = Box::new(move |lanes, _| reply.send(visit(&lanes[nth].env)).map_err(|_| lost()));
        thread.jobs.send((job, Batch::default())).map_err(|_| lost())?;
        thread.results.recv().map_err(|_| lost())?.0?;
        replies.recv().map_err(|_| lost())
    }

    /// Every game is played, even if one fails. The first failure is the one that is given.
    fn play<T: Copy + Send + 'static>(
        &mut self,
        inputs: &[T],
        what: &str,
        play: fn(&mut Lane, T) -> Result<(), Error>,
    ) -> Result<&mut [Batch], Error> {
        if inputs.len() != self.count() {
            return Err(Error::new(format!("{} games were given {} {what}", self.count(), inputs.len())));
        }
        self.batches.resize_with(self.threads.len(), Batch::default);
        let mut inputs = inputs.iter().copied();
        for (thread, batch) in self.threads.iter().zip(self.batches.drain(..)) {
            let own: Vec<T> = inputs.by_ref().take(thread.count).collect();
            let job: GamesJob = Box::new(move |lanes, batch| {
                batch.clear();
                let results = lanes
                    .iter_mut()
                    .zip(own)
                    .map(|(lane, input)| play(lane, input).map(|()| batch.add(&mut lane.env)));
                results.collect::<Vec<_>>().into_iter().collect()
            });
            // A thread that has gone is noticed below.
            _ = thread.jobs.send((job, batch));
        }
        let mut verdict = Ok(());
        for thread in &self.threads {
            let (result, batch) = thread.results.recv().unwrap_or_else(|_| (Err(lost()), Batch::default()));
            self.batches.push(batch);
            verdict = verdict.and(result);
        }
        verdict.map(|()| &mut self.batches[..])
    }
}

impl Drop for VectorEnv {
    fn drop(&mut self) {
        for GamesThread { jobs, thread, .. } in self.threads.drain(..) {
            drop(jobs);
            _ = thread.join();
        }
    }
}

fn lost() -> Error {
    Error::new("the engine panicked on one of the vector's threads")
}

impl Lane {
    fn reset(&mut self, seed: u64) -> Result<(), Error> {
        // Few enough bits that `--seed` and JSON take it as it is.
        self.next_seed = random::derive(seed, "next episode") >> 16;
        self.env.reset(seed)
    }
}

impl Batch {
    fn clear(&mut self) {
        let Batch { observations, rewards, terminated, truncated, turns, outcomes, warnings } = self;
        observations.clear();
        [terminated, truncated].into_iter().for_each(Vec::clear);
        rewards.clear();
        turns.clear();
        outcomes.clear();
        warnings.clear();
    }

    fn add(&mut self, env: &mut Env) {
        let agent = &env.agents()[0];
        env.observe(0, &mut self.observations);
        self.rewards.push(agent.reward);
        self.terminated.push(agent.is_terminated);
        self.truncated.push(agent.is_truncated);
        self.turns.push(env.game().turn());
        self.outcomes.push(env.game().outcome());
        self.warnings.extend(env.take_warnings());
    }
}
