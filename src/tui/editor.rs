//! Opens the user's editor at a line of a pack.

use std::path::Path;
use std::process::Command;

use super::app::App;
use crate::diagnostic::Place;

impl App {
    /// Asks for the editor to be opened at the first problem, or else at the inspector's option.
    pub fn edit(&mut self) {
        match self.editor_command() {
            Ok(command) => self.editor = Some(command),
            Err(why) => self.tell(why),
        }
    }

    fn editor_command(&self) -> Result<Command, String> {
        let problem = self.problems().into_iter().find_map(|(_, problem)| problem.place.clone());
        let place = problem.or_else(|| self.inspector.as_ref()?.place().cloned());
        let Place { file, line, .. } =
            place.ok_or("Inspect a creature first: E opens the line of its option.")?;
        let pack = self.session.latest().packs.iter().find(|pack| pack.id == file.pack);
        let folder = pack.and_then(|pack| pack.source.folder.as_ref()).ok_or_else(|| {
            format!("{} is not on disk. `wyrmind new PATH --from {}` copies it out.", file.shown, file.pack)
        })?;
        let words = ["VISUAL", "EDITOR"].into_iter().find_map(|name| words(&std::env::var(name).ok()?));
        let Some([program, flags @ ..]) = words.as_deref() else {
            return Err(format!("Set $EDITOR to open {}:{line}", file.shown));
        };
        // The path is absolute, so that no editor can take a pack's file name for an option.
        let path = std::path::absolute(folder.join(&file.path)).unwrap_or_default().display().to_string();
        let target = match Path::new(program).file_stem().and_then(|stem| stem.to_str()) {
            Some("code" | "codium" | "cursor") => vec!["--goto".into(), format!("{path}:{line}")],
            Some("subl" | "zed" | "hx") => vec![format!("{path}:{line}")],
            Some("notepad") => vec![path],
            Some("notepad++") => vec![format!("-n{line}"), path],
            _ => vec![format!("+{line}"), path],
        };
        let mut command = Command::new(program);
        command.args(flags).args(target);
        Ok(command)
    }
}

/// A program and its flags, which may be in quotes. A program's path alone needs none.
fn words(setting: &str) -> Option<Vec<String>> {
    if Path::new(setting).is_file() {
        return Some(vec![setting.into()]);
    }
    // On Windows a backslash is part of a path, and escapes nothing.
    let setting = if cfg!(windows) { setting.replace('\\', r"\\") } else { setting.into() };
    shell_words::split(&setting).ok().filter(|words| !words.is_empty())
}
