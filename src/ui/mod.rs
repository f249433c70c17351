//! All that a screen does, with no screen. Events go in, and a frame comes out that a terminal or a page can show.
//!
//! From the top: [`Ui`] hands each event to `input`, which gives it to the top mode, the game or one of the
//! `commands`. Those change a `UiContext`, whose `Driver` alone moves the game. `present` reads it into a [`UiFrame`].

mod actor_query;
mod animator;
mod answering;
mod autosave;
mod breakpoint;
mod camera;
mod commands;
mod comparing;
mod context;
mod controls;
mod debugger;
mod driver;
mod event;
pub mod frame;
mod games;
mod headless;
mod input;
mod inspector;
mod interface;
mod keymap;
mod line;
mod lookback;
mod menu;
mod mode;
mod option_list;
mod options;
mod pace;
mod picker;
mod present;
mod question_log;
mod reloading;
mod scroll;
mod series;
mod steps;
mod tools;
mod toolset;
mod travel;
pub mod workbench;

#[cfg(feature = "cli")]
pub(crate) use actor_query::ActorQuery;
pub use context::Request;
pub use event::{DialogFit, KeyPress, Mouse, TextFit, UiEvent};
pub use frame::UiFrame;
pub(crate) use headless::{Halted, Keyboard, Playthrough};
pub use interface::{Parting, Ui};
pub use options::{Job, UiOptions};
pub(crate) use present::screen_text;
pub use question_log::QuestionLog;
pub use toolset::Toolset;
