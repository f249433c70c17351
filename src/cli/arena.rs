mod report;

use std::collections::BTreeMap;

use std::path::PathBuf;

use std::time::Instant;

use clap::Args;

use self::report::Report;
use super::failure::{Failure, Outcome};
use super::files::check_outputs;
use super::output::{complain, note, progress, say, say_all, say_json};
use super::shared::{Jobs, Shared};
use super::sides::{find_brain, load_match};
use crate::diagnostic::Diagnostic;
use crate::lab::arena::{self, Played, sheet};
use crate::lab::shard::Shard;
use crate::pack::spec::scenario::Seeds;
use crate::session::write_whole;

const MAX_BRAINS: usize = 100;
const MAX_MATCHES: u64 = 10_000_000;

/// How many different script errors are shown.
const MAX_PROBLEMS: usize = 10;

/// Play a round robin between brains, and rate them
#[derive(Args)]
#[command(
    after_help = "Example:\n  wyrmind arena tanks --brains hunter,squad,mine:ace --pack mine --seeds 1..100"
)]
pub struct Arena {
    /// A game that declares sides
    game: String,
    /// The brains to enter. One alone plays itself. Another pack's is PACK:NAME, with --pack
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', required = true)]
    brains: Vec<String>,
    /// Each pair plays each seed twice, with sides swapped [default: 1..100, or --seed]
    #[arg(long, value_name = "A..B")]
    seeds: Option<Seeds>,
    /// A match that lasts this long is a draw
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    turns: u32,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the table and every match as one JSON object
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write every match, with the command that replays it, as CSV
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Play only part K of N, and write it to the output
    #[arg(long, value_name = "K/N", requires = "output", conflicts_with_all = ["json", "csv"])]
    shard: Option<Shard>,
    /// Play nothing, but read the matches from the shards' files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    merge: Vec<PathBuf>,
}

impl Arena {
    pub fn run(self, shared: &Shared) -> Outcome {
        let arena = self.arena(shared)?;
        check_outputs(&self.output, &self.merge)?;
        let matches =
            if self.merge.is_empty() { self.play(&arena)? } else { sheet::merge(&arena, &self.merge)? };
        let report = Report::new(&arena, &matches, shared);
        let written =
            self.output.iter().try_for_each(|path| write_whole(path, &sheet::to_csv(report.rows())?));
        match self.shard {
            Some(shard) => say(format!("shard {shard}: {} of {} matches", matches.len(), arena.matches())),
            None if self.json => say_json(&report.to_json()),
            None if self.csv => say_all(report.to_csv()?.lines()),
            None => say_all(report.to_text()),
        }
        written?;
        // An entered brain's errors cost it turns, and are no failure of the arena.
        let failed = matches.iter().filter(|played| played.game_errors > 0).count();
        if failed > 0 {
            return Err(
                Diagnostic::new(format!("the game's own scripts failed in {failed} of the matches")).into()
            );
        }
        Ok(())
    }

    fn arena(&self, shared: &Shared) -> Outcome<arena::Arena> {
        let usage = |what: String| Err(Failure::usage(what));
        let names = || self.brains.iter().map(|name| name.trim());
        let (version, game) = load_match(&shared.shelf()?, &self.game, names())?;
        let definition = &version.defs.games[game];
        let brains: Result<Vec<_>, _> = names().map(|name| find_brain(&version.defs, game, name)).collect();
        let brains = brains.map_err(Failure::Usage)?;
        let seeds = match (&self.seeds, shared.seed) {
            (Some(_), Some(_)) => return usage("give --seeds or --seed, but not both".into()),
            (Some(seeds), None) => seeds.0.clone(),
            (None, seed) => seed.map_or(1..=100, |seed| seed..=seed),
        };
        let arena = arena::Arena {
            packs: version.packs.clone(),
            game,
            sides: definition.sides.keys().cloned().collect(),
            params: shared.params(definition)?,
            brains: brains.repeat(if brains.len() == 1 { 2 } else { 1 }),
            seeds,
            turns: self.turns,
        };
        if arena.sides.len() < 2 {
            return usage(format!("an arena needs two sides, and the game `{game}` has one"));
        }
        if brains.len() > MAX_BRAINS || arena.matches() > MAX_MATCHES {
            return usage(format!("this is past the limit of {MAX_BRAINS} brains and {MAX_MATCHES} matches"));
        }
        Ok(arena)
    }

    /// Plays the matches with a progress bar, and then shows each line that failed, once.
    fn play(&self, arena: &arena::Arena) -> Outcome<Vec<Played>> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let share = shard.share(arena.matches());
        let (bar, started) = (progress(share, "matches"), Instant::now());
        let mut problems = BTreeMap::new();
        let matches = arena.play(shard, self.jobs.among(share), |played, found| {
            bar.inc(1);

            for problem in found {
                let line =
                    problem.place.as_ref().map_or_else(|| problem.message.clone(), ToString::to_string);
                if problems.get(&line).is_none_or(|(earliest, _)| played.number < *earliest) {
                    problems.insert(line, (played.number, problem));
                }
            }
        });
        bar.finish_and_clear();
        let matches = matches?;

        for (number, problem) in problems.into_values().take(MAX_PROBLEMS) {
            complain(&problem.within(format_args!("match {number}")));
        }
        let seconds = started.elapsed().as_secs_f64();
        note(format!("Played in {seconds:.1} s: {:.0} matches a second.", matches.len() as f64 / seconds));
        Ok(matches)
    }
}
