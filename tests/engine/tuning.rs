//! `wyrmind tune`.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;

use crate::settings::{add_guest, race};
use crate::support::{Draft, assert_has, command, write, wyrmind};

/// A game of one turn, whose rule has its params as `p`, an actor as `a` and a tunable as `LUCK`.
fn game(lua: &str) -> TempDir {
    let rule = format!(
        "local LUCK = ai.tunable('luck', 0, -1, 1)
         return {{ on_turn_end = function(world) local p, a = world.params, world:all('a')[1] {lua} end }}"
    );
    let params =
        "params: { rate: 1, word: hi, mode: easy }, presets: { mode: { easy: { params: { rate: 2 } } } }";
    let draft = Draft::new("a").actor('a', "stats: { hp: 5 }").game(params);
    draft.game("rules: [game]").script("rules/game", &rule).on_disk()
}

fn lottery() -> TempDir {
    game(r#"world:finish(math.random() < p.rate / 100 and "won" or "lost")"#)
}

#[test]
fn it_brings_a_share_to_a_target_whatever_the_jobs() {
    let (folder, args) =
        (lottery(), "tune game --set rate=0..100 --outcome won --target 30% --runs 1500 --check 200 --json");
    let tuned = wyrmind(&folder, &format!("{args} --jobs 1")).exits(0).json();
    assert!((26..=34).contains(&tuned["values"]["rate"].as_i64().unwrap()), "{tuned}");
    assert_eq!(wyrmind(&folder, &format!("{args} --jobs 3")).json(), tuned);
    let again = tuned["command"].as_str().unwrap().strip_prefix("wyrmind ").unwrap();
    let share = format!(" {:.0}% (", 100.0 * tuned["check"]["value"].as_f64().unwrap());
    assert_has(&wyrmind(&folder, again).exits(0).out, &[&share]);
}

#[test]
fn its_patch_gives_the_values_that_it_found() {
    let folder = game(
        r#"local miss = math.abs(p.rate - 7) + math.abs(a.hp - 3) + math.abs(LUCK - 0.5) + (p.word == "no" and 0 or 1)
           world:record("miss", miss + math.random() / 10) world:finish("over")"#,
    );
    let ranges = "--set rate=1..9 --set a.stats.hp=1..6 --set word=hi,no --vary rules/game --set a.glyph=#";
    let args =
        format!("tune game {ranges} --metric miss --least --runs 500 --check 10 -o content/z.yaml --json");
    let tuned = wyrmind(&folder, &args).exits(0).json();
    let values = &tuned["values"];
    assert_eq!(
        (&values["rate"], &values["a.stats.hp"], &values["word"]),
        (&7.into(), &3.into(), &"no".into())
    );
    assert!(tuned["reached"] == true && tuned["change"]["high"].as_f64().unwrap() < -7.5, "{tuned}");
    let patched = wyrmind(&folder, "run game --json").exits(0).json();
    assert_has(&wyrmind(&folder, "explain a").exits(0).out, &["glyph: \"#\""]);
    // A search of fewer values would lose the others.
    let fewer = "tune game --set rate=1..9 --metric miss --least --runs 10 --check 10 -o content/z.yaml";
    assert_has(&wyrmind(&folder, fewer).exits(2).err, &["exists already"]);

    fs::remove_file(folder.path().join("content/z.yaml")).unwrap();
    let flags = values
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| format!(" --set {name}={value}").replace('"', ""));
    let set = wyrmind(&folder, &format!("run game --json{}", String::from_iter(flags))).exits(0).json();
    assert_eq!(patched["metrics"], set["metrics"]);
}

#[test]
fn it_says_when_a_goal_was_not_reached() {
    let ran =
        wyrmind(lottery(), "tune game --set rate=0,25,50 --outcome won --target 0.9 --runs 200").exits(1);
    assert_has(&ran.out, &["The goal was not reached", "end of the range of `rate`"]);
    let flat = wyrmind(lottery(), "tune game --set a.stats.hp=1..3 --metric turns --most --runs 40").exits(0);
    assert_has(&flat.out, &["did not show that these values are better"]);
}

#[test]
fn it_passes_over_points_that_fail() {
    let folder = game(r#"assert(p.rate <= 6, "too much") world:record("rate", p.rate) world:finish("over")"#);
    let ran =
        wyrmind(&folder, "tune game --set rate=1..9 --metric rate --most --runs 200 --check 10").exits(0);
    assert_has(&ran.out, &["params.rate: 6", "too much", "0 in the check"]);
    let ran = wyrmind(&folder, "tune game --set rate=7..9 --metric rate --most").exits(1);
    assert_has(&ran.err, &["every run has failed", "game.lua:2", "too much"]);
}

#[test]
fn it_tunes_a_brain_to_beat_its_own_defaults() {
    let folder = race().on_disk();
    add_guest(folder.path());
    let ran = wyrmind(&folder, "tune game --brain a --beat a,a+stride=2 --runs 300 --check 40").exits(0);
    assert_has(&ran.out, &["--brains a+stride=3 ", "The brain wins", "demo:brains/a:", "stride: 3"]);
    let ran =
        wyrmind(&folder, "tune game --brain guest --beat a+stride=2 --set stride=1..3 --runs 100 --check 20");
    assert_has(&ran.exits(0).out, &["ai.tunable(\"stride\", 3, 0, 3, 1) -- guest/scripts/brains/ace.lua:1"]);
    wyrmind(&folder, "tune game --brain a --beat a+stride=3 --runs 100 --check 20").exits(1);
}

#[test]
fn it_resumes_after_a_kill() {
    let folder =
        game(r#"for _ = 1, 20000 do end world:finish(math.random() < p.rate / 100 and "won" or "lost")"#);
    let args = "tune game --set rate=0..100 --outcome won --most --runs 800 --jobs 1";
    let whole = wyrmind(&folder, args).exits(0);
    let kept = || {
        fs::read_dir(folder.path().join(".home/tuning")).unwrap().next().map(|entry| entry.unwrap().path())
    };
    assert_eq!(kept(), None);
    let mut child = command(folder.path(), args).stdout(Stdio::null()).spawn().unwrap();
    while kept().is_none_or(|path| fs::metadata(path).unwrap().len() < 500) {
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let text = fs::read_to_string(kept().unwrap()).unwrap();
    write(&kept().unwrap(), &text[..text.len() - 5]);
    let resumed = wyrmind(&folder, args).exits(0);
    assert_has(&resumed.err, &["Resuming with"]);
    assert_eq!((resumed.out, kept()), (whole.out, None));
}

#[test]
fn mistakes_in_the_goal_or_the_ranges_are_named() {
    let folder = lottery();
    for (args, code, part) in [
        ("--set rate=1..9 --outcome won", 2, "--target"),
        ("--set rate=1..9 --outcome won --target 25", 2, "25%"),
        ("--set rate=1 --outcome won --most", 2, "nothing to search"),
        ("--set rate=9..1 --outcome won --most", 2, "from low to high"),
        ("--set rate=1..9 --set rate=3 --outcome won --most", 2, "set twice"),
        ("--set rules/game.luck=0..2 --outcome won --most", 2, "from -1 to 1"),
        ("--vary rate --outcome won --most", 2, "declares no range"),
        ("--set rate=40..60 --outcome win --most", 1, "did you mean `won`?"),
        ("--set rate=1..9 --metric gold --most --runs 20", 1, "had the metric `gold`"),
    ] {
        assert_has(&wyrmind(&folder, &format!("tune game {args}")).exits(code).err, &[part]);
    }
}
