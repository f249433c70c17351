//! Going back, and asking what happened. Both work by playing history again.

use std::fmt;
use std::rc::Rc;

use super::{LoadedPacks, Rerun, Session};
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::script::Interrupt;
use crate::sim::{Decision, Simulation, State, Tracing};

/// How many turns back to look for the last decision of an actor that has been idle.
const MAX_SEARCH: u32 = 100;

/// When an actor or an item left the game.
pub struct Removal {
    /// Its name and id, which the world no longer knows.
    pub label: String,
    turn: u32,
    /// Where it was at the pause before.
    pos: Pos,
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} was removed in turn {}, and was last seen at {}", self.label, self.turn, self.pos)
    }
}

fn has_gone(state: &State, id: Id) -> bool {
    id < state.next_id && state.levels().all(|level| level.things.get(id).is_none())
}

impl Session {
    /// Shows the pause after this many inputs. The future is kept until the game is played on.
    pub fn seek(&mut self, to: usize) -> Result<(), Diagnostic> {
        let (from, to) = (self.history.cursor(), to.min(self.history.end()));
        if to == from {
            return Ok(());
        }
        if to < from || self.history.checkpoint(to).at > from {
            self.history.keep_journal(&self.game, u64::MAX);
            return self.restore(to);
        }
        self.replay_to(to)
    }

    /// Does a little of the work of going to a pause, and says whether any is left. It changes nothing that can be seen.
    pub fn prepare_seek(&mut self, to: usize) -> bool {
        let rerun = self.approach.take().filter(|rerun| rerun.leads_to(&self.history, to));
        self.approach = match rerun {
            _ if self.history.checkpoint(to).at == to => None,
            None => Rerun::before(&self.history, to).ok(),
            Some(mut rerun) => rerun.step(&self.history, Tracing::Off).is_ok().then(|| {
                self.history.keep_copy_on_the_way(rerun.at, &rerun.game, to);
                rerun
            }),
        };
        self.approach.is_some()
    }

    /// Plays every input up to a later pause, where `seek` might jump over some.
    pub fn replay_to(&mut self, to: usize) -> Result<(), Diagnostic> {
        let from = self.history.cursor();
        let to = to.clamp(from, self.history.end());
        let replayed =
            (from..to).try_for_each(|at| self.history.input(at).apply(&mut self.game, &mut self.loaded));
        self.history.set_cursor(to);
        replayed.or_else(|halt| self.restore(from).and(Err(halt)))
    }

    /// The last decision that an actor made before the pause that is shown, by the code that ran then.
    pub fn last_decision(&self, actor: Id) -> Option<Decision> {
        let mut end = self.history.cursor();
        let (world, history) = (self.game.world(), &self.history);
        // One that has no brain, or no energy coming, is not worth a long search.
        let is_idle = world.here(actor).is_some_and(|it| world.brain(it).is_none() || world.speed(it) == 0);
        while actor < world.state.next_id
            && world.state.turn.saturating_sub(history.turn_at(end)) <= if is_idle { 1 } else { MAX_SEARCH }
        {
            let (copy, mut last) = (history.checkpoint(end.checked_sub(1)?), None);
            if !has_gone(&copy.state, actor) {
                self.rerun(copy.at, end, Tracing::Only(actor), |_, decision| last = Some(decision)).ok()?;
            }
            if last.is_some() {
                return last;
            }
            end = copy.at;
        }
        None
    }

    /// There is one if the thing is gone at the pause that is shown, and history has a pause at which it was there.
    pub fn removal(&self, id: Id) -> Option<Removal> {
        if !has_gone(&self.game.world().state, id) {
            return None;
        }
        let (history, end) = (&self.history, self.history.cursor());
        let mut copy = history.checkpoint(end);
        while has_gone(&copy.state, id) {
            copy = history.checkpoint(copy.at.checked_sub(1)?);
        }
        let (mut rerun, mut last_seen) = (Rerun::before(history, copy.at).ok()?, None);
        while rerun.at() < end && !has_gone(&rerun.game.world().state, id) {
            let world = rerun.game.world();
            last_seen = world.here(id).map(|thing| (world.label(id), world.pos(thing))).or(last_seen);
            drop(world);
            rerun.step(history, Tracing::Off).ok()?;
        }
        last_seen.map(|(label, pos)| Removal { label, turn: history.turn_at(rerun.at()), pos })
    }

    /// Plays history again up to `end`, in a game of its own. `visit` gets the decisions traced from `start` on,
    /// each with the input that led to it.
    pub fn rerun(
        &self,
        start: usize,
        end: usize,
        tracing: Tracing,
        mut visit: impl FnMut(usize, Decision),
    ) -> Result<(Simulation, Rc<LoadedPacks>), Diagnostic> {
        let checkpoint = self.history.checkpoint(start);
        let (mut game, mut loaded) = self.history.game_at(checkpoint)?;
        for at in checkpoint.at..end {
            game.tracing.set(if at >= start { tracing } else { Tracing::Off });
            self.history.input(at).apply(&mut game, &mut loaded)?;
            game.take_decisions().into_iter().for_each(|decision| visit(at, decision));
        }
        Ok((game, loaded))
    }

    pub(super) fn restore(&mut self, at: usize) -> Result<(), Diagnostic> {
        let tracing = self.game.tracing.get();
        (self.game, self.loaded) = Interrupt::ignored(|| self.history.go_to(at))?;
        self.game.tracing.set(tracing);
        Ok(())
    }
}
