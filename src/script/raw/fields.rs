//! The interpreter's ways to a field of one of the engine's objects, without a call frame: see `build/host.h`.

use mlua::ffi::lua_State;

use super::context_of;
use super::layout::{TString, TValue};
use super::stack::Stack;
use super::value::{Ready, word_of};

unsafe extern "C-unwind" {
    /// From `build/vm.cpp`.
    fn wyrmind_set_string(state: *mut lua_State, slot: *mut TValue, bytes: *const u8, length: usize);
}

/// The register that a field is read into.
pub struct Register(*mut lua_State, *mut TValue);

impl Register {
    /// Says whether it could be filled.
    #[inline(always)]
    pub fn fill(self, value: Ready) -> bool {
        // SAFETY: it is a slot of the running function, whose stack the collector has yet to finish with.
        Stack(self.0).value_of(value).map(|value| unsafe { *self.1 = value }).is_ok()
    }

    #[inline(always)]
    pub fn fill_text(self, text: &str) -> bool {
        // SAFETY: as above.
        unsafe { wyrmind_set_string(self.0, self.1, text.as_ptr(), text.len()) };
        true
    }
}

// SAFETY: nothing else has a name with this prefix.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn wyrmind_read(
    state: *mut lua_State,
    object: *const TValue,
    key: *const TString,
    result: *mut TValue,
) -> bool {
    // SAFETY: Luau is running `state`, and passes live values.
    let ((host, game), object, word) = unsafe { (context_of(state), (*object).token(), word_of(key)) };
    game.is_some_and(|game| host.peek(game, object, word, Register(state, result)))
}

// SAFETY: as above.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn wyrmind_write(
    state: *mut lua_State,
    object: *const TValue,
    key: *const TString,
    value: *const TValue,
) -> bool {
    // SAFETY: as above.
    let ((host, game), object, word, value) =
        unsafe { (context_of(state), (*object).token(), word_of(key), &*value) };
    game.is_some_and(|game| host.poke(game, object, word, value.get()))
}
