//! How a run ended, as text and as JSON.

use serde_json::{Value, json};

use crate::cli::load::pack_list;
use crate::defs::Fact;
use crate::diagnostic::Diagnostic;
use crate::session::Loop;
use crate::sim::{Simulation, Thing, can_end};
use crate::view::{self, Light};

pub fn loop_to_json(Loop { actor, kind, turn, at, is_stuck, options, .. }: &Loop) -> Value {
    json!({ "actor": actor, "kind": kind, "turn": turn, "pos": at, "stuck": is_stuck, "options": options })
}

pub fn to_json(game: &Simulation, errors: &[(&Diagnostic, u64)]) -> Value {
    let (world, journal) = (game.world(), game.journal.borrow());
    let state = &world.state;
    let describe = |thing: &Thing| {
        let stats: Value =
            world.stats(thing).into_iter().map(|(name, value)| (name.as_str(), value.to_json())).collect();
        let mut entry = json!({
            "id": thing.id,
            "kind": thing.kind,
            "pos": world.pos(thing),
            "facing": thing.facing,
            "team": world.team(thing),
            "stats": stats,
        });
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
    let number = |value: &f64| Fact::number(*value).to_json();
    let rows = |cells: &[f64]| {
        let rows = cells.chunks(world.size().width as usize);
        rows.map(|row| row.iter().map(number).collect::<Value>()).collect::<Value>()
    };
    json!({
        "game": state.game,
        "seed": state.seed,
        "turn": state.turn,
        "outcome": state.outcome,
        "hash": format!("{:016x}", state.hash()),
        "decisions": journal.decisions,
        "level": world.level().name,
        "map": view::lines(&world, Light::Terrain),
        "actors": things(false),
        "items": things(true),
        "amounts": world.level().amounts.iter().map(|(name, cells)| (&**name, rows(cells))).collect::<Value>(),
        "metrics": state.metrics.iter().map(|(name, value)| (&**name, number(value))).collect::<Value>(),
        "messages": journal.messages.iter().map(|it| json!({ "turn": it.turn, "text": it.text.to_string() })).collect::<Value>(),
        "messages_dropped": journal.message_count.saturating_sub(journal.messages.len() as u64),
        "errors": errors.iter().map(error).collect::<Value>(),
        "packs": world.defs.packs.iter().map(|pack| pack.to_json()).collect::<Value>(),
    })
}

/// The map, the last messages, the packs and a line of figures.
pub fn summary(game: &Simulation, is_cut_off: bool) -> Vec<String> {
    const MESSAGES: usize = 20;
    let (world, journal) = (game.world(), game.journal.borrow());
    let state = &world.state;
    let mut lines = view::lines(&world, Light::Full);
    let messages = journal.messages.iter().skip(journal.messages.len().saturating_sub(MESSAGES));
    lines.extend(messages.map(|message| format!("{:>5}  {}", message.turn, message.text)));
    lines.extend(state.metrics.iter().map(|(name, value)| format!("{name}: {value}")));
    lines.push(pack_list(&world.defs));
    if is_cut_off && can_end(&world.defs, state.game) {
        lines.push(format!(
            "The game was cut off at turn {}, before its end. Use --turns to play longer.",
            state.turn
        ));
    }
    let outcome = state.outcome.as_ref().map(|outcome| format!(", outcome {outcome}")).unwrap_or_default();
    lines.push(format!(
        "{}, seed {}, turn {}{outcome}, hash {:016x}",
        state.game,
        state.seed,
        state.turn,
        state.hash()
    ));
    lines
}
