//! Loads every POSH plan (`NAME.lap`) in a folder, or one plan, and plays it with stand-ins for its senses
//! and acts. It fails unless each plan loads, acts, and runs without an error.
//!
//!     cargo run --example lap_plans FOLDER

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wyrmind::defs::Name;
use wyrmind::pack::{Location, Pack, Source};
use wyrmind::script::senses_of_plan;
use wyrmind::session::LoadedPacks;
use wyrmind::sim::{Decision, Tracing};

const TURNS: usize = 2000;

const MANIFEST: &str = "{ id: trial, version: 0.1.0, api: 1 }";

const CONTENT: &str = "
actors: { agent: { brain: agent } }
levels: { cell: { size: [1, 1], spawns: { agent: 1 } } }
games: { trial: { start: cell } }
";

/// Plans mostly ask yes or no, and otherwise compare with small counts.
const BRAIN: &str = r#"
local function sense() return math.random(0, math.random() < 0.7 and 1 or 30) end
local function wait() return act.wait() end
local function stand_in(_, name) return senses[name] and sense or wait end
return ai.lap("plan.lap", setmetatable({}, { __index = stand_in }))
"#;

/// Plays a plan, and says how much of it was reached.
fn play(path: &Path) -> Result<String, Box<dyn Error>> {
    const PLAN: &str = "scripts/plan.lap";
    let bytes = std::fs::read(path)?;
    let alone = Source::from_files("", [(PLAN, &*bytes)])?;
    let senses = senses_of_plan(&alone.file("trial", PLAN, &alone.files[PLAN]))?;
    let set: String = senses.iter().map(|name| format!("[{name:?}] = true, ")).collect();
    let brain = format!("local senses = {{ {set} }}{BRAIN}");
    let texts =
        [("pack.yaml", MANIFEST), ("content/trial.yaml", CONTENT), ("scripts/brains/agent.lua", &brain)];
    let files = texts.map(|(path, text)| (path, text.as_bytes())).into_iter().chain([(PLAN, &*bytes)]);
    let packs = vec![Location::Bundled("base").open()?, Pack::new(Source::from_files("", files)?)?];

    let game = LoadedPacks::build(packs)?.start(Name::new("trial:trial"), 1, Default::default())?;
    game.tracing.set(Tracing::All);
    (0..TURNS).try_for_each(|_| game.advance().map(drop))?;
    if let Some(report) = game.journal.borrow().reports().next() {
        return Err(report.problem.clone().into());
    }
    let decisions = game.take_decisions();
    let acted = || decisions.iter().filter(|decision| !decision.chose.is_empty());
    match acted().map(Decision::choice).collect::<BTreeSet<_>>().len() {
        0 => Err("it never acted".into()),
        ways => Ok(format!(
            "{} senses; acted in {} of {TURNS} turns, in {ways} ways",
            senses.len(),
            acted().count()
        )),
    }
}

fn plans(path: &Path) -> Result<BTreeSet<PathBuf>, Box<dyn Error>> {
    if path.is_file() {
        return Ok([path.into()].into());
    }
    let is_plan = |file: &PathBuf| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("lap"));
    let plans: BTreeSet<_> = path.read_dir()?.flatten().map(|entry| entry.path()).filter(is_plan).collect();
    if plans.is_empty() { Err("there is no .lap file here".into()) } else { Ok(plans) }
}

fn main() -> ExitCode {
    let [folder] = &std::env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        eprintln!("usage: lap_plans FOLDER");
        return ExitCode::from(2);
    };
    let mut code = ExitCode::SUCCESS;
    let mut fail = |path: &Path, error| {
        eprintln!("{}: {error}", path.display());
        code = ExitCode::FAILURE;
    };
    for plan in plans(folder).map_err(|error| fail(folder, error)).unwrap_or_default() {
        match play(&plan) {
            Ok(summary) => println!("{}: {summary}", plan.display()),
            Err(error) => fail(&plan, error),
        }
    }
    code
}
