//! Keys, questions, travel and the map.

use wyrmind::defs::Key;
use wyrmind::grid::{Pos, Size};
use wyrmind::session::Rerun;
use wyrmind::ui::frame::PlayState;
use wyrmind::ui::{Mouse, UiEvent, UiFrame};

use super::{User, hero};
use crate::support::{Draft, assert_has};

const SHOUT: &str =
    "return { run = function(world, me, what) world:say('shout ' .. tostring(what and what.id)) end }";

fn last_said(user: &User) -> String {
    user.scene().log.last().map(ToString::to_string).unwrap_or_default()
}

#[test]
fn a_game_that_binds_a_letter_keeps_the_arrow_and_one_that_binds_the_arrow_gets_the_letter() {
    let binding =
        |key| hero("...@", "").game(&format!("keys: {{ {key}: shout }}")).script("actions/shout", SHOUT);
    let mut user = User::of(&binding("h"));
    assert_eq!((user.press("h").map(), last_said(&user)), ("...@".into(), "shout nil".into()));
    assert_eq!(user.key(Key::Left).press("4").map(), ".@..");

    let mut user = User::of(&binding("left"));
    assert_eq!(user.key(Key::Left).press("h4").map(), "...@");
    assert_eq!(user.scene().log.len(), 3);
}

#[test]
fn a_key_of_another_alphabet_is_named_and_takes_no_turn() {
    let mut user = User::of(&hero("@.", ""));
    assert_has(&user.press("д").hint(), &["`д`", "layout"]);
    assert_eq!(user.turn(), 1);
}

#[test]
fn every_item_can_be_picked_however_many_there_are() {
    let rule = "on_start = function(world) for _ = 1, 110 do world:give(world.player, world:spawn('pebble', pos(0, 0))) end end";
    let draft = hero("@.", "").rule(rule).file("content/more.yaml", "items: { pebble: {} }");
    let mut user = User::of(&draft.game("keys: { s: [shout, item] }").script("actions/shout", SHOUT));
    assert_has(&user.press("s").hint(), &["Page 1 of 3"]);
    assert_eq!(user.press("\t\t").scene().dialog.unwrap().options.len(), 6);
    assert_eq!(last_said(user.press("gf")), "shout 111");
    assert_eq!(last_said(user.press("s").key(Key::Right).send(UiEvent::Choose(0))), "shout 54");
}

#[test]
fn aiming_starts_at_a_danger_then_other_enemies_and_comes_to_allies_last() {
    let draft = hero("@fnd.w", "").actor('f', "team: us").actor('n', "").actor('d', "team: deer");
    let draft =
        draft.actor('w', "team: wolves, tags: [fierce]").game("danger: fierce, keys: { s: [shout, actor] }");
    let mut user = User::of(&draft.script("actions/shout", SHOUT));
    let aimed = ["s", "\t", "\t", "\t"]
        .map(|key| user.press(key).scene().map)
        .map(|map| map.origin + map.cursor.unwrap());
    assert_eq!(aimed.map(|at| at.x), [5, 3, 2, 1]);
    assert_eq!(last_said(user.send(UiEvent::Mouse(Mouse::Click(Pos::new(3, 0))))), "shout 4");
}

#[test]
fn exploring_takes_no_step_while_a_danger_is_in_view_but_travel_does() {
    let mut user = User::of(&hero("w@........", "sight: 2").actor('w', "team: them"));
    assert_has(&user.press("o").wait().hint(), &["cannot explore", "in view"]);
    assert_eq!(user.turn(), 1);
    user.press("xll\n").wait().press("lo").wait();
    assert_has(&user.hint(), &["nothing left to explore"]);
}

#[test]
fn travel_goes_on_through_chatter_and_stops_at_news_of_a_change() {
    let rule = "on_turn_end = function(world)
        world:say('Drip.')
        if world.turn == 3 then world.player.hp = 1 end
        if world.turn == 6 then world:set_tile(pos(9, 0), 'door') end
    end";
    let draft = hero("#@...........#", "sight: all, stats: { hp: 5 }").rule(rule).game("hud: [hp]");
    let mut user = User::of(&draft);
    for stop in ["#...@........#", "#......@.+...#", "#........+..@#"] {
        assert_eq!(user.press("xLLh\n").wait().map(), stop);
    }
}

#[test]
fn a_slow_player_loses_no_key() {
    let mut user = User::of(&hero("@...", "speed: 7"));
    assert_eq!(user.press("lll").map(), "...@");
}

#[test]
fn the_whole_map_shows_what_is_known_at_full_size_and_shrinks_without_losing_walls_or_rare_things() {
    let mut rows = vec![".".repeat(200); 40];
    rows[20] = "#".repeat(200);
    rows[5].replace_range(100..101, "@");
    rows[33].replace_range(7..12, "aa~ba");
    rows[34].replace_range(150..190, &"a".repeat(40));
    let mut user = User::of(&hero(&rows.join(" "), "sight: 2").actor('a', "").actor('b', ""));
    let map = user.press("M").send(UiEvent::MapSize(Size::new(40, 10))).scene().map;
    assert_eq!((map.block, user.map()), (Size::new(1, 1), "... ..... ..@.. ..... ...".into()));

    assert_has(&user.press("F").map(), &["@", "~b", &"#".repeat(40), "aaaaaaaa"]);
    assert_has(&user.hint(), &["5×4"]);
    assert_eq!(["z", "z", "z", "z"].map(|key| user.press(key).scene().map.block.width), [3, 2, 1, 5]);
    assert_has(&user.send(UiEvent::Mouse(Mouse::Click(Pos::new(9, 33)))).map(), &["aa~ba"]);
}

#[test]
fn closing_a_mode_uncovers_the_one_below_and_the_game_stands_still_meanwhile() {
    let mut user = User::of(&Draft::new("a.").actor('a', ""));
    assert!(matches!(user.press("M?").ui.frame(), UiFrame::Page(_)));
    assert_eq!(user.ui.next_tick(), None);
    assert!(user.press("\x1b").scene().map.is_overview && user.ui.next_tick().is_some());
    assert!(!user.press("\x1b").scene().map.is_overview);
}

#[test]
fn a_command_can_be_given_by_name_and_a_frame_is_plain_data() {
    let mut user = User::of(&Draft::new("a.").actor('a', ""));
    assert_eq!(user.send(UiEvent::Command("step".into())).scene().status.progress, PlayState::Paused);
    let frame = serde_json::to_value(user.ui.frame()).unwrap();
    assert_eq!(
        (&frame["game"]["status"]["turn"], &frame["game"]["status"]["level"]),
        (&1.into(), &"yard".into())
    );
    assert_has(&user.send(UiEvent::Command("pasue".into())).hint(), &["did you mean `pause`"]);
}

#[test]
fn an_item_stays_on_the_map_as_it_was_last_seen() {
    let rule = "on_turn = function(world) if world.turn == 4 then world:remove(world:all('gem')[1]) end end";
    let draft = hero("*@.....", "sight: 1").mark('*', "{ item: gem }").rule(rule);
    let mut user = User::of(&draft.file("content/more.yaml", "items: { gem: { glyph: '*' } }"));
    assert_eq!(user.press("llll").map(), "*....@.");
    assert_has(&user.press("x*").hint(), &["(0, 0) gem, floor (remembered)"]);
    assert_eq!(user.press("\n").wait().map(), "@......");
}

#[test]
fn a_mistake_in_the_users_keys_stays_on_screen() {
    let mut user = User::of(&hero("@..", "").file(".home/keys.yaml", "d: right\ns: dwon\n"));
    assert_eq!(user.press("d").map(), ".@.");
    assert_has(&user.scene().problem.unwrap_or_default().to_string(), &["keys.yaml:2", "`down`"]);
}

#[test]
fn a_very_large_game_that_is_paused_gets_ready_for_a_step_back_and_then_rests() {
    let fill = "on_start = function(world) for _ = 1, 20000 do world:spawn('a', pos(0, 0)) end end";
    let mut user = User::of(&Draft::new("a.").actor('a', "blocks: false").rule(fill));
    user.send(UiEvent::Command("pause".into())).press("....").wait();
    let (turn, hash) = (user.turn(), user.ui.session().game.world().state.hash());
    let history = &user.ui.session().history;
    assert_eq!(Rerun::before(history, history.cursor() - 1).unwrap().at(), history.cursor() - 1);
    assert_eq!(user.press("[").wait().turn(), turn - 1);
    assert_eq!(user.press("]").wait().ui.session().game.world().state.hash(), hash);
}
