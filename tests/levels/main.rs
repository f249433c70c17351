//! Generators, vaults, spawns and the audit.

mod audit;
mod catalogue;
mod command;
mod connection;
mod fixture;
mod generators;
mod mistakes;
mod spawns;
mod vaults;
