//! A game's phases and presets.

use crate::support::{Draft, assert_has, wyrmind};

#[test]
fn phases_come_before_any_order() {
    for order in ["id", "shuffled", "together"] {
        let draft = ['a', 'b', 'c']
            .into_iter()
            .fold(Draft::new("aabbcc"), |draft, glyph| {
                draft.thinker(glyph, "", "return function() return act.speak() end")
            })
            .script("actions/speak", "return { run = function(world, actor) world:say(actor.name) end }")
            .game(&format!("order: {order}, phases: [c, a]"));
        assert_eq!(draft.start().turns(5).log().concat(), "ccaabb".repeat(5), "{order}");
    }
}

fn sized(presets: &str) -> Draft {
    Draft::new("..")
        .game(&format!("params: {{ size: small, n: 1 }}, presets: {{ {presets} }}"))
        .file("content/more.yaml", "levels: { field: { size: [9, 9] } }")
        .rule(r#"on_turn = function(world) world:say(world.width .. " " .. world.params.n) end"#)
}

#[test]
fn a_preset_chooses_the_level_and_params_that_are_not_set() {
    let folder = sized("size: { small: {}, large: { start: field, params: { n: 5 } } }").on_disk();
    let run = |args| wyrmind(&folder, &format!("run game --turns 1 --json {args}"));
    let said = ["", "--set size=large", "--set n=1 --set size=large"]
        .map(|args| run(args).json()["messages"][0]["text"].clone());
    assert_eq!(said, ["2 1", "9 5", "9 1"]);
    assert_has(&run("--set size=lage").exits(2).err, &["did you mean `large`"]);
}

#[test]
fn a_scenario_outranks_a_preset() {
    let scenario =
        r#"own: { game: game, params: { size: large, n: 2 }, map: "...", expect: [{ message: 3 2 }] }"#;
    let draft = sized("size: { small: {}, large: { start: field, params: { n: 5 } } }");
    wyrmind(draft.file("tests/own.yaml", scenario).on_disk(), "test .").exits(0);
}

#[test]
fn mistakes_in_presets_and_phases_are_explained() {
    for (draft, why) in [
        (sized("sise: { small: {} }"), "did you mean `size`"),
        (sized("size: { large: {} }"), "cannot be `small`"),
        (sized("n: { one: {} }"), "must be text"),
        (sized("size: { small: { start: feld } }"), "field`"),
        (sized("size: { small: { params: { m: 2 } } }"), "unknown param `m`"),
        (sized("size: { small: { params: { size: large } } }"), "presets of its own"),
        (Draft::new("..").game("phases: [nobody]"), "`nobody`"),
    ] {
        assert_has(&draft.build().err().expect(why).to_string(), &["content/draft.yaml:2", why]);
    }
}
