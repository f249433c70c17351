//! `me:consider`, `me:draw` and `me:trace`.

use serde_json::json;
use wyrmind::sim::Tracing;
use wyrmind::view::{Detail, why};

use crate::minds::{mind, story};
use crate::support::{Draft, assert_has, write, wyrmind};

const THINKER: &str = "return ai.utility {
  { 'eat', score = function(me) return me:consider('hunger', 0.5) * me:consider('near', 1) end, run = function(me)
      me:draw('way', { pos(1, 0), me })
      local goal = me:trace('pick', function(_, n) return pos(n, 0) end, 2)
      me:trace('look', function() return nil end)
      return me:trace('chew', function() me:draw('taste', { [goal] = 3, [pos(0, 0)] = 1.5 }) return act.wait() end)
    end },
  { 'nap', when = function(me) return me:consider('tired', false) end, score = 1, run = act.wait },
}";

#[test]
fn what_is_shown_goes_under_the_option_that_was_being_weighed() {
    let mut play = mind(THINKER).start();
    assert_eq!(story(&mut play, 1), "eat/chew");
    let lines = why::weighing(&play.decisions[0], Detail::Full);
    let lines: Vec<String> =
        lines[2..].iter().map(|line| format!("{} = {}", line.label, line.value)).collect();
    let expected = "> eat = 0.500 ██▌··\n  · hunger = 0.5\n  · near = 1\n  ▦ way = 2 cells\n    pick = succeeded: (2, 0)\n    \
        look = could not act\n  > chew = chosen\n    ▦ taste = 2 cells, 1.5 to 3\n  nap = not on offer\n  · tired = false";
    assert_eq!(lines.join("\n"), expected);

    let options = &play.decisions[0].to_json()["options"];
    assert_eq!(options[0]["considered"][0], json!({ "name": "hunger", "value": 0.5 }));
    assert_eq!(options[0]["drawn"], json!([{ "name": "way", "cells": [[1, 0], [0, 0]] }]));
    assert_eq!(options[1]["result"], json!([2, 0]));
    assert_eq!(options[3]["drawn"][0]["values"], json!([1.5, 3]));
    assert_eq!(options[3]["line"], 6);
}

#[test]
fn a_traced_part_gives_all_its_results_and_is_overruled_like_an_option() {
    let mut play = mind(
        "return function(me)
          local a, b = me:trace('pair', function() return 1, 2 end)
          assert(a + b == 3 and me:consider('sum', print) == print)
          me:trace('first', wait)
          pcall(me.trace, me, 'broken', error)
          return me:trace('turn ' .. me.turn, wait)
        end",
    )
    .start();
    assert_eq!(story(&mut play, 2), "turn 1 turn 2");
    let verdicts = play.decisions[0].options.iter().map(|option| (option.depth, option.verdict.describe()));
    assert_eq!(Vec::from_iter(verdicts), [(0, "succeeded"), (0, "overruled"), (0, "error"), (0, "chosen")]);
    assert_eq!(play.decisions[0].to_json()["considered"][0]["value"], "a function");
}

#[test]
fn looking_changes_no_result_and_no_charge() {
    let brain = "return function(me)
      for n = 1, 150 do me:draw('log', me.log) me:consider('log', me.log) me:draw('bad', { 'x' }) end
      return me:trace('part ' .. math.random(9), function() return me.log[3] and me:wander() end)
    end";
    let draft = Draft::new("a...")
        .thinker('a', "stats: { log: false }", brain)
        .rule("on_start = function(world) world:all()[1].log = table.create(500, pos(1, 0)) end");
    let [traced, untraced] = [Tracing::All, Tracing::Off].map(|tracing| {
        let mut play = draft.start();
        play.session.game.tracing.set(tracing);
        play.session.loaded().host.start_profile();
        play.turns(5);
        (play.hash(), play.session.loaded().host.profile().iter().map(|it| it.cost.steps).sum::<u64>(), play)
    });
    assert_eq!((traced.0, traced.1), (untraced.0, untraced.1));
    assert_has(&traced.2.decisions[0].notes[0], &["`bad` cannot be drawn", "`x` is not a position"]);
}

#[test]
fn wrong_arguments_fail_whether_or_not_anyone_looks() {
    for (call, complaint) in [
        ("me:consider(1, 1)", "expected a string"),
        ("me:draw('x', 5)", "a list of cells"),
        ("me:trace('x', act.wait())", "do not call it"),
    ] {
        let mut play = mind(&format!("return function(me) {call} end")).start();
        play.session.game.tracing.set(Tracing::Off);
        assert_has(&play.errors_in(1), &[complaint]);
    }
}

#[test]
fn scenarios_check_and_the_profile_know_a_traced_part() {
    let folder = Draft::new("a").thinker('a', "", THINKER).on_disk();
    let expect = |path: &str| {
        let scenario = format!("it chews: {{ game: game, expect: [{{ actor: a, chose: {path} }}] }}");
        write(&folder.path().join("tests/a.yaml"), &scenario);
    };
    expect("eat/chew");
    wyrmind(&folder, "test .").exits(0);
    assert_has(&wyrmind(&folder, "check .").exits(0).out, &[" 0 warnings"]);
    let profile = wyrmind(&folder, "run game --pack . --turns 3 --profile").exits(0).err;
    assert_has(&profile, &["    eat\n", "      pick\n", "      chew\n"]);
    expect("eat/cheww");
    let ran = wyrmind(&folder, "check .").exits(1);
    assert_has(&(ran.out + &ran.err), &["no brain has an option `cheww`", "did you mean `chew`"]);
}

#[test]
fn the_profile_gives_each_step_to_a_line_and_changes_nothing() {
    let brain = "local function count(n)
      for _ = 1, n do end
    end
    return ai.brp { { 'idle', run = function(me)
      count(100)
      me:distances { me }
      return me:wander()
    end } }";
    let folder = Draft::new(&["a", &".".repeat(399)].concat()).thinker('a', "", brain).on_disk();
    let run =
        |flags: &str| wyrmind(&folder, &format!("run game --pack . --turns 10 --json {flags}")).exits(0);
    let (plain, profiled) = (run("").json(), run("--profile"));
    assert_has(&profiled.err, &["count at demo:scripts/brains/a.lua:1", "2  for _ = 1, n do end"]);
    let profiled = profiled.json();
    assert_eq!(profiled["hash"], plain["hash"]);
    let (lines, steps) = (&profiled["line_profile"], |it: &serde_json::Value| it["steps"].as_u64().unwrap());
    let functions = lines["functions"].as_array().unwrap();
    let named = |name| functions.iter().find(|function| function["name"] == name).unwrap();
    assert_eq!(named("count")["lines"][0], json!({ "line": 2, "steps": 1000 }));
    assert_eq!(named("run")["lines"][0]["line"], 6, "the engine's work goes to the line that asks for it");
    let total = functions.iter().map(steps).sum::<u64>() + lines["node_steps"].as_u64().unwrap();
    assert_eq!(total, steps(&profiled["profile"][0]));
}
