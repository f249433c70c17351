//! Draws the world as styled cells, for any screen or file. Drawing never changes a result.

mod layers;
pub mod map;
mod picture;
pub(crate) mod plot;
mod svg;
mod viewport;
pub(crate) mod why;

pub use layers::{Light, draw, lines};
pub use picture::{Cell, Picture};
pub(crate) use svg::escape;
pub use viewport::{Follow, Viewport};
