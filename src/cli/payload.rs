//! Where an exported program keeps its bundle.
//!
//! The bundle follows the engine in the file, and a label among the engine's constants says where. So a program that is
//! signed afterwards still finds it, one that is cut short knows so, and plain wyrmind reads no file to learn that it has none.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::diagnostic::Diagnostic;

/// A mark, the bundle's start and end in hexadecimal, and the engine's version.
static LABEL: &str =
    concat!("wyrmind:bundle-label/", "0000000000000000", "0000000000000000", env!("CARGO_PKG_VERSION"), "/");
const MARK_BYTES: usize = 21;
const DIGITS: usize = 16;

pub struct PayloadLabel {
    /// Where its numbers are in the file.
    at: usize,
    /// It is empty in plain wyrmind.
    pub bundle: Range<usize>,
    pub engine: String,
}

impl PayloadLabel {
    /// The label in a program's file, if that is a wyrmind.
    pub fn find(program: &[u8]) -> Option<PayloadLabel> {
        let mark = &own_label()[..MARK_BYTES];
        let at = program.windows(MARK_BYTES).position(|it| it[0] == mark[0] && it == mark)? + MARK_BYTES;
        let number =
            |at: usize| usize::from_str_radix(str::from_utf8(program.get(at..at + DIGITS)?).ok()?, 16).ok();
        let bundle = number(at)?..number(at + DIGITS)?;
        let engine = program[at + 2 * DIGITS..].iter().take(40).take_while(|&&byte| byte != b'/');
        Some(PayloadLabel { at, bundle, engine: engine.map(|&byte| char::from(byte)).collect() })
    }

    /// Whether it is among the program's first so many bytes.
    pub fn is_within(&self, bytes: usize) -> bool {
        self.at + 2 * DIGITS <= bytes
    }

    /// Puts a bundle at the end of the program that this label is in.
    pub fn append(&self, program: &mut Vec<u8>, bundle: &[u8]) {
        let numbers = format!("{:016x}{:016x}", program.len(), program.len() + bundle.len());
        program[self.at..][..2 * DIGITS].copy_from_slice(numbers.as_bytes());
        program.extend(bundle);
    }
}

/// The running program's bundle, if it is an exported game.
pub fn own_bundle() -> Option<Result<Vec<u8>, Diagnostic>> {
    let place = PayloadLabel::find(own_label())?.bundle;
    let read = || -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(std::env::current_exe()?)?, vec![]);
        file.seek(SeekFrom::Start(place.start as u64))?;
        file.take(place.len() as u64).read_to_end(&mut bytes).map(|_| bytes)
    };
    let unreadable = |error| Diagnostic::new(format!("this program cannot read its own file: {error}"));
    (!place.is_empty()).then(|| read().map_err(unreadable))
}

/// The compiler must neither assume the numbers nor make a second copy of the mark.
fn own_label() -> &'static [u8] {
    black_box(LABEL).as_bytes()
}
