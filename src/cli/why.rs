use std::path::PathBuf;

use clap::Args;

use super::failure::{CliResult, Failure};
use super::output::{complain, say, say_all, say_json};
use super::replay::replayed;
use super::shared::SharedArgs;
use crate::diagnostic::Diagnostic;
use crate::sim::Tracing;
use crate::view::why;

/// Explain why an actor made a decision in a recording
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind why game.rec --actor 3 --turn 212")]
pub struct WhyArgs {
    /// A file that --record wrote
    file: PathBuf,
    /// The actor's id, as the inspector and `wyrmind run --json` show it
    #[arg(long, value_name = "ID")]
    actor: u32,
    /// The turn. If the actor did not decide in this turn, its last earlier decision is shown
    #[arg(long, value_name = "N")]
    turn: u32,
    /// Print a line of JSON for each decision
    #[arg(long)]
    json: bool,
}

impl WhyArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let mut session = replayed(&self.file, shared, false)?.session;
        session.take_notices().iter().for_each(complain);
        let history = &session.history;
        let (first, last) = (history.turn_at(0), history.turn_at(history.end()));
        if !(first..=last).contains(&self.turn) {
            return Err(Failure::usage(format!(
                "the recording has turns {first} to {last}, not {}",
                self.turn
            )));
        }
        let (start, end) = (history.end_of_turn(self.turn.saturating_sub(1)), history.end_of_turn(self.turn));
        let mut decisions = vec![];
        session.rerun(start, end, Tracing::Only(self.actor), |_, decision| decisions.push(decision))?;
        if decisions.is_empty() {
            session.seek(end)?;
            decisions.extend(session.last_decision(self.actor));
        }
        if decisions.is_empty() {
            let none =
                format!("actor {} made no decision in turn {} or shortly before", self.actor, self.turn);
            return Err(Diagnostic::new(none)
                .help("`wyrmind run` with --json or --trace shows the actors' ids")
                .into());
        }
        for decision in &decisions {
            if self.json {
                say_json(&decision.to_json_in_full());
            } else {
                let brain = decision.brain.map_or("the human".into(), |brain| format!("the brain {brain}"));
                say(format!("{} {} at {}, by {brain}", decision.kind.bare(), decision.actor, decision.pos));
                say_all(why::text(decision).lines());
            }
        }
        Ok(())
    }
}
