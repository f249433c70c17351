//! What a script cannot do.

use crate::support::{Draft, assert_has, problems, wyrmind};

const EAST: &str = "return function() return act.move(pos(1, 0)) end";

fn beside_a_walker(brain: &str) -> Draft {
    Draft::new("a... b...").thinker('a', "", brain).thinker('b', "", EAST)
}

#[test]
fn a_runaway_costs_its_actor_the_turn_and_is_reported_once() {
    let runaways = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end) return act.move(pos(1, 0))",
        "coroutine.wrap(function() while true do end end)()",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function f() return 1 + f() end f()",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x",
        "string.rep('a', 40):find(('a*'):rep(30) .. 'b')",
        "string.rep('a', 4e6):find(('a'):rep(2e6) .. 'b', 1, true)",
        "string.rep('x', 1e9)",
        "table.move({}, 1, 2 ^ 30, 2)",
        "for i = 1, math.huge do me:remember('m', i % 100) end",
    ];
    for runaway in runaways {
        let mut play = beside_a_walker(&format!("\nreturn function(me) {runaway} end")).start();
        let errors = play.errors_in(2);
        assert!(
            errors.starts_with("scripts/brains/a.lua:2: ") && errors.lines().count() == 1,
            "{runaway}: {errors}"
        );
        assert_eq!((play.pos(1), play.pos(2)), ((0, 0), (2, 1)), "{runaway}");
    }
}

#[test]
fn an_endless_loop_is_blamed_on_the_loop_whatever_it_calls() {
    let brain = "local function rest()\n  return 1\nend\nreturn function(me)\n  for _ = 1, me.turn do rest() end\n  while true do\n    rest()\n  end\nend";
    assert_eq!(
        beside_a_walker(brain).start().errors_in(3).lines().map(|line| &line[..22]).collect::<Vec<_>>(),
        ["scripts/brains/a.lua:6"]
    );
}

#[test]
fn an_endless_loop_at_the_top_of_a_file_is_a_load_error() {
    assert_has(
        &problems(&[("scripts/lib/spin.lua", "\nwhile true do end")]),
        &["scripts/lib/spin.lua:2", "steps"],
    );
}

const BOMB: &str = "local s = ('x'):rep(1e6) while true do s = s .. s .. s .. s end";

#[test]
fn a_memory_bomb_returns_play_to_the_last_pause_even_inside_pcall() {
    for bomb in [
        BOMB.to_string(),
        format!("pcall(function() {BOMB} end)"),
        format!("pcall(coroutine.wrap(function() {BOMB} end))"),
    ] {
        let brain = format!("return function(me)\n if me.turn == 2 then print('boom') {bomb} end end");
        let mut play = beside_a_walker(&brain).start();
        let before = play.turns(1).hash();
        assert_has(
            &play.session.advance().unwrap_err().to_string(),
            &["scripts/brains/a.lua:2", "out of memory"],
        );
        assert_eq!((play.hash(), play.log()), (before, vec![]));
    }
}

#[test]
fn a_headless_run_ends_at_a_memory_bomb() {
    let folder =
        beside_a_walker(&format!("return function(me) if me.turn == 3 then {BOMB} end end")).on_disk();
    let ran = wyrmind(&folder, "run game --turns 9 --json").exits(1);
    assert_eq!(ran.json()["turn"], 2);
    assert_has(&ran.err, &["scripts/brains/a.lua:1", "out of memory"]);
}

#[test]
fn no_script_reaches_files_the_clock_the_process_or_an_address() {
    let brain = "return function(me)
        for _, name in ipairs { 'os', 'io', 'debug', 'load', 'loadstring', 'dofile', 'getfenv', 'setfenv', 'collectgarbage', 'gcinfo', 'newproxy', 'buffer', 'package' } do
            assert(_G[name] == nil, name)
        end
        print(tostring({}), tostring(print), ('%s %s'):format({}, me), `{print}`, getmetatable(me), math.atan(1, -1) > 2)
    end";
    assert_eq!(
        beside_a_walker(brain).start().turns(1).log(),
        ["table function table a 1 function locked true"]
    );
    for path in ["../../Cargo", "/etc/passwd", "lib/../../pack.yaml"] {
        assert_has(
            &problems(&[("scripts/lib/spy.lua", &format!("return require('{path}')"))]),
            &["spy.lua:1", "unknown script"],
        );
    }
}

#[test]
fn a_module_is_frozen_once_it_has_loaded() {
    let writes = [
        ("local count = 0", "count = count + 1"),
        ("local seen = {}", "seen[me.id] = true"),
        ("local deep = { { {} } }", "table.insert(deep[1][1], 1)"),
        ("total = 0", "total = total + 1"),
        ("", "fresh = 1"),
        ("", "math.pi = 3"),
        ("local curve = require('lib/curve')", "curve.clamp = nil"),
        ("local t = setmetatable({}, { __index = {} })", "getmetatable(t).__index.x = 1"),
    ];
    for (setup, write) in writes {
        let errors =
            beside_a_walker(&format!("{setup}\nreturn function(me)\n  {write}\nend")).start().errors_in(2);
        assert_has(&errors, &["scripts/brains/a.lua:3: ", "frozen", "`me:remember`"]);
    }
    assert_has(
        &problems(&[("scripts/lib/co.lua", "return coroutine.wrap(print)")]),
        &["co.lua:1", "cannot keep a coroutine"],
    );
}

#[test]
fn a_changed_local_is_put_back_and_ordinary_lua_still_loads() {
    let brain = "local later, sum = nil, 0\nfor i = 1, 3 do sum = sum + i end\nlocal function early() return later() end
        later = function() return sum end\nreturn function(me) print(early()) if me.turn == 2 then sum = 0 end end";
    let mut play = beside_a_walker(brain).start();
    assert_eq!(play.errors_in(1), "");
    assert_has(&play.errors_in(2), &["a.lua:5", "`sum`"]);
    assert_eq!(play.log(), ["6", "6", "6"]);
}

#[test]
fn habits_from_other_luas_get_a_hint() {
    for (line, hint) in [
        ("goto done", "no `goto`"),
        ("local x <const> = 1", "no attributes"),
        ("local x = 1 & 2", "bit32"),
        ("if 1 != 2 then end", "~="),
    ] {
        assert_has(
            &problems(&[("scripts/lib/x.lua", &format!("local a = 1\n{line}\nreturn a"))]),
            &["x.lua:2", hint],
        );
    }
}

#[test]
fn escape_sequences_never_reach_the_terminal() {
    let brain = "return function(me) print('\\27[2Jsaid\\u{9b}') error('\\27]0;title\\7') end -- \x1b[31m";
    let folder = Draft::new("a")
        .thinker('a', "name: \"\\e[1m\"", brain)
        .file("scripts/lib/\x1b[5m.lua", "return 1")
        .on_disk();
    for command in ["run game --turns 1", "run game --turns 1 --json --profile", "explain a", "check"] {
        let ran = wyrmind(&folder, command);
        assert!(!(ran.out + &ran.err).contains(['\x1b', '\x07', '\u{9b}']), "{command}");
    }
}
