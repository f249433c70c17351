//! How an image is cut into cells, and how its sprites are drawn.

use std::sync::Arc;

use super::{Image, SheetCell, Sprite, SpriteName};
use crate::defs::Name;
use crate::diagnostic::Diagnostic;

/// An image, with what `sheets:` says about it.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub image: Arc<Image>,
    /// Without any, it can only be used whole.
    pub cells: Option<Cells>,
    /// Whether its cells were declared. Then it is never meant to be used whole.
    pub is_cut: bool,
    /// Without a value, a grey image is tinted.
    pub tint: Option<bool>,
    pub rotate: bool,
}

/// The cells of a sheet. Each pair is across, then down.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    /// In pixels, as the margin and the spacing are.
    pub size: [u16; 2],
    pub count: [u16; 2],
    margin: u16,
    spacing: u16,
}

impl Cells {
    pub const USUAL_SIZE: [u16; 2] = [16, 16];

    /// Fails if cells of this size do not fill the image.
    pub fn new(image: &Image, size: [u16; 2], margin: u16, spacing: u16) -> Result<Cells, Diagnostic> {
        let count = |length: i32, cell: u16| {
            let (margin, spacing) = (i32::from(margin), i32::from(spacing));
            let step = i32::from(cell) + spacing;
            // Tools differ in what they leave after the last cell.
            let spans = [margin, margin + spacing, 0, spacing].map(|after| length - margin - after + spacing);
            spans.into_iter().find(|&span| span > 0 && span % step == 0).map(|span| (span / step) as u16)
        };
        let (width, height) = (image.size.width, image.size.height);
        let count = count(width, size[0]).zip(count(height, size[1]));
        count.map(|count| Cells { size, count: count.into(), margin, spacing }).ok_or_else(|| {
            let gaps = match (margin, spacing) {
                (0, 0) => String::new(),
                _ => format!(" with a margin of {margin} and a spacing of {spacing}"),
            };
            let [across, down] = size;
            Diagnostic::new(format!(
                "{} has {width}x{height} pixels, which do not divide into cells of {across}x{down}{gaps}",
                image.shown
            ))
        })
    }

    pub fn total(&self) -> u32 {
        u32::from(self.count[0]) * u32::from(self.count[1])
    }

    /// The top left pixel of a cell that is on the sheet.
    #[inline]
    fn corner(&self, cell: SheetCell) -> Option<[u16; 2]> {
        let [columns, rows] = self.count.map(u32::from);
        let at = match cell {
            SheetCell::Whole => return None,
            SheetCell::Index(index) => [index % columns, index / columns],
            SheetCell::At(column, row) => [column, row],
        };
        let pixel = |axis: usize| self.margin + at[axis] as u16 * (self.size[axis] + self.spacing);
        (at[0] < columns && at[1] < rows).then(|| [pixel(0), pixel(1)])
    }
}

impl Sheet {
    /// An image about which nothing is declared.
    pub fn new(image: Arc<Image>) -> Sheet {
        let cells = Cells::new(&image, Cells::USUAL_SIZE, 0, 0).ok();
        Sheet { image, cells, is_cut: false, tint: None, rotate: false }
    }

    #[inline]
    pub(super) fn sprite(&self, name: SpriteName) -> Option<Sprite> {
        let is_tinted = name.tint.or(self.tint).unwrap_or_else(|| self.image.is_grey());
        self.cut(name.cell, is_tinted, name.rotate.unwrap_or(self.rotate))
    }

    #[inline]
    pub(super) fn cut(&self, cell: SheetCell, is_tinted: bool, rotates: bool) -> Option<Sprite> {
        let ([x, y], [width, height]) = match cell {
            SheetCell::Whole => ([0, 0], [self.image.size.width as u16, self.image.size.height as u16]),
            cell => (self.cells?.corner(cell)?, self.cells?.size),
        };
        Some(Sprite { image: self.image.digest, x, y, width, height, is_tinted, rotates })
    }

    /// Says why a cell cannot be used, if it cannot.
    pub fn check(&self, id: Name, cell: SheetCell) -> Result<(), Diagnostic> {
        let name = id.bare();
        let declare =
            || format!("give the size of its cells, as in `sheets: {{ {name}: {{ cell: [8, 12] }} }}`");
        match (cell, self.cells) {
            (SheetCell::Whole, Some(cells)) if self.is_cut && cells.total() > 1 => Err(Diagnostic::new(
                format!("`{name}` is a sheet of {} cells, so you must choose one", cells.total()),
            )
            .help(format!("write `{name}#0` for the first, with no space before the `#`"))),
            (SheetCell::Whole, _) => Ok(()),
            (_, None) => {
                Cells::new(&self.image, Cells::USUAL_SIZE, 0, 0).map(drop).map_err(|it| it.help(declare()))
            }
            (_, Some(cells)) if cells.corner(cell).is_some() => Ok(()),
            (_, Some(cells @ Cells { size: [width, height], count: [columns, rows], .. })) => {
                let problem = Diagnostic::new(format!(
                    "`{name}{cell}` is outside the sheet, which has {columns}x{rows} cells of {width}x{height} pixels"
                ));
                let (index, column, row) = (cells.total() - 1, columns - 1, rows - 1);
                let last = format!("cells count from 0, so the last is `#{index}` or `#{column},{row}`");
                Err(problem.help(if self.is_cut { last } else { format!("{last}; or {}", declare()) }))
            }
        }
    }
}
