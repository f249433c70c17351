//! Plays the dungeon at random in three pseudo-terminals while its files are edited and broken. It fails if a
//! game dies, hangs or panics, and prints their resident memory each minute, with the turn of the first.
//!
//!     cargo run --release --example soak -- target/release/wyrmind 60

#[path = "../tests/engine/monkey.rs"]
mod monkey;
#[path = "../tests/engine/pty.rs"]
mod pty;

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;

use self::monkey::{Modder, Monkey, Stay};

const MINUTE: Duration = Duration::from_secs(60);
const ROUNDS_PER_EDIT: u64 = 2;

#[derive(Parser)]
struct Soak {
    binary: PathBuf,
    minutes: u32,
    #[arg(default_value_t = 1)]
    seed: u64,
    /// Rest this many times as long as each round took
    #[arg(long, default_value_t = 4)]
    rest: u32,
}

fn main() -> std::io::Result<()> {
    let Soak { binary, minutes, seed, rest } = Soak::parse();
    let mut modder = Modder::new(&binary.canonicalize()?, seed);
    let stays = [Stay::OneGame, Stay::OneProcess, Stay::Anywhere].into_iter().zip(seed..);
    let mut monkeys: Vec<Monkey> = stays.map(|(stay, seed)| Monkey::new(&modder, stay, seed)).collect();

    println!("minute     keys  edits  starts   turn   MB: one game  one process  any key");
    let (started, mut rounds) = (Instant::now(), 0);
    for minute in 0..=minutes {
        while started.elapsed() < minute * MINUTE {
            let round = Instant::now();
            rounds += 1;
            if rounds % ROUNDS_PER_EDIT == 0 {
                modder.edit();
            }
            monkeys.iter_mut().for_each(|monkey| monkey.play(&modder));
            std::thread::sleep(rest * round.elapsed());
        }
        let total = |count: fn(&Monkey) -> u64| monkeys.iter().map(count).sum::<u64>();
        let (keys, edits, starts) = (total(|it| it.keys), rounds / ROUNDS_PER_EDIT, total(|it| it.starts));
        let screen = monkeys[0].terminal.screen().contents();
        let turn = screen.split_whitespace().skip_while(|&word| word != "turn").nth(1).unwrap_or("");
        let [game, process, any] = [0, 1, 2].map(|at| megabytes(&monkeys[at]).unwrap_or(f64::NAN));
        println!("{minute:6} {keys:8} {edits:6} {starts:7} {turn:>6} {game:14.1} {process:12.1} {any:8.1}");
    }
    monkeys.into_iter().for_each(Monkey::quit);
    Ok(())
}

/// Resident memory, on a system that has `ps`.
fn megabytes(monkey: &Monkey) -> Option<f64> {
    let process = monkey.terminal.process_id().to_string();
    let output = Command::new("ps").args(["-o", "rss=", "-p", &process]).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim().parse::<f64>().ok()? / 1024.0)
}
