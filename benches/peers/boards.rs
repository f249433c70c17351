//! Generated maps, and the places on any map that the contests ask about.

use rand::RngExt;
use rand::seq::IndexedRandom;
use wyrmind::grid::{OpenGrid, Pos, Size};
use wyrmind::random::stream;

use crate::graph::Graph;
use crate::levels::Levels;
use crate::moving_ai::{Map, Scenario};

const QUERIES: usize = 200;

pub fn generated() -> Vec<Map> {
    let level = |(generator, width, height)| {
        let open = Levels::new(generator, Size::new(width, height)).ways(1);
        with_scenarios(format!("{generator}, {width}x{height}"), open)
    };
    [("suites", 80, 50), ("caves", 256, 256), ("rooms", 512, 512)].map(level).into()
}

/// Open ground, with walls on this share of its cells.
pub fn scattered(side: i32, walls: f64) -> OpenGrid {
    let random = &mut stream(1, "walls");
    OpenGrid::from_fn(Size::new(side, side), |_| !random.random_bool(walls))
}

pub fn open_cells(open: &OpenGrid, count: usize) -> Vec<Pos> {
    let cells: Vec<Pos> = open.size().cells().filter(|&at| open.is_open(at)).collect();
    let random = &mut stream(1, "cells");
    (0..count).filter_map(|_| cells.choose(random).copied()).collect()
}

pub fn any_ends(open: &OpenGrid) -> Vec<[Pos; 2]> {
    open_cells(open, 2 * QUERIES).as_chunks().0.to_vec()
}

/// Some of a map's scenarios. The files are sorted by length, so these are short and long alike.
pub fn queries(map: &Map) -> Vec<Scenario> {
    map.scenarios.iter().copied().step_by(map.scenarios.len().div_ceil(QUERIES)).collect()
}

fn with_scenarios(name: String, open: OpenGrid) -> Map {
    let graph = Graph::new(&open);
    let scenario =
        |[from, to]: [Pos; 2]| Some(Scenario { from, to, optimal: graph.path(from, to, |_| 1)?.1 });
    let scenarios = any_ends(&open).into_iter().filter_map(scenario).collect();
    Map { name, open, scenarios }
}
