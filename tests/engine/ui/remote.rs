//! The messages between the engine and its pages.

use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use walkdir::WalkDir;
use wyrmind::web::{Remote, Tab};

use super::User;
use super::layers::yard;
use crate::support::Draft;

const FIRST: Tab = Tab(1);
const SECOND: Tab = Tab(2);

struct Browser {
    user: User,
    remote: Remote,
}

impl Browser {
    fn of(draft: &Draft) -> Browser {
        let mut browser = Browser { user: User::with_sprites(draft), remote: Remote::default() };
        browser.remote.open(FIRST);
        browser
    }

    fn say(&mut self, tab: Tab, message: Value) -> &mut Browser {
        self.remote.receive(&mut self.user.ui, tab, &message.to_string());
        self
    }

    fn press(&mut self, tab: Tab, name: &str) -> &mut Browser {
        self.say(tab, json!({ "key": { "name": name } }))
    }

    fn updates(&mut self) -> Vec<(Tab, Value)> {
        let updates = self.remote.updates(&self.user.ui).into_iter();
        updates.map(|(tab, text)| (tab, serde_json::from_str(&text).unwrap())).collect()
    }

    fn updated_tabs(&mut self) -> Vec<Tab> {
        self.updates().into_iter().map(|(tab, _)| tab).collect()
    }
}

#[test]
fn a_page_is_sent_each_sprite_once_and_only_the_parts_that_change() {
    let mut browser = Browser::of(&yard("@,,", "sprite: knight"));
    let (_, first) = browser.updates().remove(0);
    assert!(first["sprites"].as_array().unwrap().iter().any(|it| it["pixels"] == "yAAC/8gAAv/IAAL/AAAAAA=="));
    assert_eq!(browser.say(FIRST, json!("shown")).updates(), []);

    let (_, moved) = browser.press(FIRST, "ArrowRight").updates().remove(0);
    assert_eq!((&moved["heard"], &moved["sprites"], moved.get("buttons")), (&json!(1), &json!([]), None));
    assert_ne!(moved["map"], first["map"]);
}

#[test]
fn every_tab_follows_the_game_but_one_that_is_still_drawing_waits() {
    let mut browser = Browser::of(&yard("@,,,", ""));
    browser.remote.open(SECOND);
    assert_eq!(browser.updated_tabs(), [FIRST, SECOND]);
    assert_eq!(browser.press(FIRST, "l").updated_tabs(), [FIRST]);
    assert_eq!(browser.press(FIRST, "l").updated_tabs(), [FIRST]);
    let (tab, update) = browser.say(SECOND, json!("shown")).updates().remove(0);
    assert_eq!((tab, &update["scene"]["status"]["turn"]), (SECOND, &json!(3)));
}

#[test]
fn the_map_has_the_size_of_the_tab_that_was_used_last() {
    let mut browser = Browser::of(&yard("@,,,", ""));
    browser.remote.open(SECOND);
    let width = |browser: &Browser| browser.user.scene().map.picture.size.width - 4;
    browser.say(FIRST, json!({ "size": { "width": 30, "height": 9 } }));
    assert_eq!(width(browser.say(SECOND, json!({ "size": { "width": 2_000_000_000, "height": -1 } }))), 480);
    assert_eq!(width(browser.press(FIRST, "l")), 30);
    browser.remote.close(&mut browser.user.ui, FIRST);
    assert_eq!(width(&browser), 480);
}

#[test]
fn with_no_tab_open_the_game_is_saved_and_stands_still() {
    let mut browser = Browser::of(&yard("@,,,", "").game("tick_rate: 10"));
    let later = |seconds| Instant::now() + Duration::from_secs(seconds);
    browser.press(FIRST, "l");
    browser.remote.tick(&mut browser.user.ui, later(1));
    let saves = |browser: &Browser| {
        let files = WalkDir::new(browser.user.path(".home")).into_iter().flatten();
        files.filter(|file| file.path().extension().is_some_and(|end| end == "save")).count()
    };
    browser.remote.close(&mut browser.user.ui, FIRST);
    assert_eq!(saves(&browser), 1);

    let turn = browser.user.turn();
    browser.remote.tick(&mut browser.user.ui, later(2));
    assert_eq!((browser.user.turn(), browser.remote.next_tick(&browser.user.ui)), (turn, None));
    browser.remote.open(SECOND);
    browser.remote.tick(&mut browser.user.ui, later(3));
    assert!(browser.user.turn() > turn);
}

#[test]
fn a_pages_own_text_field_can_fill_a_prompt() {
    let mut browser = Browser::of(&yard("@,", ""));
    browser.press(FIRST, ":").say(FIRST, json!({ "line": { "text": "#'é' * 1", "cursor": 7 } }));
    browser.press(FIRST, "2").press(FIRST, "Enter");
    assert_eq!(browser.user.scene().console.unwrap()[1].to_string(), "42");
}

#[test]
fn no_message_breaks_the_game() {
    let mut browser = Browser::of(&yard("@*,, ,k,;", "").actor('k', ""));
    let mut chance = wyrmind::random::stream(5, "messages");
    let numbers = [0, 1, -1, 3, 4096, 65_536, i64::from(i32::MAX), i64::from(i32::MIN), i64::MAX];
    let words =
        ["", "x", "M", ":", "Enter", "Escape", "Arrow", "ArrowUp", "Tab", "\0", "look", "whole_map", "z"];
    for _ in 0..1500 {
        let [a, b] = [(); 2].map(|()| *numbers.choose(&mut chance).unwrap());
        let word = *words.choose(&mut chance).unwrap();
        let messages = [
            json!({ "key": { "name": word, "alt": a == 1 } }),
            json!({ "command": word }),
            json!({ "choose": a }),
            json!({ "click": [a, b] }),
            json!({ "point": [a, b] }),
            json!({ "pan": [a, b] }),
            json!({ "size": { "width": a.min(9), "height": b } }),
            json!({ "line": { "text": word, "cursor": a } }),
            json!([word, a]),
        ];
        let updates = browser.say(FIRST, messages.choose(&mut chance).unwrap().clone()).updated_tabs();
        assert_eq!(updates, [FIRST], "each is answered");
    }
}
