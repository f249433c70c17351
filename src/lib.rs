//! A terminal roguelike engine in which every creature's mind is a small Lua script.

pub mod grid;
pub mod random;
