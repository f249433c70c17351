//! Experiments over many seeds.

pub mod audit;
