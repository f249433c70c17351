//! Plays by keys with nothing to show: for `run --keys`, scenarios and programs that embed the engine.

use std::iter::Peekable;

use super::controls::{self, ActionPrompt, Response};
use crate::diagnostic::Diagnostic;
use crate::session::Session;
use crate::sim::{Pause, World};

/// Takes the game's keys, and keeps any question that is open between them.
#[derive(Default)]
pub struct Keyboard(Option<ActionPrompt>);

impl Keyboard {
    /// Plays on to the player's next decision, and presses a key. It fails if the key can lead to no action.
    pub fn press(&mut self, session: &mut Session, key: char) -> Result<(), Diagnostic> {
        session.set_human_control(true)?;
        controls::advance_to_human(session, || false)?;
        if session.game.pause() != Pause::ForInput {
            return Ok(());
        }
        let response = self.read(&session.game.world(), key)?;
        match response {
            Some(Response::Ready(action)) => session.submit(action).map(drop),
            Some(Response::Impossible(why)) => Err(Diagnostic::new(why)),
            _ => Ok(()),
        }
    }

    /// What a key has led to, unless that is a question. It fails if the game has no such key.
    fn read(&mut self, world: &World, key: char) -> Result<Option<Response>, Diagnostic> {
        let response = match self.0.take() {
            Some(prompt) => prompt.press(world, key.into()),
            None => controls::begin(world, key.into())
                .ok_or_else(|| Diagnostic::new(format!("the key {key:?} does nothing in this game")))?,
        };
        let Response::Asking(prompt) = response else { return Ok(Some(response)) };
        self.0 = Some(prompt);
        Ok(None)
    }
}

/// A run of some turns, with keys for the player or else with its own brain.
pub struct Playthrough<K: Iterator<Item = char>> {
    last_turn: u32,
    typed: Option<Peekable<K>>,
    keyboard: Keyboard,
}

pub enum Halted {
    /// A key that the game does not have.
    UnknownKey(Diagnostic),
    /// Time or memory ran out. The game is at its last pause.
    Halt(Diagnostic),
}

impl<K: Iterator<Item = char>> Playthrough<K> {
    pub fn new(session: &Session, turns: u32, keys: Option<K>) -> Playthrough<K> {
        let last_turn = session.game.world().state.turn.saturating_add(turns);
        Playthrough { last_turn, typed: keys.map(Iterator::peekable), keyboard: Keyboard::default() }
    }

    /// Plays to the next pause, and says whether it did. It is over when its turns or keys are, or the game is.
    pub fn step(&mut self, session: &mut Session) -> Result<bool, Halted> {
        session.set_human_control(self.typed.is_some()).map_err(Halted::Halt)?;
        let is_out_of_keys = self.typed.as_mut().is_some_and(|typed| typed.peek().is_none());
        let is_out_of_turns = {
            let state = &session.game.world().state;
            state.turn >= self.last_turn && !state.is_mid_turn()
        };
        match session.game.pause() {
            Pause::Over => Ok(false),
            _ if is_out_of_keys || is_out_of_turns => Ok(false),
            Pause::BetweenTurns => session.advance().map(|_| true).map_err(Halted::Halt),
            Pause::ForInput => self.decide(session),
        }
    }

    /// Presses keys until they make an action, and says whether they did.
    fn decide(&mut self, session: &mut Session) -> Result<bool, Halted> {
        for key in self.typed.iter_mut().flatten() {
            let response = self.keyboard.read(&session.game.world(), key);
            match response {
                Ok(Some(Response::Ready(action))) => {
                    return session.submit(action).map(|_| true).map_err(Halted::Halt);
                }
                Err(problem) if !key.is_whitespace() => return Err(Halted::UnknownKey(problem)),
                _ => {}
            }
        }
        Ok(false)
    }
}
