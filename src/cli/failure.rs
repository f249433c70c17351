//! How a command fails.

use std::process::ExitCode;

use super::output::{complain, is_terminal, relay};
use crate::diagnostic::{Diagnostic, Problems};

pub type CliResult<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// The command was given wrongly: exit code 2.
    Usage(Diagnostic),
    /// A pack, script, test or audit failed, or a file could not be written: exit code 1.
    Problems(Problems),
    /// The same, but the command has said so itself.
    Reported,
}

impl Failure {
    pub fn usage(what: impl Into<String>) -> Failure {
        Failure::Usage(Diagnostic::new(what))
    }

    /// What comes of `--set` is a mistake in the command.
    pub fn of_settings(problems: Problems) -> Failure {
        Failure::Usage(problems.into())
    }

    pub fn report(self) -> ExitCode {
        match self {
            Failure::Usage(problem) => {
                complain(&problem);
                return ExitCode::from(2);
            }
            Failure::Problems(problems) => problems.iter().for_each(complain),
            Failure::Reported => {}
        }
        ExitCode::FAILURE
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Failure {
        Failure::Problems(problems)
    }
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Failure {
        Failure::Problems(problem.into())
    }
}

/// Runs a command, or prints the help or the complaint that its arguments have led to.
pub fn run_parsed<T>(parsed: Result<T, clap::Error>, run: impl FnOnce(T) -> CliResult) -> ExitCode {
    match parsed {
        Ok(command) => run(command).map_or_else(Failure::report, |()| ExitCode::SUCCESS),
        Err(message) => {
            relay(&message);
            ExitCode::from(message.exit_code() as u8)
        }
    }
}

/// The end of a command that has said what was wrong, if anything was.
pub fn verdict(is_fine: bool) -> CliResult {
    if is_fine { Ok(()) } else { Err(Failure::Reported) }
}

pub fn need_terminal() -> CliResult {
    if is_terminal() {
        return Ok(());
    }
    Err(Failure::Usage(
        Diagnostic::new("this command needs a terminal")
            .help("add --web to use your browser, or use `wyrmind run GAME` to play without a screen"),
    ))
}
