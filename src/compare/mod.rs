//! What an edit does to a whole game: the same seeds under two versions of the packs.
//!
//! A [`VersionComparison`] hands seeds to its workers, each of which plays a `pair` of games side by side, a turn at a time.
//! `measures` turns the pairs into numbers, `inference` says which of those moved, and `report` words the [`ComparisonFindings`].
//! It starts no threads: a worker does one small step when it is called, on whichever thread has it.

mod findings;
pub mod inference;
mod measures;
mod pair;
mod plan;
mod report;
mod work;

pub use findings::ComparisonFindings;
pub use plan::{ComparisonPlan, DEFAULT_SEEDS, MAX_SEEDS, Version, command_line};
pub use report::{ReportEmphasis, ReportStyle};
pub use work::{ComparisonWorker, VersionComparison};
