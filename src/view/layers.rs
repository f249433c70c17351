use super::{Cell, Follow, Picture, Viewport};
use crate::defs::Color;
use crate::grid::{Pos, Size};
use crate::sim::{Thing, World};

const DUSK: Color = Color(0x0e, 0x10, 0x1a);
const EXCERPT: Size = Size::new(80, 24);

/// How much of the level is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// What the player sees and remembers. With no player, everything.
    Player,
    Full,
    /// The whole terrain, and nothing on it.
    Terrain,
}

/// What is shown of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Unseen,
    Remembered,
    InSight,
}

impl Light {
    fn viewer(self, world: &World) -> Option<&Thing> {
        world.player().filter(|_| self == Light::Player)
    }

    /// Whether the things in a cell are drawn.
    pub fn reveals(self, world: &World, at: Pos) -> bool {
        self != Light::Terrain && self.viewer(world).is_none_or(|viewer| world.sees(viewer, at))
    }

    pub fn visibility(self, world: &World, at: Pos) -> Visibility {
        match self.viewer(world) {
            _ if !world.size().contains(at) => Visibility::Unseen,
            Some(viewer) if !world.shows(viewer, at) => {
                world.remembered(at).map_or(Visibility::Unseen, |_| Visibility::Remembered)
            }
            _ => Visibility::InSight,
        }
    }

    /// The top left cell and the size of the least rectangle that holds all that is drawn.
    pub fn extent(self, world: &World) -> (Pos, Size) {
        let Some(here) = self.viewer(world).map(|viewer| world.pos(viewer)) else {
            return (Pos::ZERO, world.size());
        };
        let known = world.size().cells().filter(|&at| world.remembered(at).is_some());
        let (low, high) = known.fold((here, here), |(low, high), at| {
            (Pos::new(low.x.min(at.x), low.y.min(at.y)), Pos::new(high.x.max(at.x), high.y.max(at.y)))
        });
        (low, Size::new(high.x - low.x + 1, high.y - low.y + 1))
    }

    /// The things drawn in a cell, from the lowest layer up.
    pub fn things(self, world: &World, at: Pos) -> Vec<&Thing> {
        let mut things: Vec<&Thing> = world.occupants(at).filter(|_| self.reveals(world, at)).collect();
        things.sort_by_key(|thing| layer(world, thing));
        things
    }

    /// One cell of the level. An upper layer keeps the background under it.
    pub fn cell(self, world: &World, at: Pos) -> Cell {
        let Some(tile) = world.tile(at) else { return Cell::BLANK };
        if self.viewer(world).is_some_and(|viewer| !world.shows(viewer, at)) {
            return remembered(world, at).map_or(Cell::BLANK, faded);
        }
        let top = world.occupants(at).max_by_key(|thing| layer(world, thing));
        match top.filter(|_| self.reveals(world, at)) {
            Some(top) => Cell { glyph: world.glyph(top).char(), color: world.color(top), ..Cell::of(tile) },
            None => Cell::of(tile),
        }
    }
}

/// The part of the level whose top left cell is `origin`.
pub fn draw(world: &World, origin: Pos, size: Size, light: Light) -> Picture {
    Picture::from_fn(size, |at| light.cell(world, origin + at))
}

/// The whole level's glyphs, a row to a line. It never holds a picture of it all, which may be very large.
pub fn lines(world: &World, light: Light) -> Vec<String> {
    let Size { width, height } = world.size();
    (0..height).map(|y| (0..width).map(|x| light.cell(world, Pos::new(x, y)).glyph).collect()).collect()
}

/// As much of the level around a cell as fits in a message: its top left cell, and its rows.
pub fn excerpt(world: &World, focus: Pos) -> (Pos, Vec<String>) {
    let size = Size::new(world.size().width.min(EXCERPT.width), world.size().height.min(EXCERPT.height));
    let origin = Viewport::new(Follow::DEFAULT).aim(focus, size, world.size());
    (origin, draw(world, origin, size, Light::Full).lines())
}

/// Items are lowest, then actors, then one that blocks, and the player is on top.
fn layer(world: &World, thing: &Thing) -> impl Ord + use<> {
    let kind = world.kind(thing);
    (!kind.is_item, world.state.player == Some(thing.id), kind.blocks, thing.id)
}

/// A cell as the player last saw it, without any creature.
fn remembered(world: &World, at: Pos) -> Option<Cell> {
    let tile = Cell::of(&world.defs.tiles[world.remembered(at)?]);
    Some(world.remembered_item(at).map_or(tile, |item| Cell {
        glyph: item.glyph.char(),
        color: item.color,
        ..tile
    }))
}

fn faded(cell: Cell) -> Cell {
    let background = cell.background.map(|background| background.toward(DUSK, 0.6));
    let (color, shade) = (cell.color.toward(DUSK, 0.5), cell.ground.toward(DUSK, 0.6));
    Cell { color, background, is_remembered: true, ground: shade, figure: shade, ..cell }
}
