//! Times what a modder waits for: starting, loading, checking, reloading, saving, rewinding and drawing.
//!
//!     cargo bench --bench session
//!     cargo bench --bench session -- views [BINARY]
//!
//! These are times by the clock, since some of them are spent waiting for a disk or for another process.

use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use pty::{Terminal, program};
use support::{write, wyrmind};
use tempfile::TempDir;
use wyrmind::defs::Name;
use wyrmind::grid::{Pos, Size};
use wyrmind::pack::{PackRegistry, Section};
use wyrmind::session::{LoadedPacks, Reload, Session};
use wyrmind::sim::{Action, Pause};
use wyrmind::view::{self, Light};

#[allow(dead_code, reason = "only keys and the screen are needed")]
#[path = "../tests/engine/pty.rs"]
mod pty;
#[allow(dead_code, reason = "only files and the binary are needed")]
#[path = "../tests/engine/support.rs"]
mod support;

/// How many steps back make a mean.
const STEPS: usize = 24;

const BRAIN: &str = r#"local curve = require("lib/curve")
return ai.utility {
  { "wander", score = function(me) return curve.clamp(me.zeal) end, run = function(me) return me:wander() end },
  { "rest", score = function(me) return 0.1 * me:count(nil, 1) end,
    run = function(me) me:remember("beds", me.pos, 20) return act.wait() end },
}"#;

/// Each view, as the body of its function.
const VIEWS: [(&str, &str); 4] = [
    ("no drawing", ""),
    ("a tint on every cell", "for _, at in ipairs(ui:visible()) do ui:cell(at, { tint = 'orange' }) end"),
    (
        "each a new tint each key",
        "for _, at in ipairs(ui:visible()) do
          ui:cell(at, { tint = (at.x * 7 + at.y * 13 + world.turn * 50) % 256 * 0x10100 })
        end",
    ),
    ("lib/light, 20 sources", "light.draw(world, ui, { { tag = 'lamp', color = 'orange', radius = 8 } })"),
];

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    if args.first().is_some_and(|arg| arg == "views") {
        return views(args.get(1).map_or(env!("CARGO_BIN_EXE_wyrmind"), String::as_str).as_ref());
    }
    println!("Milliseconds, the best of several runs.\n");
    row("a level of ten actors", ["run", "play"]);
    [8, 400, 1280, 4096].into_iter().for_each(start_up);
    println!();
    row("definitions, scripts", ["load", "check", "reload"]);
    [(20, 5), (2000, 500), (20_000, 5000)].into_iter().for_each(|(kinds, brains)| packs(kinds, brains));
    let columns =
        ["a turn", "history", "save", "load", "reload", "1 back", "24 back", "rested", "draw", "save kB"];
    println!();
    row("actors, turns", columns);
    [(100, 10_000), (10_000, 100), (100_000, 40)]
        .into_iter()
        .for_each(|(actors, turns)| history(actors, turns));
    println!();
    row("a fork, in µs", ["game", "session"]);
    ["base:dungeon", "tanks:tanks", "heist:heist", "wolf_sheep:wolf_sheep"].into_iter().for_each(forks);
    println!();
    row("the dungeon", ["80x24", "240x70"]);
    row("a key, played and drawn", [frame(80, 24), frame(240, 70)].map(figure));
    row("an edit, to the screen", [figure(edit_to_screen())]);
    println!();
    views(env!("CARGO_BIN_EXE_wyrmind").as_ref());
}

fn row<const N: usize>(name: &str, cells: [impl std::fmt::Display; N]) {
    println!("{name:<24}{}", cells.map(|cell| format!("{cell:>9}")).concat());
}

fn figure(milliseconds: f64) -> String {
    format!("{milliseconds:.*}", usize::from(milliseconds < 100.0))
}

fn timed(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn best(mut work: impl FnMut()) -> f64 {
    (0..5).map(|_| timed(&mut work)).fold(f64::MAX, f64::min)
}

/// A pack whose game has this many actors of its first kind, on a square level.
fn pack(kinds: usize, brains: usize, actors: usize, side: usize) -> (TempDir, PackRegistry) {
    let (folder, mut registry) = (support::folder(&[]), PackRegistry::bundled());
    let write = |path: &str, text: &str| write(&folder.path().join(path), text);
    let game = format!(
        "levels: {{ field: {{ size: [{side}, {side}], spawns: {{ k0: {actors} }} }} }}\ngames: {{ big: {{ start: field }} }}"
    );
    write("content/game.yaml", &game);
    for first in (0..kinds).step_by(100) {
        let kind = |n| {
            format!(
                "  k{n}: {{ glyph: k, brain: b{}, tags: [t{}], stats: {{ zeal: {{ between: [0, 0.4] }} }} }}\n",
                n % brains,
                n % 50
            )
        };
        write(
            &format!("content/{first}.yaml"),
            &format!("actors:\n{}", (first..kinds.min(first + 100)).map(kind).collect::<String>()),
        );
    }
    (0..brains).for_each(|n| write(&format!("scripts/brains/b{n}.lua"), &format!("{BRAIN} -- {n}")));
    registry.add(folder.path()).expect("a pack");
    (folder, registry)
}

fn load(registry: &PackRegistry) -> Rc<LoadedPacks> {
    LoadedPacks::build(registry.load(None).expect("packs")).expect("sound packs")
}

fn start(loaded: &Rc<LoadedPacks>, game: &str) -> Session {
    Session::start(loaded.clone(), Name::new(game), 1, Default::default()).expect("a game")
}

fn play(folder: &Path, args: &str) -> Terminal {
    Terminal::spawn(program(env!("CARGO_BIN_EXE_wyrmind").as_ref(), folder, args))
}

/// From the command to the end of a run of one turn, and to the first screen of play.
fn start_up(side: usize) {
    let (folder, _) = pack(1, 1, 10, side);
    let running = best(|| drop(wyrmind(&folder, "run big --turns 1").exits(0)));
    let playing = (0..5).map(|_| {
        let (started, mut terminal) = (Instant::now(), play(folder.path(), "big --seed 3"));
        terminal.shows("seed 3");
        started.elapsed().as_secs_f64() * 1e3
    });
    row(&format!("{side}x{side}"), [running, playing.fold(f64::MAX, f64::min)].map(figure));
}

/// Each time, one brain has a new comment.
fn reloading(session: &mut Session, folder: &TempDir, registry: &PackRegistry) -> f64 {
    let reload = |edit| {
        write(&folder.path().join("scripts/brains/b0.lua"), format!("{BRAIN} -- edit {edit}"));
        timed(|| assert!(matches!(session.reload(registry), Reload::Swapped(_))))
    };
    (0..5).map(reload).fold(f64::MAX, f64::min)
}

fn packs(kinds: usize, brains: usize) {
    let (folder, registry) = pack(kinds, brains, 100, 20);
    let loading = best(|| drop(load(&registry)));
    let checking = best(|| drop(wyrmind(&folder, "check").exits(0)));
    let reloading = reloading(&mut start(&load(&registry), "demo:big"), &folder, &registry);
    row(&format!("{kinds}, {brains}"), [loading, checking, reloading].map(figure));
}

fn history(actors: usize, turns: usize) {
    let (folder, registry) = pack(1, 1, actors, (4 * actors).isqrt());
    let loaded = load(&registry);
    let (bare, mut session) = (start(&loaded, "demo:big").game, start(&loaded, "demo:big"));
    // The two take turns, so that whatever else the machine is doing slows both alike.
    let (mut without, mut with) = (0.0, 0.0);
    for _ in 0..turns {
        without += timed(|| assert!(bare.advance().is_ok()));
        with += timed(|| assert!(session.advance().is_ok()));
    }
    let file = folder.path().join("game.save");
    let saving = best(|| session.save(&file).expect("a save"));
    let loading = best(|| drop(Session::load(&file, &registry).expect("a game")));
    let drawing = best(|| drop(view::draw(&bare.world(), Pos::ZERO, Size::new(240, 70), Light::Full)));
    let steps =
        Vec::from_iter((1..=STEPS).map(|back| timed(|| session.seek(turns - back).expect("a pause"))));
    let prepared = (STEPS + 1..=STEPS + 8).map(|back| {
        while session.prepare_seek(turns - back) {}
        timed(|| session.seek(turns - back).expect("a pause"))
    });
    let slowest_prepared = prepared.fold(0.0, f64::max);
    session.seek(turns).expect("the present");
    let reloading = reloading(&mut session, &folder, &registry);
    let cells = [
        figure(without / turns as f64),
        format!("{:+.1}%", 100.0 * (with / without - 1.0)),
        figure(saving),
        figure(loading),
        figure(reloading),
        figure(steps[0]),
        figure(steps.iter().sum::<f64>() / STEPS as f64),
        figure(slowest_prepared),
        figure(drawing),
        (fs::metadata(&file).expect("the save").len() / 1000).to_string(),
    ];
    row(&format!("{actors}, {turns}"), cells);
}

/// Making a copy of a game at its 20th turn and dropping it: the game alone, and with a history of its own.
fn forks(game: &str) {
    let packs = PackRegistry::bundled().load(Some((&[Section::Games], game))).expect("packs");
    let mut session = start(&LoadedPacks::build(packs).expect("sound packs"), game);
    (0..20).for_each(|_| _ = session.advance().expect("a turn"));
    let thousand = |fork: &dyn Fn()| figure(best(|| (0..1000).for_each(|_| fork())));
    row(game, [thousand(&|| drop(session.game.fork())), thousand(&|| drop(session.fork()))]);
}

/// From saving a script to the screen saying so, in a terminal.
fn edit_to_screen() -> f64 {
    let folder = support::folder(&[("scripts/brains/b0.lua", "return function() end")]);
    let mut terminal = play(folder.path(), "dungeon --seed 3");
    terminal.shows("seed 3");
    let edit = |n| {
        let path = format!("scripts/brains/b{n}.lua");
        write(&folder.path().join(&path), "return function() end");
        timed(|| _ = terminal.shows(&format!("Reloaded {path}")))
    };
    (1..=5).map(edit).fold(f64::MAX, f64::min)
}

fn frame(width: i32, height: i32) -> f64 {
    let loaded = load(&PackRegistry::bundled());
    let pressed = |_| {
        let mut session = start(&loaded, "base:dungeon");
        session.set_human_control(true).and_then(|()| session.advance()).expect("a turn");
        timed(|| {
            session.submit(Action::wait()).expect("a wait");
            while session.advance().expect("a turn") == Pause::BetweenTurns {}
            wyrmind::tui::screenshot(session, Size::new(width, height), None);
        })
    };
    (0..5).map(pressed).fold(f64::MAX, f64::min)
}

fn views(binary: &Path) {
    row("a key at 240x70, sight", ["12", "all", "all, 256"]);
    for (name, body) in VIEWS {
        let cases = [("12", "truecolor"), ("all", "truecolor"), ("all", "")];
        row(name, cases.map(|(sight, colors)| figure(key_to_screen(binary, sight, colors, body))));
    }
}

/// The median time from a key to the last byte of its frame, in a terminal of 256 colours unless `colorterm` says more.
fn key_to_screen(binary: &Path, sight: &str, colorterm: &str, view: &str) -> f64 {
    let content = format!(
        "actors: {{ hero: {{ glyph: '@', sight: {sight}, tags: [lamp] }}, lamp: {{ glyph: '*', blocks: false }} }}
levels: {{ field: {{ size: [240, 70], spawns: {{ lamp: 19 }} }} }}
games: {{ lit: {{ start: field, player: hero, views: [lit], rules: [count] }} }}"
    );
    let view = format!("local light = require('lib/light')\nreturn function(world, ui) {view} end");
    // The log is under the map, so it is drawn after it. Its colour changes, so its new line is sent whole.
    let count = "return { on_turn = function(world) world:say { `<{world.turn}>`, color = world.turn % 2 * 0xff00 } end }";
    let folder = support::folder(&[
        ("content/lit.yaml", &content),
        ("scripts/views/lit.lua", &view),
        ("scripts/rules/count.lua", count),
    ]);
    let mut command = program(binary, folder.path(), "lit --seed 3");
    command.env("COLORTERM", colorterm);
    command.env("TERM", "xterm-256color");
    let mut terminal = Terminal::spawn(command);
    terminal.shows("<1>").resize(70, 240).listen(Duration::from_millis(300));
    let press = |turn: usize| timed(|| terminal.press(["l", "h"][turn % 2]).skip_to(&format!("<{turn}>")));
    let mut times = Vec::from_iter((2..103).map(press));
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
