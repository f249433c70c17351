//! Lets rules change a table in place, as in `table.insert(world.vars.log, x)`.
//!
//! A fact reaches Lua as a copy. So a table that is read from a stat or a var, or stored there, is tied to it: further
//! reads give the same table, and when the outermost call ends it is stored again if it has changed.

use crate::defs::Fact;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::table_cache::{StoredAt, WriteBackCache};

impl Call<'_> {
    /// Returns a stat's or var's value to a script.
    #[inline]
    pub(super) fn give_cached(&self, place: impl FnOnce() -> StoredAt, value: &Fact) -> Result<usize> {
        match value {
            // A brain cannot change a stat, and should be told so if it tries.
            Fact::Table(_) if self.host.thought.actor().is_some() => self.push_stored(value, 0, true),
            Fact::Table(_) => self.push_cached(place(), value),
            _ => return self.give(value),
        }
        Ok(1)
    }

    fn push_cached(&self, place: StoredAt, value: &Fact) {
        match self.host.write_back.tables.borrow_mut().entry(place.clone()).or_default() {
            Some((table, _)) => self.push_pin(*table),
            cached => {
                self.push_stored(value, 0, self.host.is_drawing.get());
                *cached = Some((self.pin(self.top()), value.clone()));
            }
        }
        // This includes a table that the same call stored here.
        self.host.write_back.origins.borrow_mut().insert(self.address(self.top()), place);
    }

    /// Whether the value at `at` is the table that was read from here. Writing that back is then left to the end.
    #[inline]
    pub(super) fn is_cached_from(&self, place: impl FnOnce() -> Option<StoredAt>, at: Index) -> bool {
        let origins = self.host.write_back.origins.borrow();
        !origins.is_empty()
            && origins.get(&self.address(at)).is_some_and(|from| Some(from) == place().as_ref())
    }

    /// Notes that the value at `at` has been written, which unties any other table. A table that was read from somewhere
    /// else stays tied to that place alone, so that `vars.before = vars.now` keeps a copy.
    #[inline]
    pub(super) fn overwrite(&self, place: impl FnOnce() -> StoredAt, at: Index, value: &Fact) {
        let is_table = matches!(value, Fact::Table(_));
        if !is_table && self.host.write_back.is_empty() {
            return;
        }
        let WriteBackCache { tables, origins } = &self.host.write_back;
        let (place, mut tables, mut origins) = (place(), tables.borrow_mut(), origins.borrow_mut());
        if let Some((table, _)) = tables.get_mut(&place).and_then(Option::take) {
            self.push_pin(table);
            self.unpin(table);
            origins.remove(&self.address(self.top()));
        }
        if self.get(at) == StackValue::Table
            && !self.is_read_only(at)
            && !origins.contains_key(&self.address(at))
        {
            tables.insert(place, Some((self.pin(at), value.clone())));
        }
    }

    pub fn flush_write_back(&mut self) -> Result<()> {
        let (game, top, mut outcome) = (self.playing(), self.top(), Ok(()));
        self.host.write_back.origins.borrow_mut().clear();
        for (place, cached) in self.host.write_back.tables.take() {
            let (Some((table, before)), Ok(game)) = (cached, &game) else { continue };
            if self.host.is_drawing.get() {
                self.unpin(table);
                continue;
            }
            self.push_pin(table);
            self.unpin(table);
            let mut world = game.world_mut();
            outcome = outcome.and(self.fact(top + 1).and_then(|value| match place {
                _ if value == before => Ok(()),
                StoredAt::Stat(id, stat) => {
                    if let Some(thing) = world.thing_mut(id) {
                        thing.set_stat(stat, value);
                    }
                    Ok(())
                }
                StoredAt::Var(store, key) => world.set_var(store, &key, value),
            }));
            self.truncate(top);
        }
        outcome
    }
}
