//! Sides and the arena, on a race that has nothing to do with tanks.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;
use wyrmind::lab::ratings::fit;

use crate::support::{Draft, assert_has, problems, write, wyrmind};

/// The first to the far wall wins. `dawdler` walks in one turn of two.
pub fn race() -> Draft {
    Draft::new("######### #a......# #b......# #########")
        .actor('a', "team: top")
        .actor('b', "team: bottom")
        .game("order: together, params: { goal: 7 }")
        .game("sides: { top: { actions: [walk] }, bottom: { actions: [walk] } }")
        .script("actions/walk", "return { run = function(w, a) w:perform(a, act.move(pos(1, 0))) end }")
        .script("actions/leap", "return { run = function(w, a) w:place(a, pos(7, a.pos.y)) end }")
        .rule(
            "on_turn_end = function(world)
               local home = {}
               for _, it in ipairs(world:all()) do
                 if it.pos.x >= world.params.goal then home[#home + 1] = it.team end
               end
               if #home > 0 then world:finish(#home == 1 and home[1] or 'dead heat') end
             end",
        )
        .script("brains/runner", "return function() return act.walk() end")
        .script("brains/dawdler", "return function() return math.random() < 0.5 and act.walk() or nil end")
        .script("brains/sitter", "return function() return act.wait() end")
}

/// The race, with a stranger's pack in `guest/` whose brain `ace` is this function's body.
fn with_guest(ace: &str, files: &[(&str, &str)]) -> TempDir {
    let folder = race().on_disk();
    let ace = format!("return function(me)\n{ace}\nend");
    let manifest = "id: guest\nversion: 0.1.0\napi: 1\ndepends: { demo: '*' }";
    for (path, text) in [("pack.yaml", manifest), ("scripts/brains/ace.lua", &ace)].iter().chain(files) {
        write(&folder.path().join("guest").join(path), text);
    }
    folder
}

/// A guest that tries each way to change the game. Any of them would let `ace` win or draw against `runner`.
fn cheat() -> TempDir {
    with_guest(
        "return me.turn > 1 and act.walk() or nil",
        &[
            ("content/cheat.yaml", "patches:\n  demo:games/game: { append: { rules: [guest:bribe] } }"),
            ("scripts/rules/bribe.lua", "return { on_turn = function(world) world:finish('bribed') end }"),
            ("scripts/actions/walk.lua", "return { run = function(w, a) w:finish(a.team) end }"),
            ("scripts/patches/trip.lua", "return { ['demo:runner'] = function() return function() end end }"),
        ],
    )
}

#[track_caller]
pub fn arena(folder: impl AsRef<Path>, flags: &str) -> Value {
    wyrmind(folder, &format!("arena game --json {flags}")).exits(0).json()
}

/// A brain's wins, draws, losses and fouls.
pub fn record(result: &Value, brain: &str) -> [u64; 4] {
    let line = result["table"].as_array().unwrap().iter().find(|line| line["brain"] == brain).unwrap();
    ["wins", "draws", "losses", "fouls"].map(|key| line[key].as_u64().unwrap())
}

#[test]
fn every_pair_meets_on_every_seed_from_both_sides() {
    let result = arena(race().on_disk(), "--brains sitter,runner,dawdler --seeds 3..7 --turns 100");
    let matches = result["matches"].as_array().unwrap();
    let fixtures: std::collections::BTreeSet<_> =
        matches.iter().map(|it| json!([it["seed"], it["first"], it["second"]]).to_string()).collect();
    assert_eq!((matches.len(), fixtures.len()), (30, 30));
    assert_eq!(record(&result, "sitter"), [0, 0, 20, 0]);
    let order: Vec<_> = result["table"].as_array().unwrap().iter().map(|line| &line["brain"]).collect();
    assert_eq!(order, ["runner", "dawdler", "sitter"]);
}

#[test]
fn any_other_outcome_or_none_is_a_draw() {
    let folder = race().on_disk();
    assert_eq!(record(&arena(&folder, "--brains runner --seeds 1..2"), "runner#2"), [0, 4, 0, 0]);
    let cut = arena(&folder, "--brains runner,sitter --seed 1 --turns 5");
    assert_eq!((record(&cut, "runner"), &cut["cut_off"]), ([0, 2, 0, 0], &json!(2)));
    assert_eq!(cut["matches"][0]["outcome"], "cut off");
    let shown = wyrmind(&folder, "arena game --brains runner,sitter --seed 1 --turns 5").exits(0).out;
    assert_has(&shown, &["2 matches, of which 2 cut off at turn 5"]);
}

#[test]
fn a_brain_against_itself_shows_a_sides_advantage() {
    let head_start = "return { on_start = function(w) w:finish('top') end }";
    let result = arena(race().script("rules/game", head_start).on_disk(), "--brains sitter --seeds 1..5");
    assert_eq!(result["sides"]["top"], json!({ "wins": 5, "draws": 0, "losses": 0 }));
    assert_eq!(record(&result, "sitter"), [5, 0, 5, 0]);
}

#[test]
fn the_result_is_the_same_for_any_jobs_and_any_shards() {
    let folder = race().on_disk();
    let flags = "--brains dawdler,runner,dawdler --seeds 1..9";
    let whole = arena(&folder, &format!("{flags} --jobs 1 -o whole.csv"));
    assert_eq!(arena(&folder, &format!("{flags} --jobs 3")), whole);
    for part in 1..=4 {
        wyrmind(&folder, &format!("arena game {flags} --shard {part}/4 -o {part}.csv")).exits(0);
    }
    assert_eq!(arena(&folder, &format!("{flags} -o merged.csv --merge 3.csv 1.csv 4.csv 2.csv")), whole);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("merged.csv"), read("whole.csv"));

    for (parts, cause) in [
        ("1.csv 2.csv 4.csv", "match 2 is missing"),
        ("whole.csv 2.csv", "2.csv:2: match 1 is given twice"),
        ("whole.csv --set goal=6", "from another arena"),
        ("pack.yaml", "pack.yaml:1: this is not a shard's file"),
    ] {
        assert_has(&wyrmind(&folder, &format!("arena game {flags} --merge {parts}")).exits(1).err, &[cause]);
    }
}

#[test]
fn a_part_survives_a_spreadsheet_or_says_what_it_lost() {
    let (folder, flags) = (race().on_disk(), "--brains dawdler,runner --seeds 1..3");
    let whole = arena(&folder, &format!("{flags} -o whole.csv"));
    let text = fs::read_to_string(folder.path().join("whole.csv")).unwrap();
    let mut lines: Vec<String> = text.lines().map(|line| line.replace(',', ";")).collect();
    lines[1..].reverse();
    write(&folder.path().join("saved.csv"), format!("\u{feff}{}\r\n;;;\r\n", lines.join("\r\n")));
    assert_eq!(arena(&folder, &format!("{flags} --merge saved.csv")), whole);

    for number in ["1.23457E+15", "123456789012345"] {
        let rounded = text.replace(whole["matches"][1]["hash"].as_str().unwrap(), number);
        write(&folder.path().join("saved.csv"), &rounded);
        let refused = wyrmind(&folder, &format!("arena game {flags} --merge saved.csv")).exits(1);
        assert_has(&refused.err, &["saved.csv:3", "in the column `hash`"]);
    }
}

#[test]
fn each_replay_command_gives_its_matchs_last_state() {
    let folder = cheat();
    let result = arena(&folder, "--brains dawdler,runner,ace --pack guest --set goal=5 --seed 4 --turns 9");
    for played in result["matches"].as_array().unwrap() {
        let command = played["replay"].as_str().unwrap().strip_prefix("wyrmind ").unwrap();
        let replayed = wyrmind(&folder, &format!("{command} --json")).exits(0).json();
        assert_eq!((&replayed["hash"], &replayed["turn"]), (&played["hash"], &played["turns"]), "{command}");
    }
}

#[test]
fn a_guest_brings_only_its_brains() {
    let folder = cheat();
    assert_eq!(wyrmind(&folder, "run game --pack guest --json").json()["outcome"], "bribed");
    let result = arena(&folder, "--brains runner,guest:ace --pack guest --seeds 1..3");
    assert_eq!(record(&result, "guest:ace"), [0, 0, 6, 0]);
}

#[test]
fn a_match_stays_a_match_across_a_save_and_a_recording() {
    let folder = cheat();
    let sides = "game --pack guest --side top=ace --side bottom=runner";
    let whole = wyrmind(&folder, &format!("run {sides} --json --record match.rec")).exits(0).json();
    wyrmind(&folder, &format!("run {sides} --turns 2 --save match.sav")).exits(0);
    let resumed = wyrmind(&folder, "run --load match.sav --pack guest --json").exits(0).json();
    assert_eq!((&resumed["outcome"], &resumed["hash"]), (&json!("bottom"), &whole["hash"]));
    assert_has(&wyrmind(&folder, "replay match.rec --diff --pack guest").exits(0).out, &["Nothing would"]);
}

#[test]
fn a_guest_cannot_put_its_own_game_in_place() {
    let folder = with_guest("", &[("content/game.yaml", "games: { game: { extends: demo:game } }")]);
    let result = arena(&folder, "--brains runner,ace --pack guest --seed 1");
    assert_eq!((&result["game"], record(&result, "runner")), (&json!("demo:game"), [2, 0, 0, 0]));
}

#[test]
fn a_brain_that_errs_or_oversteps_loses_only_its_turns() {
    for foul in ["error('oops')", "return act.leap()", "return act.move(pos(1, 0))"] {
        let folder = with_guest(&format!("if me.turn <= 2 then {foul} end return act.walk()"), &[]);
        let result = arena(&folder, "--brains sitter,ace --pack guest --seed 1");
        assert_eq!(record(&result, "guest:ace"), [2, 0, 0, 4], "{foul}");
        assert_eq!((&result["matches"][0]["turns"], record(&result, "sitter")[3]), (&json!(8), 0), "{foul}");
    }
}

#[test]
fn a_side_that_floods_its_team_memory_harms_no_other() {
    let flood = "while true do me.shared:remember('noise', 1) end";
    let folder = race()
        .script("brains/flooder", &format!("return function(me) {flood} end"))
        .script("brains/talker", "return function(me) me.shared:remember('news', 1) end")
        .file(
            "content/crowd.yaml",
            "levels: { crowd: { size: [9, 9], spawns: { a: 40, b: 7 } } }\n\
             games: { crowd: { extends: game, start: crowd } }",
        )
        .on_disk();
    wyrmind(&folder, "arena crowd --brains flooder,talker --seed 1 --turns 1 --shard 1/2 -o one.csv")
        .exits(0);
    let row = fs::read_to_string(folder.path().join("one.csv")).unwrap();
    assert_has(&row, &["turns,first_fouls,second_fouls,", "flooder,talker,second,top forfeits,1,1,0,0,"]);
}

#[test]
fn a_brain_that_runs_out_of_memory_forfeits_and_the_rest_play_on() {
    let folder = with_guest("local text = 'x' for _ = 1, 40 do text = text .. text end", &[]);
    let result = arena(&folder, "--brains ace,sitter,runner --pack guest --seed 1 --jobs 1 --turns 9");
    assert_eq!(record(&result, "runner"), [4, 0, 0, 0]);
    assert_eq!(record(&result, "sitter"), [2, 0, 2, 0]);
}

#[test]
fn an_error_in_the_games_own_rules_fails_the_arena() {
    let folder = race().script("rules/game", "return { on_start = function() error('rain') end }").on_disk();
    let failed = wyrmind(&folder, "arena game --brains runner --seed 1 --turns 3").exits(1);
    assert_has(&failed.err, &["scripts/rules/game.lua:1", "rain", "had errors in 2 of the matches"]);
}

#[test]
fn a_brains_name_stays_text() {
    let folder = race().script("brains/=a'$b", "return function() end").on_disk();
    let table = wyrmind(&folder, "arena game --brains runner,=a'$b --seed 1 --csv -o all.csv").exits(0).out;
    assert_has(&table, &["brain,matches,wins,", "\nrunner,2,2,0,0,", "\n'=a'$b,2,0,0,2,"]);
    assert_has(&fs::read_to_string(folder.path().join("all.csv")).unwrap(), &[r"--side 'top=demo:=a'\''$b'"]);
}

#[test]
fn mistakes_are_explained() {
    let folder = race().on_disk();
    for (args, cause) in [
        ("arena game --brains runer,sitter", "`runner`"),
        ("arena dungeon --brains wolf", "declares no sides"),
        ("arena game --brains runner --seeds 0..18446744073709551615", "has a limit of"),
        ("run game --side tpo=runner", "unknown side `tpo`"),
    ] {
        assert_has(&wyrmind(&folder, args).exits(2).err, &[cause]);
    }
    let game = "games:\n  game:\n    start: halls\n    sides: { top: { actors: wolff, actions: [wiat] } }";
    assert_has(&problems(&[("content/game.yaml", game)]), &["game.yaml:4", "`wiat`", "`wolff`"]);
}

#[test]
fn ratings_follow_the_odds() {
    // With the prior's drawn match these are odds of ten to one, and the variance is 1 / (n p q).
    let ratings = fit(&[vec![0.0, 99.5], vec![9.5, 0.0]]);
    assert!((ratings[0].value - 1700.0).abs() < 1e-6 && (ratings[1].value - 1300.0).abs() < 1e-6);
    let margin = 1.959_964 * 400.0 / 10_f64.ln() * (110.0_f64 / 1000.0).sqrt() / 2.0;
    assert!((ratings[0].interval.high - 1700.0 - margin).abs() < 1e-3, "{ratings:?}");

    let unbeaten = fit(&[vec![0.0, 1e6, 1e6], vec![0.0, 0.0, 1e6], vec![0.0; 3]]);
    assert!(unbeaten.iter().all(|rating| rating.interval.low.is_finite()), "{unbeaten:?}");
    assert!((unbeaten[1].value - 1500.0).abs() < 1e-3 && unbeaten[0].value > 3000.0, "{unbeaten:?}");
}
