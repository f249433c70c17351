//! Reads packs, puts them in order and links their content into [`Defs`](crate::defs::Defs).

mod catalog;
mod data;
mod forms;
mod guest;
mod link;
mod manifest;
mod node;
mod order;
mod param;
mod patch;
mod read;
mod scalar;
mod schema;
mod section;
mod shelf;
mod source;
pub mod spec;
mod yaml;

pub(crate) use catalog::Catalog;
use data::Data;
pub(crate) use forms::Word;
use forms::{At, OneOr, Whole};
pub use link::link;
use manifest::Manifest;
pub use manifest::Pack;
pub(crate) use node::{Files, Node, Origin, Style, Value, is_roll};
pub(crate) use order::sort;
pub use param::param;
pub(crate) use schema::schemas;
pub use section::Section;
pub use shelf::{Location, Shelf};
pub use source::Source;
