//! What each generator makes, and what its params change.

use std::collections::BTreeSet;

use wyrmind::defs::{Defs, Name, Shape};
use wyrmind::grid::{Flood, Movement, OpenGrid, Pos};
use wyrmind::mapgen::{Map, Mapmaker, RoomKind};
use wyrmind::pack::{Section, spec};

use crate::fixture::{generate, level, load, make, picture};

fn with(generator: &str, params: &str) -> Defs {
    let tiles = "tiles: { moss: { glyph: ',' }, track: { glyph: ':' }, hedge: { glyph: '%', solid: true }, pit: { glyph: O } }";
    load(&format!("{tiles}\nlevels: {{ it: {{ generator: {generator}, params: {{ {params} }} }} }}"))
}

fn ways<'a>(defs: &'a Defs, map: &'a Map) -> impl Iterator<Item = Pos> {
    map.size.cells().filter(|&at| defs.tiles[map.tile(at)].is_way())
}

/// The masses of rock that can be walked round. Each is a loop, when the rooms are plain rectangles.
fn islands(defs: &Defs, map: &Map) -> usize {
    let mut rock: BTreeSet<Pos> = map.size.cells().filter(|&at| !defs.tiles[map.tile(at)].is_way()).collect();
    let mut masses = 0;
    while let Some(first) = rock.pop_first() {
        let mut stack = vec![first];
        while let Some(at) = stack.pop() {
            stack.extend(Movement::Eight.directions().iter().filter_map(|&step| rock.take(&(at + step))));
        }
        masses += 1;
    }
    masses - 1
}

#[test]
fn suites_have_every_shape_of_room_and_paths_between() {
    let defs = with("suites", "");
    let maps: Vec<Map> = (0..3).map(|seed| make(&defs, "it", seed)).collect();
    let shapes = [Shape::Cave, Shape::Diamond, Shape::Round, Shape::Rectangle, Shape::Irregular];
    for kind in shapes.map(RoomKind::Shaped).into_iter().chain([RoomKind::Path]) {
        assert!(maps.iter().flat_map(|map| &map.plan.rooms).any(|room| room.kind == kind), "{kind:?}");
    }
}

#[test]
fn rooms_have_the_shape_asked_for() {
    let outline = |shape: &str| {
        let map = make(&with("suites", &format!("shapes: {{ {shape}: 1 }}, room_size: 7")), "it", 1);
        let cells: Vec<Pos> = map.size.cells().filter(|&at| map.room(at) == Some(0)).collect();
        let corner = Pos::new(cells.iter().map(|at| at.x).min().unwrap(), cells[0].y);
        let glyph = |x, y| if cells.contains(&(corner + Pos::new(x, y))) { '.' } else { '#' };
        (0..7).map(|y| (0..7).map(|x| glyph(x, y)).collect()).collect::<Vec<String>>()
    };
    assert_eq!(
        outline("diamond"),
        ["###.###", "##...##", "#.....#", ".......", "#.....#", "##...##", "###.###"]
    );
    assert_eq!(
        outline("round"),
        ["##...##", "#.....#", ".......", ".......", ".......", "#.....#", "##...##"]
    );
    assert_eq!(outline("rectangle"), ["......."; 7]);
}

#[test]
fn rooms_that_are_one_wall_apart_share_a_suite() {
    let map = make(&with("suites", ""), "it", 1);
    let room = |at: Pos| map.size.contains(at).then(|| map.room(at)).flatten();
    let suite = |at: Pos| room(at).and_then(|room| map.plan.rooms[room].suite);
    let pairs = map.size.cells().flat_map(|at| [(at, at + Pos::new(2, 0)), (at, at + Pos::new(0, 2))]);
    let touching: Vec<_> =
        pairs.filter(|&(a, b)| suite(a).and(suite(b)).is_some() && room(a) != room(b)).collect();
    assert!(touching.len() > 10 && touching.iter().all(|&(a, b)| suite(a) == suite(b)));
    assert!(map.size.cells().filter_map(suite).max() > Some(3));
}

#[test]
fn loops_keep_a_level_from_being_a_tree() {
    for (generator, params) in [("rooms", ""), ("suites", "shapes: { rectangle: 1 },")] {
        let count = |loops: &str| {
            let defs = with(generator, &format!("{params} {loops}"));
            (0..10).map(|seed| islands(&defs, &make(&defs, "it", seed))).collect::<Vec<_>>()
        };
        assert_eq!(count("loops: 0"), [0; 10], "{generator}");
        assert!(count("").iter().all(|&loops| loops > 0), "{generator}");
        assert!(count("loops: 1").iter().sum::<usize>() > count("").iter().sum(), "{generator}");
    }
}

#[test]
fn winding_lengthens_paths() {
    let length = |winding: &str| {
        let defs = with("suites", &format!("path: track, winding: {winding}"));
        (0..10).map(|seed| picture(&defs, &make(&defs, "it", seed)).matches(':').count()).sum::<usize>()
    };
    assert!(length("1") > length("0") * 3 / 2);
}

#[test]
fn every_generator_takes_its_tiles_from_params() {
    let params =
        "floor: moss, path: track, wall: hedge, rock: water, door: closed_door, stairs: pit, doors: 1";
    for generator in ["suites", "rooms", "caves"] {
        let defs = with(generator, params);
        let map = make(&defs, "it", 3);
        let glyphs: BTreeSet<char> = picture(&defs, &map).chars().collect();
        assert_eq!(String::from_iter(glyphs), "\n%,:=@O~", "{generator}");
        let around = |at: Pos| Movement::Eight.directions().iter().map(move |&step| at + step);
        assert!(
            ways(&defs, &map).flat_map(around).all(|at| map.tile(at).bare() != "water"),
            "a gap in the border"
        );
    }
}

#[test]
fn doors_stand_between_two_walls() {
    for generator in ["suites", "rooms"] {
        let defs = with(generator, "doors: 1");
        let map = make(&defs, "it", 1);
        let doors: Vec<Pos> = map.size.cells().filter(|&at| map.tile(at).bare() == "door").collect();
        assert!(doors.len() > 10);
        for at in doors {
            let sides =
                Movement::Four.directions().iter().map(|&step| defs.tiles[map.tile(at + step)].glyph.char());
            let sides = String::from_iter(sides).replace('>', ".");
            assert!(sides == "#.#." || sides == ".#.#", "{at} in\n{}", picture(&defs, &map));
        }
        let defs = with(generator, "doors: 0");
        assert!(!picture(&defs, &make(&defs, "it", 1)).contains('+'));
    }
}

#[test]
fn the_start_and_stairs_go_where_they_are_asked() {
    let defs = with("suites", "start: farthest_from_centre, stairs_at: centre, path: track");
    for map in (0..10).map(|seed| make(&defs, "it", seed)) {
        let reach = |at: Pos| at.distance_squared(map.size.centre());
        let floor =
            || map.size.cells().filter(|&at| matches!(map.tile(at).bare(), "floor" | "stairs")).map(reach);
        assert_eq!((map.start.map(reach), map.stairs.map(reach)), (floor().max(), floor().min()));
    }

    let defs = with("caves", "path: track");
    for map in (0..10).map(|seed| make(&defs, "it", seed)) {
        let mut flood = Flood::default();
        let open = OpenGrid::from_fn(map.size, |at| defs.tiles[map.tile(at)].is_way());
        flood.fill(&open, Movement::Four, &[map.start.unwrap()], f64::INFINITY);
        let floor = ways(&defs, &map).filter(|&at| map.tile(at).bare() != "track");
        assert_eq!(
            flood.distance(map.stairs.unwrap()),
            floor.filter_map(|at| flood.distance(at)).reduce(f64::max)
        );
    }

    let defs = with("rooms", "stairs_at: none");
    assert!(!picture(&defs, &make(&defs, "it", 1)).contains('>'));
}

#[test]
fn a_level_depends_only_on_the_seed_its_name_and_its_params() {
    let show = |defs: &Defs, name: &str, seed| {
        let map = generate(defs, level(defs, "crypt"), name, seed).unwrap();
        format!("{}{:?}", picture(defs, &map), map.placements)
    };
    let first = show(&load(""), "base:crypt", 5);
    let busier = load("actors: { newt: {} }\nlevels: { pond: { generator: caves, spawns: { newt: 40 } } }");
    make(&busier, "pond", 5);
    make(&busier, "halls", 5);
    assert_eq!(show(&busier, "base:crypt", 5), first);
    assert_ne!(show(&busier, "base:crypt", 6), first);
    assert_ne!(show(&busier, "base:crypt#2", 5), first);
}

#[test]
fn watching_the_steps_changes_nothing() {
    let defs = load("");
    let mut steps = vec![];
    let mut watch = |name: &str, map| steps.push((name.to_string(), picture(&defs, &map)));
    Mapmaker::without_scripts(&defs)
        .generate_in_steps(level(&defs, "halls"), "halls", 1, Some(&mut watch))
        .unwrap();
    let (names, pictures): (Vec<String>, Vec<String>) = steps.into_iter().unzip();
    assert_eq!(names, ["vaults", "rooms", "paths", "loops", "doors", "start and stairs", "spawns"]);
    assert!(pictures[..6].windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(pictures[6], picture(&defs, &make(&defs, "halls", 1)));
}

#[test]
fn a_packs_own_tiles_are_the_defaults_where_they_suit() {
    let defs = load("tiles: { floor: {}, door: { solid: true } }\nlevels: { it: { generator: rooms } }");
    let tiles: BTreeSet<&str> = make(&defs, "it", 1).palette.iter().map(|tile| tile.as_str()).collect();
    assert_eq!(tiles, ["base:door", "base:stairs", "base:wall", "test:floor"].into());
}

#[test]
fn patches_reach_params_vaults_and_tables() {
    let defs = load(
        "spawn_tables: { pond: { entries: { newt: { count: [1, 3] } } } }
actors: { newt: {} }
patches:
  base:levels/crypt: { set: { params.loops: 0, vaults: {} } }
  base:moat: { multiply: { weight: 4 } }
  pond: { multiply: { entries.newt.count: 1.5 } }",
    );
    assert_eq!(islands(&defs, &make(&defs, "crypt", 1)), 0);
    assert_eq!(defs.vaults[Name::new("base:moat")].weight, 4.0);
    assert_eq!(defs.spawn_tables[Name::new("test:pond")].groups[0].members[0].1, 2..=5);
}

#[test]
fn the_schema_describes_every_param() {
    let mut schemas = schemars::SchemaGenerator::default();
    spec::schema(Section::Levels, &mut schemas);
    for generator in ["Suites", "Rooms", "Caves"] {
        let params = schemas.definitions()[generator]["properties"].as_object().unwrap();
        assert!(
            params.len() > 11 && params.values().all(|param| param["description"].is_string()),
            "{generator}"
        );
    }
}
