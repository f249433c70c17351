//! Runs the packs' Lua: the sandbox, the host API and the nodes that minds are built from.

mod api;
mod fault;
mod freeze;
mod guard;
mod host;
mod lap;
mod link;
mod mind;
mod module;
#[allow(unsafe_code)]
mod raw;
mod values;

pub use host::Host;
pub use lap::senses_of_plan;

type Result<T, E = crate::diagnostic::Diagnostic> = std::result::Result<T, E>;
