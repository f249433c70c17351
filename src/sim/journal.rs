//! What was said and what went wrong. None of it can change the course of a game.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Question;
use crate::defs::RichText;
use crate::diagnostic::Diagnostic;

const MAX_MESSAGES: usize = 100_000;
const MAX_MESSAGE_BYTES: usize = 1_000;
const MAX_MESSAGE_SPANS: usize = 32;
const MAX_ANSWERED: usize = 100;
const MAX_REPORTS: usize = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub turn: u32,
    pub text: RichText,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// From `world:say`.
    Said,
    /// From `print`.
    Printed,
    /// Why the human's action was refused.
    Refused,
}

/// A script's mistake, which is reported once however often it happens.
#[derive(Clone, Debug)]
pub struct ErrorReport {
    pub problem: Diagnostic,
    pub count: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The latest messages, oldest first.
    pub messages: VecDeque<Message>,
    /// How many messages there have ever been.
    pub message_count: u64,
    /// How many decisions brains and the human have made.
    pub decisions: u64,
    /// How many mistakes there have ever been, with those that there was no room to report.
    pub error_count: u64,
    /// How many more lines may be said, while an entered brain decides.
    pub allowance: Option<usize>,
    /// The last turn in which questions were answered, and those questions.
    answered: (u32, Vec<Arc<Question>>),
    reports: IndexMap<String, ErrorReport>,
}

impl Journal {
    pub fn say(&mut self, turn: u32, text: RichText, tone: Tone) {
        match &mut self.allowance {
            Some(0) => return,
            Some(left) => *left -= 1,
            None => {}
        }
        if self.messages.len() == MAX_MESSAGES {
            self.messages.pop_front();
        }
        let text = text.truncated(MAX_MESSAGE_BYTES, MAX_MESSAGE_SPANS);
        self.messages.push_back(Message { turn, text, tone });
        self.message_count += 1;
    }

    pub(super) fn note_answered(&mut self, turn: u32, question: Arc<Question>) {
        if std::mem::replace(&mut self.answered.0, turn) != turn || self.answered.1.len() == MAX_ANSWERED {
            self.answered.1.clear();
        }
        self.answered.1.push(question);
    }

    pub fn answered_in(&self, turn: u32) -> &[Arc<Question>] {
        if self.answered.0 == turn { &self.answered.1 } else { &[] }
    }

    /// Takes back what was said after the first `count` messages.
    pub fn unsay(&mut self, count: u64) {
        let later = self.message_count.saturating_sub(count) as usize;
        self.messages.truncate(self.messages.len().saturating_sub(later));
        self.message_count = self.message_count.min(count);
    }

    /// Notes a mistake. Those of one line count as one, since their messages often differ only in a value.
    pub fn report(&mut self, problem: Diagnostic) {
        self.error_count += 1;
        let key = problem.place.as_ref().map_or_else(|| problem.message.clone(), ToString::to_string);
        if self.reports.len() < MAX_REPORTS || self.reports.contains_key(&key) {
            self.reports.entry(key).or_insert(ErrorReport { problem, count: 0 }).count += 1;
        }
    }

    /// In the order that they first happened.
    pub fn reports(&self) -> impl ExactSizeIterator<Item = &ErrorReport> {
        self.reports.values()
    }

    pub fn clear_reports(&mut self) {
        self.reports.clear();
    }
}

/// The decisions that a side has thrown away. Like the journal, this cannot change the course of a game.
#[derive(Clone, Debug, Default)]
pub struct Fouls {
    /// Its brain failed, or ran out of steps.
    pub errors: u64,
    /// It chose an action that it was not given.
    pub forbidden: u64,
    /// Time or memory ran out while it was deciding.
    pub has_halted: bool,
    /// The limit by which it has lost the match, if it has and the state says so.
    pub forfeit: Option<Diagnostic>,
    /// Its first few errors, each from another line.
    pub problems: Vec<Diagnostic>,
}
