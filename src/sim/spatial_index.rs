//! Who is where. It is derived from the level and never saved.

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use super::cache_line::prefetch;
use super::hierarchical_bitset::HierarchicalBitset;
use super::things::Slot;
use crate::defs::{Id, KindDef, Name, Text, is_same_text};
use crate::grid::{BitGrid, CountedGrid, OpenGrid, Pos, Size};

const NONE: Slot = Slot::MAX;
/// One for each bit of [`ListLink::indexes`].
const MAX_GROUP_INDEXES: usize = 32;

#[derive(Clone)]
pub(super) struct SpatialIndex {
    size: Size,
    /// The first of the things in each cell. They are linked in no particular order.
    first: Vec<Slot>,
    links: Vec<ListLink>,
    pub blocked: BitGrid,
    /// The cells that are neither solid nor blocked.
    pub free: CountedGrid,
    /// Each is made when it is first searched, and kept up from then on.
    indexes: RefCell<Vec<GroupIndex>>,
}

#[derive(Clone, Default)]
struct ListLink {
    before: Slot,
    after: Slot,
    id: Id,
    blocks: bool,
    /// A bit for each group index that it is in.
    indexes: Cell<u32>,
}

/// Whom a search wants.
#[derive(Clone, Copy)]
pub(super) enum Selector<Team> {
    All,
    Tagged(Name),
    With(Team),
    /// Those in any other team.
    Against(Team),
}

impl PartialEq for Selector<&Text> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Selector::All, Selector::All) => true,
            (Selector::Tagged(a), Selector::Tagged(b)) => a == b,
            (Selector::With(a), Selector::With(b)) | (Selector::Against(a), Selector::Against(b)) => {
                is_same_team(a, b)
            }
            _ => false,
        }
    }
}

#[inline(always)]
fn is_same_team(a: &Text, b: &Text) -> bool {
    Arc::ptr_eq(a, b) || is_same_text(a.as_bytes(), b.as_bytes())
}

impl Selector<&Text> {
    #[inline(always)]
    pub fn has(&self, kind: &KindDef, team: Option<&Text>) -> bool {
        match self {
            Selector::All => true,
            Selector::Tagged(tag) => kind.is(*tag),
            Selector::With(ours) => team.is_some_and(|team| is_same_team(team, ours)),
            Selector::Against(ours) => team.is_some_and(|team| !is_same_team(team, ours)),
        }
    }
}

impl<Team> Selector<Team> {
    #[inline]
    fn map<'a, Other>(&'a self, team: impl FnOnce(&'a Team) -> Other) -> Selector<Other> {
        match self {
            Selector::All => Selector::All,
            Selector::Tagged(tag) => Selector::Tagged(*tag),
            Selector::With(ours) => Selector::With(team(ours)),
            Selector::Against(ours) => Selector::Against(team(ours)),
        }
    }
}

/// Where the actors and loose items of one group are.
#[derive(Clone)]
pub(super) struct GroupIndex {
    group: Selector<Text>,
    bit: u32,
    pub cells: HierarchicalBitset,
    /// How many more there are of them than of their cells.
    pub stacked: usize,
}

impl GroupIndex {
    fn add(&mut self, at: Pos) {
        self.stacked += usize::from(!self.cells.set(at, true));
    }

    pub fn group(&self) -> Selector<&Text> {
        self.group.map(|team| team)
    }
}

impl SpatialIndex {
    pub fn new(floor: &OpenGrid) -> SpatialIndex {
        let size = floor.size();
        SpatialIndex {
            size,
            first: vec![NONE; size.area()],
            links: vec![],
            blocked: BitGrid::new(size),
            free: CountedGrid::new(floor.open_cells()),
            indexes: RefCell::default(),
        }
    }

    /// Notes what a thing is, while it is in no cell.
    pub fn enrol(&mut self, slot: Slot, id: Id, kind: &KindDef, team: Option<&Text>) {
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, ListLink::default());
        }
        let own = self.indexes.get_mut().iter().filter(|index| index.group().has(kind, team));
        let indexes = Cell::new(own.fold(0, |bits, index| bits | index.bit));
        self.links[slot as usize] = ListLink { before: NONE, after: NONE, id, blocks: kind.blocks, indexes };
    }

    #[inline]
    pub fn enter(&mut self, slot: Slot, at: Pos) {
        let after = std::mem::replace(&mut self.first[self.size.index(at)], slot);
        if let Some(next) = self.links.get_mut(after as usize) {
            next.before = slot;
        }
        let link = &mut self.links[slot as usize];
        (link.before, link.after) = (NONE, after);
        self.indexes.get_mut().iter_mut().filter(|index| link.is_in(index)).for_each(|index| index.add(at));
        if link.blocks {
            self.blocked.set(at, true);
            self.free.set(at, false);
        }
    }

    #[inline]
    pub fn leave(&mut self, slot: Slot, at: Pos, floor: &OpenGrid) {
        let link @ ListLink { before, after, .. } = self.links[slot as usize].clone();
        match self.links.get_mut(before as usize) {
            Some(previous) => previous.after = after,
            None => self.first[self.size.index(at)] = after,
        }
        if let Some(next) = self.links.get_mut(after as usize) {
            next.before = before;
        }
        if link.indexes.get() != 0 {
            for index in self.indexes.borrow_mut().iter_mut().filter(|index| link.is_in(index)) {
                if index.stacked > 0 && self.members(index, at).next().is_some() {
                    index.stacked -= 1;
                } else {
                    index.cells.set(at, false);
                }
            }
        }
        // A reload that makes a kind block can leave two blockers in one cell.
        if link.blocks && self.blockers(at).next().is_none() {
            self.blocked.set(at, false);
            self.free.set(at, floor.is_open(at));
        }
    }

    /// The index of a group, if it has been made.
    #[inline(always)]
    pub fn group_index(&self, group: Selector<&Text>) -> Option<Ref<'_, GroupIndex>> {
        Ref::filter_map(self.indexes.borrow(), |indexes| indexes.iter().find(|index| index.group() == group))
            .ok()
    }

    /// Makes a group's index, or if there is no room for it, gives the index of all.
    /// `members` lists those on the level, each with its cell unless it is carried.
    pub fn gather<'a, I: Iterator<Item = (Slot, Option<Pos>)>>(
        &self,
        group: Selector<&'a Text>,
        members: impl FnOnce(Selector<&'a Text>) -> I,
    ) -> Ref<'_, GroupIndex> {
        let made = self.indexes.borrow().len();
        let group = if made + 1 < MAX_GROUP_INDEXES { group } else { Selector::All };
        self.group_index(group).unwrap_or_else(|| {
            let cells = HierarchicalBitset::new(self.size);
            let mut index =
                GroupIndex { group: group.map(|&team| team.clone()), bit: 1 << made, cells, stacked: 0 };
            for (slot, at) in members(group) {
                self.links[slot as usize].indexes.update(|bits| bits | index.bit);
                at.into_iter().for_each(|at| index.add(at));
            }
            self.indexes.borrow_mut().push(index);
            Ref::map(self.indexes.borrow(), |indexes| &indexes[made])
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

    /// The members of a group who are in a cell, in no order.
    #[inline(always)]
    pub fn members(&self, index: &GroupIndex, at: Pos) -> impl Iterator<Item = (Slot, Id)> {
        self.links_at(at).filter(|(_, link)| link.is_in(index)).map(|(slot, link)| (slot, link.id))
    }

    #[inline(always)]
    pub fn prefetch_link(&self, slot: Slot) {
        prefetch(self.links.as_ptr().wrapping_add(slot as usize), 1);
    }

    /// For a step from a cell.
    #[inline(always)]
    pub fn prefetch_around(&self, at: Pos) {
        let (cell, width) = (self.first.as_ptr().wrapping_add(self.size.index(at)), self.size.width as usize);
        [cell.wrapping_sub(width), cell, cell.wrapping_add(width)]
            .into_iter()
            .for_each(|row| prefetch(row, 1));
    }

    #[inline(always)]
    fn first_at(&self, at: Pos) -> Slot {
        if self.size.contains(at) { self.first[self.size.index(at)] } else { NONE }
    }

    #[inline(always)]
    fn links_at(&self, at: Pos) -> impl Iterator<Item = (Slot, &ListLink)> {
        let mut next = self.first_at(at);
        std::iter::from_fn(move || {
            let link = self.links.get(next as usize)?;
            Some((std::mem::replace(&mut next, link.after), link))
        })
    }
}

impl ListLink {
    #[inline]
    fn is_in(&self, index: &GroupIndex) -> bool {
        self.indexes.get() & index.bit != 0
    }
}
