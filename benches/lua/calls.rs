//! Every method of `me` and `world`, on a small cave and on one with 256 times the cells and the actors.

use wyrmind::sim::Simulation;

use crate::clock::timed;
use crate::{packs, start};

/// Each call is made this often in a pass, by each of 100 actors.
const LAPS: usize = 10;

/// What every call can use: `me` and its cell `at`, a cell `near` that it sees, and these.
const SCENE: &str = r#"
  local vars, origin = world.vars, pos(0, 0)
  local function room_near(corner, step)
    while world:tile_is(corner, "solid") or world:at(corner)[1] do corner += step end
    return corner
  end
  local far = room_near(pos(world.width - 1, world.height - 1), pos(-1, -1))
  world:spawn("hermit", far)
  world:set_tile(far, "shrine")
  vars.seer, vars.far = world:spawn("seer", room_near(origin, pos(1, 1))), far
  vars.pebble, vars.walled = world:spawn("pebble", far), origin
  world:set_tile(origin, "floor")
  vars.seer:remember("one", 1)
  for fact = 1, world.width > 64 and 10000 or 10 do vars.seer:remember("many", fact, 1000) end"#;

const CALLS: &[(&str, &str)] = &[
    ("nothing", ""),
    (".pos", "local _ = me.pos"),
    ("a stat", "local _ = me.hp"),
    ("a stat, written", "me.hp = lap"),
    ("a var", "local _ = vars.far"),
    ("a var, written", "vars.lap = lap"),
    ("a param", "local _ = world.params"),
    ("act", "act.wait()"),
    ("math.random", "math.random()"),
    ("is", "me:is('beast')"),
    ("items", "me:items()"),
    ("remember", "me:remember('b', lap % 4, 9)"),
    ("remember, shared", "me.shared:remember('b', at, 9)"),
    ("remember, among 10 or 10,000", "seer:remember('many', lap, 1000)"),
    ("recall", "seer:recall('one')"),
    ("remembers, among 10 or 10,000", "seer:remembers('many', lap)"),
    ("ttl, among 10 or 10,000", "seer:ttl('many', lap)"),
    ("forget, and remember again", "seer:forget('many', 5) seer:remember('many', 5)"),
    ("see", "me:see()"),
    ("see, enemies", "me:see('enemy')"),
    ("see, the one hermit with sight: all", "seer:see('hermit')"),
    ("nearest", "me:nearest('enemy')"),
    ("nearest, with sight: all", "seer:nearest('keeper')"),
    ("nearest, the far hermit with sight: all", "seer:nearest('hermit')"),
    ("count", "me:count('ally', 2)"),
    ("can_see", "me:can_see(near)"),
    ("cells", "me:cells('floor')"),
    ("cells, the one shrine with sight: all", "seer:cells('shrine')"),
    ("tile_is", "me:tile_is(at, 'floor')"),
    ("at, in sight", "me:at(near)"),
    ("level_size", "me:level_size()"),
    ("relation", "me:relation(seer)"),
    ("cells_seen_from", "world:cells_seen_from(at, 8)"),
    ("reveal, one cell", "world:reveal(seer, { at })"),
    ("set_relation", "world:set_relation(seer, me, nil)"),
    ("spend", "world:spend(me, 0)"),
    ("metric", "world:metric('laps')"),
    ("distance", "me:distance(near)"),
    ("adjacent", "me:adjacent(near)"),
    ("amount", "me:amount('scent')"),
    ("note", "me:note('a note')"),
    ("path", "me:path(near)"),
    ("path, with costs", "me:path(near, { costs = { shrine = 5 } })"),
    ("path, unreachable", "me:path(walled)"),
    ("path, unreachable with costs", "me:path(walled, { costs = { shrine = 5 } })"),
    (
        "path, unreachable as terrain changes",
        "world:set_tile(far, lap % 2 == 0 and 'shrine' or 'wall') me:path(walled)",
    ),
    ("step_toward", "me:step_toward(near)"),
    ("step_away", "me:step_away(near)"),
    ("wander", "me:wander()"),
    ("explore", "me:explore()"),
    ("explore, with sight: all", "seer:explore()"),
    ("spawn, and remove", "world:remove(world:spawn('pebble', at))"),
    ("remove, what has gone", "world:remove(gone)"),
    ("place", "world:place(pebble, at)"),
    ("swap", "world:swap(me, seer) world:swap(me, seer)"),
    ("give", "world:give(me, pebble)"),
    ("all, the one hermit", "world:all('hermit')"),
    ("count, the world's enemies", "world:count('enemy')"),
    ("at", "world:at(at)"),
    ("random_cell", "world:random_cell()"),
    ("random_free_cell", "world:random_free_cell()"),
    ("tile", "world:tile(at)"),
    ("set_tile", "world:set_tile(at, 'floor')"),
    ("set_tile, to a wall and back", "world:set_tile(at, 'wall') world:set_tile(at, 'floor')"),
    ("set_amount", "world:set_amount('scent', at, lap)"),
    ("perform", "world:perform(me, act.face(pos(1, 0)))"),
    ("emit", "world:emit(me, 'age')"),
    ("after", "world:after(5, me, 'age')"),
    ("say", "world:say('a line')"),
    ("record", "world:record('metric', lap)"),
    ("go_to", "world:go_to('nursery')"),
    ("finish", "world:finish('done')"),
];

const CROWD_OUT: &str = r#"
  for y = 0, world.height - 1 do
    for x = 0, world.width - 1 do world:set_tile(pos(x, y), (x < 100 and y < 2 or x == y * 3) and "floor" or "wall") end
  end
  for x = 0, 99 do world:spawn("beast", pos(x % 50, x // 50)) end"#;

pub fn run(word: &str) {
    check_that_all_are_timed();
    let loaded = packs();
    let scene = |game: &str, setting: &str| {
        let game = start(&loaded, game);
        evaluate(&game, setting);
        game
    };
    println!("{:<44} {:>9} {:>9} {:>7}", "Nanoseconds for each call", "small", "large", "ratio");
    let row = |name: &str, call: &str, games: &[Simulation; 2]| {
        if name.contains(word) {
            let [small, large] = games.each_ref().map(|game| time(game, call));
            println!("{name:<44} {small:>9.0} {large:>9.0} {:>7.1}", large / small);
        }
    };
    let caves = ["bench:small", "bench:large"].map(|game| scene(game, SCENE));
    CALLS.iter().for_each(|(name, call)| row(name, call, &caves));
    let full = ["bench:small_field", "bench:large_field"].map(|game| scene(game, CROWD_OUT));
    row("random_free_cell, on a nearly full map", "world:random_free_cell()", &full);
}

fn time(game: &Simulation, call: &str) -> f64 {
    let source = |laps: usize| {
        format!(
            "local vars, actors, cells, nears = world.vars, {{}}, {{}}, {{}}
            local seer, far, pebble, walled, gone = vars.seer, vars.far, vars.pebble, vars.walled, thing(1e9)
            for n = 1, 100 do
              local seen = thing(n):cells('floor')
              actors[n], cells[n], nears[n] = thing(n), thing(n).pos, seen[#seen]
            end
            for lap = 1, {laps} do
              for n, me in ipairs(actors) do local at, near = cells[n], nears[n] {call} end
            end"
        )
    };
    let pass = |laps| timed(|| evaluate(game, &source(laps))).0 * 1e9;
    // A quick call is made more often, so that it stands out from the setting up.
    let laps = if pass(LAPS) - pass(0) < 1e6 { 50 * LAPS } else { LAPS };
    let best = |laps| (0..5).map(|_| pass(laps)).fold(f64::MAX, f64::min);
    (best(laps) - best(0)) / (100 * laps) as f64
}

fn evaluate(game: &Simulation, source: &str) {
    let answer = game.evaluate(source, Some(1)).flatten();
    answer.map(drop).unwrap_or_else(|problem| panic!("{problem}\nin {source}"));
}

fn check_that_all_are_timed() {
    // These need a brain, a screen or a player, or are timed with the fields.
    let elsewhere = "consider draw trace imagine has_seen ask animate distances field set_field step_down";
    for (_, table) in wyrmind::script::tables() {
        let calls = table.lines().filter_map(|row| row.split('`').nth(1)?.split_once('(')?.0.split_once(':'));
        for (_, method) in calls.filter(|(owner, _)| ["x", "me", "world"].contains(owner)) {
            let is_timed = CALLS.iter().any(|(_, call)| call.contains(&format!(":{method}(")));
            assert!(is_timed || elsewhere.split(' ').any(|it| it == method), "`{method}` is not timed");
        }
    }
}
