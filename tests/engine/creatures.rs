//! The bug, the snake and the wolf.

use crate::support::Draft;

fn bug(map: &str) -> Draft {
    Draft::new(map).mark('b', "{ actor: bug }").actor('p', "tags: [player]")
}

fn score(draft: &Draft, option: &str) -> f64 {
    let mut play = draft.start();
    let weighed = play.turns(1).decisions[0].options.iter().find(|weighed| weighed.name.as_str() == option);
    weighed.unwrap().score.flatten().unwrap()
}

#[test]
fn utilities_give_the_published_scores() {
    let table = [
        ("b?. ...", 0.784375, 0.145858),
        ("b.. .?.", 0.7375, 0.14),
        ("b.? ...", 0.55, 0.131716),
        ("b.. ..?", 0.409375, 0.128377),
    ];
    for (map, infatuation, exit) in table {
        assert!((score(&bug(&map.replace('?', "p")), "infatuation") - infatuation).abs() < 1e-6, "{map}");
        assert!((score(&bug(&map.replace('?', "'")), "wander to exit") - exit).abs() < 1e-6, "{map}");
    }
    assert!((score(&bug("b.."), "wander") - 0.07).abs() < 1e-9);
}

#[test]
fn the_snake_is_not_smitten() {
    let mut play = bug("s.p ...").mark('s', "{ actor: snake }").start();
    assert_eq!(play.turns(1).choices(1), ["wander"]);
}

const ROOM: &str = "....... ...s'.. .......";

fn visits_to_the_door(draft: &Draft, turns: u32) -> Vec<u32> {
    let mut play = draft.start();
    let on_door =
        play.turns(turns).decisions.iter().filter(|decision| (decision.pos.x, decision.pos.y) == (4, 1));
    on_door.map(|decision| decision.turn).collect()
}

#[test]
fn without_memory_a_creature_loops_at_a_door() {
    let urges = include_str!("../../scripts/lib/urges.lua").replace("DOOR_MEMORY = 200", "DOOR_MEMORY = 0");
    let brain = include_str!("../../scripts/brains/snake.lua");
    let forgetful = Draft::new(ROOM).script("lib/urges", &urges).thinker('s', "extends: snake", brain);
    // It acts twice in three turns, and every other decision finds it on the door.
    assert_eq!(visits_to_the_door(&forgetful, 60).len(), 20);
}

#[test]
fn with_memory_it_leaves_and_comes_back_once_the_memory_ends() {
    let mut play = Draft::new(&format!("{0} {0} {0} {0} ....s'... {0} {0} {0} {0}", "........."))
        .mark('s', "{ actor: snake }")
        .start();
    play.turns(3000);
    let door = |decision: &&wyrmind::sim::Decision| (decision.pos.x, decision.pos.y) == (5, 4);
    let mut returns = 0;
    for decision in play.decisions.iter().skip(1).filter(|decision| decision.choice() == "wander to exit") {
        let last_visit =
            play.decisions.iter().filter(door).map(|it| it.turn).rfind(|&turn| turn < decision.turn);
        assert!(decision.turn - last_visit.unwrap() >= 200, "it made for the door in turn {}", decision.turn);
        returns += 1;
    }
    assert!(returns > 0, "it never came back");
}

#[test]
fn a_door_is_remembered_even_when_another_utility_wins() {
    let mut play = bug("Bp.").mark('B', "{ tile: door, actor: bug }").start();
    assert_eq!(play.turns(1).choices(1), ["infatuation"]);
    let memories: Vec<_> =
        play.session.game.world().recollections(1).map(|it| (it.fact.to_string(), it.ttl)).collect();
    assert_eq!(memories, [("(0, 0)".to_string(), 199.0)]);
}
