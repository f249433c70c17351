//! What an edit would have changed: history played again under other packs, beside the original.

use std::fmt;
use std::rc::Rc;

use super::{Input, LoadedPacks, Session};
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
            (Some(now), None) => format!("{}, where it had no go", now.choice()),
            (None, Some(was)) => format!("no go, was {}", was.choice()),
        };
        write!(f, "turn {}, {}: {}", self.turn, printable(&self.who), printable(&what))?;
        self.drifted_at.iter().try_for_each(|turn| write!(f, " (the state differs from turn {turn})"))
    }
}

impl Session {
    /// Plays the inputs from `start` up to the pause that is shown under `loaded` alone, with no reloads.
    pub fn what_changed(&self, start: usize, loaded: &Rc<LoadedPacks>) -> Result<Option<Change>, Diagnostic> {
        let (mut old, mut old_loaded) = self.rerun(start, start, Tracing::Off, |_, _| {})?;
        let (mut new, mut new_loaded) = (self.counterpart(start, &old, loaded)?, loaded.clone());
        let drift = |at, old: &Simulation, new: &Simulation| {
            let (old, new) = (&old.world().state, &new.world().state);
            let change =
                Change { at, turn: old.turn, was: None, now: None, who: String::new(), drifted_at: None };
            (old.hash() != new.hash()).then_some(change)
        };
        let mut drifted = drift(start, &old, &new);
        for at in start..self.history.cursor() {
            let input = self.history.input(at);
            [&old, &new].iter().for_each(|game| game.tracing.set(Tracing::All));
            input.apply(&mut old, &mut old_loaded)?;
            if !matches!(input, Input::Reload(_)) {
                input.apply(&mut new, &mut new_loaded)?;
            }
            if let Some((was, now)) = first_difference(old.take_decisions(), new.take_decisions()) {
                let (game, decision) =
                    if let Some(now) = &now { (&new, Some(now)) } else { (&old, was.as_ref()) };
                let who = decision
                    .map(|it| format!("{} {}", game.defs().kinds[it.kind].name, it.actor))
                    .unwrap_or_default();
                let (turn, drifted_at) =
                    (decision.map_or(0, |it| it.turn), drifted.map(|change| change.turn));
                return Ok(Some(Change { at, turn, was, now, who, drifted_at }));
            }
            drifted = drifted.or_else(|| drift(at, &old, &new));
        }
        Ok(drifted)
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
