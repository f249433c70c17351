//! Mistakes that Lua or YAML would let pass in silence.

use crate::support::{Draft, MANIFEST, Ran, assert_has, folder, wyrmind};

const ROAM: &str = r#"return ai.brp { { "roam", run = function(me) return me:wander() end } }"#;
const TALLY: &str = r#"on_turn = function(world)
  world:record("stored", world.params.egg_cost)
  world:all("a")[1]:remember("nests", 1)
  if world.turn == 99 then world:finish("famine") end
end"#;

fn colony(brain: &str) -> Draft {
    Draft::new("a...").thinker('a', "", brain).game("params: { egg_cost: 1 }").rule(TALLY)
}

fn check(draft: &Draft) -> Ran {
    wyrmind(draft.on_disk(), "check")
}

fn scenario(fields: &str) -> Draft {
    colony(ROAM).file("tests/a.yaml", &format!("trial: {{ game: game, {fields} }}"))
}

#[test]
fn a_global_that_nothing_defines_is_warned_of_where_it_is_read() {
    let brain = r#"local function tired() end
shared = { later = 1 }
return ai.brp {
  { "rest", when = tierd, run = function() return shared and act.wait() end },
  { "roam", run = function(me) return later(me) end },
}"#;
    let ran = check(&colony(brain));
    assert_has(
        &ran.err,
        &["`tierd` is not defined", "a.lua:4", "did you mean `tired`?", "`later` is not", "a.lua:5"],
    );
    assert_has(&ran.out, &["0 errors, 2 warnings"]);
}

#[test]
fn a_tag_given_to_a_behaviour_is_checked_at_the_brains_own_line() {
    for option in [
        "attack { prey = 'wolff' }",
        "chase { prey = 'wolff' }",
        "search { prey = 'wolff' }",
        "flank { prey = 'wolff' }",
        "flee { from = 'wolff' }",
        "keep_distance { from = 'wolff' }",
        "guard { against = 'wolff' }",
        "follow { leader = 'wolff' }",
        "call_for_help { about = 'wolff' }",
        "forage { food = 'wolff', action = act.wait }",
    ] {
        let brain = format!("local behave = require('lib/behave')\nreturn ai.brp {{\n  behave.{option},\n}}");
        let problems = colony(&brain).build().err().expect(option).to_string();
        assert_has(&problems, &["a.lua:3", "did you mean `wolf`?"]);
    }
    let uncalled = colony("return ai.brp { require('lib/behave').wander }").build().err().unwrap();
    assert_has(&uncalled.to_string(), &["call a behaviour"]);
}

#[test]
fn check_warns_of_a_name_that_can_never_be_found() {
    let reading = |lua| colony(&format!("return function(me) local _ = {lua} end"));
    let never = |claim| scenario(&format!("expect: [{{ {claim}, when: never }}]"));
    for (draft, warning) in [
        (reading("me:nearest('water')"), "only tiles have the tag `water`"),
        (reading("me:cells('wolf')"), "only actors and items have the tag `wolf`"),
        (colony(ROAM).actor('b', "stats: { atack: 4 }"), "did you mean `attack`?"),
        (
            colony(ROAM).file("content/a.yaml", "patches: { dungeon: { set: { params.hpp: 9 } } }"),
            "did you mean `hp`?",
        ),
        (colony(ROAM).game("hud: [stord]"), "did you mean `stored`?"),
        (never("metrics: { stord: 1 }"), "did you mean `stored`?"),
        (never("remembers: shared.nestss"), "did you mean `nests`?"),
        (never("outcome: famin"), "did you mean `famine`?"),
        (scenario("params: { eggs: 2 }, expect: [{ actor: a }]"), "its game has no param `eggs`"),
    ] {
        let ran = check(&draft);
        assert_has(&format!("{}{}", ran.err, ran.out), &[warning, "0 errors, 1 warning"]);
    }
    let sound =
        never("metrics: { stored: 2, made_up_in_play: 1 }, remembers: nests, outcome: famine, chose: roam");
    assert_has(&check(&sound.game("hud: [stored, hp]")).out, &["0 errors, 0 warnings"]);
}

#[test]
fn a_claim_that_could_not_fail_is_an_error() {
    for (claim, error) in [
        ("chose: raom, when: never", "did you mean `roam`?"),
        ("lua: \"world:count('wolf')\"", "even 0 is true"),
        ("lua: \"world:all('wolf')\"", "even an empty list is true"),
    ] {
        let desk = scenario(&format!("expect: [{{ {claim} }}]")).on_disk();
        assert_has(&wyrmind(&desk, "test").exits(1).err, &[error, "a.yaml:1"]);
    }
}

#[test]
fn set_reaches_scenarios_and_is_refused_for_a_recording() {
    let desk = scenario("expect: [{ metrics: { stored: 1 } }]").on_disk();
    wyrmind(&desk, "test --set egg_cost=1").exits(0);
    assert_has(&wyrmind(&desk, "test --set egg_cost=2").exits(1).err, &["stored is 2"]);
    assert_has(&wyrmind(&desk, "test --set eggcost=2").exits(2).err, &["did you mean `egg_cost`?"]);
    wyrmind(&desk, "run game --turns 2 --record a.rec").exits(0);
    for args in ["replay a.rec --set egg_cost=2", "why a.rec --actor 1 --turn 1 --seed 2"] {
        assert_has(&wyrmind(&desk, args).exits(2).err, &["its own seed and params"]);
    }
}

#[test]
fn check_passes_a_scripts_own_variables_and_an_optional_packs_names() {
    for lua in [
        "for _, act in ipairs {} do print(act.title) end",
        "for _, me in ipairs {} do print(me.score) end",
        "local _, world = 1, {} print(world.size)",
        "return function(act) return act.title end",
    ] {
        assert_has(&check(&colony(ROAM).script("lib/story", lua)).out, &["0 errors, 0 warnings"]);
    }
    let thief = colony("local a, b = 1, 2 return function(me) return me.turn < 0 and act.steal(a, b) end");
    assert_has(&check(&thief).out, &["1 error"]);
    let ran = check(&thief.file("pack.yaml", &format!("{MANIFEST}optional: {{ thieves: '*' }}")));
    assert_has(&ran.exits(0).err, &["without `thieves`, unknown action `steal`"]);
}

#[test]
fn the_dungeon_can_begin_on_another_packs_level_and_says_when_its_list_disagrees() {
    let content = "levels: { grotto: { extends: cave } }
patches: { dungeon: { set: { start: grotto, params.levels: [grotto, lair] } } }";
    let desk = folder(&[("content/a.yaml", content)]);
    let has_way_out = |flags| {
        let run = wyrmind(&desk, &format!("run dungeon --turns 1 --json {flags}")).exits(0).json();
        (run["map"].to_string().contains('<'), !run["messages"].to_string().contains("no way out"))
    };
    assert_eq!([has_way_out(""), has_way_out("--set levels=[demo:grotto,lair]")], [(true, true); 2]);
    assert_eq!(has_way_out("--set levels=[cave,lair]"), (false, false));
}

#[test]
fn what_a_command_would_pass_over_is_said() {
    let desk = folder(&[(".luarc.json", "{}"), ("scripts/brains/hunter.lua", "return function() end")]);
    assert_has(&wyrmind(&desk, "editor").exits(0).out, &[".luarc.json exists already", ".wyrmind/lua"]);
    assert_has(&wyrmind(&desk, "list --set hp=1").exits(2).err, &["does not take --set"]);
    assert_has(&wyrmind(&desk, "explain dungeon --set hp=1").exits(2).err, &["`hp` looks like a param"]);
    assert_has(&wyrmind(&desk, "map cave --svg a.PNG").exits(2).err, &["end the name in .svg"]);
    let ran = wyrmind(&desk, "run tanks --turns 1 --side red=hunter");
    assert_has(&ran.exits(0).err, &["`tanks:hunter` is the one that plays", "`demo:hunter`"]);
}

#[test]
fn a_file_that_cannot_be_parsed_hides_no_missing_script() {
    let draft =
        Draft::new("a").actor('a', "brain: nope, rules: [nada], costs: { zilch: 5 }, passes: [maybe]");
    let ran = check(&draft.file("content/broken.yaml", "tags: [maybe"));
    assert_has(
        &ran.err,
        &["broken.yaml", "unknown brain `nope`", "unknown rule `nada`", "unknown action `zilch`"],
    );
    assert_has(&ran.out, &["4 errors"]);
}
