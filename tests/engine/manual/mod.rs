//! The manual is true: its examples run, its links lead somewhere, and its references match the engine.

#[cfg(unix)]
mod examples;
mod links;
mod page;
mod reference;
