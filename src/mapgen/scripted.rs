//! The engine's steps on a level that a script draws: those that it asks for, and those that follow it.

use super::site::{Site, StepObserver};
use super::sketch::{Dug, Sketch, keep};
use super::survey::Hardness;
use super::{FloorPlan, Map, RoomKind, Who, bits, connect, doors, spots, vaults};
use crate::defs::{Algorithm, Defs, Fact, Generator, MIN_SIDE, Name, Shape, Spot, TileDef, check_size};
use crate::diagnostic::Diagnostic;
use crate::grid::{BitGrid, Regions};
use crate::random::Stream;

/// The most separate areas of floor. The survey has no numbers for many more.
const MAX_REGIONS: usize = 4_000_000;

/// The generators under `scripts/generators/`.
pub trait Generators {
    /// Has a script draw on a sketch, which comes back as far as it got.
    fn draw(&self, script: Name, params: &Fact, sketch: Sketch) -> (Sketch, Result<(), Diagnostic>);

    /// What they have printed since this was last asked.
    fn take_printed(&self) -> Vec<String>;
}

impl Sketch {
    /// Digs with one of the engine's generators, around what is drawn, and joins it all up.
    pub fn dig(&mut self, defs: &Defs, style: &Algorithm) -> Result<&FloorPlan, Diagnostic> {
        check_size(self.generator.size, MIN_SIDE)?;
        let (mut stream, mut snapshots) = (self.stream.clone(), self.snapshots.take());
        let mut step = |name, site: &Site| {
            snapshots.iter_mut().for_each(|snapshots| keep(snapshots, name, || site.clone().into_map()));
        };
        let mut site = self.site(defs);
        let known = site.placements.len();
        let joined = self.build_vaults(&mut site, &mut stream, &mut step).and_then(|()| {
            let hardness = super::carve(&mut site, style, &mut stream, &mut step);
            let chance = super::door_chance(&self.generator, style);
            join(&mut site, hardness, chance, &mut stream, &mut step)
        });
        let dug = Dug {
            built: site.built.clone(),
            diggable: site.diggable.clone(),
            paths: site.paths.clone(),
            plan: std::mem::take(&mut site.plan),
        };
        let mut map = site.into_map();
        (self.stream, self.snapshots) = (stream, snapshots);
        joined?;
        self.canvas.copy_from(&map)?;
        map.placements.drain(known..).for_each(|placed| self.add(defs, placed, None));
        Ok(&self.dug.insert(dug).plan)
    }

    /// Does the steps that follow the script. Gives the map, and the cells that spawns may take.
    pub(super) fn finish(
        &mut self,
        defs: &Defs,
        stream: &mut Stream,
        step: &mut StepObserver,
    ) -> Result<(Map, BitGrid), Diagnostic> {
        self.check_things(defs)?;
        let plan = self.dug.as_mut().map(|dug| std::mem::take(&mut dug.plan));
        let mut site = self.site(defs);
        self.build_vaults(&mut site, stream, step)?;
        if site.open.count() == 0 && self.generator.start != Spot::None {
            return Err(Diagnostic::new("the generator left the whole map solid")
                .help("draw some floor, as in `map:fill(pos(1, 1), pos(6, 6), \"floor\")`"));
        }
        join(&mut site, Hardness::Even, self.generator.doors.unwrap_or(super::DOORS), stream, step)?;
        if let Some(plan) = plan {
            site.plan = plan.within(&site.open);
        }
        let ground = ground(defs, &self.generator, &site.clone().into_map(), &site.built);
        let taken = bits::of_cells(site.size, site.placements.iter().map(|placed| placed.at));
        spots::mark(&mut site, ground.combine(&taken, |ground, taken| ground & !taken), stream)?;
        step("start and stairs", &site);
        let stairs = bits::of_cells(site.size, site.stairs);
        Ok((site.into_map(), ground.combine(&stairs, |ground, stairs| ground & !stairs)))
    }

    /// Vaults go where nothing is drawn if they can, and never over the stairs or a thing.
    fn build_vaults(
        &self,
        site: &mut Site,
        stream: &mut Stream,
        step: &mut StepObserver,
    ) -> Result<(), Diagnostic> {
        if self.dug.is_some() || self.generator.vaults.is_empty() {
            return Ok(());
        }
        let things = bits::of_cells(site.size, site.placements.iter().map(|placed| placed.at));
        let stairs = self.canvas.select(|tile| tile == self.generator.tiles.stairs);
        let needed = things.combine(&stairs, |things, stairs| things | stairs);
        let drawn = site.open.combine(&site.firm, |open, firm| open | firm);
        vaults::build(site, vec![drawn.combine(&needed, |drawn, needed| drawn | needed), needed], stream)?;
        step("vaults", site);
        Ok(())
    }

    /// An actor may be spawned before its floor is drawn, so only now is a solid cell a mistake.
    fn check_things(&mut self, defs: &Defs) -> Result<(), Diagnostic> {
        let obstacle = |at, who| {
            let kind = match who {
                Who::Thing(kind) => Some(kind),
                Who::Player(own) => own.or(self.player),
            };
            let fits = |tile: &TileDef| match kind.map(|kind| &defs.kinds[kind]) {
                Some(kind) => kind.is_item || tile.admits(&kind.passes),
                None => !tile.solid,
            };
            self.canvas.get(at).filter(|&tile| !fits(&defs.tiles[tile]))
        };
        // What a vault held goes with the vault, if the script has drawn over it.
        self.things.retain(|(placed, line)| line.is_some() || obstacle(placed.at, placed.who).is_none());
        self.start.take_if(|(placed, line)| line.is_none() && obstacle(placed.at, placed.who).is_some());
        for (placed, line) in self.start.iter().chain(&self.things) {
            let Some(tile) = obstacle(placed.at, placed.who) else { continue };
            let who =
                if let Who::Thing(kind) = placed.who { format!("`{kind}`") } else { "the start".into() };
            return Err(Diagnostic::new(format!(
                "{who} is at {}, where the tile `{tile}` is solid",
                placed.at
            ))
            .at(line.clone())
            .help(
                "draw floor there, or choose the cell with `map:random_free_cell()` after the map is drawn",
            ));
        }
        Ok(())
    }
}

/// Connection and doors.
fn join(
    site: &mut Site,
    hardness: Hardness,
    door_chance: f64,
    stream: &mut Stream,
    step: &mut StepObserver,
) -> Result<(), Diagnostic> {
    let is_large = site.size.area() > 2 * MAX_REGIONS;
    if is_large && Regions::of_bits(&site.open).runs().any(|(.., region)| region >= MAX_REGIONS) {
        return Err(Diagnostic::new(format!("the floor is in more than {MAX_REGIONS} separate parts")));
    }
    let mut doorways = connect::connect(site, hardness, stream, step)?;
    // A way across water is a bridge, which needs no door.
    let (canvas, defs) = (site.canvas, site.defs);
    let is_clear = |at| canvas.and_then(|canvas| canvas.get(at)).is_some_and(|tile| !defs.tiles[tile].opaque);
    doorways.retain(|&at| !is_clear(at));
    doors::hang(site, &doorways, door_chance, stream);
    step("doors", site);

    // A vault that was built on open ground is not a room of its own.
    if site.kinds.iter().any(|(_, kind)| matches!(kind, RoomKind::Vault(_))) {
        for at in site.floor().ones() {
            let room = site.plan.room(site.size.index(at));
            if let Some(kind @ RoomKind::Vault(_)) = room.map(|room| &mut site.plan.rooms[room].kind) {
                *kind = RoomKind::Shaped(Shape::Cave);
            }
        }
    }
    Ok(())
}

/// The cells outside vaults that suit the start, the stairs and spawns.
///
/// Unless the level names its floor, that is any open tile that costs no more than the commonest, and so no trap.
fn ground(defs: &Defs, generator: &Generator, map: &Map, vaults: &BitGrid) -> BitGrid {
    let select = |suits: &dyn Fn(Name) -> bool| {
        let suitable: Vec<bool> = map.palette.iter().map(|&tile| suits(tile)).collect();
        bits::select(map.size, &map.cells, &suitable).combine(vaults, |cells, vaults| cells & !vaults)
    };
    let tiles = generator.tiles;
    let named = generator.names_floor.then(|| select(&|tile| tile == tiles.floor || tile == tiles.path));
    named.filter(|cells| cells.count() > 0).unwrap_or_else(|| {
        let is_open = |tile: Name| {
            let is_way_out = |tag: &Name| ["door", "stairs", "upstairs"].contains(&tag.as_str());
            let def = &defs.tiles[tile];
            !def.solid && tile != tiles.door && tile != tiles.stairs && !def.tags.iter().any(is_way_out)
        };
        let open = || map.palette.iter().enumerate().filter(|&(_, &tile)| is_open(tile));
        let cost = |tile: Name| defs.tiles[tile].cost;
        let mut counts = vec![0; map.palette.len()];
        if open().any(|(_, &tile)| cost(tile) != cost(tiles.floor)) {
            map.cells.iter().for_each(|&tile| counts[usize::from(tile)] += 1_u32);
        }
        let usual = open().max_by_key(|&(number, _)| counts[number]).map_or(0.0, |(_, &tile)| cost(tile));
        select(&|tile| is_open(tile) && cost(tile) <= usual)
    })
}
