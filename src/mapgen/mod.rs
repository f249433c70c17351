//! Turns a level's definition into terrain and a list of what stands on it.
//!
//! A generated level is made on a [`site::Site`], in steps: vaults, the generator's own rooms, connection,
//! doors, the start and stairs, and spawns. A script draws on a [`Sketch`] first, and those steps follow it.

mod bits;
mod canvas;
mod caves;
mod connect;
mod deck;
mod doors;
mod footprint;
mod map;
mod rooms;
mod scripted;
mod site;
mod sketch;
mod spawns;
mod spots;
mod suites;
mod survey;
mod vaults;
mod wavefront;

use std::collections::BTreeMap;

use rand::RngExt;

pub use map::{FloorPlan, Map, Placement, Room, RoomKind, Who};
pub use scripted::Generators;
pub use sketch::Sketch;

use crate::defs::{Algorithm, Defs, Fact, Generator, Layout, LevelDef, Name, Spawn, Style, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::BitGrid;
use crate::random::{self, Stream};
use site::{Site, StepObserver};
use survey::Hardness;

/// The chance that a doorway gets a door, outside caves and unless the level says.
const DOORS: f64 = 0.8;

/// Is told the name of each step as it ends, and shown the map so far.
pub type Watcher<'a> = dyn FnMut(&str, Map) + 'a;

/// Makes levels.
///
/// One map serves both kinds of movement: a diagonal step never cuts a corner, so it reaches nothing that
/// two straight ones do not.
#[derive(Clone, Copy)]
pub struct Mapmaker<'a> {
    pub defs: &'a Defs,
    /// Without these, a level whose generator is a script cannot be made.
    pub scripts: Option<&'a dyn Generators>,
    /// The game whose params a script sees, and those that have been set from outside.
    pub game: Option<(Name, &'a BTreeMap<Text, Fact>)>,
}

/// A level before its spawns.
struct LevelBeforeSpawns {
    map: Map,
    /// Where they may go, if its tiles do not say.
    floor: Option<BitGrid>,
    /// Those that a script has added.
    spawns: Vec<Spawn>,
}

impl<'a> Mapmaker<'a> {
    pub fn without_scripts(defs: &'a Defs) -> Mapmaker<'a> {
        Mapmaker { defs, scripts: None, game: None }
    }

    /// `name` tells copies apart, as in `base:cave#2`.
    pub fn generate(&self, level: &LevelDef, name: &str, seed: u64) -> Result<Map, Diagnostic> {
        self.generate_in_steps(level, name, seed, None)
    }

    /// As [`Mapmaker::generate`], perhaps with a watcher.
    pub fn generate_in_steps(
        &self,
        level: &LevelDef,
        name: &str,
        seed: u64,
        mut watch: Option<&mut Watcher>,
    ) -> Result<Map, Diagnostic> {
        let blame = |problem: Diagnostic| {
            let problem = match level.scripted() {
                Some(_) => problem.suffix(&format!(" (level `{name}`, seed {seed})")),
                None => problem.prefix(&format!("level `{name}`, seed {seed}: ")),
            };
            problem.at(level.place.clone())
        };
        let stream = &mut random::stream(seed, name);
        let plain = |map| LevelBeforeSpawns { map, floor: None, spawns: vec![] };
        let LevelBeforeSpawns { mut map, floor, spawns } = match &level.layout {
            Layout::Drawn(drawing) => plain(Map::drawn(drawing)),
            &Layout::Open { size, floor } => plain(Map::open(size, floor)),
            Layout::Generated(generator) => match &generator.style {
                Style::BuiltIn(style) => {
                    dig(self.defs, generator, style, stream, &mut observer(&mut watch)).map(plain)
                }
                Style::Script { id, params } => {
                    self.run_script(self.sketch(generator, name, stream), *id, params, stream, &mut watch)
                }
            }
            .map_err(blame)?,
        };
        let spawns: Vec<&Spawn> = level.spawns.iter().chain(&spawns).collect();
        spawns::scatter(&mut map, self.defs, &level.layout, &spawns, floor, stream).map_err(blame)?;
        watch.into_iter().for_each(|watch| watch("spawns", map.clone()));
        Ok(map)
    }

    fn sketch(&self, generator: &Generator, name: &str, stream: &Stream) -> Sketch {
        let mut sketch = Sketch::new(generator, stream.clone());
        sketch.copy = name.rsplit_once('#').and_then(|(_, copy)| copy.parse().ok()).unwrap_or(1);
        if let Some((game, settings)) = self.game.map(|(game, settings)| (&self.defs.games[game], settings)) {
            let params = game.params_with(settings).map(|(name, value)| (name.clone(), value.clone()));
            (sketch.player, sketch.game_params) = (game.player, params.collect());
        }
        sketch
    }

    fn run_script(
        &self,
        mut sketch: Sketch,
        script: Name,
        params: &Fact,
        stream: &mut Stream,
        watch: &mut Option<&mut Watcher>,
    ) -> Result<LevelBeforeSpawns, Diagnostic> {
        let scripts = self.scripts.ok_or_else(|| Diagnostic::new("its generator is a script"))?;
        sketch.snapshots = watch.is_some().then(Vec::new);
        let (mut sketch, drawn) = scripts.draw(script, params, sketch);
        if let Some(watch) = watch {
            sketch.snapshots.take().into_iter().flatten().for_each(|(step, map)| watch(&step, map));
            watch(script.bare(), sketch.site(self.defs).into_map());
        }
        drawn?;
        *stream = sketch.stream.clone();
        let (map, floor) = sketch.finish(self.defs, stream, &mut observer(watch))?;
        Ok(LevelBeforeSpawns { map, floor: Some(floor), spawns: sketch.spawns })
    }
}

fn observer(watch: &mut Option<&mut Watcher>) -> impl FnMut(&'static str, &Site) {
    |name, site| watch.iter_mut().for_each(|watch| watch(name, site.clone().into_map()))
}

fn dig(
    defs: &Defs,
    generator: &Generator,
    style: &Algorithm,
    stream: &mut Stream,
    step: &mut StepObserver,
) -> Result<Map, Diagnostic> {
    let mut site = Site::new(defs, generator);
    vaults::build(&mut site, vec![BitGrid::new(generator.size)], stream)?;
    if !site.features.is_empty() {
        step("vaults", &site);
    }
    let hardness = carve(&mut site, style, stream, step);
    let doorways = connect::connect(&mut site, hardness, stream, step)?;
    doors::hang(&mut site, &doorways, door_chance(generator, style), stream);
    step("doors", &site);
    let floor = site.floor();
    spots::mark(&mut site, floor, stream)?;
    step("start and stairs", &site);
    Ok(site.into_map())
}

/// Digs a generator's rooms, and says what the paths between them should be like.
fn carve(site: &mut Site, style: &Algorithm, stream: &mut Stream, step: &mut StepObserver) -> Hardness {
    let hardness = match style {
        Algorithm::Suites(params) => {
            suites::dig(site, params, stream);
            Hardness::Winding(params.winding)
        }
        Algorithm::Rooms(params) => {
            rooms::dig(site, params, stream);
            Hardness::Even
        }
        Algorithm::Caves(params) => {
            caves::dig(site, params, stream, step);
            Hardness::Rough
        }
    };
    site.ensure_floor();
    hardness
}

fn door_chance(generator: &Generator, style: &Algorithm) -> f64 {
    generator.doors.unwrap_or(if matches!(style, Algorithm::Caves(_)) { 0.0 } else { DOORS })
}

/// The place of one item, drawn by weight. There is none if nothing has any weight.
fn draw<T>(items: &[T], weight: impl Fn(&T) -> f64, stream: &mut Stream) -> Option<usize> {
    let mut left = stream.random::<f64>() * items.iter().map(&weight).sum::<f64>();
    let drawn = items.iter().position(|item| {
        left -= weight(item);
        left < 0.0
    });
    // Rounding may leave a small remainder.
    drawn.or_else(|| items.iter().rposition(|item| weight(item) > 0.0))
}
