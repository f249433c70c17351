use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::output::{Failure, Outcome, complain, json_line, say};
use super::shared::Shared;
use super::sides::Sides;
use crate::diagnostic::cannot_write;
use crate::diagnostic::{Diagnostic, printable};
use crate::grid::Pos;
use crate::session::{self, Session, Stop};
use crate::sim::{Game, Thing, Tracing};
use crate::view::{self, Light};

/// Run a game without a screen
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind run dungeon --seed 7 --turns 200 --json --trace trace.jsonl")]
pub struct Run {
    game: String,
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
    #[command(flatten)]
    sides: Sides,
}

impl Run {
    pub fn run(self, shared: &Shared) -> Outcome {
        let (version, game) = self.sides.load(&mut shared.shelf()?, &self.game)?;
        let params = shared.params(&version.defs.games[game])?;
        let mut session = self.sides.start(version, game, shared.seed.unwrap_or(1), params)?;
        if self.keys.is_some() && session.game.world().state.player.is_none() {
            return Err(Failure::Usage(Diagnostic::new(format!(
                "`{game}` has no player for --keys to play"
            ))));
        }
        let halt = self.play(&mut session)?.err();

        let game = &session.game;
        let journal = game.journal.borrow();
        let mut errors: Vec<(&Diagnostic, u64)> =
            journal.reports().map(|report| (&report.problem, report.count)).collect();
        errors.extend(halt.iter().map(|halt| (halt, 1)));
        errors.iter().for_each(|(problem, _)| complain(problem));
        say(if self.json { json_line(&to_json(game, &errors)) } else { summary(game) })?;
        if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Plays to the end of the run. The inner error is a halt, which leaves the game at its last pause.
    fn play(&self, session: &mut Session) -> Outcome<Result<(), Diagnostic>> {
        let create = |path| {
            Ok::<_, Diagnostic>((BufWriter::new(File::create(path).map_err(cannot_write(path))?), path))
        };
        let mut trace = self.trace.as_deref().map(create).transpose()?;
        session.game.tracing.set(if trace.is_some() { Tracing::All } else { Tracing::Off });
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
            if let Some((file, path)) = &mut trace {
                let decisions = session.game.take_decisions();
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
