//! `wyrmind compare`, and the commands that it prints.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{MANIFEST, Ran, assert_has, write, wyrmind};

const CONTENT: &str = "
actors: { hen: { glyph: h, brain: hen, stats: { eggs: 0 } } }
levels: { yard: { size: [7, 3], spawns: { hen: 2 } } }
games: { farm: { start: yard, rules: [farm], params: { goal: 6 } } }";

const HEN: &str = "return ai.brp {
  { 'lay', when = function() return math.random() < 0.2 end, run = function() return act.lay() end },
  { 'roam', run = function(me) return me:wander() end },
  { 'rest', run = function() return act.wait() end },
}";

const FARM: &str = "return { on_turn_end = function(world)
  local eggs = 0
  for _, hen in world:all('hen') do eggs += hen.eggs end
  world:record('eggs', eggs)
  world:record('weather', math.random())
  if world.turn == 12 then world:finish(if eggs >= world.params.goal then 'fed' else 'hungry') end
end }";

const BRAIN: &str = "scripts/brains/hen.lua";
const RULE: &str = "scripts/rules/farm.lua";

/// Writes the farm, with each edit made: a file, a text in it and what replaces that.
pub fn write_farm(folder: &Path, edits: &[(&str, &str, &str)]) {
    let lay = "return { run = function(world, hen) hen.eggs += 1 end }";
    let files = [
        ("pack.yaml", MANIFEST),
        ("content/farm.yaml", CONTENT),
        (BRAIN, HEN),
        (RULE, FARM),
        ("scripts/actions/lay.lua", lay),
    ];
    for (path, text) in files {
        let own = edits.iter().filter(|edit| edit.0 == path);
        write(
            &folder.join(path),
            own.fold(text.to_string(), |text, (_, from, to)| text.replacen(from, to, 1)),
        );
    }
}

pub const BROODY: (&str, &str, &str) = (BRAIN, "0.2", "0.6");

fn versions(edits: &[(&str, &str, &str)]) -> TempDir {
    let home = TempDir::new().unwrap();
    write_farm(&home.path().join("old"), &[]);
    write_farm(&home.path().join("new"), edits);
    home
}

fn names(result: &Value, list: &str) -> Vec<String> {
    let name = |it: &Value| format!("{} {}", it["kind"].as_str().unwrap(), it["name"].as_str().unwrap());
    result[list].as_array().unwrap().iter().map(name).collect()
}

#[track_caller]
fn paste(folder: &Path, command: &Value) -> Ran {
    wyrmind(folder, command.as_str().unwrap().strip_prefix("wyrmind ").unwrap()).exits(0)
}

fn git(folder: &Path, args: &str) {
    let settings =
        ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    let mut command = Command::new("git");
    command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").current_dir(folder);
    assert!(command.args(settings).args(args.split(' ')).output().unwrap().status.success(), "git {args}");
}

fn commit(folder: &Path) {
    ["init", "add -A", "commit -m edit"].into_iter().for_each(|args| git(folder, args));
}

#[test]
fn a_pack_against_itself_or_its_zip_finds_nothing() {
    let home = versions(&[(BRAIN, "return", "-- A comment.\nreturn")]);
    wyrmind(&home, "pack old -o old.zip").exits(0);
    for other in ["old", "old.zip", "new"] {
        let result =
            wyrmind(&home, &format!("compare farm old {other} --seeds 1..20 --json")).exits(0).json();
        assert_eq!((&result["changes"], &result["identical"]), (&json!(0), &json!(20)), "{result}");
    }
    assert_has(
        &wyrmind(&home, "compare farm old old").exits(0).out,
        &["No file differs", "played the same games in 100 seeds"],
    );
}

#[test]
fn it_says_what_moved_and_what_did_not_whatever_the_jobs() {
    let home = versions(&[BROODY]);
    let ran = wyrmind(&home, "compare farm old new --seeds 1..40 --json --jobs 1").exits(0);
    assert_eq!(ran.out, wyrmind(&home, "compare farm old new --seeds 1..40 --json --jobs 5").out);
    let result = ran.json();
    assert_eq!(
        names(&result, "moved"),
        ["outcome fed", "outcome hungry", "metric eggs", "option lay", "option roam"]
    );
    assert_has(&names(&result, "unmoved").join(", "), &["turns turns", "metric weather"]);
    assert_eq!(result["files"], json!(["demo:scripts/brains/hen.lua"]));
    // Two hens lay in 40% more of their 12 turns.
    for (found, truth) in [(&result["moved"][2], 9.6), (&result["moved"][3], 0.4)] {
        let [low, high] = [0, 1].map(|end| found["interval"][end].as_f64().unwrap());
        assert!(0.0 < low && low < truth && truth < high, "{found}");
    }
    let text = wyrmind(&home, "compare farm old new --seeds 1..40").exits(0).out;
    assert_has(
        &text,
        &["Changed\n", "hen chose lay", "wyrmind watch demo:farm --of new --seed", "5 changes in 40 seeds."],
    );
}

#[test]
fn each_change_has_a_command_that_shows_it() {
    let home = versions(&[BROODY]);
    let result = wyrmind(&home, "compare farm old new --seeds 1..40 --set goal=8 --json").exits(0).json();
    let shown =
        |nth: usize| ["old", "new"].map(|side| paste(home.path(), &result["moved"][nth]["watch"][side]).out);
    let [old, new] = shown(0);
    assert!(old.contains("outcome hungry") && new.contains("outcome fed"), "{old}{new}");
    assert_has(result["moved"][0]["watch"]["new"].as_str().unwrap(), &["--set goal=8"]);
    let [old, new] = shown(3);
    let lays = |text: &str| text.lines().any(|line| line.contains("lay") && line.contains("chosen"));
    assert!(!lays(&old) && lays(&new), "{old}{new}");
    assert_has(&wyrmind(&home, "watch farm --of new --turn 50").exits(2).err, &["ends in turn 12"]);
}

#[test]
fn fifty_metrics_that_only_fall_otherwise_raise_no_alarm() {
    let home = TempDir::new().unwrap();
    let noise = |draws| {
        format!(
            "for _ = 1, {draws} do math.random() end
            for n = 1, 50 do world:record('noise' .. n, -math.log(1 - math.random()) ^ 3) end
            if math.random() < 0.002 then world:record('rare' .. math.random(9), 1) end
            local eggs"
        )
    };
    write_farm(&home.path().join("old"), &[(RULE, "local eggs", &noise(0))]);
    write_farm(&home.path().join("new"), &[(RULE, "local eggs", &noise(700))]);
    let result = wyrmind(&home, "compare farm old new --json").exits(0).json();
    assert_eq!((&result["changes"], &result["identical"]), (&json!(0), &json!(0)), "{result}");
    assert!(names(&result, "unmoved").len() > 50);
}

#[test]
fn what_only_one_version_has_is_listed_apart() {
    let fly = "{ 'fly', when = function() return false end, run = function() end },\n{ 'stroll'";
    let home = versions(&[(BRAIN, "{ 'roam'", fly), (RULE, "'weather'", "'rain'")]);
    let result = wyrmind(&home, "compare farm old new --seeds 1..10 --json").exits(0).json();
    let sides = result["one_sided"].as_array().unwrap().iter().map(|it| it["only"].as_str().unwrap());
    let listed = Vec::from_iter(
        names(&result, "one_sided").into_iter().zip(sides).map(|(it, side)| format!("{it} {side}")),
    );
    assert_eq!(
        listed,
        ["metric rain new", "metric weather old", "option roam old", "option stroll new", "option fly new"]
    );
    assert_eq!(names(&result, "moved"), [""; 0]);
    assert_has(&paste(home.path(), &result["one_sided"][2]["watch"]["old"]).out, &["roam"]);
}

#[test]
fn a_new_brain_is_listed_with_what_it_chose() {
    let home = versions(&[("content/farm.yaml", "brain: hen", "brain: duck")]);
    let duck = "return ai.brp { { 'swim', run = act.wait }, { 'dive', run = act.wait } }";
    write(&home.path().join("new/scripts/brains/duck.lua"), duck);
    let compare = |flags| wyrmind(&home, &format!("compare farm old new --seeds 1..2 {flags}")).exits(0);
    assert_has(&compare("").out, &["it chose swim 100%, dive 0%"]);
    let result = compare("--json").json();
    assert_eq!(result["one_sided"][0]["options"], json!({ "swim": 1.0, "dive": 0.0 }));
}

#[test]
fn a_script_error_is_shown_however_rare_and_fails_the_new_version_only() {
    let home = versions(&[(
        RULE,
        "local eggs",
        "if world.turn == 7 and math.random() < 0.1 then error('fox') end local eggs",
    )]);
    let result = wyrmind(&home, "compare farm old new --seeds 1..30 --json").exits(1).json();
    let error = &result["errors"][0];
    assert_has(error["error"].as_str().unwrap(), &["demo:scripts/rules/farm.lua:2", "fox"]);
    assert_eq!((&error["old"], &error["watch"]["turn"]), (&json!(0), &json!(7)));
    assert_has(&paste(home.path(), &error["watch"]["new"]).err, &["fox"]);
    assert_has(
        &wyrmind(&home, "compare farm new old --seeds 1..30").exits(0).out,
        &["fox", "and 0 new games"],
    );
}

#[test]
fn revisions_are_read_from_git_wherever_the_pack_is() {
    for within in ["", "mods/my farm"] {
        let repository = TempDir::new().unwrap();
        let pack = repository.path().join(within);
        write_farm(&pack, &[]);
        commit(repository.path());
        write_farm(&pack, &[BROODY]);
        let compare =
            |args: &str| wyrmind(&pack, &format!("compare farm {args} --seeds 1..20 --json")).exits(0).json();
        let unsaved = compare("HEAD");
        assert_has(&names(&unsaved, "moved").join(", "), &["option lay"]);
        let before = paste(&pack, &unsaved["moved"][0]["watch"]["old"]).out;

        commit(repository.path());
        assert_eq!(paste(&pack, &unsaved["moved"][0]["watch"]["old"]).out, before, "HEAD has moved on");
        assert_eq!(compare("HEAD~1 HEAD")["moved"][0]["interval"], unsaved["moved"][0]["interval"]);
        assert_eq!(compare("HEAD .")["identical"], 20);
    }
}

#[test]
fn a_revision_takes_back_base_at_the_root_and_the_packs_beside_it() {
    let home = TempDir::new().unwrap();
    wyrmind(&home, "new checkout --from base").exits(0);
    let checkout = home.path().join("checkout");
    write(&checkout.join("pack.yaml"), "id: base\nversion: 0.1.0\napi: 1\n");
    let farm = checkout.join("packs/life");
    write_farm(&farm, &[("pack.yaml", "demo", "life")]);
    commit(&checkout);
    write_farm(&farm, &[("pack.yaml", "demo", "life"), BROODY]);
    write(&checkout.join("scripts/lib/spare.lua"), "return {}");
    for (folder, args) in
        [(&*checkout, "HEAD"), (home.path(), "HEAD checkout"), (home.path(), "HEAD:checkout")]
    {
        let result = wyrmind(folder, &format!("compare farm {args} --seeds 1..2 --json")).exits(0).json();
        assert_eq!(result["files"], json!(["base:scripts/lib/spare.lua", "life:scripts/brains/hen.lua"]));
    }
}

#[test]
fn a_mod_is_compared_with_the_game_without_it() {
    let home = TempDir::new().unwrap();
    write(&home.path().join("pack.yaml"), MANIFEST);
    write(&home.path().join("content/mod.yaml"), "patches: { base:player: { set: { speed: 50 } } }");
    let result = wyrmind(&home, "compare dungeon base . --seeds 1..2 --turns 20 --json").exits(0).json();
    assert_eq!((&result["files"], &result["identical"]), (&json!(["demo"]), &json!(0)));
}

#[test]
fn mistakes_name_their_cause() {
    let home = versions(&[("content/farm.yaml", "games: { farm", "games: { ranch")]);
    let refused = |args: &str| wyrmind(&home, &format!("compare farm {args}")).exits(2).err;
    assert_has(&refused("old new"), &["in the new version: unknown game `farm`"]);
    assert_has(&refused("odl new"), &["`odl` is not a folder, a zip or a git revision"]);
    assert_has(&refused("old"), &["give the new version"]);
    assert_has(&refused("old old --seeds 0..18446744073709551615"), &["limit of 10000 seeds"]);
    commit(home.path());
    assert_has(&refused("HEAD~3 old"), &["no such revision"]);
    write_farm(&home.path().join("newer"), &[]);
    assert_has(&refused("HEAD newer"), &["there is no pack at HEAD:newer/", "commit the pack first"]);
    fs::write(home.path().join("old").join(BRAIN), "return (").unwrap();
    commit(home.path());
    assert_has(
        &wyrmind(&home, "compare farm HEAD:old newer").exits(1).err,
        &["HEAD:old/scripts/brains/hen.lua:1"],
    );
}
