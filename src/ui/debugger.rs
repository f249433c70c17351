//! The inspector and the breakpoints, and the tracing that they need.

use super::inspector::Inspector;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::script::KnownOptions;
use crate::session::Session;
use crate::sim::{Decision, Tracing};

/// The breakpoint that any failing script hits.
const ON_ERRORS: &str = "error";

#[derive(Default)]
pub struct Debugger {
    inspector: Option<Inspector>,
    /// Names or paths of options.
    breakpoints: Vec<String>,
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

    /// Sets or clears a breakpoint, and gives all that there are now.
    pub fn toggle_breakpoint(&mut self, session: &Session, path: &str) -> Result<&[String], Diagnostic> {
        match self.breakpoints.iter().position(|other| other == path) {
            Some(at) => drop(self.breakpoints.remove(at)),
            None => {
                check_options(session, path)?;
                self.breakpoints.push(path.into());
            }
        }
        self.trace(session);
        Ok(&self.breakpoints)
    }

    /// Takes in the decisions since the last pause. If one hit a breakpoint, it inspects that and says so.
    pub fn follow_step(&mut self, session: &Session, decisions: &[Decision]) -> Option<String> {
        let errors = self.errors;
        self.count_errors(session);
        self.inspector.iter_mut().for_each(|inspector| inspector.keep_up(decisions));
        let on_errors = self.breakpoints.iter().any(|name| name == ON_ERRORS);
        let is_hit = |decision: &&Decision| {
            self.breakpoints.iter().any(|path| decision.has_chosen(path)) || on_errors && decision.has_erred()
        };
        let Some(hit) = decisions.iter().find(is_hit) else {
            return (on_errors && self.errors > errors).then(|| "Break: a script failed.".into());
        };
        if self.inspected() != Some(hit.actor) {
            self.inspect(session, Some(hit.actor));
        }
        Some(format!("Break: turn {}, {} {}: {}", hit.turn, hit.kind.bare(), hit.actor, hit.choice()))
    }

    /// After a jump, history has to be asked what was decided.
    pub fn follow_jump(&mut self, session: &Session) {
        self.count_errors(session);
        self.inspect(session, self.inspected());
    }

    pub fn count_errors(&mut self, session: &Session) {
        self.errors = session.game.journal.borrow().reports().map(|report| report.count).sum();
    }

    /// Traces no more than is needed.
    fn trace(&self, session: &Session) {
        session.game.tracing.set(match (self.inspected(), self.breakpoints.is_empty()) {
            (None, true) => Tracing::Off,
            (None, false) => Tracing::All,
            (Some(actor), true) => Tracing::Only(actor),
            (Some(actor), false) => Tracing::AllAnd(actor),
        });
    }
}

/// A breakpoint on an option that no brain has would never be hit.
fn check_options(session: &Session, path: &str) -> Result<(), Diagnostic> {
    let mut known = KnownOptions::default();
    known.names.insert(ON_ERRORS.into());
    for packs in [session.latest(), session.loaded()] {
        packs.with_hosts(|host| known.add_all(host));
    }
    known.check(path).or_else(|problem| if problem.is_warning { Ok(()) } else { Err(problem) })
}
