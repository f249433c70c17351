//! What the matches add up to.

use super::{Arena, MatchResult, Played};
use crate::lab::ratings::{self, Rating};
use crate::lab::stats::Proportion;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchRecord {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl MatchRecord {
    pub fn matches(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A draw counts as half a win.
    pub fn score(self) -> Proportion {
        Proportion { hits: self.wins as f64 + self.draws as f64 / 2.0, trials: self.matches() }
    }

    /// `has_won` is nothing for a draw.
    fn add(&mut self, has_won: Option<bool>) {
        match has_won {
            Some(true) => self.wins += 1,
            Some(false) => self.losses += 1,
            None => self.draws += 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Standing {
    /// Its place in the list of brains.
    pub brain: usize,
    pub record: MatchRecord,
    /// By the other's place in the list of brains.
    pub against: Vec<MatchRecord>,
    pub rating: Rating,
    pub fouls: u64,
    /// How many of its losses were forfeits, and the reason for the first.
    pub forfeits: (u64, String),
}

#[derive(Clone, Debug)]
pub struct Standings {
    /// The best first.
    pub table: Vec<Standing>,
    /// How each of the game's sides did, whoever played it.
    pub sides: Vec<MatchRecord>,
    pub void: u64,
}

impl Standings {
    pub fn new(arena: &Arena, matches: &[Played]) -> Standings {
        let count = arena.brains.len();
        let (mut records, mut fouls) = (vec![MatchRecord::default(); count], vec![0_u64; count]);
        let mut forfeits = vec![(0, String::new()); count];
        let mut against = vec![records.clone(); count];
        let mut sides = vec![MatchRecord::default(); arena.sides.len()];
        for played in matches.iter().filter(|played| played.verdict != MatchResult::Void) {
            let pair = arena.fixture(played.number).pair;
            let winner =
                [MatchResult::First, MatchResult::Second].iter().position(|&win| win == played.verdict);
            for (seat, brain) in pair.into_iter().enumerate() {
                let has_won = (played.verdict != MatchResult::Draw).then_some(winner == Some(seat));
                records[brain].add(has_won);
                against[brain][pair[1 - seat]].add(has_won);
                fouls[brain] = fouls[brain].saturating_add(played.fouls[seat]);
                if !played.forfeits[seat].is_empty() {
                    let (count, first) = &mut forfeits[brain];
                    if *count == 0 {
                        first.clone_from(&played.forfeits[seat]);
                    }
                    *count += 1;
                }
            }
            // When a brain meets itself, swapping sides gives the same match again, which is no new evidence.
            let is_repeat = arena.brains[pair[0]].word == arena.brains[pair[1]].word && pair[0] > pair[1];
            if !is_repeat && played.walkover().is_none() {
                let winner = arena.winning_side(played);
                sides
                    .iter_mut()
                    .enumerate()
                    .for_each(|(side, it)| it.add(winner.map(|winner| winner == side)));
            }
        }
        let points = |records: &Vec<MatchRecord>| records.iter().map(|record| record.score().hits).collect();
        let ratings = ratings::fit(&against.iter().map(points).collect::<Vec<_>>());
        let standing = |(brain, against)| Standing {
            brain,
            record: records[brain],
            against,
            rating: ratings[brain],
            fouls: fouls[brain],
            forfeits: forfeits[brain].clone(),
        };
        let mut table: Vec<Standing> = against.into_iter().enumerate().map(standing).collect();
        table.sort_by_key(|it| (-(it.rating.value * 1e3).round() as i64, &arena.brains[it.brain].label));
        let void = matches.iter().filter(|played| played.verdict == MatchResult::Void).count() as u64;
        Standings { table, sides, void }
    }
}
