//! A picture taken apart into layers, for a front end that can draw one thing over another.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Serialize, Serializer};

use super::cutout::Cutout;
use super::layers::{Light, Visibility};
use super::picture::{Cell, NIGHT, Picture};
use super::shade::Shade;
use crate::defs::{Color, Font, Id, Sprite, TileDef};
use crate::grid::{Pos, Size};
use crate::sim::World;

/// The size of a cell in a game that has no art.
const PLAIN_CELL: Size = Size::new(16, 16);
/// So many of a level's cells are looked at to find its usual floor.
const FLOOR_SAMPLES: usize = 1000;
/// In place of a look or an id.
const NOTHING: i64 = -1;

/// From the bottom: a background, a floor, a tile, and things. Colours are `0xRRGGBB`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Layers {
    pub size: Size,
    /// The size, in pixels, that the art was drawn for.
    pub cell: Size,
    pub stencils: Vec<Stencil>,
    /// Each is a stencil's place, with the `scale` and the `add` of its shade.
    pub looks: Vec<[u32; 3]>,
    /// This and the next two are for each cell, in reading order.
    pub backgrounds: Vec<u32>,
    /// The look that shows through the tile's, or -1.
    pub floors: Vec<i64>,
    pub tiles: Vec<i64>,
    /// In the order of drawing. Each is a cell's place, a look, and an id by which to follow its moves, or -1.
    #[serde(serialize_with = "flattened")]
    pub things: Vec<[i64; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stencil {
    /// In white.
    Glyph { glyph: char, has_outline: bool },
    /// Turned clockwise by so many degrees.
    Sprite { key: Cutout, angle: u16 },
}

impl Layers {
    /// `origin` is the level's cell at the picture's top left, unless the picture is shrunk. `font` is in place of the
    /// game's own.
    pub fn new(
        world: &World,
        light: Light,
        picture: &Picture,
        origin: Option<Pos>,
        font: Option<&Font>,
    ) -> Layers {
        let (layers, tiers, stencils, looks) = Default::default();
        let mut stacker = Stacker {
            world,
            font: font.or(world.game().font.as_ref()),
            floor: None,
            layers,
            tiers,
            stencils,
            looks,
        };
        stacker.floor = stacker.usual_floor();
        let mut covers = Vec::from_iter(picture.covers());
        covers.sort_by_key(|cover| cover.at);
        let (mut covers, mut figures) = (covers.into_iter().peekable(), vec![]);
        for (at, cell) in picture.size.cells().zip(picture.rows().flatten()) {
            let tile = origin.and_then(|origin| contents(world, light, origin + at, &mut figures));
            while let Some(cover) = covers.next_if(|cover| cover.at == at) {
                figures.push(Figure {
                    glyph: cover.glyph,
                    color: cover.color.unwrap_or(Color::WHITE),
                    sprite: cover.sprite,
                    facing: Pos::ZERO,
                    id: None,
                    tier: DrawOrder::Cover,
                });
            }
            stacker.stack(cell, tile, &figures);
            figures.clear();
        }
        stacker.finish(picture.size)
    }

    /// The sprites that it is drawn with.
    pub fn cutouts(&self) -> impl Iterator<Item = &Cutout> {
        self.stencils
            .iter()
            .filter_map(|stencil| if let Stencil::Sprite { key, .. } = stencil { Some(key) } else { None })
    }
}

/// Something that is drawn over a tile.
struct Figure {
    glyph: Option<char>,
    color: Color,
    sprite: Option<Sprite>,
    facing: Pos,
    id: Option<Id>,
    tier: DrawOrder,
}

/// Each is drawn over all of the one before, so a creature that glides passes over what lies in the next cell.
#[derive(Clone, Copy)]
enum DrawOrder {
    Item,
    Actor,
    Cover,
}

/// Returns the tile that is shown in a cell, and adds what is shown on it.
fn contents<'w>(world: &'w World, light: Light, at: Pos, figures: &mut Vec<Figure>) -> Option<&'w TileDef> {
    match light.visibility(world, at) {
        Visibility::Unseen => None,
        Visibility::Remembered => {
            figures.extend(world.remembered_item(at).map(|item| Figure {
                glyph: Some(item.glyph.char()),
                color: item.color,
                sprite: item.sprite.and_then(|name| world.defs.art.sprite(name)),
                facing: item.facing,
                id: None,
                tier: DrawOrder::Item,
            }));
            world.remembered(at).map(|tile| &world.defs.tiles[tile])
        }
        Visibility::InSight => {
            figures.extend(light.things(world, at).into_iter().map(|thing| Figure {
                glyph: Some(world.glyph(thing).char()),
                color: world.color(thing),
                sprite: world.sprite(thing),
                facing: thing.facing,
                id: Some(thing.id),
                tier: if world.kind(thing).is_item { DrawOrder::Item } else { DrawOrder::Actor },
            }));
            world.tile(at)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum StencilKey {
    Glyph(char, bool),
    Sprite(Sprite, u16),
}

struct Stacker<'w> {
    world: &'w World,
    font: Option<&'w Font>,
    floor: Option<&'w TileDef>,
    layers: Layers,
    tiers: [Vec<[i64; 3]>; 3],
    stencils: IndexSet<StencilKey, FxBuildHasher>,
    looks: FxHashMap<(StencilKey, Shade), i64>,
}

impl<'w> Stacker<'w> {
    /// Sprites all show, but only the topmost glyph does: two in one cell could not be read.
    fn stack(&mut self, cell: &Cell, tile: Option<&TileDef>, figures: &[Figure]) {
        let top_glyph = figures.iter().rposition(|figure| figure.sprite.is_none());
        let has_sprite = tile.is_some_and(|tile| tile.sprite.is_some());
        // What the terminal would show has the colour that views and marks have left it with.
        let top = figures.iter().rposition(|figure| figure.glyph.is_some());
        let ink = |is_top: bool, own: Color, shade: Shade| match is_top {
            true => Shade::NONE.of_ink(cell.color),
            false => shade.of_ink(own),
        };

        let under = |tile: &TileDef| tile.under.map(|under| &self.world.defs.tiles[under]).or(self.floor);
        let floor = tile
            .filter(|_| has_sprite)
            .and_then(under)
            .filter(|floor| floor.sprite != tile.and_then(|it| it.sprite));
        let floor = floor.and_then(|floor| {
            Some(self.sprite(floor.sprite?, Pos::ZERO, cell.ground, cell.ground.of_ink(floor.color)))
        });
        let (own_glyph, own_color) = tile.map_or((' ', cell.color), |tile| (tile.glyph.char(), tile.color));
        let tile_ink = ink(top.is_none(), own_color, cell.ground);
        let tile = match tile.and_then(|tile| tile.sprite) {
            Some(sprite) => Some(self.sprite(sprite, Pos::ZERO, cell.ground, tile_ink)),
            None if top_glyph.is_some() => None,
            None => self.glyph(if top.is_none() { cell.glyph } else { own_glyph }, false, tile_ink),
        };
        let place = self.layers.backgrounds.len() as i64;
        self.layers.backgrounds.push(rgb(cell.background.unwrap_or(NIGHT)));
        self.layers.floors.push(floor.unwrap_or(NOTHING));
        self.layers.tiles.push(tile.unwrap_or(NOTHING));

        for (nth, figure) in figures.iter().enumerate() {
            let ink = ink(top == Some(nth), figure.color, cell.figure);
            let look = match (figure.sprite, figure.glyph) {
                (Some(sprite), _) => Some(self.sprite(sprite, figure.facing, cell.figure, ink)),
                (None, Some(glyph)) if top_glyph == Some(nth) => self.glyph(glyph, has_sprite, ink),
                _ => None,
            };
            let id = figure.id.map_or(NOTHING, i64::from);
            self.tiers[figure.tier as usize].extend(look.map(|look| [place, look, id]));
        }
    }

    /// `ink` is in place of `shade` for a sprite that is tinted.
    fn sprite(&mut self, sprite: Sprite, facing: Pos, shade: Shade, ink: Shade) -> i64 {
        let degrees =
            || libm::atan2(facing.x.into(), (-facing.y).into()).to_degrees().round().rem_euclid(360.0);
        let angle = if sprite.rotates { degrees() as u16 } else { 0 };
        self.look(StencilKey::Sprite(sprite, angle), if sprite.is_tinted { ink } else { shade })
    }

    fn glyph(&mut self, glyph: char, has_outline: bool, ink: Shade) -> Option<i64> {
        let in_font =
            self.font.and_then(|font| font.sprite(glyph)).map(|sprite| StencilKey::Sprite(sprite, 0));
        (glyph != ' ').then(|| self.look(in_font.unwrap_or(StencilKey::Glyph(glyph, has_outline)), ink))
    }

    fn look(&mut self, shape: StencilKey, shade: Shade) -> i64 {
        *self.looks.entry((shape, shade)).or_insert_with(|| {
            let stencil = self.stencils.insert_full(shape).0 as u32;
            self.layers.looks.push([stencil, rgb(shade.scale), rgb(shade.add)]);
            self.layers.looks.len() as i64 - 1
        })
    }

    fn cutout(&self, sprite: Sprite) -> Option<Cutout> {
        let font = self.font.map(Font::image).filter(|image| image.digest == sprite.image);
        Some(Cutout { sprite, image: font.or(self.world.defs.art.image(sprite.image))?.clone() })
    }

    /// The commonest tile that can be walked on, and whose sprite fills its cell.
    fn usual_floor(&self) -> Option<&'w TileDef> {
        let size = self.world.size();
        // A step that is prime to the width meets every column.
        let spread = (0..FLOOR_SAMPLES.min(size.area())).map(|nth| size.pos(nth * 104_729 % size.area()));
        let mut counts: Vec<(&TileDef, u32)> = vec![];
        for tile in spread.filter_map(|at| self.world.tile(at)).filter(|it| !it.solid && it.sprite.is_some())
        {
            match counts.iter_mut().find(|(other, _)| other.sprite == tile.sprite) {
                Some((_, count)) => *count += 1,
                None => counts.push((tile, 1)),
            }
        }
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let is_opaque =
            |tile: &&TileDef| tile.sprite.and_then(|it| self.cutout(it)).is_some_and(|it| it.is_opaque());
        counts.into_iter().map(|(tile, _)| tile).find(is_opaque)
    }

    fn finish(self, size: Size) -> Layers {
        let stencil = |shape: &StencilKey| match *shape {
            StencilKey::Glyph(glyph, has_outline) => Stencil::Glyph { glyph, has_outline },
            // An animation can outlast a reload that changes its image.
            StencilKey::Sprite(sprite, angle) => match self.cutout(sprite) {
                Some(key) => Stencil::Sprite { key, angle },
                None => Stencil::Glyph { glyph: ' ', has_outline: false },
            },
        };
        let stencils = self.stencils.iter().map(stencil).collect();
        let typical =
            self.floor.and_then(|floor| floor.sprite).or(self.font.and_then(|font| font.sprite('.')));
        let cell = typical.map_or(PLAIN_CELL, |sprite| Size::new(sprite.width.into(), sprite.height.into()));
        Layers { size, cell, stencils, things: self.tiers.concat(), ..self.layers }
    }
}

/// A page reads one long list much faster than thousands of short ones.
fn flattened<S: Serializer>(things: &[[i64; 3]], serializer: S) -> Result<S::Ok, S::Error> {
    things.as_flattened().serialize(serializer)
}

fn rgb(Color(red, green, blue): Color) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}
