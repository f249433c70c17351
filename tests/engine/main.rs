//! The engine, tested through its library and its binary. One file per subject.

mod support;

mod behaviours;
mod creatures;
mod lap;
mod lessons;
mod minds;
mod models;
mod patches;
mod posh;
mod sweep;
