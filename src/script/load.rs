//! Makes a VM, and loads the packs into it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Instant;

use super::guard::{Guard, MAX_MEMORY, RULE_STEPS};
use super::held_fields::HeldFields;
use super::host::Host;
use super::library::Library;
use super::mind::{Replay, Thought};
use super::profiler::Profiler;
use super::raw::Vm;
use super::symbols::{Objects, Words};
use super::table_cache::{LazyTables, WriteBackCache};
use super::values::ParseCache;
use super::{Result, api, fault};
use crate::defs::{Defs, ENGINE_ACTIONS, Name, Tuning};
use crate::diagnostic::{Diagnostic, Problems};

impl Host {
    /// Runs every script. The result is only fit to play if no error was noted.
    pub fn load(defs: Arc<Defs>, problems: &mut Problems) -> Result<Host> {
        Host::load_only(defs, &|_| true, vec![], problems)
    }

    /// Runs only some modules, and those that they require. `tunings` outrank those of the packs.
    pub(super) fn load_only(
        defs: Arc<Defs>,
        is_wanted: &dyn Fn(Name) -> bool,
        tunings: Vec<Tuning>,
        problems: &mut Problems,
    ) -> Result<Host> {
        let trouble = |error: mlua::Error| Diagnostic::new(format!("cannot start Lua: {error}"));
        let mut host = Host {
            vm: Vm::new(fault::on_error).map_err(trouble)?,
            chunks: defs.modules.iter().map(|(_, file)| (fault::chunk_name(file), file.clone())).collect(),
            action_ids: ENGINE_ACTIONS.map(Name::new).into_iter().chain(defs.actions.ids()).collect(),
            tunables: RefCell::default(),
            tunings: [defs.tunings.clone(), tunings].concat(),
            defs,
            guard: Guard::default(),
            words: Words::default(),
            texts: ParseCache::default(),
            glyphs: ParseCache::default(),
            colors: ParseCache::default(),
            objects: Objects::default(),
            globals: vec![],
            library: Library::default(),
            profiler: Profiler::default(),
            coverage: Default::default(),
            params: RefCell::default(),
            has_params: Cell::new(false),
            is_drawing: Cell::new(false),
            canvas: RefCell::default(),
            halted_views: RefCell::default(),
            is_loaded: false,
            load_began: Cell::new(Instant::now()),
            has_given_up: Cell::new(false),
            modules: RefCell::default(),
            loading: RefCell::default(),
            frozen: RefCell::default(),
            nodes: RefCell::default(),
            printed: RefCell::default(),
            warnings: RefCell::default(),
            undefined: RefCell::default(),
            imagining: Default::default(),
            depth: Cell::new(0),
            clock: Cell::new(None),
            sketch: RefCell::default(),
            thought: Thought::default(),
            replay: Replay::default(),
            actions: RefCell::default(),
            fields: HeldFields::default(),
            write_back: WriteBackCache::default(),
            lazy_tables: LazyTables::default(),
            raised: RefCell::default(),
            trail: RefCell::default(),
        };
        let prepared = host.enter(None, RULE_STEPS, &[], |call| {
            Ok((api::set_metatables(call), Words::new(call), LazyTables::new(call), host.make_globals(call)?))
        });
        (host.objects, host.words, host.lazy_tables, host.globals) =
            prepared.map_err(|fault| fault.problem)?;
        host.vm.lua.set_memory_limit(MAX_MEMORY).map_err(trouble)?;
        host.library = host.link(is_wanted, problems);
        host.check_tunings(problems);
        problems.extend(host.warnings.take());
        host.is_loaded = true;
        host.frozen.take();
        Ok(host)
    }
}
