//! The best paths that a search has found so far, as a distance and a parent for each cell.
//! A distance is a whole number, or the bits of a float that is not negative, which sort in the same way.

use super::steps::{self, START};
use super::window::Window;
use super::{Movement, Pos, Size};

/// A distance, arranged so that one comparison says whether another would improve on it: a shorter one is
/// greater, a settled one is greater still, and zero is no path at all.
type Merit = u64;
const SETTLED: Merit = 1 << 63;

/// How a cell was reached: the jump from its parent, and the step that the jump ended with.
#[derive(Clone, Copy)]
pub struct ParentLink(u32);

impl ParentLink {
    #[inline(always)]
    pub fn new(jump: Pos, last: usize) -> ParentLink {
        ParentLink(((jump.y << 18) + (jump.x << 4)) as u32 | last as u32)
    }

    #[inline(always)]
    pub fn step(step: usize) -> ParentLink {
        ParentLink::new(steps::offset(step), step)
    }

    fn jump(self) -> Pos {
        Pos::new((self.0 as i32) << 14 >> 18, (self.0 as i32 + (1 << 17)) >> 18)
    }

    #[inline(always)]
    fn last(self) -> usize {
        self.0 as usize % 16
    }
}

#[derive(Debug, Default)]
pub struct SearchTree {
    map: Size,
    movement: Movement,
    window: Window<1>,
    /// Zeroed memory costs nothing until it is touched.
    merits: Vec<Merit>,
    links: Vec<u32>,
    /// The slots in use, so that forgetting a search costs no more than making it.
    reached: Vec<u32>,
}

impl SearchTree {
    /// Forgets all, and gets ready for a search from `from` that is likely to go about as far as `reach`.
    pub fn reset(&mut self, map: Size, movement: Movement, from: Pos, reach: f64) {
        self.reached.drain(..).for_each(|slot| self.merits[slot as usize] = 0);
        (self.map, self.movement) = (map, movement);
        self.look_through(Window::around(map, from, reach));
    }

    pub fn reached(&self) -> u64 {
        self.reached.len() as u64
    }

    /// Makes a cell on the map a root, and says whether it was not one already.
    pub fn plant(&mut self, at: Pos) -> bool {
        self.make_room(at);
        self.offer(self.slot(at), 0, ParentLink::new(Pos::ZERO, START))
    }

    /// Lets a cell on the map and its neighbours have slots. That may move all the others.
    #[inline(always)]
    pub fn make_room(&mut self, at: Pos) {
        if !self.window.contains(at) {
            self.widen();
        }
    }

    #[inline(always)]
    pub fn slot(&self, at: Pos) -> usize {
        self.window.slot(at)
    }

    /// How far each step moves a slot.
    #[inline(always)]
    pub fn stride(&self, step: usize) -> isize {
        steps::stride(step, self.window.slots())
    }

    /// Records a path to an unsettled cell, if it is shorter than any before. So of equal paths the first is kept.
    #[inline(always)]
    pub fn offer(&mut self, slot: usize, distance: u64, link: ParentLink) -> bool {
        let known = &mut self.merits[slot];
        if *known == 0 {
            self.reached.push(slot as u32);
        } else if *known >= merit(distance) {
            return false;
        }
        *known = merit(distance);
        self.links[slot] = link.0;
        true
    }

    /// Declares a reached cell's path final, and gives its distance and last step unless it already was.
    #[inline(always)]
    pub fn settle(&mut self, slot: usize) -> Option<(u64, usize)> {
        let merit = self.merits[slot];
        self.merits[slot] |= SETTLED;
        (merit < SETTLED).then(|| (distance(merit), ParentLink(self.links[slot]).last()))
    }

    /// The distance of a settled cell.
    #[inline]
    pub fn distance(&self, at: Pos) -> Option<u64> {
        let is_held = self.map.contains(at) && self.window.contains(at);
        is_held.then(|| self.merits[self.slot(at)]).filter(|&merit| merit >= SETTLED).map(distance)
    }

    /// Replaces `path` with the cells after a root up to `to`, or with nothing if that is not settled.
    pub fn path_to(&self, to: Pos, path: &mut Vec<Pos>) -> bool {
        path.clear();
        if self.distance(to).is_none() {
            return false;
        }
        let mut at = to;
        loop {
            let parent = at - ParentLink(self.links[self.slot(at)]).jump();
            if parent == at {
                path.reverse();
                return true;
            }
            for (step, times) in steps::legs(self.movement, parent, at).into_iter().rev() {
                path.extend((0..times).map(|back| at - step * back));
                at = at - step * times;
            }
        }
    }

    fn look_through(&mut self, window: Window<1>) {
        self.window = window;
        let slots = window.slots().area();
        if self.merits.len() < slots {
            (self.merits, self.links) = (vec![0; slots], vec![0; slots]);
        }
    }

    #[cold]
    fn widen(&mut self) {
        let lift = |slot| (self.window.pos(slot), std::mem::take(&mut self.merits[slot]), self.links[slot]);
        let cells: Vec<_> = self.reached.drain(..).map(|slot| slot as usize).map(lift).collect();
        self.look_through(Window::whole(self.map));
        for (at, merit, link) in cells {
            let slot = self.slot(at);
            (self.merits[slot], self.links[slot]) = (merit, link);
            self.reached.push(slot as u32);
        }
    }
}

#[inline(always)]
fn merit(distance: u64) -> Merit {
    !distance & !SETTLED
}

#[inline(always)]
fn distance(merit: Merit) -> u64 {
    !merit & !SETTLED
}
