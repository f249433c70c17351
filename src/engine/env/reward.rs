//! What a step is worth to an agent.

use super::agent::Agent;
use super::options::EnvOptions;
use crate::defs::{Name, Text};
use crate::diagnostic::Diagnostic;
use crate::engine::sources::GameSources;
use crate::sim::{Thing, World};

/// Outcomes are a pack's own words. These are taken to be the player's win or loss.
const WINS: [&str; 5] = ["won", "win", "victory", "escaped", "survived"];
const LOSSES: [&str; 7] = ["lost", "loss", "defeat", "died", "dead", "killed", "caught"];

#[derive(Default)]
pub(super) struct Rewards {
    outcome: f64,
    outcomes: Vec<(String, f64)>,
    metrics: Vec<(String, f64)>,
    stats: Vec<(Name, f64)>,
    /// The metrics that no script names outright, but one may put together.
    unconfirmed: Vec<String>,
    players_team: Option<Text>,
}

impl Rewards {
    pub fn new(world: &World, sources: &GameSources, options: &EnvOptions) -> Result<Rewards, Diagnostic> {
        let players_team = world.player().and_then(|player| world.team(player)).cloned();
        let mut rewards = Rewards { outcomes: options.outcomes.clone(), players_team, ..Rewards::default() };
        let recorded =
            || world.state.metrics.keys().map(|it| &**it).chain(sources.arguments(":record").flatten());
        if let Some((name, _)) = options.reward.iter().chain(&options.outcomes).find(|it| !it.1.is_finite()) {
            return Err(Diagnostic::new(format!("the reward for `{name}` must be a finite number")));
        }
        for &(ref name, weight) in &options.reward {
            if name == "outcome" {
                rewards.outcome += weight;
            } else if let Some(stat) = name.strip_prefix("me.") {
                rewards.stats.push((world.defs.stat(stat)?, weight));
            } else if recorded().any(|metric| metric == name) {
                rewards.metrics.push((name.clone(), weight));
            } else if sources.arguments(":record").any(|metric| metric.is_none()) {
                rewards.metrics.push((name.clone(), weight));
                rewards.unconfirmed.push(name.clone());
            } else {
                let stat =
                    world.defs.find_stat(name).map(|_| format!("for the agent's stat, write `me.{name}`"));
                let unknown = Diagnostic::new(format!("unknown metric `{name}`")).or_help(stat);
                return Err(unknown.expected(name, recorded().chain(["outcome"])));
            }
        }
        Ok(rewards)
    }

    /// The weighted sum of the rewarded metrics. One that has not been recorded yet is 0.
    pub fn of_metrics(&self, world: &World) -> f64 {
        let value = |name: &str| world.state.metrics.get(name).copied().unwrap_or(0.0);
        self.metrics.iter().map(|(name, weight)| weight * value(name)).sum()
    }

    pub fn of_stats(&self, world: &World, actor: &Thing) -> f64 {
        self.stats
            .iter()
            .map(|&(stat, weight)| weight * world.stat(actor, stat).as_number().unwrap_or(0.0))
            .sum()
    }

    /// What it is worth to an agent that the game has ended, or that its actor is gone.
    pub fn of_ending(&self, world: &World, agent: &Agent, is_gone: bool) -> f64 {
        let usual = world.state.outcome.as_deref().and_then(|outcome| {
            let given = self.outcomes.iter().find(|(name, _)| name == outcome).map(|(_, worth)| *worth);
            given.or_else(|| self.verdict(world, agent, outcome))
        });
        self.outcome * usual.unwrap_or(if is_gone { -1.0 } else { 0.0 })
    }

    /// 1 if an outcome is the agent's win, and -1 if it is its loss.
    fn verdict(&self, world: &World, agent: &Agent, outcome: &str) -> Option<f64> {
        let (name, sign) = outcome.strip_suffix(" forfeits").map_or((outcome, 1.0), |side| (side, -1.0));
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(outcome));
        if agent.team.as_deref() == Some(name) {
            return Some(sign);
        }
        if world.game().sides.contains_key(name) {
            return Some(-sign);
        }
        let sign = if is_among(&WINS) { 1.0 } else { is_among(&LOSSES).then_some(-1.0)? };
        let is_other = world.state.player != Some(agent.id) && self.players_team.is_some();
        Some(if is_other && agent.team != self.players_team { -sign } else { sign })
    }

    /// A warning for each rewarded metric that an episode has ended without, and that may be misspelt.
    pub fn unrecorded_metrics(&self, world: &World) -> impl Iterator<Item = Diagnostic> {
        let missing = self.unconfirmed.iter().filter(|name| !world.state.metrics.contains_key(name.as_str()));
        missing.map(|name| {
            Diagnostic::new(format!("the metric `{name}` was not recorded in this episode"))
                .expected(name, world.state.metrics.keys())
        })
    }
}
