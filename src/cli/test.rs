mod results;
mod watch;

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use self::results::TestResults;
use super::coverage;
use super::failure::{CliResult, Failure, verdict};
use super::output::{complain, note, say, say_all};
use super::shared::SharedArgs;
use super::workshop::{Workshop, is_path};
use crate::defs::Scenario;
use crate::diagnostic::{Diagnostic, Problems};
use crate::lab::footprint::ScenarioFootprint;
use crate::lab::scenario;
use crate::pack::param;

/// Play a pack's scenarios (tests/*.yaml), and report those that fail
#[derive(Args)]
#[command(
    after_help = "Examples:\n  wyrmind test my_pack --only flee\n  wyrmind test my_pack --watch --coverage"
)]
pub struct TestArgs {
    /// The pack: a folder, a zip or a bundled pack's id
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// List the pack's options that no scenario chose, and its handlers that never ran
    #[arg(long)]
    coverage: bool,
    /// Keep running. Each time that you save a file, play the scenarios that the change affects
    #[arg(long)]
    watch: bool,
}

#[derive(Args, Default)]
struct Selection {
    /// Play only the scenarios whose title or file path contains this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Also fail a scenario if a creature goes back and forth or is stuck
    #[arg(long)]
    loops: bool,
    /// Whether the scenarios that pass are only counted.
    #[arg(skip)]
    is_quiet: bool,
}

impl TestArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let mut results = (self.watch || self.coverage).then(TestResults::default);
        let mut test = |workshop: &Workshop| {
            let failed = self.selection.play(workshop, shared.seed, &shared.settings, results.as_mut())?;
            if let Some(results) = results.as_ref().filter(|_| self.coverage) {
                coverage::report(&workshop.loaded, &|pack| pack == workshop.pack.id, &results.coverage());
            }
            verdict(failed == 0)
        };
        if self.watch {
            watch::watch(&self.path, shared, test)
        } else {
            test(&Workshop::open(&self.path, shared)?.without_errors()?)
        }
    }
}

/// Plays all of a pack's scenarios before it is shipped, and names only those that fail.
pub fn must_pass(workshop: &Workshop) -> CliResult {
    verdict(Selection { is_quiet: true, ..Selection::default() }.play(workshop, None, &[], None)? == 0)
}

impl Selection {
    /// Plays the scenarios that have no valid result yet, and returns how many fail. `seed` replaces each scenario's own
    /// seeds, and `settings` replace the params of its game.
    fn play(
        &self,
        workshop: &Workshop,
        seed: Option<u64>,
        settings: &[(String, String)],
        mut results: Option<&mut TestResults>,
    ) -> CliResult<usize> {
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
        results.iter_mut().for_each(|results| results.begin(&workshop.loaded));
        let (mut passed, mut failed, mut unaffected) = (0, 0, 0);
        for scenario in scenarios {
            if let Some(has_passed) = results.as_mut().and_then(|results| results.carry_over(scenario)) {
                *(if has_passed { &mut passed } else { &mut failed }) += 1;
                unaffected += 1;
                say_all((!has_passed).then(|| format!("still failing: {}", scenario.title)));
                continue;
            }
            let game = &defs.games[scenario.game];
            let own = settings.iter().filter(|(name, _)| game.params.contains_key(&**name));
            let params = own
                .map(|(name, value)| param(game, name, value))
                .collect::<Result<_, _>>()
                .map_err(Failure::Usage)?;
            let mut scenario = scenario.clone();
            scenario.seeds = seed.map_or(scenario.seeds, |seed| seed..=seed);
            let mut footprint = results.is_some().then(ScenarioFootprint::default);
            let mut warnings = Problems::default();
            let failures = scenario::play(
                &workshop.loaded,
                &scenario,
                &params,
                self.loops,
                footprint.as_mut(),
                &mut warnings,
            );
            if let Some((results, footprint)) = results.as_mut().zip(footprint) {
                results.keep(&scenario, failures.is_empty(), footprint);
            }
            *(if failures.is_empty() { &mut passed } else { &mut failed }) += 1;
            if !failures.is_empty() {
                say(format!("FAILED {}", scenario.title));
            } else if !self.is_quiet {
                say(format!("ok     {}", scenario.title));
            }
            // A scenario may mean to press a key that is refused, so this is only a line under its title.
            if !failures.is_empty() || !self.is_quiet {
                warnings.iter().for_each(|warning| note(format!("       note: {warning}")));
            }
            for failure in failures {
                complain(&failure.problem);
                failure.evidence.iter().for_each(note);
                note("");
            }
        }
        let skipped = if unaffected > 0 {
            format!(" ({unaffected} not affected, and not played again)")
        } else {
            String::new()
        };
        let heading = if self.is_quiet { "Scenarios: " } else { "" };
        say(format!("{heading}{passed} passed, {failed} failed{skipped}"));
        Ok(failed)
    }
}
