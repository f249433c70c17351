//! What the player and other actors have seen of the level, and how it looked then.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use super::gaze::Gaze;
use super::{SeenItem, Thing, World};
use crate::defs::{Id, Knowledge, Name};
use crate::grid::{BitGrid, OpenGrid, Pos};

/// The cells of all the cached grids of believed ways together.
const MAX_CACHED_CELLS: usize = 1 << 25;

/// The terrain as one actor last saw it.
#[derive(Clone, Copy)]
pub(super) struct Belief<'a> {
    world: &'a World,
    explored: Option<&'a BitGrid>,
    outdated: Option<&'a BTreeMap<Pos, u16>>,
}

impl Belief<'_> {
    /// A cell's place in the palette, unless it has never been seen.
    #[inline]
    pub fn paint(self, at: Pos) -> Option<usize> {
        let old = || self.outdated?.get(&at).map(|&paint| paint.into());
        self.explored?.get(at).then(|| old().unwrap_or_else(|| self.world.level().terrain.paint(at)))
    }
}

impl World {
    /// Nothing for one that knows the whole level as it is.
    #[inline]
    pub(super) fn belief(&self, actor: &Thing) -> Option<Belief<'_>> {
        (self.kind(actor).knows == Knowledge::Seen).then(|| Belief {
            world: self,
            explored: self.level().explored.get(&actor.id),
            outdated: self.level().outdated.get(&actor.id),
        })
    }

    /// Whether a cell's tile has a tag, as far as an actor knows.
    pub fn believes_tile_is(&self, actor: &Thing, at: Pos, tag: Name) -> bool {
        match self.belief(actor).filter(|_| self.size().contains(at)) {
            Some(belief) => belief
                .paint(at)
                .is_some_and(|paint| self.defs.tiles[self.level().terrain.palette[paint]].is(tag)),
            None => self.tile_is(at, tag),
        }
    }

    /// One that knows only what it has seen goes round only the blockers that it sees or is next to.
    #[inline]
    pub(super) fn seems_blocked(&self, actor: &Thing, at: Pos) -> bool {
        self.spatial_index.blocked.get(at)
            && (self.belief(actor).is_none()
                || self.pos(actor).square_distance(at) <= 1
                || self.sees(actor, at))
    }

    /// Nothing for an actor of whom no map is kept.
    pub fn has_seen(&self, actor: &Thing, at: Pos) -> Option<bool> {
        let has_map = self.kind(actor).knows == Knowledge::Seen || self.state.player == Some(actor.id);
        has_map.then(|| {
            self.level().explored.get(&actor.id).is_some_and(|map| map.get(at)) || self.shows(actor, at)
        })
    }

    /// The cells that an actor believes it can enter, with or without those that it has not seen.
    pub(super) fn believed_ways(&self, actor: &Thing, belief: Belief, trusts_unseen: bool) -> Rc<OpenGrid> {
        let cache = &mut self.eyes.borrow_mut().believed_ways;
        if !cache.contains_key(&(actor.id, trusts_unseen))
            && cache.len() * self.size().area() > MAX_CACHED_CELLS
        {
            cache.clear();
        }
        let ways = cache.entry((actor.id, trusts_unseen)).or_insert_with(|| {
            let admits = |&tile: &Name| self.defs.tiles[tile].admits(&self.kind(actor).passes);
            let open: Vec<bool> = self.level().terrain.palette.iter().map(admits).collect();
            Rc::new(OpenGrid::from_fn(self.size(), |at| {
                belief.paint(at).map_or(trusts_unseen, |paint| open[paint])
            }))
        });
        ways.clone()
    }

    /// Lets those who have seen a cell go on believing in its old tile.
    pub(super) fn outdate(&mut self, at: Pos, old: u16, new: u16) {
        let level = &mut self.state.level;
        for (&id, explored) in &level.explored {
            let is_knower =
                level.things.get(id).is_some_and(|it| self.defs.kinds[it.kind].knows == Knowledge::Seen);
            self.work.update(|work| work + u64::from(is_knower));
            if is_knower && explored.get(at) {
                let cells = level.outdated.entry(id).or_default();
                if *cells.entry(at).or_insert(old) == new {
                    cells.remove(&at);
                }
                if cells.is_empty() {
                    level.outdated.remove(&id);
                }
            }
        }
    }

    /// The tile that the player last saw in a cell.
    pub fn remembered(&self, at: Pos) -> Option<Name> {
        let level = self.level();
        let is_known = level.explored.get(&self.state.player?)?.get(at);
        let paint = level.remembered.get(is_known.then(|| self.size().index(at))?)?;
        Some(level.terrain.palette[usize::from(*paint)])
    }

    /// The loose item that the player saw when it last looked at a cell.
    pub fn remembered_item(&self, at: Pos) -> Option<&SeenItem> {
        self.level().seen_items.get(&at)
    }

    /// Adds what the player sees to its map of the level, with the items that lie there.
    pub(super) fn update_player_map(&mut self) {
        let Some(id) = self.state.player else { return };
        self.update_explored(id);
        let Some(gaze @ Gaze { from, radius: Some(radius), .. }) =
            self.here(id).map(|player| self.gaze(player))
        else {
            return self.state.level.seen_items.clear();
        };
        let mut seen_items = std::mem::take(&mut self.state.level.seen_items);
        let mut eyes = self.eyes.borrow_mut();
        let sight = eyes.look(&self.ground, from, radius);
        let is_seen = |at: Pos| sight.sees(at) && gaze.faces(at);
        let rows = Pos::new(i32::MIN, from.y - radius)..=Pos::new(i32::MAX, from.y + radius);
        seen_items.extract_if(rows, |&at, _| is_seen(at)).for_each(drop);
        sight.shown().filter(|&at| self.occupants(at).next().is_some() && is_seen(at)).for_each(|at| {
            let items = self.occupants(at).filter(|thing| self.kind(thing).is_item);
            let look = |item: &Thing| {
                let (name, sprite, facing) = (self.name(item).clone(), self.sprite_name(item), item.facing);
                SeenItem { name, glyph: self.glyph(item), color: self.color(item), sprite, facing }
            };
            seen_items.extend(items.max_by_key(|item| item.id).map(|item| (at, look(item))));
        });
        drop(eyes);
        self.state.level.seen_items = seen_items;
    }

    /// An actor of whom a map is kept adds to it before each decision.
    #[inline(always)]
    pub(super) fn look_before_deciding(&mut self, id: Id) {
        if self.level().explored.contains_key(&id) { self.update_explored(id) } else { self.look_about(id) }
    }

    /// One that knows only what it has seen also looks when it arrives and after it acts, since rules may ask what it knows.
    #[inline(always)]
    pub(super) fn look_about(&mut self, id: Id) {
        if self.has_knowers && self.here(id).is_some_and(|actor| self.kind(actor).knows == Knowledge::Seen) {
            self.update_explored(id);
        }
    }

    /// Adds what an actor sees to its map of the level.
    pub fn update_explored(&mut self, id: Id) {
        let Some(gaze) = self.here(id).map(|viewer| self.gaze(viewer)) else { return };
        if gaze.radius.is_none() && gaze.cone.is_none() {
            let repaints = self.ground.repaints;
            if self.eyes.borrow_mut().overseers.insert(id, repaints) != Some(repaints) {
                self.reveal_level(id);
            }
            return;
        }
        let mut shown = take(&mut self.eyes.borrow_mut().shown);
        shown.clear();
        self.each_shown(gaze, |at| shown.push(at));
        self.reveal(id, &shown);
        self.eyes.borrow_mut().shown = shown;
    }

    /// Gives an actor a map of the whole level as it is now.
    pub fn reveal_level(&mut self, id: Id) {
        if self.here(id).is_none() {
            return;
        }
        let (size, level) = (self.size(), &mut self.state.level);
        if level.explored.get(&id).is_none_or(|map| map.count() < size.area()) {
            self.work.update(|work| {
                work + if level.explored.contains_key(&id) { 0 } else { size.area() as u64 / 64 }
            });
            level.explored.insert(id, BitGrid::from_fn(size, |_| true));
        }
        if self.state.player == Some(id) {
            level.remembered.clone_from(&level.terrain.cells);
        }
        level.outdated.remove(&id);
        self.forget_believed_ways(id);
    }

    /// Adds some cells on the map to an actor's map, as they are now.
    pub fn reveal(&mut self, id: Id, cells: &[Pos]) {
        let (size, is_player, level) = (self.size(), self.state.player == Some(id), &mut self.state.level);
        let Some(kind) = level.things.get(id).filter(|it| it.exists()).map(|it| &self.defs.kinds[it.kind])
        else {
            return;
        };
        let explored = level.explored.entry(id).or_insert_with(|| {
            self.work.update(|work| work + size.area() as u64 / 64);
            BitGrid::new(size)
        });
        if is_player {
            level.remembered.resize(size.area(), 0);
            cells
                .iter()
                .map(|&at| size.index(at))
                .for_each(|cell| level.remembered[cell] = level.terrain.cells[cell]);
        }
        let mut outdated = level.outdated.remove(&id).unwrap_or_default();
        let mut eyes = self.eyes.borrow_mut();
        for &at in cells {
            let was_outdated = !outdated.is_empty() && outdated.remove(&at).is_some();
            if explored.get(at) && !was_outdated {
                continue;
            }
            explored.set(at, true);
            for trusts_unseen in [false, true] {
                if let Some(ways) = eyes.believed_ways.get_mut(&(id, trusts_unseen)) {
                    Rc::make_mut(ways).set(at, self.ground.ways(&kind.passes).is_open(at));
                }
            }
        }
        level.outdated.extend((!outdated.is_empty()).then_some((id, outdated)));
    }

    /// The map of the level that an actor would have, if it began to explore now.
    pub(super) fn first_map(&self, viewer: &Thing) -> BitGrid {
        let (gaze, mut map) = (self.gaze(viewer), BitGrid::new(self.size()));
        self.add_work(self.size().area() as u64 / 64);
        if gaze.radius.is_some() || gaze.cone.is_some() {
            self.each_shown(gaze, |at| map.set(at, true));
        }
        map
    }

    /// Drops the map of one who has gone.
    pub(super) fn forget_explorer(&mut self, id: Id) {
        if self.state.level.explored.remove(&id).is_some() {
            self.state.level.outdated.remove(&id);
            self.eyes.borrow_mut().overseers.remove(&id);
            self.forget_believed_ways(id);
        }
    }

    fn forget_believed_ways(&self, id: Id) {
        [false, true].into_iter().for_each(|it| drop(self.eyes.borrow_mut().believed_ways.remove(&(id, it))));
    }
}
