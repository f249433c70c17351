//! A stranger's scripts: every function with every sort of argument, and each limit.

use wyrmind::defs::Name;
use wyrmind::grid::{Movement, Pos, Size};
use wyrmind::lab::audit::inspect;
use wyrmind::mapgen::Mapmaker;
use wyrmind::session::Session;
use wyrmind::view::{Light, ViewCanvas};

use crate::support::{Draft, Play, assert_has};

/// Calls `methods` on anything with anything, and does to any value all that Lua can.
const FUZZER: &str = r##"
local fuzz, methods, map_methods = {}, { METHODS }, { DRAWING }
local fields = { FIELDS, "hp", "x", "nonsense" }
local node = ai.brp { { "wait", run = act.wait } }
local loop = {}
loop[1] = loop
local deep = {}
for _ = 1, 40 do deep = { deep } end
local trap = setmetatable({}, { __index = error, __newindex = error, __tostring = error, __len = error, __call = error })
local oddities = {
  true, false, 0, -0, -1, 0.5, 2 ^ 31, -2 ^ 31, 2 ^ 32, 2 ^ 53, 1e308, math.huge, -math.huge, 0 / 0, 1e-320,
  "", " ", "\0", "\255\254", "\27[2J", "yard#0", "yard#99999999999", "#", ":", "demo:", "on_turn", ("x"):rep(201), ("é"):rep(2e4),
  pos(-1, -1), pos(0.5, 0), pos(1e6, -1e6), pos(1e30, 0), pos(0 / 0, 0), pos(math.huge, 0), pos(1, 1) / pos(1, 1), -pos(0, 0),
  {}, { {} }, { 1, nil, 3 }, { [0 / 1] = 1, [{}] = 2 }, loop, deep, trap, print, node, math,
  { avoid = 1 }, { avoid = { 1, "x" } }, { costs = { floor = 0 } }, { costs = { wall = 0 / 0 } }, { [("k"):rep(1e5)] = 1 },
  { hp = 0 / 0 }, { team = {} }, { speed = -1 }, { sight = 1e9 }, { brain = "none" }, { pos = pos(1, 1) }, { glyph = "\27" },
  "sheet#1", "sheet#9", "art/", ":.png#", "\\#1,", { image = "sheet", rotate = 1 }, { sprite = "sheet#1,0" }, { sprite = loop },
}
local sensible = {
  tag = { "a", "b", "key", "bag", "floor", "wall", "door", "solid", "ally", "enemy" },
  string = { "a", "b", "key", "bag", "floor", "wall", "water", "door", "yard", "yard#2", "hurt", "move", "add", "wait" },
  style = { "glyph", "color", "background", "light", "tint", "strength", "remembered", "sprite" },
  look = { "red", "#123", 7, 0xffffff, "sheet#1", "sheet#0,4294967295", { image = "sheet", tint = true } },
  number = { 1, 2, 3, 20 },
  table = { { hp = 1 }, { team = "red" }, { sight = "all" }, { avoid = { pos(1, 1) } }, { costs = { wall = 2, water = 0.5 } } },
}
local library = { pos, print, pairs, ipairs, next, tostring, tonumber, select, rawget, rawset, rawlen, setmetatable, getmetatable, require }
for _, functions in ipairs { ai, act, math, string, table, utf8, bit32, coroutine } do
  for _, f in pairs(functions) do
    if type(f) == "function" and f ~= coroutine.yield then table.insert(library, f) end
  end
end

local operators = {
  function(a, b) return a + b end, function(a, b) return b - a end, function(a, b) return a * b end,
  function(a, b) return b / a end, function(a, b) return a ^ b end, function(_, b) return -b end, function(a, b) return a[b] end,
}

local function picker(random) return function(list) return list[random(#list)] end end

---@param ui? Ui Only a view has it. A view has no chance, so it must be given some.
function fuzz.run(me, world, times, ui, random)
  local math = { random = random or math.random }
  local pick = picker(math.random)
  local handles = me:recall("handles")
  for _, other in ipairs(me:see()) do
    if not ui then me:remember("handles", other, 12) end
  end
  table.insert(handles, me)
  local living = { me, act.wait(), act.move(pos(1, 0)), act.poke(me), coroutine.create(print), me.params, world, world and world.vars, ui }
  local made = { me:distances { pos(1, 1) }, me:field(-1e308), me:field { [pos(2, 1)] = 1 / 0, [pos(3, 1)] = 1e-320 } }
  table.insert(living, made[1])
  local makers = {
    tag = function() return pick(sensible.tag) end,
    string = function() return pick(sensible.string) end,
    number = function() return pick(sensible.number) end,
    thing = function() return pick(handles) end,
    cell = function() return pos(math.random(0, 8), math.random(0, 4)) end,
    style = function() return { [pick(sensible.style)] = pick(math.random(3) == 1 and oddities or sensible.look) } end,
    look = function() return pick(sensible.look) end,
    list = function() return { pick(handles), pos(1, 1), math.random(3) == 1 and pick(oddities) or nil } end,
    gradient = function() return pick { { range = { 1, 1 } }, { colors = { "red" } }, { range = pick(oddities) }, { colors = pick(oddities) } } end,
    frames = function() return { { at = pick(handles), glyph = "*" }, { { pos(1, 1), tint = pick(oddities) } }, pick(oddities) } end,
    run = function() return pick { node, act.wait, pick(library), function(...) return ... end } end,
    field = function() return pick(made) end,
    share = function() return pick { 0, 0.5, 1 } end,
    values = function() return pick { pick(made), "a", 2, { [pick(handles)] = pick(oddities) }, { [pos(1, 1)] = -3, [pos(7, 3)] = 1e300 } } end,
    table = function() return math.random(4) == 1 and { [pick { "extra", "extra", "limit" }] = pick(math.random(3) == 1 and oddities or made) } or pick(sensible.table) end,
    action = function() return living[math.random(2, 4)] end,
    actions = function() return { act.wait(), pick(living), act.move(pos(0, 1)) } end,
    relation = function() return pick { "enemy", "ally", "neutral" } end,
    other = function() return pick { pick(made), pick(handles) } end,
    question = function()
      local odd = pick { pick(oddities), 2, "key", { pos(1, 0) } }
      local option = { "x", [pick { "value", "key", "disabled", "description", "color" }] = odd }
      local question = pick { { options = { option, pick(handles), odd } }, { pick = pick { "cell", "actor", "item", "text" } }, {} }
      question[pick { "title", "text", "range", "area", "tag", "cancel", "default", "context" }] = odd
      return question
    end,
  }
  function makers.options() return pick { makers.table(), makers.table(), { unseen = 2 }, { optional = true, with = makers.list() } } end
  local sorts = { "tag", "string", "number", "table", "thing", "cell", "action", "style", "list", "field", "values" }
  local function any()
    local roll = math.random(8)
    if roll == 1 then return nil end
    return roll <= 4 and pick(oddities) or roll == 5 and pick(living) or makers[pick(sorts)]()
  end
  local succeeded = {}
  for _ = 1, times do
    local method, args = pick(methods), {}
    for n, sort in ipairs(method.sorts) do
      if math.random(5) == 1 then args[n] = any() else args[n] = makers[sort]() end
    end
    local owner = method.owner == "world" and world or method.owner == "node" and node or method.owner == "ui" and ui or method.owner == "f" and pick(made) or world and pick(handles) or me
    local count = math.random(6) == 1 and math.random(0, 7) or #method.sorts
    local ok, result = pcall(method.call, math.random(10) == 1 and any() or owner, table.unpack(args, 1, count))
    if ok then succeeded[method.name] = true end
    local _, mixed = pcall(pick(operators), pick(made), math.random(2) == 1 and any() or pick(made))
    for _, value in { result, mixed } do
      if type(value) == "userdata" and tostring(value) == "a field" then
        table.insert(made, value)
        local cell = value[makers.cell()]
        if not (cell > -1 / 0) then print("a field holds " .. cell) end
      end
    end
    pcall(function() return owner[method.name](any(), any()) end)
    pcall(function() return any()[pick(fields)], any()[any()] end)
    pcall(function() (math.random(2) == 1 and owner or any())[math.random(4) == 1 and any() or pick(fields)] = any() end)
    pcall(pick { function(a, b) return a .. b end, function(a, b) return a < b end, function(a, b) return a(b) end }, any(), any())
    pcall(pick(library), any(), any(), any())
  end
  for name in pairs(succeeded) do print(name) end
  return any()
end

-- A body has no chance, so a step draws the numbers by which it picks.
fuzz.routine = ai.routine(function(step)
  local rolls = step("roll", function() return { math.random(1e6) } end)
  local pick = picker(function(most) rolls[1] = rolls[1] * 16807 % 2147483647 return 1 + rolls[1] % most end)
  local me, oddity = step("me", function(me) return me end), pick(oddities)
  local whats = { node, act.wait(), act.move(pos(0, -1)), step, function() return oddity end, function(it) return fuzz.run(it, nil, 2) end }
  for _ = 1, 20 do
    local method = pick(methods)
    assert(not pcall(method.call, me, "a", 1) or method.name == "note" or method.name == "consider", "a body called " .. method.name)
    pcall(function() return me[pick(fields)] end)
    pcall(pick(library), step, pick(oddities))
    pcall(step, pick(oddities), pick(oddities), pick(oddities))
  end
  print(pcall(step, pick(sensible.string), pick(whats), pick { false, pick(oddities), { timeout = pick(oddities) }, { timeout = 1 }, {} } or nil))
end, { timeout = 1 })

function fuzz.draw(map, times)
  local pick = picker(math.random)
  local makers = {
    tag = { "floor", "wall", "door", "solid" },
    string = { "a", "b", "key", "pair", "floor", "wall", "water", "closed_door", "stairs", "rooms", "caves", "suites" },
    number = sensible.number,
    options = { {} },
    table = { {}, { hp = 1 }, { team = "red" }, { fill = 1 }, { room_size = { 40, 3 } }, { shapes = { round = 0 } } },
    style = { "rooms", "caves", "suites", "floor" },
    cell = map:cells(),
  }
  -- On solid rock nearly every level would fail, for an actor in a wall.
  if math.random(4) > 1 then map:fill(pos(0, 0), pos(99, 99), "floor") end
  local succeeded = {}
  for _ = 1, times do
    local method, args = pick(map_methods), {}
    for n, sort in ipairs(method.sorts) do
      args[n] = math.random(6) == 1 and pick(oddities) or pick(makers[sort])
    end
    local count = math.random(3) == 1 and math.random(0, 4) or #method.sorts
    if pcall(method.call, math.random(20) == 1 and pick(oddities) or map, table.unpack(args, 1, count)) then succeeded[method.name] = true end
    pcall(function() return map[pick(fields)], map[pick(oddities)] end)
    pcall(function() map[pick(fields)] = pick(oddities) end)
    pcall(pick(library), map, pick(oddities))
  end
  for name in pairs(succeeded) do print(name) end
end

return fuzz"##;

const VIEW: &str = "function(world, ui)
    local state = world.turn * 7919 + world:count() + (world.player.pos or pos(0, 0)).x
    local function random(low, high)
        state = state * 16807 % 2147483647
        return high and low + state % (high - low + 1) or 1 + state % low
    end
    fuzz.run(world:all()[1] or world.player, world, 150, ui, random)
end";

/// What scripts can learn of the world through its indexes.
const SURVEY: &str = "local found = {}
    for _, thing in ipairs(world:all()) do
        for _, tag in ipairs { 'a', 'key', 'ally', 'enemy' } do
            local nearest = thing:nearest(tag)
            table.insert(found, `{#thing:see(tag)} {thing:count(tag, 2)} {nearest and nearest.id} {world:count(tag)}`)
        end
        table.insert(found, `{#thing:cells('door')} {#world:at(thing)} {#(thing:path(pos(1, 1)) or {})} {world:random_free_cell()}`)
    end
    for _, line in ipairs(found) do print(line) end";

/// Each method's owner, name and parameters, and each field's name, as the reference lists them.
fn api() -> (Vec<[String; 3]>, Vec<String>) {
    let (mut methods, mut fields) = (vec![], vec![]);
    for (_, table) in wyrmind::script::tables() {
        for entry in table.lines().skip(2).filter_map(|row| row.split('`').nth(1)) {
            match entry.trim_end_matches(')').split([':', '(']).collect::<Vec<_>>()[..] {
                [owner, name, params] => methods.push([owner, name, params].map(String::from)),
                _ => fields.push(format!("{entry:?}")),
            }
        }
    }
    (methods, fields)
}

fn fuzzer() -> Draft {
    let (methods, fields) = api();
    let sort = |param: &str| match param.trim_end_matches('?') {
        "tag" | "arrive_tag" => "'tag'",
        "count" | "radius" | "ttl" | "turns" | "amount" | "value" | "most" | "milliseconds" => "'number'",
        "thing" | "actor" | "holder" | "item" | "subject" | "a" | "b" => "'thing'",
        "at" | "offset" | "target" | "from" | "to" | "fact" => "'cell'",
        "params" | "writes" => "'table'",
        "options" => "'options'",
        "question" => "'question'",
        "who" | "whom" => "'thing'",
        "relation" => "'relation'",
        "actions" => "'actions'",
        "judge" | "others" => "'run'",
        "action" => "'action'",
        "field" => "'field'",
        "other" => "'other'",
        "share" => "'share'",
        "values" | "sources" => "'values'",
        "style" => "'style'",
        "color" => "'look'",
        "cells" | "lines" => "'list'",
        "gradient" => "'gradient'",
        "frames" => "'frames'",
        "run" => "'run'",
        _ => "'string'",
    };
    // Only in the last turn, since nothing happens after it.
    let guard = |name: &str| if name == "finish" { "if o.turn < 12 then error() end" } else { "" };
    let entry = |[owner, name, params]: &[String; 3]| {
        let sorts = params.split(", ").filter(|it| !it.is_empty()).map(sort).collect::<Vec<_>>().join(", ");
        let call = format!("function(o, ...) {} return o:{name}(...) end", guard(name));
        format!("{{ owner = '{owner}', name = '{name}', sorts = {{ {sorts} }}, call = {call} }}")
    };
    let [methods, drawing] = [false, true].map(|of_map| {
        methods
            .iter()
            .filter(|[owner, ..]| (owner == "map") == of_map)
            .map(entry)
            .collect::<Vec<_>>()
            .join(",\n")
    });
    let uses = |body: &str| format!("local fuzz = require('lib/fuzz')\nreturn {body}");
    Draft::new("######### #@a.k.~b# #.#.+..u# #a..k..b# #########")
        .script(
            "lib/fuzz",
            &FUZZER
                .replace("METHODS", &methods)
                .replace("DRAWING", &drawing)
                .replace("FIELDS", &fields.join(", ")),
        )
        .thinker(
            'a',
            "team: red, stats: { hp: 3 }, rules: [echo]",
            &uses("function(me) return fuzz.run(me, nil, 15) end"),
        )
        .thinker(
            'b',
            "team: blue, blocks: false, knows: seen, fov: 180",
            &uses("ai.brp { { 'fuzz', run = function(me) return act.poke(fuzz.run(me, nil, 5)) end } }"),
        )
        .image("art/sheet.png", crate::art::png::plain(32, 16, [9; 4]))
        .mark('k', "{ item: key }")
        .mark('u', "{ item: bag }")
        .file("content/items.yaml", "items: { key: { glyph: k }, bag: { glyph: u } }")
        .script("actions/poke", "return { run = function(world, actor, ...) return ... end }")
        .script(
            "rules/echo",
            &uses("{ on_hurt = function(world, self) return fuzz.run(self, world, 1) end } -- 'hurt'"),
        )
        .game("player: a, rules: [game], views: [fuzz]")
        .script("views/fuzz", &uses(VIEW))
        .script(
            "rules/game",
            &uses(
                "{ on_turn = function(world)
            world:set_tile(pos(4, 3), 'floor')
            fuzz.run(world:all('a')[1] or world:spawn('b', pos(4, 3)), world, 150)
        end }",
            ),
        )
}

fn survey(session: &Session, is_fresh: bool) -> Vec<String> {
    let fresh =
        session.loaded().resume(session.game.world().state.clone()).expect("the state holds together");
    let game = if is_fresh { &fresh } else { &session.game };
    let before = game.journal.borrow().messages.len();
    let player = game.world().state.player;
    game.evaluate(SURVEY, player).unwrap().unwrap();
    game.journal.borrow().messages.iter().skip(before).map(|message| message.text.to_string()).collect()
}

/// `WYRMIND_SEEDS=1000` makes a longer hunt of it.
fn seeds() -> u64 {
    std::env::var("WYRMIND_SEEDS").map_or(12, |seeds| seeds.parse().unwrap())
}

#[test]
fn no_call_with_any_arguments_panics_hangs_or_spoils_the_world() {
    let loaded = fuzzer().build().unwrap_or_else(|problems| panic!("{problems}"));
    let mut succeeded = std::collections::HashSet::new();
    for seed in 1..=seeds() {
        let mut play = Play::new(loaded.clone(), "demo:game", seed);
        for _ in 0..12 {
            if let Err(halt) = play.session.with_animations(Session::advance).0 {
                let halt = halt.to_string();
                assert!(
                    halt.contains("out of memory") || halt.contains("past the limit of"),
                    "seed {seed}: {halt}"
                );
                break;
            }
            succeeded.extend(play.log());
            let before = (play.hash(), play.log());
            let canvas =
                ViewCanvas::new(&play.session.game.world(), Pos::ZERO, Size::new(9, 5), Light::Player);
            let panels = play.session.draw_views(canvas).panels;
            succeeded.extend(panels.iter().flat_map(|panel| &panel.lines).map(ToString::to_string));
            assert_eq!((play.hash(), play.log()), before, "seed {seed}");
            assert_eq!(survey(&play.session, true), survey(&play.session, false), "seed {seed}");
        }
    }
    assert_eq!(succeeded.iter().find(|line| line.starts_with("a field holds")), None);
    // It would prove little if every call were refused at the door.
    let unreached: Vec<_> = api()
        .0
        .into_iter()
        .filter(|[owner, name, _]| owner != "node" && owner != "map" && !succeeded.contains(name))
        .collect();
    assert!(unreached.is_empty(), "{unreached:?}");
}

#[test]
fn no_step_panics_or_hangs_and_a_body_learns_nothing() {
    let draft = fuzzer()
        .script("brains/b", "return require('lib/fuzz').routine")
        .script("brains/a", "return act.wait");
    let loaded =
        draft.script("rules/game", "return {}").build().unwrap_or_else(|problems| panic!("{problems}"));
    let mut finished = 0;
    for seed in 1..=5 * seeds() {
        let mut play = Play::new(loaded.clone(), "demo:game", seed);
        let errors = play.errors_in(12);
        assert!(!errors.contains("a body called"), "{errors}");
        finished += play.log().iter().filter(|line| line.starts_with("true")).count();
    }
    assert!(finished > 0);
}

#[test]
fn no_call_of_a_generator_panics_or_hangs_and_what_it_leaves_is_joined() {
    let content = "levels: { fuzzed: { generator: fuzz, size: [17, 13], vaults: { well: [0, 1] }, spawns: { pair: 2 } } }
spawn_tables: { pair: { entries: { a: { count: 2 } } } }
vaults: { well: { legend: { +: door }, map: \"#+#\\n#.#\\n###\" } }";
    let script = "local fuzz = require('lib/fuzz') return function(map) fuzz.draw(map, math.random(40)) end";
    let draft = fuzzer().file("content/fuzzed.yaml", content).script("generators/fuzz", script);
    let loaded = draft.build().unwrap_or_else(|problems| panic!("{problems}"));
    let (defs, level) = (&loaded.defs, &loaded.defs.levels[Name::new("demo:fuzzed")]);
    let maker = Mapmaker { defs, scripts: Some(&*loaded.host), game: None };
    let (mut succeeded, mut made) = (std::collections::HashSet::new(), 0);
    for seed in 1..=50 * seeds() {
        if let Ok(map) = maker.generate_in_steps(level, "fuzzed", seed, Some(&mut |_, _| {})) {
            inspect(defs, level, &map, Movement::Four).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
            made += 1;
        }
        succeeded.extend(loaded.host.take_printed());
    }
    let unreached: Vec<_> =
        api().0.into_iter().filter(|[owner, name, _]| owner == "map" && !succeeded.contains(name)).collect();
    assert!(unreached.is_empty() && made > 10 * seeds(), "{unreached:?}, {made} levels");
}

#[test]
fn searches_agree_with_going_through_everyone_however_many_teams_there_are() {
    let rule = "on_turn = function(world)
        for _ = 1, 12 do
            local team = math.random(4) > 1 and 'team ' .. math.random(world.turn) or nil
            world:spawn(math.random(2) == 1 and 'a' or 'b', world:random_free_cell(), { team = team, sight = math.random(5) == 1 and 'all' or math.random(0, 12) })
        end
        local all = world:all()
        for _, thing in ipairs(all) do
            local roll = math.random(10)
            if roll == 1 then world:remove(thing) elseif roll == 2 then thing.team = 'team 1' elseif roll < 6 then world:place(thing, world:random_cell()) end
        end
        all = world:all()
        for _, me in ipairs(all) do
            for _, tag in ipairs { 'a', 'b', 'ally', 'enemy' } do
                local seen, close = {}, 0
                for _, other in ipairs(all) do
                    local is_teamed = me.team and other.team and (me.team == other.team) == (tag == 'ally')
                    if other ~= me and (#tag == 1 and other:is(tag) or #tag > 1 and is_teamed) and me:can_see(other) then
                        table.insert(seen, other)
                        local gap = other.pos - me.pos
                        if math.max(math.abs(gap.x), math.abs(gap.y)) <= 2 then close += 1 end
                    end
                end
                table.sort(seen, function(p, q) return me:distance(p) < me:distance(q) or me:distance(p) == me:distance(q) and p.id < q.id end)
                local listed = me:see(tag)
                assert(#listed == #seen and me:count(tag) == #seen and me:count(tag, 2) == close and me:nearest(tag) == seen[1])
                for n, other in ipairs(seen) do assert(listed[n] == other) end
                world.vars.seen = (world.vars.seen or 0) + #seen
            end
        end
        print(world.vars.seen)
    end";
    for ground in ["....", "..#."] {
        let map = format!("{} {} ", ground.repeat(6), ".".repeat(24)).repeat(5);
        let mut play = Draft::new(&map).actor('a', "").actor('b', "blocks: false").rule(rule).start();
        assert!(play.turns(30).log()[29].parse::<u32>().unwrap() > 50_000);
    }
}

#[test]
fn work_that_the_engine_does_for_a_script_uses_up_its_steps() {
    let field = format!("a{} ", ".".repeat(199)) + &format!("{} ", ".#..".repeat(50)).repeat(199);
    let setting = "on_start = function(world)
        local a = world:all()[1]
        for n = 1, 20000 do a:remember('m', n) world:give(a, world:spawn('key', a.pos)) world:spawn('key', pos(2, 0)) end
    end";
    let calls = [
        "",
        "me:see()",
        "me:count()",
        "me:nearest()",
        "me:cells('floor')",
        "me:recall('m')",
        "me:items('a')",
        "me:path(pos(199, 199), { avoid = { pos(9, 9) } })",
        "me:distances({ me })",
        "me:field(1):relax()",
        "local _ = me:field('scent') * 2",
        "me:remember('big', big)",
        "act.poke(big)",
    ];
    for call in calls {
        // It has 20,000 steps left for the calls, which are a few hundred without what the engine does.
        let brain = format!(
            "local big = table.create(5000, 1)\nreturn function(me) for _ = 1, 980000 do end for _ = 1, 100 do {call} end end"
        );
        let draft = Draft::new(&field)
            .thinker('a', "sight: all", &brain)
            .file("content/items.yaml", "items: { key: {} }")
            .script("actions/poke", "return { run = print }")
            .rule(setting);
        let errors = draft.start().errors_in(1);
        assert_eq!(
            errors.contains("a.lua:2: ran past the limit of 1000000 steps"),
            !call.is_empty(),
            "{call}: {errors}"
        );
    }
}

#[test]
fn each_limit_is_named_when_a_rule_goes_past_it() {
    let cases = [
        ("for n = 1, 2e6 do world:after(9, nil, 'turn') end", "1000000 timers"),
        ("for n = 1, 2e4 do a:remember('b' .. n, 1) end", "10000 buckets"),
        ("for n = 1, 2e3 do world:set_amount('n' .. n, a.pos, 1) end", "1000 named amounts"),
        ("for n = 1, 2e3 do world:record('n' .. n, 1) end", "1000 metrics"),
        ("for n = 1, 2e5 do a.team = 'n' .. n a.shared:remember('b', 1) end", "100000 teams"),
        ("a:remember('b', table.create(100001, 1))", "100000 values"),
        ("a:remember(('b'):rep(201), 1)", "200 bytes"),
        ("world:emit(a, 'e', table.unpack(table.create(33, 1)))", "32 arguments"),
        ("world:emit(nil, 'turn')", "nested 32 deep"),
    ];
    for (body, limit) in cases {
        let rule = format!("on_turn = function(world) local a = world:all()[1] {body} end");
        let mut play = Draft::new("a").actor('a', "").rule(&rule).start();
        let halt = play.session.advance().err().map(|halt| halt.to_string());
        assert_eq!(halt.is_some(), body.starts_with("for"), "only a limit of the world halts: {body}");
        assert_has(&halt.unwrap_or_else(|| play.errors_in(0)), &["game.lua:1", limit]);
    }
}

#[test]
fn a_turn_of_too_many_actions_is_given_up() {
    let mut play = Draft::new(&"a".repeat(11)).actor('a', "speed: 100000, costs: { wait: 1 }").start();
    play.session.game.tracing.take();
    let before = play.hash();
    assert_has(&play.session.advance().unwrap_err().to_string(), &["actions in one turn", "speed"]);
    assert_eq!(play.hash(), before);
}

#[test]
fn a_world_that_outgrows_its_memory_returns_to_the_last_pause() {
    let rule = "on_turn = function(world)\n local page = ('x'):rep(4e6)\n for n = 1, 60 do world.vars[world.turn * 100 + n] = page end end";
    let mut play = Draft::new("a").actor('a', "").rule(rule).start();
    let halt = (0..9).find_map(|_| play.session.advance().err()).expect("it should halt");
    assert_has(&halt.to_string(), &["game.lua:3", "out of memory", "1024 MB"]);
    assert_eq!(play.session.game.world().state.turn, 4);
}
