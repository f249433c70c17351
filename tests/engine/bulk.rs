//! Small packs that would take all of a machine's time or memory to load.

use wyrmind::diagnostic::Problems;
use wyrmind::pack::link;

use crate::support::{Draft, assert_has, build, pack, problems, wyrmind};

/// `count` copies of a pattern, with each one's number in place of `§`.
fn copies(count: usize, pattern: &str) -> String {
    (0..count).map(|n| pattern.replace('§', &n.to_string())).collect()
}

#[test]
fn extends_cannot_multiply_a_large_definition_without_bound() {
    let keys = copies(50_000, "k§: 1, ");
    let heirs = copies(2000, "  b§: { extends: a }\n");
    let content =
        format!("tiles:\n  a: {{ x: {{ {keys} }} }}\n  wide: {{ extends: a, x: {{ {keys} }} }}\n{heirs}");
    let mut problems = Problems::default();
    link(&[pack(&[("content/a.yaml", &content)]).unwrap()], &mut problems);
    assert_has(&problems.to_string(), &["the packs expand past the limit of 4000000 values"]);
}

#[test]
fn patches_cannot_search_or_deepen_a_definition_without_bound() {
    let (stats, tags) = (copies(10_000, "s§: 1, "), copies(10_000, "t§, "));
    let problems_with = |patch: String| {
        let content =
            format!("actors: {{ a: {{ glyph: a, tags: [{tags}] }} }}\npatches: {{ a: {{ {patch} }} }}");
        let mut problems = Problems::default();
        link(&[pack(&[("content/a.yaml", &content)]).unwrap()], &mut problems);
        problems.to_string()
    };
    let changes = |pattern| copies(10_000, pattern);
    let (set, add, remove) = (changes("stats.s§: 1, "), changes("stats.s§: 2, "), changes("stats.s§, "));
    assert_eq!(problems_with(format!("set: {{ {set} }}, add: {{ {add} }}, remove: [{remove}]")), "");
    assert_eq!(problems_with(format!("remove: {{ tags: [{tags}] }}")), "");
    let one_by_one = copies(3000, "} }\n---\npatches: { a: { remove: { tags: t§ } ");
    assert_eq!(problems_with(one_by_one).matches("more than the limit of 20000000 values").count(), 1);
    assert_eq!(problems_with(format!("append: {{ stats: {{ {stats} }} }}")), "");
    assert_has(&problems_with(format!("set: {{ ? {}x : 1 }}", "x.".repeat(100_000))), &["a.yaml:2", "32"]);
}

#[test]
fn long_text_counts_each_time_that_it_is_inherited() {
    let content = format!(
        "actors:\n  a: {{ description: {} }}\n{}",
        "x".repeat(1 << 20),
        copies(200, "  b§: { extends: a }\n")
    );
    assert_has(&problems(&[("content/a.yaml", &content)]), &["past the limit of 4000000 values"]);
}

#[test]
fn loading_stops_after_many_mistakes_and_warnings_hide_none() {
    for pattern in ["a§: { extends: b§ }", "a§: { passes: [b§] }", "a§: { brain: b§ }", "a§: { b§: 1 }"]
    {
        let listed = problems(&[(
            "content/a.yaml",
            &format!("actors: {{ {} }}", copies(1000, &format!("{pattern}, "))),
        )]);
        assert_eq!(listed.lines().count(), 201, "{pattern}");
        assert_has(&listed, &["stopped after 200 mistakes"]);
    }
    let unsent = format!("local function f() end return {{ {} }}", copies(1000, "on_event§ = f, "));
    let desk =
        Draft::new("a").thinker('a', "", "return function(me) return me.zzz end").script("rules/r", &unsent);
    assert_has(&wyrmind(desk.on_disk(), "check").exits(1).out, &["1 error, 200 warnings"]);
}

#[test]
fn a_long_line_is_shown_only_around_its_mistake() {
    let before = format!("actors: {{ {}z: {{ ", copies(20_000, "a§: {}, "));
    let desk = crate::support::folder(&[("content/a.yaml", &format!("{before}colr: red }} }}"))]);
    assert_has(&wyrmind(&desk, "check").exits(1).err, &["z: { colr: red }", "did you mean `color`?"]);
    assert_eq!(wyrmind(&desk, "check --json").json()["problems"][0]["column"], before.len() + 1);
}

#[test]
fn brackets_count_towards_depth_just_where_they_are_not_text() {
    let deep = format!("x: {}", "[".repeat(100_000));
    for before in ["a: b 'c - 'd", "a: b, 'c", "a: b['c", "a: [b:'c, d]", "a: &b '\"'"] {
        let listed = problems(&[("content/a.yaml", &format!("{before}\n{deep}"))]);
        assert_has(&listed, &["a.yaml:2", "nested past the limit"]);
    }
    let texts = copies(600, "  a§: { glyph: '[', name: &n§ \"{\" }\n  b§:\n    name: a [b\n");
    build(&[&[("content/a.yaml", &format!("actors:\n{texts}"))]]).map_err(|it| it.to_string()).unwrap();
}

#[test]
fn what_scripts_leave_outside_lua_is_bounded() {
    let grow = "local b = ai.brp {} for n = 1, 700 do b = b:with { 'o' .. n, run = act.wait } end return b";
    let paths: Vec<String> = (0..70).map(|n| format!("scripts/brains/b{n}.lua")).collect();
    let listed = problems(&Vec::from_iter(paths.iter().map(|path| (&**path, grow))));
    assert_eq!(listed.lines().count(), 1);
    assert_has(&listed, &["past the limit of 1000000 options"]);

    let counters = "local t = {} for n = 1, 1001 do local c = 0 t[n] = function() c = c + 1 end end return t";
    assert_has(&problems(&[("scripts/lib/a.lua", counters)]), &["a.lua:1", "limit of 1000 locals"]);

    let chain: Vec<String> = (11..80).map(|n| format!("return require('lib/m{n}')")).collect();
    let paths: Vec<String> = (10..80).map(|n| format!("scripts/lib/m{n}.lua")).collect();
    let texts = chain.iter().map(String::as_str).chain(["return {}"]);
    let listed = problems(&Vec::from_iter(paths.iter().map(String::as_str).zip(texts)));
    assert_has(&listed, &["m73.lua:1", "chain of `require` is past the limit of 64"]);
}

#[test]
fn a_level_whose_things_would_not_fit_in_memory_is_refused_before_they_are_made() {
    let map = format!("{} ", "a".repeat(200)).repeat(200);
    for (item, mark) in [
        (format!("tags: [{}]", copies(10_000, "t§, ")), String::new()),
        (String::new(), copies(2000, "s§: 1, ")),
    ] {
        let draft = Draft::new(&map).mark('a', &format!("{{ item: a, stats: {{ {mark} }} }}"));
        let desk = draft.file("content/a.yaml", &format!("items: {{ a: {{ {item} }} }}")).on_disk();
        assert_has(&wyrmind(desk, "run game").exits(1).err, &["draft.yaml:4", "out of memory"]);
    }
}

#[test]
fn draws_and_vaults_of_one_tag_are_limited() {
    let tables = format!(
        "items: {{ a: {{}} }}\nspawn_tables: {{ {} }}\nlevels: {{ l: {{ size: [9, 9], spawns: {{ {} }} }} }}",
        copies(5, "t§: { entries: { a: { count: 0 } } }, "),
        copies(5, "t§: 1000000, ")
    );
    let desk = crate::support::folder(&[("content/a.yaml", &tables)]);
    assert_has(&wyrmind(desk, "check").exits(1).err, &["a.yaml:3", "past the limit of 4000000 times"]);
    let vaults = format!("vaults:\n{}", copies(4097, "  v§: { map: '.', tags: [x, x] }\n"));
    assert_has(&problems(&[("content/a.yaml", &vaults)]), &["a.yaml:4098", "4096 vaults with the tag `x`"]);
}
