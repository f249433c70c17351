//! Adding, moving and removing things, with the indexes kept in step. Nothing here runs a script.

use rand::RngExt;

use super::hooks::heard;
use super::things::Slot;
use super::{Level, Thing, World, below_limit};
use crate::defs::{Id, KindDef, Knowledge, MAX_THINGS, Name, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;

impl World {
    pub fn random_cell(&mut self, owner: Option<Id>) -> Pos {
        let size = self.size();
        size.pos(self.stream(owner).random_range(0..size.area() as u32) as usize)
    }

    /// A cell that is neither solid nor blocked, each as likely as the next.
    pub fn random_free_cell(&mut self, owner: Option<Id>) -> Option<Pos> {
        let free = self.spatial_index.free.count();
        // Guessing is quick while one cell in a few is free. On a crowded map, count instead.
        for _ in 0..if free * 32 >= self.size().area() { 256 } else { 0 } {
            let guess = self.random_cell(owner);
            if self.spatial_index.free.get(guess) {
                return Some(guess);
            }
        }
        let nth = (free > 0).then(|| self.stream(owner).random_range(0..free as u32))?;
        self.spatial_index.free.nth_one(nth as usize)
    }

    /// Why a thing of this kind cannot be put in a cell, if it cannot.
    #[inline]
    pub(super) fn hindrance(&self, kind: &KindDef, at: Pos) -> Option<Text> {
        match self.tile(at) {
            None => Some("that is off the map".into()),
            Some(tile) if !kind.is_item && !tile.admits(&kind.passes) => Some(in_the_way(&tile.name)),
            Some(_) if kind.blocks => self.blocker(at).map(|blocker| in_the_way(self.name(blocker))),
            Some(_) => None,
        }
    }

    #[inline]
    pub fn blocker(&self, at: Pos) -> Option<&Thing> {
        let blockers = self.spatial_index.blocked.get(at).then(|| self.spatial_index.blockers(at))?;
        blockers.map(|slot| &self.things()[slot]).min_by_key(|thing| thing.id)
    }

    pub(super) fn add(&mut self, kind: Name, at: Pos) -> Result<&mut Thing, Diagnostic> {
        below_limit(self.things().slots().len(), MAX_THINGS, "actors and items on one level")?;
        below_limit(self.state.next_id as usize, Id::MAX as usize, "actors and items in one game")?;
        self.ground.check_room(&self.defs.kinds[kind].passes)?;
        let thing = Thing::new(self.state.next_id, kind, at, self.state.seed, self.state.turn);
        self.state.next_id += 1;
        self.writes += 1;
        self.add_work(self.defs.kinds[kind].tags.len() as u64);
        let slot = self.state.level.things.add(thing);
        self.enrol(slot);
        Ok(&mut self.state.level.things[slot])
    }

    pub(super) fn enrol(&mut self, slot: Slot) {
        let Level { things, terrain, .. } = &self.state.level;
        let (thing, kind) = (&things[slot], &self.defs.kinds[things[slot].kind]);
        self.ground.admit(&kind.passes, terrain, &self.defs);
        self.audience.things |= heard(&self.hooks.kinds, self.defs.kinds.position(thing.kind));
        self.has_knowers |= kind.knows == Knowledge::Seen;
        self.rosters.enrol(slot, kind);
        self.file(slot);
    }

    /// Enters a thing in the indexes that depend on its team.
    fn file(&mut self, slot: Slot) {
        let thing = &self.state.level.things[slot];
        let kind = &self.defs.kinds[thing.kind];
        thing.team(kind).into_iter().for_each(|team| self.rosters.join(team, thing.id, slot));
        self.spatial_index.enrol(slot, thing.id, kind, thing.team(kind));
        if thing.holder.is_none() {
            self.spatial_index.enter(slot, thing.pos);
        }
    }

    /// Takes it out of those again.
    fn unfile(&mut self, slot: Slot) {
        let thing = &self.state.level.things[slot];
        thing
            .team(&self.defs.kinds[thing.kind])
            .into_iter()
            .for_each(|team| self.rosters.quit(team, thing.id));
        if thing.holder.is_none() {
            self.spatial_index.leave(slot, thing.pos, self.ground.floor());
        }
    }

    /// Nothing restores its kind's team.
    pub fn set_team(&mut self, id: Id, team: Option<Text>) {
        let filed = self.here(id).and(self.things().slot(id));
        filed.into_iter().for_each(|slot| self.unfile(slot));
        self.thing_mut(id).into_iter().for_each(|thing| thing.traits_mut().team = team.clone());
        filed.into_iter().for_each(|slot| self.file(slot));
    }

    /// Takes a thing out of its cell, or from its holder.
    #[inline]
    fn lift(&mut self, slot: Slot) {
        self.writes += 1;
        let thing = &self.state.level.things[slot];
        let Some(holder) = thing.holder else {
            return self.spatial_index.leave(slot, thing.pos, self.ground.floor());
        };
        let (id, at, things) = (thing.id, self.pos(thing), &mut self.state.level.things);
        (things[slot].pos, things[slot].holder) = (at, None);
        if let Some(holder) = things.get_mut(holder) {
            holder.items.retain(|&item| item != id);
            self.work.update(|work| work + holder.items.len() as u64);
        }
    }

    /// Moves a thing that exists here to a cell on the map, whatever is there.
    #[inline]
    pub(super) fn put(&mut self, id: Id, at: Pos) {
        let Some(slot) = self.things().slot(id) else { return };
        self.lift(slot);
        self.state.level.things[slot].pos = at;
        self.spatial_index.enter(slot, at);
    }

    /// Hands an item to a holder, and says whether both were there to do it.
    pub fn give(&mut self, holder: Id, item: Id) -> Result<bool, Diagnostic> {
        let (Some(taker), Some(given)) = (self.here(holder), self.here(item)) else { return Ok(false) };
        if !self.kind(given).is_item {
            return Err(Diagnostic::new(format!(
                "`{}` is an actor, and only items can be carried",
                given.kind
            )));
        }
        if holder == item || !given.items.is_empty() && self.kind(taker).is_item || self.is_packed(taker) {
            return Err(Diagnostic::new(
                "an item cannot go into itself, and a container cannot go into a container",
            ));
        }
        let Some(slot) = self.things().slot(item) else { return Ok(false) };
        self.lift(slot);
        self.state.level.things[slot].holder = Some(holder);
        self.thing_mut(holder).into_iter().for_each(|holder| holder.items.push(item));
        Ok(true)
    }

    /// Whether it is inside another item.
    fn is_packed(&self, thing: &Thing) -> bool {
        thing.holder.and_then(|holder| self.thing(holder)).is_some_and(|holder| self.kind(holder).is_item)
    }

    /// Removes a thing that exists here. What it carried falls where it was.
    pub(super) fn take_away(&mut self, id: Id) {
        let Some(slot) = self.things().slot(id) else { return };
        let at = self.pos(&self.things()[slot]);
        for item in std::mem::take(&mut self.state.level.things[slot].items) {
            self.put(item, at);
        }
        self.lift(slot);
        let thing = &self.state.level.things[slot];
        let kind = &self.defs.kinds[thing.kind];
        self.rosters.strike_off(kind);
        thing.team(kind).into_iter().for_each(|team| self.rosters.quit(team, id));
        self.state.level.things.remove(slot);
        if self.state.player != Some(id) && !self.level().explored.is_empty() {
            self.forget_explorer(id);
        }
    }

    /// Forgets the things that have gone. It happens at every pause, so none is ever saved.
    pub(super) fn sweep(&mut self) {
        if self.state.level.things.sweep() {
            self.rosters.sweep(&self.state.level.things);
            self.forget_relations_of_the_gone();
        }
    }
}

#[cold]
pub(super) fn in_the_way(name: &str) -> Text {
    (with_article(name) + " is in the way").into()
}

/// A name that starts with a capital needs none.
pub fn with_article(name: &str) -> String {
    [if name.starts_with(char::is_uppercase) { "" } else { "the " }, name].concat()
}
