//! What the user can do at the workbench. Its other buttons are commands, such as `pause`, `back` and `capture`.

use serde::{Deserialize, Serialize};

use crate::defs::Id;
use crate::grid::Size;

/// Any value may be stale or out of range.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkbenchEvent {
    Open,
    Close,
    /// Shows the game as it was once all had decided in this turn.
    GoTo(i64),
    /// Goes to the next turn in which the creature began to choose this option, and after the last, to the first.
    GoToChoice(String),
    /// The first and last turn of the timeline, or nothing for all of history.
    Zoom(Option<(i64, i64)>),
    Inspect(Option<Id>),
    /// Lists only the creatures whose name, id or choice has this text.
    Filter(String),
    /// Shows the source of the option with this path, or with none, of whichever decides.
    Point(Option<String>),
    /// Whether the tree has every target and step, and the lists beside it every item.
    Unfold(bool),
    /// Opens the source that is shown in the user's editor: at this line, or else at the marked one.
    Edit(Option<u32>),
    Show(Overlay, bool),
    /// Puts one of the decision's drawings on the map, or none.
    Drawing(Option<usize>),
    Evaluate(String),
    AddBreakpoint(String),
    RemoveBreakpoint(String),
    /// Sets or clears a breakpoint for when the inspected creature chooses the option with this path.
    BreakOn(String),
    /// A param's name, and its value as it would be typed.
    SetParam(String, String),
    /// Looks for what the last edit changes: in all of history, or only in the turns around the edit.
    Compare {
        is_whole: bool,
    },
    CompareTurn(i64),
    ComparePlay(bool),
    /// How many cells each of the two maps has room for.
    CompareSize(Size),
    /// Takes the game to just before the first difference.
    GoToChange,
    CloseComparison,
}

/// What can be laid over the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    Sight,
    Path,
    Memories,
    /// The whole level, and not only what the player sees.
    Light,
}
