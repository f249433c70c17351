//! The fields that the running call has made. A script holds only tokens for them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::defs::Id;
use crate::grid::ScalarField;
use crate::sim::Route;

/// The cells of all the fields of one call. A shared field counts in full, so that the cache cannot change a result.
pub const MAX_FIELD_CELLS: usize = 1 << 25;
/// A smaller field counts as this many, for what it takes to keep one at all.
pub const LEAST_FIELD_CELLS: usize = 64;

/// A field, with the terrain over which it is relaxed and diffused.
#[derive(Clone)]
pub struct HeldField {
    pub values: Rc<ScalarField>,
    /// Whose `passes` count.
    pub traveller: Option<Id>,
    /// The options of the `distances` that it comes from, if it does.
    pub route: Option<Rc<Route>>,
}

#[derive(Default)]
pub struct HeldFields {
    all: RefCell<Vec<HeldField>>,
    /// Tells the tokens of this call from those of the ones before.
    era: Cell<u16>,
}

impl HeldFields {
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.all.borrow().len()
    }

    /// Gives the field's place and era.
    pub fn add(&self, field: HeldField) -> (u32, u16) {
        self.all.borrow_mut().push(field);
        (self.count() as u32 - 1, self.era.get())
    }

    #[inline]
    pub fn with<T>(&self, index: u32, era: u16, look: impl FnOnce(&HeldField) -> T) -> Option<T> {
        self.all.borrow().get(index as usize).filter(|_| era == self.era.get()).map(look)
    }

    #[inline(always)]
    pub fn clear(&self) {
        if self.count() > 0 {
            self.all.borrow_mut().clear();
            self.era.update(|era| era.wrapping_add(1));
        }
    }
}
