//! How long to play a game that nobody gave a number of turns.

use super::cell;
use crate::defs::{Defs, Name};
use crate::diagnostic::SourceFile;

/// Where a game that can end is cut off, in case it never does.
const MAX_TURNS: u32 = 100_000;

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

/// Whether a script of the game's calls `world:finish`. Every game loads `base`, so of that only its own rules count.
pub fn can_end(defs: &Defs, game: Name) -> bool {
    let finishes = |file: &SourceFile| file.text.contains(":finish") || file.text.contains(".finish");
    defs.games[game].rules.iter().any(|&rule| finishes(&defs.rules[rule]))
        || defs.modules.iter().any(|(id, file)| id.pack() != "base" && finishes(file))
}

/// `endless` is for a game that cannot end.
pub fn default_turns(defs: &Defs, game: Name, endless: u32) -> u32 {
    if can_end(defs, game) { MAX_TURNS } else { endless }
}
