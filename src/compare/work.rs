//! Shares a comparison's seeds among workers. What it finds does not depend on how many there are.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::findings::{ComparisonFindings, Repertoire};
use super::pair::{PairInPlay, PairRecord};
use super::plan::{ComparisonPlan, NEW, OLD};
use crate::diagnostic::{Diagnostic, Problems};
use crate::script::Interrupt;
use crate::session::LoadedPacks;

const MAX_WORKERS: usize = 1024;

/// A comparison that is under way or done. To drop it cancels it.
pub struct VersionComparison(Arc<Workload>);

struct Workload {
    plan: ComparisonPlan,
    is_stopped: AtomicBool,
    tally: Mutex<WorkDone>,
    repertoires: OnceLock<[Repertoire; 2]>,
    result: OnceLock<Result<ComparisonFindings, Problems>>,
}

#[derive(Default)]
struct WorkDone {
    handed_out: u64,
    finished: u64,
    pairs: BTreeMap<u64, PairRecord>,
    /// How many workers have not ended.
    workers: usize,
}

/// A share of the work, which can be sent to another thread.
pub struct ComparisonWorker {
    workload: Arc<Workload>,
    has_ended: bool,
}

impl VersionComparison {
    /// How often to look at its progress.
    pub const POLL_INTERVAL: Duration = Duration::from_millis(200);

    /// There is a result once every worker has ended. There is at least one.
    pub fn new(plan: ComparisonPlan, workers: usize) -> (VersionComparison, Vec<ComparisonWorker>) {
        let workers = workers.clamp(1, MAX_WORKERS).min(plan.pairs() as usize);
        let workload = Arc::new(Workload {
            plan,
            is_stopped: AtomicBool::new(false),
            tally: Mutex::new(WorkDone { workers, ..WorkDone::default() }),
            repertoires: OnceLock::new(),
            result: OnceLock::new(),
        });
        let workers =
            (0..workers).map(|_| ComparisonWorker { workload: workload.clone(), has_ended: false }).collect();
        (VersionComparison(workload), workers)
    }

    pub fn plan(&self) -> &ComparisonPlan {
        &self.0.plan
    }

    /// How many seeds have been played.
    pub fn finished(&self) -> u64 {
        self.0.tally().finished
    }

    /// Plays no more, and returns the result of the seeds so far.
    pub fn cut_short(&self) {
        self.0.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn result(&self) -> Option<&Result<ComparisonFindings, Problems>> {
        self.0.result.get()
    }
}

impl Drop for VersionComparison {
    fn drop(&mut self) {
        self.0.fail(Diagnostic::new("the comparison was cancelled").into());
    }
}

impl Workload {
    fn tally(&self) -> MutexGuard<'_, WorkDone> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_seed(&self) -> Option<u64> {
        let mut tally = self.tally();
        let next = Some(tally.handed_out).filter(|&next| next < self.plan.pairs())?;
        tally.handed_out += 1;
        Some(self.plan.seeds.start() + next)
    }

    fn keep(&self, pair: PairRecord) {
        let mut tally = self.tally();
        tally.finished += 1;
        tally.pairs.insert(pair.seed, pair);
    }

    fn fail(&self, problems: Problems) {
        let _ = self.result.set(Err(problems));
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// The last worker to end draws the conclusions.
    fn end_worker(&self) {
        let mut tally = self.tally();
        tally.workers -= 1;
        if tally.workers > 0 || self.result.get().is_some() {
            return;
        }
        // Short games end first, so those after a gap would not be a fair sample.
        let played = std::mem::take(&mut tally.pairs).into_values().zip(self.plan.seeds.clone());
        drop(tally);
        let pairs: Vec<_> = played.map_while(|(pair, seed)| (pair.seed == seed).then_some(pair)).collect();
        let findings = self
            .repertoires
            .get()
            .filter(|_| !pairs.is_empty())
            .map(|it| ComparisonFindings::new(&self.plan, it, &pairs));
        let _ = self.result.set(
            findings
                .ok_or_else(|| Diagnostic::new("the comparison was stopped before any game ended").into()),
        );
    }
}

impl ComparisonWorker {
    /// Does all of it.
    pub fn work(self) {
        let mut step = self.begin();
        while step() {}
    }

    /// Returns a function that does a little of the work each time that it is called: it loads one version, starts a pair
    /// of games or plays one turn. It returns whether there is more.
    pub fn begin(mut self) -> impl FnMut() -> bool {
        let (mut loaded, mut pair) = (vec![], None);
        move || {
            // An interrupt is meant for the game on screen. Here it would pass for a fault of the packs.
            if !self.has_ended && !Interrupt::ignored(|| self.step(&mut loaded, &mut pair)) {
                self.workload.end_worker();
                self.has_ended = true;
            }
            !self.has_ended
        }
    }

    fn step(&self, loaded: &mut Vec<Rc<LoadedPacks>>, pair: &mut Option<PairInPlay>) -> bool {
        let workload = &*self.workload;
        if workload.is_stopped.load(Ordering::Relaxed) {
            return false;
        }
        if let Some(version) = workload.plan.versions.get(loaded.len()) {
            let built = LoadedPacks::rebuild(version.packs.clone());
            return built.map(|it| loaded.push(it)).map_err(|problems| workload.fail(problems)).is_ok();
        }
        workload.repertoires.get_or_init(|| [OLD, NEW].map(|side| Repertoire::of(&loaded[side])));
        if pair.as_mut().is_some_and(PairInPlay::play_turn) {
            return true;
        }
        pair.take().into_iter().for_each(|pair| workload.keep(pair.finish()));
        *pair = workload.next_seed().map(|seed| PairInPlay::start(&workload.plan, loaded, seed));
        pair.is_some()
    }
}

/// Nobody must be left waiting for a thread that has panicked, or that could not start.
impl Drop for ComparisonWorker {
    fn drop(&mut self) {
        if !self.has_ended {
            self.workload
                .fail(Diagnostic::new("a worker of the comparison failed, which is a bug in wyrmind").into());
        }
    }
}
