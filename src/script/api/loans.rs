//! Lets rules change a table in place, as in `table.insert(world.vars.log, x)`.
//!
//! A fact reaches Lua as a copy. So a table that is read from a stat or a var is only lent: further reads give
//! the same table, and when the outermost call ends it is stored back if it has changed.

use std::cell::RefCell;

use indexmap::IndexMap;

use crate::defs::{Fact, Id, Name};
use crate::script::Result;
use crate::script::raw::{Call, Index, Pin};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Lender {
    Stat(Id, Name),
    Var(Fact),
}

/// Each lent table, and what it held when it was lent. A loan that a plain write has overtaken is empty.
#[derive(Default)]
pub struct Loans(RefCell<IndexMap<Lender, Option<(Pin, Fact)>>>);

impl Loans {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }
}

impl Call<'_> {
    /// Returns a stat's or var's value to a script.
    #[inline]
    pub(super) fn lend(&self, lender: impl FnOnce() -> Lender, value: &Fact) -> Result<usize> {
        if !matches!(value, Fact::Table(_)) {
            return self.give(value);
        }
        self.lend_table(lender(), value)
    }

    fn lend_table(&self, lender: Lender, value: &Fact) -> Result<usize> {
        if self.host.thought.actor().is_some() {
            // A brain cannot change a stat, and should be told so if it tries.
            self.give(value)?;
            return self.lock(self.top()).map(|()| 1);
        }
        match self.host.loans.0.borrow_mut().entry(lender).or_default() {
            Some((table, _)) => self.push_pin(*table),
            loan => {
                self.give(value)?;
                *loan = Some((self.pin(self.top()), value.clone()));
            }
        }
        Ok(1)
    }

    /// Notes that the value at `at` has been written, which ends any loan of another table. A table that is
    /// written while empty is there to be filled, as in `q = vars.q or {}; vars.q = q`, so it is lent at once.
    #[inline]
    pub(super) fn overwrite(&self, lender: impl FnOnce() -> Lender, at: Index, value: &Fact) {
        let is_fresh = matches!(value, Fact::Table(entries) if entries.is_empty()) && !self.is_read_only(at);
        if !is_fresh && self.host.loans.is_empty() {
            return;
        }
        let (lender, mut loans) = (lender(), self.host.loans.0.borrow_mut());
        let was_lent = loans.get_mut(&lender).and_then(Option::take).is_some_and(|(table, _)| {
            self.push_pin(table);
            self.unpin(table);
            self.is_same(self.top(), at)
        });
        if is_fresh || was_lent {
            loans.insert(lender, Some((self.pin(at), value.clone())));
        }
    }

    pub fn repay_loans(&mut self) -> Result<()> {
        let (game, top, mut outcome) = (self.playing(), self.top(), Ok(()));
        for (lender, loan) in self.host.loans.0.take() {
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
