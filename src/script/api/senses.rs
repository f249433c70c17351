//! What `me` can perceive.

use super::imagine::imagine;
use super::methods;
use crate::defs::{Id, Relation};
use crate::diagnostic::Diagnostic;
use crate::grid::{MAX_SIDE, Pos, Size};
use crate::script::Result;
use crate::script::raw::{Call, Index};
use crate::script::symbols::Method;
use crate::script::values::{Handle, PlainList, Push, Token};
use crate::sim::{Thing, World};

pub const METHODS: &[Method] = methods! {
    /// Returns the other actors and the items on the floor that are in sight, nearest first and then by id. `radius`
    /// limits the search to a square around the actor.
    "see"("tag?: string; radius?: number") -> "Thing[]" = |call, id| {
        let (filter, radius) = (call.filter(2)?, call.optional(3, radius)?);
        let seen = call.ask(id, |world, me| world.see(me, filter, radius))?.unwrap_or_default();
        call.give(PlainList(seen.iter().copied().map(Handle)))
    };
    /// Returns the first thing that `see` would list, or nil.
    "nearest"("tag?: string") -> "Thing?" = |call, id| {
        let filter = call.filter(2)?;
        call.give(call.ask(id, |world, me| world.nearest(me, filter))?.flatten().map(Handle))
    };
    /// Returns the number of things that `see` would list.
    "count"("tag?: string; radius?: number") -> "integer" = |call, id| {
        let (filter, radius) = (call.filter(2)?, call.optional(3, radius)?);
        call.give(call.ask(id, |world, me| world.count_in_sight(me, filter, radius))?.unwrap_or(0))
    };
    /// Returns true if the thing or cell is in sight.
    "can_see"("target: Target?") -> "boolean" = |call, id| {
        let is_cell = call.vector(2).is_some();
        // A wall is seen if any part of it is, but one who stands in it only if its centre is.
        toward(call, id, false, |world, me, at| if is_cell { world.shows(me, at) } else { world.sees(me, at) })
    };
    /// Returns the visible cells whose tile has the tag, nearest first.
    "cells"("tag: string") -> "Pos[]" = |call, id| {
        let tag = call.tag(2)?;
        call.give(PlainList(call.ask(id, |world, me| world.cells_in_sight(me, tag))?.unwrap_or_default()))
    };
    /// Returns the actors and the items on the floor in a cell, lowest id first. The list is empty for a cell that is
    /// out of sight.
    "at"("at: Target?; tag?: string") -> "Thing[]" = |call, id| {
        let (at, filter) = (call.target(2)?, call.filter(3)?);
        let there = call.ask(id, |world, me| at.filter(|&at| world.sees(me, at)).map(|at| world.at(at, filter, Some(me))))?;
        call.give(PlainList(there.flatten().unwrap_or_default().iter().copied().map(Handle)))
    };
    /// Returns true if the tile in a cell has the tag, as far as the actor knows. A cell outside the map is `solid` and
    /// `opaque`.
    "tile_is"("at: Target?; tag: string") -> "boolean" = |call, id| {
        let (at, tag, world) = (call.target(2)?, call.tag(3)?, call.playing()?.world());
        call.give(at.is_some_and(|at| world.here(id).map_or(world.tile_is(at, tag), |me| world.believes_tile_is(me, at, tag))))
    };
    /// Returns true if the actor has ever seen this cell of the level. It works only for the player and for actors with
    /// `knows: seen`.
    "has_seen"("at: Target?") -> "boolean" = |call, id| {
        let at = call.target(2)?;
        let unmapped = || Diagnostic::new("this actor does not remember which cells it has seen").help("give it `knows: seen`");
        let has_seen = call.ask(id, |world, me| at.map_or(Some(false), |at| world.has_seen(me, at)))?;
        call.give(has_seen.unwrap_or(Some(false)).ok_or_else(unmapped)?)
    };
    /// Returns the level's width and height in cells.
    "level_size"("") -> "integer, integer" = |call, _| {
        let Size { width, height } = call.playing()?.world().size();
        Ok(call.give(width)? + call.give(height)?)
    };
    /// Returns how the actor regards `other`: "enemy", "ally" or "neutral".
    "relation"("other: Thing") -> "Relation" = |call, id| {
        let (other, world) = (call.handle(2)?, call.playing()?.world());
        let pair = world.thing(id).zip(world.thing(other));
        call.give(pair.map_or(Relation::Neutral, |(me, other)| world.relation(me, other)).name())
    };
    /// Tries some actions, one for each decision, in a temporary world that holds only what the actor senses. Then
    /// calls `judge` in that world, and returns its result. See [Lookahead](knowledge.md#lookahead).
    "imagine"("actions: Action|Action[]; judge: fun(me: Me, outcome: string?): any; others?: Brain|string") -> "any" = imagine;
    /// Returns the distance to the target in a straight line. Returns `math.huge` if the target is nil or is not
    /// sensed.
    "distance"("target: Target?") -> "number" = |call, id| {
        toward(call, id, f64::INFINITY, |world, me, at| world.pos(me).distance(at))
    };
    /// Returns true if the target is in the same cell or a neighbouring cell. A diagonal neighbour does not count if
    /// the diagonal passes between two solid cells, or if the game has `movement: 4`.
    "adjacent"("target: Target?") -> "boolean" = |call, id| {
        let other = if let Some(Token::Thing(other)) = call.token(2) { Some(other) } else { None };
        toward(call, id, false, |world, me, at| world.is_adjacent(me, at, other))
    };
    /// Returns a named amount, such as scent or grass, in the cell `at`. The default is the actor's own cell.
    "amount"("name: string; at?: Target") -> "number" = |call, id| {
        let at = if call.is_nil(3) { call.ask(id, World::pos)? } else { call.target(3)? };
        let (name, world) = (call.word(2)?, call.playing()?.world());
        call.give(at.map_or(0.0, |at| world.amount(&name, at)))
    };
    /// Adds a line of text to the trace of this decision.
    "note"("...: any") -> "" = |call, _| {
        call.host.thought.note(|| (2..=call.top()).map(|at| call.show(at)).collect::<Vec<_>>().join(" "));
        Ok(0)
    };
};

impl Call<'_> {
    /// Asks something of an actor, if it is on the level.
    #[inline(always)]
    pub(super) fn ask<T>(&self, id: Id, question: impl FnOnce(&World, &Thing) -> T) -> Result<Option<T>> {
        let world = self.playing()?.world();
        Ok(world.here(id).map(|me| question(&world, me)))
    }

    /// Where a position or a handle is, as far as the running script knows.
    #[inline(always)]
    pub fn target(&self, at: Index) -> Result<Option<Pos>> {
        self.cell_at(at).map_or_else(|| self.other_target(at), |cell| Ok(Some(cell)))
    }

    fn other_target(&self, at: Index) -> Result<Option<Pos>> {
        match self.token(at) {
            Some(Token::Thing(id)) => {
                let world = self.playing()?.world();
                Ok(world.here(id).and(self.host.sensed(&world, id)).map(|thing| world.pos(thing)))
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

#[inline(always)]
pub(super) fn radius(call: &Call, at: Index) -> Result<i32> {
    let radius = call.number(at).ok().filter(|&radius| radius >= 0.0);
    radius
        .map(|radius| radius.min(MAX_SIDE.into()) as i32)
        .ok_or_else(|| call.expected("a radius of 0 or more", at))
}
