//! The command line: one file per command.

mod map;
mod output;
mod play;
mod run;
mod shared;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::Failure;
use self::shared::Shared;

/// A roguelike engine in which every creature's mind is a small Lua script.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  wyrmind                play the dungeon, reloading on every save"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Run(run::Run),
    Map(map::Map),
}

pub fn main() -> ExitCode {
    let Cli { command, play, shared } = Cli::parse();
    let outcome = match command.unwrap_or(Command::Play(play)) {
        Command::Play(command) => command.run(&shared),
        Command::Run(command) => command.run(&shared),
        Command::Map(command) => command.run(&shared),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
