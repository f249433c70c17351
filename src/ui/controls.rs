//! Turns keys into the player's actions, with a screen or without one.

use std::sync::Arc;

use super::picker::{Picked, Picker};
use crate::defs::{Binding, Fact, GameDef, Key, Prompt};
use crate::diagnostic::Diagnostic;
use crate::session::Session;
use crate::sim::{Action, Aim, Filter, Pause, Question, QuestionForm, World};

/// Whether others must act before a human can.
fn is_human_waiting(session: &Session) -> bool {
    let game = &session.game;
    game.has_human_control() && game.world().player().is_some() && game.pause() == Pause::BetweenTurns
}

/// Plays on to the human's next decision, unless `is_late` says to stop first. It does not wait for a player that has
/// no speed, who might never decide again.
pub fn advance_to_human(session: &mut Session, is_late: impl Fn() -> bool) -> Result<(), Diagnostic> {
    let has_speed = |world: &World| world.player().is_some_and(|player| world.speed(player) > 0);
    while is_human_waiting(session) && has_speed(&session.game.world()) && !is_late() {
        session.advance()?;
    }
    Ok(())
}

/// What a key has led to.
pub enum Response {
    Ready(Action),
    Asking(Box<ActionPrompt>),
    Cancelled,
    /// There can be no action, and why.
    Impossible(&'static str),
}

/// What a key does by the game's own word. One that binds `left` gets `h` too, but not the other way round.
pub fn binding(game: &GameDef, key: Key) -> Option<&Binding> {
    game.keys.get(&key).or(game.keys.get(&key.usual()))
}

/// Begins an action, if the key means one. The game's own keys come before the usual ones.
pub fn begin(world: &World, key: Key) -> Option<Response> {
    let (action, prompts) = match binding(world.game(), key) {
        Some(binding) => {
            (Action { name: binding.action, args: binding.args[..].into() }, binding.prompts.clone())
        }
        None if key.usual() == Key::Char('.') => (Action::wait(), vec![]),
        None => (Action::step(key.direction()?), vec![]),
    };
    Some(ask(world, action, prompts))
}

fn ask(world: &World, action: Action, mut prompts: Vec<Prompt>) -> Response {
    let form = match prompts.first() {
        None => return Response::Ready(action),
        Some(_) if world.player().is_none() => return Response::Cancelled,
        Some(Prompt::Direction) => QuestionForm::Direction,
        Some(Prompt::Cell) => QuestionForm::Cell(Aim::default()),
        Some(Prompt::Actor) => QuestionForm::Actor(Aim::default(), Filter::Any),
        Some(Prompt::Item) => QuestionForm::Item(Filter::Any),
    };
    let picker = Picker::new(world, Arc::new(Question::new(action.name.bare().into(), form)));
    match picker.impossibility() {
        Some(why) => Response::Impossible(why),
        None => Response::Asking(Box::new(ActionPrompt { action, picker, later: prompts.split_off(1) })),
    }
}

/// An action that still needs arguments from the player.
pub struct ActionPrompt {
    action: Action,
    pub picker: Picker,
    later: Vec<Prompt>,
}

impl ActionPrompt {
    /// Goes on from what its picker has made of a key or a click.
    pub fn proceed(mut self: Box<Self>, world: &World, picked: Picked) -> Response {
        match picked {
            Picked::Answer(Fact::Nil) => Response::Cancelled,
            Picked::Answer(argument) => {
                self.action.args.push(argument);
                ask(world, self.action, self.later)
            }
            Picked::Pending(_) | Picked::Unused => Response::Asking(self),
        }
    }
}
