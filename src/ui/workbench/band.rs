//! What one creature chose and scored in each turn. History is read outward from the pause that is shown.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};

use super::track::{NumberTracks, TurnTrack, tracked_turns};
use crate::defs::{Id, Name};
use crate::diagnostic::{Diagnostic, Place};
use crate::session::{History, Rerun};
use crate::sim::{Decision, Tracing, Weighed};
use crate::view::is_decisive;

/// Names can be made up as the game runs, so there may be no end to them.
const MAX_CHOICES: usize = 60;
const MAX_MET: usize = 200;
const OTHERS: &str = "(others)";
const ERROR: &str = "(error)";
const NOTHING: &str = "(nothing)";

/// The creature's last decision in a turn.
pub struct TurnChoice {
    /// A place among the band's `choices`.
    pub choice: usize,
    /// The input that led to it.
    at: usize,
}

pub struct Band {
    pub actor: Id,
    pub choices: IndexSet<String>,
    pub turns: TurnTrack<TurnChoice>,
    /// By the option's path, and for its best target.
    pub scores: NumberTracks,
    pub considered: NumberTracks,
    /// Every option that it has weighed, by brain and path, with where it was written at the latest input. Steps and
    /// traced parts are known in no other way.
    pub met: IndexMap<(Name, Vec<String>), (usize, Place)>,
    /// The inputs that have been read, in order. No two ranges touch.
    read: Vec<Range<usize>>,
    /// One from the pause that is shown on, and one behind it that a running game does not disturb. Each has the input
    /// that it is on its way to.
    reruns: [Option<(Rerun, usize)>; 2],
}

impl Band {
    pub fn new(actor: Id) -> Band {
        let (choices, turns, scores, considered, met, read, reruns) = Default::default();
        Band { actor, choices, turns, scores, considered, met, read, reruns }
    }

    pub fn has_read(&self, at: usize) -> bool {
        self.range_with(at).is_some()
    }

    /// The input to read next: one just before the pause that is shown, or else the nearest on either side.
    pub fn wanted(&self, history: &History) -> Option<usize> {
        let first = history.start_of_turn(*tracked_turns(history).start());
        let shown = history.cursor().saturating_sub(1).max(first);
        let Some(around) = self.range_with(shown) else { return (shown < history.end()).then_some(shown) };
        let (before, after) = (
            (around.start > first).then(|| around.start - 1),
            (around.end < history.end()).then_some(around.end),
        );
        before.into_iter().chain(after).min_by_key(|at| at.abs_diff(shown))
    }

    /// Plays one input on the way to the one that is wanted.
    pub fn work(&mut self, history: &History, wanted: usize) -> Result<(), Diagnostic> {
        let is_behind = wanted + 1 < history.cursor();
        let slot = usize::from(is_behind);
        let (mut rerun, goal) = match self.reruns[slot].take() {
            Some((rerun, _)) if rerun.leads_to(history, wanted) => (rerun, wanted),
            Some((rerun, goal)) if is_behind && rerun.at() <= goal => (rerun, goal),
            _ => (Rerun::before(history, wanted)?, wanted),
        };
        let at = rerun.at();
        let tracing = if self.has_read(at) { Tracing::Off } else { Tracing::Only(self.actor) };
        self.read(at, &rerun.step(history, tracing)?);
        self.reruns[slot] = Some((rerun, goal));
        Ok(())
    }

    /// Takes in the decisions that an input led to.
    pub fn read(&mut self, at: usize, decisions: &[Decision]) {
        if self.has_read(at) {
            return;
        }
        let actor = self.actor;
        decisions.iter().filter(|it| it.actor == actor).for_each(|decision| self.note(at, decision));
        self.read.insert(self.read.partition_point(|range| range.end <= at), at..at + 1);
        self.read.dedup_by(|next, last| {
            let touches = last.end == next.start;
            last.end = if touches { next.end } else { last.end };
            touches
        });
    }

    /// Forgets the turns before `first`, and those from `end` on.
    pub fn keep(&mut self, first: u32, end: u32) {
        self.turns.keep(first, end);
        self.scores.keep(first, end);
        self.considered.keep(first, end);
    }

    /// Forgets that it has read any input from this one on.
    pub fn unread(&mut self, at: usize) {
        self.read.retain(|range| range.start < at);
        self.read.iter_mut().for_each(|range| range.end = range.end.min(at));
        self.met.retain(|_, (last, _)| *last < at);
        self.reruns = [None, None];
    }

    /// Whether a choice is the option with this path, or one beneath it.
    pub fn goes_through(&self, choice: usize, path: &str) -> bool {
        self.choices[choice].strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    fn range_with(&self, at: usize) -> Option<&Range<usize>> {
        self.read.get(self.read.partition_point(|range| range.end <= at)).filter(|range| range.contains(&at))
    }

    fn note(&mut self, at: usize, decision: &Decision) {
        let turn = decision.turn;
        if self.turns.get(turn).is_some_and(|later| later.at > at) {
            return;
        }
        let choice = match () {
            () if decision.has_erred() => ERROR.into(),
            () if decision.chose.is_empty() && decision.action.is_wait() && !decision.options.is_empty() => {
                NOTHING.into()
            }
            () => decision.choice(),
        };
        let has_room = self.choices.len() < MAX_CHOICES || self.choices.contains(&choice);
        let choice = self.choices.insert_full(if has_room { choice } else { OTHERS.into() }).0;
        self.turns.set(turn, TurnChoice { choice, at });

        let (mut path, mut best) = (Vec::<String>::new(), IndexMap::<String, f64>::new());
        for Weighed { name, depth, score, place, .. } in &decision.options {
            path.truncate(usize::from(*depth));
            path.push(name.to_string());
            if let Some(score) = score.flatten() {
                best.entry(path.join("/")).and_modify(|best| *best = best.max(score)).or_insert(score);
            }
            decision.brain.into_iter().for_each(|brain| self.meet((brain, path.clone()), at, place));
        }
        best.iter().for_each(|(path, &score)| self.scores.set(path, turn, score));
        // Of the values that share a name, the chosen option's is set last.
        let (chosen, others): (Vec<_>, Vec<_>) = decision.options.iter().partition(|it| is_decisive(it));
        let shown = others.into_iter().chain(chosen).map(|option| &option.shown).chain([&decision.shown]);
        for (name, value) in shown.flat_map(|shown| &shown.considered) {
            value.as_number().into_iter().for_each(|number| self.considered.set(name, turn, number));
        }
    }

    fn meet(&mut self, key: (Name, Vec<String>), at: usize, place: &Place) {
        if self.met.get(&key).map_or(self.met.len() < MAX_MET, |(last, _)| *last < at) {
            self.met.insert(key, (at, place.clone()));
        }
    }
}
