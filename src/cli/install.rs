use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::{CliResult, Failure};
use super::output::say;
use super::shared::SharedArgs;
use super::workshop::Workshop;
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::pack::{Location, PackRegistry};
use crate::session::{LoadedPacks, home_folder, write_whole};

/// Install a pack, so that every game loads it
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind install thieves-0.1.0.zip
  wyrmind install --remove thieves")]
pub struct InstallArgs {
    /// The pack: a folder, a zip or a bundled pack's id. With --remove, the id of an installed pack
    pack: PathBuf,
    /// Uninstall the pack
    #[arg(long)]
    remove: bool,
}

impl InstallArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        if self.remove { remove(&self.pack.to_string_lossy()) } else { install(&self.pack, shared) }
    }
}

fn install(path: &Path, shared: &SharedArgs) -> CliResult {
    let workshop = Workshop::open(path, shared)?.without_errors()?;
    let (id, version) = (&workshop.pack.id, &workshop.pack.version);
    // A pack that clashes with those already installed would stop every game from starting.
    let mut registry = PackRegistry::with_installed();
    registry.add(path).map_err(Failure::Usage)?;
    let packs = registry.load(None).map_err(|mut problems| {
        let alone = Diagnostic::new(
            "a pack that you gave with --pack is not installed, so it would be missing when you play",
        );
        problems.extend((!shared.packs.is_empty()).then(|| alone.help("install that pack first")));
        problems
    })?;
    LoadedPacks::build(packs)?;

    let folder = home_folder("packs")?;
    let file = folder.join(format!("{id}.zip"));
    if let Some(other) = installed_as(id).find(|other| *other != file) {
        let problem =
            Diagnostic::new(format!("`{id}` is already installed under another name, {}", other.display()));
        return Err(problem.help("move or delete that copy first").into());
    }
    let old = Location::Path(file.clone()).open().map(|old| format!(", in place of {}", old.version));
    write_whole(&file, &workshop.zip()?)?;
    say(format!("Installed {id} {version} as {}{}", file.display(), old.unwrap_or_default()));
    Ok(())
}

fn remove(id: &str) -> CliResult {
    let others = PackRegistry::installed().into_iter().filter_map(|path| Location::Path(path).open().ok());
    let others: Vec<_> = others.collect();
    let Some(file) = installed_as(id).next() else {
        let unknown = Diagnostic::new(format!("`{id}` is not installed"));
        return Err(Failure::Usage(unknown.expected(id, others.iter().map(|pack| &pack.id))));
    };
    let is_bundled = crate::pack::Source::bundled_ids().any(|bundled| bundled == id);
    if let Some(user) =
        others.iter().find(|pack| !is_bundled && pack.depends.iter().any(|needed| needed.id == id))
    {
        return Err(Diagnostic::new(format!("`{}` depends on `{id}`", user.id))
            .help("first remove the pack that depends on it")
            .into());
    }
    // A folder was put there by hand, and may be someone's only copy.
    if file.is_dir() {
        return Err(Diagnostic::new(format!(
            "`{id}` is installed as a folder, {}, and wyrmind does not delete folders",
            file.display()
        ))
        .help("move or delete the folder yourself")
        .into());
    }
    fs::remove_file(&file).map_err(cannot_write(&file))?;
    say(format!("Removed {id}"));
    Ok(())
}

/// The installed files that hold this pack. One that is too broken to say goes by its name.
fn installed_as(id: &str) -> impl Iterator<Item = PathBuf> {
    PackRegistry::installed().into_iter().filter(move |path| match Location::Path(path.clone()).open() {
        Ok(pack) => pack.id == id,
        Err(_) => path.file_stem().is_some_and(|stem| stem == id),
    })
}
