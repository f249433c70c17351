//! The inspector and the breakpoints, and the tracing that they need.

use std::cell::OnceCell;
use std::rc::Rc;

use super::breakpoint::{BreakHit, Breakpoint};
use super::inspector::Inspector;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::session::Session;
use crate::sim::{Decision, Tracing};

/// Typed in place of a breakpoint, it clears them all.
const CLEAR_ALL: &str = "-";

#[derive(Default)]
pub struct Debugger {
    inspector: Option<Inspector>,
    breakpoints: Rc<Vec<Breakpoint>>,
    /// The first decision since the last pause that has hit one.
    hit: Option<BreakHit>,
    /// How often scripts had failed at the last pause.
    errors: u64,
}

impl Debugger {
    pub fn inspector(&self) -> Option<&Inspector> {
        self.inspector.as_ref()
    }

    pub fn inspected(&self) -> Option<Id> {
        self.inspector.as_ref().map(Inspector::actor)
    }

    pub fn inspect(&mut self, session: &Session, actor: Option<Id>) {
        let earlier =
            std::mem::replace(&mut self.inspector, actor.map(|actor| Inspector::new(session, actor)));
        if let (Some(inspector), Some(earlier)) = (&mut self.inspector, earlier) {
            inspector.take_over(earlier);
        }
        self.trace(session);
    }

    /// Points at another of the inspected decision's options.
    pub fn point(&mut self, by: isize) {
        self.inspector.iter_mut().for_each(|inspector| inspector.point(by));
    }

    /// Shows the inspected decision's next drawing, and says whether it has any.
    pub fn next_drawing(&mut self) -> bool {
        self.inspector.as_mut().is_some_and(Inspector::next_drawing)
    }

    pub fn show_drawing(&mut self, nth: Option<usize>) {
        let Some(inspector) = &mut self.inspector else { return };
        inspector.show_drawing(nth.unwrap_or(usize::MAX).min(inspector.drawings().len()));
    }

    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn has_breakpoint(&self, text: &str) -> bool {
        self.breakpoints.iter().any(|it| it.text == text)
    }

    /// Clears the breakpoint that has this text, or else sets one. It returns all that there are now.
    pub fn toggle_breakpoint(
        &mut self,
        session: &Session,
        text: &str,
        parse: impl FnOnce() -> Result<Breakpoint, Diagnostic>,
    ) -> Result<Vec<String>, Diagnostic> {
        let breakpoints = Rc::make_mut(&mut self.breakpoints);
        match breakpoints.iter().position(|other| other.text == text) {
            Some(at) => drop(breakpoints.remove(at)),
            None if text == CLEAR_ALL => breakpoints.clear(),
            None => breakpoints.push(parse()?),
        }
        self.trace(session);
        Ok(self.breakpoints.iter().map(Breakpoint::describe).collect())
    }

    /// Plays, and tests each decision against the breakpoints as it is made.
    pub fn watch(
        &mut self,
        session: &mut Session,
        play: impl FnOnce(&mut Session) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let first = Rc::new(OnceCell::new());
        let (breakpoints, found) = (self.breakpoints.clone(), first.clone());
        session.game.probe.replace(Some(Rc::new(move |game, decision| {
            let mut open = breakpoints.iter().filter(|_| found.get().is_none());
            if let Some(hit) = open.find_map(|breakpoint| breakpoint.at_decision(game, decision)) {
                let _ = found.set(hit);
            }
        })));
        let played = play(session);
        session.game.probe.take();
        // A halt undoes the decisions.
        self.hit = Rc::into_inner(first).and_then(OnceCell::into_inner).filter(|_| played.is_ok());
        played
    }

    /// Takes in the decisions since the last pause. If a breakpoint was hit, it inspects the actor and says so.
    pub fn follow_step(&mut self, session: &Session, decisions: &[Decision]) -> Option<String> {
        let errors = self.errors;
        self.count_errors(session);
        self.inspector.iter_mut().for_each(|inspector| inspector.keep_up(decisions));
        let at_pause = self.test_pause(session, self.errors > errors);
        let BreakHit { decision, news } = self.hit.take().or(at_pause)?;
        if let Some(decision) = decision {
            if self.inspected() != Some(decision.actor) {
                self.inspect(session, Some(decision.actor));
            }
            self.inspector.iter_mut().for_each(|inspector| inspector.go_back_to(&decision));
        }
        Some(news)
    }

    /// Every breakpoint is tested, since each notes whether its condition held.
    fn test_pause(&self, session: &Session, has_failed: bool) -> Option<BreakHit> {
        let hits = self.breakpoints.iter().filter_map(|it| it.at_pause(&session.game, has_failed));
        hits.reduce(|first, _| first)
    }

    /// After a jump, history has to be asked what was decided.
    pub fn follow_jump(&mut self, session: &Session) {
        self.count_errors(session);
        self.test_pause(session, false);
        self.inspect(session, self.inspected());
    }

    pub fn count_errors(&mut self, session: &Session) {
        self.errors = session.game.journal.borrow().reports().map(|report| report.count).sum();
    }

    /// Traces no more than is needed.
    fn trace(&self, session: &Session) {
        let watches_all = self.breakpoints.iter().any(Breakpoint::watches_decisions);
        session.game.tracing.set(match (self.inspected(), watches_all) {
            (None, false) => Tracing::Off,
            (None, true) => Tracing::All,
            (Some(actor), false) => Tracing::Only(actor),
            (Some(actor), true) => Tracing::AllAnd(actor),
        });
    }
}
