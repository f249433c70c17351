use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use super::failure::{CliResult, Failure, verdict};
use super::output::{complain, note, say};
use super::shared::SharedArgs;
use super::workshop::{Workshop, is_path};
use crate::defs::Scenario;
use crate::diagnostic::Diagnostic;
use crate::lab::scenario;
use crate::pack::param;

/// Play a pack's scenarios, from tests/*.yaml
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind test my_pack --only flee")]
pub struct TestArgs {
    /// A folder, a zip or a bundled pack's id
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Args, Default)]
pub struct Selection {
    /// Play only the scenarios that have this in their title or their file's path
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Also fail if a creature oscillates or is stuck
    #[arg(long)]
    loops: bool,
}

impl TestArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        self.selection.play(&Workshop::open(&self.path, shared)?.sound()?, shared.seed, &shared.settings)
    }
}

impl Selection {
    /// `seed` replaces each scenario's own seeds, and `settings` those params that its game has.
    pub fn play(&self, workshop: &Workshop, seed: Option<u64>, settings: &[(String, String)]) -> CliResult {
        let wanted = self.only.as_deref().unwrap_or("");
        let defs = &workshop.loaded.defs;
        let is_wanted = |it: &&Scenario| it.title.contains(wanted) || it.place.file.path.contains(wanted);
        let scenarios: Vec<&Scenario> = defs.scenarios.iter().filter(is_wanted).collect();
        match (scenarios.is_empty(), &self.only) {
            (true, Some(_)) => {
                return Err(Failure::usage(format!("no scenario has `{wanted}` in its title or path")));
            }
            (true, None) => note("The pack has no scenarios. They go in tests/*.yaml."),
            _ => {}
        }
        let known: BTreeSet<&str> =
            scenarios.iter().flat_map(|it| defs.games[it.game].params.keys()).map(|name| &**name).collect();
        if let Some((name, _)) =
            settings.iter().find(|(name, _)| !known.contains(&**name) && !is_path(&workshop.loaded, name))
        {
            return Err(Failure::Usage(
                Diagnostic::new(format!("no scenario has a param `{name}`")).expected(name, known),
            ));
        }
        let (mut passed, mut failed) = (0, 0);
        for scenario in scenarios {
            let game = &defs.games[scenario.game];
            let own = settings.iter().filter(|(name, _)| game.params.contains_key(&**name));
            let params = own
                .map(|(name, value)| param(game, name, value))
                .collect::<Result<_, _>>()
                .map_err(Failure::Usage)?;
            let mut scenario = scenario.clone();
            scenario.seeds = seed.map_or(scenario.seeds, |seed| seed..=seed);
            let failures = scenario::play(&workshop.loaded, &scenario, &params, self.loops);
            *(if failures.is_empty() { &mut passed } else { &mut failed }) += 1;
            say(format!("{} {}", if failures.is_empty() { "ok    " } else { "FAILED" }, scenario.title));
            for failure in failures {
                complain(&failure.problem);
                failure.evidence.iter().for_each(note);
                note("");
            }
        }
        say(format!("{passed} passed, {failed} failed"));
        verdict(failed == 0)
    }
}
