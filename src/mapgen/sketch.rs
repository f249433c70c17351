//! A level while a script is drawing it.

use std::collections::BTreeMap;

use rand::RngExt;

use super::canvas::Canvas;
use super::site::Site;
use super::{FloorPlan, Map, Placement, Who, bits};
use crate::defs::{Defs, Fact, Generator, MAX_THINGS, Name, Spawn, Text, Writes};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::{BitGrid, Pos};
use crate::random::Stream;

/// Cells tried at random before all are counted.
const RANDOM_TRIES: usize = 32;
/// What the writes of all that a script spawns may hold.
const MAX_WRITTEN_BYTES: usize = 256 << 20;
/// Snapshots past either of these are not kept.
const MAX_SNAPSHOTS: usize = 200;
const MAX_SNAPSHOT_CELLS: usize = 1 << 26;

pub struct Sketch {
    pub generator: Generator,
    /// The 3 of `town#3`.
    pub copy: u32,
    pub game_params: BTreeMap<Text, Fact>,
    pub stream: Stream,
    pub canvas: Canvas,
    /// The kind of the game's player.
    pub(super) player: Option<Name>,
    /// Each with the line that put it there, unless a vault did.
    pub(super) things: Vec<(Placement, Option<Place>)>,
    pub(super) start: Option<(Placement, Option<Place>)>,
    /// The cells of blockers, and the start.
    pub(super) blocked: BitGrid,
    /// What is to be scattered after the level's own spawns.
    pub(super) spawns: Vec<Spawn>,
    /// What the engine's last digging left, if the script has asked for any.
    pub(super) dug: Option<Dug>,
    /// The level after each step, if anyone is watching.
    pub(super) snapshots: Option<Vec<(String, Map)>>,
    written_bytes: usize,
}

/// The parts of a [`Site`] that its tiles do not show.
pub(super) struct Dug {
    pub built: BitGrid,
    pub diggable: BitGrid,
    pub paths: Vec<Pos>,
    pub plan: FloorPlan,
}

impl Sketch {
    pub(super) fn new(generator: &Generator, stream: Stream) -> Sketch {
        Sketch {
            generator: generator.clone(),
            copy: 1,
            game_params: BTreeMap::new(),
            stream,
            canvas: Canvas::new(generator.size, generator.tiles.rock),
            player: None,
            things: vec![],
            start: None,
            blocked: BitGrid::new(generator.size),
            spawns: vec![],
            dug: None,
            snapshots: None,
            written_bytes: 0,
        }
    }

    /// Adds an actor or item, unless both it and something that is there already block.
    /// The first of the player's kind is the start.
    pub fn spawn(
        &mut self,
        defs: &Defs,
        kind: Name,
        at: Pos,
        writes: Writes,
        line: Option<Place>,
    ) -> Result<bool, Diagnostic> {
        if self.start.is_none() && (self.player == Some(kind) || kind.bare() == "player") {
            return self.set_start(at, writes, line);
        }
        self.canvas.check_on_map(at)?;
        self.make_room(&writes)?;
        if defs.kinds[kind].blocks && self.blocked.get(at) {
            return Ok(false);
        }
        self.add(defs, Placement { at, who: Who::Thing(kind), writes }, line);
        Ok(true)
    }

    /// Moves the start, unless a blocker is there.
    pub fn set_start(&mut self, at: Pos, writes: Writes, line: Option<Place>) -> Result<bool, Diagnostic> {
        self.canvas.check_on_map(at)?;
        let old = self.start.as_ref().map(|(start, _)| start.at);
        if self.blocked.get(at) && old != Some(at) {
            return Ok(false);
        }
        old.into_iter().for_each(|old| self.blocked.set(old, false));
        self.blocked.set(at, true);
        self.start = Some((Placement { at, who: Who::Player(None), writes }, line));
        Ok(true)
    }

    pub fn scatter(&mut self, spawn: Spawn) -> Result<(), Diagnostic> {
        self.make_room(&spawn.writes)?;
        self.spawns.push(spawn);
        Ok(())
    }

    pub fn is_free(&self, defs: &Defs, at: Pos) -> bool {
        self.canvas.get(at).is_some_and(|tile| !defs.tiles[tile].solid) && !self.blocked.get(at)
    }

    pub fn thing_count(&self) -> usize {
        self.things.len()
    }

    /// The members of one entry of a spawn table.
    pub fn draw_from(&mut self, defs: &Defs, table: Name) -> Result<Vec<Name>, Diagnostic> {
        let (group, mut kinds) = (defs.spawn_tables[table].draw(self.stream.random()), vec![]);
        for (kind, count) in group.into_iter().flat_map(|group| &group.members) {
            kinds.extend(std::iter::repeat_n(*kind, self.stream.random_range(count.clone()) as usize));
            if kinds.len() > MAX_THINGS {
                return Err(too_many_things());
            }
        }
        Ok(kinds)
    }

    /// Any cell whose tile passes a test, and how many cells were looked at to find it.
    pub fn random_cell(&mut self, suits: impl Fn(Name) -> bool, must_be_free: bool) -> (Option<Pos>, usize) {
        let size = self.generator.size;
        for tries in 1..=RANDOM_TRIES {
            let at = size.pos(self.stream.random_range(0..size.area() as u32) as usize);
            if self.canvas.get(at).is_some_and(&suits) && !(must_be_free && self.blocked.get(at)) {
                return (Some(at), tries);
            }
        }
        let mask = if must_be_free { u64::MAX } else { 0 };
        let cells =
            self.canvas.select(suits).combine(&self.blocked, |cells, blocked| cells & !(blocked & mask));
        (cells.nth_one(self.stream.random_range(0..cells.count().max(1) as u32) as usize), size.area())
    }

    /// Keeps the level as it is now, for whoever is watching.
    pub fn snapshot(&mut self, defs: &Defs, name: &str) {
        if let Some(mut snapshots) = self.snapshots.take() {
            keep(&mut snapshots, name, || self.site(defs).into_map());
            self.snapshots = Some(snapshots);
        }
    }

    /// What has been drawn, for the engine's steps to work on.
    pub(super) fn site<'a>(&'a self, defs: &'a Defs) -> Site<'a> {
        let (mut site, tiles) = (Site::new(defs, &self.generator), self.generator.tiles);
        site.canvas = Some(&self.canvas);
        site.open = self.canvas.select(|tile| defs.tiles[tile].is_way());
        site.firm =
            self.canvas.select(|tile| !defs.tiles[tile].is_way() && tile != tiles.rock && tile != tiles.wall);
        if let Some(dug) = &self.dug {
            (site.built, site.diggable, site.paths) =
                (dug.built.clone(), dug.diggable.clone(), dug.paths.clone());
        }
        site.start = self.start.as_ref().map(|(start, _)| start.at);
        site.stairs = self.canvas.select(|tile| tile == tiles.stairs).ones().next();
        site.placements = self.start.iter().chain(&self.things).map(|(placed, _)| placed.clone()).collect();
        // Nothing is dug from under a thing that was put in a wall.
        let buried = bits::of_cells(site.size, site.placements.iter().map(|placed| placed.at));
        site.diggable = site.diggable.combine(&buried, |diggable, buried| diggable & !buried);
        site
    }

    pub(super) fn add(&mut self, defs: &Defs, placed: Placement, line: Option<Place>) {
        match placed.who {
            Who::Player(_) => {
                self.blocked.set(placed.at, true);
                self.start = Some((placed, line));
            }
            Who::Thing(kind) => {
                self.blocked.set(placed.at, self.blocked.get(placed.at) || defs.kinds[kind].blocks);
                self.things.push((placed, line));
            }
        }
    }

    fn make_room(&mut self, writes: &Writes) -> Result<(), Diagnostic> {
        self.written_bytes += writes.bytes();
        if self.written_bytes > MAX_WRITTEN_BYTES {
            let limit = MAX_WRITTEN_BYTES >> 20;
            return Err(Diagnostic::new(format!(
                "the `writes` of the spawned things are past the limit of {limit} MB"
            )));
        }
        if self.things.len() + self.spawns.len() < MAX_THINGS { Ok(()) } else { Err(too_many_things()) }
    }
}

/// Adds a snapshot, if there is room for it.
pub(super) fn keep(snapshots: &mut Vec<(String, Map)>, name: &str, map: impl FnOnce() -> Map) {
    let cells: usize = snapshots.iter().map(|(_, map)| map.cells.len() + 16 * map.placements.len()).sum();
    if snapshots.len() < MAX_SNAPSHOTS && cells < MAX_SNAPSHOT_CELLS {
        snapshots.push((name.into(), map()));
    }
}

fn too_many_things() -> Diagnostic {
    Diagnostic::new(format!("past the limit of {MAX_THINGS} actors and items on one level"))
        .help("spawn fewer")
}
