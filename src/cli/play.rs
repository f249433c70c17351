use std::path::PathBuf;

use clap::Args;

use super::failure::{CliResult, Failure};
use super::files::{claim_outputs, game_files, load_only};
use super::game_word::{default_game, game_named};
use super::output::say;
use super::screen::ScreenArgs;
use super::shared::{SharedArgs, StartArgs};
use super::sides::Sides;
use crate::diagnostic::Diagnostic;
use crate::pack::PackRegistry;
use crate::session::{FileLock, SaveSlot, random_seed};
use crate::ui::UiOptions;
use crate::view::Follow;

/// Play or watch a game. It reloads each time that you save a file of a pack
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind play dungeon --seed 7 --pack my_pack
  wyrmind play tomb --web")]
pub struct PlayArgs {
    /// The game's name, or a pack's folder or zip
    ///
    /// The default is the first game of the pack that you give with --pack, or of the pack in the current folder.
    /// With no such pack, it is dungeon.
    game: Option<String>,
    /// How the view follows the player: centre, lock, scroll, snap, border or border:N
    #[arg(long, value_name = "STYLE", default_value_t = Follow::DEFAULT)]
    viewport: Follow,
    /// Continue from this save
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Save to this file, and not in your home folder. It must be a new file, or the same file as --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Record the game in a new file, for `wyrmind replay` and `wyrmind why`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    sides: Sides,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl PlayArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let mut registry = shared.registry()?;
        let name = match &self.game {
            Some(word) => game_named(word, self.load.is_some(), &mut registry)?,
            None => self.load.is_none().then(|| default_game(&registry)),
        };
        let session = shared.session(
            &registry,
            StartArgs { game: name.as_deref(), save: self.load.as_deref(), sides: &self.sides },
            random_seed(),
        )?;
        let screen = self.screen.open()?;
        let _locks = self.claim_files()?;

        let (game, home) = (session.game.world().state.game, PackRegistry::home());
        let has_choice = self.game.is_none()
            || SaveSlot::list(home.as_deref()).iter().any(|save| save.game == game.as_str());
        let opens_menu = has_choice
            && self.sides.is_empty()
            && shared.seed.is_none()
            && self.load.is_none()
            && self.record.is_none();
        registry.watch(&session.latest().packs);
        let options = UiOptions {
            registry: Some(registry),
            home,
            follow: self.viewport,
            opens_menu,
            save: self.save,
            record: self.record,
            ..UiOptions::default()
        };
        let ending = screen.play(session, options);
        let state = &ending.session.game.world().state;
        let outcome = state.outcome.as_ref().map(|outcome| format!(": {outcome}")).unwrap_or_default();
        say(format!("{}, seed {}, turn {}{outcome}", state.game, state.seed, state.turn));
        ending.news.iter().for_each(say);
        if ending.problems.has_errors() { Err(ending.problems.into()) } else { Ok(()) }
    }

    /// Running yesterday's command again must not put a new game in the place of yesterday's.
    fn claim_files(&self) -> CliResult<Vec<FileLock>> {
        let load_only = load_only(&self.load, &self.save);
        let locks = claim_outputs(game_files(&self.save, &self.record), load_only)?;
        let is_resumed = self.load.is_some() && load_only.is_none();
        let is_taken = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let save = self.save.as_ref().filter(|_| !is_resumed).filter(is_taken);
        let save = save.map(|path| {
            (path, "to continue that save, also give it to --load. Otherwise, choose another name")
        });
        let record = self.record.as_ref().filter(is_taken).map(|path| (path, "choose another name"));
        let Some((path, help)) = save.or(record) else { return Ok(locks) };
        let problem = format!("{} exists already, and this game would replace it", path.display());
        Err(Failure::Usage(Diagnostic::new(problem).help(help)))
    }
}
