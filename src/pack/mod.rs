//! Reads packs, puts them in order and links their content into [`Defs`](crate::defs::Defs).

mod catalog;
mod guest;
mod link;
mod manifest;
mod node;
mod order;
mod param;
mod patch;
mod read;
mod schema;
mod shelf;
mod source;
pub mod spec;
mod yaml;

pub use catalog::{Catalog, Section};
pub use link::link;
pub use manifest::{API, Manifest, Pack};
pub use node::{Files, Node, Origin, Value};
pub use order::sort;
pub use param::param;
pub use read::{At, OneOr, Whole, Word};
pub use schema::schemas;
pub use shelf::{Location, Shelf};
pub use source::Source;
