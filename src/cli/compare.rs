use std::sync::mpsc;

use clap::Args;

use super::failure::{CliResult, Failure, verdict};
use super::output::{progress, say_all, say_json};
use super::shared::{Jobs, SharedArgs, StartArgs};
use super::sides::Sides;
use super::versions::{PackVersion, default_folder};
use crate::compare::{
    ComparisonPlan, DEFAULT_SEEDS, MAX_SEEDS, ReportStyle, Version, VersionComparison, command_line,
};
use crate::desktop::in_background;
use crate::diagnostic::Diagnostic;
use crate::pack::spec::scenario::Seeds;
use crate::sim::{Setup, default_turns};

/// Play the same seeds with two versions of a pack, and report what changed
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind compare dungeon HEAD            # what has changed since my last commit?
  wyrmind compare dungeon base my_mod     # what does this mod change?
  wyrmind compare tomb v1.zip v2.zip --seeds 1..400 --json")]
pub struct CompareArgs {
    /// A game that both versions have
    game: String,
    /// The old version: a folder, a zip, a bundled pack's id, or a git revision such as HEAD~1 or main:packs/tomb
    old: String,
    /// The new version, in any of the same forms [default: the pack's folder as it is now]
    new: Option<String>,
    /// The seeds to play, from A to B, both included [default: 1..100]
    #[arg(long, value_name = "A..B", conflicts_with = "seed")]
    seeds: Option<Seeds>,
    /// Stop each game after this many turns [default: 100000, or 1000 for a game that has no end]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Also show the numbers for the options that did not change
    #[arg(long)]
    all: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    sides: Sides,
}

impl CompareArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let plan = self.plan(shared)?;
        let (bar, jobs) = (progress(plan.pairs(), "seeds"), self.jobs.among(plan.pairs()));
        let (comparison, workers) = VersionComparison::new(plan, jobs as usize);
        // Nothing is ever sent: it is to hear when the last worker has gone.
        let (alive, all_ended) = mpsc::channel::<()>();
        for (worker, alive) in workers.into_iter().zip(std::iter::repeat_n(alive, jobs as usize)) {
            in_background(Box::new(move || {
                worker.work();
                drop(alive);
            }));
        }
        while all_ended.recv_timeout(VersionComparison::POLL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout)
        {
            bar.set_position(comparison.finished());
        }
        bar.finish_and_clear();

        let findings = comparison.result().ok_or(Failure::Reported)?.as_ref().map_err(Clone::clone)?;
        if self.json {
            say_json(&findings.to_json(comparison.plan()));
        } else {
            let style = if self.all { ReportStyle::Full } else { ReportStyle::Brief };
            say_all(findings.lines(comparison.plan(), style).into_iter().map(|(_, line)| line));
        }
        verdict(!findings.has_errors_now())
    }

    fn plan(&self, shared: &SharedArgs) -> CliResult<ComparisonPlan> {
        let seeds = shared.seeds(&self.seeds, DEFAULT_SEEDS);
        if seeds.end() - seeds.start() >= MAX_SEEDS {
            return Err(Failure::usage(format!(
                "--seeds is over the limit of {MAX_SEEDS} seeds: give a shorter range"
            )));
        }
        let old = PackVersion::find(&self.old, self.new.as_deref(), shared)?;
        let present = || Some(old.working_folder().or_else(|| default_folder(shared))?.display().to_string());
        let new_word = self.new.clone().or_else(present).ok_or_else(|| {
            Failure::Usage(
                Diagnostic::new("the current folder is not a pack")
                    .help("give the new version's folder or zip after the old version"),
            )
        })?;
        let old_folder = old.working_folder().map(|folder| folder.display().to_string());
        let new = PackVersion::find(&new_word, old_folder.as_deref().or(Some(&self.old)), shared)?;

        let load = |name, label, version| {
            self.version(label, version, *seeds.start(), shared).map_err(|failure| match failure {
                Failure::Usage(problem) => {
                    Failure::Usage(problem.prefix(&format!("in the {name} version: ")))
                }
                failure => failure,
            })
        };
        let ((old, old_turns), (new, new_turns)) =
            (load("old", &self.old, &old)?, load("new", &new_word, &new)?);
        Ok(ComparisonPlan {
            versions: [old, new],
            seeds,
            turns: self.turns.unwrap_or(old_turns.min(new_turns)),
        })
    }

    /// Returns the turns that suit it too.
    fn version(
        &self,
        label: &str,
        version: &PackVersion,
        seed: u64,
        shared: &SharedArgs,
    ) -> CliResult<(Version, u32)> {
        let start = StartArgs { game: Some(&self.game), save: None, sides: &self.sides };
        let session = shared.session(&version.registry(&self.game, shared)?, start, seed)?;
        let (loaded, setup) = (session.latest(), Setup::of(&session.game.world().state));
        let flags = [("of", version.word())].into_iter().chain(shared.pack_flags()).chain(self.sides.flags());
        let command = Some(command_line("watch", setup.game, flags.chain(shared.set_flags())));
        let turns = default_turns(&loaded.defs, setup.game, ComparisonPlan::ENDLESS_TURNS);
        Ok((Version { label: label.into(), packs: loaded.packs.clone(), setup, command }, turns))
    }
}
