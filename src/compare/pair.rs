//! One seed under both versions, played side by side so that it is known where they part.

use std::cmp::Ordering;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::plan::{ComparisonPlan, NEW, OLD};
use crate::defs::{Id, Name, Text};
use crate::diagnostic::Diagnostic;
use crate::random::mix;
use crate::session::LoadedPacks;
use crate::sim::{ChoiceMade, OptionName, Pause, Setup, Simulation};

/// Scripts can make up names for steps without end. Past this many in a pair, a new one counts only for the option above.
const MAX_CHOICES: usize = 2_000;
/// For each game.
const MAX_ERRORS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub turn: u32,
    pub actor: Option<Id>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameEnd {
    Outcome(Text),
    #[default]
    CutOff,
    /// It could not start, or time or memory ran out.
    Halted,
}

#[derive(Default)]
pub struct GameRecord {
    pub turns: u32,
    pub end: GameEnd,
    /// Their last values. A game that was halted has none.
    pub metrics: IndexMap<Text, f64>,
    /// Each with the turn in which it first happened.
    pub errors: Vec<(Diagnostic, u32)>,
}

/// How often a brain chose an option, or with an empty path, how often it decided.
pub struct ChoiceTally {
    pub brain: Name,
    pub path: Vec<OptionName>,
    pub counts: [u64; 2],
    pub first: [Option<Occasion>; 2],
    /// When each version had first chosen it more often than the other.
    pub first_ahead: [Option<Occasion>; 2],
}

#[derive(Default)]
pub struct PairRecord {
    pub seed: u64,
    pub games: [GameRecord; 2],
    /// By [`choice_key`].
    pub choices: IndexMap<u64, ChoiceTally, FxBuildHasher>,
    /// How each metric's old value compares with its new one, and since which turn.
    pub metric_gaps: FxHashMap<Text, (Option<Ordering>, u32)>,
    /// The first turn in which anyone chose otherwise.
    pub parted: Option<u32>,
    /// Whether all chose alike, and the games ended in the same state.
    pub is_identical: bool,
}

pub fn choice_key(brain: Name, path: &[OptionName]) -> u64 {
    path.iter().map(OptionName::fingerprint).fold(brain.fingerprint(), mix)
}

pub struct PairInPlay {
    /// A game that is halted is given up.
    games: [Option<Simulation>; 2],
    record: PairRecord,
    turn: u32,
    last_turn: u32,
    /// This turn's choices in each game: a place in the record's, and who chose it.
    chosen: [Vec<(usize, Id)>; 2],
}

impl PairInPlay {
    pub fn start(plan: &ComparisonPlan, loaded: &[Rc<LoadedPacks>], seed: u64) -> PairInPlay {
        let mut record = PairRecord { seed, ..PairRecord::default() };
        let games = [OLD, NEW].map(|side| {
            loaded[side].host.halt_at_repeated_overruns();
            let started = loaded[side].start_from(Setup { seed, ..plan.versions[side].setup.clone() });
            let game = started.map_err(|problem| record.games[side].halt(problem)).ok()?;
            game.choices.replace(Some(vec![]));
            record.games[side].note_errors(&game);
            Some(game)
        });
        let mut pair =
            PairInPlay { games, record, turn: 0, last_turn: plan.turns, chosen: Default::default() };
        pair.compare_metrics();
        pair
    }

    /// Plays a turn of each game that is still going, and says whether there was one.
    pub fn play_turn(&mut self) -> bool {
        let is_going =
            |game: &Simulation| game.pause() != Pause::Over && game.world().state.turn < self.last_turn;
        let going = self.games.each_ref().map(|game| game.as_ref().is_some_and(is_going));
        if going == [false; 2] {
            return false;
        }
        self.chosen.iter_mut().for_each(Vec::clear);
        [OLD, NEW].into_iter().filter(|&side| going[side]).for_each(|side| self.advance(side));
        self.turn = self.record.games[OLD].turns.max(self.record.games[NEW].turns);
        if self.chosen[OLD] != self.chosen[NEW] {
            self.record.parted.get_or_insert(self.turn);
            [OLD, NEW].into_iter().for_each(|side| self.note_leads(side));
        }
        self.compare_metrics();
        true
    }

    pub fn finish(mut self) -> PairRecord {
        for (game, record) in self.games.iter().zip(&mut self.record.games) {
            let Some(world) = game.as_ref().map(Simulation::world) else { continue };
            record.end = world.state.outcome.clone().map_or(GameEnd::CutOff, GameEnd::Outcome);
            record.metrics = world.state.metrics.clone();
        }
        let hash = |side: usize| self.games[side].as_ref().map(|game| game.world().state.hash());
        self.record.is_identical = self.record.parted.is_none() && hash(OLD) == hash(NEW);
        self.record
    }

    fn advance(&mut self, side: usize) {
        let Some(game) = self.games[side].take() else { return };
        let played = game.advance();
        let turn = game.world().state.turn;
        self.record.games[side].turns = turn;
        self.record.games[side].note_errors(&game);
        for choice in game.choices.borrow_mut().iter_mut().flat_map(|choices| choices.drain(..)) {
            self.count(side, turn, &choice);
        }
        self.games[side] = played.map(|_| game).map_err(|halt| self.record.games[side].halt(halt)).ok();
    }

    /// A choice counts for the brain, and for each option on the way down.
    fn count(&mut self, side: usize, turn: u32, &ChoiceMade { actor, brain, ref path }: &ChoiceMade) {
        let (tallies, mut key) = (&mut self.record.choices, brain.fingerprint());
        for depth in 0..=path.len() {
            key = path[..depth].last().map_or(key, |name| mix(key, name.fingerprint()));
            if depth > 0 && tallies.len() >= MAX_CHOICES && !tallies.contains_key(&key) {
                return;
            }
            let entry = tallies.entry(key);
            self.chosen[side].push((entry.index(), actor));
            let tally = entry.or_insert_with(|| ChoiceTally {
                brain,
                path: path[..depth].to_vec(),
                counts: [0; 2],
                first: [None; 2],
                first_ahead: [None; 2],
            });
            tally.counts[side] += 1;
            tally.first[side].get_or_insert(Occasion { turn, actor: Some(actor) });
        }
    }

    fn note_leads(&mut self, side: usize) {
        let mut others: Option<FxHashSet<&(usize, Id)>> = None;
        for choice @ &(index, actor) in &self.chosen[side] {
            let tally = &mut self.record.choices[index];
            if tally.first_ahead[side].is_none()
                && tally.counts[side] > tally.counts[1 - side]
                && !others.get_or_insert_with(|| self.chosen[1 - side].iter().collect()).contains(choice)
            {
                tally.first_ahead[side] = Some(Occasion { turn: self.turn, actor: Some(actor) });
            }
        }
    }

    fn compare_metrics(&mut self) {
        let [Some(old), Some(new)] = &self.games else { return };
        let (old, new) = (&old.world().state.metrics, &new.world().state.metrics);
        for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(*name))) {
            let order = old.get(name).partial_cmp(&new.get(name));
            if self.record.metric_gaps.get(name).is_none_or(|(was, _)| *was != order) {
                self.record.metric_gaps.insert(name.clone(), (order, self.turn));
            }
        }
    }
}

impl GameRecord {
    fn note_errors(&mut self, game: &Simulation) {
        let journal = game.journal.borrow();
        let new = journal.reports().take(MAX_ERRORS).skip(self.errors.len());
        self.errors.extend(new.map(|report| (report.problem.clone(), self.turns)));
    }

    fn halt(&mut self, problem: Diagnostic) {
        self.end = GameEnd::Halted;
        self.errors.push((problem, self.turns));
    }
}
