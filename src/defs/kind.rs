//! Tiles, actors and items.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Color, Fact, Glyph, Id, Name, Sprite, SpriteName, Text};
use crate::random::mix;

pub const MAX_SPEED: i32 = 100_000;
pub const MAX_COST: i32 = 1_000_000;

/// The fields of a handle, which no stat may be named after.
pub const FIELDS: [&str; 20] = [
    "id",
    "kind",
    "name",
    "pos",
    "facing",
    "team",
    "exists",
    "holder",
    "refusal",
    "glyph",
    "color",
    "speed",
    "sight",
    "brain",
    "turn",
    "params",
    "shared",
    "choice",
    "description",
    "sprite",
];

#[derive(Clone, Debug)]
pub struct TileDef {
    pub name: Text,
    pub description: Option<Text>,
    pub glyph: Glyph,
    pub color: Color,
    pub background: Option<Color>,
    pub sprite: Option<Sprite>,
    /// The tile whose sprite is drawn beneath this one's.
    pub under: Option<Name>,
    pub solid: bool,
    pub opaque: bool,
    /// What a path pays for each unit of length across it.
    pub cost: f64,
    /// Its own bare name among them, and `solid` and `opaque` where they apply.
    pub tags: Vec<Name>,
    pub rules: Vec<Name>,
    /// The tile that this one can be turned into, as a closed door can.
    pub opens_to: Option<Name>,
}

impl TileDef {
    #[inline]
    pub fn is(&self, tag: Name) -> bool {
        self.tags.contains(&tag)
    }

    /// Whether something that passes tiles with these tags can enter.
    #[inline]
    pub fn admits(&self, passes: &[Name]) -> bool {
        !self.solid || passes.iter().any(|&tag| self.is(tag))
    }

    /// Whether it counts as a way through when a map is checked for connection.
    pub fn is_way(&self) -> bool {
        !self.solid || self.opens_to.is_some()
    }
}

/// How far an actor sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Radius(u16),
    /// Everything, even through walls.
    All,
}

#[derive(Clone, Debug)]
pub struct KindDef {
    pub is_item: bool,
    pub name: Text,
    pub description: Option<Text>,
    pub glyph: Glyph,
    pub color: Color,
    pub sprite: Option<SpriteName>,
    pub speed: i32,
    pub sight: Reach,
    /// If it does not see all round, the cosine of the widest angle from its facing at which it does.
    pub cone: Option<f64>,
    pub knows: Knowledge,
    pub blocks: bool,
    pub passes: Vec<Name>,
    pub costs: Vec<(Name, i32)>,
    pub team: Option<Text>,
    pub tags: Vec<Name>,
    pub brain: Option<Name>,
    pub rules: Vec<Name>,
    pub stats: Vec<(Name, Stat)>,
}

impl KindDef {
    #[inline]
    pub fn is(&self, tag: Name) -> bool {
        self.tags.contains(&tag)
    }
}

#[derive(Clone, Debug)]
pub enum Stat {
    Fixed(Fact),
    /// A whole number, both ends included.
    Whole(i64, i64),
    Between(f64, f64),
    OneOf(Vec<Fact>),
}

impl Stat {
    /// Its value for one individual: a pure function of the arguments, so it is never stored.
    pub fn roll(&self, seed: u64, id: Id, stat: Name) -> Fact {
        let bits = || mix(seed ^ stat.fingerprint(), id.into());
        let below = |count: u64| ((u128::from(bits()) * u128::from(count)) >> 64) as u64;
        match self {
            Stat::Fixed(fact) => fact.clone(),
            Stat::Whole(low, high) => Fact::number((low + below(high.abs_diff(*low) + 1) as i64) as f64),
            Stat::Between(low, high) => {
                Fact::number(low + (high - low) * (bits() >> 11) as f64 / (1u64 << 53) as f64)
            }
            Stat::OneOf(choices) => choices[below(choices.len() as u64) as usize].clone(),
        }
    }
}

/// How much of the terrain an actor knows when it plans a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Knowledge {
    /// The whole level, as it is now.
    #[default]
    All,
    /// Only the cells that it has seen, as they were when it last saw them.
    Seen,
}
