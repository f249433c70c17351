//! What scripts can ask and do: memory, senses, paths and the world.

use crate::support::{Draft, assert_has};

/// What the brain of `a` prints in its first decision.
#[track_caller]
fn thought(draft: Draft, fields: &str, body: &str) -> String {
    draft.thinker('a', fields, &format!("return function(me) {body} end")).start().turns(1).log().join("; ")
}

#[track_caller]
fn ruled(draft: Draft, body: &str) -> String {
    draft.rule(&format!("on_start = function(world) {body} end")).start().turns(0).log().join("; ")
}

#[test]
fn ttls_combine_as_published() {
    let body = "for _, how in ipairs { 'replace', 'keep', 'add', 'min', 'max' } do
        me:remember(how, 'x', 2) me:remember(how, 'x', 3, how) print(me:ttl(how, 'x')) end";
    assert_eq!(thought(Draft::new("a"), "", body), "3; 2; 5; 2; 3");
}

#[test]
fn a_fact_ages_whether_or_not_its_owner_acts() {
    let rule = "on_turn = function(world) local a = world:all()[1]
        if world.turn == 1 then a:remember('m', 1, 3) a.shared:remember('m', 1, 2) end print(a:ttl('m', 1), a.shared:ttl('m', 1)) end";
    let mut play = Draft::new("a").actor('a', "speed: 0, team: t").rule(rule).start();
    assert_eq!(play.turns(4).log(), ["3 2", "2 1", "1 nil", "nil nil"]);
}

#[test]
fn facts_compare_by_content_and_come_back_newest_first() {
    let body = "me:remember('m', { at = pos(0, 1), 2 }) me:remember('m', 'b') me:remember('m', { 2, at = -pos(0, -1) })
        print(me:recall('m'), me:remembers('m', 'b'), me:remembers('m', 'c')) me:forget('m', 'b') print(#me:recall('m')) me:forget('m') print(me:recall('m'))";
    assert_eq!(thought(Draft::new("a"), "", body), "{{1 = 2, at = (0, 1)}, b} true false; 1; {}");
}

#[test]
fn a_large_bucket_behaves_as_a_plain_list_would() {
    let rule = "on_turn = function(world)
        local a, model = world:all()[1], {}
        for _, entry in ipairs(world.vars.model or {}) do if entry[2] > world.turn then table.insert(model, entry) end end
        for _ = 1, world.turn % 40 < 20 and 30 or 1 do
            local fact, ttl = math.random(120), math.random(0, 12)
            for i, entry in ipairs(model) do if entry[1] == fact then table.remove(model, i) break end end
            if ttl > 0 then table.insert(model, 1, { fact, world.turn + ttl }) end
            if ttl > 0 then a:remember('m', fact, ttl) else a:forget('m', fact) end
        end
        local facts = a:recall('m')
        assert(#facts == #model)
        for i, entry in ipairs(model) do assert(facts[i] == entry[1] and a:ttl('m', entry[1]) == entry[2] - world.turn) end
        world.vars.model = model
        print(#facts)
    end";
    let sizes: Vec<u32> = Draft::new("a")
        .actor('a', "")
        .rule(rule)
        .start()
        .turns(90)
        .log()
        .iter()
        .map(|n| n.parse().unwrap())
        .collect();
    assert!(sizes.iter().any(|&size| size > 60) && sizes[10..].iter().any(|&size| size < 12), "{sizes:?}");
}

#[test]
fn senses_stop_at_walls_and_list_the_nearest_first() {
    let draft =
        Draft::new("b..a.b#b ...c....").actor('b', "team: them, stats: { hp: 2 }").actor('c', "team: us");
    let body = "print(me:see(), me:see('enemy'), me:nearest('ally').id, me:count('b', 2), me:count(nil, 1))";
    assert_eq!(thought(draft.clone(), "team: us", body), "{#5, #3, #1} {#3, #1} 5 1 1");
    assert_eq!(thought(draft, "sight: all", "print(me:see('b'))"), "{#3, #1, #4}");
}

#[test]
fn sight_covers_the_published_disc() {
    let field = ["......."; 3].join(" ");
    let draft = Draft::new(&format!("{field} ...a... {field}"));
    assert_eq!(
        thought(
            draft,
            "sight: 2",
            "print(#me:cells('floor'), me:can_see(me.pos + pos(2, 1)), me:can_see(me.pos + pos(2, 2)))"
        ),
        "21 true false"
    );
}

#[test]
fn what_a_brain_does_not_sense_has_no_place_stats_or_path() {
    let draft = Draft::new("a#b ...")
        .actor('b', "stats: { hp: 2 }")
        .rule("on_start = function(world) world:all('a')[1]:remember('m', world:all('b')[1]) end");
    let body = "local b = me:recall('m')[1] print(b.exists, b.pos, b.hp, me:distance(b), me:distance(nil), me:path(b), me:step_toward(b))";
    assert_eq!(thought(draft, "", body), "true nil nil inf inf nil nil");
}

#[test]
fn paths_weigh_tile_costs_and_options() {
    let draft = Draft::new("amm. .... .#+# ....")
        .mark('m', "mud")
        .file("content/mud.yaml", "tiles: { mud: { cost: 5 } }");
    let path = |query: &str| thought(draft.clone(), "", &format!("print(me:path({query}))"));
    assert_eq!(path("pos(3, 0)"), "{(1, 1), (2, 1), (3, 0)}");
    assert_eq!(path("pos(3, 0), { costs = { mud = 1 } }"), "{(1, 0), (2, 0), (3, 0)}");
    assert_eq!(path("pos(2, 3), { avoid = { pos(0, 2) } }"), "nil");
    assert_eq!(
        path("pos(2, 3), { avoid = { pos(0, 2) }, costs = { closed_door = 1 } }"),
        "{(1, 1), (2, 1), (2, 2), (2, 3)}"
    );
    assert_eq!(
        thought(Draft::new("a~."), "passes: [water]", "print(me:path(pos(2, 0)), me:path(me.pos))"),
        "{(1, 0), (2, 0)} {}"
    );
}

#[test]
fn a_step_goes_round_a_blocker_in_both_kinds_of_movement() {
    for movement in [4, 8] {
        let draft = Draft::new("..... ab... .....").actor('b', "").game(&format!("movement: {movement}"));
        assert_eq!(
            draft
                .thinker('a', "", "return function(me) return me:step_toward(pos(4, 1)) end")
                .start()
                .turns(6)
                .pos(1),
            (4, 1)
        );
    }
}

#[test]
fn exploring_sees_every_cell_and_then_ends() {
    let draft = Draft::new("a.#.... ..#.##. ....#..").thinker(
        'a',
        "sight: 1",
        "return function(me) return me:explore() or print('done') end",
    );
    let mut play = draft.start();
    assert!(play.turns(30).decisions.iter().any(|decision| decision.pos.x == 6));
    assert_eq!(play.log().last().map(String::as_str), Some("done"));
}

#[test]
fn writes_override_the_definition_and_nil_restores_it() {
    let body = "local a = world:all()[1] a.hp, a.speed, a.glyph, a.color, a.sight, a.team = 9, 50, 'Z', 'red', 'all', 'x'
        print(a.hp, a.speed, a.glyph, a.color, a.sight, a.team)
        a.hp, a.speed, a.glyph, a.color, a.sight, a.team = nil print(a.hp, a.speed, a.glyph, a.color, a.sight, a.team)";
    assert_eq!(
        ruled(Draft::new("a").actor('a', "stats: { hp: 3 }"), body),
        "9 50 Z red all x; 3 100 a white 8 nil"
    );
}

#[test]
fn a_table_in_vars_can_be_changed_in_place() {
    let rule = "on_start = function(world) world.vars.log = { n = 0 } end,
        on_turn = function(world) table.insert(world.vars.log, world.turn) world.vars.log.n += 1 for key, value in pairs(world.vars) do print(key, value) end end";
    assert_eq!(Draft::new(".").rule(rule).start().turns(2).log()[1], "log {1 = 1, 2 = 2, n = 2}");
}

#[test]
fn a_table_that_has_been_stored_can_still_be_changed() {
    let rule = "on_turn = function(world)
        local q, t = world.vars.q or {}, { 1 }
        world.vars.q, world.vars.t = q, t
        q[#q + 1], t[1] = world.turn, 2
    end, on_turn_end = function(world) print(world.vars.q, world.vars.t) end";
    assert_eq!(Draft::new(".").rule(rule).start().turns(2).log(), ["{1} {2}", "{1, 2} {2}"]);
    let meddler =
        Draft::new("a").thinker('a', "stats: { q: [1] }", "return function(me) table.insert(me.q, 2) end");
    assert_has(&meddler.start().errors_in(1), &["a.lua:1", "frozen"]);
}

#[test]
fn spawning_and_placing_respect_walls_and_blockers() {
    let body = "local a = world:all()[1] print(world:spawn('a', pos(0, 0))) print(world:place(a, pos(1, 0)))
        print(world:spawn('a', world:random_free_cell(), { hp = 7 }).hp, world:random_free_cell())";
    let said = ruled(Draft::new("a#.").actor('a', "stats: { hp: 1 }"), body);
    assert_eq!(said, "nil the a is in the way; false the wall is in the way; 7 nil");
}

#[test]
fn positions_are_values() {
    let body = "local seen = { [pos(1, 2)] = true } print(seen[pos(0, 1) * 2 + pos(1, 0)], 'at ' .. pos(3, 4) - pos(1, 1), -pos(0, 1), pos(1, 0) < pos(0, 1))";
    assert_eq!(ruled(Draft::new("."), body), "true at (2, 3) (0, -1) true");
}

#[test]
fn mistakes_name_their_line_cause_and_fix() {
    let cases = [
        ("return me.wanderlst", "did you mean `wanderlust`?"),
        ("me:see('wolff')", "did you mean `wolf`?"),
        ("me:step_towards(me.pos)", "did you mean `step_toward`?"),
        ("me.recall('m')", "call it with a colon"),
        ("me.hp = 1", "a brain cannot write `hp`"),
        ("me:nearest():recall('m')", "only on `me`"),
        ("me:distance(pos(0.5, 0))", "fractional"),
        ("me:remember('m', function() end)", "expected a fact"),
        ("me:remember('m', act.wait())", "expected a fact, got an action"),
        ("me:remember('m', 1, 2, 'sum')", "unknown way to combine"),
        ("return act.wiat()", "did you mean `wait`?"),
        ("return act.wait", "call it"),
        ("me:count('wolves')", "it is a team"),
        ("return me.shared", "give it a `team:`"),
        ("return world:all()", "a brain has only `me`"),
        ("return require('lib/curve')", "only while a module loads"),
    ];
    for (mistake, wanted) in cases {
        let brain = format!("local unused = 1\nreturn function(me) {mistake} end");
        let errors = Draft::new("ab").actor('b', "").thinker('a', "", &brain).start().errors_in(2);
        assert_has(&errors, &["scripts/brains/a.lua:2: ", wanted]);
    }
}

/// Every method and field, with arguments of every wrong kind. Nothing may panic or break the world.
#[test]
fn no_argument_can_break_the_world() {
    let stubs = {
        let loaded = Draft::new(".").build().unwrap();
        wyrmind::script::stubs(&loaded.defs, &loaded.defs.packs[0])
    };
    let methods = stubs
        .lines()
        .filter_map(|line| Some(line.strip_prefix("function ")?.split_once(':')?.1.split_once('(')?.0));
    let fields = stubs
        .lines()
        .filter_map(|line| line.strip_prefix("---@field ")?.split(' ').next())
        .filter(|name| name.chars().all(char::is_alphabetic));
    let quoted = |names: Vec<&str>| {
        names
            .iter()
            .filter(|name| **name != "finish")
            .map(|name| format!("'{name}'"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let monkey = format!(
        "local METHODS, FIELDS = {{ {} }}, {{ 'hp', {} }}
        return function(world, me, things)
            local cycle = {{}} cycle[1] = cycle
            local values = {{ 0, -1, 1, 3, 0.5, 1e9, 1e308, -1e308, math.huge, 0 / 0, true, false, '', 'a', 'key', 'wall', 'water', 'floor', 'yard', 'yard#2',
                'enemy', 'hurt', 'add', 'all', 'red', '\\xff', ('x'):rep(300), {{}}, cycle, {{ hp = 1 }}, {{ avoid = {{ pos(1, 1) }} }}, {{ costs = {{ wall = 1 }} }},
                pos(0, 0), pos(1, 0), pos(2, 1), pos(3, 2), pos(-1, -1), pos(1e6, -1e6), pos(1e30, 0), pos(0.5, 0), pos(0, 0) / 0,
                print, act.wait(), act.move(pos(1, 0)), act.melee(me), me, world or me, world and world.vars or me }}
            local function pick(list) return list[math.random(#list + 1)] end
            local function any() return math.random(4) == 1 and pick(things) or pick(values) end
            local done = 0
            for _ = 1, 400 do
                local object = pick {{ me, world or me, world or me, pick(things) or me }} or me
                local ok
                if math.random(5) == 1 then
                    ok = pcall(function() local field = pick(FIELDS) local _ = object[field] object[field] = any() end)
                else
                    ok = pcall(function() object[pick(METHODS)](object, any(), any(), any()) end)
                end
                if ok then done += 1 end
            end
            print(done)
        end",
        quoted(methods.collect()),
        quoted(fields.collect()),
    );
    let rule = "local monkey = require('lib/monkey') return { on_turn = function(world)
        world:spawn('a', world:random_free_cell()) world:spawn('key', world:random_cell())
        local things = world:all() for _, old in ipairs(world.vars.old or {}) do table.insert(things, old) end
        monkey(world, world.player, things) world.vars.old = world:all() end }";
    let brain = "local monkey = require('lib/monkey') return function(me) monkey(nil, me, me:see()) return me:wander() end";
    let draft =
        Draft::new("@.a#. ..~.. a....").game("player: a, rules: [game]").thinker('a', "team: t", brain);
    let loaded = draft
        .script("lib/monkey", &monkey)
        .script("rules/game", rule)
        .file("content/key.yaml", "items: { key: {} }")
        .build()
        .unwrap();
    let mut accepted = 0;
    for seed in 1..=6 {
        let mut play = crate::support::Play::new(loaded.clone(), "demo:game", seed);
        for _ in 0..8 {
            play.errors_in(1);
            let resumed = loaded.resume(play.session.game.world().state.clone()).unwrap();
            assert_eq!(resumed.world().state.hash(), play.hash());
        }
        accepted += play.log().iter().filter_map(|line| line.parse::<u32>().ok()).sum::<u32>();
    }
    assert!(accepted > 1000, "only {accepted} calls got past their checks");
}
