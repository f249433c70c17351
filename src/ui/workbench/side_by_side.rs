//! History without the last edit and with it: the search for where they part, and both played in step from there.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::diagnostic::Diagnostic;
use crate::session::{Change, History, Input, Rerun, Session, TwoHistories};
use crate::sim::{Decision, Tracing};

/// How many turns before the edit the search begins. A game that needs no keys also goes on this far past its end.
const MARGIN: u32 = 200;

pub struct SideBySide {
    pub stretch: Stretch,
    pub stage: ComparisonStage,
}

/// The inputs that both sides get.
pub struct Stretch {
    pub start: usize,
    /// History's end when the search began.
    pub end: usize,
    /// How many turns are played after that.
    further: u32,
    /// The last reload, or the end if history does not have it yet. The old side has the packs from just before.
    edit: usize,
}

pub enum ComparisonStage {
    /// On the way to the start.
    Approaching(Option<Box<Rerun>>),
    /// With both as they were at the start.
    Searching(Box<[TwoHistories; 2]>),
    Parted(Box<Playback>),
    Alike,
    Failed(Diagnostic),
}

pub struct Playback {
    pub change: Change,
    /// The turn that is wanted, which `both` may not have reached yet.
    pub turn: u32,
    pub both: TwoHistories,
    /// On each side, the last decision of the creature that was first to differ.
    pub decisions: [Option<Decision>; 2],
    /// When the next turn is due, while it plays.
    pub next_turn: Option<Instant>,
    /// Both just before the difference, once they have been there.
    origin: TwoHistories,
}

impl Stretch {
    pub fn last_turn(&self, history: &History) -> u32 {
        history.turn_at(self.end).saturating_add(self.further)
    }

    fn last(&self) -> usize {
        self.end + self.further as usize
    }

    fn end_of_turn(&self, history: &History, turn: u32) -> usize {
        let further = turn.saturating_sub(history.turn_at(self.end)).min(self.further);
        history.end_of_turn(turn).min(self.end) + further as usize
    }

    fn input(&self, history: &History, at: usize) -> Option<Input> {
        let input = if at < self.end { history.input(at).clone() } else { Input::Advance };
        // Each side keeps its own version throughout, so that no earlier edit is blamed.
        Some(input).filter(|input| !matches!(input, Input::Reload(_)))
    }
}

impl SideBySide {
    pub fn new(session: &Session, is_whole: bool) -> SideBySide {
        let (history, edit) = (&session.history, session.last_edit().unwrap_or(session.history.end()));
        let turn = history.turn_at(edit.min(history.cursor()));
        let start = if is_whole || turn <= MARGIN { 0 } else { history.end_of_turn(turn - MARGIN) };
        let needs_keys = session.game.has_human_control() && session.game.world().state.player.is_some();
        let stretch =
            Stretch { start, end: history.end(), further: if needs_keys { 0 } else { MARGIN }, edit };
        SideBySide { stretch, stage: ComparisonStage::Approaching(None) }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let ComparisonStage::Parted(playback) = &self.stage { Some(playback) } else { None }
    }

    /// The turns that can be shown.
    pub fn turns(&self, history: &History) -> RangeInclusive<u32> {
        let last = self.stretch.last_turn(history);
        self.playback().map_or(0, |it| it.change.turn.saturating_sub(1)).min(last)..=last
    }

    pub fn go_to(&mut self, history: &History, turn: u32) {
        let turns = self.turns(history);
        let ComparisonStage::Parted(playback) = &mut self.stage else { return };
        (playback.turn, playback.next_turn) = (turn.clamp(*turns.start(), *turns.end()), None);
        if playback.both.old.at() > playback.goal(&self.stretch, history) {
            (playback.both, playback.decisions) = (playback.origin.fork(), [None, None]);
        }
    }

    /// From the end, it plays from the start again.
    pub fn play(&mut self, history: &History, is_on: bool) {
        if is_on && self.playback().is_some_and(|it| it.turn == self.stretch.last_turn(history)) {
            self.go_to(history, 0);
        }
        if let ComparisonStage::Parted(playback) = &mut self.stage {
            playback.next_turn = is_on.then(Instant::now);
        }
    }

    /// While it plays, goes on to the next turn if that is due and the last has been shown.
    pub fn tick(&mut self, history: &History, now: Instant, gap: Duration) {
        let is_behind = self.has_work(history);
        let ComparisonStage::Parted(playback) = &mut self.stage else { return };
        if !is_behind && playback.next_turn.is_some_and(|due| due <= now) {
            let last = self.stretch.last_turn(history);
            playback.turn = last.min(playback.turn + 1);
            playback.next_turn = (playback.turn < last).then(|| now + gap);
        }
    }

    pub fn has_work(&self, history: &History) -> bool {
        match &self.stage {
            ComparisonStage::Approaching(_) | ComparisonStage::Searching(_) => true,
            ComparisonStage::Parted(playback) => {
                playback.both.old.at() < playback.goal(&self.stretch, history)
            }
            ComparisonStage::Alike | ComparisonStage::Failed(_) => false,
        }
    }

    /// Plays one input.
    pub fn work(&mut self, session: &Session) {
        let stage = std::mem::replace(&mut self.stage, ComparisonStage::Alike);
        self.stage = self.after(stage, session).unwrap_or_else(ComparisonStage::Failed);
    }

    fn after(&self, stage: ComparisonStage, session: &Session) -> Result<ComparisonStage, Diagnostic> {
        let (history, stretch) = (&session.history, &self.stretch);
        Ok(match stage {
            ComparisonStage::Approaching(None) => {
                ComparisonStage::Approaching(Some(Rerun::before(history, stretch.start)?.into()))
            }
            ComparisonStage::Approaching(Some(mut rerun)) if rerun.at() < stretch.start => {
                rerun.step(history, Tracing::Off)?;
                ComparisonStage::Approaching(Some(rerun))
            }
            ComparisonStage::Approaching(Some(rerun)) => {
                let both = session.around_edit(*rerun, stretch.edit)?;
                ComparisonStage::Searching([both.fork(), both].into())
            }
            ComparisonStage::Searching(mut search) => {
                let both = &mut search[1];
                let change = match both.old.at() {
                    at if at < stretch.last() => both.search(stretch.input(history, at).as_ref())?,
                    _ => {
                        return Ok(both
                            .take_drift()
                            .map_or(ComparisonStage::Alike, |it| part(it, &search[0])));
                    }
                };
                match change {
                    Some(change) => part(change, &search[0]),
                    None => ComparisonStage::Searching(search),
                }
            }
            ComparisonStage::Parted(mut playback) => {
                playback.step(stretch, history)?;
                ComparisonStage::Parted(playback)
            }
            ended => ended,
        })
    }
}

fn part(change: Change, start: &TwoHistories) -> ComparisonStage {
    let (turn, both, origin) = (change.turn, start.fork(), start.fork());
    ComparisonStage::Parted(
        Playback { change, turn, both, decisions: [None, None], next_turn: None, origin }.into(),
    )
}

impl Playback {
    /// Whether the two games have come as far as the difference.
    pub fn has_arrived(&self) -> bool {
        self.both.old.at() >= self.change.at
    }

    fn goal(&self, stretch: &Stretch, history: &History) -> usize {
        stretch.end_of_turn(history, self.turn).max(self.change.at)
    }

    fn step(&mut self, stretch: &Stretch, history: &History) -> Result<(), Diagnostic> {
        let tracing = self.change.actor().filter(|_| self.has_arrived()).map_or(Tracing::Off, Tracing::Only);
        let made = self.both.play(stretch.input(history, self.both.old.at()).as_ref(), tracing)?;
        // A fast creature may decide again after the decision that differs, which is the one to show.
        let first = [&self.change.was, &self.change.now]
            .map(|it| it.clone().filter(|_| self.both.old.at() == self.change.at + 1));
        for ((last, mut made), first) in self.decisions.iter_mut().zip(made).zip(first) {
            *last = first.or(made.pop()).or(last.take());
        }
        if self.both.old.at() == self.change.at {
            self.origin = self.both.fork();
        }
        Ok(())
    }
}
