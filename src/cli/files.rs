//! The files of a command. Its outputs are checked before it works: each can be written, and replaces nothing of value.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use super::failure::{CliResult, Failure};
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::pack::{PackRegistry, Source};
use crate::session::{FileLock, PackWatcher, check_writable, is_stream, real_path};

/// What cannot be made again by repeating a command. An output may replace only its own kind.
#[derive(Clone, Copy, PartialEq)]
pub enum ProtectedFile {
    Save,
    Recording,
    Zip,
    /// Lua or YAML, in a pack or not. No command writes one.
    Code,
}

impl ProtectedFile {
    pub fn at(path: &Path) -> Option<ProtectedFile> {
        let mut start = vec![];
        File::open(path).ok()?.take(32).read_to_end(&mut start).ok().filter(|&count| count > 0)?;
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match () {
            () if start.starts_with(b"wyrmind save ") => Some(ProtectedFile::Save),
            () if start.starts_with(b"wyrmind recording ") => Some(ProtectedFile::Recording),
            () if start.starts_with(b"PK\x03\x04") => Some(ProtectedFile::Zip),
            () => matches!(&*ending, "lua" | "luau" | "lap" | "yaml" | "yml").then_some(ProtectedFile::Code),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            ProtectedFile::Save => "a save",
            ProtectedFile::Recording => "a recording",
            ProtectedFile::Zip => "a zip",
            ProtectedFile::Code => "a source file",
        }
    }
}

/// For outputs that can be made again, such as tables and pictures.
pub fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> CliResult {
    claim_outputs(outputs.into_iter().map(|path| (path, None)), inputs).map(drop)
}

/// The same for outputs of any kind. No other game can have the protected ones while the locks are kept.
pub fn claim_outputs<'a>(
    outputs: impl IntoIterator<Item = (&'a PathBuf, Option<ProtectedFile>)>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> CliResult<Vec<FileLock>> {
    let (mut taken, mut locks) = (Vec::from_iter(inputs.into_iter().map(|path| real_path(path))), vec![]);
    let outputs: Vec<_> = outputs.into_iter().filter(|(path, _)| !is_stream(path)).collect();
    let refusal =
        |path: &Path, why: &str| Failure::Usage(cannot_write(path)(why).help("choose another name"));
    for &(path, _) in &outputs {
        check_writable(path)?;
        let file = real_path(path);
        if is_source(&file) {
            return Err(refusal(path, "that path is for one of a pack's own content files or scripts"));
        }
        if taken.contains(&file) {
            return Err(refusal(path, "this command already uses that file for something else"));
        }
        taken.push(file);
    }
    for (path, kind) in outputs {
        let lock = FileLock::take(path)?.ok_or_else(|| refusal(path, "a running game is using it"))?;
        locks.extend(kind.map(|_| lock));
        if let Some(found) = ProtectedFile::at(path).filter(|&found| Some(found) != kind) {
            return Err(refusal(path, &format!("it is {}, which would be lost", found.noun())));
        }
    }
    Ok(locks)
}

/// The files of `--save` and `--record`, each with its kind.
pub fn game_files<'a>(
    save: &'a Option<PathBuf>,
    record: &'a Option<PathBuf>,
) -> impl Iterator<Item = (&'a PathBuf, Option<ProtectedFile>)> {
    let files = [(save, ProtectedFile::Save), (record, ProtectedFile::Recording)];
    files.into_iter().filter_map(|(path, kind)| Some((path.as_ref()?, Some(kind))))
}

/// The save that a game was loaded from, unless it is to be saved there again.
pub fn load_only<'a>(load: &'a Option<PathBuf>, save: &Option<PathBuf>) -> Option<&'a PathBuf> {
    load.as_ref().filter(|load| save.as_ref().is_none_or(|save| real_path(save) != real_path(load)))
}

/// Reads a flag that names a picture.
pub fn svg(text: &str) -> Result<PathBuf, &'static str> {
    let is_other =
        [".png", ".jpg", ".jpeg", ".gif", ".pdf"].iter().any(|end| text.to_lowercase().ends_with(end));
    if is_other { Err("pictures are written as SVG: end the name in .svg") } else { Ok(text.into()) }
}

fn is_source(path: &Path) -> bool {
    let is_pack = |folder: &&Path| ["pack.yaml", "pack.yml"].iter().any(|name| folder.join(name).is_file());
    let mut within = path.ancestors().filter(is_pack).filter_map(|pack| path.strip_prefix(pack).ok());
    within.any(|path| Source::normal_path(&path.to_string_lossy().replace('\\', "/")).is_some())
}

/// Watches the packs. The receiver hears of each save for as long as the watcher is kept.
pub fn watch_saves(registry: &PackRegistry) -> CliResult<(PackWatcher, Receiver<()>)> {
    let (sender, saves) = mpsc::channel();
    let watcher = PackWatcher::new(registry, move || _ = sender.send(()));
    Ok((watcher.map_err(|error| Diagnostic::new(format!("cannot watch the files: {error}")))?, saves))
}
