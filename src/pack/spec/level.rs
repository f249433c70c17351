//! The shapes of levels, vaults and spawn tables.

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{Error, IgnoredAny};
use serde_json::json;

use super::{Caves, GENERATORS, Ref, Rooms, SWITCHES, Scripted, Span, Stats, Suites};
use crate::grid::MAX_SIDE;
use crate::pack::{At, OneOr, Whole};

pub type SideLength = Whole<1, MAX_SIDE>;

pub type CountSpec = Span<0, 1_000_000>;

/// A level: a drawn `map`, a `generator`, or a `size` that is all floor.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LevelSpec {
    /// Rows of characters from the legend. Write it as `map: |`.
    pub map: Option<At<String>>,
    /// What each character of the map means. By default `#` is wall, `.` is floor and `@` is the player.
    pub legend: Legend,
    /// Width and height. With a generator the default is `[80, 50]`.
    pub size: Option<At<(SideLength, SideLength)>>,
    /// What makes the level: `suites`, `rooms`, `caves`, or a script under scripts/generators/.
    #[schemars(extend("examples" = GENERATORS))]
    pub generator: Option<Ref>,
    /// The generator's settings, including the tiles that it uses.
    #[schemars(schema_with = "any_params")]
    pub params: Option<At<IgnoredAny>>,
    /// How many vaults to place, for each vault name or vault tag: a number, or a range such as `[1, 3]`.
    pub vaults: IndexMap<Ref, CountSpec>,
    /// How many of each actor or item to scatter, or how many times to pick from a spawn table: a number, or a
    /// range such as `[2, 4]`.
    pub spawns: IndexMap<Ref, CountSpec>,
    /// Scripts under scripts/rules/ that receive every event on the level.
    pub rules: Vec<Ref>,
}

fn any_params(schemas: &mut SchemaGenerator) -> Schema {
    let mut scripted = Scripted::json_schema(schemas).to_value();
    scripted["additionalProperties"] = true.into();
    for step in SWITCHES {
        let own = scripted["properties"][step].take();
        scripted["properties"][step] =
            json!({ "description": own["description"], "anyOf": [own, { "type": "boolean" }] });
    }
    let each = [
        schemas.subschema_for::<Suites>(),
        schemas.subschema_for::<Rooms>(),
        schemas.subschema_for::<Caves>(),
    ];
    json_schema!({ "anyOf": [each[0], each[1], each[2], scripted] })
}

pub type Legend = IndexMap<At<String>, OneOr<Ref, MarkSpec>>;

/// What one character of a drawn map stands for.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MarkSpec {
    /// The default is `floor`.
    pub tile: Option<Ref>,
    pub actor: Option<Ref>,
    pub item: Option<Ref>,
    /// Whether the player starts here.
    pub player: bool,
    /// Stats for the thing in this cell only.
    pub stats: Stats,
    pub brain: Option<Ref>,
    pub team: Option<String>,
    /// A direction, such as `[1, 0]`.
    pub facing: Option<(Whole<-1, 1>, Whole<-1, 1>)>,
}

/// A drawn room, which generators build into the levels that ask for it by name or by tag.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Vault {
    /// Rows of characters from the legend. Write it as `map: |`. Doors in its outer wall are the entrances.
    pub map: Option<At<String>>,
    /// What each character of the map means. By default `#` is wall, `.` is floor and `@` is the player.
    pub legend: Legend,
    /// Levels ask for vaults by tag. The levels of `base` ask for `dungeon`.
    pub tags: Vec<Ref>,
    /// How likely it is to be picked, compared with other vaults that have the tag. The default is 1.
    pub weight: Option<Weight>,
    /// Whether it may be rotated by 90, 180 or 270 degrees. The default is true.
    pub rotate: Option<bool>,
    /// Whether it may be flipped left to right. The default is true.
    pub mirror: Option<bool>,
    /// Whether its walls may be broken when there is no other way in. The default is true.
    pub diggable: Option<bool>,
}

/// Actors and items that are picked at random, by weight. A level's `spawns` says how many times to pick.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpawnTableSpec {
    /// For each actor or item a weight, or a group such as `{ weight: 2, count: [2, 4] }`.
    pub entries: IndexMap<Ref, OneOr<Weight, GroupSpec>>,
}

/// A group that stands together.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GroupSpec {
    /// How likely it is to be picked, compared with the other entries. The default is 1.
    pub weight: Option<Weight>,
    /// How many come at once: a number or a range. The default is 1.
    pub count: Option<CountSpec>,
    /// Other actors or items that come with them, and how many of each.
    pub with: IndexMap<Ref, CountSpec>,
}

/// How likely something is to be picked. Twice the weight is twice as likely, and 0 is never.
#[derive(Clone, Copy, JsonSchema)]
pub struct Weight(#[schemars(range(min = 0, max = 1_000_000))] pub f64);

impl<'de> Deserialize<'de> for Weight {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Weight, D::Error> {
        match f64::deserialize(deserializer)? {
            weight @ 0.0..=1e6 => Ok(Weight(weight)),
            other => Err(Error::custom(format!(
                "a weight of {other} is out of range\nuse a number from 0 to 1000000"
            ))),
        }
    }
}
