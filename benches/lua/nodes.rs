//! One decision of each kind of node, with 3 options and with 100, and then the library's behaviours.

use wyrmind::sim::Simulation;

use crate::support::Draft;
use crate::{clock::race, per_decision};

const ACTORS: usize = 100;
const TURNS: u32 = 100;

/// Each node's option `i` of `n`. Every option has to be weighed, wherever the kind allows it.
const NODES: [(&str, &str, &str); 13] = [
    ("utility", "ai.utility(options)", "score = function() return i end, run = wait"),
    ("utility, sticky", "ai.utility(sticky(options))", "score = function() return i end, run = wait"),
    (
        "utility, all but one fail",
        "ai.utility(options)",
        "score = function() return i end, run = i == 1 and wait or no",
    ),
    ("brp", "ai.brp(options)", "when = i == n and yes or no, run = wait"),
    ("brp, all with every", "ai.brp(options)", "every = n, run = wait"),
    ("cases", "ai.cases(options)", "when = i == n and yes or no, run = wait"),
    ("sequence", "ai.sequence(options)", "run = wait"),
    ("fsm", "ai.fsm(options)", "run = wait, to = { { 'o' .. i % n + 1, when = yes } }"),
    ("sequence, with times", "ai.sequence(options)", "times = 2, run = wait"),
    ("parallel", "ai.parallel(options)", "run = i == n and wait or yes"),
    ("function, considering", "function(me) for i = 1, n do me:consider('i', i) end return wait(me) end", ""),
    ("lap", "ai.lap('plan.lap', { yes = yes, no = no, wait = wait })", ""),
    ("function", "function(me) for i = 1, n do no(me) end return wait(me) end", ""),
];

const BEHAVIOURS: [&str; 6] = ["wander", "attack", "chase", "flee", "guard", "flank"];

fn node(brain: &str, option: &str, n: usize) -> Simulation {
    let script = format!(
        "local n, options = {n}, {{}}
        local function yes() return true end
        local function no() return false end
        local function wait() return act.wait() end
        local function sticky(node) node.stickiness = 0.1 return node end
        for i = 1, n do options[i] = {{ 'o' .. i, {option} }} end
        return {brain}"
    );
    let drive = |i| format!("((o{i} (trigger (({} 1 ==))) wait))", if i == n { "yes" } else { "no" });
    let plan = format!("((SDC life (drives {})))", (1..=n).map(drive).collect::<String>());
    start(Draft::new(&"a".repeat(ACTORS)).thinker('a', "", &script).file("scripts/plan.lap", &plan))
}

/// Ten actors in a field of some ground, five cells from an enemy. They plan their steps but stay put.
fn behaviour(name: &str, ground: &str) -> Simulation {
    let script = format!(
        "local node = ai.brp {{ require('lib/behave').{name}() }}
        return function(me) node(me) return act.wait() end"
    );
    let field = format!("{} {} ", ground.repeat(10), ".".repeat(40)).repeat(8);
    let row = format!("{0}a....e..{0} ", ground.repeat(4));
    let map = [field.clone(), format!("{row}{} ", ".".repeat(40)).repeat(10), field].concat();
    start(Draft::new(&map).thinker('a', "team: a", &script).actor('e', "team: e, speed: 0"))
}

/// A routine that stays at the step after `n` finished ones. `step` is the function of each of those.
fn routine(step: &str, n: usize) -> Simulation {
    let script = format!(
        "local function finish() return {step} end
        return ai.routine(function(step)
          for _ = 1, {n} do step('finished', finish) end
          step('present', function() return act.wait() end)
        end)"
    );
    start(Draft::new(&"a".repeat(ACTORS)).thinker('a', "", &script))
}

fn start(draft: Draft) -> Simulation {
    let loaded = draft.build().unwrap_or_else(|problems| panic!("{problems}"));
    crate::start(&loaded, "demo:game")
}

fn time(game: Simulation) -> f64 {
    race([&mut || per_decision(&game, TURNS)])[0]
}

pub fn run(word: &str) {
    println!("{:<26} {:>10} {:>12}", "ns per decision", "3 options", "100 options");
    for (name, brain, option) in NODES.into_iter().filter(|(name, ..)| name.contains(word)) {
        let [small, large] = [3, 100].map(|n| time(node(brain, option, n)));
        println!("{name:<26} {small:>10.0} {large:>12.0}");
    }
    println!("\n{:<26} {:>10} {:>12}", "", "3 steps", "300 steps");
    let results = [("routine", "true"), ("routine, with tables", "{ 1, 2, 3 }")];
    for (name, result) in results.into_iter().filter(|(name, _)| name.contains(word)) {
        let [small, large] = [3, 300].map(|n| time(routine(result, n)));
        println!("{name:<26} {small:>10.0} {large:>12.0}");
    }
    println!("\n{:<26} {:>10} {:>12}", "", "open", "among ponds");
    for name in BEHAVIOURS.into_iter().filter(|name| name.contains(word)) {
        let [open, ponds] = ["....", ".~.."].map(|ground| time(behaviour(name, ground)));
        println!("behave.{name:<19} {open:>10.0} {ponds:>12.0}");
    }
}
