//! Times the generators as levels grow.
//!
//!     cargo bench --bench maps

use clock::{each, race};
use levels::Levels;
use wyrmind::grid::Size;

#[path = "support/clock.rs"]
mod clock;
#[allow(dead_code, reason = "the levels are only made")]
#[path = "support/levels.rs"]
mod levels;

const GENERATORS: [&str; 3] = ["caves", "rooms", "suites"];
/// About how many cells make one pass.
const CELLS: usize = 400_000;

fn main() {
    println!("{:<12}{}", "ns per cell", GENERATORS.map(|generator| format!("{generator:>8}")).concat());
    let squares = [125, 250, 500, 1000, 2000].map(|side| Size::new(side, side));
    for size in [Size::new(80, 50)].into_iter().chain(squares) {
        let seeds: Vec<u64> = (1..=CELLS.div_ceil(size.area()) as u64).collect();
        let levels = GENERATORS.map(|generator| Levels::new(generator, size));
        let [mut caves, mut rooms, mut suites] = levels.each_ref().map(|it| each(&seeds, it.maker()));
        let seconds = race([&mut caves, &mut rooms, &mut suites]);
        let figures = seconds.map(|seconds| format!("{:>8.1}", seconds * 1e9 / size.area() as f64));
        println!("{:<12}{}", format!("{}x{}", size.width, size.height), figures.concat());
    }
}
