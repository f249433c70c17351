//! Lua values to and from the engine's.

use std::borrow::Cow;
use std::cell::RefCell;

use super::Result;
use super::raw::{Call, Index, Native, Value};
use crate::defs::{Fact, Id, Name, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::sim::Action;

const MAX_COORDINATE: f32 = 1e6;
const MAX_WORD: usize = 200;
const MAX_FACT_DEPTH: u32 = 16;
/// The values in one fact, where 64 bytes of text count as a value.
const MAX_FACT_SIZE: usize = 100_000;
const GLIMPSE_SIZE: usize = 200;

/// What scripts hold in place of the engine's objects. Tokens compare by value and cost no allocation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Thing(Id),
    /// A thing's `shared`.
    Team(Id),
    World,
    Vars,
    /// A place among the actions made during this call.
    Action(u32),
    Node(u32),
}

impl Token {
    /// No address has this bit, so no token is taken for a string.
    const MARK: u64 = 1 << 63;

    /// The payload goes in the low half, which is all that Luau hashes.
    #[inline]
    pub fn bits(self) -> u64 {
        let (kind, payload) = match self {
            Token::Thing(id) => (0, id),
            Token::Team(id) => (1, id),
            Token::World => (2, 0),
            Token::Vars => (3, 0),
            Token::Action(index) => (4, index),
            Token::Node(index) => (5, index),
        };
        Token::MARK | kind << 32 | u64::from(payload)
    }

    #[inline]
    fn from_bits(bits: u64) -> Option<Token> {
        let payload = bits as u32;
        Some(match (bits ^ Token::MARK) >> 32 {
            0 => Token::Thing(payload),
            1 => Token::Team(payload),
            2 => Token::World,
            3 => Token::Vars,
            4 => Token::Action(payload),
            5 => Token::Node(payload),
            _ => return None,
        })
    }

    pub fn describe(self) -> &'static str {
        match self {
            Token::Thing(_) => "a handle",
            Token::Team(_) => "a team's memory",
            Token::World => "the world",
            Token::Vars => "`world.vars`",
            Token::Action(_) => "an action",
            Token::Node(_) => "a node",
        }
    }

    #[inline]
    pub fn of(value: Value) -> Option<Token> {
        if let Value::Token(bits) = value { Token::from_bits(bits) } else { None }
    }
}

/// The short strings that scripts have lately handed over, so that a name is not copied at each use.
pub struct Texts(RefCell<[Option<Text>; 256]>);

impl Default for Texts {
    fn default() -> Texts {
        Texts(RefCell::new([const { None }; 256]))
    }
}

impl Texts {
    /// Nothing if it is not UTF-8.
    #[inline]
    fn get(&self, bytes: &[u8]) -> Option<Text> {
        let address = bytes.as_ptr().addr();
        match &mut self.0.borrow_mut()[(address >> 3 ^ address >> 11) % 256] {
            Some(known) if known.as_bytes() == bytes => Some(known.clone()),
            known => {
                let text = Text::from(std::str::from_utf8(bytes).ok()?);
                *known = (bytes.len() <= MAX_WORD).then(|| text.clone());
                Some(text)
            }
        }
    }
}

/// Something that a native can hand to a script as one value.
pub trait Push {
    fn push_to(self, call: &Call);
}

/// A handle to an actor or item.
pub struct Handle(pub Id);

/// A sequence that becomes a new table.
pub struct List<I>(pub I);

macro_rules! pushes {
    ($($type:ty: |$value:ident, $call:ident| $push:expr,)*) => {$(
        impl Push for $type {
            #[inline]
            fn push_to(self, $call: &Call) {
                let $value = self;
                $push
            }
        }
    )*};
}

pushes! {
    bool: |truth, call| call.push(Value::Bool(truth)),
    f64: |number, call| call.push(Value::Number(number)),
    i32: |number, call| call.push(Value::Number(number.into())),
    u32: |number, call| call.push(Value::Number(number.into())),
    usize: |number, call| call.push(Value::Number(number as f64)),
    &str: |text, call| call.push_text(text),
    Name: |name, call| call.push_text(name.as_str()),
    Pos: |at, call| call.push(Value::Vector(at.x as f32, at.y as f32)),
    Token: |token, call| match token {
        Token::World => call.push_pin(call.host.objects.world),
        Token::Vars => call.push_pin(call.host.objects.vars),
        _ => call.push(Value::Token(token.bits())),
    },
    Handle: |handle, call| Token::Thing(handle.0).push_to(call),
    Action: |action, call| {
        let mut actions = call.host.actions.borrow_mut();
        Token::Action(actions.len() as u32).push_to(call);
        actions.push(action);
    },
    &Fact: |fact, call| match fact {
        Fact::Nil => call.push(Value::Nil),
        Fact::Bool(truth) => truth.push_to(call),
        Fact::Number(number) => number.push_to(call),
        Fact::Text(text) => {
            call.host.guard.spend(text.len() / 64);
            call.push_text(text);
        }
        Fact::Pos(at) => at.push_to(call),
        Fact::Thing(id) => Handle(*id).push_to(call),
        Fact::Table(entries) => push_entries(call, entries, fact.as_list().is_some()),
    },
}

fn push_entries(call: &Call, entries: &[(Fact, Fact)], is_list: bool) {
    call.host.guard.spend(entries.len());
    let table = call.push_table(if is_list { entries.len() } else { 0 });
    for (key, value) in entries {
        key.push_to(call);
        value.push_to(call);
        call.set_entry(table);
    }
}

impl<T: Push> Push for Option<T> {
    #[inline]
    fn push_to(self, call: &Call) {
        match self {
            Some(value) => value.push_to(call),
            None => call.push(Value::Nil),
        }
    }
}

impl<I: IntoIterator<Item: Push>> Push for List<I> {
    #[inline]
    fn push_to(self, call: &Call) {
        let mut count = 0;
        call.push_list(self.0.into_iter(), |item| {
            item.push_to(call);
            count += 1;
        });
        call.host.guard.spend(count / 4);
    }
}

impl Call<'_> {
    /// Returns one value from a native.
    #[inline]
    pub fn give(&self, value: impl Push) -> Result<usize> {
        value.push_to(self);
        Ok(1)
    }

    /// Sets `table[key]`.
    pub fn set(&self, table: Index, key: &str, push_value: impl FnOnce(&Call)) {
        self.push_text(key);
        push_value(self);
        self.set_entry(table);
    }

    pub fn set_native(&self, table: Index, key: &str, native: impl Native) {
        self.set(table, key, |call| call.push_native(native, 0));
    }

    #[inline]
    pub fn token(&self, at: Index) -> Option<Token> {
        Token::of(self.get(at))
    }

    /// Any token but `world` and `world.vars`, which is quicker to tell.
    #[inline]
    pub fn plain_token(&self, at: Index) -> Option<Token> {
        Token::from_bits(self.light_token(at))
    }

    pub fn is_true(&self, at: Index) -> bool {
        !matches!(self.get(at), Value::Nil | Value::Bool(false))
    }

    /// Reads an argument that may be nil.
    #[inline]
    pub fn optional<'s, T>(
        &'s self,
        at: Index,
        read: impl FnOnce(&'s Self, Index) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.is_nil(at) { Ok(None) } else { read(self, at).map(Some) }
    }

    #[cold]
    pub fn expected(&self, what: &str, at: Index) -> Diagnostic {
        Diagnostic::new(format!("expected {what}, got {}", self.describe(at)))
    }

    #[inline]
    pub fn number(&self, at: Index) -> Result<f64> {
        match self.get(at) {
            Value::Number(number) if !number.is_nan() => Ok(number),
            _ => Err(self.expected("a number", at)),
        }
    }

    #[inline]
    pub fn whole(&self, at: Index, least: i32, most: i32) -> Result<i32> {
        match self.get(at) {
            Value::Number(number)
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
    #[inline]
    pub fn word(&self, at: Index) -> Result<Cow<'_, str>> {
        match self.get(at) {
            Value::Text(bytes) if bytes.len() <= MAX_WORD => Ok(String::from_utf8_lossy(bytes)),
            Value::Text(_) => Err(Diagnostic::new(format!("a name is past the limit of {MAX_WORD} bytes"))),
            _ => Err(self.expected("a string", at)),
        }
    }

    /// The same, to be kept.
    #[inline]
    pub fn kept_word(&self, at: Index) -> Result<Text> {
        let known = match self.get(at) {
            Value::Text(bytes) if bytes.len() <= MAX_WORD => self.host.texts.get(bytes),
            _ => None,
        };
        known.map_or_else(|| self.word(at).map(Text::from), Ok)
    }

    #[inline]
    pub fn pos(&self, at: Index) -> Result<Pos> {
        self.cell_at(at).ok_or_else(|| self.not_a_cell(at))
    }

    /// A position, if it is one that can name a cell.
    #[inline]
    pub fn cell_at(&self, at: Index) -> Option<Pos> {
        let (x, y) = self.vector(at)?;
        let is_in_range = x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE;
        let pos = Pos::new(x as i32, y as i32);
        (is_in_range && (pos.x as f32, pos.y as f32) == (x, y)).then_some(pos)
    }

    #[cold]
    fn not_a_cell(&self, at: Index) -> Diagnostic {
        match self.get(at) {
            Value::Vector(..) => {
                Diagnostic::new(format!("the position {} is fractional or out of range", self.show(at)))
                    .help(format!("use whole numbers up to {MAX_COORDINATE}: `math.floor` rounds down"))
            }
            Value::Table | Value::Number(_) => {
                self.expected("a position", at).help("make one with `pos(x, y)`")
            }
            Value::Token(_) => self.expected("a position", at).help("a handle's position is its `.pos`"),
            _ => self.expected("a position", at),
        }
    }

    #[inline]
    pub fn handle(&self, at: Index) -> Result<Id> {
        if let Some(Token::Thing(id)) = self.plain_token(at) {
            Ok(id)
        } else {
            Err(self.expected("an actor or item", at))
        }
    }

    #[inline]
    pub fn table(&self, at: Index) -> Result<Index> {
        if self.get(at) == Value::Table { Ok(at) } else { Err(self.expected("a table", at)) }
    }

    pub fn action(&self, at: Index) -> Result<Action> {
        let index = if let Some(Token::Action(index)) = self.token(at) { index as usize } else { usize::MAX };
        self.host.actions.borrow().get(index).cloned().ok_or_else(|| self.expected("an action", at))
    }

    /// Reads a fact, or nil, and charges for its size.
    #[inline]
    pub fn fact(&self, at: Index) -> Result<Fact> {
        let (mut size, value) = (0, self.get(at));
        let fact = match value {
            Value::Number(number) if !number.is_nan() => return Ok(Fact::number(number)),
            _ => self.read_value(at, value, 0, &mut size),
        };
        self.host.guard.spend(size);
        fact
    }

    /// Reads a small fact to show. It is free, since tracing must not change what a script is charged.
    pub fn glimpse(&self, at: Index) -> Option<Fact> {
        self.read_fact(at, 0, &mut (MAX_FACT_SIZE - GLIMPSE_SIZE)).ok()
    }

    /// The facts from `first` to the top.
    #[inline]
    pub fn facts<C: Default + Extend<Fact>>(&self, first: Index) -> Result<C> {
        let (top, mut facts) = (self.top(), C::default());
        if top - first >= 32 {
            return Err(Diagnostic::new("past the limit of 32 arguments"));
        }
        for at in first..top + 1 {
            facts.extend([self.fact(at)?]);
        }
        Ok(facts)
    }

    fn read_fact(&self, at: Index, depth: u32, size: &mut usize) -> Result<Fact> {
        self.read_value(at, self.get(at), depth, size)
    }

    fn read_value(&self, at: Index, value: Value, depth: u32, size: &mut usize) -> Result<Fact> {
        if depth > MAX_FACT_DEPTH || *size > MAX_FACT_SIZE {
            let limits = format!("{MAX_FACT_SIZE} values or {MAX_FACT_DEPTH} levels");
            return Err(Diagnostic::new(format!("this fact is past the limit of {limits}, or holds itself")));
        }
        Ok(match value {
            Value::Nil => Fact::Nil,
            Value::Bool(truth) => Fact::Bool(truth),
            Value::Number(_) => Fact::number(self.number(at)?),
            Value::Vector(..) => Fact::Pos(self.pos(at)?),
            Value::Text(bytes) if *size + bytes.len() / 64 <= MAX_FACT_SIZE => {
                *size += bytes.len() / 64;
                Fact::Text(
                    self.host
                        .texts
                        .get(bytes)
                        .ok_or_else(|| Diagnostic::new("a fact's text must be UTF-8"))?,
                )
            }
            Value::Text(_) => return self.read_fact(at, u32::MAX, size),
            Value::Table => {
                let mut entries = vec![];
                self.each_entry(at, |key, value| {
                    *size += 1;
                    // A table as a key comes back as another table, which no script could look up.
                    if self.get(key) == Value::Table {
                        return Err(Diagnostic::new("a table in a fact cannot have tables as keys"));
                    }
                    entries.push((
                        self.read_fact(key, depth + 1, size)?,
                        self.read_fact(value, depth + 1, size)?,
                    ));
                    Ok(())
                })?;
                Fact::table(entries)
            }
            other => match Token::of(other) {
                Some(Token::Thing(id)) => Fact::Thing(id),
                _ => {
                    let fix = "a fact is a boolean, number, string, position, handle, or a table of these";
                    return Err(self.expected("a fact", at).help(fix));
                }
            },
        })
    }

    /// A value as `print` shows it. No script runs.
    pub fn show(&self, at: Index) -> String {
        match self.get(at) {
            Value::Text(bytes) => String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).into(),
            Value::Number(number) if number.is_nan() => "nan".into(),
            Value::Vector(x, y) => format!("({}, {})", x + 0.0, y + 0.0),
            Value::Token(_) => match (self.token(at), self.game) {
                (Some(Token::Thing(id)), Some(game)) => game.world().label(id),
                (Some(Token::Action(_)), _) => {
                    self.action(at).map(|action| action.to_string()).unwrap_or_default()
                }
                _ => self.describe(at),
            },
            _ => self.glimpse(at).map_or_else(|| self.describe(at), |fact| fact.to_string()),
        }
    }

    /// What kind of value it is, for a message.
    pub fn describe(&self, at: Index) -> String {
        match (self.get(at), self.token(at)) {
            (Value::Nil, _) => "nil",
            (Value::Bool(truth), _) => return truth.to_string(),
            (Value::Number(number), _) => {
                return if number.is_nan() { "NaN".into() } else { format!("the number {number}") };
            }
            (Value::Text(_), _) => {
                return format!("the string \"{}\"", self.show(at).chars().take(40).collect::<String>());
            }
            (Value::Vector(..), _) => "a position",
            (Value::Table, _) => "a table",
            (Value::Function, _) => "a function",
            (_, Some(token)) => token.describe(),
            _ => "a coroutine",
        }
        .into()
    }
}
