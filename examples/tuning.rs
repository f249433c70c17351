//! Compares `wyrmind tune` with random search at equal cost. Run it from the repository's root:
//!
//!     cargo run --example tuning -- target/release/wyrmind
//!
//! Random search is a sweep of uniform points, whose best is its answer. It is given three ways to share its runs
//! between points and seeds. Every answer is then played on the same seeds, which no search has seen.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use rand::RngExt;
use tempfile::TempDir;
use wyrmind::lab::stats::Mean;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SEEDS_PER_POINT: [u64; 3] = [5, 20, 80];
const FIRST_TEST_SEED: u64 = 5_000_000;

#[derive(Parser)]
struct Benchmark {
    binary: PathBuf,
    /// How many times to search each problem, each from another seed
    #[arg(long, default_value_t = 5)]
    searches: u64,
    /// Only the problems that have this in their names
    #[arg(long, default_value = "")]
    only: String,
}

struct TuningProblem {
    name: &'static str,
    /// The game, with the flags that `sweep` and `tune` both take.
    game: &'static str,
    /// Each with its least, its most and its step.
    ranges: &'static [(&'static str, f64, f64, f64)],
    /// `--outcome` or `--metric`, and its name.
    measure: [&'static str; 2],
    /// Without one, the most is wanted.
    target: Option<f64>,
    runs: u64,
    /// How many runs judge an answer.
    tests: u64,
}

const DUEL: &str = "duel --pack benches/duel";
const FIGHTERS: &[(&str, f64, f64, f64)] = &[
    ("knight.stats.hp", 10.0, 80.0, 1.0),
    ("knight.stats.attack", 2.0, 14.0, 1.0),
    ("troll.stats.aim", 0.2, 0.9, 0.001),
];

const PROBLEMS: [TuningProblem; 4] = [
    TuningProblem {
        name: "duel, even",
        game: DUEL,
        ranges: FIGHTERS,
        measure: ["outcome", "knight"],
        target: Some(0.5),
        runs: 2000,
        tests: 10_000,
    },
    TuningProblem {
        name: "duel, 10 hp left",
        game: DUEL,
        ranges: FIGHTERS,
        measure: ["metric", "hp_left"],
        target: Some(10.0),
        runs: 2000,
        tests: 5000,
    },
    TuningProblem {
        name: "wolf_sheep, most wolves",
        game: "wolf_sheep --turns 20 --set initial_sheep=20 --set initial_wolves=10",
        ranges: &[
            ("regrowth", 10.0, 40.0, 1.0),
            ("sheep_fertility", 0.0, 0.4, 0.001),
            ("wolf_fertility", 0.0, 0.6, 0.001),
        ],
        measure: ["metric", "wolves"],
        target: None,
        runs: 800,
        tests: 200,
    },
    TuningProblem {
        name: "sniper, most wins",
        game: "tanks --side red=sniper --side blue=sniper",
        ranges: &[
            ("red.parry", 0.0, 1.0, 0.01),
            ("red.dodge", 0.0, 1.0, 0.01),
            ("red.back_off", 0.0, 1.0, 0.01),
            ("red.shoot", 0.0, 1.0, 0.01),
            ("red.ambush", 0.0, 1.0, 0.01),
            ("red.stalk", 0.0, 1.0, 0.01),
            ("red.raid", 0.0, 1.0, 0.01),
        ],
        measure: ["outcome", "red"],
        target: None,
        runs: 800,
        tests: 300,
    },
];

fn main() -> Result<()> {
    let benchmark = Benchmark::parse();
    println!("The distance from the target, or else the value: means of {} searches", benchmark.searches);
    for problem in PROBLEMS.iter().filter(|problem| problem.name.contains(&benchmark.only)) {
        let mut results = [Mean::default(); 1 + SEEDS_PER_POINT.len()];
        for search in 1..=benchmark.searches {
            let mut answers = vec![benchmark.tune(problem, search)?];
            for seeds in SEEDS_PER_POINT {
                answers.push(benchmark.at_random(problem, search, seeds)?);
            }
            let means = benchmark.sweep(problem, &answers, FIRST_TEST_SEED, problem.tests)?;
            results.iter_mut().zip(means).for_each(|(result, mean)| result.add(problem.loss(mean).abs()));
        }
        println!("{}, {} runs\n  tune: {}", problem.name, problem.runs, results[0]);
        for (seeds, result) in SEEDS_PER_POINT.iter().zip(&results[1..]) {
            println!("  at random, {seeds} seeds for each point: {result}");
        }
    }
    Ok(())
}

impl TuningProblem {
    fn loss(&self, mean: f64) -> f64 {
        self.target.map_or(-mean, |target| (mean - target).abs())
    }
}

impl Benchmark {
    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(words.split_whitespace());
        command
    }

    fn tune(&self, problem: &TuningProblem, search: u64) -> Result<Vec<f64>> {
        let TuningProblem { game, ranges, measure: [sort, name], runs, .. } = problem;
        let sets = ranges.iter().map(|(name, low, high, step)| format!(" --set {name}={low}..{high}:{step}"));
        let goal = problem.target.map_or("--most".into(), |target| format!("--target {target}"));
        let sets = String::from_iter(sets);
        let words = format!(
            "tune {game}{sets} --{sort} {name} {goal} --runs {runs} --check 10 --seed {search} --json"
        );
        let output = self.command(&words).output()?;
        let result: serde_json::Value =
            serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr))?;
        ranges
            .iter()
            .map(|(name, ..)| Ok(result["values"][name].as_f64().ok_or("a value is missing")?))
            .collect()
    }

    fn at_random(&self, problem: &TuningProblem, search: u64, seeds: u64) -> Result<Vec<f64>> {
        let mut chance = wyrmind::random::stream(search, &format!("{seeds} seeds"));
        let mut draw = |&(_, low, high, step): &(&str, f64, f64, f64)| {
            low + step * f64::from(chance.random_range(0..=((high - low) / step).round() as u32))
        };
        let points: Vec<Vec<f64>> =
            (0..problem.runs / seeds).map(|_| problem.ranges.iter().map(&mut draw).collect()).collect();
        let means = self.sweep(problem, &points, search * 1000, seeds)?;
        let best =
            points.into_iter().zip(means).min_by(|a, b| problem.loss(a.1).total_cmp(&problem.loss(b.1)));
        Ok(best.ok_or("there is no point")?.0)
    }

    /// The mean at each point.
    fn sweep(
        &self,
        problem: &TuningProblem,
        points: &[Vec<f64>],
        first: u64,
        seeds: u64,
    ) -> Result<Vec<f64>> {
        let folder = TempDir::new()?;
        let [design, table] = ["points.csv", "runs.csv"].map(|name| folder.path().join(name));
        let mut writer = csv::Writer::from_path(&design)?;
        writer.write_record(problem.ranges.iter().map(|(name, ..)| name))?;
        points
            .iter()
            .try_for_each(|point| writer.write_record(point.iter().map(|value| format!("{value:.3}"))))?;
        writer.flush()?;
        let mut command =
            self.command(&format!("sweep {} --seeds {first}..{}", problem.game, first + seeds - 1));
        let output = command.arg("--points").arg(&design).arg("-o").arg(&table).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        let mut means = vec![Mean::default(); points.len()];
        for (run, row) in
            csv::Reader::from_path(&table)?.deserialize::<BTreeMap<String, String>>().enumerate()
        {
            means[run / seeds as usize].add(match (problem.measure, row?) {
                (["outcome", name], row) => f64::from(row["outcome"] == name),
                ([_, name], row) => row[name].parse()?,
            });
        }
        Ok(means.iter().map(Mean::value).collect())
    }
}
