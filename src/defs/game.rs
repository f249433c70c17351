use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Fact, Name, Text};
use crate::diagnostic::Place;
use crate::grid::Movement;

#[derive(Clone, Debug)]
pub struct GameDef {
    pub place: Place,
    pub description: Option<Text>,
    pub start: Name,
    /// Without a player the game is watched.
    pub player: Option<Name>,
    pub order: Order,
    pub movement: Movement,
    pub params: IndexMap<Text, Fact>,
    pub rules: Vec<Name>,
    pub keys: IndexMap<char, Binding>,
    /// The player's stats, or metrics, to keep on screen.
    pub hud: Vec<Text>,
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
}

/// Who acts first within a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// The lowest id first.
    #[default]
    Id,
    /// A new random order each round.
    Shuffled,
    /// All decide against the same state, and then act in a random order.
    Together,
}

/// What a key does: an action, with a prompt for each of its arguments.
#[derive(Clone, Debug)]
pub struct Binding {
    pub action: Name,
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
