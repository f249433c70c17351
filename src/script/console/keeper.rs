//! Writes the globals that a line has left as Lua that makes them again.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::modules::RequiredModules;
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::values::Token;
use crate::sim::Store;

/// The global that has the text of each function that a line has defined. Without it, nothing is kept.
pub const SOURCES: &str = "__sources";
/// Each line gets these afresh.
const GIVEN: [&str; 5] = ["world", "me", "thing", "require", SOURCES];
const MAX_BYTES: usize = 256 << 10;
const MAX_DEPTH: usize = 32;
/// `__try` is for what may have gone by the next line, such as a module after a reload. That becomes nil.
const PREAMBLE: &str = "local __made, __values = {}, {} \
    local function __try(get) local ok, value = pcall(get) if not ok then value = nil end return value end\n";

struct Keeper<'a, 'b> {
    call: &'a Call<'b>,
    sources: Index,
    /// How to get each module, and each of its fields.
    exported: FxHashMap<u64, String>,
    /// The tables and functions that have been written, by identity, so that two names for one stay so.
    made: FxHashMap<u64, usize>,
    lua: String,
}

/// Gives the Lua, and a sentence for each variable that cannot be kept.
pub fn keep(call: &Call, globals: Index, modules: &RequiredModules) -> (String, Vec<String>) {
    let sources = call.push_field(globals, SOURCES);
    if call.get(sources) != StackValue::Table {
        return Default::default();
    }
    let mut names = vec![];
    let _ = call.each_entry(globals, |key, _| {
        names.extend(call.string(key).filter(|name| !GIVEN.contains(&&**name)));
        Ok(())
    });
    names.sort();
    let mut keeper = Keeper {
        call,
        sources,
        exported: exports(call, modules),
        made: FxHashMap::default(),
        lua: PREAMBLE.into(),
    };
    // The globals are set last, since one may hide a function that the rest calls, such as `pos`.
    let (mut ending, mut losses) = (String::new(), vec![]);
    for name in names {
        match call.scoped(|| keeper.variable(&name, call.push_field(globals, &name))) {
            Ok(()) => _ = write!(ending, "{name} = __values.{name} "),
            Err(problem) => losses.push(format!("`{name}` is not kept: {}.", problem.message)),
        }
    }
    (if ending.is_empty() { ending } else { keeper.lua + &ending }, losses)
}

fn exports(call: &Call, modules: &RequiredModules) -> FxHashMap<u64, String> {
    let mut exported = FxHashMap::default();
    let mut add = |at: Index, path: String| {
        exported.extend(identity(call, at).map(|it| (it, format!("__try(function() return {path} end)"))))
    };
    for (name, export) in modules.loaded() {
        call.scoped(|| {
            call.push_pin(export);
            let (module, path) = (call.top(), format!("require({})", literal(name.as_bytes())));
            if call.get(module) == StackValue::Table {
                let _ = call.each_entry(module, |key, value| {
                    if let StackValue::Text(key) = call.get(key) {
                        add(value, format!("{path}[{}]", literal(key)));
                    }
                    Ok(())
                });
            }
            add(module, path);
        });
    }
    exported
}

fn identity(call: &Call, at: Index) -> Option<u64> {
    match call.get(at) {
        StackValue::Table | StackValue::Function => Some(call.address(at) as u64),
        StackValue::Token(bits) => Some(bits),
        _ => None,
    }
}

impl Keeper<'_, '_> {
    /// Writes all of a variable, or nothing.
    fn variable(&mut self, name: &str, at: Index) -> Result<()> {
        let (length, count) = (self.lua.len(), self.made.len());
        let written = self.value(at, 0).and_then(|value| self.add(format!("__values.{name} = {value}")));
        if written.is_err() {
            self.lua.truncate(length);
            self.made.retain(|_, nth| *nth < count);
        }
        written
    }

    fn add(&mut self, statement: String) -> Result<()> {
        self.lua += &statement;
        self.lua += ";\n";
        if self.lua.len() > MAX_BYTES { Err(too_large()) } else { Ok(()) }
    }

    /// An expression for a value. It first writes any statements that this needs.
    fn value(&mut self, at: Index, depth: usize) -> Result<String> {
        let (call, identity) = (self.call, identity(self.call, at).unwrap_or(0));
        let made = self.made.get(&identity).map(|nth| format!("__made[{nth}]"));
        if let Some(known) = made.or_else(|| self.exported.get(&identity).cloned()) {
            return Ok(known);
        }
        Ok(match (call.get(at), call.token(at)) {
            (StackValue::Nil, _) => "nil".into(),
            (StackValue::Bool(truth), _) => truth.to_string(),
            (StackValue::Number(value), _) => number(value),
            (StackValue::Vector(x, y), _) => format!("pos({}, {})", number(x.into()), number(y.into())),
            (StackValue::Text(bytes), _) if bytes.len() > MAX_BYTES => return Err(too_large()),
            (StackValue::Text(bytes), _) => literal(bytes),
            (StackValue::Table, _) => self.table(at, identity, depth)?,
            (StackValue::Function, _) => self.function(at, identity)?,
            (_, Some(Token::Thing(id))) => format!("thing({id})"),
            (_, Some(Token::Team(id))) => format!("__try(function() return thing({id}).shared end)"),
            (_, Some(Token::World)) => "world".into(),
            (_, Some(Token::Vars(Store::Vars))) => "world.vars".into(),
            (_, Some(Token::Vars(Store::Profile))) => "world.profile".into(),
            _ => return Err(Diagnostic::new(format!("{} lasts for only one line", call.describe(at)))),
        })
    }

    fn make(&mut self, identity: u64, lua: &str) -> Result<String> {
        let name = format!("__made[{}]", self.made.len());
        self.made.insert(identity, self.made.len());
        self.add(format!("{name} = {lua}")).map(|()| name)
    }

    fn table(&mut self, at: Index, identity: u64, depth: usize) -> Result<String> {
        if depth == MAX_DEPTH {
            return Err(too_large());
        }
        let (call, table) = (self.call, self.make(identity, "{}")?);
        call.each_entry(call.table(at)?, |key, value| {
            let (key, value) = (self.value(key, depth + 1)?, self.value(value, depth + 1)?);
            let key = if key.starts_with("__try") { key + " or {}" } else { key };
            self.add(format!("{table}[{key}] = {value}"))
        })?;
        if let Some(metatable) = call.push_metatable(at) {
            let metatable = self.value(metatable, depth + 1)?;
            self.add(format!("setmetatable({table}, {metatable})"))?;
        }
        Ok(table)
    }

    fn function(&mut self, at: Index, identity: u64) -> Result<String> {
        self.call.push_copy(at);
        self.call.replace_key_by_value(self.sources);
        let source = self.call.string(self.call.top()).ok_or_else(|| {
            Diagnostic::new("a function must come from a module, or be defined on a line of its own")
        })?;
        let function = self.make(identity, &format!("{source}\n"))?;
        self.add(format!("{SOURCES}[{function}] = {}", literal(source.as_bytes()))).map(|()| function)
    }
}

fn too_large() -> Diagnostic {
    Diagnostic::new(format!(
        "variables may take {} KB in all, and {MAX_DEPTH} levels of tables",
        MAX_BYTES >> 10
    ))
}

fn number(value: f64) -> String {
    match value {
        _ if value.is_nan() => "(0 / 0)".into(),
        _ if value.is_infinite() => format!("({} / 0)", value.signum()),
        _ => format!("{value:?}"),
    }
}

/// Any bytes, as a string in Lua.
pub fn literal(bytes: &[u8]) -> String {
    let mut lua = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\0'..' ' | '"' | '\\' => _ = write!(lua, "\\{:03}", character as u8),
                _ => lua.push(character),
            }
        }
        chunk.invalid().iter().for_each(|byte| _ = write!(lua, "\\{byte:03}"));
    }
    lua + "\""
}
