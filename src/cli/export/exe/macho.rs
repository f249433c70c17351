//! Keeps a macOS program valid when data is added to it.
//!
//! Apple silicon runs nothing whose signature does not fit, and `codesign` refuses a file with bytes outside its segments.
//! So the last segment grows to hold the data, and the file is signed again, ad hoc, as a linker signs it.

use sha2::{Digest, Sha256};

const HEADER_BYTES: usize = 32;
const LC_SYMTAB: u32 = 0x2;
const LC_SEGMENT_64: u32 = 0x19;
const LC_CODE_SIGNATURE: u32 = 0x1d;
/// A signature has a hash for each of these.
const PAGE: usize = 1 << 12;
const MEMORY_PAGE: usize = 1 << 14;
const HASH_BYTES: usize = 32;
/// A signature is an index of one blob, and then that blob: the code directory, its name and its hashes.
const INDEX_BYTES: usize = 20;
const DIRECTORY_BYTES: usize = 88;

/// Where a program's load commands are, and what they say.
pub struct MachO {
    /// `__TEXT`'s offset and size in the file.
    text: [u64; 2],
    /// `__LINKEDIT`'s command, and its offset in the file.
    last_segment: (usize, usize),
    /// The symbol table's command, and the offset of its strings, which come last in that segment.
    strings: (usize, usize),
    /// Programs for Intel need none.
    signature: Option<usize>,
    unsigned_bytes: usize,
}

impl MachO {
    pub fn read(program: &[u8]) -> Option<MachO> {
        let word = |at: usize| Some(u32::from_le_bytes(*program.get(at..)?.first_chunk()?));
        let long = |at: usize| Some(u64::from_le_bytes(*program.get(at..)?.first_chunk()?));
        let (mut text, mut last_segment, mut strings, mut signature) = (None, None, None, None);
        let (mut at, mut unsigned_bytes) = (HEADER_BYTES, program.len());
        for _ in 0..word(16)? {
            let size = word(at + 4).filter(|&size| size >= 8)? as usize;
            match (word(at)?, &program.get(at..at + size)?[8..]) {
                (LC_SEGMENT_64, name) if name.starts_with(b"__TEXT\0") => {
                    text = Some([long(at + 40)?, long(at + 48)?]);
                }
                (LC_SEGMENT_64, name) if name.starts_with(b"__LINKEDIT\0") && size >= 56 => {
                    last_segment = Some((at, long(at + 40)? as usize));
                }
                (LC_SYMTAB, _) if size >= 24 => strings = Some((at, word(at + 16)? as usize)),
                (LC_CODE_SIGNATURE, _) if size >= 16 => {
                    (signature, unsigned_bytes) = (Some(at), word(at + 8)? as usize);
                }
                _ => {}
            }
            at += size;
        }
        let (last_segment, strings) = (last_segment?, strings?);
        [at, last_segment.1, strings.1, unsigned_bytes, program.len()].is_sorted().then_some(MachO {
            text: text?,
            last_segment,
            strings,
            signature,
            unsigned_bytes,
        })
    }

    /// How much of the file comes before its signature.
    pub fn unsigned_bytes(&self) -> usize {
        self.unsigned_bytes
    }

    /// Finishes a program that has lost its signature, and has had data appended.
    pub fn seal(&self, program: &mut Vec<u8>, name: &str) {
        let signed = program.len().next_multiple_of(16);
        program.resize(signed, 0);
        let hashes_at = (INDEX_BYTES + DIRECTORY_BYTES + name.len() + 1).next_multiple_of(16);
        let signature_bytes = self.signature.map_or(0, |_| hashes_at + signed.div_ceil(PAGE) * HASH_BYTES);

        let mut put = |at: usize, bytes: &[u8]| program[at..][..bytes.len()].copy_from_slice(bytes);
        let (command, offset) = self.strings;
        put(command + 20, &((signed - offset) as u32).to_le_bytes());
        let (command, offset) = self.last_segment;
        let segment_bytes = signed + signature_bytes - offset;
        put(command + 32, &(segment_bytes.next_multiple_of(MEMORY_PAGE) as u64).to_le_bytes());
        put(command + 48, &(segment_bytes as u64).to_le_bytes());
        let Some(command) = self.signature else { return };
        put(command + 8, &(signed as u32).to_le_bytes());
        put(command + 12, &(signature_bytes as u32).to_le_bytes());

        let index = [0xfade_0cc0, signature_bytes, 1, 0, INDEX_BYTES];
        let directory = [
            0xfade_0c02,
            signature_bytes - INDEX_BYTES,
            0x2_0400, // the version
            0x2_0002, // ad hoc, and by a linker: so `codesign` may replace it
            hashes_at - INDEX_BYTES,
            DIRECTORY_BYTES, // where the name is
            0,               // hashes of other things than code
            signed.div_ceil(PAGE),
            signed,
        ];
        let mut signature: Vec<u8> =
            index.into_iter().chain(directory).flat_map(|word| (word as u32).to_be_bytes()).collect();
        // Hashes are SHA-256, for no one platform. The fields after that are unused.
        signature.extend([HASH_BYTES as u8, 2, 0, PAGE.ilog2() as u8]);
        signature.extend([0; 24]);
        // The segment that is run, and that this is a main program.
        signature.extend([self.text[0], self.text[1], 1].into_iter().flat_map(u64::to_be_bytes));
        signature.extend(name.as_bytes());
        signature.resize(hashes_at, 0);
        signature.extend(program.chunks(PAGE).flat_map(Sha256::digest));
        program.extend(signature);
    }
}
