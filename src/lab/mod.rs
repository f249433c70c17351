//! Experiments over many seeds.

pub(crate) mod arena;
pub mod audit;
pub(crate) mod cell;
mod claim;
pub(crate) mod ending;
pub(crate) mod footprint;
mod part;
pub mod ratings;
pub(crate) mod scenario;
pub(crate) mod shard;
pub(crate) mod starts;
pub mod stats;
pub mod sweep;
pub(crate) mod tune;
mod workers;
