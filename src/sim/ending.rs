//! How long to play a game that nobody gave a number of turns.

use crate::defs::{Defs, Name};
use crate::diagnostic::SourceFile;

/// Where a game that can end is cut off, in case it never does.
const MAX_TURNS: u32 = 100_000;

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
