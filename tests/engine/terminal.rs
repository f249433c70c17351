//! The screen, in a real pseudo-terminal.

use std::path::Path;
use std::time::Duration;

use crate::monkey::{Modder, Monkey, Stay};
use crate::pty::{Terminal, program};
use crate::support::{Draft, write, wyrmind};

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
        .shows("history, of 3")
        .shows("turn 1")
        .press("j")
        .shows("turn 2");
    terminal.press("\x03").exits(0);
}

#[test]
fn what_changed_offers_to_go_there_and_a_breakpoint_pauses() {
    let brain = "return ai.brp { { 'rest', when = function(me) return me.turn > 20 end, run = act.wait }, { 'roam', run = function(me) return me:wander() end } }";
    let folder = Draft::new("a.... .....").thinker('a', "", brain).on_disk();
    let mut terminal = open(folder.path(), "game", &[]);
    terminal.shows("turn ").press("Brest\r++++").shows("Break: turn 21, a 1: rest").shows("paused");
    write(&folder.path().join("scripts/brains/a.lua"), &brain.replace("20", "4"));
    terminal
        .shows("Reloaded")
        .press("W")
        .shows("turn 5, a 1: rest, was roam")
        .press("\r")
        .shows("Turn 4: move");
    terminal.press("]").shows("Turn 5: move").press("[\r").shows("Turn 5: wait");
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
        let process = terminal.process_id().to_string();
        assert!(std::process::Command::new("kill").args([signal, &process]).status().unwrap().success());
        terminal.exits(0);
    }
    assert_eq!(saved_turns(folder.path()), [5]);
}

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
fn two_games_at_once_do_not_overwrite_each_other() {
    let folder = corridor().on_disk();
    let mut terminals = [(); 2].map(|()| open(folder.path(), "game --seed 1", &[]));
    terminals[0].shows("turn 1").press(".").shows("turn 2");
    terminals[1].shows("turn 1").press("...").shows("turn 4");
    terminals.iter_mut().for_each(|terminal| drop(terminal.press("q").exits(0)));
    assert_eq!(saved_turns(folder.path()), [2, 4]);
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
        .shows("wolf 2 is in view")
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

#[test]
fn travel_goes_on_through_chatter_and_stops_at_news_of_a_change() {
    let rule = "on_turn_end = function(world)
        world:say('Drip.')
        if world.turn == 3 then world.player.hp = 1 end
        if world.turn == 6 then world:set_tile(pos(9, 1), 'door') end
    end";
    let draft = Draft::new("############## #@...........# ##############").rule(rule);
    let folder =
        draft.actor('p', "glyph: '@', sight: all, stats: { hp: 5 }").game("player: p, hud: [hp]").on_disk();
    let mut terminal = open(folder.path(), "game", &[]);
    terminal.shows("turn 1");
    for stop in ["#...@........#", "#......@.+...#", "#........+..@#"] {
        terminal.press("xLLh\r").shows(stop).listen(Duration::from_millis(100));
        terminal.shows(stop);
    }
}
