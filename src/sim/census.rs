//! Who is where, and who has which tag. It is derived from the level and never saved.

use rustc_hash::FxHashMap;

use super::thing::{Slot, Things};
use crate::defs::{KindDef, Name};
use crate::grid::{BitGrid, OpenGrid, Pos, Size};

const NONE: Slot = Slot::MAX;

#[derive(Clone)]
pub(super) struct Census {
    size: Size,
    /// The first of the things in each cell. They are linked in no particular order.
    first: Vec<Slot>,
    links: Vec<Link>,
    pub occupied: BitGrid,
    pub blocked: BitGrid,
    /// The cells that are neither solid nor blocked.
    pub free: BitGrid,
    pub free_count: usize,
    rosters: FxHashMap<Name, Roster>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    before: Slot,
    after: Slot,
    blocks: bool,
}

/// The things that have one tag.
#[derive(Clone, Default)]
pub(super) struct Roster {
    /// By rising id. Until the next sweep, some may be gone.
    pub slots: Vec<Slot>,
    pub count: usize,
}

impl Census {
    pub fn new(floor: &OpenGrid) -> Census {
        let size = floor.size();
        let free = BitGrid::from_fn(size, |at| floor.is_open(at));
        Census {
            size,
            first: vec![NONE; size.area()],
            links: vec![],
            occupied: BitGrid::new(size),
            blocked: BitGrid::new(size),
            free_count: free.count(),
            free,
            rosters: FxHashMap::default(),
        }
    }

    pub fn enrol(&mut self, slot: Slot, kind: &KindDef) {
        self.links.resize(self.links.len().max(slot as usize + 1), Link::default());
        self.links[slot as usize].blocks = kind.blocks;
        for &tag in &kind.tags {
            let roster = self.rosters.entry(tag).or_default();
            roster.slots.push(slot);
            roster.count += 1;
        }
    }

    pub fn strike_off(&mut self, kind: &KindDef) {
        kind.tags.iter().for_each(|&tag| self.rosters.entry(tag).or_default().count -= 1);
    }

    pub fn sweep(&mut self, things: &Things) {
        for roster in self.rosters.values_mut().filter(|roster| roster.count < roster.slots.len()) {
            roster.slots.retain(|&slot| things[slot].exists());
        }
    }

    pub fn roster(&self, tag: Name) -> &Roster {
        static EMPTY: Roster = Roster { slots: vec![], count: 0 };
        self.rosters.get(&tag).unwrap_or(&EMPTY)
    }

    pub fn enter(&mut self, slot: Slot, at: Pos) {
        let after = std::mem::replace(&mut self.first[self.size.index(at)], slot);
        match self.links.get_mut(after as usize) {
            Some(next) => next.before = slot,
            None => self.occupied.set(at, true),
        }
        let link = &mut self.links[slot as usize];
        (link.before, link.after) = (NONE, after);
        if link.blocks {
            self.blocked.set(at, true);
            self.refresh(at, false);
        }
    }

    pub fn leave(&mut self, slot: Slot, at: Pos, floor: &OpenGrid) {
        let Link { before, after, blocks } = self.links[slot as usize];
        match self.links.get_mut(before as usize) {
            Some(previous) => previous.after = after,
            None => self.first[self.size.index(at)] = after,
        }
        match self.links.get_mut(after as usize) {
            Some(next) => next.before = before,
            None if before == NONE => self.occupied.set(at, false),
            None => {}
        }
        // A reload that makes a kind block can leave two blockers in one cell.
        if blocks && self.blockers(at).next().is_none() {
            self.blocked.set(at, false);
            self.refresh(at, floor.is_open(at));
        }
    }

    /// Notes whether a cell is free, given whether its terrain is open.
    pub fn refresh(&mut self, at: Pos, is_open: bool) {
        let is_free = is_open && !self.blocked.get(at);
        self.free_count = self.free_count + usize::from(is_free) - usize::from(self.free.get(at));
        self.free.set(at, is_free);
    }

    /// The things in a cell, in no order.
    pub fn at(&self, at: Pos) -> impl Iterator<Item = Slot> {
        let mut next = if self.size.contains(at) { self.first[self.size.index(at)] } else { NONE };
        std::iter::from_fn(move || {
            let after = self.links.get(next as usize)?.after;
            Some(std::mem::replace(&mut next, after))
        })
    }

    pub fn blockers(&self, at: Pos) -> impl Iterator<Item = Slot> {
        self.at(at).filter(|&slot| self.links[slot as usize].blocks)
    }
}
