use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Fact, Font, Key, Name, Relation, Text};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::Movement;

#[derive(Clone, Debug)]
pub struct GameDef {
    pub description: Option<Text>,
    pub start: Name,
    /// Without a player the game is watched.
    pub player: Option<Name>,
    pub order: Order,
    /// Tags. Within a round, those with an earlier one act first, and those with none last.
    pub phases: Vec<Name>,
    pub movement: Movement,
    pub params: IndexMap<Text, Fact>,
    /// By param, and then by each value that it may have.
    pub presets: IndexMap<Text, IndexMap<Text, Preset>>,
    pub rules: Vec<Name>,
    /// What draws it, in order.
    pub views: Vec<Name>,
    /// What its glyphs are drawn with, where sprites can be shown.
    pub font: Option<Font>,
    pub keys: IndexMap<Key, Binding>,
    /// The player's stats, or metrics, to keep on screen.
    pub hud: Vec<(Text, Place)>,
    /// The stats that are shown beside each thing in view.
    pub labels: Vec<Name>,
    /// The tag of those who interrupt travel. Without one it is the player's enemies.
    pub danger: Option<Name>,
    /// Turns a second, if it is played in real time.
    pub tick_rate: Option<u32>,
    /// Whether it is a captured moment, in which nothing starts or spawns afresh.
    pub is_under_way: bool,
    /// How each team regards others, until a rule says otherwise.
    pub relations: BTreeMap<Text, BTreeMap<Text, Relation>>,
    /// By team.
    pub sides: IndexMap<Text, Side>,
}

/// A team for which a brain can be entered. It wins if the outcome is its name.
#[derive(Clone, Debug)]
pub struct Side {
    /// The tag of the team's actors that belong to it. Without one, all do.
    pub actors: Option<Name>,
    /// What they may choose, besides waiting. Without a list, anything.
    pub actions: Option<Vec<Name>>,
    /// The steps that an entered brain may use in a decision, on average.
    pub steps: Option<u32>,
}

/// What comes with one value of a param.
#[derive(Clone, Debug)]
pub struct Preset {
    pub start: Option<Name>,
    pub params: IndexMap<Text, Fact>,
}

impl GameDef {
    /// Its params: as `set` from outside, or else by a preset, or else its own.
    pub fn params_with<'a>(
        &'a self,
        set: &'a BTreeMap<Text, Fact>,
    ) -> impl Iterator<Item = (&'a Text, &'a Fact)> {
        self.params.iter().map(|(name, own)| {
            let preset = || self.chosen(set).find_map(|preset| preset.params.get(name));
            (name, set.get(name).or_else(preset).unwrap_or(own))
        })
    }

    pub fn first_level(&self, set: &BTreeMap<Text, Fact>) -> Name {
        self.chosen(set).find_map(|preset| preset.start).unwrap_or(self.start)
    }

    /// A param that has presets must name one of them.
    pub fn check_choice(&self, param: &str, value: &str) -> Result<(), Diagnostic> {
        let others = self.presets.get(param).filter(|presets| !presets.contains_key(value));
        others.map_or(Ok(()), |presets| {
            Err(Diagnostic::new(format!("the param `{param}` cannot be `{value}`"))
                .expected(value, presets.keys()))
        })
    }

    /// The presets in force, the last written first.
    fn chosen<'a>(&'a self, set: &'a BTreeMap<Text, Fact>) -> impl Iterator<Item = &'a Preset> {
        self.presets.iter().rev().filter_map(|(param, presets)| {
            match set.get(param).or(self.params.get(param)) {
                Some(Fact::Text(value)) => presets.get(value),
                _ => None,
            }
        })
    }
}

/// Who acts first within a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// The actor with the lowest id acts first.
    #[default]
    Id,
    /// A new random order each round.
    Shuffled,
    /// All actors decide from the same state, and then act in a random order.
    Together,
}

/// What a key does: an action, with its first arguments and a prompt for each of the others.
#[derive(Clone, Debug)]
pub struct Binding {
    pub action: Name,
    pub args: Vec<Fact>,
    /// What the list of keys says of it.
    pub help: Text,
    pub prompts: Vec<Prompt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Direction,
    Cell,
    Actor,
    Item,
}

impl Prompt {
    pub const NAMED: [(&str, Prompt); 4] = [
        ("direction", Prompt::Direction),
        ("cell", Prompt::Cell),
        ("actor", Prompt::Actor),
        ("item", Prompt::Item),
    ];
}
