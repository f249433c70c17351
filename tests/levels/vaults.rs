use std::collections::BTreeSet;

use wyrmind::defs::Defs;
use wyrmind::grid::Pos;
use wyrmind::mapgen::{Map, RoomKind, Who};

use crate::fixture::{load, make, picture, places, try_make};

const POST: &str = r#"
actors: { guard: { stats: { hp: 1 } } }
items: { coin: {} }
vaults:
  post:
    legend:
      g: { actor: guard, facing: [1, 0], stats: { hp: 9 } }
      $: { item: coin }
      ">": stairs
      "+": closed_door
    map: |
      ###+##
      +g.$.+
      #>.@.#
      ###+##
  fixed: { extends: post, rotate: false, mirror: false }
  turned: { extends: post, mirror: false }
  flipped: { extends: post, rotate: false }
"#;

fn level_with(vaults: &str) -> Defs {
    load(&format!("{POST}levels: {{ it: {{ generator: rooms, size: [40, 24], vaults: {{ {vaults} }} }} }}"))
}

fn vaults(map: &Map) -> Vec<&'static str> {
    let name = |kind| if let RoomKind::Vault(id) = kind { Some(id.bare()) } else { None };
    map.plan.rooms.iter().filter_map(|room| name(room.kind)).collect()
}

#[test]
fn a_vault_takes_the_poses_that_it_allows_and_facing_turns_with_it() {
    let poses = |vault: &str| {
        let defs = level_with(&format!("{vault}: 1"));
        let pose = |seed| {
            let map = make(&defs, "it", seed);
            let guard = map.placements.iter().find(|placed| placed.writes.facing.is_some()).unwrap();
            assert_eq!(places(&map, "coin"), [guard.at + guard.writes.facing.unwrap() * 2]);
            assert_eq!(guard.writes.stats.len(), 1);
            (guard.writes.facing.unwrap(), map.stairs.unwrap() - guard.at)
        };
        (0..80).map(pose).collect::<BTreeSet<_>>()
    };
    let (east, south) = (Pos::new(1, 0), Pos::new(0, 1));
    assert_eq!(poses("fixed"), [(east, south)].into());
    assert_eq!(poses("flipped"), [(east, south), (-east, south)].into());
    assert_eq!(poses("turned"), [(east, south), (south, -east), (-east, -south), (-south, east)].into());
    assert_eq!(poses("post").len(), 8);
}

#[test]
fn a_vault_may_hold_the_start_but_there_is_one_player_and_it_comes_first() {
    let map = make(&level_with("fixed: 3"), "it", 1);
    assert_eq!(vaults(&map), ["fixed"; 3]);
    assert_eq!(map.placements.iter().filter(|placed| placed.who == Who::Player(None)).count(), 1);
    assert_eq!((map.placements[0].who, Some(map.placements[0].at)), (Who::Player(None), map.start));
    assert!(places(&map, "coin").contains(&(map.start.unwrap() - Pos::new(0, 1))));
}

#[test]
fn no_door_of_a_vault_opens_on_rock() {
    let defs = level_with("post: 1");
    let mut doors = BTreeSet::new();
    for map in (0..40).map(|seed| make(&defs, "it", seed)) {
        let is_way = |at: Pos| defs.tiles[map.tile(at)].is_way();
        let own: Vec<Pos> = map.size.cells().filter(|&at| map.tile(at).bare() == "closed_door").collect();
        let leads = |&at: &Pos| {
            [Pos::new(1, 0), Pos::new(0, 1)].iter().any(|&way| is_way(at + way) && is_way(at - way))
        };
        assert!(own.iter().all(leads), "{}", picture(&defs, &map));
        doors.insert(own.len());
    }
    assert!(doors.contains(&1) && doors.contains(&2), "{doors:?}");
}

#[test]
fn a_tag_draws_by_weight_from_the_vaults_that_fit() {
    let defs = load(&format!(
        "vaults:
  common: {{ tags: [nook], weight: 3, map: '..' }}
  rare: {{ tags: [nook], map: '..' }}
  never: {{ tags: [nook], weight: 0, map: '..' }}
  huge: {{ tags: [nook], weight: 100, map: '{}' }}
levels:
  one: {{ generator: rooms, size: [20, 20], vaults: {{ nook: 1 }} }}
  two: {{ extends: one, vaults: {{ nook: 2 }} }}
  cramped: {{ generator: rooms, size: [20, 20], vaults: {{ huge: 1 }} }}",
        ".".repeat(17)
    ));
    let drawn: Vec<&str> = (0..400).flat_map(|seed| vaults(&make(&defs, "one", seed))).collect();
    let count = |name| drawn.iter().filter(|&&drawn| drawn == name).count();
    assert!((270..330).contains(&count("common")) && count("common") + count("rare") == 400);
    for seed in 0..20 {
        assert_eq!(BTreeSet::from_iter(vaults(&make(&defs, "two", seed))), ["common", "rare"].into());
    }
    let problem = try_make(&defs, "cramped", 1).unwrap_err().to_string();
    assert!(
        problem.starts_with("content/test.yaml:9: level `cramped`, seed 1: no room for the 17x1 vault"),
        "{problem}"
    );
}

#[test]
fn another_pack_adds_a_vault_to_the_dungeon_with_a_tag() {
    let defs = load("vaults: { den: { tags: [dungeon], map: '...' } }");
    for name in ["halls", "crypt", "cave"] {
        assert!((0..100).any(|seed| vaults(&make(&defs, name, seed)).contains(&"den")), "{name}");
    }
}
