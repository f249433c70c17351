//! Experiments over many seeds.

pub mod audit;
mod claim;
pub mod scenario;
