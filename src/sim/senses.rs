//! Which cells an actor can see, and which it has seen.

use super::{SeenItem, Thing, World};
use crate::defs::{Id, Name, Reach};
use crate::grid::{BitGrid, MAX_SIDE, Pos, Sight};

/// Sight of up to this radius costs a script no more than the call that asks about it.
const FREE_SIGHT: i32 = 32;

/// An actor's point of view.
#[derive(Clone, Copy)]
pub(super) struct Gaze {
    pub from: Pos,
    /// `None` for one who sees all.
    pub radius: Option<i32>,
}

impl World {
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

    /// The cells whose terrain one would see from a cell.
    pub fn cells_seen_from(&self, from: Pos, radius: i32) -> Vec<Pos> {
        let cells: Vec<Pos> = self.eyes.borrow_mut().look(&self.ground, from, radius).shown().collect();
        self.add_work((radius as usize + 8 * cells.len()) as u64);
        cells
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
        let Some(Gaze { from, radius: Some(radius) }) = self.here(id).map(|player| self.gaze(player)) else {
            return self.state.level.seen_items.clear();
        };
        let mut seen_items = std::mem::take(&mut self.state.level.seen_items);
        let mut eyes = self.eyes.borrow_mut();
        let sight = eyes.look(&self.ground, from, radius);
        for at in sight.shown().filter(|&at| sight.sees(at)) {
            let items = self.occupants(at).filter(|thing| self.kind(thing).is_item);
            let look = |item| {
                let name = self.name(item).clone();
                SeenItem { name, glyph: self.glyph(item), color: self.color(item) }
            };
            match items.max_by_key(|item| item.id) {
                Some(item) => seen_items.insert(at, look(item)),
                None => seen_items.remove(&at),
            };
        }
        drop(eyes);
        self.state.level.seen_items = seen_items;
    }

    /// Adds what an actor sees to its map of the level.
    pub(super) fn update_explored(&mut self, id: Id) {
        let Some(gaze) = self.here(id).map(|viewer| self.gaze(viewer)) else { return };
        let (size, is_player, level) = (self.size(), self.state.player == Some(id), &mut self.state.level);
        let explored = level.explored.entry(id).or_insert_with(|| {
            self.work.update(|work| work + size.area() as u64 / 64);
            BitGrid::new(size)
        });
        if is_player {
            level.remembered.resize(size.area(), 0);
        }
        let (eyes, repaints) = (&mut *self.eyes.borrow_mut(), self.ground.repaints);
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

    /// The map of the level that an actor would have, if it began to explore now.
    pub(super) fn first_map(&self, viewer: &Thing) -> BitGrid {
        let (Gaze { from, radius }, mut map) = (self.gaze(viewer), BitGrid::new(self.size()));
        self.add_work(self.size().area() as u64 / 64);
        if let Some(radius) = radius {
            self.eyes.borrow_mut().look(&self.ground, from, radius).shown().for_each(|at| map.set(at, true));
        }
        map
    }

    /// Drops the map of one who has gone.
    pub(super) fn forget_explorer(&mut self, id: Id) {
        if self.state.level.explored.remove(&id).is_some() {
            self.eyes.borrow_mut().overseers.remove(&id);
        }
    }

    /// Clears the account of work, since what was asked between calls must not be charged to a script.
    #[inline]
    pub fn forgive_work(&self) {
        self.work.set(0);
        self.eyes.borrow_mut().paid = None;
    }

    #[inline]
    pub(super) fn gaze(&self, viewer: &Thing) -> Gaze {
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
    pub(super) fn in_sight(&self, gaze: Gaze, at: Pos, test: impl Fn(&Sight, Pos) -> bool) -> bool {
        let Some(radius) = gaze.radius else { return true };
        // Nothing can come between neighbours, so most questions need no shadows cast.
        let is_plain = || self.ground.clear.all_open() || gaze.from.square_distance(at) <= 1;
        gaze.from.within(at, radius)
            && (is_plain() || test(self.eyes.borrow_mut().look(&self.ground, gaze.from, radius), at))
    }
}
