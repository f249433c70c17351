use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// The most cells along either side of a map.
pub const MAX_SIDE: i32 = 4096;

/// A cell or a direction: x to the right, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i32; 2]", into = "[i32; 2]")]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    pub const ZERO: Pos = Pos::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Pos {
        Pos { x, y }
    }

    pub fn distance_squared(self, other: Pos) -> i64 {
        let (dx, dy) = (i64::from(self.x - other.x), i64::from(self.y - other.y));
        dx * dx + dy * dy
    }

    /// The length of a straight line.
    pub fn distance(self, other: Pos) -> f64 {
        (self.distance_squared(other) as f64).sqrt()
    }

    /// The radius of the smallest square around `self` that holds `other`.
    pub fn square_distance(self, other: Pos) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Whether `other` lies in the disc that sight of this radius covers.
    pub fn within(self, other: Pos, radius: i32) -> bool {
        let radius = i64::from(radius);
        self.distance_squared(other) <= radius * radius + radius
    }

    pub fn is_diagonal(self) -> bool {
        self.x != 0 && self.y != 0
    }

    pub(super) fn dot(self, other: Pos) -> i32 {
        self.x * other.x + self.y * other.y
    }

    pub fn signum(self) -> Pos {
        Pos::new(self.x.signum(), self.y.signum())
    }
}

/// Reading order.
impl Ord for Pos {
    fn cmp(&self, other: &Pos) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Pos) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Pos {
    type Output = Pos;
    fn add(self, other: Pos) -> Pos {
        Pos::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pos {
    type Output = Pos;
    fn sub(self, other: Pos) -> Pos {
        Pos::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Pos {
    type Output = Pos;
    fn mul(self, factor: i32) -> Pos {
        Pos::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Pos {
    type Output = Pos;
    fn neg(self) -> Pos {
        self * -1
    }
}

/// A position from a file is bounded, so that no sum of positions can overflow.
impl TryFrom<[i32; 2]> for Pos {
    type Error = &'static str;
    fn try_from([x, y]: [i32; 2]) -> Result<Pos, &'static str> {
        (x.unsigned_abs().max(y.unsigned_abs()) <= 1 << 24)
            .then_some(Pos::new(x, y))
            .ok_or("a position is out of range")
    }
}

impl From<Pos> for [i32; 2] {
    fn from(pos: Pos) -> [i32; 2] {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The extent of a map, whose cells are stored row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Size {
        Size { width, height }
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn contains(self, at: Pos) -> bool {
        (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32
    }

    /// Where a cell on the map is stored.
    pub fn index(self, at: Pos) -> usize {
        debug_assert!(self.contains(at));
        (at.y * self.width + at.x) as usize
    }

    pub fn pos(self, index: usize) -> Pos {
        Pos::new(index as i32 % self.width, index as i32 / self.width)
    }

    pub fn centre(self) -> Pos {
        Pos::new(self.width / 2, self.height / 2)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }
}

/// Which steps a game allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Movement {
    Four,
    #[default]
    Eight,
}

impl Movement {
    /// The straight steps, then any diagonal ones. Ties everywhere break in this order.
    pub const fn directions(self) -> &'static [Pos] {
        const ALL: [Pos; 8] = [
            Pos::new(1, 0),
            Pos::new(0, 1),
            Pos::new(-1, 0),
            Pos::new(0, -1),
            Pos::new(1, 1),
            Pos::new(-1, 1),
            Pos::new(-1, -1),
            Pos::new(1, -1),
        ];
        match self {
            Movement::Four => ALL.split_at(4).0,
            Movement::Eight => &ALL,
        }
    }

    pub fn allows(self, step: Pos) -> bool {
        step.square_distance(Pos::ZERO) == 1 && (self == Movement::Eight || !step.is_diagonal())
    }
}
