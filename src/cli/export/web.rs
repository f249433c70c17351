//! Writes a bundle, the page and the engine in WebAssembly as a zip for a static host.

use std::error::Error;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use xxhash_rust::xxh3::Xxh3;
use zip::{ZipArchive, ZipWriter};

use crate::bundle::Bundle;
use crate::cli::failure::{CliResult, Failure};
use crate::cli::files::{ProtectedFile, claim_outputs};
use crate::cli::output::say;
use crate::diagnostic::{Diagnostic, cannot_read, cannot_write};
use crate::pack::Source;
use crate::session::write_whole;
use crate::view::escape;
use crate::web::{HOSTED, PAGE, WebRuntime};

const SCRIPT: &str = "wyrmind-web.js";
const MODULE: &str = "wyrmind_web.wasm";
const BUNDLE: &str = "game.bin";
/// Where the runtime may be, from the program's folder: as it is built, released and installed by pip.
const PLACES: [&str; 3] = [".", "web", "../share/wyrmind"];

pub struct WebExport {
    output: PathBuf,
    script: Vec<u8>,
    module: Vec<u8>,
}

impl WebExport {
    /// Finds what would stop the export, before the pack is tested.
    pub fn prepare(output: &PathBuf, pack: &PathBuf, exe: &Option<PathBuf>) -> CliResult<WebExport> {
        claim_outputs([(output, Some(ProtectedFile::Zip))], exe.iter().chain([pack]))?;
        if let Some(why) = refusal(output) {
            return Err(Failure::Usage(
                cannot_write(output)(why).help("choose another name, such as game.zip"),
            ));
        }
        let folder = find_runtime()?;
        let read = |name| fs::read(folder.join(name)).map_err(cannot_read(&folder.join(name)));
        Ok(WebExport { output: output.clone(), script: read(SCRIPT)?, module: read(MODULE)? })
    }

    pub fn write(self, bundle: &Bundle) -> CliResult {
        let zip = self.zip(bundle).map_err(cannot_write(&self.output))?;
        write_whole(&self.output, &zip)?;
        say(format!("Wrote {} ({:.1} MB)", self.output.display(), zip.len() as f64 / 1e6));
        say("Upload it to itch.io as an HTML game, or unzip it onto any web host.");
        Ok(())
    }

    fn zip(&self, bundle: &Bundle) -> Result<Vec<u8>, Box<dyn Error>> {
        let game = bundle.to_bytes()?;
        let own = [(SCRIPT, &*self.script), (MODULE, &*self.module), (BUNDLE, &*game)];
        // The page's link to a socket gives way to one to a worker.
        let shared = PAGE.iter().filter(|(path, _)| HOSTED.iter().all(|(hosted, _)| hosted != path));
        let (index, files): (Vec<_>, Vec<_>) =
            shared.chain(HOSTED).copied().chain(own).partition(|(path, _)| *path == "index.html");

        // Each version has a folder of its own, so a browser's cache never mixes two.
        let mut digest = Xxh3::new();
        files.iter().for_each(|(_, bytes)| digest.update(bytes));
        let folder = format!("game-{:08x}", digest.digest() as u32);
        let index = hosted_index(str::from_utf8(index[0].1)?, &folder, &bundle.title, &files);

        let options = Source::zip_options();
        let mut zip = ZipWriter::new(Cursor::new(vec![]));
        let top =
            [("index.html".into(), index.as_bytes()), ("NOTICES.txt".into(), bundle.notices.as_bytes())];
        for (path, bytes) in
            top.into_iter().chain(files.iter().map(|(path, bytes)| (format!("{folder}/{path}"), *bytes)))
        {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// Why the zip should not go to a path.
fn refusal(output: &Path) -> Option<&'static str> {
    if output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html")) {
        return Some("a game for the web is a zip of several files, not one HTML file");
    }
    let is_taken = output.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let is_export = || {
        let zip = fs::File::open(output).ok().and_then(|file| ZipArchive::new(file).ok());
        zip.is_some_and(|zip| {
            zip.file_names().flatten().any(|path| path.ends_with(MODULE) && path.starts_with("game-"))
        })
    };
    (is_taken && !is_export()).then_some("it exists, and is not an earlier export for the web")
}

/// The page, with the game's title and with what starts the engine.
fn hosted_index(index: &str, folder: &str, title: &str, files: &[(&str, &[u8])]) -> String {
    let (before, rest) = index.split_once("<title>").expect("the page has a title");
    let (_, after) = rest.split_once("</title>").expect("its title ends");
    let mut head = vec![
        format!("<title>{}</title>", escape(title)),
        format!(r#"<base href="{folder}/" />"#),
        r#"<script src="boot.js"></script>"#.into(),
        r#"<link rel="stylesheet" href="hosted.css" />"#.into(),
    ];
    // Otherwise each level of imports would wait for the one before it.
    let modules =
        files.iter().filter(|(path, _)| path.ends_with(".js") && PAGE.iter().any(|it| it.0 == *path));
    head.extend(modules.map(|(path, _)| format!(r#"<link rel="modulepreload" href="{path}" />"#)));
    format!("{before}{}{after}", head.join("\n    "))
}

/// The folder of a runtime that was built from the same source as this program.
fn find_runtime() -> Result<PathBuf, Diagnostic> {
    let program = env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    let beside = program.parent().unwrap_or(Path::new("."));
    let named = env::var_os("WYRMIND_WEB").filter(|it| !it.is_empty()).map(PathBuf::from);
    let folders = named.clone().map_or_else(|| PLACES.map(|place| beside.join(place)).into(), |it| vec![it]);

    let (wanted, mut other) = (named.as_deref().unwrap_or(beside), None);
    for folder in folders.into_iter().filter(|folder| folder.join(SCRIPT).is_file()) {
        match fs::read(folder.join(MODULE)).map(|module| stamp_in(&module)) {
            Ok(stamp) if stamp.as_deref() == Some(WebRuntime::STAMP) => return Ok(folder),
            Ok(stamp) => other = other.or(Some((folder, stamp))),
            Err(_) => {}
        }
    }
    let problem = match other {
        None => format!("--web needs the web runtime, which is not in {}", wanted.display()),
        Some((folder, stamp)) => format!(
            "{} is {}, but --web needs the {}",
            folder.join(MODULE).components().collect::<PathBuf>().display(),
            stamp.map_or("not a web runtime".into(), |stamp| format!("the {stamp}")),
            WebRuntime::STAMP
        ),
    };
    let folder = shell_words::quote(&wanted.to_string_lossy()).into_owned();
    Err(Diagnostic::new(problem).help(format!(
        "use wyrmind from a release archive, which includes the runtime. Or, in the source code that this wyrmind was built from, run `wasm/build {folder}`"
    )))
}

fn stamp_in(module: &[u8]) -> Option<String> {
    let start = WebRuntime::STAMP.split(char::is_numeric).next()?.as_bytes();
    let rest = &module[module.windows(start.len()).position(|it| it == start)?..];
    let end = rest.iter().take(100).position(|&byte| byte == b')')?;
    Some(String::from_utf8_lossy(&rest[..=end]).into())
}
