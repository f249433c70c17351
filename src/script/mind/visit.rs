//! What all kinds of node have in common: state, goals, targets and the trace.

use super::ask::{Target, Targets};
use super::status::{Status, Waiter};
use super::thought::{BrainPosition, TraceRow};
use super::{BrainNode, Choice, Condition, Decorators, Mind, NodeKind};
use crate::defs::{Fact, Id, Name};
use crate::diagnostic::{Diagnostic, Place};
use crate::random::mix;
use crate::script::Result;
use crate::script::raw::Call;
use crate::sim::{NodeState, Progress, Simulation, Task, Verdict, Weighed, fingerprint};

/// Functions can call nodes, so a decision can go deeper than any one node is high.
const MAX_DEPTH: u16 = 64;

/// About what a visit to a node takes, so that a runaway plan meets the step limit long before the watchdog.
const VISIT_STEPS: usize = 10;

/// An option on offer, for one of its targets.
#[derive(Clone, Copy)]
pub(super) struct Offer<'n> {
    pub option: &'n Choice,
    pub target: Target,
    pub row: TraceRow,
}

/// One node's part in one decision.
pub(super) struct Visit<'v, 'a> {
    pub call: &'v mut Call<'a>,
    pub game: &'a Simulation,
    pub actor: Id,
    pub node: &'v BrainNode,
    pub spot: BrainPosition,
    /// The target of the option above, which options without targets of their own receive.
    pub inherited: Target,
    pub state: NodeState,
    /// Whether an option that could not act keeps its place.
    pub is_waiting: bool,
    decision: u32,
    turn: u32,
}

impl<'v, 'a> Visit<'v, 'a> {
    pub fn new(call: &'v mut Call<'a>, node: &'v BrainNode, inherited: Target) -> Result<Self> {
        call.charge(VISIT_STEPS).map_err(|problem| problem.at(node.place.clone()))?;
        let (game, thought) = (call.playing()?, &call.host.thought);
        let (actor, spot) = (thought.actor().unwrap_or(0), thought.spot.get());
        if spot.depth > MAX_DEPTH {
            return Err(Diagnostic::new(format!(
                "nodes call one another past the limit of {MAX_DEPTH} deep"
            ))
            .limit());
        }
        let mut visit = Visit {
            call,
            game,
            actor,
            node,
            spot,
            inherited,
            state: NodeState::default(),
            is_waiting: false,
            decision: 0,
            turn: 0,
        };
        if node.keeps_state
            && let Some(progress) = game.progress()
        {
            visit.state = progress.node(visit.key()).cloned().unwrap_or_default();
            (visit.decision, visit.turn) = (progress.decisions, game.world().state.turn);
            if visit.decision.wrapping_sub(visit.state.acted) > 1 {
                visit.forgive();
            }
        }
        Ok(visit)
    }

    /// What its state is stored under. A node that a reload has turned into another kind starts afresh.
    pub fn key(&self) -> u64 {
        self.spot.path.wrapping_add(self.node.kind as u64)
    }

    /// Gives every option its tries back.
    fn forgive(&mut self) {
        self.state.streak = 0;
        self.state.spent.clear();
    }

    pub fn choose(mut self) -> Result<Status> {
        let (key, BrainPosition { scope, is_muted, .. }) = (self.key(), self.spot);
        let status = match (self.node.kind, &self.node.body) {
            _ if self.has_reached_goal()? => self.at_goal()?,
            (_, Some(body)) => self.by_routine(body)?,
            (NodeKind::Utility, _) => self.by_score()?,
            (NodeKind::Plan | NodeKind::Routine, _) => self.by_priority()?,
            (NodeKind::Cases, _) => self.by_case()?,
            (NodeKind::Sequence, _) => self.by_step()?,
            (NodeKind::Machine, _) => self.by_state()?,
            (NodeKind::Parallel, _) => self.all_at_once()?,
        };
        if self.node.keeps_state {
            let mut is_guarded = false;
            match status {
                Status::Acts(_) if is_muted => return Ok(status),
                Status::Acts(act) => (self.state.acted, is_guarded) = (self.decision, act.is_guarded),
                _ => self.forgive(),
            }
            self.state.is_sequence = self.node.kind == NodeKind::Sequence && !is_guarded;
            let state = std::mem::take(&mut self.state);
            self.store_at(key, NodeState { scope, ..state });
        }
        Ok(status)
    }

    pub fn store(&self, state: NodeState) {
        self.store_at(self.key(), NodeState { scope: self.spot.scope, ..state });
    }

    fn store_at(&self, key: u64, state: NodeState) {
        if let Some(mut progress) = self.game.progress() {
            self.call.host.guard.spend(progress.set_node(key, state) / 8);
        }
    }

    /// A node that has a start goes back to it.
    fn at_goal(&mut self) -> Result<Status> {
        self.state.at = self.state.at.filter(|_| self.node.kind != NodeKind::Sequence);
        if self.node.has_end() {
            let (key, _) = self.open_task(self.key(), self.inherited)?;
            self.with_progress(|progress| progress.rewind(key));
        }
        Ok(self.spot.waiter.when_idle())
    }

    /// Comes to its end.
    pub fn succeed(&self, has_acted: bool) -> Status {
        if has_acted {
            self.call.host.thought.note_ending();
        }
        Status::Succeeded
    }

    /// Gives a task's key, and whether it has been interrupted. Each target has a task of its own.
    pub fn open_task(&self, key: u64, target: Target) -> Result<(u64, bool)> {
        let fix = "a routine, a parallel or a decorator stores its progress for each target, so a target must be a fact";
        let target = target
            .map_or(Ok(Fact::Nil), |at| self.call.fact(at))
            .map_err(|it| it.within("this target").help(fix))?;
        let (key, family) = if target.is_nil() { (key, 0) } else { (mix(key, fingerprint(&target)), key) };
        Ok((key, self.with_progress(|progress| progress.open_task(key, family, self.spot.scope))))
    }

    /// For work that may go through all the actor's states.
    pub fn with_progress<T: Default>(&self, work: impl FnOnce(&mut Progress) -> T) -> T {
        let Some(mut progress) = self.game.progress() else { return T::default() };
        self.call.host.guard.spend(progress.count() / 8);
        work(&mut progress)
    }

    pub fn with_task<T: Default>(&self, key: u64, work: impl FnOnce(&mut Task) -> T) -> T {
        self.game.progress().map(|mut progress| work(progress.task(key))).unwrap_or_default()
    }

    fn has_reached_goal(&mut self) -> Result<bool> {
        let Some(goal) = &self.node.goal else { return Ok(false) };
        let row = self.row(|| Name::new("(goal)"), &self.node.place, self.inherited, Verdict::Failed);
        self.call.host.thought.edit_row(row, |row| row.score = None);
        self.test(Some(goal), "goal", self.inherited, row, Verdict::Done)
    }

    /// The step or state that it was at, or else the first.
    pub fn resume_at(&self, sort: &str) -> usize {
        let Some(name) = self.state.at else { return 0 };
        self.node.position(name).unwrap_or_else(|| {
            self.call
                .host
                .thought
                .note(|| format!("a reload removed the {sort} `{name}`, so its node restarts"));
            0
        })
    }

    #[inline]
    pub fn run_for_any_target(&mut self, option: &Choice) -> Result<Status> {
        let mut status = Status::Failed;
        for target in self.targets(option)? {
            let Some(offer) = self.offer(option, target)? else { continue };
            match self.run(offer)? {
                Status::Failed => {}
                Status::Waiting => status = Status::Waiting,
                settled => return Ok(settled),
            }
        }
        Ok(status)
    }

    pub fn is_resting(&self, option: &Choice) -> bool {
        option.every.is_some_and(|every| {
            let last = self.state.resting.iter().find(|(name, _)| *name == option.name);
            last.is_some_and(|&(_, since)| self.turn < since.saturating_add(every))
                && !self.state.under_way.contains(&option.name)
        })
    }

    /// What to weigh an option for: nothing if it is held back, and else each of its targets.
    #[inline(always)]
    pub fn targets(&mut self, option: &Choice) -> Result<Targets> {
        match option {
            Choice { targets: None, tries: None, every: None, .. } => Ok(Targets::one(self.inherited)),
            _ => self.targets_unless_held_back(option),
        }
    }

    fn targets_unless_held_back(&mut self, option: &Choice) -> Result<Targets> {
        let held_back = match () {
            () if self.is_resting(option) => Verdict::Resting,
            () if option.tries.is_some() && self.state.spent.contains(&option.name) => Verdict::OutOfTries,
            () => match self.list_targets(option)? {
                targets if targets.is_empty() => Verdict::NoTargets,
                targets => return Ok(targets),
            },
        };
        self.row(|| option.name, &option.place, None, held_back);
        Ok(Targets::NONE)
    }

    pub fn list_targets(&mut self, option: &Choice) -> Result<Targets> {
        let Some(function) = &option.targets else { return Ok(Targets::one(self.inherited)) };
        let list = self.call.consult(function, self.inherited)?;
        if !self.call.is_true(list) {
            return Ok(Targets::NONE);
        }
        let count = self.call.length(self.call.table(list).map_err(|_| {
            let problem =
                self.call.expected("a list", list).within(format_args!("the targets of `{}`", option.name));
            problem.help("put a single target in braces").at(function.place.clone())
        })?);
        self.call.charge(count).map_err(|problem| problem.at(option.place.clone()))?;
        Ok(Targets::of_list(self.call, list, count))
    }

    /// The option, if its `when` holds.
    #[inline(always)]
    pub fn offer<'n>(&mut self, option: &'n Choice, target: Target) -> Result<Option<Offer<'n>>> {
        let row = self.row(|| option.name, &option.place, target, Verdict::Failed);
        let holds = self.test(option.when.as_ref(), "when", target, row, Verdict::Passed)?;
        Ok(holds.then_some(Offer { option, target, row }))
    }

    #[inline(always)]
    pub fn test(
        &mut self,
        test: Option<&Condition>,
        key: &str,
        target: Target,
        row: TraceRow,
        if_so: Verdict,
    ) -> Result<bool> {
        let _beneath = self.call.host.thought.beneath(row);
        let holds = match test {
            Some(test) => self.call.holds(test, key, target)?,
            None => true,
        };
        self.call.host.thought.edit_row(row, |row| {
            (row.when, row.verdict) = (holds, if holds { if_so } else { Verdict::NotOnOffer })
        });
        Ok(holds)
    }

    pub fn run(&mut self, offer: Offer) -> Result<Status> {
        let (Offer { option, target, row }, thought) = (offer, &self.call.host.thought);
        thought.edit_row(row, |row| (row.when, row.verdict) = (true, Verdict::Failed));
        let spot = BrainPosition {
            path: mix(self.spot.path, option.name.fingerprint()),
            depth: self.spot.depth + 1,
            row: row.or(self.spot.row),
            waiter: self.waiter_of(option),
            ..self.spot
        };
        let (status, verdict) = match option.decorators {
            None => self.call.think_at(spot, &option.run, target).map(|status| (status, status.verdict()))?,
            Some(decorators) => self.run_decorated(offer, decorators, spot)?,
        };
        self.judge(row, verdict);
        if let Status::Acts(act) = status {
            thought.credit(option.name.into(), row, act.index);
        }
        if self.node.keeps_state && !(spot.is_muted && matches!(status, Status::Acts(_))) {
            self.keep_tally(offer, status);
        }
        Ok(status)
    }

    #[inline]
    fn waiter_of(&self, option: &Choice) -> Waiter {
        let has_end = || matches!(&option.run, Mind::Node(node) if node.has_end());
        match (self.node.kind, self.spot.waiter) {
            (NodeKind::Sequence, Waiter::Nobody)
                if !has_end() && !option.decorators.is_some_and(Decorators::waits) =>
            {
                Waiter::Nobody
            }
            (NodeKind::Sequence | NodeKind::Parallel, _) => Waiter::Parent,
            (_, waiter) => waiter.passed_on(),
        }
    }

    /// For `stickiness`, `tries` and `every`.
    fn keep_tally(&mut self, Offer { option, target, .. }: Offer, status: Status) {
        if let Status::Acts(_) = status {
            let target = if self.node.stickiness == 0.0 { Fact::Nil } else { self.fact(target) };
            let state = &mut self.state;
            state.streak = if state.winner == Some(option.name) { state.streak.saturating_add(1) } else { 1 };
            (state.winner, state.target) = (Some(option.name), target);
            state.spent.extend(option.tries.filter(|&tries| state.streak >= tries).map(|_| option.name));
        }
        if option.every.is_none() || matches!(status, Status::Waiting) {
            return;
        }
        let state = &mut self.state;
        let was_under_way = state.under_way.extract_if(.., |name| *name == option.name).count() > 0;
        // A rest counts from the last action, even if it is only now known to have been the last.
        let begins_rest = match status {
            Status::Acts(act) => {
                state.under_way.extend(act.is_running.then_some(option.name));
                true
            }
            _ => status.settles() && !was_under_way,
        };
        if begins_rest {
            state.resting.retain(|(name, _)| *name != option.name);
            state.resting.push((option.name, self.turn));
        }
    }

    pub fn fact(&self, target: Target) -> Fact {
        target.map_or(Fact::Nil, |target| self.call.fact(target).unwrap_or_default())
    }

    #[inline(always)]
    pub fn row(
        &self,
        name: impl FnOnce() -> Name,
        place: &Place,
        target: Target,
        verdict: Verdict,
    ) -> TraceRow {
        self.call.host.thought.add_row(|| {
            Some(Weighed {
                target: target.and_then(|target| self.call.glimpse(target)).unwrap_or_default(),
                score: (self.node.kind == NodeKind::Utility).then_some(None),
                verdict,
                ..Weighed::new(name().into(), place.clone())
            })
        })
    }

    pub fn judge(&self, row: TraceRow, verdict: Verdict) {
        self.call.host.thought.edit_row(row, |row| row.verdict = verdict);
    }
}
