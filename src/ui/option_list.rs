//! A question's options or the player's items, each with its key.

use std::ops::Range;

use crate::defs::{Fact, Key};
use crate::sim::{Question, QuestionForm, QuestionOption, Thing, World};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A list that has more options than there are letters has pages.
pub struct OptionList {
    options: Vec<QuestionOption>,
    highlighted: usize,
}

impl OptionList {
    pub fn new(world: &World, question: &Question) -> OptionList {
        let mut options = match (&question.form, world.player()) {
            (QuestionForm::Item(filter), Some(player)) => {
                let items = player.items.iter().filter_map(|&id| world.here(id));
                items
                    .filter(|item| world.matches(item, *filter, Some(player)))
                    .map(|item| of_item(world, item))
                    .collect()
            }
            _ => question.options().to_vec(),
        };
        let own: Vec<char> = options.iter().filter_map(|option| option.key).collect();
        for page in options.chunks_mut(LETTERS.len()) {
            let mut letters = LETTERS.chars().filter(|letter| !own.contains(letter));
            page.iter_mut().for_each(|option| option.key = option.key.or_else(|| letters.next()));
        }
        let default = question.default_answer();
        let highlighted = options.iter().position(|option| option.value == default).unwrap_or(0);
        OptionList { options, highlighted }
    }

    pub fn is_empty(&self) -> bool {
        self.options.is_empty()
    }

    pub fn is_all_disabled(&self) -> bool {
        !self.is_empty() && self.options.iter().all(|option| option.disabled.is_some())
    }

    pub fn get(&self, index: usize) -> Option<&QuestionOption> {
        self.options.get(index)
    }

    pub fn highlighted(&self) -> usize {
        self.highlighted
    }

    pub fn highlight(&mut self, index: usize) {
        self.highlighted = index.min(self.options.len().saturating_sub(1));
    }

    /// The places of the options on the page that is shown.
    pub fn page(&self) -> Range<usize> {
        let first = self.highlighted - self.highlighted % LETTERS.len();
        first..self.options.len().min(first + LETTERS.len())
    }

    /// That page's number from 1, and how many there are.
    pub fn pages(&self) -> (usize, usize) {
        (self.highlighted / LETTERS.len() + 1, self.options.len().div_ceil(LETTERS.len()))
    }

    /// The option on this page that has a key.
    pub fn find(&self, key: Key) -> Option<usize> {
        self.page().find(|&index| self.options[index].key.map(Key::Char) == Some(key))
    }

    /// Moves the highlight or turns the page, and says whether the key was for that.
    pub fn steer(&mut self, key: Key) -> bool {
        let ((page, pages), count) = (self.pages(), self.options.len());
        self.highlighted = match key {
            Key::Down => (self.highlighted + 1) % count,
            Key::Up => (self.highlighted + count - 1) % count,
            Key::Home => 0,
            Key::End => count - 1,
            Key::Tab | Key::Char(' ') | Key::Right | Key::PageDown if pages > 1 => {
                page % pages * LETTERS.len()
            }
            Key::Left | Key::PageUp if pages > 1 => (page + pages - 2) % pages * LETTERS.len(),
            _ => return false,
        };
        true
    }
}

fn of_item(world: &World, item: &Thing) -> QuestionOption {
    QuestionOption {
        label: format!("{}{}", world.name(item), labels(world, item)).as_str().into(),
        description: world.description(item).map_or("", |text| text).into(),
        value: Fact::Thing(item.id),
        key: None,
        disabled: None,
    }
}

/// The values of the stats that the game shows beside a thing's name, each after a space.
pub fn labels(world: &World, thing: &Thing) -> String {
    let values = world.game().labels.iter().map(|&stat| world.stat(thing, stat));
    values
        .filter(|value| !matches!(value, Fact::Nil | Fact::Bool(false)))
        .map(|value| format!(" {value}"))
        .collect()
}
