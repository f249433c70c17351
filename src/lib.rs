//! A terminal roguelike engine in which every creature's mind is a small Lua script.
//!
//! Each module uses only those listed before it.

pub mod diagnostic;

pub mod random;

pub mod grid;

pub mod defs;

pub mod mapgen;

pub mod sim;

pub mod pack;

pub mod script;

pub mod view;

pub mod session;

pub mod lab;

pub mod tui;

pub mod cli;
