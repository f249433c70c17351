//! Whether a game can be played whatever its seed. A player gets a random one, and a generator may fail on only a few.

use super::workers::play_all;
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Problems};
use crate::mapgen::Mapmaker;
use crate::pack::Pack;
use crate::session::{LoadedPacks, cores};

pub const TRIED_SEEDS: u64 = 100;

/// Makes each of a pack's levels, and returns the problem of each that cannot be made.
pub fn level_problems(loaded: &LoadedPacks, pack: &str, seed: u64) -> Vec<Diagnostic> {
    let (defs, host) = (&loaded.defs, &loaded.host);
    let own = defs.levels.iter().filter(|(id, _)| id.pack() == pack);
    let problems = own.filter_map(|(id, level)| {
        let game = level.scripted().and_then(|_| defs.game_for(id));
        let game = game.as_ref().map(|(game, settings)| (*game, settings));
        let made = Mapmaker { defs, scripts: Some(&**host), game }.generate(level, id.as_str(), seed);
        host.take_printed();
        made.err()
    });
    problems.collect()
}

/// For each of the first seeds, starts a game and makes a pack's levels. `tick` is called after each seed.
pub fn try_seeds(packs: &[Pack], game: Name, pack: &str, tick: impl Fn() + Sync) -> Result<(), Problems> {
    let attempt = |loaded: &LoadedPacks, seed| {
        let problem = loaded.start(game, seed, Default::default()).err();
        let problem = problem.or_else(|| level_problems(loaded, pack, seed).into_iter().next());
        tick();
        problem.map(|problem| (seed, problem))
    };
    let (mut failures, crashed) = (vec![], |seed, problem| Some((seed, problem)));
    play_all(packs, 1..=TRIED_SEEDS, cores() as u64, attempt, crashed, |failure| {
        failures.extend(failure);
        Ok(())
    })?;
    let count = failures.len();
    let Some((seed, problem)) = failures.into_iter().min_by_key(|(seed, _)| *seed) else { return Ok(()) };
    let summary = format!(
        "the game fails with {count} of {TRIED_SEEDS} seeds, such as seed {seed}, and each player gets a random seed"
    );
    let audit = "after your fix, `wyrmind map LEVEL --pack PACK --seeds 1..1000 --audit` tries more seeds";
    let mut problems = Problems::from(problem);
    problems.push(Diagnostic::new(summary).help(audit));
    Err(problems)
}
