//! `lib/goap`.

use pathfinding::prelude::dijkstra;
use rand::RngExt;
use wyrmind::defs::Fact;
use wyrmind::sim::Decision;

use crate::minds::{mind, story};
use crate::support::{Draft, assert_has};

fn planner(domain: &str) -> Draft {
    mind(&format!("return require('lib/goap').planner {{ {domain} }}"))
}

/// The plan that the first goal shows, with its cost.
fn plan(decision: &Decision) -> (Vec<String>, f64) {
    let shown = &decision.options[0].shown.considered;
    let cost = shown.iter().filter_map(|(_, cost)| Fact::as_number(cost)).sum();
    (shown.iter().map(|(name, _)| name.to_string()).collect(), cost)
}

/// Which of six facts are named, and what each is.
#[derive(Clone, Copy)]
struct Facts {
    named: u32,
    values: u32,
}

impl Facts {
    fn hold(self, state: u32) -> bool {
        (state ^ self.values) & self.named == 0
    }

    fn lua(self) -> String {
        let named = (0..6).filter(|n| self.named >> n & 1 == 1);
        format!(
            "{{ {} }}",
            named.map(|n| format!("f{n} = {},", self.values >> n & 1 == 1)).collect::<String>()
        )
    }
}

#[test]
fn a_plan_is_as_cheap_as_a_search_of_every_state_finds() {
    let (mut problems, mut expected) = (String::new(), vec![]);
    let random = &mut wyrmind::random::stream(1, "plans");
    for turn in 1..=60 {
        let (start, costs) = (random.random_range(0..64), [(); 12].map(|()| random.random_range(0..6_u32)));
        let mut facts = |most| Facts {
            named: (0..most).fold(0, |named, _| named | 1 << random.random_range(0..6)),
            values: random.random_range(0..64),
        };
        let (actions, goal) = (costs.map(|cost| (facts(2), facts(2), cost)), facts(3));
        let after = |&state: &u32| {
            let possible = actions.into_iter().filter(move |(needs, ..)| needs.hold(state));
            possible.map(move |(_, gives, cost)| (state & !gives.named | gives.values & gives.named, cost))
        };
        let best = dijkstra(&start, after, |&state| goal.hold(state));
        expected.push(best.filter(|(states, _)| states.len() > 1).map(|(_, cost)| f64::from(cost)));
        let senses: String = (0..6)
            .map(|n| format!("f{n} = {},", if start >> n & 1 == 1 { "yes" } else { "false" }))
            .collect();
        let action = |(n, (needs, gives, cost)): (usize, &(Facts, Facts, u32))| {
            format!(
                "{{ 'a{n}', needs = {}, gives = {}, cost = {cost}, run = wait }},",
                needs.lua(),
                gives.lua()
            )
        };
        let actions: String = actions.iter().enumerate().map(action).collect();
        problems += &format!(
            "[{turn}] = goap.planner {{ facts = {{ {senses} }}, actions = {{ {actions} }}, goals = {{ {{ 'g', wants = {} }} }} }},\n",
            goal.lua()
        );
    }
    let mut play = mind(&format!("local goap = require('lib/goap') local all = {{ {problems} }} return function(me) return all[me.turn](me) end")).start();
    let found = play.turns(60).decisions.iter().map(|it| (!it.chose.is_empty()).then(|| plan(it).1));
    assert_eq!(Vec::from_iter(found), expected);
    assert!(expected.iter().flatten().count() > 20 && expected.contains(&None));
}

#[test]
fn a_large_problem_stays_within_the_step_limit() {
    // Ten jobs of three actions each can be done in a million orders.
    let brain = "local facts, actions, wants = {}, {}, {}
      for job = 1, 10 do
        for n = 1, 3 do
          local fact = `f{job}_{n}`
          facts[fact], wants[`f{job}_3`] = false, true
          table.insert(actions, { fact, needs = n > 1 and { [`f{job}_{n - 1}`] = true } or nil, gives = { [fact] = true }, run = wait })
        end
      end
      return require('lib/goap').planner { facts = facts, actions = actions, goals = { { 'all', wants = wants } } }";
    assert_eq!(plan(&mind(brain).start().turns(1).decisions[0]).1, 30.0);
}

#[test]
fn it_plans_round_an_action_that_cannot_act_and_shows_the_plan() {
    let mut play = planner(
        "facts = { has_key = from(3), is_in = from(4) },
        goals = { { 'enter', wants = { is_in = true } } },
        actions = {
          { 'unlock', needs = { has_key = true }, gives = { is_in = true }, run = wait },
          { 'find', gives = { has_key = true }, cost = 2, run = unless(on(2), wait) },
          { 'fly', gives = { is_in = true }, cost = fail, run = wait },
          { 'bash', gives = { is_in = true }, cost = 9, run = wait } }",
    )
    .start();
    assert_eq!(story(&mut play, 4), "enter/find enter/bash enter/unlock wait");
    let lines =
        play.decisions[0].options.iter().map(|it| (it.place.file.path.ends_with("a.lua"), it.place.line));
    assert_eq!(Vec::from_iter(lines), [(true, 2), (true, 5)]);
    assert_eq!(plan(&play.decisions[0]), (vec!["1. find".into(), "2. unlock".into()], 3.0));
}

#[test]
fn a_mistake_is_blamed_on_the_brain() {
    for (domain, complaint) in [
        ("facts = { a = false }, actions = {}, goals = { { 'g', wants = { b = true } } }", "`b = true`"),
        ("facts = {}, actions = { { 'x', effects = {}, run = wait } }, goals = {}", "no key `effects`"),
        ("facts = {}", "needs `facts`, `actions` and `goals`"),
    ] {
        assert_has(&planner(domain).build().err().unwrap().to_string(), &["a.lua:1", complaint]);
    }
}
