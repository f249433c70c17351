//! The engine, tested through its library and its binary. One file per subject.

mod support;

mod arena;
mod behaviours;
mod creatures;
mod lap;
mod lessons;
mod minds;
mod patches;
mod posh;
mod tanks;
