//! A question's options or the player's items, each with its key.

use std::ops::Range;

use super::event::DialogFit;
use super::scroll::Scroll;
use crate::defs::{Fact, Key};
use crate::sim::{Question, QuestionForm, QuestionOption, Thing, World};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A list that has more options than there are letters has pages.
pub struct OptionList {
    options: Vec<QuestionOption>,
    highlighted: usize,
    /// The places of the options that the front end last had room for.
    shown: Range<usize>,
    /// How far the highlighted option's own text is scrolled.
    detail: Scroll,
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
        OptionList { options, highlighted, shown: 0..0, detail: Scroll::default() }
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
        let index = index.min(self.options.len().saturating_sub(1));
        if index != self.highlighted {
            (self.highlighted, self.detail) = (index, Scroll::default());
        }
    }

    pub fn detail_scroll(&self) -> usize {
        self.detail.line()
    }

    pub fn fit(&mut self, fit: &DialogFit) {
        let first = self.page().start;
        self.shown = first.saturating_add(fit.options.start)..first.saturating_add(fit.options.end);
        self.detail.fit(fit.detail);
    }

    /// The options on screen. Keys can come faster than frames, and then it is a guess.
    fn screenful(&self) -> Range<usize> {
        match self.shown.len() {
            0 => self.page(),
            _ if self.shown.contains(&self.highlighted) => self.shown.clone(),
            count => {
                let first = self.highlighted - (self.highlighted - self.page().start) % count;
                first..self.page().end.min(first.saturating_add(count))
            }
        }
    }

    /// Whether none of the list is hidden above.
    pub fn is_at_top(&self) -> bool {
        self.screenful().start == 0 && self.detail.line() == 0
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
        let index = match key {
            Key::PageDown if !self.detail.is_at_end() => return self.detail.press(key),
            Key::PageUp if self.detail.line() > 0 => return self.detail.press(key),
            Key::PageDown => self.screenful().end,
            Key::PageUp => self.screenful().start.saturating_sub(1),
            Key::Down => (self.highlighted + 1) % count,
            Key::Up => (self.highlighted + count - 1) % count,
            Key::Home => 0,
            Key::End => count - 1,
            Key::Tab | Key::Char(' ') | Key::Right if pages > 1 => page % pages * LETTERS.len(),
            Key::Left if pages > 1 => (page + pages - 2) % pages * LETTERS.len(),
            _ => return false,
        };
        self.highlight(index);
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
