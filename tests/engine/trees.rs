//! Behaviour trees: `true`, the decorators and `ai.parallel`.

use rand::RngExt;
use wyrmind::random::Stream;
use wyrmind::session::Session;
use wyrmind::sim::Tracing;

use crate::minds::{chooses, mind};
use crate::reload::Desk;
use crate::support::assert_has;

const PAIR: &str = "ai.sequence { { 'x', run = wait }, { 'y', run = wait } }";

#[test]
fn a_sequence_goes_on_at_once_after_true() {
    chooses(
        "ai.sequence { { 'a', run = yes }, { 'b', run = wait }, { 'c', run = yes }, { 'd', run = wait } }",
        "b d b d",
    );
    chooses("ai.sequence { { 'a', run = wait }, { 'b', run = yes } }", "a a a");
    chooses("ai.sequence { { 'a', run = yes }, { 'b', run = yes } }", "wait wait");
    chooses("ai.sequence { { 'a', run = from(3) }, { 'b', run = wait } }", "wait wait b");
    chooses("ai.sequence { { 'a', run = ai.sequence { { 'x', run = yes } } }, { 'b', run = wait } }", "b b");
    chooses("yes", "wait");
}

#[test]
fn a_node_that_chooses_succeeds_with_the_option_that_it_chose() {
    for node in [
        "ai.brp { { 'no', run = fail }, { 'ok', run = yes }, { 'never', run = wait } }",
        "ai.utility { { 'ok', score = 2, run = yes }, { 'never', score = 1, run = wait } }",
        "ai.cases { { 'ok', when = yes, run = yes } }",
        "ai.fsm { { 'ok', run = yes } }",
    ] {
        chooses(&format!("ai.sequence {{ {{ 'a', run = {node} }}, {{ 'b', run = wait }} }}"), "b b");
        chooses(
            &format!("(function(node) return function(me) assert(node(me) == true) end end)({node})"),
            "wait",
        );
    }
}

/// A sequence of this step, which is called `a`, and then `z`.
#[track_caller]
fn step(keys: &str, expected: &str) {
    chooses(&format!("ai.sequence {{ {{ 'a', {keys} }}, {{ 'z', run = wait }} }}"), expected);
}

#[test]
fn times_counts_actions_and_the_ends_of_nodes() {
    step("times = 3, run = wait", "a a a z a a a z");
    step("times = 3, run = yes", "z z");
    step(&format!("times = 2, run = {PAIR}"), "a/x a/y a/x a/y z a/x");
    step(&format!("times = 1, run = ai.brp {{ {{ 'b', run = {PAIR} }} }}"), "a/b/x a/b/y z");
    step(
        &format!("times = 1, run = ai.sequence {{ {{ 'b', run = {PAIR} }}, {{ 'c', run = wait }} }}"),
        "a/b/x a/b/y a/c z",
    );
    step("times = 3, run = unless(on(3), wait)", "a a wait a a a z");
    step("times = 3, done = on(3), run = wait", "a a z a a a z");
    step("times = 2, run = function(me) return me.turn == 2 and bump() or wait() end", "a a a a z");
    step(&format!("run = {PAIR}"), "a/x z a/y z");
}

#[test]
fn timeout_goes_on_until_success_and_then_fails() {
    let until = |turn| format!("timeout = 3, run = function(me) return me.turn >= {turn} or wait() end");
    step(&until(3), "a a z");
    step(&until(4), "a a a z");
    step(&until(9), "a a a wait a");
    chooses("ai.brp { { 'a', timeout = 2, run = bump }, { 'b', run = wait } }", "a a b a a b");
    chooses("ai.brp { { 'a', timeout = 2, every = 4, run = wait }, { 'b', run = wait } }", "a a b b b a a b");
    chooses("ai.brp { { 'x', when = on(2), run = wait }, { 'a', timeout = 2, run = wait } }", "a x a a wait");
    let long = "ai.sequence { { 'x', run = wait }, { 'y', run = wait }, { 'w', run = wait } }";
    chooses(&format!("ai.brp {{ {{ 'a', timeout = 2, run = {long} }} }}"), "a/x a/y wait a/x");
}

#[test]
fn retry_keeps_a_sequence_at_a_step_that_fails_or_is_refused() {
    let retried = |keys: &str, expected| {
        chooses(
            &format!("ai.sequence {{ {{ 'a', run = wait }}, {{ 'b', {keys} }}, {{ 'c', run = wait }} }}"),
            expected,
        )
    };
    retried("retry = 2, run = unless(on(2, 3), wait)", "a wait wait b c");
    retried("retry = 1, run = unless(on(2, 3), wait)", "a wait wait a b c");
    retried("retry = 2, run = function(me) return me.turn < 4 and bump() or wait() end", "a b b b c");
    retried("retry = 1, run = bump", "a b b wait a");
    retried("retry = 1, timeout = 2, run = wait", "a b b b b wait a");
}

#[test]
fn restart_forgets_a_place_after_an_interruption() {
    let routine = "ai.routine(function(step) step('x', act.wait()) step('y', act.wait()) end)";
    for node in [PAIR, routine] {
        let brain = |keys| {
            format!("ai.brp {{ {{ 'i', when = on(2), run = wait }}, {{ 'a', {keys} run = {node} }} }}")
        };
        chooses(&brain(""), "a/x i a/y a/x");
        chooses(&brain("restart = true,"), "a/x i a/x a/y");
    }
    chooses(
        &format!("ai.brp {{ {{ 'a', every = 3, run = {routine} }}, {{ 'b', run = wait }} }}"),
        "a/x a/y b b a/x a/y",
    );
}

#[test]
fn a_parallel_runs_every_option_and_does_the_first_action() {
    let parallel = |options: &str, expected| step(&format!("run = ai.parallel {{ {options} }}"), expected);
    parallel(&format!("{{ 'p', run = {PAIR} }}, {{ 'q', run = {PAIR} }}"), "a/p/x a/p/y a/q/x a/q/y z a/p/x");
    parallel(
        &format!("{{ 'p', run = {PAIR} }}, {{ 'safe', run = unless(on(2), yes) }}"),
        "a/p/x wait a/p/x a/p/y z",
    );
    parallel("need = 1, { 'p', run = wait }, { 'bell', run = on(3) }", "a/p a/p z a/p");
    parallel(
        &format!("{{ 'bark', every = 2, run = wait }}, {{ 'p', run = {PAIR} }}"),
        "a/bark a/p/x a/bark a/p/y a/bark z",
    );
    parallel("", "z z");
}

#[test]
fn a_wrong_decorator_or_routine_does_not_load() {
    for (node, complaint) in [
        ("ai.brp { { 'a', times = 0, run = wait } }", "`times`"),
        ("ai.brp { { 'a', restart = 1, run = wait } }", "true or false"),
        ("ai.parallel { need = 2, { 'a', run = wait } }", "`need`"),
        ("ai.routine()", "function(step)"),
        ("ai.routine(yes, { timout = 1 })", "did you mean `timeout`"),
        ("ai.routine(yes):with { 'a', run = wait }", "steps, not options"),
    ] {
        assert_has(&mind(&format!("return {node}")).build().err().unwrap().to_string(), &[complaint]);
    }
}

/// Any node over any others, with leaves that give anything by chance.
fn tree(random: &mut Stream, depth: u32) -> String {
    if depth == 0 {
        return "function() return ({ true, false, wait(), wait(), bump() })[math.random(5)] end".into();
    }
    let keys = [
        "",
        "",
        "",
        "times = 2,",
        "timeout = 3,",
        "retry = 1,",
        "restart = true,",
        "every = 3,",
        "targets = pair,",
    ];
    let mut option = |name| {
        let [a, b] = [(); 2].map(|()| keys[random.random_range(0..keys.len())]);
        let below = random.random_range(0..depth);
        format!("{{ '{name}', {a} {} run = {} }}", if a == b { "" } else { b }, tree(random, below))
    };
    let options = format!("{}, {}", option("a"), option("b"));
    match random.random_range(0..5) {
        0 => format!("ai.brp {{ {options} }}"),
        1 => format!("ai.parallel {{ {options} }}"),
        2 => format!("twice(ai.sequence {{ {options} }})"),
        _ => format!("ai.sequence {{ {options} }}"),
    }
}

#[test]
fn any_tree_plays_the_same_untraced_and_across_saves_and_its_state_stays_small() {
    let helpers = "local function pair(me) return { 1, me.turn % 3 + 2 } end
      local function twice(node) return ai.routine(function(step) step('x', node) step('y', node) end, { timeout = 2 }) end";
    for seed in 0..15 {
        let brain = tree(&mut wyrmind::random::stream(seed, "trees"), 4);
        let draft = mind(&format!("{helpers} return {brain}"));
        let (desk, mut traced, mut saved) = (Desk::new(&draft), draft.start(), draft.start());
        let save = desk.folder.path().join("game.save");
        for turn in 1..=100 {
            saved.session.game.tracing.set(Tracing::Off);
            assert_eq!(saved.turns(1).hash(), traced.turns(1).hash(), "turn {turn} of {brain}");
            if turn % 29 == 0 {
                saved.session.save(&save).unwrap();
                saved.session = Session::load(&save, &desk.registry).unwrap();
            }
        }
        assert!(traced.session.game.world().here(1).unwrap().progress.count() < 200, "{brain}");
    }
}
