//! A generator, as a level has chosen and tuned it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Count, Name, VaultPick};
use crate::grid::Size;

/// The fewest cells along either side of a generated level.
pub const MIN_SIDE: i32 = 8;

#[derive(Clone, Debug)]
pub struct Generator {
    pub size: Size,
    pub style: Algorithm,
    pub tiles: Tiles,
    /// The chance that a doorway gets a door.
    pub doors: f64,
    /// Links beyond those that connection needs, for each that it does.
    pub loops: f64,
    pub start: Spot,
    pub stairs: Spot,
    /// How far from the start blockers are kept, while there is room elsewhere.
    pub calm: i32,
    pub vaults: Vec<VaultPick>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tiles {
    pub floor: Name,
    pub wall: Name,
    /// What lies behind the walls.
    pub rock: Name,
    /// The floor of what is dug to join rooms.
    pub path: Name,
    pub door: Name,
    pub stairs: Name,
}

#[derive(Clone, Debug)]
pub enum Algorithm {
    Suites(Suites),
    Rooms(Rooms),
    Caves(Caves),
}

#[derive(Clone, Debug)]
pub struct Suites {
    /// Each with its weight.
    pub shapes: Vec<(Shape, f64)>,
    pub room_size: Count,
    pub suite_size: Count,
    pub gap: i32,
    pub winding: f64,
}

#[derive(Clone, Debug)]
pub struct Rooms {
    pub room_size: Count,
    pub density: f64,
}

#[derive(Clone, Debug)]
pub struct Caves {
    pub fill: f64,
    pub smoothing: u32,
    pub smallest: usize,
}

/// The outline of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Cave,
    Diamond,
    Round,
    Rectangle,
    Irregular,
}

/// Where the start or the stairs go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    /// Any floor.
    Random,
    /// The floor nearest the centre.
    #[serde(alias = "center")]
    Centre,
    /// The floor farthest from the centre, in a straight line.
    #[serde(alias = "farthest_from_center")]
    FarthestFromCentre,
    /// For stairs: the floor that is the longest walk from the start.
    FarthestFromStart,
    /// For stairs: there are none.
    None,
}
