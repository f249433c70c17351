//! What a released version wrote opens in every later one. The fixtures must never be written again.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use wyrmind::session::Session;

use crate::support::{Draft, Ran, assert_has, folder, write, wyrmind};

/// The pack that the museum's fixtures were played with, beside the fixtures of a format.
fn museum(format: u32) -> TempDir {
    beside_fixtures(include_str!("../fixtures/museum.txt"), format)
}

fn beside_fixtures(pack: &str, format: u32) -> TempDir {
    let parts = pack.split("--- ").skip(1);
    let museum = folder(&parts.map(|part| part.split_once('\n').unwrap()).collect::<Vec<_>>());
    for file in fs::read_dir(format!("tests/fixtures/format-{format}")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), museum.path().join(file.file_name())).unwrap();
    }
    museum
}

/// Changes a save or a recording inside its compression.
fn alter(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let whole = fs::read(path).unwrap();
    let (heading, packed) = whole.split_at(whole.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let mut plain = vec![];
    flate2::read::GzDecoder::new(packed).read_to_end(&mut plain).unwrap();
    change(&mut plain);
    let mut packer = flate2::write::GzEncoder::new(heading.to_vec(), flate2::Compression::fast());
    packer.write_all(&plain).unwrap();
    fs::write(path, packer.finish().unwrap()).unwrap();
}

fn replace(bytes: &mut [u8], old: &str, new: &str) {
    let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
}

/// The save holds every kind of state. `museum.jsonl` is what the first release printed after 0 and 45 more turns.
#[test]
fn a_save_of_each_format_goes_on_as_it_did_in_the_first_release() {
    for format in FORMATS {
        let museum = museum(format);
        let expected = include_str!("../fixtures/museum.jsonl").lines().map(serde_json::from_str::<Value>);
        for (turns, expected) in [0, 45].into_iter().zip(expected) {
            // Through today's format too.
            wyrmind(&museum, &format!("run --load museum.save --turns 0 --save again-{turns}.save")).exits(0);
            let mut ran = wyrmind(&museum, &format!("run --load again-{turns}.save --turns {turns} --json"))
                .exits(0)
                .json();
            // The first release did not print these.
            for list in ["actors", "items"] {
                for thing in ran[list].as_array_mut().unwrap() {
                    thing.as_object_mut().unwrap().retain(|key, _| key != "facing" && key != "team");
                }
            }
            for (key, value) in expected.unwrap().as_object().unwrap() {
                assert_eq!(&ran[key], value, "format {format}, {turns} turns, {key}");
            }
        }
        assert_eq!(wyrmind(&museum, "run --load closed.save --json").exits(0).json()["outcome"], "closed");
        let ran = wyrmind(&museum, "run --load match.save --turns 5 --trace trace.jsonl --json").exits(0);
        assert_eq!(ran.json()["turn"], 25);
        assert_has(&fs::read_to_string(museum.path().join("trace.jsonl")).unwrap(), &["sniper", "squad"]);
    }
}

const FORMATS: [u32; 1] = [1];

/// A change that breaks this has changed the rules or the digest. Either needs a line in the changelog, and a new digest
/// needs a new version.
#[test]
fn recordings_of_each_format_play_as_recorded_and_end_at_their_known_hashes() {
    for format in FORMATS {
        for (name, hash) in
            [("museum", 0xaa4d1b1f8732e0d7), ("dungeon", 0x63a9f6e00ba32ea2), ("match", 0xf2fcdcc65dfd8e0d)]
        {
            let replayed =
                Session::replay(format!("tests/fixtures/format-{format}/{name}.rec").as_ref()).unwrap();
            assert_eq!(replayed.difference, None, "{name}");
            assert_eq!(replayed.session.game.world().state.hash(), hash, "{name}");
        }
    }
}

#[test]
fn format_2_holds_questions_companions_knowledge_relations_routines_and_the_profile() {
    let fair = beside_fixtures(include_str!("../fixtures/fair.txt"), 2);
    let ran = wyrmind(&fair, "run --load fair.save --keys y..xhBo\x1bx.............. --json").exits(0).json();
    assert_eq!(ran["hash"], "bc6703ffdf9b9157");
    let replayed = Session::replay(&fair.path().join("fair.rec")).unwrap();
    assert_eq!(replayed.difference, None);
    let log = replayed
        .session
        .game
        .journal
        .borrow()
        .messages
        .iter()
        .map(|it| format!("{}|", it.text))
        .collect::<String>();
    assert_eq!(
        log,
        "Welcome to the fair|{1} 1|(1, 0) nil|Rex 1 nil|nil nil|(-1, 0) nil|nil nil|nil nil|\
         Rex Muddy. (5, 0) {1, 2}|(6, 1) false ally|"
    );
}

/// The first release took `sin` and `cos` from the C library.
#[test]
fn an_older_recording_that_plays_differently_names_the_turn_and_still_opens() {
    let museum = museum(1);
    let says_so = |ran: Ran| {
        assert_has(&ran.err, &["first differs from its recording in turn 26", "wyrmind 0.1.0 made it"]);
        ran.out
    };
    says_so(wyrmind(&museum, "replay domworld.rec").exits(1));
    says_so(wyrmind(&museum, "replay domworld.rec --cast it.cast").exits(0));
    assert_has(
        &says_so(wyrmind(&museum, "why domworld.rec --actor 1 --turn 50").exits(0)),
        &["domworld:monkey"],
    );
    assert!(!says_so(wyrmind(&museum, "replay domworld.rec --diff")).is_empty());
}

#[test]
fn a_recording_that_was_altered_is_not_blamed_on_the_version() {
    let pack =
        Draft::new("a..").thinker('a', "", "return function(me) return act.move(pos(1, 0)) end").on_disk();
    wyrmind(&pack, "run game --turns 3 --record game.rec").exits(0);
    alter(&pack.path().join("game.rec"), |bytes| {
        replace(bytes, "act.move(pos(1, 0)) end", "act.face(pos(1, 0)) end")
    });
    let ran = wyrmind(&pack, "replay game.rec").exits(1);
    assert_has(&ran.err, &["in turn 1", "altered"]);
    assert!(!ran.err.contains("version"), "{}", ran.err);
}

#[test]
fn a_field_that_the_format_does_not_have_is_never_skipped() {
    let museum = museum(1);
    alter(&museum.path().join("museum.save"), |bytes| replace(bytes, "refusal", "refused"));
    assert_has(&wyrmind(&museum, "run --load museum.save").exits(1).err, &["corrupt", "refused"]);
}

#[test]
fn the_hash_depends_on_what_scripts_can_observe_and_not_on_how_it_came_about() {
    let hash = |lua: &str| {
        let draft = Draft::new("a..").actor('a', "team: us, stats: { x: 0, y: 0 }");
        draft
            .rule(&format!("on_start = function(world) local a = world:all()[1] {lua} end"))
            .start()
            .turns(2)
            .hash()
    };
    let alike = [
        ("a.x = 1 a.y = 2", "a.y = 2 a.x = 1"),
        ("a.color = 'red' a.color = nil", ""),
        ("world:set_tile(pos(1, 0), 'water') world:set_tile(pos(1, 0), 'floor')", ""),
        ("world:set_amount('scent', pos(1, 0), 0)", ""),
        ("a.shared:remember('m', 1, 1)", ""),
    ];
    alike.into_iter().for_each(|(one, other)| assert_eq!(hash(one), hash(other), "{one}"));
    let changes = [
        "",
        "a.x = 1",
        "a.y = 1",
        "a.x = true",
        "a.x = '1'",
        "a.x = { 1 }",
        "a.color = 'red'",
        "a.speed = 100",
        "a.sight = 100",
        "a.team = 'them'",
        "a.facing = pos(1, 0)",
        "world:place(a, pos(1, 0))",
        "a:remember('m', 1)",
        "a:remember('m', 1, 9)",
        "a.shared:remember('m', 1)",
        "math.random()",
        "world:set_tile(pos(1, 0), 'water')",
        "world:set_tile(pos(2, 0), 'water')",
        "world:set_amount('scent', pos(1, 0), 1)",
        "world:after(9, a, 'x')",
        "world:after(8, a, 'x')",
        "world.vars.x = 1",
        "world:record('x', 1)",
        "world:finish('x')",
        "world:spawn('a', pos(1, 0))",
        "a:explore()",
    ];
    assert_eq!(changes.map(hash).into_iter().collect::<std::collections::BTreeSet<_>>().len(), changes.len());
}

#[test]
fn a_save_loads_without_a_pack_that_it_makes_no_use_of() {
    let home = TempDir::new().unwrap();
    write(&home.path().join("extra/pack.yaml"), "id: extra\nversion: 1.0.0\napi: 1");
    wyrmind(&home, "install extra").exits(0);
    let saved = wyrmind(&home, "run life --turns 3 --save life.save --json").exits(0).json();
    wyrmind(&home, "install --remove extra").exits(0);
    let loaded = wyrmind(&home, "run --load life.save --turns 0 --json").exits(0);
    assert_eq!(loaded.json()["hash"], saved["hash"]);
    assert_has(&loaded.err, &["`extra` 1.0.0", "continues without it"]);
}

#[test]
fn a_renamed_stat_or_param_is_named_at_a_load_and_an_alias_brings_its_value_back() {
    let draft = |stat: &str, param: &str| {
        let rule = format!(
            "on_turn = function(world) local a = world:all()[1] if world.turn == 1 then a.{stat} = 7 end print(a.{stat}, world.params.{param}) end"
        );
        Draft::new("a")
            .actor('a', &format!("stats: {{ {stat}: 1 }}"))
            .game(&format!("params: {{ {param}: 2 }}"))
            .rule(&rule)
    };
    let (old, new) = (draft("gall", "rain").on_disk(), draft("nerve", "wet").on_disk());
    let save = old.path().join("game.save").display().to_string();
    wyrmind(&old, &format!("run game --turns 1 --set rain=5 --save {save}")).exits(0);
    let load = || wyrmind(&new, &format!("run --load {save} --turns 1 --json")).exits(0);
    assert_has(&load().err, &["the stat `gall`", "the param `rain`", "aliases"]);
    write(&new.path().join("content/aliases.yaml"), "aliases: { gall: nerve, rain: wet }");
    let loaded = load();
    assert_eq!(loaded.json()["messages"][1]["text"], "7 5");
    assert!(!loaded.err.contains("warning"), "{}", loaded.err);
}
