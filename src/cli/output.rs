//! All that commands print goes through here, where it is made `printable`.
//!
//! Printing never fails a command half-way, so its files and its verdict do not depend on who is listening.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::diagnostic::{Diagnostic, is_control, printable};

/// The first failure to write to stdout. Nothing is written after it.
static STDOUT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Prints a line to stdout.
pub fn say(line: impl Display) {
    say_all([line]);
}

pub fn say_all(lines: impl IntoIterator<Item: Display>) {
    to_stdout(|| io::stdout().write_all(printable_lines(lines).as_bytes()));
}

pub fn say_json(value: &Value) {
    say(json_line(value));
}

/// Prints a line to stderr.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(printable_lines([line]).as_bytes());
}

/// Prints a diagnostic to stderr, in colour if that is wanted and can be shown.
pub fn complain(problem: &Diagnostic) {
    let _ = anstream::stderr().write_all((problem.render(true) + "\n\n").as_bytes());
}

/// Prints clap's help, or its complaint. These quote the arguments, which may be a stranger's file names.
pub fn relay(message: &clap::Error) {
    let is_printable = std::env::args_os().all(|argument| !argument.to_string_lossy().contains(is_control));
    match (is_printable, message.use_stderr()) {
        (true, true) => drop(message.print()),
        (true, false) => to_stdout(|| message.print()),
        (false, true) => message.to_string().lines().for_each(note),
        (false, false) => say_all(message.to_string().lines()),
    }
}

/// A bar that counts things such as "seeds". It draws to stderr, and only if that is a terminal.
pub fn progress(total: u64, things: &'static str) -> ProgressBar {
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

pub fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether stdout can still be written.
pub fn can_print() -> bool {
    STDOUT_ERROR.get().is_none()
}

/// Why some output was lost. A closed pipe loses none: its reader has had enough.
pub fn loss() -> Option<Diagnostic> {
    let error = STDOUT_ERROR.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)?;
    Some(Diagnostic::new(format!("cannot write the output: {error}")))
}

fn to_stdout(write: impl FnOnce() -> io::Result<()>) {
    if can_print()
        && let Err(error) = write().and_then(|()| io::stdout().flush())
    {
        let _ = STDOUT_ERROR.set(error);
    }
}

fn printable_lines(lines: impl IntoIterator<Item: Display>) -> String {
    lines.into_iter().map(|line| printable(&line.to_string()).into_owned() + "\n").collect()
}
