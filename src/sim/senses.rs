//! What an actor can see, and the searches by tag that rules use.

use std::cell::Ref;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::census::{Crowd, Group};
use super::ground::Ground;
use super::{Thing, World};
use crate::defs::{Id, Name, Reach, Text};
use crate::grid::{BitGrid, MAX_SIDE, Pos, Sight};

/// Sight of up to this radius costs a script no more than the call that asks about it.
const FREE_SIGHT: i32 = 32;

/// Which things a search wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    Any,
    Tag(Name),
    Enemy,
    Ally,
}

/// The last sight that was worked out, since one decision asks about it many times.
#[derive(Default)]
pub(super) struct Eyes {
    sight: Sight,
    of: Option<Look>,
    /// The last that the running script has paid for. What it pays must not depend on what is cached.
    paid: Option<Look>,
    /// Those who have taken in the whole level, and how often it had been repainted by then.
    overseers: FxHashMap<Id, u64>,
}

/// From where, how far, and the version of the ground.
type Look = (Pos, i32, u64);

/// An actor's point of view.
#[derive(Clone, Copy)]
struct Gaze {
    from: Pos,
    /// `None` for one who sees all.
    radius: Option<i32>,
}

impl World {
    /// Whether `thing` passes a filter. Teams are compared with `viewer`'s, and those without one are neutral.
    #[inline]
    pub fn matches(&self, thing: &Thing, filter: Filter, viewer: Option<&Thing>) -> bool {
        self.group(filter, viewer).is_some_and(|group| self.is_in(group, thing))
    }

    /// Whether a viewer would see a thing in this cell. This is always mutual, radius apart.
    pub fn sees(&self, viewer: &Thing, at: Pos) -> bool {
        self.size().contains(at) && self.in_sight(self.gaze(viewer), at, Sight::sees)
    }

    /// Whether a viewer sees this cell's terrain. Of a wall, it is enough to see a part.
    pub fn shows(&self, viewer: &Thing, at: Pos) -> bool {
        self.size().contains(at) && self.in_sight(self.gaze(viewer), at, Sight::shows)
    }

    /// Where `other` is, if `viewer` senses it.
    pub fn sensed(&self, viewer: &Thing, other: Id) -> Option<Pos> {
        let at = self.pos(self.here(other)?);
        self.sees(viewer, at).then_some(at)
    }

    /// The other actors and loose items in sight, nearest first and then by id.
    pub fn see(&self, viewer: &Thing, filter: Filter, radius: Option<i32>) -> Vec<Id> {
        let Some(search) = self.search(viewer, filter, radius) else { return vec![] };
        let mut seen = SmallVec::<[_; 16]>::new();
        search.each(|at, id| seen.push((search.gaze.from.distance_squared(at), id)));
        seen.sort_unstable();
        seen.iter().map(|&(_, id)| id).collect()
    }

    #[inline]
    pub fn count_in_sight(&self, viewer: &Thing, filter: Filter, radius: Option<i32>) -> usize {
        self.search(viewer, filter, radius).map_or(0, |search| search.count())
    }

    pub fn nearest(&self, viewer: &Thing, filter: Filter) -> Option<Id> {
        let search = self.search(viewer, filter, None)?;
        let (id, company) = search.crowd.cells.nearest(search.gaze.from, search.reach, |at| {
            let least = search.others_at(at).min().filter(|_| self.in_sight(search.gaze, at, Sight::sees))?;
            Some((least, at))
        })?;
        self.add_work(search.others_at(company).count() as u64);
        Some(id)
    }

    /// The visible cells with a tag, nearest first and then in reading order.
    pub fn cells_in_sight(&self, viewer: &Thing, tag: Name) -> Vec<Pos> {
        let (gaze, mut cells) = (self.gaze(viewer), vec![]);
        let landmarks = self.ground.landmarks(tag, &self.level().terrain, &self.defs);
        landmarks.each(gaze.from, gaze.radius.unwrap_or(MAX_SIDE), |at| {
            self.add_work(1);
            cells.extend(self.in_sight(gaze, at, Sight::shows).then_some(at));
        });
        cells.sort_unstable_by_key(|&at| (gaze.from.distance_squared(at), at));
        cells
    }

    /// Everything on the level that passes a filter, carried or not, by rising id.
    pub fn all<'a>(&'a self, filter: Filter, viewer: Option<&'a Thing>) -> impl Iterator<Item = &'a Thing> {
        let slots = self.group(filter, viewer).map(|group| self.rosters.slots(group, self.things()));
        let slots = slots.unwrap_or_default();
        self.add_work(slots.len() as u64);
        (0..slots.len()).map(move |nth| &self.things()[slots[nth]]).filter(|thing| thing.exists())
    }

    pub fn count(&self, filter: Filter, viewer: Option<&Thing>) -> usize {
        self.group(filter, viewer).map_or(0, |group| self.rosters.count(group, self.things()))
    }

    /// The actors and loose items in a cell, in no order.
    #[inline]
    pub fn occupants(&self, at: Pos) -> impl Iterator<Item = &Thing> {
        self.census.at(at).map(|slot| &self.things()[slot])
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
        ids.sort_unstable();
        ids
    }

    /// The tile that the player last saw in a cell.
    pub fn remembered(&self, at: Pos) -> Option<Name> {
        let level = self.level();
        let is_known = level.explored.get(&self.state.player?)?.get(at);
        let paint = level.remembered.get(is_known.then(|| self.size().index(at))?)?;
        Some(level.terrain.palette[usize::from(*paint)])
    }

    /// Adds what an actor sees to its map of the level.
    pub(super) fn take_in(&mut self, id: Id) {
        let Some(gaze) = self.here(id).map(|viewer| self.gaze(viewer)) else { return };
        let (size, is_player, level) = (self.size(), self.state.player == Some(id), &mut self.state.level);
        let explored = level.explored.entry(id).or_insert_with(|| {
            self.work.update(|work| work + size.area() as u64 / 64);
            BitGrid::new(size)
        });
        if is_player {
            level.remembered.resize(size.area(), 0);
        }
        let (eyes, repaints) = (self.eyes.get_mut(), self.ground.repaints);
        let Some(radius) = gaze.radius else {
            let last = eyes.overseers.insert(id, repaints);
            if last.is_none() {
                *explored = BitGrid::from_fn(size, |_| true);
            }
            if is_player && last != Some(repaints) {
                level.remembered.copy_from_slice(&level.terrain.cells);
            }
            return;
        };
        for at in eyes.look(&self.ground, gaze.from, radius).shown() {
            explored.set(at, true);
            if is_player {
                level.remembered[size.index(at)] = level.terrain.cells[size.index(at)];
            }
        }
    }

    /// Drops the map of one who has gone.
    pub(super) fn forget_explorer(&mut self, id: Id) {
        if self.state.level.explored.remove(&id).is_some() {
            self.eyes.get_mut().overseers.remove(&id);
        }
    }

    /// Clears the account of work, since what was asked between calls must not be charged to a script.
    #[inline]
    pub fn forgive_work(&mut self) {
        self.work.set(0);
        self.eyes.get_mut().paid = None;
    }

    /// Whom a filter means to a viewer. One that has no team has no allies and no enemies.
    #[inline]
    fn group<'a>(&'a self, filter: Filter, viewer: Option<&'a Thing>) -> Option<Group<&'a Text>> {
        match filter {
            Filter::Any => Some(Group::All),
            Filter::Tag(tag) => Some(Group::Tagged(tag)),
            Filter::Ally => self.team(viewer?).map(Group::With),
            Filter::Enemy => self.team(viewer?).map(Group::Against),
        }
    }

    #[inline]
    fn is_in(&self, group: Group<&Text>, thing: &Thing) -> bool {
        let kind = self.kind(thing);
        group.has(kind, thing.team(kind))
    }

    #[inline]
    fn gaze(&self, viewer: &Thing) -> Gaze {
        let from = self.pos(viewer);
        let Reach::Radius(radius) = self.sight(viewer) else { return Gaze { from, radius: None } };
        let radius = i32::from(radius);
        if radius > FREE_SIGHT && !self.ground.clear.all_open() {
            let look = Some((from, radius, self.ground.version));
            if std::mem::replace(&mut self.eyes.borrow_mut().paid, look) != look {
                self.add_work(self.size().area().min(4 * (radius as usize).pow(2)) as u64 / 8);
            }
        }
        Gaze { from, radius: Some(radius) }
    }

    #[inline]
    fn in_sight(&self, gaze: Gaze, at: Pos, test: impl Fn(&Sight, Pos) -> bool) -> bool {
        let Some(radius) = gaze.radius else { return true };
        // Nothing can come between neighbours, so most questions need no shadows cast.
        let is_plain = || self.ground.clear.all_open() || gaze.from.square_distance(at) <= 1;
        gaze.from.within(at, radius)
            && (is_plain() || test(self.eyes.borrow_mut().look(&self.ground, gaze.from, radius), at))
    }

    /// Visits each cell whose terrain the viewer sees.
    pub fn each_shown(&self, viewer: &Thing, visit: impl FnMut(Pos)) {
        match self.gaze(viewer) {
            Gaze { from, radius: Some(radius) } => {
                self.eyes.borrow_mut().look(&self.ground, from, radius).shown().for_each(visit)
            }
            Gaze { radius: None, .. } => self.size().cells().for_each(visit),
        }
    }

    #[inline]
    fn search<'a>(&'a self, viewer: &'a Thing, filter: Filter, square: Option<i32>) -> Option<Search<'a>> {
        let (group, gaze) = (self.group(filter, Some(viewer))?, self.gaze(viewer));
        let reach = square.unwrap_or(MAX_SIDE).min(gaze.radius.unwrap_or(MAX_SIDE));
        let (crowd, is_exact) = match self.census.crowd(group) {
            Some(crowd) => (crowd, true),
            None => (self.gather(group), false),
        };
        Some(Search { world: self, viewer, gaze, reach, group, crowd, is_exact })
    }

    #[cold]
    fn gather<'a>(&'a self, group: Group<&'a Text>) -> Ref<'a, Crowd> {
        self.census.gather(group, |group| {
            let slots = self.rosters.slots(group, self.things()).into_owned().into_iter();
            let things = slots.map(|slot| (slot, &self.things()[slot])).filter(|(_, thing)| thing.exists());
            things.map(|(slot, thing)| (slot, thing.holder.is_none().then_some(thing.pos)))
        })
    }
}

impl Eyes {
    #[inline]
    fn look(&mut self, ground: &Ground, from: Pos, radius: i32) -> &Sight {
        let wanted = Some((from, radius, ground.version));
        if self.of != wanted {
            self.sight.look(&ground.clear, from, radius.min(MAX_SIDE));
            self.of = wanted;
        }
        &self.sight
    }
}

/// A viewer's search for others within a square.
struct Search<'a> {
    world: &'a World,
    viewer: &'a Thing,
    gaze: Gaze,
    reach: i32,
    group: Group<&'a Text>,
    crowd: Ref<'a, Crowd>,
    /// Whether the crowd is known to hold nobody but the group.
    is_exact: bool,
}

impl Search<'_> {
    #[inline]
    fn others_at(&self, at: Pos) -> impl Iterator<Item = Id> {
        let world = self.world;
        let is_wanted = move |slot| self.is_exact || world.is_in(self.group, &world.things()[slot]);
        let members = world.census.members(&self.crowd, at);
        members.filter(move |&(slot, id)| id != self.viewer.id && is_wanted(slot)).map(|(_, id)| id)
    }

    /// Visits those in sight, in no order.
    fn each(&self, mut visit: impl FnMut(Pos, Id)) {
        self.crowd.cells.each(self.gaze.from, self.reach, |at| {
            for id in self.others_at(at) {
                self.world.add_work(1);
                if self.world.in_sight(self.gaze, at, Sight::sees) {
                    visit(at, id);
                }
            }
        });
    }

    #[inline]
    fn count(&self) -> usize {
        let Search { world, viewer, gaze, reach, .. } = *self;
        let has_no_shadow = reach <= 1 || world.ground.clear.all_open();
        let is_all_seen = gaze
            .radius
            .is_none_or(|radius| has_no_shadow && Pos::ZERO.within(Pos::new(reach, reach), radius));
        let mut count = 0;
        if is_all_seen && self.is_exact && self.crowd.stacked == 0 {
            let has_viewer = viewer.holder.is_none() && world.is_in(self.group, viewer);
            count = self.crowd.cells.count(gaze.from, reach) - usize::from(has_viewer);
            world.add_work(count as u64);
        } else {
            self.each(|_, _| count += 1);
        }
        count
    }
}
