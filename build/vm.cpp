// The core of the VM as one unit, so that its parts are inlined into each other, and the little that the engine adds.

#include "lapi.cpp"
#include "laux.cpp"
#include "lbaselib.cpp"
#include "ldo.cpp"
#include "lgc.cpp"
#include "lmem.cpp"
#include "lobject.cpp"
#include "lstring.cpp"
#include "ltable.cpp"
#include "ltm.cpp"
#include "lvmexecute.cpp"
#include "lvmutils.cpp"

// Rust compares these with its own, in the order of `layout::check`.
LUA_API const size_t* wyrmind_offsets()
{
    static const size_t offsets[] = {
        sizeof(TValue), offsetof(TValue, extra), offsetof(TValue, tt),
        offsetof(lua_State, marked), offsetof(lua_State, top), offsetof(lua_State, base), offsetof(lua_State, global),
        offsetof(lua_State, ci), offsetof(lua_State, namecall),
        offsetof(CallInfo, func), offsetof(CallInfo, top),
        offsetof(global_State, shared.host), offsetof(global_State, shared.game), offsetof(global_State, shared.fuse),
        offsetof(global_State, shared.pins), offsetof(global_State, shared.nextserial),
        offsetof(TString, atom), offsetof(TString, len), offsetof(TString, data),
        offsetof(LuaTable, readonly), offsetof(LuaTable, sizearray), offsetof(LuaTable, array),
        offsetof(Closure, c.upvals), offsetof(Udata, tag), offsetof(Udata, data),
        bitmask(BLACKBIT),
    };
    return offsets;
}

LUA_API void wyrmind_share(lua_State* L)
{
    L->global->shared.pins = hvalue(registry(L));
}

LUA_API void wyrmind_collect_if_due(lua_State* L)
{
    luaC_checkGC(L);
}

// The collector does not run here, so the stack stays where it is.
LUA_API void wyrmind_set_string(lua_State* L, TValue* slot, const char* bytes, size_t length)
{
    setsvalue(L, slot, luaS_newlstr(L, bytes, length));
}
