//! Text with colours, as packs write it.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Color, Text};

/// A run of text in one colour. Where it has none, the screen chooses.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct TextSpan {
    pub text: Text,
    pub color: Option<Color>,
    pub background: Option<Color>,
}

/// Spans of text, which are cheap to clone. It displays as plain text.
///
/// It holds what the pack wrote, line breaks included. Like any text of a pack's, it is made printable where it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct RichText(Arc<[TextSpan]>);

impl RichText {
    pub fn spans(&self) -> &[TextSpan] {
        &self.0
    }

    /// The length of its plain text.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|span| span.text.len()).sum()
    }

    /// Its start, of at most so many bytes and spans.
    pub fn truncated(self, bytes: usize, spans: usize) -> RichText {
        if self.0.len() <= spans && self.bytes() <= bytes {
            return self;
        }
        let (kept, rest) = self.0.split_at(self.0.len().min(spans - 1));
        // The spans past the limit lose their colours, not their words.
        let rest = TextSpan::plain(&rest.iter().map(|span| &*span.text).collect::<String>());
        let mut left = bytes;
        let cut = |span: &TextSpan| {
            let text = &span.text[..span.text.floor_char_boundary(left)];
            left = left.saturating_sub(span.text.len());
            span.with_text(text)
        };
        kept.iter().chain([&rest]).map(cut).collect()
    }

    /// The parts between its line breaks. There is always at least one.
    pub fn lines(&self) -> Vec<RichText> {
        let (mut lines, mut line) = (vec![], vec![]);
        for span in self.spans() {
            for (nth, part) in span.text.split('\n').enumerate() {
                if nth > 0 {
                    lines.push(line.drain(..).collect());
                }
                line.push(span.with_text(part.trim_end_matches('\r')));
            }
        }
        lines.push(line.into_iter().collect());
        lines
    }
}

impl TextSpan {
    pub fn plain(text: &str) -> TextSpan {
        TextSpan { text: text.into(), color: None, background: None }
    }

    fn with_text(&self, text: &str) -> TextSpan {
        TextSpan { text: text.into(), ..*self }
    }
}

/// Empty spans are left out.
impl FromIterator<TextSpan> for RichText {
    fn from_iter<I: IntoIterator<Item = TextSpan>>(spans: I) -> RichText {
        RichText(spans.into_iter().filter(|span| !span.text.is_empty()).collect())
    }
}

impl From<&str> for RichText {
    fn from(text: &str) -> RichText {
        RichText(if text.is_empty() { Arc::default() } else { Arc::new([TextSpan::plain(text)]) })
    }
}

impl fmt::Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
