//! What the game and the console have said.

use crate::sim::{Message, Tone};
use crate::ui::context::UiContext;
use crate::ui::frame::{TextLine, TextRole};
use crate::ui::line::Purpose;
use crate::ui::mode::Mode;

/// More than this is read on the log's own page.
const LATEST: usize = 50;

pub fn latest(cx: &UiContext) -> Vec<TextLine> {
    let (journal, turn) = (cx.driver.session().game.journal.borrow(), cx.world().state.turn);
    let line =
        |it: &Message| TextLine::rich(if it.turn + 1 < turn { TextRole::Faint } else { role(it) }, &it.text);
    journal.messages.range(journal.messages.len().saturating_sub(LATEST)..).map(line).collect()
}

/// Every message, after its turn.
pub fn dated(cx: &UiContext) -> Vec<TextLine> {
    let line = |it: &Message| {
        TextLine::new(TextRole::Faint, format!("{:>6} ", it.turn)).and_rich(role(it), &it.text)
    };
    cx.driver.session().game.journal.borrow().messages.iter().map(line).collect()
}

pub fn console(cx: &UiContext) -> Option<Vec<TextLine>> {
    let exchange = |(line, answer): &(String, Result<String, String>)| {
        let (text, role) =
            answer.as_ref().map_or_else(|error| (error, TextRole::Bad), |text| (text, TextRole::Good));
        let answer = (!text.is_empty()).then(|| TextLine::new(role, text));
        [TextLine::new(TextRole::Faint, format!("Lua> {line}"))].into_iter().chain(answer)
    };
    let is_open = matches!(cx.modes.top(), Some(Mode::Type(line)) if line.purpose() == Purpose::Console);
    is_open.then(|| cx.transcript.iter().flat_map(exchange).collect())
}

fn role(message: &Message) -> TextRole {
    if message.tone == Tone::Refused { TextRole::Notice } else { TextRole::Plain }
}
