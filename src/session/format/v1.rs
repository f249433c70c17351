//! Format 1, of wyrmind 0.1. Its hash is of these very types, so even the order of their fields must stay.

use std::collections::BTreeMap;
use std::io::BufWriter;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::Xxh3Default;

use super::archive::stored;
use crate::defs::Name;

pub type Text = Arc<str>;
pub type Pos = [i32; 2];
/// By bucket: each fact, oldest first, with the time at which it expires.
pub type Memory = BTreeMap<Text, Vec<(Fact, u32)>>;

stored! {
    pub struct Save {
        pub packs: Vec<PackVersion>,
        pub state: State,
        pub is_manned: bool,
        pub messages: Vec<Message>,
        pub decisions: u64,
    }

    pub struct PackVersion {
        pub id: String,
        pub version: String,
    }

    pub struct Message {
        pub turn: u32,
        pub text: Text,
        pub tone: Tone,
    }

    pub enum Tone {
        Said,
        Printed,
        Refused,
    }

    pub struct Recording {
        pub texts: Vec<Text>,
        pub packs: Vec<Pack>,
        pub start: Save,
        pub inputs: Vec<(Input, u64)>,
    }

    pub struct Pack {
        pub prefix: String,
        /// Each path, and its place among the recording's texts.
        pub files: Vec<(String, usize)>,
    }

    pub enum Input {
        Advance,
        Act(Action),
        Man(bool),
        Lua(String, Option<u32>),
        Param(Text, Fact),
        Reload(Vec<Pack>),
    }

    pub struct Action {
        pub name: Name,
        pub args: Vec<Fact>,
    }

    pub struct State {
        pub game: Name,
        pub seed: u64,
        pub params: BTreeMap<Text, Fact>,
        pub entrants: BTreeMap<Text, Name>,
        pub turn: u32,
        pub clock: u32,
        pub player: Option<u32>,
        pub level: Level,
        pub vars: Vars,
        pub metrics: IndexMap<Text, f64>,
        pub outcome: Option<Text>,
        pub frozen: Vec<Level>,
        pub next_id: u32,
        pub stream: Stream,
        pub round: Option<Round>,
        pub exit: Option<Exit>,
    }

    pub struct Round {
        pub actors: Vec<u32>,
        pub done: usize,
    }

    pub struct Exit {
        pub level: Name,
        pub name: Text,
        pub arrive: Option<Name>,
    }

    pub struct Level {
        pub id: Name,
        pub name: Text,
        pub terrain: Terrain,
        pub teams: BTreeMap<Text, Memory>,
        pub things: Vec<Thing>,
        pub amounts: BTreeMap<Text, Vec<f64>>,
        pub timers: BTreeMap<u32, Vec<Timer>>,
        pub explored: BTreeMap<u32, Bits>,
        pub remembered: Vec<u16>,
        pub arrival: Pos,
        pub frozen_at: u32,
        pub left_behind: Memory,
    }

    pub struct Terrain {
        pub size: Size,
        pub palette: Vec<Name>,
        pub cells: Vec<u16>,
    }

    pub struct Size {
        pub width: i32,
        pub height: i32,
    }

    /// A bit for each cell. Each row starts a new word.
    pub struct Bits {
        pub size: Size,
        pub words: Vec<u64>,
    }

    pub struct Timer {
        pub subject: Fact,
        pub event: Text,
        pub args: Vec<Fact>,
    }

    pub struct Thing {
        pub id: u32,
        pub kind: Name,
        pub pos: Pos,
        pub holder: Option<u32>,
        pub items: Vec<u32>,
        pub facing: Pos,
        pub energy: i32,
        pub born: u32,
        pub stream: Stream,
        pub stats: Vec<(Name, Fact)>,
        pub traits: Option<Traits>,
        pub memory: Memory,
        pub plan: Plan,
        pub refusal: Option<Text>,
    }

    /// The state of a xoshiro256++ generator.
    pub struct Stream {
        pub s: [u64; 4],
    }

    pub struct Traits {
        pub glyph: Option<char>,
        pub color: Option<[u8; 3]>,
        pub speed: Option<i32>,
        pub sight: Option<Reach>,
        pub brain: Option<Name>,
        pub team: Option<Text>,
    }

    pub enum Reach {
        Radius(u16),
        All,
    }

    pub struct Plan {
        pub decisions: u32,
        pub chose: Vec<Name>,
        /// By a hash of the option names that lead to the node, plus the number of its kind.
        pub nodes: Vec<(u64, NodeState)>,
    }

    pub struct NodeState {
        pub acted: u32,
        pub at: Option<Name>,
        pub winner: Option<Name>,
        pub target: Fact,
        pub streak: u32,
        pub spent: Vec<Name>,
        pub resting: Vec<(Name, u32)>,
        pub is_sequence: bool,
    }

    pub enum Fact {
        Nil,
        Bool(bool),
        Number(f64),
        Text(Text),
        Pos(Pos),
        Thing(u32),
        Table(Vec<(Fact, Fact)>),
    }
}

/// A map whose keys are facts.
pub struct Vars(pub Vec<(Fact, Fact)>);

impl Serialize for Vars {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Vars {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Vars, D::Error> {
        struct Entries;
        impl<'de> serde::de::Visitor<'de> for Entries {
            type Value = Vars;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<Vars, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Vars)
            }
        }
        deserializer.deserialize_map(Entries)
    }
}

impl State {
    /// Version 1 of the digest.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        rmp_serde::encode::write(&mut BufWriter::new(&mut hasher), self).expect("a hasher accepts any state");
        hasher.digest()
    }
}
