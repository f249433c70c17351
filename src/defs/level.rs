use std::ops::RangeInclusive;

use super::{Name, Stat, Text};
use crate::diagnostic::Place;
use crate::grid::{Pos, Size};

#[derive(Clone, Debug)]
pub struct LevelDef {
    pub place: Place,
    pub layout: Layout,
    pub spawns: Vec<Spawn>,
    pub rules: Vec<Name>,
}

#[derive(Clone, Debug)]
pub enum Layout {
    Drawn(Drawing),
    /// One tile everywhere.
    Open {
        size: Size,
        floor: Name,
    },
}

/// A map drawn in YAML.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub size: Size,
    pub legend: Vec<Mark>,
    /// Each cell's place in the legend.
    pub cells: Vec<u16>,
}

/// What one character of a drawing stands for.
#[derive(Clone, Debug)]
pub struct Mark {
    pub tile: Name,
    pub actor: Option<Name>,
    pub item: Option<Name>,
    pub player: bool,
    /// These go to the player or the actor, or else to the item.
    pub writes: Writes,
}

/// What sets one individual apart from its kind.
#[derive(Clone, Debug, Default)]
pub struct Writes {
    pub stats: Vec<(Name, Stat)>,
    pub brain: Option<Name>,
    pub team: Option<Text>,
    pub facing: Option<Pos>,
}

/// Actors or items scattered over a level when it is made.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub place: Place,
    pub kind: Name,
    pub count: RangeInclusive<u32>,
}
