//! Loads each script once, in globals of its own.

use std::rc::Rc;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::fault::{SANDBOX_CHUNK, chunk_name, syntax_error};
use super::library::{Loading, Module, Watchlist};
use super::raw::{Bytecode, Call, Pin, Ready};
use super::{Host, Result, api, lint};
use crate::defs::{Defs, Name, Scope};
use crate::diagnostic::{Diagnostic, Place, SourceFile, listing};

/// How many undefined globals are reported in one file.
const MAX_UNDEFINED: usize = 10;
/// How many modules may be loading inside one another.
const MAX_REQUIRES: usize = 64;
/// How many locals that are assigned to a module may reach. Each call looks at them all.
const MAX_WATCHED: usize = 1_000;
/// What all the modules together may take.
const MAX_LOAD_TIME: Duration = Duration::from_secs(20);

impl Host {
    /// Builds each pack's globals: the sandbox, with an `act` and a `require` that resolve names as that pack does.
    pub(super) fn make_globals(&self, call: &mut Call) -> Result<Vec<Pin>> {
        static SANDBOX: LazyLock<Bytecode> =
            LazyLock::new(|| Bytecode::compile(include_str!("sandbox.lua")).expect("the sandbox compiles"));
        let globals = call.push_globals();
        call.push_chunk(SANDBOX_CHUNK, &SANDBOX, globals);
        api::push_natives(call);
        call.push_copy(globals);
        let sandbox = globals + 1;
        call.call(sandbox, 1)?;

        call.push_text("");
        let mut roots: Vec<Pin> =
            call.push_metatable(call.top()).map(|strings| call.pin(strings)).into_iter().collect();
        let mut metatables = vec![];
        for (pack, scope) in self.defs.packs.iter().enumerate() {
            let metatable = call.push_table(0);
            call.set(metatable, "__index", |call| {
                let own = call.push_table(0);
                call.copy_entries(sandbox, own);
                call.set(own, "act", |call| api::push_actions(call, scope));
                call.set(own, "require", |call| call.push_native(require, pack));
                api::set_fallback(call, own, note_undefined);
            });
            metatables.push(call.pin(metatable));
            call.truncate(sandbox);
        }
        roots.extend(&metatables);
        call.freeze(&roots)?;
        Ok(metatables)
    }

    /// A module, which is run if this is the first time that it is asked for. As in Lua, it then gets the name
    /// that it was asked for by, and its path.
    pub(super) fn module(&self, id: Name, asked_for: &str) -> Result<Module> {
        if let Some(known) = self.modules.borrow().get(&id) {
            return known.clone();
        }
        let cycle = self
            .loading
            .borrow()
            .iter()
            .map(|loading| loading.id)
            .skip_while(|&other| other != id)
            .collect::<Vec<_>>();
        if !cycle.is_empty() {
            let ids: Vec<&str> = cycle.iter().chain([&id]).map(|id| id.as_str()).collect();
            return Err(Diagnostic::new(format!(
                "these modules require each other in a cycle: {}",
                ids.join(" -> ")
            )));
        }
        if self.loading.borrow().len() == MAX_REQUIRES {
            return Err(Diagnostic::new(format!(
                "this chain of `require` is past the limit of {MAX_REQUIRES}"
            )));
        }
        let file = &self.defs.modules[id];
        let module = compile(id, file).and_then(|bytecode| {
            let pack = self.defs.packs.iter().position(|scope| scope.id == file.pack).unwrap_or(0);
            self.load_frozen(id, file, vec![], |call| {
                let globals = call.push_table(0);
                call.push_pin(self.globals[pack]);
                call.set_metatable(globals);
                call.set(globals, "_G", |call| call.push_copy(globals));
                call.keep_frozen(globals);
                self.undefined.replace(Some(vec![]));
                call.push_chunk(&chunk_name(file), &bytecode, globals);
                if let Some(names) = self.undefined.take().filter(|names| !names.is_empty()) {
                    self.warnings.borrow_mut().extend(lint::undefined(file, &names));
                }
                [asked_for, &file.path].into_iter().for_each(|text| call.push_text(text));
                call.call(globals + 1, 1)?;
                Ok(call.pin(globals + 1))
            })
        });
        self.modules.borrow_mut().insert(id, module.clone());
        module
    }

    /// Runs code at load time, then freezes its result and all else that it made.
    pub(super) fn load_frozen(
        &self,
        id: Name,
        file: &Arc<SourceFile>,
        watched: Watchlist,
        run: impl FnOnce(&mut Call) -> Result<Pin>,
    ) -> Result<Module> {
        self.loading.borrow_mut().push(Loading { id, file: file.clone(), roots: vec![], watched });
        // Its tables must be the same as keys, whichever modules have been loaded before.
        let serial = self.vm.restart_serials(id.fingerprint() as u32);
        let export = self.enter(None, super::guard::RULE_STEPS, &[], run);
        let is_late = self.load_began.get().elapsed() > MAX_LOAD_TIME;
        self.has_given_up.update(|had| had || is_late || export.as_ref().is_err_and(|fault| fault.halts));
        let Loading { mut roots, mut watched, .. } =
            self.loading.borrow_mut().pop().expect("it was pushed above");
        watched.sort_by_key(Rc::as_ptr);
        watched.dedup_by_key(|local| Rc::as_ptr(local));
        let frozen = self.enter(None, super::guard::RULE_STEPS, &watched, |call| {
            roots.push(export.map_err(|fault| fault.problem)?);
            call.freeze(&roots)
        });
        self.vm.restart_serials(serial);
        watched.extend(frozen.map_err(|fault| fault.problem.at(Place::line(file, 1)))?);
        watched.shrink_to_fit();
        let refuse = |why| Err(Diagnostic::new(why).at(Place::line(file, 1)));
        if is_late {
            return refuse(format!("the scripts took more than {} seconds to load", MAX_LOAD_TIME.as_secs()));
        }
        if watched.len() > MAX_WATCHED {
            return refuse(format!(
                "this module is past the limit of {MAX_WATCHED} locals that are assigned after their declaration"
            ));
        }
        Ok(Module { export: roots[roots.len() - 1], watched: Rc::new(watched) })
    }
}

impl Call<'_> {
    /// Pins a value, and has it frozen with the module that is loading.
    pub fn keep_frozen(&self, at: i32) -> Pin {
        let pin = self.pin(at);
        self.host.loading.borrow_mut().last_mut().into_iter().for_each(|loading| loading.roots.push(pin));
        pin
    }

    pub fn while_loading(&self, what: &str) -> Result<()> {
        if self.host.loading.borrow().is_empty() {
            return Err(Diagnostic::new(format!("{what} only while a module loads"))
                .help("move this to the top of the file"));
        }
        Ok(())
    }

    /// The module that a pack means by a path.
    pub fn lua_file(&self, path: &str, scope: Option<&Scope>) -> Result<Name> {
        let id = self.script_file(path, scope)?;
        if !self.host.defs.modules[id].path.ends_with(".lua") {
            return Err(Diagnostic::new(format!("`{id}` is not Lua")).help("load a plan with `ai.lap`"));
        }
        Ok(id)
    }

    /// The file under `scripts/` that a pack means by a path.
    pub fn script_file(&self, path: &str, scope: Option<&Scope>) -> Result<Name> {
        let modules = &self.host.defs.modules;
        let found = self.host.defs.find_script(path, scope);
        let asker = self.host.loading.borrow().last().map(|loading| loading.id);
        self.host.coverage.needs.borrow_mut().extend(asker.zip(found));
        found.map_or_else(|| modules.resolve("script", path, scope), Ok).map_err(|unknown| {
            let packs = scope.map_or(&[][..], |scope| &scope.search[..scope.search.len() - 1]);
            unknown.advise(&format!(
                "paths start in the scripts folder of {}, and cannot leave it",
                listing(packs, "or")
            ))
        })
    }
}

/// A file's bytecode. The last for each id is kept, so a reload compiles only what has changed.
fn compile(id: Name, file: &Arc<SourceFile>) -> Result<Arc<Bytecode>> {
    type Compiled = (Arc<str>, Arc<Bytecode>);
    static COMPILED: LazyLock<Mutex<FxHashMap<Name, Compiled>>> = LazyLock::new(Mutex::default);
    let compiled = || COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, bytecode)) = compiled().get(&id).filter(|(text, _)| *text == file.text) {
        return Ok(bytecode.clone());
    }
    let bytecode = Arc::new(Bytecode::compile(&file.text).map_err(|error| syntax_error(file, &error))?);
    compiled().insert(id, (file.text.clone(), bytecode.clone()));
    Ok(bytecode)
}

/// As it takes in a chunk, Luau looks up each global that the chunk reads and never writes, even inside functions.
fn note_undefined(call: &mut Call) -> Result<usize> {
    if let Some(names) = &mut *call.host.undefined.borrow_mut()
        && names.len() < MAX_UNDEFINED
    {
        names.extend(call.string(2).filter(|name| !names.contains(name)));
    }
    Ok(0)
}

impl Defs {
    /// The file under `scripts/` that a pack means by a path, however it is spelt.
    pub fn find_script(&self, path: &str, scope: Option<&Scope>) -> Option<Name> {
        let tidy = path.replace('\\', "/").replacen("scripts/", "", 1);
        let tidy = tidy.trim_start_matches("./").trim_end_matches(".lua");
        let dotless = tidy.replace('.', "/");
        // A library from elsewhere requires its own files as if they were at the top.
        let [folder, library, library_folder] =
            [format!("{dotless}/init"), format!("lib/{dotless}"), format!("lib/{dotless}/init")];
        let spellings = [path, tidy, &dotless, &folder, &library, &library_folder];
        spellings.into_iter().find_map(|path| self.modules.find(path, scope))
    }
}

fn require(call: &mut Call) -> Result<usize> {
    call.while_loading("`require` works")?;
    let host = call.host;
    let name = call.word(1)?.into_owned();
    let id = call.lua_file(&name, host.defs.packs.get(call.data()))?;
    let module = host.module(id, &name)?;
    call.charge(module.watched.len())?;
    host.loading
        .borrow_mut()
        .last_mut()
        .into_iter()
        .for_each(|by| by.watched.extend_from_slice(&module.watched));
    call.push_pin(module.export);
    if call.is_nil(call.top()) {
        call.push(Ready::Bool(true));
    }
    Ok(1)
}
