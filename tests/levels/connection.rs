//! Whatever a generator and its vaults leave, every cell can be walked to.

use rand::RngExt;
use rand::seq::IndexedRandom;
use wyrmind::defs::Defs;
use wyrmind::grid::{Flood, Movement, OpenGrid};
use wyrmind::lab::audit::inspect;
use wyrmind::mapgen::Map;
use wyrmind::random::{Stream, stream};

use crate::fixture::{generate, level, load, make, picture, try_make};

/// Asks the game's own flood, as a second opinion beside the audit's.
fn is_connected(defs: &Defs, map: &Map, movement: Movement) -> bool {
    let open = OpenGrid::from_fn(map.size, |at| defs.tiles[map.tile(at)].is_way());
    let mut flood = Flood::default();
    flood.fill(&open, movement, &[map.start.unwrap()], f64::INFINITY);
    map.size.cells().all(|at| !open.is_open(at) || flood.distance(at).is_some())
}

fn any_params(generator: &str, dice: &mut Stream) -> String {
    let [a, b, c] = [(); 3].map(|_| *[0.0, 0.1, 0.45, 0.55, 0.9, 1.0].choose(dice).unwrap());
    let room_size = [dice.random_range(3..=9), *[3, 6, 14, 40].choose(dice).unwrap()];
    let own = match generator {
        "suites" => {
            let shape = ["cave", "diamond", "round", "rectangle", "irregular"].choose(dice).unwrap();
            let shapes = if dice.random() { format!("shapes: {{ {shape}: 1 }},") } else { String::new() };
            let (most, gap) = (dice.random_range(1..=12), dice.random_range(2..=12));
            format!("{shapes} room_size: {room_size:?}, suite_size: [1, {most}], gap: {gap}, winding: {a}")
        }
        "rooms" => format!("room_size: {room_size:?}, density: {a}"),
        _ => format!(
            "fill: {a}, smoothing: {}, smallest: {}",
            dice.random_range(0..6),
            dice.random_range(1..30)
        ),
    };
    let start = ["random", "centre", "farthest_from_centre"].choose(dice).unwrap();
    let stairs =
        ["random", "centre", "farthest_from_centre", "farthest_from_start", "none"].choose(dice).unwrap();
    format!("{own}, doors: {b}, loops: {c}, door: closed_door, start: {start}, stairs_at: {stairs}")
}

#[test]
fn any_size_and_params_give_a_connected_level() {
    let mut dice = stream(1, "levels");
    let mut content = String::from(
        r######"
vaults:
  sealed: { tags: [dungeon], map: "#####\n#.#.#\n#####" }
  bare: { tags: [dungeon], map: ".#.\n#.#" }
  pond: { tags: [dungeon], legend: { "~": water, "+": closed_door }, map: "+~~~+\n~~.~~\n~~~~+" }
levels:
"######,
    );
    let count = 900;
    for number in 0..count {
        let generator = ["suites", "rooms", "caves"][number % 3];
        // The small and the thin are hardest, and so are the edges of a row's words.
        let mut side = || match dice.random_range(0..4) {
            0 => dice.random_range(8..=11),
            1 => *[63, 64, 65, 128, 129].choose(&mut dice).unwrap(),
            _ => dice.random_range(8..=60),
        };
        let (size, vaults) = ([side(), side()], [0, 0, 2, 30][number % 4]);
        let params = any_params(generator, &mut dice);
        content += &format!(
            "  l{number}: {{ generator: {generator}, size: {size:?}, vaults: {{ dungeon: {vaults} }}, params: {{ {params} }} }}\n"
        );
    }
    let defs = load(&content);
    for (number, recipe) in content.lines().skip_while(|line| *line != "levels:").skip(1).enumerate() {
        for (seed, movement) in [Movement::Four, Movement::Eight].into_iter().enumerate() {
            let (name, seed) = (format!("l{number}"), seed as u64);
            let level = level(&defs, &name);
            let map = generate(&defs, level, &name, seed).unwrap_or_else(|fault| panic!("{fault}\n{recipe}"));
            let fault = inspect(&defs, level, &map, movement).err();
            let is_sound = fault.is_none() && is_connected(&defs, &map, movement);
            assert!(is_sound, "{fault:?}\n{recipe}\nseed {seed}\n{}", picture(&defs, &map));
        }
    }
}

const TREASURY: &str = r#"
vaults:
  treasury:
    legend: { ">": stairs }
    map: |
      #####
      #...#
      #.>.#
      #...#
      #####
  strongroom: { extends: treasury, diggable: false }
  lodge:
    extends: strongroom
    legend: { "+": closed_door }
    map: |
      #####
      #.>.+
      #####
levels:
  suites: { generator: suites, size: [40, 24], vaults: { treasury: 1 } }
  rooms: { generator: rooms, size: [40, 24], vaults: { treasury: 1 } }
  caves: { generator: caves, size: [40, 24], vaults: { treasury: 1 } }
  locked: { generator: rooms, size: [40, 24], vaults: { strongroom: 1 } }
  lodged: { generator: suites, size: [40, 24], vaults: { lodge: 1 } }
"#;

#[test]
fn a_sealed_vault_that_holds_the_stairs_is_broken_into_once() {
    let defs = load(TREASURY);
    for (name, seed) in
        ["suites", "rooms", "caves"].into_iter().flat_map(|name| (0..30).map(move |seed| (name, seed)))
    {
        let map = make(&defs, name, seed);
        let (shown, stairs) = (picture(&defs, &map), map.stairs.unwrap());
        assert_eq!(shown.matches('>').count(), 1, "{shown}");
        assert!(is_connected(&defs, &map, Movement::Four), "{shown}");
        let wall = map.size.cells().filter(|at| at.square_distance(stairs) == 2);
        let breach: Vec<_> = wall.filter(|&at| defs.tiles[map.tile(at)].is_way()).collect();
        assert!(breach.iter().all(|at| at.square_distance(breach[0]) <= 1), "{shown}");
    }
}

#[test]
fn a_vault_that_cannot_be_joined_is_an_error_with_level_seed_and_suites() {
    let problem = try_make(&load(TREASURY), "locked", 7).unwrap_err().to_string();
    let cause = "content/test.yaml:23: level `locked`, seed 7: suite 4 (the vault `test:strongroom`, at (3, 17)) \
        cannot be joined to suites 0, 1, 2, 3";
    assert!(problem.starts_with(cause), "{problem}");
}

#[test]
fn a_vault_that_cannot_be_dug_is_joined_by_its_door() {
    let defs = load(TREASURY);
    for seed in 0..50 {
        let map = make(&defs, "lodged", seed);
        assert!(is_connected(&defs, &map, Movement::Four), "{}", picture(&defs, &map));
    }
}

/// A large level is searched a strip at a time, and a wide one has only two rows to a strip.
#[test]
fn large_levels_are_connected() {
    for generator in ["suites", "rooms", "caves"] {
        for size in [[300, 200], [4096, 16], [8, 4096]] {
            let defs = load(&format!(
                "levels: {{ it: {{ generator: {generator}, size: {size:?}, vaults: {{ dungeon: 20 }} }} }}"
            ));
            assert!(is_connected(&defs, &make(&defs, "it", 1), Movement::Four), "{generator} {size:?}");
        }
    }
}
