//! What commands print, and how they fail.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::diagnostic::{Diagnostic, Problems, is_control};

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// The command was given wrongly: exit code 2.
    Usage(Diagnostic),
    /// A pack, script, test or audit failed: exit code 1.
    Problems(Problems),
    /// The same, but the command has said so itself.
    Reported,
    /// Whoever was reading the output has had enough.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match self {
            Failure::Usage(problem) => {
                complain(&problem);
                return ExitCode::from(2);
            }
            Failure::Problems(problems) => problems.iter().for_each(complain),
            Failure::Reported => {}
            Failure::ClosedPipe => return ExitCode::SUCCESS,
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

pub fn need_terminal() -> Outcome {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Failure::Usage(Diagnostic::new("this needs a terminal").help("`wyrmind run GAME` runs without one")))
}

/// Prints a diagnostic to stderr.
pub fn complain(problem: &Diagnostic) {
    let colour =
        io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    note(problem.render(colour) + "\n");
}

/// Prints a line to stderr. A pack's text must have been made `printable`.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints a line to stdout. A pack's text must have been made `printable`.
pub fn say(line: impl Display) -> Outcome {
    writeln!(io::stdout().lock(), "{line}").map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Diagnostic::new(format!("cannot write the output: {error}")).into(),
    })
}

/// A bar that counts things such as "seeds". It draws to stderr, and only if that is a terminal.
pub fn progress(total: u64, things: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left"
    ));
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// JSON as one line. It may be shown in a terminal, so every control character is escaped.
pub fn json_line(value: &Value) -> String {
    let text = value.to_string();
    if !text.contains(is_control) {
        return text;
    }
    text.chars().map(|c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

/// "1 error", or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
