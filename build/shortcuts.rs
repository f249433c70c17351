//! The changes that make Luau quicker at calling the engine. None changes a result. They are written as in `patches.rs`.

const EXECUTE: &str = "VM/src/lvmexecute.cpp";

pub const SHORTCUTS: &[(&str, &str, &str)] = &[
    // A step is counted in place. The interrupt is called only when the fuse has run out.
    (
        EXECUTE,
        "#define VM_INTERRUPT() \\",
        "{}\n    if (LUAU_LIKELY(*L->global->shared.fuse > 0)) --*L->global->shared.fuse; else \\",
    ),
    (
        "VM/src/lstate.cpp",
        "    g->mainthread = L;",
        "{}\n    static long long spent = 0;\n    g->shared.fuse = &spent;",
    ),
    // A string's atom is the complement of its place among the words that the engine knows. Luau ignores negative atoms.
    ("VM/src/lobject.h", "int16_t atom;", "int32_t atom;"),
    ("VM/src/lstring.h", "#define ATOM_UNDEF -32768", "#define ATOM_UNDEF -1"),
    // See host.h.
    (
        EXECUTE,
        "// fast-path: registered direct field handler",
        "if (engineobject(rb) && wyrmind_read(L, rb, tsvalue(kv), ra))\n VM_NEXT();\n{}",
    ),
    (
        EXECUTE,
        "// fast-path: user data with C __newindex TM",
        "if (engineobject(rb) && wyrmind_write(L, rb, tsvalue(kv), ra))\n VM_NEXT();\n{}",
    ),
    // Light userdata get the short way to a metamethod that full userdata have.
    (
        EXECUTE,
        "ttisuserdata(rb) && (fn = fasttm(L, uvalue(rb)->metatable, TM_INDEX))",
        "engineobject(rb) && (fn = fasttm(L, enginemetatable(rb), TM_INDEX))",
    ),
    (
        EXECUTE,
        "ttisuserdata(rb) && (fn = fasttm(L, uvalue(rb)->metatable, TM_NEWINDEX))",
        "engineobject(rb) && (fn = fasttm(L, enginemetatable(rb), TM_NEWINDEX))",
    ),
    // Nearly all that lasts is the frozen modules, which a small heap would mark again and again.
    ("VM/src/lgc.cpp", "size_t heapgoal = (g->totalbytes / 100) * g->gcgoal", "{} + (2 << 20)"),
];
