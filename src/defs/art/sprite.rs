//! A sprite as packs name it, and as a front end draws it.

use std::borrow::Cow;
use std::fmt;

use crate::defs::Name;
use crate::diagnostic::Diagnostic;

/// A rectangle of an image, in pixels, and how to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// The image's digest. So two sprites that are equal look the same, also across a reload.
    pub image: u64,
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
    /// Whether it is multiplied by the colour of what it shows.
    pub is_tinted: bool,
    /// Whether it is drawn facing up, and is to be turned to a thing's `facing`.
    pub rotates: bool,
}

/// A sprite as the state keeps it. It outlasts changes to its image, and the image itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteName {
    pub image: Name,
    pub cell: SheetCell,
    /// In place of the sheet's.
    pub tint: Option<bool>,
    pub rotate: Option<bool>,
}

/// Which part of an image a sprite is. All count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetCell {
    Whole,
    /// In reading order.
    Index(u32),
    /// A column and a row.
    At(u32, u32),
}

impl SheetCell {
    /// The image and the cell in `tiles#3,2`.
    pub fn split(text: &str) -> Result<(&str, SheetCell), Diagnostic> {
        let Some((image, cell)) = text.rsplit_once('#') else { return Ok((text, SheetCell::Whole)) };
        let number = |text: &str| text.trim().parse().ok();
        let read = match cell.split_once(',') {
            Some((column, row)) => number(column).zip(number(row)).map(|(x, y)| SheetCell::At(x, y)),
            None => number(cell).map(SheetCell::Index),
        };
        read.map(|cell| (image, cell)).ok_or_else(|| {
            Diagnostic::new(format!("`#{cell}` is not a cell of a sheet"))
                .help("write its number, as in `#17`, or its column and row, as in `#3,2`; all count from 0")
        })
    }
}

impl fmt::Display for SheetCell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SheetCell::Whole => Ok(()),
            SheetCell::Index(index) => write!(f, "#{index}"),
            SheetCell::At(column, row) => write!(f, "#{column},{row}"),
        }
    }
}

impl fmt::Display for SpriteName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.image, self.cell)
    }
}

/// An image's name or id, without the `art/` and the `.png` that it may be written with.
pub fn image_name(written: &str) -> Cow<'_, str> {
    if written.contains('\\') {
        return image_name(&written.replace('\\', "/")).into_owned().into();
    }
    let written = written.trim();
    let stem = written.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("png"));
    let name = stem.map_or(written, |(stem, _)| stem);
    let (pack, path) = name.split_at(name.find(':').map_or(0, |colon| colon + 1));
    match path.trim_start_matches("./").split_once('/') {
        Some((folder, rest)) if folder.eq_ignore_ascii_case("art") && pack.is_empty() => rest.into(),
        Some((folder, rest)) if folder.eq_ignore_ascii_case("art") => format!("{pack}{rest}").into(),
        _ => name.into(),
    }
}
