//! One VM with the packs' scripts loaded, as the game sees it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use super::clock::Clock;
use super::coverage::CoverageMeter;
use super::guard::Guard;
use super::held_fields::HeldFields;
use super::library::{Library, Loading, Module};
use super::mind::{Nodes, Replay, Thought};
use super::profiler::Profiler;
use super::raw::{Pin, Vm};
use super::symbols::{Objects, Words};
use super::table_cache::{LazyTables, WriteBackCache};
use super::values::ParseCache;
use crate::defs::{Color, Defs, Fact, Glyph, Name, Text, Tunable, Tuning};
use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::mapgen::Sketch;
use crate::sim::Action;
use crate::view::ViewCanvas;

type Settings = BTreeMap<Text, Fact>;

pub struct Host {
    pub(super) vm: Vm,
    pub(super) defs: Arc<Defs>,
    pub(super) guard: Guard,
    pub(super) words: Words,
    pub(super) texts: ParseCache<Text>,
    pub(super) glyphs: ParseCache<Glyph>,
    pub(super) colors: ParseCache<Color>,
    pub(super) objects: Objects,
    pub(super) chunks: FxHashMap<String, Arc<SourceFile>>,
    /// For each pack, the metatable through which its modules see their globals.
    pub(super) globals: Vec<Pin>,
    /// The engine's actions, then the packs'.
    pub(super) action_ids: Vec<Name>,
    pub(super) library: Library,
    pub(super) profiler: Profiler,
    pub(super) coverage: CoverageMeter,
    /// The table of params, and the game and settings that it was made for.
    pub(super) params: RefCell<Option<(Name, Settings, Pin)>>,
    /// Whether that table is known to be the running game's.
    pub(super) has_params: Cell<bool>,

    // These are for views.
    pub(super) is_drawing: Cell<bool>,
    pub(super) canvas: RefCell<Option<ViewCanvas>>,
    /// Those that have run out of time or memory, and are not run again.
    pub(super) halted_views: RefCell<FxHashMap<Name, Diagnostic>>,

    // These change only while modules load.
    pub(super) is_loaded: bool,
    pub(super) load_began: Cell<Instant>,
    /// Whether time or memory has run out, after which no more modules are tried.
    pub(super) has_given_up: Cell<bool>,
    pub(super) modules: RefCell<FxHashMap<Name, Result<Module>>>,
    pub(super) loading: RefCell<Vec<Loading>>,
    pub(super) tunables: RefCell<Vec<Tunable>>,
    /// The values that those are given. A later one outranks an earlier one.
    pub(super) tunings: Vec<Tuning>,
    pub(super) frozen: RefCell<FxHashSet<usize>>,
    pub(super) nodes: RefCell<Nodes>,
    pub(super) printed: RefCell<Vec<String>>,
    pub(super) warnings: RefCell<Vec<Diagnostic>>,
    /// While a chunk is being taken in, the globals that it reads and that nothing defines.
    pub(super) undefined: RefCell<Option<Vec<String>>>,

    // These last for one call from the game, with all that it sets off.
    pub(super) depth: Cell<u32>,
    /// The depth at which each brain is that is imagining now, innermost last.
    pub(super) imagining: RefCell<Vec<u32>>,
    pub(super) clock: Cell<Option<Clock>>,
    /// The level that a generator is drawing.
    pub(super) sketch: RefCell<Option<Sketch>>,
    pub(super) thought: Thought,
    pub(super) replay: Replay,
    pub(super) actions: RefCell<Vec<Action>>,
    pub(super) fields: HeldFields,
    pub(super) write_back: WriteBackCache,
    pub(super) lazy_tables: LazyTables,
    /// The last problem that Rust raised, and the text that Lua was given for it.
    pub(super) raised: RefCell<Option<(String, Diagnostic)>>,
    /// The lines that were running at the last error.
    pub(super) trail: RefCell<Vec<Place>>,
}

impl Host {
    /// Whether no script is running. A host that a panic has passed through never is again, and is fit only to drop.
    pub fn is_idle(&self) -> bool {
        self.depth.get() == 0
    }

    /// The memory that Lua holds.
    pub fn bytes(&self) -> usize {
        self.vm.lua.used_memory()
    }

    /// What scripts printed while they loaded.
    pub fn take_printed(&self) -> Vec<String> {
        self.printed.take()
    }
}
