//! The file in which an option is written, and the lines of it that a decision went through.

use std::collections::BTreeMap;

use super::tree::PlacedRow;
use crate::diagnostic::Place;
use crate::session::LoadedPacks;
use crate::ui::frame::flat;
use crate::ui::workbench::frame::{Glow, LitLine, SourceText};

/// Of a longer file, only the part around the place is shown.
const MAX_LINES: u32 = 1_000;
const MAX_LINE_BYTES: usize = 400;

pub fn source(latest: &LoadedPacks, Place { file, line, .. }: &Place) -> SourceText {
    let pack = latest.packs.iter().find(|pack| pack.id == file.pack);
    // The part moves in halves, so that it is seldom sent again.
    let skipped = (line.saturating_sub(MAX_LINES / 4) / (MAX_LINES / 2)) * (MAX_LINES / 2);
    let lines = file.text.lines().skip(skipped as usize).take(MAX_LINES as usize);
    let cut = |line: &str| flat(line[..line.floor_char_boundary(MAX_LINE_BYTES)].replace('\t', "  "));
    SourceText {
        path: flat(&file.shown),
        first: skipped + 1,
        lines: lines.map(cut).collect(),
        is_outdated: pack.is_some_and(|pack| pack.source.files.get(&file.path) != Some(&file.text)),
        is_on_disk: pack.is_some_and(|pack| pack.source.folder.is_some()),
    }
}

/// Where several options share a line, the brightest has it.
pub fn lit_lines(tree: &[PlacedRow], shown: &Place, error: Option<(&Place, &str)>) -> Vec<LitLine> {
    let is_shown = |place: &Place| place.file.shown == shown.file.shown && place.file.text == shown.file.text;
    let options = tree.iter().skip(usize::from(tree.len() > 1)).filter(|it| it.row.glow != Glow::Unvisited);
    let options = options.filter_map(|PlacedRow { row, place }| {
        let score = row.score.map(|(score, _)| format!(" {score}")).unwrap_or_default();
        let place = place.as_ref()?;
        let name = if place.file.line_has(place.line, &row.name) { "" } else { &row.name };
        Some((place, row.glow, format!("{name}{score} {}", row.verdict)))
    });
    let (error, mut lines) = (error.map(|(place, text)| (place, Glow::Error, flat(text))), BTreeMap::new());
    for (place, glow, note) in error.into_iter().chain(options).filter(|(place, ..)| is_shown(place)) {
        if lines.get(&place.line).is_none_or(|old: &LitLine| old.glow < glow) {
            lines.insert(place.line, LitLine { line: place.line, glow, note: note.trim().into() });
        }
    }
    lines.into_values().collect()
}
