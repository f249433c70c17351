//! A PNG. Loading checks its size and its checksums, and its pixels are decoded only when they are needed.

use std::hash::{Hash, Hasher};
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use png::{DecodingError, Transformations};
use xxhash_rust::xxh3::xxh3_64;

use crate::diagnostic::Diagnostic;
use crate::grid::Size;

pub const MAX_IMAGE_BYTES: u64 = 8 << 20;
pub const MAX_IMAGE_SIDE: i32 = 8192;
const MAX_PIXELS: u64 = 4096 * 4096;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const CLEAR: [u8; 4] = [0; 4];
const EXPORT: &str = "export it again as a PNG from your paint program";

/// The bytes of a file that should be a PNG.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PngFile {
    pub digest: u64,
    pub bytes: Arc<[u8]>,
}

impl Hash for PngFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest);
    }
}

impl PngFile {
    pub fn new(bytes: &[u8]) -> PngFile {
        PngFile { digest: xxh3_64(bytes), bytes: bytes.into() }
    }
}

#[derive(Debug)]
pub struct Image {
    pub size: Size,
    /// Differs whenever the pixels do.
    pub digest: u64,
    /// Its path, as the user would type it.
    pub shown: String,
    file: PngFile,
    is_font: bool,
    is_grey: OnceLock<bool>,
    pixels: OnceLock<Vec<[u8; 4]>>,
}

impl Image {
    pub fn new(file: PngFile, shown: String) -> Result<Image, Diagnostic> {
        let size = measure(&file.bytes).map_err(|problem| problem.prefix(&format!("{shown} ")))?;
        let (is_grey, pixels) = Default::default();
        Ok(Image { size, digest: file.digest, shown, file, is_font: false, is_grey, pixels })
    }

    /// The same file, but with a clear background even if it was saved with a solid one.
    pub(super) fn as_font(&self) -> Image {
        let (file, shown, (is_grey, pixels)) = (self.file.clone(), self.shown.clone(), Default::default());
        Image { size: self.size, digest: !file.digest, shown, file, is_font: true, is_grey, pixels }
    }

    /// Red, green, blue and alpha, in reading order. Pure magenta is clear, and all that is clear is black.
    /// An image that fails [`Image::verify`] is a chequerboard, so that what it stands for can still be seen.
    pub fn pixels(&self) -> &[u8] {
        let square = |index: usize| {
            let (x, y) = (index % self.size.width as usize, index / self.size.width as usize);
            if (x / 4 + y / 4) % 2 == 0 { [0xff, 0x40, 0xc0, 0xff] } else { [0, 0, 0, 0xff] }
        };
        let decode = || self.decode().unwrap_or_else(|_| (0..self.size.area()).map(square).collect());
        self.pixels.get_or_init(decode).as_flattened()
    }

    /// Decodes all of it, which finds the damage that checksums do not.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        let result = self.all_pixels(|_| true).map(drop);
        result.map_err(|error| damaged(error).prefix(&format!("{} ", self.shown)))
    }

    /// Whether it has nothing but greys. Most images show a colour within their first rows, and no more are read.
    #[inline]
    pub fn is_grey(&self) -> bool {
        let is_grey = |[red, green, blue, _]: [u8; 4]| red == green && green == blue;
        let cannot_be_coloured =
            || reader(&self.file.bytes).is_ok_and(|it| it.output_color_type().0.samples() < 3);
        *self.is_grey.get_or_init(|| cannot_be_coloured() || self.all_pixels(is_grey).unwrap_or(false))
    }

    fn all_pixels(&self, holds: impl Fn([u8; 4]) -> bool) -> Result<bool, DecodingError> {
        let mut reader = reader(&self.file.bytes)?;
        let samples = reader.output_color_type().0.samples();
        while let Some(row) = reader.next_row()? {
            if !row.data().chunks_exact(samples).map(rgba).all(&holds) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn decode(&self) -> Result<Vec<[u8; 4]>, DecodingError> {
        let mut reader = reader(&self.file.bytes)?;
        let samples = reader.output_color_type().0.samples();
        let mut bytes = vec![0; self.size.area() * samples];
        reader.next_frame(&mut bytes)?;
        let mut pixels: Vec<[u8; 4]> = bytes.chunks_exact(samples).map(rgba).collect();
        if self.is_font && pixels.iter().all(|pixel| pixel[3] == 0xff) {
            clear_background(&mut pixels);
        }
        Ok(pixels)
    }
}

/// Whether a name ends as a picture's does that is not a PNG.
pub fn is_other_image(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_lowercase());
    ["jpg", "jpeg", "gif", "bmp", "webp", "tga", "tif", "tiff"].contains(&&*ending)
}

/// A font's first character is blank, so its corner has the background's colour.
fn clear_background(pixels: &mut [[u8; 4]]) {
    let background = pixels[0];
    let is_grey_on_black = background[0] == 0 && pixels.iter().all(|it| it[0] == it[1] && it[1] == it[2]);
    for pixel in pixels {
        if *pixel == background {
            *pixel = CLEAR;
        } else if is_grey_on_black {
            *pixel = [0xff, 0xff, 0xff, pixel[0]];
        }
    }
}

#[inline]
fn rgba(samples: &[u8]) -> [u8; 4] {
    let pixel = match *samples {
        [grey] => [grey, grey, grey, 0xff],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, 0xff],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => CLEAR,
    };
    if matches!(pixel, [.., 0] | [0xff, 0, 0xff, _]) { CLEAR } else { pixel }
}

fn decoder(bytes: &[u8]) -> png::Decoder<Cursor<&[u8]>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    // These are compressed too, and could unpack to any size.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn reader(bytes: &[u8]) -> Result<png::Reader<Cursor<&[u8]>>, DecodingError> {
    decoder(bytes).read_info()
}

/// The size of a PNG that is whole and within the limits. A problem's message goes after the file's name.
fn measure(bytes: &[u8]) -> Result<Size, Diagnostic> {
    if bytes.len() as u64 > MAX_IMAGE_BYTES {
        let what = format!("is over the limit of {} MB", MAX_IMAGE_BYTES >> 20);
        return Err(Diagnostic::new(what).help("make it smaller, or split it"));
    }
    let packed = check_chunks(bytes.strip_prefix(SIGNATURE).ok_or_else(|| not_a_png(bytes))?)?;
    let (width, height) = decoder(bytes).read_header_info().map_err(damaged)?.size();
    if width.max(height) > MAX_IMAGE_SIDE as u32 || u64::from(width) * u64::from(height) > MAX_PIXELS {
        let side = MAX_PIXELS.isqrt();
        return Err(Diagnostic::new(format!(
            "has {width}x{height} pixels, and the limit is {MAX_IMAGE_SIDE} for each side and {side}x{side} in total"
        ))
        .help("make it smaller, or split it"));
    }
    // A pixel takes 8 bytes at most, even with no compression.
    if packed as u64 > (u64::from(width) * 10 + 32) * u64::from(height) + 1024 {
        return Err(damaged(format!("it holds far more data than its {width}x{height} pixels could need")));
    }
    Ok(Size::new(width as i32, height as i32))
}

/// Gives the bytes that its packed pixels take. The decoder would find the same faults, but only by unpacking those.
fn check_chunks(mut rest: &[u8]) -> Result<usize, Diagnostic> {
    let cut_short = || Diagnostic::new("is incomplete").help("save or copy it again");
    let mut packed = 0;
    loop {
        let (length, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let length = (u32::from_be_bytes(*length) as usize).saturating_add(4);
        let (chunk, after) = body.split_at_checked(length).ok_or_else(cut_short)?;
        let (sum, after) = after.split_first_chunk().ok_or_else(cut_short)?;
        // A chunk with a small first letter is not needed to show the image, and other programs overlook its sum too.
        if chunk[0].is_ascii_uppercase() {
            let mut found = flate2::Crc::new();
            found.update(chunk);
            if found.sum() != u32::from_be_bytes(*sum) {
                return Err(damaged("a checksum is wrong"));
            }
        }
        let (kind, data) = chunk.split_at(4);
        match kind {
            b"IDAT" => packed += data.len(),
            b"IEND" if packed > 0 => return Ok(packed),
            b"IEND" => return Err(damaged("it has no pixels")),
            // The decoder would panic.
            b"PLTE" if data.len() % 3 != 0 || data.len() > 3 * 256 => {
                return Err(damaged("its palette has the wrong length"));
            }
            _ => {}
        }
        rest = after;
    }
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("is damaged: {}", cause.to_string().trim_end_matches('.'))).help(EXPORT)
}

fn not_a_png(bytes: &[u8]) -> Diagnostic {
    let renamed = |format: &str| {
        (format!("is a {format}, not a PNG"), "renaming the file is not enough: export it as a PNG")
    };
    let (what, fix) = match bytes {
        [] => ("is empty".into(), "save or copy it again"),
        _ if SIGNATURE.starts_with(bytes) => ("is incomplete".into(), "save or copy it again"),
        [0xff, 0xd8, 0xff, ..] => renamed("JPEG"),
        [b'G', b'I', b'F', b'8', ..] => renamed("GIF"),
        [b'B', b'M', ..] => renamed("BMP"),
        [b'R', b'I', b'F', b'F', ..] => renamed("WebP"),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            ("is a Git LFS pointer, not a PNG".into(), "run `git lfs pull`")
        }
        [0x89, b'P', b'N', b'G', ..] => (
            "has had its line endings changed".into(),
            "copy it again as binary; for git, put `*.png binary` in .gitattributes",
        ),
        _ => ("is not a PNG".into(), EXPORT),
    };
    Diagnostic::new(what).help(fix)
}
