//! The example models.

use std::collections::BTreeMap;

use tempfile::TempDir;
use wyrmind::lab::stats::Mean;

use crate::support::wyrmind;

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
fn ants_and_sugarscape_agree_with_mesa() {
    assert_like_mesa("ants --seeds 1..3 --turns 330", 40.0, &[("near_gone", 210.1, 30.0)]);
    let scape = [("gini", 0.4798, 0.0125), ("wealth", 40.46, 1.83)];
    assert_like_mesa("sugarscape --seeds 1..2 --turns 200", 40.0, &scape);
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
    for pack in ["wolf_sheep", "schelling", "ants", "sugarscape", "domworld", "tyrrell"] {
        wyrmind(env!("CARGO_MANIFEST_DIR"), &format!("test packs/{pack}")).exits(0);
    }
}
