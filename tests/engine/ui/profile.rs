//! The facts that outlast a game.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use tempfile::TempDir;
use wyrmind::session::Session;
use wyrmind::ui::{Ui, UiOptions};

use super::{User, hero, registry};
use crate::support::{assert_has, wyrmind};

/// A step ends the game, and scores its turn.
fn scoring() -> Rc<TempDir> {
    let rules =
        "on_start = function(world) world.vars.seen = table.concat(world.profile.scores or {}, ' ') end,
        on_move = function(world)
            world.profile.scores = world.profile.scores or {}
            table.insert(world.profile.scores, world.turn)
            world:finish('done')
        end";
    Rc::new(hero("@.", "").rule(rules).on_disk())
}

fn user(folder: &Rc<TempDir>) -> User {
    User::at(folder, UiOptions::default())
}

fn continued(folder: &Rc<TempDir>, save: &Path) -> User {
    let registry = registry(folder.path());
    let session = Session::load(save, &registry).unwrap();
    let options = UiOptions {
        registry: Some(registry),
        home: Some(folder.path().join(".home")),
        ..UiOptions::default()
    };
    User { ui: Ui::new(session, options), folder: folder.clone() }
}

fn seen_at_start(folder: &Rc<TempDir>) -> String {
    let seen = user(folder).ui.session().game.evaluate("world.vars.seen", None).unwrap().unwrap().text;
    seen.trim_matches('"').into()
}

fn score(mut user: User, keys: &str) {
    user.press(keys);
    user.quit();
}

#[test]
fn it_is_there_in_on_start_and_a_rewound_game_scores_once() {
    let folder = scoring();
    score(user(&folder), "l");
    score(user(&folder), ".l[..l");
    assert_eq!(seen_at_start(&folder), "1 4");
}

#[test]
fn a_game_that_is_left_after_a_rewind_keeps_its_score_until_it_ends_again() {
    for (before, between, scores) in [("", "", "4"), ("l", "", "1 4"), ("", "l", "1 4"), ("l", "l", "1 1 4")]
    {
        let folder = scoring();
        let save = folder.path().join("rewound.save");
        score(user(&folder), before);
        score(User::at(&folder, UiOptions { save: Some(save.clone()), ..UiOptions::default() }), ".l[");
        assert!(seen_at_start(&folder).ends_with('2'));
        score(user(&folder), between);
        score(continued(&folder, &save), "..l");
        assert_eq!(seen_at_start(&folder), scores);
    }
}

#[test]
fn no_score_is_lost_to_a_game_that_runs_at_the_same_time_or_was_saved_earlier() {
    let folder = scoring();
    let save = folder.path().join("early.save");
    score(User::at(&folder, UiOptions { save: Some(save.clone()), ..UiOptions::default() }), "..");
    let (first, second) = (user(&folder), user(&folder));
    score(first, "l");
    score(second, ".l");
    score(continued(&folder, &save), "l");
    assert_eq!(seen_at_start(&folder), "2 1 3");
}

#[test]
fn only_play_uses_the_file_and_a_recording_keeps_its_own_copy() {
    let folder = scoring();
    score(user(&folder), "l");
    let before = wyrmind(folder.path(), "run game --keys l --json").exits(0).out;
    score(
        User::at(&folder, UiOptions { record: Some(folder.path().join("a.rec")), ..UiOptions::default() }),
        ".l",
    );
    assert_eq!(wyrmind(folder.path(), "run game --keys l --json").exits(0).out, before);
    wyrmind(folder.path(), "replay a.rec").exits(0);
    assert_eq!(seen_at_start(&folder), "1 2");
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let folder = scoring();
    let path = folder.path().join(".home/profiles/demo.game.profile");
    crate::support::write(&path, "wyrmind profile 2\nrubbish");
    let user = user(&folder);
    assert_has(&user.scene().problem.unwrap().to_string(), &["demo.game.profile", "corrupt"]);
    score(user, "l");
    assert_eq!(fs::read_to_string(path).unwrap(), "wyrmind profile 2\nrubbish");
}
