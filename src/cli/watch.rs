use clap::Args;

use super::failure::{CliResult, Failure};
use super::output::{complain, is_terminal, say, say_all};
use super::screen::ScreenArgs;
use super::shared::{SharedArgs, StartArgs};
use super::sides::Sides;
use super::versions::PackVersion;
use crate::diagnostic::Diagnostic;
use crate::session::Session;
use crate::sim::Pause;
use crate::ui::UiOptions;
use crate::view::{self, Light, why};

/// Watch one seed's game from a given turn, with brains playing every actor
///
/// Nothing is saved. If the output is not a terminal, the map of that turn is printed instead.
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind watch dungeon --seed 7 --turn 120 --inspect 1")]
pub struct WatchArgs {
    /// A game that `wyrmind list` shows
    game: String,
    /// Use this version of a pack: a folder, a zip or a git revision. Installed packs are then not loaded
    #[arg(long, value_name = "VERSION")]
    of: Option<String>,
    /// Start watching at the end of this turn
    #[arg(long, value_name = "N", default_value_t = 0)]
    turn: u32,
    /// Open the inspector on this actor
    #[arg(long, value_name = "ID")]
    inspect: Option<u32>,
    /// How many turns you can watch after --turn
    #[arg(long, value_name = "N", default_value_t = 300)]
    turns: u32,
    #[command(flatten)]
    sides: Sides,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl WatchArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let registry = match &self.of {
            Some(word) => PackVersion::find(word, None, shared)?.registry(&self.game, shared)?,
            None => shared.registry()?,
        };
        let start = StartArgs { game: Some(&self.game), save: None, sides: &self.sides };
        let mut session = shared.session(&registry, start, 1)?;
        session.loaded().host.halt_at_repeated_overruns();
        let mut halt = play_to(&mut session, self.turn).err();
        let (pause, turn) = (session.history.cursor(), session.game.world().state.turn);
        if turn < self.turn && halt.is_none() {
            return Err(Failure::usage(format!("this game ends in turn {turn}, before turn {}", self.turn)));
        }
        if !is_terminal() && !self.screen.web {
            self.print(&session, halt);
            return Ok(());
        }
        halt = halt.or_else(|| play_to(&mut session, turn.saturating_add(self.turns)).err());
        session.seek(pause)?;
        let (warnings, inspected) = (Vec::from_iter(halt), self.inspect);
        self.screen
            .open()?
            .spectate(session, UiOptions { warnings, inspected, is_paused: true, ..UiOptions::default() })
    }

    fn print(&self, session: &Session, halt: Option<Diagnostic>) {
        let world = session.game.world();
        say_all(view::lines(&world, Light::Full));
        if let Some(decision) = self.inspect.and_then(|actor| session.last_decision(actor)) {
            say(format!("{} {} at {}", decision.kind.bare(), decision.actor, decision.pos));
            say_all(why::text(&decision).lines());
        }
        say_all(world.state.metrics.iter().map(|(name, value)| format!("{name}: {value}")));
        let outcome =
            world.state.outcome.as_ref().map(|outcome| format!(", outcome {outcome}")).unwrap_or_default();
        say(format!("{}, seed {}, turn {}{outcome}", world.state.game, world.state.seed, world.state.turn));
        session.game.journal.borrow().reports().map(|report| &report.problem).chain(&halt).for_each(complain);
    }
}

fn play_to(session: &mut Session, turn: u32) -> Result<(), Diagnostic> {
    while session.game.world().state.turn < turn && session.game.pause() == Pause::BetweenTurns {
        session.advance()?;
    }
    Ok(())
}
