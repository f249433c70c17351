//! The references and the editor's stubs name what the engine has: no more, and no less.
//!
//! The tables of methods and fields are made from the API. The rest is written by hand, so the engine is asked here.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use walkdir::WalkDir;
use wyrmind::sim::ENGINE_EVENTS;

use super::page::Page;
use crate::support::{Draft, folder, problems, wyrmind};

type Names = BTreeSet<String>;

fn words(text: &str) -> Names {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit())).map(String::from).collect()
}

fn quoted(text: &str) -> Names {
    text.split('`').skip(1).step_by(2).map(String::from).collect()
}

#[track_caller]
fn assert_documented(names: &Names, pages: &[&str]) {
    let spans = pages.iter().flat_map(|page| Page::read(format!("docs/{page}.md")).spans);
    let known: Names = spans.flat_map(|span| words(&span)).collect();
    assert_eq!(Vec::from_iter(names.difference(&known)), [""; 0], "these are missing from {pages:?}");
}

/// A file that `wyrmind editor` writes.
fn editor_file(path: &str) -> String {
    let pack = folder(&[]);
    wyrmind(&pack, "editor").exits(0);
    fs::read_to_string(pack.path().join(".wyrmind").join(path)).unwrap()
}

/// The named fields of a class in the stubs.
fn fields(stubs: &str, class: &str) -> Names {
    let lines = stubs.lines().skip_while(|line| *line != format!("---@class {class}")).skip(1);
    let names = lines.map_while(|line| line.strip_prefix("---@field ")?.split([' ', '?']).next());
    names.filter(|name| !name.starts_with('[')).map(String::from).collect()
}

/// The lines that a brain prints in one decision.
fn printed(lua: &str) -> Names {
    let brain = format!("return function(me) {lua} end");
    Draft::new("a").thinker('a', "", &brain).start().turns(1).log().into_iter().collect()
}

/// The keys that the engine offers in place of one called `zzzzzz`.
fn offered(complaint: &str) -> Names {
    quoted(complaint.split_once("expected").unwrap_or_else(|| panic!("no keys are offered: {complaint}")).1)
}

#[test]
fn the_tables_of_methods_and_fields_are_made_from_the_api() {
    let written = fs::read_to_string("docs/lua.md").unwrap();
    let mut fresh = written.clone();
    for (name, table) in wyrmind::script::tables() {
        let mark = format!("<!-- {name} -->\n");
        let start = fresh.find(&mark).unwrap() + mark.len();
        fresh.replace_range(
            start..start + fresh[start..].find("<!-- end -->").unwrap(),
            &format!("\n{table}\n"),
        );
    }
    if std::env::var_os("WYRMIND_BLESS").is_some() {
        fs::write("docs/lua.md", &fresh).unwrap();
    } else {
        assert!(written == fresh, "docs/lua.md is out of date: run the tests with WYRMIND_BLESS=1");
    }
}

#[test]
fn the_table_of_globals_lists_those_that_a_script_has() {
    // A script cannot list its globals, but the name of each must be somewhere in the source that makes them.
    let files = WalkDir::new("src/script").into_iter().map(|entry| entry.unwrap().into_path());
    let source: String = files.filter_map(|path| fs::read_to_string(path).ok()).collect();
    let reserved = "and break do else elseif end false for function if in local nil not or repeat return then \
                    true until while me";
    let candidates = &words(&source) - &words(reserved);
    let probes: String =
        candidates.iter().map(|name| format!("if {name} then print('{name}') end\n")).collect();
    let page = fs::read_to_string("docs/lua.md").unwrap();
    let table = page.split("\n\n").find(|part| part.starts_with("| Globals")).unwrap();
    assert_eq!(quoted(table), printed(&probes));
}

#[test]
fn the_functions_of_ai_and_act_are_in_the_stubs_and_the_manual() {
    let stubs = editor_file("lua/wyrmind.lua");
    let declared = |table: &str| -> Names {
        let (by_dot, by_key) = (format!("function {table}."), format!("{table}[\""));
        let rests =
            stubs.lines().filter_map(|line| line.strip_prefix(&by_dot).or(line.strip_prefix(&by_key)));
        rests.map(|rest| rest.split(['(', '"']).next().unwrap().into()).collect()
    };
    let real = |table: &str| printed(&format!("for name in pairs({table}) do print(name) end"));
    assert_eq!(declared("ai"), real("ai"));
    assert_eq!(declared("act"), real("act"));
    assert_documented(&real("ai"), &["minds"]);
    assert_documented(&wyrmind::defs::ENGINE_ACTIONS.map(String::from).into(), &["lua"]);
}

#[test]
fn the_engines_events_are_in_the_stubs_and_the_manual() {
    let real: Names = ENGINE_EVENTS.iter().map(|event| format!("on_{event}")).collect();
    assert_eq!(fields(&editor_file("lua/wyrmind.lua"), "Rules"), real);
    let page = fs::read_to_string("docs/lua.md").unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `on_"));
    let handlers = rows.flat_map(|row| words(row.split('|').nth(1).unwrap()));
    assert_eq!(handlers.filter(|word| word.starts_with("on_")).collect::<Names>(), real);
}

#[test]
fn the_keys_of_nodes_options_and_routes_are_in_the_stubs_and_the_manual() {
    let stubs = editor_file("lua/wyrmind.lua");
    let refused = |lua: String| offered(&problems(&[("scripts/brains/a.lua", &format!("return {lua}"))]));
    let kinds = &printed("for kind in pairs(ai) do print(kind) end") - &words("lap routine tunable");
    let in_any_node =
        |body: &str| kinds.iter().flat_map(|kind| refused(format!("ai.{kind} {{ {body} }}"))).collect();
    let transition = refused("ai.fsm { { 'a', run = act.wait, to = { { 'a', zzzzzz = 1 } } } }".into());
    let stray = "return function(me) me:path(me.pos, { zzzzzz = 1 }) end";
    let route = offered(&Draft::new("a").thinker('a', "", stray).start().errors_in(1));
    for (class, real, page) in [
        ("Options", in_any_node("zzzzzz = 1"), "minds"),
        ("Option", in_any_node("{ 'a', zzzzzz = 1 }"), "minds"),
        ("RoutineOptions", refused("ai.routine(print, { zzzzzz = 1 })".into()), "minds"),
        ("Transition", transition, "minds"),
        ("Route", route, "lua"),
    ] {
        // These are other ways to write a table's first item.
        let real = &real - &words("name state");
        assert_eq!(fields(&stubs, class), real, "{class}");
        assert_documented(&real, &[page]);
    }
}

#[test]
fn every_key_in_the_yaml_schemas_is_in_the_manual() {
    fn keys(schema: &Value) -> Names {
        let own = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned());
        let inner = schema.as_object().into_iter().flat_map(|it| it.values());
        own.chain(inner.chain(schema.as_array().into_iter().flatten()).flat_map(keys)).collect()
    }
    for (schema, pages) in [
        ("content", &["yaml", "levels", "arena", "experiments", "tuning", "games", "art"][..]),
        ("scenarios", &["scenarios", "levels", "arena", "games"]),
        ("pack", &["packs"]),
    ] {
        let keys = keys(&serde_json::from_str(&editor_file(&format!("{schema}.schema.json"))).unwrap());
        assert!(!keys.is_empty());
        assert_documented(&keys, pages);
    }
}

#[test]
fn every_command_is_in_the_manual() {
    let help = wyrmind(".", "--help").exits(0).out;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Names = lines.map_while(|line| line.split_whitespace().next()).map(String::from).collect();
    assert!(commands.contains("run"));
    let pages = [
        "packs",
        "playing",
        "debugging",
        "levels",
        "arena",
        "experiments",
        "tuning",
        "shipping",
        "comparing",
    ];
    assert_documented(&(&commands - &words("help")), &pages);
}
