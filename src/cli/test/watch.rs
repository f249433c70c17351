//! `test --watch`.

use std::hash::{Hash, Hasher};
use std::path::Path;

use crate::cli::failure::{CliResult, Failure};
use crate::cli::files::watch_saves;
use crate::cli::output::{can_print, say};
use crate::cli::shared::SharedArgs;
use crate::cli::workshop::Workshop;
use crate::diagnostic::Diagnostic;
use crate::pack::{Location, PackRegistry};

/// Tests the pack now and after each save, until the user interrupts it. No mistake in the files ends it.
pub fn watch(path: &Path, shared: &SharedArgs, mut test: impl FnMut(&Workshop) -> CliResult) -> CliResult {
    let registry = Workshop::registry(path, shared)?;
    if let Some(Location::Bundled(id)) = registry.last_named() {
        let problem = Diagnostic::new(format!("`{id}` is a bundled pack, so it has no files to watch"));
        return Err(Failure::Usage(
            problem.help(format!("copy it to a folder with `wyrmind new PATH --from {id}`")),
        ));
    }
    let (_watcher, saves) = watch_saves(&registry)?;
    let mut tested = None;
    while can_print() {
        let files = Some(contents(&registry));
        if files != tested {
            tested = files;
            let played =
                Workshop::open(path, shared).and_then(Workshop::without_errors).and_then(|it| test(&it));
            played.unwrap_or_else(|failure| _ = failure.report());
            say("Waiting for you to save a file. Press Ctrl-C to stop.");
            say("");
        }
        saves.recv().map_err(|_| Diagnostic::new("the files can no longer be watched"))?;
        saves.try_iter().for_each(drop);
    }
    Ok(())
}

/// A hash of the files of the packs that would load, or of why they cannot. One save can set off several events.
fn contents(registry: &PackRegistry) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    match registry.load(None) {
        Ok(packs) => {
            packs.iter().flat_map(|pack| pack.source.contents()).for_each(|file| file.hash(&mut hasher))
        }
        Err(problems) => problems.to_string().hash(&mut hasher),
    }
    hasher.finish()
}
