//! Each kind of node, and what they have in common.

use std::collections::BTreeSet;

use wyrmind::session::Session;
use wyrmind::sim::{Tracing, Verdict};

use crate::support::{Draft, Play, assert_has};

/// All on the first line, so that a brain's own lines keep their numbers.
pub const HELPERS: &str = "local function wait() return act.wait() end \
    local function fail() end \
    local function yes() return true end \
    local function bump() return act.move(pos(0, -1)) end \
    local function on(...) local turns = { ... } return function(me) return table.find(turns, me.turn) ~= nil end end \
    local function unless(test, run) return function(me) return not test(me) and run(me) or nil end end \
    local function from(turn) return function(me) return me.turn >= turn end end ";

/// One actor, alone in a cell. `on(2, 3)` holds in those turns, `from(2)` from then on, and `bump` is refused.
pub fn mind(script: &str) -> Draft {
    Draft::new("a").thinker('a', "", &format!("{HELPERS}{script}"))
}

/// The first actor's choices so far. A decision in which no option acted is `wait`.
pub fn story(play: &mut Play, turns: u32) -> String {
    play.turns(turns).choices(1).join(" ")
}

#[track_caller]
pub fn chooses(brain: &str, expected: &str) {
    let turns = expected.split(' ').count() as u32;
    assert_eq!(story(&mut mind(&format!("return {brain}")).start(), turns), expected, "{brain}");
}

pub fn reload(play: &mut Play, draft: &Draft) {
    let loaded = draft.build().unwrap();
    play.session = Session::around(loaded.clone(), loaded.adopt(&play.session.game).unwrap());
}

#[test]
fn utility_takes_the_best_score_that_is_on_offer() {
    chooses(
        "ai.utility {
          { 'low', score = -5, run = wait },
          { 'nil', score = function(me) if me.turn == 2 then return 0 end end, run = wait },
          { 'false', score = function(me) return me.turn == 3 and math.huge end, run = wait },
          { 'guarded', when = on(4), score = 1, run = wait } }",
        "low nil false guarded low",
    );
}

#[test]
fn utility_falls_back_in_order_of_score() {
    chooses(
        "ai.utility {
          { 'c', score = 1, run = unless(from(4), wait) },
          { 'a', score = 3, run = unless(from(2), wait) },
          { 'd', score = 0, run = unless(from(5), wait) },
          { 'b', score = 2, run = unless(from(3), wait) } }",
        "a b c d wait",
    );
}

#[test]
fn only_scores_within_the_tie_of_the_best_are_drawn() {
    let winners = |keys: &str| {
        let options = "{ 'a', score = 0.5, run = wait }, { 'b', score = 0.4995, run = wait },
            { 'c', score = 0.4988, run = wait }";
        let mut play = mind(&format!("return ai.utility {{ {keys} {options} }}")).start();
        Vec::from_iter(BTreeSet::from_iter(play.turns(60).choices(1))).concat()
    };
    assert_eq!(winners(""), "ab");
    assert_eq!(winners("tie = 0,"), "a");
    assert_eq!(winners("tie = 0.01,"), "abc");
    assert_eq!(winners("{ 'best', score = 9, run = fail },"), "ab");
}

#[test]
fn ties_are_drawn_from_the_actors_own_stream() {
    let brain = format!(
        "{HELPERS} return ai.utility {{ {{ 'a', score = 1, run = wait }}, {{ 'b', score = 1, run = wait }} }}"
    );
    let draws = |map, seed, id| Draft::new(map).thinker('a', "", &brain).seeded(seed).turns(40).choices(id);
    assert_eq!(draws("a", 1, 1), draws("aaa", 1, 1));
    assert_ne!(draws("aa", 1, 1), draws("aa", 1, 2));
    assert_ne!(draws("a", 1, 1), draws("a", 2, 1));
}

/// Two jobs whose scores swap between 0.50 and 0.51. One is done after five turns running.
fn dither(stickiness: f64, danger: u32) -> String {
    let brain = format!(
        "local function job(name, parity) return {{ name,
          score = function(me) return not me:remembers('done', name) and (me.turn % 2 == parity and 0.51 or 0.50) end,
          run = function(me)
            local work = me:remembers('last', name) and me:recall('work')[1] + 1 or 1
            me:forget('last') me:remember('last', name) me:remember('work', work)
            if work == 5 then me:remember('done', name) end
            return act.wait()
          end }} end
        return ai.utility {{ stickiness = {stickiness}, job('dig', 1), job('eat', 0),
          {{ 'run', when = on({danger}), score = 0.95, run = wait }} }}"
    );
    story(&mut mind(&brain).start(), 7)
}

#[test]
fn stickiness_lets_a_job_finish_but_not_at_the_cost_of_danger() {
    assert_eq!(dither(0.0, 0), "dig eat dig eat dig eat dig");
    assert_eq!(dither(0.1, 0), "dig dig dig dig dig eat eat");
    assert_eq!(dither(0.1, 3), "dig dig run eat eat eat eat");
}

#[test]
fn stickiness_goes_to_the_last_winner_for_its_target_alone() {
    let mut play = mind(
        "return ai.utility { stickiness = 0.25, { 'go', targets = function() return { 0, 1 } end,
          score = function(me, n) return me.turn % 2 == n and 0.625 or 0.5 end, run = wait } }",
    )
    .start();
    let scores = play.turns(2).decisions[1].options.iter().map(|option| option.score.flatten().unwrap());
    assert_eq!(Vec::from_iter(scores), [0.625, 0.75]);
}

#[test]
fn a_plan_starts_from_the_top_each_time() {
    for node in ["brp", "drives"] {
        let options =
            "{ 'a', when = on(3), run = wait }, { 'b', when = on(2, 3, 4, 5), run = unless(on(5), wait) },
            { 'c', run = unless(on(6), wait) }";
        chooses(&format!("ai.{node} {{ {options} }}"), "c b a b c wait");
    }
}

#[test]
fn every_kind_gives_nil_while_its_goal_holds_or_if_it_is_empty() {
    for (node, keys) in
        [("utility", "score = 1,"), ("brp", ""), ("sequence", ""), ("fsm", ""), ("cases", "when = from(1),")]
    {
        let under =
            |inner: String| format!("ai.brp {{ {{ 'n', run = {inner} }}, {{ 'else', run = wait }} }}");
        chooses(
            &under(format!("ai.{node} {{ goal = on(2), {{ 'a', {keys} run = wait }} }}")),
            "n/a else n/a",
        );
        chooses(&under(format!("ai.{node} {{ {{ 'a', {keys} run = fail }} }}")), "else");
        chooses(&under(format!("ai.{node} {{}}")), "else");
    }
}

#[test]
fn a_sequence_takes_a_step_per_decision_or_stays_until_it_is_done() {
    chooses("ai.sequence { { 'a', run = wait }, { 'b', run = wait } }", "a b a b");
    chooses(
        "ai.sequence { { 'a', run = wait }, { 'b', run = wait, done = from(5) }, { 'c', run = wait } }",
        "a b b b c a c",
    );
    chooses("ai.sequence { { 'a', run = wait }, { 'b', run = wait, done = on(4) } }", "a b b a b");
    chooses(
        "ai.sequence { { 'a', run = wait, done = from(2) }, { 'b', run = wait, done = from(3) } }",
        "a b wait",
    );
}

#[test]
fn a_machine_follows_one_transition_and_then_runs_that_state() {
    chooses(
        "ai.fsm {
          { 'a', run = wait, to = { { 'c', when = on(7) }, { 'b', when = from(2) } } },
          { 'b', run = wait, to = { { 'c', when = from(1) } } },
          { 'c', run = unless(on(4), wait), to = { { 'a', when = on(6) } } } }",
        "a b c wait c a c",
    );
    chooses("ai.fsm { { 'a', run = wait, to = { { 'b' } } }, { 'b', run = wait } }", "b b");
}

#[test]
fn a_transition_stands_when_the_new_state_fails() {
    let mut play = mind(
        "return ai.fsm { { 'a', run = wait, to = { { 'b', when = on(2) } } },
          { 'b', run = function(me) assert(me.turn > 2, 'oops') return act.wait() end } }",
    )
    .start();
    assert_has(&play.errors_in(3), &["a.lua:2", "oops"]);
    assert_eq!(play.choices(1), ["a", "wait", "b"]);
}

#[test]
fn two_cases_at_once_are_an_error() {
    let mut play = mind(
        "\nreturn ai.cases {
          { 'a', when = on(1, 4), run = wait },
          { 'b', when = on(2, 4), run = wait } }",
    )
    .start();
    assert_eq!(story(&mut play, 3), "a b wait");
    assert_has(&play.errors_in(1), &["a.lua:4", "`a` and `b` are both true"]);
}

#[test]
fn targets_reach_every_function_and_nested_node() {
    let each = "targets = function() return { 1, 2, 3 } end, run = say";
    let is_two = "function(me, n) return n == 2 end";
    for brain in [
        format!("ai.utility {{ {{ 'x', {each}, score = function(me, n) return -math.abs(n - 2) end }} }}"),
        format!("ai.brp {{ {{ 'x', {each}, when = {is_two} }} }}"),
        format!("ai.cases {{ {{ 'x', {each}, when = {is_two} }} }}"),
        format!("ai.sequence {{ {{ 'x', {each}, done = function(me, n) return n == 1 end }} }}"),
        format!("ai.brp {{ {{ 'x', {each}, run = ai.brp {{ {{ 'y', when = {is_two}, run = say }} }} }} }}"),
        format!("ai.fsm {{ {{ 'x', {each}, run = function(me, n) return n > 1 and say(me, n) end }} }}"),
    ] {
        let script = format!("local function say(me, n) print(n) return act.wait() end return {brain}");
        assert_eq!(mind(&script).start().turns(1).log(), ["2"], "{brain}");
    }
    chooses("ai.brp { { 'a', targets = function() return {} end, run = wait }, { 'b', run = wait } }", "b");
}

#[test]
fn a_great_many_targets_are_weighed_and_the_winner_is_traced() {
    chooses(
        "ai.utility { { 'x', score = function(me, n) return n end,
          targets = function() local all = {} for n = 1, 20000 do all[n] = n end return all end,
          run = ai.brp { { 'y', when = function(me, n) return n == 12000 end, run = wait } } } }",
        "x/y",
    );
}

#[test]
fn a_function_can_call_nodes_and_each_keeps_its_own_place() {
    let nodes = "local function steps() return ai.sequence { { 'a', run = wait }, { 'b', run = wait } } end
        local one, two, broken = steps(), steps(), ai.brp { { 'x', run = function() error('oops') end } }";
    let told = |body: &str| story(&mut mind(&format!("{nodes} return function(me) {body} end")).start(), 4);
    assert_eq!(told("return (me.turn % 2 == 0 and one or two)(me)"), "a a b b");
    assert_eq!(told("local first = one(me) if me.turn > 1 then two(me) end return first"), "a b a b");
    assert_eq!(told("if me.turn == 2 then pcall(broken, me) end return one(me)"), "a b a b");
}

#[test]
fn all_kinds_nest_and_share_one_trace() {
    let mut play = mind(
        "\nreturn ai.drives {
          { 'no', when = on(0), run = wait },
          { 'd', run = ai.utility {
            { 'u', score = 0.5, run = ai.fsm {
              { 'f', run = ai.cases {
                { 'c', when = on(1), run = ai.sequence {
                  { 's', run = wait } } } } } } },
            { 'worse', score = 0.25, run = wait } } } }",
    )
    .start();
    assert_eq!(story(&mut play, 1), "d/u/f/c/s");
    let line = play.decisions[0].to_json();
    let rows = line["options"].as_array().unwrap().iter().map(|row| {
        assert_eq!(row["file"], "scripts/brains/a.lua");
        format!(
            "{} {} {}",
            row["name"].as_str().unwrap(),
            row.get("score").unwrap_or(&row["when"]),
            row["line"]
        )
    });
    assert_eq!(
        Vec::from_iter(rows),
        ["no false 3", "d true 4", "u 0.5 5", "f true 6", "c true 7", "s true 8", "worse 0.25 9"]
    );
}

#[test]
fn every_wait_has_a_reason() {
    for (brain, reason) in [
        ("fail", "its brain gave no action"),
        ("ai.brp {}", "its brain gave no action"),
        ("wait", "its brain chose to wait"),
        ("bump", "refused: that is off the map"),
        ("function() error('oops') end", "oops"),
        ("ai.brp { { 'a', run = wait } }", "`a` chose to wait"),
        ("ai.brp { goal = from(1), { 'a', run = wait } }", "(goal): done"),
        (
            "ai.brp { { 'a', when = on(0), run = wait }, { 'b', run = fail } }",
            "a: not on offer; b: could not act",
        ),
        ("ai.brp { { 'a', targets = fail, run = wait } }", "a: no targets"),
        ("ai.brp { { 'a', every = 5, run = wait } }", "a: resting"),
        ("ai.brp { { 'a', tries = 1, run = wait } }", "a: out of tries"),
    ] {
        let mut play = mind(&format!("return {brain}")).start();
        play.errors_in(2);
        assert_has(play.decisions[1].reason.as_deref().unwrap_or(""), &[reason]);
    }
}

#[test]
fn a_wrong_result_is_an_error_at_its_function() {
    for (node, keys, result, cause) in [
        ("brp", "when = f", "0", "even 0 is true"),
        ("brp", "when = f", "{}", "even an empty list is true"),
        ("cases", "when = f", "1", "`when` returned"),
        ("sequence", "done = f", "0", "`done` returned"),
        ("fsm", "to = { { 'a', when = f } }", "{}", "`when` returned"),
        ("brp", "run = ai.brp { goal = f }", "0", "`goal` returned"),
        ("utility", "score = f", "0 / 0", "NaN"),
        ("utility", "score = f", "true", "the score of `a`"),
        ("utility", "score = f", "'1'", "the score of `a`"),
        ("brp", "targets = f", "me", "put a single target in braces"),
        ("brp", "run = f", "pos(1, 0)", "an action, true or nil"),
        ("brp", "run = f", "act.wait", "call it"),
    ] {
        let run = if keys.starts_with("run") { "" } else { "run = wait" };
        let script = format!(
            "\nlocal function f(me) return {result} end\nreturn ai.{node} {{ {{ 'a', {keys}, {run} }} }}"
        );
        assert_has(&mind(&script).start().errors_in(1), &["a.lua:2", cause]);
    }
}

#[test]
fn a_wrong_node_does_not_load() {
    for (brain, cause) in [
        ("ai.brp { { 'a', run = wait }, { 'a', run = wait } }", "two options of one node are called `a`"),
        ("ai.brp { { 'a', wehn = wait, run = wait } }", "`when`"),
        ("ai.brp { { 'a' } }", "`run` is missing"),
        ("ai.brp { { 'a', wait } }", "a value without a key"),
        ("ai.brp { { run = wait } }", "a name"),
        ("ai.brp { nil, { 'a', run = wait } }", "option 1"),
        ("ai.brp { stickiness = 1 }", "unknown key `stickiness`"),
        ("ai.brp { { 'a', tries = 0, run = wait } }", "`tries`"),
        ("ai.brp { { 'a', every = 1.5, run = wait } }", "`every`"),
        ("ai.utility { { 'a', run = wait } }", "`score` is missing"),
        ("ai.utility { { 'a', score = 0 / 0, run = wait } }", "`score`"),
        ("ai.utility { tie = -1 }", "0 or more"),
        ("ai.cases { { 'a', run = wait } }", "`when` is missing"),
        ("ai.fsm { { 'idle', run = wait, to = { { 'idel' } } } }", "`idle`"),
        ("ai.fsm { { 'a', run = wait, to = { 'a', when = wait } } }", "write a list"),
        ("ai.utilty {}", "`utility`"),
        (
            "(function() local n = wait for _ = 1, 33 do n = ai.brp { { 'a', run = n } } end end)()",
            "limit of 32",
        ),
    ] {
        let problems = mind(&format!("\nreturn {brain}")).build().err().expect(brain).to_string();
        assert_has(&problems, &["a.lua:2", cause]);
    }
}

#[test]
fn a_brain_with_a_state_on_each_of_a_billion_paths_runs_out_of_steps() {
    let script = "local node = ai.fsm { { 'a', run = fail } }
        for _ = 1, 30 do node = ai.brp { { 'l', run = node }, { 'r', run = node } } end return node";
    assert_has(&mind(script).start().errors_in(1), &["steps"]);
}

#[test]
fn a_node_that_calls_itself_is_stopped() {
    let script =
        "local all = {} all[1] = ai.brp { { 'a', run = function(me) return all[1](me) end } } return all[1]";
    assert_has(&mind(script).start().errors_in(1), &["a.lua:1", "limit of 64"]);
}

fn steps(node: &str, names: &str) -> Draft {
    let to = if node == "fsm" { "to = { { 'b', when = on(1) } }," } else { "" };
    let option = |name| {
        format!("{{ '{name}', {} run = wait }},", if name == 'a' && names.contains('b') { to } else { "" })
    };
    let options: String = names.chars().map(option).collect();
    mind(&format!("return ai.brp {{ {{ 'job', run = ai.{node} {{ {options} }} }} }}"))
}

#[test]
fn a_reload_keeps_a_place_whose_path_survives() {
    for (node, expected) in [("sequence", "job/a job/b job/c"), ("fsm", "job/b job/b job/b")] {
        let mut play = steps(node, "abc").start();
        reload(play.turns(1), &steps(node, "xyabc"));
        assert_eq!(story(&mut play, 2), expected);
    }
}

#[test]
fn a_node_whose_step_has_gone_restarts_and_says_why() {
    for (node, sort) in [("sequence", "step"), ("fsm", "state")] {
        let mut play = steps(node, "abc").start();
        reload(play.turns(1), &steps(node, "ac"));
        assert_eq!(play.turns(2).choices(1)[1], "job/a");
        assert_has(&play.decisions[1].notes.concat(), &[&format!("a reload removed the {sort} `b`")]);
        assert!(play.decisions[2].notes.is_empty());
    }
}

#[test]
fn a_reload_can_shorten_a_rest() {
    let every = |turns| mind(&format!("return ai.brp {{ {{ 'a', every = {turns}, run = wait }} }}"));
    let mut play = every(1000).start();
    reload(play.turns(1), &every(3));
    assert_eq!(story(&mut play, 3), "a wait wait a");
}

#[test]
fn node_state_is_the_same_untraced_and_across_a_save() {
    let brain = "return ai.utility { stickiness = 0.1, tie = 0.2,
      { 'a', targets = function(me) return { me, me.pos } end, score = function() return math.random() end, tries = 2,
        run = ai.sequence { { 'x', run = wait }, { 'y', run = wait }, { 'z', run = bump }, { 'w', run = wait } } },
      { 'b', score = 0.8, every = 3,
        run = ai.fsm { { 'p', run = wait, to = { { 'q' } } }, { 'q', run = wait, to = { { 'p' } } } } } }";
    let mut traced = mind(brain).start();
    let loaded = mind(brain).build().unwrap();
    let mut game = loaded.resume(traced.session.game.world().state.clone()).unwrap();
    let desk = crate::reload::Desk::new(&mind(brain));
    let save = desk.folder.path().join("game.save");
    game.tracing.set(Tracing::Off);
    for _ in 0..60 {
        game.advance().unwrap();
        assert_eq!(game.world().state.hash(), traced.turns(1).hash());
        wyrmind::session::Session::around(loaded.clone(), game).save(&save).unwrap();
        game = wyrmind::session::Session::load(&save, &desk.registry).unwrap().game;
    }
    let verdicts =
        || traced.decisions.iter().flat_map(|decision| &decision.options).map(|option| option.verdict);
    assert!(verdicts().any(|it| it == Verdict::Resting) && verdicts().any(|it| it == Verdict::OutOfTries));
}

#[test]
fn one_brain_reads_each_individuals_stats_and_each_may_have_its_own() {
    let shared = "return ai.brp {
      { 'fight', when = function(me) return me.boldness > 0.5 end, run = function() return act.wait() end },
      { 'hide', run = function() return act.wait() end } }";
    let mut play = Draft::new(&format!("BTC{}", "a".repeat(20)))
        .thinker('a', "stats: { boldness: { between: [0, 1] } }", shared)
        .mark('B', "{ actor: a, stats: { boldness: 1 } }")
        .mark('T', "{ actor: a, stats: { boldness: 0 } }")
        .mark('C', "{ actor: a, stats: { boldness: 1 }, brain: coward }")
        .script("brains/coward", "return require('brains/a'):without('fight')")
        .start();
    let choices: Vec<String> = play.turns(1).decisions.iter().map(|decision| decision.choice()).collect();
    assert_eq!(choices[..3], ["fight", "hide", "hide"]);
    assert_eq!(BTreeSet::from_iter(&choices[3..]).len(), 2);
}
