//! Paths between two cells, beside the `pathfinding` crate's A*.

use wyrmind::grid::{Movement, OpenGrid, Pathfinder, Pos, Size, Toll};
use wyrmind::random::mix;

use crate::boards::{any_ends, open_cells, queries, scattered};
use crate::clock::{each, race};
use crate::graph::Graph;
use crate::levels::Levels;
use crate::moving_ai::Map;
use crate::table::Table;
use crate::{Outcome, require};

const PEER: &str = "pathfinding";

/// A map for both sides.
struct Course {
    open: OpenGrid,
    graph: Graph,
    /// By cell. If there are none, every cell costs the same.
    costs: Vec<u8>,
}

impl Course {
    fn even(open: OpenGrid) -> Course {
        Course { graph: Graph::new(&open), open, costs: vec![] }
    }

    /// Patches of mud, which cost 3, cover a quarter of it.
    fn muddy(open: OpenGrid) -> Course {
        let cost = |at: Pos| [3, 1, 1, 1][mix(at.x as u64 / 4, at.y as u64 / 4) as usize % 4];
        Course { costs: open.size().cells().map(cost).collect(), ..Course::even(open) }
    }

    fn ours(&self, finder: &mut Pathfinder, [from, to]: [Pos; 2], path: &mut Vec<Pos>) -> bool {
        let Course { open, costs, .. } = self;
        if costs.is_empty() {
            return finder.shortest(open, Movement::Eight, from, to, path);
        }
        let cost = |at| open.is_open(at).then(|| f64::from(costs[open.size().index(at)]));
        let toll = Toll { cost, least: 1.0, limit: f64::INFINITY };
        finder.cheapest_over_open(open, Movement::Eight, from, to, toll, path)
    }

    fn theirs(&self, [from, to]: [Pos; 2]) -> Option<(Vec<u32>, f64)> {
        match self.costs.is_empty() {
            true => self.graph.path(from, to, |_| 1),
            false => self.graph.path(from, to, |cell| self.costs[cell].into()),
        }
    }

    /// What a path costs, if it is legal and joins its ends.
    fn price(&self, [mut at, to]: [Pos; 2], path: &[Pos]) -> Option<f64> {
        let mut price = 0.0;
        for &next in path {
            (Movement::Eight.allows(next - at) && self.open.can_step(at, next - at)).then_some(())?;
            let cost = self.costs.get(self.open.size().index(next)).map_or(1.0, |&cost| cost.into());
            (price, at) = (price + at.distance(next) * cost, next);
        }
        (at == to).then_some(price)
    }

    fn check(&self, finder: &mut Pathfinder, ends: [Pos; 2]) -> Outcome {
        let mut path = vec![];
        let ours = self.ours(finder, ends, &mut path).then(|| self.price(ends, &path).unwrap_or(f64::NAN));
        let theirs = self.theirs(ends).map(|(_, price)| price);
        let agree = ours.zip(theirs).map_or(ours == theirs, |(a, b)| (a - b).abs() <= 1e-9 * b);
        require(agree, || {
            format!("From {} to {}, ours costs {ours:?} and theirs {theirs:?}.", ends[0], ends[1])
        })
    }

    fn race(&self, queries: &[[Pos; 2]]) -> Outcome<[f64; 2]> {
        let (mut finder, mut path) = (Pathfinder::default(), vec![]);
        queries.iter().try_for_each(|&ends| self.check(&mut finder, ends))?;
        let mut ours = each(queries, |&ends| self.ours(&mut finder, ends, &mut path));
        Ok(race([&mut ours, &mut each(queries, |&ends| self.theirs(ends))]))
    }

    /// Before each query one of the cells closes, and after it that cell opens again.
    fn race_changing(mut self, queries: &[[Pos; 2]]) -> Outcome<[f64; 2]> {
        let (mut finder, mut path) = (Pathfinder::default(), vec![]);
        let turns: Vec<_> =
            open_cells(&self.open, 3 * queries.len()).into_iter().rev().zip(queries).collect();
        let mut theirs = Course::even(self.open.clone());
        for &(cell, &ends) in &turns {
            theirs.with_wall(cell, Graph::refresh, |course| course.check(&mut finder, ends))?;
        }
        let mut ours = each(&turns, |&(cell, &ends)| {
            self.with_wall(cell, |_, _, _| {}, |course| course.ours(&mut finder, ends, &mut path))
        });
        let mut theirs =
            each(&turns, |&(cell, &ends)| theirs.with_wall(cell, Graph::refresh, |it| it.theirs(ends)));
        Ok(race([&mut ours, &mut theirs]))
    }

    fn with_wall<R>(
        &mut self,
        at: Pos,
        refresh: fn(&mut Graph, &OpenGrid, Pos),
        ask: impl FnOnce(&Course) -> R,
    ) -> R {
        self.open.set(at, false);
        refresh(&mut self.graph, &self.open, at);
        let answer = ask(self);
        self.open.set(at, true);
        refresh(&mut self.graph, &self.open, at);
        answer
    }
}

pub fn optimal(maps: &[Map]) -> Outcome {
    on_maps("paths: an optimal path", maps, Course::even)
}

pub fn weighted(maps: &[Map]) -> Outcome {
    on_maps("weighted: a cheapest path through mud", maps, Course::muddy)
}

fn on_maps(title: &str, maps: &[Map], course: fn(OpenGrid) -> Course) -> Outcome {
    let mut table = Table::new(title, PEER);
    for map in maps {
        let ends: Vec<_> = queries(map).iter().map(|query| [query.from, query.to]).collect();
        table.times(&map.name, course(map.open.clone()).race(&ends)?);
    }
    table.mean();
    table.agreed("every path is legal, and costs what the peer's does");
    Ok(())
}

/// What suits jump point search least, and what could cost a whole map for a small answer.
pub fn awkward() -> Outcome {
    let mut table = Table::new("awkward: paths on other ground", PEER);
    for percent in [1, 5, 20, 35] {
        let course = Course::even(scattered(128, f64::from(percent) / 100.0));
        table.times(&format!("{percent}% scattered walls, 128x128"), course.race(&any_ends(&course.open))?);
    }
    for side in [64, 512, 4096] {
        let open = scattered(side, 0.1);
        let near = open_cells(&open, 1000).into_iter().map(|from| [from, from + Pos::new(7, -4)]);
        let near: Vec<_> = near.filter(|&[_, to]| open.is_open(to) && !is_shut_in(&open, to)).collect();
        table.times(&format!("7 steps, {side}x{side}"), Course::even(open.clone()).race(&near)?);
        table.times(&format!("7 steps through mud, {side}x{side}"), Course::muddy(open).race(&near)?);
    }
    let mut open = Levels::new("caves", Size::new(256, 256)).ways(1);
    let ends = any_ends(&open);
    table.times("a change before each, caves", Course::even(open.clone()).race_changing(&ends)?);
    let cell = ends[0][1];
    Movement::Four.directions().iter().for_each(|&step| open.set(cell + step, false));
    let hopeless: Vec<_> = ends.iter().take(20).map(|&[from, _]| [from, cell]).collect();
    table.times("no way there, caves", Course::even(open.clone()).race(&hopeless)?);
    table.times("no way there, through mud", Course::muddy(open.clone()).race(&hopeless)?);
    table.times("no way there, a change before each", Course::even(open).race_changing(&hopeless)?);
    table.agreed("both find a path or neither does, and ours is legal and costs what the peer's does");
    Ok(())
}

/// Whether a cell is in a pocket, which the peer would search a whole map to find out.
fn is_shut_in(open: &OpenGrid, at: Pos) -> bool {
    let beside = |&at: &Pos| Movement::Four.directions().iter().map(move |&step| at + step);
    pathfinding::prelude::bfs_reach(at, |at| beside(at).filter(|&at| open.is_open(at))).nth(20).is_none()
}
