//! Each mistake is reported once, with its line, its cause and a fix.

use crate::fixture::try_load;

#[track_caller]
fn assert_reports(content: &str, line: u32, cause: &str, fix: &str) {
    let reports: Vec<String> = try_load(content).1.errors().map(ToString::to_string).collect();
    let is_right = |report: &String| {
        report.starts_with(&format!("content/test.yaml:{line}: "))
            && report.contains(cause)
            && report.contains(fix)
    };
    assert!(reports.len() == 1 && is_right(&reports[0]), "{reports:#?}");
}

#[test]
fn in_a_level() {
    let cases = [
        ("generator: suits", "unknown generator `suits`", "did you mean `suites`?"),
        ("generator: [caves]", "expected text", ""),
        ("size: [7, 50]\n    generator: caves", "7x50 is too small", "from 8 to 4096"),
        ("size: [80, 5000]\n    generator: caves", "5000 is out of range", "to 4096"),
        ("size: [0, 5]", "0 is out of range", "from 1"),
        ("generator: rooms\n    map: '.'", "both a `map` and a `generator`", "vault"),
        ("params: { fill: 1 }\n    size: [9, 9]", "only a level with a `generator`", "generator: suites"),
        ("vaults: { moat: 1 }\n    size: [9, 9]", "only a level with a `generator`", "generator: suites"),
        ("vaults: { dungoen: 1 }\n    generator: rooms", "unknown vault", "did you mean `dungeon`?"),
        (
            "spawns: { dungeon_item: 1 }\n    size: [9, 9]",
            "unknown actor, item or spawn table",
            "`dungeon_items`?",
        ),
        ("spawns: { dungeon_items: -1 }\n    size: [9, 9]", "-1 is out of range", "from 0"),
    ];
    for (fields, cause, fix) in cases {
        assert_reports(&format!("levels:\n  it:\n    {fields}\n"), 3, cause, fix);
    }
    assert_reports("levels:\n  it: {}", 2, "needs a `map`, a `generator` or a `size`", "");
}

#[test]
fn in_params() {
    let cases = [
        ("suites", "room_sise: 5", "unknown key `room_sise`", "did you mean `room_size`?"),
        ("rooms", "winding: 1", "unknown key `winding`", "`density`"),
        ("caves", "fill: 45", "45 is out of range", "from 0 to 1"),
        ("caves", "fill: .nan", "", ""),
        ("suites", "room_size: [2, 9]", "2 is out of range", "from 3 to 40"),
        ("suites", "shapes: { dimond: 1 }", "unknown value `dimond`", "did you mean `diamond`?"),
        ("suites", "shapes: { round: 0 }", "every room shape has a weight of 0", "round: 1"),
        ("rooms", "floor: flor", "unknown tile `flor`", "did you mean `floor`?"),
        ("rooms", "floor: water", "cannot be a generator's `floor`", "not solid"),
        ("rooms", "wall: closed_door", "cannot be a generator's `wall`", "no `opens_to`"),
        ("rooms", "door: wall", "cannot be a generator's `door`", "has `opens_to`"),
        ("caves", "start: none", "allowed for the stairs", "`random`"),
        ("caves", "stairs_at: farthest", "unknown value `farthest`", "`farthest_from_"),
    ];
    for (generator, param, cause, fix) in cases {
        let content = format!(
            "levels:\n  it:\n    generator: {generator}\n    params:\n      loops: 0\n      {param}\n"
        );
        assert_reports(&content, 6, cause, fix);
    }
}

#[test]
fn in_a_vault() {
    let used = |rows: &str| {
        format!(
            "vaults:\n  den:\n    tags: [lair]\n    map: |\n      ####\n      {rows}\n      ####\nlevels: {{ it: {{ generator: rooms, vaults: {{ den: 1, lair: 1 }} }} }}"
        )
    };
    assert_reports(&used("#..#\n      #.#"), 7, "this row is 3 cells wide, but the first is 4", "");
    assert_reports(&used("#.x#"), 6, "unknown glyph `x`", "add it to the legend");
    assert_reports("vaults:\n  den: { weight: 2 }", 2, "has no `map`", "map: |");
    assert_reports("vaults:\n  den:\n    map: '.'\n    weight: -1", 4, "weight of -1", "from 0");
}

#[test]
fn in_a_spawn_table() {
    let table = |entry: &str| {
        format!("actors: {{ newt: {{}} }}\nspawn_tables:\n  pond:\n    entries:\n      {entry}")
    };
    assert_reports(&table("nwet: 1"), 5, "unknown actor or item `nwet`", "did you mean `newt`?");
    assert_reports(&table("newt: { cuont: 2 }"), 5, "unknown key `cuont`", "did you mean `count`?");
    assert_reports(&table("newt: { with: { nwet: 2 } }"), 5, "`nwet`", "did you mean `newt`?");
    assert_reports("actors: { newt: {} }\nspawn_tables: { newt: {} }", 2, "duplicate id", "rename");
}
