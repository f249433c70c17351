//! The copy of wyrmind that an exported program is made from: this one, or another platform's.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::macho::MachO;
use crate::cli::payload::PayloadLabel;
use crate::diagnostic::{Diagnostic, cannot_read, printable};

const NAMES: [&str; 2] = ["wyrmind", "wyrmind.exe"];
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Even a debug build is smaller.
const MAX_BYTES: u64 = 1 << 30;

pub struct EngineCopy {
    program: Vec<u8>,
    label: PayloadLabel,
    pub platform: Platform,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Linux,
    Windows,
    Mac,
}

impl EngineCopy {
    /// From a release archive, the folder that it unpacks to, or the program in that. With no path, it is this program.
    pub fn read(path: Option<&Path>) -> Result<EngineCopy, Diagnostic> {
        let own = || std::env::current_exe().map_err(cannot_read(Path::new("wyrmind's own file")));
        let path: PathBuf = path.map_or_else(own, |path| Ok(path.into()))?;
        let wrong = |what: &str| {
            let fix = format!(
                "give --runtime a release archive, such as wyrmind-{VERSION}-x86_64-pc-windows-gnu.zip"
            );
            Diagnostic::new(format!("{} {what}", path.display())).help(fix)
        };
        let program =
            program_at(&path).map_err(cannot_read(&path))?.ok_or_else(|| wrong("has no wyrmind in it"))?;
        let found = PayloadLabel::find(&program).zip(Platform::of(&program));
        let (label, platform) =
            found.ok_or_else(|| wrong("is not a wyrmind program that can be used for an export"))?;
        if !label.bundle.is_empty() {
            return Err(wrong("is an exported game already"));
        }
        // The pack is checked and tested by this version, which says nothing of another.
        if label.engine != VERSION {
            return Err(wrong(&format!(
                "is wyrmind {}, but you are running wyrmind {VERSION}",
                printable(&label.engine)
            )));
        }
        Ok(EngineCopy { program, label, platform })
    }

    /// The program with a bundle in it. macOS knows it by `id`.
    pub fn carrying(self, bundle: &[u8], id: &str) -> Result<Vec<u8>, Diagnostic> {
        let EngineCopy { mut program, label, platform } = self;
        if platform == Platform::Mac {
            let damaged =
                || Diagnostic::new("the macOS wyrmind is damaged").help("download its archive again");
            let layout = MachO::read(&program).filter(|it| label.is_within(it.unsigned_bytes()));
            let layout = layout.ok_or_else(damaged)?;
            program.truncate(layout.unsigned_bytes());
            label.append(&mut program, bundle);
            layout.seal(&mut program, id);
        } else {
            label.append(&mut program, bundle);
        }
        Ok(program)
    }
}

fn program_at(path: &Path) -> io::Result<Option<Vec<u8>>> {
    if path.is_dir() {
        let found = NAMES.iter().map(|name| path.join(name)).find(|path| path.is_file());
        return found.map(|path| read_all(File::open(path)?)).transpose();
    }
    if !path.metadata()?.is_file() {
        return Ok(None);
    }
    let bytes = read_all(File::open(path)?)?;
    if !bytes.starts_with(b"PK") {
        return Ok(Some(bytes));
    }
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
    for index in 0..zip.len() {
        let name = zip.by_index_raw(index)?.name()?.into_owned();
        if NAMES.contains(&name.rsplit(['/', '\\']).next().unwrap_or("")) {
            return read_all(zip.by_index(index)?).map(Some);
        }
    }
    Ok(None)
}

fn read_all(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    if file.take(MAX_BYTES).read_to_end(&mut bytes)? as u64 == MAX_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {} MB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

impl Platform {
    fn of(program: &[u8]) -> Option<Platform> {
        match program {
            [0x7f, b'E', b'L', b'F', ..] => Some(Platform::Linux),
            [b'M', b'Z', ..] => Some(Platform::Windows),
            [0xcf, 0xfa, 0xed, 0xfe, ..] => Some(Platform::Mac),
            _ => None,
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Platform::Linux => "Linux",
            Platform::Windows => "Windows",
            Platform::Mac => "macOS",
        })
    }
}
