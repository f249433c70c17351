use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::editor;
use super::failure::{CliResult, Failure};
use super::output::{say, say_all};
use super::shared::SharedArgs;
use super::text::quoted;
use super::workshop::Workshop;
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::pack::{Pack, Source};

const TEMPLATE: [(&str, &str); 5] = [
    ("pack.yaml", include_str!("template/pack.yaml")),
    ("content/imp.yaml", include_str!("template/content/imp.yaml")),
    ("scripts/brains/imp.lua", include_str!("template/scripts/brains/imp.lua")),
    ("scripts/rules/welcome.lua", include_str!("template/scripts/rules/welcome.lua")),
    ("tests/imp.yaml", include_str!("template/tests/imp.yaml")),
];

/// Make a small pack to start from: a creature, its brain and a scenario
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind new my_pack
  wyrmind new my_dungeon --from base")]
pub struct NewArgs {
    /// A folder that is empty or does not exist. Its name becomes the pack's id
    path: PathBuf,
    /// Copy this bundled pack instead. The copy has the same id, so it replaces the original when you load it
    #[arg(long, value_name = "PACK")]
    from: Option<String>,
}

impl NewArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let (shown, was_there, before) =
            (self.path.display().to_string(), self.path.exists(), self.entries());
        let is_hidden =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        if was_there && !before.as_ref().is_some_and(|entries| entries.iter().all(is_hidden)) {
            return Err(Diagnostic::new(format!("{shown} already exists, and is not an empty folder"))
                .help("choose another path")
                .into());
        }
        // Half a pack would be in the way of trying again.
        self.make(shared).inspect_err(|_| {
            let made = self
                .entries()
                .into_iter()
                .flatten()
                .filter(|path| before.iter().flatten().all(|old| old != path));
            made.for_each(|path| {
                drop(if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) })
            });
            if !was_there {
                let _ = fs::remove_dir(&self.path);
            }
        })?;
        say_all([
            format!("Made {shown}. You can edit its files while you play:"),
            format!("  wyrmind --pack {}", quoted(&shown)),
            format!("  wyrmind test {}", quoted(&shown)),
        ]);
        if self.from.is_none() {
            say(
                "The pack's creature is an imp, `i`, which starts near you. Press Tab to see what it thinks, or `/` to find it.",
            );
        }
        Ok(())
    }

    fn entries(&self) -> Option<Vec<PathBuf>> {
        fs::read_dir(&self.path).ok()?.map(|entry| Some(entry.ok()?.path())).collect()
    }

    fn make(&self, shared: &SharedArgs) -> CliResult {
        let files: Vec<(String, Vec<u8>)> = match &self.from {
            Some(id) => Source::bundled(id)
                .map_err(Failure::Usage)?
                .contents()
                .map(|(path, bytes)| (path.into(), bytes.into()))
                .collect(),
            None => {
                let id = self.id().map_err(Failure::Usage)?;
                TEMPLATE.map(|(path, text)| (path.into(), text.replace("my_pack", &id).into())).into()
            }
        };
        for (path, bytes) in files {
            let path = self.path.join(path);
            let made =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::File::create_new(&path));
            made.and_then(|mut file| file.write_all(&bytes)).map_err(cannot_write(&path))?;
        }
        Ok(editor::set_up(&Workshop::open(&self.path, shared)?, &self.path)?)
    }

    /// The folder's name, made fit to be an id.
    fn id(&self) -> Result<String, Diagnostic> {
        let path = std::path::absolute(&self.path).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|word| !word.is_empty());
        let id = words.collect::<Vec<_>>().join("_");
        match id {
            _ if id == "base" => Err(Diagnostic::new("a pack called `base` would replace the engine's own")
                .help("choose another name, or add `--from base` to copy the base pack")),
            _ if Pack::is_valid_id(&id) => Ok(id),
            _ => Err(Diagnostic::new(format!("`{name}` cannot be made into a pack's id"))
                .help("give the folder a name of up to 64 letters and digits")),
        }
    }
}
