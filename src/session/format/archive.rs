//! The wrapping that stored files share: a line that names the format, then compressed MessagePack.

use std::fs;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::diagnostic::Diagnostic;

const MAX_BYTES: u64 = 1 << 30;
const MAX_DEPTH: usize = 128;

/// `noun` is "save", "recording" or "profile".
pub fn encode(noun: &str, format: u32, contents: &impl Serialize) -> Result<Vec<u8>, Diagnostic> {
    let encode = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let heading = format!("wyrmind {noun} {format}\n").into_bytes();
        let mut packer = GzEncoder::new(heading, Compression::fast());
        let mut buffer = BufWriter::with_capacity(1 << 16, &mut packer);
        rmp_serde::encode::write_named(&mut buffer, contents)?;
        buffer.flush()?;
        drop(buffer);
        Ok(packer.finish()?)
    };
    encode().map_err(|error| Diagnostic::new(format!("cannot make the {noun}: {error}")))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = vec![];
    let read = fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    read.map(|_| bytes)
        .map_err(|error| Diagnostic::new(format!("{} cannot be read: {error}", path.display())))
}

/// A file whose checksum is right.
pub struct Archive<'a> {
    path: &'a Path,
    pub format: u32,
    packed: Vec<u8>,
}

impl<'a> Archive<'a> {
    /// `path` is only what to call it.
    pub fn open(bytes: &[u8], path: &'a Path, wanted: &str, newest: u32) -> Result<Archive<'a>, Diagnostic> {
        let wrong = |what: String| Diagnostic::new(format!("{} {what}", path.display()));
        let end = bytes.iter().take(40).position(|&byte| byte == b'\n').unwrap_or(0);
        let heading = String::from_utf8_lossy(&bytes[..end]);
        let format = match heading.split(' ').collect::<Vec<_>>()[..] {
            ["wyrmind", noun, format] if noun == wanted => match format.parse::<u32>() {
                Ok(format) if format > newest => {
                    let what = format!(
                        "is a {noun} of the newer format {format}, but this wyrmind only reads formats up to {newest}"
                    );
                    return Err(wrong(what).help("install a newer wyrmind"));
                }
                Ok(format @ 1..) => format,
                _ => return Err(wrong("is corrupt: its first line is damaged".into())),
            },
            ["wyrmind", noun @ ("save" | "recording" | "profile"), _] => {
                return Err(wrong(format!("is a {noun}, not a {wanted}")));
            }
            _ => return Err(wrong(format!("is not a wyrmind {wanted}, or is cut short or corrupt"))),
        };
        // Reading to the end checks the checksum, before anything is made of the contents.
        let mut packed = vec![];
        let unpacked = GzDecoder::new(&bytes[end + 1..]).take(MAX_BYTES).read_to_end(&mut packed);
        if unpacked.map_err(|error| wrong(format!("is cut short or corrupt: {error}")))? as u64 == MAX_BYTES {
            return Err(wrong(format!("is over the limit of {} MB when it is unpacked", MAX_BYTES >> 20)));
        }
        Ok(Archive { path, format, packed })
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let mut reader = rmp_serde::Deserializer::from_read_ref(&self.packed);
        reader.set_max_depth(MAX_DEPTH);
        T::deserialize(&mut reader)
            .map_err(|error| Diagnostic::new(format!("{} is corrupt: {error}", self.path.display())))
    }
}

/// Declares types that are stored. A field that one does not have is an error, and is never skipped.
macro_rules! stored {
    ($($item:item)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}
pub(super) use stored;
