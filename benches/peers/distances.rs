//! Whole distance maps, beside bracket-pathfinding's.

use bracket_pathfinding::prelude::DijkstraMap;
use wyrmind::grid::{Flood, Movement, Pos};

use crate::boards::open_cells;
use crate::clock::{each, race};
use crate::graph::Graph;
use crate::moving_ai::Map;
use crate::table::Table;
use crate::{Outcome, require};

const SOURCES: usize = 10;

pub fn contest(maps: &[Map]) -> Outcome {
    let mut table = Table::new("distances: a whole distance map", "bracket-pathfinding");
    for Map { name, open, .. } in maps {
        let (size, graph, sources) = (open.size(), Graph::new(open), open_cells(open, SOURCES));
        let (mut flood, mut peer) = (Flood::default(), DijkstraMap::new_empty(size.width, size.height, 1e9));
        let ours = |flood: &mut Flood, from: Pos| flood.fill(open, Movement::Eight, &[from], f64::INFINITY);
        let theirs = |peer: &mut DijkstraMap, from: Pos| {
            DijkstraMap::clear(peer);
            DijkstraMap::build(peer, &[size.index(from)], &graph);
        };
        for &from in &sources {
            ours(&mut flood, from);
            theirs(&mut peer, from);
            // The peer gives its source the length of a walk there and back.
            peer.map[size.index(from)] = 0.0;
            for (to, &theirs) in size.cells().zip(&peer.map) {
                let ours = flood.distance(to);
                let agree = ours.map_or(theirs == f32::MAX, |it| (it - f64::from(theirs)).abs() <= 1e-4 * it);
                require(agree, || format!("On {name}, from {from} to {to} is {ours:?} against {theirs}."))?;
            }
        }
        let mut ours = each(&sources, |&from| ours(&mut flood, from));
        table.times(name, race([&mut ours, &mut each(&sources, |&from| theirs(&mut peer, from))]));
    }
    table.mean();
    table.agreed("every cell's distance, to the precision of the peer's 32-bit floats");
    Ok(())
}
