//! The step that every generator ends with: whatever is open becomes one region.
//!
//! The [`Survey`] offers a link between each two neighbouring regions, and Kruskal's algorithm digs the
//! cheapest that join anything new. Nothing is tried twice, and no order of rooms is assumed.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::site::{Site, StepObserver};
use super::survey::{Hardness, Passage, Survey, around};
use super::{FloorPlan, Room, RoomKind};
use crate::defs::Shape;
use crate::diagnostic::Diagnostic;
use crate::grid::{Pos, Sets};
use crate::random::Stream;

/// An error lists this many suites and parts at most.
const LISTED: usize = 8;

/// Joins everything, and gives the cells at which rooms were broken into.
pub fn connect(
    site: &mut Site,
    ground: Hardness,
    stream: &mut Stream,
    step: &mut StepObserver,
) -> Result<Vec<Pos>, Diagnostic> {
    let walls = site.diggable.combine(&site.open, |diggable, open| diggable & !open);
    let rock = walls.combine(&site.built, |walls, built| walls & !built);
    let rock = rock.combine(&site.firm, |rock, firm| rock & !firm);
    let mut survey = Survey::new(site, &rock, ground, stream);
    site.plan = plan(site, &mut survey);
    step("rooms", site);
    if !site.generator.connects {
        return Ok(vec![]);
    }

    let mut doorways = vec![];
    let (needed, spare) = spanning(&survey);
    needed.iter().for_each(|link| dig(site, &survey, link, &mut doorways));
    step("paths", site);
    for link in loops(&survey, &needed, spare, site.generator.loops, stream) {
        if is_apart(site, &survey.route(&link)) {
            dig(site, &survey, &link, &mut doorways);
        }
    }
    step("loops", site);

    // Only vaults and firm tiles can have kept anything apart, and only now may they be broken.
    if needed.len() + 1 < survey.regions.len() {
        let walls = walls.combine(&site.open, |walls, open| walls & !open);
        let survey = Survey::new(site, &walls, Hardness::Even, stream);
        let (needed, _) = spanning(&survey);
        needed.iter().for_each(|link| dig(site, &survey, link, &mut doorways));
        step("breaches", site);
        if needed.len() + 1 < survey.regions.len() {
            return Err(cut_off(site, &survey));
        }
    }
    Ok(doorways)
}

/// Each region is a room, and rooms that are one wall apart make a suite.
fn plan(site: &Site, survey: &mut Survey) -> FloorPlan {
    let mut suites = Sets::new(survey.regions.len());
    survey.links.iter().filter(|link| !link.is_path).for_each(|link| _ = suites.join(link.regions));
    let (mut rooms, mut count) = (Vec::<Room>::new(), 0);
    for (region, &at) in survey.regions.iter().enumerate() {
        let suite = rooms.get(suites.first(region)).map_or(Some(count), |first| first.suite);
        count += usize::from(suite == Some(count));
        rooms.push(Room { kind: RoomKind::Shaped(Shape::Cave), at, suite });
    }
    let cells = std::mem::take(&mut survey.labels);
    for &(at, kind) in &site.kinds {
        rooms[cells[site.size.index(at)] as usize - 1].kind = kind;
    }
    FloorPlan { rooms, cells }
}

/// The links of a cheapest spanning forest, and the others.
fn spanning(survey: &Survey) -> (Vec<Passage>, Vec<Passage>) {
    let mut joined = Sets::new(survey.regions.len());
    survey.links.iter().partition(|link| joined.join(link.regions))
}

/// Some of the spare links. Those that save a long walk come before those that only close a triangle.
fn loops(
    survey: &Survey,
    needed: &[Passage],
    mut spare: Vec<Passage>,
    share: f64,
    stream: &mut Stream,
) -> Vec<Passage> {
    let mut neighbours = vec![smallvec::SmallVec::<[usize; 4]>::new(); survey.regions.len()];
    for &Passage { regions: [a, b], .. } in needed {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours.iter_mut().for_each(|list| list.sort_unstable());
    // The most expensive are long tunnels around the edge of the level.
    spare.truncate(spare.len() - spare.len() / 3);
    spare.shuffle(stream);
    spare.sort_by_cached_key(|link| {
        let [a, b] = link.regions.map(|region| &neighbours[region]);
        let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
        few.iter().any(|between| many.binary_search(between).is_ok())
    });
    spare.truncate((needed.len() as f64 * share + stream.random::<f64>()) as usize);
    spare
}

/// Whether a route keeps from running alongside a path that is dug already, which would only widen it.
fn is_apart(site: &Site, route: &[usize]) -> bool {
    let width = site.size.width as usize;
    let is_open = |cell: usize| site.open.get(site.size.pos(cell));
    let is_dug = |cell: usize| {
        let room = site.plan.room(cell);
        room.map_or_else(|| is_open(cell), |room| site.plan.rooms[room].kind == RoomKind::Path)
    };
    let is_crowded =
        |cell: usize| around(cell, width).iter().any(|&side| is_dug(side) && !route.contains(&side));
    let fresh: Vec<usize> = route.iter().copied().filter(|&cell| !is_open(cell)).collect();
    !fresh.is_empty() && !fresh.into_iter().any(is_crowded)
}

fn dig(site: &mut Site, survey: &Survey, link: &Passage, doorways: &mut Vec<Pos>) {
    let route = survey.route(link);
    let ends = [route[0], route[route.len() - 1]].map(|cell| site.size.pos(cell));
    doorways.extend(ends);
    if link.is_path {
        site.plan.rooms.push(Room { kind: RoomKind::Path, at: ends[0], suite: None });
    }
    let tiles = site.generator.tiles;
    for cell in route {
        let at = site.size.pos(cell);
        if link.is_path && !site.open.get(at) {
            site.plan.cells[cell] = site.plan.rooms.len() as u32;
        }
        site.open.set(at, true);
        site.paths.push(at);
        if tiles.path != tiles.floor || site.built.get(at) {
            site.features.push((at, tiles.path));
        }
    }
}

/// Says which suites are in which of the parts that no digging can join.
fn cut_off(site: &Site, survey: &Survey) -> Diagnostic {
    let mut joined = Sets::new(survey.regions.len());
    survey.links.iter().for_each(|link| _ = joined.join(link.regions));
    let mut parts = std::collections::BTreeMap::<usize, Vec<&Room>>::new();
    for room in site.plan.rooms.iter().filter(|room| room.suite.is_some()) {
        let region = survey.labels[site.size.index(room.at)] as usize - 1;
        parts.entry(joined.first(region)).or_default().push(room);
    }
    let mut parts: Vec<Vec<&Room>> = parts.into_values().collect();
    // The part to blame comes first: a small one, in a vault.
    parts.sort_by_key(|rooms| (rooms.len(), !matches!(rooms[0].kind, RoomKind::Vault(_))));
    if site.canvas.is_some() && !matches!(parts[0][0].kind, RoomKind::Vault(_)) {
        return Diagnostic::new(format!("the floor at {} cannot be joined to the rest", parts[0][0].at))
            .help("the engine never digs the level's edge: draw a path to that floor, or give the level `params: { connect: false }`");
    }
    let describe = |rooms: &Vec<&Room>| {
        let suites: std::collections::BTreeSet<usize> = rooms.iter().filter_map(|room| room.suite).collect();
        let numbers: Vec<String> = suites.iter().take(LISTED).map(usize::to_string).collect();
        let more = if suites.len() > LISTED {
            format!(" and {} more", suites.len() - LISTED)
        } else {
            String::new()
        };
        match rooms[..] {
            [Room { kind: RoomKind::Vault(vault), at, .. }] => {
                format!("suite {} (the vault `{vault}`, at {at})", numbers[0])
            }
            _ => format!("suite{} {}{more}", if suites.len() > 1 { "s" } else { "" }, numbers.join(", ")),
        }
    };
    let others: Vec<String> = parts.iter().skip(1).rev().take(LISTED).map(describe).collect();
    let problem =
        Diagnostic::new(format!("{} cannot be joined to {}", describe(&parts[0]), others.join(" or ")))
            .help("give the vault a door in its edge, or set `diggable: true`");
    match parts[0][0].kind {
        RoomKind::Vault(vault) => {
            problem.related(site.defs.vaults[vault].place.clone(), "this vault is sealed")
        }
        _ => problem,
    }
}

#[cfg(test)]
mod tests;
