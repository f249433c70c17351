//! The command line: one file per command.

mod arena;
mod check;
mod compare;
mod completions;
mod coverage;
mod editor;
mod explain;
mod export;
mod failure;
mod files;
mod game_word;
mod install;
mod list;
mod load;
mod map;
mod new;
mod output;
mod pack;
mod payload;
mod play;
mod replay;
mod run;
mod screen;
mod shared;
mod sides;
mod standalone;
mod sweep;
mod test;
mod tune;
mod versions;
mod watch;
mod why;
mod workshop;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::failure::{CliResult, Failure, run_parsed};
use self::shared::SharedArgs;
use crate::diagnostic::text;

/// A roguelike engine in which every creature's mind is a small Lua script.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  wyrmind                   # play the dungeon
  wyrmind new my_pack       # make a pack of your own
  wyrmind --pack my_pack    # play with that pack, and edit its files while you play"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::PlayArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Subcommand)]
enum Command {
    Play(play::PlayArgs),
    Run(run::RunArgs),
    Sweep(sweep::SweepArgs),
    Arena(arena::ArenaArgs),
    Tune(tune::TuneArgs),
    Compare(compare::CompareArgs),
    Watch(watch::WatchArgs),
    New(new::NewArgs),
    Check(check::CheckArgs),
    Test(test::TestArgs),
    Pack(pack::PackArgs),
    Export(export::ExportArgs),
    Install(install::InstallArgs),
    List(list::ListArgs),
    Explain(explain::ExplainArgs),
    Editor(editor::EditorArgs),
    Replay(replay::ReplayArgs),
    Why(why::WhyArgs),
    Map(map::MapArgs),
    Completions(completions::CompletionsArgs),
}

/// The grammar of the command line, with every command and flag.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Does what the process's arguments say.
pub fn main() -> ExitCode {
    let code = match payload::own_bundle() {
        Some(bundle) => standalone::main(bundle),
        None => run_parsed(parse(), run),
    };
    output::loss().map_or(code, |problem| Failure::from(problem).report())
}

fn parse() -> Result<Cli, clap::Error> {
    let mut grammar = command();
    let matches = grammar.try_get_matches_from_mut(std::env::args_os())?;
    // `play` may be left out, so its arguments are also accepted before a command, where nothing would read them.
    let is_given =
        |arg: &&clap::Arg| matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
    let is_plays = |arg: &&clap::Arg| !arg.is_global_set() && arg.get_action().takes_values();
    let stray = grammar.get_arguments().filter(is_plays).find(is_given).cloned();
    if let Some((name, stray)) = matches.subcommand_name().zip(stray) {
        return Err(grammar.error(ErrorKind::ArgumentConflict, format!("'{stray}' must come after '{name}'")));
    }
    Cli::from_arg_matches(&matches)
}

fn run(Cli { command, play, shared }: Cli) -> CliResult {
    let command = command.unwrap_or(Command::Play(play));
    let is_about_packs = matches!(
        command,
        Command::New(_)
            | Command::Pack(_)
            | Command::Export(_)
            | Command::Install(_)
            | Command::List(_)
            | Command::Editor(_)
    );
    if is_about_packs && !shared.settings.is_empty() {
        return Err(Failure::usage("this command does not take --set: it uses the packs' files as they are"));
    }
    match command {
        Command::Play(command) => command.run(&shared),
        Command::Run(command) => command.run(&shared),
        Command::Replay(command) => command.run(&shared),
        Command::Why(command) => command.run(&shared),
        Command::Sweep(command) => command.run(&shared),
        Command::Arena(command) => command.run(&shared),
        Command::Compare(command) => command.run(&shared),
        Command::Watch(command) => command.run(&shared),
        Command::Tune(command) => command.run(&shared),
        Command::New(command) => command.run(&shared),
        Command::Check(command) => command.run(&shared),
        Command::Test(command) => command.run(&shared),
        Command::Pack(command) => command.run(&shared),
        Command::Export(command) => command.run(&shared),
        Command::Install(command) => command.run(&shared),
        Command::List(command) => command.run(&shared),
        Command::Explain(command) => command.run(&shared),
        Command::Editor(command) => command.run(&shared),
        Command::Map(command) => command.run(&shared),
        Command::Completions(command) => command.run(),
    }
}
