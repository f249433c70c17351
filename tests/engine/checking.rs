//! `wyrmind check`: names in scripts, and content that can never do anything.

use crate::support::{Files, assert_has, folder, wyrmind};

/// A line for each problem.
fn check(files: Files) -> Vec<String> {
    let found = wyrmind(folder(files), "check --json").json();
    let line = |it: &serde_json::Value| {
        let [severity, path, message, help] =
            ["severity", "path", "message", "help"].map(|key| it[key].as_str().unwrap_or(""));
        format!("{severity}: {path}:{}: {message} ({help})", it["line"])
    };
    found["problems"].as_array().unwrap().iter().map(line).collect()
}

/// Each problem has its parts, and there is no other.
#[track_caller]
fn finds(files: Files, wanted: &[&[&str]]) {
    let found = check(files);
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
    found.iter().zip(wanted).for_each(|(line, parts)| assert_has(line, parts));
}

#[test]
fn a_local_hides_the_engines_object_only_within_its_scope() {
    let brain = r#"local function tally() local me = { score = 1 } return me.score end
return function(me)
  do local me = {} print(me.zzz) end
  for _, me in ipairs(me.aaa) do print(me.zzz) end
  repeat local me = {} until me.zzz
  print(`{me.bbb}`, "me.zzz", [[me.zzz]]) -- me.zzz
  local self = me
  local me = { me:see "ccc", self["ddd"] }
  return me.zzz, tally().me.zzz
end"#;
    let wanted: &[&[&str]] =
        &[&[":4: unknown stat `aaa`"], &[":6:", "`bbb`"], &[":8:", "`ccc`"], &[":8:", "`ddd`"]];
    finds(&[("scripts/brains/a.lua", brain)], wanted);
}

#[test]
fn a_parameter_is_the_engines_only_if_something_says_so() {
    let own = "local M = {}
function M.add(world, box) world:remove(box) world:add(box) world.boxes[box] = world.size end
function M.greet(me) return me.nickname end
local function area(world) return world.width * world.heigth end
---@param me Account
function M.pay(me) return me:count() + me.hpp end
return M, area { width = 1, heigth = 2 }";
    finds(&[("scripts/lib/own.lua", own)], &[]);

    for (lib, brain) in [
        ("function M.f(me) return me.zzz end", "lib.f(me)"),
        ("local function g(me) return me.zzz end function M.f(me) return g(me) end", "lib.f(me)"),
        ("---@param me Me\nfunction M.f(me) return me.zzz end", "lib"),
        ("function M.f(me: Me) return me.zzz end", "lib"),
        ("function M.f(me) return me:wander(), me.hpp end", "lib"),
    ] {
        let lib = format!("local M = {{}}\n{lib}\nreturn M");
        let brain = format!("local lib = require('lib/a')\nreturn function(me) return {brain} end");
        finds(
            &[("scripts/lib/a.lua", &lib), ("scripts/brains/a.lua", &brain)],
            &[&["error", "lib/a.lua", "unknown stat"]],
        );
    }
    let action = "local function bite(world, actor) world:sya(actor.hpp) end\nreturn { run = bite }";
    finds(&[("scripts/actions/a.lua", action)], &[&["`say`?"], &["`hp`?"]]);
}

#[test]
fn a_param_that_no_game_declares_is_an_error() {
    let game = "games: { a: { start: cave, rules: [a], params: { rate: 1, spare: ~ } } }";
    for (read, help) in [
        ("world.params.rtae", "did you mean `rate`?"),
        ("world.params['rtae']", "did you mean `rate`?"),
        ("params.rtae", "did you mean `rate`?"),
        ("self.params.zzzzzz", "expected `rate`, `spare`"),
    ] {
        let rule = format!(
            "return {{ on_spawn = function(world, self)\nlocal params = world.params\nprint({read}, params.spare) end }}"
        );
        finds(&[("content/a.yaml", game), ("scripts/rules/a.lua", &rule)], &[&["error", "a.lua:3", help]]);
    }
}

#[test]
fn a_global_that_the_sandbox_lacks_is_explained() {
    for (name, advice) in [
        ("os", "`world.turn`"),
        ("io", "`print`"),
        ("load", "`require`"),
        ("debug", "`me:note`"),
        ("package", "`require`"),
    ] {
        let lua =
            format!("local cos, id, road = 1, 2, 3\nreturn function()\n  return {name}, cos, id, road\nend");
        finds(
            &[("scripts/lib/a.lua", &lua)],
            &[&["a.lua:3", &format!("the sandbox has no `{name}`"), advice]],
        );
    }
}

#[test]
fn a_script_may_nest_as_deep_as_luau_allows() {
    for (open, close) in
        [("(", ")"), ("{", "}"), ("not ", ""), ("1 + ", ""), ("print(", ")"), ("if 1 then 1 else ", "")]
    {
        for depth in [100, 980, 100_000] {
            let lua =
                format!("return function(me) return {}me.zzz{} end", open.repeat(depth), close.repeat(depth));
            let found = check(&[("scripts/brains/a.lua", &lua)]);
            assert!(found.len() == 1 && found[0].starts_with("error: scripts/brains/a.lua:1"), "{found:?}");
            assert!(depth > 100 || found[0].contains("`zzz`"), "{found:?}");
        }
    }
}

#[test]
fn a_handler_that_its_holder_cannot_hear_is_named() {
    let rule = |events: &[&str]| {
        format!(
            "return {{ {} }}",
            events.iter().map(|event| format!("on_{event} = print, ")).collect::<String>()
        )
    };
    for (holders, events, wanted) in [
        (
            "tiles: { a: { rules: [a] } }",
            &["turn", "enter"][..],
            Some("`on_turn` of the rule `a` never runs"),
        ),
        ("tiles: { a: { rules: [a] } }", &["bump"], Some("only a `solid` tile")),
        ("items: { a: { rules: [a] } }", &["bump"], Some("only an actor that blocks")),
        ("tiles: { a: { rules: [a] } }\nactors: { b: { rules: [a] } }", &["spawn"], Some("for this tile")),
        ("tiles: { a: { rules: [a] } }\nactors: { b: { rules: [a] } }", &["turn", "enter"], None),
        ("tiles: { a: { solid: true, rules: [a] } }", &["bump"], None),
        ("tiles: { a: {} }", &["enter"], Some("no definition lists the rule `a`")),
        ("tiles: { a: { rules: [a] } }", &[], Some("has no handler")),
    ] {
        let wanted = wanted.map(|what| ["warning", what]);
        finds(
            &[("content/a.yaml", holders), ("scripts/rules/a.lua", &rule(events))],
            &Vec::from_iter(wanted.iter().map(|it| &it[..])),
        );
    }
}

#[test]
fn an_event_may_be_named_in_yaml() {
    let rule = ("scripts/rules/a.lua", "return { on_fizz = print }");
    let game =
        |fields| format!("actors: {{ a: {{ rules: [a] }} }}\npatches: {{ dungeon: {{ append: {fields} }} }}");
    for yaml in [
        "items: { a: { rules: [a], stats: { effect: fizz } } }".into(),
        "items: { a: { rules: [a], stats: { effect: { one_of: [pop, fizz] } } } }".into(),
        game("{ params: { spells: [{ effect: fizz }] } }"),
        game("{ keys: { Z: { action: shout, args: [fizz] } } }"),
    ] {
        finds(&[("content/a.yaml", &yaml), rule], &[]);
    }
    let unnamed = ("content/a.yaml", "items: { a: { rules: [a], stats: { effect: pop } } }");
    finds(&[unnamed, rule], &[&["warning", "nothing sends the event that `on_fizz` handles"]]);
}

#[test]
fn content_that_does_nothing_is_named() {
    for (yaml, what) in [
        ("actors: { a: { stats: { hp: [5, 7] } } }", "`{ whole: [5, 7] }`"),
        ("actors: { a: { stats: { hp: 2d6 } } }", "not a number"),
        ("actors: { a: { stats: { hp: { min: 5, max: 7 } } } }", "used as a number"),
        ("patches: { dungeon: { set: { params.hp: { whole: [5, 7] } } } }", "only stats are rolled"),
        ("vaults: { a: { tags: [dungoen], map: . } }", "did you mean `dungeon`?"),
        ("vaults: { a: { map: . } }", "no level asks for the vault `a`"),
        ("patches: { wolf: { remove: { tags: [monstr] } } }", "did you mean `monster`?"),
        ("patches: { wolf: { remove: [stats.atack] } }", "did you mean `attack`?"),
        ("patches: { wolf: { remove: { rulez: [mortal] } } }", "no `mortal` in `rulez`"),
        ("patches: { dungeon: { append: { params.kit: [arows] } } }", "did you mean `arrows`?"),
        ("patches: { dungeon: { set: { params.levels: [zzzzzz] } } }", "unknown level, `zzzzzz`"),
        ("actors: { a: { stats: { leaves: healing_potoin } } }", "did you mean `healing_potion`?"),
        ("actors: { a: { tags: [monstr] } }", "did you mean `monster`?"),
        ("actors: { a: { team: ravens }, b: { team: ravens }, c: { team: raven } }", "the team `raven`"),
        ("actors: { a: { stats: { hp: 3, rules: [mortal] } } }", "move it out of `stats:`"),
        ("items: { a: { speed: 50 } }", "`speed` does nothing"),
        ("actors: { a: { tags: [undead flying] } }", "`[undead, flying]`"),
        ("levels: { a: { map: ., size: [9, 9] } }", "`size` does nothing"),
        ("levels: { a: { map: x, legend: { x: { tile: floor, team: red } } } }", "`team` does nothing"),
        ("levels: { a: { map: x, legend: { x: { actor: wolf, stats: { atack: 1 } } } } }", "`attack`?"),
    ] {
        finds(&[("content/a.yaml", yaml)], &[&["warning: content/a.yaml:1", what]]);
    }
}

#[test]
fn content_that_only_looks_idle_is_left_alone() {
    let yaml = "actors: { a: { brain: a, stats: { lair: [3, 4], range: [1, 2], temper: calm, sound: roar, cry: goblins } } }
vaults: { a: { tags: [dungeon, small], map: . } }
patches: { wolf: { remove: { tags: [monster] } }, base:wolf: { remove: { tags: [monster] } } }";
    let brain = "local help = require('ai.help')\nreturn function(me) local range = me.range print(range[1], help) end";
    let others = [
        ("scripts/ai/help.lua", ""),
        ("scripts/lib/spare.lua", ""),
        ("mkdocs.yml", "site_name: a"),
        ("content/README.md", ""),
    ];
    finds(&[&[("content/a.yaml", yaml), ("scripts/brains/a.lua", brain)], &others[..]].concat(), &[]);
}

#[test]
fn a_stat_that_a_script_spawns_must_be_an_id() {
    let rule = "return { on_remove = function(world, self) world:spawn(self.leaves, self.pos) end }";
    let yaml = "actors: { a: { rules: [a], stats: { leaves: zzz } } }";
    finds(&[("content/a.yaml", yaml), ("scripts/rules/a.lua", rule)], &[&["unknown actor or item, `zzz`"]]);
}

#[test]
fn a_file_that_is_never_read_is_named() {
    for (path, fix) in [
        ("scripts/patch/wolf.lua", "scripts/patches/"),
        ("scripts/imp.lua", "`require` it"),
        ("scripts/imp.lap", "`ai.lap`"),
        ("scripts/brains/imp.luau", "end its name in .lua"),
        ("scripts/brains/imp.lua.txt", "end its name in .lua"),
        ("content/imp.yaml.txt", "end its name in .yaml"),
        ("content/imp.lua", "under scripts/"),
        ("scripts/imp.yaml", "goes in content/"),
        ("imp.yaml", "goes in content/"),
        ("contents/imp.yaml", "rename it to content/"),
        ("test/imp.yaml", "rename it to tests/"),
        ("brains/imp.lua", "scripts/brains/"),
    ] {
        finds(&[(path, if path.contains("yaml") { "actors: {}" } else { "" })], &[&["warning", fix]]);
    }
    let desk =
        folder(&[("content/a.yaml", "actors: { imp: { brain: imp } }"), ("scripts/brains/imp.luau", "")]);
    assert_has(
        &wyrmind(&desk, "run dungeon").exits(1).err,
        &["unknown brain `imp`", "imp.luau` is never read"],
    );
    std::fs::rename(desk.path().join("pack.yaml"), desk.path().join("pack.yaml.txt")).unwrap();
    assert_has(&wyrmind(&desk, "check").exits(1).err, &["rename pack.yaml.txt to pack.yaml"]);
}

#[test]
fn the_repository_has_the_editor_settings_that_a_pack_gets() {
    let desk = folder(&[]);
    wyrmind(&desk, "editor").exits(0);
    let read = |folder: &std::path::Path| std::fs::read_to_string(folder.join(".luarc.json")).unwrap();
    assert_eq!(read(desk.path()), read(".".as_ref()));
    assert!(!wyrmind(&desk, "editor").exits(0).out.contains("was not changed"));
    std::fs::write(desk.path().join(".luarc.json"), read(desk.path()).replace("5.1", "5.3")).unwrap();
    assert_has(&wyrmind(&desk, "editor").exits(0).out, &["was not changed", "Lua 5.1"]);
}
