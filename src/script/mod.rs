//! Runs the packs' Lua: the sandbox, the host API and the nodes that minds are built from.

mod api;
mod brain_outline;
mod clock;
mod console;
mod coverage;
mod covering;
mod entrants;
mod fault;
mod field_names;
mod freeze;
mod generate;
mod guard;
mod held_fields;
mod host;
mod interrupt;
mod lap;
mod library;
mod line_profile;
mod link;
mod lint;
mod load;
mod mind;
mod module;
mod profile;
mod profiler;
#[allow(unsafe_code)]
mod raw;
mod reference;
mod run;
mod symbols;
mod table_cache;
mod tunables;
mod values;
mod views;
mod watchdog;

pub use brain_outline::OutlineRow;
pub use console::ConsoleVariables;
pub use coverage::{Coverage, CoverageSite, Hits, SiteKind};
pub use entrants::{Match, Seat};
pub use host::Host;
pub use interrupt::Interrupt;
pub use lap::senses_of_plan;
pub use line_profile::FunctionProfile;
pub use lint::{KnownOptions, lint, lint_script};
pub use profiler::Cost;
pub use reference::{stubs, tables};
pub use tunables::unknown_tunable;

type Result<T, E = crate::diagnostic::Diagnostic> = std::result::Result<T, E>;
