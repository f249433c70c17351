//! Draws the world as styled cells, for any screen or file. Drawing never changes a result.

mod layers;
pub mod map;
mod overview;
mod picture;
pub(crate) mod plot;
mod svg;
mod viewport;
pub(crate) mod why;

pub use layers::{Light, draw, lines};
pub use overview::Overview;
pub use picture::{Cell, Picture};
pub(crate) use svg::escape;
pub use viewport::{Follow, Viewport};
