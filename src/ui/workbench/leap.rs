//! A jump through history that may take longer than a frame. The game stays where it is until the way is clear.

use crate::diagnostic::Diagnostic;
use crate::session::{Rerun, Session};
use crate::sim::Tracing;
use crate::ui::inspector::Inspector;

pub struct Leap {
    pub to: usize,
    /// The pause that was shown when it began. If the user goes elsewhere, it is given up.
    pub from: usize,
    /// The pause from which both the game and a new inspector get there quickly.
    base: usize,
    pub rerun: Rerun,
}

impl Leap {
    /// It goes on from an earlier one, if that is on the way.
    pub fn new(session: &Session, to: usize, earlier: Option<Leap>) -> Result<Leap, Diagnostic> {
        let history = &session.history;
        let base =
            history.end_of_turn(history.turn_at(to).saturating_sub(Inspector::look_back(session))).min(to);
        let on_the_way = earlier.map(|it| it.rerun).filter(|it| it.leads_to(history, base));
        let rerun = on_the_way.map_or_else(|| Rerun::before(history, base), Ok)?;
        Ok(Leap { to, from: history.cursor(), base, rerun })
    }

    pub fn is_ready(&self) -> bool {
        self.rerun.at() == self.base
    }

    pub fn work(&mut self, session: &Session) -> Result<(), Diagnostic> {
        self.rerun.step(&session.history, Tracing::Off).map(drop)
    }
}
