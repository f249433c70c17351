//! A level's actors and items, by id.

use rustc_hash::FxHashMap;

use super::Thing;
use super::cache_line::prefetch;
use super::thing::Presence;
use crate::defs::Id;

/// A thing's place in [`Things`]. Slots are reused and are not saved, so they must never order anything.
pub(super) type Slot = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Things {
    slots: Vec<Thing>,
    /// By slot. A sweep reads this, and not the things, which are too large to stay in the processor's cache.
    is_gone: Vec<bool>,
    directory: Directory,
    /// The slots in use, by rising id.
    order: Vec<Slot>,
    gone: Vec<Slot>,
    vacant: Vec<Slot>,
}

impl Things {
    pub fn new(mut things: Vec<Thing>) -> Things {
        things.sort_by_key(|thing| thing.id);
        let (order, is_gone) = ((0..things.len() as Slot).collect(), vec![false; things.len()]);
        let mut things = Things { slots: things, is_gone, order, ..Things::default() };
        things.make_directory();
        things
    }

    pub fn into_vec(mut self) -> Vec<Thing> {
        self.slots.retain(Thing::exists);
        self.slots
    }

    pub fn len(&self) -> usize {
        self.order.len() - self.gone.len()
    }

    #[inline(always)]
    pub fn slot(&self, id: Id) -> Option<Slot> {
        self.directory.get(id)
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> Option<&Thing> {
        self.slots.get(self.slot(id)? as usize)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut Thing> {
        let slot = self.slot(id)?;
        self.slots.get_mut(slot as usize)
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, id: Id) {
        prefetch(self.directory.recent.as_ptr().wrapping_add(self.directory.place(id)), 1);
    }

    /// By rising id. Some may hold things that are gone.
    pub fn slots(&self) -> &[Slot] {
        &self.order
    }

    /// Those that exist, by rising id.
    pub fn iter(&self) -> impl Iterator<Item = &Thing> {
        self.order.iter().map(|&slot| &self[slot]).filter(|thing| thing.exists())
    }

    /// All that take up memory: one that is gone does until its slot is used again.
    pub fn held(&self) -> &[Thing] {
        &self.slots
    }

    /// Those that exist, in no order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Thing> {
        self.slots.iter_mut().filter(|thing| thing.exists())
    }

    /// Adds a thing whose id is the highest so far.
    #[inline]
    pub fn add(&mut self, thing: Thing) -> Slot {
        let (id, slot) = (thing.id, self.vacant.pop().unwrap_or(self.slots.len() as Slot));
        self.order.push(slot);
        match self.slots.get_mut(slot as usize) {
            Some(vacant) => (*vacant, self.is_gone[slot as usize]) = (thing, false),
            None => {
                self.slots.push(thing);
                self.is_gone.push(false);
            }
        }
        if self.directory.has_room_for(self.order.len()) {
            self.directory.insert(id, slot)
        } else {
            self.make_directory()
        }
        slot
    }

    pub fn remove(&mut self, slot: Slot) {
        (self[slot].presence, self.is_gone[slot as usize]) = (Presence::Gone, true);
        self.gone.push(slot);
    }

    /// Forgets the things that are gone, and says whether there were any.
    pub fn sweep(&mut self) -> bool {
        if self.gone.is_empty() {
            return false;
        }
        for slot in self.gone.drain(..) {
            self.directory.remove(self.slots[slot as usize].id);
            self.vacant.push(slot);
        }
        let mut order = std::mem::take(&mut self.order);
        self.drop_gone(&mut order);
        self.order = order;
        true
    }

    /// As `retain` would, but without a branch that is a toss-up wherever many die.
    pub fn drop_gone(&self, slots: &mut Vec<Slot>) {
        let mut kept = 0;
        for index in 0..slots.len() {
            let slot = slots[index];
            slots[kept] = slot;
            kept += usize::from(!self.is_gone[slot as usize]);
        }
        slots.truncate(kept);
    }

    fn make_directory(&mut self) {
        self.directory = Directory::with_room_for(self.order.len());
        self.order.iter().for_each(|&slot| self.directory.insert(self.slots[slot as usize].id, slot));
    }
}

/// Each id's slot. Ids are given out in order, so the low bits of most are enough to find them by.
#[derive(Clone, Debug, Default)]
struct Directory {
    /// Its length is a power of two.
    recent: Vec<(Id, Slot)>,
    /// Those that have lived to see a later id take their place.
    elders: FxHashMap<Id, Slot>,
}

impl Directory {
    const EMPTY: (Id, Slot) = (0, Slot::MAX);

    fn with_room_for(count: usize) -> Directory {
        Directory { recent: vec![Directory::EMPTY; (2 * count).next_power_of_two()], ..Directory::default() }
    }

    fn has_room_for(&self, count: usize) -> bool {
        2 * count <= self.recent.len()
    }

    #[inline]
    fn place(&self, id: Id) -> usize {
        id as usize & self.recent.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn get(&self, id: Id) -> Option<Slot> {
        match self.recent.get(self.place(id)) {
            Some(&(found, slot)) if found == id && slot != Slot::MAX => Some(slot),
            _ => self.elder(id),
        }
    }

    #[cold]
    fn elder(&self, id: Id) -> Option<Slot> {
        self.elders.get(&id).copied()
    }

    fn insert(&mut self, id: Id, slot: Slot) {
        let place = self.place(id);
        let elder = std::mem::replace(&mut self.recent[place], (id, slot));
        if elder != Directory::EMPTY {
            self.elders.insert(elder.0, elder.1);
        }
    }

    fn remove(&mut self, id: Id) {
        let place = self.place(id);
        if self.recent[place].0 == id {
            self.recent[place] = Directory::EMPTY;
        } else {
            self.elders.remove(&id);
        }
    }
}

impl std::ops::Index<Slot> for Things {
    type Output = Thing;
    #[inline]
    fn index(&self, slot: Slot) -> &Thing {
        &self.slots[slot as usize]
    }
}

impl std::ops::IndexMut<Slot> for Things {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Thing {
        &mut self.slots[slot as usize]
    }
}
