mod report;

use std::collections::BTreeSet;

use std::path::PathBuf;

use clap::Args;
use indexmap::IndexSet;

use super::failure::{CliResult, Failure, verdict};
use super::files::{check_outputs, svg};
use super::output::{note, progress};
use super::shared::{Jobs, SharedArgs};
use super::sides::Sides;
use super::text::counted;
use crate::defs::{Defs, Fact};
use crate::diagnostic::Diagnostic;
use crate::lab::shard::Shard;
use crate::lab::sweep::{
    Across, Axis, Ledger, RunRecord, ShardTables, Summary, SweepPlan, SweepTable, chart, play_all,
    read_points, spell_out,
};
use crate::pack::Pack;
use crate::pack::spec::scenario::Seeds;
use crate::session::{SettableFinder, is_stream, write_whole};
use crate::sim::default_turns;

pub(super) const ENDLESS_TURNS: u32 = 1_000;

/// Run a game with every combination of some values and seeds
///
/// In this command, --set takes a list or a range: `--set wolves=10,20,40`, `--set orc.stats.hp=5..15`, or `--set
/// density=0..1:0.1` for steps of 0.1.
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind sweep wolf_sheep --seeds 1..50 --set regrowth=10..30:5 --turns 100 -o runs.csv --plot runs.svg
  wyrmind sweep wolf_sheep --seeds 1..50 --turns 100 --shard 1/2 -o part1.csv
  wyrmind sweep wolf_sheep --seeds 1..50 --turns 100 --merge part1.csv part2.csv -o runs.csv")]
pub struct SweepArgs {
    /// A game that `wyrmind list` shows
    game: String,
    /// The seeds to play for each combination, from A to B, both included [default: 1..10]
    #[arg(long, value_name = "A..B", conflicts_with = "seed")]
    seeds: Option<Seeds>,
    /// Read the combinations from this CSV file, one in each row. Each column's title is a NAME as for --set
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
    #[command(flatten)]
    sides: Sides,
    /// Stop each run after this many turns [default: 100000, or 1000 for a game that has no end]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Write the results to this CSV file
    ///
    /// Finished runs are kept in FILE.partial. If the sweep is interrupted, run the same command again to continue.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a row for each turn of each run [default: one row for each run]
    #[arg(long)]
    per_turn: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Split the runs into N shards, play only shard K, and write it to --output
    #[arg(long, value_name = "K/N", requires = "output")]
    shard: Option<Shard>,
    /// Do not play: combine the CSV files that the shards wrote. Give the same options as for the shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    merge: Vec<PathBuf>,
    /// Draw the means and their confidence intervals as SVG
    #[arg(long, value_name = "FILE", value_parser = svg)]
    plot: Option<PathBuf>,
    /// What the plot's x axis shows: `turn` or a param
    ///
    /// The default is the first param that has several values. It is `turn` if there is no such param, or with
    /// --per-turn.
    #[arg(long, value_name = "NAME", requires = "plot")]
    against: Option<String>,
    /// Print and plot only these metrics. Repeat this option to get several panels in the plot
    #[arg(long = "metric", value_name = "A,B")]
    metrics: Vec<String>,
    /// List the options that no run chose, and the handlers that never ran
    ///
    /// A CSV file does not hold these counts, so you cannot use this option with --merge. Use it with each shard
    /// instead.
    #[arg(long, conflicts_with = "merge")]
    coverage: bool,
}

/// Takes each run in turn.
type Visitor<'a> = &'a mut dyn FnMut(&RunRecord) -> Result<(), Diagnostic>;

impl SweepArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let (loaded, setup) = self.sides.line_up(&shared.experiment_registry()?, &self.game, 0)?;
        let (game, finder) = (setup.game, SettableFinder::new(&loaded, Some(&setup)));
        let points = self.points.iter().map(|path| read_points(path, &finder, &loaded.defs));
        let axes =
            shared.settings.iter().map(|(name, list)| Ok(vec![axis(&finder, &loaded.defs, name, list)?]));
        let seeds = shared.seeds(&self.seeds, 1..=10);
        if self.seeds.is_some() && seeds.start() == seeds.end() && *seeds.end() > 1 {
            note(format!("This plays only the seed {0}. For {0} seeds, write --seeds 1..{0}.", seeds.end()));
        }
        let turns = self.turns.unwrap_or_else(|| default_turns(&loaded.defs, game, ENDLESS_TURNS));
        let plan = (points.chain(axes).collect::<Result<Vec<_>, _>>())
            .map(|axes| axes.into_iter().flatten().collect())
            .and_then(|axes| SweepPlan::new(&loaded.defs, setup.clone(), axes, seeds, turns, self.per_turn))
            .map_err(Failure::Usage)?;
        // A mistake that every run would share is better shown once, with its fix.
        loaded.variant(&plan.start(0).1).map_err(Failure::of_settings)?;
        let across = self.plot.as_ref().map(|_| Across::choose(&plan, self.against.as_deref()));
        let across = across.transpose().map_err(Failure::Usage)?;
        let is_over_time = across == Some(Across::Turns);
        self.check_files(is_over_time)?;

        let mut summary = Summary::new(is_over_time);
        let (metrics, ledger) = if self.merge.is_empty() {
            let ledger = self.play(&loaded.packs, &plan, self.per_turn || is_over_time)?;
            self.write(&plan, &ledger.metrics, &mut summary, |visit| ledger.read(visit))
                .map_err(|problem| self.resumable(problem))?;
            (ledger.metrics.clone(), Some(ledger))
        } else {
            let (mut parts, metrics) = ShardTables::open(&self.merge, &plan)?;
            self.write(&plan, &metrics, &mut summary, |visit| parts.read(visit))?;
            (metrics, None)
        };
        report::failures(&plan, &summary);
        // The ledger outlives a misspelt metric, so that putting it right costs no runs.
        let panels = if summary.failed < summary.runs { self.panels(&plan, &metrics)? } else { vec![] };
        if let Some((path, across)) = self.plot.as_ref().zip(across) {
            write_whole(path, chart(&plan, &summary, across, &panels).svg().as_bytes())
                .map_err(|problem| self.resumable(problem))?;
        }
        ledger.map_or(Ok(()), Ledger::discard)?;
        report::means(&plan, &summary, &panels.concat());
        report::footer(&plan, &summary, self.shard, &loaded.defs, shared, &self.sides);
        if self.coverage {
            report::coverage(&summary, &loaded, &setup);
        }
        verdict(summary.failed == 0)
    }

    /// Finds now what would otherwise be found only after every run.
    fn check_files(&self, is_over_time: bool) -> CliResult {
        if is_over_time && !self.per_turn && !self.merge.is_empty() {
            let problem = Diagnostic::new(
                "a plot over time needs a row for each turn, but these shards have a row for each run",
            );
            return Err(Failure::Usage(
                problem.help("add --per-turn to each shard's command, and to this one"),
            ));
        }
        check_outputs(
            self.output.iter().chain(&self.plot),
            &[&self.merge[..], self.points.as_slice()].concat(),
        )
    }

    /// Where finished runs wait. A device or a pipe has nowhere beside it to keep them.
    fn ledger_path(&self) -> Option<PathBuf> {
        let path = self.output.as_ref().filter(|path| self.merge.is_empty() && !is_stream(path))?;
        Some(path.with_added_extension("partial"))
    }

    fn resumable(&self, problem: Diagnostic) -> Diagnostic {
        let kept = |path: PathBuf| {
            format!("the finished runs are in {}: run the same command again to continue", path.display())
        };
        problem.or_help(self.ledger_path().map(kept))
    }

    /// Plays the runs that the ledger lacks.
    fn play(&self, packs: &[Pack], plan: &SweepPlan, every_turn: bool) -> CliResult<Ledger> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let (mut ledger, lacking) = Ledger::open(self.ledger_path().as_deref(), plan, shard, every_turn)?;
        let left = shard.share(plan.runs()).saturating_sub(ledger.count);
        if ledger.count > 0 {
            note(format!("Resuming with {} done and {left} left.", counted(ledger.count as usize, "run")));
        }

        let bar = progress(left, "runs");
        let played =
            play_all(packs, plan, every_turn, self.coverage, lacking, self.jobs.among(left), |record| {
                bar.inc(1);
                ledger.add(record).map_err(|problem| self.resumable(problem))
            });
        bar.finish_and_clear();
        Ok(played.map(|()| ledger)?)
    }

    /// Writes the table and sums it up, wherever the runs come from.
    fn write(
        &self,
        plan: &SweepPlan,
        metrics: &BTreeSet<String>,
        summary: &mut Summary,
        read: impl FnOnce(Visitor) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut table =
            self.output.as_deref().map(|path| SweepTable::create(path, plan, metrics)).transpose()?;
        read(&mut |record| {
            summary.add(plan, record);
            table.as_mut().map_or(Ok(()), |table| table.add(record))
        })?;
        table.map_or(Ok(()), SweepTable::finish)
    }

    /// The columns that `--metric` asks for, or else all of them, by panel.
    fn panels(&self, plan: &SweepPlan, recorded: &BTreeSet<String>) -> CliResult<Vec<Vec<String>>> {
        if recorded.is_empty() {
            note("The game recorded no metrics. A rule records one with `world:record(name, number)`.");
        }
        if self.metrics.is_empty() {
            return Ok(recorded.iter().map(|metric| vec![metric.clone()]).collect());
        }
        let find = |name: &str| {
            let unknown = || Diagnostic::new(format!("unknown metric `{name}`")).expected(name, recorded);
            recorded
                .get(&plan.metric_column(name.trim(), &[]))
                .cloned()
                .ok_or_else(|| Failure::Usage(unknown()))
        };
        self.metrics.iter().map(|list| list.split(',').map(find).collect()).collect()
    }
}

fn axis(finder: &SettableFinder, defs: &Defs, name: &str, list: &str) -> Result<Axis, Diagnostic> {
    let settable = finder.find(name)?;
    let values =
        spell_out(list, settable.has_ranges(defs))?.into_iter().map(|text| settable.read(defs, &text));
    // A repeated value would count the same runs twice, and so narrow the intervals falsely.
    let values: IndexSet<Fact> = values.collect::<Result<_, Diagnostic>>()?;
    Ok(Axis { param: name.into(), settable, values: values.into_iter().collect(), is_of_points: false })
}
