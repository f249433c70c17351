//! The `params` of each generator.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Ref, Weight};
use crate::defs::{Count, Shape, Spot};
use crate::pack::{At, OneOr, Whole};

pub const GENERATORS: [&str; 3] = ["suites", "rooms", "caves"];

/// The steps after a Lua generator, each of which the param of its name can switch off.
pub const SWITCHES: [&str; 6] = ["vaults", "connect", "doors", "start", "stairs", "spawns"];

/// Gives each generator the common params as well as its own. Serde's `flatten` would, but it loses both
/// the check for unknown keys and the places of mistakes.
macro_rules! params {
    (common $common:tt $($(#[$doc:meta])* $name:ident $own:tt)*) => {
        params!(@common $common);
        $(params!(@one $(#[$doc])* $name $own $common);)*
    };
    (@common { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        /// The params that every generator takes.
        pub struct Common { $(pub $field: Option<$type>,)* }

        impl Common {
            pub const KEYS: &[&str] = &[$(stringify!($field)),*];
        }
    };
    (@one $(#[$doc:meta])* $name:ident
        { $($(#[$own_doc:meta])* $own:ident: $own_type:ty,)* }
        { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
    ) => {
        $(#[$doc])*
        #[derive(Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$own_doc])* pub $own: Option<$own_type>,)*
            $($(#[$field_doc])* $field: Option<$type>,)*
        }

        impl $name {
            pub fn common(&self) -> Common {
                Common { $($field: self.$field.clone(),)* }
            }
        }
    };
}

params! {
    common {
        /// The tile of rooms. The default is `floor`.
        floor: Ref,
        /// The tile that borders rooms and paths. The default is `wall`.
        wall: Ref,
        /// The tile behind the walls. The default is the same as `wall`.
        rock: Ref,
        /// The tile of the paths between rooms. The default is the same as `floor`.
        path: Ref,
        /// The tile in doorways. The default is `door`.
        door: Ref,
        /// The tile of the stairs. The default is `stairs`.
        stairs: Ref,
        /// The chance that a doorway gets a door. The default is 0.8, or 0 in caves.
        doors: Chance,
        /// The most extra paths to dig, as a share of the necessary paths. 0 makes no loops. The default is 0.25.
        loops: Chance,
        /// Where the player starts, unless a vault contains the start. The default is `random`.
        start: At<Spot>,
        /// Where the stairs go, unless a vault contains them. The default is `farthest_from_start`.
        stairs_at: Spot,
        /// No blocker spawns within this distance of the start, unless there is no other room. The default is 0.
        calm: Whole<0, 100>,
    }

    /// Clusters of rooms that touch, joined by winding paths.
    Suites {
        /// The weight of each shape of room. Shapes that are not listed are not used.
        shapes: At<IndexMap<Shape, Weight>>,
        /// The width and height of a room's floor. The default is `[5, 11]`, or less on a small level.
        room_size: Span<3, 40>,
        /// How many rooms a suite has, if there is space for them. The default is `[3, 6]`.
        suite_size: Span<1, 100>,
        /// The fewest cells between two suites. The default is 5, or less on a small level.
        gap: Whole<2, 12>,
        /// How much paths wander: 0 is direct. The default is 0.7.
        winding: Chance,
    }

    /// Rectangular rooms and straight corridors.
    Rooms {
        /// The width and height of a room's floor. The default is `[4, 12]`, or less on a small level.
        room_size: Span<3, 40>,
        /// The level is cut into plots, and this share of the plots get a room. The default is 0.85.
        density: Chance,
    }

    /// A Lua generator. `doors`, `start` and `stairs` may also be `false`, and any other param goes to the script.
    Scripted {
        /// With `false`, the level's `vaults` are not built.
        vaults: bool,
        /// With `false`, nothing is dug to join the floor that the script has drawn.
        connect: bool,
        /// With `false`, the level's `spawns` are not placed.
        spawns: bool,
    }

    /// Caverns grown by a cellular automaton.
    Caves {
        /// The share of cells that start as rock, or less on a small level. The default is 0.5.
        fill: Chance,
        /// How many times each cell is changed to match most of its neighbours. The default is 4.
        smoothing: Whole<0, 20>,
        /// A cavern with fewer cells than this is filled with rock. The default is 12.
        smallest: Whole<1, 1_000_000>,
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy, JsonSchema)]
pub struct Chance(#[schemars(range(min = 0, max = 1))] pub f64);

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Chance, D::Error> {
        match f64::deserialize(deserializer)? {
            chance @ 0.0..=1.0 => Ok(Chance(chance)),
            other => Err(Error::custom(format!("{other} is out of range\nuse a number from 0 to 1"))),
        }
    }
}

/// A whole number, or a range such as `[2, 4]`.
#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Span<const MIN: i32, const MAX: i32>(OneOr<Whole<MIN, MAX>, (Whole<MIN, MAX>, Whole<MIN, MAX>)>);

impl<const MIN: i32, const MAX: i32> Span<MIN, MAX> {
    pub fn count(&self) -> Count {
        let (OneOr::One(a @ b) | OneOr::Many((a, b))) = self.0;
        a.0.min(b.0) as u32..=a.0.max(b.0) as u32
    }
}
