//! `ai.routine`.

use serde_json::json;

use crate::minds::{HELPERS, chooses, mind, reload, story};
use crate::support::{Draft, assert_has, wyrmind};

fn routine(body: &str) -> String {
    format!("ai.routine(function(step, target) {body} end)")
}

fn routine_mind(body: &str) -> Draft {
    mind(&format!("return {}", routine(body)))
}

const ABC: &str = "step('a', act.wait()) step('b', act.wait()) step('c', act.wait())";

#[test]
fn a_routine_reads_as_straight_line_code() {
    let brain = "return ai.routine(function(step)
      local well = step('find', function(me) return me:cells('water')[1] end)
      step('walk', function(me) return me:adjacent(well) or me:step_toward(well - pos(1, 0)) end)
      for _ = 1, 3 do step('draw', act.wait()) end
      step('home', function(me) return me.pos == pos(0, 0) or me:step_toward(pos(0, 0)) end)
    end)";
    let mut play = Draft::new("a..~").thinker('a', "", brain).start();
    assert_eq!(story(&mut play, 9), "walk walk draw draw draw home home walk walk");
    let rows = play.decisions[3].to_json()["options"].as_array().unwrap().clone();
    let row = |it: &serde_json::Value| json!([it["name"], it["verdict"], it["result"], it["line"]]);
    let expected = json!([
        ["find", "done", [3, 0], 2],
        ["walk", "done", true, 3],
        ["draw", "done", true, 4],
        ["draw", "chosen", null, 4]
    ]);
    assert_eq!(rows.iter().map(row).collect::<serde_json::Value>(), expected);
}

#[test]
fn a_result_is_any_fact_and_the_body_gets_a_copy() {
    let brain = "return ai.routine(function(step)
      local got = step('get', function(me) return { 0, '', pos(1, 2), me:nearest(), list = { math.random(1e9) } } end)
      assert(step('zero', function() return 0 end) == 0)
      for n = 1, 3 do
        table.insert(got.list, n)
        step('say', function() print(got[1], got[3], got[4].exists, #got.list, got.list[1]) return true end)
        step('rest ' .. got[4], act.wait())
      end
    end)";
    let mut play = Draft::new("ab")
        .thinker('a', "", brain)
        .actor('b', "")
        .rule("on_turn_end = function(world) if world.turn == 1 then world:remove(world:all('b')[1]) end end")
        .start();
    assert_eq!(story(&mut play, 3), "rest #2 rest #2 rest #2");
    let roll = play.log()[0].rsplit(' ').next().unwrap().to_string();
    assert_eq!(play.log(), ["true 2", "false 3", "false 4"].map(|it| format!("0 (1, 2) {it} {roll}")));
}

#[test]
fn a_step_that_cannot_act_keeps_its_place_until_the_timeout() {
    let stuck = |from: u32| {
        format!("step('a', act.wait()) step('b', function(me) return me.turn >= {from} and act.wait() end)")
    };
    chooses(&routine(&stuck(5)), "a wait wait wait b");
    chooses(&routine(&stuck(99)), &format!("a {}a wait", "wait ".repeat(10)));
    chooses(
        &format!("ai.routine(function(step) {} end, {{ timeout = 2 }})", stuck(99)),
        "a wait wait a wait wait a",
    );
    chooses(&format!("ai.routine {{ timeout = 0, function(step) {} end }}", stuck(99)), "a a a");
    chooses(&routine("step('a', act.wait()) step('b', fail, { timeout = 1 })"), "a wait a wait");
    // After a long interruption it still has a try.
    let brain = format!(
        "ai.brp {{ {{ 'busy', when = on(3, 4, 5), run = wait }}, {{ 'job', run = ai.routine(function(step) {} end, {{ timeout = 2 }}) }} }}",
        stuck(5)
    );
    chooses(&brain, "job/a wait busy busy busy job/b");
}

#[test]
fn an_action_finishes_its_step_only_if_it_is_done() {
    let refused = "ai.routine(function(step) step('a', act.wait()) step('b', act.move(pos(0, -1))) step('c', act.wait()) end, { timeout = 3 })";
    chooses(refused, "a b b b a b");
    let node = routine(ABC);
    chooses(
        &format!("ai.brp {{ {{ 'x', when = on(2, 3), run = wait }}, {{ 'r', run = {node} }} }}"),
        "r/a x x r/b r/c r/a",
    );
    let scored = "score = function(me) return me.turn == 2 and 2 or 0 end";
    chooses(
        &format!("ai.utility {{ {{ 'x', {scored}, run = wait }}, {{ 'r', score = 1, run = {node} }} }}"),
        "r/a x r/b",
    );
    let wrapper = "local action = node(me) node(me) return me.turn == 2 and act.face(pos(1, 0)) or action";
    let mut play = mind(&format!("local node = {node} return function(me) {wrapper} end")).start();
    assert_eq!(story(&mut play, 5), "a face b c a");
}

#[test]
fn a_routine_in_which_nothing_acts_gives_way() {
    let idle = routine("step('look', function() print('looked') return true end)");
    let mut play =
        mind(&format!("return ai.brp {{ {{ 'r', run = {idle} }}, {{ 'x', run = wait }} }}")).start();
    assert_eq!((story(&mut play, 2), play.log().len()), ("x x".into(), 2));
    chooses(&routine(""), "wait wait");
    chooses(&format!("ai.sequence {{ {{ 'r', run = {idle} }}, {{ 'x', run = wait }} }}"), "x x");
}

#[test]
fn a_step_may_be_a_node_which_starts_afresh_each_time() {
    let nodes = "local pair = ai.sequence { { 'x', run = wait }, { 'y', run = wait } }
      local inner = ai.routine(function(step) step('i', act.wait()) step('j', act.wait()) end)
      local chooser = ai.brp { goal = from(8), { 'w', run = wait } }
      local stuck = ai.routine(function(step) step('k', act.wait()) step('l', fail) end, { timeout = math.huge })";
    let plays = |body: &str, turns| {
        story(
            &mut mind(&format!("{nodes} return ai.routine(function(step) {body} end, {{ timeout = 1 }})"))
                .start(),
            turns,
        )
    };
    assert_eq!(
        plays(
            "step('p', pair) for _ = 1, 2 do assert(step('n', inner)) end step('c', chooser) step('z', act.wait())",
            9
        ),
        "p/x p/y n/i n/j n/i n/j c/w z p/x"
    );
    assert_eq!(plays("step('s', stuck)", 4), "s/k wait s/k wait");
    assert_eq!(
        plays("step('f', function(me) return pair(me) end) step('z', act.wait())", 4),
        "f/x f/y z f/x"
    );
    chooses(
        &format!("ai.sequence {{ {{ 'r', run = {} }}, {{ 'z', run = wait }} }}", routine(ABC)),
        "r/a r/b r/c z r/a",
    );
}

#[test]
fn each_target_has_a_place_of_its_own_and_their_number_is_bounded() {
    let node = routine(
        "step('first_' .. target, act.wait()) step('second', function(me, it) return it == target and act.wait() end)",
    );
    let targets = "function(me) return { me.turn == 2 and 'q' or 'p' } end";
    chooses(
        &format!("ai.brp {{ {{ 'r', targets = {targets}, run = {node} }} }}"),
        "r/first_p r/first_q r/second",
    );

    // A hundred targets that get nowhere do not push out the one that is under way.
    let node = routine(&format!("step('look', yes) step('pick', function() return target == 0 end) {ABC}"));
    let targets = "function(me) local all = {} for n = 1, 100 do all[n] = n + 100 * me.turn end all[101] = 0 return all end";
    let mut play = mind(&format!("return ai.brp {{ {{ 'r', targets = {targets}, run = {node} }} }}")).start();
    assert_eq!(story(&mut play, 4), "r/a r/b r/c r/a");
    assert!(play.session.game.world().here(1).unwrap().progress.count() <= 32);
}

#[test]
fn nothing_but_results_reaches_the_body() {
    let with_me = |code: &str| format!("local it = step('me', function(me) return me end)\n{code}");
    for (body, complaint) in [
        (with_me("local _ = it.pos"), "cannot read the game"),
        (with_me("local _ = it.params"), "cannot read the game"),
        (with_me("it:recall('x')"), "cannot read the game"),
        (with_me("node(it)"), "cannot read the game"),
        ("\nmath.random()".into(), "or use random numbers"),
        ("\nme:wander()".into(), "has no `me`"),
        ("local n = 0\nstep('x', function() n += 1 return true end)".into(), "a step changed `n`"),
        (
            "local n = 0 local function up() n += 1 end\nstep('x', function() up() end)".into(),
            "a step changed `n`",
        ),
        (
            "local t = { {} }\nstep('x', function() t[1].x = 1 return true end)".into(),
            "a step cannot change its routine's tables",
        ),
        ("local f = ('ab'):gmatch('.')\nstep('x', function() return f() end)".into(), "a step changed"),
        (
            "local f = coroutine.wrap(print)\nstep('x', function() return f() end)".into(),
            "cannot use a coroutine",
        ),
        ("\nstep('x', function() return step('y', yes) end)".into(), "inside a step"),
        ("\ncoroutine.wrap(function() step('x', yes) end)()".into(), "cannot pause"),
        ("\ntable.sort({ 1, 2 }, function() return step('x', yes) end)".into(), "cannot pause"),
        ("\ncoroutine.yield('x', yes)".into(), "cannot yield"),
        ("\nstep(yes)".into(), "with its name"),
        ("\nstep('x', 5)".into(), "a function, an action or a node"),
        ("\nstep('x', yes, { timeot = 1 })".into(), "did you mean `timeout`"),
        ("\nstep('x', function() return print end)".into(), "expected a fact"),
        ("\nstep('x', ai.brp {})".into(), "only while a module loads"),
        ("\nerror({})".into(), "not text"),
        ("\nwhile true do end".into(), "limit of 1000000 steps"),
    ] {
        let brain = format!("local node = ai.brp {{}} return {}", routine(&body));
        assert_has(&mind(&brain).start().errors_in(1), &["a.lua:2: ", complaint]);
    }
}

#[test]
fn the_order_of_pairs_in_a_body_does_not_depend_on_its_steps() {
    let body = "step('litter', function() for _ = 1, 37 do local _ = {} end return true end)
      local set, order = {}, ''
      for n = 1, 20 do set[{}] = n end
      for _, n in pairs(set) do order ..= n end
      step(order, act.wait()) step('next', act.wait())";
    assert_eq!(routine_mind(body).start().turns(2).choices(1)[1], "next");
}

#[test]
fn pcall_catches_neither_a_pause_nor_a_steps_error() {
    chooses(&routine(&format!("assert(pcall(function() {ABC} end)) step('d', act.wait())")), "a b c d a");
    let body = "step('a', act.wait()) if not pcall(step, 'b', function(me) return assert(me.turn > 2, 'early') end) then
      step('caught', act.wait()) end step('c', act.wait())";
    let mut play = routine_mind(body).start();
    assert_has(&play.errors_in(3), &["early"]);
    assert_eq!(play.choices(1), ["a", "wait", "c"]);
}

#[test]
fn an_endless_body_meets_a_limit_and_starts_again() {
    for more in
        ["for _ = 1, 3999 do step('x', yes) end", "step('x', function() return table.create(40000, 1) end)"]
    {
        let mut play = routine_mind(&format!(
            "step('start', act.wait()) while true do {more} step('lap', act.wait()) end"
        ))
        .start();
        assert_has(&play.errors_in(5), &["10000 finished steps", "`while true`"]);
        assert_eq!(play.choices(1).join(" "), "start lap lap wait start");
    }
}

#[test]
fn check_warns_of_an_endless_body_and_knows_the_names_of_steps() {
    let check = |body: &str, chose: &str| {
        let scenario = format!("it: {{ game: game, expect: [{{ actor: a, chose: {chose} }}] }}");
        let ran = wyrmind(routine_mind(body).file("tests/a.yaml", &scenario).on_disk(), "check .");
        ran.out + &ran.err
    };
    assert_has(&check("while true do step('a', function() return 1 end) end", "a"), &["never ends"]);
    assert_has(&check("while true do if step('a', yes) then break end end", "a"), &[" 0 warnings"]);
    assert_has(&check("step('dig', yes)", "dug"), &["no brain has an option `dug`"]);
    assert_has(&check("for n = 1, 2 do step('dig' .. n, yes) end", "dig2"), &[" 0 warnings"]);
    assert_has(&check("step('a', function(me) return me:nerest() end)", "a"), &["did you mean `nearest`"]);
}

#[test]
fn a_reload_keeps_the_finished_steps_up_to_the_first_that_differs() {
    let body = |second: &str| {
        format!("local n = step('n', function(me) return me.turn end) step('a', act.wait()) step('{second}', act.wait())
          step('c', act.wait()) step('d' .. n, act.wait())")
    };
    let mut play = routine_mind(&body("b")).start();
    play.turns(3);
    reload(&mut play, &routine_mind(&body("x")));
    assert_eq!(story(&mut play, 3), "a b c x c d1");
    assert_has(&play.decisions[3].notes[0], &["`b`", "reload"]);
    // It is shorter than what has been done.
    reload(&mut play, &routine_mind("step('n', yes) step('a', act.wait())"));
    assert!(story(&mut play, 1).ends_with("d1 a"));
}

#[test]
fn a_routine_goes_on_after_a_rewind_and_in_a_fork() {
    let mut play = routine_mind(
        "for n = 1, step('roll', function() return math.random(2, 9) end) do step('n' .. n, act.wait()) end",
    )
    .start();
    let hashes: Vec<u64> = (0..20).map(|_| play.turns(1).hash()).collect();
    play.session.seek(7).unwrap();
    assert_eq!(play.hash(), hashes[6]);
    let mut fork = play.session.fork();
    (7..20).for_each(|_| _ = fork.advance().unwrap());
    assert_eq!((fork.game.world().state.hash(), play.hash()), (hashes[19], hashes[6]));
    assert_eq!(Vec::from_iter((7..20).map(|_| play.turns(1).hash())), hashes[7..]);
}

#[test]
fn a_step_can_imagine_others_who_follow_the_same_routine() {
    let brain = "local east = ai.routine(function(step) step('go', act.move(pos(1, 0))) step('stay', act.wait()) end)
      return ai.routine(function(step)
        local at = step('think', function(me)
          return me:imagine({ act.wait(), act.wait(), act.wait(), act.wait() }, function(me) return me:nearest('b').pos end, east)
        end)
        step('x' .. at.x, act.wait()) step('on', act.wait())
      end)";
    let mut play = Draft::new("ab....").thinker('a', "", brain).thinker('b', "", "return act.wait").start();
    assert_eq!(story(&mut play, 3), "x3 on x3");
}

#[test]
fn a_timeout_stands_still_on_a_frozen_level() {
    let brain =
        "return ai.routine(function(step) step('a', act.wait()) step('b', fail) end, { timeout = 4 })";
    let mut play = Draft::new("@a")
        .thinker('a', "", &format!("{HELPERS}{brain}"))
        .actor('p', "")
        .game("player: p")
        .file("content/away.yaml", "levels: { away: { map: '..' } }")
        .rule("on_turn = function(world) if world.turn == 3 then world:go_to('away') elseif world.turn == 20 then world:go_to('yard') end end")
        .start();
    let id = play.turns(1).decisions.iter().find(|it| it.brain.is_some()).unwrap().actor;
    assert_eq!(play.turns(22).choices(id).join(" "), "a wait wait wait wait a");
}

#[test]
fn an_error_counts_as_not_acting_so_a_stale_result_does_not_last() {
    let brain = |found: &str, usage: &str, timeout: &str| {
        let body = format!("local it = step('f', function(me) return {found} end) {usage} {ABC}");
        mind(&format!("return ai.routine(function(step) {body} end, {{ timeout = {timeout} }})"))
    };
    let in_step = "step('use', function() return it.x end)";
    for (usage, timeout, lost) in
        [("local _ = it.x", "3", 3), ("local _ = it.x", "math.huge", 10), (in_step, "2", 2)]
    {
        let mut play = brain("1", "", timeout).start();
        play.turns(1);
        reload(&mut play, &brain("me.pos", usage, timeout));
        assert_has(&play.errors_in(lost + 2), &["index number"]);
        assert_eq!(play.choices(1).join(" "), format!("a {}a b", "wait ".repeat(lost as usize)));
        let journal = play.session.game.journal.borrow();
        let help = journal.reports().next().unwrap().problem.help.clone().unwrap_or_default();
        assert_eq!(help.contains("stored results"), usage != in_step, "{help}");
    }
}

#[test]
fn a_body_that_returns_an_action_is_told_to_use_a_step() {
    for body in
        ["return act.wait()", "step('a', act.wait()) return act.wait()", "step('a', yes) return act.wait()"]
    {
        assert_has(
            &routine_mind(body).start().errors_in(2),
            &["a.lua:1: ", "returned an action", "use a step"],
        );
    }
    chooses(&routine("return step('a', act.wait())"), "a a");
}

#[test]
fn a_called_routine_keeps_its_place_when_another_is_added_above_it() {
    let brain = |above: &str| {
        mind(&format!("{above}\nlocal job = {}\nreturn function(me) return job(me) end", routine(ABC)))
    };
    let mut play = brain("").start();
    play.turns(2);
    reload(&mut play, &brain(&format!("local other = {}", routine(""))));
    assert_eq!(story(&mut play, 2), "a b c a");
}
