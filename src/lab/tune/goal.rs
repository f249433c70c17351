//! What a search measures in each run, and what it wants of that.

use serde::{Deserialize, Serialize};

use crate::defs::Text;
use crate::diagnostic::{Diagnostic, listing};
use crate::lab::arena::roster::Entrant;
use crate::lab::arena::{Arena, MatchResult};
use crate::lab::ending::CUT_OFF;
use crate::lab::stats::{Interval, Mean, Proportion};
use crate::lab::sweep::{error_text, play_out};
use crate::pack::Overrides;
use crate::session::LoadedPacks;
use crate::sim::Setup;

/// The metric that every game has.
const TURNS: &str = "turns";

pub enum Objective {
    /// Its last value.
    Metric(String),
    /// The share of runs that end so.
    Outcome(String),
    /// The share of matches that the brain on the first side wins against these, with a draw as half.
    Score { sides: Vec<Text>, opponents: Vec<Entrant> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Target(f64),
    Most,
    Least,
}

/// What came of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum RunValue {
    Measured(f64),
    /// It had these metrics, or this outcome, and not the one that was wanted.
    Other(Vec<String>),
    Failed(String),
}

impl Objective {
    /// Each opponent is met twice on a seed, with sides swapped.
    pub fn runs_per_seed(&self) -> u64 {
        if let Objective::Score { opponents, .. } = self { 2 * opponents.len() as u64 } else { 1 }
    }

    pub fn is_share(&self) -> bool {
        !matches!(self, Objective::Metric(_))
    }

    pub fn label(&self) -> String {
        match self {
            Objective::Metric(name) => format!("the mean of `{name}`"),
            Objective::Outcome(name) => format!("the share of `{name}`"),
            Objective::Score { opponents, .. } => {
                let labels: Vec<&str> = opponents.iter().map(|opponent| &*opponent.label).collect();
                format!("the score against {}", listing(&labels, "and"))
            }
        }
    }

    /// What a run counts as. One that lacks the metric is left out, as in a sweep.
    pub(super) fn number(&self, value: &RunValue) -> Option<f64> {
        match value {
            RunValue::Measured(number) => Some(*number),
            RunValue::Other(_) => self.is_share().then_some(0.0),
            RunValue::Failed(_) => None,
        }
    }

    /// Plays the `nth` of a seed's runs.
    pub(super) fn play(
        &self,
        loaded: &LoadedPacks,
        (setup, overrides): (Setup, &Overrides),
        nth: u64,
        turns: u32,
    ) -> RunValue {
        let played = match self {
            Objective::Metric(name) => {
                let mut value = RunValue::Other(vec![]);
                let played = play_out(loaded, setup, overrides, turns, |game, is_last| {
                    let state = &game.world().state;
                    if is_last {
                        let number = state
                            .metrics
                            .get(&**name)
                            .copied()
                            .or((name == TURNS).then(|| state.turn.into()));
                        let others =
                            || state.metrics.keys().map(|it| it.to_string()).chain([TURNS.into()]).collect();
                        value = match number {
                            Some(number) if number.is_finite() => RunValue::Measured(number),
                            Some(number) => RunValue::Failed(format!("`{name}` is {number}")),
                            None => RunValue::Other(others()),
                        };
                    }
                });
                played.map(|_| value).map_err(|(_, problem)| problem)
            }
            Objective::Outcome(name) => match play_out(loaded, setup, overrides, turns, |_, _| {}) {
                Ok(outcome) => Ok(match outcome.unwrap_or_else(|| CUT_OFF.into()) {
                    outcome if outcome == *name => RunValue::Measured(1.0),
                    outcome => RunValue::Other(vec![outcome]),
                }),
                Err((_, problem)) => Err(problem),
            },
            Objective::Score { sides, opponents } => {
                let opponent = opponents[nth as usize / 2].clone();
                let (brain, numbers) = (Ok(setup.entrants[&sides[0]]), setup.side_numbers.get(&sides[0]));
                let own =
                    Entrant { brain, numbers: numbers.cloned().unwrap_or_default(), ..opponent.clone() };
                let Setup { game, params, seed, .. } = setup;
                let (sides, brains) = (sides.clone(), vec![own, opponent]);
                let arena = Arena { packs: vec![], game, sides, params, brains, seeds: seed..=seed, turns };
                score(loaded, overrides, &arena, nth % 2).map(RunValue::Measured)
            }
        };
        played.unwrap_or_else(|problem| RunValue::Failed(error_text(&problem)))
    }
}

/// What the first of an arena's two brains gets from a match.
fn score(loaded: &LoadedPacks, overrides: &Overrides, arena: &Arena, number: u64) -> Result<f64, Diagnostic> {
    let variant = loaded.variant(overrides)?;
    let (played, mistakes) = arena.play_match(variant.as_deref().unwrap_or(loaded), number);
    if played.game_errors > 0 {
        let own = mistakes.into_iter().find(|(entrant, _)| entrant.is_none());
        return Err(
            own.map_or_else(|| Diagnostic::new("the game's own scripts failed"), |(_, problem)| problem)
        );
    }
    Ok(match (played.verdict, arena.fixture(number).pair[0]) {
        (MatchResult::First, 0) | (MatchResult::Second, 1) => 1.0,
        (MatchResult::Draw, _) => 0.5,
        _ => 0.0,
    })
}

/// An estimate from some runs.
pub struct CheckedMean {
    pub runs: u64,
    pub value: f64,
    pub interval: Interval,
    /// Both, for people.
    pub text: String,
}

impl CheckedMean {
    /// There is none without a run.
    pub fn of(numbers: impl IntoIterator<Item = f64>, is_share: bool) -> Option<CheckedMean> {
        let numbers: Vec<f64> = numbers.into_iter().collect();
        let (runs, mean) = (numbers.len() as u64, Mean::from_iter(numbers.iter().copied()));
        let share = Proportion { hits: numbers.iter().sum(), trials: runs };
        let unbounded = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };
        (runs > 0).then(|| match is_share {
            true => CheckedMean {
                runs,
                value: share.value(),
                interval: share.interval(),
                text: share.to_string(),
            },
            false => {
                let interval = mean.interval().unwrap_or(unbounded);
                CheckedMean { runs, value: mean.value(), interval, text: mean.to_string() }
            }
        })
    }
}
