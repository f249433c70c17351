//! What happened to the game as a whole, turn by turn: reloads, errors, loops and metrics. History is read in order.

use std::collections::{BTreeMap, VecDeque};

use super::frame::MarkKind;
use super::track::{NumberTracks, tracked_turns};
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::session::{History, Input, LoopFinder, Rerun};
use crate::sim::{Decision, Filter, Tracing};

/// Of each kind. The oldest make way.
const MAX_MARKS: usize = 2_000;
/// Finding loops means tracing everyone, which among more things than this would hold up a key.
const MAX_TRACED: usize = 1_000;
/// A loop takes fewer turns than this to be noticed, even for a slow creature.
const WARM_UP: u32 = 200;
/// A loop is noticed once a lap. One that has not been for this many turns has ended.
const LAP_TURNS: u32 = 8;

pub struct Happening {
    pub turn: u32,
    /// The last turn of an error or a loop that goes on.
    pub until: u32,
    pub text: String,
    pub actor: Option<Id>,
    pub error: Option<Diagnostic>,
}

#[derive(Default)]
pub struct Marks {
    pub happenings: BTreeMap<MarkKind, VecDeque<Happening>>,
    pub metrics: NumberTracks,
    /// Whether some turn had too many things for loops to be looked for.
    pub was_crowded: bool,
    /// The first input that has not been read.
    next: usize,
    rerun: Option<Rerun>,
    finder: LoopFinder,
}

impl Marks {
    pub fn next(&self, history: &History) -> usize {
        self.next.max(history.start_of_turn(*tracked_turns(history).start()))
    }

    /// Whether it will come to this input as soon as a new rerun would.
    pub fn is_close_behind(&self, history: &History, at: usize) -> bool {
        self.rerun.as_ref().is_some_and(|rerun| rerun.leads_to(history, at))
    }

    /// Plays one input. It returns its place, and decisions among which are all of that actor's.
    pub fn work(
        &mut self,
        history: &History,
        actor: Option<Id>,
    ) -> Result<(usize, Vec<Decision>), Diagnostic> {
        let next = self.next(history);
        let start = history.start_of_turn(history.turn_at(next).saturating_sub(WARM_UP));
        let mut rerun = self.rerun.take().map_or_else(|| Rerun::before(history, start), Ok)?;
        let (at, level) = (rerun.at(), rerun.game.world().level().name.clone());
        if at == 0 && next == 0 {
            self.sample(&rerun);
        }
        let is_crowded = rerun.game.world().count(Filter::Any, None) > MAX_TRACED;
        let tracing =
            if is_crowded || at < start { actor.map_or(Tracing::Off, Tracing::Only) } else { Tracing::All };
        let decisions = rerun.step(history, tracing)?;
        let traced = decisions.iter().filter(|_| tracing == Tracing::All);
        let loops = Vec::from_iter(traced.filter_map(|decision| self.finder.notice(decision)));
        if at >= next {
            let (world, turn) = (rerun.game.world(), history.turn_at(at + 1));
            if let Some((kind, text)) = describe(history.input(at)) {
                self.add(kind, turn, text, None);
            }
            if world.level().name != level {
                self.add(MarkKind::Level, turn, format!("went to {}", world.level().name), None);
            }
            for problem in rerun.game.journal.borrow().reports().map(|report| &report.problem) {
                let place = problem.place.as_ref().map(|it| format!("{}:{}: ", it.file.path, it.line));
                let culprit = decisions.iter().find(|it| it.has_erred() && is_reason(it, problem));
                let text = place.unwrap_or_default() + &problem.message;
                self.add(MarkKind::Error, turn, text, culprit.map(|it| it.actor)).error =
                    Some(problem.clone());
            }
            for found in loops {
                self.add(MarkKind::Loop, turn, found.to_string(), Some(found.actor));
            }
            self.sample(&rerun);
            self.was_crowded |= is_crowded;
            self.next = at + 1;
        }
        self.rerun = Some(rerun);
        Ok((at, decisions))
    }

    /// The error at which a decision failed. The game's own journal lacks those from before its last copy.
    pub fn error_in(&self, decision: &Decision) -> Option<&Diagnostic> {
        let errors = self.happenings.get(&MarkKind::Error)?.iter();
        let then = errors.filter(|it| (it.turn..=it.until).contains(&decision.turn));
        then.flat_map(|it| &it.error).find(|problem| is_reason(decision, problem))
    }

    /// Forgets the turns before `first`, and those from `end` on.
    pub fn keep(&mut self, first: u32, end: u32) {
        self.metrics.keep(first, end);
        for happenings in self.happenings.values_mut() {
            happenings.retain(|it| it.until >= first && it.turn < end);
            happenings.iter_mut().for_each(|it| it.until = it.until.min(end - 1));
        }
    }

    /// Forgets that it has read any input from this one on.
    pub fn unread(&mut self, at: usize) {
        (self.next, self.rerun, self.finder) = (self.next.min(at), None, LoopFinder::default());
    }

    fn sample(&mut self, rerun: &Rerun) {
        let state = &rerun.game.world().state;
        state.metrics.iter().for_each(|(name, &value)| self.metrics.set(name, state.turn, value));
    }

    fn add(&mut self, kind: MarkKind, turn: u32, text: String, actor: Option<Id>) -> &mut Happening {
        let happenings = self.happenings.entry(kind).or_default();
        let goes_on = |old: &Happening| match kind {
            MarkKind::Loop => old.actor == actor && old.until + LAP_TURNS >= turn,
            MarkKind::Error => old.until + 1 >= turn && old.text == text,
            _ => false,
        };
        let at = happenings.iter().rposition(goes_on).unwrap_or_else(|| {
            happenings.drain(..happenings.len().saturating_sub(MAX_MARKS - 1));
            happenings.push_back(Happening { turn, until: turn, text, actor, error: None });
            happenings.len() - 1
        });
        happenings[at].until = turn;
        &mut happenings[at]
    }
}

/// Whether this error is why a decision failed.
fn is_reason(decision: &Decision, problem: &Diagnostic) -> bool {
    decision.reason.as_ref().is_some_and(|reason| reason.ends_with(&problem.message))
}

fn describe(input: &Input) -> Option<(MarkKind, String)> {
    match input {
        Input::Reload(_) => Some((MarkKind::Reload, "the packs were reloaded".into())),
        Input::Param(setting) => Some((MarkKind::Change, format!("{} = {}", setting.0, setting.1))),
        Input::Lua(_) => Some((MarkKind::Change, "a line at the console changed the world".into())),
        Input::Advance | Input::Act(_) | Input::Answer(_) | Input::Control(_) => None,
    }
}
