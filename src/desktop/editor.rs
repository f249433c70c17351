//! Opens the user's editor at a line of a file.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::session::expand_home;

pub fn command(path: &Path, line: u32) -> Result<Command, String> {
    let path = path.display().to_string();
    let words = ["VISUAL", "EDITOR"].into_iter().find_map(|name| words(&std::env::var(name).ok()?));
    let Some([program, flags @ ..]) = words.as_deref() else {
        return Err(format!("Set the environment variable EDITOR to open {path}:{line}"));
    };
    let target = match program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "code" | "codium" | "cursor" => vec!["--goto".into(), format!("{path}:{line}")],
        "subl" | "zed" | "hx" => vec![format!("{path}:{line}")],
        "notepad" => vec![path],
        "notepad++" => vec![format!("-n{line}"), path],
        _ => vec![format!("+{line}"), path],
    };
    // On Windows `code` is `code.cmd`, which only a search such as a shell's finds.
    let found =
        which::which(program).map_err(|_| format!("Cannot find your editor, {}", program.display()))?;
    let mut command = Command::new(found);
    command.args(flags).args(target);
    Ok(command)
}

/// A program and its flags, which may be in quotes. A program's path alone needs none.
fn words(setting: &str) -> Option<Vec<PathBuf>> {
    if expand_home(setting).is_file() {
        return Some(vec![expand_home(setting)]);
    }
    // On Windows a backslash is part of a path, and escapes nothing.
    let setting = if cfg!(windows) { setting.replace('\\', r"\\") } else { setting.into() };
    let words = shell_words::split(&setting).ok().filter(|words| !words.is_empty())?;
    Some(words.iter().map(|word| expand_home(word)).collect())
}
