//! Tables in stats and vars, changed in place.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{Draft, assert_has};

fn each_turn(lua: &str) -> Draft {
    let rule = format!("on_turn = function(world) local a, vars = world:all()[1], world.vars\n{lua} end");
    Draft::new("a").actor('a', "stats: { bag: ~ }").rule(&rule)
}

#[test]
fn a_table_stays_tied_to_where_it_was_stored_until_the_script_returns() {
    for place in ["vars.score", "a.bag"] {
        let lua =
            format!("local it = {place} or {{ kills = 0 }} {place} = it it.kills += 1 print({place}.kills)");
        assert_eq!(each_turn(&lua).start().turns(3).log(), ["1", "2", "3"], "{place}");
    }
    let lua = "if vars.outer then return print(vars.outer.inner[1]) end
        local inner = { 1 } vars.outer = { inner = inner } inner[1] = 2";
    assert_eq!(each_turn(lua).start().turns(2).log(), ["2"]);
}

#[test]
fn a_table_that_was_read_from_one_place_is_copied_into_another() {
    let lua = "if vars.now then vars.before = vars.now vars.now[1] += 1 print(vars.before[1], vars.now[1]) else vars.now = { 1 } end";
    assert_eq!(each_turn(lua).start().turns(3).log(), ["1 2", "2 3"]);
    let just_stored =
        "vars.now = { 1 } vars.before = vars.now vars.now[1] += 1 print(vars.before[1], vars.now[1])";
    assert_eq!(each_turn(just_stored).start().turns(1).log(), ["1 2"]);
}

const USES: &[&str] = &[
    "table.insert(t, N)",
    "t[#t + 1] = { N }",
    "see(table.remove(t))",
    "see(table.remove(t, 2))",
    "table.insert(t, 1, N)",
    "see(#t) see(t[N]) see(t.name) see(t[1.5]) see(t[t])",
    "t[N] = t[N] and -N",
    "t.name = not t.name and 'N' or nil",
    "if type(t[N]) == 'table' then t[N][1] += 1 see(t[N] == t[N]) end",
    "table.insert(t.inner, N) see(#t.inner)",
    "t.inner[N] = t.inner[N] and { N }",
    "see(rawlen(t))",
    "see(rawget(t, N))",
    "rawset(t, 'raw', N)",
    "see(getmetatable(t)) see(select(2, pcall(getmetatable, t)))",
    "see(select('#', unpack(t)))",
    "see(table.find(t, N))",
    "see(#table.clone(t))",
    "for i, it in ipairs(t) do see(it) end",
    "for i, it in pairs(t.inner) do see(i) end",
    "for i, it in t.inner do see(i) end",
    "for i, it in next, t.inner do see(i) end",
    "for i = 1, #t do see(t[i]) end",
    "a:remember('m', t) see(#a:recall('m')[1]) a:forget('m')",
    "store(t)",
];

/// A large table reaches Lua an entry at a time. No script can tell that from a table of its own.
#[test]
fn a_large_stored_table_behaves_as_any_other() {
    let start = "local function start() local t = { inner = {} } for i = 1, 200 do t[i], t.inner[i] = i % 3 == 0 and { i } or i, i end return t end
        local sum = 0
        local function see(it) sum = (sum * 31 + (type(it) == 'table' and it[1] or tonumber(it) or #tostring(it))) % 1000003 end";
    for seed in 0..12 {
        let mut random = wyrmind::random::stream(seed, "uses");
        let mut usage =
            || USES.choose(&mut random).unwrap().replace('N', &random.random_range(1..220).to_string());
        let mut turns: Vec<String> = (0..40).map(|_| [(); 3].map(|()| usage()).join(" ")).collect();
        turns.push("for i = 1, #t do see(t[i]) end for i = 1, #t.inner do see(t.inner[i]) end see(t.name) see(t.raw)".into());
        let turns: String =
            turns.iter().map(|turn| format!("function(t, store) {turn} print(sum) sum = 0 end,\n")).collect();
        let log = |lua: &str, count| {
            each_turn(&format!("{start} local turns = {{ {turns} }} {lua}")).start().turns(count).log()
        };
        let plain = log("local t = start() for _, turn in ipairs(turns) do turn(t, type) end", 1);
        let stored = "vars.t = vars.t or start() turns[world.turn](vars.t, function(t) vars.t = t end)";
        assert_eq!(log(stored, 41), plain, "seed {seed}");
    }
}

#[test]
fn one_change_to_a_large_table_takes_a_few_steps() {
    let changes = [
        "table.insert(vars.t, 1)",
        "vars.t[#vars.t + 1] = 1",
        "table.remove(vars.t)",
        "vars.t = vars.t or {} vars.t[7] += 1",
    ];
    for change in changes {
        let lua = format!("if world.turn == 1 then vars.t = table.create(50000, 1) else {change} end");
        let mut play = each_turn(&lua).start();
        play.turns(1).session.loaded().host.start_profile();
        let steps = play.turns(1).session.loaded().host.profile()[0].cost.steps;
        assert!(steps < 50, "{change}: {steps}");
    }
}

#[test]
fn a_large_table_is_read_only_to_a_brain_and_keeps_to_the_limits_of_a_fact() {
    for write in [
        "me.bag[1] = 0",
        "table.insert(me.bag, 0)",
        "me.bag[2][1] = 0",
        "table.sort(me.bag)",
        "table.remove(me.bag)",
    ] {
        let rule = "on_start = function(world) world:all()[1].bag = table.create(300, { 1 }) end";
        let brain = format!("return function(me) print(#me.bag, me.bag[3][1]) {write} end");
        let mut play = Draft::new("a").thinker('a', "stats: { bag: ~ }", &brain).rule(rule).start();
        assert_has(&play.errors_in(1), &["a.lua:1", "frozen"]);
        assert_eq!(play.log(), ["300 1"]);
    }
    let mut play =
        each_turn("vars.t = vars.t or table.create(99999, 1) print(#vars.t) table.insert(vars.t, 1)").start();
    assert_has(&play.errors_in(3), &["past the limit of 100000 values"]);
    assert_eq!(play.log(), ["99999", "100000", "100000"]);
}
