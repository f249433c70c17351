//! The shapes of actions and observations, and what their numbers stand for.

use crate::engine::error::Error;

/// A part of an observation. Each is a field of [`Observations`](super::Observations).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObservationPart {
    /// The cells around the agent, in four layers: the tile, the actor, the item and the actor's relation to the agent.
    Grid,
    /// A row of [columns](Spaces::columns) for the agent.
    Me,
    /// A row for each thing in sight, nearest first, with its position from the agent.
    Things,
    /// A row for each item that it carries.
    Items,
    /// The cells around the agent, in a layer for each amount.
    Fields,
    /// What sort of answer is wanted, and the number of the [question](Spaces::questions).
    Question,
    /// 1 for each action that has a meaning now.
    ActionMask,
    /// What the agent senses, as lines of text.
    Text,
}

impl ObservationPart {
    pub(super) const NAMED: [(&str, ObservationPart); 8] = [
        ("grid", ObservationPart::Grid),
        ("me", ObservationPart::Me),
        ("things", ObservationPart::Things),
        ("items", ObservationPart::Items),
        ("fields", ObservationPart::Fields),
        ("question", ObservationPart::Question),
        ("action_mask", ObservationPart::ActionMask),
        ("text", ObservationPart::Text),
    ];

    /// Its name in options and in Python.
    pub fn name(self) -> &'static str {
        ObservationPart::NAMED[self as usize].0
    }
}

/// The shapes of an environment's actions and observations, and what their numbers stand for. They are the same for every
/// agent and every seed. In each list of names, the first stands for 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spaces {
    /// The name of each action.
    pub actions: Vec<String>,
    /// The parts of an observation, each with its shape.
    pub parts: Vec<(ObservationPart, Vec<usize>)>,
    /// The tiles in the grid. The first is for a cell that is out of sight.
    pub tiles: Vec<String>,
    /// The actors and items in the grid and the rows. The first is for none.
    pub kinds: Vec<String>,
    /// How the agent may regard another.
    pub relations: Vec<String>,
    /// The columns of a row. A stat that is neither a number nor false is 1.
    pub columns: Vec<String>,
    /// The amounts, by layer.
    pub fields: Vec<String>,
    /// The sorts of answer that may be wanted.
    pub answers: Vec<String>,
    /// The events of the game's questions. The first is for none or any other.
    pub questions: Vec<String>,
}

impl Spaces {
    pub(super) fn check_action(&self, number: usize) -> Result<(), Error> {
        let last = self.actions.len() - 1;
        if number > last {
            Err(Error::new(format!("there is no action {number}: they are 0 to {last}")))
        } else {
            Ok(())
        }
    }

    /// The highest number in a part, if it holds whole numbers from 0.
    pub fn highest(&self, part: ObservationPart) -> Option<usize> {
        match part {
            ObservationPart::Grid => {
                Some(self.tiles.len().max(self.kinds.len()).max(self.relations.len()) - 1)
            }
            ObservationPart::Question => Some(self.answers.len().max(self.questions.len()) - 1),
            ObservationPart::ActionMask => Some(1),
            _ => None,
        }
    }
}
