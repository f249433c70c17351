//! Vaults go in first, so that they always find room and the generator digs around them.

use rand::RngExt;

use super::site::Site;
use super::{Placement, RoomKind, Who, draw};
use crate::defs::{Mark, Name, VaultDef, VaultPick};
use crate::diagnostic::Diagnostic;
use crate::grid::{BitGrid, Pos, Size};
use crate::random::Stream;

/// Places tried at random before every one is.
const RANDOM_TRIES: usize = 16;

/// A vault's box keeps this far from the level's edge, which leaves a lane for paths all round it.
const MARGIN: i32 = 2;

/// A vault keeps clear of the first of `obstacles` that leaves room for it.
pub fn build(site: &mut Site, obstacles: Vec<BitGrid>, stream: &mut Stream) -> Result<(), Diagnostic> {
    let mut spaces: Vec<(BitGrid, Vec<Size>)> = obstacles.into_iter().map(|boxes| (boxes, vec![])).collect();
    // Those that must fit choose first.
    let (named, tagged): (Vec<&VaultPick>, Vec<_>) =
        site.generator.vaults.iter().partition(|pick| pick.is_named);
    for pick in named.into_iter().chain(tagged) {
        let (wanted, mut built) = (stream.random_range(pick.count.clone()), 0);
        let (defs, mut unused) = (site.defs, vec![]);
        let weighed = pick.choices.iter().map(|&id| (id, defs.vaults[id].weight));
        let mut fitting: Vec<(Name, f64)> =
            weighed.filter(|&(_, weight)| pick.is_named || weight > 0.0).collect();
        while built < wanted && !fitting.is_empty() {
            // No vault comes twice until all have come once.
            if unused.is_empty() {
                unused.clone_from(&fitting);
            }
            let (id, _) = unused.remove(draw(&unused, |&(_, weight)| weight, stream).unwrap_or(0));
            let vault = &defs.vaults[id];
            match spaces.iter_mut().find_map(|(boxes, too_large)| find_room(boxes, too_large, vault, stream))
            {
                Some((pose, corner)) => {
                    for (boxes, _) in &mut spaces {
                        pose.size(vault).cells().for_each(|at| boxes.set(corner + at, true));
                    }
                    stamp(site, id, pose, corner);
                    built += 1;
                }
                None => fitting.retain(|&(other, _)| other != id),
            }
        }
        if pick.is_named && built < *pick.count.start() {
            let (id, Size { width, height }) = (pick.choices[0], defs.vaults[pick.choices[0]].drawing.size);
            let another = if built > 0 { format!(" after {built} of them") } else { String::new() };
            return Err(Diagnostic::new(format!("no room for the {width}x{height} vault `{id}`{another}"))
                .at(pick.place.clone())
                .help(format!("make the level larger: a vault needs {MARGIN} free cells on every side")));
        }
    }
    Ok(())
}

/// A mirroring, and then quarter turns clockwise.
#[derive(Clone, Copy)]
struct Pose {
    is_mirrored: bool,
    turns: u32,
}

impl Pose {
    fn direction(self, way: Pos) -> Pos {
        let way = if self.is_mirrored { Pos::new(-way.x, way.y) } else { way };
        (0..self.turns).fold(way, |way, _| Pos::new(-way.y, way.x))
    }

    /// Where a cell of a drawing ends up, from the corner of its box.
    fn cell(self, at: Pos, size: Size) -> Pos {
        let far = self.direction(Pos::new(size.width - 1, size.height - 1));
        self.direction(at) - Pos::new(far.x.min(0), far.y.min(0))
    }

    fn size(self, vault: &VaultDef) -> Size {
        let size = vault.drawing.size;
        if self.turns % 2 == 1 { Size::new(size.height, size.width) } else { size }
    }
}

/// A pose and a corner that keep clear of the other vaults' boxes, if there are any such.
///
/// `too_large` holds the sizes for which there has been no room. Nothing as large is searched for again.
fn find_room(
    boxes: &BitGrid,
    too_large: &mut Vec<Size>,
    vault: &VaultDef,
    stream: &mut Stream,
) -> Option<(Pose, Pos)> {
    let is_mirrored = vault.mirror && stream.random();
    let turns = if vault.rotate { stream.random_range(0..4) } else { 0 };
    (turns..=turns + u32::from(vault.rotate)).find_map(|turns| {
        let pose = Pose { is_mirrored, turns: turns % 4 };
        let (level, own) = (boxes.size(), pose.size(vault));
        let corners =
            Size::new(level.width - own.width - 2 * MARGIN + 1, level.height - own.height - 2 * MARGIN + 1);
        if corners.width < 1 || corners.height < 1 {
            return None;
        }
        let margin = Pos::new(MARGIN, MARGIN);
        let far = Pos::new(own.width - 1, own.height - 1) + margin;
        let is_clear = |&corner: &Pos| boxes.ones_in(corner - margin, corner + far).next().is_none();
        // Starting anywhere keeps the search short, and the vaults of a crowded level evenly spread.
        let tries: [u32; RANDOM_TRIES] =
            std::array::from_fn(|_| stream.random_range(0..corners.area() as u32));
        if too_large.iter().any(|size| size.width <= own.width && size.height <= own.height) {
            return None;
        }
        let every = (tries[0]..corners.area() as u32).chain(0..tries[0]);
        let mut all = tries.into_iter().chain(every).map(|index| corners.pos(index as usize) + margin);
        let corner = all.find(is_clear);
        too_large.extend(corner.is_none().then_some(own));
        Some((pose, corner?))
    })
}

fn stamp(site: &mut Site, id: Name, pose: Pose, corner: Pos) {
    let (defs, tiles) = (site.defs, site.generator.tiles);
    let (vault, size) = (&defs.vaults[id], defs.vaults[id].drawing.size);
    let mark = |at: Pos| -> Option<&Mark> {
        size.contains(at).then(|| &vault.drawing.legend[usize::from(vault.drawing.cells[size.index(at)])])
    };
    let is_wall = |mark: &Mark| mark.tile == tiles.wall && mark.actor.is_none() && mark.item.is_none();
    for (drawn, here) in size.cells().filter_map(|at| Some((at, mark(at)?))) {
        let around = Size::new(3, 3).cells().map(|step| mark(drawn + step - Pos::new(1, 1)));
        let (is_on_edge, is_filler) = around.fold((false, true), |(edge, filler), mark| {
            (edge || mark.is_none(), filler && mark.is_none_or(is_wall))
        });
        // Wall that borders nothing only squares off the drawing, so it is left to the generator.
        if is_filler {
            continue;
        }
        let (at, tile) = (corner + pose.cell(drawn, size), &defs.tiles[here.tile]);
        site.built.set(at, true);
        site.open.set(at, tile.is_way());
        site.features.push((at, here.tile));
        let mut things: Vec<Placement> = Placement::of_mark(at, here).collect();
        // Nothing is dug from under a thing that was drawn in a wall.
        site.diggable.set(at, vault.diggable && things.is_empty());
        if tile.is_way() {
            site.kinds.push((at, RoomKind::Vault(id)));
        }
        let has_tag = tile.tags.iter().any(|tag| tag.as_str() == "door");
        let is_door = tile.is_way() && (has_tag || here.tile == tiles.door || tile.opens_to.is_some());
        if here.tile == tiles.stairs {
            site.stairs.get_or_insert(at);
        } else if is_on_edge && things.is_empty() && is_door {
            site.entrances.push(at);
        }
        // There is one player, however many vaults offer it a place.
        if here.player && *site.start.get_or_insert(at) != at {
            things.retain(|placed| !matches!(placed.who, Who::Player(_)));
        }
        for placed in &mut things {
            placed.writes.facing = placed.writes.facing.map(|way| pose.direction(way));
        }
        site.placements.append(&mut things);
    }
}
