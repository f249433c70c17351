//! The only unsafe code: Luau's stack, used directly because safe bindings make a host call three times dearer.
//!
//! Luau raises errors as C++ exceptions. Every frame that one can cross here is `C-unwind`, so it runs Rust's
//! destructors on its way to the nearest [`Host::pcall`], much as a panic would. Nothing catches panics, which
//! pass through Luau in the same way. Luau grows the stack on each push, and reads a slot past the top as nil.

mod bytecode;
mod coroutine;
mod debug;
mod fields;
mod layout;
mod maths;
mod stack;
mod value;

use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, c_int};
use std::ops::Deref;
use std::ptr;

use mlua::ffi::{self, lua_State};
use mlua::{Lua, LuaOptions, StdLib};

use self::layout::Shared;
use self::stack::Stack;
use super::{Host, Result};
use crate::sim::Simulation;

pub use self::bytecode::Bytecode;
pub use self::coroutine::Resumed;
pub use self::debug::{CodeSite, StackFrame};
pub use self::fields::Register;
pub use self::stack::{Index, MEANINGLESS_WORD};
pub use self::value::{Pin, Ready, StackValue};

#[cfg(panic = "abort")]
compile_error!("wyrmind needs a target on which panics unwind");

// These are in `build/vm.cpp`.
unsafe extern "C-unwind" {
    fn wyrmind_share(state: *mut lua_State);
    fn wyrmind_collect_if_due(state: *mut lua_State);
}

/// A function that scripts can call. It gives the number of results that it has pushed.
/// It must capture nothing, so that each can have an entry point of its own.
pub trait Native: Fn(&mut Call) -> Result<usize> + Copy + 'static {}

impl<F: Fn(&mut Call) -> Result<usize> + Copy + 'static> Native for F {}

/// The room kept on the idle stack: enough for a call's arguments, and to walk the deepest fact.
const IDLE_ROOM: c_int = 128;

pub struct Vm {
    pub lua: Lua,
    /// The coroutine that last called into Rust, on which nested calls must run.
    running: Cell<*mut lua_State>,
    entry: Pin,
    on_error: Pin,
    /// The top of the idle stack, which is where `on_error` waits.
    idle_top: Index,
    shared: *mut Shared,
    /// While lines are reported, the interpreter is given this fuse, which is always spent.
    spent_fuse: OnceCell<Cell<i64>>,
}

impl Vm {
    pub fn new(on_error: impl Native) -> mlua::Result<Vm> {
        let libraries =
            StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        layout::check();
        let mut stack = Stack(lua.state());
        let top = stack.top();
        // SAFETY: the state is new and idle, and has no memory limit yet, so nothing here can raise an error.
        unsafe {
            wyrmind_share(stack.0);
            (*ffi::lua_callbacks(stack.0)).interrupt = Some(interrupt);
            assert!(ffi::lua_checkstack(stack.0, IDLE_ROOM) != 0);
            stack.push_native(on_error, 0);
            ffi::lua_pushcfunction(stack.0, entry);
        }
        let (on_error, entry) = (stack.pin(top + 1), stack.pin(top + 2));
        stack.truncate(top + 1);
        // SAFETY: the state is live.
        let (shared, spent_fuse) = (unsafe { (*stack.thread()).shared }, OnceCell::new());
        Ok(Vm { running: Cell::new(stack.0), lua, entry, on_error, idle_top: top + 1, shared, spent_fuse })
    }

    /// From now on each step tells the profiler its line. It has an interrupt of its own, so that others pay nothing.
    pub fn report_lines(&self) {
        self.spent_fuse.get_or_init(Cell::default);
        // SAFETY: the state is live, and all its coroutines share these callbacks.
        unsafe { (*ffi::lua_callbacks(self.running.get())).interrupt = Some(profiled_interrupt) };
    }

    /// Sets the number that the next table, function or coroutine is hashed by as a key, and gives the old one.
    #[inline]
    pub fn restart_serials(&self, next: u32) -> u32 {
        // SAFETY: it points into the state, which `self.lua` keeps alive and only this thread uses.
        unsafe { (&raw mut (*self.shared).next_serial).replace(next) }
    }
}

impl Host {
    /// Runs `body` while no script is running, with only its [`Call::call`]s protected, which halves the cost of
    /// a short one. So it must not make a string or a table: were memory to run out there, the process would abort.
    #[inline]
    pub(super) fn while_idle<T>(
        &self,
        game: Option<&Simulation>,
        body: impl FnOnce(&mut Call, Index) -> T,
    ) -> T {
        let stack = Stack(self.vm.running.get());
        debug_assert!(stack.depth() == 0 && stack.top() == self.vm.idle_top);
        let mut call = Call { host: self, game, stack, is_protected: false };
        let result = body(&mut call, self.vm.idle_top + 1);
        call.truncate(self.vm.idle_top);
        result
    }

    /// Runs `body` on an empty stack, and catches what scripts raise. Gives the error as text.
    pub(super) fn protect<T>(
        &self,
        game: Option<&Simulation>,
        body: impl FnOnce(&mut Call) -> T,
    ) -> Result<T, Option<String>> {
        let (mut body, mut result) = (Some(body), None);
        let mut once = |call: &mut Call| result = body.take().map(|body| body(call));
        let mut once: &mut dyn FnMut(&mut Call) = &mut once;
        let mut stack = Stack(self.vm.running.get());
        // SAFETY: there is room for the three pushes, so none can raise. `once` outlives the call.
        let (top, status) = unsafe {
            if ffi::lua_checkstack(stack.0, 3) == 0 {
                return Err(None);
            }
            let top = stack.top();
            stack.push_pin(self.vm.on_error);
            stack.push_pin(self.vm.entry);
            ffi::lua_pushlightuserdata(stack.0, (&raw mut once).cast());
            (top, self.pcall(game, &stack, [1, 0, top + 1]))
        };
        let error = (status != ffi::LUA_OK).then(|| stack.string(top + 2));
        stack.truncate(top);
        result.ok_or(error.flatten())
    }

    /// # Safety
    /// A function and its arguments are on top of the stack, and there is a function at `on_error`.
    #[inline]
    unsafe fn pcall(
        &self,
        game: Option<&Simulation>,
        stack: &Stack,
        [args, results, on_error]: [c_int; 3],
    ) -> c_int {
        let shared = self.vm.shared;
        // SAFETY: the host and the game outlive the call, and Lua code runs only inside such a call.
        let status = unsafe {
            (*shared).host = ptr::from_ref(self).cast();
            (*shared).fuse = self.vm.spent_fuse.get().unwrap_or(&self.guard.fuse);
            let outer =
                (&raw mut (*shared).game).replace(game.map_or(ptr::null(), |it| ptr::from_ref(it).cast()));
            let status = ffi::lua_pcall(stack.0, args, results, on_error);
            (*shared).game = outer;
            status
        };
        self.vm.running.set(stack.0);
        status
    }
}

/// The host and the game of the innermost [`Host::pcall`].
///
/// # Safety
/// Luau must be running `state`, on behalf of that call.
#[inline(always)]
unsafe fn context_of<'a>(state: *mut lua_State) -> (&'a Host, Option<&'a Simulation>) {
    // SAFETY: that call is still on the Rust stack, and borrows both.
    unsafe {
        let shared = (*Stack(state).thread()).shared;
        (&*(*shared).host.cast(), (*shared).game.cast::<Simulation>().as_ref())
    }
}

/// # Safety
/// As for [`context_of`].
#[inline(always)]
unsafe fn call_on<'a>(state: *mut lua_State) -> Call<'a> {
    let (host, game) = unsafe { context_of(state) };
    host.vm.running.set(state);
    Call { host, game, stack: Stack(state), is_protected: true }
}

unsafe extern "C-unwind" fn entry(state: *mut lua_State) -> c_int {
    // SAFETY: scripts cannot reach this function, and `protect` passes it a pointer to its closure.
    let (mut call, body) = unsafe {
        (call_on(state), &mut *ffi::lua_tolightuserdata(state, 1).cast::<&mut dyn FnMut(&mut Call)>())
    };
    call.truncate(0);
    body(&mut call);
    0
}

unsafe extern "C-unwind" fn trampoline<F: Native>(state: *mut lua_State) -> c_int {
    const { assert!(size_of::<F>() == 0) };
    // SAFETY: Luau calls this only inside a `pcall`. `push_native` was given an `F`, and its copies have no bytes.
    let (mut call, native) = unsafe { (call_on(state), std::mem::zeroed::<F>()) };
    match native(&mut call) {
        Ok(results) => results as c_int,
        Err(problem) => call.raise(problem),
    }
}

/// Luau calls this at a call, return or loop for which the fuse has no step left, and also during collection, when it must not raise.
unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collecting: c_int) {
    // SAFETY: outside collection only running Lua code interrupts, and that runs only inside a `pcall`.
    if collecting < 0 && unsafe { context_of(state) }.0.guard.step() {
        // SAFETY: as above.
        unsafe { check_guard(state) }
    }
}

unsafe extern "C-unwind" fn profiled_interrupt(state: *mut lua_State, collecting: c_int) {
    // SAFETY: as for `interrupt`.
    unsafe {
        if collecting < 0 {
            call_on(state).note_line();
        }
        interrupt(state, collecting);
    }
}

/// # Safety
/// As for [`call_on`].
#[cold]
unsafe fn check_guard(state: *mut lua_State) {
    let call = unsafe { call_on(state) };
    // SAFETY: an interrupt is one of Luau's safe points. Some builtins make strings and never let the collector run.
    unsafe { wyrmind_collect_if_due(state) };
    if let Err(problem) = call.check_guard() {
        call.raise(problem);
    }
}

/// The stack of one call into Rust, and what the call is about.
pub struct Call<'a> {
    pub host: &'a Host,
    /// There is none while modules load.
    pub game: Option<&'a Simulation>,
    stack: Stack,
    is_protected: bool,
}

impl Deref for Call<'_> {
    type Target = Stack;
    #[inline]
    fn deref(&self) -> &Stack {
        &self.stack
    }
}

impl Call<'_> {
    /// Drops the values above `top`. It takes `&mut` so that no text borrowed from them can outlive them.
    #[inline]
    pub fn truncate(&mut self, top: Index) {
        self.stack.truncate(top);
    }

    /// Calls the function at `function` with the values above it, and leaves results in their place.
    #[inline(always)]
    pub fn call(&mut self, function: Index, results: i32) -> Result<()> {
        let args = self.top() - function;
        assert!(function > 0 && args >= 0);
        // SAFETY: the function and its arguments are on the stack, which unless it is protected is the idle one.
        unsafe {
            if self.is_protected {
                ffi::lua_call(self.0, args, results);
                self.host.vm.running.set(self.0);
            } else if self.host.pcall(self.game, self, [args, results, self.host.vm.idle_top]) != ffi::LUA_OK
            {
                return Err(self.host.diagnose(self.string(function)));
            }
        }
        Ok(())
    }

    /// Pushes `table[key]`, which may run an `__index`.
    pub fn push_lookup(&mut self, table: Index, key: &str) {
        self.push_text(key);
        // SAFETY: the key is on top, and Luau checks what it is indexing.
        unsafe { ffi::lua_gettable(self.0, table) };
        self.host.vm.running.set(self.0);
    }

    /// Calls a value's metamethod with the value, if it has that one, and says where the result is.
    pub fn call_metamethod(&mut self, of: Index, name: &CStr) -> Option<Index> {
        assert!(of > 0 && self.is_protected);
        // SAFETY: Luau accepts any value there.
        let was_called = unsafe { ffi::luaL_callmeta(self.0, of, name.as_ptr()) != 0 };
        self.host.vm.running.set(self.0);
        was_called.then(|| self.top())
    }

    #[cold]
    fn raise(&self, problem: crate::diagnostic::Diagnostic) -> ! {
        self.push_text(&self.keep_raised(problem));
        // SAFETY: the error is on top, and all frames between here and the handler may be unwound.
        unsafe { ffi::lua_error(self.0) }
    }
}

impl Stack {
    /// Pushes a function. `data` is there for it to read when it runs.
    pub fn push_native<F: Native>(&self, _: F, data: usize) {
        // SAFETY: the upvalue is pushed first.
        unsafe {
            ffi::lua_pushlightuserdata(self.0, ptr::without_provenance_mut(data));
            ffi::lua_pushcclosure(self.0, trampoline::<F>, 1);
        }
    }
}
