//! Loads a pack from one content file, and draws its levels.

use wyrmind::defs::{Defs, LevelDef};
use wyrmind::diagnostic::{Diagnostic, Problems};
use wyrmind::grid::Pos;
use wyrmind::mapgen::{Map, Mapmaker, Who};
use wyrmind::pack::{Pack, Source, link};

/// `base`, and the pack `test` with this content.
pub fn packs(content: &str) -> [Pack; 2] {
    let files = [("pack.yaml", "{ id: test, version: 0.1.0, api: 1 }"), ("content/test.yaml", content)];
    let test = Source::from_files("", files.map(|(path, text)| (path, text.as_bytes())));
    [Source::bundled("base"), test].map(|source| Pack::new(source.unwrap()).unwrap())
}

pub fn try_load(content: &str) -> (Defs, Problems) {
    let mut problems = Problems::default();
    (link(&packs(content), &mut problems), problems)
}

pub fn load(content: &str) -> Defs {
    let (defs, problems) = try_load(content);
    assert!(!problems.has_errors(), "{problems}");
    defs
}

pub fn level<'a>(defs: &'a Defs, name: &str) -> &'a LevelDef {
    &defs.levels[defs.levels.find(name, None).expect("a level of that name")]
}

pub fn generate(defs: &Defs, level: &LevelDef, name: &str, seed: u64) -> Result<Map, Diagnostic> {
    Mapmaker::without_scripts(defs).generate(level, name, seed)
}

pub fn try_make(defs: &Defs, name: &str, seed: u64) -> Result<Map, Diagnostic> {
    generate(defs, level(defs, name), name, seed)
}

pub fn make(defs: &Defs, name: &str, seed: u64) -> Map {
    try_make(defs, name, seed).unwrap_or_else(|problem| panic!("{problem}"))
}

/// The terrain's glyphs, with the start as `@`.
pub fn picture(defs: &Defs, map: &Map) -> String {
    let glyph = |at| if map.start == Some(at) { '@' } else { defs.tiles[map.tile(at)].glyph.char() };
    let row = |y| (0..map.size.width).map(|x| glyph(Pos::new(x, y))).collect::<String>();
    (0..map.size.height).map(|y| format!("{}\n", row(y).trim_end())).collect()
}

/// Where the actors or items of one kind stand.
pub fn places(map: &Map, kind: &str) -> Vec<Pos> {
    let is_it = |who| matches!(who, Who::Thing(id) if id.bare() == kind);
    map.placements.iter().filter(|placed| is_it(placed.who)).map(|placed| placed.at).collect()
}
