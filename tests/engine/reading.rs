//! A pack's files mean what their writer meant, or the mistake is named.

use std::io::Write;

use tempfile::TempDir;
use wyrmind::defs::Name;
use wyrmind::diagnostic::Problems;
use wyrmind::pack::{Location, link, param};

use crate::support::{Draft, MANIFEST, Play, assert_has, build, folder, pack, problems, write, wyrmind};

fn content(yaml: &str) -> String {
    problems(&[("content/a.yaml", yaml)])
}

fn evaluate(draft: &Draft, lua: &str) -> String {
    draft.start().session.evaluate(&format!("local a = thing(1) return {lua}"), None).unwrap().unwrap()
}

#[test]
fn an_alias_means_the_last_anchor_of_its_name() {
    let yaml = "actors:
  mouse: { stats: &hp { hp: 3 } }
  young_rat: { stats: *hp }
  rat: { stats: &hp { hp: 10 } }
  big_rat: { stats: *hp }
  troll: { stats: &boss { hp: 500 } }";
    let draft = Draft::new("ab").mark('a', "young_rat").mark('b', "big_rat").file("content/a.yaml", yaml);
    assert_eq!(evaluate(&draft, "a.hp, thing(2).hp"), "3, 10");
    assert_has(&content("_a: &a [*a]"), &["a.yaml:1", "inside the value"]);
    let nested: String = (1..40).map(|n| format!("_{n}: &a{n} [*a{}]\n", n - 1)).collect();
    assert_has(&content(&format!("_0: &a0 x\n{nested}")), &["a.yaml:33", "limit of 32 levels"]);
}

#[test]
fn a_field_that_takes_text_keeps_it_as_written() {
    for text in ["1.10", "007", "1e3", "0x1F", "+5", "True", "no", "1_000", "12345678901234567890123"] {
        let draft = Draft::new("a").actor('a', &format!("name: {text}, team: {text}"));
        assert_eq!(evaluate(&draft, "a.name, a.team"), format!("{text}, {text}"));
    }
    let manifest = format!("{MANIFEST}depends: {{ base: 0.10 }}");
    assert_eq!(pack(&[("pack.yaml", &manifest)]).unwrap().depends[0].versions.to_string(), "^0.10");
}

#[test]
fn a_stat_has_the_type_that_it_is_written_with() {
    for (written, read) in [
        ("1e3", "number, 1000"),
        ("-.5", "number, -0.5"),
        ("0xff", "number, 255"),
        ("FALSE", "boolean, false"),
        ("~", "nil, nil"),
        ("'no'", "string, no"),
        ("\"1,000\"", "string, 1,000"),
        ("!!str 5", "string, 5"),
        ("1.2.3", "string, 1.2.3"),
        ("2d6", "string, 2d6"),
        ("north", "string, north"),
    ] {
        let draft = Draft::new("a").actor('a', &format!("stats: {{ x: {written} }}"));
        assert_eq!(evaluate(&draft, "type(a.x), a.x"), read);
    }
    let draft = Draft::new("a").actor('a', "stats: { x: { 2: a, '3': b, no: c, 04: d } }");
    assert_eq!(evaluate(&draft, "a.x[2], a.x['3'], a.x.no, a.x['04']"), "a, b, c, d");
    assert_eq!(evaluate(&Draft::new("a").actor('a', "stats: { x: [n, 1] }"), "a.x[1], a.x[2] + 1"), "n, 2");
}

#[test]
fn a_value_that_may_not_be_meant_as_text_is_an_error_wherever_any_type_will_do() {
    let cases = [
        ("1,000", "1000 or 0.5"),
        ("0,5", "1000 or 0.5"),
        ("1 000", "1000 or 0.5"),
        ("1.000.000", "1000 or 0.5"),
        ("50%", "1000 or 0.5"),
        ("\u{2212}5", "1000 or 0.5"),
        ("010", "leading zeros"),
        ("2-4", "{ whole: [2, 4] }"),
        ("no", "write `false`"),
        ("Off", "write `false`"),
        ("YES", "write `true`"),
        ("N", "write `false`"),
        ("nil", "write `~`"),
        ("12345678901234567891", "up to 15 digits"),
    ];
    let places = [
        "actors:\n  a: { stats: { x: §, y: 1 } }",
        "actors:\n  a:\n    stats:\n      x: §",
        "games:\n  a: { start: cave, params: { x: § } }",
        "patches:\n  wolf: { set: { stats.hp: § } }",
        "levels:\n  a: { map: x, legend: { x: { actor: wolf, stats: { hp: § } } } }",
    ];
    for ((value, fix), place) in cases.into_iter().flat_map(|case| places.map(|place| (case, place))) {
        let listed = content(&place.replace('§', value));
        assert_has(&listed, &[&format!("a.yaml:{}: `{value}`", place.lines().count()), fix]);
        assert_eq!(listed.lines().count(), 1, "{listed}");
    }
}

#[test]
fn set_reads_a_value_as_a_pack_would() {
    let loaded =
        Draft::new(".").game("params: { n: 1, flag: true, text: a, list: [], any: ~ }").build().unwrap();
    let set = |name, text| match param(&loaded.defs.games[Name::new("demo:game")], name, text) {
        Ok((_, value)) => value.to_json().to_string(),
        Err(problem) => problem.to_string(),
    };
    assert_eq!([set("n", "1e3"), set("text", "1.10"), set("any", "#f00")], ["1000", "\"1.10\"", "\"#f00\""]);
    assert_eq!(set("list", "[&a 1, &a 2, *a, &b 3]"), "[1,2,2,3]");
    for (name, text, fix) in [
        ("n", "0,5", "1000 or 0.5"),
        ("n", "1 #0", "takes a number"),
        ("flag", "off", "`true` or `false`"),
        ("any", "off", "write `false`"),
        ("list", "{ a: 1,000 }", "not one number"),
        ("list", "[a, b", "not closed"),
    ] {
        assert_has(&set(name, text), &[fix]);
    }
}

#[test]
fn what_a_comma_or_a_comment_would_swallow_is_named() {
    for (fields, fix) in [
        ("stats: { title: Grok, the Mighty }", "\"Grok, the Mighty\" in quotes"),
        ("stats: { hp:5 }", "`hp: 5`"),
        ("stats: { hp = 5 }", "`hp: 5`"),
        ("name: #1 fan", "in quotes"),
        ("stats: { \u{a0}hp: 5 }", "no-break space"),
    ] {
        assert_has(&content(&format!("actors:\n  a:\n    {fields}\n")), &["a.yaml:3", fix]);
    }
    assert_has(&content("actors:\n  a:\n    stats:\n      tint: #ff0000"), &["a.yaml:4", "\"#ff0000\""]);
    let legend = "levels:\n  a:\n    legend:\n      #: water\n      x: floor\n    map: '#x'";
    assert_has(&content(legend), &["a.yaml:4", "`\"#\": water`"]);
    assert_has(&content("actors:\n  a: { speed: 1\n  b: {}\n"), &["a.yaml:2", "not closed"]);
    assert_has(&content("actors:\n  a:\n    name:\u{a0}a\n    speed: 1"), &["a.yaml:3", "no-break space"]);
    let manifest = format!("{MANIFEST}---\ndepends: {{ tanks: '*' }}");
    assert_has(&problems(&[("pack.yaml", &manifest)]), &["pack.yaml:5", "one YAML document"]);
}

fn hut(header: &str, rest: &str) -> String {
    let rows = ["  ###  ", "###.###", "#.....#", "#######"].map(|row| format!("      {row}\n")).concat();
    format!("  hut:\n    legend: {{ ' ': water }}\n    map: {header}\n{rows}{rest}")
}

#[test]
fn a_map_whose_first_row_is_indented_loses_no_row() {
    for section in ["levels", "vaults"] {
        assert_has(&content(&format!("{section}:\n{}", hut("|", ""))), &["a.yaml:6", "write `|2`"]);
    }
    let scenarios = folder(&[("tests/a.yaml", &hut("|", "    expect: [{ count: 0 }]"))]);
    assert_has(&wyrmind(scenarios, "test").exits(1).err, &["a.yaml:5", "write `|2`"]);

    let yaml =
        format!("games: {{ game: {{ start: hut }} }}\nlevels:\n{}", hut("|2", "     # a real comment\n"));
    let loaded = build(&[&[("content/a.yaml", &yaml)]]).unwrap();
    assert_eq!(Play::new(loaded, "demo:game", 1).map(), "~~###~~ ###.### #.....# #######");
}

#[test]
fn other_ways_to_lose_a_row_are_named() {
    for (map, line, fix) in [
        ("|\n       .\n      ...", 6, "write `|2`"),
        ("|\n      ###\n      #.#\n    ###", 7, "indent all rows equally"),
        ("|\n      ###\n\n      ###", 6, "Some editors remove such spaces"),
        ("|\n    ###\n    ###", 4, "further than `map:`"),
        (">\n      ...\n      ...", 4, "`map: |`"),
        ("\n      ...\n      ...", 4, "`map: |`"),
        ("\n      ###\n      ###", 2, "`map: |`"),
    ] {
        let listed = content(&format!("levels:\n  a:\n    legend: {{ ' ': wall }}\n    map: {map}\n"));
        assert_has(&listed, &[&format!("a.yaml:{line}:"), fix]);
    }
}

#[test]
fn a_pack_that_an_older_engine_took_is_linked_despite_its_errors() {
    let yaml =
        format!("actors: {{ a: {{ stats: {{ hp: 1,000, flying: no }} }} }}\nlevels:\n{}", hut("|", ""));
    let packs = [Location::Bundled("base").open().unwrap(), pack(&[("content/a.yaml", &yaml)]).unwrap()];
    let mut problems = Problems::default();
    let defs = link(&packs, &mut problems);
    assert_eq!(Vec::from_iter(problems.iter().map(|problem| problem.is_tolerable)), [true; 3]);
    assert!(defs.levels.contains(Name::new("demo:hut")));
    assert_eq!(defs.kinds[Name::new("demo:a")].stats.len(), 3);
}

#[test]
fn depth_is_refused_whatever_comes_before_it() {
    for deep in ["[".repeat(400_000), "{a: ".repeat(100_000), format!("\n{}", "- ".repeat(200_000))] {
        assert_has(&content(&format!("_a: >\n  \"\n_b: {deep}")), &["nested past the limit of 32"]);
    }
}

#[test]
fn an_unknown_name_with_no_near_miss_lists_the_names_that_there_are() {
    for (yaml, names) in [
        ("levels: { here: { size: [2, 2] } }\ngames: { a: { start: hear } }", "expected `here`, `halls`"),
        ("actors: { own: {}, a: { extends: zzzzzz } }", "expected `own`, `a`"),
        ("actors: { a: { brain: zzzzzz } }", "; there is no scripts/brains/zzzzzz.lua"),
        ("actors: { a: { tags: [own], passes: [zzzzzz] } }", "expected `a`, `own`"),
        ("actors: { a: { costs: { zzzzzz: 1 } } }", "`melee`"),
        ("actors: { a: { color: zzzzzz } }", "`green`"),
        ("levels: { a: { generator: caves, vaults: { zzzzzz: 1 } } }", "`dungeon`"),
        ("actors: { own: {} }\npatches: { zzzzzz: {} }", "expected `own`"),
        ("patches: { wolf: { add: { stats.zzzzzz: 1 } } }", "`hp`"),
    ] {
        assert_has(&content(yaml), &[names]);
    }
}

/// The zip crate writes only UTF-8 names, so a `~` in one becomes CP437's `é` afterwards.
fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(vec![]));
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(4).position(|window| window == b"caf~") {
        bytes[at + 3] = 0x82;
    }
    bytes
}

#[test]
fn names_as_other_systems_write_them_load_from_a_zip_and_from_a_folder() {
    for brain in ["brains/caf~.lua", "brains/cafe\u{301}.lua", "Brains\\café.LUA"] {
        let (desk, path) = (TempDir::new().unwrap(), format!("my pack/scripts/{brain}"));
        let entries = [
            ("my pack/Pack.yml", MANIFEST),
            ("my pack/content/a.yaml", "actors: { cafe\u{301}: { brain: café } }"),
            (&path, "return function() end"),
            ("__MACOSX/my pack/._Pack.yml", "\0"),
            ("my pack/scripts/brains/imp.lua:Zone.Identifier", "[ZoneTransfer]"),
            ("my pack/Pack.yml:Zone.Identifier", "[ZoneTransfer]"),
        ];
        std::fs::write(desk.path().join("a.zip"), zip(&entries)).unwrap();
        assert_has(&wyrmind(&desk, "check a.zip").exits(0).out, &["0 errors, 0 warnings"]);
        assert_has(&wyrmind(&desk, "explain café --pack a.zip").exits(0).out, &["brain demo:café"]);
        if cfg!(unix) && !brain.contains('~') {
            entries.iter().for_each(|(name, text)| write(&desk.path().join(name), text));
            assert_has(
                &wyrmind(desk.path().join("my pack"), "check").exits(0).out,
                &["0 errors, 0 warnings"],
            );
        }
    }
}

#[test]
fn a_mistake_is_shown_under_the_name_that_its_file_has() {
    let desk = folder(&[("Content/A.YML", "actors: 3")]);
    assert_has(&wyrmind(desk, "check").exits(1).err, &["Content/A.YML:1"]);
}

#[test]
fn packs_that_are_optional_to_each_other_load_by_id() {
    for (needs, order) in [
        (["optional: { b: '*' }", "optional: { a: '*' }", ""], "cab"),
        (["optional: { c: '*' }", "optional: { c: '*' }", "optional: { b: '*' }"], "bca"),
        (["depends: { b: '*' }", "optional: { a: '*' }", "depends: { a: '*' }"], "bac"),
    ] {
        let desk = TempDir::new().unwrap();
        for (id, needs) in ["a", "b", "c"].into_iter().zip(needs) {
            write(
                &desk.path().join(id).join("pack.yaml"),
                format!("id: {id}\nversion: 0.1.0\napi: 1\n{needs}"),
            );
        }
        let run = wyrmind(&desk, "run dungeon --turns 0 --json --pack c --pack b --pack a").exits(0).json();
        let ids = run["packs"].as_array().unwrap().iter().map(|pack| pack["id"].as_str().unwrap());
        assert_eq!(ids.skip(1).collect::<String>(), order);
    }
}

#[test]
fn a_plans_root_counts_once_towards_the_limit_on_options() {
    // Each option that is counted costs 16 steps, and 20,000 steps are left for these 700.
    let entries: String = (0..700).map(|n| format!("(e{n} a) ")).collect();
    let plan = format!("((SDC root (drives ({entries}))))");
    let brain = "for _ = 1, 4980000 do end return ai.lap('p.lap', { a = act.wait })";
    let files = [("scripts/brains/a.lua", brain), ("scripts/p.lap", &plan)];
    build(&[&files]).map_err(|problems| problems.to_string()).unwrap();
}
