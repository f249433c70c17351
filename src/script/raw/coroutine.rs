//! Running a function that a native can suspend.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::stack::Stack;
use super::{Call, Index, StackFrame};

/// How a coroutine came to stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resumed {
    /// The first value that it returned has been pushed, or nil.
    Returned,
    /// The first three values that it yielded have been pushed, with nil for any that it lacked.
    Yielded,
    /// Its error has been pushed.
    Failed,
}

impl Call<'_> {
    /// Pushes a new coroutine, and says where it is.
    pub fn push_coroutine(&self) -> Index {
        // SAFETY: the state is live.
        unsafe { ffi::lua_newthread(self.0) };
        self.top()
    }

    fn coroutine(&self, at: Index) -> *mut lua_State {
        assert!(at > 0);
        // SAFETY: it gives null for any other value.
        let thread = unsafe { ffi::lua_tothread(self.0, at) };
        assert!(!thread.is_null());
        thread
    }

    /// Moves the values above a coroutine into it, and runs it. The first time, they start with its function.
    pub fn resume(&mut self, at: Index, is_first: bool) -> Resumed {
        let (thread, count) = (self.coroutine(at), self.top() - at);
        assert!(self.is_protected && count >= c_int::from(is_first) && count < 8);
        // SAFETY: the coroutine is kept alive by this stack, and is not running. Both stacks have room for what is
        // moved, as a coroutine's starts larger than that. Luau catches all that is raised inside it.
        unsafe {
            ffi::lua_xmove(self.0, thread, count);
            let status = ffi::lua_resume_(thread, self.0, count - c_int::from(is_first));
            self.host.vm.running.set(self.0);
            ffi::lua_rawcheckstack(self.0, 3);
            match status {
                ffi::LUA_OK => {
                    ffi::lua_settop(thread, 1);
                    ffi::lua_xmove(thread, self.0, 1);
                    Resumed::Returned
                }
                ffi::LUA_YIELD => {
                    let moved = ffi::lua_gettop(thread).min(3);
                    ffi::lua_settop(thread, moved);
                    ffi::lua_xmove(thread, self.0, moved);
                    ffi::lua_settop(self.0, at + 3);
                    Resumed::Yielded
                }
                _ => {
                    ffi::lua_xmove(thread, self.0, ffi::lua_gettop(thread).min(1));
                    Resumed::Failed
                }
            }
        }
    }

    /// The functions that a coroutine has stopped in, innermost first.
    pub fn frames_of(&self, at: Index) -> impl Iterator<Item = StackFrame> {
        (0..).map_while(move |level| Stack(self.coroutine(at)).frame(level))
    }

    /// Whether this native is running in the coroutine with that [`Stack::address`], and could suspend it.
    #[inline]
    pub fn can_suspend(&self, coroutine: usize) -> bool {
        // SAFETY: the state is live.
        self.0.addr() == coroutine && unsafe { ffi::lua_isyieldable(self.0) != 0 }
    }

    /// Yields this native's arguments. It must return the result at once.
    pub fn suspend(&mut self) -> usize {
        // SAFETY: Luau raises an error if it cannot yield here.
        unsafe { ffi::lua_yield(self.0, self.top()) as usize }
    }
}
