//! Times what a modder waits for: loading, checking, reloading, saving, rewinding and drawing.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Instant;

use tempfile::TempDir;
use wyrmind::defs::Name;
use wyrmind::grid::Size;
use wyrmind::pack::Shelf;
use wyrmind::session::{Reload, Session, Version};
use wyrmind::sim::{Action, Pause};

const BRAIN: &str = r#"local curve = require("lib/curve")
return ai.utility {
  { "wander", score = function(me) return curve.clamp(me.zeal) end, run = function(me) return me:wander() end },
  { "rest", score = function(me) return 0.1 * me:count(nil, 1) end,
    run = function(me) me:remember("beds", me.pos, 20) return act.wait() end },
}"#;

fn main() {
    println!(
        "Milliseconds, the best of several runs.\n\n{:>24} {:>9} {:>9} {:>9}",
        "definitions, scripts", "load", "check", "reload"
    );
    [1, 10].into_iter().for_each(|scale| packs(2000 * scale, 500 * scale));
    println!(
        "\n{:>9} {:>7} {:>9} {:>9} {:>9} {:>9} {:>9}",
        "actors", "turns", "save", "load", "rewind", "save kB", "history"
    );
    history(100, 10_000);
    history(100_000, 40);
    println!(
        "\nA key in the dungeon, played and drawn: {:.2} at 80x24, {:.2} at 240x70",
        frame(80, 24),
        frame(240, 70)
    );
}

fn timed(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn best(mut work: impl FnMut()) -> f64 {
    (0..3).map(|_| timed(&mut work)).fold(f64::MAX, f64::min)
}

fn write(root: &Path, path: &str, text: &str) {
    let path = root.join(path);
    fs::create_dir_all(path.parent().expect("a folder"))
        .and_then(|()| fs::write(path, text))
        .expect("a file");
}

/// A pack whose game has this many actors of its first kind.
fn pack(kinds: usize, brains: usize, actors: usize) -> (TempDir, Shelf) {
    let (folder, mut shelf) = (TempDir::new().expect("a folder"), Shelf::bundled());
    let side = ((actors * 4) as f64).sqrt() as usize;
    write(folder.path(), "pack.yaml", "id: big\nversion: 0.1.0\napi: 1");
    let game = format!(
        "levels: {{ field: {{ size: [{side}, {side}], spawns: {{ k0: {actors} }} }} }}\ngames: {{ big: {{ start: field }} }}"
    );
    write(folder.path(), "content/game.yaml", &game);
    for first in (0..kinds).step_by(100) {
        let kind = |n| {
            format!(
                "  k{n}: {{ glyph: k, brain: b{}, tags: [t{}], stats: {{ zeal: {{ between: [0, 0.4] }} }} }}\n",
                n % brains,
                n % 50
            )
        };
        write(
            folder.path(),
            &format!("content/{first}.yaml"),
            &format!("actors:\n{}", (first..kinds.min(first + 100)).map(kind).collect::<String>()),
        );
    }
    (0..brains)
        .for_each(|n| write(folder.path(), &format!("scripts/brains/b{n}.lua"), &format!("{BRAIN} -- {n}")));
    shelf.add(folder.path()).expect("a pack");
    (folder, shelf)
}

fn load(shelf: &Shelf) -> Rc<Version> {
    Version::build(shelf.load(None).expect("packs")).expect("sound packs")
}

fn start(version: &Rc<Version>, game: &str) -> Session {
    Session::start(version.clone(), Name::new(game), 1, Default::default()).expect("a game")
}

fn packs(kinds: usize, brains: usize) {
    let (folder, shelf) = pack(kinds, brains, 100);
    let loading = best(|| drop(load(&shelf)));
    let checking = best(|| {
        let check = Command::new(env!("CARGO_BIN_EXE_wyrmind"))
            .arg("check")
            .arg(folder.path())
            .stdout(Stdio::null())
            .status();
        assert!(check.expect("the binary").success());
    });
    let (mut session, mut edit) = (start(&load(&shelf), "big:big"), 0);
    let reloading = best(|| {
        edit += 1;
        write(folder.path(), "scripts/brains/b0.lua", &format!("{BRAIN} -- edit {edit}"));
        assert!(matches!(session.reload(&shelf), Reload::Swapped(_)));
    });
    println!("{:>24} {loading:>9.1} {checking:>9.1} {reloading:>9.1}", format!("{kinds}, {brains}"));
}

fn history(actors: usize, turns: usize) {
    let (folder, shelf) = pack(1, 1, actors);
    let version = load(&shelf);
    let (bare, mut session) = (start(&version, "big:big").game, start(&version, "big:big"));
    // The two take turns, so that whatever else the machine is doing slows both alike.
    let (mut without, mut with) = (0.0, 0.0);
    for _ in 0..turns {
        without += timed(|| assert!(bare.advance().is_ok()));
        with += timed(|| assert!(session.advance().is_ok()));
    }
    let file = folder.path().join("game.save");
    let saving = best(|| session.save(&file).expect("a save"));
    let loading = best(|| drop(Session::load(&file, &shelf).expect("a game")));
    let steps = 24;
    let rewinding =
        (1..=steps).map(|back| timed(|| session.seek(turns - back).expect("a pause"))).sum::<f64>()
            / steps as f64;
    let (size, overhead) =
        (fs::metadata(&file).expect("the save").len() / 1000, 100.0 * (with / without - 1.0));
    println!(
        "{actors:>9} {turns:>7} {saving:>9.1} {loading:>9.1} {rewinding:>9.1} {size:>9} {overhead:>+8.1}%"
    );
}

fn frame(width: i32, height: i32) -> f64 {
    let version = load(&Shelf::bundled());
    let pressed = |_| {
        let mut session = start(&version, "base:dungeon");
        session.set_manned(true).and_then(|()| session.advance()).expect("a turn");
        timed(|| {
            session.submit(Action::wait()).expect("a wait");
            while session.advance().expect("a turn") == Pause::BetweenTurns {}
            wyrmind::tui::screenshot(session, Size::new(width, height), None);
        })
    };
    (0..5).map(pressed).fold(f64::MAX, f64::min)
}
