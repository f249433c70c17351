//! The stored tables that scripts hold, until the outermost call ends.

use std::cell::RefCell;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::raw::Pin;
use crate::defs::{Fact, FactTable, Id, Name};
use crate::sim::Store;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum StoredAt {
    Stat(Id, Name),
    Var(Store, Fact),
}

#[derive(Default)]
pub struct WriteBackCache {
    /// Each tied table, and what is stored meanwhile. One that a later write has overtaken is empty.
    pub tables: RefCell<IndexMap<StoredAt, Option<(Pin, Fact)>>>,
    /// Where each table that was read came from, by its address.
    pub origins: RefCell<FxHashMap<usize, StoredAt>>,
}

impl WriteBackCache {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tables.borrow().is_empty()
    }
}

#[derive(Default)]
pub struct LazyTables {
    pub metatable: Pin,
    /// By address, until the outermost call ends.
    pub all: RefCell<FxHashMap<usize, Lazy>>,
}

pub struct Lazy {
    pub pin: Pin,
    pub stored: FactTable,
    /// How many tables lay above it where it was stored.
    pub depth: u32,
    /// The keys whose values are now in the Lua table, or nil if they are not.
    pub moved: BTreeSet<Fact>,
    pub uses: usize,
    /// Where to start looking for its length.
    pub length: usize,
}
