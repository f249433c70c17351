//! The engine, tested through its library and its binary. One file per subject.

mod monkey;
mod pty;
mod slips;
mod support;

mod api;
mod arena;
mod behaviours;
mod bulk;
mod commands;
mod creatures;
mod damage;
mod embedding;
mod escapes;
mod history;
mod hostile;
mod lap;
mod layout;
mod lessons;
mod manual;
mod minds;
mod mishaps;
mod models;
mod packs;
mod patches;
mod posh;
mod presets;
mod reload;
mod sandbox;
mod sweep;
mod tanks;
mod terminal;
mod turns;
mod view;
