//! Reads packs, puts them in order and links their content into [`Defs`](crate::defs::Defs).

mod catalog;
mod data;
mod forms;
mod guest;
mod link;
mod manifest;
mod node;
mod order;
mod overrides;
mod param;
mod patch;
mod read;
mod registry;
mod scalar;
mod schema;
mod section;
mod source;
pub mod spec;
mod yaml;

pub(crate) use catalog::Catalog;
pub use catalog::DefinedValue;
use data::Data;
pub(crate) use forms::Parsed;
use forms::{At, ListOr, OneOr, Whole};
pub use link::{algorithm, link};
use manifest::Manifest;
pub use manifest::Pack;
pub(crate) use node::{Files, Node, Origin, Quoting, Value, is_roll};
pub(crate) use order::sort;
pub use overrides::Overrides;
pub use param::param;
pub use registry::{Location, PackRegistry};
pub(crate) use scalar::number;
pub(crate) use schema::schemas;
pub use section::Section;
pub use source::Source;
