//! One Lua value, as Rust reads and writes it.
//!
//! Each `unsafe` block here reads the part of the payload that the value's kind says it has. What that points to is alive
//! for as long as the value is on a stack or in a table, which is where every `&TValue` comes from.

use mlua::ffi;

use super::layout::{LuaTable, Payload, TString, TValue, Udata};

/// The tag of the userdata that stand for tokens.
pub(super) const OBJECT: u8 = 100;

/// Whether a pointer holds only the low half of a token. The high half is then the light userdata's tag.
const IS_NARROW: bool = usize::BITS < u64::BITS;

/// A value that the VM keeps alive for Rust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pin(pub(super) i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StackValue<'a> {
    Nil,
    Bool(bool),
    Number(f64),
    Vector(f32, f32),
    Text(&'a [u8]),
    /// A light userdata: see [`crate::script::values::Token`].
    Token(u64),
    Table,
    Function,
    Coroutine,
}

/// A value that Lua can be given without making anything.
#[derive(Clone, Copy)]
pub enum Ready {
    Nil,
    Bool(bool),
    Number(f64),
    Vector(f32, f32),
    Token(u64),
    Pinned(Pin),
}

impl TValue {
    /// A pinned value has to be looked up.
    #[inline(always)]
    pub(super) fn of(value: Ready) -> Result<TValue, Pin> {
        // The payload is written as one number, since a processor is slow to read in one piece what it wrote in two.
        const { assert!(cfg!(target_endian = "little")) };
        // A position has no minus zero.
        let part = |part: f32| u64::from((part + 0.0).to_bits());
        let (bits, extra, kind) = match value {
            Ready::Nil => return Ok(TValue::NIL),
            Ready::Pinned(pin) => return Err(pin),
            Ready::Bool(truth) => (truth.into(), 0, ffi::LUA_TBOOLEAN),
            Ready::Number(number) => (number.to_bits(), 0, ffi::LUA_TNUMBER),
            Ready::Vector(x, y) => (part(x) | part(y) << 32, 0, ffi::LUA_TVECTOR),
            Ready::Token(bits) => {
                (bits, if IS_NARROW { (bits >> 32) as u32 } else { 0 }, ffi::LUA_TLIGHTUSERDATA)
            }
        };
        Ok(TValue { payload: Payload { bits }, extra, kind })
    }

    #[inline(always)]
    pub(super) fn get(&self) -> StackValue<'_> {
        match self.kind {
            ffi::LUA_TNIL => StackValue::Nil,
            ffi::LUA_TBOOLEAN => StackValue::Bool(unsafe { self.payload.truth } != 0),
            ffi::LUA_TNUMBER => StackValue::Number(unsafe { self.payload.number }),
            ffi::LUA_TVECTOR => self.vector().map_or(StackValue::Nil, |(x, y)| StackValue::Vector(x, y)),
            ffi::LUA_TSTRING => StackValue::Text(unsafe { bytes_of(self.payload.pointer.cast()) }),
            ffi::LUA_TLIGHTUSERDATA | ffi::LUA_TUSERDATA => StackValue::Token(self.token()),
            ffi::LUA_TTABLE => StackValue::Table,
            ffi::LUA_TFUNCTION => StackValue::Function,
            // The sandbox has no way to make a value of any other type.
            _ => StackValue::Coroutine,
        }
    }

    #[inline(always)]
    pub(super) fn vector(&self) -> Option<(f32, f32)> {
        (self.kind == ffi::LUA_TVECTOR).then(|| unsafe { self.payload.vector }.into())
    }

    /// The bits of a token, or else 0.
    #[inline(always)]
    pub(super) fn token(&self) -> u64 {
        match self.kind {
            ffi::LUA_TLIGHTUSERDATA => {
                let high_half = if IS_NARROW { u64::from(self.extra) << 32 } else { 0 };
                high_half | unsafe { self.payload.pointer }.addr() as u64
            }
            ffi::LUA_TUSERDATA => {
                let object = unsafe { self.payload.pointer }.cast::<Udata>();
                unsafe { if (*object).tag == OBJECT { (*object).token } else { 0 } }
            }
            _ => 0,
        }
    }

    /// What it points to, if it is of this kind.
    #[inline(always)]
    fn object<T>(&self, kind: i32) -> Option<*mut T> {
        (self.kind == kind).then(|| unsafe { self.payload.pointer }.cast())
    }

    #[inline(always)]
    pub(super) fn string(&self) -> Option<*mut TString> {
        self.object(ffi::LUA_TSTRING)
    }

    #[inline(always)]
    pub(super) fn table(&self) -> Option<*mut LuaTable> {
        self.object(ffi::LUA_TTABLE)
    }

    /// What tells a string, table or function from all others. It is 0 for a value that has no identity.
    #[inline(always)]
    pub(super) fn address(&self) -> usize {
        if self.is_collectable() { unsafe { self.payload.pointer }.addr() } else { 0 }
    }
}

/// # Safety
/// The string outlives the result.
#[inline(always)]
pub(super) unsafe fn bytes_of<'a>(string: *const TString) -> &'a [u8] {
    unsafe { std::slice::from_raw_parts((&raw const (*string).bytes).cast(), (*string).length as usize) }
}

/// The number that [`super::stack::Stack::set_word`] gave a string, or 0.
///
/// # Safety
/// The string is alive.
#[inline(always)]
pub(super) unsafe fn word_of(string: *const TString) -> usize {
    !unsafe { (*string).atom } as u32 as usize
}
