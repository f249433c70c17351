//! Turns keys into the player's actions, for the screen and for `--keys` alike.

use crate::defs::{Fact, Id, Prompt};
use crate::grid::Pos;
use crate::sim::{Action, Filter, Thing, World};

const ESCAPE: char = '\x1b';

/// The letter that does the same as a digit on the number pad.
fn letter(key: char) -> char {
    key.to_digit(10).and_then(|digit| "0bjnh.lyku".chars().nth(digit as usize)).unwrap_or(key)
}

pub fn direction(key: char) -> Option<Pos> {
    let cell = "ykuh.lbjn".find(letter(key))? as i32;
    Some(Pos::new(cell % 3 - 1, cell / 3 - 1)).filter(|&step| step != Pos::ZERO)
}

/// An action that still needs arguments from the player.
#[derive(Clone, Debug)]
pub struct Question {
    pub action: Action,
    /// What is asked now, and then what will be.
    pub prompts: Vec<Prompt>,
    pub cursor: Pos,
    /// The actors to pick from, nearest first, or the items.
    pub choices: Vec<Id>,
}

#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub question: Option<Question>,
}

impl Keys {
    /// Whether a key means anything to the game.
    pub fn knows(&self, world: &World, key: char) -> bool {
        self.question.is_some() || begin(world, key).is_some()
    }

    pub fn is_asking_for_item(&self) -> bool {
        self.question.as_ref().is_some_and(|question| question.prompts[0] == Prompt::Item)
    }

    /// Takes one key, and gives an action once it has all its arguments. An error says why there will be none.
    pub fn press(&mut self, world: &World, key: char) -> Result<Option<Action>, String> {
        let Some(player) = world.player() else { return Ok(None) };
        let Some(mut question) = self.question.take() else {
            let (action, prompts) =
                begin(world, key).ok_or_else(|| format!("the key {key:?} does nothing in this game"))?;
            return self.ask(world, player, action, prompts);
        };
        if key == ESCAPE {
            return Ok(None);
        }
        match question.answer(world, key) {
            Some(answer) => {
                question.action.args.push(answer);
                self.ask(world, player, question.action, question.prompts.split_off(1))
            }
            None => {
                self.question = Some(question);
                Ok(None)
            }
        }
    }

    fn ask(
        &mut self,
        world: &World,
        player: &Thing,
        action: Action,
        prompts: Vec<Prompt>,
    ) -> Result<Option<Action>, String> {
        let Some(&prompt) = prompts.first() else { return Ok(Some(action)) };
        let mut choices = player.items.to_vec();
        if prompt != Prompt::Item {
            let seen = world.see(player, Filter::Any, None).into_iter().filter_map(|id| world.here(id));
            let mut actors: Vec<&Thing> = seen.filter(|thing| !world.kind(thing).is_item).collect();
            actors.sort_by_key(|actor| world.matches(actor, Filter::Ally, Some(player)));
            choices = actors.iter().map(|actor| actor.id).collect();
        }
        let cursor = match (prompt, choices.first().and_then(|&first| world.here(first))) {
            (Prompt::Item, None) => return Err("you are carrying nothing".into()),
            (Prompt::Actor, None) => return Err("there is nobody in sight".into()),
            (Prompt::Actor, Some(nearest)) => world.pos(nearest),
            _ => world.pos(player),
        };
        self.question = Some(Question { action, prompts, cursor, choices });
        Ok(None)
    }
}

impl Question {
    /// The keys that pick items, in order.
    pub fn item_keys() -> impl Iterator<Item = char> {
        ('a'..='z').chain('A'..='Z')
    }

    fn answer(&mut self, world: &World, key: char) -> Option<Fact> {
        let at = |id: &Id| world.here(*id).map(|thing| world.pos(thing));
        let under_cursor = self.choices.iter().position(|id| at(id) == Some(self.cursor));
        match (self.prompts[0], letter(key)) {
            (Prompt::Direction, _) => return direction(key).map(Fact::Pos),
            (Prompt::Item, _) => {
                return Question::item_keys()
                    .zip(&self.choices)
                    .find(|it| it.0 == key)
                    .map(|it| Fact::Thing(*it.1));
            }
            (Prompt::Cell, '.' | '\n') => return Some(Fact::Pos(self.cursor)),
            (Prompt::Actor, '.' | '\n') => return under_cursor.map(|index| Fact::Thing(self.choices[index])),
            (_, '\t' | ' ') => {
                let next = self.choices.iter().cycle().nth(under_cursor.map_or(0, |index| index + 1));
                self.cursor = next.and_then(at).unwrap_or(self.cursor);
            }
            _ => {
                self.cursor = direction(key)
                    .map(|step| self.cursor + step)
                    .filter(|&to| world.size().contains(to))
                    .unwrap_or(self.cursor)
            }
        }
        None
    }
}

/// What a key starts. The game's own keys come before the usual ones.
fn begin(world: &World, key: char) -> Option<(Action, Vec<Prompt>)> {
    let keys = &world.game().keys;
    match keys.get(&key).or(keys.get(&letter(key))) {
        Some(binding) => {
            Some((Action { name: binding.action, args: Default::default() }, binding.prompts.clone()))
        }
        None if letter(key) == '.' => Some((Action::wait(), vec![])),
        None => Some((Action::step(direction(key)?), vec![])),
    }
}
