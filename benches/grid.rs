//! Times paths, floods and sight, beside the `pathfinding` crate where it does the same job.
//!
//!     cargo bench --bench grid [-- FOLDER]
//!
//! It runs on generated maps, or on a folder of Moving AI benchmarks.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use moving_ai::{Map, Scenario};
use pathfinding::prelude::{astar, dijkstra_all};
use rand::RngExt;
use wyrmind::grid::{Flood, Movement, OpenGrid, Pathfinder, Pos, Sight, Size, Toll};
use wyrmind::random::{Stream, stream};

#[allow(dead_code, reason = "only the example's loader is needed")]
#[path = "../examples/moving_ai.rs"]
mod moving_ai;

/// Whole numbers in the ratio √2, since the peer cannot order floats.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// The map as the peer sees it. Legal moves are worked out beforehand, to cost it as little as possible.
struct Peer {
    size: Size,
    moves: Vec<u8>,
}

impl Peer {
    fn new(open: &OpenGrid) -> Peer {
        let steps = Movement::Eight.directions();
        let moves = |at| (0..8).map(|step| u8::from(open.can_step(at, steps[step])) << step).sum();
        Peer { size: open.size(), moves: open.size().cells().map(moves).collect() }
    }

    fn exits(&self, cell: u32) -> impl Iterator<Item = (u32, u64)> + use<> {
        let (moves, width) = (self.moves[cell as usize], self.size.width);
        (0..8).filter(move |step| moves >> step & 1 == 1).map(move |step| {
            let Pos { x, y } = Movement::Eight.directions()[step];
            (cell.wrapping_add_signed(y * width + x), if step < 4 { STRAIGHT } else { DIAGONAL })
        })
    }

    fn path(&self, from: Pos, to: Pos) -> Option<(Vec<u32>, u64)> {
        let estimate = |&cell: &u32| {
            let gap = self.size.pos(cell as usize) - to;
            let (dx, dy) = (u64::from(gap.x.unsigned_abs()), u64::from(gap.y.unsigned_abs()));
            dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL
        };
        let [from, to] = [from, to].map(|at| self.size.index(at) as u32);
        astar(&from, |&cell| self.exits(cell), estimate, |&cell| cell == to)
    }
}

/// Microseconds per item in the best pass, of at least three passes and half a second.
fn time<T, R>(items: &[T], mut work: impl FnMut(&T) -> R) -> f64 {
    let (begin, mut best, mut passes) = (Instant::now(), Duration::MAX, 0);
    while passes < 3 || begin.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        for item in items {
            black_box(work(black_box(item)));
        }
        (best, passes) = (best.min(start.elapsed()), passes + 1);
    }
    best.as_secs_f64() * 1e6 / items.len() as f64
}

fn open_cells(open: &OpenGrid, count: usize) -> Vec<Pos> {
    let cells: Vec<Pos> = open.size().cells().filter(|&at| open.is_open(at)).collect();
    let random = &mut stream(1, "cells");
    (0..count).map(|_| cells[random.random_range(0..cells.len())]).collect()
}

fn generate(name: &str, size: Size, is_open: impl Fn(Pos, &mut Stream) -> bool) -> Map {
    let random = &mut stream(1, name);
    let open = OpenGrid::from_fn(size, |at| is_open(at, random));
    let peer = Peer::new(&open);
    let scenario = |ends: &[Pos]| {
        let optimal = peer.path(ends[0], ends[1])?.1 as f64 / STRAIGHT as f64;
        Some(Scenario { from: ends[0], to: ends[1], optimal })
    };
    let scenarios = open_cells(&open, 400).chunks(2).filter_map(scenario).collect();
    Map { name: name.into(), open, scenarios }
}

fn generated() -> Vec<Map> {
    vec![
        generate("meadow", Size::new(80, 50), |_, random| random.random_bool(0.99)),
        generate("forest", Size::new(128, 128), |_, random| random.random_bool(0.8)),
        generate("rooms", Size::new(256, 256), |at, random| {
            at.x % 16 != 0 && at.y % 16 != 0 || random.random_bool(0.1)
        }),
    ]
}

/// Prints one map's timings, and gives how many times faster than the peer `shortest` is.
fn measure(Map { name, open, scenarios }: &Map) -> f64 {
    let peer = Peer::new(open);
    let (mut finder, mut flood, mut sight) = (Pathfinder::default(), Flood::default(), Sight::default());
    let path = &mut Vec::new();
    let row = |what: &str, ours: f64, theirs: Option<f64>| {
        let beside = theirs.map(|theirs| format!("   pathfinding {theirs:>9.2} µs {:>6.1}x", theirs / ours));
        println!("{name:<12} {what:<16} {ours:>9.2} µs{}", beside.unwrap_or_default());
    };

    // Scenario files are sorted by length, so this samples short and long paths alike.
    let queries: Vec<&Scenario> = scenarios.iter().step_by(scenarios.len().div_ceil(200)).collect();
    for query in &queries {
        finder.shortest(open, Movement::Eight, query.from, query.to, path);
        assert!(query.is_solved_by(open, path), "{name}: missed {} to {}", query.from, query.to);
    }
    let theirs = time(&queries, |query| peer.path(query.from, query.to));
    let ours = time(&queries, |query| finder.shortest(open, Movement::Eight, query.from, query.to, path));
    row("shortest", ours, Some(theirs));
    let four = time(&queries, |query| finder.shortest(open, Movement::Four, query.from, query.to, path));
    row("shortest, 4-way", four, None);
    let toll = Toll { cost: |at| open.is_open(at).then_some(1.0), least: 1.0, limit: f64::INFINITY };
    let cheapest =
        time(&queries, |query| finder.cheapest(open, Movement::Eight, query.from, query.to, toll, path));
    row("cheapest", cheapest, Some(theirs));

    let sources: Vec<Pos> = queries.iter().rev().take(5).map(|query| query.from).collect();
    let all = time(&sources, |&from| dijkstra_all(&(peer.size.index(from) as u32), |&cell| peer.exits(cell)));
    row("fill", time(&sources, |&from| flood.fill(open, Movement::Eight, &[from], f64::INFINITY)), Some(all));

    let cells = open_cells(open, 2000);
    for radius in [8, 20] {
        row(&format!("look, radius {radius}"), time(&cells, |&from| sight.look(open, from, radius)), None);
    }
    let mut list = |&from: &Pos| {
        sight.look(open, from, 8);
        sight.shown().fold(0, |sum, at| sum + at.x + at.y)
    };
    row("look 8 and list", time(&cells, &mut list), None);

    let nearby = cells.iter().map(|&from| (from, from + Pos::new(5, -3)));
    let nearby: Vec<_> = nearby.filter(|&(_, to)| open.is_open(to)).take(200).collect();
    if !nearby.is_empty() {
        let ours = time(&nearby, |&(from, to)| finder.shortest(open, Movement::Eight, from, to, path));
        row("shortest, nearby", ours, Some(time(&nearby, |&(from, to)| peer.path(from, to))));
    }

    let (mut changing, walled_in) = (open.clone(), cells[0]);
    Movement::Four.directions().iter().for_each(|&step| changing.set(walled_in + step, false));
    let change_and_fail = |&from: &Pos| {
        let was_open = changing.is_open(from);
        changing.set(from, false);
        changing.set(from, was_open);
        finder.shortest(&changing, Movement::Eight, from, walled_in, path)
    };
    row("2 sets, no path", time(&cells, change_and_fail), None);
    theirs / ours
}

fn main() -> ExitCode {
    // Cargo adds flags of its own, such as `--bench`.
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    match folder.map_or_else(|| Ok(generated()), |folder| moving_ai::load(Path::new(&folder))) {
        Ok(maps) => {
            let mean = maps.iter().map(|map| measure(map).ln()).sum::<f64>() / maps.len() as f64;
            println!("shortest is {:.1} times as fast as pathfinding's A* (geometric mean)", mean.exp());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
