//! Handing the engine's values to Lua.

use super::Token;
use crate::defs::{Fact, FactTable, Id, Name};
use crate::grid::Pos;
use crate::script::Result;
use crate::script::raw::{Call, Index, Native, StackValue};
use crate::sim::Action;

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
    bool: |truth, call| call.push(StackValue::Bool(truth)),
    f64: |number, call| call.push(StackValue::Number(number)),
    i32: |number, call| call.push(StackValue::Number(number.into())),
    u32: |number, call| call.push(StackValue::Number(number.into())),
    usize: |number, call| call.push(StackValue::Number(number as f64)),
    &str: |text, call| call.push_text(text),
    Name: |name, call| call.push_text(name.as_str()),
    Pos: |at, call| call.push(StackValue::Vector(at.x as f32, at.y as f32)),
    Token: |token, call| match token {
        Token::World => call.push_pin(call.host.objects.world),
        Token::Vars(store) => call.push_pin(call.host.objects.stores[store as usize]),
        _ => call.push(StackValue::Token(token.bits())),
    },
    Handle: |handle, call| Token::Thing(handle.0).push_to(call),
    Action: |action, call| {
        let mut actions = call.host.actions.borrow_mut();
        Token::Action(actions.len() as u32).push_to(call);
        actions.push(action);
    },
    &Fact: |fact, call| match fact {
        Fact::Nil => call.push(StackValue::Nil),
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
    #[inline]
    fn push_to(self, call: &Call) {
        match self {
            Some(value) => value.push_to(call),
            None => call.push(StackValue::Nil),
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
}
