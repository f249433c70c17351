//! A round robin between brains, in any game that declares sides.

pub mod roster;
pub mod sheet;
pub mod standings;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use self::roster::Entrant;
use super::ending::{self, CUT_OFF};
use super::shard::Shard;
use super::{cell, workers};
use crate::defs::{Fact, Name, Text};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{Overrides, Pack};
use crate::random::derive;
use crate::session::LoadedPacks;
use crate::sim::{Pause, Setup, Simulation};

pub struct Arena {
    /// The game's, and then the guests.
    pub packs: Vec<Pack>,
    pub game: Name,
    pub sides: Vec<Text>,
    pub params: BTreeMap<Text, Fact>,
    /// At least two. A brain may be entered more than once.
    pub brains: Vec<Entrant>,
    pub seeds: RangeInclusive<u64>,
    /// A match that lasts this long is cut off, and counts as a draw.
    pub turns: u32,
}

/// Who plays a match. The two take the game's sides alternately.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    pub seed: u64,
    /// Places in the list of brains.
    pub pair: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchResult {
    First,
    Second,
    Draw,
    /// Neither could play, so both have lost.
    Neither,
    /// The game itself failed, so the match counts for nothing.
    Void,
}

/// How a match went.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub number: u64,
    pub verdict: MatchResult,
    /// As a CSV cell, so that it is the same after a merge.
    pub outcome: String,
    pub turns: u32,
    /// The decisions that each of the pair lost to errors and forbidden actions.
    pub fouls: [u64; 2],
    /// The errors in scripts other than theirs.
    pub game_errors: u64,
    /// The last state's. There is none if the match was cut short.
    pub hash: Option<u64>,
    /// Why each of the pair forfeited, as a CSV cell. It is empty for one that did not.
    pub forfeits: [String; 2],
}

/// A script's mistake in a match, and the place of the brain that made it, unless it was the game's.
pub type MatchMistake = (Option<usize>, Diagnostic);

impl Played {
    fn void(number: u64) -> Played {
        Played {
            number,
            verdict: MatchResult::Void,
            outcome: String::new(),
            turns: 0,
            fouls: [0; 2],
            game_errors: 1,
            hash: None,
            forfeits: Default::default(),
        }
    }

    pub fn is_cut_off(&self) -> bool {
        self.outcome == CUT_OFF
    }

    /// The verdict if either has forfeited.
    fn walkover(&self) -> Option<MatchResult> {
        match self.forfeits.each_ref().map(String::is_empty) {
            [true, true] => None,
            [true, false] => Some(MatchResult::First),
            [false, true] => Some(MatchResult::Second),
            [false, false] => Some(MatchResult::Neither),
        }
    }
}

impl Arena {
    /// Each seed has one for every ordered pair of brains.
    pub fn matches(&self) -> u64 {
        (self.seeds.end() - self.seeds.start()).saturating_add(1).saturating_mul(self.matches_per_seed())
    }

    fn matches_per_seed(&self) -> u64 {
        (self.brains.len() * (self.brains.len() - 1)) as u64
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let (others, within) = (self.brains.len() - 1, (number % self.matches_per_seed()) as usize);
        let (first, other) = (within / others, within % others);
        Fixture {
            seed: self.seeds.start() + number / self.matches_per_seed(),
            pair: [first, other + usize::from(other >= first)],
        }
    }

    /// Each side, with the entrant that plays it.
    pub fn line_up(&self, fixture: Fixture) -> impl Iterator<Item = (&Text, &Entrant)> {
        self.sides.iter().zip(fixture.pair.map(|place| &self.brains[place]).into_iter().cycle())
    }

    /// A hash of all that can change a result, by which parts are known to belong together.
    pub fn digest(&self) -> u64 {
        let packs: Vec<u64> = self.packs.iter().map(|pack| pack.source.digest()).collect();
        let params: Vec<_> = self.params.iter().map(|(name, value)| (name, value.to_json())).collect();
        let brains: Vec<&str> = self.brains.iter().map(|entrant| &*entrant.label).collect();
        let engine = env!("CARGO_PKG_VERSION");
        let all = serde_json::json!([engine, packs, self.game, params, brains, self.seeds, self.turns]);
        let overrides = Overrides::of(&self.packs).0;
        overrides
            .iter()
            .flat_map(|(path, value)| [&**path, &**value])
            .fold(derive(0, &all.to_string()), derive)
    }

    /// Plays a shard's matches on some threads, and returns them in order. `done` hears of each as it ends, with
    /// what went wrong in it.
    pub fn play(
        &self,
        shard: Shard,
        jobs: u64,
        mut done: impl FnMut(&Played, Vec<MatchMistake>) + Send,
    ) -> Result<Vec<Played>, Problems> {
        let mut matches = vec![];
        let play = |loaded: &LoadedPacks, number| self.play_match(loaded, number);
        let crashed = |number, problem| (Played::void(number), vec![(None, problem)]);
        // A pair's matches are played together, so that a worker need not keep every entrant loaded.
        let mut numbers: Vec<u64> = shard.runs(self.matches()).collect();
        numbers.sort_by_key(|&number| {
            let [first, second] = self.fixture(number).pair;
            (first.min(second), first.max(second))
        });
        workers::play_all(&self.packs, numbers.into_iter(), jobs, play, crashed, |(played, problems)| {
            done(&played, problems);
            matches.push(played);
            Ok(())
        })?;
        matches.sort_unstable_by_key(|played| played.number);
        Ok(matches)
    }

    pub(super) fn play_match(&self, loaded: &LoadedPacks, number: u64) -> (Played, Vec<MatchMistake>) {
        let (fixture, mut played) = (self.fixture(number), Played::void(number));
        let brains = fixture.pair.map(|place| {
            let Entrant { brain, numbers, .. } = &self.brains[place];
            brain.clone().and_then(|brain| loaded.seat_with(self.game, brain, numbers).map(|_| brain))
        });
        let [Ok(first), Ok(second)] = brains else {
            played.forfeits = brains.map(|brain| brain.err().as_ref().map(reason).unwrap_or_default());
            return (
                Played { verdict: played.walkover().unwrap_or(MatchResult::Void), game_errors: 0, ..played },
                vec![],
            );
        };
        let entrants = self.sides.iter().cloned().zip([first, second].into_iter().cycle()).collect();
        let tuned = self.line_up(fixture).filter(|(_, entrant)| !entrant.numbers.is_empty());
        let side_numbers = tuned.map(|(side, entrant)| (side.clone(), entrant.numbers.clone())).collect();
        let setup =
            Setup { entrants, side_numbers, ..Setup::new(self.game, fixture.seed, self.params.clone()) };
        let game = match loaded.start_from(setup) {
            Ok(game) => game,
            Err(problem) => return (played, vec![(None, problem)]),
        };
        loaded.host.halt_at_repeated_overruns();
        let halt = self.play_out(&game).err();

        let (state, journal, fouls) = (&game.world().state, game.journal.borrow(), game.fouls.borrow());
        let (mut mistakes, mut game_errors) = (vec![], journal.error_count);
        for (side, it) in
            self.sides.iter().enumerate().filter_map(|(side, name)| Some((side, fouls.get(name)?)))
        {
            let seat = side % 2;
            played.fouls[seat] += it.errors + it.forbidden + u64::from(it.has_halted);
            game_errors = game_errors.saturating_sub(it.errors);
            mistakes.extend(it.problems.iter().map(|problem| (Some(fixture.pair[seat]), problem.clone())));
            if let Some(why) = it.forfeit.as_ref().or(halt.as_ref().filter(|_| it.has_halted)) {
                played.forfeits[seat] = reason(why);
            }
        }
        let unfinished = if halt.is_some() { "" } else { CUT_OFF };
        played.outcome = state.outcome.as_deref().map_or_else(|| unfinished.into(), ending::written);
        let winner =
            self.winning_side(&played).map(|side| [MatchResult::First, MatchResult::Second][side % 2]);
        played.verdict = match played.walkover() {
            Some(verdict) => verdict,
            None if halt.is_some() => MatchResult::Void,
            None => winner.unwrap_or(MatchResult::Draw),
        };
        played.game_errors = game_errors + u64::from(played.verdict == MatchResult::Void);
        played.turns = state.turn;
        played.hash = halt.is_none().then(|| state.hash());
        if played.game_errors > 0 {
            let is_a_sides = |problem: &Diagnostic| fouls.values().any(|it| it.problems.contains(problem));
            let problems = journal.reports().map(|report| report.problem.clone()).chain(halt);
            mistakes.extend(problems.filter(|problem| !is_a_sides(problem)).map(|problem| (None, problem)));
        }
        (played, mistakes)
    }

    fn play_out(&self, game: &Simulation) -> Result<(), Diagnostic> {
        while game.pause() != Pause::Over && game.world().state.turn < self.turns {
            game.advance()?;
        }
        Ok(())
    }

    /// The place of the side that the outcome names.
    fn winning_side(&self, played: &Played) -> Option<usize> {
        self.sides.iter().position(|side| cell::text(side) == played.outcome)
    }
}

/// Why an entrant forfeits, as a cell. A stranger wrote some of it, so it is kept short.
fn reason(problem: &Diagnostic) -> String {
    const MAX_BYTES: usize = 400;
    let text = problem.to_string();
    cell::text(text[..text.floor_char_boundary(MAX_BYTES)].trim())
}
