//! Geometry that knows nothing of the game: positions, bit grids, sight, paths, floods and fields.
//!
//! Every result, ties and work counts included, depends only on the arguments and the grid's present cells.

mod apart;
mod bands;
mod best_first;
mod bit_grid;
mod blocks;
mod cost_grid;
mod cost_tree;
mod counted_grid;
mod diffusion;
mod dive;
mod field;
mod flood;
mod frontier;
mod heuristic;
mod jump;
mod open_grid;
mod pathfinder;
mod plane;
mod pocket;
mod pos;
mod queue;
mod regions;
mod runs;
mod sets;
mod sight;
mod stencil;
mod steps;
mod tree;
mod window;

pub use best_first::BestFirst;
pub use bit_grid::BitGrid;
pub(crate) use bit_grid::Ones;
pub use cost_grid::{CostGrid, Wave};
pub(crate) use counted_grid::CountedGrid;
pub use field::ScalarField;
pub use flood::Flood;
pub use open_grid::OpenGrid;
pub use pathfinder::{Pathfinder, Toll};
pub use pos::{MAX_SIDE, Movement, Pos, Size};
pub(crate) use regions::Regions;
pub(crate) use sets::Sets;
pub use sight::Sight;
