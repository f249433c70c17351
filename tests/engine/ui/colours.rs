//! Coloured text, from `world:say` to the screen.

use wyrmind::defs::Color;
use wyrmind::grid::{Pos, Size};
use wyrmind::session::Session;
use wyrmind::tui::screenshot;
use wyrmind::ui::frame::TextRole;

use super::{User, hero, registry};
use crate::support::{Draft, assert_has};

const RED: Color = Color(0xff, 0, 0);
const NAVY: Color = Color(0, 0, 0x80);
const BURNING: &str = r##"{ "hot ", { "fire", color = "#f00", background = 0x000080 }, "\27[2J" }"##;

fn saying(text: &str) -> Draft {
    hero("p..", "").rule(&format!("on_start = function(world) world:say({text}) end"))
}

#[test]
fn every_form_of_text_has_its_plain_words() {
    for (text, plain) in [
        ("7", "7"),
        ("{}", ""),
        ("{ 'fire', color = 'red' }", "fire"),
        ("{ 'for ', 3, { ' at ', { pos(1, 2) }, color = 'Light Gray' } }", "for 3 at (1, 2)"),
        ("'{red}[b]x'", "{red}[b]x"),
        ("setmetatable({}, { __tostring = function() return 'own' end })", "own"),
    ] {
        assert_eq!(saying(text).start().turns(0).log(), [plain]);
    }
}

#[test]
fn a_mistake_in_a_text_is_named() {
    for (text, cause) in [
        ("{ 'a', colour = 'red' }", "did you mean `color`"),
        ("{ 'a', color = 'rde' }", "unknown colour `rde`"),
        ("{ 'a', color = 1.5 }", "expected a colour"),
        ("{ 'a', nil, 'b' }", "part 2 of the list is nil"),
        ("{ 'a', false }", "expected text, got false"),
        ("{ color = 'red' }", "a colour but no text"),
        ("{ string.rep('a', 1e6) }", "limit of 20000 bytes"),
        ("table.create(5000, 'a')", "limit of 1000 parts"),
        ("(function() local t = {} t[1] = t return t end)()", "tables inside one another"),
    ] {
        assert_has(&saying(text).start().errors_in(0), &["game.lua:1", cause]);
    }
}

#[test]
fn a_long_message_is_cut_and_many_spans_keep_their_words() {
    let log = |text| saying(text).start().turns(0).log().concat();
    assert_eq!(log("table.create(100, { 'ab', color = 'red' })"), "ab".repeat(100));
    assert_eq!(log("{ 'a', { string.rep('é', 600), color = 'red' }, 'b' }"), format!("a{}", "é".repeat(499)));
}

#[test]
fn colours_reach_the_frame_and_control_characters_do_not() {
    let line = User::of(&saying(BURNING)).scene().log.remove(0);
    assert_eq!(line.to_string(), "hot fire\u{fffd}[2J");
    let looks = Vec::from_iter(line.spans().iter().map(|span| (span.role, span.background)));
    assert_eq!(
        looks,
        [(TextRole::Plain, None), (TextRole::Colored(RED), Some(NAVY)), (TextRole::Plain, None)]
    );
}

#[test]
fn colours_last_through_a_save_and_a_wrapped_line() {
    let draft = saying(&format!("{{ string.rep('word ', 9), {BURNING} }}"));
    let folder = draft.on_disk();
    let path = folder.path().join("game.save");
    draft.start().session.save(&path).unwrap();
    let screen = screenshot(Session::load(&path, &registry(folder.path())).unwrap(), Size::new(40, 24), None);
    let place = |(y, row): (usize, &String)| Some(Pos::new(row.find("fire")? as i32, y as i32));
    let cell = screen.get(screen.lines().iter().enumerate().find_map(place).unwrap()).unwrap();
    assert_eq!((cell.color, cell.background), (RED, Some(NAVY)));
}
