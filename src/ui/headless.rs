//! Plays by keys with nothing to show: for `run --keys`, scenarios and programs that embed the engine.

use std::iter::Peekable;
use std::sync::Arc;

use super::controls::{self, ActionPrompt, Response};
use super::picker::{Picked, Picker};
use super::question_log::{KeyUse, QuestionLog};
use crate::defs::{Fact, Key};
use crate::diagnostic::Diagnostic;
use crate::session::{Input, Session};
use crate::sim::{Action, Pause, Simulation};

/// Takes the game's keys, and keeps any question that is open between them.
#[derive(Default)]
pub struct Keyboard {
    prompt: Option<Box<ActionPrompt>>,
    picker: Option<Picker>,
}

/// What a key has led to.
enum Keyed {
    Action(Action),
    Answer(Fact),
    /// It closes a page, and is then to be pressed again.
    PastPage,
    Impossible(&'static str),
    /// The open question has no use for it, for this reason.
    Refused(String),
    Nothing,
}

impl Keyed {
    fn use_by_question(&self) -> Option<KeyUse> {
        match self {
            Keyed::Answer(_) => Some(KeyUse::Answered),
            Keyed::Refused(reason) => Some(KeyUse::Refused(reason.clone())),
            Keyed::Nothing => Some(KeyUse::Taken),
            Keyed::Action(_) | Keyed::PastPage | Keyed::Impossible(_) => None,
        }
    }
}

impl Keyboard {
    /// Plays on to the player's next decision or question, and presses a key. It fails if the key can lead to no action.
    pub fn press(&mut self, session: &mut Session, key: char) -> Result<(), Diagnostic> {
        session.set_human_control(true)?;
        loop {
            controls::advance_to_human(session, || false)?;
            if !matches!(session.game.pause(), Pause::ForInput | Pause::ForAnswer) {
                return Ok(());
            }
            match self.read(&session.game, key)? {
                Keyed::Action(action) => return session.submit(action).map(drop),
                Keyed::Answer(value) => return session.answer(value).map(drop),
                Keyed::Impossible(why) => return Err(Diagnostic::new(why)),
                Keyed::Refused(_) | Keyed::Nothing => return Ok(()),
                Keyed::PastPage => _ = session.answer(Fact::Nil)?,
            }
        }
    }

    /// It fails if the game has no such key.
    fn read(&mut self, game: &Simulation, character: char) -> Result<Keyed, Diagnostic> {
        let (world, key) = (&game.world(), Key::from(character));
        if let Some(question) = game.question() {
            self.picker.take_if(|picker| !Arc::ptr_eq(picker.question(), &question));
            let picker = self.picker.get_or_insert_with(|| Picker::new(world, question));
            return Ok(match picker.press(world, key.into(), key) {
                Picked::Answer(value) => Keyed::Answer(value),
                Picked::Unused if picker.is_page() && controls::begin(world, key).is_some() => {
                    Keyed::PastPage
                }
                Picked::Unused if picker.is_page() => Keyed::Answer(Fact::Nil),
                Picked::Unused => Keyed::Refused("no answer has that key".into()),
                Picked::Pending(reason) => reason.map_or(Keyed::Nothing, Keyed::Refused),
            });
        }
        let response = match self.prompt.take() {
            Some(mut prompt) => {
                let picked = prompt.picker.press(world, key.into(), key);
                prompt.proceed(world, picked)
            }
            None => controls::begin(world, key)
                .ok_or_else(|| Diagnostic::new(format!("the key {character:?} does nothing in this game")))?,
        };
        Ok(match response {
            Response::Ready(action) => Keyed::Action(action),
            Response::Impossible(why) => Keyed::Impossible(why),
            Response::Cancelled => Keyed::Nothing,
            Response::Asking(prompt) => {
                self.prompt = Some(prompt);
                Keyed::Nothing
            }
        })
    }
}

/// A run of some turns, with keys for the player or else with its own brain.
pub struct Playthrough<K: Iterator<Item = char>> {
    last_turn: u32,
    typed: Option<Peekable<K>>,
    /// Whether it goes on after its keys: the player then waits, and questions get their default answers.
    outlasts_keys: bool,
    keyboard: Keyboard,
    pub questions: QuestionLog,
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
        let typed = keys.map(Iterator::peekable);
        let (keyboard, questions) = Default::default();
        Playthrough { last_turn, typed, outlasts_keys: false, keyboard, questions }
    }

    pub fn outlasting_keys(self, outlasts_keys: bool) -> Playthrough<K> {
        Playthrough { outlasts_keys, ..self }
    }

    /// Plays to the next pause, and says whether it did. It is over when its turns or keys are, or the game is.
    pub fn step(&mut self, session: &mut Session) -> Result<bool, Halted> {
        session.set_human_control(self.typed.is_some()).map_err(Halted::Halt)?;
        let is_out_of_keys = self.typed.as_mut().is_some_and(|typed| typed.peek().is_none());
        let is_out_of_turns = {
            let state = &session.game.world().state;
            state.turn >= self.last_turn && !state.is_mid_turn() && state.outcome.is_none()
        };
        let played = match session.game.pause() {
            Pause::Over => return Ok(false),
            _ if is_out_of_keys && !self.outlasts_keys || is_out_of_turns => return Ok(false),
            Pause::BetweenTurns => session.advance().map(drop),
            Pause::ForAnswer if is_out_of_keys => session.play(Input::Advance),
            Pause::ForInput | Pause::ForAnswer => return self.decide(session),
        };
        played.map(|()| true).map_err(Halted::Halt)
    }

    /// Presses keys until they make an action or an answer, and says whether the run goes on.
    fn decide(&mut self, session: &mut Session) -> Result<bool, Halted> {
        loop {
            let typed = self.typed.as_mut().and_then(|typed| typed.peek().copied());
            let Some(key) =
                typed.or((self.outlasts_keys && session.game.question().is_none()).then_some('.'))
            else {
                return Ok(self.outlasts_keys);
            };
            let keyed = self.keyboard.read(&session.game, key);
            if let Some(question) = session.game.question()
                && let Some(key_use) = keyed.as_ref().ok().and_then(Keyed::use_by_question)
            {
                self.questions.note(question, session.history.cursor(), key, key_use);
            }
            self.typed
                .iter_mut()
                .for_each(|typed| _ = typed.next_if(|_| !matches!(keyed, Ok(Keyed::PastPage))));
            let played = match keyed {
                Ok(Keyed::Action(action)) => session.submit(action),
                Ok(Keyed::Answer(value)) => session.answer(value),
                Ok(Keyed::PastPage) => session.answer(Fact::Nil),
                Err(problem) if !key.is_whitespace() => return Err(Halted::UnknownKey(problem)),
                _ => continue,
            };
            return played.map(|_| true).map_err(Halted::Halt);
        }
    }
}
