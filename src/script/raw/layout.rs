//! The starts of Luau's own structures. Reading them in place saves a call for each value that crosses over.
//!
//! A field that starts with `_` only keeps its place. [`check`] compares the others with what the C++ compiler made.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::offset_of;

use mlua::ffi;

unsafe extern "C-unwind" {
    /// From `build/vm.cpp`.
    safe fn wyrmind_offsets() -> *const usize;
}

/// The bit of `marked` that says that the collector has finished with an object.
pub const BLACK: u8 = 4;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct TValue {
    pub payload: Payload,
    /// A light userdata's tag, or a vector's third part.
    pub extra: u32,
    pub kind: c_int,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union Payload {
    pub bits: u64,
    pub pointer: *mut c_void,
    pub number: f64,
    pub truth: c_int,
    pub vector: [f32; 2],
}

impl TValue {
    pub const NIL: TValue = TValue { payload: Payload { bits: 0 }, extra: 0, kind: ffi::LUA_TNIL };

    /// Whether the collector must be told where it is stored.
    #[inline]
    pub fn is_collectable(&self) -> bool {
        self.kind >= ffi::LUA_TSTRING
    }
}

#[repr(C)]
pub struct Thread {
    _kind: u8,
    pub marked: u8,
    _flags: [u32; 3],
    pub top: *mut TValue,
    pub base: *mut TValue,
    pub shared: *mut Shared,
    pub call: *mut CallInfo,
    _stacks: [usize; 4],
    _counts: [u32; 4],
    _objects: [usize; 3],
    pub method: *const TString,
}

#[repr(C)]
pub struct CallInfo {
    _base: usize,
    pub function: *const TValue,
    pub top: *mut TValue,
}

/// See `build/host.h`.
#[repr(C)]
pub struct Shared {
    pub host: *const c_void,
    pub game: *const c_void,
    pub fuse: *const Cell<i64>,
    pub pins: *const LuaTable,
    pub next_serial: u32,
}

#[repr(C)]
pub struct TString {
    _header: u32,
    pub atom: i32,
    _next: usize,
    _hash: u32,
    pub length: u32,
    pub bytes: [u8; 0],
}

#[repr(C)]
pub struct LuaTable {
    _header: u32,
    pub read_only: u8,
    _serial: u32,
    pub capacity: u32,
    _free: u32,
    _metatable: usize,
    pub items: *mut TValue,
}

#[repr(C)]
pub struct NativeClosure {
    _header: [u32; 3],
    _links: [usize; 2],
    pub native: NativePart,
}

#[repr(C)]
pub struct NativePart {
    _pointers: [usize; 3],
    pub first_upvalue: TValue,
}

#[repr(C)]
pub struct Udata {
    _header: [u8; 3],
    pub tag: u8,
    _length: u32,
    _metatable: usize,
    pub token: u64,
}

/// Panics if Luau was compiled with another layout.
#[rustfmt::skip]
pub fn check() {
    const OFFSETS: [usize; 26] = [
        size_of::<TValue>(), offset_of!(TValue, extra), offset_of!(TValue, kind),
        offset_of!(Thread, marked), offset_of!(Thread, top), offset_of!(Thread, base), offset_of!(Thread, shared),
        offset_of!(Thread, call), offset_of!(Thread, method),
        offset_of!(CallInfo, function), offset_of!(CallInfo, top),
        offset_of!(Shared, host), offset_of!(Shared, game), offset_of!(Shared, fuse),
        offset_of!(Shared, pins), offset_of!(Shared, next_serial),
        offset_of!(TString, atom), offset_of!(TString, length), offset_of!(TString, bytes),
        offset_of!(LuaTable, read_only), offset_of!(LuaTable, capacity), offset_of!(LuaTable, items),
        offset_of!(NativeClosure, native.first_upvalue), offset_of!(Udata, tag), offset_of!(Udata, token),
        BLACK as usize,
    ];
    // SAFETY: it points to a static array of as many numbers.
    let theirs = unsafe { std::slice::from_raw_parts(wyrmind_offsets(), OFFSETS.len()) };
    assert_eq!(theirs, OFFSETS, "Luau's structures are not laid out as the engine expects");
}
