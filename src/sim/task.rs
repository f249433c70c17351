//! Work that lasts several decisions: a routine, a parallel, or an option with decorators.

use std::sync::Arc;

use super::{NodeState, Progress};
use crate::defs::{Fact, Text};

/// For how many targets one task keeps a place.
const MAX_TARGETS: usize = 32;

type TaskKeys = smallvec::SmallVec<[u64; 4]>;

#[derive(Clone, Debug, Default)]
pub struct Task {
    /// The key of the task that it lies within, or 0.
    pub scope: u64,
    /// What it shares with the same task for other targets, or 0 if it has no target.
    pub family: u64,
    /// The last decision that came to it, and the last whose action was its own.
    pub seen: u32,
    pub acted: Option<u32>,
    /// A routine's finished steps, or a parallel's finished options. Copies of the state share them.
    pub finished: Arc<Vec<FinishedStep>>,
    /// The step that a routine is at.
    pub present: Option<Text>,
    /// The turn from which its timeout counts.
    pub since: Option<u32>,
    pub successes: u32,
    pub failures: u32,
    /// It lasts from a decision to its action, and so means nothing at a pause.
    pub stake: Option<Stake>,
}

#[derive(Clone, Debug)]
pub struct FinishedStep {
    pub name: Text,
    pub result: Fact,
}

/// What becomes of a task once its action has been done or refused.
#[derive(Clone, Debug)]
pub enum Stake {
    Step { name: Text, is_last_action: bool, timeout: u32 },
    Attempt { is_success: bool, if_refused: OnRefusal },
}

#[derive(Clone, Copy, Debug)]
pub enum OnRefusal {
    GoOn,
    CountFailure,
    Rewind,
}

impl Task {
    /// Whether it has lasted this many turns.
    pub fn is_late(&self, timeout: u32, turn: u32) -> bool {
        self.since.is_some_and(|since| turn.saturating_sub(since) >= timeout)
    }

    pub(super) fn bytes(&self) -> usize {
        let steps =
            self.finished.iter().map(|step| size_of_val(step) + step.name.len() + step.result.bytes());
        size_of::<(u64, Task)>() + steps.sum::<usize>()
    }

    fn rewind(&mut self) {
        *self = Task { scope: self.scope, family: self.family, seen: self.seen, ..Task::default() };
    }
}

impl Progress {
    /// A task, which is new if there was none.
    pub fn task(&mut self, key: u64) -> &mut Task {
        let at = self.find_task(key).unwrap_or_else(|at| {
            self.tasks.reserve_exact(usize::from(self.tasks.len() < 4));
            self.tasks.insert(at, (key, Task { seen: self.decisions, ..Task::default() }));
            at
        });
        &mut self.tasks[at].1
    }

    /// Comes to a task in the present decision, and says whether the last decision did not.
    pub fn open_task(&mut self, key: u64, family: u64, scope: u64) -> bool {
        if family != 0 && self.find_task(key).is_err() {
            let kin = || self.tasks.iter().filter(|(_, task)| task.family == family);
            let idlest = kin().min_by_key(|(_, task)| (task.acted, task.finished.len()));
            if let Some(&(idlest, _)) = idlest.filter(|_| kin().count() >= MAX_TARGETS) {
                self.drop_task(idlest);
            }
        }
        let (decision, task) = (self.decisions, self.task(key));
        (task.family, task.scope, task.stake) = (family, scope, None);
        decision.wrapping_sub(std::mem::replace(&mut task.seen, decision)) > 1
    }

    /// Takes note of what a task is owed, unless it has ended since it gave its action.
    pub fn stake(&mut self, key: u64, stake: &Stake) {
        self.find_task(key).into_iter().for_each(|at| self.tasks[at].1.stake = Some(stake.clone()));
    }

    /// How many states a search for those within a task goes through.
    pub fn count(&self) -> usize {
        self.nodes.len() + self.tasks.len()
    }

    /// Moves a routine past a step.
    pub fn finish_step(&mut self, key: u64, step: FinishedStep) {
        self.leave_step(key);
        Arc::make_mut(&mut self.task(key).finished).push(step);
    }

    /// Forgets all about the step that a routine is at.
    pub fn leave_step(&mut self, key: u64) {
        self.drop_within(key);
        let task = self.task(key);
        (task.present, task.since) = (None, None);
    }

    /// Counts a turn in which a routine got nowhere, and sends it back to its start at its timeout.
    pub fn lose_turn(&mut self, key: u64, timeout: u32, turn: u32) {
        let Ok(at) = self.find_task(key) else { return };
        let task = &mut self.tasks[at].1;
        task.since.get_or_insert(turn);
        // This turn is spent, so the next decision is the one that would be late.
        if task.is_late(timeout, turn.saturating_add(1)) {
            self.drop_task(key);
        }
    }

    pub fn drop_task(&mut self, key: u64) {
        self.drop_within(key);
        self.tasks.retain(|(other, _)| *other != key);
    }

    fn drop_within(&mut self, key: u64) {
        let scopes = self.scopes(key);
        self.nodes.retain(|(_, node)| !scopes.contains(&node.scope));
        self.tasks.retain(|(other, task)| *other == key || !scopes.contains(&task.scope));
    }

    /// Sends a task and all within it back to the start.
    pub fn rewind(&mut self, key: u64) {
        self.rewind_within(key);
        self.task(key).rewind();
    }

    /// Only the rests of `every` are kept.
    pub fn rewind_within(&mut self, key: u64) {
        let scopes = self.scopes(key);
        for (_, node) in self.nodes.iter_mut().filter(|(_, node)| scopes.contains(&node.scope)) {
            let resting = std::mem::take(&mut node.resting);
            *node = NodeState { scope: node.scope, resting, ..NodeState::default() };
        }
        self.tasks
            .iter_mut()
            .filter(|(_, task)| scopes.contains(&task.scope))
            .for_each(|(_, task)| task.rewind());
    }

    /// A task's key, and those of all the tasks within it.
    fn scopes(&self, key: u64) -> TaskKeys {
        let (mut scopes, mut next) = (TaskKeys::from_elem(key, 1), 0);
        while let Some(&scope) = scopes.get(next) {
            let inner = self.tasks.iter().filter(|(inner, task)| task.scope == scope && *inner != key);
            scopes.extend(inner.map(|(inner, _)| *inner));
            next += 1;
        }
        scopes
    }

    /// Tells the tasks that gave the last decision's action how it went.
    pub(super) fn conclude(&mut self, is_refused: bool, turn: u32) {
        let decision = self.decisions;
        let staked = self.tasks.iter_mut().filter(|(_, task)| task.seen == decision && task.stake.is_some());
        let keys: TaskKeys = staked.map(|(key, _)| *key).collect();
        for key in keys {
            let Some(stake) = self.find_task(key).ok().and_then(|at| self.tasks[at].1.stake.take()) else {
                continue;
            };
            let task = self.task(key);
            task.acted = Some(decision);
            match (stake, is_refused) {
                (Stake::Step { name, .. }, _) if task.present.as_ref() != Some(&name) => {}
                (Stake::Step { name, is_last_action: true, .. }, false) => {
                    self.finish_step(key, FinishedStep { name, result: Fact::Bool(true) })
                }
                (Stake::Step { .. }, false) => task.since = None,
                (Stake::Step { timeout, .. }, true) => self.lose_turn(key, timeout, turn),
                (Stake::Attempt { is_success, .. }, false) => {
                    task.successes = task.successes.saturating_add(is_success.into())
                }
                (Stake::Attempt { if_refused, .. }, true) => match if_refused {
                    OnRefusal::GoOn => {}
                    OnRefusal::CountFailure => task.failures = task.failures.saturating_add(1),
                    OnRefusal::Rewind => self.rewind(key),
                },
            }
        }
    }

    fn find_task(&self, key: u64) -> Result<usize, usize> {
        self.tasks.binary_search_by_key(&key, |(key, _)| *key)
    }
}
