//! Lua values to and from the engine's. Arguments are read, and shown in messages, here.

mod cell_style;
mod facts;
mod lazy;
mod push;
mod rich_text;
mod scalar_field;
mod sprite;
mod texts;
mod token;

use std::borrow::Cow;

use self::texts::MAX_WORD;
use super::Result;
use super::raw::{Call, Index, StackValue};
use crate::defs::{Id, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::sim::Action;

pub use facts::plain_fact;
pub use push::{BYTES_PER_STEP, Handle, List, PlainList, Push};
pub use scalar_field::FieldWork;
pub use texts::ParseCache;
pub use token::Token;

const MAX_COORDINATE: f32 = 1e6;

#[inline(always)]
fn cell_of((x, y): (f32, f32)) -> Option<Pos> {
    // Adding this leaves a whole number in the low bits, which is quicker than a cast that must saturate.
    const SHIFT: f32 = (3 << 22) as f32;
    let is_whole = |part: f32| part.abs() <= MAX_COORDINATE && (part + SHIFT) - SHIFT == part;
    let whole = |part: f32| (part + SHIFT).to_bits() as i32 - SHIFT.to_bits() as i32;
    (is_whole(x) && is_whole(y)).then(|| Pos::new(whole(x), whole(y)))
}

impl Call<'_> {
    #[inline(always)]
    pub fn token(&self, at: Index) -> Option<Token> {
        Token::from_bits(self.token_bits(at))
    }

    #[inline]
    pub fn is_true(&self, at: Index) -> bool {
        !matches!(self.get(at), StackValue::Nil | StackValue::Bool(false))
    }

    /// Whether two values are the same one, even if that is NaN.
    pub fn is_identical(&self, a: Index, b: Index) -> bool {
        match (self.get(a), self.get(b)) {
            (StackValue::Number(a), StackValue::Number(b)) => a.to_bits() == b.to_bits(),
            (StackValue::Vector(a, b), StackValue::Vector(c, d)) => {
                [a, b].map(f32::to_bits) == [c, d].map(f32::to_bits)
            }
            _ => self.is_same(a, b),
        }
    }

    /// Reads an argument that may be nil.
    #[inline(always)]
    pub fn optional<'s, T>(
        &'s self,
        at: Index,
        read: impl FnOnce(&'s Self, Index) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.is_nil(at) { Ok(None) } else { read(self, at).map(Some) }
    }

    /// Reads what a table has under a key, if anything. The value stays on the stack.
    pub fn key<T>(
        &self,
        table: Index,
        key: &str,
        read: impl FnOnce(&Self, Index) -> Result<T>,
    ) -> Result<Option<T>> {
        self.optional(self.push_field(table, key), read)
            .map_err(|problem| problem.within(format_args!("`{key}`")))
    }

    #[cold]
    pub fn expected(&self, what: &str, at: Index) -> Diagnostic {
        Diagnostic::new(format!("expected {what}, got {}", self.describe(at)))
    }

    pub fn boolean(&self, at: Index) -> Result<bool> {
        match self.get(at) {
            StackValue::Bool(truth) => Ok(truth),
            _ => Err(self.expected("true or false", at)),
        }
    }

    #[inline(always)]
    pub fn number(&self, at: Index) -> Result<f64> {
        match self.get(at) {
            StackValue::Number(number) if !number.is_nan() => Ok(number),
            _ => Err(self.expected("a number", at)),
        }
    }

    #[inline]
    pub fn whole(&self, at: Index, least: i32, most: i32) -> Result<i32> {
        match self.get(at) {
            StackValue::Number(number)
                if f64::from(number as i32) == number && (least..=most).contains(&(number as i32)) =>
            {
                Ok(number as i32)
            }
            _ => Err(self.not_whole(at, least, most)),
        }
    }

    #[cold]
    fn not_whole(&self, at: Index, least: i32, most: i32) -> Diagnostic {
        self.expected(&format!("a whole number from {least} to {most}"), at)
    }

    /// The name of a bucket, an event, a team, a file or the like.
    #[inline(always)]
    pub fn word(&self, at: Index) -> Result<Cow<'_, str>> {
        self.short_text(at, MAX_WORD).map_or_else(|| self.other_word(at), |word| Ok(Cow::Borrowed(word)))
    }

    #[cold]
    fn other_word(&self, at: Index) -> Result<Cow<'_, str>> {
        match self.get(at) {
            StackValue::Text(bytes) if bytes.len() <= MAX_WORD => Ok(String::from_utf8_lossy(bytes)),
            StackValue::Text(_) => {
                Err(Diagnostic::new(format!("a name is past the limit of {MAX_WORD} bytes")))
            }
            _ => Err(self.expected("a string", at)),
        }
    }

    /// Fails where `word` would, but does not read the text.
    #[inline]
    pub fn check_word(&self, at: Index) -> Result<()> {
        let is_word = matches!(self.get(at), StackValue::Text(bytes) if bytes.len() <= MAX_WORD);
        if is_word { Ok(()) } else { self.word(at).map(drop) }
    }

    /// A word that is to be kept.
    #[inline]
    pub fn kept_word(&self, at: Index) -> Result<Text> {
        let known = match self.get(at) {
            StackValue::Text(bytes) if bytes.len() <= MAX_WORD => self.host.texts.text(bytes),
            _ => None,
        };
        known.map_or_else(|| self.word(at).map(Text::from), Ok)
    }

    #[inline(always)]
    pub fn pos(&self, at: Index) -> Result<Pos> {
        self.cell_at(at).ok_or_else(|| self.not_a_cell(at))
    }

    /// A position, if it is one that can name a cell.
    #[inline(always)]
    pub fn cell_at(&self, at: Index) -> Option<Pos> {
        self.vector(at).and_then(cell_of)
    }

    #[cold]
    fn not_a_cell(&self, at: Index) -> Diagnostic {
        match self.get(at) {
            StackValue::Vector(..) => {
                Diagnostic::new(format!("the position {} is fractional or out of range", self.show(at)))
                    .help(format!("use whole numbers up to {MAX_COORDINATE}: `math.floor` rounds down"))
            }
            StackValue::Table | StackValue::Number(_) => {
                self.expected("a position", at).help("make one with `pos(x, y)`")
            }
            StackValue::Token(_) => self.expected("a position", at).help("a handle's position is its `.pos`"),
            _ => self.expected("a position", at),
        }
    }

    #[inline(always)]
    pub fn handle(&self, at: Index) -> Result<Id> {
        Token::thing_of(self.token_bits(at)).ok_or_else(|| self.expected("an actor or item", at))
    }

    #[inline]
    pub fn table(&self, at: Index) -> Result<Index> {
        if self.get(at) != StackValue::Table {
            return Err(self.expected("a table", at));
        }
        self.fill(at);
        Ok(at)
    }

    /// Calls `visit` with each item of a list, in order. `noun` is what an item is.
    pub fn each_item(&self, at: Index, noun: &str, mut visit: impl FnMut(Index) -> Result<()>) -> Result<()> {
        let (list, mut length) = (self.table(at)?, 0);
        self.each_entry(list, |key, _| {
            length += 1;
            let stray = |_| {
                Diagnostic::new(format!(
                    "expected a list of {noun}s, but it has the key `{}`",
                    self.show(key)
                ))
            };
            self.number(key).map(drop).map_err(stray)
        })?;
        self.visit_items(list, length, noun, &mut visit)
    }

    fn visit_items(
        &self,
        list: Index,
        length: usize,
        noun: &str,
        visit: &mut dyn FnMut(Index) -> Result<()>,
    ) -> Result<()> {
        self.host.guard.spend(length);
        (1..=length).try_for_each(|nth| {
            self.scoped(|| match self.push_item(list, nth) {
                item if self.is_nil(item) => Err(Diagnostic::new(format!("{noun} {nth} of the list is nil"))),
                item => visit(item),
            })
        })
    }

    pub fn action(&self, at: Index) -> Result<Action> {
        let index = if let Some(Token::Action(index)) = self.token(at) { index as usize } else { usize::MAX };
        self.host.actions.borrow().get(index).cloned().ok_or_else(|| self.expected("an action", at))
    }

    /// A value as `print` shows it. No script runs.
    pub fn show(&self, at: Index) -> String {
        match self.get(at) {
            StackValue::Text(bytes) => String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).into(),
            StackValue::Number(number) if number.is_nan() => "nan".into(),
            StackValue::Vector(x, y) => format!("({x}, {y})"),
            StackValue::Token(_) => match (self.token(at), self.game) {
                // Its name may change, and a body must take the same way each time.
                (Some(Token::Thing(id)), _) if self.host.replay.is_running() => format!("#{id}"),
                (Some(Token::Thing(id)), Some(game)) => game.world().label(id),
                (Some(Token::Action(_)), _) => {
                    self.action(at).map(|action| action.to_string()).unwrap_or_default()
                }
                _ => self.describe(at),
            },
            _ => self.glimpse(at).map_or_else(|| self.describe(at), |fact| fact.to_string()),
        }
    }

    /// The same, but a table's own `__tostring` runs if it has one.
    pub fn show_as_lua(&mut self, at: Index) -> String {
        let shown =
            (self.get(at) == StackValue::Table).then(|| self.call_metamethod(at, c"__tostring")).flatten();
        self.show(shown.unwrap_or(at))
    }

    /// What kind of value it is, for a message.
    pub fn describe(&self, at: Index) -> String {
        match (self.get(at), self.token(at)) {
            (StackValue::Nil, _) => "nil",
            (StackValue::Bool(truth), _) => return truth.to_string(),
            (StackValue::Number(number), _) => {
                return if number.is_nan() { "NaN".into() } else { format!("the number {number}") };
            }
            (StackValue::Text(_), _) => {
                return format!("the string \"{}\"", self.show(at).chars().take(40).collect::<String>());
            }
            (StackValue::Vector(..), _) => "a position",
            (StackValue::Table, _) => "a table",
            (StackValue::Function, _) => "a function",
            (_, Some(token)) => token.describe(),
            _ => "a coroutine",
        }
        .into()
    }
}
