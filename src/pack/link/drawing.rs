//! Maps drawn in YAML, and their legends.

use indexmap::IndexMap;

use super::Linker;
use crate::defs::{Drawing, Mark, Name, Text, Writes};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::{MAX_SIDE, Pos, Size};
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};
use crate::pack::{At, OneOr, Origin, Quoting, Section, Value};

const SPACES: &str =
    "the legend has a space, so spaces at the end of a row are cells too. Some editors remove such spaces";

impl Linker<'_> {
    /// `definition` is the level or vault that has the map.
    pub(super) fn drawing(
        &mut self,
        definition: &Definition,
        map: &At<String>,
        legend: &spec::Legend,
    ) -> Option<Drawing> {
        let marks = self.legend(legend, map.origin);
        // Stray spaces and blank lines mean nothing, unless a space is in the legend.
        let has_spaces = marks.contains_key(&' ');
        let trim = |row| if has_spaces { row } else { str::trim_end(row) };
        let mut rows: Vec<(usize, &str)> = map.value.lines().map(trim).enumerate().collect();
        rows.retain(|(_, row)| !row.is_empty());

        let start = self.place(map.origin);
        let written = definition.node.get("map").map(|node| &node.value);
        let is = |wanted| matches!(written, Some(Value::Text(_, style)) if *style == wanted);
        let row_place = |row: usize| {
            Place::line(&start.file, start.line + if is(Quoting::Literal) { row as u32 + 1 } else { 0 })
        };
        let width = rows.first().map_or(0, |(_, row)| row.chars().count());
        let gap = rows.windows(2).find(|pair| has_spaces && pair[0].0 + 1 != pair[1].0);
        if let Some(pair) = gap.filter(|_| is(Quoting::Literal)) {
            let problem = Diagnostic::new("ragged map: this row is empty").at(row_place(pair[0].0 + 1));
            self.problems.push(problem.help(SPACES).tolerable());
        }
        if rows.is_empty() || width.max(rows.len()) > MAX_SIDE as usize {
            let problem = Diagnostic::new(format!("a map has 1 to {MAX_SIDE} rows and columns"));
            self.report(
                map.origin,
                problem.or_help(rows.is_empty().then(|| "indent the rows further than `map:`".into())),
            );
            return None;
        }
        if rows.len() == 1 && is(Quoting::Folded) {
            let problem = Diagnostic::new("YAML has joined this map's rows into one");
            self.report(
                map.origin,
                problem.help("start the map with `map: |`, which keeps its lines").tolerable(),
            );
            has_spaces.then_some(())?;
        }

        let (mut cells, mut is_valid, mut players) = (vec![], true, 0);
        let mut unknown = rustc_hash::FxHashSet::default();
        for &(number, row) in &rows {
            let mut report = |problem: Diagnostic| {
                self.problems.push(problem.at(row_place(number)));
                is_valid = false;
            };
            let length = row.chars().count();
            if length != width {
                report(
                    Diagnostic::new(format!(
                        "ragged map: this row is {length} cells wide, but the first is {width}"
                    ))
                    .or_help(has_spaces.then(|| SPACES.into())),
                );
            }
            for glyph in row.chars() {
                match marks.get_full(&glyph) {
                    Some((index, _, mark)) => {
                        cells.push(index as u16);
                        let is_player = mark.as_ref().is_some_and(|mark| mark.player);
                        players += usize::from(is_player);
                        if is_player && players == 2 {
                            report(Diagnostic::new("the player already starts elsewhere on this map"));
                        }
                    }
                    None if unknown.insert(glyph) => {
                        let fix = format!("add it to the legend, as in `\"{glyph}\": floor`");
                        report(Diagnostic::new(format!("unknown glyph `{glyph}` in this map")).help(fix));
                    }
                    None => {}
                }
            }
        }
        let legend = marks.into_values().collect::<Option<_>>()?;
        is_valid.then(|| Drawing { size: Size::new(width as i32, rows.len() as i32), legend, cells })
    }

    /// Each character's mark, or nothing where the entry has a mistake.
    fn legend(&mut self, legend: &spec::Legend, origin: Origin) -> IndexMap<char, Option<Mark>> {
        let mut marks = IndexMap::new();
        for (key, entry) in legend {
            let Some(glyph) = key.value.parse().ok().filter(|_| marks.len() < 10_000) else {
                let problem = format!(
                    "`{}` cannot be a legend key: a legend has up to 10000 single characters",
                    key.value
                );
                self.report(key.origin, Diagnostic::new(problem));
                continue;
            };
            let mark = match entry {
                OneOr::One(name) => self.mark(&self.short_mark(name), key.origin),
                OneOr::Many(mark) => self.mark(mark, key.origin),
            };
            marks.insert(glyph, mark);
        }
        for (glyph, tile) in [('#', "wall"), ('.', "floor"), ('@', "floor")] {
            let tile = Some(Ref { origin, value: tile.into() });
            let usual = spec::MarkSpec { tile, player: glyph == '@', ..Default::default() };
            marks.entry(glyph).or_insert_with(|| self.mark(&usual, origin));
        }
        marks
    }

    /// A bare name is a tile, or else an actor or an item on the floor.
    fn short_mark(&self, name: &Ref) -> spec::MarkSpec {
        let is = |section| self.catalog.section(section).find(&name.value, self.scope(name.origin)).is_some();
        let (mut mark, name) = (spec::MarkSpec::default(), Some(name.clone()));
        match [Section::Tiles, Section::Actors, Section::Items].into_iter().find(|&section| is(section)) {
            Some(Section::Actors) => mark.actor = name,
            Some(Section::Items) => mark.item = name,
            _ => mark.tile = name,
        }
        mark
    }

    fn mark(&mut self, spec: &spec::MarkSpec, origin: Origin) -> Option<Mark> {
        for name in spec.stats.keys() {
            self.defs.stats.insert(Name::new(&name.value));
            self.defs
                .declared
                .entry(("stat", Name::new(&name.value)))
                .or_insert_with(|| self.catalog.files.place(name.origin));
        }
        let writes = Writes {
            stats: self.stats(&spec.stats).into(),
            brain: self.brain(spec.brain.as_ref()),
            team: spec.team.as_deref().map(Text::from),
            facing: spec.facing.map(|(x, y)| Pos::new(x.0, y.0)),
            ..Writes::default()
        };
        Some(Mark {
            actor: spec.actor.as_ref().and_then(|actor| self.refer(Section::Actors, actor)),
            item: spec.item.as_ref().and_then(|item| self.refer(Section::Items, item)),
            tile: self.refer(
                Section::Tiles,
                spec.tile.as_ref().unwrap_or(&Ref { origin, value: "floor".into() }),
            )?,
            player: spec.player,
            writes,
        })
    }
}
