//! The screen, in a real pseudo-terminal.

use std::path::Path;
use std::time::Duration;

use crate::monkey::{Modder, Monkey, Stay};
use crate::pty::{Terminal, program};
use crate::support::{Draft, command, write, wyrmind};

pub const BINARY: &str = env!("CARGO_BIN_EXE_wyrmind");

pub fn open(folder: &Path, args: &str, variables: &[(&str, &str)]) -> Terminal {
    let mut command = program(BINARY.as_ref(), folder, args);
    variables.iter().for_each(|(name, value)| command.env(name, value));
    Terminal::spawn(command)
}

const EAST: &str = "return ai.utility {\n{ 'east', score = 0.5, run = function(me) me:remember('trips', me.turn, 40) return act.move(pos(1, 0)) end } }";

pub fn corridor() -> Draft {
    Draft::new("########## #@.......# #...a....# ##########")
        .thinker('a', "", EAST)
        .actor('p', "glyph: '@'")
        .game("player: p")
}

#[test]
fn play_edit_see_the_change_break_the_file_see_the_error_and_mend_it() {
    let folder = corridor().on_disk();
    let (brain, west) = (folder.path().join("scripts/brains/a.lua"), EAST.replace("pos(1", "pos(-1"));
    let mut terminal = open(folder.path(), "game --seed 3", &[]);
    terminal.shows("#...a....#").shows("seed 3").press("l").shows("#.@......#").shows("#....a...#");
    write(&brain, &west);
    terminal.shows("Reloaded scripts/brains/a.lua").press(".").shows("#...a....#");
    write(&brain, "\n\nreturn function(");
    terminal.shows("scripts/brains/a.lua:3").press(".").shows("#..a.....#").shows("Not reloaded");
    write(&brain, EAST);
    terminal
        .until("no error", |screen| !screen.contents().contains("Not reloaded"))
        .press(".")
        .shows("#...a....#");
    write(&brain, "local _ = oops return function() end");
    terminal.shows("Line 1: `oops` is not defined");
    assert!(terminal.press("q").exits(0).contains("demo:game, seed 3, turn 5"));
}

#[test]
fn the_interface_costs_no_turn_and_shows_why() {
    let folder = corridor().on_disk();
    let mut terminal = open(folder.path(), "game", &[]);
    terminal
        .shows("turn 1")
        .press(".\t")
        .shows("> east")
        .shows("0.500")
        .shows("trips: 1")
        .shows("ttl 39")
        .shows("scripts/brains/a.lua:2");
    terminal
        .press("?")
        .shows("arrows scroll")
        .press("qxl")
        .shows("(2, 1) floor")
        .press("xVFMMv:world.turn * 21\r")
        .shows("42");
    terminal
        .press("\r.")
        .shows("turn 3")
        .press("[[")
        .shows("rewound from 3")
        .shows("turn 1")
        .press("j")
        .shows("turn 2");
    terminal.press("\x03").exits(0);
}

#[test]
fn it_survives_a_tiny_screen_and_has_no_colour_when_asked() {
    let folder = corridor().on_disk();
    let mut terminal = open(folder.path(), "game", &[("NO_COLOR", "1")]);
    terminal.shows("turn 1").press("\t");
    for (rows, cols) in [(1, 1), (2, 3), (1, 80), (24, 1), (5, 9)] {
        terminal.resize(rows, cols).press("?qMM:\rmm").listen(Duration::from_millis(40));
    }
    terminal.resize(24, 80);
    let screen = terminal.press(".").shows("turn 2").shows("#....a...#").screen();
    let cells: Vec<_> =
        (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col))).collect();
    assert!(
        cells
            .iter()
            .all(|cell| (cell.fgcolor(), cell.bgcolor()) == (vt100::Color::Default, vt100::Color::Default))
    );
    assert!(cells.iter().any(|cell| cell.inverse()));
}

#[cfg(unix)]
#[test]
fn a_signal_saves_and_restores_the_terminal_and_the_next_start_offers_to_continue() {
    let folder = corridor().on_disk();
    for (signal, turn) in [("-TERM", 3), ("-HUP", 5)] {
        let mut terminal = open(folder.path(), "game", &[]);
        if turn > 3 {
            terminal.shows("Continue game").press("\r").shows("turn 3");
        }
        terminal.shows("turn ").press("ll").shows(&format!("turn {turn}"));
        kill(&terminal, signal);
        terminal.exits(0);
    }
    assert_eq!(saved_turns(folder.path()), [5]);
}

#[cfg(unix)]
fn saved_turns(folder: &Path) -> Vec<u64> {
    let paths = std::fs::read_dir(folder.join(".home/saves")).unwrap().map(|entry| entry.unwrap().path());
    let saves = paths.filter(|path| path.extension().is_some_and(|ending| ending == "save"));
    let turn = |path: std::path::PathBuf| {
        let flags = format!("run --load .home/saves/{} --keys= --json", path.file_name().unwrap().display());
        wyrmind(folder, &flags).exits(0).json()["turn"].as_u64().unwrap()
    };
    let mut turns: Vec<u64> = saves.map(turn).collect();
    turns.sort();
    turns
}

#[test]
fn travel_and_exploring_stop_at_danger_and_keys_can_be_rebound() {
    let draft = Draft::new("#################### #@........+.......w# ####################")
        .actor('w', "team: them, name: wolf");
    let folder = draft.actor('p', "glyph: '@', sight: 3, team: us").game("player: p").on_disk();
    write(&folder.path().join(".home/keys.yaml"), "e: o\n");
    let mut terminal = open(folder.path(), "game", &[]);
    terminal
        .shows("#@...")
        .press("xlll\r")
        .shows("#...@...")
        .press("e")
        .shows("the wolf is in view")
        .shows("+....@..w");
    terminal.press("x+").shows("(10, 1) open door").press("x").shows("? help");
    let row = terminal.screen().contents().lines().position(|line| line.contains('@')).unwrap();
    let column = terminal.screen().contents().lines().nth(row).unwrap().find('@').unwrap();
    terminal.press(&format!("\x1b[<0;{};{}M", column - 7, row + 1)).shows("#......@..+");
}

#[cfg(unix)]
#[test]
fn a_key_opens_the_option_in_the_editor() {
    let folder = corridor().file("my editor.sh", "echo \"$@\" > opened").on_disk();
    let mut terminal = open(folder.path(), "game", &[("EDITOR", "sh 'my editor.sh'")]);
    terminal.shows("turn 1").press(".\t").shows("> east").press("E.").shows("turn 3");
    let opened = std::fs::read_to_string(folder.path().join("opened")).unwrap();
    assert!(opened.starts_with("+2 /") && opened.ends_with("/scripts/brains/a.lua\n"), "{opened}");
}

#[test]
fn a_game_with_a_tick_rate_waits_for_nobody() {
    let folder = corridor().game("tick_rate: 30").on_disk();
    open(folder.path(), "game", &[])
        .shows("#.......a#")
        .press("l")
        .shows("#.@......#")
        .press("p")
        .shows("paused");
}

#[test]
fn random_keys_edits_and_resizes_never_end_a_game() {
    let mut modder = Modder::new(BINARY.as_ref(), 1);
    for (stay, seed) in [(Stay::OneGame, 1), (Stay::OneProcess, 2), (Stay::Anywhere, 3)] {
        let mut monkey = Monkey::new(&modder, stay, seed);
        for _ in 0..3 {
            modder.edit();
            (0..2).for_each(|_| monkey.play(&modder));
        }
        monkey.quit();
    }
}

#[cfg(unix)]
fn kill(terminal: &Terminal, signal: &str) {
    let process = terminal.process_id().to_string();
    assert!(std::process::Command::new("kill").args([signal, &process]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_game_that_is_killed_has_saved_and_recorded_its_play() {
    let folder = corridor().on_disk();
    let mut terminal = open(folder.path(), "game --save a.save --record a.rec", &[]);
    terminal.shows("turn 1").press("lll").shows("turn 4");
    let is_kept = || {
        wyrmind(&folder, "replay a.rec").out.contains("turn 4")
            && wyrmind(&folder, "run --load a.save --keys= --json").json()["turn"] == 4
    };
    let mut tries = 0..300;
    while !is_kept() {
        tries.next().expect("it should save with no more keys");
        terminal.listen(Duration::from_millis(200));
    }
    kill(&terminal, "-KILL");
    terminal.reaches("the end", |_| false);
    open(folder.path(), "--load a.save --save a.save", &[]).shows("turn 4").press("q").exits(0);
}

#[cfg(unix)]
#[test]
fn a_wish_to_quit_halts_a_slow_turn_and_drops_the_keys_behind_it() {
    let brain = "return function(me) while me.turn > 1 do end end";
    let crowd = format!("@{}", "a".repeat(99)) + &format!(" {}", "a".repeat(100)).repeat(4);
    let draft = Draft::new(&crowd).thinker('a', "", brain).actor('p', "glyph: '@'").game("player: p");
    for by_key in [true, false] {
        let folder = draft.on_disk();
        let mut terminal = open(folder.path(), "game", &[]);
        terminal.shows("turn 1").press(".").shows("turn 2").press(&".".repeat(200));
        if by_key {
            _ = terminal.press("\x03")
        } else {
            kill(&terminal, "-TERM")
        }
        assert!(terminal.exits(0).contains("turn 2"));
        assert_eq!(saved_turns(folder.path()), [2]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let folder = corridor().on_disk();
    let mut shell = program("sh".as_ref(), folder.path(), "-i");
    [("PS1", "shell> "), ("GAME", BINARY)].iter().for_each(|(name, value)| shell.env(name, value));
    let mut terminal = Terminal::spawn(shell);
    terminal
        .shows("shell>")
        .press("\"$GAME\" game\r")
        .shows("turn 1")
        .press("l")
        .shows("turn 2")
        .press("\x1a");
    terminal.shows("Stopped").until("the shell's screen", |screen| !screen.alternate_screen());
    assert_eq!(saved_turns(folder.path()), [2]);
    terminal.press("fg\r").shows("turn 2").press("l").shows("turn 3");
    terminal.press("q").shows("Saved as").press("exit\r").exits(0);

    // With no shell to come back from, it does not stop.
    open(folder.path(), "game --seed 1", &[]).shows("turn 1").press("\x1al").shows("turn 2");
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_the_editor_ends_only_the_editor_and_its_path_may_start_at_home() {
    let folder = corridor().file("editor.sh", "echo editing; read line").on_disk();
    let home = folder.path().to_str().unwrap();
    let mut terminal = open(folder.path(), "game", &[("EDITOR", "sh ~/editor.sh"), ("HOME", home)]);
    terminal.shows("turn 1").press(".\t").shows("> east").press("E").shows("editing").press("\x03");
    terminal.shows("> east").press(".").shows("turn 3").press("P~/here.save\r").shows("Saved as");
    assert!(folder.path().join("here.save").is_file());
}

#[cfg(unix)]
#[test]
fn keypad_5_waits_and_a_paste_is_only_text() {
    let folder = corridor().on_disk();
    let mut terminal = open(folder.path(), "game", &[]);
    terminal.shows("turn 1").until("marked pastes", vt100::Screen::bracketed_paste);
    terminal.press("\x1b[E\x1bOE\x1b[G").shows("turn 4");
    terminal.press("\x1b[200~lllq\x1b[201~").shows("Pasted text is ignored").shows("turn 4");
    terminal.press(":\x1b[200~6 * -- six\r7\r\x1b[201~\r").shows(" 42");
}

#[test]
fn sixteen_colours_are_sent_as_such_and_an_asciicast_always_has_colour() {
    let folder = corridor().on_disk();
    if cfg!(unix) {
        let mut terminal = open(folder.path(), "game", &[("TERM", "xterm"), ("COLORTERM", "")]);
        let sent = String::from_utf8_lossy(&terminal.shows("? help").received).into_owned();
        assert!(sent.contains(";37;40m") && !sent.contains("8;5;") && !sent.contains("8;2;"), "{sent:?}");
    }
    wyrmind(&folder, "run game --turns 3 --record a.rec").exits(0);
    let casts = ["", "1"].map(|no_color| {
        let mut replay = command(folder.path(), "replay a.rec --cast a.cast");
        assert!(replay.env("NO_COLOR", no_color).output().unwrap().status.success());
        std::fs::read_to_string(folder.path().join("a.cast")).unwrap()
    });
    assert!(casts[0].contains("38;2;") && casts[0] == casts[1]);
}

/// A write through a hard link from elsewhere sends no event to the pack's folders, as on a network drive.
#[cfg(unix)]
#[test]
fn a_save_behind_a_link_or_with_no_event_is_reloaded() {
    let (folder, elsewhere) = (corridor().file("shared/b.lua", EAST).on_disk(), tempfile::tempdir().unwrap());
    let (brains, outside) = (folder.path().join("scripts/brains"), elsewhere.path().join("a.lua"));
    std::os::unix::fs::symlink("../../shared/b.lua", brains.join("b.lua")).unwrap();
    std::fs::hard_link(brains.join("a.lua"), &outside).unwrap();
    let (mut terminal, edited) = (open(folder.path(), "game", &[]), EAST.replace("0.5", "0.6"));
    terminal.shows("turn 1");
    write(&folder.path().join("shared/b.lua"), &edited);
    terminal.shows("Reloaded scripts/brains/b.lua");
    write(&outside, &edited);
    terminal.shows("Reloaded scripts/brains/a.lua");
}

#[test]
fn each_cell_reaches_the_terminal_in_its_own_colours() {
    let view = "return function(world, ui)
        for x = 1, 4 do ui:cell(pos(x, 0), { glyph = x, color = x // 2 * 0x6400, background = x // 3 * 9 + world.turn }) end
    end";
    let draft = Draft::new("@....").game("player: player, views: [colours]").script("views/colours", view);
    let pack = draft.on_disk();
    let mut terminal = open(pack.path(), "game", &[("COLORTERM", "truecolor")]);
    terminal.shows("@1234").press(".").shows("turn 2").until("the second turn's colours", |screen| {
        let cells = (1..24).flat_map(|y| (0..80).filter_map(move |x| screen.cell(y, x)));
        let digits = cells.skip_while(|cell| cell.contents() != "@").skip(1).take(4);
        let colors = [(0, 2), (100, 2), (100, 11), (200, 11)]
            .map(|(green, blue)| (vt100::Color::Rgb(0, green, 0), vt100::Color::Rgb(0, 0, blue)));
        digits.map(|cell| (cell.fgcolor(), cell.bgcolor())).eq(colors)
    });
}
