mod report;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use clap::Args;

use self::report::Report;
use super::output::{Failure, Outcome, complain, json_line, note, progress, say};
use super::shared::Shared;
use super::sides::{find_brain, load_match};
use crate::diagnostic::Diagnostic;
use crate::lab::arena::{self, Played, sheet};
use crate::lab::shard::Shard;
use crate::session::write_whole;

const MAX_BRAINS: usize = 100;
const MAX_MATCHES: u64 = 10_000_000;
const MAX_JOBS: usize = 1024;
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
    #[arg(long, value_name = "A..B", value_parser = super::map::seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// A match that lasts this long is a draw
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    turns: u32,
    /// How many matches to play at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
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
        if let Some(path) = self.output.as_deref().filter(|path| !path.exists()) {
            // A path that cannot be written should not cost a whole tournament.
            write_whole(path, &[])?;
        }
        let matches =
            if self.merge.is_empty() { self.play(&arena)? } else { sheet::merge(&arena, &self.merge)? };
        let report = Report::new(&arena, &matches, shared);
        if let Some(path) = &self.output {
            write_whole(path, &sheet::to_csv(report.rows())?)?;
        }
        match self.shard {
            Some(shard) => say(format!("shard {shard}: {} of {} matches", matches.len(), arena.matches()))?,
            None if self.json => say(json_line(&report.to_json()))?,
            None if self.csv => say(report.to_csv()?.trim_end())?,
            None => say(report.to_text())?,
        }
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
        let usage = |what: String| Err(Failure::Usage(Diagnostic::new(what)));
        let names = || self.brains.iter().map(|name| name.trim());
        let (version, game) = load_match(&shared.shelf()?, &self.game, names())?;
        let definition = &version.defs.games[game];
        let brains: Result<Vec<_>, _> = names().map(|name| find_brain(&version.defs, game, name)).collect();
        let brains = brains.map_err(Failure::Usage)?;
        let seeds = match (&self.seeds, shared.seed) {
            (Some(_), Some(_)) => return usage("give --seeds or --seed, but not both".into()),
            (Some(seeds), None) => seeds.clone(),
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
        let jobs = self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let (bar, started) = (progress(shard.share(arena.matches()), "matches"), Instant::now());
        let problems = Mutex::new(BTreeMap::new());
        let matches = arena.play(shard, jobs.min(MAX_JOBS), |played, found| {
            bar.inc(1);
            let Ok(mut problems) = problems.lock() else { return };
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
        let problems = problems.into_inner().unwrap_or_default();
        for (number, problem) in problems.into_values().take(MAX_PROBLEMS) {
            complain(&problem.within(format_args!("match {number}")));
        }
        let seconds = started.elapsed().as_secs_f64();
        note(format!("Played in {seconds:.1} s: {:.0} matches a second.", matches.len() as f64 / seconds));
        Ok(matches)
    }
}
