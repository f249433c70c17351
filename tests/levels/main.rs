//! Generators, vaults, spawns and the audit.

mod audit;
mod catalogue;
mod connection;
mod fixture;
mod generators;
mod mistakes;
mod spawns;
mod vaults;
