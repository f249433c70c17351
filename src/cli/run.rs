use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::output::{Failure, Outcome, complain, json_line, note, say};
use super::shared::{Origin, Shared};
use super::sides::Sides;
use crate::diagnostic::cannot_write;
use crate::diagnostic::{Diagnostic, printable};
use crate::grid::{Pos, Size};
use crate::script::Cost;
use crate::session::{self, Loop, LoopFinder, Session, Stop, write_whole};
use crate::sim::{Game, Thing, Tracing};
use crate::tui;
use crate::view::{self, Light};

const SCREENSHOT: Size = Size::new(110, 32);

/// Run a game without a screen
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind run dungeon --seed 7 --turns 200 --json --trace trace.jsonl")]
pub struct Run {
    #[arg(required_unless_present = "load")]
    game: Option<String>,
    /// Stop after this many turns, if the game has not ended
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    turns: u32,
    /// Play the player with these keys, and stop when they run out. Without them its own brain plays
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    keys: Option<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a line of JSON for each decision
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Save the game at the end of the run
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Record the run, for `replay` and `why`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Report creatures that oscillate or are stuck, and fail if there are any
    #[arg(long)]
    loops: bool,
    /// Show calls, steps and time by script and option
    #[arg(long)]
    profile: bool,
    /// Write the screen at the end of the run as an SVG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Open the inspector on this actor in the screenshot
    #[arg(long, value_name = "ID", requires = "screenshot")]
    inspect: Option<u32>,
    #[command(flatten)]
    sides: Sides,
}

impl Run {
    pub fn run(self, shared: &Shared) -> Outcome {
        let origin = Origin { game: self.game.as_deref(), save: self.load.as_deref(), sides: &self.sides };
        let mut session = shared.session(&shared.shelf()?, origin, 1)?;
        let game = session.game.world().state.game;
        if self.keys.is_some() && session.game.world().state.player.is_none() {
            return Err(Failure::Usage(Diagnostic::new(format!(
                "`{game}` has no player for --keys to play"
            ))));
        }
        if self.record.is_some() {
            session.history.keep_hashes();
        } else if self.inspect.is_none() {
            session.history.keep_little();
        }
        if self.profile {
            session.version().host.start_profile();
        }
        let mut finder = LoopFinder::default();
        let halt = self.play(&mut session, &mut finder)?.err();
        self.save.iter().try_for_each(|path| session.save(path))?;
        self.record.iter().try_for_each(|path| session.write_recording(path))?;

        let journal = session.game.journal.borrow().clone();
        let mut errors: Vec<_> = journal.reports().map(|report| (&report.problem, report.count)).collect();
        errors.extend(halt.iter().map(|halt| (halt, 1)));
        errors.iter().for_each(|(problem, _)| complain(problem));
        finder.found().for_each(|found| complain(&found.diagnostic()));
        let mut result = if self.json { to_json(&session.game, &errors) } else { Value::Null };
        if self.loops {
            let entry = |it: &Loop| json!({ "actor": it.actor, "kind": it.kind, "turn": it.turn, "pos": it.at, "stuck": it.is_stuck, "options": it.options });
            result["loops"] = finder.found().map(entry).collect();
        }
        if self.profile {
            result["profile"] = profile(&session);
        }
        say(if self.json { json_line(&result) } else { summary(&session.game) })?;
        if let Some(path) = &self.screenshot {
            write_whole(path, tui::screenshot(session, SCREENSHOT, self.inspect).svg().as_bytes())?;
        }
        if errors.is_empty() && finder.found().next().is_none() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Plays to the end of the run. The inner error is a halt, which leaves the game at its last pause.
    fn play(&self, session: &mut Session, finder: &mut LoopFinder) -> Outcome<Result<(), Diagnostic>> {
        let create = |path| {
            Ok::<_, Diagnostic>((BufWriter::new(File::create(path).map_err(cannot_write(path))?), path))
        };
        let mut trace = self.trace.as_deref().map(create).transpose()?;
        session.game.tracing.set(if trace.is_some() || self.loops { Tracing::All } else { Tracing::Off });
        let mut run = session::Run::new(session, self.turns, self.keys.as_deref().map(str::chars));
        let outcome = loop {
            match run.step(session) {
                Ok(true) => {}
                Ok(false) => break Ok(()),
                Err(Stop::Halt(halt)) => break Err(halt),
                Err(Stop::UnknownKey(problem)) => return Err(Failure::Usage(problem)),
            }
            // Keys cannot run out once there is nobody to press them.
            let has_lost_player = self.keys.is_some() && session.game.world().player().is_none();
            let decisions = session.game.take_decisions();
            decisions.iter().filter(|_| self.loops).for_each(|decision| drop(finder.notice(decision)));
            if let Some((file, path)) = &mut trace {
                let mut lines = decisions.iter().map(|decision| json_line(&decision.to_json()));
                lines.try_for_each(|line| writeln!(file, "{line}")).map_err(cannot_write(path))?;
            }
            if has_lost_player {
                break Ok(());
            }
        };
        trace.map_or(Ok(()), |(mut file, path)| file.flush().map_err(cannot_write(path)))?;
        Ok(outcome)
    }
}

/// Prints the profile as a table on stderr, and gives it as JSON.
fn profile(session: &Session) -> Value {
    note(format!("{:>10} {:>12} {:>10}", "calls", "steps", "ms"));
    let row = |name: &str, indent: usize, Cost { calls, steps, time }: Cost| {
        let ms = time.as_secs_f64() * 1e3;
        note(format!("{calls:>10} {steps:>12} {ms:>10.2}  {:indent$}{}", "", printable(name)));
        json!({ "name": name, "calls": calls, "steps": steps, "ms": ms })
    };
    let entries = session.version().host.profile().into_iter().map(|entry| {
        let mut script = row(entry.script.as_str(), 0, entry.cost);
        script["options"] = entry
            .options
            .iter()
            .map(|&(depth, name, cost)| row(name.as_str(), 2 * depth + 2, cost))
            .collect();
        script
    });
    entries.collect()
}

fn to_json(game: &Game, errors: &[(&Diagnostic, u64)]) -> Value {
    let (world, journal) = (game.world(), game.journal.borrow());
    let state = &world.state;
    let describe = |thing: &Thing| {
        let stats: Value =
            world.stats(thing).into_iter().map(|(name, value)| (name.as_str(), value.to_json())).collect();
        let mut entry =
            json!({ "id": thing.id, "kind": thing.kind, "pos": world.pos(thing), "stats": stats });
        thing.holder.into_iter().for_each(|holder| entry["holder"] = json!(holder));
        entry
    };
    let things = |are_items: bool| {
        world
            .level()
            .things()
            .filter(|thing| world.kind(thing).is_item == are_items)
            .map(describe)
            .collect::<Value>()
    };
    let error = |(problem, count): &(&Diagnostic, u64)| {
        let mut error = problem.to_json();
        error["count"] = json!(count);
        error
    };
    let number = |value: &f64| crate::defs::Fact::number(*value).to_json();
    json!({
        "game": state.game,
        "seed": state.seed,
        "turn": state.turn,
        "outcome": state.outcome,
        "hash": format!("{:016x}", state.hash()),
        "decisions": journal.decisions,
        "level": world.level().name,
        "map": view::draw(&world, Pos::ZERO, world.size(), Light::Terrain).lines(),
        "actors": things(false),
        "items": things(true),
        "metrics": state.metrics.iter().map(|(name, value)| (&**name, number(value))).collect::<Value>(),
        "messages": journal.messages.iter().map(|it| json!({ "turn": it.turn, "text": it.text })).collect::<Value>(),
        "errors": errors.iter().map(error).collect::<Value>(),
        "packs": world.defs.packs.iter().map(|pack| pack.to_json()).collect::<Value>(),
    })
}

/// The map, the last messages and a line of figures.
fn summary(game: &Game) -> String {
    const MESSAGES: usize = 20;
    let (world, journal) = (game.world(), game.journal.borrow());
    let state = &world.state;
    let mut lines = view::draw(&world, Pos::ZERO, world.size(), Light::Full).lines();
    let messages = journal.messages.iter().skip(journal.messages.len().saturating_sub(MESSAGES));
    lines.extend(messages.map(|message| format!("{:>5}  {}", message.turn, message.text)));
    lines.extend(state.metrics.iter().map(|(name, value)| format!("{name}: {value}")));
    let outcome = state.outcome.as_ref().map(|outcome| format!(", outcome {outcome}")).unwrap_or_default();
    lines.push(format!(
        "{}, seed {}, turn {}{outcome}, hash {:016x}",
        state.game,
        state.seed,
        state.turn,
        state.hash()
    ));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}
