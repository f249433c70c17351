//! Runs wyrmind beside its peers on the same work, checks that their answers agree, and prints ratios.
//!
//!     cargo bench --bench peers [-- FOLDER] [WORD]
//!
//! FOLDER holds Moving AI benchmarks, which replace the generated maps. WORD keeps only the contests whose
//! names contain it.

use std::path::Path;
use std::process::ExitCode;

use moving_ai::Map;

mod boards;
mod caves;
#[path = "../support/clock.rs"]
mod clock;
mod distances;
mod graph;
#[path = "../support/levels.rs"]
mod levels;
mod models;
#[allow(dead_code, reason = "only the example's loader is needed")]
#[path = "../../examples/moving_ai.rs"]
mod moving_ai;
mod paths;
mod python;
mod sight;
mod table;

/// Why a contest has no result.
enum Stop {
    /// The peer is not installed.
    Absent(String),
    /// The answers differ, or one side gave none.
    Failed(String),
}

type Outcome<T = ()> = Result<T, Stop>;
type Contest = fn(&[Map]) -> Outcome;

const CONTESTS: [(&str, Contest); 8] = [
    ("wolf_sheep", |_| models::WOLF_SHEEP.contest()),
    ("schelling", |_| models::SCHELLING.contest()),
    ("paths", paths::optimal),
    ("distances", distances::contest),
    ("sight", sight::contest),
    ("caves", |_| caves::contest()),
    ("weighted", paths::weighted),
    ("awkward", |_| paths::awkward()),
];

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(Stop::Failed(otherwise())) }
}

/// Says whether all the answers agreed.
fn run() -> Result<bool, String> {
    let (mut folder, mut word) = (None, String::new());
    // Cargo adds flags of its own, such as `--bench`.
    for argument in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        if CONTESTS.iter().any(|(name, _)| name.contains(&argument)) {
            word = argument;
        } else if Path::new(&argument).is_dir() {
            folder = Some(argument);
        } else {
            let names = CONTESTS.map(|(name, _)| name).join(", ");
            return Err(format!("`{argument}` is neither a folder nor part of a contest's name: {names}"));
        }
    }
    let maps = folder.map_or_else(|| Ok(boards::generated()), |it| moving_ai::load(Path::new(&it)))?;
    let mut have_agreed = true;
    for (name, contest) in CONTESTS.into_iter().filter(|(name, _)| name.contains(&word)) {
        match contest(&maps) {
            Ok(()) => println!(),
            Err(Stop::Absent(why)) => println!("{name}: NOT RUN. {why}\n"),
            Err(Stop::Failed(why)) => {
                println!("{name}: FAILED. {why}\n");
                have_agreed = false;
            }
        }
    }
    Ok(have_agreed)
}

fn main() -> ExitCode {
    match run() {
        Ok(have_agreed) => ExitCode::from(u8::from(!have_agreed)),
        Err(mistake) => {
            eprintln!("{mistake}");
            ExitCode::from(2)
        }
    }
}
