//! What a script asks the player.

use super::Filter;
use crate::defs::{Fact, RichText, Text};
use crate::grid::Pos;

#[derive(Clone, Debug)]
pub struct Question {
    /// What the answer emits on the player.
    pub event: Text,
    pub title: RichText,
    pub text: RichText,
    pub form: QuestionForm,
    pub may_cancel: bool,
    pub default: Fact,
    /// What the handler gets after the answer.
    pub context: Fact,
}

/// What sort of answer is wanted.
#[derive(Clone, Debug)]
pub enum QuestionForm {
    /// None: it is only to be read.
    Page,
    Options(Vec<QuestionOption>),
    Cell(Aim),
    /// One that the player sees.
    Actor(Aim, Filter),
    /// One that the player carries.
    Item(Filter),
    Direction,
    Text,
}

#[derive(Clone, Debug)]
pub struct QuestionOption {
    pub label: RichText,
    pub description: RichText,
    pub value: Fact,
    pub key: Option<char>,
    /// Why it cannot be chosen, if it cannot. The reason may be empty.
    pub disabled: Option<RichText>,
}

#[derive(Clone, Debug, Default)]
pub struct Aim {
    /// A radius around the player, as sight has.
    pub range: Option<i32>,
    /// The offsets to show around the cursor.
    pub area: Vec<Pos>,
}

impl Question {
    /// One that has no words, and can be cancelled.
    pub fn new(event: Text, form: QuestionForm) -> Question {
        let (title, text) = Default::default();
        Question { event, title, text, form, may_cancel: true, default: Fact::Nil, context: Fact::Nil }
    }

    pub fn options(&self) -> &[QuestionOption] {
        if let QuestionForm::Options(options) = &self.form { options } else { &[] }
    }

    pub fn aim(&self) -> Option<&Aim> {
        if let QuestionForm::Cell(aim) | QuestionForm::Actor(aim, _) = &self.form { Some(aim) } else { None }
    }

    /// The answer when nobody is at the keys. Nil cancels.
    pub fn default_answer(&self) -> Fact {
        let first = self.options().iter().find(|option| option.disabled.is_none());
        first.filter(|_| self.default.is_nil()).map_or(&self.default, |option| &option.value).clone()
    }

    /// All that the player can read in it.
    pub fn texts(&self) -> impl Iterator<Item = &RichText> {
        let options =
            self.options().iter().flat_map(|it| [&it.label, &it.description].into_iter().chain(&it.disabled));
        [&self.title, &self.text].into_iter().chain(options)
    }
}
