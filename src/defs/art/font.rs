//! A sheet of the 256 characters of code page 437, with which glyphs are drawn.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use yore::code_pages::CP437G;

use super::{Cells, Image, MAX_IMAGE_BYTES, PngFile, Sheet, SheetCell, Sprite};
use crate::diagnostic::{Diagnostic, cannot_read};

/// A font has this many columns, and as many rows.
const SIDE: i32 = 16;
/// In pixels. A smaller character cannot be read, so the image is something else.
const MIN_CHARACTER: u16 = 2;

#[derive(Clone, Debug)]
pub struct Font(Sheet);

impl Font {
    /// The size of its cells follows from the image's, unless the sheet declares it.
    pub fn new(sheet: &Sheet) -> Result<Font, Diagnostic> {
        let (image, size) = (&sheet.image, sheet.image.size);
        let fix = "a font has 16 rows of 16 characters, in the order of code page 437";
        let cells = match sheet.cells.filter(|_| sheet.is_cut) {
            Some(cells) if cells.total() >= (SIDE * SIDE) as u32 => cells,
            Some(cells) => {
                let what = format!("{} has only {} cells, so it is not a font", image.shown, cells.total());
                return Err(Diagnostic::new(what).help(fix));
            }
            None if size.width % SIDE == 0 && size.height % SIDE == 0 => {
                Cells::new(image, [size.width, size.height].map(|side| (side / SIDE) as u16), 0, 0)?
            }
            None => {
                let (shown, width, height) = (&image.shown, size.width, size.height);
                let what = format!("{shown} has {width}x{height} pixels, which do not divide by {SIDE}");
                return Err(Diagnostic::new(what).help(fix));
            }
        };
        if cells.size.iter().any(|&side| side < MIN_CHARACTER) {
            let ([across, down], shown) = (cells.size, &image.shown);
            let what =
                format!("{shown} would have characters of {across}x{down} pixels, so it is not a font");
            return Err(Diagnostic::new(what).help(fix));
        }
        let (image, tint) = (Arc::new(image.as_font()), sheet.tint.or(Some(true)));
        Ok(Font(Sheet { image, cells: Some(cells), is_cut: true, tint, rotate: sheet.rotate }))
    }

    /// Reads a font that is in no pack. [`Art`](super::Art) does not have its image, so use [`Font::image`].
    pub fn open(path: &Path) -> Result<Font, Diagnostic> {
        let mut bytes = vec![];
        let read = File::open(path).and_then(|file| file.take(MAX_IMAGE_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(cannot_read(path))?;
        let image = Image::new(PngFile::new(&bytes), path.display().to_string())?;
        image.verify()?;
        Font::new(&Sheet::new(Arc::new(image)))
    }

    pub fn sheet(&self) -> &Sheet {
        &self.0
    }

    pub fn image(&self) -> &Arc<Image> {
        &self.0.image
    }

    /// There is none for a character that code page 437 does not have.
    pub fn sprite(&self, glyph: char) -> Option<Sprite> {
        let index = CP437G.encode_char(glyph)?;
        self.0.cut(SheetCell::Index(index.into()), self.0.tint == Some(true), false)
    }
}
