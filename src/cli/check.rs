use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::editor;
use super::failure::{CliResult, Failure, verdict};
use super::output::{complain, say, say_json};
use super::shared::SharedArgs;
use super::text::counted;
use super::workshop::Workshop;

/// Find the errors in a pack, without playing it
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind check my_pack")]
pub struct CheckArgs {
    /// The pack: a folder, a zip or a bundled pack's id
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Print the problems as one JSON object
    #[arg(long)]
    json: bool,
}

impl CheckArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        if let Some((name, _)) = shared.settings.iter().find(|(name, _)| !name.contains('.')) {
            return Err(Failure::usage(format!(
                "`check` does not play a game, so --set needs the param's full path: write GAME.params.{name}"
            )));
        }
        let problems = match Workshop::open(&self.path, shared) {
            Ok(workshop) => {
                editor::refresh(&workshop);
                workshop.problems
            }
            Err(Failure::Problems(problems)) => problems,
            Err(other) => return Err(other),
        };
        let errors = problems.errors().count();
        if self.json {
            let list: Value = problems.iter().map(|problem| problem.to_json()).collect();
            say_json(&json!({ "ok": errors == 0, "problems": list }));
        } else {
            problems.iter().for_each(complain);
            say(format!(
                "{}, {}",
                counted(errors, "error"),
                counted(problems.iter().count() - errors, "warning")
            ));
        }
        verdict(errors == 0)
    }
}
