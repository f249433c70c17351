//! POSH plan files.

use rand::RngExt;
use rand::seq::IndexedRandom;
use wyrmind::diagnostic::SourceFile;
use wyrmind::script::senses_of_plan;

use crate::minds::{mind, reload, story};
use crate::support::{Draft, assert_has};

const PRIMITIVES: &str = "{ a = wait, b = wait, c = wait, fail = fail, bump = bump, third = on(3),
    turn = function(me) return me.turn end, yes = from(0), no = on(0), nothing = fail,
    zero = function() return 0 end, mood = function() return 'none' end, self = function(me) return me end,
    list = function() return {} end, node = ai.sequence { { 'x', run = wait }, { 'y', run = wait } } }";

fn plan(text: &str) -> Draft {
    mind(&format!("return ai.lap('plans/p.lap', {PRIMITIVES})")).file("scripts/plans/p.lap", text)
}

#[track_caller]
fn chooses(text: &str, expected: &str) {
    assert_eq!(story(&mut plan(text).start(), expected.split(' ').count() as u32), expected, "{text}");
}

/// Uses every part of the grammar.
const SHEEP: &str = r#"; A comment (with brackets
(
  (Documentation "Sheep" "nobody" "notes; over
    two # lines)")
  (AP graze (minutes 1.0) (a b) "comment")   # another
  (ap nap nil ())
  (C 2feed (seconds 10) (GOAL ((turn 6 >=)))
    (elements
      ((sleep (trigger (no (mood 'calm !=))) nap 3))
      ()
      ((eat (trigger ()) graze -1 "comment") (spare nil c))) "comment")
  (C unused nil nil (elements))
  (SRDC life (goal nil)
    (drives
      ((flee (trigger ((third 1.0 =))) c(hz 0.5)))
      ((feed () 2feed))
      ((rest (trigger ((yes))) a nil "comment")))))
"#;

#[test]
fn a_plan_with_every_part_of_the_grammar_runs() {
    let expected = "feed/eat/a feed/eat/b flee feed/eat/a feed/eat/b rest";
    for dialect in ["SRDC", "DC", "rdc", "Sdc"] {
        chooses(&SHEEP.replace("SRDC", dialect), expected);
    }
    chooses(&format!("\u{feff}{}", SHEEP.replace('\n', "\r\n")), expected);
}

#[test]
fn the_trace_points_into_the_plan() {
    let mut play = plan(SHEEP).start();
    let places = play.turns(1).decisions[0].options.iter().map(|it| (it.name.as_str(), it.place.line));
    assert_eq!(
        Vec::from_iter(places),
        [("flee", 15), ("feed", 16), ("(goal)", 7), ("sleep", 9), ("eat", 11), ("a", 5)]
    );
    assert_eq!(play.decisions[0].options[0].place.file.path, "scripts/plans/p.lap");
}

#[test]
fn senses_compare_as_plans_expect() {
    let holding = "yes|(yes)|turn|self|(yes 1.0)|(yes true)|(no 0)|(no nil)|(nothing nil)|(nothing 0 ==)|(self 1)|\
        (self nil !=)|(turn 1)|(turn 1 =)|(turn 2 !=)|(turn 2 <)|(turn -1 >)|(turn 1 <=)|(turn 1.0 >=)|\
        (mood none)|(mood 'none ==)|(mood \"none\")|(mood 3 !=)|yes (turn 1)";
    let failing = "no|zero|nothing|(yes 0)|(no 1.0 =)|(yes nil)|(nothing 1)|(nothing 5 <)|(turn 1 !=)|(turn 1 <)|\
        (turn 1 >)|(turn 0 <=)|(turn 2 >=)|(mood calm)|(mood 3 <)|yes no|no list";
    for (list, expected) in [(holding, "h"), (failing, "f")] {
        for senses in list.split('|') {
            chooses(&format!("((SDC x (drives ((h (trigger ({senses})) a)) ((f a)))))"), expected);
        }
    }
    let mut play = plan("((SDC x (drives ((h (trigger (list)) a)))))").start();
    assert_has(&play.errors_in(1), &["a.lua:4", "the sense `list` returned a table"]);
}

#[test]
fn a_turn_is_a_second() {
    for time in ["seconds 3", "ticks 3", "none 3", "MINUTES 0.05", "hours 0.0008", "hz 0.34", "pm 20"] {
        chooses(&format!("((RDC x (drives ((r a ({time}))) ((i b)))))"), "r i i r i");
    }
    chooses("((RDC x (drives ((r a (seconds 0))) ((i b)))))", "r r");
}

#[test]
fn competences_and_patterns_nest() {
    let root = "(SDC x (drives ((d top)) ((i c))))";
    for (definitions, expected) in [
        ("(C top (elements ((e a 2)) ((f b 1))))", "d/e d/e d/f i d/e"),
        ("(AP top (a inner a)) (AP inner (b a))", "d/a d/b d/a#2 d/a#3 d/a"),
        (
            "(AP top (a inner b)) (C inner (goal ((turn 4 >=))) (elements ((e c))))",
            "d/a d/inner/e d/inner/e d/b",
        ),
        ("(AP top (a fail b))", "d/a i d/a"),
        ("(AP top (a bump b))", "d/a d/bump d/a"),
        ("(AP top (a (turn 3 >) b))", "d/a i d/a d/b"),
        ("(AP top (minutes 1) nil)", "i"),
        ("(AP top (a node))", "d/a d/x d/y d/a"),
        ("(C top (elements ((e node))))", "d/e/x d/e/y"),
    ] {
        chooses(&format!("({definitions} {root})"), expected);
    }
}

#[test]
fn an_edited_plan_is_reloaded_and_keeps_its_place() {
    let steps = |steps| plan(&format!("((AP job ({steps})) (SDC x (drives ((d job)))))"));
    let mut play = steps("a b").start();
    reload(play.turns(1), &steps("c a b"));
    assert_eq!(story(&mut play, 2), "d/a d/b d/c");
}

#[test]
fn missing_primitives_are_listed_together() {
    let text = "((AP job (a graze))\n(SDC x (goal (dead)) (drives ((d (trigger (hungry yes hungry)) job)))))";
    assert_has(&plan(text).build().err().unwrap().to_string(), &["a.lua:1", "dead, hungry, graze"]);
}

#[test]
fn a_mistake_gives_its_file_and_line() {
    for (second_line, cause) in [
        ("(AP p (a b)", "never closed"),
        ("(AP p (a))))", "has no matching `(`"),
        ("(AP p (a) \"comment)", "string is never closed"),
        ("(XDC p (drives))", "unknown dialect or keyword `XDC`"),
        ("(DC again (drives))", "one drive collection"),
        ("(AP p (a)) (C p (elements))", "`p` is defined twice"),
        ("(AP p (q)) (C q (elements ((e p))))", "cycle: p -> q -> p"),
        ("(AP p (minutes 1))", "a list of steps"),
        ("(C p (goal (yes)))", "`(elements ...)`"),
        ("(C p (goal (yes)) (goal (no)) (elements))", "two goals"),
        ("(C p (weeks 1) (elements))", "a unit"),
        ("(C p (elements (e a)))", "an entry"),
        ("(C p (elements ((e (trigger (yes))))))", "a target"),
        ("(C p (elements ((e a 0.5))))", "a whole number of tries"),
        ("(C p (elements ((e (trigger (turn 5 >)) a))))", "its own parentheses"),
        ("(C p (elements ((e (trigger ((turn > 5))) a))))", "the comparison comes last"),
        ("(C p (elements ((e (trigger ((turn 5 =>))) a))))", "a comparison"),
        ("(C p (elements ((e (trigger ((turn 0,5 >))) a))))", "a decimal point"),
        ("(C p (elements ((e (trigger (node)) a))))", "only an act can be a node"),
        (&"(".repeat(5000), "limit of 32"),
    ] {
        let text = format!("((SDC x (drives ((d p))))\n{second_line}\n)");
        // An unclosed list takes the plan's last bracket, so the plan's own is the one left open.
        let line = if cause == "never closed" { "p.lap:1" } else { "p.lap:2" };
        assert_has(&plan(&text).build().err().expect(second_line).to_string(), &[line, cause]);
    }
    assert_has(&plan("; nothing").build().err().unwrap().to_string(), &["p.lap:1", "no drive collection"]);
}

#[test]
fn plans_that_would_never_end_are_stopped() {
    let chain = |count, link: fn(u32) -> String| {
        plan(&format!(
            "({} (AP p{count} (fail)) (SDC x (drives ((d p0)))))",
            (0..count).map(link).collect::<String>()
        ))
    };
    let problems = |draft: Draft| draft.build().err().unwrap().to_string();
    assert_has(&problems(chain(5000, |n| format!("(AP p{n} (p{}))", n + 1))), &["p.lap:1", "limit of 32"]);
    assert_has(
        &problems(chain(30, |n| format!("(AP p{n} (p{0} p{0}))", n + 1))),
        &["p.lap:1", "limit of 10000"],
    );
    let forks = chain(28, |n| format!("(C p{n} (elements ((l p{0}) (r p{0}))))", n + 1));
    assert_has(&forks.start().errors_in(1), &["steps"]);
}

#[test]
fn a_damaged_plan_runs_or_is_refused_with_a_line() {
    let spaced = SHEEP.replace('(', " ( ").replace(')', " ) ");
    let words: Vec<&str> = spaced.split(' ').filter(|word| !word.is_empty()).collect();
    let odd = ["()", "nil", "\"", "'", ";", "é\u{2028}", "1e999", "-0", "4294967296", "(hz 0)", "(a a a a)"];
    let (mut random, mut played, mut refused) = (wyrmind::random::stream(1, "plans"), 0, 0);
    for _ in 0..5000 {
        let mut damaged = words.clone();
        for _ in 0..random.random_range(1..4) {
            let [at, other] = [(); 2].map(|()| random.random_range(0..damaged.len()));
            match random.random_range(0..5) {
                0 => drop(damaged.remove(at)),
                1 => damaged.swap(at, other),
                2 => damaged[at] = damaged[other],
                3 => damaged[at] = odd.choose(&mut random).unwrap(),
                _ => damaged.insert(at, odd.choose(&mut random).unwrap()),
            }
        }
        let text = damaged.join(" ");
        match senses_of_plan(&SourceFile::new("demo", "p.lap", "p.lap".into(), text.as_str().into())) {
            Err(problem) => {
                let line = problem.place.as_ref().expect(&text).line as usize;
                assert!(line <= text.lines().count() && problem.render(false).contains("p.lap"), "{text}");
                refused += 1;
            }
            // Loading is slower than reading, so only some are played. Any name is both a sense and an act.
            Ok(_) if played < 100 => {
                let brain = "return ai.lap('p.lap', setmetatable({}, { __index = function() return unless(on(2), wait) end }))";
                mind(brain).file("scripts/p.lap", &text).start().turns(8);
                played += 1;
            }
            Ok(_) => {}
        }
    }
    assert!(played == 100 && refused > 2500, "{played} played, {refused} refused");
}
