use std::path::PathBuf;

use clap::Args;

use super::failure::{Failure, Outcome, verdict};
use super::output::{complain, note, say};
use super::shared::Shared;
use super::workshop::Workshop;

use crate::lab::scenario;

/// Play a pack's scenarios, from tests/*.yaml
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind test my_pack --only flee")]
pub struct Test {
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

impl Test {
    pub fn run(self, shared: &Shared) -> Outcome {
        self.selection.play(&Workshop::open(&self.path, shared)?.sound()?, shared.seed)
    }
}

impl Selection {
    /// `seed` replaces each scenario's own seeds.
    pub fn play(&self, workshop: &Workshop, seed: Option<u64>) -> Outcome {
        let wanted = self.only.as_deref().unwrap_or("");
        let scenarios = workshop.version.defs.scenarios.iter();
        let (mut passed, mut failed) = (0, 0);
        for scenario in
            scenarios.filter(|it| it.title.contains(wanted) || it.place.file.path.contains(wanted))
        {
            let mut scenario = scenario.clone();
            scenario.seeds = seed.map_or(scenario.seeds, |seed| seed..=seed);
            let failures = scenario::play(&workshop.version, &scenario, self.loops);
            *(if failures.is_empty() { &mut passed } else { &mut failed }) += 1;
            say(format!("{} {}", if failures.is_empty() { "ok    " } else { "FAILED" }, scenario.title));
            for failure in failures {
                complain(&failure.problem);
                failure.evidence.iter().for_each(note);
                note("");
            }
        }
        if passed + failed == 0 && self.only.is_some() {
            return Err(Failure::usage(format!("no scenario has `{wanted}` in its title or path")));
        }
        say(format!("{passed} passed, {failed} failed"));
        verdict(failed == 0)
    }
}
