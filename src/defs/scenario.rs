//! A pack's tests.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use super::{Fact, Id, Name};
use crate::diagnostic::Place;
use crate::grid::Pos;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: String,
    pub place: Place,
    /// The game that was made for it.
    pub game: Name,
    pub seeds: RangeInclusive<u64>,
    /// With none, it lasts as long as its keys.
    pub turns: Option<u32>,
    pub keys: String,
    /// Whether the player's own brain plays.
    pub autoplay: bool,
    /// A captured state to start from: a save, in base64.
    pub state: Option<(String, Place)>,
    /// Lua to run before the first turn.
    pub setup: Option<(String, Place)>,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub place: Place,
    /// The claims are about any one of these actors or items.
    pub subject: Subject,
    /// All must hold at once.
    pub claims: Vec<Claim>,
    pub timing: Timing,
    /// The least share of the seeds in which it must be met.
    pub share: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Anyone,
    Id(Id),
    Player,
    Tag(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    AtEnd,
    InTurn(u32),
    Within(u32),
    Ever,
    Always,
    Never,
}

#[derive(Clone, Debug)]
pub enum Claim {
    At(Pos),
    On(Name),
    Distance(Subject, Comparison),
    Chose(String),
    Did(Name),
    Remembers(String, Option<Fact>),
    Carries(Name),
    Stat(Name, Comparison),
    /// How many of the subject meet the other claims. Without it, at least one must.
    Count(Comparison),
    Message(String),
    Screen(String),
    Asks(String),
    Outcome(String),
    Tile(Pos, Name),
    Metric(String, Comparison),
    Lua(String),
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub sign: &'static str,
    pub value: Fact,
}

impl Comparison {
    /// A plain value, or text such as `< 3`.
    pub fn new(value: Fact) -> Comparison {
        let signed = |sign: &'static str| {
            let Fact::Text(text) = &value else { return None };
            let number = text
                .trim()
                .strip_prefix(sign)?
                .trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())?;
            Some(Comparison { sign, value: Fact::number(number) })
        };
        ["<=", ">=", "!=", "<", ">"].into_iter().find_map(signed).unwrap_or(Comparison { sign: "", value })
    }

    pub fn accepts(&self, found: &Fact) -> bool {
        let order = match (found, &self.value) {
            (Fact::Number(a), Fact::Number(b)) if (a - b).abs() < 1e-9 => Some(Ordering::Equal),
            (Fact::Number(a), Fact::Number(b)) => a.partial_cmp(b),
            // YAML has no positions, so a pair of numbers stands for one.
            (a, b) => (a.to_json() == b.to_json()).then_some(Ordering::Equal),
        };
        match (self.sign, order) {
            ("!=", order) => order != Some(Ordering::Equal),
            (sign, Some(Ordering::Less)) => sign.contains('<'),
            (sign, Some(Ordering::Greater)) => sign.contains('>'),
            (sign, Some(Ordering::Equal)) => sign.is_empty() || sign.contains('='),
            (_, None) => false,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.sign, if self.sign.is_empty() { "" } else { " " }, self.value)
    }
}
