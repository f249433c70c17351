//! Levels that a script draws.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::TempDir;
use wyrmind::defs::Fact;
use wyrmind::session::{Reload, Session};

use crate::reload::Desk;
use crate::support::{Draft, Ran, assert_has, command, write, wyrmind};

/// Two rooms that do not meet.
const APART: &str = "map:fill(pos(1, 1), pos(2, 3), 'floor') map:fill(pos(6, 1), pos(7, 3), 'floor')";

/// A game in a yard, from which `town#3` is entered in turn 2. `level` is the rest of the town's definition.
fn town(level: &str, body: &str) -> Draft {
    let content = format!(
        "levels: {{ town: {{ generator: town, {level} }} }}
actors: {{ g: {{ glyph: g, stats: {{ might: 1 }} }} }}
items: {{ k: {{ glyph: k }} }}
spawn_tables: {{ pair: {{ entries: {{ g: {{ with: {{ k: 1 }} }} }} }} }}
vaults: {{ well: {{ legend: {{ w: water }}, map: \"...\\n.w.\\n...\" }} }}"
    );
    Draft::new("@.")
        .actor('p', "glyph: '@'")
        .game("player: p, params: { rain: 2 }")
        .rule(
            "on_turn = function(world)
                world.vars.fares = world.turn
                if world.turn == 2 then world:go_to('town#3') end
            end",
        )
        .file("content/town.yaml", &content)
        .script("generators/town", &generator(body))
}

fn generator(body: &str) -> String {
    format!("return function(map, params)\n{body}\nend")
}

fn map(pack: &TempDir, args: &str) -> Ran {
    wyrmind(pack, &format!("map {args}"))
}

/// The rows, with a space between them.
#[track_caller]
fn picture(level: &str, body: &str) -> String {
    map(&town(level, body).on_disk(), "town --spawns").exits(0).out.lines().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn complaint(level: &str, body: &str) -> String {
    wyrmind(town(level, body).on_disk(), "check").exits(1).err
}

#[test]
fn a_script_draws_on_solid_rock_and_is_told_its_size_copy_and_params() {
    let body = "print(map.width, map.height, map.copy, map:get(pos(0, 0)), map:get(pos(9, 0)), params.n[2], params.rain)
        map:fill(pos(7, 3), pos(1, 1), 'floor')
        map:fill(pos(-5, 2), pos(0, 2), 'water')
        map:set(pos(1, 1), 'stairs')
        print(map:get(pos(1, 1)), map:tile_is(pos(0, 2), 'solid'), #map:cells('floor'), map:random_cell('water'))
        map:set_start(pos(7, 3))";
    let pack = town("size: [9, 5], params: { n: [4, 5] }", body).on_disk();
    let ran = map(&pack, "town#3 --spawns --set rain=7").exits(0);
    assert_eq!(ran.err, "9 5 3 base:wall nil 5 7\nbase:stairs true 20 (0, 2)\n");
    assert_eq!(ran.out, "#########\n#>......#\n~.......#\n#......@#\n#########\n");
}

#[test]
fn the_engine_joins_the_floor_and_adds_what_is_missing() {
    let whole = picture("size: [9, 5], params: { doors: 1 }, spawns: { g: 2 }", APART);
    let count = |glyph| whole.matches(glyph).count();
    assert_eq!(['@', '>', 'g'].map(count), [1, 1, 2], "{whole}");
    assert!(count('+') > 0, "{whole}");
    map(&town("size: [9, 5]", APART).on_disk(), "town --audit --seeds 1..50 --movement 4").exits(0);
}

#[test]
fn each_step_can_be_switched_off() {
    let off = "connect: false, doors: false, start: false, stairs: false, spawns: false, vaults: false";
    let level = format!("size: [9, 5], spawns: {{ g: 2 }}, vaults: {{ well: 1 }}, params: {{ {off} }}");
    assert_eq!(picture(&level, APART), "######### #..###..# #..###..# #..###..# #########");
    assert_has(&map(&town(&level, APART).on_disk(), "town --audit").exits(1).out, &["6 of 12 cells"]);
}

#[test]
fn water_is_crossed_only_if_there_is_no_way_round_and_gets_no_door() {
    let level = "size: [7, 5], params: { doors: 1, start: false, stairs: false }";
    let banks = "map:set(pos(2, 1), 'floor') map:set(pos(4, 1), 'floor')";
    let river = picture(level, &format!("{banks} map:fill(pos(3, 0), pos(3, 4), 'water')"));
    assert_eq!(river, "###~### ##...## ###~### ###~### ###~###");
    let pond = picture(level, &format!("{banks} map:set(pos(3, 1), 'water')"));
    assert!(pond.contains('~'), "{pond}");
}

#[test]
fn a_level_may_be_open_to_its_edge_and_needs_no_tile_called_floor() {
    let body =
        "map:fill(pos(0, 0), pos(4, 0), 'moss') map:set(pos(1, 0), 'spike_trap') map:spawn('p', pos(0, 0))";
    assert_eq!(picture("size: [5, 1], spawns: { g: 2 }", body), "@^gg>");
    assert_has(&complaint("size: [5, 1], spawns: { g: 3 }", body), &["no room for another `demo:g`"]);
}

#[test]
fn vaults_go_where_nothing_is_drawn_or_else_on_open_ground() {
    let level = "size: [16, 7], vaults: { well: 1 }, spawns: { k: 5 }";
    for seed in 1..=5 {
        let terrain = |body| map(&town(level, body).on_disk(), &format!("town --seed {seed} --json")).json();
        let half = terrain("map:fill(pos(1, 1), pos(7, 5), 'moss')");
        let column = half["map"][3].as_str().unwrap().find('~');
        assert!(column.is_some_and(|x| x > 9), "{half}");
        let whole = terrain("map:fill(pos(1, 1), pos(14, 5), 'moss')");
        assert!(whole["map"][3].as_str().unwrap().contains('~'), "{whole}");
        assert_eq!(whole["spawns"].as_array().unwrap().len(), 5);
    }
}

#[test]
fn a_script_can_start_from_a_style_of_the_engines_and_fill_it_by_depth() {
    let body = "map:fill(pos(20, 8), pos(24, 12), 'water')
        local rooms = map:dig(params.style, params.tuning)
        map:step('dug')
        for _, room in ipairs(rooms) do assert(not map:tile_is(room.centre, 'solid') and #room.cells > 0) end
        map:scatter('pair', map.copy, { might = map.copy })
        assert(table.concat(map:pick('pair'), ' ') == 'demo:g demo:k')";
    for params in ["rooms, tuning: { room_size: [3, 5] }", "caves, tuning: { fill: 0.4 }", "suites"] {
        let level = format!("size: [50, 24], vaults: {{ well: 1 }}, params: {{ style: {params} }}");
        let pack = town(&level, body).on_disk();
        map(&pack, "town#2 --audit --seeds 1..20").exits(0);
        let made = map(&pack, "town#4 --json --steps").exits(0).json();
        assert_eq!(made["spawns"].as_array().unwrap().len(), 8);
        assert_eq!(made["map"].to_string().matches('~').count(), 26, "{params}");
        assert!(made["rooms"].as_array().unwrap().iter().any(|room| room["vault"] == "demo:well"));
        let steps: Vec<_> =
            made["steps"].as_array().unwrap().iter().map(|step| step["name"].as_str().unwrap()).collect();
        assert_has(&steps.join(" "), &["vaults", "doors dug town", "start and stairs spawns"]);
    }
}

#[test]
fn what_is_spawned_has_its_writes_and_blockers_never_share() {
    let body = "assert(map:spawn('g', pos(1, 0), { might = 7, glyph = 'G' }))
        assert(not map:spawn('g', pos(1, 0)) and not map:set_start(pos(1, 0)) and map:spawn('k', pos(3, 0)))
        map:fill(pos(0, 0), pos(3, 0), 'floor')
        map:spawn('p', pos(0, 0))
        map:set(pos(3, 0), 'stairs')
        map:scatter('g', 1, { might = map.copy })";
    let mut play = town("size: [4, 1]", body).start();
    assert_eq!(play.turns(2).map(), "@Ggk");
    assert_eq!([2, 4].map(|id| play.stat(id, "might")), [7.0, 3.0].map(Fact::Number));
}

#[test]
fn a_level_is_the_same_in_play_in_the_map_command_after_a_save_and_in_a_replay() {
    let body = "local cells = {}
        for _ = 1, 30 do cells[{}] = pos(math.random(10), math.random(6)) end
        local n = 0
        for _, at in pairs(cells) do n += 1 map:set(at, n % 2 == 0 and 'floor' or 'moss') end";
    let draft = town("size: [12, 8]", body);
    let (pack, mut play) = (draft.on_disk(), draft.seeded(5));
    let shown = map(&pack, "town#3 --seed 5 --spawns").out;
    assert_eq!(play.turns(2).map(), shown.lines().collect::<Vec<_>>().join(" "));
    assert_ne!(shown, map(&pack, "town#2 --seed 5 --spawns").out);

    let hash = |args: &str| wyrmind(&pack, &format!("run {args} --json")).exits(0).json()["hash"].clone();
    hash("game --seed 5 --turns 1 --save early.save");
    assert_eq!(hash("--load early.save --turns 3"), hash("game --seed 5 --turns 4 --record all.rec"));
    assert_eq!(Session::replay(&pack.path().join("all.rec")).unwrap().difference, None);
}

#[test]
fn a_broken_generator_gives_up_the_turn_and_the_way_is_open_once_it_is_fixed() {
    let mut desk = Desk::new(&town("size: [9, 5]", "map:set(pos(1, 1), 'flor')"));
    let before = desk.play.turns(1).hash();
    let problem = desk.play.session.advance().unwrap_err().to_string();
    assert_has(&problem, &["scripts/generators/town.lua:2", "demo:town#3", "`flor`", "`floor`"]);
    assert_eq!(desk.play.hash(), before);
    assert!(matches!(desk.save("scripts/generators/town.lua", &generator(APART)), Reload::Swapped(_)));
    assert_has(&desk.play.turns(1).map(), &["#########", "@", ">"]);

    // A level that has been made stays as it is.
    let made = desk.play.hash();
    desk.save("scripts/generators/town.lua", &generator("error('again')"));
    assert_eq!(desk.play.hash(), made);
}

#[test]
fn each_mistake_has_its_line_and_its_cause() {
    for (body, parts) in [
        ("map.set(pos(1, 1), 'floor')", &["town.lua:2", "colon"][..]),
        ("map:set(pos(9, 1), 'floor')", &["town.lua:2", "off the map", "(8, 7)"]),
        ("map:set(1, 1, 'floor')", &["town.lua:2", "one argument too many"]),
        ("map:set(pos(map.width / 2, 1), 'floor')", &["town.lua:2", "fractional"]),
        ("if map.copy > 1 then map:fil(pos(1, 1)) end", &["town.lua:2", "`fill`"]),
        ("if map.copy > 1 then print(map.hight) end", &["town.lua:2", "`height`"]),
        ("if map.copy > 1 then map:scatter('paor', 1) end", &["town.lua:2", "`pair`"]),
        ("map.width = 3", &["town.lua:2", "cannot write `width`"]),
        ("world:say('x')", &["town.lua:2", "only `map` and `params`"]),
        ("map:spawn('g', pos(1, 1))", &["town.lua:2", "`demo:g` is at (1, 1)", "solid"]),
        ("map:spawn('g', pos(1, 1), { mihgt = 2 })", &["town.lua:2", "`might`"]),
        ("map:dig('room')", &["town.lua:2", "`rooms`"]),
        ("map:dig('caves', { fill = 2 })", &["town.lua:2", "from 0 to 1"]),
        ("map:dig('caves', { fil = 0.5 })", &["town.lua:2", "`fill`"]),
        ("map:dig('caves', { loops = 1 })", &["town.lua:2", "the level's `params:`"]),
        ("", &["town.yaml:1", "whole map solid"]),
        ("map:set(pos(1, 1), 'floor')", &["no floor left for the stairs", "stairs: false"]),
        (
            "map:set(pos(0, 0), 'floor') map:fill(pos(3, 3), pos(4, 4), 'floor')",
            &["(0, 0)", "connect: false"],
        ),
        ("while true do end", &["town.lua:2", "steps", "endless loop"]),
        ("while true do map:dig('rooms') end", &["town.lua:2", "steps"]),
        ("local t = {} while true do t[#t + 1] = ('x'):rep(1e6) .. #t end", &["memory"]),
    ] {
        assert_has(&complaint("size: [9, 8]", body), parts);
    }
}

#[test]
fn check_finds_slips_around_a_generator() {
    let draft = town("size: [9, 5]", APART);
    let check = |draft: Draft| wyrmind(draft.on_disk(), "check").err;
    assert_eq!(
        check(draft.clone().file("content/more.yaml", "patches: { town: { set: { vaults: { well: 0 } } } }")),
        ""
    );
    assert_has(&check(draft.clone().script("generators/town", "return {}")), &["returns a function"]);
    assert_has(
        &check(draft.clone().script("generators/city", "return print")),
        &["no level has the generator `city`"],
    );
    let other = draft.file("content/more.yaml", "levels: { other: { generator: twon } }");
    assert_has(&check(other), &["more.yaml:1", "`town`"]);
    assert_has(&check(town("size: [9, 5], params: { conect: false }", APART)), &["`connect`"]);
    let bare = format!("{APART} print(map:get(pos(1, 1)) == 'floor', 'base:wall' ~= map:get(pos(1, 1)))");
    assert_eq!(check(town("size: [9, 5]", &bare)).matches("returns a full id").count(), 1);
    assert_has(&check(town("size: [9, 5], params: { connect: 3 }", APART)), &["`true` or `false`"]);
}

#[test]
fn a_scenario_may_have_a_generator_and_a_mod_may_patch_one() {
    let scenario = "it is drawn:
  game: game
  generator: town
  size: [9, 5]
  params: { rain: 3 }
  turns: 1
  expect: [{ lua: 'world:count(\"g\") == 3 and world:count(\"k\") == 1' }]";
    let patch = "return { town = function(draw)
        return function(map, params) draw(map, params) map:scatter('k', 1) end
    end }";
    let draft = town("size: [9, 5]", &format!("{APART} map:scatter('g', params.rain)"));
    wyrmind(draft.file("tests/town.yaml", scenario).script("patches/town", patch).on_disk(), "test").exits(0);
}

#[test]
fn a_watched_map_is_made_again_after_each_save_even_if_it_was_broken() {
    let pack = town("size: [9, 5]", "error('not yet')").on_disk();
    let mut child = command(pack.path(), "map town --watch")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let was_broken = lines.any(|line| line.contains("not yet")) && lines.any(|line| line.contains("Ctrl-C"));
    write(&pack.path().join("scripts/generators/town.lua"), generator(&format!("{APART} print('again')")));
    let was_made = lines.any(|line| line == "again");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(was_broken && was_made);
}
