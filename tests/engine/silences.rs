//! What could go wrong in silence in a running game, and does not.

use wyrmind::grid::Pos;
use wyrmind::sim::{Action, Pause, Verdict};

use crate::support::{Draft, Play, assert_has, wyrmind};

fn rule(lua: &str) -> Draft {
    let levels = "levels: { cellar: { map: '..' }, full: { legend: { a: a }, map: 'a#' } }\ngames: { other: { start: cellar, params: { depth: 1 } } }";
    let draft = Draft::new("@a")
        .actor('a', "")
        .game("player: a, params: { rate: 1 }")
        .file("content/more.yaml", levels);
    draft.rule(&format!("on_turn = function(world) local me = world.player\n{lua} end"))
}

#[test]
fn a_call_that_cannot_mean_what_it_says_is_an_error_at_its_line() {
    let slips = [
        ("world:say('hi', 'red')", "`say(text)` got one argument too many: the string \"red\""),
        ("me:nearest('a', 3)", "`nearest(tag?)` got one argument too many"),
        ("act.move(pos(1, 0), 2)", "`act.move(direction)` got one argument too many"),
        ("act.wait(5)", "lasts for one action"),
        ("next(world.vars)", "go through it with `pairs`"),
        ("math.random(0.2, 0.8)", "low + (high - low) * math.random()"),
        ("math.random(2.5)", "a whole number"),
        ("math.random(1, 2, 3)", "two arguments"),
        ("print(world.params.rtae)", "did you mean `rate`"),
        ("print(me.params.rtae)", "unknown param `rtae`"),
        ("me:forget('places', nil)", "expected a fact"),
        ("world:go_to('cellar', 'stairs')", "no tile or thing on `demo:cellar` has the tag `stairs`"),
        ("world:go_to('cellar', 'stairs', { optinal = true })", "did you mean `optional`"),
    ];
    for (slip, cause) in slips {
        assert_has(&rule(slip).start().errors_in(1), &["game.lua:2", cause]);
    }
    let fine =
        "world:say('hi', nil) print(world.params.depth) world:go_to('cellar', 'stairs', { optional = true })";
    assert_eq!(rule(fine).start().turns(1).log(), ["hi", "nil"]);
}

#[test]
fn a_tiny_or_a_huge_number_is_printed_as_what_it_is() {
    let log =
        rule("print(1e-9, -1 / 3e7, 1 / 3, 123456789012345, 1e303, math.huge, 0)").start().turns(1).log();
    assert_eq!(log, ["1e-9 -3.33333e-8 0.333333 123456789012345 1e303 inf 0"]);
}

#[test]
fn a_level_with_no_room_for_the_player_is_not_entered() {
    let mut play = rule("world:go_to('full')").start();
    let before = play.hash();
    assert_has(&play.session.advance().unwrap_err().to_string(), &["more.yaml:1", "no room for the player"]);
    assert_eq!(play.hash(), before);
}

fn press(play: &mut Play, action: Action) {
    play.session.set_human_control(true).unwrap();
    while play.session.advance().unwrap() == Pause::BetweenTurns {}
    play.session.submit(action).unwrap();
}

#[test]
fn a_fast_player_who_takes_the_stairs_next_acts_on_the_new_level() {
    let rule = "on_move = function(world) print(world.level) world:go_to('cellar') end";
    let draft = Draft::new("@..").actor('p', "speed: 300").game("player: p").rule(rule);
    let mut play = draft.file("content/cellar.yaml", "levels: { cellar: { map: '@..' } }").start();
    (0..2).for_each(|_| press(&mut play, Action::step(Pos::new(1, 0))));
    assert_eq!(play.log(), ["demo:yard", "demo:cellar"]);
}

#[test]
fn reach_is_mutual_and_two_walls_seal_a_diagonal() {
    let brain = "return function(me) local other = me:nearest() print(me:adjacent(other)) return act.move(other.pos - me.pos) end";
    let log = |map: &str, fields: &str| {
        let draft = Draft::new(map).thinker('a', "", brain).thinker('b', fields, brain);
        draft.rule("on_bump = function() print('bump') end").start().turns(1).log().join(" ")
    };
    assert_eq!(log("a# .b", ""), "true bump true bump");
    assert_eq!(log("a# #b", ""), "false false");
    assert_eq!(log("a# #b", "passes: [wall]"), "true bump true bump");
    let opener = "return function() return act.move(pos(1, 1)) end";
    assert_eq!(Draft::new("a# #+").thinker('a', "", opener).start().turns(1).map(), "a# #=");
}

#[test]
fn an_option_whose_action_was_not_returned_is_shown_as_overruled() {
    let brain = "local plan = ai.brp { { 'outer', run = ai.brp { { 'inner', run = act.wait } } } }
        return function(me) local planned = plan(me) return ({ planned, act.move(pos(1, 0)) })[me.turn] end";
    let mut play = Draft::new("a.").thinker('a', "", brain).start();
    let verdicts =
        play.turns(3).decisions.iter().map(|it| Vec::from_iter(it.options.iter().map(|it| it.verdict)));
    assert_eq!(
        Vec::from_iter(verdicts),
        [[Verdict::Chosen; 2], [Verdict::Overruled; 2], [Verdict::Overruled; 2]]
    );
}

const ENDLESS: &str = "return ai.brp { { 'spin', run = function() while true do end end } }";

#[test]
fn the_profile_counts_a_brain_that_fails() {
    let pack = Draft::new("ab").thinker('a', "", ENDLESS).thinker('b', "", "return act.wait").on_disk();
    let profile = wyrmind(&pack, "run game --turns 2 --profile --json").exits(1).json()["profile"][0].clone();
    assert_has(&profile.to_string(), &["brains/a", "spin"]);
    assert!(profile["steps"].as_u64().unwrap() > 2_000_000, "{profile}");
}

#[test]
fn a_run_stops_when_endless_loops_have_taken_long_enough() {
    let brain = "return function() string.rep('x', 1e9) end";
    let ran = wyrmind(Draft::new("aa").thinker('a', "", brain).on_disk(), "run game --json").exits(1);
    assert_eq!(ran.json()["turn"], 124);
    assert_has(&ran.err, &["the run was stopped", "a.lua:1"]);
}

#[test]
fn a_run_stops_when_any_limit_is_reached_again_and_again() {
    let rules = [
        ("local t = {} t[1] = t world.vars.t = t", "contains itself"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        (
            "world:emit(nil, 'again') end, on_again = function(world) world:emit(nil, 'again')",
            "nested 32 deep",
        ),
    ];
    for (lua, cause) in rules {
        let ran = wyrmind(rule(lua).on_disk(), "run game --json").exits(1);
        assert_eq!(ran.json()["turn"], 249, "{lua}");
        assert_has(&ran.err, &["the run was stopped", "game.lua:2", cause]);
    }
    let ran = wyrmind(rule("error('no')").on_disk(), "run game --json").exits(1);
    assert_eq!(ran.json()["turn"], 10_000);
}

#[test]
fn a_limit_of_the_world_halts_the_turn_even_inside_pcall() {
    let mut play =
        rule("for i = 1, 600 do pcall(world.record, world, world.turn .. ' ' .. i, 1) end").start();
    let before = play.turns(1).hash();
    assert_has(&play.session.advance().unwrap_err().to_string(), &["game.lua:2", "limit of 1000 metrics"]);
    assert_eq!(play.hash(), before);
}

#[test]
fn the_player_remembers_an_item_until_it_sees_that_it_has_gone() {
    let rule = "on_turn = function(world) world:place(world.player, pos(({ 5, 5, 1 })[world.turn], 0))
        if world.turn == 2 then world:remove(world:all('coin')[1]) end end";
    let draft = Draft::new("$@....").actor('p', "sight: 2").mark('$', "coin").game("player: p").rule(rule);
    let mut play = draft.file("content/coin.yaml", "items: { coin: {} }").start();
    let mut remembered =
        || play.turns(1).session.game.world().remembered_item(Pos::ZERO).map(|it| it.name.to_string());
    assert_eq!([(); 3].map(|()| remembered()), [Some("coin".into()), Some("coin".into()), None]);
}

#[test]
fn a_library_in_plain_lua_loads_as_it_would_there() {
    let draft = Draft::new("a")
        .thinker('a', "", "local class = require('lib.class') return function() print(class.name, class.folder) end")
        .script("lib/class/init", "local name = ... return { name = name, folder = require(name .. '.util'), all = setmetatable({}, { __mode = 'k' }) }")
        .script("lib/class/util", "#!/usr/bin/lua\nreturn (...):match('(.*)%.') .. require('class.dot')")
        .script("lib/class/dot", "return '.'")
        .script("lib/class/spec", "describe('class', function() end)")
        .script("lib/class/bench", "goto done");
    assert_eq!(draft.start().turns(1).log(), ["lib.class lib.class."]);
    let warnings = draft.build().unwrap().host.try_unrequired("demo");
    let text: String = warnings.iter().filter(|it| it.is_warning).map(ToString::to_string).collect();
    assert_has(&text, &["bench.lua:1: nothing requires this file", "spec.lua:1: nothing requires this file"]);
}
