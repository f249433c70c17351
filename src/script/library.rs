//! What loading the scripts leaves behind: modules, and the brains, actions and rules among them.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::mind::Mind;
use super::raw::Pin;
use crate::defs::{Name, Table};
use crate::diagnostic::{Place, SourceFile};

/// A local that functions share and could assign to.
pub struct Watched {
    pub name: String,
    /// One of those functions, and which of its upvalues the local is.
    pub function: Pin,
    pub upvalue: i32,
    pub value: Pin,
    pub place: Option<Place>,
}

/// The locals that some code could reach.
pub type Watchlist = Vec<Rc<Watched>>;

/// What a script returned, frozen.
#[derive(Clone)]
pub struct Module {
    pub export: Pin,
    /// Its own locals that could be assigned to, and those of the modules that it required.
    pub watched: Rc<Watchlist>,
}

/// Code that is running at load time, and what it has made that must be frozen afterwards.
pub struct Loading {
    pub id: Name,
    pub file: Arc<SourceFile>,
    pub roots: Vec<Pin>,
    pub watched: Watchlist,
}

/// A script as the game calls it.
pub struct Linked<T> {
    pub module: Name,
    pub body: T,
    pub watched: Rc<Watchlist>,
    /// Where to point when a failure has no line of its own.
    pub place: Place,
}

pub struct ActionScript {
    pub run: Pin,
    pub cost: Option<i32>,
}

/// Each event's handler.
pub type RuleScript = Vec<(Name, Pin)>;

#[derive(Default)]
pub struct Library {
    pub brains: Table<Linked<Mind>>,
    pub actions: Table<Linked<ActionScript>>,
    pub rules: Table<Linked<RuleScript>>,
    /// Those that a level names.
    pub generators: Table<Linked<Pin>>,
    /// Those that some game lists.
    pub views: Table<Linked<Pin>>,
    /// The events that some rule handles.
    pub events: FxHashMap<&'static str, Name>,
}
