//! The matches as CSV, a row for each. A shard's file is a part, and parts merge into the whole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Arena, Played, Verdict};
use crate::diagnostic::{Diagnostic, cannot_read};
use crate::lab::cell;

#[derive(Serialize, Deserialize)]
pub struct Row {
    #[serde(rename = "match")]
    number: u64,
    seed: u64,
    /// The brain of the game's first side.
    first: String,
    second: String,
    winner: Verdict,
    outcome: String,
    turns: u32,
    first_fouls: u64,
    second_fouls: u64,
    game_errors: u64,
    hash: Option<String>,
    arena: String,
    replay: String,
}

/// `replay` gives the command that plays a match again.
pub fn rows<'a>(
    arena: &'a Arena,
    matches: &'a [Played],
    replay: impl Fn(u64) -> String + 'a,
) -> impl Iterator<Item = Row> + 'a {
    let (labels, digest) = (arena.labels(), hex(arena.digest()));
    matches.iter().map(move |played| {
        let fixture = arena.fixture(played.number);
        let [first, second] = fixture.pair.map(|brain| cell::text(&labels[brain]));
        Row {
            number: played.number,
            seed: fixture.seed,
            first,
            second,
            winner: played.verdict,
            outcome: played.outcome.clone(),
            turns: played.turns,
            first_fouls: played.fouls[0],
            second_fouls: played.fouls[1],
            game_errors: played.game_errors,
            hash: played.hash.map(hex),
            arena: digest.clone(),
            replay: cell::text(&replay(played.number)),
        }
    })
}

pub fn to_csv(rows: impl IntoIterator<Item = impl Serialize>) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = vec![];
    let mut writer = csv::Writer::from_writer(&mut bytes);
    let written = rows.into_iter().try_for_each(|row| writer.serialize(row));
    drop(writer);
    written.map(|()| bytes).map_err(|error| Diagnostic::new(format!("cannot make the CSV: {error}")))
}

/// Reads the parts, which must hold each of the arena's matches exactly once.
pub fn merge(arena: &Arena, parts: &[PathBuf]) -> Result<Vec<Played>, Diagnostic> {
    let (digest, mut matches) = (hex(arena.digest()), BTreeMap::new());
    for path in parts {
        let mut reader = csv::Reader::from_path(path).map_err(cannot_read(path))?;
        for (index, row) in reader.deserialize::<Row>().enumerate() {
            let wrong = |what: &str| at_row(path, index, what);
            let row = row.map_err(|error| wrong(&format!("this is not a match of an arena: {error}")))?;
            if row.arena != digest || row.number >= arena.matches() {
                let fix = "merge with the same packs, --brains, --seeds, --set and --turns as the shards had";
                return Err(wrong("this match is from another arena").help(fix));
            }
            let played = row.read().ok_or_else(|| wrong("its hash is not hexadecimal"))?;
            if let Some(earlier) = matches.insert(played.number, played) {
                return Err(wrong(&format!("match {} is given twice", earlier.number)));
            }
        }
    }
    if let Some(missing) = (0..arena.matches()).find(|number| !matches.contains_key(number)) {
        let (found, all) = (matches.len(), arena.matches());
        let problem = format!("the parts have only {found} of the {all} matches: match {missing} is missing");
        return Err(Diagnostic::new(problem).help("give the file of every shard"));
    }
    Ok(matches.into_values().collect())
}

impl Row {
    fn read(self) -> Option<Played> {
        Some(Played {
            number: self.number,
            verdict: self.winner,
            outcome: cell::text(&self.outcome),
            turns: self.turns,
            fouls: [self.first_fouls, self.second_fouls],
            game_errors: self.game_errors,
            hash: self.hash.map(|hash| u64::from_str_radix(&hash, 16)).transpose().ok()?,
        })
    }
}

/// A row is one line, and the header is the first.
fn at_row(path: &Path, index: usize, what: &str) -> Diagnostic {
    Diagnostic::new(format!("{}:{}: {what}", path.display(), index + 2))
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}
