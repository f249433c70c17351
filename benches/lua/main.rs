//! Times the engine as scripts meet it: each call, each kind of node, crowds and large worlds.
//!
//!     cargo bench --bench lua [calls | nodes | crowds] [WORD]

mod calls;
mod crowds;
mod nodes;
#[allow(dead_code, reason = "only drafts are needed")]
#[path = "../../tests/engine/support.rs"]
mod support;

use std::rc::Rc;
use std::time::Duration;

use cpu_time::ThreadTime;
use wyrmind::defs::Name;
use wyrmind::pack::Location;
use wyrmind::session::Version;
use wyrmind::sim::Game;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts = [("calls", calls::run as fn(&str)), ("nodes", nodes::run), ("crowds", crowds::run)];
    for (_, run) in parts.iter().filter(|(name, _)| words.first().is_none_or(|wanted| wanted == name)) {
        run(words.get(1).map_or("", |word| word));
        println!();
    }
}

/// `base`, the Wolf-Sheep model and the pack beside this file.
fn packs() -> Rc<Version> {
    let own = Location::Path(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/lua/pack").into());
    let packs = [Location::Bundled("base"), Location::Bundled("wolf_sheep"), own].map(|location| location.open());
    packs.into_iter().collect::<Result<_, _>>().and_then(Version::build).unwrap_or_else(|problems| panic!("{problems}"))
}

fn start(version: &Version, game: &str) -> Game {
    version.start(Name::new(game), 1, Default::default()).expect("a game")
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = ThreadTime::now();
    work();
    started.elapsed()
}

/// Plays on, and gives the nanoseconds for each decision, with its share of the turn and its action.
fn per_decision(game: &Game, turns: u32) -> f64 {
    let before = game.journal.borrow().decisions;
    let time = timed(|| (0..turns).for_each(|_| drop(game.advance().expect("a turn"))));
    let journal = game.journal.borrow();
    if let Some(report) = journal.reports().next() {
        panic!("{}", report.problem);
    }
    time.as_secs_f64() * 1e9 / (journal.decisions - before) as f64
}

fn best(passes: usize, pass: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(pass).take(passes).fold(f64::MAX, f64::min)
}
