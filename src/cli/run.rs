mod profile;
mod report;

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::Value;

use super::failure::{CliResult, Failure, verdict};
use super::files::{claim_outputs, game_files, load_only, svg};
use super::game_word::game_named;
use super::output::{complain, json_line, say_all, say_json};
use super::shared::{SharedArgs, StartArgs};
use super::sides::Sides;
use crate::diagnostic::{Diagnostic, Problems, cannot_write};
use crate::grid::Size;
use crate::script::Host;
use crate::session::{LoopFinder, Session, WholeFile, write_whole};
use crate::sim::{Decision, Tracing, default_turns};
use crate::tui;
use crate::ui::{Halted, Playthrough};

const ENDLESS_TURNS: u32 = 10_000;
const SCREENSHOT: Size = Size::new(110, 32);

/// Run a game without a screen, and print the result
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind run dungeon --turns 200
  wyrmind run dungeon --seed 7 --turns 200 --json --trace trace.jsonl")]
pub struct RunArgs {
    /// A game that `wyrmind list` shows, or a pack's folder or zip. With --load, you can leave it out
    #[arg(required_unless_present = "load")]
    game: Option<String>,
    /// Stop after this many turns [default: 100000, or 10000 for a game that has no end]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Press these keys for the player, and stop after the last one [default: the player's own brain plays]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    keys: Option<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write each decision to this file, as one line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Continue from this save
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Save the game at the end of the run
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Record the run, for `wyrmind replay` and `wyrmind why`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Report creatures that go back and forth or are stuck. The exit code is 1 if there are any
    #[arg(long)]
    loops: bool,
    /// Show which scripts, options, functions and lines use the most steps and time
    #[arg(long)]
    profile: bool,
    /// Write the screen at the end of the run as an SVG
    #[arg(long, value_name = "FILE", value_parser = svg)]
    screenshot: Option<PathBuf>,
    /// Open the inspector on this actor in the screenshot
    #[arg(long, value_name = "ID", requires = "screenshot")]
    inspect: Option<u32>,
    #[command(flatten)]
    sides: Sides,
}

impl RunArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let mut registry = shared.registry()?;
        let game = match &self.game {
            Some(word) => game_named(word, self.load.is_some(), &mut registry)?,
            None => None,
        };
        let origin = StartArgs { game: game.as_deref(), save: self.load.as_deref(), sides: &self.sides };
        let mut session = shared.session(&registry, origin, 1)?;
        session.take_notices().iter().for_each(complain);
        let game = session.game.world().state.game;
        if self.keys.is_some() && session.game.world().state.player.is_none() {
            return Err(Failure::usage(format!("`{game}` has no player, so --keys cannot be used")));
        }
        if self.record.is_some() {
            session.history.keep_hashes();
        } else if self.inspect.is_none() {
            session.history.keep_little();
        }
        session.loaded().host.halt_at_repeated_overruns();
        if self.profile {
            session.loaded().with_hosts(Host::start_profile);
        }
        let others = self.screenshot.iter().chain(&self.trace).map(|path| (path, None));
        let outputs = game_files(&self.save, &self.record).chain(others);
        let _locks = claim_outputs(outputs, load_only(&self.load, &self.save))?;
        let create = |path| WholeFile::create_log(path).map(BufWriter::new).map_err(cannot_write(path));
        let mut trace = self.trace.as_deref().map(create).transpose()?.map(Ok);
        let turns = self.turns.unwrap_or_else(|| default_turns(session.game.defs(), game, ENDLESS_TURNS));
        let last_turn = session.game.world().state.turn.saturating_add(turns);
        let mut finder = LoopFinder::default();
        let halt = self.play(&mut session, turns, |decision| {
            if self.loops {
                finder.notice(decision);
            }
            if let Some(Ok(file)) = &mut trace
                && let Err(error) = writeln!(file, "{}", json_line(&decision.to_json()))
            {
                trace = Some(Err(error));
            }
        })?;

        // A file that cannot be written costs neither the others nor the result.
        let mut unwritten = Problems::default();
        if let Some((file, path)) = trace.zip(self.trace.as_deref()) {
            unwritten.note(file.and_then(|file| file.into_inner()?.finish()).map_err(cannot_write(path)));
        }
        unwritten.note(self.save.iter().try_for_each(|path| session.save(path)));
        unwritten.note(self.record.iter().try_for_each(|path| session.write_recording(path)));
        let is_cut_off =
            session.game.world().state.outcome.is_none() && session.game.world().state.turn >= last_turn;
        let is_fine = self.report(&session, halt, is_cut_off, &finder);
        if let Some(path) = &self.screenshot {
            unwritten
                .note(write_whole(path, tui::screenshot(session, SCREENSHOT, self.inspect).svg().as_bytes()));
        }
        if unwritten.has_errors() { Err(unwritten.into()) } else { verdict(is_fine) }
    }

    /// Plays to the end of the run. Returns the halt that cut it short, if one did: the game is then at its last pause.
    fn play(
        &self,
        session: &mut Session,
        turns: u32,
        mut visit: impl FnMut(&Decision),
    ) -> CliResult<Option<Diagnostic>> {
        session.game.tracing.set(if self.trace.is_some() || self.loops {
            Tracing::All
        } else {
            Tracing::Off
        });
        let mut run = Playthrough::new(session, turns, self.keys.as_deref().map(str::chars));
        let halt = loop {
            match run.step(session) {
                Ok(true) => session.game.take_decisions().iter().for_each(&mut visit),
                Ok(false) => break None,
                Err(Halted::Halt(halt)) => break Some(halt),
                Err(Halted::UnknownKey(problem)) => {
                    // The key may have been meant for a question that a script failed to ask.
                    session.game.journal.borrow().reports().for_each(|report| complain(&report.problem));
                    return Err(Failure::Usage(problem));
                }
            }
            // Keys cannot run out once there is nobody to press them.
            if self.keys.is_some()
                && session.game.world().player().is_none()
                && session.game.question().is_none()
            {
                break None;
            }
        };
        let mut lost_keys = Problems::default();
        lost_keys.extend(run.questions.warnings());
        lost_keys.iter().for_each(complain);
        Ok(halt)
    }

    /// Prints the result, and says whether nothing went wrong.
    fn report(
        &self,
        session: &Session,
        halt: Option<Diagnostic>,
        is_cut_off: bool,
        finder: &LoopFinder,
    ) -> bool {
        let journal = session.game.journal.borrow();
        let mut errors: Vec<_> = journal.reports().map(|report| (&report.problem, report.count)).collect();
        errors.extend(halt.iter().map(|halt| (halt, 1)));
        errors.iter().for_each(|(problem, _)| complain(problem));
        finder.found().for_each(|found| complain(&found.diagnostic()));
        let mut result = if self.json { report::to_json(&session.game, &errors) } else { Value::Null };
        result["cut_off"] = is_cut_off.into();
        if self.loops {
            result["loops"] = finder.found().map(report::loop_to_json).collect();
        }
        if self.profile {
            result["profile"] = profile::scripts(session);
            result["line_profile"] = profile::functions(session);
        }
        if self.json {
            say_json(&result)
        } else {
            say_all(report::summary(&session.game, is_cut_off))
        }
        errors.is_empty() && finder.found().next().is_none()
    }
}
