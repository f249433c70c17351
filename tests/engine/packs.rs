//! Reading, ordering, patching and checking packs.

use std::io::Write;

use tempfile::TempDir;
use wyrmind::defs::Name;

use crate::support::{Draft, Files, Play, assert_has, build, folder, problems, write, wyrmind};

fn content(yaml: &str) -> String {
    problems(&[("content/a.yaml", yaml)])
}

#[test]
fn check_reports_every_problem_in_one_go() {
    let yaml = "actors:
  newt:
    colour: green
    speed: fast
    sight: -1
    brain: nwet
    passes: [watr]
    rules: [mortl]
    stats: { hp: { whole: [4, 2] } }
  newt: {}
  eft: { extends: nweet, costs: { mvoe: 5 } }
tile: {}
";
    let files: Files = &[
        ("content/a.yaml", yaml),
        ("content/b.yaml", "items:\n  eft: {}\n"),
        ("scripts/brains/newt.lua", "return ai.utility {\n  { 'a', scoer = 1, run = print },\n}"),
        (
            "scripts/brains/eft.lua",
            "return function(me)\n  me:see('nwet')\n  return me.hpp and act.meele()\nend",
        ),
        ("scripts/rules/r.lua", "return {\n  on_trun = function() end,\n}"),
        ("scripts/lib/broken.lua", "local x = = 1"),
    ];
    let folder = folder(files);
    let found = wyrmind(&folder, "check --json").exits(1).json();
    let lines: Vec<String> = found["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}:{} {} {}", it["file"], it["line"], it["message"], it["help"]))
        .collect();
    let wanted = [
        ("a.yaml\":3", "`color`?"),
        ("a.yaml\":4", "a whole number"),
        ("a.yaml\":5", "sight"),
        ("a.yaml\":6", "`newt`?"),
        ("a.yaml\":7", "`water`?"),
        ("a.yaml\":8", "`mortal`?"),
        ("a.yaml\":9", "the lower first"),
        ("a.yaml\":10", "duplicate key"),
        ("a.yaml\":11", "`newt`?"),
        ("a.yaml\":11", "`move`?"),
        ("a.yaml\":12", "`tiles`?"),
        ("b.yaml\":2", "defined twice"),
        ("newt.lua\":2", "`score`?"),
        ("eft.lua\":2", "`newt`?"),
        ("eft.lua\":3", "`hp`?"),
        ("eft.lua\":3", "`melee`?"),
        ("r.lua\":2", "`on_turn`?"),
        ("broken.lua\":1", "xpected"),
    ];
    for (place, what) in wanted {
        assert!(
            lines.iter().any(|line| line.contains(&format!("{place} ")) && line.contains(what)),
            "{place} {what} is not in {lines:#?}"
        );
    }
    assert_eq!(lines.len(), wanted.len(), "{lines:#?}");
    assert_has(
        &wyrmind(&folder, "check").exits(1).err,
        &["content/a.yaml:3", "colour: green", "first written here", "content/a.yaml:2"],
    );
}

#[test]
fn yamls_traps_are_named() {
    let traps = [
        ("    glyph: #", "quotes"),
        ("    glyph: @", "quotes"),
        ("    glyph: ~", "quotes"),
        ("    glyph: *", "quotes"),
        ("    color: #ff0000", "quotes"),
        ("    { glyph: #, color: red }\n  b: {}", "quotes"),
        ("\tglyph: a", "spaces"),
        ("    glyph: 🐛", "wider than one cell"),
        ("    glyph: ab", "not one character"),
        ("    glyph:\u{a0}a", "no-break space"),
        ("    { speed:100 }", "space after the colon"),
    ];
    for (line, fix) in traps {
        assert_has(&content(&format!("actors:\n  a:\n{line}\n")), &["content/a.yaml:3: ", fix]);
    }
}

#[test]
fn words_that_yaml_likes_to_misread_work_as_glyphs_and_anchors_merge() {
    let yaml = "_small: &small { speed: 50, glyph: n }
actors: { a: { <<: *small, glyph: y }, no: *small, c: { glyph: 7, blocks: no } }
levels: { yard: { legend: { y: a, n: no, 1: { actor: c } }, map: yn1 } }
games: { game: { start: yard, order: Shuffled } }";
    let loaded = build(&[&[("content/a.yaml", yaml)]]).unwrap();
    assert_eq!(loaded.defs.kinds[Name::new("demo:a")].speed, 50);
    assert_eq!(Play::new(loaded, "demo:game", 1).map(), "yn7");
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let draft =
        Draft::new("a.. .#.").thinker('a', "", "-- café\nreturn function(me)\n  return me:wander()\nend\n");
    let run = |folder: &TempDir| wyrmind(folder, "run game --turns 9 --json").exits(0).json()["hash"].clone();
    let savers: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\n\n{}\n\n", text.replace('\n', "  \n")).into(),
        |text| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
    ];
    for save in savers {
        let folder = draft.on_disk();
        for path in
            ["pack.yaml", "content/draft.yaml", "scripts/brains/a.lua"].map(|path| folder.path().join(path))
        {
            std::fs::write(&path, save(&std::fs::read_to_string(&path).unwrap())).unwrap();
        }
        std::fs::rename(folder.path().join("content/draft.yaml"), folder.path().join("content/Draft.YML"))
            .unwrap();
        assert_eq!(run(&folder), run(&draft.on_disk()));
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let aliases: String =
        (1..12).map(|n| format!("_{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    assert_has(&content(&format!("_0: &a0 [x]\n{aliases}")), &["a.yaml", "limit"]);
    assert_has(&content(&format!("actors: {}", "[".repeat(200_000))), &["a.yaml:1", "limit"]);
    assert_has(&content(&format!("actors: {}", "[']', ".repeat(100_000))), &["a.yaml:1", "limit"]);
    Draft::new(&"[".repeat(2000)).mark('[', "floor").start();
    assert_has(&content(&"#".repeat(9 << 20)), &["a.yaml", "limit of 8 MB"]);
    assert_has(&content("levels: { big: { size: [5000, 9] } }"), &["a.yaml:1", "out of range"]);
    assert_has(&problems(&[("scripts/lib/a.lua", &format!("return {}", "{".repeat(100_000)))]), &["a.lua:1"]);
}

fn manifest(id: &str, rest: &str) -> String {
    format!("id: {id}\nversion: 0.1.0\napi: 1\n{rest}")
}

/// Runs a command with a pack for each manifest, named in the order given.
fn with_packs(packs: &[(&str, &str, &str)], command: &str) -> crate::support::Ran {
    let desk = TempDir::new().unwrap();
    for (id, rest, content) in packs {
        write(&desk.path().join(id).join("pack.yaml"), manifest(id, rest));
        write(&desk.path().join(id).join("content/a.yaml"), content);
    }
    wyrmind(
        &desk,
        &packs.iter().fold(command.to_string(), |command, (id, ..)| format!("{command} --pack {id}")),
    )
}

#[test]
fn packs_load_in_dependency_order_and_then_by_id_however_they_are_named() {
    let mut packs = [
        ("a", "depends: { c: ^0.1 }", ""),
        ("b", "optional: { d: '*', gone: '*' }", "patches: { gone:x: { set: { speed: 1 } } }"),
        ("c", "", ""),
        ("d", "", ""),
    ];
    for _ in 0..2 {
        let loaded = with_packs(&packs, "run dungeon --turns 0 --json").exits(0).json()["packs"].clone();
        assert_eq!(
            loaded.as_array().unwrap().iter().map(|pack| pack["id"].as_str().unwrap()).collect::<String>(),
            "basecadb"
        );
        packs.reverse();
    }
}

#[test]
fn requirements_that_cannot_be_met_are_named() {
    let cases = [
        ("depends: { b: '*' }", "depends: { a: '*' }", "b -> a -> b"),
        ("depends: { b: '^2' }", "", "needs `b` ^2, but version 0.1.0"),
        ("depends: { z: '*' }", "", "`z`, which is missing"),
        ("conflicts: { b: '<1' }", "", "conflicts with `b`"),
    ];
    for (a, b, cause) in cases {
        assert_has(
            &with_packs(&[("a", a, ""), ("b", b, "")], "run dungeon").exits(1).err,
            &["pack.yaml:4", cause],
        );
    }
    assert_has(
        &problems(&[("pack.yaml", "id: x\nversion: 1.0.0\napi: 2\nnovelty: 1")]),
        &["pack.yaml:3", "needs api 2", "newer"],
    );
}

#[test]
fn patches_of_several_packs_all_take_effect_and_reach_descendants() {
    let own = "actors:\n  newt: { tags: [wet, small], stats: { hp: { whole: [2, 4] }, luck: 1 } }\n  eft: { extends: newt, sight: 3 }";
    let first = "patches:\n  a:newt: { append: { tags: [cursed] }, add: { stats.hp: 4, speed: 10 }, set: { color: red } }";
    let second = "patches:\n  newt:\n    append: { tags: [old] }\n    multiply: { speed: 1.5 }\n    remove: { tags: [wet], stats: [luck] }\n    set: { color: blue }";
    let ran = with_packs(
        &[("c", "depends: { a: '*' }", second), ("a", "", own), ("b", "depends: { a: '*' }", first)],
        "explain eft",
    )
    .exits(0);
    let tidy = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = [
        "- small # a/content/a.yaml:2 - cursed # b/content/a.yaml:2 - old # c/content/a.yaml:3",
        "whole: [6, 8] # b/",
        "speed: 165 # c/content/a.yaml:4",
        "color: blue",
        "sight: 3 # a/content/a.yaml:3",
    ];
    assert_has(&tidy, &lines);
    assert!(!tidy.contains("wet") && !tidy.contains("luck"), "{tidy}");
    assert_has(
        &ran.err,
        &["`b` and `c` both set `color` of `a:newt`: `c` wins", "b/content/a.yaml:2", "c/content/a.yaml:6"],
    );
}

#[test]
fn extends_and_patches_work_on_every_kind_of_definition() {
    let yaml = "tiles: { mire: { extends: water, solid: false } }
items: { key: { stats: { worth: 2 } }, big_key: { extends: key } }
levels: { field: { size: [4, 4], spawns: { key: 1 } }, farm: { extends: field, spawns: { big_key: 1 } } }
games: { field: { start: farm, params: { a: 1 } }, game: { extends: field } }
patches:
  mire: { multiply: { cost: 3 } }
  key: { add: { stats.worth: 1 } }
  field: { add: { spawns.key: 2 } }
  demo:games/field: { append: { params: { b: 2 } } }";
    let loaded = build(&[&[("content/a.yaml", yaml)]]).unwrap();
    let mire = &loaded.defs.tiles[Name::new("demo:mire")];
    assert_eq!((mire.cost, mire.solid, mire.is(Name::new("water"))), (3.0, false, true));
    let mut play = Play::new(loaded, "demo:game", 1);
    let asked =
        play.session.evaluate("world:count('key'), world:all('big_key')[1].worth, world.params", None);
    assert_eq!(asked.unwrap().unwrap(), "4, 3, {a = 1, b = 2}");
    assert_has(&content("actors: { a: { extends: b }, b: { extends: a } }"), &["demo:a -> demo:b -> demo:a"]);
}

#[test]
fn a_pack_can_wrap_anothers_action() {
    let patch = "return { ['base:melee'] = function(melee)
        return { cost = 300, run = function(world, ...) print('swish') return melee.run(world, ...) end } end }";
    let draft = Draft::new("ab").thinker(
        'a',
        "stats: { attack: 2 }",
        "return function(me) return act.melee(me:nearest()) end",
    );
    let mut play = draft.actor('b', "stats: { hp: 50 }").script("patches/melee", patch).start();
    assert_eq!(play.turns(4).log(), ["swish", "swish"]);
    assert!(play.stat(2, "hp").as_number().unwrap() < 50.0);
}

fn zip(path: &std::path::Path, entries: Files) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_zip_that_a_person_made_loads_and_one_that_reaches_out_does_not() {
    let (desk, manifest) = (TempDir::new().unwrap(), manifest("demo", ""));
    let litter = [
        ("__MACOSX/demo-main/._pack.yaml", "\0"),
        ("demo-main/.DS_Store", "\0"),
        ("demo-main/content/._a.yaml", "\0"),
        ("demo-main/Thumbs.db", "\0"),
    ];
    zip(
        &desk.path().join("a.zip"),
        &[
            &litter[..],
            &[("demo-main/pack.yaml", &manifest), ("demo-main\\content\\a.yaml", "actors: { newt: {} }")],
        ]
        .concat(),
    );
    assert_has(&wyrmind(&desk, "explain newt --pack a.zip").exits(0).out, &["actor demo:newt"]);
    for name in ["../evil.lua", "/etc/evil.lua", "scripts/../../evil.lua"] {
        zip(&desk.path().join("b.zip"), &[("pack.yaml", &manifest), (name, "")]);
        assert_has(&wyrmind(&desk, "install b.zip").exits(1).err, &["leads outside the pack"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_out_of_a_pack() {
    let (pack, outside) = (folder(&[("scripts/lib/a.lua", "return 1")]), folder(&[("secret.lua", "secret")]));
    std::os::unix::fs::symlink(outside.path().join("secret.lua"), pack.path().join("scripts/lib/b.lua"))
        .unwrap();
    let complaint = wyrmind(&pack, "check").exits(1).err;
    assert!(
        complaint.contains("b.lua")
            && complaint.contains("outside the pack")
            && !complaint.contains("secret"),
        "{complaint}"
    );
}

#[test]
fn a_new_pack_is_checked_tested_zipped_installed_and_removed() {
    let desk = TempDir::new().unwrap();
    let imps = |flags: &str| {
        wyrmind(&desk, &format!("run dungeon --turns 0 --json {flags}"))
            .exits(0)
            .out
            .matches("\"my-imps:imp\"")
            .count()
    };
    wyrmind(&desk, "new My-Imps").exits(0);
    write(&desk.path().join("My-Imps/README.md"), "mine");
    wyrmind(&desk, "new My-Imps").exits(1);
    assert_has(
        &std::fs::read_to_string(desk.path().join("My-Imps/.wyrmind/lua/wyrmind.lua")).unwrap(),
        &["[\"curiosity\"] number", "act[\"melee\"]"],
    );
    assert_has(&wyrmind(&desk, "pack My-Imps -o a.zip").exits(0).out, &["1 passed"]);
    wyrmind(&desk, "pack My-Imps -o b.zip").exits(0);
    assert_eq!(
        std::fs::read(desk.path().join("a.zip")).unwrap(),
        std::fs::read(desk.path().join("b.zip")).unwrap()
    );

    assert!(imps("") == 0 && imps("--pack a.zip") >= 3);
    wyrmind(&desk, "install a.zip").exits(0);
    assert!(imps("") >= 3);
    assert_has(&wyrmind(&desk, "list").exits(0).out, &["my-imps", "installed"]);
    wyrmind(&desk, "install --remove my-imps").exits(0);
    assert_eq!(imps(""), 0);

    wyrmind(&desk, "new copy --from base").exits(0);
    assert_has(&wyrmind(&desk, "explain wolf --pack copy").exits(0).out, &["# copy/content/"]);
}

#[test]
fn a_failed_scenario_shows_the_map_and_the_decision() {
    let brain =
        "return ai.utility { { 'left', score = 0.5, run = function() return act.move(pos(-1, 0)) end },
        { 'right', score = 0.5, run = function() return act.move(pos(1, 0)) end } }";
    let run = |expectation: &str| {
        let scenario = format!(
            "coin:\n  legend: {{ a: a }}\n  map: '..a..'\n  seeds: 1..40\n  turns: 2\n  expect:\n    - {{ actor: a, {expectation} }}"
        );
        wyrmind(Draft::new("a").thinker('a', "", brain).file("tests/coin.yaml", &scenario).on_disk(), "test")
    };
    for met in [
        "chose: left, turn: 1, share: 0.3",
        "at: [2, 0], within: 2, share: 0.3",
        "did: move, when: always",
        "count: 0, when: never",
    ] {
        run(met).exits(0);
    }
    for missed in [
        "chose: left, turn: 1, share: 0.8",
        "at: [2, 0]",
        "chose: up",
        "at: [1, 0], when: never",
        "remembers: x",
        "turn: 3",
    ] {
        run(missed).exits(1);
    }
    assert_has(
        &run("chose: left, when: always").exits(1).err,
        &["tests/coin.yaml:7", "    ..a..", "> right", "0.500", "of 40 seeds"],
    );
}

#[test]
fn every_bundled_pack_is_sound_and_passes_its_scenarios() {
    for id in wyrmind::pack::Source::bundled_ids() {
        let path = if id == "base" { ".".into() } else { format!("packs/{id}") };
        assert_has(&wyrmind(".", &format!("check {path}")).exits(0).out, &["0 errors, 0 warnings"]);
        assert!(wyrmind(".", &format!("test {path}")).exits(0).out.starts_with("ok"), "{id} has no scenario");
    }
}

#[test]
fn wrong_usage_exits_with_2_and_a_script_error_with_1() {
    let folder = Draft::new("a@")
        .thinker('a', "", "return function(me) error('oops') end")
        .actor('p', "")
        .game("player: p, params: { n: 1 }")
        .on_disk();
    for usage in [
        "run gmae",
        "run game --set m=2",
        "run game --set n=x",
        "run game --pack nowhere",
        "run game --keys Z",
        "game",
        "run",
    ] {
        wyrmind(&folder, usage).exits(2);
    }
    let result = wyrmind(&folder, "run game --keys ... --json").exits(1).json();
    assert_eq!(
        (&result["turn"], &result["decisions"], &result["map"][0]),
        (&3.into(), &6.into(), &"..".into())
    );
    assert_has(
        &result["errors"].to_string(),
        &["\"file\":\"scripts/brains/a.lua\"", "\"line\":1", "\"message\":\"oops\"", "\"count\":3"],
    );
}
