//! Format 2, of wyrmind 0.2.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_bytes::ByteBuf;

use super::archive::stored;
use super::v1;
pub use super::v1::{
    Action, Bits, Fact, Memory, Pack, PackVersion, Pos, Reach, Round, Size, Stream, Terrain, Text, Timer,
    Tone, Vars,
};
use crate::defs::Name;

pub type RichText = Vec<TextSpan>;

stored! {
    pub struct Save {
        pub packs: Vec<PackVersion>,
        /// The values of definitions and tunables that were set from outside, by their full paths.
        #[serde(default)]
        pub overrides: BTreeMap<String, String>,
        pub state: State,
        pub control: Control,
        pub messages: Vec<Message>,
        pub decisions: u64,
        /// If the game had ended and was rewound to here: the profile as that end left it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub profile_at_end: Option<Vars>,
    }

    pub struct Message {
        pub turn: u32,
        pub text: RichText,
        pub tone: Tone,
    }

    pub struct TextSpan {
        pub text: Text,
        pub color: Option<[u8; 3]>,
        pub background: Option<[u8; 3]>,
    }

    /// What outlasts the runs of one game.
    pub struct Profile {
        pub facts: Vars,
    }

    pub struct Control {
        pub player: bool,
        pub actors: Vec<u32>,
    }

    pub enum Input {
        Advance,
        Act(Vec<Action>),
        Answer(Fact),
        Control(Control),
        Lua(String, Option<u32>),
        Param(Text, Fact),
        Reload(Vec<Pack>),
    }

    pub struct Recording {
        /// The version of wyrmind that made it.
        pub engine: String,
        /// The version of the digest that made its hashes.
        pub digest: u32,
        /// Each file's text once, however many reloads have it.
        pub texts: Vec<Text>,
        /// The same for PNGs. A path under `art/` has its place among these.
        #[serde(default)]
        pub images: Vec<ByteBuf>,
        pub packs: Vec<Pack>,
        /// In a match, the ids of the last few packs, here and in each reload.
        pub guests: Vec<String>,
        pub start: Save,
        /// Each with the hash of the state that it led to.
        pub inputs: Vec<(Input, u64)>,
    }

    pub struct State {
        pub game: Name,
        pub seed: u64,
        pub params: BTreeMap<Text, Fact>,
        pub entrants: BTreeMap<Text, Name>,
        #[serde(default)]
        pub side_numbers: BTreeMap<Text, BTreeMap<Text, Fact>>,
        pub usage: BTreeMap<Text, Usage>,
        pub turn: u32,
        pub clock: u32,
        pub player: Option<u32>,
        pub level: Level,
        pub vars: Vars,
        pub profile: Vars,
        pub metrics: IndexMap<Text, f64>,
        pub outcome: Option<Text>,
        pub questions: Vec<Question>,
        pub relations: Vec<(Whoever, Whoever, Relation)>,
        pub frozen: Vec<Level>,
        pub next_id: u32,
        pub stream: Stream,
        pub round: Option<Round>,
        pub exit: Option<Exit>,
    }

    pub struct Question {
        pub event: Text,
        pub title: RichText,
        pub text: RichText,
        pub form: QuestionForm,
        pub may_cancel: bool,
        pub default: Fact,
        pub context: Fact,
    }

    pub enum QuestionForm {
        Page,
        Options(Vec<QuestionOption>),
        Cell(Aim),
        Actor(Aim, Filter),
        Item(Filter),
        Direction,
        Text,
    }

    pub struct QuestionOption {
        pub label: RichText,
        pub description: RichText,
        pub value: Fact,
        pub key: Option<char>,
        pub disabled: Option<RichText>,
    }

    pub struct Aim {
        pub range: Option<i32>,
        pub area: Vec<Pos>,
    }

    pub enum Filter {
        Any,
        Tag(Name),
        Enemy,
        Ally,
    }

    pub enum Whoever {
        Thing(u32),
        Team(Text),
    }

    pub enum Relation {
        Enemy,
        Ally,
        Neutral,
    }

    pub struct Usage {
        pub steps: u64,
        pub overdraft: u64,
    }

    pub struct Exit {
        pub level: Name,
        pub name: Text,
        pub arrive: Option<Name>,
        pub is_optional: bool,
        pub companions: Vec<u32>,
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
        pub outdated: BTreeMap<u32, Vec<(Pos, u16)>>,
        pub remembered: Vec<u16>,
        pub seen_items: Vec<SeenItem>,
        pub arrival: Pos,
        pub frozen_at: u32,
        pub left_behind: Memory,
        pub left_by_companions: BTreeMap<u32, Memory>,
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

    pub struct Plan {
        pub decisions: u32,
        pub chose: Vec<Text>,
        /// By a hash of the option names that lead to the node, plus the number of its kind.
        pub nodes: Vec<(u64, NodeState)>,
        /// By the same hash, mixed with that of any target.
        pub tasks: Vec<(u64, Task)>,
    }

    pub struct NodeState {
        pub acted: u32,
        pub at: Option<Name>,
        pub winner: Option<Name>,
        pub target: Fact,
        pub streak: u32,
        pub spent: Vec<Name>,
        pub resting: Vec<(Name, u32)>,
        pub under_way: Vec<Name>,
        pub scope: u64,
        pub is_sequence: bool,
    }

    pub struct Task {
        pub scope: u64,
        pub family: u64,
        pub seen: u32,
        pub acted: Option<u32>,
        pub finished: Vec<(Text, Fact)>,
        pub present: Option<Text>,
        pub since: Option<u32>,
        pub successes: u32,
        pub failures: u32,
    }

    pub struct Traits {
        pub name: Option<Text>,
        pub description: Option<Text>,
        pub glyph: Option<char>,
        pub color: Option<[u8; 3]>,
        pub sprite: Option<SpriteName>,
        pub speed: Option<i32>,
        pub sight: Option<Reach>,
        pub brain: Option<Name>,
        pub team: Option<Text>,
    }

    pub struct SeenItem {
        pub at: Pos,
        pub name: Text,
        pub glyph: char,
        pub color: [u8; 3],
        pub sprite: Option<SpriteName>,
        /// Without one, up.
        pub facing: Option<Pos>,
    }

    pub struct SpriteName {
        pub image: Name,
        pub cell: SheetCell,
        pub tint: Option<bool>,
        pub rotate: Option<bool>,
    }

    pub enum SheetCell {
        Whole,
        Index(u32),
        At(u32, u32),
    }
}

/// Writes a conversion between two formats' types of one name: the fields that stay, then those that do not.
macro_rules! migrate {
    ($old:ident: $from:ty => $to:ty { $($same:ident),*; $($field:ident: $value:expr),* }) => {
        impl From<$from> for $to {
            fn from($old: $from) -> $to {
                Self { $($same: $old.$same,)* $($field: $value,)* }
            }
        }
    };
}

migrate!(old: v1::Save => Save {
    packs, decisions; overrides: BTreeMap::new(),
    profile_at_end: None, state: old.state.into(), control: Control { player: old.is_manned, actors: vec![] },
    messages: old.messages.into_iter().map(Into::into).collect()
});
migrate!(old: v1::Message => Message {
    turn, tone; text: vec![TextSpan { text: old.text, color: None, background: None }]
});
migrate!(old: v1::Recording => Recording {
    texts, packs; engine: "0.1.0".into(), digest: 1, guests: vec![], images: vec![],
    start: old.start.into(),
    inputs: old.inputs.into_iter().map(|(input, hash)| (input.into(), hash)).collect()
});
migrate!(old: v1::State => State {
    game, seed, params, entrants, turn, clock, player, vars, metrics, outcome, next_id, stream, round;
    level: old.level.into(), frozen: old.frozen.into_iter().map(Into::into).collect(), exit: old.exit.map(Into::into),
    side_numbers: BTreeMap::new(), usage: BTreeMap::new(), profile: Vars(vec![]), questions: vec![], relations: vec![]
});
migrate!(old: v1::Exit => Exit { level, name, arrive; is_optional: true, companions: vec![] });
migrate!(old: v1::Level => Level {
    id, name, terrain, teams, amounts, timers, explored, remembered, arrival, frozen_at, left_behind;
    things: old.things.into_iter().map(Into::into).collect(), seen_items: vec![], left_by_companions: BTreeMap::new(),
    outdated: BTreeMap::new()
});
migrate!(old: v1::Thing => Thing {
    id, kind, pos, holder, items, facing, energy, born, stream, stats, memory, refusal;
    traits: old.traits.map(Into::into), plan: old.plan.into()
});
migrate!(old: v1::Plan => Plan {
    decisions; chose: old.chose.iter().map(|name| name.as_str().into()).collect(),
    nodes: old.nodes.into_iter().map(|(path, node)| (path, node.into())).collect(), tasks: vec![]
});
migrate!(old: v1::NodeState => NodeState {
    acted, at, winner, target, streak, spent, resting, is_sequence; under_way: vec![], scope: 0
});
migrate!(old: v1::Traits => Traits {
    glyph, color, speed, sight, brain, team; name: None, description: None, sprite: None
});

impl From<v1::Input> for Input {
    fn from(old: v1::Input) -> Input {
        match old {
            v1::Input::Advance => Input::Advance,
            v1::Input::Act(action) => Input::Act(vec![action]),
            v1::Input::Man(player) => Input::Control(Control { player, actors: vec![] }),
            v1::Input::Lua(line, me) => Input::Lua(line, me),
            v1::Input::Param(name, value) => Input::Param(name, value),
            v1::Input::Reload(packs) => Input::Reload(packs),
        }
    }
}

// The way back, to check the hashes of a recording of format 1.
migrate!(new: State => v1::State {
    game, seed, params, entrants, turn, clock, player, vars, metrics, outcome, next_id, stream, round;
    level: new.level.into(), frozen: new.frozen.into_iter().map(Into::into).collect(), exit: new.exit.map(Into::into)
});
migrate!(new: Exit => v1::Exit { level, name, arrive; });
migrate!(new: Level => v1::Level {
    id, name, terrain, teams, amounts, timers, explored, remembered, arrival, frozen_at, left_behind;
    things: new.things.into_iter().map(Into::into).collect()
});
migrate!(new: Thing => v1::Thing {
    id, kind, pos, holder, items, facing, energy, born, stream, stats, memory, refusal;
    traits: new.traits.map(Into::into), plan: new.plan.into()
});
migrate!(new: Plan => v1::Plan {
    decisions; chose: new.chose.iter().map(|name| Name::new(name)).collect(),
    nodes: new.nodes.into_iter().map(|(path, node)| (path, node.into())).collect()
});
migrate!(new: NodeState => v1::NodeState { acted, at, winner, target, streak, spent, resting, is_sequence; });
migrate!(new: Traits => v1::Traits { glyph, color, speed, sight, brain, team; });
