//! Questions that are too long for a small screen.

use wyrmind::defs::Key;
use wyrmind::grid::Size;
use wyrmind::tui::picture;

use super::questions::asking;
use super::{User, hero};
use crate::support::{assert_has, wyrmind};

/// Lua for a text of numbered words, from `w1.` to `w{count}.`.
fn words(count: usize) -> String {
    format!("(function() local t = '' for i = 1, {count} do t ..= 'w' .. i .. '. ' end return t end)()")
}

/// Lua for a list of options, in which `i` is each one's number.
fn options(count: usize, option: &str) -> String {
    format!("(function() local o = {{}} for i = 1, {count} do o[i] = {option} end return o end)()")
}

fn asked(question: &str) -> User {
    let mut user = User::of(&asking("@..", question));
    user.press("i");
    user
}

impl User {
    fn screen(&mut self) -> String {
        picture(&mut self.ui, Size::new(80, 24)).to_string()
    }

    /// Every screen that a key brings up, until it brings up no other.
    fn leaf(&mut self, key: Key) -> String {
        let mut screens = vec![self.screen()];
        loop {
            let screen = self.key(key).screen();
            if screens.contains(&screen) {
                return screens.join("\n");
            }
            screens.push(screen);
        }
    }
}

#[track_caller]
fn assert_all(screens: &str, count: usize, text: impl Fn(usize) -> String) {
    (1..=count).for_each(|number| assert_has(screens, &[&text(number)]));
}

#[test]
fn options_are_in_columns_only_if_their_whole_labels_fit() {
    let sacks = options(40, "'Sack of winter barley, grade ' .. i .. ', 12 gold'");
    let screens = asked(&format!("{{ title = 'Market', options = {sacks} }}")).leaf(Key::PageDown);
    assert_all(&screens, 40, |grade| format!("Sack of winter barley, grade {grade}, 12 gold"));
    let screen = asked(&format!("{{ title = 'Market', options = {} }}", options(40, "`egg {i}.`"))).screen();
    assert_all(&screen, 40, |egg| format!("egg {egg}."));
    assert!(!screen.contains("Page"), "{screen}");
}

#[test]
fn a_long_label_wraps() {
    let screen = asked(&format!("{{ title = 'Miller', options = {{ {}, 'Bye' }} }}", words(60))).screen();
    assert_all(&screen, 60, |word| format!("w{word}."));
    assert_has(&screen, &["b  Bye"]);
}

#[test]
fn hidden_options_are_counted_and_the_page_keys_reach_them() {
    let seeds = options(60, "{ `seed packet {i}.`, description = ('Good seed. '):rep(25) }");
    let mut user = asked(&format!("{{ title = 'Seeds', text = 'Pick one', options = {seeds} }}"));
    let first = user.screen();
    assert_has(&first, &[&format!(" {} below: PageDown", 52 - first.matches("seed packet").count())]);
    assert_has(&user.key(Key::PageDown).screen(), &["above: PageUp"]);
    user.key(Key::Home);
    for key in [Key::PageDown, Key::PageUp] {
        assert_all(&user.leaf(key), 60, |packet| format!("seed packet {packet}."));
    }
}

#[test]
fn the_page_keys_skip_no_row_of_a_text_a_label_or_a_description() {
    for question in [
        "{ text = LONG }",
        "{ text = LONG, pick = 'text' }",
        "{ text = LONG, options = { 'a', 'b', 'c', 'd', 'e', 'f', 'g' } }",
        "{ options = { LONG } }",
        "{ options = { { 'a', description = LONG } } }",
    ] {
        let mut user = asked(&question.replace("LONG", &words(600)));
        assert_has(&user.screen(), &["more: PageDown"]);
        for key in [Key::PageDown, Key::PageUp] {
            assert_all(&user.leaf(key), 600, |word| format!("w{word}."));
        }
    }
}

#[test]
fn a_question_is_drawn_on_a_screen_of_any_size() {
    let list = options(60, &format!("{{ {0}, description = {0} }}", words(9)));
    let mut user = asked(&format!("{{ text = {}, options = {list} }}", words(50)));
    for (width, height) in [1, 5, 8, 30].into_iter().flat_map(|width| [1, 4, 7, 12].map(|it| (width, it))) {
        let size = Size::new(width, height);
        assert_eq!(picture(&mut user.key(Key::PageDown).ui, size).size, size);
    }
}

#[test]
fn a_prompt_says_each_thing_once_and_keeps_its_keys_in_sight() {
    let dig = asked("{ pick = 'direction', title = 'Dig which way?' }");
    assert_eq!(dig.hint(), "Dig which way? Press a direction. Esc cancels.");
    let sow = |count| asked(&format!("{{ pick = 'cell', title = 'Sow', text = {} }}", words(count))).screen();
    assert_has(&sow(80), &["Sow: at p, floor? Tab next, Enter chooses. Esc cancels. w1.", "w80."]);
    assert_has(&sow(600), &["Sow: at p, floor? Tab next, Enter chooses. Esc cancels. w1.", "…"]);

    let sell = "return { run = function(world) world:ask('q', { pick = 'item', title = 'Sell what?' }) end, cost = 0 }";
    let draft = hero("@..", "")
        .script("actions/ask", sell)
        .game("keys: { i: ask, t: [ask, item, direction] }")
        .rule("on_q = print, on_start = function(world) world:give(world.player, world:spawn('base:bow', pos(0, 0))) end");
    let mut user = User::of(&draft);
    assert_eq!(user.press("t").hint(), "ask: which item? Esc cancels.");
    assert_eq!(user.press("a").hint(), "ask: which way? Esc cancels.");
    assert_eq!(
        user.press("\x1bi").hint(),
        "Press an option's key, or use the arrows and Enter. Esc cancels."
    );
}

#[test]
fn a_scenario_sees_a_question_that_is_answered_within_the_turn() {
    for (timing, code) in [("when: ever", 0), ("within: 1", 0), ("when: never", 1), ("when: end", 1)] {
        let test = format!("a: {{ game: game, keys: ia., expect: [{{ screen: Market, {timing} }}] }}");
        let draft = asking("@..", "{ title = 'Market', options = { 'yes' } }").file("tests/a.yaml", &test);
        wyrmind(draft.on_disk(), "test").exits(code);
    }
}

#[test]
fn a_question_leaves_the_bars_in_sight_and_the_panels_if_it_has_room() {
    let view = "return function(_, ui) ui:bar('hull', 3, 9, 'red') ui:panel('Hold', { 'salt' }) end";
    let screen = |text: &str| {
        let draft = asking("@..", &format!("{{ text = {text}, options = {{ 'Buy' }} }}"));
        User::of(&draft.game("views: [side]").script("views/side", view)).press("i").screen()
    };
    assert_has(&screen("'Well?'"), &["Well?", "hull", "salt"]);
    let wide = screen(&words(40));
    assert!(wide.contains("w40.") && wide.contains("hull") && !wide.contains("salt"), "{wide}");
}
