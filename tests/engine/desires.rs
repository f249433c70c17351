//! The library's desire maps, safety maps and influence maps, and functions in place of tags.

use crate::behaviours::{plan, scene};
use crate::support::{Draft, Play, assert_has};

/// How often, in 80 turns, a hunter as fast as its prey begins a turn beside it.
fn blows(map: &str, option: &str) -> usize {
    let hunter = "return function(me)
        local prey = me:nearest('enemy')
        return me:adjacent(prey) and act.face(pos(1, 0)) or me:step_toward(prey)
    end";
    let mut play = scene(map, option).thinker('h', "team: theirs, sight: all", hunter).start();
    play.turns(80).decisions.iter().filter(|it| it.action.name.as_str() == "face").count()
}

#[test]
fn one_who_escapes_keeps_to_a_loop_where_one_who_flees_is_cornered() {
    let ring = ".h..a..#########
                .#####.#########
                .#####..........
                .#####.#########
                .......#########";
    assert!(blows(ring, "behave.flee()") > 40);
    assert_eq!(blows(ring, "behave.escape()"), 0);
    let pillar = "h........
                  ....a....
                  ...###...
                  ...###...
                  .........
                  .........";
    assert_eq!(blows(pillar, "behave.escape()"), 0);
}

#[test]
fn one_who_escapes_takes_no_bog_for_a_pillar_and_no_gap_between_threats_for_cover() {
    let cover = |map: &str| {
        let brain = "local desire = require('lib/desire')
            return function(me) print(desire.cover(me, me:see('e')) ~= nil) end";
        let draft = Draft::new(map).thinker('a', "", brain).actor('e', "").mark(',', "bog");
        draft.file("content/bog.yaml", "tiles: { bog: { cost: 3 } }").start().turns(1).log().remove(0)
    };
    assert_eq!(cover("....... e..a#.. ......."), "true");
    assert_eq!(cover("....... e..a,.. ......."), "false");
    assert_eq!(cover("....... e..a..e ......."), "false");
}

#[test]
fn one_who_escapes_fights_when_cornered_and_backs_away_from_water() {
    assert_eq!(scene("ae", "behave.escape(), behave.attack()").start().turns(1).choices(1), ["attack"]);
    assert_eq!(scene("a..e", "behave.escape(), behave.wander()").start().turns(1).choices(1), ["escape"]);
    assert_eq!(scene("..a~e", "behave.escape()").start().turns(2).pos(1), (0, 0));
}

fn wanting(map: &str, wants: &str) -> Play {
    let draft = scene(map, &format!("behave.desire {{ wants = {{ {wants} }} }}"));
    draft.actor('g', "blocks: false").start()
}

#[test]
fn the_stronger_desire_wins_and_a_fear_bends_the_way() {
    let goal = |wants| wanting("g...a...'", wants).turns(6).pos(2);
    assert_eq!(goal("{ 'g', weight = 2 }, { 'door' }"), (0, 0));
    assert_eq!(goal("{ 'g' }, { 'door', weight = function(me) return 2 end }"), (8, 0));
    assert_eq!(goal("{ 'g', weight = 9, reach = 3 }, { 'door' }"), (8, 0));
    assert_eq!(goal("{ 'g', weight = -1 }"), (8, 0));
    assert_eq!(goal("{ { pos(6, 0) } }, { 'enemy', weight = -5 }"), (6, 0));
    assert_eq!(wanting("g~a.'", "{ 'g', weight = 9 }, { 'door' }").turns(3).pos(2), (4, 0), "out of reach");

    let fork = |enemy_row: usize| {
        let mut rows = ["#######", ".......", ".#####.", "a#####g", ".#####.", ".......", "#######"];
        rows[enemy_row] = "e######";
        let brain = plan("behave.desire { wants = { { 'g', weight = 2 }, { 'e', weight = -1 } } }");
        let draft =
            Draft::new(&rows.join(" ")).thinker('a', "sight: all", &brain).actor('e', "").actor('g', "");
        draft.start().turns(2).map().split(' ').position(|row| row.contains('a')).unwrap()
    };
    assert_eq!([fork(0), fork(6)], [5, 1]);
}

#[test]
fn influence_adds_up_falls_with_distance_and_stops_at_walls() {
    let row = |map: &str, field: &str| {
        let brain = format!(
            "local influence = require('lib/influence') return function(me)
                local field, values = {field}, {{}}
                for x = 0, 6 do table.insert(values, field[pos(x, 0)]) end
                print(table.concat(values, ' '))
            end"
        );
        let draft = Draft::new(map).thinker('a', "team: ours, sight: all", &brain);
        draft.actor('e', "team: theirs").actor('f', "team: ours").start().turns(1).log().remove(0)
    };
    assert_eq!(row("e.e..a.", "influence.map(me, 'enemy', { reach = 4, strength = 4 })"), "6 6 6 4 2 1 0");
    assert_eq!(row("e.#..a.", "influence.map(me, 'enemy', { reach = 4, strength = 4 })"), "4 3 0 0 0 0 0");
    let by_place =
        "influence.balance(me, { reach = 2, strength = function(me, it) return it.pos.x * 2 end })";
    assert_eq!(row(".e.a.f.", by_place), "-1 -2 -1 0 5 10 5");
}

#[test]
fn every_behaviour_takes_a_function_for_a_tag() {
    let options = [
        "attack { prey = WHO, range = 3, action = function(me, it) return act.face(it.pos.x > me.pos.x and pos(1, 0) or pos(-1, 0)) end }",
        "chase { prey = WHO }",
        "flank { prey = WHO }",
        "flee { from = WHO }",
        "escape { from = WHO }",
        "keep_distance { from = WHO, least = 5 }",
        "guard { against = WHO }",
        "follow { leader = WHO }",
        "forage { food = WHO, beside = true, action = function() return act.wait() end }",
        "call_for_help { about = WHO, every = 1 }, behave.answer_call()",
        "desire { wants = { { WHO } } }",
    ];
    let functions = [
        "function(me, other) return other:is('e') end",
        "function(me) return me:see('e') end",
        "function(me) return me:nearest('e') end",
    ];
    for option in options {
        let history = |who: &str| {
            let draft = scene(
                "........... ...b.a..e.. ...........",
                &format!("behave.{}", option.replace("WHO", who)),
            );
            let mut play = draft.actor('b', "team: theirs").start();
            let done: Vec<_> = play.turns(3).decisions_of(2).map(|it| it.action.to_string()).collect();
            (done, play.choices(2), format!("{:?}", play.decisions_of(2).next().unwrap().options[0].target))
        };
        assert_ne!(history("'e'"), history("'b'"), "{option}");
        functions
            .iter()
            .for_each(|function| assert_eq!(history(function), history("'e'"), "{option}: {function}"));
    }
}

#[test]
fn behaviours_share_the_trail_of_one_function_and_of_no_other() {
    let brain = |chased: &str| {
        format!(
            "local behave = require('lib/behave')
            local function foe(me, other) return other:is('e') end
            local function friend(me, other) return other:is('a') end
            return ai.brp {{ behave.attack {{ prey = foe }}, behave.chase {{ prey = {chased} }} }}"
        )
    };
    let vanish =
        "on_turn_end = function(world) for _, it in ipairs(world:all('e')) do world:remove(it) end end";
    let choices =
        |chased| scene("ae.", "").script("brains/a", &brain(chased)).rule(vanish).start().turns(2).choices(1);
    assert_eq!([choices("foe"), choices("friend")], [["attack", "chase"], ["attack", "wait"]]);
    let slip = "behave.chase { prey = function(other) return other:is('a') end }";
    assert_has(&scene("ae", slip).start().errors_in(1), &["`function(me, other)`"]);
}

#[test]
fn a_route_may_be_a_function() {
    let option = "behave.chase { route = function(me) return { extra = me:field { [pos(1, 0)] = 9 } } end }";
    assert_eq!(scene("a..e ....", option).start().turns(1).pos(1), (1, 1));
}

#[test]
fn behaviours_follow_relations() {
    let relating = |draft: Draft, relation: &str| {
        let rule = format!(
            "on_start = function(world) world:set_relation(world:all('a')[1], world:all('b')[1], '{relation}') end"
        );
        draft.rule(&rule).start()
    };
    let teammates = || scene("ab", "behave.attack()").actor('b', "team: ours, stats: { hp: 9 }");
    assert_eq!(relating(teammates(), "enemy").turns(1).choices(1), ["attack"]);
    assert_eq!(relating(teammates(), "neutral").turns(1).choices(1), ["wait"]);
    let loners = Draft::new("ab.e").thinker('a', "", &plan("behave.chase { prey = 'e' }"));
    let mut play = relating(loners.actor('b', "").actor('e', ""), "ally");
    assert_eq!(play.turns(3).pos(1), (2, 0), "it changes places with an ally, though neither has a team");
}
