//! Looking into functions and the calls that are running. The `unsafe` blocks are sound as those of [`Stack`] are.

use std::ffi::{CStr, c_char, c_int};

use mlua::ffi;

use super::stack::{Index, Stack};
use super::value::StackValue;

/// What a function's debug information says.
pub struct StackFrame {
    pub chunk: String,
    pub line: u32,
}

/// A line of a function, which is cheaper to get than a [`StackFrame`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CodeSite {
    /// What tells its file from all others.
    pub source: usize,
    /// The line at which the function begins.
    pub defined: u32,
    pub line: u32,
}

impl Stack {
    pub fn is_lua_function(&self, at: Index) -> bool {
        unsafe { ffi::lua_isLfunction(self.0, at) != 0 }
    }

    /// Pushes a function's nth upvalue, and gives its name.
    pub fn push_upvalue(&self, function: Index, n: i32) -> Option<&[u8]> {
        // SAFETY: the name lives as long as the function, which is on the stack.
        unsafe {
            let name = ffi::lua_getupvalue(self.0, function, n);
            (!name.is_null()).then(|| text(name))
        }
    }

    /// Moves the top value into an upvalue of a Lua function.
    pub fn set_upvalue(&self, function: Index, n: i32) {
        assert!(self.is_lua_function(function) && self.top() > function);
        unsafe { ffi::lua_setupvalue(self.0, function, n) };
    }

    /// Pushes a copy of a Lua function. It shares only those upvalues that are assigned to somewhere.
    pub fn push_clone(&self, function: Index) -> Index {
        assert!(self.is_lua_function(function));
        unsafe { ffi::lua_clonefunction(self.0, function) };
        self.top()
    }

    pub fn depth(&self) -> i32 {
        unsafe { ffi::lua_stackdepth(self.0) }
    }

    /// The running functions, innermost first, each with its present line.
    pub fn frames(&self) -> impl Iterator<Item = StackFrame> {
        (0..).map_while(|level| self.frame(level))
    }

    /// What tells the caller's file from all others.
    pub fn caller_address(&self) -> usize {
        self.record(1, c"s").map_or(0, |record| record.source.addr())
    }

    /// Where a function is defined.
    pub fn definition(&self, function: Index) -> Option<StackFrame> {
        self.frame(function - self.top() - 1)
    }

    /// How many parameters a function names, if it is one. `...` counts as two more.
    pub fn parameter_count(&self, function: Index) -> Option<i32> {
        let level = (self.get(function) == StackValue::Function).then(|| function - self.top() - 1)?;
        self.record(level, c"a").map(|record| i32::from(record.nparams) + 2 * i32::from(record.isvararg != 0))
    }

    pub fn frame(&self, level: c_int) -> Option<StackFrame> {
        self.record(level, c"sl").map(|record| StackFrame {
            // SAFETY: the source's name lives as long as the function, and is copied at once.
            chunk: String::from_utf8_lossy(unsafe { text(record.source) }).trim_start_matches('=').into(),
            line: if level < 0 { record.linedefined } else { record.currentline }.max(0) as u32,
        })
    }

    pub fn site(&self, level: c_int) -> Option<CodeSite> {
        self.record(level, c"sl").map(|record| CodeSite {
            source: record.source.addr(),
            defined: record.linedefined.max(0) as u32,
            line: record.currentline.max(0) as u32,
        })
    }

    pub fn function_name(&self, level: c_int) -> Option<String> {
        // SAFETY: the name lives as long as the function, and is copied at once.
        let name = unsafe { text(self.record(level, c"n")?.name) };
        (!name.is_empty()).then(|| String::from_utf8_lossy(name).into())
    }

    #[inline]
    fn record(&self, level: c_int, parts: &CStr) -> Option<ffi::lua_Debug> {
        // SAFETY: the record is plain data, and Luau checks the level.
        unsafe {
            let mut record: ffi::lua_Debug = std::mem::zeroed();
            (ffi::lua_getinfo(self.0, level, parts.as_ptr(), &mut record) != 0).then_some(record)
        }
    }
}

/// # Safety
/// `pointer` is null, or a C string that outlives the result.
unsafe fn text<'a>(pointer: *const c_char) -> &'a [u8] {
    if pointer.is_null() { &[] } else { unsafe { CStr::from_ptr(pointer) }.to_bytes() }
}
