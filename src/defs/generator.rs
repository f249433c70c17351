//! A generator, as a level has chosen and tuned it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Count, Fact, Name, VaultPick};
use crate::grid::Size;

/// The fewest cells along either side of a level that one of the engine's generators digs.
pub const MIN_SIDE: i32 = 8;

#[derive(Clone, Debug)]
pub struct Generator {
    pub size: Size,
    pub style: Style,
    pub tiles: Tiles,
    /// Whether the level says which tile its floor is.
    pub names_floor: bool,
    /// Whether ways are dug to join all its floor.
    pub connects: bool,
    /// The chance that a doorway gets a door, if the level says.
    pub doors: Option<f64>,
    /// How many extra paths to dig, as a share of the paths that are needed to connect the level.
    pub loops: f64,
    pub start: Spot,
    pub stairs: Spot,
    /// How far from the start blockers are kept, while there is room elsewhere.
    pub calm: i32,
    pub vaults: Vec<VaultPick>,
}

impl Generator {
    pub fn is_scripted(&self) -> bool {
        matches!(self.style, Style::Script { .. })
    }

    /// The fewest cells along either side.
    pub fn min_side(&self) -> i32 {
        if self.is_scripted() { 1 } else { MIN_SIDE }
    }
}

#[derive(Clone, Debug)]
pub enum Style {
    BuiltIn(Algorithm),
    /// A file under `scripts/generators/`, and the table of params that it is given.
    Script {
        id: Name,
        params: Fact,
    },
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
    /// A random floor cell.
    Random,
    /// The floor cell nearest to the centre.
    #[serde(alias = "center")]
    Centre,
    /// The floor cell farthest from the centre, in a straight line.
    #[serde(alias = "farthest_from_center")]
    FarthestFromCentre,
    /// For stairs only: the floor cell that is the longest walk from the start.
    FarthestFromStart,
    /// There are no stairs, or a level with a Lua generator has no start.
    None,
}
