//! Which of a run's keys went to the game's questions. With no screen, nobody sees a question take them.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::sim::{Question, QuestionForm};

/// How many of the last questions are described.
const MAX_DESCRIBED: usize = 5;

/// What a question did with a key.
pub(super) enum KeyUse {
    Answered,
    /// As a letter of a text, or a move of the cursor.
    Taken,
    /// With the reason.
    Refused(String),
}

struct KeyedQuestion {
    question: Arc<Question>,
    /// The pause of history at which it was open.
    pause: usize,
    taken: String,
    refused: String,
    /// Why the first of those was refused.
    reason: Option<String>,
    is_answered: bool,
}

#[derive(Default)]
pub struct QuestionLog(Vec<KeyedQuestion>);

impl QuestionLog {
    pub(super) fn note(&mut self, question: Arc<Question>, pause: usize, key: char, key_use: KeyUse) {
        if self.0.last().is_none_or(|last| last.is_answered || !Arc::ptr_eq(&last.question, &question)) {
            let (taken, refused) = Default::default();
            self.0.push(KeyedQuestion { question, pause, taken, refused, reason: None, is_answered: false });
        }
        let Some(last) = self.0.last_mut() else { return };
        last.is_answered = matches!(key_use, KeyUse::Answered);
        match key_use {
            // White space may be there only to lay the keys out.
            KeyUse::Refused(_) if key.is_whitespace() => {}
            KeyUse::Refused(reason) => {
                last.refused.push(key);
                last.reason.get_or_insert(reason);
            }
            KeyUse::Answered | KeyUse::Taken => last.taken.push(key),
        }
    }

    /// A warning for each question at which keys were lost.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.0.iter().filter_map(KeyedQuestion::loss).map(Diagnostic::warning)
    }

    /// A line for each of the last questions that got keys up to a pause, and for the one that is open there.
    pub fn describe(&self, pause: usize, open: Option<&Question>) -> Vec<String> {
        let earlier = &self.0[..self.0.partition_point(|it| it.pause <= pause)];
        let line = |it: &KeyedQuestion| {
            let parts = [("took", &it.taken), ("refused", &it.refused)].into_iter();
            let parts =
                parts.filter(|(_, keys)| !keys.is_empty()).map(|(verb, keys)| format!("{verb} {keys:?}"));
            let parts = Vec::from_iter(parts);
            (!parts.is_empty())
                .then(|| format!("the question {} {}", name(&it.question), parts.join(", and ")))
        };
        let lines = earlier[earlier.len().saturating_sub(MAX_DESCRIBED)..].iter().filter_map(line);
        lines.chain(open.map(|question| format!("the question {} is still open", name(question)))).collect()
    }
}

impl KeyedQuestion {
    fn loss(&self) -> Option<Diagnostic> {
        let KeyedQuestion { question, taken, refused, .. } = self;
        if matches!(question.form, QuestionForm::Text) && !self.is_answered && !taken.trim().is_empty() {
            let problem = format!(
                "the keys end inside the question {}, which took {taken:?} as its text",
                name(question)
            );
            return Some(Diagnostic::new(problem).help(r#"a line break is Enter, as in `keys: "Ann\nll"`"#));
        }
        let reason = self.reason.as_ref()?;
        // Escape is shown as a scenario writes it.
        let keys = format!("{refused:?}").replace(r"\u{1b}", r"\e");
        Some(Diagnostic::new(format!("the question {} refused the keys {keys}: {reason}", name(question))))
    }
}

/// Its event, and its first words.
fn name(question: &Question) -> String {
    let words = [&question.title, &question.text].into_iter().find(|words| words.bytes() > 0);
    let start = words.map(|words| format!(" ({})", String::from_iter(words.to_string().chars().take(40))));
    format!("`{}`{}", question.event, start.unwrap_or_default())
}
