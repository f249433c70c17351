//! Known seeds, drawn in catalogue.txt. If they change, so does every player's seed and recording.
//!
//! To accept a change, run the test with `WYRMIND_BLESS=1`.

use crate::fixture::{load, make, picture, places};

const LEVELS: &str = r##"
actors: { newt: {} }
vaults:
  pool: { legend: { "~": water, "+": closed_door }, map: "+....\n#.~~.\n#...." }
spawn_tables:
  pond: { entries: { newt: { count: [1, 3] } } }
levels:
  suites: { generator: suites, size: [64, 24], params: { rock: rock }, spawns: { newt: 1, pond: 2 } }
  rooms: { extends: suites, generator: rooms, vaults: { pool: 1 } }
  caves: { extends: suites, generator: caves }
"##;

#[test]
fn known_seeds_give_known_levels() {
    let defs = load(LEVELS);
    let mut drawn = String::new();
    for name in ["suites", "rooms", "caves"] {
        for seed in [1, 2] {
            let map = make(&defs, name, seed);
            let newts: Vec<String> = places(&map, "newt").iter().map(ToString::to_string).collect();
            drawn += &format!("{name}, seed {seed}\n{}newts: {}\n\n", picture(&defs, &map), newts.join(" "));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/levels/catalogue.txt");
    if std::env::var_os("WYRMIND_BLESS").is_some() {
        std::fs::write(path, &drawn).unwrap();
    }
    let known = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(drawn == known, "the levels are now:\n{drawn}");
}
