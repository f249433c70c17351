//! Patterns, competences and drives together: interruption, failure, tries and rests.

use crate::minds::{chooses, mind, story};
use crate::support::Draft;

fn pattern(second: &str) -> String {
    format!("ai.sequence {{ {{ 'a', run = wait }}, {{ 'b', run = {second} }}, {{ 'c', run = wait }} }}")
}

#[test]
fn an_interrupted_pattern_resumes_at_its_next_step() {
    let job = pattern("wait");
    chooses(
        &format!("ai.drives {{ {{ 'alarm', when = on(3, 4), run = wait }}, {{ 'job', run = {job} }} }}"),
        "job/a job/b alarm alarm job/c job/a",
    );
}

#[test]
fn a_failed_pattern_restarts() {
    let drives = |job| format!("ai.drives {{ {{ 'job', run = {job} }}, {{ 'idle', run = wait }} }}");
    chooses(&drives(pattern("unless(on(2), wait)")), "job/a idle job/a job/b job/c");
    chooses(&drives(pattern("bump")), "job/a job/b job/a job/b");
}

#[test]
fn a_refusal_restarts_only_the_patterns_that_gave_the_action() {
    let job = pattern("wait");
    chooses(
        &format!("ai.drives {{ {{ 'alarm', when = on(2), run = bump }}, {{ 'job', run = {job} }} }}"),
        "job/a alarm job/b",
    );
    chooses(&pattern("ai.sequence { { 'x', run = bump }, { 'y', run = wait } }"), "a b/x a b/x");
}

#[test]
fn a_pattern_whose_goal_was_reached_starts_afresh() {
    chooses("ai.sequence { goal = on(2), { 'a', run = wait }, { 'b', run = wait } }", "a wait a b");
}

#[test]
fn drives_and_actors_that_share_a_pattern_keep_separate_places() {
    let script = format!(
        "local job = {} return ai.drives {{ {{ 'x', when = on(3, 5), run = job }}, {{ 'y', run = job }} }}",
        pattern("wait")
    );
    assert_eq!(story(&mut mind(&script).start(), 6), "y/a y/b x/a y/c x/b y/a");

    let script = format!("local function wait() return act.wait() end return {}", pattern("wait"));
    let mut play = Draft::new("aa").thinker('a', "", &script).start();
    assert_eq!([play.turns(3).choices(1), play.choices(2)], [["a", "b", "c"]; 2]);
}

#[test]
fn a_finished_or_stuck_competence_does_not_starve_lower_drives() {
    for (competence, expected) in [
        ("goal = from(2), { 'a', run = wait }", "top/a low low"),
        ("{ 'a', when = on(1), run = wait }", "top/a low low"),
        ("{ 'a', run = fail }", "low low"),
        ("{ 'a', tries = 2, run = bump }", "top/a top/a low top/a top/a low"),
    ] {
        chooses(
            &format!("ai.drives {{ {{ 'top', run = ai.brp {{ {competence} }} }}, {{ 'low', run = wait }} }}"),
            expected,
        );
    }
}

#[test]
fn a_parent_is_tested_again_in_the_middle_of_its_child() {
    let job = pattern("wait");
    chooses(&format!("ai.drives {{ {{ 'job', when = on(1, 3), run = {job} }} }}"), "job/a wait job/b");
}

#[test]
fn tries_run_out_until_the_node_gives_nil_or_is_left() {
    let plan = |rest| format!("ai.brp {{ {{ 'a', tries = 2, run = wait }}, {rest} }}");
    chooses(&plan("{ 'b', run = wait }"), "a a b b b");
    chooses(&plan("{ 'b', tries = 1, run = wait }"), "a a b wait a a b");
    chooses(
        &format!(
            "ai.drives {{ {{ 'x', when = on(4), run = wait }}, {{ 'y', run = {} }} }}",
            plan("{ 'b', run = wait }")
        ),
        "y/a y/a y/b x y/a y/a y/b",
    );
}

#[test]
fn tries_count_only_decisions_running() {
    chooses(
        "ai.brp { { 'x', when = on(2), run = wait }, { 'a', tries = 2, run = wait }, { 'b', run = wait } }",
        "a x a a b",
    );
}

#[test]
fn a_step_that_runs_out_of_tries_fails_its_pattern() {
    chooses(
        "ai.sequence { { 'a', run = wait }, { 'b', tries = 2, done = on(0), run = wait } }",
        "a b b wait a b",
    );
}

#[test]
fn a_rest_starts_when_an_option_acts() {
    chooses("ai.drives { { 'a', every = 3, run = wait }, { 'b', run = wait } }", "a b b a b b a");
    chooses("ai.drives { { 'a', every = 3, run = unless(on(1), wait) }, { 'b', run = wait } }", "b a b b a");
    chooses(
        "ai.utility { { 'a', score = 2, every = 2, run = wait }, { 'b', score = 1, run = wait } }",
        "a b a",
    );
    chooses("ai.sequence { { 'a', run = wait }, { 'b', every = 4, run = wait } }", "a b a wait wait b");
}

#[test]
fn a_rest_is_in_turns_and_not_in_decisions() {
    let brain = "local function wait() return act.wait() end
        return ai.drives { { 'a', every = 2, run = wait }, { 'b', run = wait } }";
    assert_eq!(story(&mut Draft::new("a").thinker('a', "speed: 200", brain).start(), 3), "a b b b a b");
}
