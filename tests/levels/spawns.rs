use std::collections::BTreeSet;

use wyrmind::defs::Defs;
use wyrmind::grid::Pos;
use wyrmind::mapgen::Who;

use crate::fixture::{load, make, places, try_make};

fn with(content: &str) -> Defs {
    load(&format!(
        "actors: {{ ant: {{}}, queen: {{}}, moth: {{ blocks: false }} }}\nitems: {{ egg: {{}} }}\n{content}"
    ))
}

#[test]
fn counts_are_exact_and_ranges_include_both_ends() {
    let defs = with("levels: { it: { size: [9, 9], spawns: { ant: 7, queen: [2, 4] } } }");
    let counts =
        |kind| (0..40).map(|seed| places(&make(&defs, "it", seed), kind).len()).collect::<BTreeSet<_>>();
    assert_eq!((counts("ant"), counts("queen")), ([7].into(), [2, 3, 4].into()));
}

#[test]
fn blockers_keep_apart_and_off_the_start_while_others_share() {
    let defs = with("levels: { it: { size: [5, 4], spawns: { moth: 50, ant: 19, egg: 30 } } }");
    let map = make(&defs, "it", 1);
    assert_eq!((map.placements[0].who, map.start), (Who::Player(None), Some(Pos::new(2, 2))));
    let taken: BTreeSet<Pos> = places(&map, "ant").into_iter().chain(map.start).collect();
    assert_eq!((taken.len(), places(&map, "moth").len(), places(&map, "egg").len()), (20, 50, 30));
}

#[test]
fn an_open_level_can_be_filled_and_then_has_no_start() {
    let defs = with(
        "levels:\n  full: { size: [5, 4], spawns: { ant: 20 } }\n  over: { size: [5, 4], spawns: { ant: 21 } }",
    );
    let map = make(&defs, "full", 1);
    assert_eq!(
        (BTreeSet::from_iter(places(&map, "ant")).len(), map.placements.len(), map.start),
        (20, 20, None)
    );
    let problem = try_make(&defs, "over", 1).unwrap_err().to_string();
    assert!(
        problem.starts_with("content/test.yaml:5: level `over`, seed 1: no room for another `test:ant`"),
        "{problem}"
    );
}

#[test]
fn a_drawn_level_scatters_on_its_free_floor() {
    let defs = with(
        "levels: { it: { map: '#@q.$#.', legend: { q: { actor: queen }, $: { item: egg } }, spawns: { ant: 3 } } }",
    );
    assert_eq!(
        BTreeSet::from_iter(places(&make(&defs, "it", 1), "ant").iter().map(|at| at.x)),
        [3, 4, 6].into()
    );
}

#[test]
fn a_generated_level_keeps_its_doors_stairs_and_start_clear() {
    let defs =
        with("levels: { it: { generator: rooms, params: { calm: 9 }, spawns: { ant: 600, egg: 600 } } }");
    let map = make(&defs, "it", 1);
    assert!(map.placements.iter().all(|placed| map.tile(placed.at).bare() == "floor"));
    assert!(places(&map, "ant").iter().all(|&at| !map.start.unwrap().within(at, 9)));
}

#[test]
fn a_table_is_drawn_from_by_weight() {
    let defs = with(
        "spawn_tables: { nest: { entries: { ant: 3, queen: 0, egg: { weight: 1 } } }, bare: {} }
levels: { it: { size: [60, 60], spawns: { nest: 2000, bare: 5 } } }",
    );
    let map = make(&defs, "it", 1);
    let [ants, eggs] = ["ant", "egg"].map(|kind| places(&map, kind).len());
    assert!((1440..1560).contains(&ants) && ants + eggs == 2000 && map.placements.len() == 2001, "{ants}");
}

#[test]
fn a_group_stands_together() {
    let defs = with(
        "spawn_tables: { nest: { entries: { queen: { with: { ant: [3, 5], egg: 2 } } } } }
levels: { it: { generator: rooms, spawns: { nest: 1 } } }",
    );
    for map in (0..30).map(|seed| make(&defs, "it", seed)) {
        let [queens, ants, eggs] = ["queen", "ant", "egg"].map(|kind| places(&map, kind));
        assert!(queens.len() == 1 && (3..=5).contains(&ants.len()) && eggs.len() == 2);
        assert!(ants.iter().chain(&eggs).all(|at| (1..=7).contains(&at.square_distance(queens[0]))));
    }
}

#[test]
fn another_pack_appends_to_the_dungeons_table_and_the_walls_stay_put() {
    let patched = with("patches: { base:dungeon_creatures: { append: { entries: { ant: 1000 } } } }");
    for (name, draws) in [("halls", 5), ("crypt", 2), ("cave", 2)] {
        let map = make(&patched, name, 1);
        assert!(places(&map, "ant").len() >= draws, "{name}");
        assert_eq!(map.cells, make(&load(""), name, 1).cells);
    }
}

#[test]
fn a_table_stops_when_the_level_is_full() {
    let defs = with(
        "spawn_tables: { nest: { entries: { ant: { count: 3 } } } }
levels: { it: { size: [3, 3], spawns: { nest: 9 } } }",
    );
    let map = make(&defs, "it", 1);
    assert_eq!((places(&map, "ant").len(), map.start), (8, Some(Pos::new(1, 1))));
}
