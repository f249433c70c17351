//! What actors know of the level, how widely they see, and how they regard one another.

use rand::RngExt;
use wyrmind::session::Session;

use crate::support::{Draft, Play, assert_has, problems};

/// The values of an expression, as the brain of `a` prints them in each turn.
fn printing(map: &str, fields: &str, values: &str) -> Draft {
    Draft::new(map).thinker('a', fields, &format!("return function(me) print({values}) end"))
}

/// The same game after a save.
pub fn resumed(play: &Play, draft: &Draft) -> Play {
    let folder = draft.on_disk();
    let (path, mut registry) = (folder.path().join("a.save"), wyrmind::pack::PackRegistry::bundled());
    registry.add(folder.path()).unwrap();
    play.session.save(&path).unwrap();
    Play { session: Session::load(&path, &registry).unwrap(), decisions: vec![] }
}

const HOOK: &str = "a'.. #.#. #...";

#[test]
fn one_who_knows_what_it_has_seen_has_no_path_or_tile_beyond_that() {
    let values = "me:path(pos(3, 0)) ~= nil, me:path(pos(3, 2)) ~= nil, me:path(pos(3, 2), { unseen = 1 }) ~= nil,
        me:tile_is(pos(3, 2), 'floor'), me:has_seen(pos(3, 0)), me:has_seen(pos(3, 2)), me:tile_is(pos(9, 9), 'solid')";
    assert_eq!(
        printing(HOOK, "knows: seen", values).start().turns(1).log(),
        ["true false true false true false true"]
    );
    let revealed = printing(HOOK, "knows: seen", values)
        .rule("on_start = function(world) world:reveal(world:all()[1]) end");
    assert_eq!(revealed.start().turns(1).log(), ["true true true true true true true"]);
    assert_has(
        &printing(HOOK, "", "me:has_seen(me.pos)").start().errors_in(1),
        &["a.lua:1", "`knows: seen`"],
    );
    let distances =
        printing(HOOK, "knows: seen", "me:distances({ me })[pos(3, 0)], me:distances({ me })[pos(3, 2)]");
    assert_eq!(distances.start().turns(1).log(), ["3 inf"]);
}

#[test]
fn it_plans_through_a_way_that_was_shut_out_of_its_sight_until_it_sees_that() {
    let brain = "return function(me)
        print(#(me:path(pos(8, 0)) or {}), me:tile_is(pos(6, 0), 'wall'))
        return me.turn > 1 and me:step_toward(pos(8, 0)) or nil
    end";
    let rule =
        "on_start = function(world) world:reveal(world:all()[1]) world:set_tile(pos(6, 0), 'wall') end";
    let draft =
        Draft::new("a........ ###.####. ###......").thinker('a', "knows: seen, sight: 2", brain).rule(rule);
    let mut play = draft.start();
    assert_eq!(play.turns(3).log(), ["8 false", "8 false", "7 false"]);
    let mut play = resumed(&play, &draft);
    assert_eq!(play.turns(3).log()[3..], ["6 false", "5 false", "10 true"]);
    assert_eq!(play.turns(10).pos(1), (8, 0));
}

#[test]
fn what_it_plans_depends_on_nothing_that_it_has_not_seen_nor_on_any_cache() {
    let brain = "return function(me)
        local to = pos(math.random(0, 11), math.random(0, 5))
        for _, options in { {}, { unseen = 2 }, { costs = { wall = 5 } } } do
            local path = me:path(to, options)
            print(path and #path, path and path[1], me:distances({ to }, options)[me.pos], me:step_away(to, options))
        end
        return me:explore() or me:wander()
    end";
    for seed in 0..12 {
        let mut stream = wyrmind::random::stream(seed, "knowledge");
        let mut row = |_| String::from_iter((0..12).map(|_| if stream.random_bool(0.2) { '#' } else { '.' }));
        let map = format!("a{}", &Vec::from_iter((0..6).map(&mut row)).join(" ")[1..]);
        // It is all changed back before the actor can see it.
        let meddling = "on_turn = function(world)
                local me = world:all()[1]
                for cell, tile in pairs(world.vars) do world:set_tile(cell, tile) world.vars[cell] = nil end
                for _ = 1, 20 do
                    local cell = world:random_cell()
                    if me:distance(cell) > 4 and not world.vars[cell] then
                        world.vars[cell] = world:tile(cell)
                        world:set_tile(cell, world:tile_is(cell, 'solid') and 'floor' or 'wall')
                    end
                end
            end";
        let plain = Draft::new(&map).thinker('a', "knows: seen, sight: 2, fov: 200", brain);
        let meddled = plain.clone().rule(meddling);
        let (mut honest, mut tricked) = (plain.seeded(seed), meddled.seeded(seed));
        for _ in 0..3 {
            tricked = resumed(tricked.turns(8), &meddled);
        }
        assert_eq!(honest.turns(24).log(), tricked.log(), "{map}");
    }
}

#[test]
fn its_steps_do_not_go_round_a_blocker_that_it_cannot_see() {
    let step = |map| {
        let draft = printing(map, "knows: seen, sight: 1", "me:step_toward(pos(6, 1))").actor('b', "");
        draft.rule("on_start = function(world) world:reveal(world:all('a')[1]) end").start().turns(1).log()
    };
    assert_eq!(step("...b... a#####. ......."), step("....... a#####. ...b..."));
}

#[test]
fn a_cone_narrows_every_sense_and_turns_with_facing() {
    let brain = "return function(me)
        print(me:count('b'), #me:see(), me:nearest('b'), me:can_see(pos(2, 3)), #me:at(pos(2, 4)), #me:at(me.pos), #me:cells('water'))
        return act.face(pos(0, 1))
    end";
    for sight in ["8", "all"] {
        let draft = Draft::new("b.~.b b.... .ba.. ..... ..b..").actor('b', "").thinker(
            'a',
            &format!("fov: 90, sight: {sight}"),
            brain,
        );
        assert_eq!(draft.start().turns(2).log(), ["2 2 b 1 false 0 1 1", "1 1 b 6 true 1 1 0"]);
    }
    assert_has(&problems(&[("content/a.yaml", "actors: { a: { fov: 0 } }")]), &["a.yaml:1", "1 to 360"]);
}

#[test]
fn a_brain_knows_the_levels_size() {
    assert_eq!(printing("a.. ...", "", "me:level_size()").start().turns(1).log(), ["3 2"]);
}

/// What `a` (id 1) makes of `b` (2 and 3), a teammate `c` (4) and the teamless `d` (5).
fn regard(game: &str, lua: &str) -> Draft {
    let brain = "local function ids(things) local all = '' for _, it in things do all ..= it.id end return all end
        return function(me) print(ids(me:see('enemy')), ids(me:see('ally')), me:count('enemy'), me:nearest('enemy')) end";
    let actors = Draft::new("abbcd").actor('b', "team: them").actor('c', "team: us").actor('d', "");
    let rule = format!("on_start = function(world) local a, b, _, c, d = unpack(world:all()) {lua} end");
    let draft = actors.thinker('a', "team: us", brain).rule(&rule);
    if game.is_empty() { draft } else { draft.game(game) }
}

#[test]
fn the_most_particular_relation_wins_and_each_is_one_way() {
    let peace = "relations: { us: { them: neutral } }";
    for (game, lua, expected) in [
        ("", "", "23 4 2 b 2"),
        (peace, "", " 4 0 nil"),
        ("relations: { them: { us: ally } }", "world:set_relation(b, a, 'ally')", "23 4 2 b 2"),
        (peace, "world:set_relation('us', 'them', 'ally')", " 234 0 nil"),
        (peace, "world:set_relation('us', 'them', 'ally') world:set_relation('us', 'them', nil)", " 4 0 nil"),
        (peace, "world:set_relation('us', b, 'enemy')", "2 4 1 b 2"),
        ("", "world:set_relation('us', b, 'enemy') world:set_relation(a, 'them', 'ally')", " 234 0 nil"),
        ("", "world:set_relation(a, 'them', 'ally') world:set_relation(a, b, 'neutral')", " 34 0 nil"),
        ("", "world:set_relation(a, d, 'enemy') world:set_relation('us', 'us', 'enemy')", "2345  4 b 2"),
    ] {
        let draft = regard(game, lua);
        assert_eq!(resumed(&draft.start(), &draft).turns(1).log(), [expected], "{game} {lua}");
    }
}

#[test]
fn rules_follow_relations_and_those_of_the_gone_are_forgotten() {
    let lua = "world:set_relation(d, a, 'enemy') print(d:relation(a), a:relation(d), a:relation(a), #d:see('enemy'))";
    assert_eq!(regard("", lua).start().log(), ["enemy neutral ally 1"]);
    let hash = |lua: &str| regard("", &format!("{lua} world:remove(d)")).start().turns(1).hash();
    assert_eq!(hash("world:set_relation(d, a, 'enemy') world:set_relation('us', d, 'ally')"), hash(""));
    assert_ne!(hash("world:set_relation(b, a, 'ally')"), hash(""));
    assert_has(
        &regard("", "world:set_relation(a, b, 'allied')").start().errors_in(0),
        &["game.lua:1", "ally"],
    );
}

#[test]
fn check_warns_of_a_relation_with_a_team_that_nobody_is_in() {
    let check = |relations: &str, lua: &str| {
        let draft =
            Draft::new("abc").actor('a', "team: deer").actor('b', "").mark('c', "{ actor: b, team: hares }");
        let draft = draft
            .game(&format!("relations: {{ {relations} }}"))
            .rule(&format!("on_start = function(world) {lua} end"));
        let ran = crate::support::wyrmind(draft.on_disk(), "check .");
        ran.out + &ran.err
    };
    assert_has(&check("deer: { hars: ally }", ""), &["names the team `hars`", "did you mean `hares`"]);
    assert_has(&check("elk: { deer: ally }", ""), &["names the team `elk`"]);
    assert_has(&check("", "world:set_relation('deer', 'b', 'ally')"), &["`b` is a kind"]);
    let joins = "world:all('b')[1].team = 'b' world:set_relation('deer', 'b', 'ally')";
    assert_has(&check("deer: { hares: ally, b: ally }", joins), &[" 0 warnings"]);
}
