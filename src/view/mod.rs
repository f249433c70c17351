//! Draws the world as styled cells, for any screen or file. Drawing never changes a result.

mod canvas;
mod cutout;
pub mod diagram;
mod heat;
mod layers;
pub mod map;
mod option_tree;
mod overview;
mod picture;
pub(crate) mod plot;
mod shade;
mod sprites;
mod svg;
mod viewport;
pub mod why;

pub use canvas::{Bar, ViewCanvas, ViewPanel};
pub use cutout::{Cutout, Icon};
pub use heat::Gradient;
pub use layers::{Light, Visibility, draw, excerpt, lines};
pub use option_tree::{Detail, TreeRow, is_decisive, option_tree};
pub use overview::Overview;
pub use picture::{Cell, NIGHT, Picture};
pub use shade::Shade;
pub use sprites::{Layers, Stencil};
pub(crate) use svg::escape;
pub use viewport::{Follow, Viewport};
