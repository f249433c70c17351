//! Breakpoints with an actor and a condition.

use wyrmind::ui::frame::SidePanel;

use super::User;
use crate::support::{Draft, assert_has};

const BRAIN: &str = "return ai.brp {
  { 'rest if tired', when = function(me) return me.turn % 5 == 0 end, run = act.wait },
  { 'roam', run = function(me) return me:wander() end } }";

fn herd() -> User {
    let draft = Draft::new("a.a.b ..... .....").thinker('a', "stats: { age: 0 }", BRAIN);
    let ageing = "on_turn_end = function(world) for _, a in ipairs(world:all('a')) do a.age = world.turn * a.id end end";
    User::of(&draft.thinker('b', "", BRAIN).rule(ageing))
}

#[test]
fn a_breakpoint_takes_an_option_an_actor_and_a_condition() {
    for (keys, news) in [
        ("Brest if tired", "turn 5, a 1: rest if tired"),
        ("Brest if tired by b", "turn 5, b 3: rest if tired"),
        ("Bby #2", "turn 1, a 2: roam"),
        ("Broam by a if me.age >= 12", "turn 7, a 2: roam"),
        ("Brest if tired if world.turn > 5 and me.id == 3", "turn 10, b 3: rest if tired"),
        ("\t\tBby me if(world.turn == 3)", "turn 3, a 2: roam"),
        (":limit = 4\n\x1bBif thing(1).age >= limit", "turn 4, if thing(1).age >= limit"),
    ] {
        assert_eq!(herd().press(keys).press("\n").wait().hint(), format!("Break: {news}"), "{keys}");
    }
}

#[test]
fn a_condition_sees_the_moment_of_the_decision_and_not_the_end_of_the_turn() {
    let walker = "return function() return act.move(pos(1, 0)) end";
    let mut user = User::of(&Draft::new("a.....").thinker('a', "", walker));
    assert_has(&user.press("Bby a if me.pos.x == 2\n").wait().hint(), &["turn 3"]);
    assert_has(&user.press("[[]]").hint(), &["Break: turn 3"]);
}

#[test]
fn a_condition_by_itself_breaks_only_as_it_becomes_true() {
    let mut user = herd();
    assert_has(&user.press("Bif world.turn % 10 >= 7\n").wait().hint(), &["turn 7,"]);
    assert_has(&user.press(" ").wait().hint(), &["turn 17,"]);
    assert_eq!(user.press("Bby b\nB-\n").hint(), "Breakpoints: none");
}

#[test]
fn a_condition_changes_nothing() {
    let (mut plain, mut watched) = (herd(), herd());
    let meddler = "if math.random(9) > 9 or world:remove(thing(2)) or world:say('hello') or false";
    assert_has(
        &watched.press(&format!("Broam {meddler}\nB{meddler}\n")).hint(),
        &["Breakpoints: roam if", ", if"],
    );
    let [plain, watched] = [&mut plain, &mut watched].map(|user| {
        let hash = user.press("........").ui.session().game.world().state.hash();
        (hash, user.ui.session().history.end(), user.scene().log)
    });
    assert_eq!(plain, watched);
}

#[test]
fn a_broken_breakpoint_is_reported() {
    for (line, complaint) in [
        ("roam if me.age = 3", "the condition"),
        ("roam if", "needs a condition"),
        ("roam by", "needs an actor"),
        ("roam by 99", "no creature has the id 99"),
        ("roam by wolff", "did you mean `wolf`"),
        ("raom by a", "did you mean `roam`"),
        ("if nothing.here", "attempt to index nil"),
    ] {
        assert_has(&herd().press(&format!("B{line}\n")).hint(), &[complaint]);
    }
    for (condition, complaint) in [("me.aeg > 1", "did you mean `age`"), ("me.age", "number")] {
        let mut user = herd();
        assert_has(
            &user.press(&format!("Broam if {condition}\n")).wait().hint(),
            &["the condition of", complaint],
        );
        assert_eq!(user.turn(), 1);
    }
}

#[test]
fn the_inspector_opens_on_the_decision_that_hit_and_not_on_a_later_one() {
    let brain = "return ai.sequence { { 'tick', run = act.wait }, { 'tock', run = act.wait } }";
    let mut user = User::of(&Draft::new("a").thinker('a', "speed: 200", brain));
    let Some(SidePanel::Inspector { rows, .. }) = user.press("Btick\n").wait().scene().panel else {
        panic!()
    };
    assert_eq!(rows.iter().find(|row| row.is_pointed_at).unwrap().label, "> tick");
}

#[test]
fn a_near_miss_is_set_with_a_warning_where_names_are_made_up_in_play() {
    let brain =
        "return ai.brp { { 'rest', run = function(me) return me:trace('lap ' .. me.turn, act.wait) end } }";
    let mut user = User::of(&Draft::new("a").thinker('a', "", brain));
    assert_has(&user.press("Brestt\n").hint(), &["Breakpoints: restt", "did you mean `rest`"]);
}
