//! Handing the engine's values to Lua.

use smallvec::SmallVec;

use super::Token;
use crate::defs::{Fact, FactTable, Id, Name};
use crate::grid::Pos;
use crate::script::Result;
use crate::script::raw::{Call, Index, Native, Ready};
use crate::sim::Action;

/// Something that a native can hand to a script as one value.
pub trait Push {
    fn push_to(self, call: &Call);
}

/// A handle to an actor or item.
pub struct Handle(pub Id);

/// A sequence that becomes a new table.
pub struct List<I>(pub I);

/// The same for handles or positions, which is quicker.
pub struct PlainList<I>(pub I);

/// A script pays a step for this many items of a list, or bytes of a text.
const ITEMS_PER_STEP: usize = 4;
pub const BYTES_PER_STEP: usize = 64;

macro_rules! pushes {
    ($($type:ty: |$value:ident, $call:ident| $push:expr,)*) => {$(
        impl Push for $type {
            #[inline(always)]
            fn push_to(self, $call: &Call) {
                let $value = self;
                $push
            }
        }
    )*};
}

impl From<Pos> for Ready {
    #[inline(always)]
    fn from(at: Pos) -> Ready {
        Ready::Vector(at.x as f32, at.y as f32)
    }
}

impl From<Handle> for Ready {
    #[inline(always)]
    fn from(handle: Handle) -> Ready {
        Ready::Token(Token::Thing(handle.0).bits())
    }
}

impl Fact {
    /// Nothing for a text or a table, which would have to be made.
    #[inline(always)]
    pub fn ready(&self) -> Option<Ready> {
        match *self {
            Fact::Nil => Some(Ready::Nil),
            Fact::Bool(truth) => Some(Ready::Bool(truth)),
            Fact::Number(number) => Some(Ready::Number(number)),
            Fact::Pos(at) => Some(at.into()),
            Fact::Thing(id) => Some(Handle(id).into()),
            Fact::Text(_) | Fact::Table(_) => None,
        }
    }
}

pushes! {
    Ready: |value, call| call.push(value),
    bool: |truth, call| call.push(Ready::Bool(truth)),
    f64: |number, call| call.push(Ready::Number(number)),
    i32: |number, call| call.push(Ready::Number(number.into())),
    u32: |number, call| call.push(Ready::Number(number.into())),
    usize: |number, call| call.push(Ready::Number(number as f64)),
    &str: |text, call| call.push_text(text),
    Name: |name, call| call.push_text(name.as_str()),
    Pos: |at, call| call.push(at.into()),
    Token: |token, call| match token {
        Token::World => call.push_pin(call.host.objects.world),
        Token::Vars(store) => call.push_pin(call.host.objects.stores[store as usize]),
        _ => call.push(Ready::Token(token.bits())),
    },
    Handle: |handle, call| call.push(handle.into()),
    Action: |action, call| {
        let mut actions = call.host.actions.borrow_mut();
        Token::Action(actions.len() as u32).push_to(call);
        actions.push(action);
    },
    &Fact: |fact, call| match fact.ready() {
        Some(value) => call.push(value),
        None => push_sized(call, fact),
    },
}

fn push_sized(call: &Call, fact: &Fact) {
    if let Fact::Table(entries) = fact {
        push_entries(call, entries, fact.as_list().is_some());
    } else if let Fact::Text(text) = fact {
        call.host.guard.spend(text.len() / BYTES_PER_STEP);
        call.push_text(text);
    }
}

fn push_entries(call: &Call, entries: &FactTable, is_list: bool) {
    call.host.guard.spend(entries.len());
    if is_list {
        let table = call.push_table(entries.len());
        return entries.iter().zip(1..).for_each(|((_, item), nth)| {
            item.push_to(call);
            call.set_item(table, nth);
        });
    }
    let table = call.push_table(0);
    for (key, value) in entries.iter() {
        key.push_to(call);
        value.push_to(call);
        call.set_entry(table);
    }
}

impl<T: Push> Push for Option<T> {
    #[inline(always)]
    fn push_to(self, call: &Call) {
        match self {
            Some(value) => value.push_to(call),
            None => call.push(Ready::Nil),
        }
    }
}

impl<I: IntoIterator<Item: Push>> Push for List<I> {
    #[inline]
    fn push_to(self, call: &Call) {
        let items = self.0.into_iter();
        let (least, items) = (items.size_hint().0, SmallVec::<[_; 8]>::from_iter(items));
        call.host.guard.spend(items.len() / ITEMS_PER_STEP);
        call.push_list(capacity(least, items.len()), items.into_iter(), |item| item.push_to(call));
    }
}

impl<I: IntoIterator<Item: Into<Ready>>> Push for PlainList<I> {
    #[inline(always)]
    fn push_to(self, call: &Call) {
        let items = self.0.into_iter();
        let (least, most) = items.size_hint();
        let mut count = least;
        if most == Some(least) {
            call.push_plain_list(count, items.map(Into::into));
        } else {
            let items = Vec::from_iter(items);
            count = items.len();
            call.push_plain_list(capacity(least, count), items.into_iter().map(Into::into));
        }
        call.host.guard.spend(count / ITEMS_PER_STEP);
    }
}

/// A list that is longer than expected gets the room of one that has grown. Scripts can tell, by the length of a list
/// with a hole in it.
#[inline]
fn capacity(expected: usize, length: usize) -> usize {
    if length <= expected { expected } else { length.next_power_of_two() }
}

impl Call<'_> {
    /// Returns one value from a native.
    #[inline(always)]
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
}
