//! `--set` for the values of definitions and for tunables, and patches to tunables.

use std::fs;
use std::path::Path;

use serde_json::Value;
use wyrmind::defs::{Fact, Name};
use wyrmind::session::{Reload, Session};
use wyrmind::sim::Setup;

use crate::reload::Desk;
use crate::support::{Draft, assert_has, problems, write, wyrmind};

const WALKER: &str = r#"local STRIDE = ai.tunable("stride", 1, 0, 3, 1)
local BIAS = ai.tunable("bias", 0.5)
return function(me)
  me:remember("bias", BIAS, 5)
  return me.pos.x < STRIDE and act.move(pos(1, 0)) or nil
end"#;

/// `b` extends `a`, and the game records where `a` has got to and what `b` has.
fn yard() -> Draft {
    Draft::new("a.... b....")
        .thinker('a', "stats: { hp: 5, luck: { whole: [1, 1] }, is_shy: false }", WALKER)
        .actor('b', "extends: a")
        .game("params: { rate: 1 }")
        .file(
            "content/more.yaml",
            "levels: { field: { size: [6, 4] } }\npatches: { a: { set: { stats.hp: 6 } } }",
        )
        .rule(
            r#"on_turn_end = function(world)
          local b = world:all("b")[1]
          world:record("hp", b.hp) world:record("x", b.pos.x) world:record("luck", b.luck)
        end"#,
        )
}

fn run(folder: impl AsRef<Path>, args: &str) -> Value {
    wyrmind(folder, &format!("run --json {args}")).exits(0).json()
}

#[test]
fn a_set_value_is_a_last_patch() {
    let folder = yard().on_disk();
    let settings = "--set a.stats.hp=9 --set a.stride=3 --set a.stats.luck.whole=[4,4] --set a.glyph=#";
    let set = wyrmind(&folder, &format!("run game --turns 5 --json {settings}")).exits(0);
    assert_eq!(set.err, "");
    assert_eq!(set.json()["metrics"], serde_json::json!({ "hp": 9, "x": 3, "luck": 4 }));
    let explained = wyrmind(&folder, &format!("explain a {settings}")).exits(0).out;
    let line = |start: &str| explained.lines().find(|line| line.trim().starts_with(start)).unwrap();
    assert_has(line("hp: 9"), &["# --set"]);
    assert_has(line("stride: 3 (from 0 to 3)"), &["# --set"]);
    assert_has(line("bias: 0.5"), &["brains/a.lua:2"]);

    let patch = "patches: { a: { set: { stats.hp: 9, stats.luck.whole.1: 4, stats.luck.whole.2: 4 } }, brains/a: { set: { stride: 3 } } }";
    write(&folder.path().join("content/z.yaml"), patch);
    assert_eq!(run(&folder, "game --turns 5")["hash"], set.json()["hash"]);
}

#[test]
fn it_reaches_maps_scenarios_and_check() {
    let scenario = "strong: { game: game, turns: 1, expect: [{ actor: b, stats: { hp: 6 } }] }";
    let folder = yard().file("tests/a.yaml", scenario).on_disk();
    let map = wyrmind(&folder, "map field --set field.size.1=9").exits(0).out;
    assert_eq!(map.lines().filter(|row| *row == ".........").count(), 4, "{map}");
    wyrmind(&folder, "test --set a.stride=2 --set rate=2").exits(0);
    wyrmind(&folder, "test --set a.stats.hp=7").exits(1);
    wyrmind(&folder, "check --set a.speed=50").exits(0);
    wyrmind(&folder, "check --set a.speed=-1").exits(2);
}

#[test]
fn a_wrong_path_or_value_names_the_cause_and_the_near_miss() {
    let folder = yard().on_disk();
    for (setting, parts) in [
        ("orcc.stats.hp=1", ["nothing is defined as `orcc`", "did you mean `orc`?"]),
        ("a.stat.hp=1", ["has no `stat`", "did you mean `stats`?"]),
        ("a.stats.lukc=1", ["has no `stats.lukc`", "did you mean `luck`?"]),
        ("a.hp=1", ["has no `hp`", "did you mean `a.stats.hp`?"]),
        ("a.stats.hp=lots", ["`stats.hp` takes a number", "`lots`"]),
        ("a.stats.hp=5..9", ["takes a number", "ranges are for `sweep`"]),
        ("a.stats.is_shy=3", ["`true` or `false`", "`3`"]),
        ("a.stats.hp.x=1", ["has no `stats.hp.x`", "a single value"]),
        ("a.speed=1.5", ["a.speed=1.5", "whole"]),
        ("a.brain=wolff", ["--set", "did you mean `wolf`?"]),
        ("field.size.3=9", ["has no `size.3`", "from 1 to 2"]),
        ("game.params.rat=2", ["has no `params.rat`", "did you mean `rate`?"]),
        ("a.strid=1", ["has no tunable `strid`", "did you mean `stride`?"]),
        ("stride=1", ["unknown param `stride`", "did you mean `a.stride`?"]),
        ("a.stride=4", ["from 0 to 3 in steps of 1", "brains/a.lua:1"]),
        ("a.stride=1.5", ["in steps of 1", "1.5"]),
        ("a.bias=high", ["takes a number", "`high`"]),
    ] {
        assert_has(&wyrmind(&folder, &format!("run game --turns 1 --set {setting}")).exits(2).err, &parts);
    }
}

#[test]
fn a_wrong_declaration_or_patch_has_its_line() {
    for (lua, cause) in [
        ("ai.tunable('a b', 1)", "cannot be a tunable's name"),
        ("ai.tunable('a')", "expected a number"),
        ("ai.tunable('a', 0/0)", "number"),
        ("ai.tunable('a', 1, 0)", "expected a number"),
        ("ai.tunable('a', 1, 2, 0)", "a larger maximum"),
        ("ai.tunable('a', 5, 0, 1)", "cannot be 5"),
        ("ai.tunable('a', 1) ai.tunable('a', 2)", "declared twice"),
        ("for n = 1, 2000 do ai.tunable('a' .. n, 1) end", "limit of 1000"),
    ] {
        assert_has(
            &problems(&[("scripts/brains/a.lua", &format!("\n{lua} return act.wait"))]),
            &["a.lua:2", cause],
        );
    }
    for (patch, cause) in [
        ("set: { strid: 1 }", "did you mean `stride`?"),
        ("set: { stride: 7 }", "cannot be 7"),
        ("add: { stride: 1 }", "can only `set`"),
    ] {
        let content = format!("patches:\n  a: {{ {patch} }}");
        assert_has(
            &problems(&[("scripts/brains/a.lua", WALKER), ("content/a.yaml", &content)]),
            &["a.yaml:2", cause],
        );
    }
    let late = Draft::new("a").thinker('a', "", "return function() ai.tunable('a', 1) end");
    assert_has(&late.start().errors_in(1), &["only while a module loads"]);
}

#[test]
fn set_values_travel_in_saves_and_recordings() {
    let folder = yard().on_disk();
    let settings = "--set a.stride=3 --set a.stats.hp=9";
    let whole = run(&folder, &format!("game --turns 4 --record a.rec {settings}"));
    run(&folder, &format!("game --turns 1 --save a.save {settings}"));
    assert_eq!(run(&folder, "--load a.save --turns 3")["hash"], whole["hash"]);
    let changed = run(&folder, "--load a.save --turns 3 --set a.stride=2");
    assert_eq!((&changed["metrics"]["x"], &changed["metrics"]["hp"]), (&2.into(), &9.into()));
    assert_has(&wyrmind(&folder, "replay a.rec").exits(0).out, &[whole["hash"].as_str().unwrap()]);
    assert_has(&wyrmind(&folder, "replay a.rec --diff").exits(0).out, &["Nothing would have changed"]);
    wyrmind(&folder, "replay a.rec --diff --set a.stride=2").exits(1);
}

#[test]
fn set_values_survive_reloads_even_of_their_own_declarations() {
    let Desk { folder, registry, play } = Desk::new(&yard());
    let mut setup = Setup::new(Name::new("demo:game"), 1, Default::default());
    let loaded =
        play.session.latest().with_settings(&mut setup, &[("a.stride", "3"), ("a.stats.hp", "9")]).unwrap();
    let mut session = Session::around(loaded.clone(), loaded.start_from(setup).unwrap());
    session.history.keep_hashes();
    let mut edit = |brain: &str| {
        write(&folder.path().join("scripts/brains/a.lua"), brain);
        assert!(matches!(session.reload(&registry), Reload::Swapped(_)));
        session.advance().and_then(|_| session.advance()).unwrap();
        let metrics = session.game.world().state.metrics.clone();
        (metrics["x"], metrics["hp"], session.latest().warnings.to_string())
    };
    assert_eq!(edit(&WALKER.replace("0.5", "0.6")), (2.0, 9.0, String::new()));
    let (x, _, warnings) = edit(&WALKER.replace("\"stride\"", "\"pace\""));
    assert_eq!(x, 2.0);
    assert_has(&warnings, &["has no effect", "`stride`"]);
    assert_eq!(edit(WALKER).0, 3.0);
    let path = folder.path().join("a.rec");
    session.write_recording(&path).unwrap();
    let replayed = Session::replay(&path).unwrap();
    assert_eq!(replayed.difference, None);
    let world = replayed.session.game.world();
    assert_eq!(world.stat(world.thing(1).unwrap(), Name::new("hp")), Fact::number(9.0));
}

/// Whoever has gone farther after three turns wins.
pub fn race() -> Draft {
    Draft::new("a.... b....")
        .thinker('a', "team: red", WALKER)
        .actor('b', "team: blue, brain: a")
        .game("sides: { red: {}, blue: {} }")
        .rule(
            r#"on_turn_end = function(world)
          local lead = world:all("a")[1].pos.x - world:all("b")[1].pos.x
          world:record("lead", lead)
          if world.turn == 3 then world:finish(lead > 0 and "red" or lead < 0 and "blue" or "draw") end
        end"#,
        )
}

/// Puts a pack with the brain `ace` in the folder `guest`.
pub fn add_guest(folder: &Path) {
    write(&folder.join("guest/pack.yaml"), "id: guest\nversion: 0.1.0\napi: 1\n");
    write(&folder.join("guest/scripts/brains/ace.lua"), WALKER.replace("0.5", "0.4"));
}

#[test]
fn one_brain_can_be_entered_with_different_numbers() {
    let folder = race().on_disk();
    add_guest(folder.path());
    let arena = wyrmind(
        &folder,
        "arena game --seed 1 --json --brains a+stride=0,a,guest+stride=2,a+stride=3+bias=1e+0",
    );
    let arena = arena.exits(0).json();
    let table = arena["table"].as_array().unwrap().iter();
    let table: Vec<String> =
        table.map(|line| format!("{} {}", line["brain"].as_str().unwrap(), line["wins"])).collect();
    assert_eq!(table, ["a+stride=3+bias=1e+0 6", "guest+stride=2 4", "a 2", "a+stride=0 0"]);
    assert_has(
        &wyrmind(&folder, "arena game --brains a+strid=0,a").exits(2).err,
        &["did you mean `stride`?"],
    );

    let sides = "game --side red=a+stride=3 --side blue=a --set blue.stride=0";
    let whole = run(&folder, &format!("{sides} --record a.rec"));
    assert_eq!(whole["metrics"]["lead"], 3);
    wyrmind(&folder, "replay a.rec").exits(0);
    run(&folder, &format!("{sides} --turns 1 --save a.save"));
    assert_eq!(run(&folder, "--load a.save")["hash"], whole["hash"]);
    assert_eq!(
        run(&folder, "game --side red=guest --set ace.stride=3 --set a.stride=2")["metrics"]["lead"],
        1
    );
}

/// Some columns of a sweep's CSV, a row at a time.
fn swept(folder: &Path, args: &str, columns: std::ops::Range<usize>) -> Vec<String> {
    wyrmind(folder, &format!("sweep game --seed 1 --turns 3 -o runs.csv {args}")).exits(0);
    let table = fs::read_to_string(folder.join("runs.csv")).unwrap();
    table.lines().map(|row| Vec::from_iter(row.split(','))[columns.clone()].join(" ")).collect()
}

#[test]
fn a_sweep_varies_values_tunables_and_sides() {
    let rows = swept(yard().on_disk().path(), "--set a.stats.hp=7..8 --set a.stride=0,2", 2..8);
    assert_eq!(
        rows,
        ["a.stats.hp a.stride turn hp luck x", "7 0 3 7 1 0", "7 2 3 7 1 2", "8 0 3 8 1 0", "8 2 3 8 1 2"]
    );
    let rows =
        swept(race().on_disk().path(), "--side red=a --side blue=a+stride=2 --set red.stride=1..3", 4..6);
    assert_eq!(rows, ["lead outcome", "-1 blue", "0 draw", "1 red"]);
}

#[test]
fn a_sweep_plays_a_list_of_points_however_it_was_saved() {
    let folder = yard().on_disk();
    let path = folder.path().join("points.csv");
    for points in [
        "a.stats.hp,a.stride\n7.5,2\n1,0\n7.5,2\n",
        "\u{feff}Sobol\r\n\r\na.stats.hp; a.stride\r\n7,5;2\r\n1;0\r\n\r\n7,5;2",
        "\"\",\"a.stats.hp\",\"a.stride\"\n\"1\",7.5,2.0\n\"2\",1e0,0\n\"3\",7.50,2\n",
    ] {
        write(&path, points);
        let rows = swept(folder.path(), "--points points.csv --set rate=1,2", 2..7);
        assert_eq!(
            rows[1..],
            ["7.5 2 1 3 7.5", "7.5 2 2 3 7.5", "1 0 1 3 1", "1 0 2 3 1", "7.5 2 1 3 7.5", "7.5 2 2 3 7.5"]
        );
    }
    for (points, parts) in [
        ("rate,a.strid\n1,1\n", ["points.csv:1", "did you mean `stride`?"]),
        ("rat\n1\n", ["points.csv:1", "did you mean `rate`?"]),
        ("rate,a.stride\n1,1\n1,9\n", ["points.csv:3", "cannot be 9"]),
        ("rate,a.stride\n1\n", ["points.csv:2", "no value for `a.stride`"]),
        ("rate\n", ["points.csv:", "no points"]),
        ("", ["points.csv:1", "no header"]),
    ] {
        write(&path, points);
        assert_has(&wyrmind(&folder, "sweep game --points points.csv").exits(2).err, &parts);
    }
}
