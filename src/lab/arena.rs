//! A round robin between brains, in any game that declares sides.

pub mod sheet;
pub mod standings;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use super::{cell, workers};
use crate::defs::{Fact, Name, Text};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::Pack;
use crate::random::derive;
use crate::session::Version;
use crate::sim::{Entrants, Fouls, Game, Pause};

pub struct Arena {
    pub packs: Vec<Pack>,
    pub game: Name,
    pub sides: Vec<Text>,
    pub params: BTreeMap<Text, Fact>,
    /// At least two. A brain may be entered more than once.
    pub brains: Vec<Name>,
    pub seeds: RangeInclusive<u64>,
    /// A match that lasts this long is a draw.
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
pub enum Verdict {
    First,
    Second,
    Draw,
    /// The game itself failed, so the match counts for nothing.
    Void,
}

/// How a match went.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub number: u64,
    pub verdict: Verdict,
    /// As a CSV cell, so that it is the same after a merge.
    pub outcome: String,
    pub turns: u32,
    /// The decisions that each of the pair lost to errors and forbidden actions.
    pub fouls: [u64; 2],
    /// The errors in scripts other than theirs.
    pub game_errors: u64,
    /// The last state's. There is none if the match was cut short.
    pub hash: Option<u64>,
}

impl Played {
    fn void(number: u64) -> Played {
        Played {
            number,
            verdict: Verdict::Void,
            outcome: String::new(),
            turns: 0,
            fouls: [0; 2],
            game_errors: 1,
            hash: None,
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

    pub fn entrants(&self, fixture: Fixture) -> Entrants {
        let brains = fixture.pair.map(|place| self.brains[place]);
        self.sides.iter().cloned().zip(brains.into_iter().cycle()).collect()
    }

    /// What each brain is called in results: the game's own by their bare names, and repeats with a number.
    pub fn labels(&self) -> Vec<String> {
        let label = |(place, brain): (usize, &Name)| {
            let name = if brain.pack() == self.game.pack() { brain.bare() } else { brain.as_str() };
            match self.brains[..place].iter().filter(|&earlier| earlier == brain).count() {
                0 => name.into(),
                repeats => format!("{name}#{}", repeats + 1),
            }
        };
        self.brains.iter().enumerate().map(label).collect()
    }

    /// A hash of all that can change a result, by which parts are known to belong together.
    pub fn digest(&self) -> u64 {
        let packs: Vec<u64> = self.packs.iter().map(|pack| pack.source.digest()).collect();
        let params: Vec<_> = self.params.iter().map(|(name, value)| (name, value.to_json())).collect();
        let engine = env!("CARGO_PKG_VERSION");
        let all = serde_json::json!([engine, packs, self.game, params, self.brains, self.seeds, self.turns]);
        derive(0, &all.to_string())
    }

    /// Plays a shard's matches on some threads, and gives them in order. `done` hears of each as it ends, with
    /// what went wrong in it.
    pub fn play(
        &self,
        shard: Shard,
        jobs: u64,
        mut done: impl FnMut(&Played, Vec<Diagnostic>) + Send,
    ) -> Result<Vec<Played>, Problems> {
        let mut matches = vec![];
        let play = |version: &Version, number| self.play_match(version, number);
        let crashed = |number, problem| (Played::void(number), vec![problem]);
        workers::play_all(
            &self.packs,
            shard.runs(self.matches()),
            jobs,
            play,
            crashed,
            |(played, problems)| {
                done(&played, problems);
                matches.push(played);
                Ok(())
            },
        )?;
        matches.sort_unstable_by_key(|played| played.number);
        Ok(matches)
    }

    fn play_match(&self, version: &Version, number: u64) -> (Played, Vec<Diagnostic>) {
        let (fixture, mut played) = (self.fixture(number), Played::void(number));
        let game =
            match version.start_match(self.game, fixture.seed, self.params.clone(), self.entrants(fixture)) {
                Ok(game) => game,
                Err(problem) => return (played, vec![problem]),
            };
        let halt = self.play_out(&game).err();

        let (state, journal) = (&game.world().state, game.journal.borrow());
        let fouls = |side: &Text| game.fouls.borrow().get(side).copied().unwrap_or_default();
        let fouls: Vec<Fouls> = self.sides.iter().map(fouls).collect();
        played.outcome = cell::text(state.outcome.as_deref().unwrap_or(""));
        let win = |side: usize| [Verdict::First, Verdict::Second][side % 2];
        played.verdict = match halt {
            // The game cannot go on, so the side that stopped it forfeits.
            Some(_) => fouls.iter().position(|it| it.has_halted).map_or(Verdict::Void, |side| win(side + 1)),
            None => self.winning_side(&played).map_or(Verdict::Draw, win),
        };
        for (side, it) in fouls.iter().enumerate() {
            played.fouls[side % 2] += it.errors + it.forbidden + u64::from(it.has_halted);
        }
        let errors: u64 = journal.reports().map(|report| report.count).sum();
        played.game_errors = errors.saturating_sub(fouls.iter().map(|it| it.errors).sum())
            + u64::from(played.verdict == Verdict::Void);
        played.turns = state.turn;
        played.hash = halt.is_none().then(|| state.hash());
        (played, journal.reports().map(|report| report.problem.clone()).chain(halt).collect())
    }

    fn play_out(&self, game: &Game) -> Result<(), Diagnostic> {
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
