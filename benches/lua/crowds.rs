//! Many actors, and many turns.

use wyrmind::defs::{Fact, Name};

use crate::clock::race;
use crate::{packs, per_decision, start};

pub fn run(word: &str) {
    let loaded = packs();
    let megabytes = || memory_stats::memory_stats().map_or(f64::NAN, |it| it.physical_mem as f64 / 1e6);
    if "generations".contains(word) {
        let game = start(&loaded, "bench:generations");
        let [early, late] = [100_000, 900_000].map(|turns| {
            per_decision(&game, turns);
            megabytes()
        });
        println!(
            "A birth and a death in each turn: {early:.1} MB at turn 100,000 and {late:.1} MB at 1,000,000"
        );
    }
    if "scale".contains(word) {
        let [village, country] = ["bench:village", "bench:country"].map(|game| start(&loaded, game));
        // Let their memories fill.
        per_decision(&country, 10);
        let [few, many] = race([&mut || per_decision(&village, 500), &mut || per_decision(&country, 5)]);
        println!(
            "A decision among 1,000: {few:.0} ns. Among 100,000: {many:.0} ns, {:.2} times that",
            many / few
        );
        println!("The whole process then holds {:.0} MB", megabytes());
    }
    if "wolves".contains(word) {
        let large = || [("size".into(), Fact::from("large"))].into();
        let model = || loaded.start(Name::new("wolf_sheep:wolf_sheep"), 1, large()).expect("a game");
        let [sheep, wolf] = race([&mut || per_decision(&model(), 100), &mut || {
            per_decision(&start(&loaded, "bench:crowd"), 50)
        }]);
        println!(
            "A Wolf-Sheep decision: {sheep:.0} ns. One of 10,000 wolves': {wolf:.0} ns, {:.2} times that",
            wolf / sheep
        );
    }
}
