//! Writes a bundle into a copy of the engine.

mod engine;
mod macho;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use self::engine::{EngineCopy, Platform};
use crate::bundle::Bundle;
use crate::cli::failure::{CliResult, Failure};
use crate::cli::files::check_outputs;
use crate::cli::output::{complain, say};
use crate::cli::payload::PayloadLabel;
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::session::WholeFile;

pub struct ExeExport {
    path: PathBuf,
    engine: EngineCopy,
    /// The id and the title of the exported game that is there now.
    earlier: Option<(String, String)>,
}

impl ExeExport {
    /// Finds what would stop it before the pack is tested.
    pub fn prepare(path: &Path, runtime: &Option<PathBuf>, input: &Path) -> CliResult<ExeExport> {
        let engine = EngineCopy::read(runtime.as_deref()).map_err(Failure::Usage)?;
        let is_exe = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
        let mut path = path.to_path_buf();
        match (engine.platform == Platform::Windows, is_exe) {
            (true, false) if !path.is_dir() => _ = path.add_extension("exe"),
            (false, true) => {
                let doubt =
                    format!("{} will be a program for {}, not Windows", path.display(), engine.platform);
                complain(
                    &Diagnostic::new(doubt)
                        .help("for Windows, add --runtime with the Windows release archive of wyrmind")
                        .warning(),
                );
            }
            _ => {}
        }
        check_outputs([&path], runtime.iter().chain([&input.into()]))?;
        let old = if path.is_file() { fs::read(&path).map_err(cannot_write(&path))? } else { vec![] };
        let label = PayloadLabel::find(&old).filter(|label| !label.bundle.is_empty());
        if label.is_none() && !old.is_empty() {
            return Err(refusal(&path, "it exists already, and is not an exported game"));
        }
        let earlier = label.and_then(|label| Bundle::from_bytes(old.get(label.bundle)?).ok());
        Ok(ExeExport { path, engine, earlier: earlier.map(|bundle| (bundle.id, bundle.title)) })
    }

    pub fn write(self, bundle: &Bundle) -> CliResult {
        let ExeExport { path, engine, earlier } = self;
        if let Some((_, title)) = earlier.filter(|(id, _)| *id != bundle.id) {
            return Err(refusal(&path, &format!("it holds another game, {title}, which would be lost")));
        }
        let platform = engine.platform;
        let program = engine.carrying(&bundle.to_bytes()?, &bundle.id)?;
        let write = |mut file: WholeFile| {
            file.write_all(&program)?;
            file.make_executable();
            file.finish()
        };
        WholeFile::create(&path).and_then(write).map_err(cannot_write(&path))?;
        let (title, megabytes) = (&bundle.title, program.len() as f64 / 1e6);
        say(format!(
            "Wrote {}: {title} {}, for {platform}, {megabytes:.1} MB",
            path.display(),
            bundle.version
        ));
        Ok(())
    }
}

fn refusal(path: &Path, why: &str) -> Failure {
    Failure::Usage(cannot_write(path)(why).help("choose another name, or delete that file"))
}
