//! The audit must be able to fail, so it is shown maps that are known to be bad.

use wyrmind::grid::Movement;
use wyrmind::lab::audit::{AuditReport, ChosenLevel, Measures, NAMED_FAILURES, audit, inspect};
use wyrmind::mapgen::Map;

use crate::fixture::{level, load, make, packs, try_make};

fn audited(content: &str, name: &str, movement: Movement) -> AuditReport {
    let chosen = ChosenLevel { level: level(&load(content), name).clone(), name: name.into(), game: None };
    audit(&packs(content), &chosen, 1..=300, movement, || {}).unwrap()
}

fn verdict(rows: &[&str], movement: Movement) -> Result<Measures, String> {
    let map = rows.join("\\n");
    let defs =
        load(&format!(r#"levels: {{ it: {{ map: "{map}", legend: {{ "+": closed_door, "~": water }} }} }}"#));
    inspect(&defs, level(&defs, "it"), &make(&defs, "it", 1), movement)
}

#[test]
fn a_corner_or_water_is_no_way_through() {
    for movement in [Movement::Four, Movement::Eight] {
        let fault = "2 of 4 cells cannot be reached from (0, 0): the first is (2, 1)";
        assert_eq!(verdict(&["@.##", "##.."], movement), Err(fault.into()));
        assert!(verdict(&["@~."], movement).is_err());
        assert!(verdict(&["@+."], movement).is_ok());
    }
}

#[test]
fn it_measures_walks_by_the_rules_of_movement() {
    let rows = ["@..##", ".....", "...#."];
    let measures = |longest_walk| Ok(Measures { floor: 12, rooms: 0, suites: 0, dead_ends: 1, longest_walk });
    assert_eq!((verdict(&rows, Movement::Four), verdict(&rows, Movement::Eight)), (measures(6), measures(5)));
    assert_eq!(verdict(&["@.", ".."], Movement::Eight).unwrap().longest_walk, 1);
    assert_eq!(verdict(&["@+", ".."], Movement::Eight).unwrap().longest_walk, 2);
}

#[test]
fn it_catches_a_generated_map_that_has_been_spoiled() {
    let defs = load("");
    let fault = |spoil: fn(&mut Map)| {
        let mut map = make(&defs, "crypt", 1);
        spoil(&mut map);
        inspect(&defs, level(&defs, "crypt"), &map, Movement::Eight).unwrap_err()
    };
    fn wall_in_stairs(map: &mut Map) {
        for &step in Movement::Four.directions() {
            map.cells[map.size.index(map.stairs.unwrap() + step)] = map.cells[0];
        }
    }
    assert!(fault(wall_in_stairs).contains("the stairs among them"));
    assert_eq!(fault(|map| map.stairs = map.start), "it has no stairs");
    assert_eq!(
        fault(|map| map.cells[1] = map.cells[map.size.index(map.start.unwrap())]),
        "its edge is open at (1, 0)"
    );
    assert!(fault(|map| map.placements.push(map.placements[0].clone())).starts_with("two blockers share"));
}

#[test]
fn a_report_names_the_lowest_failing_seeds_and_counts_the_rest() {
    let content = r####"
vaults: { tomb: { diggable: false, map: "###\n#.#\n###" } }
levels: { it: { generator: caves, size: [20, 20], vaults: { tomb: [0, 1] } } }"####;
    let (defs, report) = (load(content), audited(content, "it", Movement::Eight));
    let failing: Vec<u64> = (1..=300).filter(|&seed| try_make(&defs, "it", seed).is_err()).collect();
    assert_eq!((report.failed as usize, report.passed + report.failed), (failing.len(), 300));
    assert_eq!(
        report.failures.iter().map(|failure| failure.0).collect::<Vec<_>>(),
        failing[..NAMED_FAILURES]
    );
}

#[test]
fn the_dungeon_passes() {
    for (name, movement) in [("halls", Movement::Eight), ("crypt", Movement::Four), ("cave", Movement::Eight)]
    {
        let report = audited("", name, movement);
        assert_eq!((report.passed, report.failures), (300, vec![]), "{name}");
    }
}
