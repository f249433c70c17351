use super::{Cell, Picture};
use crate::defs::Color;
use crate::grid::{Pos, Size};
use crate::sim::{Thing, World};

const DUSK: Color = Color(0x0e, 0x10, 0x1a);

/// How much of the level is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// What the player sees and remembers. With no player, everything.
    Player,
    Full,
    /// The whole terrain, and nothing on it.
    Terrain,
}

impl Light {
    fn viewer(self, world: &World) -> Option<&Thing> {
        world.player().filter(|_| self == Light::Player)
    }

    /// Whether the things in a cell are drawn.
    pub fn reveals(self, world: &World, at: Pos) -> bool {
        self != Light::Terrain && self.viewer(world).is_none_or(|viewer| world.sees(viewer, at))
    }

    /// The things drawn in a cell, from the lowest layer up: items, then actors, with a blocker on top.
    pub fn things(self, world: &World, at: Pos) -> Vec<&Thing> {
        let mut things: Vec<&Thing> = world.occupants(at).filter(|_| self.reveals(world, at)).collect();
        things.sort_by_key(|thing| {
            (
                !world.kind(thing).is_item,
                world.state.player == Some(thing.id),
                world.kind(thing).blocks,
                thing.id,
            )
        });
        things
    }

    /// One cell of the level. An upper layer keeps the background under it.
    pub fn cell(self, world: &World, at: Pos) -> Cell {
        let Some(tile) = world.tile(at) else { return Cell::BLANK };
        if self.viewer(world).is_some_and(|viewer| !world.shows(viewer, at)) {
            return world.remembered(at).map_or(Cell::BLANK, |tile| faded(Cell::of(&world.defs.tiles[tile])));
        }
        match self.things(world, at).last() {
            Some(top) => Cell { glyph: world.glyph(top).char(), color: world.color(top), ..Cell::of(tile) },
            None => Cell::of(tile),
        }
    }
}

/// The part of the level whose top left cell is `origin`.
pub fn draw(world: &World, origin: Pos, size: Size, light: Light) -> Picture {
    Picture::from_fn(size, |at| light.cell(world, origin + at))
}

fn faded(cell: Cell) -> Cell {
    let background = cell.background.map(|background| background.toward(DUSK, 0.6));
    Cell { color: cell.color.toward(DUSK, 0.5), background, is_remembered: true, ..cell }
}
