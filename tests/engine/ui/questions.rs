//! Questions, as the player meets them.

use wyrmind::defs::Key;
use wyrmind::grid::Pos;
use wyrmind::session::Session;
use wyrmind::ui::{Mouse, Ui, UiEvent, UiOptions};

use super::{User, hero, registry};
use crate::support::{Draft, assert_has};

const ECHO: &str = "on_q = function(world, player, value, context) world:say(tostring(value) .. ' ' .. tostring(context)) end";

/// `i` asks the question, for free.
pub fn asking(map: &str, question: &str) -> Draft {
    hero(map, "")
        .actor('o', "team: them")
        .actor('f', "team: us")
        .game("keys: { i: ask }")
        .script(
            "actions/ask",
            &format!("return {{ cost = 0, run = function(world) world:ask('q', {question}) end }}"),
        )
        .rule(ECHO)
}

impl User {
    fn said(&self) -> Vec<String> {
        self.ui.session().game.journal.borrow().messages.iter().map(|it| it.text.to_string()).collect()
    }

    fn options(&self) -> Vec<String> {
        let options = self.scene().dialog.map_or(vec![], |dialog| dialog.options);
        options.iter().map(|it| format!("{} {}", it.key.unwrap(), it.label)).collect()
    }
}

#[test]
fn options_are_lettered_around_their_own_keys_and_an_answer_takes_no_time() {
    let question = "{ title = 'Pick', context = 7, options = { 'Plain', { 'Str', value = false }, false,
        { 'Magic', disabled = 'You cannot read' }, { 'Own', key = 'b' }, { { 'Red', color = 'red' }, ' one' } } }";
    let mut user = User::of(&asking("@..", question));
    assert_eq!(
        user.press("i").options(),
        ["a Plain", "c Str", "d Magic (You cannot read)", "b Own", "e Red one"]
    );
    assert_eq!(user.press("d").hint(), "You cannot read");
    user.press("lxomp").press("a").press("ic").press("ib").press("ie").press("i\x1b");
    user.press("i").key(Key::Up).key(Key::Up).key(Key::Enter).press("i").send(UiEvent::Choose(1));
    assert_eq!(user.said(), ["Plain 7", "false 7", "Own 7", "Red one 7", "nil 7", "Own 7", "false 7"]);
    assert_eq!((user.turn(), user.map()), (1, "@..".into()));
}

#[test]
fn a_question_that_needs_an_answer_stays_unless_it_can_have_none() {
    let mut user = User::of(&asking("@", "{ options = { 'x' }, cancel = false }"));
    assert_eq!(user.press("i\x1b").hint(), "This question needs an answer.");
    assert_eq!(user.press("a").said(), ["x nil"]);
    for hopeless in
        ["options = { { 'x', disabled = true } }", "options = {}", "pick = 'item'", "pick = 'actor'"]
    {
        let mut user = User::of(&asking("@", &format!("{{ {hopeless}, cancel = false }}")));
        assert_eq!(user.press("i\x1b").said(), ["nil nil"], "{hopeless}");
    }
}

#[test]
fn a_cell_is_aimed_within_range_with_its_area_shown() {
    let mut user = User::of(&asking(
        "@..o.. ......",
        "{ title = 'Burn', pick = 'cell', range = 3, area = { pos(0, 1) } }",
    ));
    assert_eq!(user.press("ill").map(), "@..o.. ..*...");
    assert_has(&user.hint(), &["Burn: at floor?"]);
    assert_eq!(user.send(UiEvent::Mouse(Mouse::Click(Pos::new(5, 0)))).hint(), "That is out of range.");
    user.press("lll.").press("i\t\n").press("i").send(UiEvent::Mouse(Mouse::Click(Pos::new(1, 1))));
    assert_eq!(user.said(), ["(3, 0) nil", "(3, 0) nil", "(1, 1) nil"]);
}

#[test]
fn actors_items_directions_and_text_are_picked() {
    let said = |question: &str, keys: &str| {
        let pack = "for _, kind in { 'base:bow', 'base:sword', 'base:bow' } do world:give(world.player, world:spawn(kind, pos(0, 0))) end";
        let rules = format!("return {{ {ECHO}, on_start = function(world) {pack} end }}");
        User::of(&asking("@fo..o", question).script("rules/game", &rules))
            .press("i")
            .press(keys)
            .said()
            .concat()
    };
    assert_eq!(said("{ pick = 'actor' }", "\n"), "o 3 nil");
    assert_eq!(said("{ pick = 'actor', tag = 'ally' }", "\n"), "f 2 nil");
    assert_eq!(said("{ pick = 'actor', tag = 'enemy', range = 3 }", "\t\n"), "o 3 nil");
    assert_eq!(said("{ pick = 'item', tag = 'bow' }", "b"), "bow 7 nil");
    assert_eq!(said("{ pick = 'direction' }", "xu"), "(1, -1) nil");
    assert_eq!(said("{ pick = 'text', default = 'Ann' }", " q[é \n"), "q[é nil");
    assert_eq!(said("{ pick = 'text', default = 'Ann' }", "\n"), "Ann nil");
}

#[test]
fn a_page_is_closed_by_a_key_that_is_then_played_but_not_by_one_that_is_held() {
    let sign = "on_move = function(world, player) if player.pos.x == 1 then world:ask('q', { text = 'one\\ntwo\\27[2J' }) end end";
    let mut user = User::of(&hero("@... ....", "").rule(&format!("{sign}, {ECHO}")));
    let text = user.press("lll").scene().dialog.unwrap().text;
    assert_eq!((text.len(), text[1].to_string().contains('\x1b')), (2, false));
    assert_eq!(user.press("n").map(), ".... ..@.");
    assert_eq!(user.said(), ["nil nil"]);
}

#[test]
fn an_open_question_is_exact_under_rewind_save_reload_and_replay() {
    let draft = asking("@..", "{ options = { 'x', 'y' } }");
    let folder = std::rc::Rc::new(draft.on_disk());
    let (save, record) = (folder.path().join("a.save"), folder.path().join("a.rec"));
    let mut user = User::at(
        &folder,
        UiOptions { save: Some(save.clone()), record: Some(record.clone()), ..UiOptions::default() },
    );
    assert_eq!(user.press("ial[[").options(), ["a x", "b y"]);
    assert_eq!(user.press("b").said(), ["y nil"]);
    let rule = "return { on_q = function(world, _, value) world:say('new ' .. value) end }";
    user.press("i");
    crate::support::write(&user.path("scripts/rules/game.lua"), rule);
    assert_eq!(user.send(UiEvent::FilesChanged).press("ai").said(), ["y nil", "new x"]);
    let hash = user.ui.session().game.world().state.hash();
    user.quit();

    let replayed = Session::replay(&record).unwrap();
    assert_eq!((replayed.difference.is_none(), replayed.session.game.world().state.hash()), (true, hash));
    let registry = registry(folder.path());
    let session = Session::load(&save, &registry).unwrap();
    let mut user = User {
        ui: Ui::new(session, UiOptions { registry: Some(registry), home: None, ..UiOptions::default() }),
        folder,
    };
    assert_eq!(user.press("b").said().last().unwrap(), "new y");
}

#[test]
fn the_last_questions_come_before_the_end_screen_even_for_a_dead_player() {
    let rule = "on_move = function(world, player) world:ask('q', { pick = 'text' }) world:remove(player) world:finish('dead') end";
    let mut user =
        User::of(&hero("@.", "rules: [own]").rule(rule).script("rules/own", &format!("return {{ {ECHO} }}")));
    assert!(user.press("l").scene().ending.is_empty());
    assert_eq!(user.press("Al\n").said(), ["Al nil"]);
    assert_eq!(user.scene().ending[0].to_string(), "The game is over: dead");
}

#[test]
fn a_question_stops_travel_and_real_time_and_a_bump_that_asks_is_free() {
    let ask = "world:ask('q', { options = { 'x' } })";
    let mut user = User::of(
        &hero("@.....", "").rule(&format!("on_turn = function(world) if world.turn == 3 then {ask} end end")),
    );
    assert_eq!(
        user.send(UiEvent::Mouse(Mouse::Click(Pos::new(5, 0)))).wait().press("a").wait().map(),
        "..@..."
    );
    let timed = hero("@.", "")
        .game("tick_rate: 10")
        .rule(&format!("on_turn = function(world) if world.turn == 4 then {ask} end end"));
    assert_eq!(User::of(&timed).wait().turn(), 4);
    let mut user = User::of(
        &hero("@s", "").actor('s', "").rule(&format!("on_bump = function(world) {ask} end, {ECHO}")),
    );
    assert_eq!((user.press("la").said(), user.turn()), (vec!["x nil".into()], 1));
}

#[test]
fn handing_over_answers_by_default_and_the_menu_keeps_its_place_when_asked_again() {
    let again = "return { on_q = function(world, _, value) world:say(value)
        if value ~= 'leave' then world:ask('q', { options = { 'x', 'y', 'leave' }, default = 'leave' }) end end }";
    let mut user = User::of(
        &asking("@", "{ options = { 'x', 'y', 'leave' }, default = 'leave' }").script("rules/game", again),
    );
    user.press("ib\nA").ui.step().unwrap();
    assert_eq!(user.said(), ["y", "y", "leave"]);
}

#[test]
fn a_key_carries_arguments_before_its_prompts() {
    let keys = "keys: { '1': { action: cast, args: [fire, 2] }, '2': { action: cast, args: [ice], prompts: [direction] },
        d: { action: move, args: [1, 0] } }";
    let cast = "return { run = function(world, _, spell, more) world:say(spell .. ' ' .. more) end }";
    let mut user = User::of(&hero("@.", "").game(keys).script("actions/cast", cast));
    assert_eq!(user.press("12kd").said(), ["fire 2", "ice (0, -1)"]);
    assert_eq!(user.map(), ".@");
}
