//! Reading and pushing values.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::layout::{BLACK, LuaTable, NativeClosure, TValue, Thread};
use super::value::{OBJECT, Pin, Ready, StackValue, bytes_of, word_of};
use crate::script::Result;

/// The number of a string that is only known to be UTF-8. Those that mean something come after it.
pub const MEANINGLESS_WORD: usize = 1;

/// A place on the stack, counted from 1. Arguments come first.
pub type Index = i32;

/// A live Lua state. Unless a method's own comment says more, its `unsafe` block is sound because every
/// index is positive, and Luau accepts a value of any type there.
pub struct Stack(pub(super) *mut lua_State);

impl Stack {
    #[inline(always)]
    pub(super) fn thread(&self) -> *mut Thread {
        self.0.cast()
    }

    #[inline(always)]
    pub fn top(&self) -> Index {
        unsafe { (*self.thread()).top.offset_from_unsigned((*self.thread()).base) as Index }
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, top: Index) {
        assert!(top as u32 <= self.top() as u32);
        unsafe { (*self.thread()).top = (*self.thread()).base.add(top as usize) }
    }

    /// A push may move the stack, so the result must not be kept.
    #[inline(always)]
    fn slot(&self, at: Index) -> &TValue {
        debug_assert!(at > 0);
        // SAFETY: the values from the base to the top are live.
        unsafe {
            let slot = (*self.thread()).base.wrapping_add((at as u32).wrapping_sub(1) as usize);
            if at > 0 && slot < (*self.thread()).top { &*slot } else { &TValue::NIL }
        }
    }

    /// A string stays put while it is on the stack or in a table there.
    #[inline(always)]
    pub fn get(&self, at: Index) -> StackValue<'_> {
        self.slot(at).get()
    }

    #[inline(always)]
    pub fn is_nil(&self, at: Index) -> bool {
        self.slot(at).kind == ffi::LUA_TNIL
    }

    #[inline(always)]
    pub fn vector(&self, at: Index) -> Option<(f32, f32)> {
        self.slot(at).vector()
    }

    /// The bits of a token, or else 0.
    #[inline(always)]
    pub fn token_bits(&self, at: Index) -> u64 {
        self.slot(at).token()
    }

    /// A string of at most so many bytes, if it is UTF-8. A string is checked only once.
    #[inline(always)]
    pub fn short_text(&self, at: Index, most: usize) -> Option<&str> {
        let bytes = Some(unsafe { bytes_of(self.slot(at).string()?) }).filter(|bytes| bytes.len() <= most)?;
        let is_utf8 = self.word_number(at) != 0 || self.set_word(at, MEANINGLESS_WORD);
        // SAFETY: only UTF-8 is given a number.
        is_utf8.then(|| unsafe { str::from_utf8_unchecked(bytes) })
    }

    /// Numbers a string if it is UTF-8, and says whether it is. It keeps the number only while it lives.
    #[cold]
    pub fn set_word(&self, at: Index, word: usize) -> bool {
        let atom = !i32::try_from(word).expect("words fit in memory");
        let string =
            self.slot(at).string().filter(|&string| str::from_utf8(unsafe { bytes_of(string) }).is_ok());
        string.map(|string| unsafe { (*string).atom = atom }).is_some()
    }

    /// The number that a string was given, or else 0.
    #[inline(always)]
    pub fn word_number(&self, at: Index) -> usize {
        self.slot(at).string().map_or(0, |string| unsafe { word_of(string) })
    }

    pub fn string(&self, at: Index) -> Option<String> {
        if let StackValue::Text(bytes) = self.get(at) {
            Some(String::from_utf8_lossy(bytes).into())
        } else {
            None
        }
    }

    /// What tells a string, table or function from all others, for as long as it lives.
    #[inline]
    pub fn address(&self, at: Index) -> usize {
        self.slot(at).address()
    }

    pub fn is_same(&self, a: Index, b: Index) -> bool {
        unsafe { ffi::lua_rawequal(self.0, a, b) != 0 }
    }

    /// The name in the `object:name()` that is being called, and its number.
    #[inline(always)]
    pub fn method(&self) -> (&[u8], usize) {
        // SAFETY: the name is a constant of the calling function, which is alive while it calls.
        unsafe {
            let name = (*self.thread()).method;
            if name.is_null() { (&[], 0) } else { (bytes_of(name), word_of(name)) }
        }
    }

    /// The number that the running native was made with.
    #[inline(always)]
    pub fn data(&self) -> usize {
        debug_assert!(self.depth() > 0);
        // SAFETY: only natives ask, and `push_native` gave each a light userdata as its upvalue.
        unsafe {
            let closure = (*(*(*self.thread()).call).function).payload.pointer.cast::<NativeClosure>();
            (*closure).native.first_upvalue.payload.pointer.addr()
        }
    }

    /// It fails for a pin that is not in the registry's array, such as that of nil.
    #[inline(always)]
    pub(super) fn value_of(&self, value: Ready) -> Result<TValue, Pin> {
        TValue::of(value).or_else(|pin| {
            // SAFETY: the registry lives as long as the VM.
            let pins = unsafe { &*(*(*self.thread()).shared).pins };
            let nth = (pin.0 as u32).wrapping_sub(1);
            if nth < pins.capacity { Ok(unsafe { *pins.items.add(nth as usize) }) } else { Err(pin) }
        })
    }

    #[inline(always)]
    fn push_value(&self, value: TValue) {
        // SAFETY: there is room below the frame's top.
        unsafe {
            let thread = self.thread();
            let is_marked = value.is_collectable() && (*thread).marked & BLACK != 0;
            if is_marked || (*thread).top >= (*(*thread).call).top {
                self.make_room();
            }
            *(*thread).top = value;
            (*thread).top = (*thread).top.add(1);
        }
    }

    /// Has Luau do what it does before a push: it grows the stack, and has the collector look at it again.
    #[cold]
    fn make_room(&self) {
        self.scoped(|| self.push_globals());
    }

    #[inline(always)]
    pub fn push(&self, value: Ready) {
        match self.value_of(value) {
            Ok(value) => self.push_value(value),
            // SAFETY: the registry is a table.
            Err(pin) => unsafe { _ = ffi::lua_rawgeti_(self.0, ffi::LUA_REGISTRYINDEX, pin.0) },
        }
    }

    #[inline]
    pub fn push_bytes(&self, bytes: &[u8]) {
        unsafe { ffi::lua_pushlstring_(self.0, bytes.as_ptr().cast(), bytes.len()) }
    }

    #[inline]
    pub fn push_text(&self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    #[inline(always)]
    pub fn push_copy(&self, at: Index) {
        self.push_value(*self.slot(at));
    }

    /// Pushes a new value that reads as a token, but can have a metatable of its own. Says where it is.
    pub fn push_object(&self, token: u64) -> Index {
        // SAFETY: Luau aligns the bytes that it gives for any type.
        unsafe {
            ffi::lua_newuserdatatagged(self.0, size_of::<u64>(), OBJECT.into()).cast::<u64>().write(token)
        };
        self.top()
    }

    pub fn pin(&self, at: Index) -> Pin {
        Pin(unsafe { ffi::lua_ref(self.0, at) })
    }

    /// Lets go of a pin, which must not be used again.
    pub fn unpin(&self, pin: Pin) {
        unsafe { ffi::lua_unref(self.0, pin.0) };
    }

    #[inline(always)]
    pub fn push_pin(&self, pin: Pin) {
        self.push(Ready::Pinned(pin));
    }

    /// Pushes an empty table with room for a list, and says where it is.
    #[inline]
    pub fn push_table(&self, items: usize) -> Index {
        unsafe { ffi::lua_createtable(self.0, items as c_int, 0) };
        self.top()
    }

    /// Pushes the VM's own globals, which no pack's script can reach.
    pub fn push_globals(&self) -> Index {
        unsafe { ffi::lua_pushvalue(self.0, ffi::LUA_GLOBALSINDEX) };
        self.top()
    }

    /// Checks that there is a table at `at`, with `above` values over it. The table methods all rest on this.
    #[inline]
    pub(super) fn table(&self, at: Index, above: i32) -> Index {
        assert!(self.slot(at).table().is_some() && self.top() >= at + above);
        at
    }

    pub fn length(&self, table: Index) -> usize {
        unsafe { ffi::lua_objlen(self.0, self.table(table, 0)) }
    }

    /// Pushes a list with room for so many, whose items `push` pushes one by one.
    #[inline]
    pub fn push_list<T>(&self, capacity: usize, items: impl Iterator<Item = T>, mut push: impl FnMut(T)) {
        let table = self.push_table(capacity);
        for (item, n) in items.zip(1..) {
            push(item);
            assert!(self.top() == table + 1);
            // SAFETY: the item is on top. The table is still beneath, as nothing can drop it while `self` is borrowed.
            unsafe { ffi::lua_rawseti_(self.0, table, n) }
        }
    }

    /// The same for values that are not pinned, which the collector need not know of. They must fit in `capacity`.
    #[inline(always)]
    pub fn push_plain_list(&self, capacity: usize, items: impl Iterator<Item = Ready>) {
        let table = self.push_table(capacity);
        // SAFETY: it has just been made, with an array of that many nils.
        let slots = unsafe { (*self.slot(table).payload.pointer.cast::<LuaTable>()).items };
        for (nth, item) in items.enumerate() {
            let value = TValue::of(item).expect("it is not pinned");
            assert!(nth < capacity);
            unsafe { *slots.add(nth) = value }
        }
    }

    /// Pushes `table[n]`, and says where it is.
    pub fn push_item(&self, table: Index, n: usize) -> Index {
        unsafe { ffi::lua_rawgeti_(self.0, self.table(table, 0), n as c_int) };
        self.top()
    }

    /// Pushes `table[key]` without any `__index`, and says where it is.
    pub fn push_field(&self, table: Index, key: &str) -> Index {
        self.push_text(key);
        self.replace_key_by_value(table);
        self.top()
    }

    /// Replaces the key on top by its value in a table, without any `__index`.
    pub fn replace_key_by_value(&self, table: Index) {
        unsafe { ffi::lua_rawget(self.0, self.table(table, 1)) };
    }

    /// Moves the top value into `table[n]`.
    pub fn set_item(&self, table: Index, n: usize) {
        unsafe { ffi::lua_rawseti_(self.0, self.table(table, 1), n as c_int) }
    }

    /// Moves the top two values, a key and then its value, into a table.
    pub fn set_entry(&self, table: Index) {
        unsafe { ffi::lua_rawset(self.0, self.table(table, 2)) }
    }

    /// Calls `visit` with the places of each key and its value. What it leaves on the stack is dropped.
    #[inline]
    pub fn each_entry(&self, table: Index, mut visit: impl FnMut(Index, Index) -> Result<()>) -> Result<()> {
        let (table, top, mut cursor) = (self.table(table, 0), self.top(), 0);
        loop {
            cursor = unsafe { ffi::lua_rawiter(self.0, table, cursor) };
            if cursor < 0 {
                return Ok(());
            }
            visit(top + 1, top + 2)?;
            Stack(self.0).truncate(top);
        }
    }

    /// Makes the table on top the metatable of a table, or of every value of another type.
    pub fn set_metatable(&self, of: Index) {
        assert!(self.table(self.top(), 0) > of && of > 0);
        unsafe { ffi::lua_setmetatable(self.0, of) };
    }

    pub fn push_metatable(&self, of: Index) -> Option<Index> {
        (unsafe { ffi::lua_getmetatable(self.0, of) } != 0).then(|| self.top())
    }

    pub fn is_read_only(&self, table: Index) -> bool {
        unsafe { ffi::lua_getreadonly(self.0, self.table(table, 0)) != 0 }
    }

    pub fn set_read_only(&self, table: Index, is_read_only: bool) {
        unsafe { ffi::lua_setreadonly(self.0, self.table(table, 0), is_read_only.into()) }
    }

    /// Makes a new table read-only, without looking for metamethods in it as `set_read_only` does.
    pub fn seal(&self, table: Index) {
        self.slot(table).table().into_iter().for_each(|table| unsafe { (*table).read_only |= 1 });
    }

    /// Tells Luau whether a table must be filled before it is used raw.
    pub fn mark_lazy(&self, table: Index, is_lazy: bool) {
        unsafe { ffi::lua_setsafeenv(self.0, self.table(table, 0), is_lazy.into()) }
    }

    /// Removes a table's entries and its metatable.
    pub fn clear(&self, table: Index) {
        // SAFETY: the nil is pushed first.
        unsafe {
            ffi::lua_cleartable(self.0, self.table(table, 0));
            ffi::lua_pushnil(self.0);
            ffi::lua_setmetatable(self.0, table);
        }
    }

    pub fn copy_entries(&self, from: Index, to: Index) {
        let copied = self.each_entry(from, |_, _| {
            self.set_entry(to);
            Ok(())
        });
        debug_assert!(copied.is_ok());
    }

    /// Drops what `work` leaves on the stack.
    pub fn scoped<T>(&self, work: impl FnOnce() -> T) -> T {
        let (top, result) = (self.top(), work());
        Stack(self.0).truncate(top);
        result
    }
}
