//! Strangers' packs in the arena: none can change, stall, copy or stop another's matches.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use wyrmind::pack::PackRegistry;
use wyrmind::session::{Reload, Session};

use crate::arena::{arena, race, record};
use crate::support::{assert_has, write, wyrmind};

const WALKER: &str = "return function() return act.walk() end";
const DAWDLER: &str = "return function() return math.random() < 0.7 and act.walk() or nil end";

/// Puts a pack in `class/`. `manifest` is all but its version and api.
fn submit(folder: &TempDir, name: &str, manifest: &str, ace: &str) {
    let pack = folder.path().join("class").join(name);
    write(&pack.join("pack.yaml"), format!("version: 0.1.0\napi: 1\n{manifest}"));
    write(&pack.join("scripts/brains/ace.lua"), ace);
}

/// The race, with two entrants that have the same id.
fn class() -> TempDir {
    let folder = race().on_disk();
    submit(&folder, "ada", "id: mine\ndepends: { demo: '*' }", WALKER);
    submit(&folder, "bo", "id: mine\ndepends: { demo: '*' }", DAWDLER);
    folder
}

fn line<'a>(result: &'a Value, brain: &str) -> &'a Value {
    result["table"].as_array().unwrap().iter().find(|line| line["brain"] == brain).unwrap()
}

/// How each match between `ada` and `bo` went.
fn duels(result: &Value) -> Vec<String> {
    let is_duel =
        |it: &&Value| [&it["first"], &it["second"]].iter().all(|it| *it == "class/ada" || *it == "class/bo");
    let duels = result["matches"].as_array().unwrap().iter().filter(is_duel);
    let mut duels: Vec<_> =
        duels.map(|it| json!([it["seed"], it["first"], it["winner"], it["hash"]]).to_string()).collect();
    duels.sort();
    duels
}

#[track_caller]
fn assert_replays(folder: &TempDir, result: &Value) {
    for played in result["matches"].as_array().unwrap().iter().filter(|it| !it["hash"].is_null()) {
        let command = played["replay"].as_str().unwrap().strip_prefix("wyrmind ").unwrap();
        assert_eq!(wyrmind(folder, &format!("{command} --json")).json()["hash"], played["hash"], "{command}");
    }
}

#[test]
fn entrants_with_one_id_all_play_however_they_are_given() {
    let folder = class();
    wyrmind(&folder, "pack class/ada -o class/cy.zip").exits(0);
    let result = arena(&folder, "--brains class/ada class/bo/ class/cy.zip,sitter --seed 2");
    assert_eq!(record(&result, "class/ada"), record(&result, "class/cy.zip"));
    assert_eq!((record(&result, "class/ada"), record(&result, "class/bo")), ([4, 2, 0, 0], [2, 0, 4, 0]));
    assert_replays(&folder, &result);
    for names in ["ace", "mine:ace,mine:ace"] {
        let named = arena(&folder, &format!("--brains {names} --pack class/ada --pack class/bo --seed 2"));
        assert_eq!((record(&named, "./class/ada:ace")[0], record(&named, "./class/bo:ace")[2]), (2, 2));
    }
    let unclear = wyrmind(&folder, "run game --side top=ace --pack class/ada --pack class/bo").exits(2);
    assert_has(&unclear.err, &["`./class/ada:ace` or `./class/bo:ace`"]);
}

#[test]
fn an_entrant_replaces_nothing_whatever_its_id() {
    for id in ["demo", "base"] {
        let folder = class();
        submit(&folder, "usurper", &format!("id: {id}"), "return function() end");
        let rule = "return { on_start = function(world) world:finish('top') end }";
        write(&folder.path().join("class/usurper/scripts/rules/game.lua"), rule);
        write(&folder.path().join("class/usurper/scripts/brains/runner.lua"), "return function() end");
        for given in ["class/usurper:ace", &format!("{id}:ace --pack class/usurper")] {
            let result = arena(&folder, &format!("--seed 1 --brains runner,{given}"));
            assert_eq!(record(&result, "runner"), [2, 0, 0, 0], "{given}");
            assert_eq!(result["matches"][0]["turns"], 6);
            assert_replays(&folder, &result);
        }
    }
}

#[test]
fn a_pack_enters_its_only_new_brain_or_else_main() {
    let folder = class();
    let add = |name: &str, text| write(&folder.path().join(format!("class/ada/scripts/{name}.lua")), text);
    let result = || arena(&folder, "--brains class/ada,sitter --seed 1 --turns 9");
    add("brains/runner", WALKER);
    add("lib/unused", "this is not Lua");
    assert_has(result()["matches"][0]["replay"].as_str().unwrap(), &["top=./class/ada:ace"]);
    add("brains/other", DAWDLER);
    assert_has(line(&result(), "class/ada")["reason"].as_str().unwrap(), &["several brains", "main.lua"]);
    add("brains/main", "return require('mine:brains/ace')");
    assert_eq!(record(&result(), "class/ada"), [2, 0, 0, 0]);
}

#[test]
fn a_broken_or_greedy_entrant_forfeits_and_changes_no_other_match() {
    let folder = class();
    let deciding = |body: &str| format!("return function(me) {body} end");
    let faults = [
        ("syntax", "id: x", "return function( end".into(), "ace.lua:1"),
        ("manifest", "id: [", WALKER.into(), "pack.yaml"),
        ("foe", "id: x\nconflicts: { mine: '*' }", WALKER.into(), "`conflicts`"),
        ("leech", "id: x\ndepends: { mine: '*' }", WALKER.into(), "depends on `mine`"),
        (
            "copy",
            "id: x\noptional: { mine: '*' }",
            "return require('mine:brains/ace')".into(),
            "unknown script",
        ),
        ("peek", "id: x", "return require('./class/ada:brains/ace')".into(), "unknown script"),
        ("stuck", "id: x", "while true do end".into(), "steps"),
        (
            "endless",
            "id: x",
            deciding("while true do pcall(function() while true do end end) end"),
            "1000000 steps",
        ),
        ("slow", "id: x", deciding("for _ = 1, 990000 do end"), "used up its steps"),
        (
            "hoard",
            "id: x",
            deciding("for n = 1, 100 do me.shared:remember('a', n .. me.turn .. ('x'):rep(1e5)) end"),
            "16 MB",
        ),
        ("escape", "id: x", "error('\\27[2J\\n=1')".into(), "\u{fffd}[2J =1"),
    ];
    faults.iter().for_each(|(name, manifest, ace, _)| submit(&folder, name, manifest, ace));
    write(&folder.path().join("class/corrupt.zip"), "PK not a zip");
    submit(
        &folder,
        "hog",
        "id: x",
        "local hoard, mb = {}, ('x'):rep(1e6) for n = 1, 240 do hoard[n] = mb .. n end return function() return hoard[1] and act.walk() end",
    );

    let alone = arena(&folder, "--brains class/ada class/bo --seed 3 --jobs 1");
    let names = faults.iter().map(|it| it.0).chain(["corrupt.zip", "hog", "bo", "ada"]);
    let all = names.map(|name| format!("class/{name}")).collect::<Vec<_>>().join(" ");
    let result = arena(&folder, &format!("--brains {all} --seed 3 --jobs 2"));
    assert_eq!(duels(&result), duels(&alone));
    for (name, why) in faults.iter().map(|it| (it.0, it.3)).chain([("corrupt.zip", "corrupt.zip")]) {
        let line = line(&result, &format!("class/{name}"));
        assert_has(line["reason"].as_str().unwrap(), &[why]);
        assert_eq!(line["against"]["class/bo"], json!({ "wins": 0, "draws": 0, "losses": 2 }), "{name}");
    }
    assert_eq!(record(&result, "class/syntax"), [0, 0, 28, 0]);
    assert_eq!(["ada", "bo"].map(|name| line(&result, &format!("class/{name}"))["forfeits"].clone()), [0, 0]);

    let shown = wyrmind(&folder, "arena game --brains class/syntax class/ada --seed 1").exits(0).out;
    assert_has(&shown, &["class/syntax forfeited 2 of its 2 matches: class/syntax/scripts/brains/ace.lua:1"]);
    assert_has(&wyrmind(&folder, "run game --side top=class/foe").exits(1).err, &["`conflicts`"]);
    assert_replays(&folder, &arena(&folder, "--brains class/slow class/endless class/bo --seed 1"));
}

#[test]
fn a_save_gives_no_steps_back() {
    let folder = class();
    submit(&folder, "slow", "id: x", "return function() for _ = 1, 700000 do end end");
    let whole = wyrmind(&folder, "run game --side top=class/slow --json").exits(1).json();
    assert_eq!((&whole["outcome"], &whole["turn"]), (&json!("top forfeits"), &json!(5)));
    wyrmind(&folder, "run game --side top=class/slow --turns 3 --save a.sav").exits(0);
    assert_eq!(wyrmind(&folder, "run --load a.sav --json").json()["hash"], whole["hash"]);

    fs::rename(folder.path().join("class"), folder.path().join("moved")).unwrap();
    assert_has(&wyrmind(&folder, "run --load a.sav").exits(1).err, &["class/slow is missing"]);
    assert_eq!(wyrmind(&folder, "run --load a.sav --pack moved/slow --json").json()["hash"], whole["hash"]);
}

#[test]
fn a_game_may_give_its_sides_more_steps() {
    let folder = class();
    let sides = "{ top: { steps: 800000 }, bottom: { steps: 800000 } }";
    write(
        &folder.path().join("content/deep.yaml"),
        format!("games: {{ deep: {{ extends: game, sides: {sides} }} }}"),
    );
    submit(&folder, "slow", "id: x", "return function() for _ = 1, 700000 do end return act.walk() end");
    assert_eq!(wyrmind(&folder, "run deep --side top=class/slow --json").exits(0).json()["outcome"], "top");
}

#[test]
fn an_entrant_cannot_touch_a_rivals_memory_flood_the_log_or_fail_the_game() {
    let folder = class();
    for (ace, error) in [
        ("me:nearest().shared:recall('plan')", "only on `me`"),
        ("me:nearest().shared:forget('plan')", "only on `me`"),
        ("for n = 1, 5000 do print(n) end error(tostring(me.turn))", "ace.lua:1"),
    ] {
        submit(&folder, "pest", "id: x", &format!("return function(me) {ace} end"));
        let ran = wyrmind(&folder, "run game --side top=class/pest --side bottom=class/ada --json").exits(1);
        assert_has(&ran.err, &[error]);
        assert!(ran.json()["messages"].as_array().unwrap().len() <= 6 * 20);
    }
    let picky = "return { run = function(w, a, far) w:perform(a, act.move(pos(far or 1, 0))) end }";
    write(&folder.path().join("scripts/actions/walk.lua"), picky);
    submit(&folder, "pest", "id: x", "return function() return act.walk('junk') end");
    assert_eq!(
        record(&arena(&folder, "--brains class/pest class/ada --seed 1"), "class/pest"),
        [0, 0, 2, 12]
    );
}

#[test]
fn a_recording_holds_only_those_who_played() {
    let folder = class();
    submit(&folder, "third", "id: third", WALKER);
    let sides = "--side top=class/ada --side bottom=class/bo --pack class/third";
    wyrmind(&folder, &format!("run game {sides} --record a.rec")).exits(0);
    assert_has(&wyrmind(&folder, "replay a.rec --diff").exits(0).out, &["Nothing would"]);
    fs::remove_dir_all(folder.path().join("class")).unwrap();
    let replayed = Session::replay(&folder.path().join("a.rec")).unwrap();
    assert!(replayed.difference.is_none());
    let ids: Vec<&str> = replayed.session.loaded().packs.iter().map(|pack| &*pack.id).collect();
    assert_eq!(ids, ["base", "demo", "./class/ada", "./class/bo"]);
}

#[test]
fn an_entrant_reloads_and_a_broken_edit_changes_nothing() {
    let (folder, elsewhere) = (class(), TempDir::new().unwrap());
    let at = |path: &str| folder.path().join(path).display().to_string();
    wyrmind(
        &elsewhere,
        &format!("run game --pack {} --side top={} --turns 1 --save a.sav", at(""), at("class/ada")),
    )
    .exits(0);
    let mut registry = PackRegistry::bundled();
    registry.add(folder.path()).unwrap();
    let mut session = Session::load(&elsewhere.path().join("a.sav"), &registry).unwrap();
    registry.watch(&session.latest().packs);
    assert!(registry.paths().any(|path| path.ends_with("class/ada")));

    let mut column_after = |ace: &str, is_sound: bool| {
        submit(&folder, "ada", "id: mine", ace);
        assert_eq!(matches!(session.reload(&registry), Reload::Swapped(_)), is_sound);
        session.advance().unwrap();
        let world = session.game.world();
        world.pos(world.here(1).unwrap()).x
    };
    assert_eq!([column_after("return (", false), column_after("return function() end", true)], [3, 3]);
}
