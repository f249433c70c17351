//! Steps by number, in the order of `Movement::directions`, and sets of them as the bits of a byte.

use std::f64::consts::SQRT_2;
use std::sync::LazyLock;

use super::bit_grid::Ones;
use super::{Movement, Pos, Size};

pub const EAST: usize = 0;
pub const SOUTH: usize = 1;
pub const WEST: usize = 2;
pub const NORTH: usize = 3;
pub const SOUTH_EAST: usize = 4;
pub const SOUTH_WEST: usize = 5;
pub const NORTH_WEST: usize = 6;
pub const NORTH_EAST: usize = 7;
/// Stands for the step that led to a search's first cell.
pub const START: usize = 8;

pub const STRAIGHT: u8 = 0x0f;

#[inline]
pub const fn offset(step: usize) -> Pos {
    Movement::Eight.directions()[step]
}

/// The step with this offset. Standing still counts as east.
#[inline]
pub fn of(offset: Pos) -> usize {
    const BY_ROW: [[usize; 3]; 3] =
        [[NORTH_WEST, NORTH, NORTH_EAST], [WEST, EAST, EAST], [SOUTH_WEST, SOUTH, SOUTH_EAST]];
    BY_ROW[(offset.y + 1) as usize][(offset.x + 1) as usize]
}

#[inline]
pub fn length(step: usize) -> f64 {
    [1.0, SQRT_2][step / 4]
}

#[inline]
pub fn each(steps: u8) -> impl Iterator<Item = usize> {
    Ones(steps.into()).map(|step| step & 7)
}

#[inline]
pub fn allowed(movement: Movement) -> u8 {
    if movement == Movement::Four { STRAIGHT } else { u8::MAX }
}

/// How far a step moves a cell's index.
#[inline]
pub fn stride(step: usize, size: Size) -> isize {
    (offset(step).y * size.width + offset(step).x) as isize
}

/// The straight steps that make up a step. For a straight one, both are itself.
#[inline]
pub fn parts(step: usize) -> [usize; 2] {
    [step % 4, (step + step / 4) % 4]
}

/// The neighbours that must be open for a step to be taken.
#[inline]
pub fn needs(step: usize) -> u8 {
    parts(step).iter().fold(1 << step, |steps, part| steps | 1 << part)
}

/// The diagonal steps that have both their sides among `steps`.
#[inline]
pub const fn between(steps: u8) -> u8 {
    let straight = steps & STRAIGHT;
    (straight & (straight >> 1 | straight << 3)) << 4
}

/// The straight and the diagonal steps of a shortest path across open ground.
#[inline]
pub fn count(movement: Movement, from: Pos, to: Pos) -> (i32, i32) {
    let (dx, dy) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    if movement == Movement::Four { (dx + dy, 0) } else { ((dx - dy).abs(), dx.min(dy)) }
}

/// The shortest path across open ground that a search prefers, as two steps and how often each is taken.
#[inline]
pub fn legs(movement: Movement, from: Pos, to: Pos) -> [(Pos, i32); 2] {
    let gap = to - from;
    let first = match movement {
        Movement::Four => (Pos::new(0, gap.y.signum()), gap.y.abs()),
        Movement::Eight => (gap.signum(), gap.x.abs().min(gap.y.abs())),
    };
    let rest = gap - first.0 * first.1;
    [first, (rest.signum(), rest.square_distance(Pos::ZERO))]
}

/// The steps worth trying next, by the last step and the open neighbours of the cell that it reached.
pub type Onward = [[u8; 256]; START + 1];

/// Where all cells cost the same, most shortest paths are reorderings of each other. It is enough to
/// follow those that take diagonal steps (with four directions, vertical ones) as early as they can.
pub fn onward(movement: Movement) -> &'static Onward {
    static TABLES: LazyLock<[Onward; 2]> = LazyLock::new(|| {
        [Movement::Four, Movement::Eight].map(|movement| {
            std::array::from_fn(|last| {
                std::array::from_fn(|around| {
                    let around = around as u8;
                    preferred(movement, last, around) & exits(around) & allowed(movement)
                })
            })
        })
    });
    &TABLES[usize::from(movement == Movement::Eight)]
}

/// The legal steps from a cell with these open neighbours.
#[inline]
pub fn exits(around: u8) -> u8 {
    around & (STRAIGHT | between(around))
}

/// The turns that a straight path could not have made a step earlier, because a wall ends here.
#[inline]
pub fn forced(last: usize, around: u8) -> u8 {
    let turn =
        |side: usize, behind: usize| (around >> (side % 4) & !around >> (4 + behind % 4) & 1) << (side % 4);
    turn(last + 1, last + 1) | turn(last + 3, last + 2)
}

fn preferred(movement: Movement, last: usize, around: u8) -> u8 {
    match (last, movement) {
        (START, _) => u8::MAX,
        (SOUTH | NORTH, Movement::Four) => 1 << last | 1 << EAST | 1 << WEST,
        (EAST..=NORTH, _) => {
            let straight = 1 << last | forced(last, around);
            straight | between(straight)
        }
        _ => needs(last),
    }
}
