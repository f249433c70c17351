use std::path::PathBuf;

use clap::Args;

use super::failure::{CliResult, Failure};
use super::output::{complain, note, say, say_all, say_json};
use super::replay::replayed;
use super::shared::SharedArgs;
use crate::defs::Id;
use crate::diagnostic::{Diagnostic, listing};
use crate::session::Session;
use crate::sim::Tracing;
use crate::ui::ActorQuery;
use crate::view::why;

/// Explain why an actor made a decision in a recording
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind why game.rec --actor 3 --turn 212")]
pub struct WhyArgs {
    /// A file that --record wrote
    file: PathBuf,
    /// The actor's id, as the inspector and `wyrmind run --json` show it. A kind or a name works too, if only one actor has it
    #[arg(long, value_name = "ID")]
    actor: String,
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
        let (actor, mut decisions) = (self.find_actor(&mut session, [start, end])?, vec![]);
        session.rerun(start, end, Tracing::Only(actor), |_, decision| decisions.push(decision))?;
        session.seek(end)?;
        if decisions.is_empty() {
            decisions.extend(session.last_decision(actor));
        }
        session.removal(actor).into_iter().for_each(|removal| note(format!("{removal}.")));
        if decisions.is_empty() {
            let none = format!("actor {actor} made no decision in turn {} or shortly before", self.turn);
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

    /// A word must mean one actor, at the first of these pauses where it means any.
    fn find_actor(&self, session: &mut Session, pauses: [usize; 2]) -> CliResult<Id> {
        if let Ok(id) = self.actor.trim_start_matches('#').parse() {
            return Ok(id);
        }
        let (word, turn) = (&self.actor, self.turn);
        for pause in pauses {
            session.seek(pause)?;
            let world = session.game.world();
            let query = ActorQuery::parse(&world, word).map_err(Failure::Usage)?;
            let ids = Vec::from_iter(query.on_level(&world).map(|actor| actor.id));
            match ids[..] {
                [] => {}
                [id] => return Ok(id),
                _ => {
                    let ids = Vec::from_iter(ids.iter().map(Id::to_string));
                    let several =
                        Diagnostic::new(format!("`{word}` means {} actors in turn {turn}", ids.len()));
                    return Err(Failure::Usage(several.help(format!("give an id: {}", listing(&ids, "or")))));
                }
            }
        }
        Err(Failure::usage(format!("there is no `{word}` on the level in turn {turn}")))
    }
}
