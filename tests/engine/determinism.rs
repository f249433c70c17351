//! One seed gives one history for any script, whatever the collector, the allocator and the platform do.

use rand::RngExt;
use rand::seq::IndexedRandom;
use wyrmind::random::Stream;

use crate::support::{Draft, write, wyrmind};

/// Statements that make and drop keys of every type, and fold all that they can see into `sum`.
const CHURN: &[&str] = &[
    "for i = 1, N do T['k' .. math.random(N)] = { i } end",
    "for i = 1, N do local key = 'k' .. math.random(N) T[key] = not T[key] and { i } or nil end",
    "for i = 1, N do local key = { i } keys[#keys + 1] = key T[key] = i end",
    "for i = 1, N do local key = function() return i end keys[#keys + 1] = key T[key] = i end",
    "for i = 1, 3 do T[coroutine.create(print)] = i end T[world] = 1 T[world.params] = 2 T[KEPT] = 3 T[print] = 4",
    "for i = 1, N do local key = keys[math.random(#keys)] T[key] = not T[key] and i or nil end",
    "for i = 1, N do T[math.random(N)] = math.random(3) > 1 and i or nil end fold(#T)",
    "for i = 1, N do T[pos(i % 7, -(i % 3))] = i end",
    "for key in pairs(T) do if math.random(3) == 1 then T[key] = nil end end",
    "T = table.clone(T)",
    "T = table.clone(KEPT)",
    "setmetatable(T, {}) getmetatable(T).__mode = 'kv'",
    "for i = 1, N do garbage = string.rep(tostring(i), 300) .. string.char(65 + i % 26) .. string.sub(garbage, 1, 9) end",
    "for key, value in pairs(T) do fold(key) fold(value) end",
    "for key, value in T do fold(key) fold(value) end",
    "fold((next(T))) fold(tostring(T)) fold(`{keys[#keys]}`)",
    "for i = 1, N do table.insert(world.vars.log, #world.vars.log + sum) end for i in pairs(world.vars.log) do fold(i) end",
];

fn churning_rule(random: &mut Stream) -> String {
    let statement = |_| {
        let line = CHURN.choose(random).unwrap().replace("KEPT", "kept");
        line.replace('T', ["a", "b"].choose(random).unwrap())
            .replace('N', &random.random_range(1..90).to_string())
    };
    let body = (0..40).map(statement).collect::<Vec<_>>().join("\n");
    format!(
        "local kept = {{}} for i = 1, 30 do kept['k' .. i], kept[{{ i }}] = i, i end for i = 1, 30, 2 do kept['k' .. i] = nil end
        return {{
        on_turn = function(world)
            local a, b, keys, garbage, sum = {{}}, {{}}, {{ {{ 0 }} }}, '', world.vars.sum or 0
            world.vars.log = world.vars.log or {{}}
            local function fold(value)
                local kind = type(value)
                local n = kind == 'number' and value or kind == 'string' and value:byte(-1) or kind == 'table' and rawget(value, 1)
                sum = (sum * 31 + (tonumber(n) or #kind)) % 1000003
            end
            {body}
            for _, it in ipairs {{ a, b }} do for key, value in pairs(it) do fold(key) fold(value) end end
            world.vars.sum = sum
        end,
        on_turn_end = function(world)
            if world.turn ~= 7 then return end
            table.move({{}}, 1, 19.5e6, 2) -- This costs nearly all the steps.
            for i = 1, math.huge do world.vars.last = tostring(i) .. string.sub('abc', 1, 2) .. string.char(65) .. #world:all() end
        end }}"
    )
}

/// A pack that only holds memory changes when the collector runs. So does stopping, and going on in a new process.
#[test]
fn generated_scripts_give_one_hash_in_any_process_under_any_pressure_on_the_collector() {
    let seeds = std::env::var("WYRMIND_SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let rule = churning_rule(&mut wyrmind::random::stream(seed, "churn"));
        let pack = Draft::new("a").actor('a', "").rule("").script("rules/game", &rule).on_disk();
        write(&pack.path().join("ballast/pack.yaml"), "id: ballast\nversion: 1.0.0\napi: 1");
        let ballast = "local held = {} for i = 1, 60000 do held[i] = { 'k' .. i } end return function() return held and nil end";
        write(&pack.path().join("ballast/scripts/brains/heavy.lua"), ballast);
        let run = |flags: &str| {
            let ran = wyrmind(&pack, &format!("run game --json {flags}")).json();
            let errors = ran["errors"].as_array().unwrap();
            assert!(errors.iter().all(|it| it.to_string().contains("steps")), "{errors:?}\n{rule}");
            ran["hash"].clone()
        };
        run("--turns 5 --save half.save");
        let others =
            ["--turns 12 --pack ballast", "--turns 7 --load half.save --trace trace.jsonl --profile"];
        assert_eq!(others.map(run), [(); 2].map(|()| run("--turns 12")), "seed {seed}:\n{rule}");
    }
}

#[track_caller]
fn prints(lua: &str) -> String {
    Draft::new("a")
        .actor('a', "")
        .rule(&format!("on_start = function(world) {lua} end"))
        .start()
        .turns(0)
        .log()
        .join("\n")
}

#[test]
fn a_weak_table_is_an_ordinary_one() {
    let lua = "local early, meta = setmetatable({}, { __mode = 'kv' }), {}
        local late = setmetatable({}, meta) meta.__mode = 'v'
        for i = 1, 100 do early[i], late[i] = {}, {} end
        for i = 1, 200000 do local _ = { tostring(i) } end
        local count = 0 for _ in pairs(early) do count += 1 end for _ in pairs(late) do count += 1 end
        print(count, getmetatable(early).__mode)";
    assert_eq!(prints(lua), "200 kv");
}

#[test]
fn a_table_is_shown_as_in_lua_but_with_no_address() {
    let lua = "local named = setmetatable({}, { __metatable = 'locked', __tostring = function() return 'Rex' end })
        local fooling = setmetatable({}, { __metatable = { __tostring = print } })
        print(tostring(named), ('%s %*'):format(named, named), `{named}`, named, tostring(fooling), `{fooling}`)
        world:say(named)";
    assert_eq!(prints(lua), "Rex Rex Rex Rex Rex table table\nRex");
}

#[test]
fn positions_hide_no_nan_and_no_text_holds_minus_zero() {
    let lua = "local a, b, zero = pos(4, 4), pos(2, 2), world.turn
        print(pos(4, 4) / pos(2, 2) == pos(2, 2), a / b == b, a // b == b, 4 / b == b, ({ [b] = 'found' })[a / b])
        print(tostring(-pos(1, 0)), (-pos(1, zero)).y .. '', -zero .. '', `{zero * -1}`, ('%g'):format((pos(1, zero) * -1).y))";
    assert_eq!(prints(lua), "true true true true found\n(-1, 0) 0 0 0 0");
}

/// C leaves these to the library or to the processor.
#[test]
fn arithmetic_is_the_same_on_every_platform() {
    type Function = fn(f64) -> f64;
    let cases: [(&str, Function); 8] = [
        ("math.sin(x)", libm::sin),
        ("math.cos(x)", libm::cos),
        ("math.tan(x)", libm::tan),
        ("math.exp(x)", libm::exp),
        ("math.log(x)", libm::log),
        ("math.atan(x, 3)", |x| libm::atan2(x, 3.0)),
        ("x ^ 1.7", |x| libm::pow(x, 1.7)),
        ("math.pow(1.1, x)", |x| libm::pow(1.1, x)),
    ];
    for (lua, expected) in cases {
        let log = prints(&format!("for i = 1, 400 do local x = i / 37 print(('%.17g'):format({lua})) end"));
        let expected = (1..=400).map(|i| expected(f64::from(i) / 37.0));
        assert!(log.lines().map(|line| line.parse::<f64>().unwrap()).eq(expected), "{lua}");
    }
    let lua = "local nan = world.turn / world.turn
        print(('%f %f'):format(nan, -nan), ('abc'):sub(2, math.huge), bit32.band(2 ^ 70 + world.turn, 255))";
    assert_eq!(prints(lua), "nan nan bc 0");
}

#[test]
fn a_loop_that_makes_only_garbage_stays_within_its_memory() {
    let lua = "local text, part = ('x'):rep(1000), ''
        for i = 1, 500000 do part = string.sub(text, 1 + i % 7, 700 + i % 293) .. i end
        for i = 1, 3000000 do part = tostring(i + 0.123456789) end print(#part)";
    assert_eq!(prints(lua), "17");
}

#[test]
fn under_together_a_brain_reads_the_choices_of_the_last_round() {
    let thrower = "return ai.sequence { { 'rock', run = act.wait }, { 'paper', run = act.wait } }";
    let draft = Draft::new("atb").thinker('t', "", thrower).game("order: together");
    let peeker = "return function(me) print(me:nearest('t').choice) end";
    let log = draft.thinker('a', "", peeker).thinker('b', "", peeker).start().turns(3).log();
    assert_eq!(log, ["nil", "nil", "rock", "rock", "paper", "paper"]);
}
