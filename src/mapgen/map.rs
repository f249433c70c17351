use indexmap::IndexSet;

use crate::defs::{Drawing, Mark, Name, Shape, Writes};
use crate::grid::{BitGrid, Pos, Size};

/// A level as it is before anything has happened on it.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub size: Size,
    /// The tiles that it uses.
    pub palette: Vec<Name>,
    /// Each cell's place in the palette.
    pub cells: Vec<u16>,
    /// Where the player starts. A drawn map need not say, and an open one that is full of blockers cannot.
    pub start: Option<Pos>,
    /// Where a generated level has its stairs.
    pub stairs: Option<Pos>,
    /// In the order that they get their ids.
    pub placements: Vec<Placement>,
    pub plan: FloorPlan,
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub at: Pos,
    pub who: Who,
    pub writes: Writes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    /// The player, of the game's kind unless the map names one. A game without a player skips it.
    Player(Option<Name>),
    Thing(Name),
}

/// The rooms of a generated level. Other levels have none.
#[derive(Clone, Debug, Default)]
pub struct FloorPlan {
    pub rooms: Vec<Room>,
    /// One more than each cell's place in `rooms`, or 0.
    pub(super) cells: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub kind: RoomKind,
    /// One of its cells.
    pub at: Pos,
    /// Rooms that touch share a suite. Suites count from 0 in reading order, and paths are in none.
    pub suite: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoomKind {
    Shaped(Shape),
    Vault(Name),
    /// Dug to join two rooms that do not touch.
    Path,
}

impl FloorPlan {
    /// The place in `rooms` of the room that holds a cell, by the cell's index.
    pub fn room(&self, cell: usize) -> Option<usize> {
        (*self.cells.get(cell)? as usize).checked_sub(1)
    }

    /// The same plan, less the cells that are no longer open.
    pub(super) fn within(mut self, open: &BitGrid) -> FloorPlan {
        for (room, at) in self.cells.iter_mut().zip(open.size().cells()) {
            *room *= u32::from(open.get(at));
        }
        self
    }
}

impl Map {
    pub fn tile(&self, at: Pos) -> Name {
        self.palette[usize::from(self.cells[self.size.index(at)])]
    }

    /// The place in `plan.rooms` of the room that holds a cell.
    pub fn room(&self, at: Pos) -> Option<usize> {
        self.plan.room(self.size.index(at))
    }

    pub(super) fn open(size: Size, floor: Name) -> Map {
        let start = size.centre();
        let placements = vec![Placement::plain(start, Who::Player(None))];
        Map {
            size,
            palette: vec![floor],
            cells: vec![0; size.area()],
            start: Some(start),
            placements,
            ..Map::default()
        }
    }

    pub(super) fn drawn(drawing: &Drawing) -> Map {
        let mut palette = IndexSet::new();
        let tiles: Vec<u16> =
            drawing.legend.iter().map(|mark| palette.insert_full(mark.tile).0 as u16).collect();
        let mut map = Map { size: drawing.size, palette: palette.into_iter().collect(), ..Map::default() };
        for (at, &mark) in drawing.size.cells().zip(&drawing.cells) {
            map.cells.push(tiles[usize::from(mark)]);
            let mark = &drawing.legend[usize::from(mark)];
            map.placements.extend(Placement::of_mark(at, mark));
            map.start = map.start.or(mark.player.then_some(at));
        }
        map
    }
}

impl Placement {
    pub(super) fn plain(at: Pos, who: Who) -> Placement {
        Placement { at, who, writes: Writes::default() }
    }

    /// The actor and then the item that a character of a drawing stands for.
    pub(super) fn of_mark(at: Pos, mark: &Mark) -> impl Iterator<Item = Placement> {
        let actor = if mark.player { Some(Who::Player(mark.actor)) } else { mark.actor.map(Who::Thing) };
        let mut writes = Some(&mark.writes);
        let all = actor.into_iter().chain(mark.item.map(Who::Thing));
        all.map(move |who| Placement { at, who, writes: writes.take().cloned().unwrap_or_default() })
    }
}
