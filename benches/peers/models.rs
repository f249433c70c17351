//! The shipped models at their large sizes, beside the same models in Mesa.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;
use wyrmind::defs::{Fact, Name};
use wyrmind::diagnostic::Diagnostic;
use wyrmind::lab::stats::Mean;
use wyrmind::pack::{PackRegistry, Section};
use wyrmind::session::LoadedPacks;

use crate::clock::timed;
use crate::python::Python;
use crate::table::Table;
use crate::{Outcome, Stop, require};

const SEEDS: u64 = 6;
/// How many standard errors apart two means may be. With six seeds a side, chance goes further once in 400.
const TOLERANCE: f64 = 4.0;

pub const WOLF_SHEEP: Model = Model { game: "wolf_sheep", turns: 100 };
pub const SCHELLING: Model = Model { game: "schelling", turns: 20 };

pub struct Model {
    game: &'static str,
    turns: u32,
}

#[derive(Deserialize)]
struct Run {
    /// Seconds.
    setup: f64,
    play: f64,
    /// The agents' `steps`, and the model's own metrics at the end.
    counts: BTreeMap<String, f64>,
}

impl Model {
    pub fn contest(&self) -> Outcome {
        let Model { game, turns } = *self;
        let mut mesa = Python::start("models.py", "mesa.discrete_space")?;
        let mut table = Table::new(&format!("{game}: large, {turns} turns"), &mesa.peer);
        let loaded =
            PackRegistry::bundled().load(Some((&[Section::Games], game))).and_then(LoadedPacks::build);
        let loaded = loaded.map_err(|problems| Stop::Failed(problems.to_string()))?;
        let mut runs: [Vec<Run>; 2] = Default::default();
        for seed in 1..=SEEDS {
            runs[0].push(self.play(&loaded, seed).map_err(|problem| Stop::Failed(problem.to_string()))?);
            runs[1].push(mesa.call("play", json!([game, seed, turns]))?);
        }
        let best = |of: fn(&Run) -> f64| runs.each_ref().map(|it| it.iter().map(of).fold(f64::MAX, f64::min));
        table.rates("agent steps", best(|run| run.play / run.counts["steps"]));
        table.times("set-up", best(|run| run.setup));
        for count in runs[1][0].counts.keys() {
            let [ours, theirs] =
                runs.each_ref().map(|it| Mean::from_iter(it.iter().map(|run| run.counts[count])));
            let variance = |mean: Mean| mean.deviation().unwrap_or(0.0).powi(2) / SEEDS as f64;
            let error = (variance(ours) + variance(theirs)).sqrt();
            let both = format!("{count}, {ours} against {theirs} over {SEEDS} seeds");
            require((ours.value() - theirs.value()).abs() <= TOLERANCE * error, || {
                format!("They differ in {both}.")
            })?;
            table.agreed(&both);
        }
        Ok(())
    }

    fn play(&self, loaded: &LoadedPacks, seed: u64) -> Result<Run, Diagnostic> {
        let name = Name::new(&format!("{0}:{0}", self.game));
        let params = BTreeMap::from([("size".into(), Fact::Text("large".into()))]);
        let (setup, game) = timed(|| loaded.start(name, seed, params));
        let game = game?;
        let (play, played) = timed(|| (0..self.turns).try_for_each(|_| game.advance().map(drop)));
        played?;
        let (journal, world) = (game.journal.borrow(), game.world());
        if let Some(report) = journal.reports().next() {
            return Err(report.problem.clone());
        }
        let metrics = world.state.metrics.iter().map(|(name, &value)| (name.to_string(), value));
        Ok(Run { setup, play, counts: metrics.chain([("steps".into(), journal.decisions as f64)]).collect() })
    }
}
