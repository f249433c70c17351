//! The command line: one file per command.

mod arena;
mod check;
mod editor;
mod explain;
mod install;
mod list;
mod map;
mod new;
mod output;
mod pack;
mod play;
mod replay;
mod run;
mod shared;
mod sides;
mod sweep;
mod test;
mod why;
mod workshop;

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
    Sweep(sweep::Sweep),
    Arena(arena::Arena),
    New(new::New),
    Check(check::Check),
    Test(test::Test),
    Pack(pack::Pack),
    Install(install::Install),
    List(list::List),
    Explain(explain::Explain),
    Editor(editor::Editor),
    Replay(replay::Replay),
    Why(why::Why),
    Map(map::Map),
}

pub fn main() -> ExitCode {
    let Cli { command, play, shared } = Cli::parse();
    let outcome = match command.unwrap_or(Command::Play(play)) {
        Command::Play(command) => command.run(&shared),
        Command::Run(command) => command.run(&shared),
        Command::Replay(command) => command.run(&shared),
        Command::Why(command) => command.run(),
        Command::Sweep(command) => command.run(&shared),
        Command::Arena(command) => command.run(&shared),
        Command::New(command) => command.run(&shared),
        Command::Check(command) => command.run(&shared),
        Command::Test(command) => command.run(&shared),
        Command::Pack(command) => command.run(&shared),
        Command::Install(command) => command.run(&shared),
        Command::List(command) => command.run(&shared),
        Command::Explain(command) => command.run(&shared),
        Command::Editor(command) => command.run(&shared),
        Command::Map(command) => command.run(&shared),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
