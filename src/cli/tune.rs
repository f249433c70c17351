mod report;

use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{ArgGroup, Args};

use self::report::TuneReport;
use super::arena::{MATCH_TURNS, words};
use super::failure::{CliResult, Failure, verdict};
use super::files::check_outputs;
use super::output::{complain, note, progress, say_all, say_json};
use super::shared::{Jobs, SharedArgs};
use super::sides::{Sides, enter, load_referee, seat};
use super::sweep::ENDLESS_TURNS;
use super::text::counted;
use crate::diagnostic::Diagnostic;
use crate::lab::tune::{Dimension, Goal, KeptRuns, MAX_RUNS, Objective, Runner, TunePlan, Tuned, TunedPatch};
use crate::pack::{PackRegistry, number};
use crate::session::{LoadedPacks, Settable, SettableFinder, write_whole};
use crate::sim::{Setup, default_turns};

const MAX_DIMENSIONS: usize = 50;
/// The default is this many for each value that is searched, and this many more.
const RUNS_EACH: u64 = 1_000;
const LEAST_SEEDS: u64 = 10;

/// Search for the values that reach a goal, and print them as a patch
///
/// In this command, --set takes the range or the list to search: `--set orc.stats.hp=5..15`, `--set density=0..1` or
/// `--set size=small,large`.
#[derive(Args)]
#[command(group = ArgGroup::new("measure").required(true).args(["metric", "outcome", "beat"]))]
#[command(group = ArgGroup::new("aim").args(["target", "most", "least", "beat"]))]
#[command(after_help = "Examples:
  wyrmind tune dungeon --set hp=10..80 --outcome won --target 75%
  wyrmind tune wolf_sheep --set regrowth=5..40 --metric wolves --most --turns 100
  wyrmind tune tanks --brain sniper --beat sniper,hunter")]
pub struct TuneArgs {
    /// A game that `wyrmind list` shows
    game: String,
    /// Measure the mean of this metric at the end of a run. `turns` measures the length of a run
    #[arg(long, value_name = "NAME", requires = "aim", help_heading = "Goal")]
    metric: Option<String>,
    /// Measure the share of runs that end with this outcome
    #[arg(long, value_name = "NAME", requires = "aim", help_heading = "Goal")]
    outcome: Option<String>,
    /// Make the measurement equal to this number. For --outcome, give a share such as 25%
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = "Goal")]
    target: Option<String>,
    /// Make the measurement as high as possible
    #[arg(long, visible_alias = "max", help_heading = "Goal")]
    most: bool,
    /// Make the measurement as low as possible
    #[arg(long, visible_alias = "min", help_heading = "Goal")]
    least: bool,
    /// Make --brain win against these brains, in matches like those of `wyrmind arena`
    #[arg(long, value_name = "A,B", num_args = 1.., requires = "brain", conflicts_with = "entered", help_heading = "Goal")]
    beat: Vec<PathBuf>,
    /// The brain to tune. Without --set or --vary, all its tunables that declare a range are searched
    #[arg(long, value_name = "BRAIN", requires = "beat", conflicts_with_all = ["metric", "outcome"], help_heading = "Goal")]
    brain: Option<PathBuf>,
    /// Search a tunable in the range that it declares. You can repeat this option
    ///
    /// A script's name means all the tunables of that script that declare a range.
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    vary: Vec<String>,
    #[command(flatten)]
    sides: Sides,
    /// The largest number of runs that the search may play [default: 1000, plus 1000 for each value to search]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: Option<u64>,
    /// How many runs check the answer, with new seeds [default: a quarter of --runs, and at least 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(LEAST_SEEDS..=MAX_RUNS))]
    check: Option<u64>,
    /// Stop each run after this many turns [default: as for `sweep`, or with --beat as for `arena`]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the patch to a file: a new one, or one that an earlier search of the same values wrote
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl TuneArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let (loaded, setup, measure) = self.line_up(shared)?;
        let goal = self.goal().map_err(Failure::Usage)?;
        let dimensions = self.dimensions(&loaded, &setup, shared).map_err(Failure::Usage)?;
        let searched = dimensions.iter().filter(|dimension| dimension.values.len() > 1).count();
        let runs = self.runs.unwrap_or(RUNS_EACH * (1 + searched as u64));
        let least = LEAST_SEEDS * measure.runs_per_seed();
        if runs < least {
            return Err(Failure::usage(format!("--runs is too small: this search needs at least {least}")));
        }
        let turns = match measure {
            Objective::Score { .. } => MATCH_TURNS,
            _ => default_turns(&loaded.defs, setup.game, ENDLESS_TURNS),
        };
        let (turns, checks) = (self.turns.unwrap_or(turns), self.check.unwrap_or((runs / 4).max(100)));
        let plan =
            TunePlan { packs: loaded.packs.clone(), setup, dimensions, measure, goal, turns, runs, checks };
        loaded.variant(&plan.start(Some(&plan.first_picks())).1).map_err(Failure::of_settings)?;
        self.check_output(&TunedPatch::new(&plan, &plan.first_picks(), &loaded.defs))?;

        let (tuned, kept) = self.search(&plan)?;
        let report = TuneReport::new(&plan, &tuned, &loaded.defs, shared, &self);
        if self.json {
            say_json(&report.to_json())
        } else {
            say_all(report.to_text())
        }
        self.output.iter().try_for_each(|path| write_whole(path, report.patch_file().as_bytes()))?;
        kept.discard()?;
        // The present values may be the best that there are.
        verdict(tuned.failed[1] == 0 && (tuned.is_reached || tuned.before.is_some()))
    }

    /// The game with its entrants, and what is measured in it.
    fn line_up(&self, shared: &SharedArgs) -> CliResult<(Rc<LoadedPacks>, Setup, Objective)> {
        let (registry, seed) = (shared.experiment_registry()?, shared.seed.unwrap_or(1));
        let Some(brain) = &self.brain else {
            let (loaded, setup) = self.sides.line_up(&registry, &self.game, seed)?;
            let outcome = || Objective::Outcome(self.outcome.clone().unwrap_or_default());
            return Ok((loaded, setup, self.metric.clone().map_or_else(outcome, Objective::Metric)));
        };
        let (referee, game) = load_referee(&registry, &self.game)?;
        let all: Vec<&Path> =
            [&**brain].into_iter().chain(self.beat.iter().flat_map(|list| words(list))).collect();
        let (mut opponents, loaded) = enter(&registry, &referee, game, &all, false)?;
        let sides: Vec<_> = loaded.defs.games[game].sides.keys().cloned().collect();
        if sides.len() < 2 || opponents.len() < 2 {
            return Err(Failure::usage("--beat needs an opponent, and a game with two sides"));
        }
        // To beat a brain that forfeits would show nothing.
        for entrant in &opponents {
            let seated = entrant.brain.clone().and_then(|brain| loaded.seat(game, brain));
            seated.map_err(|problem| problem.prefix(&format!("{} cannot play: ", entrant.label)))?;
        }
        let mut setup = Setup::new(game, seed, BTreeMap::new());
        seat(&mut setup, &sides[0], opponents.remove(0))?;
        Ok((loaded, setup, Objective::Score { sides, opponents }))
    }

    fn goal(&self) -> Result<Goal, Diagnostic> {
        let Some(text) = &self.target else { return Ok(if self.least { Goal::Least } else { Goal::Most }) };
        let wrong = |wanted| Diagnostic::new(format!("the target `{text}` is not {wanted}"));
        let target =
            text.strip_suffix('%').map_or_else(|| number(text), |it| Some(number(it.trim())? / 100.0));
        match target {
            Some(target) if self.outcome.is_none() || (0.0..=1.0).contains(&target) => {
                Ok(Goal::Target(target))
            }
            _ if self.outcome.is_some() => Err(wrong("a share").help("write one such as 25% or 0.25")),
            _ => Err(wrong("a number").help("write one such as 1000 or 0.5")),
        }
    }

    /// All that is searched or set.
    fn dimensions(
        &self,
        loaded: &LoadedPacks,
        setup: &Setup,
        shared: &SharedArgs,
    ) -> Result<Vec<Dimension>, Diagnostic> {
        let finder = SettableFinder::new(loaded, Some(setup));
        // With --beat, the tuned brain's numbers are its alone, even if an opponent is the same brain.
        let own = setup.entrants.iter().next().filter(|_| self.brain.is_some());
        let alone = |key: &str| finder.find(&format!("{}.{key}", own?.0)).ok();
        let find = |name: &str| match finder.find(name) {
            Ok(Settable::Tunable(it)) => {
                Ok(own.and_then(|(_, &brain)| alone(&it.key(brain))).unwrap_or(Settable::Tunable(it)))
            }
            found => found.or_else(|problem| alone(name).ok_or(problem)),
        };
        let mut all: Vec<Dimension> = vec![];
        for (name, list) in &shared.settings {
            let dimension = Dimension::new(loaded, setup, name, find(name)?, list)?;
            if all.iter().any(|earlier| earlier.settable.path() == dimension.settable.path()) {
                return Err(Diagnostic::new(format!("`{name}` is set twice")));
            }
            all.push(dimension);
        }
        let mut names = vec![];
        for name in &self.vary {
            names.extend(
                finder
                    .ranged_in(name)
                    .filter(|names| !names.is_empty())
                    .unwrap_or_else(|| vec![name.clone()]),
            );
        }
        if let Some((side, brain)) =
            own.filter(|_| names.is_empty() && all.iter().all(|it| it.values.len() == 1))
        {
            let keys =
                finder.ranged_in(side).into_iter().flatten().map(|name| name[side.len() + 1..].to_string());
            let is_free =
                |key: &String| setup.side_numbers.get(side).is_none_or(|given| !given.contains_key(&**key));
            let shown = |key: String| if key.contains('.') { key } else { format!("{}.{key}", brain.bare()) };
            for key in keys.filter(is_free) {
                add_declared(
                    &mut all,
                    loaded,
                    setup,
                    &shown(key.clone()),
                    finder.find(&format!("{side}.{key}"))?,
                )?;
            }
        }
        for name in names {
            add_declared(&mut all, loaded, setup, &name, find(&name)?)?;
        }
        match all.iter().filter(|dimension| dimension.values.len() > 1).count() {
            0 => Err(Diagnostic::new("there is nothing to search").help(
                "give a range, as in --set orc.stats.hp=5..15. Or give --vary the name of a script that calls `ai.tunable(name, default, least, most)`",
            )),
            1..=MAX_DIMENSIONS => Ok(all),
            _ => Err(Diagnostic::new(format!("a search has a limit of {MAX_DIMENSIONS} values: search fewer at a time"))),
        }
    }

    /// A patch may go straight into a pack, but in the place of a file only if nothing is lost.
    fn check_output(&self, patch: &TunedPatch) -> CliResult {
        match &self.output {
            Some(path) if path.is_file() && !read_to_string(path).is_ok_and(|old| patch.supersedes(&old)) => {
                let fix = "choose another name: -o replaces only a file that `tune` wrote for the values that you search now";
                Err(Failure::Usage(Diagnostic::new(format!("{} exists already", path.display())).help(fix)))
            }
            Some(path) if path.is_file() || !path.exists() => Ok(crate::session::check_writable(path)?),
            other => check_outputs(other, []),
        }
    }

    fn search(&self, plan: &TunePlan) -> CliResult<(Tuned, KeptRuns)> {
        let path =
            PackRegistry::home().map(|home| home.join("tuning").join(format!("{:016x}.partial", plan.id())));
        let mut kept =
            path.map_or(Ok(KeptRuns::default()), |path| KeptRuns::open(&path)).unwrap_or_else(|problem| {
                complain(
                    &problem.help("the search continues, but cannot resume if it is interrupted").warning(),
                );
                KeptRuns::default()
            });
        if kept.count() > 0 {
            note(format!("Resuming with {} done.", counted(kept.count(), "run")));
        }
        let bar = progress(Runner::total(plan), "runs");
        let tuned = Runner::new(plan, self.jobs.among(plan.runs), &mut kept, &|| bar.inc(1)).tune();
        bar.finish_and_clear();
        match tuned {
            Ok(tuned) => Ok((tuned, kept)),
            Err(problems) => Err(kept.discard().err().map_or(problems, Into::into).into()),
        }
    }
}

/// Adds a tunable with the range that it declares, unless `--set` has given it another.
fn add_declared(
    all: &mut Vec<Dimension>,
    loaded: &LoadedPacks,
    setup: &Setup,
    name: &str,
    settable: Settable,
) -> Result<(), Diagnostic> {
    if all.iter().all(|earlier| earlier.settable.path() != settable.path()) {
        let none = || {
            Diagnostic::new(format!("`{name}` declares no range"))
                .help(format!("give one: --set {name}=A..B"))
        };
        let (low, high) = settable.tunable().and_then(|tunable| tunable.range).ok_or_else(none)?;
        all.push(Dimension::new(loaded, setup, name, settable, &format!("{low}..{high}"))?);
    }
    Ok(())
}
