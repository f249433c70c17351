//! Lets rules change a table in place, as in `table.insert(world.vars.log, x)`.
//!
//! A fact reaches Lua as a copy. So a table that is read from a stat or a var, or stored there, is tied to it: further
//! reads give the same table, and when the outermost call ends it is stored again if it has changed.

use std::cell::RefCell;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::defs::{Fact, Id, Name};
use crate::script::Result;
use crate::script::lent::{Lender, Loans};
use crate::script::raw::{Call, Index, Pin, Value};

impl Call<'_> {
    /// Returns a stat's or var's value to a script.
    #[inline]
    pub(super) fn lend(&self, lender: impl FnOnce() -> Lender, value: &Fact) -> Result<usize> {
        match value {
            // A brain cannot change a stat, and should be told so if it tries.
            Fact::Table(_) if self.host.thought.actor().is_some() => self.push_stored(value, 0, true),
            Fact::Table(_) => self.lend_table(lender(), value),
            _ => return self.give(value),
        }
        Ok(1)
    }

    fn lend_table(&self, lender: Lender, value: &Fact) {
        match self.host.loans.tables.borrow_mut().entry(lender.clone()).or_default() {
            Some((table, _)) => self.push_pin(*table),
            loan => {
                self.push_stored(value, 0, false);
                *loan = Some((self.pin(self.top()), value.clone()));
                self.host.loans.origins.borrow_mut().insert(self.address(self.top()), lender);
            }
        }
    }

    /// Whether the value at `at` is the table that was read from here. Writing that back is then left to the end.
    #[inline]
    pub(super) fn is_on_loan(&self, lender: impl FnOnce() -> Option<Lender>, at: Index) -> bool {
        let origins = self.host.loans.origins.borrow();
        !origins.is_empty()
            && origins.get(&self.address(at)).is_some_and(|from| Some(from) == lender().as_ref())
    }

    /// Notes that the value at `at` has been written, which unties any other table. A table that was read from somewhere
    /// else stays tied to that place alone, so that `vars.before = vars.now` keeps a copy.
    #[inline]
    pub(super) fn overwrite(&self, lender: impl FnOnce() -> Lender, at: Index, value: &Fact) {
        let is_table = matches!(value, Fact::Table(_));
        if !is_table && self.host.loans.is_empty() {
            return;
        }
        let Loans { tables, origins } = &self.host.loans;
        let (lender, mut tables, mut origins) = (lender(), tables.borrow_mut(), origins.borrow_mut());
        if let Some((table, _)) = tables.get_mut(&lender).and_then(Option::take) {
            self.push_pin(table);
            self.unpin(table);
            origins.remove(&self.address(self.top()));
        }
        if self.get(at) == Value::Table && !self.is_read_only(at) && !origins.contains_key(&self.address(at))
        {
            tables.insert(lender, Some((self.pin(at), value.clone())));
        }
    }

    pub fn repay_loans(&mut self) -> Result<()> {
        let (game, top, mut outcome) = (self.playing(), self.top(), Ok(()));
        self.host.loans.origins.borrow_mut().clear();
        for (lender, loan) in self.host.loans.tables.take() {
            let (Some((table, lent)), Ok(game)) = (loan, &game) else { continue };
            self.push_pin(table);
            self.unpin(table);
            let mut world = game.world_mut();
            outcome = outcome.and(self.fact(top + 1).and_then(|value| match lender {
                _ if value == lent => Ok(()),
                Lender::Stat(id, stat) => {
                    if let Some(thing) = world.thing_mut(id) {
                        thing.set_stat(stat, value);
                    }
                    Ok(())
                }
                Lender::Var(key) => world.set_var(&key, value),
            }));
            self.truncate(top);
        }
        outcome
    }
}
