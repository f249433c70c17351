mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use self::report::ArenaReport;
use super::failure::{CliResult, Failure};
use super::files::check_outputs;
use super::output::{complain, note, progress, say, say_all, say_json};
use super::shared::{Jobs, SharedArgs};
use super::sides::{enter, load_referee};
use crate::diagnostic::Diagnostic;
use crate::lab::arena::roster::tell_apart;
use crate::lab::arena::sheet::{self, MatchRow};
use crate::lab::arena::{self, Played};
use crate::lab::shard::Shard;
use crate::pack::spec::scenario::Seeds;
use crate::session::write_whole;
use crate::sim::Setup;

pub(super) const MATCH_TURNS: u32 = 10_000;
const MAX_BRAINS: usize = 100;
const MAX_MATCHES: u64 = 10_000_000;

/// How many different script errors are shown: of the game's, and of each entrant's.
const MAX_PROBLEMS: [usize; 2] = [10, 3];

/// Play each brain against every other brain, and rate them
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind arena tanks --brains sniper,hunter
  wyrmind arena tanks --brains submissions/* hunter --seeds 1..100 -o matches.csv")]
pub struct ArenaArgs {
    /// A game that has `sides:`, such as tanks
    game: String,
    /// The brains that play, separated by spaces or commas
    ///
    /// Each is the name of one of the game's brains, or a pack's folder or zip. If a pack has several brains, write
    /// PATH:NAME. `sniper+dodge=0.9` sets a tunable for that entrant only. If you give only one brain, it plays
    /// against itself.
    #[arg(long, value_name = "A,B,C", num_args = 1.., required = true)]
    brains: Vec<PathBuf>,
    /// The seeds to play. Each pair plays each seed twice, once on each side [default: 1..100, or --seed]
    #[arg(long, value_name = "A..B")]
    seeds: Option<Seeds>,
    /// Stop a match after this many turns, and count it as a draw
    #[arg(long, value_name = "N", default_value_t = MATCH_TURNS)]
    turns: u32,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the table and every match as one JSON object
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write a CSV file with a row for each match, and the command that plays it again
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Split the matches into N shards, play only shard K, and write it to --output
    #[arg(long, value_name = "K/N", requires = "output", conflicts_with_all = ["json", "csv"])]
    shard: Option<Shard>,
    /// Do not play: combine the CSV files that the shards wrote
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    merge: Vec<PathBuf>,
}

impl ArenaArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let arena = self.arena(shared)?;
        check_outputs(&self.output, &self.merge)?;
        let matches =
            if self.merge.is_empty() { self.play(&arena)? } else { sheet::merge(&arena, &self.merge)? };
        let report = ArenaReport::new(&arena, &matches, shared);
        let written = self
            .output
            .iter()
            .try_for_each(|path| write_whole(path, &sheet::to_csv(report.rows().map(MatchRow::for_csv))?));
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
            return Err(Diagnostic::new(format!(
                "the game's own scripts had errors in {failed} of the matches"
            ))
            .into());
        }
        Ok(())
    }

    fn arena(&self, shared: &SharedArgs) -> CliResult<arena::Arena> {
        let usage = |what: String| Err(Failure::usage(what));
        let registry = shared.experiment_registry()?;
        let (loaded, game) = load_referee(&registry, &self.game)?;
        let words: Vec<&Path> = self.brains.iter().flat_map(|list| words(list)).collect();
        let (mut brains, loaded) = enter(&registry, &loaded, game, &words, true)?;
        let mut setup = Setup::new(game, 0, BTreeMap::new());
        let loaded = shared.apply(&loaded, &mut setup)?;
        match &brains[..] {
            [] => return usage("--brains is empty: give at least one brain".into()),
            [alone] => brains.push(alone.clone()),
            _ => {}
        }
        tell_apart(&mut brains);
        if self.seeds.is_some() && shared.seed.is_some() {
            return usage("give --seeds or --seed, but not both".into());
        }
        let seeds = shared.seeds(&self.seeds, 1..=100);
        let arena = arena::Arena {
            packs: loaded.packs.clone(),
            game,
            sides: loaded.defs.games[game].sides.keys().cloned().collect(),
            params: setup.params,
            brains,
            seeds,
            turns: self.turns,
        };
        if arena.sides.len() < 2 {
            return usage(format!("an arena needs a game with two sides, but `{game}` has only one"));
        }
        if arena.brains.len() > MAX_BRAINS || arena.matches() > MAX_MATCHES {
            return usage(format!(
                "an arena has a limit of {MAX_BRAINS} brains and {MAX_MATCHES} matches: give fewer brains or seeds"
            ));
        }
        Ok(arena)
    }

    /// Plays the matches with a progress bar, and then shows the first lines that failed, once each.
    fn play(&self, arena: &arena::Arena) -> CliResult<Vec<Played>> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let share = shard.share(arena.matches());
        let (bar, started) = (progress(share, "matches"), Instant::now());
        let mut problems = BTreeMap::<_, BTreeMap<_, (u64, Diagnostic)>>::new();
        let matches = arena.play(shard, self.jobs.among(share), |played, found| {
            bar.inc(1);
            for (entrant, problem) in found {
                let line =
                    problem.place.as_ref().map_or_else(|| problem.message.clone(), ToString::to_string);
                let lines = problems.entry(entrant).or_default();
                if lines.get(&line).is_none_or(|(earliest, _)| played.number < *earliest) {
                    lines.insert(line, (played.number, problem));
                }
                if lines.len() > MAX_PROBLEMS[usize::from(entrant.is_some())] {
                    lines.pop_last();
                }
            }
        });
        bar.finish_and_clear();
        let matches = matches?;

        for (number, problem) in problems.into_values().flat_map(BTreeMap::into_values) {
            complain(&problem.within(format_args!("match {number}")));
        }
        let seconds = started.elapsed().as_secs_f64();
        note(format!("Played in {seconds:.1} s: {:.0} matches a second.", matches.len() as f64 / seconds));
        Ok(matches)
    }
}

/// The words of a list. A comma in the name of a file that exists separates nothing.
pub(super) fn words(list: &Path) -> Vec<&Path> {
    match list.to_str().filter(|_| !list.exists()) {
        Some(list) => list.split(',').map(str::trim).filter(|word| !word.is_empty()).map(Path::new).collect(),
        None => vec![list],
    }
}
