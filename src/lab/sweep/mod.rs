//! Plays a game under every combination of some params and seeds.
//!
//! Runs go into a `Ledger` as they finish. When all are there they are read back in order, and only then
//! written as CSV and summed up, so the result does not depend on threads, interruptions or shards.

mod chart;
mod ledger;
mod parts;
mod plan;
mod play;
mod points;
mod summary;
mod table;

use serde::{Deserialize, Serialize};

use crate::script::Coverage;

pub(crate) use chart::{Across, chart};
pub(crate) use ledger::Ledger;
pub(crate) use parts::ShardTables;
pub use plan::spell_out;
pub(crate) use plan::{Axis, SweepPlan};
pub(crate) use play::{error_text, play_all, play_out};
pub(crate) use points::read_points;
pub(crate) use summary::{MAX_GROUPS, RunGroup, Summary};
pub(crate) use table::SweepTable;

/// What came of one run. Its text is ready to be put in CSV cells.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunRecord {
    pub run: u64,
    /// The columns of its metrics.
    pub metrics: Vec<String>,
    /// Every turn, or only the last. A run that failed has one, with no values.
    pub samples: Vec<Sample>,
    pub outcome: Option<String>,
    pub error: Option<String>,
    /// If the sweep was counting.
    #[serde(default)]
    pub coverage: Option<Coverage>,
}

/// The metrics at the end of a turn.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub turn: u32,
    /// In the order of the record's `metrics`. It is short of those that were first recorded later.
    pub values: Vec<Option<f64>>,
}

impl RunRecord {
    /// Whether the turns ran out before the game ended.
    fn is_cut_off(&self) -> bool {
        self.error.is_none() && self.outcome.as_ref().is_none_or(|outcome| outcome == super::ending::CUT_OFF)
    }

    /// The metrics that a sample has.
    fn values<'a>(&'a self, sample: &'a Sample) -> impl Iterator<Item = (&'a String, f64)> {
        self.metrics.iter().zip(&sample.values).filter_map(|(metric, value)| Some((metric, (*value)?)))
    }
}
