//! Who is where. It is derived from the level and never saved.

use std::cell::{Cell, Ref, RefCell};
use std::hint::black_box;

use super::pyramid::Pyramid;
use super::things::Slot;
use crate::defs::{Id, KindDef, Name, Text};
use crate::grid::{BitGrid, CountedGrid, OpenGrid, Pos, Size};

const NONE: Slot = Slot::MAX;
/// One for each bit of [`Link::crowds`].
const MAX_CROWDS: usize = 32;

#[derive(Clone)]
pub(super) struct Census {
    size: Size,
    /// The first of the things in each cell. They are linked in no particular order.
    first: Vec<Slot>,
    links: Vec<Link>,
    pub blocked: BitGrid,
    /// The cells that are neither solid nor blocked.
    pub free: CountedGrid,
    /// Each is made when it is first searched, and kept up from then on.
    crowds: RefCell<Vec<Crowd>>,
}

#[derive(Clone, Default)]
struct Link {
    before: Slot,
    after: Slot,
    id: Id,
    blocks: bool,
    /// A bit for each crowd that it is in.
    crowds: Cell<u32>,
}

/// Whom a search wants.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Group<Team> {
    All,
    Tagged(Name),
    With(Team),
    /// Those in any other team.
    Against(Team),
}

impl<Team: PartialEq> Group<Team> {
    #[inline]
    pub fn has(&self, kind: &KindDef, team: Option<Team>) -> bool {
        match self {
            Group::All => true,
            Group::Tagged(tag) => kind.is(*tag),
            Group::With(ours) => team.is_some_and(|team| team == *ours),
            Group::Against(ours) => team.is_some_and(|team| team != *ours),
        }
    }

    #[inline]
    fn map<'a, Other>(&'a self, team: impl FnOnce(&'a Team) -> Other) -> Group<Other> {
        match self {
            Group::All => Group::All,
            Group::Tagged(tag) => Group::Tagged(*tag),
            Group::With(ours) => Group::With(team(ours)),
            Group::Against(ours) => Group::Against(team(ours)),
        }
    }
}

/// Where the actors and loose items of one group are.
#[derive(Clone)]
pub(super) struct Crowd {
    group: Group<Text>,
    bit: u32,
    pub cells: Pyramid,
    /// How many more there are of them than of their cells.
    pub stacked: usize,
}

impl Crowd {
    fn add(&mut self, at: Pos) {
        self.stacked += usize::from(!self.cells.set(at, true));
    }

    pub fn group(&self) -> Group<&Text> {
        self.group.map(|team| team)
    }
}

impl Census {
    pub fn new(floor: &OpenGrid) -> Census {
        let size = floor.size();
        Census {
            size,
            first: vec![NONE; size.area()],
            links: vec![],
            blocked: BitGrid::new(size),
            free: CountedGrid::new(BitGrid::from_fn(floor.size(), |at| floor.is_open(at))),
            crowds: RefCell::default(),
        }
    }

    /// Notes what a thing is, while it is in no cell.
    pub fn enrol(&mut self, slot: Slot, id: Id, kind: &KindDef, team: Option<&Text>) {
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, Link::default());
        }
        let own = self.crowds.get_mut().iter().filter(|crowd| crowd.group().has(kind, team));
        let crowds = Cell::new(own.fold(0, |bits, crowd| bits | crowd.bit));
        self.links[slot as usize] = Link { before: NONE, after: NONE, id, blocks: kind.blocks, crowds };
    }

    #[inline]
    pub fn enter(&mut self, slot: Slot, at: Pos) {
        let after = std::mem::replace(&mut self.first[self.size.index(at)], slot);
        if let Some(next) = self.links.get_mut(after as usize) {
            next.before = slot;
        }
        let link = &mut self.links[slot as usize];
        (link.before, link.after) = (NONE, after);
        self.crowds.get_mut().iter_mut().filter(|crowd| link.is_in(crowd)).for_each(|crowd| crowd.add(at));
        if link.blocks {
            self.blocked.set(at, true);
            self.free.set(at, false);
        }
    }

    #[inline]
    pub fn leave(&mut self, slot: Slot, at: Pos, floor: &OpenGrid) {
        let link @ Link { before, after, .. } = self.links[slot as usize].clone();
        match self.links.get_mut(before as usize) {
            Some(previous) => previous.after = after,
            None => self.first[self.size.index(at)] = after,
        }
        if let Some(next) = self.links.get_mut(after as usize) {
            next.before = before;
        }
        if link.crowds.get() != 0 {
            for crowd in self.crowds.borrow_mut().iter_mut().filter(|crowd| link.is_in(crowd)) {
                if crowd.stacked > 0 && self.members(crowd, at).next().is_some() {
                    crowd.stacked -= 1;
                } else {
                    crowd.cells.set(at, false);
                }
            }
        }
        // A reload that makes a kind block can leave two blockers in one cell.
        if link.blocks && self.blockers(at).next().is_none() {
            self.blocked.set(at, false);
            self.free.set(at, floor.is_open(at));
        }
    }

    /// The crowd of a group, if it has been made.
    #[inline]
    pub fn crowd(&self, group: Group<&Text>) -> Option<Ref<'_, Crowd>> {
        Ref::filter_map(self.crowds.borrow(), |crowds| crowds.iter().find(|crowd| crowd.group() == group))
            .ok()
    }

    /// Makes a group's crowd, or if there is no room for it, gives the crowd of all.
    /// `members` lists those on the level, each with its cell unless it is carried.
    pub fn gather<'a, I: Iterator<Item = (Slot, Option<Pos>)>>(
        &self,
        group: Group<&'a Text>,
        members: impl FnOnce(Group<&'a Text>) -> I,
    ) -> Ref<'_, Crowd> {
        let made = self.crowds.borrow().len();
        let group = if made + 1 < MAX_CROWDS { group } else { Group::All };
        self.crowd(group).unwrap_or_else(|| {
            let cells = Pyramid::new(self.size);
            let mut crowd =
                Crowd { group: group.map(|&team| team.clone()), bit: 1 << made, cells, stacked: 0 };
            for (slot, at) in members(group) {
                self.links[slot as usize].crowds.update(|bits| bits | crowd.bit);
                at.into_iter().for_each(|at| crowd.add(at));
            }
            self.crowds.borrow_mut().push(crowd);
            Ref::map(self.crowds.borrow(), |crowds| &crowds[made])
        })
    }

    /// The things in a cell, in no order.
    #[inline]
    pub fn at(&self, at: Pos) -> impl Iterator<Item = Slot> {
        self.links_at(at).map(|(slot, _)| slot)
    }

    #[inline]
    pub fn blockers(&self, at: Pos) -> impl Iterator<Item = Slot> {
        self.links_at(at).filter(|(_, link)| link.blocks).map(|(slot, _)| slot)
    }

    /// Those of a crowd who are in a cell, in no order.
    #[inline]
    pub fn members(&self, crowd: &Crowd, at: Pos) -> impl Iterator<Item = (Slot, Id)> {
        self.links_at(at).filter(|(_, link)| link.is_in(crowd)).map(|(slot, link)| (slot, link.id))
    }

    /// Reads what a step from a cell will change: see [`super::warm`].
    #[inline]
    pub fn warm(&self, slot: Slot, at: Pos) {
        let blocks = black_box(self.links[slot as usize].clone()).blocks;
        for at in [at - Pos::new(0, 1), at, at + Pos::new(0, 1)] {
            black_box((self.first_at(at), blocks && self.blocked.get(at) ^ self.free.get(at)));
        }
        for crowd in &*self.crowds.borrow() {
            black_box(crowd.cells.has(at));
        }
    }

    #[inline]
    fn first_at(&self, at: Pos) -> Slot {
        if self.size.contains(at) { self.first[self.size.index(at)] } else { NONE }
    }

    #[inline]
    fn links_at(&self, at: Pos) -> impl Iterator<Item = (Slot, &Link)> {
        let mut next = self.first_at(at);
        std::iter::from_fn(move || {
            let link = self.links.get(next as usize)?;
            Some((std::mem::replace(&mut next, link.after), link))
        })
    }
}

impl Link {
    #[inline]
    fn is_in(&self, crowd: &Crowd) -> bool {
        self.crowds.get() & crowd.bit != 0
    }
}
