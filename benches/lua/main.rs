//! Times the engine as scripts meet it: each call, each kind of node, crowds and large worlds.
//!
//!     cargo bench --bench lua [crowds | calls | nodes] [WORD]

mod calls;
#[allow(dead_code, reason = "no job here goes through a list")]
#[path = "../support/clock.rs"]
mod clock;
mod crowds;
mod nodes;
#[allow(dead_code, reason = "only drafts are needed")]
#[path = "../../tests/engine/support.rs"]
mod support;

use std::rc::Rc;

use wyrmind::defs::Name;
use wyrmind::pack::Location;
use wyrmind::session::LoadedPacks;
use wyrmind::sim::Simulation;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    // Crowds come first, since they measure the memory of the whole process.
    let parts = [("crowds", crowds::run as fn(&str)), ("calls", calls::run), ("nodes", nodes::run)];
    for (_, run) in parts.iter().filter(|(name, _)| words.first().is_none_or(|wanted| wanted == name)) {
        run(words.get(1).map_or("", |word| word));
        println!();
    }
}

/// `base`, the Wolf-Sheep model and the pack beside this file.
fn packs() -> Rc<LoadedPacks> {
    let own = Location::Path(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/lua/pack").into());
    let packs =
        [Location::Bundled("base"), Location::Bundled("wolf_sheep"), own].map(|location| location.open());
    packs
        .into_iter()
        .collect::<Result<_, _>>()
        .and_then(LoadedPacks::build)
        .unwrap_or_else(|problems| panic!("{problems}"))
}

fn start(loaded: &LoadedPacks, game: &str) -> Simulation {
    loaded.start(Name::new(game), 1, Default::default()).expect("a game")
}

/// Plays on, and gives the nanoseconds for each decision, with its share of the turn and its action.
fn per_decision(game: &Simulation, turns: u32) -> f64 {
    let before = game.journal.borrow().decisions;
    let (time, played) = clock::timed(|| (0..turns).try_for_each(|_| game.advance().map(drop)));
    played.expect("a turn");
    let journal = game.journal.borrow();
    if let Some(report) = journal.reports().next() {
        panic!("{}", report.problem);
    }
    time * 1e9 / (journal.decisions - before) as f64
}
