//! What the tools tell someone whose pack loads, but does not do what they meant.

use std::fs::read_to_string;

use serde_json::json;
use wyrmind::Engine;

use crate::support::{Draft, assert_has, folder, write, wyrmind};

fn hero(map: &str) -> Draft {
    Draft::new(map).actor('p', "glyph: '@'").game("player: p")
}

fn checked(draft: &Draft) -> String {
    wyrmind(draft.on_disk(), "check").exits(0).err
}

#[test]
fn export_refuses_a_game_that_some_seeds_cannot_play() {
    let generator = "return function(map) assert(math.random() < 0.9, 'sunk') map:fill(pos(1, 1), pos(7, 7), 'floor') end";
    let levels = "levels: { isle: { size: [9, 9], generator: isle } }";
    let draft = hero("@.").script("generators/isle", generator).file("content/isle.yaml", levels);
    let pack = draft.on_disk();
    wyrmind(&pack, "check").exits(0);
    let refused = wyrmind(&pack, "export --exe out").exits(1).err;
    assert_has(&refused, &["such as seed ", "sunk", "isle.lua:1", "of 100 seeds"]);
    assert!(!pack.path().join("out").exists());
}

#[test]
fn keys_that_a_question_swallows_are_reported() {
    let asking = |question: &str| {
        let scenario = "walks: { game: game, keys: al, expect: [{ actor: player, at: [1, 0] }] }";
        let rule =
            format!("on_start = function(world) world:ask('q', {question}) end, on_q = function() end");
        hero("@.").rule(&rule).file("tests/a.yaml", scenario).on_disk()
    };
    let name = asking("{ title = 'Name?', pick = 'text' }");
    let unfinished = "the keys end inside the question `q` (Name?), which took \"al\"";
    assert_has(&wyrmind(&name, "test").exits(1).err, &[unfinished, "(Name?) took \"al\"", "is still open"]);
    assert_has(&wyrmind(&name, "run game --keys al").exits(0).err, &[unfinished]);

    let shop = asking("{ options = { { 'Buy', disabled = 'no gold' }, 'Leave' } }");
    assert_has(&wyrmind(&shop, "test").exits(1).err, &["`q` refused the keys \"al\": no gold"]);
    assert_eq!(wyrmind(&shop, "run game --keys bl").exits(0).err, "");
}

#[test]
fn an_action_that_returns_only_a_string_gets_a_warning() {
    let action = |text| checked(&hero("@").game("keys: { z: zap }").script("actions/zap", text));
    assert_has(&action("return { run = function()\nreturn 'too far' end }"), &["zap.lua:2", "return false"]);
    assert_has(&action("local function zap(_, me)\nreturn `{me}` end return { run = zap }"), &["zap.lua:2"]);
    let fine = "return { run = function() local function why() return 'no' end return false, why() end }";
    assert_eq!(action(fine), "");
}

#[test]
fn only_a_name_that_is_very_near_another_is_called_misspelt() {
    let emitting = |event| {
        checked(&hero("@").rule(&format!(
            "on_hurt = function() end, on_turn = function(world) world:emit(nil, '{event}') end"
        )))
    };
    assert_has(&emitting("hrut"), &["no rule has `on_hrut`", "did you mean `hurt`"]);
    assert_eq!(emitting("hurt") + &emitting("sunrise"), "");
    let stat = |name| {
        let draft = Draft::new("a").actor('a', &format!("stats: {{ side: 1, {name}: 1 }}"));
        checked(&draft.rule("on_spawn = function(_, it) print(it.side) end"))
    };
    assert_has(&stat("sied"), &["did you mean `side`"]);
    assert_eq!(stat("slime"), "");
}

#[test]
fn an_unknown_option_lists_those_of_the_tested_actor() {
    let brain = "return ai.brp { { 'doze', run = act.wait }, { 'stir', run = act.wait } }";
    for subject in ["a", "1"] {
        let scenario = format!("it: {{ game: game, expect: [{{ actor: {subject}, chose: somersault }}] }}");
        let pack = Draft::new("a").thinker('a', "", brain).file("tests/a.yaml", &scenario).on_disk();
        assert_has(&wyrmind(pack, "check").exits(1).err, &["expected `doze` or `stir`\n"]);
    }
}

#[test]
fn a_pack_that_sets_a_value_twice_gets_a_warning() {
    let patch =
        |n| format!("patches: {{ a: {{ set: {{ speed: {n} }} }}, brains/a: {{ set: {{ greed: {n} }} }} }}");
    let brain = "local GREED = ai.tunable('greed', 1) return function() print(GREED) end";
    let once = Draft::new("a").thinker('a', "", brain).file("content/x.yaml", &patch(2));
    assert_eq!(checked(&once), "");
    let warned = checked(&once.file("content/y.yaml", &patch(3)));
    assert_has(&warned, &["sets `speed` of `demo:a` twice", "sets `greed` of", "x.yaml:1", "y.yaml:1"]);
}

#[test]
fn tune_replaces_only_its_own_file() {
    let rule = "on_turn = function(world) world:record('score', world.params.rate) world:finish('over') end";
    let pack = Draft::new(".").game("params: { rate: 1 }").rule(rule).on_disk();
    let tune = |range| {
        let flags = "--metric score --most --runs 40 --check 10 -j1 -o content/tuned.yaml";
        wyrmind(&pack, &format!("tune game --set rate={range} {flags}"))
    };
    tune("1..2").exits(0);
    tune("3..4").exits(0);
    let path = pack.path().join("content/tuned.yaml");
    let written = read_to_string(&path).unwrap();
    assert_has(&written, &["params.rate: 4"]);
    write(&path, written + "actors: { mine: {} }\n");
    assert_has(&tune("5..6").exits(2).err, &["exists already"]);
}

#[test]
fn a_removed_actor_keeps_its_name_and_why_takes_a_kind() {
    let rule =
        "on_turn_end = function(world) if world.turn == 3 then world:remove(world:all('a')[1]) end end";
    let scenario = "lives: { game: game, turns: 6, expect: [{ actor: a, at: [9, 0] }] }";
    let draft =
        Draft::new("a.bb......").thinker('a', "name: magpie", "return function() return act.wait() end");
    let pack = draft.actor('b', "").rule(rule).file("tests/a.yaml", scenario).on_disk();
    let removal = "magpie 1 was removed in turn 3, and was last seen at (0, 0)";
    assert_has(&wyrmind(&pack, "test").exits(1).err, &[removal, "The last decision of magpie 1"]);

    wyrmind(&pack, "run game --turns 6 --record a.rec").exits(0);
    let why = |flags| wyrmind(&pack, &format!("why a.rec {flags}"));
    assert_has(&why("--actor 1 --turn 5").exits(0).err, &[removal]);
    assert_eq!(why("--actor magpie --turn 2").exits(0).out, why("--actor 1 --turn 2").exits(0).out);
    assert_has(&why("--actor b --turn 2").exits(2).err, &["give an id: `2` or `3`"]);
    assert_has(&why("--actor magpie --turn 5").exits(2).err, &["no `magpie` on the level in turn 5"]);
}

#[test]
fn the_dungeon_does_not_complain_of_a_scenarios_own_map() {
    let scenario = "quiet: { game: dungeon, map: '@.', turns: 1, expect: [{ message: nothing }] }";
    let failure = wyrmind(folder(&[("tests/a.yaml", scenario)]), "test").exits(1).err;
    assert!(failure.contains("With seed 1") && !failure.contains("no way out"), "{failure}");
}

#[test]
fn a_program_changes_params_reads_vars_and_cannot_rewind_out_of_history() {
    let rule = "on_turn = function(world) world.vars.rates = { world.params.rate } end";
    let pack = Draft::new(".").game("params: { rate: 1 }").rule(rule).on_disk();
    let mut game = Engine::default().with_pack(pack.path()).unwrap().start("game", 1, &[]).unwrap();
    game.advance().unwrap();
    let mut fork = game.fork();
    fork.set_params(&[("rate", "0.1234567891")]).unwrap();
    assert_has(&game.set_params(&[("rate", "2"), ("rat", "2")]).unwrap_err().to_string(), &["`rate`"]);
    game.advance().and_then(|()| fork.advance()).unwrap();
    assert_eq!([&game.vars()["rates"], &fork.vars()["rates"]], [&json!([1]), &json!([0.1234567891])]);
    for turn in [0, 3] {
        assert_has(&fork.rewind(turn).unwrap_err().to_string(), &["history has turns 1 to 2"]);
    }

    let unknown = |name: &str| Engine::default().start(name, 1, &[]).err().unwrap().to_string();
    assert_has(&unknown("wolf_shep"), &["did you mean `wolf_sheep`"]);
    assert_has(&unknown(pack.path().to_str().unwrap()), &["is not loaded", "with_pack"]);
}

#[test]
fn a_sweep_says_how_many_runs_a_mean_is_of() {
    let rule = "on_turn = function(world) world:record('score', world.params.rate) end";
    let pack = Draft::new(".").game("params: { rate: 1 }").rule(rule).on_disk();
    wyrmind(&pack, "sweep game --set rate=1,2 --seeds 1..3 --turns 1 --plot a.svg").exits(0);
    assert_has(&read_to_string(pack.path().join("a.svg")).unwrap(), &["means of 3 runs each"]);
    assert_has(&wyrmind(&pack, "sweep game --seeds 20 --turns 1").exits(0).err, &["--seeds 1..20"]);
}
