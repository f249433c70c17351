//! Plays without a screen.

use super::{Keys, Session};
use crate::diagnostic::Diagnostic;
use crate::sim::Pause;

/// A run of some turns, with keys for the player or else with its own brain.
pub struct Run<K: Iterator<Item = char>> {
    last_turn: u32,
    typed: Option<std::iter::Peekable<K>>,
    keys: Keys,
}

pub enum Stop {
    /// A key that the game does not have.
    UnknownKey(Diagnostic),
    /// Time or memory ran out. The game is at its last pause.
    Halt(Diagnostic),
}

impl<K: Iterator<Item = char>> Run<K> {
    pub fn new(session: &Session, turns: u32, keys: Option<K>) -> Run<K> {
        let last_turn = session.game.world().state.turn.saturating_add(turns);
        Run { last_turn, typed: keys.map(Iterator::peekable), keys: Keys::default() }
    }

    /// Plays to the next pause, and says whether it did. It is over when its turns or keys are, or the game is.
    pub fn step(&mut self, session: &mut Session) -> Result<bool, Stop> {
        session.set_manned(self.typed.is_some()).map_err(Stop::Halt)?;
        loop {
            let world = session.game.world();
            let is_out_of_keys = self.typed.as_mut().is_some_and(|typed| typed.peek().is_none());
            let is_out_of_turns = world.state.turn >= self.last_turn && !world.state.is_mid_turn();
            let action = match session.game.pause() {
                Pause::Over => return Ok(false),
                _ if is_out_of_keys || is_out_of_turns => return Ok(false),
                Pause::BetweenTurns => None,
                Pause::ForHuman => {
                    let key = self.typed.as_mut().and_then(Iterator::next).unwrap_or('.');
                    let is_known = self.keys.knows(&world, key) || key.is_whitespace();
                    match self.keys.press(&world, key) {
                        Ok(Some(action)) => Some(action),
                        Err(why) if !is_known => return Err(Stop::UnknownKey(Diagnostic::new(why))),
                        _ => continue,
                    }
                }
            };
            drop(world);
            let played = match action {
                Some(action) => session.submit(action),
                None => session.advance(),
            };
            return played.map(|_| true).map_err(Stop::Halt);
        }
    }
}
