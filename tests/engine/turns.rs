//! Energy, the three orders, timers, events, items and levels.

use wyrmind::grid::Pos;
use wyrmind::sim::{Action, Pause};

use crate::support::{Draft, Play, assert_has};

const EAST: &str = "return function() return act.move(pos(1, 0)) end";
const SPEAK: &str = "return function(me) print(me.id) return act.wait() end";

fn turns_of(play: &Play, id: u32) -> Vec<u32> {
    play.decisions_of(id).map(|decision| decision.turn).collect()
}

#[test]
fn a_cost_of_150_gives_two_actions_in_three_turns() {
    let mut play = Draft::new("a..........").thinker('a', "costs: { move: 150 }", EAST).start();
    assert_eq!(turns_of(play.turns(9), 1), [1, 3, 4, 6, 7, 9]);
}

#[test]
fn energy_that_a_rule_spends_delays_the_next_action() {
    let mud = "on_move = function(world, mover) if mover.pos.x == 2 then world:spend(mover, 200) end end";
    let mut play = Draft::new("a.....").thinker('a', "", EAST).rule(mud).start();
    assert_eq!(turns_of(play.turns(6), 1), [1, 2, 5, 6]);
}

#[test]
fn no_amount_of_spending_overflows_an_actors_energy() {
    let greedy = "on_move = function(world, mover) for _ = 1, 5000 do world:spend(mover, 1e6) end end";
    let mut play = Draft::new("a.....").thinker('a', "", EAST).rule(greedy).start();
    assert_eq!(turns_of(play.turns(3), 1), [1]);
}

#[test]
fn a_rule_reads_what_was_last_recorded() {
    let count = "on_turn = function(world)
        world:record('births', (world:metric('births') or 0) + 2)
        print(world:metric('births'), world:metric('deaths'))
    end";
    assert_eq!(Draft::new(".").rule(count).start().turns(2).log(), ["2 nil", "4 nil"]);
}

#[test]
fn the_fast_act_again_only_after_everyone_has_had_a_go() {
    let draft = Draft::new("abc").thinker('a', "speed: 200", SPEAK).thinker('b', "", SPEAK).thinker(
        'c',
        "speed: 50",
        SPEAK,
    );
    assert_eq!(draft.start().turns(2).log().concat(), "1211231");
}

#[test]
fn a_refusal_or_an_error_costs_a_wait() {
    for brain in [EAST, "return function() end", "return function() error('no') end"] {
        let mut play = Draft::new("a#").thinker('a', "costs: { wait: 200, move: 10 }", brain).start();
        play.errors_in(5);
        assert_eq!(turns_of(&play, 1), [1, 3, 5], "{brain}");
    }
}

#[test]
fn one_spawned_in_a_turn_first_acts_in_the_next() {
    let rule = "on_turn = function(world) if world.turn == 2 then world:spawn('a', pos(1, 0)) end end";
    assert_eq!(turns_of(Draft::new("a.").thinker('a', "", SPEAK).rule(rule).start().turns(3), 2), [3]);
}

#[test]
fn a_turn_goes_timers_then_on_turn_then_actors_then_on_turn_end() {
    let rule = "on_start = function(world) print('start', world.turn) world:after(1, nil, 'ring', 'first') world:after(1, nil, 'ring', 'second') end,
        on_ring = function(_, _, which) print(which) end, on_turn = function() print('game') end, on_turn_end = function() print('end') end";
    let draft = Draft::new("a").thinker('a', "rules: [own]", SPEAK).rule(rule);
    let draft = draft.script("rules/own", "return { on_turn = function(_, self) print('own', self.id) end }");
    assert_eq!(draft.start().turns(1).log(), ["start 0", "first", "second", "game", "own 1", "1", "end"]);
}

#[test]
fn shuffled_reshuffles_each_round() {
    let mut play = Draft::new("aaaaa").thinker('a', "", SPEAK).game("order: shuffled").start();
    let rounds: Vec<String> = play.turns(6).log().chunks(5).map(|round| round.concat()).collect();
    assert!(rounds.iter().all(|round| "12345".chars().all(|id| round.contains(id))), "{rounds:?}");
    assert!(rounds.iter().collect::<std::collections::BTreeSet<_>>().len() > 3, "{rounds:?}");
}

#[test]
fn together_all_decide_against_the_same_state_and_team_memory() {
    let brain = "return function(me) print(me:nearest().pos, #me.shared:recall('said'))
        me.shared:remember('said', me) return act.move(pos(1, 0)) end";
    let mut play = Draft::new("a.a...").thinker('a', "team: t", brain).game("order: together").start();
    assert_eq!(play.turns(2).log(), ["(2, 0) 0", "(0, 0) 0", "(3, 0) 2", "(1, 0) 2"]);
}

#[test]
fn a_diagonal_step_never_cuts_a_corner() {
    let brain = "return function(me) print(me.refusal) return act.move(pos(1, 1)) end";
    assert_eq!(
        Draft::new("a# ..").thinker('a', "", brain).start().turns(2).log(),
        ["nil", "a corner is in the way"]
    );
    assert_eq!(Draft::new("a. ..").thinker('a', "", brain).start().turns(1).pos(1), (1, 1));
    assert_eq!(
        Draft::new("a. ..").thinker('a', "", brain).game("movement: 4").start().turns(1).pos(1),
        (0, 0)
    );
}

#[test]
fn a_human_pays_for_a_refusal_only_if_it_changed_something() {
    let clumsy = "return { run = function(world) world.vars.noise = true return false, 'oops' end }";
    let mut play = Draft::new("@#").game("player: player").script("actions/fumble", clumsy).start();
    play.session.set_human_control(true).unwrap();
    assert_eq!(play.session.advance().unwrap(), Pause::ForInput);
    assert_eq!(play.session.submit(Action::step(Pos::new(1, 0))).unwrap(), Pause::ForInput);
    let fumble = Action { name: wyrmind::defs::Name::new("demo:fumble"), args: Default::default() };
    assert_eq!(play.session.submit(fumble).unwrap(), Pause::BetweenTurns);
    assert_eq!(play.log(), ["the wall is in the way", "oops"]);
}

#[test]
fn a_move_tells_the_mover_then_the_tile_then_each_thing_there() {
    let rule = "on_move = function(_, who, from) print('move', who.id, from) end,
        on_enter = function(_, what, who) print('enter', what, who.id) end";
    let mut play = Draft::new("ag").thinker('a', "", EAST).actor('g', "blocks: false").rule(rule).start();
    assert_eq!(play.turns(1).log(), ["move 1 (0, 0)", "enter (1, 0) 1", "enter g 2 1"]);
}

#[test]
fn a_bump_does_another_action_once_and_at_its_own_cost() {
    let draft = Draft::new("a#")
        .thinker('a', "", EAST)
        .script("actions/knock", "return { cost = 200, run = function() print('knock') end }");
    let mut play = draft.clone().rule("on_bump = function() return act.knock() end").start();
    assert_eq!(turns_of(play.turns(4), 1), [1, 3]);
    assert_eq!(play.log(), ["knock", "knock"]);
    let mut play = draft.rule("on_bump = function() return act.move(pos(1, 0)) end").start();
    assert!(play.turns(1).decisions[0].refusal.is_some());
}

#[test]
fn events_that_nest_32_deep_are_an_error_with_a_line() {
    let rule = "on_turn = function(world) world:emit(nil, 'echo') end,\n on_echo = function(world) print('.') world:emit(nil, 'echo') end";
    let mut play = Draft::new(".").rule(rule).start();
    assert_has(&play.errors_in(1), &["rules/game.lua:2", "32 deep"]);
    assert_eq!(play.log().len(), 32);
}

#[test]
fn a_removed_thing_is_told_once_drops_its_items_and_leaves_a_safe_handle() {
    let rule = "on_start = function(world) world.vars.a = world:all('a')[1] world:give(world.vars.a, world:spawn('key', pos(1, 0))) end,
        on_remove = function(world, it) print('gone') world:remove(it) end,
        on_turn = function(world) local a = world.vars.a print(a.exists, world:at(pos(0, 0), 'key')[1]) world:remove(a) print(a.name) end";
    let mut play =
        Draft::new("a.").actor('a', "").rule(rule).file("content/key.yaml", "items: { key: {} }").start();
    assert_eq!(play.turns(2).log(), ["true nil", "gone", "a", "false key 2", "something"]);
}

#[test]
fn go_to_takes_the_player_and_its_items_and_freezes_the_rest() {
    let rule = "on_start = function(world)
            local me, a = world.player, world:all('a')[1]
            world:give(me, world:spawn('key', me.pos))
            me:remember('m', 'word', 10) me:remember('m', pos(1, 1)) a:remember('m', 'x', 5)
            world:after(3, a, 'ring')
        end,
        on_ring = function(world) print('ring', world.turn) end,
        on_turn_end = function(world)
            local me = world.player
            if world.turn == 1 then world:go_to('cellar#2', 'stairs') end
            if world.turn == 2 then print(world.level, me.pos, #me:items(), me:recall('m'), world:count('a')) end
            if world.turn == 6 then world:go_to('yard') end
            if world.turn == 7 then print(me.pos, me:ttl('m', 'word'), world:all('a')[1]:ttl('m', 'x')) end
        end";
    let cellar = "items: { key: {} }\nlevels: { cellar: { legend: { '>': stairs }, map: '...>' } }";
    let draft = Draft::new("a.@")
        .actor('a', "")
        .actor('p', "")
        .game("player: p")
        .rule(rule)
        .file("content/cellar.yaml", cellar);
    assert_eq!(draft.start().turns(9).log(), ["demo:cellar#2 (3, 0) 1 {word} 0", "(2, 0) 3 3", "ring 8"]);
}

#[test]
fn a_level_is_the_same_whatever_happened_on_the_one_before() {
    let arrive = |turn: u32| {
        let rule = format!(
            "on_turn = function(world) math.random() if world.turn == {turn} then world:go_to('cave') end end"
        );
        Draft::new("@.").actor('p', "").game("player: p").rule(&rule).start().turns(turn).map()
    };
    assert_eq!(arrive(1), arrive(20));
    assert!(arrive(1).len() > 1000);
}
