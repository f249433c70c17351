//! `world:animate`, on screen and off it.

use std::time::{Duration, Instant};

use super::{User, hero};
use crate::support::{Draft, assert_has, wyrmind};

const FLIGHT: &str = "local frames = {} for x = 1, 8 do frames[x] = { { at = pos(x, 0), glyph = '*' } } end world:animate(frames)";

/// `f` runs this Lua.
fn archer(sight: u32, lua: &str) -> Draft {
    hero("@........", &format!("sight: {sight}"))
        .game("keys: { f: fire }")
        .script("actions/fire", &format!("return {{ run = function(world, me)\n{lua} end }}"))
}

/// Each map that is shown until nothing moves, and how long that takes.
fn film(user: &mut User) -> (Vec<String>, Duration) {
    let (start, mut maps) = (Instant::now() + Duration::from_secs(3600), vec![]);
    let mut now = start;
    user.ui.tick(now);
    while let Some(due) = user.ui.next_tick().filter(|_| user.map().contains('*')) {
        maps.push(user.map());
        now = now.max(due);
        user.ui.tick(now);
    }
    maps.dedup();
    (maps, now - start)
}

#[test]
fn frames_play_in_order_and_only_as_far_as_the_player_sees() {
    let (maps, length) = film(User::of(&archer(3, FLIGHT)).press("f"));
    assert_eq!(
        (maps, length),
        (["@*..", "@.*.", "@..*"].map(String::from).into(), Duration::from_millis(105))
    );
}

#[test]
fn a_turns_animations_follow_one_another_and_are_sped_up_to_fit() {
    let two =
        "world:animate({ { pos(2, 0), glyph = '*' } }, 10) world:animate({ { at = me, glyph = '*' } }, 20)";
    assert_eq!(
        film(User::of(&archer(2, two)).press("f")),
        (vec!["@.*".into(), "*..".into()], Duration::from_millis(30))
    );
    let endless = "for _ = 1, 1e4 do world:animate(table.create(200, { at = me, glyph = '*' }), 1000) end";
    let mut user = User::of(&archer(2, endless));
    user.press("f");
    let total: Duration = std::iter::from_fn(|| user.ui.step_animation()).sum();
    assert!((2990..=3010).contains(&total.as_millis()), "{total:?}");
}

#[test]
fn a_key_skips_it_and_is_played() {
    let mut user = User::of(&archer(9, FLIGHT));
    assert_eq!(user.press("f").map(), "@*.......");
    assert_eq!(user.press("l").map(), ".@.......");
}

#[test]
fn a_rewind_and_a_leap_show_none_and_a_step_forward_does() {
    let mut user = User::of(&archer(2, FLIGHT));
    assert_eq!(user.press("ff[").map(), "@..");
    assert_eq!(user.press("[]").map(), "@*.");
    assert_eq!(user.press("{}").map(), "@..");
}

#[test]
fn watching_changes_nothing_even_if_the_frames_are_stored_or_wrong() {
    let stored = "world.vars.frames = world.vars.frames or table.create(150, { { at = pos(1, 0), glyph = '*' } })
        world:animate(world.vars.frames) world:animate({ { { at = 7 } } })
        local order = {} for n = 1, 9 do order[{}] = n end for _, n in pairs(order) do me:remember('order', n) end";
    let draft = archer(2, stored);
    let mut user = User::of(&draft);
    let (mut unwatched, first) = (user.ui.session().fork(), user.ui.session().history.end());
    let host = unwatched.loaded().host.clone();
    host.start_profile();
    assert_eq!(user.press("ff").map(), "@*.");
    let steps = host.profile()[0].cost.steps;
    assert_has(&user.problem(), &["fire.lua:3", "`animate`", "expected a position"]);
    let history = &user.ui.session().history;
    (first..history.end()).for_each(|at| unwatched.play(history.input(at).clone()).unwrap());
    assert_eq!(unwatched.game.world().state.hash(), user.ui.session().game.world().state.hash());
    assert_eq!((host.profile()[0].cost.steps, unwatched.game.journal.borrow().error_count), (2 * steps, 0));
}

#[test]
fn a_scenario_finds_a_mistake_in_the_frames() {
    for (frames, cause) in [
        ("{ { { glyph = '*' } } }", "has no `at`"),
        ("{ { { at = me, glif = '*' } } }", "a style has no `glif`"),
        ("{ at = me }", "expected a list of frames"),
        ("table.create(201, {})", "limit of 200 frames"),
        ("{ table.create(6e4, { at = me }) }", "limit of 50000 cells"),
        ("{}, 0", "milliseconds"),
    ] {
        let test = "a: { game: game, keys: f, expect: [{ actor: player }] }";
        let pack = archer(2, &format!("world:animate({frames})")).file("tests/a.yaml", test).on_disk();
        let ran = wyrmind(&pack, "test").exits(1);
        assert_has(&(ran.out + &ran.err), &["fire.lua:2", cause]);
    }
}

#[test]
fn an_asciicast_shows_it() {
    let pack = archer(9, FLIGHT).on_disk();
    wyrmind(&pack, "run game --pack . --keys f --record a.wyrmrec").exits(0);
    wyrmind(&pack, "replay a.wyrmrec --cast a.cast").exits(0);
    let cast = std::fs::read_to_string(pack.path().join("a.cast")).unwrap();
    assert_eq!(cast.lines().filter(|line| line.contains('*')).count(), 8);
}
