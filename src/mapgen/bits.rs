//! Work on whole grids, 64 cells at a time.

use rand::Rng;

use crate::grid::{BitGrid, Pos, Regions, Size};
use crate::random::Stream;

/// A grid made word by word, from each word's row and its place in the row.
fn from_words(size: Size, mut word: impl FnMut(i32, usize) -> u64) -> BitGrid {
    let mut grid = BitGrid::new(size);
    for y in 0..size.height {
        let row = grid.row_mut(y);
        row.iter_mut().enumerate().for_each(|(index, slot)| *slot = word(y, index));
        row[row.len() - 1] &= u64::MAX >> (-size.width & 63);
    }
    grid
}

pub fn combine(a: &BitGrid, b: &BitGrid, rule: impl Fn(u64, u64) -> u64) -> BitGrid {
    from_words(a.size(), |y, index| rule(a.row(y)[index], b.row(y)[index]))
}

/// Writes `value` wherever the grid is true, in a list of all its cells.
pub fn paint<T: Copy>(grid: &BitGrid, cells: &mut [T], value: T) {
    for (y, row) in cells.chunks_mut(grid.size().width as usize).enumerate() {
        for (cells, &(mut word)) in row.chunks_mut(64).zip(grid.row(y as i32)) {
            while word != 0 {
                cells[word.trailing_zeros() as usize] = value;
                word &= word - 1;
            }
        }
    }
}

/// Every cell but those on the edge.
pub fn inside(size: Size) -> BitGrid {
    let all = from_words(size, |_, _| u64::MAX);
    by_neighbours(&all, |rows| rows.as_flattened().iter().fold(u64::MAX, |all, word| all & word))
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
    from_words(grid.size(), |y, index| {
        let lined_up = |y: i32| {
            let word = |index: usize| grid.row(y).get(index).copied().unwrap_or(0);
            let here = word(index);
            [here << 1 | word(index.wrapping_sub(1)) >> 63, here, here >> 1 | word(index + 1) << 63]
        };
        rule([lined_up(y - 1), lined_up(y), lined_up(y + 1)])
    })
}

/// Clears each region of fewer cells than `smallest`, except the first of the largest.
pub fn drop_pockets(grid: &mut BitGrid, smallest: usize) {
    let regions = Regions::of_bits(grid);
    let mut areas = vec![];
    for (_, length, region) in regions.runs() {
        areas.resize(areas.len().max(region + 1), 0);
        areas[region] += length;
    }
    let largest = (0..areas.len()).rev().max_by_key(|&region| areas[region]);
    for (first, length, region) in regions.runs() {
        if areas[region] < smallest && Some(region) != largest {
            (0..length as i32).for_each(|x| grid.set(first + Pos::new(x, 0), false));
        }
    }
}
