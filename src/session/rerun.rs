//! History played again in a game of its own, one input at a time, so that the work can be put down and taken up.

use std::rc::Rc;

use super::{History, Input, LoadedPacks, Session};
use crate::diagnostic::Diagnostic;
use crate::sim::{Decision, Journal, Simulation, Tracing};
use crate::view::ViewCanvas;

pub struct Rerun {
    pub game: Simulation,
    pub(super) loaded: Rc<LoadedPacks>,
    /// How many inputs it has had.
    pub(super) at: usize,
}

impl Rerun {
    /// Begins at the last pause, up to this one, of which history has a copy.
    pub fn before(history: &History, at: usize) -> Result<Rerun, Diagnostic> {
        let checkpoint = history.checkpoint(at);
        let (game, loaded) = checkpoint.resume(Journal::default())?;
        Ok(Rerun { game, loaded, at: checkpoint.at })
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn loaded(&self) -> &LoadedPacks {
        &self.loaded
    }

    /// Whether playing on reaches a pause no later than a new one would.
    pub fn leads_to(&self, history: &History, at: usize) -> bool {
        (history.checkpoint(at).at..=at).contains(&self.at)
    }

    /// Plays history's next input, and returns the decisions that were traced. The journal then has only its errors.
    pub fn step(&mut self, history: &History, tracing: Tracing) -> Result<Vec<Decision>, Diagnostic> {
        self.play(Some(history.input(self.at)), tracing)
    }

    /// The same with another input in place of history's, or with none.
    pub fn play(&mut self, input: Option<&Input>, tracing: Tracing) -> Result<Vec<Decision>, Diagnostic> {
        self.game.journal.borrow_mut().messages.clear();
        self.game.journal.borrow_mut().clear_reports();
        self.game.tracing.set(tracing);
        input.map_or(Ok(()), |input| input.apply(&mut self.game, &mut self.loaded))?;
        self.at += 1;
        Ok(self.game.take_decisions())
    }

    pub fn fork(&self) -> Rerun {
        Rerun { game: self.game.fork(), loaded: self.loaded.clone(), at: self.at }
    }

    /// Runs the views of the packs that it is under.
    pub fn draw_views(&self, canvas: ViewCanvas) -> ViewCanvas {
        self.loaded.host.draw_views(&self.game, canvas)
    }
}

impl Session {
    /// Keeps a copy of the pause that a rerun of this very history has reached, so that going there is quick.
    pub fn keep_copy(&mut self, rerun: &Rerun) {
        self.history.keep_copy(rerun.at, &rerun.game);
    }
}
