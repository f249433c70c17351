//! The debugger of a front end that has room for one: a timeline, a mind beside its source, and two histories.
//!
//! A [`WorkbenchEvent`] goes through `input` and changes the `Bench`. That learns about history by playing it again, in
//! slices of a few milliseconds. `present` reads it into a [`Workbench`]. While it is closed, there is no `Bench`.

mod band;
mod bench;
mod event;
pub mod frame;
mod input;
mod leap;
mod marks;
mod present;
mod side_by_side;
mod track;

pub(super) use bench::Bench;
pub use event::{Overlay, WorkbenchEvent};
pub use frame::Workbench;
pub use input::NEEDED_TOOLS;
pub(super) use input::handle;
pub(super) use present::{option_after, shown_place, workbench};
