// What the interpreter shares with the engine. Its other side is src/script/raw/layout.rs.
#pragma once

// This starts each VM's global state, so that Rust reaches it without a call.
struct wyrmind_Shared
{
    // The engine's side of the innermost call.
    const void* host;
    const void* game;
    // The steps that may pass before the interrupt must be called.
    long long* fuse;
    // The registry, whose array holds the values that Rust has pinned.
    struct LuaTable* pins;
    // The number by which the next table, function or coroutine is hashed.
    unsigned nextserial;
};

// These read and write a field of one of the engine's objects without a call frame. Where they return false,
// the metamethod runs. Their only error is to run out of memory.
extern "C" bool wyrmind_read(lua_State* L, const TValue* object, const TString* key, TValue* result);
extern "C" bool wyrmind_write(lua_State* L, const TValue* object, const TString* key, const TValue* value);

#define engineobject(o) (ttislightuserdata(o) || ttisuserdata(o))
#define enginemetatable(o) (ttisuserdata(o) ? uvalue(o)->metatable : L->global->mt[LUA_TLIGHTUSERDATA])
