use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::failure::{CliResult, Failure};
use super::output::{complain, say, say_all};
use super::shared::SharedArgs;
use super::workshop::Workshop;
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::pack::schemas;
use crate::script::stubs;
use crate::session::write_whole;

/// The folder of a pack that holds generated files, and nothing else.
const FOLDER: &str = ".wyrmind";

/// The language server does not know Luau. Only as Lua 5.1 does it refuse `goto`, and then it must be told to allow
/// `//` and the newer escapes.
const LUA_SETTINGS: &str = include_str!("editor/luarc.json");

/// Set up your code editor to complete and check a pack's Lua and YAML
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind editor my_pack")]
pub struct EditorArgs {
    /// The pack's folder
    #[arg(default_value = ".")]
    path: PathBuf,
}

impl EditorArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let workshop = Workshop::open(&self.path, shared)?;
        let folder = workshop.folder().ok_or(Failure::usage(
            "`editor` needs a pack's folder: it cannot write into a zip or a bundled pack",
        ))?;
        set_up(&workshop, folder)?;
        say(format!("Wrote {}. `wyrmind check` keeps it up to date.", folder.join(FOLDER).display()));
        Ok(())
    }
}

/// Writes the generated files, and the editors' settings unless the pack has its own.
pub fn set_up(workshop: &Workshop, pack: &Path) -> Result<(), Diagnostic> {
    let globs: Value = schemas()
        .iter()
        .map(|(name, files, _)| (format!("./{FOLDER}/{name}.schema.json"), json!(files)))
        .collect();
    let yaml = format!("{:#}\n", json!({ "yaml.schemas": globs }));
    for (path, settings) in [(".luarc.json", LUA_SETTINGS), (".vscode/settings.json", &yaml)] {
        if !pack.join(path).exists() {
            write(pack, path, settings)?;
        } else if !fs::read_to_string(pack.join(path)).is_ok_and(|own| has_all(&own, settings)) {
            say(format!(
                "{} exists already, so it was not changed. Add these settings to it:",
                pack.join(path).display()
            ));
            say_all(settings.lines());
        }
    }
    generate(workshop, pack)
}

/// Whether a file has every name and value of some settings. It may have comments, and so need not be JSON.
fn has_all(own: &str, settings: &str) -> bool {
    settings.split('"').skip(1).step_by(2).all(|text| own.contains(text))
}

/// Brings the generated files up to date, if the pack has them.
pub fn refresh(workshop: &Workshop) {
    if let Some(pack) =
        workshop.folder().filter(|pack| pack.join(FOLDER).is_dir() && workshop.loaded.defs.is_whole)
        && let Err(problem) = generate(workshop, pack)
    {
        complain(&problem.warning());
    }
}

fn generate(workshop: &Workshop, pack: &Path) -> Result<(), Diagnostic> {
    let defs = &workshop.loaded.defs;
    let Some(scope) = defs.scope(&workshop.pack.id) else { return Ok(()) };
    let mut files =
        vec![(".gitignore".into(), "*\n".into()), ("lua/wyrmind.lua".to_string(), stubs(defs, scope))];
    files.push(("lua/sandbox.lua".into(), include_str!("editor/sandbox.lua").into()));
    files.extend(schemas().map(|(name, _, schema)| (format!("{name}.schema.json"), format!("{schema:#}\n"))));
    // With copies of the libraries that it can require, the editor knows their functions too.
    let is_borrowed = |id: &crate::defs::Name| {
        id.pack() != scope.id && defs.modules.find(id.bare(), Some(scope)) == Some(*id)
    };
    let libraries = defs.modules.iter().filter(|(id, _)| id.bare().starts_with("lib/") && is_borrowed(id));
    files.extend(libraries.map(|(_, file)| (file.path.replacen("scripts", "lua", 1), file.text.to_string())));
    files.iter().try_for_each(|(path, text)| write(pack, &format!("{FOLDER}/{path}"), text))
}

fn write(pack: &Path, within: &str, text: &str) -> Result<(), Diagnostic> {
    let path = pack.join(within);
    if let Some(link) = path.ancestors().take(within.split('/').count()).find(|part| part.is_symlink()) {
        return Err(Diagnostic::new(format!(
            "{} is a symbolic link, so wyrmind does not write to it: replace it with a real file or folder",
            link.display()
        )));
    }
    if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot_write(&path))?;
    write_whole(&path, text.as_bytes())
}
