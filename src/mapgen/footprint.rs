//! The floor of one room, before it has a place.

use rand::RngExt;
use smallvec::SmallVec;

use super::bits;
use crate::defs::Shape;
use crate::grid::{BitGrid, Pos, Size};
use crate::random::Stream;

/// A set of cells at most 64 wide, as one word a row.
#[derive(Clone)]
pub struct Footprint {
    pub size: Size,
    rows: SmallVec<[u64; 24]>,
}

impl Footprint {
    /// A room of at most this size, which is at least 3 a side.
    pub fn new(shape: Shape, size: Size, stream: &mut Stream) -> Footprint {
        // An odd width gives a diamond its points, and a round room a middle for its doors.
        let across = ((size.width + size.height) / 2 - 1) | 1;
        let radius = across / 2;
        match shape {
            Shape::Rectangle => Footprint::symmetric(size, |_| 0),
            Shape::Diamond => Footprint::symmetric(Size::new(across, across), |y| (y - radius).abs()),
            Shape::Round => Footprint::symmetric(Size::new(across, across), |y| {
                radius - (radius * radius + radius - (y - radius).pow(2)).isqrt()
            }),
            Shape::Irregular => Footprint::irregular(size, stream),
            Shape::Cave => Footprint::cave(size, stream),
        }
    }

    /// Each row is indented as much from both sides.
    fn symmetric(size: Size, indent: impl Fn(i32) -> i32) -> Footprint {
        Footprint {
            size,
            rows: (0..size.height).map(|y| run(indent(y), size.width - 2 * indent(y))).collect(),
        }
    }

    /// A bar across and a bar down, which make an L, a T or a cross, and a block where they meet.
    fn irregular(size: Size, stream: &mut Stream) -> Footprint {
        let mut part = |whole: i32| {
            let length = stream.random_range((whole / 3).max(2)..=(whole * 3 / 5).max(2));
            let start = [0, (whole - length) / 2, whole - length][stream.random_range(0..3u32) as usize];
            start..start + length
        };
        let (across, down) = (part(size.height), part(size.width));
        let row = |y: i32| match across.contains(&y) {
            true => run(0, size.width),
            false if across.contains(&(y - 1)) || across.contains(&(y + 1)) => {
                let bar = run(down.start, down.len() as i32);
                let is_large = size.width.min(size.height) >= 8;
                if is_large { (bar | bar << 1 | bar >> 1) & run(0, size.width) } else { bar }
            }
            false => run(down.start, down.len() as i32),
        };
        Footprint { size, rows: (0..size.height).map(row).collect() }
    }

    /// Smoothed noise in an oval, with a core that keeps it from wasting away.
    fn cave(size: Size, stream: &mut Stream) -> Footprint {
        let (Size { width, height }, mut grid) = (size, bits::noise(size, 0.66, stream));
        for y in 0..height {
            let chord = (height.pow(2) - (2 * y + 1 - height).pow(2)).isqrt() * width / height;
            let indent = (width - chord - 1).max(0) / 2;
            let is_core = (height / 3..height - height / 3).contains(&y);
            let row = &mut grid.row_mut(y)[0];
            *row &= run(indent, width - 2 * indent);
            *row |= if is_core { run(width / 3, width - width / 3 * 2) } else { 0 };
        }
        grid = bits::smoothed(&grid);
        grid.row_mut(size.height / 2)[0] |= run(size.width / 2 - 1, 3);
        bits::drop_pockets(&mut grid, usize::MAX);
        Footprint { size, rows: (0..size.height).map(|y| grid.row(y)[0]).collect() }
    }

    /// With every cell within `reach` of it. Its corner moves by as much up and to the left.
    pub fn grown(&self, reach: i32) -> Footprint {
        let size = Size::new(self.size.width + 2 * reach, self.size.height + 2 * reach);
        let mut rows = SmallVec::from_elem(0, size.height as usize);
        for (y, row) in self.rows.iter().enumerate() {
            let wide = (0..=2 * reach).fold(0, |wide, shift| wide | row << shift);
            rows[y..=y + 2 * reach as usize].iter_mut().for_each(|row| *row |= wide);
        }
        Footprint { size, rows }
    }

    /// Its first cell in reading order.
    pub fn first(&self) -> Pos {
        let y = self.rows.iter().position(|&row| row != 0).unwrap_or(0);
        Pos::new(self.rows[y].trailing_zeros() as i32, y as i32)
    }

    /// Whether, with its corner here, it lies on true cells only.
    pub fn lies_on(&self, grid: &BitGrid, corner: Pos) -> bool {
        self.placed(corner).all(|(at, row)| row & !window(grid, at) == 0)
    }

    /// Whether, with its corner here, it lies on any true cell.
    pub fn meets(&self, grid: &BitGrid, corner: Pos) -> bool {
        self.placed(corner).any(|(at, row)| row & window(grid, at) != 0)
    }

    /// Sets its cells, which must all be on the grid.
    pub fn add_to(&self, grid: &mut BitGrid, corner: Pos) {
        self.stamp(grid, corner, |word, cells| word | cells);
    }

    pub fn take_from(&self, grid: &mut BitGrid, corner: Pos) {
        self.stamp(grid, corner, |word, cells| word & !cells);
    }

    fn stamp(&self, grid: &mut BitGrid, corner: Pos, ink: impl Fn(u64, u64) -> u64) {
        for (at, row) in self.placed(corner) {
            let wide = u128::from(row) << (at.x & 63);
            for (index, cells) in [(at.x >> 6, wide as u64), ((at.x >> 6) + 1, (wide >> 64) as u64)] {
                if let Some(word) = grid.row_mut(at.y).get_mut(index as usize) {
                    *word = ink(*word, cells);
                }
            }
        }
    }

    fn placed(&self, corner: Pos) -> impl Iterator<Item = (Pos, u64)> {
        self.rows.iter().zip(corner.y..).map(move |(&row, y)| (Pos::new(corner.x, y), row))
    }
}

fn run(start: i32, length: i32) -> u64 {
    ((1 << length) - 1) << start
}

/// The 64 cells from this one rightward.
fn window(grid: &BitGrid, at: Pos) -> u64 {
    let word = |index: i32| u128::from(grid.row(at.y).get(index as usize).copied().unwrap_or(0));
    ((word((at.x >> 6) + 1) << 64 | word(at.x >> 6)) >> (at.x & 63)) as u64
}
