//! The numbers that a game gives, and the moment at which a difference in each can best be seen.

use std::collections::{BTreeMap, BTreeSet};

use super::pair::{ChoiceTally, GameEnd, Occasion, PairRecord, choice_key};
use super::plan::{NEW, OLD};
use crate::defs::{Name, Text};
use crate::sim::OptionName;

/// Two numbers that are closer than this share of their size differ only by rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug)]
pub enum Measure {
    /// Whether the game ended so.
    End(GameEnd),
    Turns,
    /// Whether a script failed.
    Errors,
    Metric(Text),
    /// Whether the metric was recorded, as a finite number.
    Recorded(Text),
    /// Whether the brain made any decision.
    Brain(Name),
    /// The option's share of the brain's decisions.
    Choice(Name, Vec<OptionName>),
}

impl Measure {
    /// All that the pairs give, in the order of a report.
    pub fn all(pairs: &[PairRecord]) -> Vec<Measure> {
        let games = || pairs.iter().flat_map(|pair| &pair.games);
        let ends: BTreeSet<&GameEnd> = games().map(|game| &game.end).collect();
        let mut all = vec![];
        if ends.iter().any(|end| **end != GameEnd::CutOff) {
            all.extend(ends.into_iter().cloned().map(Measure::End).chain([Measure::Turns]));
        }
        all.extend(games().any(|game| !game.errors.is_empty()).then_some(Measure::Errors));
        for name in games().flat_map(|game| game.metrics.keys()).collect::<BTreeSet<_>>() {
            all.extend([Measure::Metric(name.clone()), Measure::Recorded(name.clone())]);
        }
        let tallies: BTreeMap<u64, &ChoiceTally> =
            pairs.iter().flat_map(|pair| &pair.choices).map(|(&key, tally)| (key, tally)).collect();
        let mut tallies = Vec::from_iter(tallies.into_values());
        tallies.sort_by_key(|it| (it.brain.as_str(), Vec::from_iter(it.path.iter().map(OptionName::as_str))));
        all.extend(tallies.into_iter().map(|tally| match &tally.path[..] {
            [] => Measure::Brain(tally.brain),
            path => Measure::Choice(tally.brain, path.to_vec()),
        }));
        all
    }

    /// Whether it would add nothing to the other measures.
    pub fn is_redundant(&self, pairs: &[PairRecord]) -> bool {
        match self {
            Measure::Recorded(_) | Measure::Brain(_) => {
                pairs.iter().all(|pair| self.difference(pair).is_none_or(|it| it == 0.0))
            }
            Measure::Choice(brain, path) if path.len() > 1 => {
                let counts = |pair, path| tally(pair, *brain, path).map(|tally| tally.counts);
                pairs.iter().all(|pair| counts(pair, path) == counts(pair, &path[..path.len() - 1]))
            }
            _ => false,
        }
    }

    pub fn is_share(&self) -> bool {
        !matches!(self, Measure::Turns | Measure::Metric(_))
    }

    pub fn value(&self, pair: &PairRecord, side: usize) -> Option<f64> {
        let game = &pair.games[side];
        let count = |brain, path| tally(pair, brain, path).map_or(0, |tally| tally.counts[side]);
        let metric = |name| game.metrics.get(name).copied().filter(|value| value.is_finite());
        match self {
            Measure::End(end) => Some((game.end == *end).into()),
            Measure::Errors => Some((!game.errors.is_empty()).into()),
            _ if game.end == GameEnd::Halted => None,
            Measure::Turns => Some(game.turns.into()),
            Measure::Metric(name) => metric(name),
            Measure::Recorded(name) => Some(metric(name).is_some().into()),
            Measure::Brain(brain) => Some((count(*brain, &[]) > 0).into()),
            Measure::Choice(brain, path) => Some(count(*brain, &[]))
                .filter(|&all| all > 0)
                .map(|all| count(*brain, path) as f64 / all as f64),
        }
    }

    pub fn values(&self, pair: &PairRecord) -> Option<[f64; 2]> {
        Some([self.value(pair, OLD)?, self.value(pair, NEW)?])
    }

    pub fn difference(&self, pair: &PairRecord) -> Option<f64> {
        let [old, new] = self.values(pair)?;
        let difference = (new - old).clamp(f64::MIN, f64::MAX);
        Some(if difference.abs() <= ROUNDING * old.abs().max(new.abs()) { 0.0 } else { difference })
    }

    /// When it shows that one version has more of this than the other. A game that has ended by then is seen at its end.
    pub fn occasion(&self, pair: &PairRecord, greater: usize) -> Option<Occasion> {
        let at = |turn| Some(Occasion { turn, actor: None });
        let lead = |brain, path| {
            tally(pair, brain, path).and_then(|it| it.first_ahead[greater].or(it.first[greater]))
        };
        match self {
            Measure::End(_) => at(u32::MAX),
            Measure::Turns => at(pair.games[1 - greater].turns),
            Measure::Errors => at(pair.games[greater].errors.first()?.1),
            Measure::Metric(name) | Measure::Recorded(name) => {
                at(pair.metric_gaps.get(name).map_or(u32::MAX, |(_, since)| *since))
            }
            Measure::Brain(brain) => lead(*brain, &[]),
            Measure::Choice(brain, path) => lead(*brain, path),
        }
    }

    /// The sort of thing that it is about, as JSON has it.
    pub fn kind(&self) -> &'static str {
        match self {
            Measure::End(_) => "outcome",
            Measure::Turns => "turns",
            Measure::Errors => "errors",
            Measure::Metric(_) => "metric",
            Measure::Recorded(_) => "recorded",
            Measure::Brain(_) => "brain",
            Measure::Choice(..) => "option",
        }
    }

    pub fn name(&self) -> String {
        match self {
            Measure::End(GameEnd::Outcome(outcome)) if outcome.trim().is_empty() => "(ended)".into(),
            Measure::End(GameEnd::Outcome(name)) | Measure::Metric(name) | Measure::Recorded(name) => {
                name.to_string()
            }
            Measure::End(GameEnd::CutOff) => "(cut off)".into(),
            Measure::End(GameEnd::Halted) => "(halted)".into(),
            Measure::Turns | Measure::Errors => self.kind().into(),
            Measure::Brain(brain) => brain.to_string(),
            Measure::Choice(_, path) => OptionName::path(path),
        }
    }
}

fn tally<'a>(pair: &'a PairRecord, brain: Name, path: &[OptionName]) -> Option<&'a ChoiceTally> {
    pair.choices.get(&choice_key(brain, path))
}
