//! The API as editors and the manual show it, made from the tables that the engine itself calls through.

use std::fmt::Write;

use indexmap::IndexSet;

use super::api::METHODS;
use super::field_names::{FieldDoc, MAP_FIELDS, THING_FIELDS, WORLD_FIELDS};
use super::mind::NodeKind;
use super::symbols::{Class, Method};
use crate::defs::{Defs, Fact, Scope, Stat};

/// Definitions for the Lua language server: the whole API, with the actions and stats that a pack can use.
pub fn stubs(defs: &Defs, scope: &Scope) -> String {
    let mut lua = include_str!("stubs.lua").replace("--# selene: allow(unused_variable)\n", "");
    for (name, _) in NodeKind::NAMED {
        let _ =
            write!(lua, "\n---@param options Options\n---@return Node\nfunction ai.{name}(options) end\n");
    }
    let is_meant = |id: &crate::defs::Name| defs.actions.find(id.bare(), Some(scope)) == Some(*id);
    for id in defs.actions.ids() {
        for key in
            [id.as_str()].into_iter().chain(is_meant(&id).then(|| id.bare())).filter(|key| is_plain(key))
        {
            let _ = write!(lua, "\n---@type fun(...: Fact?): Action\nact[\"{key}\"] = function() end\n");
        }
    }
    let stat = |&stat: &crate::defs::Name| {
        let declared = defs.kinds.iter().flat_map(|(_, kind)| &kind.stats).filter(|(name, _)| *name == stat);
        let kinds: IndexSet<&str> = declared.map(|(_, stat)| type_of(stat)).collect();
        format!("---@field [\"{stat}\"] {}\n", kinds.first().filter(|_| kinds.len() == 1).unwrap_or(&"any"))
    };
    let stats: String = defs.stats.iter().filter(|stat| is_plain(stat.as_str())).map(stat).collect();
    let classes = [
        ("Memory", "", String::new(), &[Class::Memory][..]),
        ("Thing", ": Memory", fields(THING_FIELDS) + &stats, &[Class::Thing, Class::Me]),
        ("World", "", fields(WORLD_FIELDS), &[Class::World]),
        ("Map", "", fields(MAP_FIELDS), &[Class::Map]),
        ("Node", "", "---@overload fun(me: Me, target: any): Action|true|nil\n".into(), &[Class::Node]),
        ("Ui", "", String::new(), &[Class::Ui]),
        ("Field", "", field_operators(), &[Class::Field]),
    ];
    for (name, parent, fields, classes) in classes {
        let _ = write!(lua, "\n---@class {name}{parent}\n{fields}local {name} = {{}}\n");
        for method in classes.iter().flat_map(|&class| methods(class)) {
            let _ = writeln!(lua, "\n---{}", method.doc);
            params(method).for_each(|(name, kind)| lua += &format!("---@param {name} {kind}\n"));
            method
                .returns
                .split(", ")
                .filter(|it| !it.is_empty())
                .for_each(|kind| lua += &format!("---@return {kind}\n"));
            let names: Vec<&str> = params(method).map(|(name, _)| name.trim_end_matches('?')).collect();
            let _ = writeln!(lua, "function {name}:{}({}) end", method.name, names.join(", "));
        }
    }
    lua
}

/// The manual's tables, in Markdown, each with the name that marks its place there.
pub fn tables() -> Vec<(&'static str, String)> {
    let of_methods = |owner: &str, class| {
        let row = |method: &Method| {
            let names: Vec<&str> = params(method).map(|(name, _)| name).collect();
            let returns =
                if method.returns.is_empty() { String::new() } else { format!("`{}`", method.returns) };
            format!("| `{owner}:{}({})` | {returns} | {} |\n", method.name, names.join(", "), method.doc)
        };
        "| Method | Returns | What it does |\n|---|---|---|\n".to_string()
            + &methods(class).map(row).collect::<String>()
    };
    vec![
        ("handle fields", of_fields(THING_FIELDS)),
        ("handle methods", of_methods("x", Class::Thing)),
        ("memory", of_methods("me", Class::Memory)),
        ("senses and paths", of_methods("me", Class::Me)),
        ("world fields", of_fields(WORLD_FIELDS)),
        ("world methods", of_methods("world", Class::World)),
        ("map fields", of_fields(MAP_FIELDS)),
        ("map methods", of_methods("map", Class::Map)),
        ("field methods", of_methods("f", Class::Field)),
        ("ui", of_methods("ui", Class::Ui)),
        ("nodes", of_methods("node", Class::Node)),
    ]
}

fn field_operators() -> String {
    let binary =
        ["add", "sub", "mul", "div", "pow"].map(|name| format!("---@operator {name}(Field|number): Field\n"));
    format!("---@field [Target] number\n{}---@operator unm: Field\n", binary.concat())
}

fn of_fields<F>(fields: &[FieldDoc<F>]) -> String {
    let row = |field: &FieldDoc<F>| {
        format!("| `{}` | `{}` | {} |\n", field.name, field.kind.replace('|', "\\|"), field.doc)
    };
    "| Field | Type | Meaning |\n|---|---|---|\n".to_string() + &fields.iter().map(row).collect::<String>()
}

fn fields<F>(fields: &[FieldDoc<F>]) -> String {
    fields.iter().map(|field| format!("---@field {} {} {}\n", field.name, field.kind, field.doc)).collect()
}

fn methods(wanted: Class) -> impl Iterator<Item = &'static Method> {
    METHODS.iter().filter(move |(class, _)| *class == wanted).flat_map(|(_, methods)| *methods)
}

fn params(method: &Method) -> impl Iterator<Item = (&'static str, &'static str)> {
    method.params.split("; ").filter_map(|param| param.split_once(": "))
}

fn type_of(stat: &Stat) -> &'static str {
    match stat {
        Stat::Whole(..) | Stat::Between(..) | Stat::Fixed(Fact::Number(_)) => "number",
        Stat::Fixed(Fact::Text(_)) => "string",
        Stat::Fixed(Fact::Bool(true)) => "boolean",
        // `false` is the usual way to declare a stat that will hold a handle or a position.
        _ => "any",
    }
}

/// Whether a pack's name can stand between quotes in the stubs.
fn is_plain(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || "_-:/ ".contains(c))
}
