//! Actors that a program controls.

use wyrmind::{Argument, Game};

use super::{picture, start};
use crate::support::{Draft, assert_has};

pub const EASTWARD: &str = "return function() return act.move(pos(1, 0)) end";

fn labels(game: &Game, id: u32) -> Vec<String> {
    game.actions(id).unwrap().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn submit(game: &mut Game, orders: &[(u32, &str)]) {
    let find = |id, label| game.actions(id).unwrap().into_iter().find(|it| it.to_string() == label).unwrap();
    let actions: Vec<_> = orders.iter().map(|&(id, label)| (id, find(id, label))).collect();
    game.submit(actions).unwrap();
}

fn controlling(draft: &Draft, actors: &[u32]) -> Game {
    let mut game = start(draft);
    game.control(actors.iter().copied()).unwrap();
    game.advance().unwrap();
    game
}

pub fn action(parameters: &str, body: &str) -> String {
    format!("return {{ run = function(world, actor{parameters}) {body} end }}")
}

/// The player is asked `go` in every turn, and its answer is a step east or west, or none.
pub fn asked(order: &str) -> Draft {
    let rule = "on_turn = function(world) world:ask('go', { options = { { 'east', value = 1 }, { 'west', value = -1 },
        { 'stay', value = 0 }, { 'fly', disabled = 'no' } }, cancel = false }) end,
        on_go = function(world, player, way) if way ~= 0 then return act.move(pos(way, 0)) end end";
    let draft = Draft::new("..b.. ..@.. ..b..").actor('a', "").thinker('b', "", EASTWARD);
    draft.game(&format!("player: a, order: {order}")).rule(rule)
}

pub fn ids(game: &Game, tag: &str) -> Vec<u32> {
    game.tagged(tag).unwrap().iter().map(|it| it.id).collect()
}

#[test]
fn a_controlled_actor_is_awaited_and_then_handed_back() {
    let draft = Draft::new("#a.. .a..").thinker('a', "", EASTWARD).game("movement: 4");
    let mut game = controlling(&draft, &[1]);
    assert_eq!(
        (game.awaited(), labels(&game, 1).join(", ")),
        (vec![1], "wait, move east, move south".into())
    );
    assert_has(&game.advance().unwrap_err().to_string(), &["waiting for a 1"]);
    assert_has(&game.control([9]).unwrap_err().to_string(), &["no actor", "9"]);

    submit(&mut game, &[(1, "move south")]);
    assert_eq!((game.awaited(), game.thing(1).unwrap().refusal.is_some()), (vec![1], true));
    submit(&mut game, &[(1, "wait")]);
    assert_eq!((game.awaited(), picture(&game)), (vec![], "#a.. ..a.".into()));
    game.control([]).unwrap();
    game.advance().unwrap();
    assert_eq!(picture(&game), "#.a. ...a");
}

#[test]
fn the_players_actions_are_those_of_its_keys_with_each_argument_that_it_senses() {
    let keys = "player: a, movement: 4, keys: { up: [hit, actor], '1': { action: hit, args: [fire] } }";
    let draft = Draft::new("b@#b").actor('a', "sight: 5").actor('b', "").game(keys);
    let game = start(&draft.script("actions/hit", &action(", what", "")));
    let near = ids(&game, "b")[0];
    assert_eq!(
        labels(&game, game.player().unwrap()),
        ["wait", "move west", &format!("hit b {near}"), "hit fire"]
    );
}

#[test]
fn a_brains_actions_are_those_that_it_names_with_arguments_by_type_or_name() {
    let brain = "local lib = require('lib/more') return function(me) -- nothing\n\
        -- act.idle()\nif me.turn < 0 then return act.bite(me) or act.dig(me.pos) or act.pay(3) or lib() end end";
    let draft = Draft::new("ab")
        .thinker('a', "", brain)
        .actor('b', "")
        .script("lib/more", "return function() return act.turn(90) end")
        .script("lib/turn", "return function(world, actor, heading) end")
        .script("actions/turn", "return { run = require('lib/turn') }")
        .script("actions/idle", &action("", ""))
        .script("actions/bite", "local function bite(world, actor, prey) end return { run = bite }")
        .script("actions/dig", "return {\n---@param hole Pos\nrun = function(world, actor, hole) end }")
        .script("actions/pay", &action(", sum: number", ""));
    let game = start(&draft);
    let mut names: Vec<_> = game.actions(1).unwrap().iter().map(|it| (it.name(), it.args().pop())).collect();
    names.dedup_by_key(|it| it.0);
    let expected = [Argument::Thing(2), Argument::Pos(0, 0), Argument::Data(0.into())].map(Some);
    assert_eq!(names[1..], Vec::from_iter(["bite", "dig", "turn"].into_iter().zip(expected)));
    assert_eq!(game.action("pay", &[Argument::Data(3.into())]).unwrap().to_string(), "pay 3");
}

#[test]
fn an_actor_senses_nothing_behind_a_wall() {
    let game = start(&Draft::new("ab#b").actor('a', "sight: 9").actor('b', "stats: { hp: 4 }"));
    let senses = game.senses(1).unwrap();
    assert_eq!((senses.sees.len(), senses.tiles.len()), (1, 3));
    let text = game.describe(1).unwrap();
    assert_has(&text, &["\nab#\n", "b 2 `b` at", "hp 4"]);
    assert!(!text.contains("b 3"));
}

#[test]
fn a_question_is_answered_and_nothing_else_will_do() {
    let player = start(&asked("id")).player().unwrap();
    let mut game = controlling(&asked("id"), &[player]);
    assert_has(&game.question().unwrap(), &["Option 1: west", "fly (not available: no)"]);
    assert_eq!(labels(&game, player), ["answer east", "answer west", "answer stay"]);
    for wrong in [game.action("wait", &[]), game.answer(&Argument::Data("fly".into()))] {
        assert_has(&game.submit([(player, wrong.unwrap())]).unwrap_err().to_string(), &["question `go`"]);
    }
    submit(&mut game, &[(player, "answer west")]);
    assert_eq!(picture(&game), "...b. .a... ...b.");
}

#[test]
fn together_a_default_answers_action_is_done_beside_those_of_the_controlled() {
    let others = ids(&start(&asked("together")), "b");
    let mut game = controlling(&asked("together"), &others);
    submit(&mut game, &[(others[0], "move west"), (others[1], "wait")]);
    assert_eq!(picture(&game), ".b... ...a. ..b..");
}

#[test]
fn together_the_others_act_with_the_players_answer_only_if_it_takes_time() {
    let first = start(&asked("together"));
    let (player, other) = (first.player().unwrap(), ids(&first, "b")[0]);
    let mut game = controlling(&asked("together"), &[player, other]);
    let mut stayed = game.fork();
    submit(&mut stayed, &[(player, "answer stay"), (other, "move west")]);
    assert_eq!((picture(&stayed), stayed.awaited().len(), stayed.question()), (picture(&first), 2, None));
    submit(&mut game, &[(player, "answer west"), (other, "move west")]);
    assert_eq!(picture(&game), ".b... .a... ...b.");
}
