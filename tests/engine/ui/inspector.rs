//! What the inspector shows, and finding a creature for it.

use std::rc::Rc;

use tempfile::TempDir;
use wyrmind::defs::Name;
use wyrmind::grid::{Pos, Size};
use wyrmind::session::{LoadedPacks, Session};
use wyrmind::ui::frame::SidePanel;
use wyrmind::ui::{Mouse, Ui, UiEvent, UiFrame, UiOptions};

use super::{User, hero, registry};
use crate::support::{Draft, assert_has, wyrmind};

const PAINTER: &str = "return ai.brp {
  { 'plan', when = function(me) me:draw('way', { pos(1, 0), pos(2, 0) }) return false end, run = act.wait },
  { 'stay', run = function(me) me:draw('far', me:distances { me }) return act.wait() end } }";

/// The inspector's title, rows and legend, a line each.
fn panel(user: &User) -> String {
    let Some(SidePanel::Inspector { title, rows, legend }) = user.scene().panel else {
        panic!("it is closed")
    };
    let rows = rows.iter().map(|row| format!("{} {}", row.label.trim(), row.value).trim().to_string());
    Vec::from_iter([title].into_iter().chain(rows).chain(legend.iter().map(ToString::to_string))).join("\n")
}

fn page(user: &mut User) -> String {
    let UiFrame::Page(page) = user.press("I").ui.frame() else { panic!("no page is open") };
    user.press("\x1b");
    page.lines.iter().map(|line| format!("{line}\n")).collect()
}

fn painter() -> User {
    let mut user = User::of(&Draft::new("a....b#.").thinker('a', "", PAINTER).actor('b', ""));
    user.press(".\t");
    user
}

#[test]
fn a_field_is_a_heat_map_that_the_cursor_and_the_mouse_read() {
    let mut user = painter();
    assert_eq!(user.map(), "a⠤⠦⠶⠷b#.");
    assert_has(&panel(&user), &["▦ far 2/2 in stay", "0 ⠄⠤⠦⠶⠷⠿ 5"]);
    let map = user.scene().map;
    let background = |x| map.picture.get(Pos::new(x, 0) - map.origin).unwrap().background.unwrap();
    assert!(background(0).2 > background(0).0 && background(5).0 > background(5).2, "from blue to red");
    assert_has(&user.send(UiEvent::Mouse(Mouse::Point(Some(Pos::new(3, 0))))).hint(), &["(3, 0) far = 3."]);
    // The cursor passes over another creature without losing the field.
    assert_has(&user.press("xlllll").hint(), &["far = 5. b 2"]);
    assert_has(&user.press("ll").hint(), &["far has no value"]);
    assert!(panel(user.press("hh\n")).starts_with("b 2"));
}

#[test]
fn one_key_goes_through_the_drawings_and_the_choice_lasts() {
    let mut user = painter();
    assert_eq!(user.press("G.").map(), "a....b#.");
    for keys in ["G", ".", "["] {
        assert_eq!(user.press(keys).map(), "a••..b#.");
    }
    assert_has(&user.press("xll").hint(), &["way: 2 of 2"]);
    assert_has(&user.press("G").hint(), &["far = 2"]);
    assert_eq!(user.press("\x1bK").map(), "a••..b#.");
    assert_has(&user.press("\tG").hint(), &["Nothing is drawn"]);
}

#[test]
fn a_drawing_shows_nothing_of_what_the_player_has_not_seen() {
    let mut user = User::of(&hero("@a....", "sight: 2").thinker('a', "", PAINTER));
    assert_eq!(user.press(".\t").map().chars().count(), 3);
    assert_eq!(user.press("F").map(), "@a⠤⠶⠷⠿");
}

#[test]
fn targets_come_best_first_and_long_lists_are_folded_but_not_on_the_page() {
    let brain = "return ai.utility { { 'pick', targets = function() return { 2, 7, 1, 9, 4, 8 } end,
      score = function(me, n) return me:consider('worth', n) / 10 end,
      run = function(me, n) for i = 1, 30 do me:remember('seen', i) end return n < 5 and act.wait() end } }";
    let mut user = User::of(&Draft::new("a").thinker('a', "", brain));
    let shown = panel(user.press(".\t"));
    let targets =
        Vec::from_iter(shown.lines().filter_map(|row| row.split_once("pick ")).map(|(_, it)| &it[..1]));
    assert_eq!(targets, ["9", "8", "7", "4"], "the one that was chosen is never folded");
    assert_has(&shown, &["could not act\n· worth 9\n", "· worth 4\n… 2 more targets", "… 27 more in seen"]);
    let full = page(&mut user);
    assert_eq!((full.matches("pick ").count(), full.matches("seen: ").count()), (6, 30));
    let pointed = |user: &User| {
        let Some(SidePanel::Inspector { rows, .. }) = user.scene().panel else { unreachable!() };
        rows.into_iter().find(|row| row.is_pointed_at).unwrap().label
    };
    assert_eq!(
        [pointed(&user), pointed(user.press("K")), pointed(user.press("JJ"))],
        ["> pick 4", "  pick 7", "  pick 9"]
    );
}

#[test]
fn a_routine_shows_its_latest_steps() {
    let brain = "return ai.routine(function(step) for n = 1, 20 do step('lap ' .. n, act.wait()) end end)";
    let mut user = User::of(&Draft::new("a").thinker('a', "", brain));
    let shown = panel(user.press("..........\t"));
    assert_has(&shown, &["… 6 earlier steps\nlap 7 done\nlap 8 done\nlap 9 done\n> lap 10 chosen"]);
    assert_has(&page(&mut user), &["lap 1 ", "lap 6 "]);
}

#[test]
fn one_key_finds_the_nearest_of_a_kind_and_then_the_next() {
    let draft = hero("b...@a.b#b", "sight: 9").actor('a', "").actor('b', "name: Big Bat, tags: [flier]");
    let mut user = User::of(&draft);
    assert_has(&user.press("/big bat\n").hint(), &["at (7, 0): 1 of 3"]);
    assert!(panel(&user).starts_with("Big Bat"));
    assert_has(&user.press("/flier\n/flier\n").hint(), &["at (0, 0): 2 of 3"]);
    assert_eq!(user.map(), "b...@a.b#");
    assert_has(&user.press("/flier\n").hint(), &["at (9, 0)", "F undoes"]);
    assert_eq!(user.map(), "b...@a.b#b");
    assert_has(&user.press("/wolf\n").hint(), &["no `wolf` on this level"]);
    assert_has(&user.press("/wolff\n").hint(), &["did you mean `wolf`"]);
    assert_eq!(user.turn(), 1);
}

#[test]
fn a_new_pack_starts_with_its_creature_in_view() {
    let desk = Rc::new(TempDir::new().unwrap());
    wyrmind(&*desk, "new mine").exits(0);
    let registry = registry(&desk.path().join("mine"));
    let loaded = LoadedPacks::build(registry.load(None).unwrap()).unwrap();
    for seed in 1..=40 {
        let session =
            Session::start(loaded.clone(), Name::new("base:dungeon"), seed, Default::default()).unwrap();
        let options = UiOptions { registry: Some(registry.clone()), ..UiOptions::default() };
        let mut user = User { ui: Ui::new(session, options), folder: desk.clone() };
        // Enter closes the dungeon's opening words.
        assert!(
            user.send(UiEvent::MapSize(Size::new(44, 18))).press("\n").map().contains('i'),
            "seed {seed}"
        );
    }
}

#[test]
fn a_long_value_leaves_room_for_a_steps_name() {
    let brain = "return ai.routine(function(step)
      step('count sheep', function(me) return me:see() end) step('rest', act.wait()) end)";
    let mut play = Draft::new("abbbbbbb").thinker('a', "", brain).actor('b', "").start();
    play.turns(1);
    let screen = wyrmind::tui::screenshot(play.session, Size::new(80, 24), Some(1)).to_string();
    assert_has(&screen, &["count sheep", "succeeded: {"]);
}
