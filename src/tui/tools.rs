//! The modder's tools: breakpoints, what changed, loops and capture.

use super::app::App;
use crate::session::Change;
use crate::sim::Decision;

/// How far back "what changed" and the search for loops look.
const RECENT_TURNS: u32 = 200;

#[derive(Default)]
pub struct Tools {
    /// Names or paths of options, and perhaps "error".
    pub breakpoints: Vec<String>,
    /// The place that Enter would go to.
    pub offer: Option<Change>,
}

impl App {
    pub fn toggle_breakpoint(&mut self, path: String) {
        let breakpoints = &mut self.tools.breakpoints;
        match breakpoints.iter().position(|other| *other == path) {
            Some(at) => drop(breakpoints.remove(at)),
            None => breakpoints.push(path),
        }
        let list = if breakpoints.is_empty() { "none".into() } else { breakpoints.join(", ") };
        self.tell(format!("Breakpoints: {list}"));
        self.trace();
    }

    pub fn go_to(&mut self, pause: usize) {
        (self.clock.is_paused, self.keys.question) = (true, None);
        self.drive(|session| session.seek(pause));
    }

    pub fn check_breakpoints(&mut self, decisions: &[Decision], has_erred: bool) {
        let breakpoints = &self.tools.breakpoints;
        let on_errors = has_erred && breakpoints.iter().any(|name| name == "error");
        let is_hit = |decision: &&Decision| {
            breakpoints.iter().any(|path| decision.has_chosen(path)) || on_errors && decision.has_erred()
        };
        match decisions.iter().find(is_hit) {
            Some(hit) => {
                self.tell(format!(
                    "Break: turn {}, {} {}: {}",
                    hit.turn,
                    hit.kind.bare(),
                    hit.actor,
                    hit.choice()
                ));
                if self.inspected() != Some(hit.actor) {
                    self.inspect(Some(hit.actor));
                }
            }
            None if on_errors => self.tell("Break: a script failed."),
            None => return,
        }
        self.clock.is_paused = true;
    }

    fn recently(&self) -> usize {
        self.session.history.end_of_turn(self.session.game.world().state.turn.saturating_sub(RECENT_TURNS))
    }

    pub fn show_what_changed(&mut self) {
        self.clock.is_paused = true;
        let start = if self.session.game.world().state.turn <= RECENT_TURNS { 0 } else { self.recently() };
        match self.session.what_changed(start, self.session.latest()) {
            Ok(Some(change)) => {
                self.tell(format!("{change}. Enter goes there."));
                self.tools.offer = Some(change);
            }
            Ok(None) => self.tell(format!("Nothing in the last {RECENT_TURNS} turns would have changed.")),
            Err(problem) => self.tell(problem.to_string()),
        }
    }

    pub fn take_offer(&mut self, change: &Change) {
        self.go_to(change.at);
        self.inspect(change.actor());
        self.tell("This is just before. ] shows what happened, and Enter plays on anew.");
    }

    pub fn find_loops(&mut self) {
        match self.session.loops(self.recently()).as_deref() {
            Ok([]) => {
                self.tell(format!("No creature was caught in a loop in the last {RECENT_TURNS} turns."))
            }
            Ok(loops) => {
                let next =
                    loops.iter().find(|found| Some(found.actor) > self.inspected()).unwrap_or(&loops[0]);
                self.clock.is_paused = true;
                self.inspect(Some(next.actor));
                self.tell(next.to_string());
            }
            Err(problem) => self.tell(problem.to_string()),
        }
    }

    pub fn capture(&mut self) {
        let written = self.session.capture(self.inspected());
        self.tell(written.map_or_else(
            |problem| problem.to_string(),
            |path| format!("Wrote the scenario {}", path.display()),
        ));
    }
}
