//! Lookahead by the game's own rules.

use crate::knowledge::resumed;
use crate::support::{Draft, assert_has, write, wyrmind};

const EAST: &str = "act.move(pos(1, 0))";
const HIT: &str = "return { run = function(world, actor, foe)
    foe.hp -= 1
    table.insert(actor.log, world.turn)
    world.vars.hits = (world.vars.hits or 0) + 1
    world:say('hit')
    if foe.hp == 0 then world:remove(foe) world:finish('won') end
end }";

/// `a` imagines once, and prints the result.
fn imagining(map: &str, call: &str) -> Draft {
    let brain = format!(
        "return function(me) local E, W, foe = {EAST}, act.wait(), me:nearest('b')\nif me.turn == 1 then print({call}) end end"
    );
    let foe = "return function(me) me:remember('plan', 'secret') return act.move(pos(-1, 0)) end";
    Draft::new(map)
        .thinker('a', "team: us, stats: { hp: 5, log: [] }", &brain)
        .thinker('b', "team: them, stats: { hp: 2, luck: { whole: [1, 1000000] } }", foe)
        .script("actions/hit", HIT)
}

fn result(draft: Draft) -> String {
    draft.start().turns(1).log().join("|")
}

#[test]
fn actions_are_played_by_the_real_rules_one_a_decision() {
    for order in ["id", "together", "shuffled"] {
        let result = |map, call| result(imagining(map, call).game(&format!("order: {order}")));
        assert_eq!(
            result(
                "a..#",
                "me:imagine({ E, E, E }, function(me) return `{me.pos} {me.turn} {me.refusal}` end)"
            ),
            "(2, 0) 4 the wall is in the way"
        );
        assert_eq!(
            result(
                "a+.",
                "me:imagine({ E, E }, function(me) return me.pos end), me:tile_is(pos(1, 0), 'solid')"
            ),
            "(1, 0) true"
        );
        assert_eq!(result("a.", "me:imagine({}, function(me) return me.turn end)"), "1");
        let fight = "me:imagine(act.hit(foe), function(me) return `{foe.hp} {#me.log}` end), foe.hp, #me.log";
        assert_eq!(result("a.b", fight), "1 1 2 0");
        let win = "me:imagine({ act.hit(foe), act.hit(foe), E }, function(me, outcome) return `{foe.exists} {outcome} {me.pos}` end)";
        assert_eq!(result("a.b", win), "false won (0, 0)");
    }
}

#[test]
fn it_leaves_the_real_game_and_its_chance_as_they_were() {
    let hash = |call: &str, order: &str| {
        let brain = format!(
            "return ai.brp {{ {{ 'go', run = function(me) local foe = me:nearest('b') {call} return me:wander() end }} }}"
        );
        let draft = imagining("a...b .....", "").game(&format!("order: {order}")).script("brains/a", &brain);
        let mut play = draft.start();
        let mut play = resumed(play.turns(3), &draft);
        (play.turns(3).hash(), play.log())
    };
    let busy = "me:imagine({ act.hit(foe), act.wait() }, function(me)
        me:remember('x', math.random()) me.shared:remember('y', 1) return me:imagine(me:wander(), function() end)
    end, function(other) other.shared:remember('z', 1) return other:wander() end)";
    for order in ["id", "together"] {
        assert_eq!(hash(busy, order), hash("", order));
    }
}

#[test]
fn each_imagined_game_has_chance_of_its_own_but_sensed_stats_stay() {
    let roll = "me:imagine({}, function() return math.random(1e9) end)";
    let rolls = result(imagining("a.b", &format!("{roll}, {roll}, math.random(1e9)")));
    assert_eq!(rolls.split(' ').collect::<std::collections::BTreeSet<_>>().len(), 3);
    assert_eq!(result(imagining("a.b", "me:imagine(W, function() return foe.luck end) == foe.luck")), "true");
}

#[test]
fn it_holds_only_what_is_sensed() {
    let round_the_corner = "me:imagine({ E, E, act.move(pos(0, 1)) }, function(me) return me:count('b') end)";
    assert_eq!(result(imagining("a.. ##. ##b", round_the_corner)), "0");
    let unexplored =
        "me:imagine({ E, E, act.move(pos(0, 1)), act.move(pos(0, 1)) }, function(me) return me.pos end)";
    let knower = imagining("k.. ##. ##.", unexplored).actor('k', "extends: a, knows: seen, sight: 2");
    assert_eq!(result(knower), "(2, 1)");
    let rules = "on_start = function(world)
            local me, foe = unpack(world:all())
            me:remember('own', 1) me.shared:remember('ours', 1) foe:remember('plan', 1) foe.shared:remember('theirs', 1)
            world:after(2, nil, 'bang', 10) world:after(2, foe, 'bang', 1)
        end,
        on_bang = function(world, _, harm) world:all()[1].hp -= harm end";
    let spy = "me:imagine({ W, W }, function(me) return `{me.hp} {me:remembers('own')} {me.shared:remembers('ours')}` end,
        function(other) assert(not other:remembers('plan') and not other.shared:remembers('theirs')) end)";
    assert_eq!(result(imagining("a.b", spy).rule(rules)), "4 true true");
}

#[test]
fn others_wait_unless_they_are_given_a_brain() {
    for order in ["id", "together"] {
        let foe_after = |others: &str| {
            let call = format!("me:imagine({{ W, W }}, function() return foe.pos.x end, {others})");
            let draft = imagining("a....b.", &call).game(&format!("order: {order}"));
            result(draft)
        };
        assert_eq!(
            [foe_after("nil"), foe_after("'b'"), foe_after("function() return E end")],
            ["5", "3", "6"]
        );
    }
}

#[test]
fn it_foresees_exactly_what_happens_at_any_speeds() {
    let seer = "return function(me)
        local other = me:nearest()
        local function look(me) return `{me.turn}:{other.pos.x}` end
        print(look(me), me:imagine(act.wait(), look, 'b'))
    end";
    for (order, map) in [("id", "b{}a"), ("id", "a.b{}"), ("together", "b{}a")] {
        for (own, others) in [(200, 200), (150, 130), (100, 250), (70, 100)] {
            let draft = Draft::new(&map.replace("{}", &".".repeat(40)))
                .thinker('a', &format!("speed: {own}, sight: all"), seer)
                .thinker('b', &format!("speed: {others}"), &format!("return function() return {EAST} end"));
            let log = draft.game(&format!("order: {order}")).start().turns(8).log();
            for pair in log.windows(2) {
                assert_eq!(
                    pair[0].split(' ').nth(1),
                    pair[1].split(' ').next(),
                    "{order} {own} {others}: {log:?}"
                );
            }
        }
    }
}

#[test]
fn a_handle_to_something_imagined_never_means_a_real_thing() {
    let call = "me:imagine(act.lay(), function(me) return me:nearest('b').id end)";
    let lay = "return { run = function(world) world:spawn('b', pos(1, 0)) end }";
    assert_eq!(result(imagining("a.", call).script("actions/lay", lay)), "2147483648");
}

#[test]
fn a_judge_has_memory_and_chance_after_the_imaginer_is_gone() {
    let trap = "on_move = function(world, mover) world:remove(mover) end";
    for call in [
        "math.random(3)",
        "me:remember('m', 1)",
        "me:forget('m')",
        "me.shared:remember('m', 1)",
        "me:explore()",
    ] {
        let call = format!("me:imagine(E, function(me) {call} return me.exists end), me:remembers('m')");
        assert_eq!(result(imagining("a..", &call).rule(trap)), "false false", "{call}");
    }
}

#[test]
fn it_ends_with_the_imaginer_and_is_charged_in_steps() {
    let trap = "on_move = function(world, mover) world:remove(mover) end";
    assert_eq!(
        result(imagining("a..", "me:imagine({ E, E }, function(me) return me.exists end)").rule(trap)),
        "false"
    );
    let stairs = "on_move = function(world) world:go_to('yard#2') world:ask('q', { options = { 'a' } }) end";
    assert_eq!(
        result(imagining("a..", "me:imagine({ E, E }, function(me) return me.pos end)").rule(stairs)),
        "(1, 0)"
    );
    for (call, cause) in [
        ("(function() while true do pcall(me.imagine, me, W, type) end end)()", "limit of 1000000 steps"),
        ("me:imagine(act.spin(), type)", "limit of 1000000 steps"),
        ("me:imagine(act.sleep(), type)", "limit of 1000000 steps"),
        (
            "(function() local function f(me) return me:imagine({}, f) end return f(me) end)()",
            "nested 8 deep",
        ),
        ("me:imagine(W, function(me) me.hp = 9 end)", "a brain cannot write"),
        ("me:imagine(W, type, function() error('oops') end)", "oops"),
        ("me:imagine({ W, nil, W }, type)", "item 2"),
        ("me:imagine(W)", "a function that judges"),
    ] {
        let draft = imagining("a.b", call)
            .script("actions/spin", "return { run = function() while true do end end }");
        let draft = draft
            .script("actions/sleep", "return { cost = 1000000, run = function(_, me) me.speed = 1 end }");
        let mut play = draft.start();
        assert_has(&play.errors_in(2), &[cause]);
        assert_eq!(play.pos(2), (1, 0), "the real game goes on after {call}");
    }
    let ruled = imagining("a", "").rule("on_start = function(world) world:all()[1]:imagine({}, type) end");
    assert_has(&ruled.start().errors_in(0), &["only a brain can imagine"]);
}

#[test]
fn a_rule_that_misses_what_is_not_sensed_is_a_note_and_printing_is_passed_on() {
    let rule = "on_turn_end = function(world) assert(world:all('b')[1], 'no b') end";
    let mut play =
        imagining("a#b", "me:imagine(W, function() print('inside') return 1 end)").rule(rule).start();
    assert_eq!(play.turns(1).log(), ["inside", "1"]);
    assert_has(&play.decisions[0].notes.concat(), &["in an imagined game", "game.lua:1", "no b"]);
}

#[test]
fn an_entrant_imagines_with_the_referees_rules_and_pays_for_them() {
    let home = tempfile::TempDir::new().unwrap();
    let enter = |brain: &str| {
        write(
            &home.path().join("bot/pack.yaml"),
            "id: bot\nversion: 1.0.0\napi: 1\ndepends: { tanks: \"*\" }",
        );
        write(&home.path().join("bot/scripts/brains/bot.lua"), brain);
        wyrmind(&home, "run tanks --side red=./bot --side blue=idle --turns 30 --json").json()
    };
    let ran = enter(
        "return function(me) print(me:imagine(act.fire(), function(me) return me.reload > 0 end, 'tanks:hunter')) end",
    );
    assert_eq!((&ran["messages"][0]["text"], &ran["errors"]), (&"true".into(), &serde_json::json!([])));
    let greedy =
        enter("return function(me) for _ = 1, 5 do me:imagine(table.create(300, act.wait()), type) end end");
    assert_eq!(greedy["outcome"], "red forfeits");
}
