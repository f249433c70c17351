//! An arena's results as text, JSON and CSV.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::shared::SharedArgs;
use crate::cli::text::{Align, columns};
use crate::compare::command_line;
use crate::diagnostic::Diagnostic;
use crate::lab::arena::sheet::{self, MatchRow};
use crate::lab::arena::standings::{MatchRecord, Standing, Standings};
use crate::lab::arena::{Arena, Played};
use crate::lab::cell;
use crate::pack::{Location, Overrides, Pack};

pub struct ArenaReport<'a> {
    arena: &'a Arena,
    matches: &'a [Played],
    /// The flags that every match's command has.
    flags: Vec<(&'static str, String)>,
    labels: Vec<String>,
    standings: Standings,
}

/// A line of the table.
#[derive(Serialize)]
struct TableLine {
    brain: String,
    matches: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    score: f64,
    score_low: f64,
    score_high: f64,
    rating: f64,
    rating_low: f64,
    rating_high: f64,
    fouls: u64,
    forfeits: u64,
    /// Why it forfeited the first of those.
    reason: String,
}

impl<'a> ArenaReport<'a> {
    pub fn new(arena: &'a Arena, matches: &'a [Played], shared: &SharedArgs) -> ArenaReport<'a> {
        // An entrant's word is enough to find it, so only the game's own packs are named.
        let is_the_games = |named: Pack| {
            arena.packs.iter().any(|it| !it.is_guest() && it.source.prefix == named.source.prefix)
        };
        let is_needed = |(_, path): &(_, String)| {
            Location::Path(path.into())
                .open()
                .map_or(Pack::is_valid_id(path) && !Path::new(path).exists(), is_the_games)
        };
        let flags = shared.set_flags().chain(shared.pack_flags().filter(is_needed)).collect();
        let labels = arena.brains.iter().map(|entrant| entrant.label.clone()).collect();
        ArenaReport { arena, matches, flags, labels, standings: Standings::new(arena, matches) }
    }

    fn cut_off(&self) -> u64 {
        self.matches.iter().filter(|played| played.is_cut_off()).count() as u64
    }

    pub fn rows(&self) -> impl Iterator<Item = MatchRow> {
        sheet::rows(self.arena, self.matches, |number| self.replay(number, false))
    }

    /// The command that plays a match again, with a screen or without.
    fn replay(&self, number: u64, is_watched: bool) -> String {
        let (arena, fixture) = (self.arena, self.arena.fixture(number));
        let mut flags = vec![("seed", fixture.seed.to_string())];
        flags.extend(
            arena.line_up(fixture).map(|(side, entrant)| ("side", format!("{side}={}", entrant.word))),
        );
        flags.extend(self.flags.iter().cloned());
        flags.extend((!is_watched).then(|| ("turns", arena.turns.to_string())));
        command_line(if is_watched { "play" } else { "run" }, arena.game, flags)
    }

    fn line(&self, Standing { brain, record, rating, fouls, forfeits, .. }: &Standing) -> TableLine {
        let score = record.score();
        TableLine {
            brain: self.labels[*brain].clone(),
            matches: record.matches(),
            wins: record.wins,
            draws: record.draws,
            losses: record.losses,
            score: rounded(score.value(), 4),
            score_low: rounded(score.interval().low, 4),
            score_high: rounded(score.interval().high, 4),
            rating: rounded(rating.value, 1),
            rating_low: rounded(rating.interval.low, 1),
            rating_high: rounded(rating.interval.high, 1),
            fouls: *fouls,
            forfeits: forfeits.0,
            reason: forfeits.1.clone(),
        }
    }

    pub fn to_csv(&self) -> Result<String, Diagnostic> {
        let lines = self.standings.table.iter().map(|standing| self.line(standing));
        let bytes = sheet::to_csv(lines.map(|line| TableLine { brain: cell::text(&line.brain), ..line }))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    pub fn to_json(&self) -> Value {
        let (arena, standings) = (self.arena, &self.standings);
        let record = |it: &MatchRecord| json!({ "wins": it.wins, "draws": it.draws, "losses": it.losses });
        let entry = |standing: &Standing| {
            let others = standing.against.iter().enumerate().filter(|(other, _)| *other != standing.brain);
            let mut entry = json!(self.line(standing));
            entry["against"] = others.map(|(other, it)| (&self.labels[other], record(it))).collect();
            entry
        };
        json!({
            "game": arena.game,
            "seeds": [arena.seeds.start(), arena.seeds.end()],
            "params": arena.params.iter().map(|(name, value)| (&**name, value.to_json())).collect::<Value>(),
            "set": Overrides::of(&arena.packs).0,
            "table": standings.table.iter().map(entry).collect::<Value>(),
            "sides": arena.sides.iter().zip(&standings.sides).map(|(side, it)| (&**side, record(it))).collect::<Value>(),
            "void": standings.void,
            "cut_off": self.cut_off(),
            "matches": self.rows().map(|row| json!(row)).collect::<Value>(),
        })
    }

    pub fn to_text(&self) -> Vec<String> {
        let (arena, Standings { table, sides, void }) = (self.arena, &self.standings);
        let cells = |name: &str, it: MatchRecord| {
            vec![
                name.into(),
                it.wins.to_string(),
                it.draws.to_string(),
                it.losses.to_string(),
                it.score().to_string(),
            ]
        };
        let header = |names: &[&str]| vec![names.iter().map(|&name| name.into()).collect::<Vec<String>>()];

        let mut brains =
            header(&["brain", "wins", "draws", "losses", "score (95%)", "rating (95%)", "fouls"]);
        let mut pairs = header(&["won-drew-lost"]);
        let mut forfeited = vec![];
        for Standing { brain, record, against, rating, fouls, forfeits: (forfeits, reason) } in table {
            let label = &self.labels[*brain];
            if *forfeits > 0 {
                forfeited.push(format!(
                    "{label} forfeited {forfeits} of its {} matches: {reason}",
                    record.matches()
                ));
            }
            let rating = format!("{:.0} ± {:.0}", rating.value, rating.interval.high - rating.value);
            brains.push([cells(label, *record), vec![rating, fouls.to_string()]].concat());
            let meeting = |other: &Standing| match against[other.brain] {
                _ if other.brain == *brain => String::new(),
                MatchRecord { wins, draws, losses } => format!("{wins}-{draws}-{losses}"),
            };
            pairs[0].push(label.clone());
            pairs.push(std::iter::once(label.clone()).chain(table.iter().map(meeting)).collect());
        }
        let mut by_side = header(&["side", "wins", "draws", "losses", "score (95%)"]);
        by_side.extend(arena.sides.iter().zip(sides).map(|(side, record)| cells(side, *record)));

        let counts = [
            (*void, "not counted because the game failed".into()),
            (self.cut_off(), format!("cut off at turn {} and counted as draws", arena.turns)),
        ];
        let counts =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
        let counts = counts.collect::<Vec<_>>().join(" and ");
        let aside = if counts.is_empty() { counts } else { format!(", of which {counts}") };
        let example =
            self.matches.iter().find(|played| played.hash.is_some()).map_or(0, |played| played.number);
        let (game, first, last) = (arena.game, arena.seeds.start(), arena.seeds.end());
        let mut sections = vec![
            vec![format!("{game}, seeds {first}..{last}: {} matches{aside}", self.matches.len())],
            columns(&brains, Align::Right),
            forfeited,
            columns(&pairs, Align::Right),
            columns(&by_side, Align::Right),
            vec![
                "To watch any match, give its seed and sides:".into(),
                format!("  {}", self.replay(example, true)),
            ],
        ];
        sections.retain(|lines| !lines.is_empty());
        sections.join(&String::new())
    }
}

fn rounded(number: f64, places: i32) -> f64 {
    (number * 10_f64.powi(places)).round() / 10_f64.powi(places)
}
