//! A roguelike engine in which every creature's mind is a small Lua script.
//!
//! An [`Engine`] holds packs and starts a [`Game`], which can be played, questioned, reloaded, rewound and saved.
//! A program can [control](Game::control) any of its actors, or make it into an [environment](mod@env) for learning.
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "the front ends use these"))]

// Each module uses only those listed before it. They are open to the binary, the tests and the benchmarks, but
// are no part of the library's promises.

#[doc(hidden)]
pub mod diagnostic;

#[doc(hidden)]
pub mod random;

#[doc(hidden)]
pub mod grid;

#[doc(hidden)]
pub mod defs;

#[doc(hidden)]
pub mod mapgen;

#[doc(hidden)]
pub mod sim;

#[doc(hidden)]
pub mod pack;

#[doc(hidden)]
pub mod script;

#[doc(hidden)]
pub mod view;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod compare;

#[doc(hidden)]
pub mod ui;

#[doc(hidden)]
pub mod bundle;

#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;

#[cfg(feature = "desktop")]
#[doc(hidden)]
pub mod desktop;

#[doc(hidden)]
pub mod web;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod tui;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[warn(missing_docs)]
mod engine;

pub use engine::{Argument, Engine, Error, Explanation, Game, GameAction, Perception, Pixels, Sighting, env};
