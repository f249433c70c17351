//! Writes the present moment as a scenario.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::json;

use super::{Session, write_whole};
use crate::defs::{Fact, Id, Name};
use crate::diagnostic::{Diagnostic, cannot_write, is_control};
use crate::sim::{Filter, Thing, World};

/// Characters for a legend entry whose own glyph is taken.
const SPARE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

impl Session {
    /// Writes a scenario into the last pack on disk that can see the game, and says where.
    pub fn capture(&self, subject: Option<Id>) -> Result<PathBuf, Diagnostic> {
        let world = self.game.world();
        let scopes = self.latest.packs.iter().zip(&self.latest.defs.packs).rev();
        let mut able =
            scopes.filter(|(_, scope)| scope.search.iter().any(|pack| pack == world.state.game.pack()));
        let folder = able.find_map(|(pack, _)| pack.source.folder.as_deref()).ok_or_else(|| {
            Diagnostic::new("there is no pack on disk to write the scenario into")
                .help("make one with `wyrmind new`, and play with --pack")
        })?;
        let tests = folder.strip_prefix(".").unwrap_or(folder).join("tests");
        std::fs::create_dir_all(&tests).map_err(cannot_write(&tests))?;
        let name = |copy| {
            format!(
                "turn-{}{}.yaml",
                world.state.turn,
                if copy == 1 { String::new() } else { format!("-{copy}") }
            )
        };
        let path =
            (1..).map(|copy| tests.join(name(copy))).find(|path| !Path::exists(path)).unwrap_or_default();
        write_whole(&path, scenario(&world, subject).as_bytes())?;
        Ok(path)
    }
}

fn scenario(world: &World, subject: Option<Id>) -> String {
    let state = &world.state;
    let Drawn { rows, legend, mut ids } = draw(world);
    let undrawn: Vec<&Thing> = world.level().things().filter(|thing| !ids.contains_key(&thing.id)).collect();
    ids.extend(undrawn.iter().map(|thing| thing.id).zip(ids.len() as Id + 1..));

    let mut yaml =
        format!("{}:\n", json!(format!("turn {} of {}, seed {}", state.turn, state.game.bare(), state.seed)));
    let _ = writeln!(yaml, "  game: {}\n  under_way: true\n  seeds: \"{}\"", state.game, state.seed);
    let level_rules = &world.defs.levels[world.level().id].rules;
    if !level_rules.is_empty() {
        let _ = writeln!(yaml, "  rules: {}", json!([&level_rules[..], &world.game().rules].concat()));
    }
    if !state.params.is_empty() {
        let params: serde_json::Value =
            state.params.iter().map(|(name, value)| (&**name, value.to_json())).collect();
        let _ = writeln!(yaml, "  params: {params}");
    }
    for (heading, lines) in
        [("legend:", legend), ("map: |", rows), ("setup: |", setup(world, &undrawn, &ids))]
    {
        let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
        yaml += &if body.is_empty() { body } else { format!("  {heading}\n{body}") };
    }
    yaml += "  turns: 10\n  expect:\n    # Say here what should happen, such as `chose: flee, within: 3`.\n";
    let subject = subject.and_then(|id| world.here(id)).or(world.player()).or(world.level().things().next());
    match subject {
        Some(thing) => writeln!(yaml, "    - {{ actor: {}, turn: 1 }} # {}", ids[&thing.id], thing.kind),
        None => writeln!(yaml, "    - {{ count: 0, turn: 1 }}"),
    }
    .ok();
    yaml
}

struct Drawn {
    rows: Vec<String>,
    legend: Vec<String>,
    /// The id that each thing on the map will have, which is its place in reading order.
    ids: BTreeMap<Id, Id>,
}

/// The terrain, with at most one actor and one item in each cell.
fn draw(world: &World) -> Drawn {
    let mut marks: IndexMap<String, char> = IndexMap::new();
    let (mut ids, mut rows) = (BTreeMap::new(), vec![String::new(); world.size().height as usize]);
    for at in world.size().cells() {
        let mut here: Vec<&Thing> =
            world.at(at, Filter::Any, None).iter().filter_map(|&id| world.here(id)).collect();
        here.sort_by_key(|thing| world.state.player != Some(thing.id));
        let shown = [false, true]
            .map(|is_item| here.iter().find(|thing| world.kind(thing).is_item == is_item).copied());
        let tile = world.level().terrain.tile(at).map_or("", Name::as_str);
        let mut entry = format!("tile: {tile}");
        for (key, thing) in
            ["actor", "item"].into_iter().zip(shown).filter_map(|(key, thing)| Some((key, thing?)))
        {
            let player = if world.state.player == Some(thing.id) { ", player: true" } else { "" };
            let _ = write!(entry, ", {key}: {}{player}", thing.kind);
            ids.insert(thing.id, ids.len() as Id + 1);
        }
        let own = shown
            .iter()
            .flatten()
            .map(|thing| world.kind(thing).glyph)
            .chain(world.tile(at).map(|tile| tile.glyph))
            .next();
        let glyph = marks.get(&entry).copied().unwrap_or_else(|| {
            let choices =
                own.map(|glyph| glyph.char()).into_iter().chain(['_']).chain(SPARE.chars()).chain('À'..);
            let mut free =
                choices.filter(|glyph| !glyph.is_whitespace() && !marks.values().any(|taken| taken == glyph));
            free.next().unwrap_or('?')
        });
        marks.insert(entry, glyph);
        rows[at.y as usize].push(glyph);
    }
    let legend = marks.iter().map(|(entry, glyph)| format!("{}: {{ {entry} }}", json!(glyph))).collect();
    Drawn { rows, legend, ids }
}

/// Lua for all that a map cannot show.
fn setup(world: &World, undrawn: &[&Thing], ids: &BTreeMap<Id, Id>) -> Vec<String> {
    let lua = |fact: &Fact| literal(fact, ids);
    let name = |id: Id| lua(&Fact::Thing(id));
    let quoted = |text: &str| lua(&text.into());
    let mut lines: Vec<String> = world
        .state
        .vars
        .iter()
        .map(|(key, value)| format!("world.vars[{}] = {}", lua(key), lua(value)))
        .collect();
    lines.extend(
        world.state.metrics.iter().map(|(metric, value)| {
            format!("world:record({}, {})", quoted(metric), lua(&Fact::number(*value)))
        }),
    );
    lines.extend(undrawn.iter().map(|thing| {
        format!("world:spawn({}, {})", quoted(thing.kind.as_str()), lua(&Fact::Pos(world.pos(thing))))
    }));
    let mut teams = vec![];
    for thing in world.level().things() {
        let (me, kind) = (name(thing.id), world.kind(thing));
        lines.extend(thing.items.iter().map(|&item| format!("world:give({me}, {})", name(item))));
        let is_usual = |(stat, value): &(Name, Fact)| {
            kind.stats.iter().any(|(name, usual)| {
                name == stat && matches!(usual, crate::defs::Stat::Fixed(usual) if usual == value)
            })
        };
        let stats = world
            .stats(thing)
            .into_iter()
            .filter(|stat| !is_usual(stat) && world.defs.stats.contains(&stat.0));
        let entered = world.entered_brain(thing).map(|brain| ("brain", brain.as_str().into()));
        let fields = stats.map(|(stat, value)| (stat.as_str(), value)).chain(thing.written_fields());
        for (field, value) in fields.chain(entered) {
            let is_word = field.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
            lines.push(format!(
                "{me}{} = {}",
                if is_word { format!(".{field}") } else { format!("[{}]", quoted(field)) },
                lua(&value)
            ));
        }
        let team = world.team(thing).filter(|team| !teams.contains(team));
        teams.extend(team);
        let memories: Vec<_> =
            world.recollections(thing.id).filter(|memory| !memory.is_shared || team.is_some()).collect();
        for memory in memories.iter().rev().filter(|memory| lua(&memory.fact) != "nil") {
            let ttl = if memory.ttl.is_finite() { format!(", {}", memory.ttl) } else { String::new() };
            let owner = if memory.is_shared { ".shared" } else { "" };
            lines.push(format!(
                "{me}{owner}:remember({}, {}{ttl})",
                quoted(&memory.bucket),
                lua(&memory.fact)
            ));
        }
    }
    for (amount, at, value) in world.level().amounts() {
        lines.push(format!(
            "world:set_amount({}, {}, {})",
            quoted(amount),
            lua(&Fact::Pos(at)),
            lua(&Fact::number(value))
        ));
    }
    for (turn, timer) in
        world.level().timers().filter(|(_, timer)| timer.subject.is_nil() || lua(&timer.subject) != "nil")
    {
        let args: String = timer.args.iter().map(|arg| format!(", {}", lua(arg))).collect();
        let turns = turn.saturating_sub(world.state.turn).max(1);
        lines.push(format!("world:after({turns}, {}, {}{args})", lua(&timer.subject), quoted(&timer.event)));
    }
    lines
}

/// A fact as Lua. A handle to something that is not in the scenario is nil.
fn literal(fact: &Fact, ids: &BTreeMap<Id, Id>) -> String {
    match fact {
        Fact::Number(number) if number.is_infinite() => {
            format!("{}math.huge", if *number < 0.0 { "-" } else { "" })
        }
        Fact::Number(number) => number.to_string(),
        Fact::Text(text) => {
            let escape = |c: char| match c {
                '"' | '\\' => format!("\\{c}"),
                c if is_control(c) => c.escape_unicode().to_string(),
                c => c.into(),
            };
            format!("\"{}\"", text.chars().map(escape).collect::<String>())
        }
        Fact::Pos(at) => format!("pos{at}"),
        Fact::Thing(id) => ids.get(id).map_or("nil".into(), |id| format!("thing({id})")),
        Fact::Table(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| (literal(key, ids), literal(value, ids)))
                .filter(|(key, _)| key != "nil");
            let is_list = fact.as_list().is_some();
            let parts: Vec<String> = entries
                .map(|(key, value)| if is_list { value } else { format!("[{key}] = {value}") })
                .collect();
            format!("{{ {} }}", parts.join(", "))
        }
        Fact::Nil | Fact::Bool(_) => fact.to_string(),
    }
}
