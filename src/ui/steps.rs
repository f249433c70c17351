//! What counts as one step through history.

use crate::session::{Input, Session};

/// The pause so many steps away. Where a human plays, only its decisions count.
pub fn pause_after(session: &Session, steps: isize) -> usize {
    let (history, game) = (&session.history, &session.game);
    let (from, is_human) =
        (history.cursor(), game.has_human_control() && game.world().state.player.is_some());
    let is_stop = |&at: &usize| match history.input(at) {
        Input::Act(_) | Input::Answer(_) => true,
        input => !is_human && matches!(input, Input::Advance),
    };
    match steps {
        ..=0 => (0..from).rev().filter(is_stop).take(steps.unsigned_abs()).last().unwrap_or(from),
        _ => (from + 1..history.end()).filter(is_stop).nth(steps.unsigned_abs() - 1).unwrap_or(history.end()),
    }
}
