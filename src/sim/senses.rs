//! What an actor can see, and the searches by tag that rules use.

use super::{Thing, World};
use crate::defs::{Id, Name, Reach};
use crate::grid::{BitGrid, MAX_SIDE, Pos, Sight};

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
    of: Option<(Pos, i32, u64)>,
}

/// An actor's point of view.
#[derive(Clone, Copy)]
struct Gaze {
    from: Pos,
    /// `None` for one who sees all.
    radius: Option<i32>,
}

impl World {
    /// Whether `thing` passes a filter. Teams are compared with `viewer`'s, and those without one are neutral.
    pub fn matches(&self, thing: &Thing, filter: Filter, viewer: Option<&Thing>) -> bool {
        match filter {
            Filter::Any => true,
            Filter::Tag(tag) => self.kind(thing).is(tag),
            Filter::Enemy | Filter::Ally => {
                let teams = viewer.and_then(|viewer| self.team(viewer)).zip(self.team(thing));
                teams.is_some_and(|(ours, theirs)| (ours == theirs) == (filter == Filter::Ally))
            }
        }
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
        let (from, mut seen) = (self.pos(viewer), vec![]);
        self.each_in_sight(viewer, filter, radius, |thing| {
            seen.push((from.distance_squared(thing.pos), thing.id))
        });
        seen.sort_unstable();
        seen.into_iter().map(|(_, id)| id).collect()
    }

    pub fn count_in_sight(&self, viewer: &Thing, filter: Filter, radius: Option<i32>) -> usize {
        let mut count = 0;
        self.each_in_sight(viewer, filter, radius, |_| count += 1);
        count
    }

    pub fn nearest(&self, viewer: &Thing, filter: Filter) -> Option<Id> {
        let Gaze { from, radius } = self.gaze(viewer);
        let farthest = radius.unwrap_or(self.size().width.max(self.size().height));
        // Far sight looks in ever larger squares, so that it costs no more than the crowd nearby.
        let mut square = if farthest > 16 { 4 } else { farthest };
        loop {
            let mut best: Option<(i64, Id)> = None;
            self.each_in_sight(viewer, filter, Some(square), |thing| {
                let found = (from.distance_squared(thing.pos), thing.id);
                best = Some(best.map_or(found, |best| best.min(found)));
            });
            if square >= farthest || best.is_some_and(|(distance, _)| distance <= i64::from(square).pow(2)) {
                return best.map(|(_, id)| id);
            }
            square *= 2;
        }
    }

    /// The visible cells with a tag, nearest first and then in reading order.
    pub fn cells_in_sight(&self, viewer: &Thing, tag: Name) -> Vec<Pos> {
        let terrain = &self.level().terrain;
        let wanted =
            |paint: usize| self.ground.counts[paint] > 0 && self.defs.tiles[terrain.palette[paint]].is(tag);
        let wanted: smallvec::SmallVec<[bool; 32]> = (0..terrain.palette.len()).map(wanted).collect();
        let (from, mut cells) = (self.pos(viewer), vec![]);
        if wanted.contains(&true) {
            self.each_shown(viewer, |at| {
                self.add_work(1);
                cells.extend(wanted[terrain.paint(at)].then_some(at));
            });
        }
        cells.sort_unstable_by_key(|&at| (from.distance_squared(at), at));
        cells
    }

    /// Everything on the level that passes a filter, carried or not, by rising id.
    pub fn all<'a>(&'a self, filter: Filter, viewer: Option<&'a Thing>) -> impl Iterator<Item = &'a Thing> {
        let things = self.candidates(filter).iter().map(|&slot| &self.things()[slot]);
        things.filter(move |thing| thing.exists() && self.matches(thing, filter, viewer))
    }

    pub fn count(&self, filter: Filter, viewer: Option<&Thing>) -> usize {
        match filter {
            Filter::Any => self.things().len(),
            Filter::Tag(tag) => self.census.roster(tag).count,
            _ => self.all(filter, viewer).count(),
        }
    }

    /// The actors and loose items in a cell, in no order.
    pub fn occupants(&self, at: Pos) -> impl Iterator<Item = &Thing> {
        self.census.at(at).map(|slot| &self.things()[slot])
    }

    /// The actors and loose items in a cell that pass a filter, by rising id.
    pub fn at(&self, at: Pos, filter: Filter, viewer: Option<&Thing>) -> smallvec::SmallVec<[Id; 4]> {
        let wanted = self.occupants(at).filter(|thing| self.matches(thing, filter, viewer));
        let mut ids: smallvec::SmallVec<_> = wanted.map(|thing| thing.id).collect();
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
        let Some(viewer) = self.here(id) else { return };
        let (size, mut shown) = (self.size(), vec![]);
        self.each_shown(viewer, |at| shown.push(at));
        let level = &mut self.state.level;
        let explored = level.explored.entry(id).or_insert_with(|| BitGrid::new(size));
        shown.iter().for_each(|&at| explored.set(at, true));
        if self.state.player == Some(id) {
            level.remembered.resize(size.area(), 0);
            shown
                .iter()
                .map(|&at| size.index(at))
                .for_each(|cell| level.remembered[cell] = level.terrain.cells[cell]);
        }
    }

    fn gaze(&self, viewer: &Thing) -> Gaze {
        let radius = if let Reach::Radius(radius) = self.sight(viewer) { Some(radius.into()) } else { None };
        Gaze { from: self.pos(viewer), radius }
    }

    fn in_sight(&self, gaze: Gaze, at: Pos, test: impl Fn(&Sight, Pos) -> bool) -> bool {
        let Some(radius) = gaze.radius else { return true };
        // Nothing can come between neighbours, so most questions need no shadows cast.
        let is_plain = || self.ground.clear.all_open() || gaze.from.square_distance(at) <= 1;
        gaze.from.within(at, radius)
            && (is_plain() || self.with_sight(gaze.from, radius, |sight| test(sight, at)))
    }

    fn with_sight<R>(&self, from: Pos, radius: i32, read: impl FnOnce(&Sight) -> R) -> R {
        let mut eyes = self.eyes.borrow_mut();
        let wanted = Some((from, radius, self.ground.version));
        if eyes.of != wanted {
            eyes.sight.look(&self.ground.clear, from, radius.min(MAX_SIDE));
            eyes.of = wanted;
        }
        read(&eyes.sight)
    }

    /// Visits each cell whose terrain the viewer sees.
    pub fn each_shown(&self, viewer: &Thing, visit: impl FnMut(Pos)) {
        match self.gaze(viewer) {
            Gaze { from, radius: Some(radius) } => {
                self.with_sight(from, radius, |sight| sight.shown().for_each(visit))
            }
            Gaze { radius: None, .. } => self.size().cells().for_each(visit),
        }
    }

    fn candidates(&self, filter: Filter) -> &[u32] {
        if let Filter::Tag(tag) = filter { &self.census.roster(tag).slots } else { self.things().slots() }
    }

    /// Visits what `see` lists, in no order.
    fn each_in_sight(
        &self,
        viewer: &Thing,
        filter: Filter,
        square: Option<i32>,
        mut visit: impl FnMut(&Thing),
    ) {
        let gaze = self.gaze(viewer);
        let reach = square.into_iter().chain(gaze.radius).fold(MAX_SIDE, i32::min);
        let mut consider = |thing: &Thing| {
            self.add_work(1);
            if thing.id != viewer.id
                && self.matches(thing, filter, Some(viewer))
                && self.in_sight(gaze, thing.pos, Sight::sees)
            {
                visit(thing);
            }
        };
        // Go through the square's rows or the tag's roster, whichever is shorter.
        let roster = if reach > 2 { Some(self.candidates(filter)) } else { None };
        match roster.filter(|roster| roster.len() <= 2 * reach as usize) {
            Some(roster) => (roster.iter().map(|&slot| &self.things()[slot]))
                .filter(|thing| thing.exists() && thing.holder.is_none())
                .filter(|thing| gaze.from.square_distance(thing.pos) <= reach)
                .for_each(consider),
            None => {
                let corner = Pos::new(reach, reach);
                let cells = self.census.occupied.ones_in(gaze.from - corner, gaze.from + corner);
                cells.for_each(|at| self.occupants(at).for_each(&mut consider));
            }
        }
    }
}
