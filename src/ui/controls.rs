//! Turns keys into the player's actions, with a screen or without one.

use crate::defs::{Binding, Fact, GameDef, Id, Key, Prompt};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::session::Session;
use crate::sim::{Action, Filter, Pause, Thing, World};

/// The keys that pick items. A longer list has pages.
const ITEM_KEYS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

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
    Asking(ActionPrompt),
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
        Some(binding) => (Action { name: binding.action, args: Default::default() }, binding.prompts.clone()),
        None if key.usual() == Key::Char('.') => (Action::wait(), vec![]),
        None => (Action::step(key.direction()?), vec![]),
    };
    Some(ask(world, action, prompts))
}

fn ask(world: &World, action: Action, prompts: Vec<Prompt>) -> Response {
    let Some(&prompt) = prompts.first() else { return Response::Ready(action) };
    let Some(player) = world.player() else { return Response::Cancelled };
    let choices = if prompt == Prompt::Item { player.items.to_vec() } else { targets(world, player) };
    let cursor = match (prompt, choices.first().and_then(|&first| world.here(first))) {
        (Prompt::Item, None) => return Response::Impossible("you are carrying nothing"),
        (Prompt::Actor, None) => return Response::Impossible("there is nobody in sight"),
        (Prompt::Actor, Some(first)) => world.pos(first),
        _ => world.pos(player),
    };
    Response::Asking(ActionPrompt { action, prompts, cursor, choices, page: 0 })
}

/// The actors in sight: dangers, other enemies, bystanders and then allies, each nearest first.
fn targets(world: &World, player: &Thing) -> Vec<Id> {
    let seen = world.see(player, Filter::Any, None).into_iter().filter_map(|id| world.here(id));
    let mut actors: Vec<&Thing> = seen.filter(|thing| !world.kind(thing).is_item).collect();
    actors.sort_by_key(|actor| {
        let is = |filter| world.matches(actor, filter, Some(player));
        (is(Filter::Ally), !is(world.danger()), !is(Filter::Enemy))
    });
    actors.iter().map(|actor| actor.id).collect()
}

/// An action that still needs arguments from the player.
pub struct ActionPrompt {
    action: Action,
    /// What is asked now, and then what will be.
    prompts: Vec<Prompt>,
    cursor: Pos,
    /// The actors or the items to pick from.
    choices: Vec<Id>,
    page: usize,
}

impl ActionPrompt {
    pub fn action(&self) -> &Action {
        &self.action
    }

    pub fn wanted(&self) -> Prompt {
        self.prompts[0]
    }

    /// The cell that is aimed at, if one is.
    pub fn cursor(&self) -> Option<Pos> {
        matches!(self.wanted(), Prompt::Cell | Prompt::Actor).then_some(self.cursor)
    }

    /// The items on this page, each with its key.
    pub fn items(&self) -> impl Iterator<Item = (char, Id)> {
        let items =
            if self.wanted() == Prompt::Item { &self.choices[self.page * ITEM_KEYS.len()..] } else { &[] };
        ITEM_KEYS.chars().zip(items.iter().copied())
    }

    /// This page's number from 1, and how many there are.
    pub fn pages(&self) -> (usize, usize) {
        (self.page + 1, self.choices.len().div_ceil(ITEM_KEYS.len()))
    }

    pub fn press(mut self, world: &World, key: Key) -> Response {
        if key == Key::Escape {
            return Response::Cancelled;
        }
        let answer = match self.wanted() {
            Prompt::Direction => key.direction().map(Fact::Pos),
            Prompt::Item => self.pick_item(key),
            Prompt::Cell | Prompt::Actor => self.aim(world, key),
        };
        let Some(answer) = answer else { return Response::Asking(self) };
        self.action.args.push(answer);
        ask(world, self.action, self.prompts.split_off(1))
    }

    /// Aims at a cell and chooses it.
    pub fn click(self, world: &World, at: Pos) -> Response {
        match self.cursor() {
            Some(_) => ActionPrompt { cursor: at, ..self }.press(world, Key::Enter),
            None => Response::Asking(self),
        }
    }

    fn pick_item(&mut self, key: Key) -> Option<Fact> {
        let (_, pages) = self.pages();
        match key {
            Key::Tab | Key::Char(' ') | Key::Right | Key::PageDown => self.page = (self.page + 1) % pages,
            Key::Left | Key::PageUp => self.page = (self.page + pages - 1) % pages,
            _ => {}
        }
        self.items().find(|(letter, _)| Key::Char(*letter) == key).map(|(_, item)| Fact::Thing(item))
    }

    fn aim(&mut self, world: &World, key: Key) -> Option<Fact> {
        let at = |id: &Id| world.here(*id).map(|thing| world.pos(thing));
        let under_cursor = self.choices.iter().position(|id| at(id) == Some(self.cursor));
        let moved = match key.usual() {
            Key::Char('.') | Key::Enter if self.wanted() == Prompt::Cell => {
                return Some(Fact::Pos(self.cursor));
            }
            Key::Char('.') | Key::Enter => return under_cursor.map(|index| Fact::Thing(self.choices[index])),
            Key::Tab | Key::Char(' ') => {
                let later = self.choices.iter().cycle().skip(under_cursor.map_or(0, |index| index + 1));
                later.take(self.choices.len()).filter_map(at).find(|&cell| cell != self.cursor)
            }
            _ => key.direction().map(|step| self.cursor + step).filter(|&to| world.size().contains(to)),
        };
        self.cursor = moved.unwrap_or(self.cursor);
        None
    }
}
