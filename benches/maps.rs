//! Times the generators: beside the `mapgen` crate's culled caves, and then as levels grow.
//!
//!     cargo bench --bench maps

use std::hint::black_box;
use std::time::{Duration, Instant};

use peer_mapgen::{
    AreaStartingPosition, CellularAutomata, CullUnreachable, MapBuilder, NoiseGenerator, XStart, YStart,
};
use peer_rand::SeedableRng;
use peer_rand::rngs::StdRng;
use wyrmind::grid::Size;
use wyrmind::mapgen::generate;

#[allow(dead_code, reason = "only the loader is needed")]
#[path = "../tests/levels/fixture.rs"]
mod fixture;

const GENERATORS: [&str; 3] = ["caves", "rooms", "suites"];
const SEEDS: u64 = 100;

/// Each job's mean seconds per map. Jobs take turns and each seed's best time counts, so that a busy
/// machine favours none.
fn time<const N: usize>(seeds: u64, mut jobs: [&mut dyn FnMut(u64); N]) -> [f64; N] {
    let (begin, mut passes) = (Instant::now(), 0);
    let mut best = [(); N].map(|_| vec![Duration::MAX; seeds as usize]);
    while passes < 8 || begin.elapsed() < Duration::from_secs(1) * N as u32 {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            for (seed, best) in (1..).zip(best) {
                let start = Instant::now();
                job(seed);
                *best = start.elapsed().min(*best);
            }
        }
        passes += 1;
    }
    best.map(|times| times.iter().sum::<Duration>().as_secs_f64() / seeds as f64)
}

/// Makes whole levels with the default params: connected, bordered, and with a start and stairs.
fn ours(generator: &str, size: Size) -> impl FnMut(u64) {
    let Size { width, height } = size;
    let defs =
        fixture::load(&format!("levels: {{ it: {{ generator: {generator}, size: [{width}, {height}] }} }}"));
    move |seed| {
        let level = fixture::level(&defs, "it");
        black_box(generate(&defs, level, "test:it", seed).expect("a level"));
    }
}

fn main() {
    let mut builder = MapBuilder::new(80, 50);
    builder.with(NoiseGenerator::uniform()).with(CellularAutomata::new());
    builder.with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER)).with(CullUnreachable::new());
    let mut peer = |seed| drop(black_box(builder.build_with_rng(&mut StdRng::seed_from_u64(seed))));
    let [mut caves, mut rooms, mut suites] = GENERATORS.map(|generator| ours(generator, Size::new(80, 50)));
    let [peer, ours_each @ ..] = time(SEEDS, [&mut peer, &mut caves, &mut rooms, &mut suites]);
    println!("80x50            maps/s  against the peer");
    println!("mapgen's caves {:>8.0}", 1.0 / peer);
    for (generator, seconds) in GENERATORS.iter().zip(ours_each) {
        println!("{generator:<14} {:>8.0}  {:.1}x", 1.0 / seconds, peer / seconds);
    }

    println!("\nns per cell    {}", GENERATORS.map(|generator| format!("{generator:>8}")).concat());
    for side in [125, 250, 500, 1000, 2000] {
        let size = Size::new(side, side);
        let [mut caves, mut rooms, mut suites] = GENERATORS.map(|generator| ours(generator, size));
        let seconds = time((1000 / side).max(1) as u64, [&mut caves, &mut rooms, &mut suites]);
        let each = seconds.map(|seconds| format!("{:>8.1}", seconds * 1e9 / size.area() as f64));
        println!("{:<14} {}", format!("{side}x{side}"), each.concat());
    }
}
