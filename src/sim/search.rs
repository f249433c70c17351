//! Finding actors and items: in sight, in a cell or on the whole level.

use std::cell::Ref;

use smallvec::SmallVec;

use super::focus::Seen;
use super::gaze::Gaze;
use super::spatial_index::{GroupIndex, Selector};
use super::things::Slot;
use super::{Filter, Thing, World};
use crate::defs::{Id, Relation, Text};
use crate::grid::{MAX_SIDE, Pos, Sight};

/// Looking up a relation is about as much work as going through this many things.
const RELATION_WORK: u64 = 8;

/// Whom a filter means to a viewer.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    selector: Selector<&'a Text>,
    /// Among those, only the ones to whom this viewer has this relation.
    related: Option<(&'a Thing, Relation)>,
}

impl World {
    /// Whether `thing` passes a filter. `enemy` and `ally` are as `viewer` regards it.
    #[inline(always)]
    pub fn matches(&self, thing: &Thing, filter: Filter, viewer: Option<&Thing>) -> bool {
        self.group(filter, viewer).is_some_and(|group| self.is_in(group, thing))
    }

    /// The other actors and loose items in sight, nearest first and then by id.
    pub fn see(&self, viewer: &Thing, filter: Filter, radius: Option<i32>) -> Seen {
        let Some(search) = self.search(viewer, filter, radius) else { return Seen::new() };
        self.focus.seen(viewer.id, (filter, radius), &self.work, || {
            // One number sorts quicker than a pair.
            let mut seen = SmallVec::<[u64; 32]>::new();
            search.each(|at, slot, id| {
                self.prefetch_shown(slot);
                seen.push((search.gaze.from.distance_squared(at) as u64) << 32 | u64::from(id));
            });
            seen.sort_unstable();
            let mut ids = Seen::from_elem(0, seen.len());
            ids.iter_mut().zip(&seen).for_each(|(id, &key)| *id = key as Id);
            ids
        })
    }

    #[inline(always)]
    pub fn count_in_sight(&self, viewer: &Thing, filter: Filter, radius: Option<i32>) -> usize {
        self.search(viewer, filter, radius).map_or(0, |search| search.count())
    }

    pub fn nearest(&self, viewer: &Thing, filter: Filter) -> Option<Id> {
        let search = self.search(viewer, filter, None)?;
        let (id, company) = search.index.cells.nearest(search.gaze.from, search.reach, |at| {
            let least = search
                .others_at(at)
                .map(|(_, id)| id)
                .min()
                .filter(|_| self.in_sight(search.gaze, at, Sight::sees))?;
            Some((least, at))
        })?;
        self.add_work(search.others_at(company).count() as u64);
        Some(id)
    }

    /// Everything on the level that passes a filter, carried or not, by rising id.
    pub fn all<'a>(&'a self, filter: Filter, viewer: Option<&'a Thing>) -> impl Iterator<Item = &'a Thing> {
        let group = self.group(filter, viewer);
        let slots = group.map(|group| self.rosters.slots(group.selector, self.things())).unwrap_or_default();
        let related = group.and_then(|group| group.related);
        self.add_work(slots.len() as u64 * if related.is_some() { RELATION_WORK } else { 1 });
        let things = (0..slots.len()).map(move |nth| &self.things()[slots[nth]]);
        things.filter(move |thing| {
            thing.exists() && related.is_none_or(|(viewer, it)| self.relation(viewer, thing) == it)
        })
    }

    pub fn count(&self, filter: Filter, viewer: Option<&Thing>) -> usize {
        self.group(filter, viewer).map_or(0, |group| match group.related {
            None => self.rosters.count(group.selector, self.things()),
            Some(_) => self.all(filter, viewer).count(),
        })
    }

    /// The actors and loose items in a cell, in no order.
    #[inline]
    pub fn occupants(&self, at: Pos) -> impl Iterator<Item = &Thing> {
        self.spatial_index.at(at).map(|slot| &self.things()[slot])
    }

    /// The actors and loose items in a cell that pass a filter, by rising id.
    #[inline]
    pub fn at(&self, at: Pos, filter: Filter, viewer: Option<&Thing>) -> SmallVec<[Id; 4]> {
        let (group, mut ids) = (self.group(filter, viewer), SmallVec::<[Id; 4]>::new());
        for thing in self.occupants(at) {
            self.add_work(1);
            if group.is_some_and(|group| self.is_in(group, thing)) {
                ids.push(thing.id);
            }
        }
        if ids.len() > 1 {
            ids.sort_unstable();
        }
        ids
    }

    /// One that has no team and no relations has no allies and no enemies.
    #[inline(always)]
    fn group<'a>(&'a self, filter: Filter, viewer: Option<&'a Thing>) -> Option<Wanted<'a>> {
        let (selector, related) = match filter {
            Filter::Any => (Selector::All, None),
            Filter::Tag(tag) => (Selector::Tagged(tag), None),
            Filter::Ally if self.has_attitudes(viewer?) => (Selector::All, Some((viewer?, Relation::Ally))),
            Filter::Enemy if self.has_attitudes(viewer?) => (Selector::All, Some((viewer?, Relation::Enemy))),
            Filter::Ally => (Selector::With(self.team(viewer?)?), None),
            Filter::Enemy => (Selector::Against(self.team(viewer?)?), None),
        };
        Some(Wanted { selector, related })
    }

    #[inline(always)]
    fn is_in(&self, group: Wanted, thing: &Thing) -> bool {
        let Some((viewer, relation)) = group.related else {
            let kind = self.kind(thing);
            return group.selector.has(kind, thing.team(kind));
        };
        self.add_work(RELATION_WORK);
        self.relation(viewer, thing) == relation
    }

    #[inline(always)]
    fn search<'a>(&'a self, viewer: &'a Thing, filter: Filter, square: Option<i32>) -> Option<Search<'a>> {
        let (group, gaze) = (self.group(filter, Some(viewer))?, self.gaze(viewer));
        let reach = square.unwrap_or(MAX_SIDE).min(gaze.radius.unwrap_or(MAX_SIDE));
        let (index, is_exact) = match self.spatial_index.group_index(group.selector) {
            Some(index) => (index, group.related.is_none()),
            None => (self.gather(group.selector), false),
        };
        Some(Search { world: self, viewer, gaze, reach, group, index, is_exact })
    }

    #[cold]
    fn gather<'a>(&'a self, group: Selector<&'a Text>) -> Ref<'a, GroupIndex> {
        self.spatial_index.gather(group, |group| {
            let slots = self.rosters.slots(group, self.things()).into_owned().into_iter();
            let things = slots.map(|slot| (slot, &self.things()[slot])).filter(|(_, thing)| thing.exists());
            things.map(|(slot, thing)| (slot, thing.holder.is_none().then_some(thing.pos)))
        })
    }
}

/// A viewer's search for others within a square.
struct Search<'a> {
    world: &'a World,
    viewer: &'a Thing,
    gaze: Gaze,
    reach: i32,
    group: Wanted<'a>,
    index: Ref<'a, GroupIndex>,
    /// Whether the index is known to hold nobody but the group.
    is_exact: bool,
}

impl Search<'_> {
    #[inline(always)]
    fn others_at(&self, at: Pos) -> impl Iterator<Item = (Slot, Id)> {
        let world = self.world;
        let is_wanted = move |slot| self.is_exact || world.is_in(self.group, &world.things()[slot]);
        let members = world.spatial_index.members(&self.index, at);
        members.filter(move |&(slot, id)| id != self.viewer.id && is_wanted(slot))
    }

    /// Visits those in sight, in no order.
    #[inline]
    fn each(&self, mut visit: impl FnMut(Pos, Slot, Id)) {
        let (is_all_seen, mut work) = (self.is_all_seen(), 0);
        self.index.cells.each(self.gaze.from, self.reach, |at| {
            for (slot, id) in self.others_at(at) {
                work += 1;
                if is_all_seen || self.world.in_sight(self.gaze, at, Sight::sees) {
                    visit(at, slot, id);
                }
            }
        });
        self.world.add_work(work);
    }

    /// Whether nothing in the square can be hidden.
    #[inline(always)]
    fn is_all_seen(&self) -> bool {
        let Search { world, gaze, reach, .. } = *self;
        let has_no_shadow = reach <= 1 || world.ground.clear.all_open();
        gaze.cone.is_none()
            && gaze
                .radius
                .is_none_or(|radius| has_no_shadow && Pos::ZERO.within(Pos::new(reach, reach), radius))
    }

    #[inline]
    fn count(&self) -> usize {
        let Search { world, viewer, gaze, reach, .. } = *self;
        let mut count = 0;
        if self.is_all_seen() && self.is_exact && self.index.stacked == 0 {
            let has_viewer = viewer.holder.is_none() && world.is_in(self.group, viewer);
            count = self.index.cells.count(gaze.from, reach) - usize::from(has_viewer);
            world.add_work(count as u64);
        } else {
            self.each(|_, _, _| count += 1);
        }
        count
    }
}
