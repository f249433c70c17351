//! `wyrmind sweep`, and the statistics and plots behind it.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;
use wyrmind::lab::stats::{Mean, Proportion};
use wyrmind::lab::sweep::spell_out;

use crate::support::{Draft, assert_has, command, write, wyrmind};

/// A game whose one rule runs this Lua at the end of each turn, with its params as `p`.
fn game(lua: &str) -> TempDir {
    let draft = Draft::new("..").game("params: { rate: 1, word: hi, pair: [1, 2] }");
    draft.rule(&format!("on_turn_end = function(world) local p = world.params {lua} end")).on_disk()
}

/// Runs differ in length and in their metrics, and some fail.
fn uneven() -> TempDir {
    game(
        r#"for _ = 1, math.random(100) do world:count() end
           world:record("noise", math.random() * p.rate)
           if math.random() < 0.02 then world:record("rare" .. p.rate, 1 / 3) end
           if math.random() < 0.05 then world:finish("early") end
           if math.random() < 0.01 then error("unlucky") end"#,
    )
}

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

/// The CSV's lines, without the last column, which is a hash.
fn rows(folder: &TempDir, file: &str) -> Vec<String> {
    read(folder, file).lines().map(|row| row.rsplit_once(',').unwrap().0.into()).collect()
}

#[test]
fn every_combination_has_a_row_or_one_for_each_turn() {
    let folder = game(r#"world:record("total", world.turn * p.rate)"#);
    let ran =
        wyrmind(&folder, "sweep game --seeds 4..5 --set word=a,b --set rate=0.1..0.2:0.1 --turns 2 -o a.csv");
    assert_has(&ran.exits(0).out, &["word=b, rate=0.2  2     0.4 ± 0", "8 runs, 0 failed"]);
    let table = rows(&folder, "a.csv");
    assert_eq!(
        table[..4],
        [
            "run,seed,word,rate,turn,total,outcome,error",
            "0,4,a,0.1,2,0.2,,",
            "1,5,a,0.1,2,0.2,,",
            "2,4,a,0.2,2,0.4,,"
        ]
    );
    assert_eq!(table[8..], ["7,5,b,0.2,2,0.4,,"]);
    assert!(!folder.path().join("a.csv.partial").exists());

    wyrmind(&folder, "sweep game --seed 7 --turns 2 --per-turn -o a.csv").exits(0);
    assert_eq!(rows(&folder, "a.csv")[1..], ["0,7,0,,,", "0,7,1,1,,", "0,7,2,2,,"]);
}

#[test]
fn a_row_is_what_run_gives() {
    let folder = game(r#"world:record("noise", math.random(1000000))"#);
    wyrmind(&folder, "sweep game --seeds 1..9 --turns 5 -j 1 -o a.csv").exits(0);
    let alone = wyrmind(&folder, "run game --seed 9 --turns 5 --json").json();
    assert_eq!(rows(&folder, "a.csv")[9], format!("8,9,5,{},,", alone["metrics"]["noise"]));
}

#[test]
fn neither_jobs_nor_shards_change_a_byte() {
    let folder = uneven();
    for flags in ["", "--per-turn"] {
        let sweep = |more: &str| {
            wyrmind(&folder, &format!("sweep game --seeds 1..20 --set rate=1,2 --turns 12 {flags} {more}"))
        };
        let result = |more: &str| {
            let ran = sweep(&format!("{more} -o a.csv --plot a.svg")).exits(1);
            (ran.out, ran.err, read(&folder, "a.csv"), read(&folder, "a.svg"))
        };
        let whole = result("--jobs 1");
        assert_has(&whole.2, &["rare1", "early", "unlucky"]);
        assert_eq!(result("--jobs 7"), whole);
        (1..=3).for_each(|k| drop(sweep(&format!("--shard {k}/3 -o {k}.csv"))));
        assert_eq!(result("--merge 3.csv 1.csv 2.csv"), whole);
    }
}

#[test]
fn parts_that_do_not_make_the_whole_are_refused() {
    let folder = game(r#"world:record("x", 1)"#);
    let sweep = |more: &str| wyrmind(&folder, &format!("sweep game --seeds 1..4 --per-turn {more}"));
    sweep("--turns 3 --shard 1/2 -o 1.csv").exits(0);
    sweep("--turns 3 --shard 2/2 -o 2.csv").exits(0);
    sweep("--turns 4 --shard 2/2 -o other.csv").exits(0);
    let second = read(&folder, "2.csv");
    fs::write(folder.path().join("cut.csv"), second.trim_end().rsplit_once('\n').unwrap().0).unwrap();
    for (parts, why) in [
        ("1.csv", "run 1 of 4 is not in any"),
        ("1.csv 1.csv 2.csv", "run 0 is in both"),
        ("1.csv other.csv", "other.csv:2: this row is from a different sweep"),
        ("1.csv cut.csv", "is cut short"),
        ("1.csv pack.yaml", "pack.yaml:1"),
    ] {
        assert_has(&sweep(&format!("--turns 3 --merge {parts} -o all.csv")).exits(1).err, &[why]);
        assert!(!folder.path().join("all.csv").exists());
    }
    sweep("--turns 3 --merge 1.csv 2.csv -o 2.csv").exits(2);
    assert_eq!(read(&folder, "2.csv"), second);
}

#[test]
fn a_killed_sweep_resumes() {
    let folder = game(r#"for _ = 1, 200 do world:count() end world:record("noise", math.random())"#);
    let args = "sweep game --seeds 1..300 --turns 10 -o a.csv";
    let whole = (wyrmind(&folder, args).exits(0).out, read(&folder, "a.csv"));
    fs::remove_file(folder.path().join("a.csv")).unwrap();

    let ledger = folder.path().join("a.csv.partial");
    let mut child = command(folder.path(), args).stdout(Stdio::null()).spawn().unwrap();
    while fs::metadata(&ledger).map_or(true, |file| file.len() < 400) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    // As if it had died in mid-write.
    let bytes = fs::read(&ledger).unwrap();
    fs::write(&ledger, &bytes[..bytes.len() - 3]).unwrap();

    assert_has(
        &wyrmind(&folder, &args.replace("turns 10", "turns 11")).exits(1).err,
        &["other arguments or packs"],
    );
    let resumed = wyrmind(&folder, args).exits(0);
    assert_has(&resumed.err, &["Resuming with"]);
    assert_eq!((resumed.out, read(&folder, "a.csv")), whole);
}

#[test]
fn a_failed_run_does_not_stop_the_rest() {
    let folder = game(r#"world:record("x", p.rate) assert(p.rate ~= 2, "not two") while p.rate == 3 do end"#);
    let ran = wyrmind(&folder, "sweep game --seed 1 --set rate=1..4 --turns 3 -j 1 -o a.csv").exits(1);
    assert_has(
        &ran.err,
        &["run 1 (seed 1, rate=2) failed: demo:scripts/rules/game.lua:1", "not two", "run 2"],
    );
    assert_has(&ran.out, &["4 runs, 2 failed"]);
    let table = rows(&folder, "a.csv");
    assert!(table[2].starts_with("1,1,2,1,,,"), "{table:?}");
    assert_eq!([&table[1], &table[4]], ["0,1,1,3,1,,", "3,1,4,3,4,,"]);
}

#[test]
fn wrong_usage_is_explained() {
    let folder = game(r#"world:record("total", 1)"#);
    for (args, why) in [
        ("--set rat=1,2", "did you mean `rate`"),
        ("--set rate=1,x", "takes a number"),
        ("--set rate=5..1", "from low to high"),
        ("--set rate=0..1:0", "from low to high"),
        ("--set rate=0..0.5", "needs a step"),
        ("--set rate=0..1e9", "more than"),
        ("--set rate=1 --set rate=2", "set twice"),
        ("--seeds 0..18446744073709551615", "too many"),
        ("--shard 0/2 -o a.csv", "K from 1 to N"),
        ("--plot a.svg --against word", "cannot plot against"),
        ("--plot a.svg --against turn --set rate=1..50", "up to 21 lines"),
        ("--metric totl", "did you mean `total`"),
    ] {
        assert_has(&wyrmind(&folder, &format!("sweep game --turns 1 {args}")).exits(2).err, &[why]);
    }
}

#[test]
fn lists_and_ranges_are_spelt_out() {
    let numbers =
        |list| spell_out(list, true).unwrap().iter().map(|text| text.parse().unwrap()).collect::<Vec<f64>>();
    assert_eq!(numbers("-0.3..0.3:0.1"), [-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3]);
    assert_eq!(numbers("7, 1..3, 10..25:10"), [7.0, 1.0, 2.0, 3.0, 10.0, 20.0]);
    assert_eq!(spell_out("[1,2],{a: 1, b: 2},x..y", false).unwrap(), ["[1,2]", "{a: 1, b: 2}", "x..y"]);
}

#[test]
fn a_packs_text_stays_text() {
    let folder = game(
        r#"for _, name in ipairs { "=1+1", "<script>&", "seed", "rate", "\27[2J\n" } do world:record(name, -1) end
           world:record("huge", math.huge)
           world:finish('@SUM(1,"2")')"#,
    );
    let ran = wyrmind(&folder, "sweep game --set rate=-1 --set word=-x,NA -o a.csv --plot a.svg").exits(0);
    let table = rows(&folder, "a.csv");
    assert_eq!(
        table[0],
        "run,seed,rate,word,turn,'=1+1,<script>&,huge,metric_rate,metric_seed,\u{fffd}[2J ,outcome,error"
    );
    assert_eq!(table[1], r#"0,1,-1,'-x,1,-1,-1,inf,-1,-1,-1,"'@SUM(1,""2"")","#);
    assert_has(&table[11], &[",'NA,"]);
    let svg = read(&folder, "a.svg");
    assert_has(&svg, &["&lt;script&gt;&amp;"]);
    assert!(!svg.contains("<script") && !svg.contains("NaN") && !(svg + &ran.out).contains('\x1b'));
}

#[test]
fn a_plot_has_axes_a_legend_and_bands_in_the_right_places() {
    let folder = game(r#"world:record("total", p.rate * (world.turn + math.random()))"#);
    let plot = |args: &str| {
        wyrmind(&folder, &format!("sweep game --turns 4 --plot a.svg {args}")).exits(0);
        read(&folder, "a.svg")
    };
    let heights = |svg: &str, tag: &str| -> Vec<f64> {
        let points = svg.split_once(tag).unwrap().1.split('"').next().unwrap();
        points
            .split_whitespace()
            .map(|point| -point.split_once(',').unwrap().1.parse::<f64>().unwrap())
            .collect()
    };
    let svg = plot("--set rate=3,1,2");
    assert_has(&svg, &[">rate<", ">total<", ">2.0<"]);
    let (line, band) = (heights(&svg, "<polyline points=\""), heights(&svg, "\"band\" points=\""));
    assert!(line.len() == 3 && line.is_sorted(), "{line:?}");
    assert!((0..3).all(|n| band[n] > line[n] && line[n] > band[5 - n]), "{band:?}");

    let svg = plot("--set rate=1,2 --against turn");
    assert_has(&svg, &[">turn<", "\"legend\">rate=1<", "\"legend\">rate=2<"]);
    assert_eq!((heights(&svg, "<polyline points=\"").len(), svg.matches("\"band\"").count()), (4, 2));
}

/// The figures are SciPy's.
#[test]
fn intervals_are_students_and_wilsons() {
    for (count, margin) in
        [(2, 6.353_102), (5, 1.963_243), (7, 1.997_895), (30, 3.287_247), (1000, 17.922_599)]
    {
        let mean: Mean = (0..count).map(|n| 1e9 + f64::from(n)).collect();
        assert!((mean.margin().unwrap() / margin - 1.0).abs() < 1e-4, "{count}: {:?}", mean.margin());
    }
    assert_eq!([1.0, 2.0, 3.0, 4.0, 5.0].into_iter().collect::<Mean>().to_string(), "3.0 ± 2.0");
    assert_eq!(Mean::from_iter([4.0]).interval(), None);
    let shares = [(0.0, 10), (40.0, 100)].map(|(hits, trials)| Proportion { hits, trials }.to_string());
    assert_eq!(shares, ["0% (0-28)", "40% (31-50)"]);
}

#[test]
fn a_game_that_can_end_is_played_to_its_end_or_counted_as_cut_off() {
    let folder = game(r#"if world.turn == 1200 * p.rate then world:finish("done") end"#);
    let whole = wyrmind(&folder, "sweep game --seed 1 --set rate=1,10 -o a.csv").exits(0).out;
    assert_eq!(rows(&folder, "a.csv")[1..], ["0,1,1,1200,done,", "1,1,10,12000,done,"]);
    assert!(!whole.contains("cut off"), "{whole}");
    assert_eq!(wyrmind(&folder, "run game --set rate=10 --json").json()["outcome"], "done");

    let cut = wyrmind(&folder, "sweep game --seed 1 --set rate=1,10 --turns 1300 -o a.csv").exits(0).out;
    assert_has(&cut, &["2 runs, 0 failed, 1 cut off at turn 1300"]);
    assert_eq!(rows(&folder, "a.csv")[2], "1,1,10,1300,cut off,");
    assert_has(&wyrmind(&folder, "run game --turns 5").exits(0).out, &["cut off at turn 5"]);
    assert_eq!(wyrmind(&folder, "run game --turns 5 --json").json()["cut_off"], true);

    let endless = wyrmind(game(""), "sweep game --seed 1").exits(0).out;
    assert_has(&endless, &["1 played to turn 1000"]);
}

#[test]
fn an_installed_pack_counts_only_if_it_is_named() {
    let folder = game(r#"world:record("total", 7 * p.rate)"#);
    let install = |name: &str, manifest: &str, patch: &str| {
        let pack = folder.path().join(".home/packs").join(name);
        write(&pack.join("pack.yaml"), format!("version: 0.1.0\napi: 1\n{manifest}"));
        write(&pack.join("content/patch.yaml"), patch);
    };
    let patch = "patches:\n  demo:games/game: { set: { params.rate: 2 } }";
    install("double", "id: double\ndepends: { demo: '*' }", patch);
    assert_has(&wyrmind(&folder, "run game --turns 1").exits(0).out, &["total: 14", "double 0.1.0"]);
    install("broken", "id: [", "");
    install("usurper", "id: base", "");

    let swept = wyrmind(&folder, "sweep game --seed 3 --turns 1 --set word=a --set pair=[3,4]").exits(0).out;
    assert_has(&swept, &["1     7\n", "Packs: base 0.1.0, demo 0.1.0\n"]);
    let again = swept.lines().last().unwrap().replace("wyrmind", "").replace('\'', "");
    assert_has(&wyrmind(&folder, &again).exits(0).out, &["total: 7\n", "seed 3, turn 1"]);
    assert_has(
        &wyrmind(&folder, "sweep game --seed 3 --turns 1 --pack double").exits(0).out,
        &["1     14\n"],
    );
}

#[test]
fn the_summary_hides_nothing() {
    let folder = game(
        r#"world:record("tiny", 2e-9) world:record("huge", math.huge)
           assert(p.rate ~= 30) world:finish("end" .. p.rate)"#,
    );
    let out = wyrmind(&folder, "sweep game --seeds 1..3 --set rate=1..30").exits(1).out;
    assert_has(&out, &["inf ", "2e-9 ± 0", "(other)", "rate=30  0     3 "]);
    let shares = [1.0, 999.0].map(|hits| Proportion { hits, trials: 1000 }.to_string());
    assert!(shares[0].starts_with("0.1%") && shares[1].starts_with("99.9"), "{shares:?}");
}

#[test]
fn a_part_survives_a_spreadsheet() {
    let folder = game(
        r#"world:record("x", math.random() * p.rate) if math.random() < 0.3 then world:finish("a") end"#,
    );
    for flags in ["", "--per-turn"] {
        let sweep = |more: &str| {
            wyrmind(&folder, &format!("sweep game --seeds 1..5 --set rate=0.5,2 --turns 4 {flags} {more}"))
        };
        let whole = (sweep("-o whole.csv").exits(0).out, read(&folder, "whole.csv"));
        let merge = |text: String| {
            fs::write(folder.path().join("saved.csv"), text).unwrap();
            sweep("--merge saved.csv -o merged.csv")
        };
        let mut lines: Vec<String> =
            whole.1.lines().map(|line| line.replace(',', ";").replace('.', ",")).collect();
        lines[1..].sort_by_key(|line| line.split(';').nth(4).map(String::from));
        let mirrored = whole.1.lines().map(|line| Vec::from_iter(line.rsplit(',')).join(" \t") + "\n");
        for text in [
            format!("\u{feff}{}\r\n;;\r\n", lines.join("\r\n")),
            format!("Runs\n\n{}", String::from_iter(mirrored)),
        ] {
            assert_eq!((merge(text).exits(0).out, read(&folder, "merged.csv")), whole);
        }
        let grouped =
            lines.join("\n").replacen(&format!(";{};", lines[1].split(';').nth(4).unwrap()), ";1.247;", 1);
        if flags.is_empty() {
            assert_has(&merge(grouped).exits(1).err, &["saved.csv:2: the separator in `1.247`"]);
        }
        let shifted = whole.1.replacen("\n0,1,", "\n0,2,", 1).replace('\n', "\r\n");
        assert_has(
            &merge(shifted).exits(1).err,
            &["saved.csv:2: `2` in the column `seed` is not the seed of run 0"],
        );
    }
}

#[test]
fn a_column_that_was_retitled_in_one_part_is_not_taken_for_another_metric() {
    let folder = game(r#"world:record("mean_hp", 1) world:record("x", 1) world:record("X", 2)"#);
    let sweep = |more: &str| wyrmind(&folder, &format!("sweep game --seeds 1..4 --turns 1 {more}"));
    sweep("--shard 1/2 -o a.csv").exits(0);
    sweep("--shard 2/2 -o b.csv").exits(0);
    sweep("--merge a.csv b.csv").exits(0);
    fs::write(folder.path().join("b.csv"), read(&folder, "b.csv").replace("mean_hp", "Mean HP")).unwrap();
    let refusal = sweep("--merge a.csv b.csv").exits(1).err;
    assert_has(&refusal, &["b.csv has the column `Mean HP` where a.csv has `mean_hp`"]);
}

#[test]
fn a_run_stops_at_its_first_error_and_not_at_the_end_of_that_turn() {
    // The rule would hide the brains' error, if it ran.
    let folder = Draft::new("aaa")
        .thinker('a', "", "return function() while true do end end")
        .rule("on_turn_end = function() local text = 'x' while true do text = text .. text end end")
        .on_disk();
    assert_has(&wyrmind(&folder, "sweep game --seed 1").exits(1).err, &["brains/a.lua:1", "1000000 steps"]);
}
