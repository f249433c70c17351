//! The pack `tanks`: its maps, its bots and its human. The rules have scenarios in the pack.

use std::collections::BTreeSet;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Ran, assert_has, wyrmind};

fn ran(args: &str) -> Ran {
    wyrmind(TempDir::new().unwrap(), args)
}

/// The share of its matches that the first brain wins against the second.
fn wins(brains: &str, seeds: &str) -> f64 {
    let result = ran(&format!("arena tanks --brains {brains} --seeds {seeds} --json")).exits(0).json();
    let table = result["table"].as_array().unwrap();
    assert!(table.iter().all(|line| line["fouls"] == 0), "{table:?}");
    let line = table.iter().find(|line| brains.starts_with(line["brain"].as_str().unwrap())).unwrap();
    line["wins"].as_f64().unwrap() / line["matches"].as_f64().unwrap()
}

#[test]
fn its_scenarios_pass() {
    assert_has(&ran("test tanks").exits(0).out, &["opposing shells cancel", " 0 failed"]);
}

#[test]
fn each_bot_is_a_step_up() {
    for pair in ["hunter,random", "sniper,idle", "sniper,hunter", "squad,hunter"] {
        let share = wins(pair, "1..8");
        assert!(share >= 0.7, "{pair}: {share}");
    }
}

#[test]
fn every_map_is_the_same_from_both_ends() {
    let mut maps = vec![];
    for flag in
        ["--set map=river", "--set map=fortress", "--set map=forest", "--seed 1", "--seed 2", "--seed 3"]
    {
        let map = ran(&format!("run tanks --turns 0 --json {flag}")).exits(0).json()["map"].take();
        let cells: String = map.as_array().unwrap().iter().filter_map(Value::as_str).collect();
        assert_eq!(cells, cells.chars().rev().collect::<String>(), "{flag}");
        assert!(!maps.contains(&cells), "{flag}");
        maps.push(cells);
    }
}

#[test]
fn a_battle_ends_with_an_outcome_in_fog_or_out_of_it() {
    for flags in ["", "--set fog=true --side red=squad --side blue=sniper"] {
        let outcome = ran(&format!("run tanks --json {flags}")).exits(0).json()["outcome"].take();
        assert!(["red", "blue", "draw"].iter().any(|known| outcome == *known), "{outcome}");
    }
}

/// Where the yellow tank is: the red one that starts in the middle column.
fn player(result: &Value, start: &Value) -> Value {
    let is_it = |actor: &&Value| actor["kind"] == "tanks:red_tank" && actor["pos"][0] == 10;
    let id = &start["actors"].as_array().unwrap().iter().find(is_it).unwrap()["id"];
    result["actors"].as_array().unwrap().iter().find(|actor| actor["id"] == *id).unwrap()["pos"].clone()
}

#[test]
fn the_teams_toss_for_ends_and_a_human_has_only_a_tanks_actions() {
    let mut ends = BTreeSet::new();
    for seed in 1..=10 {
        let run =
            |flags| ran(&format!("run tanks --set map=river --seed {seed} --json {flags}")).exits(0).json();
        let (start, result) = (run("--turns 0"), run("--side blue=idle --keys ulk"));
        assert_has(&result["messages"].to_string(), &["red was not given the action `move`"]);
        ends.insert(player(&result, &start).to_string());
    }
    assert_eq!(ends, ["[11,16]", "[9,4]"].map(String::from).into());
}
