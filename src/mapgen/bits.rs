//! Work on whole grids, 64 cells at a time.

use std::hint::select_unpredictable;

use rand::Rng;

use crate::grid::{BitGrid, Pos, Regions, Size};
use crate::random::Stream;

/// A grid made word by word, from each word's row and its place in the row.
fn from_words(size: Size, mut word: impl FnMut(i32, usize) -> u64) -> BitGrid {
    let mut grid = BitGrid::new(size);
    for y in 0..size.height {
        let row = grid.row_mut(y);
        row.iter_mut().enumerate().for_each(|(index, slot)| *slot = word(y, index) & on_map(size, index));
    }
    grid
}

/// Writes `value` wherever the grid is true, in a list of all its cells.
pub fn paint<T: Copy>(grid: &BitGrid, cells: &mut [T], value: T) {
    paint_rows(grid, cells, grid.size().width as usize, value);
}

/// The same, where a row starts every `stride` cells.
pub fn paint_rows<T: Copy>(grid: &BitGrid, cells: &mut [T], stride: usize, value: T) {
    for (y, row) in cells.chunks_mut(stride).take(grid.size().height as usize).enumerate() {
        let row = &mut row[..grid.size().width as usize];
        let mut bytes = grid.row(y as i32).iter().flat_map(|word| word.to_le_bytes());
        let (eights, rest) = row.as_chunks_mut::<8>();
        // Choosing for every cell, eight at once, is faster than finding the true ones.
        let choose = |cells: &mut [T], byte: u8| {
            for (cell, bit) in cells.iter_mut().zip([1, 2, 4, 8, 16, 32, 64, 128]) {
                *cell = select_unpredictable(byte & bit != 0, value, *cell);
            }
        };
        eights.iter_mut().zip(&mut bytes).for_each(|(cells, byte)| choose(cells, byte));
        choose(rest, bytes.next().unwrap_or(0));
    }
}

/// The cells of a list whose numbers are true in a table.
pub fn select(size: Size, cells: &[u16], table: &[bool]) -> BitGrid {
    if !table.contains(&true) {
        return BitGrid::new(size);
    }
    from_words(size, |y, index| {
        let row = &cells[size.index(Pos::new(0, y))..][..size.width as usize];
        let bits = row[64 * index..].iter().take(64).enumerate();
        bits.fold(0, |word, (bit, &cell)| word | u64::from(table[usize::from(cell)]) << bit)
    })
}

pub fn of_cells(size: Size, cells: impl IntoIterator<Item = Pos>) -> BitGrid {
    let mut grid = BitGrid::new(size);
    cells.into_iter().for_each(|at| grid.set(at, true));
    grid
}

/// Every cell but those on the edge.
pub fn inside(size: Size) -> BitGrid {
    let mut grid = from_words(size, |y, _| if y == 0 || y == size.height - 1 { 0 } else { u64::MAX });
    for y in 0..size.height {
        grid.set(Pos::new(0, y), false);
        grid.set(Pos::new(size.width - 1, y), false);
    }
    grid
}

/// Each cell is true with this chance, to the nearest 256th.
pub fn noise(size: Size, chance: f64, stream: &mut Stream) -> BitGrid {
    let parts = (chance * 256.0).round() as u32;
    // Each binary digit of the chance, lowest first, halves the way to 1 or to 0.
    let digit =
        |word: u64, place: u32, coins: u64| if parts >> place & 1 == 1 { word | coins } else { word & coins };
    from_words(size, |_, _| match parts {
        256 => u64::MAX,
        _ => (0..8).fold(0, |word, place| digit(word, place, stream.next_u64())),
    })
}

/// The cells that are true or have a true one among their eight neighbours.
pub fn grown(grid: &BitGrid) -> BitGrid {
    by_neighbours(grid, |rows| rows.as_flattened().iter().fold(0, |any, word| any | word))
}

/// The cells with a true one among their four straight neighbours.
pub fn beside(grid: &BitGrid) -> BitGrid {
    by_neighbours(grid, |[above, level, below]| above[1] | level[0] | level[2] | below[1])
}

/// The cells where at least five of the nine around are true.
pub fn smoothed(grid: &BitGrid) -> BitGrid {
    let add = |[a, b, c]: [u64; 3]| (a ^ b ^ c, a & b | c & (a ^ b));
    by_neighbours(grid, |rows| {
        let sums = rows.map(add);
        let (one, two) = add(sums.map(|sum| sum.0));
        let (other_two, four) = add(sums.map(|sum| sum.1));
        four & (one | two | other_two) | one & two & other_two
    })
}

/// `rule` gets three rows of three words, in which each bit's neighbours are lined up with it.
fn by_neighbours(grid: &BitGrid, rule: impl Fn([[u64; 3]; 3]) -> u64) -> BitGrid {
    let (size, mut result) = (grid.size(), BitGrid::new(grid.size()));
    // Going down a column of words, each is lined up once and serves three rows.
    for index in 0..grid.row(0).len() {
        let lined_up = |y: i32| {
            let word = |index: usize| grid.row(y).get(index).copied().unwrap_or(0);
            let here = word(index);
            [here << 1 | word(index.wrapping_sub(1)) >> 63, here, here >> 1 | word(index + 1) << 63]
        };
        let (mut rows, on_map) = ([[0; 3], [0; 3], lined_up(0)], on_map(size, index));
        for y in 0..size.height {
            rows = [rows[1], rows[2], lined_up(y + 1)];
            result.row_mut(y)[index] = rule(rows) & on_map;
        }
    }
    result
}

/// The bits of a row's word that stand for cells.
fn on_map(size: Size, index: usize) -> u64 {
    u64::MAX >> (64 * (index as i32 + 1) - size.width).max(0)
}

/// Clears each region of fewer cells than `smallest`, except the first of the largest.
pub fn drop_pockets(grid: &mut BitGrid, smallest: usize) {
    let regions = Regions::of_bits(grid);
    let mut areas = vec![];
    for (_, length, region) in regions.runs() {
        if region == areas.len() {
            areas.push(0);
        }
        areas[region] += length;
    }
    let largest = (0..areas.len()).rev().max_by_key(|&region| areas[region]);
    for (first, length, region) in regions.runs() {
        if areas[region] < smallest && Some(region) != largest {
            (0..length as i32).for_each(|x| grid.set(first + Pos::new(x, 0), false));
        }
    }
}
