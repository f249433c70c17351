//! Buffers and caches. They never change a result, and a copy of the world starts without them.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::field_cache::FieldCache;
use super::ground::Ground;
use crate::defs::Id;
use crate::grid::{Flood, MAX_SIDE, OpenGrid, Pathfinder, Pos, Sight};

/// The last sight that was worked out, since one decision asks about it many times.
#[derive(Default)]
pub(super) struct Eyes {
    pub sight: Sight,
    pub of: Option<SightKey>,
    /// The last that the running script has paid for. What it pays must not depend on what is cached.
    pub paid: Option<SightKey>,
    /// Those who have taken in the whole level, and how often it had been repainted by then.
    pub overseers: FxHashMap<Id, u64>,
    /// See [`super::World::believed_ways`].
    pub believed_ways: FxHashMap<(Id, bool), Rc<OpenGrid>>,
    pub shown: Vec<Pos>,
}

/// From where, how far, and the version of the ground.
pub(super) type SightKey = (Pos, i32, u64);

impl Eyes {
    #[inline]
    pub fn look(&mut self, ground: &Ground, from: Pos, radius: i32) -> &Sight {
        let wanted = Some((from, radius, ground.version));
        if self.of != wanted {
            self.sight.look(&ground.clear, from, radius.min(MAX_SIDE));
            self.of = wanted;
        }
        &self.sight
    }
}

/// Buffers that every search reuses.
#[derive(Default)]
pub(super) struct Searches {
    pub finder: Pathfinder,
    pub near: Flood,
    pub far: Flood,
    pub path: Vec<Pos>,
    pub detour: Vec<Pos>,
    /// Each with the walk to it.
    pub refuges: Vec<(Pos, f64)>,
    pub fields: FieldCache,
}

/// Buffers and caches that a copy of the world starts without.
#[derive(Default)]
pub(super) struct Scratch<T>(RefCell<T>);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Scratch<T> {
        Scratch::default()
    }
}

impl<T> std::ops::Deref for Scratch<T> {
    type Target = RefCell<T>;
    #[inline]
    fn deref(&self) -> &RefCell<T> {
        &self.0
    }
}
