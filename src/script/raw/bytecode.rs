//! Compiling a chunk, and loading it.

use std::ffi::CString;

use mlua::ffi;

use super::stack::{Index, Stack};

/// What the compiler made. Luau does not verify bytecode, so this is the only way to get any.
pub struct Bytecode(Vec<u8>);

impl Bytecode {
    pub fn compile(source: &str) -> mlua::Result<Bytecode> {
        Bytecode::compile_with(source, &[])
    }

    /// Luau looks up a chain such as `me.pos.x` only once, at load, unless its global is among the `changing`.
    ///
    /// Step counts depend on the optimisation level, and level 2 drops frames from tracebacks.
    pub fn compile_with(source: &str, changing: &[&str]) -> mlua::Result<Bytecode> {
        let compiler =
            mlua::chunk::Compiler::new().set_optimization_level(1).set_debug_level(2).set_vector_ctor("pos");
        // Lua skips a first line that names an interpreter.
        let source = source.strip_prefix("#!").map_or(source, |rest| rest.trim_start_matches(|c| c != '\n'));
        // The sandbox replaces this, which the compiler would otherwise call directly.
        compiler
            .set_disabled_builtins(["math.atan"])
            .set_mutable_globals(changing.iter().copied())
            .compile(source)
            .map(Bytecode)
    }
}

impl Stack {
    /// Pushes a compiled chunk as a function whose globals are the table at `globals`.
    pub fn push_chunk(&self, name: &str, bytecode: &Bytecode, globals: Index) {
        let name = CString::new(format!("={name}")).unwrap_or_default();
        let own = self.push_globals();
        self.push_copy(self.table(globals, 0));
        // SAFETY: the bytecode came from the compiler. Luau resolves names such as `math.floor` once, at load, in
        // the thread's globals, so the chunk's stand in for those meanwhile. A failure pushes a message instead.
        unsafe {
            ffi::lua_setsafeenv(self.0, globals, 1);
            ffi::lua_replace(self.0, ffi::LUA_GLOBALSINDEX);
            let status =
                ffi::luau_load(self.0, name.as_ptr(), bytecode.0.as_ptr().cast(), bytecode.0.len(), 0);
            ffi::lua_insert(self.0, own);
            ffi::lua_replace(self.0, ffi::LUA_GLOBALSINDEX);
            if status != 0 {
                ffi::lua_error(self.0);
            }
        }
    }
}
