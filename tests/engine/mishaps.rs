//! A full disk, a file that cannot be written, a closed pipe, no terminal and a panic: each is named, and loses nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tempfile::TempDir;
use wyrmind::pack::PackRegistry;
use wyrmind::tui;
use wyrmind::ui::UiOptions;

use crate::pty::{Terminal, program};
use crate::support::{assert_has, command, write, wyrmind};
use crate::terminal::{corridor, open};

/// Each way to write one file, whose name goes last.
const WRITERS: [&str; 10] = [
    "run game --turns 3 --save",
    "run game --turns 3 --record",
    "run game --turns 3 --screenshot",
    "map yard --svg",
    "sweep game --turns 3 -o",
    "sweep game --turns 3 --plot",
    "arena game --brains a --seed 1 --turns 3 -o",
    "replay game.rec --cast",
    "pack -o",
    "run game --turns 3 --trace",
];

fn desk() -> TempDir {
    let draft =
        corridor().actor('r', "team: red").actor('b', "team: blue").game("sides: { red: {}, blue: {} }");
    let desk = draft.rule("on_turn = function(world) world:record('n', world.turn) end").on_disk();
    wyrmind(&desk, "run game --turns 3 --record game.rec").exits(0);
    desk
}

fn files(folder: &Path) -> Vec<PathBuf> {
    walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .collect()
}

/// The turn of the game that was rescued into a folder.
fn rescued_turn(folder: &Path) -> u64 {
    let save = files(folder).into_iter().find(|path| path.extension().is_some_and(|ending| ending == "save"));
    let flags =
        format!("run --load {} --keys= --json", save.unwrap().strip_prefix(folder).unwrap().display());
    wyrmind(folder, &flags).exits(0).json()["turn"].as_u64().unwrap()
}

#[test]
fn a_file_that_cannot_be_written_is_named_and_left_as_it_was() {
    let desk = desk();
    let old = desk.path().join("old");
    write(&old, "precious");
    let mut permissions = fs::metadata(&old).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&old, permissions).unwrap();
    let before = files(desk.path());
    for writer in WRITERS {
        for (path, why) in
            [("old", "read-only"), ("content", "a folder"), ("no/file", "folder does not exist")]
        {
            let ran = wyrmind(&desk, &format!("{writer} {path}"));
            assert_ne!(ran.code, 0, "{writer}");
            assert_has(&ran.err, &[&format!("cannot write {path}"), why]);
        }
    }
    assert_eq!((files(desk.path()), fs::read_to_string(old).unwrap()), (before, "precious".into()));
}

#[test]
fn no_command_writes_over_another_of_its_files() {
    let desk = desk();
    wyrmind(&desk, "run game --turns 3 --save a.save").exits(0);
    wyrmind(&desk, "pack -o a.zip").exits(0);
    wyrmind(&desk, "arena game --brains a --seed 1 --turns 3 --shard 1/1 -o a.csv").exits(0);
    let contents = || Vec::from_iter(files(desk.path()).into_iter().map(|path| fs::read(path).ok()));
    let before = contents();
    for args in [
        "run game --save new --record content/../new",
        "run --load a.save --trace ./a.save",
        "run --load a.save --save a.save --screenshot a.save",
        "replay game.rec --cast game.rec",
        "pack a.zip -o a.zip",
        "sweep game -o new --plot new",
        "arena game --brains a --seed 1 --turns 3 --merge a.csv -o a.csv",
    ] {
        assert_has(&wyrmind(&desk, args).exits(2).err, &["uses that file for something else"]);
    }
    for (writer, path) in
        WRITERS.iter().zip(["pack.yaml", "content/draft.yaml", "scripts/brains/a.lua"].iter().cycle())
    {
        assert_has(&wyrmind(&desk, &format!("{writer} {path}")).exits(2).err, &["a pack's own"]);
    }
    assert!(contents() == before);
    wyrmind(&desk, "run --load a.save --turns 2 --save ./a.save").exits(0);
    assert_eq!(rescued_turn(desk.path()), 5);
}

#[test]
fn play_replaces_no_save_but_the_one_that_it_loaded() {
    let desk = desk();
    wyrmind(&desk, "run game --turns 3 --save a.save").exits(0);
    let play = |args| Terminal::spawn(program(env!("CARGO_BIN_EXE_wyrmind").as_ref(), desk.path(), args));
    play("game --save a.save").shows("a.save exists already").exits(2);
    assert_eq!(rescued_turn(desk.path()), 3);
    play("--load a.save --save a.save").shows("turn 4").press(".").shows("turn 5").press("q").exits(0);
    assert_eq!(rescued_turn(desk.path()), 5);
}

#[test]
fn play_records_over_nothing_and_shares_no_file_with_another_game() {
    let desk = desk();
    wyrmind(&desk, "run game --turns 3 --save a.save").exits(0);
    let before = ["game.rec", "a.save"].map(|name| fs::read(desk.path().join(name)).unwrap());
    assert_has(&open(desk.path(), "game --record game.rec", &[]).exits(2), &["game.rec exists already"]);
    assert_has(&open(desk.path(), "game --record a.save", &[]).exits(2), &["it is a save"]);
    assert!(before == ["game.rec", "a.save"].map(|name| fs::read(desk.path().join(name)).unwrap()));

    let (args, before) = ("--load a.save --save a.save", files(desk.path()));
    let mut first = open(desk.path(), args, &[]);
    first.shows("turn 4");
    assert_has(&open(desk.path(), args, &[]).exits(2), &["a running game is using it"]);
    assert_has(
        &wyrmind(&desk, "run game --save content/../a.save").exits(2).err,
        &["a running game is using it"],
    );
    first.press(".q").exits(0);
    assert_eq!((rescued_turn(desk.path()), files(desk.path())), (5, before));
}

#[test]
fn an_output_replaces_its_own_kind_and_no_other_save_recording_zip_or_source() {
    let desk = desk();
    wyrmind(&desk, "run game --turns 3 --save a.save").exits(0);
    wyrmind(&desk, "pack -o a.zip").exits(0);
    write(&desk.path().join("draft.lua"), "return 1");
    for (path, own) in
        [("a.save", "--save"), ("game.rec", "--record"), ("a.zip", "pack -o"), ("draft.lua", "none")]
    {
        let before = fs::read(desk.path().join(path)).unwrap();
        for writer in WRITERS.iter().filter(|writer| !writer.ends_with(own)) {
            assert_has(&wyrmind(&desk, &format!("{writer} {path}")).exits(2).err, &["cannot write", path]);
        }
        assert!(fs::read(desk.path().join(path)).unwrap() == before, "{path}");
    }
    for (number, writer) in WRITERS.iter().enumerate() {
        (0..2).for_each(|_| drop(wyrmind(&desk, &format!("{writer} out{number}")).exits(0)));
    }
}

#[test]
fn a_run_that_fails_leaves_the_old_trace() {
    let desk = desk();
    write(&desk.path().join("trace.jsonl"), "old");
    let before = files(desk.path());
    wyrmind(&desk, "run game --keys ..% --trace trace.jsonl").exits(2);
    assert_eq!(
        (fs::read_to_string(desk.path().join("trace.jsonl")).unwrap(), files(desk.path())),
        ("old".into(), before)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_costs_no_other_result() {
    let desk = desk();
    for writer in WRITERS {
        assert_has(
            &wyrmind(&desk, &format!("{writer} /dev/full")).exits(1).err,
            &["cannot write /dev/full", "No space"],
        );
    }
    let ran =
        wyrmind(&desk, "run game --turns 300 --trace /dev/full --record /dev/full --save a.save --json");
    assert_eq!((ran.exits(1).json()["turn"].as_u64(), rescued_turn(desk.path())), (Some(300), 300));
    assert_has(&wyrmind(&desk, &format!("{} /dev/full", WRITERS[6])).exits(1).out, &["2 matches"]);
    assert_has(
        &wyrmind(&desk, "sweep game --turns 3 -o a.csv --plot /dev/full").exits(1).err,
        &["a.csv.partial"],
    );
    assert_has(&wyrmind(&desk, "sweep game --turns 3 -o a.csv --plot a.svg").exits(0).err, &["10 runs done"]);

    for args in ["list", "--help", "completions bash"] {
        let output =
            command(desk.path(), args).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{args}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &["cannot write the output"]);
    }
}

#[test]
fn a_closed_pipe_changes_neither_files_nor_verdicts() {
    let desk = desk();
    let code = |args: &str| {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        command(desk.path(), args).stdout(closed()).stderr(closed()).status().unwrap().code()
    };
    for writer in WRITERS {
        assert_eq!(code(&format!("{writer} out")), Some(0), "{writer}");
        assert!(!fs::read(desk.path().join("out")).unwrap().is_empty(), "{writer}");
        fs::remove_file(desk.path().join("out")).unwrap();
    }
    let others = "--help, list, check, test, editor, explain a, why game.rec --actor 2 --turn 2, completions zsh, \
        new mine, install mine, install --remove mine, map yard --seeds 1..99999999999, run game --turns 3 --profile";
    others.split(", ").for_each(|args| assert_eq!(code(args), Some(0), "{args}"));
    assert_eq!((code("--nonsense"), code("run nothing")), (Some(2), Some(2)));

    write(&desk.path().join("tests/wrong.yaml"), "wrong: { game: game, expect: [{ actor: 2, at: [1, 1] }] }");
    assert_eq!((code("check"), code("test"), code("pack")), (Some(0), Some(1), Some(1)));
    write(&desk.path().join("scripts/brains/a.lua"), "return function() error('no') end");
    assert_eq!(code("run game --turns 3"), Some(1));
}

#[test]
fn without_a_terminal_play_says_what_to_use_instead() {
    let desk = desk();
    for args in ["", "play game", "replay game.rec --watch"] {
        let ran = wyrmind(&desk, args).exits(2);
        assert_has(&ran.err, &["needs a terminal", "wyrmind run"]);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_new_pack_that_fails_leaves_the_folder_as_it_was() {
    let desk = TempDir::new().unwrap();
    write(&desk.path().join("mine/.git/config"), "");
    let before = files(desk.path());
    ["mine", "other"]
        .iter()
        .for_each(|name| drop(wyrmind(&desk, &format!("new {name} --pack nowhere")).exits(2)));
    assert_eq!(files(desk.path()), before);
}

/// A game in turn 3 that has refused to quit, since a file is where its home folder should be.
fn homeless() -> (TempDir, Terminal) {
    let desk = corridor().file(".home", "").on_disk();
    let mut terminal = open(desk.path(), "game", &[]);
    terminal.shows("turn 1").press("llq").shows("Not saved: cannot write").shows("press P").shows("turn 3");
    (desk, terminal)
}

#[test]
fn a_game_that_cannot_be_saved_stays_until_there_is_room_or_another_place() {
    let (desk, mut terminal) = homeless();
    fs::remove_file(desk.path().join(".home")).unwrap();
    assert_has(&terminal.press("q").exits(0), &["Saved as"]);
    assert_eq!(rescued_turn(desk.path()), 3);

    let (desk, mut terminal) = homeless();
    terminal.press("lq").shows("turn 4").press("Ppack.yaml\r").shows("exists already");
    terminal.press("Pmine.save\r").shows("Saved as mine.save").press("q").exits(0);
    assert_eq!(rescued_turn(desk.path()), 4);
}

#[test]
fn a_game_that_is_left_unsaved_is_rescued() {
    let (desk, mut terminal) = homeless();
    assert_has(&terminal.press("\x03").exits(1), &["cannot write", "the game was saved in"]);
    assert_eq!(rescued_turn(desk.path()), 3);
}

#[test]
fn play_does_not_begin_if_its_files_cannot_be_written() {
    let desk = desk();
    for flag in ["--save", "--record"] {
        assert_has(
            &open(desk.path(), &format!("game {flag} no/file"), &[]).exits(1),
            &["cannot write no/file"],
        );
    }
}

/// The test runs itself again in a terminal, where it plays a game that is rigged to panic.
#[test]
fn a_panic_gives_the_terminal_back_and_saves_the_last_pause() {
    if std::env::var_os("WYRMIND_RIGGED").is_some() {
        let mut session = corridor().start().session;
        session.set_human_control(true).unwrap();
        session.advance().unwrap();
        std::mem::forget(session.game.journal.borrow());
        let (registry, save) = (Some(PackRegistry::bundled()), Some("a.save".into()));
        let ending =
            tui::play(wyrmind::ui::Ui::new(session, UiOptions { registry, save, ..UiOptions::default() }));
        return println!("{}", ending.problems);
    }
    let (desk, this) = (corridor().on_disk(), std::env::current_exe().unwrap());
    let mut command = program(&this, desk.path(), "--nocapture a_panic_gives_the_terminal_back");
    [("WYRMIND_RIGGED", "1"), ("RUST_BACKTRACE", "0")]
        .iter()
        .for_each(|(name, value)| command.env(name, value));
    let left = Terminal::spawn(command).shows("#@...").press("l").exits(0);
    assert_has(&left, &["panicked at", "a bug in wyrmind"]);
    assert_eq!(rescued_turn(desk.path()), 1);
}
