//! Globals that a file reads and that nothing defines.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::outline::{ChainRoot, Outline};
use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::script::link::line_with;

/// While a pack loads, a longer file is not parsed only to place a warning.
const MAX_BYTES: usize = 128 << 10;

/// What to use in place of a global that Lua has elsewhere, and the sandbox lacks.
pub fn lacking(name: &str) -> Option<String> {
    let advice = match name {
        "os" | "time" | "tick" | "wait" | "task" => {
            "scripts cannot reach the clock or the process, so count time with `me.turn` or `world.turn`"
        }
        "io" => "scripts cannot reach files, so write with `print`, and keep data in params or in a module",
        "load" | "loadstring" => "scripts cannot compile text, so put the code in a module and `require` it",
        "loadfile" | "dofile" | "package" | "module" => {
            "load a file under scripts/ with `require`, and end a module with `return`"
        }
        "debug" => "an error shows its file and line by itself, and `print` and `me:note` show values",
        "getfenv" | "setfenv" | "_ENV" => "each file has globals of its own, in `_G`",
        "collectgarbage" | "gcinfo" | "newproxy" => "the engine manages memory, so leave this out",
        "bit" | "jit" | "ffi" => "this is Luau, not LuaJIT, and `bit32` has the bitwise operations",
        "typeof" => "use `type`",
        "warn" => "use `print`",
        "vector" => "use `pos(x, y)`",
        "buffer" => "use strings or tables",
        _ => return None,
    };
    Some(format!("the sandbox has no `{name}`: {advice}"))
}

/// A warning for each of these names. A misspelt `when` would otherwise always hold.
pub fn undefined(file: &Arc<SourceFile>, names: &[String]) -> Vec<Diagnostic> {
    let outline = outline(file);
    let warning = |name: &String| {
        let mut others = outline.variables.iter().filter(|it| !matches!(it.source, ChainRoot::Global));
        let fix = match (&**name, others.find(|it| it.name == *name).map(|it| &it.source)) {
            ("world", _) if file.path.starts_with("scripts/brains/") => {
                Some("a brain has only `me`: `world` is for actions and rules".into())
            }
            (_, Some(ChainRoot::Local(_))) => Some(
                "a `local` must come before its first use, and exists only until the `end` of its block"
                    .into(),
            ),
            ("me" | "world" | "self", _) | (_, Some(_)) => {
                Some(format!("add `{name}` to the function's parameters"))
            }
            _ => lacking(name),
        };
        let known = outline.variables.iter().map(|it| &it.name).filter(|other| !names.contains(other));
        let place =
            outline.globals.get(name).map_or_else(|| line_with(file, name), |&at| Place::offset(file, at));
        Diagnostic::new(format!("`{name}` is not defined here, so it is nil"))
            .or_help(fix)
            .suggest(
                name,
                known.map(String::as_str).chain(["ai", "act", "pos", "require", "true", "false", "nil"]),
            )
            .help("declare it with `local`, or `require` the module that has it")
            .at(place)
            .warning()
    };
    names.iter().map(warning).collect()
}

/// The last for each file is kept, so a reload parses only what has changed.
fn outline(file: &SourceFile) -> Arc<Outline> {
    type Parsed = (Arc<str>, Arc<Outline>);
    static PARSED: LazyLock<Mutex<FxHashMap<String, Parsed>>> = LazyLock::new(Mutex::default);
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, outline)) = parsed.get(&file.shown).filter(|(text, _)| *text == file.text) {
        return outline.clone();
    }
    let outline = Arc::new(
        (file.text.len() <= MAX_BYTES).then(|| Outline::of(&file.text)).flatten().unwrap_or_default(),
    );
    parsed.insert(file.shown.clone(), (file.text.clone(), outline.clone()));
    outline
}
