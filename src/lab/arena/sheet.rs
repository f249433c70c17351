//! The matches as CSV, a row for each. A shard's file is a part, and parts merge into the whole.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::de::IntoDeserializer;
use serde::de::value::Error;
use serde::{Deserialize, Serialize};

use super::{Arena, MatchResult, Played};
use crate::diagnostic::Diagnostic;
use crate::lab::cell;
use crate::lab::part::Part;

#[derive(Serialize)]
pub struct MatchRow {
    #[serde(rename = "match")]
    number: u64,
    seed: u64,
    /// The brain of the game's first side.
    first: String,
    second: String,
    winner: MatchResult,
    outcome: String,
    turns: u32,
    first_fouls: u64,
    second_fouls: u64,
    game_errors: u64,
    hash: Option<String>,
    arena: String,
    replay: String,
    first_forfeit: String,
    second_forfeit: String,
}

impl MatchRow {
    /// Keeps a spreadsheet from rounding a hash that looks like a number.
    pub fn for_csv(self) -> MatchRow {
        let guarded = |hash: String| if hash.parse::<f64>().is_ok() { format!("'{hash}") } else { hash };
        MatchRow { hash: self.hash.map(guarded), ..self }
    }
}

/// `replay` returns the command that plays a match again.
pub fn rows<'a>(
    arena: &'a Arena,
    matches: &'a [Played],
    replay: impl Fn(u64) -> String + 'a,
) -> impl Iterator<Item = MatchRow> + 'a {
    let digest = id(arena);
    matches.iter().map(move |played| {
        let fixture = arena.fixture(played.number);
        let [first, second] = fixture.pair.map(|brain| cell::text(&arena.brains[brain].label));
        MatchRow {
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
            first_forfeit: played.forfeits[0].clone(),
            second_forfeit: played.forfeits[1].clone(),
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
    let (id, mut matches) = (id(arena), BTreeMap::new());
    for path in parts {
        let mut part = Part::open(path, "arena")?;
        while part.advance()? {
            let played = read(&part, arena, &id)?;
            if let Some(earlier) = matches.insert(played.number, played) {
                return Err(part.wrong(format!("match {} is given twice", earlier.number)));
            }
        }
    }
    if let Some(missing) = (0..arena.matches()).find(|number| !matches.contains_key(number)) {
        let (found, all) = (matches.len(), arena.matches());
        let problem =
            format!("the shards' files have only {found} of the {all} matches: match {missing} is missing");
        return Err(Diagnostic::new(problem).help("give the file of every shard"));
    }
    Ok(matches.into_values().collect())
}

fn read(part: &Part, arena: &Arena, id: &str) -> Result<Played, Diagnostic> {
    let text = |name| part.column(name).map(|column| part.text(column));
    let whole = |name| part.whole(part.column(name)?);
    let bad = |name, wanted| part.column(name).map_or_else(|missing| missing, |it| part.bad_cell(it, wanted));
    if text("arena")?.is_empty() {
        return Err(part.wrong("this row has no `arena`, so it is cut short or is not a match"));
    }
    if !text("arena")?.eq_ignore_ascii_case(id) || whole("match")? >= arena.matches() {
        let fix = "merge with the same packs, --brains, --seeds, --set and --turns as the shards had";
        return Err(part.wrong("this match is from another arena").help(fix));
    }
    let (number, winner) = (whole("match")?, text("winner")?.to_lowercase());
    part.check_seed(part.column("seed")?, arena.fixture(number).seed, format_args!("match {number}"))?;
    let verdict: Result<_, Error> = MatchResult::deserialize(winner.into_deserializer());
    let hash = |digits: &str| u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 16);
    let digits = Some(text("hash")?.trim_start_matches('\'')).filter(|digits| !digits.is_empty());
    Ok(Played {
        number,
        verdict: verdict.map_err(|_| bad("winner", "`first`, `second`, `draw`, `neither` or `void`"))?,
        outcome: cell::text(text("outcome")?),
        turns: whole("turns")?.try_into().map_err(|_| bad("turns", "a number of turns"))?,
        fouls: [whole("first_fouls")?, whole("second_fouls")?],
        game_errors: whole("game_errors")?,
        hash: digits.map(|it| hash(it).ok_or_else(|| bad("hash", "16 hexadecimal digits"))).transpose()?,
        forfeits: [text("first_forfeit")?, text("second_forfeit")?].map(cell::text),
    })
}

/// The letter keeps it from being read as a number.
fn id(arena: &Arena) -> String {
    format!("a{}", hex(arena.digest()))
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}
