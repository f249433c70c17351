//! Files that look like parts of a pack, but that have the wrong name or lie in the wrong place.

use std::io::Read;

use super::{Source, is_junk};
use crate::defs::is_other_image;
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, closest};
use crate::pack::{Pack, Section};

impl Source {
    /// Takes note of a file that is not read, if its writer may think that it is.
    pub(super) fn pass_over<R: Read>(&mut self, path: &str, open: impl FnOnce() -> std::io::Result<R>) {
        let folder = path.split_once('/').map(|(folder, _)| folder);
        let is_meant = match folder {
            _ if is_junk(path) || self.unread.len() >= MAX_PROBLEMS => false,
            Some(folder) if !is_read(folder) => return self.pass_over_folder(folder),
            // Other tools keep their settings at the top too.
            None if matches!(language(path), Some("yaml")) && !path.to_lowercase().starts_with("pack.") => {
                let mut start = vec![];
                let is_open = open().and_then(|file| file.take(1 << 16).read_to_end(&mut start)).is_ok();
                is_open && encoding_rs::UTF_8.decode(&start).0.lines().any(is_section)
            }
            _ => fix(path).is_some(),
        };
        self.unread.extend(is_meant.then(|| path.into()));
    }

    pub(super) fn pass_over_folder(&mut self, name: &str) {
        let path = format!("{name}/");
        self.unread.extend(fix(&path).filter(|_| !is_junk(name)).map(|_| path));
    }
}

impl Pack {
    /// A warning for each.
    pub fn unread(&self) -> impl Iterator<Item = Diagnostic> {
        self.source.unread.iter().map(|path| {
            let place = Place::line(&self.source.file(&self.id, path, &"".into()), 1);
            Diagnostic::new(format!("`{path}` is never read")).at(place).or_help(fix(path)).warning()
        })
    }
}

fn is_read(folder: &str) -> bool {
    Source::FOLDERS.iter().any(|(name, _)| name.eq_ignore_ascii_case(folder))
}

fn is_section(line: &str) -> bool {
    let key = line.split(':').next().unwrap_or("");
    key == "patches" || key.trim() == "expect" || Section::ALL.iter().any(|section| section.key() == key)
}

/// The ending that a file was probably meant to have. Notepad adds `.txt`, and Windows hides it.
fn language(path: &str) -> Option<&'static str> {
    let path = path.to_lowercase();
    let (stem, ending) = path.strip_suffix(".txt").unwrap_or(&path).rsplit_once('.')?;
    match ending {
        "lua" | "luau" if !stem.ends_with(".d") => Some("lua"),
        "lap" => Some("lap"),
        "yaml" | "yml" | "ymal" | "yam" => Some("yaml"),
        _ => None,
    }
}

/// What would make the engine read a file, or a folder at the top. There is nothing for one that is not a pack's.
fn fix(path: &str) -> Option<String> {
    let (folder, rest) = path.split_once('/').unwrap_or(("", path));
    let folder = folder.to_lowercase();
    if !folder.is_empty() && !is_read(&folder) {
        let is_near = |names: &[&'static str]| closest(&folder, names.iter().copied());
        // Too many other words are one letter from `art`.
        let meant =
            is_near(&Source::FOLDERS.map(|(name, _)| name)).filter(|&it| it != "art" || folder == "arts");
        return match (meant, is_near(&Source::SCRIPTS)) {
            (Some(name), _) => Some(format!("rename it to {name}/")),
            (_, Some(name)) => Some(format!("its scripts go in scripts/{name}/")),
            _ => Section::ALL.iter().any(|it| it.key() == folder).then(|| "move it into content/".into()),
        };
    }
    let name = rest.rsplit('/').next().unwrap_or(rest);
    let is_bare = !name.is_empty() && !name.contains('.') && name.to_uppercase() != name;
    let is_script = folder == "scripts" && Source::SCRIPTS.iter().any(|inner| rest.starts_with(inner));
    match (&*folder, language(name)) {
        ("", Some("yaml")) if name.to_lowercase().starts_with("pack.") => {
            Some("the manifest is pack.yaml".into())
        }
        ("art", _) if is_other_image(name) => Some("an image must be a PNG: export it as one".into()),
        ("content", None) if name.to_lowercase().ends_with(".png") => Some("images go in art/".into()),
        ("content" | "tests", Some("yaml")) => Some("end its name in .yaml".into()),
        ("scripts", Some(ending @ ("lua" | "lap"))) => Some(format!("end its name in .{ending}")),
        ("" | "art", Some("yaml")) | ("scripts", Some(_)) => {
            Some("YAML goes in content/, or in tests/ if it holds scenarios".into())
        }
        ("" | "content", Some(_)) => Some("scripts go in a folder under scripts/".into()),
        ("content", None) if is_bare || name.ends_with(".json") => Some("end its name in .yaml".into()),
        ("scripts", None) if is_bare && is_script => Some("end its name in .lua".into()),
        _ => None,
    }
}
