use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::{CliResult, Failure};
use super::files::check_outputs;
use super::output::{complain, say, say_all};
use super::screen::ScreenArgs;
use super::shared::SharedArgs;
use crate::diagnostic::Diagnostic;
use crate::pack::Overrides;
use crate::session::{LoadedPacks, Replayed, Session, write_whole};
use crate::tui;
use crate::view::why;

/// Check a recording, watch it, or see how your edits would change it
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind run dungeon --turns 300 --record game.rec     # make a recording
  wyrmind replay game.rec --watch
  wyrmind replay game.rec --diff --pack my_pack")]
pub struct ReplayArgs {
    /// A file that --record wrote. It contains the packs that were played, so you do not need them
    file: PathBuf,
    /// Watch the recording. You can go to any turn and inspect creatures
    #[arg(long, conflicts_with = "diff")]
    watch: bool,
    /// Play the recorded inputs with your current packs, and print the first decision that differs
    ///
    /// The exit code is 1 if anything differs.
    #[arg(long, conflicts_with = "web")]
    diff: bool,
    /// Write the recording as an asciicast, which asciinema can play
    #[arg(long, value_name = "FILE", visible_alias = "asciicast", conflicts_with = "diff")]
    cast: Option<PathBuf>,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl ReplayArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        check_outputs(&self.cast, [&self.file])?;
        let Replayed { mut session, difference } = replayed(&self.file, shared, self.diff)?;
        let (turn, hash) = {
            let state = &session.game.world().state;
            (state.turn, state.hash())
        };
        if self.diff {
            session.take_notices().iter().for_each(complain);
            return diff(&session, shared);
        }
        if let Some(path) = &self.cast {
            let (cast, kept) = tui::asciicast(session)?;
            write_whole(path, cast.as_bytes())?;
            session = kept;
        }
        let is_watched = self.watch || self.screen.web;
        if is_watched {
            self.screen.open()?.watch(session)?;
        }
        match difference {
            None => say(format!("The recording is verified: turn {turn}, hash {hash:016x}")),
            Some((_, problem)) if is_watched || self.cast.is_some() => complain(&problem.warning()),
            Some((_, problem)) => return Err(problem.into()),
        }
        Ok(())
    }
}

/// A recording, played to its end.
pub fn replayed(file: &Path, shared: &SharedArgs, takes_settings: bool) -> CliResult<Replayed> {
    if shared.seed.is_some() || !takes_settings && !shared.settings.is_empty() {
        let problem = Diagnostic::new(
            "a recording has its own seed and params, so --seed and --set cannot change them",
        );
        return Err(Failure::Usage(problem.help(
            "to see what a value would change, use `replay --diff --set NAME=VALUE`. For a param, NAME is GAME.params.PARAM",
        )));
    }
    Ok(Session::replay(file)?)
}

fn diff(session: &Session, shared: &SharedArgs) -> CliResult {
    let mut registry = shared.registry()?;
    let recorded = &session.latest().packs;
    registry.keep(recorded.iter().map(|pack| &*pack.id));
    let mut packs = LoadedPacks::packs_for(&session.game.world().state, &registry)?;
    Overrides::of(recorded).attach(&mut packs);
    let loaded = shared.apply_to_packs(&LoadedPacks::build(packs)?)?;
    // A match loads all that it needs, or fails. In format 1 it also held packs that did not play.
    let is_match = !session.game.world().state.entrants.is_empty();
    if let Some(missing) = recorded.iter().find(|pack| !is_match && loaded.defs.scope(&pack.id).is_none()) {
        let problem =
            Diagnostic::new(format!("the recording has the pack `{}`, which is not loaded now", missing.id));
        return Err(problem.help("name it with --pack").into());
    }
    let Some(change) = session.what_changed(0, &loaded)? else {
        say("Nothing would have changed.");
        return Ok(());
    };
    say(&change);
    for (heading, decision) in [("Was", &change.was), ("Now", &change.now)] {
        decision
            .iter()
            .for_each(|decision| say_all(["", heading].into_iter().chain(why::text(decision).lines())));
    }
    Err(Failure::Reported)
}
