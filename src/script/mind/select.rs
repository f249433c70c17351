//! How each kind of node chooses.

use rand::RngExt;
use smallvec::{SmallVec, smallvec};

use super::ask::{Act, Target};
use super::thought::{BrainPosition, TraceRow};
use super::{BrainNode, Choice, Condition, NodeKind, Score};
use crate::defs::{Fact, Id, Name};
use crate::diagnostic::{Diagnostic, Place};
use crate::random::mix;
use crate::script::Result;
use crate::script::raw::{Call, StackValue};
use crate::sim::{NodeState, Simulation, Verdict, Weighed};

/// Functions can call nodes, so a decision can go deeper than any one node is high.
const MAX_DEPTH: u16 = 64;

/// About what a visit to a node takes, so that a runaway plan meets the step limit long before the watchdog.
const VISIT_STEPS: usize = 10;

/// An option on offer, for one of its targets.
#[derive(Clone, Copy)]
struct Offer<'n> {
    option: &'n Choice,
    target: Target,
    row: TraceRow,
}

/// One node's part in one decision.
pub(super) struct Visit<'v, 'a> {
    call: &'v mut Call<'a>,
    game: &'a Simulation,
    actor: Id,
    node: &'v BrainNode,
    spot: BrainPosition,
    /// The target of the option above, which options without targets of their own receive.
    inherited: Target,
    state: NodeState,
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
    fn key(&self) -> u64 {
        self.spot.path.wrapping_add(self.node.kind as u64)
    }

    /// Gives every option its tries back.
    fn forgive(&mut self) {
        self.state.streak = 0;
        self.state.spent.clear();
    }

    pub fn choose(mut self) -> Result<Act> {
        let has_reached_goal = self.has_reached_goal()?;
        let act = match self.node.kind {
            _ if has_reached_goal => {
                self.state.at = self.state.at.filter(|_| self.node.kind != NodeKind::Sequence);
                None
            }
            NodeKind::Utility => self.by_score()?,
            NodeKind::Plan => self.by_priority()?,
            NodeKind::Cases => self.by_case()?,
            NodeKind::Sequence => self.by_step()?,
            NodeKind::Machine => self.by_state()?,
        };
        if self.node.keeps_state {
            match act {
                Some(_) => self.state.acted = self.decision,
                None => self.forgive(),
            }
            self.state.is_sequence = self.node.kind == NodeKind::Sequence;
            let state = std::mem::take(&mut self.state);
            self.store(state);
        }
        Ok(act)
    }

    fn store(&self, state: NodeState) {
        if let Some(mut progress) = self.game.progress() {
            self.call.host.guard.spend(progress.set_node(self.key(), state) / 8);
        }
    }

    fn has_reached_goal(&mut self) -> Result<bool> {
        let Some(goal) = &self.node.goal else { return Ok(false) };
        let row = self.row(|| Name::new("(goal)"), &self.node.place, self.inherited, Verdict::Failed);
        self.call.host.thought.edit_row(row, |row| row.score = None);
        self.test(Some(goal), "goal", self.inherited, row, Verdict::Done)
    }

    fn by_score(&mut self) -> Result<Act> {
        let mut offers: SmallVec<[(f64, Offer); 8]> = smallvec![];
        for option in &self.node.options {
            for target in self.targets(option)? {
                let Some(offer) = self.offer(option, target)? else { continue };
                self.judge(offer.row, Verdict::Failed);
                let score = self.score(offer)?;
                self.judge(offer.row, if score.is_some() { Verdict::Passed } else { Verdict::NotOnOffer });
                self.call.host.thought.edit_row(offer.row, |row| row.score = Some(score));
                offers.extend(score.map(|score| (score, offer)));
            }
        }
        // The best can usually act, so the rest are sorted only if it cannot.
        let Some(best) = offers.iter().map(|(score, _)| *score).reduce(f64::max) else { return Ok(None) };
        let tied = || (0..offers.len()).filter(|&index| offers[index].0 >= best - self.node.tie);
        let first = tied().nth(self.draw(tied().count())).unwrap_or(0);
        if let Some(act) = self.run(offers[first].1)? {
            return Ok(Some(act));
        }
        offers.remove(first);
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        while let Some(&(best, _)) = offers.last() {
            let beaten = offers.partition_point(|(score, _)| *score < best - self.node.tie);
            self.call.charge((offers.len() - beaten) / 256)?;
            let (_, offer) = offers.remove(beaten + self.draw(offers.len() - beaten));
            if let Some(act) = self.run(offer)? {
                return Ok(Some(act));
            }
        }
        Ok(None)
    }

    /// One of so many. A clear winner leaves the actor's stream alone.
    fn draw(&self, count: usize) -> usize {
        if count == 1 {
            return 0;
        }
        self.game.stream(Some(self.actor)).random_range(0..count as u32) as usize
    }

    fn score(&mut self, Offer { option, target, row }: Offer) -> Result<Option<f64>> {
        let _beneath = self.call.host.thought.beneath(row);
        let score = match &option.score {
            Some(Score::Function(function)) => {
                let result = self.call.consult(function, target)?;
                let score = match self.call.get(result) {
                    StackValue::Number(score) if !score.is_nan() => Ok(Some(score)),
                    StackValue::Nil | StackValue::Bool(false) => Ok(None),
                    _ => Err(self.call.expected("a number", result)),
                };
                self.call.truncate(result - 1);
                let fix = "a score is a number, or nil or false if the option is not on offer; 0/0 is NaN";
                score.map_err(|it| {
                    it.within(format_args!("the score of `{}`", option.name))
                        .help(fix)
                        .at(function.place.clone())
                })?
            }
            Some(Score::Fixed(score)) => Some(*score),
            None => None,
        };
        let is_last_winner = self.state.winner == Some(option.name) && self.state.target == self.fact(target);
        Ok(score.map(|score| if is_last_winner { score + self.node.stickiness } else { score }))
    }

    fn by_priority(&mut self) -> Result<Act> {
        for option in &self.node.options {
            if let Some(act) = self.run_for_any_target(option)? {
                return Ok(Some(act));
            }
        }
        Ok(None)
    }

    fn by_case(&mut self) -> Result<Act> {
        let mut offers: SmallVec<[Offer; 2]> = smallvec![];
        for option in &self.node.options {
            for target in self.targets(option)? {
                offers.extend(self.offer(option, target)?);
            }
        }
        if let [Offer { option: first, .. }, .., Offer { option: last, .. }] = offers[..]
            && first.name != last.name
        {
            return Err(Diagnostic::new(format!(
                "the cases `{}` and `{}` hold at once",
                first.name, last.name
            ))
            .at(last.place.clone())
            .related(first.place.clone(), "the other")
            .help("make them exclusive, or use `ai.brp` to put them in order"));
        }
        offers.into_iter().find_map(|offer| self.run(offer).transpose()).transpose()
    }

    fn by_step(&mut self) -> Result<Act> {
        let steps = &self.node.options;
        let start = self.resume_at("step");
        for index in (start..steps.len()).chain(0..start) {
            let step = &steps[index];
            self.state.at = Some(step.name);
            let mut is_done = false;
            let targets = self.targets(step)?;
            if targets.is_empty() && self.is_resting(step) {
                return Ok(None);
            }
            for (nth, target) in targets.into_iter().enumerate() {
                let row = self.row(|| step.name, &step.place, target, Verdict::Failed);
                let is_reached = step.done.is_some()
                    && self.test(step.done.as_ref(), "done", target, row, Verdict::Done)?;
                is_done = is_reached && (is_done || nth == 0);
                if !is_reached && let Some(act) = self.run(Offer { option: step, target, row })? {
                    self.state.at = if step.done.is_some() {
                        Some(step.name)
                    } else {
                        steps.get(index + 1).map(|it| it.name)
                    };
                    return Ok(Some(act));
                }
            }
            if !is_done {
                break;
            }
        }
        self.state.at = None;
        Ok(None)
    }

    fn by_state(&mut self) -> Result<Act> {
        let at = self.resume_at("state");
        let Some(mut state) = self.node.options.get(at) else { return Ok(None) };
        let targets = if state.to.is_empty() { smallvec![] } else { self.list_targets(state)? };
        'transitions: for to in &state.to {
            // A state that has no targets left must still be able to leave.
            for target in targets.iter().copied().chain(targets.is_empty().then_some(None)) {
                let row = self.row(|| to.label, &to.place, target, Verdict::Failed);
                if self.test(to.when.as_ref(), "when", target, row, Verdict::Followed)? {
                    state = self.node.position(to.state).map_or(state, |at| &self.node.options[at]);
                    break 'transitions;
                }
            }
        }
        // A transition stands even if the new state's `run` fails, as what caused it may not come again.
        if self.state.at.replace(state.name) != Some(state.name) {
            self.store(self.state.clone());
        }
        self.run_for_any_target(state)
    }

    /// The step or state that it was at, or else the first.
    fn resume_at(&self, sort: &str) -> usize {
        let Some(name) = self.state.at else { return 0 };
        self.node.position(name).unwrap_or_else(|| {
            self.call
                .host
                .thought
                .note(|| format!("the {sort} `{name}` is gone since a reload, so its node restarts"));
            0
        })
    }

    fn run_for_any_target(&mut self, option: &Choice) -> Result<Act> {
        for target in self.targets(option)? {
            if let Some(offer) = self.offer(option, target)?
                && let Some(act) = self.run(offer)?
            {
                return Ok(Some(act));
            }
        }
        Ok(None)
    }

    fn is_resting(&self, option: &Choice) -> bool {
        option.every.is_some_and(|every| {
            let last = self.state.resting.iter().find(|(name, _)| *name == option.name);
            last.is_some_and(|&(_, since)| self.turn < since.saturating_add(every))
        })
    }

    /// What to weigh an option for: nothing if it is held back, and else each of its targets.
    #[inline(always)]
    fn targets(&mut self, option: &Choice) -> Result<SmallVec<[Target; 4]>> {
        match option {
            Choice { targets: None, tries: None, every: None, .. } => Ok(smallvec![self.inherited]),
            _ => self.targets_unless_held_back(option),
        }
    }

    fn targets_unless_held_back(&mut self, option: &Choice) -> Result<SmallVec<[Target; 4]>> {
        let held_back = match () {
            () if self.is_resting(option) => Verdict::Resting,
            () if option.tries.is_some() && self.state.spent.contains(&option.name) => Verdict::OutOfTries,
            () => match self.list_targets(option)? {
                targets if targets.is_empty() => Verdict::NoTargets,
                targets => return Ok(targets),
            },
        };
        self.row(|| option.name, &option.place, None, held_back);
        Ok(smallvec![])
    }

    fn list_targets(&mut self, option: &Choice) -> Result<SmallVec<[Target; 4]>> {
        let Some(function) = &option.targets else { return Ok(smallvec![self.inherited]) };
        let list = self.call.consult(function, self.inherited)?;
        if !self.call.is_true(list) {
            return Ok(smallvec![]);
        }
        let count = self.call.length(self.call.table(list).map_err(|_| {
            let problem =
                self.call.expected("a list", list).within(format_args!("the targets of `{}`", option.name));
            problem.help("put a single target in braces").at(function.place.clone())
        })?);
        self.call.charge(count).map_err(|problem| problem.at(option.place.clone()))?;
        Ok((1..=count).map(|n| Some(self.call.push_item(list, n))).collect())
    }

    /// The option, if its `when` holds.
    #[inline(always)]
    fn offer<'n>(&mut self, option: &'n Choice, target: Target) -> Result<Option<Offer<'n>>> {
        let row = self.row(|| option.name, &option.place, target, Verdict::Failed);
        let holds = self.test(option.when.as_ref(), "when", target, row, Verdict::Passed)?;
        Ok(holds.then_some(Offer { option, target, row }))
    }

    #[inline(always)]
    fn test(
        &mut self,
        test: Option<&Condition>,
        key: &str,
        target: Target,
        row: TraceRow,
        if_so: Verdict,
    ) -> Result<bool> {
        let _beneath = self.call.host.thought.beneath(row);
        let holds = test.map_or(Ok(true), |test| self.call.holds(test, key, target))?;
        self.call.host.thought.edit_row(row, |row| {
            (row.when, row.verdict) = (holds, if holds { if_so } else { Verdict::NotOnOffer })
        });
        Ok(holds)
    }

    fn run(&mut self, Offer { option, target, row }: Offer) -> Result<Act> {
        let thought = &self.call.host.thought;
        thought.edit_row(row, |row| (row.when, row.verdict) = (true, Verdict::Failed));
        let path = mix(self.spot.path, option.name.fingerprint());
        let _descent =
            thought.descend(BrainPosition { path, depth: self.spot.depth + 1, row: row.or(self.spot.row) });
        let act = self.call.think(&option.run, target)?;
        act.into_iter().for_each(|act| thought.credit(option.name.into(), row, act));
        self.judge(row, if act.is_some() { Verdict::Chosen } else { Verdict::CouldNotAct });
        if act.is_some() && self.node.keeps_state {
            let target = if self.node.stickiness == 0.0 { Fact::Nil } else { self.fact(target) };
            let state = &mut self.state;
            state.streak = if state.winner == Some(option.name) { state.streak.saturating_add(1) } else { 1 };
            (state.winner, state.target) = (Some(option.name), target);
            state.spent.extend(option.tries.filter(|&tries| state.streak >= tries).map(|_| option.name));
            if option.every.is_some() {
                state.resting.retain(|(name, _)| *name != option.name);
                state.resting.push((option.name, self.turn));
            }
        }
        Ok(act)
    }

    fn fact(&self, target: Target) -> Fact {
        target.map_or(Fact::Nil, |target| self.call.fact(target).unwrap_or_default())
    }

    #[inline]
    fn row(&self, name: impl FnOnce() -> Name, place: &Place, target: Target, verdict: Verdict) -> TraceRow {
        self.call.host.thought.add_row(|| {
            Some(Weighed {
                target: target.and_then(|target| self.call.glimpse(target)).unwrap_or_default(),
                score: (self.node.kind == NodeKind::Utility).then_some(None),
                verdict,
                ..Weighed::new(name().into(), place.clone())
            })
        })
    }

    fn judge(&self, row: TraceRow, verdict: Verdict) {
        self.call.host.thought.edit_row(row, |row| row.verdict = verdict);
    }
}
