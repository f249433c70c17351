//! Notices creatures that go round in circles, or that keep trying and get nowhere.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use super::Session;
use crate::defs::{Id, Name};
use crate::diagnostic::{Diagnostic, Place, listing};
use crate::grid::Pos;
use crate::sim::{Decision, Tracing, Verdict};

/// How many consecutive moves are looked at.
const WINDOW: usize = 60;
/// Two options that undo each other are told apart from chance sooner than one that dithers.
const WINDOW_OF_RIVALS: usize = 24;
/// A loop is back at one cell at least this often. A patrol or a search takes longer.
const MAX_LAP: usize = 3;
/// How many consecutive decisions must fail before a creature is stuck.
const PATIENCE: u32 = 20;
/// After this many turns with no decision, a creature has probably gone.
const MAX_IDLE: u32 = 256;

#[derive(Clone, Debug)]
pub struct Loop {
    pub actor: Id,
    pub kind: Name,
    /// When it was noticed.
    pub turn: u32,
    pub at: Pos,
    pub is_stuck: bool,
    pub options: Vec<String>,
    pub place: Option<Place>,
}

impl fmt::Display for Loop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Loop { actor, turn, at, .. } = self;
        let (kind, options) = (self.kind.bare(), listing(&self.options, "and"));
        match self.is_stuck {
            true => write!(f, "{kind} {actor} is stuck at {at} by turn {turn}: it keeps trying {options}"),
            false => write!(
                f,
                "{kind} {actor} oscillates at {at} by turn {turn}: it goes back and forth, choosing {options}"
            ),
        }
    }
}

impl Loop {
    pub fn diagnostic(&self) -> Diagnostic {
        let fix = if self.is_stuck {
            "add `tries` to the option, or add another option for when this one fails"
        } else {
            "make it remember where it has been, or add `stickiness` to its brain"
        };
        Diagnostic::new(self.to_string()).at(self.place.clone()).help(fix)
    }
}

#[derive(Default)]
struct Habit {
    /// Where each of its latest moves started, and which option made it.
    moves: VecDeque<(Pos, String)>,
    failures: u32,
    last_turn: u32,
}

#[derive(Default)]
pub struct LoopFinder {
    habits: BTreeMap<Id, Habit>,
    /// The first loop of each actor.
    found: BTreeMap<Id, Loop>,
    /// The turn in which the habits of those who have gone were last dropped.
    tidied: u32,
}

impl LoopFinder {
    /// Takes the next decision, and returns the loop that its actor is in now, if any.
    pub fn notice(&mut self, decision: &Decision) -> Option<Loop> {
        // A human may pace about as it likes.
        decision.brain?;
        if decision.turn >= self.tidied + MAX_IDLE {
            self.habits.retain(|_, habit| habit.last_turn + MAX_IDLE >= decision.turn);
            self.tidied = decision.turn;
        }
        let habit = self.habits.entry(decision.actor).or_default();
        habit.last_turn = decision.turn;
        let tried = || decision.options.iter().filter(|option| option.verdict == Verdict::CouldNotAct);
        let has_failed = decision.refusal.is_some()
            || decision.chose.is_empty() && decision.action.is_wait() && tried().count() > 0;
        habit.failures = if has_failed { habit.failures + 1 } else { 0 };
        // Doing anything but move is progress of a kind.
        if decision.action.is_move() && decision.did == decision.action.name && !has_failed {
            habit.moves.push_back((decision.pos, decision.choice()));
            habit.moves.drain(..habit.moves.len().saturating_sub(WINDOW));
        } else {
            habit.moves.clear();
        }

        let is_stuck = habit.failures >= PATIENCE;
        let options: BTreeSet<String> = match is_stuck {
            true if decision.refusal.is_some() => [decision.choice()].into(),
            true => tried().map(|option| option.name.to_string()).collect(),
            false => habit.circling(decision.pos)?,
        };
        let blamed = decision
            .options
            .iter()
            .rfind(|option| matches!(option.verdict, Verdict::Chosen | Verdict::CouldNotAct));
        let Decision { actor, kind, turn, pos: at, .. } = *decision;
        let found = Loop {
            actor,
            kind,
            turn,
            at,
            is_stuck,
            options: Vec::from_iter(options),
            place: blamed.map(|it| it.place.clone()),
        };
        self.found.entry(actor).or_insert_with(|| found.clone());
        Some(found)
    }

    /// Each actor's first loop, by id.
    pub fn found(&self) -> impl Iterator<Item = &Loop> {
        self.found.values()
    }
}

impl Habit {
    /// The options that keep bringing it back to a cell, if they do.
    fn circling(&self, at: Pos) -> Option<BTreeSet<String>> {
        let mut since = 0;
        let laps = self.moves.iter().rev().take_while(|(from, _)| {
            since = if *from == at { 0 } else { since + 1 };
            since < MAX_LAP
        });
        let laps: Vec<&(Pos, String)> = laps.collect();
        let options: BTreeSet<String> =
            laps.get(..WINDOW_OF_RIVALS)?.iter().map(|(_, option)| option.clone()).collect();
        // One option that picks among the same two cells is dithering. Among more, it is only wandering.
        let cells: BTreeSet<Pos> = laps.iter().map(|(from, _)| *from).collect();
        (cells.len() > 1 && (options.len() > 1 || laps.len() == WINDOW && cells.len() == 2))
            .then_some(options)
    }
}

impl Session {
    /// The loops in history, from `start` up to the pause that is shown.
    pub fn loops(&self, start: usize) -> Result<Vec<Loop>, Diagnostic> {
        let mut finder = LoopFinder::default();
        self.rerun(start, self.history.cursor(), Tracing::All, |_, decision| drop(finder.notice(&decision)))?;
        Ok(finder.found().cloned().collect())
    }
}
