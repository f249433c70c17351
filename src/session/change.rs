//! What an edit would have changed: history played again under other packs, beside the original.

use std::fmt;
use std::rc::Rc;

use super::{Input, LoadedPacks, Rerun, Session};
use crate::defs::Id;
use crate::diagnostic::{Diagnostic, printable};
use crate::sim::{Decision, Setup, Simulation, Tracing};

/// Where two histories first part.
pub struct Change {
    /// The pause just before.
    pub at: usize,
    pub turn: u32,
    /// The decision as it was, and as it would be now. Both are nothing if only the state differs.
    pub was: Option<Decision>,
    pub now: Option<Decision>,
    who: String,
    /// An earlier turn in which the state differed already, although all decided alike.
    drifted_at: Option<u32>,
}

impl Change {
    pub fn actor(&self) -> Option<Id> {
        self.now.as_ref().or(self.was.as_ref()).map(|decision| decision.actor)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let what = match (&self.now, &self.was) {
            (None, None) => {
                return write!(
                    f,
                    "turn {}: the state differs, although every decision is the same",
                    self.turn
                );
            }
            (Some(now), Some(was)) if now.choice() != was.choice() => {
                format!("{}, was {}", now.choice(), was.choice())
            }
            (Some(now), Some(was)) if now.chose.is_empty() => format!("{}, was {}", now.action, was.action),
            (Some(now), Some(was)) => format!("{} by {}, was by {}", now.choice(), now.action, was.action),
            (Some(now), None) => format!("{}, but it did not act before", now.choice()),
            (None, Some(was)) => format!("does not act, was {}", was.choice()),
        };
        write!(f, "turn {}, {}: {}", self.turn, printable(&self.who), printable(&what))?;
        self.drifted_at.iter().try_for_each(|turn| write!(f, " (the state differs from turn {turn})"))
    }
}

/// One stretch of history, played under the packs that ran then and under others.
pub struct TwoHistories {
    pub old: Rerun,
    pub new: Rerun,
    /// Where the state first differed, although all had decided alike.
    drifted: Option<Change>,
}

impl TwoHistories {
    fn new(old: Rerun, new: Rerun) -> TwoHistories {
        let mut both = TwoHistories { old, new, drifted: None };
        both.note_drift(both.old.at);
        both
    }

    /// Gives both an input, or none, and returns the old decisions and the new. The new history has no reloads.
    pub fn play(
        &mut self,
        input: Option<&Input>,
        tracing: Tracing,
    ) -> Result<[Vec<Decision>; 2], Diagnostic> {
        let unless_reload = input.filter(|input| !matches!(input, Input::Reload(_)));
        Ok([self.old.play(input, tracing)?, self.new.play(unless_reload, tracing)?])
    }

    /// The same, and returns the first decision that differs.
    pub fn search(&mut self, input: Option<&Input>) -> Result<Option<Change>, Diagnostic> {
        let at = self.old.at;
        let [was, now] = self.play(input, Tracing::All)?;
        let Some((was, now)) = first_difference(was, now) else {
            self.note_drift(at);
            return Ok(None);
        };
        let (side, decision) =
            if now.is_some() { (&self.new, now.as_ref()) } else { (&self.old, was.as_ref()) };
        let who = decision.map(|it| format!("{} {}", side.game.defs().kinds[it.kind].name, it.actor));
        let (turn, drifted_at) = (decision.map_or(0, |it| it.turn), self.drifted.as_ref().map(|it| it.turn));
        Ok(Some(Change { at, turn, was, now, who: who.unwrap_or_default(), drifted_at }))
    }

    /// What is left to tell, after a search that has found no decision to differ.
    pub fn take_drift(&mut self) -> Option<Change> {
        self.drifted.take()
    }

    pub fn fork(&self) -> TwoHistories {
        TwoHistories { old: self.old.fork(), new: self.new.fork(), drifted: None }
    }

    fn note_drift(&mut self, at: usize) {
        let (old, new) = (&self.old.game.world().state, &self.new.game.world().state);
        if self.drifted.is_none() && old.hash() != new.hash() {
            let (turn, who) = (old.turn, String::new());
            self.drifted = Some(Change { at, turn, was: None, now: None, who, drifted_at: None });
        }
    }
}

impl Session {
    /// Plays the inputs from `start` up to the pause that is shown under `loaded` alone, with no reloads.
    pub fn what_changed(&self, start: usize, loaded: &Rc<LoadedPacks>) -> Result<Option<Change>, Diagnostic> {
        let (game, ran) = self.rerun(start, start, Tracing::Off, |_, _| {})?;
        let new = Rerun { game: self.counterpart(start, &game, loaded)?, loaded: loaded.clone(), at: start };
        let mut both = TwoHistories::new(Rerun { game, loaded: ran, at: start }, new);
        for at in start..self.history.cursor() {
            if let Some(change) = both.search(Some(self.history.input(at)))? {
                return Ok(Some(change));
            }
        }
        Ok(both.take_drift())
    }

    /// The game at a rerun's pause twice: under the packs that were in use before the input `edit`, and under the latest.
    pub fn around_edit(&self, mut old: Rerun, edit: usize) -> Result<TwoHistories, Diagnostic> {
        let (at, before) = (old.at, self.history.snapshot_at(edit).loaded()?);
        let new =
            Rerun { game: self.counterpart(at, &old.game, &self.latest)?, loaded: self.latest.clone(), at };
        if !Rc::ptr_eq(&before, &old.loaded) {
            old = Rerun { game: self.counterpart(at, &old.game, &before)?, loaded: before, at };
        }
        Ok(TwoHistories::new(old, new))
    }

    /// The input that brought in the latest packs, if history has it.
    pub fn last_edit(&self) -> Option<usize> {
        let reload = |at| if let Input::Reload(to) = self.history.input(at) { Some((at, to)) } else { None };
        let (at, snapshot) = (0..self.history.end()).rev().find_map(reload)?;
        self.latest.is_of(&snapshot.packs).then_some(at)
    }

    /// The game at `start` under another version. One that began here is begun again, as its map may differ too.
    fn counterpart(
        &self,
        start: usize,
        old: &Simulation,
        loaded: &LoadedPacks,
    ) -> Result<Simulation, Diagnostic> {
        let adopted = loaded.adopt(old)?;
        let state = adopted.world().state.clone();
        if start > 0 || state.turn > 0 {
            return Ok(adopted);
        }
        let begin = |loaded: &LoadedPacks, game| loaded.start_from(Setup { game, ..Setup::of(&state) });
        let original = &old.world().state;
        if begin(&*self.history.checkpoint(0).snapshot.loaded()?, original.game)?.world().state.hash()
            != original.hash()
        {
            return Ok(adopted);
        }
        let begun = begin(loaded, state.game)?;
        begun.control.replace(old.control.borrow().clone());
        Ok(begun)
    }
}

type DecisionPair = (Option<Decision>, Option<Decision>);

fn first_difference(was: Vec<Decision>, now: Vec<Decision>) -> Option<DecisionPair> {
    let is_same =
        |a: &Decision, b: &Decision| (a.actor, &a.chose, &a.action) == (b.actor, &b.chose, &b.action);
    let agreed = was.iter().zip(&now).take_while(|(a, b)| is_same(a, b)).count();
    let (was, now) = (&was[agreed..], &now[agreed..]);
    match (was.first(), now.first()) {
        (None, None) => None,
        (Some(old), Some(new)) if old.actor == new.actor => Some((Some(old.clone()), Some(new.clone()))),
        (Some(old), _) if now.iter().all(|new| new.actor != old.actor) => Some((Some(old.clone()), None)),
        (_, new) => Some((None, new.cloned())),
    }
}
