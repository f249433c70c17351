use std::io::{IsTerminal, stdin, stdout};

use clap::Args;
use rand::TryRng;
use rand::rngs::SysRng;

use super::output::{Failure, Outcome, say};
use super::shared::Shared;
use super::sides::Sides;
use crate::diagnostic::{Diagnostic, printable};
use crate::pack::{Section, Shelf};
use crate::tui;
use crate::view::Follow;

const DEFAULT_GAME: &str = "dungeon";

/// Play or watch a game, reloading on every save
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind play dungeon --seed 7 --pack my_pack")]
pub struct Play {
    /// The game [default: the first of the pack that you named or are in, or else dungeon]
    game: Option<String>,
    /// How the view follows the player: centre, lock, scroll, snap, border or border:N
    #[arg(long, value_name = "STYLE", default_value_t = Follow::DEFAULT)]
    viewport: Follow,
    #[command(flatten)]
    sides: Sides,
}

impl Play {
    pub fn run(self, shared: &Shared) -> Outcome {
        let mut shelf = shared.shelf()?;
        let game = self.game.unwrap_or_else(|| default_game(&shelf));
        let (version, game) = self.sides.load(&mut shelf, &game)?;
        let params = shared.params(&version.defs.games[game])?;
        if !stdin().is_terminal() || !stdout().is_terminal() {
            let problem =
                Diagnostic::new("playing needs a terminal").help("`wyrmind run GAME` runs without one");
            return Err(Failure::Usage(problem));
        }
        // Six digits are enough for variety, and few enough to pass on.
        let seed = shared.seed.unwrap_or_else(|| SysRng.try_next_u64().unwrap_or(1) % 1_000_000);
        let mut session = self.sides.start(version, game, seed, params)?;
        let played = tui::play(&mut session, shelf, self.viewport);

        let state = &session.game.world().state;
        let outcome =
            state.outcome.as_ref().map(|outcome| format!(": {}", printable(outcome))).unwrap_or_default();
        say(format!("{}, seed {}, turn {}{outcome}", state.game, state.seed, state.turn))?;
        Ok(played?)
    }
}

fn default_game(shelf: &Shelf) -> String {
    let pack = shelf.last_named().and_then(|location| location.open().ok()).filter(|pack| pack.id != "base");
    let own = pack.and_then(|pack| Some(format!("{}:{}", pack.id, pack.names(&[Section::Games]).first()?)));
    own.unwrap_or_else(|| DEFAULT_GAME.into())
}
