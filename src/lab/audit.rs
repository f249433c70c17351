//! Checks that generated maps can be walked, and measures them.
//!
//! The flood here shares no code with the generator. It sees only the finished tiles, as a game does.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::workers::play_all;
use crate::defs::{Defs, Fact, Layout, LevelDef, Name, Spot, Text};
use crate::diagnostic::{Diagnostic, Problems};
use crate::grid::{Movement, Pos};
use crate::mapgen::{Map, Mapmaker, RoomKind, Who};
use crate::pack::Pack;
use crate::session::{LoadedPacks, cores};

/// A report names this many failing seeds at most, and counts the rest.
pub const NAMED_FAILURES: usize = 50;

/// What one valid map is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    /// The cells that are a way through.
    pub floor: u64,
    /// Paths are not counted.
    pub rooms: u64,
    pub suites: u64,
    /// Cells with only one straight step out.
    pub dead_ends: u64,
    /// The most steps that any cell is from the start.
    pub longest_walk: u64,
}

impl Measures {
    pub const NAMES: [&str; 5] = ["floor", "rooms", "suites", "dead_ends", "longest_walk"];

    fn values(self) -> [u64; 5] {
        [self.floor, self.rooms, self.suites, self.dead_ends, self.longest_walk]
    }
}

/// One measure over many maps. Whole numbers sum the same in any order, so the cores cannot change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    pub least: u64,
    pub most: u64,
    pub sum: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AuditReport {
    pub passed: u64,
    pub failed: u64,
    /// The lowest failing seeds, and what is wrong with each.
    pub failures: Vec<(u64, String)>,
    /// Over the maps that passed, in the order of [`Measures::NAMES`].
    pub spreads: Option<[Spread; 5]>,
}

impl AuditReport {
    fn of(seed: u64, result: Result<Measures, String>) -> AuditReport {
        match result {
            Ok(measures) => {
                let spreads = measures.values().map(|value| Spread { least: value, most: value, sum: value });
                AuditReport { passed: 1, spreads: Some(spreads), ..AuditReport::default() }
            }
            Err(fault) => AuditReport { failed: 1, failures: vec![(seed, fault)], ..AuditReport::default() },
        }
    }

    fn merge(mut self, later: AuditReport) -> AuditReport {
        self.failures.extend(later.failures);
        self.failures.sort_by_key(|(seed, _)| *seed);
        self.failures.truncate(NAMED_FAILURES);
        let both = self.spreads.zip(later.spreads).map(|(a, b)| {
            std::array::from_fn(|index| {
                let (a, b) = (a[index], b[index]);
                Spread { least: a.least.min(b.least), most: a.most.max(b.most), sum: a.sum + b.sum }
            })
        });
        let spreads = both.or(self.spreads).or(later.spreads);
        AuditReport {
            passed: self.passed + later.passed,
            failed: self.failed + later.failed,
            spreads,
            ..self
        }
    }
}

/// A level that is made outside any game.
pub struct ChosenLevel {
    pub level: LevelDef,
    /// As a game names it, so that a seed gives the same map here as in play.
    pub name: String,
    /// The game whose params its generator sees, and those that have been set.
    pub game: Option<(Name, BTreeMap<Text, Fact>)>,
}

impl ChosenLevel {
    pub fn maker<'a>(&'a self, loaded: &'a LoadedPacks) -> Mapmaker<'a> {
        let game = self.game.as_ref().map(|(game, settings)| (*game, settings));
        Mapmaker { defs: &loaded.defs, scripts: Some(&*loaded.host), game }
    }
}

/// Makes and inspects the level for each seed, on all cores. `tick` is called after each.
pub fn audit(
    packs: &[Pack],
    chosen: &ChosenLevel,
    seeds: RangeInclusive<u64>,
    movement: Movement,
    tick: impl Fn() + Sync,
) -> Result<AuditReport, Problems> {
    let check = |loaded: &LoadedPacks, seed| {
        let map = chosen.maker(loaded).generate(&chosen.level, &chosen.name, seed);
        let map = map.map_err(|problem| problem.to_string());
        tick();
        AuditReport::of(seed, map.and_then(|map| inspect(&loaded.defs, &chosen.level, &map, movement)))
    };
    let jobs = (cores() as u64).min((seeds.end() - seeds.start()).saturating_add(1));
    let mut report = AuditReport::default();
    let crashed = |seed, problem: Diagnostic| AuditReport::of(seed, Err(problem.to_string()));
    play_all(packs, seeds, jobs, check, crashed, |one| {
        report = std::mem::take(&mut report).merge(one);
        Ok(())
    })?;
    Ok(report)
}

/// Measures a map, or says what is wrong with it.
pub fn inspect(defs: &Defs, level: &LevelDef, map: &Map, movement: Movement) -> Result<Measures, String> {
    let ground = FramedMap::new(defs, map);
    if let Layout::Generated(generator) = &level.layout {
        if map.start.is_none() && generator.start != Spot::None {
            return Err("it has no start".into());
        }
        let player = map.placements.first().filter(|first| matches!(first.who, Who::Player(_)));
        if player.map(|player| player.at) != map.start {
            return Err("the player is not placed first, at the start".into());
        }
        let has_stairs = map.stairs.is_some_and(|at| map.tile(at) == generator.tiles.stairs);
        if generator.stairs != Spot::None && !has_stairs {
            return Err("it has no stairs".into());
        }
        let (right, bottom) = (map.size.width - 1, map.size.height - 1);
        let across = (0..=right).flat_map(|x| [Pos::new(x, 0), Pos::new(x, bottom)]);
        let down = (0..=bottom).flat_map(|y| [Pos::new(0, y), Pos::new(right, y)]);
        // A script may mean it to be, as for a field.
        if let Some(at) = across.chain(down).find(|&at| ground.is_way(at) && !generator.is_scripted()) {
            return Err(format!("its edge is open at {at}"));
        }
    }
    check_blockers(defs, map)?;

    let first_way = || map.size.cells().find(|&at| ground.is_way(at));
    let start = map.start.or_else(first_way).ok_or("it is solid throughout")?;
    if !ground.is_way(start) {
        return Err(format!("the start {start} is solid"));
    }
    let walk = ground.walk(start, movement);
    let floor = ground.cells.iter().filter(|&&cell| cell != Passability::Solid).count();
    if walk.reached < floor {
        let is_lost = |&at: &Pos| ground.is_way(at) && !walk.seen[ground.index(at)];
        let first = map.size.cells().find(is_lost).unwrap_or(start);
        let stairs = if map.stairs.as_ref().is_some_and(is_lost) { ", the stairs among them" } else { "" };
        let lost = floor - walk.reached;
        return Err(format!(
            "{lost} of {floor} cells cannot be reached from {start}{stairs}: the first is {first}"
        ));
    }
    let rooms = map.plan.rooms.iter().filter(|room| room.kind != RoomKind::Path);
    Ok(Measures {
        floor: floor as u64,
        rooms: rooms.clone().count() as u64,
        suites: rooms.filter_map(|room| room.suite).max().map_or(0, |last| last as u64 + 1),
        dead_ends: walk.dead_ends,
        longest_walk: walk.longest,
    })
}

fn check_blockers(defs: &Defs, map: &Map) -> Result<(), String> {
    let blocks = |who| !matches!(who, Who::Thing(kind) if !defs.kinds[kind].blocks);
    let mut cells: Vec<Pos> =
        map.placements.iter().filter(|placed| blocks(placed.who)).map(|placed| placed.at).collect();
    cells.sort_unstable();
    let shared = cells.windows(2).find(|pair| pair[0] == pair[1]);
    shared.map_or(Ok(()), |pair| Err(format!("two blockers share {}", pair[0])))
}

#[derive(Clone, Copy, PartialEq)]
enum Passability {
    Solid,
    /// It can be opened and entered, but no diagonal step may cut its corner.
    Shut,
    Open,
}

/// A map's cells, in a solid frame that saves checking bounds.
struct FramedMap {
    cells: Vec<Passability>,
    stride: usize,
}

struct Walk {
    seen: Vec<bool>,
    reached: usize,
    dead_ends: u64,
    longest: u64,
}

impl FramedMap {
    fn new(defs: &Defs, map: &Map) -> FramedMap {
        let cell = |&tile| match &defs.tiles[tile] {
            tile if !tile.solid => Passability::Open,
            tile if tile.is_way() => Passability::Shut,
            _ => Passability::Solid,
        };
        let palette: Vec<Passability> = map.palette.iter().map(cell).collect();
        let width = map.size.width as usize;
        let mut cells = vec![Passability::Solid; width + 2];
        for row in map.cells.chunks(width) {
            cells.push(Passability::Solid);
            cells.extend(row.iter().map(|&tile| palette[usize::from(tile)]));
            cells.push(Passability::Solid);
        }
        cells.resize(cells.len() + width + 2, Passability::Solid);
        FramedMap { cells, stride: width + 2 }
    }

    fn index(&self, at: Pos) -> usize {
        (at.y as usize + 1) * self.stride + at.x as usize + 1
    }

    fn is_way(&self, at: Pos) -> bool {
        self.cells[self.index(at)] != Passability::Solid
    }

    fn walk(&self, start: Pos, movement: Movement) -> Walk {
        let mut walk = Walk { seen: vec![false; self.cells.len()], reached: 0, dead_ends: 0, longest: 0 };
        let (mut ring, mut next) = (vec![self.index(start)], vec![]);
        walk.seen[ring[0]] = true;
        loop {
            walk.reached += ring.len();
            for cell in ring.drain(..) {
                let mut visit = |to: usize| {
                    if self.cells[to] != Passability::Solid && !std::mem::replace(&mut walk.seen[to], true) {
                        next.push(to);
                    }
                };
                let sides = [cell + 1, cell + self.stride, cell - 1, cell - self.stride];
                sides.into_iter().for_each(&mut visit);
                if movement == Movement::Eight {
                    for [a, b] in [[0, 1], [1, 2], [2, 3], [3, 0]].map(|pair| pair.map(|side| sides[side])) {
                        if self.cells[a] == Passability::Open && self.cells[b] == Passability::Open {
                            visit(a + b - cell);
                        }
                    }
                }
                walk.dead_ends += u64::from(
                    sides.iter().filter(|&&side| self.cells[side] != Passability::Solid).count() == 1,
                );
            }
            if next.is_empty() {
                return walk;
            }
            std::mem::swap(&mut ring, &mut next);
            walk.longest += 1;
        }
    }
}
