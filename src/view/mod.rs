//! Draws the world as styled cells, for any screen or file. Drawing never changes a result.

mod layers;
pub mod map;
mod picture;
pub mod plot;
mod svg;
mod viewport;
pub mod why;

pub use layers::{Light, draw};
pub use picture::{Cell, Picture};
pub use svg::escape;
pub use viewport::{Follow, Viewport};
