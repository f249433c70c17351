//! What `me` can perceive.

use super::methods;
use crate::defs::Id;
use crate::grid::{MAX_SIDE, Pos};
use crate::script::Result;
use crate::script::raw::{Call, Index};
use crate::script::symbols::Method;
use crate::script::values::{Handle, List, Push, Token};
use crate::sim::{Thing, World};

pub const METHODS: &[Method] = methods! {
    /// The other actors and loose items in sight, nearest first and then by id. `radius` is a square around it.
    "see"("tag?: string; radius?: number") -> "Thing[]" = |call, id| {
        let (filter, radius) = (call.filter(2)?, call.optional(3, radius)?);
        let seen = call.ask(id, |world, me| world.see(me, filter, radius))?.unwrap_or_default();
        call.give(List(seen.iter().copied().map(Handle)))
    };
    /// The first that `see` would list.
    "nearest"("tag?: string") -> "Thing?" = |call, id| {
        let filter = call.filter(2)?;
        call.give(call.ask(id, |world, me| world.nearest(me, filter))?.flatten().map(Handle))
    };
    /// How many `see` would list.
    "count"("tag?: string; radius?: number") -> "integer" = |call, id| {
        let (filter, radius) = (call.filter(2)?, call.optional(3, radius)?);
        call.give(call.ask(id, |world, me| world.count_in_sight(me, filter, radius))?.unwrap_or(0))
    };
    /// Whether a thing or a cell is in sight.
    "can_see"("target: Target?") -> "boolean" = |call, id| {
        let is_cell = call.vector(2).is_some();
        // A wall is seen if any part of it is, but one who stands in it only if its centre is.
        toward(call, id, false, |world, me, at| if is_cell { world.shows(me, at) } else { world.sees(me, at) })
    };
    /// The visible cells whose tile has a tag, nearest first.
    "cells"("tag: string") -> "Pos[]" = |call, id| {
        let tag = call.tag(2)?;
        call.give(List(call.ask(id, |world, me| world.cells_in_sight(me, tag))?.unwrap_or_default()))
    };
    /// Whether the tile at a cell has a tag. Off the map is `solid` and `opaque`.
    "tile_is"("at: Target?; tag: string") -> "boolean" = |call, _| tile_is(call);
    /// The length of a straight line to a target: `math.huge` for nil, or for something that is not sensed.
    "distance"("target: Target?") -> "number" = |call, id| {
        toward(call, id, f64::INFINITY, |world, me, at| world.pos(me).distance(at))
    };
    /// Whether a target is in the same cell or a neighbouring one. A diagonal neighbour does not count between two
    /// solid cells, or with `movement: 4`.
    "adjacent"("target: Target?") -> "boolean" = |call, id| {
        let other = if let Some(Token::Thing(other)) = call.plain_token(2) { Some(other) } else { None };
        toward(call, id, false, |world, me, at| world.is_adjacent(me, at, other))
    };
    /// A named amount, such as scent or grass, in its own cell or another.
    "amount"("name: string; at?: Target") -> "number" = |call, id| {
        let at = if call.is_nil(3) { call.ask(id, World::pos)? } else { call.target(3)? };
        let (name, world) = (call.word(2)?, call.playing()?.world());
        call.give(at.map_or(0.0, |at| world.amount(&name, at)))
    };
    /// Adds a line to the trace of this decision.
    "note"("...: any") -> "" = |call, _| {
        call.host.thought.note(|| (2..=call.top()).map(|at| call.show(at)).collect::<Vec<_>>().join(" "));
        Ok(0)
    };
};

pub(super) fn tile_is(call: &Call) -> Result<usize> {
    let (at, tag, world) = (call.target(2)?, call.tag(3)?, call.playing()?.world());
    call.give(at.is_some_and(|at| world.tile_is(at, tag)))
}

impl Call<'_> {
    /// Asks something of an actor, if it is on the level.
    #[inline]
    pub(super) fn ask<T>(&self, id: Id, question: impl FnOnce(&World, &Thing) -> T) -> Result<Option<T>> {
        let world = self.playing()?.world();
        Ok(world.here(id).map(|me| question(&world, me)))
    }

    /// Where a position or a handle is, as far as the running script knows.
    #[inline]
    pub fn target(&self, at: Index) -> Result<Option<Pos>> {
        if let Some(cell) = self.cell_at(at) {
            return Ok(Some(cell));
        }
        match self.plain_token(at) {
            Some(Token::Thing(id)) => {
                let world = self.playing()?.world();
                Ok(world.here(id).filter(|thing| self.senses(&world, thing)).map(|thing| world.pos(thing)))
            }
            _ if self.is_nil(at) => Ok(None),
            _ if self.vector(at).is_some() => self.pos(at).map(Some),
            _ => Err(self.expected("a position or a handle", at)),
        }
    }
}

/// Answers a question about the target at 2, or gives `otherwise` if it is nowhere.
fn toward<T: Push>(
    call: &Call,
    id: Id,
    otherwise: T,
    question: impl FnOnce(&World, &Thing, Pos) -> T,
) -> Result<usize> {
    let Some(at) = call.target(2)? else { return call.give(otherwise) };
    call.give(call.ask(id, |world, me| question(world, me, at))?.unwrap_or(otherwise))
}

#[inline]
pub(super) fn radius(call: &Call, at: Index) -> Result<i32> {
    let radius = call.number(at).ok().filter(|&radius| radius >= 0.0);
    radius
        .map(|radius| radius.min(MAX_SIDE.into()) as i32)
        .ok_or_else(|| call.expected("a radius of 0 or more", at))
}
