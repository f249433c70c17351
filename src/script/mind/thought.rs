//! The decision that is under way, and its trace.

use std::cell::{Cell, RefCell};

use super::status::{Act, Waiter};
use crate::defs::{Fact, Id, Text};
use crate::grid::Pos;
use crate::sim::{Decision, Diagram, OptionName, Shown, Simulation, Stake, Verdict, Weighed, World};

const MAX_ROWS: usize = 10_000;
const MAX_NOTES: usize = 100;
const MAX_CONSIDERED: usize = 10_000;
const MAX_DRAWINGS: usize = 100;

/// A row of the trace. There are none when tracing is off.
pub type TraceRow = Option<usize>;

/// Where in its brain a decision has got to.
#[derive(Clone, Copy, Default)]
pub struct BrainPosition {
    /// A hash of the names of the options above.
    pub path: u64,
    pub depth: u16,
    pub row: TraceRow,
    /// The key of the task that it lies within, or 0.
    pub scope: u64,
    pub waiter: Waiter,
    /// Whether it is known already that an action from here will not be done.
    pub is_muted: bool,
}

/// What a decision keeps for the work that lasts longer than it does.
#[derive(Default)]
struct Ongoing {
    /// What each task stands to gain or lose by an action.
    stakes: Vec<(usize, u64, Stake)>,
    /// The actions that nodes have given to functions, which may pass them on.
    passed: Vec<Act>,
    /// How many nodes and options have come to their end after acting.
    endings: u32,
}

#[derive(Default)]
pub struct Thought {
    actor: Cell<Option<Id>>,
    pub(super) spot: Cell<BrainPosition>,
    /// Each action that an option gave, with the option and its row, the deepest first.
    givers: RefCell<Vec<(usize, OptionName, TraceRow)>>,
    ongoing: RefCell<Ongoing>,
    is_traced: Cell<bool>,
    trace: RefCell<Trace>,
}

#[derive(Default)]
struct Trace {
    /// In the order weighed, each with the row above it.
    rows: Vec<(TraceRow, Weighed)>,
    /// What was shown outside any option.
    shown: Shown,
    /// How many calls there have been of `me:consider`, and of `me:draw`.
    considered: usize,
    drawn: usize,
    notes: Vec<Text>,
    path: Vec<Pos>,
}

impl Trace {
    /// Where to put what is shown under a row. Once the rows are full, the present option may have none.
    fn shown(&mut self, row: TraceRow) -> Option<&mut Shown> {
        (self.rows.len() < MAX_ROWS).then(|| row.map_or(&mut self.shown, |row| &mut self.rows[row].1.shown))
    }
}

pub(super) struct Descent<'a> {
    thought: &'a Thought,
    from: BrainPosition,
}

impl Drop for Descent<'_> {
    fn drop(&mut self) {
        self.thought.spot.set(self.from);
    }
}

impl Thought {
    /// The actor whose brain is running, if one is.
    #[inline]
    pub fn actor(&self) -> Option<Id> {
        self.actor.get()
    }

    #[inline]
    pub fn begin(&self, actor: Id, is_traced: bool) {
        self.actor.set(Some(actor));
        self.spot.take();
        self.is_traced.set(is_traced);
    }

    /// Sets the decision aside while an imagined game is played, with other decisions in it.
    pub fn aside<T>(&self, play: impl FnOnce() -> T) -> T {
        let kept = Thought::default();
        self.swap(&kept);
        let played = play();
        self.swap(&kept);
        played
    }

    fn swap(&self, Thought { actor, spot, givers, ongoing, is_traced, trace }: &Thought) {
        self.actor.swap(actor);
        self.spot.swap(spot);
        self.givers.swap(givers);
        self.ongoing.swap(ongoing);
        self.is_traced.swap(is_traced);
        self.trace.swap(trace);
    }

    /// Says which action the brain gave in the end, since a function may ask several nodes for one.
    #[inline]
    pub fn settle_on(&self, action: Option<usize>) {
        // Nearly always, there has been one action or none.
        let is_settled = self.givers.borrow().iter().all(|&(given, ..)| Some(given) == action);
        if is_settled && self.ongoing.borrow().stakes.is_empty() {
            return;
        }
        self.givers.borrow_mut().retain(|&(given, _, row)| {
            self.edit_row(row.filter(|_| Some(given) != action), |row| row.verdict = Verdict::Overruled);
            Some(given) == action
        });
        self.ongoing.borrow_mut().stakes.retain(|&(given, ..)| Some(given) == action);
    }

    /// Says what becomes of a task, should this action be the one that the brain gives.
    pub(super) fn stake(&self, act: Act, task: u64, stake: Stake) {
        self.ongoing.borrow_mut().stakes.push((act.index, task, stake));
    }

    pub(super) fn pass_to_function(&self, act: Act) {
        self.ongoing.borrow_mut().passed.extend((act.is_running || act.is_guarded).then_some(act));
    }

    /// An action that a function has returned, with all that was known of it if it came from a node.
    #[inline]
    pub(super) fn as_given(&self, index: usize) -> Act {
        let ongoing = self.ongoing.borrow();
        let mut no_older = ongoing.passed.iter().rev().take_while(|act| act.index >= index);
        no_older.find(|act| act.index == index).copied().unwrap_or(Act::single(index))
    }

    #[inline]
    pub(super) fn endings(&self) -> u32 {
        self.ongoing.borrow().endings
    }

    pub(super) fn note_ending(&self) {
        self.ongoing.borrow_mut().endings += 1;
    }

    #[inline(always)]
    pub(super) fn credit(&self, option: OptionName, row: TraceRow, action: usize) {
        self.givers.borrow_mut().push((action, option, row));
    }

    /// Moves to another spot until the result is dropped, as it is when a script catches an error.
    #[inline]
    pub(super) fn descend(&self, spot: BrainPosition) -> Descent<'_> {
        Descent { thought: self, from: self.spot.replace(spot) }
    }

    /// Puts what is shown under a row, until the result is dropped.
    #[inline(always)]
    pub(super) fn beneath(&self, row: TraceRow) -> Option<Descent<'_>> {
        row.map(|_| self.descend(BrainPosition { row, ..self.spot.get() }))
    }

    #[inline]
    pub fn end(&self, game: &Simulation, decision: Option<&mut Decision>, has_action: bool) {
        if !has_action {
            self.settle_on(None);
        }
        let mut givers = self.givers.borrow_mut();
        let chose = || givers.iter().rev().map(|(_, name, _)| name.clone());
        let Ongoing { stakes, passed, endings } = &mut *self.ongoing.borrow_mut();
        if !(givers.is_empty() && stakes.is_empty())
            && let Some(mut progress) = game.progress()
        {
            chose().for_each(|name| progress.chose.push(name));
            stakes.iter().for_each(|(_, task, stake)| progress.stake(*task, stake));
        }
        stakes.clear();
        passed.clear();
        *endings = 0;
        self.actor.set(None);
        self.is_traced.set(false);
        if let Some(decision) = decision {
            decision.chose = chose().collect();
            self.hand_over(decision, has_action);
        }
        givers.clear();
    }

    /// Shows each row of the decision, and then drops the trace unless it is to be kept.
    pub fn review(&self, is_kept: bool, visit: impl FnMut(&Weighed)) {
        let trace = &mut *self.trace.borrow_mut();
        trace.rows.iter().map(|(_, row)| row).for_each(visit);
        if !is_kept {
            trace.rows.clear();
            *trace = Trace { rows: std::mem::take(&mut trace.rows), ..Trace::default() };
        }
    }

    #[cold]
    fn hand_over(&self, decision: &mut Decision, has_action: bool) {
        let Trace { rows, shown, notes, path, .. } = self.trace.take();
        let mut below = vec![vec![]; rows.len() + 1];
        rows.iter()
            .enumerate()
            .for_each(|(row, (above, _))| below[above.map_or(0, |above| above + 1)].push(row));
        let mut pending: Vec<usize> = below[0].iter().rev().copied().collect();
        while let Some(row) = pending.pop() {
            decision.options.push(rows[row].1.clone());
            pending.extend(below[row + 1].iter().rev());
        }
        if !has_action && !rows.is_empty() {
            let excuse = |&row: &usize| format!("{}: {}", rows[row].1.name, rows[row].1.verdict.describe());
            let is_news =
                |row: &&usize| rows[**row].1.verdict != Verdict::Done || rows[**row].1.result.is_nil();
            let mut excuses: Vec<String> = below[0].iter().filter(is_news).map(excuse).collect();
            excuses.dedup();
            excuses.truncate(8);
            decision.reason = Some(format!("no option could act ({})", excuses.join("; ")).into());
        }
        (decision.shown, decision.notes, decision.path) = (shown, notes, path);
    }

    #[inline]
    pub fn note(&self, text: impl FnOnce() -> String) {
        if self.is_traced.get() && self.trace.borrow().notes.len() < MAX_NOTES {
            self.trace.borrow_mut().notes.push(text().into());
        }
    }

    #[inline]
    pub fn consider(&self, entry: impl FnOnce() -> (Text, Fact)) {
        if self.is_traced.get() && self.trace.borrow().considered < MAX_CONSIDERED {
            let (entry, trace) = (entry(), &mut *self.trace.borrow_mut());
            trace.considered += 1;
            trace
                .shown(self.spot.get().row)
                .into_iter()
                .for_each(|shown| shown.considered.push(entry.clone()));
        }
    }

    #[inline]
    pub fn draw(&self, drawing: impl FnOnce() -> Option<Diagram>) {
        if self.is_traced.get() && self.trace.borrow().drawn < MAX_DRAWINGS {
            let (drawing, trace) = (drawing(), &mut *self.trace.borrow_mut());
            trace.drawn += 1;
            if let Some(shown) = trace.shown(self.spot.get().row) {
                shown.drawings.extend(drawing);
            }
        }
    }

    #[inline]
    pub fn note_path(&self, world: &World) {
        if self.is_traced.get() {
            self.trace.borrow_mut().path = world.last_path().to_vec();
        }
    }

    /// Adds a row beneath the present one.
    #[inline(always)]
    pub(super) fn add_row(&self, row: impl FnOnce() -> Option<Weighed>) -> TraceRow {
        if !self.is_traced.get() || self.trace.borrow().rows.len() == MAX_ROWS {
            return None;
        }
        let (row, above, rows) = (row()?, self.spot.get().row, &mut self.trace.borrow_mut().rows);
        rows.push((above, Weighed { depth: above.map_or(0, |above| rows[above].1.depth + 1), ..row }));
        Some(rows.len() - 1)
    }

    #[inline(always)]
    pub(super) fn edit_row(&self, row: TraceRow, edit: impl FnOnce(&mut Weighed)) {
        if let Some(row) = row {
            edit(&mut self.trace.borrow_mut().rows[row].1);
        }
    }
}
