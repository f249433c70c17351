//! Large stored tables, which reach Lua an entry at a time. So one change to a long log costs one entry, not the log.
//!
//! A lazy table starts empty. Its metatable finds what it lacks in the stored table, and each key that is written
//! moves into the table itself. Whatever needs the whole table fills it first, which makes it an ordinary one. Luau's own
//! functions do that too: see `build/patches.rs`.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::Push;
use crate::defs::{Fact, FactTable};
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::table_cache::{Lazy, LazyTables};

/// Once a script has used this share of a table's entries, filling it is cheaper than going on one by one.
const SHARE_BEFORE_FILLING: usize = 16;

impl LazyTables {
    pub fn new(call: &Call) -> LazyTables {
        let metatable = call.push_table(0);
        call.set_native(metatable, "__index", index);
        call.set_native(metatable, "__newindex", assign);
        call.set_native(metatable, "__len", |call| call.give(length(call)));
        call.set_native(metatable, "__fill", |call| {
            call.fill(1);
            Ok(0)
        });
        call.set_native(metatable, "__iter", |call| {
            call.fill(1);
            call.push_field(call.push_globals(), "next");
            call.push_copy(1);
            Ok(2)
        });
        LazyTables { metatable: call.pin(metatable), all: RefCell::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.borrow().is_empty()
    }
}

impl Call<'_> {
    /// Pushes the value of a stat or a var, or a part of one that lies `depth` tables down.
    pub fn push_stored(&self, fact: &Fact, depth: u32, is_read_only: bool) {
        let Fact::Table(stored) = fact else { return fact.push_to(self) };
        let table =
            self.push_table(if stored.is_large() || fact.as_list().is_none() { 0 } else { stored.len() });
        if stored.is_large() {
            self.host.guard.spend(8);
            self.push_pin(self.host.lazy_tables.metatable);
            self.set_metatable(table);
            self.mark_lazy(table, true);
            let (pin, length) = (self.pin(table), stored.len());
            let lazy = Lazy { pin, stored: stored.clone(), depth, moved: BTreeSet::new(), uses: 0, length };
            self.host.lazy_tables.all.borrow_mut().insert(self.address(table), lazy);
        } else {
            self.host.guard.spend(stored.len());
            for (key, value) in stored.iter() {
                key.push_to(self);
                self.push_stored(value, depth + 1, is_read_only);
                self.set_entry(table);
            }
        }
        if is_read_only {
            self.seal(table);
        }
    }

    /// Makes a table an ordinary one, if it is lazy.
    #[inline]
    pub fn fill(&self, table: Index) {
        if self.host.lazy_tables.is_empty() {
            return;
        }
        let Some(lazy) = self.host.lazy_tables.all.borrow_mut().remove(&self.address(table)) else { return };
        self.host.guard.spend(lazy.stored.len());
        self.scoped(|| {
            // What has moved goes in again with the rest, in order, so that a list is walked from its start.
            let (is_read_only, moved) = (self.is_read_only(table), self.push_table(0));
            self.copy_entries(table, moved);
            self.set_read_only(table, false);
            self.clear(table);
            self.mark_lazy(table, false);
            self.unpin(lazy.pin);
            for (key, value) in lazy.stored.iter() {
                key.push_to(self);
                if lazy.moved.contains(key) {
                    key.push_to(self);
                    self.replace_key_by_value(moved);
                } else {
                    self.push_stored(value, lazy.depth + 1, is_read_only);
                }
                self.set_entry(table);
            }
            self.copy_entries(moved, table);
            self.set_read_only(table, is_read_only);
        });
    }

    pub fn is_lazy(&self, at: Index) -> bool {
        self.host.lazy_tables.all.borrow().contains_key(&self.address(at))
    }

    /// If a table is lazy: the stored one, how deep that lay, and the keys whose values are no longer its own.
    pub(super) fn lazy_base(&self, table: Index) -> Option<(FactTable, u32, BTreeSet<Fact>)> {
        let all = self.host.lazy_tables.all.borrow();
        all.get(&self.address(table)).map(|lazy| (lazy.stored.clone(), lazy.depth, lazy.moved.clone()))
    }

    pub fn forget_lazy_tables(&self) {
        self.host.lazy_tables.all.take().into_values().for_each(|lazy| self.unpin(lazy.pin));
    }

    /// Counts a use of the lazy table at 1, and gives the key at 2 unless the table has been filled instead.
    fn use_lazily(&self) -> Option<Fact> {
        let is_cheaper = self.with_lazy(|lazy| {
            lazy.uses += 1;
            lazy.uses <= 4 + lazy.stored.len() / SHARE_BEFORE_FILLING
        });
        let key = (is_cheaper && self.get(2) != StackValue::Table).then(|| self.fact(2).ok()).flatten();
        if key.is_none() {
            self.fill(1);
        }
        key
    }

    fn with_lazy<T: Default>(&self, look: impl FnOnce(&mut Lazy) -> T) -> T {
        self.host.lazy_tables.all.borrow_mut().get_mut(&self.address(1)).map(look).unwrap_or_default()
    }
}

fn index(call: &mut Call) -> Result<usize> {
    let Some(key) = call.use_lazily() else {
        call.push_copy(2);
        call.replace_key_by_value(1);
        return Ok(1);
    };
    let (value, depth) = call.with_lazy(|lazy| {
        let value = lazy.stored.get(&key).filter(|_| !lazy.moved.contains(&key)).cloned().unwrap_or_default();
        // A table inside may be changed in place, so the same one must be given each time.
        lazy.moved.extend(matches!(value, Fact::Table(_)).then_some(key));
        (value, lazy.depth)
    });
    let is_read_only = call.is_read_only(1);
    call.push_stored(&value, depth + 1, is_read_only);
    if let Fact::Table(_) = value {
        call.set_read_only(1, false);
        [2, 3].into_iter().for_each(|at| call.push_copy(at));
        call.set_entry(1);
        call.set_read_only(1, is_read_only);
    }
    Ok(1)
}

fn assign(call: &mut Call) -> Result<usize> {
    let key = call.use_lazily();
    call.set_entry(1);
    call.with_lazy(|lazy| lazy.moved.extend(key));
    Ok(0)
}

/// As in Lua, any place where a value is followed by nil. The search starts from the last that was found.
fn length(call: &Call) -> usize {
    let has = |lazy: &Lazy, n: usize| {
        let key = Fact::Number(n as f64);
        match lazy.moved.contains(&key) {
            true => call.scoped(|| !call.is_nil(call.push_item(1, n))),
            false => lazy.stored.get(&key).is_some(),
        }
    };
    call.with_lazy(|lazy| {
        // `low` is 0 or has a value, and `high` has none.
        let (mut low, mut high) = (0, lazy.length.max(1));
        let mut stride = 1;
        while has(lazy, high) {
            (low, high, stride) = (high, high + stride, 2 * stride);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            (low, high) = if has(lazy, middle) { (middle, high) } else { (low, middle) };
        }
        lazy.length = low;
        low
    })
}
