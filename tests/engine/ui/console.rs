//! The console's variables and modules.

use std::rc::Rc;

use wyrmind::session::Session;
use wyrmind::ui::{Ui, UiEvent, UiOptions};

use super::{User, hero};
use crate::support::{Draft, assert_has, write};

const SUMS: &str = "local calls = 0
  local Point = {}
  Point.__index = Point
  function Point.size(point) return point.x + point.y end
  return { Point = Point, double = function(n) return 2 * n end, count = function() calls = calls + 1 end }";

fn draft() -> Draft {
    hero("@...", "stats: { gold: 0 }").script("lib/sums", SUMS).script("lib/broken", "error('no good')")
}

/// Types lines at the console, and gives the answer to the last.
fn ask(user: &mut User, lines: &str) -> String {
    let console = user.press(&format!(":{lines}\n")).scene().console.unwrap();
    user.press("\x1b");
    console.last().unwrap().to_string()
}

#[test]
fn variables_last_from_line_to_line_and_are_no_part_of_history() {
    let mut user = User::of(&draft());
    let inputs = user.ui.session().history.end();
    for (lines, answer) in [
        ("n = 0.1\nlocal m = n + 0.2\nm == 0.1 + 0.2, n", "true, 0.1"),
        ("pos, who = me.pos + pos(1, 0) / 2, me\npos, who == me", "(0.5, 0), true"),
        ("a = { 1, { 2 } } b = a a.own = a\ntable.insert(b, 3)\na[3], a.own == b", "3, true"),
        (r#"s = "\"\\\n\0\255é" big = -1/0"#, ""),
        (r#"s == "\"\\\n\0\255é", big == -math.huge"#, "true, true"),
        ("function half(x) return x * n * 5 end -- by n\ng = half\nhalf = nil\ng(8), half", "4, nil"),
        ("me.pos.x", "0"),
        ("n = 7 error('no')\nn", "0.1"),
        ("f = me:distances { me } k = 2", "`f` is not kept: a field lasts for only one line."),
        ("f, k", "nil, 2"),
        ("huge = table.create(100000, 1)", "`huge` is not kept"),
        ("do local hidden = 1 h = function() return hidden end end", "`h` is not kept"),
    ] {
        assert_has(&ask(&mut user, lines), &[answer]);
    }
    assert_eq!(user.ui.session().history.end(), inputs);
}

#[test]
fn require_gives_any_module_and_follows_a_reload() {
    let mut user = User::of(&draft());
    for (lines, answer) in [
        ("local sums = require('lib/sums')\ntwice = sums.double\ntwice(4)", "8"),
        ("p = setmetatable({ x = 1, y = 2 }, sums.Point)\np:size()", "3"),
        ("type(require 'lib/behave'.flee)", "function"),
        ("sums.double = nil", "frozen"),
        ("sums.count()", "the local `calls` was changed"),
        ("require('lib/summs')", "lib/sums"),
        ("require('lib/broken')", "no good"),
        ("require(string.lower('LIB/SUMS'))", ""),
        ("require(string.lower('LIB/CARVE'))", "write the name in quotes"),
    ] {
        assert_has(&ask(&mut user, lines), &[answer]);
    }
    write(&user.path("scripts/lib/sums.lua"), SUMS.replace("2 * n", "3 * n"));
    assert_eq!(ask(user.send(UiEvent::FilesChanged), "twice(4)"), "12");
    std::fs::remove_file(user.path("scripts/lib/sums.lua")).unwrap();
    assert_eq!(ask(user.send(UiEvent::FilesChanged), "twice, sums, p.x"), "nil, nil, 1");
}

#[test]
fn a_change_that_uses_variables_and_modules_is_rewound_and_replayed_exactly() {
    let folder = Rc::new(draft().on_disk());
    let path = folder.path().join("game.rec");
    let mut user = User::at(&folder, UiOptions { record: Some(path.clone()), ..UiOptions::default() });
    ask(
        &mut user,
        "sums = require('lib/sums')\nfrom = me.pos.x + 5\npay = function(n) me.gold = me.gold + sums.double(n) end",
    );
    ask(user.press("l"), "pay(from)\nfrom = from + math.random(1, 1)\npay(from)\nfrom = 1000");
    assert_eq!(ask(user.press("l"), "me.gold"), "22");
    let hash = user.ui.session().game.world().state.hash();
    assert_eq!(ask(user.press("{"), "me.gold, from"), "0, 1000");
    assert_eq!(user.press("}").ui.session().game.world().state.hash(), hash);
    user.quit();
    let replay = Session::replay(&path).unwrap();
    assert_eq!((replay.difference, replay.session.game.world().state.hash()), (None, hash));
}

#[test]
fn a_recording_can_be_questioned_but_keeps_its_future() {
    let mut user = User::of(&draft().game("params: { rain: 1 }"));
    user.press("lll[[");
    user.ui = Ui::new(user.ui.close().session, UiOptions::default());
    let end = user.ui.session().history.end();
    assert_eq!(ask(&mut user, "x = me.pos.x\nx"), "1");
    assert_has(&ask(&mut user, "x = 5 me.gold = 9"), &["would change the game"]);
    assert_eq!(ask(&mut user, "x, me.gold"), "1, 0");
    assert_has(&user.press("Srain=2\n").hint(), &["can only be watched"]);
    assert_eq!(user.ui.session().history.end(), end);
    assert_eq!(ask(user.press("]]"), "me.pos.x"), "3");
}
