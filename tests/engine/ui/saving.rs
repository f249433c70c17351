//! No key destroys what the player was not told about.

use std::path::Path;
use std::rc::Rc;

use tempfile::TempDir;
use wyrmind::session::Session;
use wyrmind::ui::UiOptions;

use super::{User, hero, registry};
use crate::support::assert_has;

/// A game that ends in turn 10.
fn folder() -> Rc<TempDir> {
    let rule = "on_turn = function(world) if world.turn == 10 then world:finish('dead') end end";
    Rc::new(hero("@..", "").rule(rule).on_disk())
}

fn with_files(folder: &TempDir) -> UiOptions {
    let [save, record] = ["a.save", "a.rec"].map(|name| Some(folder.path().join(name)));
    UiOptions { save, record, ..UiOptions::default() }
}

fn saved_turn(folder: &TempDir, path: impl AsRef<Path>) -> u32 {
    let session = Session::load(&folder.path().join(path), &registry(folder.path())).unwrap();
    session.game.world().state.turn
}

fn recorded_turn(folder: &TempDir, name: &str) -> u32 {
    Session::replay(&folder.path().join(name)).unwrap().session.game.world().state.turn
}

/// The turns of the saves in the home folder, rising.
fn slots(folder: &TempDir) -> Vec<u32> {
    let paths = std::fs::read_dir(folder.path().join(".home/saves"))
        .into_iter()
        .flatten()
        .map(|it| it.unwrap().path());
    let saves = paths.filter(|path| path.extension().is_some_and(|ending| ending == "save"));
    let mut turns: Vec<u32> = saves.map(|path| saved_turn(folder, path)).collect();
    turns.sort();
    turns
}

#[test]
fn play_is_saved_without_quitting_and_an_idle_game_has_nothing_to_wake_for() {
    let folder = folder();
    let mut user = User::at(&folder, UiOptions::default());
    assert_eq!((user.ui.next_tick(), slots(&folder)), (None, vec![]));
    user.press("..").wait();
    assert_eq!(slots(&folder), [3]);
    user.press("..[[[").wait();
    assert_eq!(slots(&folder), [5]);
    assert_eq!(user.press("x\x1b?\x1bM").ui.next_tick(), None);
}

#[test]
fn two_games_at_once_have_a_save_each() {
    let folder = folder();
    let [mut one, mut other] = [(); 2].map(|()| User::at(&folder, UiOptions::default()));
    one.press(".").wait();
    other.press("...").wait();
    [one, other].into_iter().for_each(|user| drop(user.quit()));
    assert_eq!(slots(&folder), [2, 4]);
}

#[test]
fn after_the_end_the_moment_on_screen_is_kept_and_only_the_end_itself_removes_the_save() {
    let (folder, to_the_end) = (folder(), ".".repeat(9));
    let mut user = User::at(&folder, UiOptions::default());
    let ending = user.press(".").wait().press(&to_the_end[1..]).wait().scene().ending;
    assert_has(&ending.last().unwrap().to_string(), &["removes its save"]);
    assert_has(&user.quit(), &["its save was removed"]);
    assert_eq!(slots(&folder), [0; 0]);

    for options in [UiOptions::default(), with_files(&folder)] {
        let mut user = User::at(&folder, options);
        assert_eq!(user.press(&to_the_end).wait().press("[[[[[[[[").turn(), 2);
        user.quit();
    }
    assert_eq!(
        (slots(&folder), saved_turn(&folder, "a.save"), recorded_turn(&folder, "a.rec")),
        (vec![2], 2, 10)
    );
}

#[test]
fn quitting_in_the_past_of_a_game_that_goes_on_keeps_both_moments() {
    let folder = folder();
    let mut user = User::at(&folder, UiOptions::default());
    user.press("....[[");
    assert_has(&user.quit(), &["Saved as", "Turn 3, which was on screen"]);
    assert_eq!(slots(&folder), [3, 5]);
}

#[test]
fn a_checkpoint_is_the_moment_on_screen_and_stays_as_written() {
    let folder = folder();
    let mut user = User::at(&folder, UiOptions::default());
    let checkpoint = format!("P{}\n", user.path("boss.save").display());
    assert_has(&user.press("...[").press(&checkpoint).hint(), &["Saved as"]);
    assert_has(&user.press("..").press(&checkpoint).hint(), &["exists already"]);
    assert!(!user.press(".....").wait().scene().ending.is_empty());
    user.quit();
    assert_eq!(saved_turn(&folder, "boss.save"), 3);
}

#[test]
fn starting_again_asks_and_keeps_the_game_that_is_left() {
    let folder = folder();
    let mut user = User::at(&folder, UiOptions::default());
    assert_has(&user.press("..N").hint(), &["Start again"]);
    assert_eq!(user.press("nNN").turn(), 3);
    assert_eq!((user.press("N\n").turn(), slots(&folder)), (1, vec![3]));
}

#[test]
fn named_files_go_with_the_game_that_is_played_and_the_last_one_is_kept_too() {
    let folder = folder();
    let mut user = User::at(&folder, with_files(&folder));
    let held = || (saved_turn(&folder, "a.save"), recorded_turn(&folder, "a.rec"));
    assert_has(&user.press("....N\n").wait().hint(), &["Recorded as", "a-1.rec"]);
    assert_eq!(held(), (5, 5));
    user.press(".").wait();
    assert_eq!((held(), slots(&folder), recorded_turn(&folder, "a-1.rec")), ((2, 2), vec![5], 5));
    user.quit();

    ["a.save", "a.rec"].iter().for_each(|name| std::fs::remove_file(folder.path().join(name)).unwrap());
    let mut user = User::at(&folder, UiOptions { opens_menu: true, ..with_files(&folder) });
    assert_eq!(user.wait().press("\n").wait().turn(), 5);
    assert_eq!(held(), (5, 5));
    user.press(".");
    user.quit();
    assert_eq!((held(), slots(&folder)), ((6, 6), vec![5]));
}
