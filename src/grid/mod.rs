//! Geometry that knows nothing of the game: positions, bit grids, sight, paths and floods.

mod pos;

pub use pos::{MAX_SIDE, Movement, Pos, Size};
