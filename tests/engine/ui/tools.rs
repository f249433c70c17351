//! The modder's tools, and the line that they are typed at.

use wyrmind::defs::Key;
use wyrmind::ui::frame::SidePanel;
use wyrmind::ui::{KeyPress, UiEvent};

use super::{User, hero};
use crate::support::{Draft, assert_has, write, wyrmind};

const BRAIN: &str = "return ai.brp { { 'rest', when = function(me) return me.turn > 20 end, run = act.wait },
    { 'roam', run = function(me) return me:wander() end } }";

fn roamer() -> User {
    User::of(&Draft::new("a.... .....").thinker('a', "", BRAIN))
}

fn decision(user: &User) -> String {
    let Some(SidePanel::Inspector { rows, .. }) = user.scene().panel else { panic!("nothing is inspected") };
    rows[0].label.clone()
}

#[test]
fn a_breakpoint_pauses_and_what_changed_offers_to_go_there() {
    let mut user = roamer();
    assert_eq!(user.press("Brest\n").wait().hint(), "Break: turn 21, a 1: rest");
    write(&user.path("scripts/brains/a.lua"), BRAIN.replace("20", "4"));
    assert_has(&user.send(UiEvent::FilesChanged).hint(), &["Reloaded"]);
    assert_has(&user.press("W").hint(), &["turn 5, a 1: rest, was roam"]);
    for (keys, shown) in [("\n", "Turn 4: move"), ("]", "Turn 5: move"), ("[\n", "Turn 5: wait")] {
        assert_has(&decision(user.press(keys)), &[shown]);
    }
}

#[test]
fn a_breakpoint_on_an_option_that_no_brain_has_is_refused() {
    let mut user = roamer();
    for misspelt in ["rset", "Rest", "roam/rset"] {
        assert_has(&user.press(&format!("B{misspelt}\n")).hint(), &["no brain has", "did you mean `rest`"]);
    }
    assert_eq!(user.press("Berror\n").hint(), "Breakpoints: error");
}

#[test]
fn a_line_has_a_cursor_a_history_of_its_own_and_takes_a_paste_whole_or_not_at_all() {
    let mut user = User::of(&hero("@.", ""));
    let typed = |user: &User| user.scene().line.map(|line| (line.text, line.cursor)).unwrap();
    user.press("T1\n:13").key(Key::Left).send(UiEvent::Paste("0 +\r\n".into()));
    assert_eq!(typed(&user), ("10 +3".into(), 4));
    assert_eq!(user.press("\n").scene().console.unwrap()[1].to_string(), "13");
    assert_eq!(typed(user.press("ab").key(Key::Up).key(Key::Up)).0, "10 +3");
    assert_eq!(
        typed(user.key(Key::Down).send(UiEvent::Key(KeyPress::ctrl('a'))).key(Key::Delete)),
        ("b".into(), 0)
    );
    assert_has(&user.send(UiEvent::Paste("x".repeat(2000))).hint(), &["Nothing was pasted"]);
    assert_eq!(typed(&user).0, "b");
    assert_eq!(user.press("\x1b").send(UiEvent::Paste("lll".into())).turn(), 1);
}

#[test]
fn replacing_the_future_is_told_before_and_after_and_what_is_not_a_move_asks() {
    let mut user = User::of(&hero("@.........", "sight: 1"));
    assert_has(&user.press("....[[[").hint(), &["replacing the future"]);
    for keys in ["A", "o", "xl\n"] {
        assert_has(&user.press(keys).hint(), &["replacing the future up to turn 5?"]);
        assert_eq!(user.press("l").wait().scene().status.history_end, Some(5));
    }
    assert_has(&user.press(":").hint(), &["replaces the future"]);
    assert_eq!(user.press("1\n\x1b").scene().status.history_end, Some(5));
    assert_has(&user.press("l").hint(), &["from turn 2", "replaced the future, up to turn 5"]);
    assert_eq!(user.press("[o\n").wait().map(), "........@.");
}

#[test]
fn what_a_reload_warns_of_stays_on_screen_until_it_is_dismissed() {
    let draft = hero("@.", "stats: { vigour: 1 }");
    let mut user = User::of(&draft);
    let content = std::fs::read_to_string(user.path("content/draft.yaml")).unwrap();
    write(&user.press(":me.vigour = 5\n\x1b").path("content/draft.yaml"), content.replace("vigour", "vim"));
    assert_has(
        &user.send(UiEvent::FilesChanged).press("l").scene().problem.unwrap().to_string(),
        &["vigour"],
    );
    assert_eq!(user.press("\x1b").scene().problem, None);
}

#[test]
fn a_captured_moment_goes_on_exactly_as_the_game_does() {
    let brain = "return ai.sequence { { 'rest', run = act.wait }, { 'doze', run = act.wait },
        { 'roam', run = function(me) return me:wander() end } }";
    let rule = "on_turn_end = function(world) world.vars.sum = (world.vars.sum or 0) + world.turn * math.random(9) end";
    let draft = hero("@...... ..aa... ...a... .......", "sight: all").thinker('a', "speed: 170", brain);
    let mut user = User::of(&draft.rule(rule));
    assert_has(&user.press("....C").hint(), &["Wrote the scenario", "turn-5.yaml"]);
    let (path, summary) =
        (user.path("tests/turn-5.yaml"), "`{world.vars.sum} {thing(2).pos} {thing(3).pos} {thing(4).pos}`");
    let later = user.press(&format!(".......:{summary}\n")).scene().console.unwrap()[1].to_string();
    let captured = std::fs::read_to_string(&path).unwrap();
    assert_has(&captured, &["# @", "turn 1 is the game's turn 5"]);
    wyrmind(&*user.folder, "test").exits(0);

    // The game has by now begun the turn after, in which the player comes first.
    let claim = format!("    - turn: 7\n      lua: |\n        {summary} == '{}'\n", later.trim_matches('"'));
    write(&path, &(captured.clone() + &claim));
    wyrmind(&*user.folder, "test").exits(0);
    write(&path, &(captured.clone() + &claim.replace("turn: 7", "turn: 6")));
    wyrmind(&*user.folder, "test").exits(1);

    for (from, to, why) in [
        ("turns: 10", "seeds: 2", "already includes a map and a seed"),
        ("  d3ly", "  ?3ly", "`state` is damaged"),
    ] {
        write(&path, captured.replace(from, to));
        let ran = wyrmind(&*user.folder, "test").exits(1);
        assert_has(&(ran.out + &ran.err), &[why, "turn-5.yaml"]);
    }
}

#[test]
fn a_reload_warns_of_a_typo_until_it_is_fixed() {
    let mut user = roamer();
    let mut problem_after = |brain: &str| {
        write(&user.path("scripts/brains/a.lua"), brain);
        user.send(UiEvent::FilesChanged).scene().problem.map(|line| line.to_string())
    };
    let warned = problem_after(&BRAIN.replace("me:wander", "me:wandr")).unwrap();
    assert_has(&warned, &["Warning", "a.lua:2", "did you mean `wander`"]);
    assert_eq!(problem_after(BRAIN), None);
}

#[test]
fn a_reload_says_that_a_changed_on_start_does_not_run() {
    let mut user = User::of(&hero("@.", "").rule("on_turn = function() end"));
    let mut hint_after = |start: u32, turn: u32| {
        let handler = |event, n| format!("  on_{event} = function()\n    print({n})\n  end,\n");
        let rule = format!("return {{\n{}{}}}", handler("start", start), handler("turn", turn));
        write(&user.path("scripts/rules/game.lua"), rule);
        user.send(UiEvent::FilesChanged).hint().contains("`on_start` does not run again")
    };
    assert_eq!([hint_after(1, 1), hint_after(1, 2), hint_after(2, 2)], [true, false, true]);
}
