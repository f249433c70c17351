//! The world and its turns. Scripts take part only through the [`Scripts`] trait.

mod action;
mod allegiance;
mod amounts;
mod animation;
mod asking;
mod cache_line;
mod check;
mod control;
mod decide;
mod digest;
mod ending;
mod events;
mod field_cache;
mod fields;
mod filter;
mod focus;
mod frozen;
mod game;
mod gaze;
mod go;
mod ground;
mod guide;
mod hierarchical_bitset;
mod hooks;
mod imagination;
mod journal;
mod knowledge;
mod memory;
mod memory_usage;
mod option_name;
mod party;
mod perform;
mod prefetch;
mod private;
mod private_access;
mod progress;
mod question;
mod relations;
mod rename;
mod rosters;
mod scratch;
mod search;
mod senses;
mod shown;
mod sides;
mod spatial_index;
mod state;
mod steps;
mod task;
mod thing;
mod things;
mod trace;
mod tracer;
mod travel;
mod turn;
mod whereabouts;
mod world;
mod write;

pub use action::{Action, Outcome};
pub use animation::{Animation, AnimationFrame, AnimationQueue};
pub use control::Control;
pub use digest::{DIGEST_VERSION, fingerprint};
pub use ending::{can_end, default_turns};
pub use filter::Filter;
pub use frozen::Frozen;
pub use game::{Answer, Fault, Probe, Reply, Rulebook, Scripts, Simulation};
pub use hooks::ENGINE_EVENTS;
pub use imagination::Imaginer;
pub use journal::{Fouls, Journal, Message, Tone};
pub use memory::{Combine, Memory, Revision};
pub use memory_usage::MAX_GAME_BYTES;
pub use option_name::OptionName;
pub use private::Bill;
pub use progress::{ChoiceMade, ChoicePath, NodeState, Progress};
pub use question::{Aim, Question, QuestionForm, QuestionOption};
pub use relations::{Relations, Whoever};
pub use shown::{Diagram, Drawn, Shown};
pub use state::{Entrants, Level, SeenItem, State, Store, Terrain, Timer, Usage, Vars};
pub(crate) use state::{Exit, Round};
pub use steps::Route;
pub use task::{FinishedStep, OnRefusal, Stake, Task};
pub(crate) use thing::Presence;
pub use thing::{Thing, Traits};
pub(crate) use things::Things;
pub use trace::{Decision, Recollection, Tracing, Verdict, Weighed};
pub use travel::{Destination, Setup};
pub use turn::Pause;
pub use whereabouts::with_article;
pub use world::World;

use crate::diagnostic::Diagnostic;

/// Fails once `count` has reached a stated limit. That halts the game, since each later turn would fail too.
#[inline]
fn below_limit(count: usize, limit: usize, what: &str) -> Result<(), Diagnostic> {
    if count < limit { Ok(()) } else { Err(past_limit(limit, what)) }
}

#[cold]
fn past_limit(limit: usize, what: &str) -> Diagnostic {
    Diagnostic::new(format!("past the limit of {limit} {what}")).halting()
}
