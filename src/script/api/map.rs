//! `map`, which only generators are given.

use std::cell::RefMut;

use super::methods;
use crate::defs::{Fact, Name, Spawn, Spawned, Writes};
use crate::diagnostic::Diagnostic;
use crate::grid::{Pos, Size};
use crate::mapgen::{FloorPlan, RoomKind, Sketch};
use crate::pack;
use crate::script::Result;
use crate::script::field_names::MapField;
use crate::script::raw::{Call, Index, Ready};
use crate::script::symbols::Method;
use crate::script::values::{List, Push};

/// A script pays a step for this many cells that are filled or looked through.
const CELLS_PER_STEP: usize = 16;
/// What it pays to have the level dug: once, and for each cell and thing.
const STEPS_TO_DIG: usize = 5_000;
const STEPS_TO_DIG_CELL: usize = 4;
const MAX_COUNT: i32 = 1_000_000;

pub const METHODS: &[Method] = methods! {
    /// Returns the full id of the tile in a cell, or nil for a cell outside the map.
    "get"("at: Pos") -> "string?" = |call, _| {
        let tile = call.sketch()?.canvas.get(call.pos(2)?);
        call.give(tile)
    };
    /// Returns true if the tile in a cell has the tag. A cell outside the map is `solid` and `opaque`.
    "tile_is"("at: Pos; tag: string") -> "boolean" = |call, _| {
        let (tile, tag) = (call.sketch()?.canvas.get(call.pos(2)?), call.tag(3)?);
        let off_map = || ["solid", "opaque"].contains(&tag.as_str());
        call.give(tile.map_or_else(off_map, |tile| call.host.defs.tiles[tile].is(tag)))
    };
    /// Returns true if a cell is not solid and holds no blocker.
    "is_free"("at: Pos") -> "boolean" = |call, _| {
        let is_free = call.sketch()?.is_free(&call.host.defs, call.pos(2)?);
        call.give(is_free)
    };
    /// Changes a cell's tile. It is an error if the cell is outside the map.
    "set"("at: Pos; tile: string") -> "" = |call, _| {
        let (at, tile) = (call.pos(2)?, call.id("tile", &call.host.defs.tiles, 3)?);
        call.sketch()?.canvas.set(at, tile).map(|()| 0)
    };
    /// Changes all the tiles in a rectangle, including the corners `from` and `to`. Cells outside the map are skipped.
    "fill"("from: Pos; to: Pos; tile: string") -> "" = |call, _| {
        let (from, to, tile) = (call.pos(2)?, call.pos(3)?, call.id("tile", &call.host.defs.tiles, 4)?);
        let cells = call.sketch()?.canvas.fill(from, to, tile)?;
        call.charge(cells / CELLS_PER_STEP).map(|()| 0)
    };
    /// Returns the cells whose tile has the tag, in reading order. Without `tag`, returns all cells.
    "cells"("tag?: string") -> "Pos[]" = |call, _| {
        let cells = call.sketch()?.canvas.select(has_tag(call, 2)?);
        call.charge(cells.size().area() / CELLS_PER_STEP)?;
        call.give(List(cells.ones().collect::<Vec<_>>()))
    };
    /// Returns a random cell whose tile has the tag, or nil if there is none. Without `tag`, it chooses from all cells.
    "random_cell"("tag?: string") -> "Pos?" = |call, _| random_cell(call, has_tag(call, 2)?, false);
    /// Works like `random_cell`, but chooses only from the free cells.
    "random_free_cell"("tag?: string") -> "Pos?" = |call, _| {
        let has_tag = has_tag(call, 2)?;
        random_cell(call, |tile| has_tag(tile) && !call.host.defs.tiles[tile].solid, true)
    };
    /// Adds an actor or item. `writes` works as in `world:spawn`. Returns false if the thing is a blocker and the cell
    /// already holds one. The first actor of the player's kind marks where the player starts.
    "spawn"("kind: string; at: Pos; writes?: table<string, any>") -> "boolean" = |call, _| {
        let (kind, at) = (call.id("actor or item", &call.host.defs.kinds, 2)?, call.pos(3)?);
        let (writes, line) = (writes(call, 4)?, call.caller());
        let is_placed = call.sketch()?.spawn(&call.host.defs, kind, at, writes, line)?;
        call.give(is_placed)
    };
    /// Sets where the player starts. `writes` is applied to the player if the game begins on this level. Returns false
    /// if the cell holds a blocker.
    "set_start"("at: Pos; writes?: table<string, any>") -> "boolean" = |call, _| {
        let (at, writes, line) = (call.pos(2)?, writes(call, 3)?, call.caller());
        let is_placed = call.sketch()?.set_start(at, writes, line)?;
        call.give(is_placed)
    };
    /// Adds an entry to the level's `spawns`. `what` is an actor, an item or a spawn table, and `count` is how many to
    /// place or how many times to pick from the table. They are placed after the start and the stairs, and `writes` is
    /// applied to each.
    "scatter"("what: string; count: integer; writes?: table<string, any>") -> "" = |call, _| {
        let (defs, name) = (&call.host.defs, call.word(2)?);
        let what = match (defs.kinds.find(&name, None), defs.spawn_tables.find(&name, None)) {
            (None, Some(_)) => Spawned::Table(call.id_of("spawn table", &defs.spawn_tables, &name)?),
            (Some(_), _) => Spawned::Kind(call.id_of("actor or item", &defs.kinds, &name)?),
            (None, None) => {
                let tables = defs.spawn_tables.ids().rev().map(Name::bare);
                Spawned::Kind(defs.kinds.resolve_or("actor, item or spawn table", &name, None, tables)?)
            }
        };
        let (count, writes, place) = (call.whole(3, 0, MAX_COUNT)? as u32, writes(call, 4)?, call.caller());
        call.charge(count as usize)?;
        call.sketch()?.scatter(Spawn { place, what, count: count..=count, writes }).map(|()| 0)
    };
    /// Picks one random group from a spawn table, and returns the kinds in that group. You place them yourself.
    "pick"("spawn_table: string") -> "string[]" = |call, _| {
        let table = call.id("spawn table", &call.host.defs.spawn_tables, 2)?;
        let kinds = call.sketch()?.draw_from(&call.host.defs, table)?;
        call.charge(kinds.len())?;
        call.give(List(kinds))
    };
    /// Runs the built-in generator `rooms`, `suites` or `caves` with `params`, around what you have already drawn. It
    /// places the level's vaults first, and connects the level and adds doors last. Returns the rooms.
    "dig"("style: string; params?: table<string, any>") -> "MapRoom[]" = |call, _| {
        let params = call.optional(3, |call, at| call.fact(call.table(at)?))?;
        let style = pack::algorithm(&call.word(2)?, &params.unwrap_or(Fact::Nil))?;
        charge_for_level(call)?;
        let size = call.sketch()?.generator.size;
        let rooms = rooms(call.sketch()?.dig(&call.host.defs, &style)?, size);
        call.push_list(rooms.len(), rooms.into_iter(), |(kind, cells)| push_room(call, kind, cells));
        Ok(1)
    };
    /// Ends one step of your generator. `wyrmind map --steps` shows the map at that point, under this name.
    "step"("name: string") -> "" = |call, _| {
        let name = call.word(2)?;
        call.sketch()?.snapshot(&call.host.defs, &name);
        Ok(0)
    };
};

impl<'a> Call<'a> {
    /// The level that is being generated.
    #[inline]
    pub fn sketch(&self) -> Result<RefMut<'a, Sketch>> {
        RefMut::filter_map(self.host.sketch.borrow_mut(), Option::as_mut)
            .map_err(|_| Diagnostic::new("there is no map outside a generator"))
    }

    pub(super) fn read_map_field(&self, field: MapField) -> Result<usize> {
        let sketch = self.sketch()?;
        match field {
            MapField::Width => self.give(sketch.generator.size.width),
            MapField::Height => self.give(sketch.generator.size.height),
            MapField::Copy => self.give(sketch.copy),
        }
    }
}

/// A test of tiles, by a tag that may be left out.
fn has_tag<'a>(call: &Call<'a>, at: Index) -> Result<impl Fn(Name) -> bool + use<'a>> {
    let (tag, tiles) = (call.optional(at, Call::tag)?, &call.host.defs.tiles);
    Ok(move |tile| tag.is_none_or(|tag| tiles[tile].is(tag)))
}

fn random_cell(call: &Call, suits: impl Fn(Name) -> bool, must_be_free: bool) -> Result<usize> {
    let (at, cells) = call.sketch()?.random_cell(suits, must_be_free);
    call.charge(cells / CELLS_PER_STEP)?;
    call.give(at)
}

fn writes(call: &Call, at: Index) -> Result<Writes> {
    call.host.guard.spend(8);
    let Some(table) = call.optional(at, Call::table)? else { return Ok(Writes::default()) };
    let mut others = vec![];
    call.each_entry(table, |key, value| call.read_write(key, value).map(|write| others.push(write)))?;
    Ok(Writes { others: others.into(), ..Writes::default() })
}

fn charge_for_level(call: &Call) -> Result<()> {
    let work = call.sketch().map(|sketch| sketch.generator.size.area() + sketch.thing_count())?;
    call.charge(STEPS_TO_DIG + STEPS_TO_DIG_CELL * work)
}

/// Each room's cells. Paths are left out.
fn rooms(plan: &FloorPlan, size: Size) -> Vec<(RoomKind, Vec<Pos>)> {
    let mut rooms: Vec<_> = plan.rooms.iter().map(|room| (room.kind, vec![])).collect();
    for (cell, at) in size.cells().enumerate() {
        plan.room(cell).into_iter().for_each(|room| rooms[room].1.push(at));
    }
    rooms.retain(|(kind, cells)| *kind != RoomKind::Path && !cells.is_empty());
    rooms
}

fn push_room(call: &Call, kind: RoomKind, cells: Vec<Pos>) {
    let mean = |part: fn(&Pos) -> i32| {
        (cells.iter().map(|at| i64::from(part(at))).sum::<i64>() / cells.len() as i64) as i32
    };
    let middle = Pos::new(mean(|at| at.x), mean(|at| at.y));
    let centre = cells.iter().copied().min_by_key(|at| at.distance_squared(middle));
    let table = call.push_table(0);
    call.set(table, "centre", |call| centre.push_to(call));
    call.set(table, "cells", |call| List(cells).push_to(call));
    call.set(table, "vault", |call| match kind {
        RoomKind::Vault(id) => id.push_to(call),
        _ => call.push(Ready::Nil),
    });
}
