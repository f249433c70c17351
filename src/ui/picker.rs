//! Works out the answer to a question from keys, with a screen or without one.

use std::sync::Arc;

use super::event::{DialogFit, KeyPress};
use super::line::{LineEditor, LineHistory, Purpose};
use super::option_list::OptionList;
use super::scroll::Scroll;
use crate::defs::{Fact, Id, Key};
use crate::grid::Pos;
use crate::sim::{Filter, Question, QuestionForm, Thing, World};

/// A question that is open, and how far the player has got with it.
pub struct Picker {
    question: Arc<Question>,
    list: OptionList,
    /// The actors that Tab goes through.
    targets: Vec<Id>,
    /// The player's cell, from which range is measured.
    origin: Pos,
    cursor: Pos,
    line: LineEditor,
    pub scroll: Scroll,
}

/// What a key has done to a question.
pub enum Picked {
    /// Nil is a cancel.
    Answer(Fact),
    /// It stays open, perhaps with a word on why.
    Pending(Option<String>),
    /// The key means nothing here.
    Unused,
}

impl Picker {
    pub fn new(world: &World, question: Arc<Question>) -> Picker {
        let origin = world.player().map_or(world.size().centre(), |player| world.pos(player));
        let mut picker = Picker {
            list: OptionList::new(world, &question),
            question,
            targets: vec![],
            origin,
            cursor: origin,
            line: LineEditor::new(Purpose::Answer),
            scroll: Scroll::default(),
        };
        let (filter, starts_on_target) = match picker.question.form {
            QuestionForm::Actor(_, filter) => (filter, true),
            QuestionForm::Cell(_) => (Filter::Any, false),
            _ => return picker,
        };
        let mut targets = world.player().map_or(vec![], |player| actors_in_sight(world, player, filter));
        targets.retain(|actor| picker.is_in_range(world.pos(actor)));
        picker.cursor = targets.first().filter(|_| starts_on_target).map_or(origin, |first| world.pos(first));
        let preferred = match picker.question.default {
            Fact::Pos(at) => Some(at).filter(|&at| world.size().contains(at) && picker.is_in_range(at)),
            Fact::Thing(id) => targets.iter().find(|actor| actor.id == id).map(|actor| world.pos(actor)),
            _ => None,
        };
        picker.cursor = preferred.unwrap_or(picker.cursor);
        picker.targets = targets.iter().map(|actor| actor.id).collect();
        picker
    }

    /// A menu that is asked again, as a shop is, keeps its place.
    pub fn follow(&mut self, earlier: &Picker) {
        let [old, new] = [&earlier.question, &self.question];
        if (&old.event, &old.title) == (&new.event, &new.title) && old.default == new.default {
            self.list.highlight(earlier.list.highlighted());
        }
    }

    pub fn fit(&mut self, fit: &DialogFit) {
        self.scroll.fit(fit.text);
        self.list.fit(fit);
    }

    pub fn question(&self) -> &Arc<Question> {
        &self.question
    }

    pub fn list(&self) -> &OptionList {
        &self.list
    }

    /// The cell that is aimed at, if one is.
    pub fn cursor(&self) -> Option<Pos> {
        self.question.aim().filter(|_| self.impossibility().is_none()).map(|_| self.cursor)
    }

    pub fn line(&self) -> Option<&LineEditor> {
        matches!(self.question.form, QuestionForm::Text).then_some(&self.line)
    }

    pub fn line_mut(&mut self) -> Option<&mut LineEditor> {
        matches!(self.question.form, QuestionForm::Text).then_some(&mut self.line)
    }

    pub fn is_in_range(&self, at: Pos) -> bool {
        self.question.aim().and_then(|aim| aim.range).is_none_or(|range| self.origin.within(at, range))
    }

    /// Why nothing can be picked, if nothing can.
    pub fn impossibility(&self) -> Option<&'static str> {
        match &self.question.form {
            QuestionForm::Item(Filter::Any) if self.list.is_empty() => Some("you are carrying nothing"),
            QuestionForm::Item(_) if self.list.is_empty() => Some("you are carrying nothing suitable"),
            QuestionForm::Options(_) if self.list.is_empty() => Some("there is nothing to choose"),
            QuestionForm::Actor(aim, _) if self.targets.is_empty() => Some(if aim.range.is_some() {
                "there is nobody in range"
            } else {
                "there is nobody in sight"
            }),
            _ => None,
        }
    }

    /// Whether it can only be read and closed.
    pub fn is_page(&self) -> bool {
        matches!(self.question.form, QuestionForm::Page) || self.impossibility().is_some()
    }

    /// One that has no possible answer can be cancelled whatever it says, or the game would be stuck.
    pub fn may_cancel(&self) -> bool {
        self.question.may_cancel || self.is_page() || self.list.is_all_disabled()
    }

    /// `meant` is what the user's own keymap makes of the key. An option's letter is never remapped.
    pub fn press(&mut self, world: &World, press: KeyPress, meant: Key) -> Picked {
        let used = Picked::Pending(None);
        let key = if self.line().is_some() { press.key } else { meant };
        match &self.question.form {
            _ if meant == Key::Escape && self.may_cancel() => Picked::Answer(Fact::Nil),
            _ if meant == Key::Escape => Picked::Pending(Some("This question needs an answer.".into())),
            _ if self.is_page() => match meant {
                Key::Char(' ') if self.scroll.is_at_end() => Picked::Answer(Fact::Nil),
                Key::Enter => Picked::Answer(Fact::Nil),
                _ if self.scroll.can_move() && self.scroll.press(meant) => used,
                _ => Picked::Unused,
            },
            _ if self.scrolls_text(key) => {
                self.scroll.press(key);
                used
            }
            QuestionForm::Text if press.key == Key::Enter => Picked::Answer(match self.line.text().trim() {
                "" if !self.question.default.is_nil() => self.question.default.clone(),
                text => text.into(),
            }),
            QuestionForm::Text => {
                self.line.press(press, &LineHistory::default());
                used
            }
            QuestionForm::Direction => {
                meant.direction().map_or(Picked::Unused, |step| Picked::Answer(Fact::Pos(step)))
            }
            QuestionForm::Cell(_) | QuestionForm::Actor(..) => self.aim(world, meant),
            _ => match self.list.find(press.key).or((meant == Key::Enter).then(|| self.list.highlighted())) {
                Some(index) => self.choose(index),
                None if self.list.steer(meant) => used,
                None => Picked::Unused,
            },
        }
    }

    /// The text is above the options, so it is the first to scroll down and the last to scroll up.
    fn scrolls_text(&self, key: Key) -> bool {
        match key {
            Key::PageDown => !self.scroll.is_at_end(),
            Key::PageUp => self.scroll.line() > 0 && self.list.is_at_top(),
            _ => false,
        }
    }

    /// Chooses an option by its place among them all.
    pub fn choose(&mut self, index: usize) -> Picked {
        self.list.highlight(index);
        self.list.get(index).map_or(Picked::Unused, |option| match &option.disabled {
            Some(why) if why.bytes() > 0 => Picked::Pending(Some(why.to_string())),
            Some(_) => Picked::Pending(Some("That cannot be chosen.".into())),
            None => Picked::Answer(option.value.clone()),
        })
    }

    /// Aims at a cell and chooses it, or the direction in which it lies.
    pub fn click(&mut self, world: &World, at: Pos) -> Picked {
        match self.cursor() {
            Some(_) if self.is_in_range(at) => {
                self.cursor = at;
                self.aim(world, Key::Enter)
            }
            Some(_) => Picked::Pending(Some("That is out of range.".into())),
            None if matches!(self.question.form, QuestionForm::Direction) && at != self.origin => {
                Picked::Answer(Fact::Pos((at - self.origin).signum()))
            }
            None => Picked::Unused,
        }
    }

    fn aim(&mut self, world: &World, key: Key) -> Picked {
        let at = |id: &Id| world.here(*id).map(|thing| world.pos(thing));
        let under_cursor = self.targets.iter().position(|id| at(id) == Some(self.cursor));
        let moved = match (key.usual(), key.direction()) {
            (Key::Char('.') | Key::Enter, _) => {
                return match (&self.question.form, under_cursor) {
                    (QuestionForm::Cell(_), _) => Picked::Answer(Fact::Pos(self.cursor)),
                    (_, Some(index)) => Picked::Answer(Fact::Thing(self.targets[index])),
                    (_, None) => Picked::Pending(None),
                };
            }
            (Key::Tab | Key::Char(' '), _) => {
                let later = self.targets.iter().cycle().skip(under_cursor.map_or(0, |index| index + 1));
                later.take(self.targets.len()).filter_map(at).find(|&cell| cell != self.cursor)
            }
            (_, Some(step)) => {
                Some(self.cursor + step).filter(|&to| world.size().contains(to) && self.is_in_range(to))
            }
            _ => return Picked::Unused,
        };
        self.cursor = moved.unwrap_or(self.cursor);
        Picked::Pending(None)
    }
}

/// Dangers, other enemies, bystanders and then allies, each nearest first.
fn actors_in_sight<'w>(world: &'w World, player: &Thing, filter: Filter) -> Vec<&'w Thing> {
    let seen = world.see(player, filter, None).into_iter().filter_map(|id| world.here(id));
    let mut actors: Vec<&Thing> = seen.filter(|thing| !world.kind(thing).is_item).collect();
    actors.sort_by_key(|actor| {
        let is = |filter| world.matches(actor, filter, Some(player));
        (is(Filter::Ally), !is(world.danger()), !is(Filter::Enemy))
    });
    actors
}
