//! The changes that make Luau give one result for one script: in every process, on every platform, and whenever its
//! collector runs. Each is a file, a text that is in it once, and what replaces that, where `{}` is the old text.

const INCLUDE: &str = "{}\n#include \"portable.h\"";
const FILL_FIRST: &str = "{}\n    if (lua_istable(L, 1)) luaL_checktype(L, 1, LUA_TTABLE);";

pub const PATCHES: &[(&str, &str, &str)] = &[
    // A table, a function or a coroutine as a key is hashed by its place in the order of creation, not by its address.
    ("VM/src/lobject.h", "    int sizearray;", "    unsigned serial;\n{}"),
    ("VM/src/lobject.h", "    uint8_t preload;", "{}\n    unsigned serial;"),
    ("VM/src/lstate.h", "    bool singlestep;", "    unsigned serial;\n{}"),
    ("VM/src/lstate.h", "typedef struct global_State\n{", "#include \"host.h\"\n\n{}\n    wyrmind_Shared shared;"),
    ("VM/src/lmem.cpp", "sizeof(LuaTable) == ABISWITCH(48, 32, 32)", "sizeof(LuaTable) == ABISWITCH(56, 36, 36)"),
    (
        "VM/src/lgc.h",
        "#define luaC_init(L, o, tt_) \\\n    { \\",
        "inline void stamp(lua_State*, void*) { }
inline void stamp(lua_State* L, LuaTable* o) { o->serial = L->global->shared.nextserial++; }
inline void stamp(lua_State* L, Closure* o) { o->serial = L->global->shared.nextserial++; }
inline void stamp(lua_State* L, lua_State* o) { o->serial = L->global->shared.nextserial++; }
{}\n        stamp(L, o); \\",
    ),
    (
        "VM/src/ltable.cpp",
        "static LuaNode* hashnum(",
        "static LuaNode* hashpointer(const LuaTable* t, GCObject* o)
{
    int tt = o->gch.tt;
    unsigned serial = tt == LUA_TTABLE ? o->h.serial : tt == LUA_TFUNCTION ? o->cl.serial : tt == LUA_TTHREAD ? o->th.serial : 0;
    return hashpointer(t, (const void*)uintptr_t(serial));
}

{}",
    ),
    // The collector leaves a removed key in its slot, so that storing it again always finds the same slot.
    ("VM/src/lgc.cpp", "removeentry(n); // remove empty entries", "{ markvalue(g, gkey(n)); }"),
    // A weak table is an ordinary one.
    ("VM/src/lgc.cpp", "if (mode && ttisstring(mode))", "if (false)"),
    // These three become real calls, which cost a step, when a collection is due. Now only a long string does that.
    // The guard lets the collector run instead.
    ("VM/src/lbuiltins.cpp", "nresults <= 1)\n    {\n        if (luaC_needsGC(L))", "nresults <= 1)\n    {\n        if (false)"),
    ("VM/src/lbuiltins.cpp", "\n\n        if (luaC_needsGC(L))", "\n\n        if (double(j) - i > 1024)"),
    ("VM/src/lbuiltins.cpp", "LUA_TNUMBER:\n        {\n            if (luaC_needsGC(L))", "LUA_TNUMBER:\n        {\n            if (false)"),
    // No text holds an address or -0.
    ("VM/src/laux.cpp", "\"%s: 0x%016llx\", luaL_typename(L, idx), enc", "\"%s\", luaL_typename(L, idx)"),
    ("VM/src/lnumprint.cpp", "} v = {n};", "} v = {n + 0.0};"),
    // A vector is a position. It has no -0, and no third part in which 0/0 could hide.
    ("VM/src/lobject.h", "i_v[0] = float(x);", "i_v[0] = float(x) + 0.0f;"),
    ("VM/src/lobject.h", "i_v[1] = float(y);", "i_v[1] = float(y) + 0.0f;"),
    ("VM/src/lobject.h", "i_v[2] = float(z);", "i_v[2] = 0.0f;"),
    // A lazy table, marked by `safeenv`, is filled before anything looks at it without its metatable. Adding and removing
    // its last item go through the metatable instead. See src/script/values/lazy.rs.
    (
        "VM/src/laux.cpp",
        "if (lua_type(L, narg) != t)\n        tag_error(L, narg, t);",
        "{}
    if (t == LUA_TTABLE && ((const LuaTable*)lua_topointer(L, narg))->safeenv && luaL_callmeta(L, narg, \"__fill\"))
        lua_pop(L, 1);",
    ),
    ("VM/src/lbaselib.cpp", "static int luaB_getmetatable(lua_State* L)\n{", FILL_FIRST),
    ("VM/src/lbaselib.cpp", "static int luaB_rawlen(lua_State* L)\n{", FILL_FIRST),
    ("VM/src/lbaselib.cpp", "int t = lua_type(L, 2);", "{}\n    if (t == LUA_TTABLE) luaL_checktype(L, 2, t);"),
    (
        "VM/src/lbuiltins.cpp",
        "#include \"lvector.h\"",
        "{}\n#undef ttistable\n#define ttistable(o) (ttype(o) == LUA_TTABLE && !(o)->value.gc->h.safeenv)",
    ),
    ("VM/src/lvmexecute.cpp", "ttistable(ra + 1) && ttisnil(ra + 2))", "ttistable(ra + 1) && !hvalue(ra + 1)->safeenv && ttisnil(ra + 2))"),
    (
        "VM/src/ltablib.cpp",
        "static int tinsert(lua_State* L)\n{",
        "static bool pushlazylength(lua_State* L, int arguments)
{
    return lua_gettop(L) == arguments && ttistable(L->base) && hvalue(L->base)->safeenv && luaL_callmeta(L, 1, \"__len\");
}

{}
    if (pushlazylength(L, 2))
    {
        lua_pushnumber(L, lua_tonumber(L, 3) + 1);
        lua_pushvalue(L, 2);
        lua_settable(L, 1);
        return 0;
    }",
    ),
    (
        "VM/src/ltablib.cpp",
        "static int tremove(lua_State* L)\n{",
        "{}
    if (pushlazylength(L, 1))
    {
        if (lua_tonumber(L, 2) == 0)
            return 0;
        lua_pushvalue(L, 2);
        lua_gettable(L, 1);
        lua_pushvalue(L, 2);
        lua_pushnil(L);
        lua_settable(L, 1);
        return 1;
    }",
    ),
    // See portable.h.
    ("VM/src/lnumutils.h", "#include <math.h>", INCLUDE),
    ("VM/src/lmathlib.cpp", "#include <math.h>", INCLUDE),
    ("VM/src/lstrlib.cpp", "#include <stdio.h>", INCLUDE),
    ("Compiler/src/BuiltinFolding.cpp", "#include <math.h>", INCLUDE),
    ("Compiler/src/ConstantFolding.cpp", "#include <math.h>", INCLUDE),
    ("VM/src/lnumutils.h", "((i) = (int)(d))", "((i) = portable_int(d))"),
    ("VM/src/lnumutils.h", "(unsigned)(long long)(n)", "(unsigned)portable_long(n)"),
    ("VM/src/lstrlib.cpp", "form, (int)luaL_checknumber(L, arg)", "form, portable_int(luaL_checknumber(L, arg))"),
    ("VM/src/lstrlib.cpp", "static_cast<long long>(luaL_checknumber(L, arg))", "portable_long(luaL_checknumber(L, arg))"),
    ("VM/src/lstrlib.cpp", "(argValue < 0) ? (unsigned long long)(long long)argValue : (unsigned long long)argValue", "portable_unsigned_long(argValue)"),
    ("VM/src/lstrlib.cpp", "form, (double)luaL_checknumber(L, arg)", "form, portable_nan(luaL_checknumber(L, arg))"),
    ("VM/src/lstrlib.cpp", "(long long)luaL_checknumber(L, arg);\n            if (size < SZINT)\n", "portable_long(luaL_checknumber(L, arg));\n            if (size < SZINT)\n"),
    ("VM/src/lstrlib.cpp", "(long long)luaL_checknumber(L, arg);", "portable_long(luaL_checknumber(L, arg));"),
    ("VM/src/lstrlib.cpp", "double n = luaL_checknumber(L, arg);", "double n = portable_nan(luaL_checknumber(L, arg));"),
    ("VM/src/lbuiltins.cpp", "ldexp(a1, int(a2))", "ldexp(a1, portable_int(a2))"),
];

/// These are added where pointers have 32 bits.
pub const NARROW_PATCHES: &[(&str, &str, &str)] = &[
    // The tag of a light userdata holds the other half of a token, so it may be any number.
    ("VM/src/lapi.cpp", "api_check(L, unsigned(tag) < LUA_LUTAG_LIMIT);\n    setpvalue(", "setpvalue("),
    // A length in `string.unpack` keeps all its bits.
    ("VM/src/lstrlib.cpp", "size_t len = (size_t)unpackint(", "unsigned long long len = unpackint("),
];
