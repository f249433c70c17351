//! How a game's end is written in results.

use super::cell;

/// What results show in place of an outcome, when the turns ran out first.
pub const CUT_OFF: &str = "cut off";

/// An outcome as a cell, which cannot be taken for that of a game that has not ended.
pub fn written(outcome: &str) -> String {
    match outcome.trim() {
        "" => "ended".into(),
        CUT_OFF => format!("ended: {CUT_OFF}"),
        outcome => cell::text(outcome),
    }
}
