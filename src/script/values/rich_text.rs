//! Reads colours and coloured text.

use crate::defs::{Color, RichText, TextSpan};
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};

const MAX_BYTES: usize = 20_000;
/// Strings and tables both count, so a table that holds itself many times is soon refused.
const MAX_PARTS: usize = 1_000;
const MAX_DEPTH: usize = 8;
const BYTES_PER_STEP: usize = 64;
const SHAPE: &str = r#"text is a string, or a list such as `{ "a ", { "fire", color = "red" } }`"#;

#[derive(Default)]
struct SpansRead {
    spans: Vec<TextSpan>,
    bytes: usize,
    parts: usize,
}

/// What a part takes from the tables around it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    color: Option<Color>,
    background: Option<Color>,
    depth: usize,
}

impl Call<'_> {
    /// A colour's name, `"#rrggbb"`, or the number `0xrrggbb`.
    #[inline]
    pub fn color(&self, at: Index) -> Result<Color> {
        match self.get(at) {
            StackValue::Text(_) => self.word(at)?.parse(),
            _ => match self.whole(at, 0, 0xff_ffff).map(i32::to_be_bytes) {
                Ok([_, red, green, blue]) => Ok(Color(red, green, blue)),
                Err(_) => Err(self.expected("a colour", at).help(r##"write "red", "#ff8000" or 0xff8000"##)),
            },
        }
    }

    /// A string, a number, or a list of texts that may have a `color` and a `background`. No script runs.
    pub fn rich_text(&self, at: Index) -> Result<RichText> {
        let mut read = SpansRead::default();
        let result = self.read_spans(at, Surroundings::default(), &mut read);
        self.host.guard.spend(read.parts + read.bytes.min(MAX_BYTES) / BYTES_PER_STEP);
        result.map(|()| read.spans.into_iter().collect())
    }

    fn read_spans(&self, at: Index, around: Surroundings, read: &mut SpansRead) -> Result<()> {
        let past = |limit, what| Diagnostic::new(format!("a text is past the limit of {limit} {what}"));
        read.parts += 1;
        let text = match self.get(at) {
            _ if read.parts > MAX_PARTS => return Err(past(MAX_PARTS, "parts")),
            StackValue::Table if around.depth == MAX_DEPTH => {
                return Err(past(MAX_DEPTH, "tables inside one another"));
            }
            StackValue::Table => return self.read_list(self.table(at)?, around, read),
            StackValue::Text(bytes) => String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_BYTES + 1)]),
            StackValue::Number(_) | StackValue::Vector(..) => self.show(at).into(),
            StackValue::Token(_) if self.handle(at).is_ok() => self.show(at).into(),
            _ => return Err(self.expected("text", at).help(SHAPE)),
        };
        read.bytes += text.len();
        read.spans.push(TextSpan { text: text.into(), color: around.color, background: around.background });
        if read.bytes > MAX_BYTES { Err(past(MAX_BYTES, "bytes")) } else { Ok(()) }
    }

    fn read_list(&self, table: Index, around: Surroundings, read: &mut SpansRead) -> Result<()> {
        let (mut within, mut length) = (Surroundings { depth: around.depth + 1, ..around }, 0);
        self.each_entry(table, |key, value| {
            match self.get(key) {
                StackValue::Number(_) => length += 1,
                StackValue::Text(b"color") => within.color = Some(self.color(value)?),
                StackValue::Text(b"background") => within.background = Some(self.color(value)?),
                _ => {
                    let key = self.show(key);
                    let unknown = Diagnostic::new(format!("a text has no `{key}`"));
                    return Err(unknown.suggest(&key, ["color", "background"]).advise(SHAPE));
                }
            }
            Ok(())
        })?;
        if length == 0 && (within.color, within.background) != (around.color, around.background) {
            return Err(Diagnostic::new("a span has a colour but no text").help(SHAPE));
        }
        self.visit_items(table, length, "part", &mut |part| self.read_spans(part, within, read))
    }
}
