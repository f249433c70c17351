//! Games as environments for learning.

use wyrmind::Engine;
use wyrmind::env::{Env, EnvOptions, Observations, VectorEnv};
use wyrmind::random::mix;

use super::control::{EASTWARD, action, asked};
use super::{picture, start};
use crate::support::{Draft, assert_has};

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(ToString::to_string).collect()
}

fn single() -> EnvOptions {
    EnvOptions { is_single: true, ..Default::default() }
}

fn started(draft: &Draft, options: EnvOptions) -> Env {
    let mut env = Env::new(start(draft), &options).unwrap();
    env.reset(1).unwrap();
    env
}

#[track_caller]
fn step(env: &mut Env, names: &[&str]) {
    let number = |name| env.spaces().actions.iter().position(|it| it == name).expect(name);
    env.step(&Vec::from_iter(names.iter().copied().map(number))).unwrap();
}

fn observe(env: &Env, place: usize) -> Observations {
    let mut seen = Observations::default();
    env.observe(place, &mut seen);
    seen
}

fn legal(env: &Env, place: usize) -> Vec<&str> {
    let names = env.spaces().actions.iter().zip(observe(env, place).action_mask);
    names.filter(|(_, mask)| *mask == 1).map(|(name, _)| &**name).collect()
}

fn names(env: &Env) -> String {
    let mark = |it: &wyrmind::env::Agent| format!("{}{}", it.name, if it.is_done() { "!" } else { "" });
    Vec::from_iter(env.agents().iter().map(mark)).join(" ")
}

#[test]
fn an_observation_holds_only_what_is_sensed() {
    let world = |hidden: &str| {
        let rule = format!(
            "on_start = function(world) world:set_amount('scent', pos(1, 0), 2) world:set_amount('scent', pos(3, 0), {}) end",
            u8::from(hidden == "b")
        );
        let draft = Draft::new(&format!("@b#{hidden}")).actor('a', "sight: 3, team: red, stats: { hp: 7 }");
        let draft = draft.actor('b', "team: blue, stats: { hp: 4 }").game("player: a").rule(&rule);
        started(
            &draft,
            EnvOptions {
                observe: Some(words(&["grid", "me", "things", "fields", "action_mask"])),
                ..single()
            },
        )
    };
    let env = world("b");
    let (seen, spaces) = (observe(&env, 0), env.spaces());
    assert_eq!(seen, observe(&world("~"), 0));
    let middle = |layer: usize, names: &[String]| {
        Vec::from_iter(seen.grid[layer * 49 + 24..][..4].iter().map(|&it| &*names[it as usize])).join(",")
    };
    assert_eq!(middle(0, &spaces.tiles), "base:floor,base:floor,base:wall,");
    assert_eq!([middle(1, &spaces.kinds), middle(3, &spaces.relations)], ["demo:a,demo:b,,", "self,enemy,,"]);
    assert_eq!(spaces.columns, ["kind", "x", "y", "facing_x", "facing_y", "relation", "hp"]);
    assert_eq!((seen.me[6], &seen.things[1..8]), (7.0, &[1.0, 0.0, 0.0, -1.0, 4.0, 4.0, 0.0][..]));
    assert_eq!(seen.fields[24..28], [0.0, 2.0, 0.0, 0.0]);
}

#[test]
fn a_refused_or_masked_action_costs_a_turn_and_a_free_one_does_not() {
    let draft = Draft::new("#@b").actor('a', "").actor('b', "").game("player: a, keys: { x: look }");
    let mut env =
        started(&draft.script("actions/look", "return { cost = 0, run = function() end }"), single());
    assert_eq!(legal(&env, 0), ["wait", "move east", "look"]);
    let turns = ["look", "move west", "move east"].map(|name| {
        step(&mut env, &[name]);
        (env.game().turn(), env.agents()[0].refusal.is_some())
    });
    assert_eq!(turns, [(1, false), (2, false), (3, true)]);
}

#[test]
fn an_action_with_two_picks_takes_two_steps_and_can_be_cancelled() {
    let hop = action(", way, at", "world:record('sum', way.x * 10 + at.x)");
    let draft = Draft::new(".@.")
        .actor('a', "sight: 1")
        .game("player: a, movement: 4, keys: { x: [hop, direction, cell] }");
    let mut env = started(
        &draft.script("actions/hop", &hop),
        EnvOptions { reward: vec![("sum".into(), 2.0)], ..single() },
    );
    step(&mut env, &["hop west"]);
    assert_eq!(
        legal(&env, 0),
        ["wait", "cancel", "answer cell -1,+0", "answer cell +0,+0", "answer cell +1,+0"]
    );
    for name in ["cancel", "hop east", "answer cell +1,+0"] {
        assert_eq!(env.game().turn(), 1);
        step(&mut env, &[name]);
    }
    assert_eq!((env.game().turn(), env.agents()[0].reward), (2, 24.0));
}

#[test]
fn questions_are_answered_alone_or_beside_other_agents() {
    let mut env = started(&asked("id"), single());
    assert_eq!(
        (legal(&env, 0), observe(&env, 0).question),
        (vec!["wait", "answer 0", "answer 1", "answer 2"], vec![2, 1])
    );
    assert_eq!(env.choices(0)[0], (0, "answer east".into()));
    step(&mut env, &["answer 1"]);
    assert_eq!(picture(env.game()).split(' ').nth(1), Some(".a..."));

    let mut env = started(&asked("together"), EnvOptions::default());
    let orders = |env: &Env, own| {
        Vec::from_iter(env.agents().iter().map(|it| if &*it.name == "a_0" { own } else { "move west" }))
    };
    let stay = orders(&env, "answer 2");
    step(&mut env, &stay);
    assert_eq!(env.agents().iter().filter(|it| it.has_acted).count(), 1);
    let wait = orders(&env, "wait");
    step(&mut env, &wait);
    let east = orders(&env, "answer 0");
    step(&mut env, &east);
    assert_eq!(picture(env.game()), "b.... ...a. b....");
}

#[test]
fn agents_are_born_and_die() {
    let brain = "return function(me) return me.turn > 9 and act.split() or act.die() end";
    let draft = Draft::new("a...")
        .thinker('a', "", brain)
        .script("actions/split", &action("", "world:spawn('a', actor.pos + pos(1, 0))"))
        .script("actions/die", &action("", "world:remove(actor)"));
    let mut env = started(&draft, EnvOptions::default());
    step(&mut env, &["split"]);
    assert_eq!(names(&env), "a_0 a_1");
    step(&mut env, &["die", "split"]);
    assert_eq!((names(&env), env.agents()[0].reward), ("a_0! a_1 a_2".into(), -1.0));
    step(&mut env, &["die", "die"]);
    assert_eq!((names(&env), env.is_finished()), ("a_1! a_2!".into(), true));
    assert_has(&env.step(&[]).unwrap_err().to_string(), &["reset"]);

    let mut env = started(&draft, EnvOptions { births: false, ..Default::default() });
    step(&mut env, &["split"]);
    step(&mut env, &["wait"]);
    assert_eq!((names(&env), picture(env.game())), ("a_0".into(), "a...".into()));
}

#[test]
fn an_agent_that_is_left_on_another_level_senses_nothing_until_it_runs_again() {
    let draft =
        Draft::new("@b..").actor('a', "").thinker('b', "", EASTWARD).game("player: a, keys: { x: down }");
    let down = action("", "world:go_to(world.turn == 1 and 'cellar' or 'yard')");
    let draft = draft
        .script("actions/down", &down)
        .file("content/more.yaml", "levels: { cellar: { map: '@b', legend: { b: { actor: b } } } }");
    let mut env = started(&draft, EnvOptions::default());
    let orders = |env: &Env| {
        Vec::from_iter(env.agents().iter().map(|it| if &*it.name == "a_0" { "down" } else { "wait" }))
    };
    let left = env.agents().iter().position(|it| &*it.name == "b_0").unwrap();
    let senses = [(); 2].map(|()| {
        let orders = orders(&env);
        step(&mut env, &orders);
        (env.agents().len(), observe(&env, left).grid.iter().any(|&it| it != 0))
    });
    assert_eq!(senses, [(3, false), (3, true)]);
}

#[test]
fn outcomes_and_stats_are_rewarded_by_side() {
    let draft = Draft::new("a.b")
        .actor('a', "team: red, stats: { gold: 1 }")
        .actor('b', "team: blue")
        .game("sides: { red: { actions: [win] }, blue: { actions: [move] } }")
        .script("actions/win", &action("", "actor.gold = 6 world:finish('red')"));
    let reward = vec![("outcome".into(), 1.0), ("me.gold".into(), 0.5)];
    let mut env = started(&draft, EnvOptions { reward, ..Default::default() });
    assert_eq!((legal(&env, 0), legal(&env, 1)), (vec!["wait", "win"], vec!["wait", "move west"]));
    step(&mut env, &["win", "wait"]);
    assert_eq!(
        Vec::from_iter(env.agents().iter().map(|it| (it.reward, it.is_terminated))),
        [(3.5, true), (-1.0, true)]
    );
    let wrong = EnvOptions { reward: vec![("gold".into(), 1.0)], ..Default::default() };
    assert_has(&Env::new(start(&draft), &wrong).err().unwrap().to_string(), &["`me.gold`"]);
}

#[test]
fn a_mistake_fails_the_step_unless_an_inferred_argument_led_to_it() {
    let draft = Draft::new("ab").thinker(
        'a',
        "",
        "return function(me) if me.turn < 0 then return act.hit(me) end end",
    );
    let draft = draft.actor('b', "").script("actions/hit", &action(", other", "error('oops')"));
    let mut env = started(&draft, single());
    (0..2).for_each(|_| step(&mut env, &["hit thing 0"]));
    assert_eq!(env.take_warnings().len(), 1);
    let mut env = started(&draft, EnvOptions { actions: Some(words(&["hit actor"])), ..single() });
    assert_has(&env.step(&[1]).unwrap_err().to_string(), &["hit.lua:1", "oops"]);
}

#[test]
fn every_bundled_game_is_played_at_random_and_observing_changes_nothing() {
    for id in Engine::default().games().unwrap() {
        let game = Engine::default().start(&id, 1, &[]).unwrap();
        let mut env = Env::new(game, &EnvOptions { max_steps: 4, ..Default::default() }).unwrap();
        env.reset(2).unwrap();
        let mut blind = env.fork();
        while !env.is_finished() {
            let live = (0..env.agents().len()).filter(|&place| !env.agents()[place].is_done());
            let pick = |place: usize| {
                let mask = observe(&env, place).action_mask;
                let legal = Vec::from_iter((0..mask.len()).filter(|&number| mask[number] == 1));
                legal[mix(env.game().turn().into(), place as u64) as usize % legal.len()]
            };
            let actions: Vec<usize> = live.map(pick).collect();
            [&mut env, &mut blind].into_iter().for_each(|env| env.step(&actions).unwrap());
        }
        assert_eq!(env.game().hash(), blind.game().hash(), "{id}");
    }
}

#[test]
fn a_vector_plays_as_its_games_would_alone_on_any_number_of_threads() {
    let options = EnvOptions { max_steps: 3, ..single() };
    let start = || Engine::default().start("tanks", 1, &[]);
    let play = |threads| {
        let mut vector = VectorEnv::new(start, &options, 3, Some(threads)).unwrap();
        vector.reset(&[5, 6, 7]).unwrap();
        [(); 5].map(|()| {
            let batches = vector.step(&[1, 2, 3]).unwrap();
            let truncated = Vec::from_iter(batches.iter().flat_map(|it| it.truncated.clone()));
            (truncated[2], vector.visit(2, |env| env.game().hash()).unwrap())
        })
    };
    let steps = play(1);
    assert_eq!((steps, steps.map(|it| it.0)), (play(2), [false, false, true, false, false]));
    let mut env = Env::new(start().unwrap(), &options).unwrap();
    env.reset(7).unwrap();
    env.step(&[3]).unwrap();
    assert_eq!(env.game().hash(), steps[0].1);
}
