//! The nodes that choose one option: by score, by priority, by case and by state.

use rand::RngExt;
use smallvec::{SmallVec, smallvec};

use super::Score;
use super::ask::Targets;
use super::status::Status;
use super::visit::{Offer, Visit};
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::StackValue;
use crate::sim::Verdict;

impl Visit<'_, '_> {
    pub(super) fn by_score(&mut self) -> Result<Status> {
        let mut offers: SmallVec<[(f64, Offer); 8]> = smallvec![];
        for option in &self.node.options {
            for target in self.targets(option)? {
                let Some(offer) = self.offer(option, target)? else { continue };
                self.judge(offer.row, Verdict::Failed);
                let score = self.score(offer)?;
                self.judge(offer.row, if score.is_some() { Verdict::Passed } else { Verdict::NotOnOffer });
                self.call.host.thought.edit_row(offer.row, |row| row.score = Some(score));
                if let Some(score) = score {
                    offers.push((score, offer));
                }
            }
        }
        // The best can usually act, so the rest are sorted only if it cannot.
        let Some(best) = offers.iter().map(|(score, _)| *score).reduce(f64::max) else {
            return Ok(self.nothing());
        };
        let tied = || (0..offers.len()).filter(|&index| offers[index].0 >= best - self.node.tie);
        let first = tied().nth(self.draw(tied().count())).unwrap_or(0);
        if let Some(status) = self.try_out(offers[first].1)? {
            return Ok(status);
        }
        offers.remove(first);
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        while let Some(&(best, _)) = offers.last() {
            let beaten = offers.partition_point(|(score, _)| *score < best - self.node.tie);
            self.call.charge((offers.len() - beaten) / 256)?;
            let (_, offer) = offers.remove(beaten + self.draw(offers.len() - beaten));
            if let Some(status) = self.try_out(offer)? {
                return Ok(status);
            }
        }
        Ok(self.nothing())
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
                let fix = "a score is a number, or nil or false if the option is not available. Note that 0/0 is NaN, which is not a number";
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

    pub(super) fn by_priority(&mut self) -> Result<Status> {
        for option in &self.node.options {
            let status = self.run_for_any_target(option)?;
            if status.settles() {
                return Ok(status);
            }
            self.is_waiting |= matches!(status, Status::Waiting);
        }
        Ok(self.nothing())
    }

    pub(super) fn by_case(&mut self) -> Result<Status> {
        let mut offers: SmallVec<[Offer; 2]> = smallvec![];
        for option in &self.node.options {
            for target in self.targets(option)? {
                if let Some(offer) = self.offer(option, target)? {
                    offers.push(offer);
                }
            }
        }
        if let [Offer { option: first, .. }, .., Offer { option: last, .. }] = offers[..]
            && first.name != last.name
        {
            return Err(Diagnostic::new(format!(
                "the cases `{}` and `{}` are both true",
                first.name, last.name
            ))
            .at(last.place.clone())
            .related(first.place.clone(), "the other")
            .help("change their conditions so that only one is true, or use `ai.brp` to put them in order"));
        }
        let settled = offers.into_iter().find_map(|offer| self.try_out(offer).transpose()).transpose()?;
        Ok(settled.unwrap_or(self.nothing()))
    }

    pub(super) fn by_state(&mut self) -> Result<Status> {
        let at = self.resume_at("state");
        let Some(mut state) = self.node.options.get(at) else { return Ok(self.nothing()) };
        let targets = if state.to.is_empty() { Targets::NONE } else { self.list_targets(state)? };
        'transitions: for to in &state.to {
            // A state that has no targets left must still be able to leave.
            for target in targets.clone().chain(targets.is_empty().then_some(None)) {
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

    /// Runs an option, and gives how that went if it settles the choice.
    #[inline]
    fn try_out(&mut self, offer: Offer) -> Result<Option<Status>> {
        let status = self.run(offer)?;
        self.is_waiting |= matches!(status, Status::Waiting);
        Ok(status.settles().then_some(status))
    }

    /// What it gives when no option could act.
    fn nothing(&self) -> Status {
        if self.is_waiting { Status::Waiting } else { Status::Failed }
    }
}
