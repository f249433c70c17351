//! The example models, and the parts of the engine that they called for.

use std::collections::BTreeMap;

use tempfile::TempDir;
use wyrmind::lab::stats::Mean;

use crate::support::{Draft, assert_has, wyrmind};

/// Sweeps a bundled game, and gives the mean of each column that holds numbers.
fn means(args: &str) -> BTreeMap<String, Mean> {
    let folder = TempDir::new().unwrap();
    wyrmind(&folder, &format!("sweep {args} -o runs.csv")).exits(0);
    let mut means = BTreeMap::<_, Mean>::new();
    for row in csv::Reader::from_path(folder.path().join("runs.csv")).unwrap().deserialize() {
        let row: BTreeMap<String, String> = row.unwrap();
        for (column, cell) in row {
            cell.parse().into_iter().for_each(|number| means.entry(column.clone()).or_default().add(number));
        }
    }
    means
}

/// Each metric comes with Mesa 3.3.1's mean and standard deviation over `seeds` seeds.
#[track_caller]
fn assert_like_mesa(args: &str, seeds: f64, metrics: &[(&str, f64, f64)]) {
    let ours = means(args);
    for &(metric, mean, deviation) in metrics {
        let error = deviation * (1.0 / seeds + 1.0 / ours[metric].count() as f64).sqrt();
        assert!((ours[metric].value() - mean).abs() < 3.5 * error, "{metric}: {}, not {mean}", ours[metric]);
    }
}

#[test]
fn wolf_sheep_agrees_with_mesa() {
    let small = [("sheep", 51.5, 12.9), ("wolves", 45.8, 9.4), ("steps", 2982.5, 160.8)];
    assert_like_mesa("wolf_sheep --seeds 1..30 --turns 25", 300.0, &small);
    let large = [("sheep", 2688.4, 89.6), ("wolves", 1381.9, 42.8), ("steps", 30623.1, 437.9)];
    assert_like_mesa("wolf_sheep --set size=large --seeds 1..2 --turns 10", 10.0, &large);
}

#[test]
fn schelling_agrees_with_mesa() {
    let small = [("unhappy", 121.3, 12.1), ("moves", 1272.3, 48.7)];
    assert_like_mesa("schelling --seeds 1..30 --turns 5", 100.0, &small);
    let large = [("unhappy", 547.7, 27.6), ("moves", 5335.9, 104.9)];
    assert_like_mesa("schelling --set size=large --seeds 1..2 --turns 5", 10.0, &large);
}

#[test]
fn a_fierce_troop_is_less_equal_than_a_mild_one() {
    let variation = |temper| {
        means(&format!("domworld --set temper={temper} --turns 400 --seeds 1..6"))["variation"]
            .interval()
            .unwrap()
    };
    assert!(variation("fierce").low > variation("mild").high);
}

#[test]
fn every_tyrrell_brain_mates_more_than_the_random_one() {
    let matings = |mind| {
        means(&format!("tyrrell --set mind={mind} --set days=1 --seeds 1..12"))["matings"].interval().unwrap()
    };
    let floor = matings("random").high;
    for mind in ["utility", "reactive", "posh"] {
        assert!(matings(mind).low > floor, "{mind}");
    }
}

#[test]
fn the_models_pass_their_scenarios() {
    for pack in ["wolf_sheep", "schelling", "domworld", "tyrrell"] {
        wyrmind(env!("CARGO_MANIFEST_DIR"), &format!("test packs/{pack}")).exits(0);
    }
}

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
