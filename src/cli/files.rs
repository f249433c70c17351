//! Finds before a command's work that it could not keep the result, or would write over another of its files.

use std::path::{Path, PathBuf};

use super::failure::{Failure, Outcome};
use crate::diagnostic::cannot_write;
use crate::pack::Source;
use crate::session::{check_writable, is_stream};

pub fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Outcome {
    let mut taken: Vec<_> = inputs.into_iter().map(|path| real(path)).collect();
    for path in outputs.into_iter().filter(|path| !is_stream(path)) {
        check_writable(path)?;
        let file = real(path);
        if is_source(&file) {
            return Err(Failure::Usage(cannot_write(path)("a pack's own content or script goes there")));
        }
        if taken.contains(&file) {
            return Err(Failure::Usage(cannot_write(path)("this command uses it for something else")));
        }
        taken.push(file);
    }
    Ok(())
}

/// The save that a game was loaded from, unless it is to be saved there again.
pub fn load_only<'a>(load: &'a Option<PathBuf>, save: &Option<PathBuf>) -> Option<&'a PathBuf> {
    load.as_ref().filter(|load| save.as_ref().is_none_or(|save| real(save) != real(load)))
}

/// Reads a flag that names a picture.
pub fn svg(text: &str) -> Result<PathBuf, &'static str> {
    let is_other =
        [".png", ".jpg", ".jpeg", ".gif", ".pdf"].iter().any(|end| text.to_lowercase().ends_with(end));
    if is_other { Err("pictures are written as SVG: end the name in .svg") } else { Ok(text.into()) }
}

fn is_source(path: &Path) -> bool {
    let packs = path.ancestors().filter(|folder| folder.join("pack.yaml").is_file());
    let mut within = packs.filter_map(|pack| path.strip_prefix(pack).ok());
    within.any(|path| Source::normal_path(&path.to_string_lossy().replace('\\', "/")).is_some())
}

/// One spelling for all the paths to a file, which need not exist yet.
fn real(path: &Path) -> PathBuf {
    let beside = |path: PathBuf| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize()
        .ok()
        .or_else(|| beside(std::path::absolute(path).ok()?))
        .unwrap_or_else(|| path.into())
}
