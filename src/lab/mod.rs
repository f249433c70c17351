//! Experiments over many seeds.

pub mod arena;
pub mod audit;
pub mod cell;
mod claim;
pub mod scenario;
pub mod shard;
pub mod stats;
pub mod sweep;
