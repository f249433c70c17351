//! Which cells an actor can see.

use super::gaze::Gaze;
use super::{Thing, World};
use crate::defs::{Id, Name, Reach};
use crate::grid::{MAX_SIDE, Pos, Sight};

/// Sight of up to this radius costs a script no more than the call that asks about it.
const FREE_SIGHT: i32 = 32;

impl World {
    /// Whether a viewer would see a thing in this cell. This is always mutual, radius apart.
    pub fn sees(&self, viewer: &Thing, at: Pos) -> bool {
        self.size().contains(at) && self.in_sight(self.gaze(viewer), at, Sight::sees)
    }

    /// Whether a viewer sees this cell's terrain. Of a wall, it is enough to see a part.
    pub fn shows(&self, viewer: &Thing, at: Pos) -> bool {
        self.size().contains(at) && self.in_sight(self.gaze(viewer), at, Sight::shows)
    }

    /// `other`, if `viewer`, who is deciding, senses it.
    #[inline(always)]
    pub fn sensed(&self, viewer: Id, other: Id) -> Option<&Thing> {
        let other = self.here(other)?;
        let gaze = self.focus.gaze(viewer, || self.gaze(self.thing(viewer).expect("it is deciding")))?;
        self.in_sight(*gaze, self.pos(other), Sight::sees).then_some(other)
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

    /// Visits the cells whose terrain a gaze takes in.
    pub(super) fn each_shown(&self, gaze: Gaze, visit: impl FnMut(Pos)) {
        match gaze.radius {
            Some(radius) => {
                let mut eyes = self.eyes.borrow_mut();
                eyes.look(&self.ground, gaze.from, radius)
                    .shown()
                    .filter(|&at| gaze.faces(at))
                    .for_each(visit)
            }
            None => self.size().cells().filter(|&at| gaze.faces(at)).for_each(visit),
        }
    }

    /// Visits the cells whose terrain a viewer sees, up to `reach` columns and rows away.
    pub fn each_shown_within(&self, viewer: &Thing, reach: i32, mut visit: impl FnMut(Pos)) {
        let (gaze, size) = (self.gaze(viewer), self.size());
        if gaze.radius.is_some_and(|radius| radius <= reach) {
            return self.each_shown(gaze, visit);
        }
        let span = |middle: i32, length: i32| (middle - reach).max(0)..(middle + reach + 1).min(length);
        for y in span(gaze.from.y, size.height) {
            let row = span(gaze.from.x, size.width).map(|x| Pos::new(x, y));
            row.filter(|&at| self.in_sight(gaze, at, Sight::shows)).for_each(&mut visit);
        }
    }

    /// Clears the account of work, since what was asked between calls must not be charged to a script.
    #[inline]
    pub fn forgive_work(&self) {
        self.work.set(0);
        self.eyes.borrow_mut().paid = None;
    }

    #[inline(always)]
    pub(super) fn gaze(&self, viewer: &Thing) -> Gaze {
        let (from, cone) = (self.pos(viewer), self.kind(viewer).cone.map(|cosine| (viewer.facing, cosine)));
        let Reach::Radius(radius) = self.sight(viewer) else { return Gaze { from, radius: None, cone } };
        let radius = i32::from(radius);
        if radius > FREE_SIGHT && !self.ground.clear.all_open() {
            self.charge_for_sight(from, radius);
        }
        Gaze { from, radius: Some(radius), cone }
    }

    #[cold]
    fn charge_for_sight(&self, from: Pos, radius: i32) {
        let look = Some((from, radius, self.ground.version));
        if std::mem::replace(&mut self.eyes.borrow_mut().paid, look) != look {
            self.add_work((self.size().area() as u64).min(4 * (radius as u64).pow(2)) / 8);
        }
    }

    #[inline(always)]
    pub(super) fn in_sight(&self, gaze: Gaze, at: Pos, test: impl Fn(&Sight, Pos) -> bool) -> bool {
        if !gaze.faces(at) {
            return false;
        }
        let Some(radius) = gaze.radius else { return true };
        // Nothing can come between neighbours, so most questions need no shadows cast.
        let is_plain = || self.ground.clear.all_open() || gaze.from.square_distance(at) <= 1;
        gaze.from.within(at, radius) && (is_plain() || self.is_lit(gaze.from, radius, at, test))
    }

    #[inline(never)]
    fn is_lit(&self, from: Pos, radius: i32, at: Pos, test: impl Fn(&Sight, Pos) -> bool) -> bool {
        test(self.eyes.borrow_mut().look(&self.ground, from, radius), at)
    }
}
