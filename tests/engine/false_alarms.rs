//! How often `compare` cries wolf, and how often it finds what is there, on seeded numbers.
//!
//! `WYRMIND_SEEDS=2000 cargo test --test engine false_alarms -- --nocapture` prints the table of docs/comparing.md.

use rand::RngExt;
use wyrmind::compare::inference::{Estimate, Inference};
use wyrmind::random::{Stream, stream};

/// One game's value. `shift` is what the edit does, and `luck` is shared by all the measures of that game.
type Shape = fn(&mut Stream, f64, f64) -> f64;

fn normal(chance: &mut Stream) -> f64 {
    let (radius, angle): (f64, f64) = (chance.random(), chance.random());
    (-2.0 * (1.0 - radius).ln()).sqrt() * (std::f64::consts::TAU * angle).cos()
}

const BELL: Shape = |chance, shift, _| normal(chance) + shift;
const LINKED: Shape = |chance, shift, luck| 0.9 * luck + 0.436 * normal(chance) + shift;
/// Its mean is 1, plus the shift.
const SKEWED: Shape = |chance, shift, _| (normal(chance) - 0.5).exp() * (1.0 + shift);
const RARE: Shape = |chance, shift, _| chance.random_bool(0.02 + shift).into();
const COMMON: Shape = |chance, shift, _| chance.random_bool(0.25 + shift).into();
const MIXED: [Shape; 5] = [BELL, LINKED, SKEWED, RARE, COMMON];

/// Fifty measures, of which the edit shifts only the first. The two games of a seed have no luck in common, as after an
/// edit that changes how chance falls.
fn compared(shapes: &[Shape], shift: f64, seeds: usize, trial: u64) -> Vec<Estimate> {
    let (chance, mut inference) = (&mut stream(trial, "games"), Inference::new(seeds));
    let luck = Vec::from_iter((0..seeds).map(|_| (normal(chance), normal(chance))));
    for (nth, shape) in shapes.iter().cycle().take(50).enumerate() {
        let shift = if nth == 0 { shift } else { 0.0 };
        let difference = |&(old, new)| Some(shape(chance, shift, new) - shape(chance, 0.0, old));
        inference.add(&Vec::from_iter(luck.iter().map(difference)));
    }
    inference.estimates()
}

fn trials() -> u64 {
    std::env::var("WYRMIND_SEEDS").ok().and_then(|it| it.parse().ok()).unwrap_or(20)
}

/// The most that a chance of 1% should give in so many trials.
fn allowed(trials: u64) -> usize {
    let expected = trials as f64 * 0.01;
    (expected + 3.5 * expected.sqrt()).ceil() as usize
}

#[test]
fn fifty_measures_that_did_not_move_seldom_raise_an_alarm() {
    let cases: [(&str, &[Shape], usize); 6] = [
        ("bell-shaped", &[BELL], 100),
        ("going together", &[LINKED], 100),
        ("skewed", &[SKEWED], 100),
        ("rare", &[RARE], 100),
        ("mixed", &MIXED, 100),
        ("mixed, 20 seeds", &MIXED, 20),
    ];
    for (name, shapes, seeds) in cases {
        let has_alarm = |&trial: &u64| compared(shapes, 0.0, seeds, trial).iter().any(Estimate::has_moved);
        let alarms = (0..trials()).filter(has_alarm).count();
        println!("{name}: a false alarm in {alarms} of {} comparisons", trials());
        assert!(alarms <= allowed(trials()), "{name}");
    }
}

#[test]
fn a_real_change_among_fifty_measures_is_found_and_its_interval_holds() {
    let cases = [
        ("0.75 deviations", BELL, 0.75, 100, 0.7),
        ("skewed, three times as much", SKEWED, 2.0, 100, 0.6),
        ("25% to 55%", COMMON, 0.3, 100, 0.5),
        ("2% to 25%", RARE, 0.23, 100, 0.7),
        ("25% to 40%, 400 seeds", COMMON, 0.15, 400, 0.5),
        ("2% to 10%, 400 seeds", RARE, 0.08, 400, 0.6),
    ];
    for (name, shape, shift, seeds, least_power) in cases {
        let shapes = Vec::from_iter([shape].into_iter().chain(MIXED.into_iter().cycle().take(49)));
        let firsts = Vec::from_iter((0..trials()).map(|trial| compared(&shapes, shift, seeds, trial)[0]));
        let found = firsts.iter().filter(|it| it.has_moved() && it.mean > 0.0).count();
        let missed = firsts.iter().filter(|it| (it.mean - shift).abs() > it.margin.unwrap()).count();
        println!("{name}: found in {found} of {}; its interval missed the truth in {missed}", trials());
        assert!(found as f64 >= least_power * trials() as f64 && missed <= allowed(trials()), "{name}");
    }
}

#[test]
fn a_few_seeds_prove_nothing_and_no_size_of_number_matters() {
    let estimate = |differences: &[Option<f64>]| {
        let mut inference = Inference::new(differences.len());
        inference.add(differences);
        inference.estimates()[0]
    };
    assert_eq!(estimate(&[Some(5.0); 6]).margin, None);
    assert_eq!(estimate(&[None; 20]), Estimate { pairs: 0, mean: 0.0, margin: None });
    assert!(!estimate(&[Some(0.0); 20]).has_moved());
    for size in [1e-300, 5.0, -1e300] {
        assert_eq!(estimate(&[Some(size); 10]), Estimate { pairs: 10, mean: size, margin: Some(0.0) });
    }
    // One huge game is not a trend.
    assert!(!estimate(&[&[Some(1e9)], &[Some(0.0); 99][..]].concat()).has_moved());
}
