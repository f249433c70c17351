use std::path::PathBuf;

use super::toolset::Toolset;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::pack::PackRegistry;
use crate::view::Follow;

/// Work that play need not wait for.
pub type Job = Box<dyn FnOnce() + Send>;

pub struct UiOptions {
    /// Where the packs are read from. A recording has its own, so nothing is reloaded or saved.
    pub registry: Option<PackRegistry>,
    /// The folder that has the user's saves and `keys.yaml`.
    pub home: Option<PathBuf>,
    pub follow: Follow,
    pub opens_menu: bool,
    /// Whether a game that runs by itself waits for the user at first.
    pub is_paused: bool,
    /// Who the inspector is open on at first.
    pub inspected: Option<Id>,
    pub save: Option<PathBuf>,
    pub record: Option<PathBuf>,
    /// An exported game's own.
    pub title: Option<String>,
    pub tools: Toolset,
    /// The ids of the games that the menu offers, if not all that there are. The title is the first one's.
    pub games: Option<Vec<String>>,
    /// To be shown from the start.
    pub warnings: Vec<Diagnostic>,
    /// Runs a job: on another thread, if the front end has threads.
    pub background: fn(Job),
    /// How many long jobs may run there at once. With none, long work is done a little at a time, in ticks.
    pub spare_cores: usize,
}

/// For showing a session as it is, with no files.
impl Default for UiOptions {
    fn default() -> UiOptions {
        UiOptions {
            registry: None,
            home: None,
            follow: Follow::DEFAULT,
            opens_menu: false,
            is_paused: false,
            inspected: None,
            save: None,
            record: None,
            title: None,
            tools: Toolset::ALL,
            games: None,
            warnings: vec![],
            background: |job| job(),
            spare_cores: 0,
        }
    }
}
