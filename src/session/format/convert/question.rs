//! Questions, to and from their stored form.

use super::{Result, pos, restore_all, store_all};
use crate::diagnostic::Diagnostic;
use crate::session::format::v2 as stored;
use crate::sim::{Aim, Filter, Question, QuestionForm, QuestionOption};

impl From<&Question> for stored::Question {
    fn from(Question { event, title, text, form, may_cancel, default, context }: &Question) -> Self {
        let aim = |Aim { range, area }: &Aim| stored::Aim {
            range: *range,
            area: area.iter().map(|&at| at.into()).collect(),
        };
        let filter = |filter: &Filter| match *filter {
            Filter::Any => stored::Filter::Any,
            Filter::Tag(tag) => stored::Filter::Tag(tag),
            Filter::Enemy => stored::Filter::Enemy,
            Filter::Ally => stored::Filter::Ally,
        };
        Self {
            event: event.clone(),
            title: title.into(),
            text: text.into(),
            form: match form {
                QuestionForm::Page => stored::QuestionForm::Page,
                QuestionForm::Options(options) => stored::QuestionForm::Options(store_all(options)),
                QuestionForm::Cell(it) => stored::QuestionForm::Cell(aim(it)),
                QuestionForm::Actor(it, tag) => stored::QuestionForm::Actor(aim(it), filter(tag)),
                QuestionForm::Item(tag) => stored::QuestionForm::Item(filter(tag)),
                QuestionForm::Direction => stored::QuestionForm::Direction,
                QuestionForm::Text => stored::QuestionForm::Text,
            },
            may_cancel: *may_cancel,
            default: default.into(),
            context: context.into(),
        }
    }
}

impl TryFrom<stored::Question> for Question {
    type Error = Diagnostic;
    fn try_from(it: stored::Question) -> Result<Question> {
        let aim = |stored::Aim { range, area }| {
            Result::Ok(Aim { range, area: area.into_iter().map(pos).collect::<Result<_>>()? })
        };
        let filter = |filter| match filter {
            stored::Filter::Any => Filter::Any,
            stored::Filter::Tag(tag) => Filter::Tag(tag),
            stored::Filter::Enemy => Filter::Enemy,
            stored::Filter::Ally => Filter::Ally,
        };
        Ok(Question {
            event: it.event,
            title: it.title.into(),
            text: it.text.into(),
            form: match it.form {
                stored::QuestionForm::Page => QuestionForm::Page,
                stored::QuestionForm::Options(options) => QuestionForm::Options(restore_all(options)?),
                stored::QuestionForm::Cell(it) => QuestionForm::Cell(aim(it)?),
                stored::QuestionForm::Actor(it, tag) => QuestionForm::Actor(aim(it)?, filter(tag)),
                stored::QuestionForm::Item(tag) => QuestionForm::Item(filter(tag)),
                stored::QuestionForm::Direction => QuestionForm::Direction,
                stored::QuestionForm::Text => QuestionForm::Text,
            },
            may_cancel: it.may_cancel,
            default: it.default.try_into()?,
            context: it.context.try_into()?,
        })
    }
}

impl From<&QuestionOption> for stored::QuestionOption {
    fn from(QuestionOption { label, description, value, key, disabled }: &QuestionOption) -> Self {
        Self {
            label: label.into(),
            description: description.into(),
            value: value.into(),
            key: *key,
            disabled: disabled.as_ref().map(Into::into),
        }
    }
}

impl TryFrom<stored::QuestionOption> for QuestionOption {
    type Error = Diagnostic;
    fn try_from(it: stored::QuestionOption) -> Result<QuestionOption> {
        Ok(QuestionOption {
            label: it.label.into(),
            description: it.description.into(),
            value: it.value.try_into()?,
            key: it.key,
            disabled: it.disabled.map(Into::into),
        })
    }
}
