//! Damaged packs are refused or loaded. They never panic, and no size makes them hang.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IndexedRandom;
use tempfile::TempDir;
use wyrmind::diagnostic::Problems;
use wyrmind::mapgen::Mapmaker;
use wyrmind::pack::{Pack, Source, link};
use wyrmind::random::{Stream, stream};

use crate::art::png;

const MANIFEST: &str = "id: base\nversion: 0.1.0\napi: 1\ndescription: Small\noptional: { other: \"^0.1\" }\n\
    conflicts: { foe: \">=1.2, <2\" }\nauthors: [a, b]\n";

/// A little of every section. It stands in for `base`, which would take most of the time.
const CONTENT: &str = r##"_shared: &pale { color: "#c0c0c0" }
tags: [rare]
sheets: { cells: { cell: [4, 4], margin: 1, spacing: 2, tint: true } }
tiles:
  floor: { glyph: ".", <<: *pale }
  wall: { glyph: "#", solid: true, opaque: true }
  door: { cost: 2, sprite: "cells#1,2", under: floor }
  closed_door: { extends: wall, opens_to: door }
  stairs: { background: blue }
actors:
  player: { glyph: "@", sight: 8, speed: 100, team: us, stats: { hp: { whole: [1, 5] }, bag: [1, 2] } }
  rat: { extends: player, tags: [beast], passes: [door], costs: { move: 50 }, stats: { zeal: { between: [0, 1] } } }
items:
  coin: { sprite: { image: cells#5, rotate: true }, stats: { side: { one_of: [heads, tails] } } }
vaults:
  den:
    legend: { r: { actor: rat, stats: { hp: 2 } }, "+": closed_door }
    map: |
      ##+##
      #.r.#
      #####
spawn_tables:
  vermin: { entries: { rat: { weight: 2, count: [1, 2], with: { coin: 1 } }, coin: 1 } }
levels:
  cave: { generator: caves, size: [24, 16], params: { fill: 0.5, smoothing: 2 }, vaults: { den: 1 }, spawns: { vermin: [1, 3] } }
  hall: { generator: suites, size: [30, 20], params: { room_size: [3, 6], gap: 3, winding: 0.5 } }
  yard: { size: [9, 9], spawns: { rat: 2 } }
games:
  romp:
    start: cave
    player: player
    movement: 4
    font: letters
    params: { size: small, rats: 3 }
    presets: { size: { small: {}, large: { start: yard, params: { rats: 9 } } } }
aliases: { mouse: rat }
patches:
  rat: { set: { stats.mood: calm }, add: { speed: 10 }, multiply: { stats.hp: 2 }, append: { tags: [rare] }, remove: [team] }
"##;

const SCENARIO: &str = "a rat waits:\n  legend: { r: rat }\n  map: \"@.r\"\n  seeds: 1..3\n  turns: 2\n  \
    expect:\n    - { turn: 1, actor: rat, at: [2, 0], stats: { hp: \"> 0\" }, share: 0.5 }\n";

const FILES: [(&str, &str); 3] =
    [("pack.yaml", MANIFEST), ("content/a.yaml", CONTENT), ("tests/a.yaml", SCENARIO)];

/// Values that are well formed, so that they get past the parser.
const VALUES: &str = "0 -1 0.5 3 40 4097 2147483648 -9e99 1e308 .nan .inf ~ true '' '..' 'é:é' '龍' '\\0' [] {} [[]] [0,0] \
    [9,2] [-1,1e18] {a:{}} *pale rat base:rat base:actors/rat cave den wall vermin extends whole 9..1 cells letters#4294967295 8192";
const SPLINTERS: [&[u8]; 14] = [
    b"[",
    b"{",
    b"}",
    b"\"",
    b"'",
    b": ",
    b"\n",
    b"\t",
    b"\r",
    b"&x ",
    b"!",
    b"\n---\n",
    b"\xff",
    b"\xef\xbb\xbf",
];

/// Puts a value, or another of the text's own words, in place of a word.
fn reword(text: &[u8], dice: &mut Stream) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
    let mut pieces: Vec<&[u8]> = text.chunk_by(|a, b| is_word(a) == is_word(b)).collect();
    let words: Vec<usize> = (0..pieces.len()).filter(|&piece| is_word(&pieces[piece][0])).collect();
    if let (Some(&old), Some(&other)) = (words.choose(dice), words.choose(dice)) {
        let value = Vec::from_iter(VALUES.split(' ')).choose(dice).unwrap().as_bytes();
        pieces[old] = if dice.random() { value } else { pieces[other] };
    }
    pieces.concat()
}

/// Replaces a few bytes with nothing, a splinter, a stretch from elsewhere or noise.
fn splice(bytes: &[u8], dice: &mut Stream) -> Vec<u8> {
    let [gap, other] = [4, 60].map(|longest| {
        let start = dice.random_range(0..=bytes.len());
        start..bytes.len().min(start + dice.random_range(0..longest))
    });
    let noise: Vec<u8> = gap.clone().map(|_| dice.random::<u8>()).collect();
    let filling = [&[], *SPLINTERS.choose(dice).unwrap(), &bytes[other], &noise][dice.random_range(0..4)];
    [&bytes[..gap.start], filling, &bytes[gap.end..]].concat()
}

/// Links it and makes its levels, or else shows what is wrong.
fn load(source: Result<Source, wyrmind::diagnostic::Diagnostic>) -> Result<(), String> {
    let pack = source.map_err(Problems::from).and_then(Pack::new).map_err(|problems| problems.to_string())?;
    let mut problems = Problems::default();
    let defs = link(&[Pack { is_tested: true, ..pack }], &mut problems);
    if problems.has_errors() {
        return Err(problems.to_string());
    }
    let mut levels = defs.levels.iter().filter(|(_, level)| level.size().area() < 10_000);
    levels.try_for_each(|(id, level)| {
        Mapmaker::without_scripts(&defs)
            .generate(level, id.as_str(), 1)
            .map(drop)
            .map_err(|it| it.to_string())
    })
}

/// `FUZZ_ROUNDS` makes it go on for longer. Some cases must load and some not, or the damage tests little.
fn fuzz(rounds: u64, case: impl Fn(&mut Stream) -> Result<(), String>) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    let survives = |&seed: &u64| {
        let outcome = catch_unwind(AssertUnwindSafe(|| case(&mut stream(seed, "fuzz"))));
        outcome.unwrap_or_else(|_| panic!("seed {seed} panics")).is_ok()
    };
    let loaded = (0..rounds).filter(survives).count() as u64;
    assert!((rounds / 50..rounds * 49 / 50).contains(&loaded), "{loaded} of {rounds} loaded");
}

fn whole() -> Source {
    with_art(&FILES.map(|(path, text)| (path, text.into()))).unwrap()
}

fn with_art(files: &[(&str, Vec<u8>)]) -> Result<Source, wyrmind::diagnostic::Diagnostic> {
    static ART: LazyLock<[(&str, Vec<u8>); 2]> = LazyLock::new(|| {
        [("art/cells.png", png::plain(18, 18, [9; 4])), ("art/letters.png", png::plain(32, 32, [9; 4]))]
    });
    Source::from_files("", files.iter().chain(&*ART).map(|(path, bytes)| (*path, &bytes[..])))
}

#[test]
fn damaged_text_never_panics() {
    load(Ok(whole())).unwrap();
    fuzz(2000, |dice| {
        let mut files = FILES.map(|(path, text)| (path, text.as_bytes().to_vec()));
        for _ in 0..dice.random_range(1..=2) {
            let (_, text) = &mut files[*[0, 1, 1, 1, 1, 2].choose(dice).unwrap()];
            *text = if dice.random_bool(0.7) { reword(text, dice) } else { splice(text, dice) };
        }
        load(with_art(&files))
    });
}

#[test]
fn a_damaged_zip_never_panics() {
    let (desk, zip) = (TempDir::new().unwrap(), whole().zip(None).unwrap());
    fuzz(1000, |dice| {
        let (mut damaged, path) = (zip.clone(), desk.path().join("a.zip"));
        match dice.random() {
            true => damaged = splice(&zip, dice),
            // The directory is at the end.
            false => damaged[zip.len() - dice.random_range(1..250)] = dice.random(),
        }
        std::fs::write(&path, damaged).unwrap();
        load(Source::open(&path))
    });
}
