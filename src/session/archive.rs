//! The wrapping that saves and recordings share: a line that names the format, then compressed MessagePack.

use std::fs;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::write_whole;
use crate::diagnostic::Diagnostic;

const MAX_BYTES: u64 = 1 << 30;
const MAX_DEPTH: usize = 128;

pub(super) trait Archive: Serialize + DeserializeOwned {
    /// "save" or "recording".
    const NOUN: &str;
    const FORMAT: u32;

    fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        let encode = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
            let heading = format!("wyrmind {} {}\n", Self::NOUN, Self::FORMAT).into_bytes();
            let mut packer = GzEncoder::new(heading, Compression::fast());
            let mut buffer = BufWriter::with_capacity(1 << 16, &mut packer);
            rmp_serde::encode::write_named(&mut buffer, self)?;
            buffer.flush()?;
            drop(buffer);
            Ok(packer.finish()?)
        };
        write_whole(
            path,
            &encode().map_err(|error| Diagnostic::new(format!("cannot make the {}: {error}", Self::NOUN)))?,
        )
    }

    fn read(path: &Path) -> Result<Self, Diagnostic> {
        let wrong = |what: String| Diagnostic::new(format!("{} {what}", path.display()));
        let mut bytes = vec![];
        let read = fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
        read.map_err(|error| wrong(format!("cannot be read: {error}")))?;
        let end = bytes.iter().take(40).position(|&byte| byte == b'\n').unwrap_or(0);
        let heading = String::from_utf8_lossy(&bytes[..end]);
        match heading.split(' ').collect::<Vec<_>>()[..] {
            ["wyrmind", noun, format] if noun == Self::NOUN => match format.parse::<u32>() {
                Ok(format) if format == Self::FORMAT => {}
                Ok(format) if format > Self::FORMAT => {
                    let what = format!(
                        "is a {noun} of the newer format {format}, and this wyrmind reads format {}",
                        Self::FORMAT
                    );
                    return Err(wrong(what).help("install a newer wyrmind"));
                }
                _ => return Err(wrong("is corrupt: its first line is damaged".into())),
            },
            ["wyrmind", noun @ ("save" | "recording"), _] => {
                return Err(wrong(format!("is a {noun}, not a {}", Self::NOUN)));
            }
            _ => return Err(wrong(format!("is not a wyrmind {}, or is cut short or corrupt", Self::NOUN))),
        }
        // Reading to the end checks the checksum, before anything is made of the contents.
        let mut packed = vec![];
        let unpacked = GzDecoder::new(&bytes[end + 1..]).take(MAX_BYTES).read_to_end(&mut packed);
        if unpacked.map_err(|error| wrong(format!("is cut short or corrupt: {error}")))? as u64 == MAX_BYTES {
            return Err(wrong(format!("is past the limit of {} MB unpacked", MAX_BYTES >> 20)));
        }
        let mut reader = rmp_serde::Deserializer::from_read_ref(&packed);
        reader.set_max_depth(MAX_DEPTH);
        Self::deserialize(&mut reader).map_err(|error| wrong(format!("is corrupt: {error}")))
    }
}
