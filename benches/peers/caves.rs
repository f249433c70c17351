//! Connected caves, beside the `mapgen` crate's, which fills in all that cannot be reached.

use pathfinding::prelude::bfs_reach;
use peer_mapgen::{
    AreaStartingPosition, CellularAutomata, CullUnreachable, MapBuilder, NoiseGenerator, XStart, YStart,
};
use peer_rand::SeedableRng;
use peer_rand::rngs::StdRng;
use wyrmind::grid::{Movement, OpenGrid, Pos, Size};

use crate::clock::{each, race};
use crate::levels::Levels;
use crate::table::Table;
use crate::{Outcome, require};

const SIZE: Size = Size::new(80, 50);
const SEEDS: u64 = 100;

pub fn contest() -> Outcome {
    let mut table = Table::new("caves: a connected cave", "mapgen");
    let (levels, seeds) = (Levels::new("caves", SIZE), Vec::from_iter(1..=SEEDS));
    let mut builder = MapBuilder::new(SIZE.width as usize, SIZE.height as usize);
    builder.with(NoiseGenerator::uniform()).with(CellularAutomata::new());
    builder.with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER)).with(CullUnreachable::new());
    let mut theirs = |&seed: &u64| builder.build_with_rng(&mut StdRng::seed_from_u64(seed));

    let mut split = 0;
    for seed in &seeds {
        let cave = theirs(seed);
        let cave = OpenGrid::from_fn(SIZE, |at| cave.is_walkable(at.x as usize, at.y as usize));
        require(is_whole(&levels.ways(*seed), Movement::Four), || format!("Our cave {seed} is in parts."))?;
        require(is_whole(&cave, Movement::Eight), || format!("The peer's cave {seed} is in parts."))?;
        split += u64::from(!is_whole(&cave, Movement::Four));
    }
    table.rates("80x50", race([&mut each(&seeds, levels.maker()), &mut each(&seeds, theirs)]));
    table.agreed(&format!("all {SEEDS} are connected, though {split} of the peer's only by cutting corners"));
    Ok(())
}

/// Whether steps between open cells join them all. Diagonal ones may cut corners.
fn is_whole(open: &OpenGrid, movement: Movement) -> bool {
    let cells = || open.size().cells().filter(|&at| open.is_open(at));
    let beside =
        |&at: &Pos| movement.directions().iter().map(move |&step| at + step).filter(|&at| open.is_open(at));
    cells().next().is_some_and(|first| bfs_reach(first, beside).count() == cells().count())
}
