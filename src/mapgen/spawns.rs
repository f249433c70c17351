//! Scatters a level's actors and items.

use indexmap::IndexSet;
use rand::RngExt;
use rustc_hash::FxBuildHasher;

use super::deck::Deck;
use super::{Map, Placement, RoomKind, Who};
use crate::defs::{Defs, Group, Layout, MAX_THINGS, Name, Spawn, Spawned};
use crate::diagnostic::Diagnostic;
use crate::grid::{BitGrid, Movement, Pos};
use crate::random::Stream;

/// How many cells a group searches for each member, before the rest go elsewhere.
const CELLS_PER_MEMBER: usize = 12;
/// A draw may add nothing, so the limit on things does not end it.
const MAX_DRAWN: usize = 2 * MAX_THINGS;

struct Scatterer<'a> {
    map: &'a mut Map,
    defs: &'a Defs,
    stream: &'a mut Stream,
    /// Where anything may go.
    floor: BitGrid,
    cells: Deck,
    /// Where a blocker may still go.
    free: BitGrid,
    vacancies: usize,
    /// How many entries and companions the tables have given.
    drawn: usize,
    /// Cells not yet drawn for a blocker: those away from the start, then those kept calm around it.
    undrawn: [Deck; 2],
    calm: i32,
    /// Whether a blocker may take the start when nothing else is left, as in a game without a player.
    may_fill: bool,
}

/// `floor` is where they may go, if the level's tiles do not say.
pub fn scatter(
    map: &mut Map,
    defs: &Defs,
    layout: &Layout,
    spawns: &[&Spawn],
    floor: Option<BitGrid>,
    stream: &mut Stream,
) -> Result<(), Diagnostic> {
    if spawns.is_empty() {
        return Ok(());
    }
    let floor = floor.unwrap_or_else(|| floor_of(map, defs, layout));
    let mut scatterer = Scatterer::new(map, defs, layout, floor, stream);
    spawns.iter().try_for_each(|spawn| scatterer.spawn(spawn).map_err(|full| full.at(spawn.place.clone())))
}

/// On a generated level doors and stairs stay clear, and vaults hold only what was drawn in them.
fn floor_of(map: &Map, defs: &Defs, layout: &Layout) -> BitGrid {
    let suits = |&tile: &Name| match layout {
        Layout::Generated(generator) => tile == generator.tiles.floor || tile == generator.tiles.path,
        _ => !defs.tiles[tile].solid,
    };
    let suitable: Vec<bool> = map.palette.iter().map(suits).collect();
    let is_vault = |room: usize| matches!(map.plan.rooms[room].kind, RoomKind::Vault(_));
    BitGrid::from_fn(map.size, |at| {
        suitable[usize::from(map.cells[map.size.index(at)])] && !map.room(at).is_some_and(is_vault)
    })
}

impl<'a> Scatterer<'a> {
    fn new(
        map: &'a mut Map,
        defs: &'a Defs,
        layout: &Layout,
        floor: BitGrid,
        stream: &'a mut Stream,
    ) -> Scatterer<'a> {
        let mut free = floor.clone();
        for placed in &map.placements {
            if !matches!(placed.who, Who::Thing(kind) if !defs.kinds[kind].blocks) {
                free.set(placed.at, false);
            }
        }
        let calm = if let Layout::Generated(generator) = layout { generator.calm } else { 0 };
        let (mut near, start, reach) =
            (BitGrid::new(map.size), map.start.unwrap_or_default(), Pos::new(calm, calm));
        free.ones_in(start - reach, start + reach).for_each(|at| near.set(at, is_calm(map, calm, at)));
        let undrawn = [free.combine(&near, |free, near| free & !near), near].map(Deck::new);
        let (cells, may_fill) = (Deck::new(floor.clone()), matches!(layout, Layout::Open { .. }));
        let vacancies = free.count();
        Scatterer { map, defs, stream, floor, cells, free, vacancies, drawn: 0, undrawn, calm, may_fill }
    }

    fn spawn(&mut self, spawn: &Spawn) -> Result<(), Diagnostic> {
        let earlier = self.map.placements.len();
        for _ in 0..self.stream.random_range(spawn.count.clone()) {
            match spawn.what {
                Spawned::Kind(kind) => _ = self.put(kind, None)?,
                Spawned::Table(table) => {
                    let Some(group) = self.defs.spawn_tables[table].draw(self.stream.random()) else { break };
                    self.gather(group)?;
                }
            }
        }
        if !spawn.writes.others.is_empty() {
            self.map.placements[earlier..].iter_mut().for_each(|placed| placed.writes = spawn.writes.clone());
        }
        Ok(())
    }

    /// Puts the first member anywhere, and the others in the cells that are the shortest walk from it.
    fn gather(&mut self, group: &Group) -> Result<(), Diagnostic> {
        self.drawn += group.members.len();
        if self.drawn > MAX_DRAWN {
            let problem = format!("its spawn tables are used past the limit of {MAX_DRAWN} times");
            return Err(Diagnostic::new(problem).help("spawn fewer"));
        }
        let (mut near, mut next) = (IndexSet::<Pos, FxBuildHasher>::default(), 0);
        for &(kind, ref count) in &group.members {
            for _ in 0..self.stream.random_range(count.clone()) {
                // A table's result is random anyway, so a full level just gets less of it.
                if self.vacancies == 0 && (self.defs.kinds[kind].blocks || self.cells.len() == 0) {
                    break;
                }
                let mut beside = None;
                for _ in 0..CELLS_PER_MEMBER {
                    let Some(&at) = near.get_index(next) else { break };
                    next += 1;
                    let sides = Movement::Four.directions().iter().map(|&step| at + step);
                    near.extend(sides.filter(|&side| self.floor.get(side)));
                    if next > 1 && self.free.get(at) && !is_calm(self.map, self.calm, at) {
                        beside = Some(at);
                        break;
                    }
                }
                let at = self.put(kind, beside)?;
                if beside.is_none() {
                    (near, next) = (IndexSet::from_iter([at]), 0);
                }
            }
        }
        Ok(())
    }

    fn put(&mut self, kind: Name, at: Option<Pos>) -> Result<Pos, Diagnostic> {
        if self.map.placements.len() >= MAX_THINGS {
            let problem = format!("with `{kind}` it would hold more than {MAX_THINGS} actors and items");
            return Err(Diagnostic::new(problem).help("spawn fewer"));
        }
        let blocks = self.defs.kinds[kind].blocks;
        let at = at.or_else(|| if blocks { self.free_cell() } else { self.any_cell() }).ok_or_else(|| {
            Diagnostic::new(format!("no room for another `{kind}` on {} cells of floor", self.cells.len()))
                .help("spawn fewer, make the level larger, or give it `blocks: false`")
        })?;
        if blocks {
            self.free.set(at, false);
            self.vacancies = self.vacancies.saturating_sub(1);
        }
        self.map.placements.push(Placement::plain(at, Who::Thing(kind)));
        Ok(at)
    }

    fn any_cell(&mut self) -> Option<Pos> {
        self.cells.choose(self.stream)
    }

    fn free_cell(&mut self) -> Option<Pos> {
        for cells in &mut self.undrawn {
            while let Some(at) = cells.draw(self.stream) {
                if self.free.get(at) {
                    return Some(at);
                }
            }
        }
        let start = self.map.start.take_if(|_| self.may_fill)?;
        self.map.placements.remove(0);
        Some(start)
    }
}

fn is_calm(map: &Map, radius: i32, at: Pos) -> bool {
    map.start.is_some_and(|start| start.within(at, radius))
}
