//! The interpreter's ways to a field of one of the engine's objects, without a call frame: see `build/host.h`.

use mlua::ffi::lua_State;

use super::context_of;
use super::layout::{TString, TValue};
use super::stack::Stack;
use super::value::word_of;

// SAFETY: nothing else has a name with this prefix.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn wyrmind_read(
    state: *mut lua_State,
    object: *const TValue,
    key: *const TString,
    result: *mut TValue,
) -> bool {
    // SAFETY: Luau is running `state`, and passes live values. `result` may be `object`, so it is written last.
    unsafe {
        let (host, Some(game)) = context_of(state) else { return false };
        let Some(value) = host.peek(game, (*object).token(), word_of(key)) else { return false };
        Stack(state).value_of(value).map(|value| *result = value).is_ok()
    }
}

// SAFETY: as above.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn wyrmind_write(
    state: *mut lua_State,
    object: *const TValue,
    key: *const TString,
    value: *const TValue,
) -> bool {
    // SAFETY: Luau is running `state`, and passes live values.
    unsafe {
        let (host, Some(game)) = context_of(state) else { return false };
        host.poke(game, (*object).token(), word_of(key), (*value).get())
    }
}
