//! Random events in the dungeon.

use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use wyrmind::defs::Key;
use wyrmind::grid::{Pos, Size};
use wyrmind::session::Session;
use wyrmind::ui::{KeyPress, Mouse, UiEvent, UiOptions};

use super::User;
use crate::support::folder;

const SPECIAL: [Key; 12] = [
    Key::Enter,
    Key::Tab,
    Key::Escape,
    Key::Backspace,
    Key::Delete,
    Key::Left,
    Key::Up,
    Key::Home,
    Key::End,
    Key::PageDown,
    Key::Centre,
    Key::Char('龍'),
];

/// Any event but those that quit, or that write a file in the current folder.
fn event(random: &mut Xoshiro256PlusPlus) -> UiEvent {
    let characters: Vec<char> = (' '..='~').filter(|c| !"qQP".contains(*c)).collect();
    let cell = Pos::new(random.random_range(-2..70), random.random_range(-2..40));
    let key = match random.random_range(0..100) {
        0..3 => return UiEvent::MapSize(Size::new(random.random_range(0..60), random.random_range(0..20))),
        3..7 => return UiEvent::Mouse(Mouse::Click(cell)),
        7 => return UiEvent::Mouse(Mouse::Point(Some(cell))),
        8 => return UiEvent::Mouse(Mouse::Scroll(cell.x as isize - 30)),
        9 => return UiEvent::Choose(random.random_range(0..4)),
        10 => return UiEvent::Paste("world:say('a\\27[2J')\r\n\x1b".into()),
        11 => return UiEvent::ScrollLimit(random.random_range(0..9)),
        12..35 => *SPECIAL.choose(random).unwrap(),
        35..65 => Key::Char(char::from(*b"hjklyubn.o[]".choose(random).unwrap())),
        _ => Key::Char(*characters.choose(random).unwrap()),
    };
    let ctrl = key != Key::Char('c') && random.random_ratio(1, 20);
    UiEvent::Key(KeyPress { key, ctrl, alt: random.random_ratio(1, 20) })
}

#[test]
fn no_events_end_a_game_put_a_control_in_a_frame_or_spoil_its_recording() {
    for seed in 1..=3 {
        let (folder, mut random) = (Rc::new(folder(&[])), Xoshiro256PlusPlus::seed_from_u64(seed));
        let record = folder.path().join("a.rec");
        let options = UiOptions { record: Some(record.clone()), ..UiOptions::default() };
        let mut user = User::playing("base:dungeon", &folder, options);
        for _ in 0..700 {
            let event = event(&mut random);
            user.send(event.clone()).ui.next_tick().into_iter().for_each(|due| user.ui.tick(due));
            let frame = serde_json::to_string(&user.ui.frame()).unwrap();
            assert!(!user.ui.is_done() && !frame.contains("\\u00") && !frame.contains("\\n"), "{event:?}");
        }
        user.press("\x1b\x1b\x1bT4000000000\n:world.vars.n = 1\n\x1b");
        let hash = user.ui.session().game.world().state.hash();
        user.quit();
        assert_eq!(Session::replay(&record).unwrap().session.game.world().state.hash(), hash);
    }
}
