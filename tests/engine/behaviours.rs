//! The behaviour library, and the faults that players of other games report.

use std::collections::BTreeSet;

use wyrmind::defs::Fact;

use crate::minds::mind;
use crate::support::{Draft, Play, assert_has};

/// `a` has these behaviours, and `e` is its enemy, which stands still.
pub fn scene(map: &str, options: &str) -> Draft {
    Draft::new(map).thinker('a', "team: ours", &plan(options)).actor('e', "team: theirs, stats: { hp: 99 }")
}

pub fn plan(options: &str) -> String {
    format!("local behave = require('lib/behave')\nreturn ai.brp {{ {options} }}")
}

/// Has the enemy vanish at the end of a turn.
fn vanishing(draft: Draft, turn: u32) -> Draft {
    draft.rule(&format!(
        "on_turn_end = function(world)
          for _, it in ipairs(world:all()) do
            if world.turn == {turn} and it.team == 'theirs' then world:remove(it) end
          end
        end"
    ))
}

fn cells(play: &Play, id: u32) -> Vec<(i32, i32)> {
    play.decisions_of(id).map(|decision| (decision.pos.x, decision.pos.y)).collect()
}

fn columns(play: &Play, id: u32) -> Vec<i32> {
    cells(play, id).into_iter().map(|(x, _)| x).collect()
}

#[track_caller]
fn assert_map(play: &Play, map: &str) {
    assert_eq!(play.map(), Vec::from_iter(map.split_whitespace()).join(" "));
}

#[test]
fn curves_have_their_shapes() {
    for (call, expected) in [
        ("linear(3, 2, 6)", 0.25),
        ("linear(3, 6, 2)", 0.75),
        ("linear(9, 2, 6)", 1.0),
        ("linear(2, 2, 2)", 1.0),
        ("power(4, 2, 6, 3)", 0.125),
        ("smooth(3, 2, 6)", 0.15625),
        ("logistic(5, 5, 2)", 0.5),
        ("logistic(-1e9, 5, 2)", 0.0),
        ("bell(7, 5, 2)", 0.5),
        ("bell(5, 5, 0)", 1.0),
        ("all(0.25, 1)", 0.5),
        ("all(0.9, -1)", 0.0),
    ] {
        let draft = mind(&format!("print(require('lib/curve').{call}) return wait"));
        assert_eq!(draft.start().log()[0].parse(), Ok(expected), "{call}");
    }
}

#[test]
fn a_chaser_that_loses_sight_at_a_doorway_goes_to_the_last_seen_cell() {
    let map = "......#..
               a..r..'..
               ......#..
               ......#..
               ......#..
               ......#..";
    let runner = "return function(me) return me:step_toward(pos(7, 5)) end";
    let draft = scene(map, "behave.chase { memory = 99 }").thinker('r', "team: theirs, speed: 200", runner);
    let mut play = vanishing(draft, 3).start();
    play.turns(12);
    assert_eq!(play.pos(1), (7, 1));
    assert_eq!(play.choices(1), [&["chase"; 7][..], &["wait"; 5]].concat());
}

#[test]
fn a_hunter_walks_round_water() {
    let map = "..~~~..
               a.~~~.e
               ..~~~..
               ..~~~..
               .......";
    let mut play = scene(map, "behave.attack(), behave.chase()").start();
    assert_eq!(play.turns(11).choices(1).last().unwrap(), "attack");
    assert!(play.decisions.iter().all(|decision| decision.reason.is_none()));
}

#[test]
fn a_trail_goes_cold() {
    let mut play = vanishing(scene("a......e", "behave.chase { memory = 3 }"), 1).start();
    assert_eq!(play.turns(9).pos(1), (4, 0));
}

#[test]
fn a_sighting_counts_whichever_behaviour_wins() {
    let mut play = vanishing(scene("ae..", "behave.attack(), behave.chase()"), 1).start();
    assert_eq!(play.turns(3).choices(1), ["attack", "chase", "wait"]);
}

#[test]
fn a_search_looks_round_each_corner_and_then_gives_up() {
    let map = "####...#
               ####.###
               a...e###
               ####.###
               ####.###
               ##...###";
    let options = "behave.attack(), behave.chase(), behave.search()";
    for hideout in ["6, 0", "2, 5"] {
        let hide =
            format!("on_turn_end = function(world) world:place(world:all('e')[1], pos({hideout})) end");
        assert_eq!(scene(map, options).rule(&hide).start().turns(25).choices(1).last().unwrap(), "attack");
    }
    let choices = vanishing(scene(map, options), 1).start().turns(30).choices(1);
    assert!(choices.contains(&"search".into()) && choices[20..].iter().all(|it| it == "wait"), "{choices:?}");
}

#[test]
fn one_who_flees_keeps_out_of_dead_ends() {
    for depth in [3, 8, 15, 25] {
        let [pocket, wall, road] = [".", "#", "."].map(|tile| tile.repeat(depth));
        let map = format!("{pocket}a{road}.... {wall}.{wall}###. {wall}h{wall}###.");
        for map in [
            map.clone(),
            map.split(' ').map(|row| row.chars().rev().chain([' ']).collect::<String>()).collect(),
        ] {
            let hunter = plan("behave.chase()");
            let mut play = scene(&map, "behave.flee()").thinker('h', "team: theirs", &hunter).start();
            assert_eq!(play.turns(depth as u32 + 6).pos(1).1, 2, "{map}");
        }
    }
}

#[test]
fn in_the_open_one_flees_straight_away_but_not_into_what_it_avoids() {
    let step = |near: [&str; 2], options| {
        let (margin, field) = (".".repeat(10), format!("{} ", ".".repeat(23)).repeat(10));
        let map = format!("{field} {} {field}", near.map(|row| format!("{margin}{row}{margin}")).join(" "));
        scene(&map, options).start().turns(1).decisions[0].action.to_string()
    };
    assert_eq!(step(["e.a", "..."], "behave.flee()"), "move (1, 0)");
    assert_eq!(step(["a..", ".e."], "behave.flee()"), "move (-1, -1)");
    assert_ne!(step(["e.a", "..."], "behave.flee { route = { avoid = { pos(13, 10) } } }"), "move (1, 0)");
}

#[test]
fn one_who_flees_runs_on_out_of_sight_and_fights_when_cornered() {
    let mut play = vanishing(scene("e.a.........", "behave.flee { memory = 3 }"), 1).start();
    assert_eq!(play.turns(9).pos(2), (6, 0));
    assert_eq!(scene("ae", "behave.flee(), behave.attack()").start().turns(1).choices(1), ["attack"]);
}

#[test]
fn an_archer_keeps_its_distance() {
    let options = "behave.keep_distance { least = 3, most = 5 },
        behave.attack { range = 5, action = function() return act.wait() end }";
    for (map, x) in [("ea.......", 3), ("e.......a", 5), ("e...a....", 4)] {
        let mut play = scene(map, options).start();
        assert_eq!((play.turns(6).pos(2).0, &*play.choices(2)[5]), (x, "attack"));
    }
}

#[test]
fn a_guard_meets_intruders_and_goes_back_to_its_post() {
    let options = "behave.attack(), behave.guard { radius = 3 }";
    assert_eq!(columns(scene("a...e", options).start().turns(3), 1), [0, 0, 0]);
    assert_eq!(columns(vanishing(scene("a..e.", options), 3).start().turns(7), 1), [0, 1, 2, 2, 1, 0, 0]);

    let lured = plan("behave.chase(), behave.guard()");
    let draft =
        Draft::new("g..e").thinker('g', "team: ours, rules: [homing]", &lured).actor('e', "team: theirs");
    assert_eq!(columns(vanishing(draft, 1).start().turns(8), 1), [0, 1, 2, 3, 2, 1, 0, 0]);
}

#[test]
fn a_patrol_resumes_its_round_and_skips_what_it_cannot_reach() {
    let options =
        "{ 'pause', when = function(me) return me.turn == 5 end, run = function() return act.wait() end },
        behave.patrol { points = { pos(3, 0), pos(5, 0), pos(0, 0) } }";
    assert_eq!(columns(scene("a...#.", options).start().turns(10), 1), [0, 1, 2, 3, 2, 2, 1, 0, 1, 2]);
    assert_eq!(columns(scene("a..e#.", options).start().turns(8), 1), [0, 1, 2, 2, 1, 1, 0, 1]);
}

#[test]
fn a_follower_keeps_up_round_corners_and_stops_short() {
    let map = "al.....
               ######.
               .......";
    let leader = "return function(me) return me:step_toward(pos(0, 2)) end";
    let mut play = scene(map, "behave.follow { leader = 'l' }").thinker('l', "", leader).start();
    assert_map(play.turns(30), "....... ######. l.a....");
}

#[test]
fn a_forager_eats_what_it_sees_and_goes_back_for_what_it_saw() {
    let eat = "return { run = function(world, _, food) world:remove(food) end }";
    let brain = plan("behave.forage { food = 'nut', action = function(_, nut) return act.eat(nut) end }");
    let draft = Draft::new("%..f.%.%.......%").thinker('f', "sight: 3", &brain).script("actions/eat", eat);
    let draft = draft.file("content/nuts.yaml", "items: { nut: { glyph: '%' } }").mark('%', "{ item: nut }");
    assert_map(draft.start().turns(20), "f..............%");

    let drink = "behave.forage { food = 'water', beside = true, action = function() return act.wait() end }";
    assert_eq!(columns(scene("a...~", drink).start().turns(5), 1), [0, 1, 2, 3, 3]);
}

#[test]
fn a_call_for_help_brings_allies_who_saw_nothing() {
    let map = "a...e.
               #####.
               a.....";
    let brought = |options: &str| scene(map, options).start().turns(12).pos(3) != (0, 2);
    assert!(brought("behave.call_for_help(), behave.answer_call()"));
    assert!(!brought("behave.call_for_help(), behave.answer_call { range = 3 }"));
    assert!(!brought("behave.answer_call()"));
    let calls = scene(map, "behave.call_for_help()").start().turns(20).choices(1);
    assert_eq!(calls.iter().filter(|choice| *choice == "call for help").count(), 2);
}

#[test]
fn flankers_come_at_their_prey_from_opposite_sides() {
    let map = "...........
               ...........
               ...........
               aa.....e...
               ...........
               ...........
               ...........";
    for rules in ["order: id", "order: shuffled", "order: together", "movement: 4"] {
        let sides = |options: &str| {
            let mut play = scene(map, options).game(rules).start();
            play.turns(20);
            [1, 2].map(|id| (play.pos(id).0 - 7, play.pos(id).1 - 3))
        };
        let [a, b] = sides("behave.attack(), behave.flank(), behave.chase()");
        assert!(
            a.0 * b.0 + a.1 * b.1 < 0 && [a.0, a.1, b.0, b.1].iter().all(|n| n.abs() <= 1),
            "{rules}: {a:?} {b:?}"
        );
        let [a, b] = sides("behave.attack(), behave.chase()");
        assert!(a.0 * b.0 + a.1 * b.1 >= 0, "{rules}: they were on opposite sides anyway");
    }
}

#[test]
fn a_flanker_plans_through_unseen_cells_if_its_route_allows_that() {
    let brain = "local plan = ai.brp { require('lib/behave').flank { route = { unseen = 1 } } }
        return function(me) plan(me) print(me.shared:recall('flanks')[1].side) end";
    let draft = Draft::new("...... ...... a.be.. ...... ......").thinker(
        'a',
        "team: ours, knows: seen, sight: 3",
        brain,
    );
    let mut play = draft.actor('b', "team: ours").actor('e', "team: theirs").start();
    assert_eq!(play.turns(1).log(), ["(1, -1)"]);
}

/// `r` makes for the right end of a corridor, and `l` for the left.
fn corridor(map: &str) -> Draft {
    let to = |x: usize| plan(&format!("behave.guard {{ post = function() return pos({x}, 0) end }}"));
    let draft = Draft::new(map).actor('i', "glyph: i, team: ours");
    draft.thinker('r', "team: ours", &to(map.len() - 1)).thinker('l', "team: ours", &to(0))
}

#[test]
fn allies_that_meet_in_a_corridor_get_past_each_other() {
    for order in ["id", "shuffled", "together"] {
        for (map, expected) in [
            ("r......l", "l......r"),
            ("r.....l", "l.....r"),
            ("rl", "lr"),
            ("rrr..lll", "lll..rrr"),
            ("r..i...", "..i...r"),
        ] {
            let mut play = corridor(map).game(&format!("order: {order}")).start();
            assert_eq!(play.turns(30).map(), expected, "{order}");
        }
    }
}

#[test]
fn allies_with_one_errand_queue_and_say_why() {
    let mut play = scene("aaa.e", "behave.attack(), behave.chase()").start();
    play.turns(20);
    assert_eq!([1, 2, 3].map(|id| play.pos(id).0), [1, 2, 3]);
    assert!(play.decisions.iter().all(|decision| decision.action.name.bare() != "swap"));
    assert_has(&play.decisions_of(1).last().unwrap().notes.concat(), &["held up by"]);
}

#[test]
fn only_an_ally_one_step_away_is_swapped_with() {
    for (map, why) in [("ae", "only an ally"), ("a.i", "too far")] {
        let draft = scene(map, "{ 'swap', run = function(me) return act.swap(me:nearest()) end }");
        let mut play = draft.actor('i', "team: ours").start();
        assert_has(play.turns(1).decisions[0].refusal.as_deref().unwrap(), &[why]);
    }
    let past_a_corner = scene("a# .i", "{ 'swap', run = function(me) return act.swap(me:nearest()) end }");
    assert_eq!(past_a_corner.actor('i', "team: ours").start().turns(1).pos(1), (1, 1));
}

#[test]
fn with_a_score_every_behaviour_is_an_option_of_a_utility() {
    let brain = "local options = {}
        local needs = { patrol = { points = { pos(0, 0), pos(9, 6) } }, flank = { route = { avoid = { pos(1, 1) } } },
          desire = { wants = { { 'enemy', weight = -1 }, { 'water' } } },
          forage = { food = 'water', beside = true, action = function() return act.wait() end } }
        for name, behaviour in pairs(require('lib/behave')) do
          local settings = needs[name] or {}
          settings.score = function() return math.random() end
          options[#options + 1] = behaviour(settings)
        end
        return ai.utility(options)";
    let map = "a...#....a ....#..... ....'..~.. ....#..... ##'####'## .......... a...e.....";
    let draft = Draft::new(map).thinker('a', "team: ours", brain);
    let roamer = "return function(me) return me:wander() end";
    let mut play = draft.thinker('e', "team: theirs, stats: { hp: 999 }", roamer).start();
    let chosen =
        BTreeSet::from_iter(play.turns(400).decisions.iter().flat_map(|it| &it.chose).map(|it| it.as_str()));
    assert_eq!(chosen.len(), 15, "{chosen:?}");
}

#[test]
fn a_behaviour_is_traced_to_the_brains_own_line() {
    let mut play =
        scene("a.", "\nbehave.call_for_help(),\nbehave.chase { 'hunt' },\nbehave.wander()").start();
    let places = play.turns(1).decisions[0].options.iter().map(|it| (&*it.place.file.path, it.place.line));
    assert_eq!(Vec::from_iter(places), [3, 4, 5].map(|line| ("scripts/brains/a.lua", line)));
}

#[test]
fn a_wrong_setting_is_blamed_on_the_brain() {
    for (option, cause) in [
        ("behave.chase { pery = 'e' }", "no setting `pery`; it takes memory, prey"),
        ("behave.chase('e')", "takes a table"),
        ("behave.chase { memory = 'long' }", "is a number, not a string"),
        ("behave.chase { score = 1 }", "unknown key `score`"),
        ("behave.desire { wants = { { 'e', wieght = 2 } } }", "no `wieght`"),
        ("behave.desire { wants = { 'e' } }", "want 1 should be like"),
        ("behave.desire { wants = { { 'nonesuch' } } }", "nonesuch"),
        ("behave.patrol {}", "needs `points`"),
        ("behave.forage { food = 'water' }", "`action`"),
        ("behave.keep_distance { least = 4, most = 2 }", "less than"),
    ] {
        assert_has(&scene("a", option).build().err().expect(option).to_string(), &["brains/a.lua:2", cause]);
    }
}

#[test]
fn the_wolf_hunts_until_it_is_hurt() {
    let wolf = |hp| {
        let draft = Draft::new("...w..p").mark('w', &format!("{{ actor: wolf, stats: {{ hp: {hp} }} }}"));
        draft.actor('p', "tags: [player], stats: { hp: 9 }").start().turns(3).choices(1)
    };
    assert_eq!(wolf(3), ["chase", "chase", "bite"]);
    assert_eq!(wolf(2), ["flee", "flee", "flee"]);
}

/// `a` minds only the `c`. The `e` is of the same team as that, and nearer.
fn with_bystander(map: &str, behaviour: &str, more: &str) -> Draft {
    let is_wanted = "function(_, it) return type(it) ~= 'userdata' or it:is('c') end";
    scene(map, &format!("behave.{behaviour} {{ {} }}", more.replace("WANTED", is_wanted)))
        .actor('c', "team: theirs, tags: [food]")
        .actor('f', "tags: [food]")
}

#[test]
fn a_bystander_hides_nobody_from_a_behaviour() {
    let prefers = "score = function(_, it) return it:is('c') and 0.9 or 0.1 end";
    for (behaviour, more, column) in [
        ("flee", "", 5),
        ("keep_distance", "least = 5,", 5),
        ("follow", "leader = 'enemy',", 3),
        ("chase", "", 3),
        ("flank", "", 3),
    ] {
        let map = "c...a.e.....";
        let mut play = with_bystander(map, behaviour, &format!("{more} when = WANTED")).start();
        assert_eq!(play.turns(1).pos(2).0, column, "{behaviour}");
        let scored =
            plan(&format!("behave.{behaviour} {{ {more} {prefers} }}")).replace("ai.brp", "ai.utility");
        let mut play = with_bystander(map, behaviour, "").script("brains/a", &scored).start();
        assert_eq!(play.turns(1).pos(2).0, column, "{behaviour}, scored");
    }
    let call = "when = WANTED, action = function(_, it) print(it.name) return act.wait() end";
    assert_eq!(with_bystander("c...a.e", "call_for_help", call).start().turns(1).log(), ["c"]);
    let forage = "food = 'food', when = WANTED, action = act.wait";
    assert_eq!(with_bystander("c.....affff", "forage", forage).start().turns(1).pos(2), (5, 0));
}

#[test]
fn it_runs_on_from_a_threat_that_is_out_of_sight_while_a_bystander_is_not() {
    let draft = with_bystander("c.a........ ...e.......", "flee", "memory = 3, when = WANTED")
        .rule("on_turn_end = function(world) for _, c in ipairs(world:all('c')) do world:remove(c) end end");
    assert_eq!(draft.start().turns(6).pos(2).0, 6);
}

/// The hp of `e` after these lines of Lua. `|` is glass, and `a` carries a bow, arrows and a potion.
fn hp_after(map: &str, lines: &str) -> Fact {
    let kit =
        "for _, kind in ipairs { 'bow', 'arrows', 'healing_potion' } do w:give(a, w:spawn(kind, a.pos)) end";
    let mut play = Draft::new(map)
        .mark('|', "glass")
        .file("content/glass.yaml", "tiles: { glass: { glyph: '|', solid: true } }")
        .actor('a', "stats: { breath: 6, might: 5 }")
        .actor('e', "stats: { hp: 20, max_hp: 99 }")
        .rule(&format!("on_turn = function(w) local a, e = w:all('a')[1], w:all('e')[1] {kit} {lines} end"))
        .start();
    play.turns(1).stat(2, "hp")
}

#[test]
fn missiles_stop_at_solid_tiles_and_sealed_diagonals_but_cross_water() {
    for lines in [
        "w:perform(a, act.shoot(e))",
        "w:perform(a, act.throw(a:items('healing_potion')[1], e.pos))",
        "w:perform(a, act.wind_up(e.pos)) w:perform(a, act.unleash())",
    ] {
        for (map, reaches) in [
            ("a.|e ....", false),
            ("a.~e ....", true),
            ("a... ..#. .#e.", false),
            ("a... ..#. ..e.", true),
            ("a#. ..e", true),
            ("a.. .#e", true),
        ] {
            assert_eq!(hp_after(map, lines) != Fact::Number(20.0), reaches, "{lines} in {map}");
        }
    }
}

#[test]
fn a_ranged_attacker_knows_what_glass_stops() {
    let options = "behave.attack { range = 5, action = function() print('zap') return act.wait() end }";
    let glass = "tiles: { glass: { glyph: '|', solid: true } }";
    for (map, shots) in [("a.|e", 0), ("a.~e", 1)] {
        let draft = scene(map, options).mark('|', "glass").file("content/glass.yaml", glass);
        assert_eq!(draft.start().turns(1).log().len(), shots, "{map}");
    }
}

#[test]
fn a_blow_passes_one_corner_but_not_two() {
    for (map, hp) in [("a# .e", 98.0), ("a# #e", 99.0)] {
        for options in [
            "behave.attack()",
            "behave.attack { range = 2 }",
            "{ 'hit', run = function(me) return act.melee(me:nearest()) end }",
        ] {
            assert_eq!(
                scene(map, options).start().turns(1).stat(2, "hp"),
                Fact::Number(hp),
                "{options} in {map}"
            );
        }
    }
}

#[test]
fn a_truce_in_plain_sight_ends_a_chase_a_search_and_a_flight() {
    for options in ["behave.chase(), behave.search()", "behave.flee()", "behave.escape()"] {
        let draft = scene("........a...e...", &format!("{options}, {{ 'peace', run = act.wait }}")).rule(
            "on_turn = function(world)
              if world.turn == 2 then world:set_relation('ours', 'theirs', 'ally') end
              if world.turn == 4 then world:remove(world:all('e')[1]) end
            end",
        );
        let choices = draft.start().turns(6).choices(1);
        assert_ne!(choices[0], "peace");
        assert_eq!(choices[1..], ["peace"; 5], "{options}");
    }
}
