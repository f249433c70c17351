//! Turns a level's definition into terrain and a list of what stands on it.
//!
//! A generated level is made on a [`site::Site`], in steps: vaults, the generator's own rooms, connection,
//! doors, the start and stairs, and spawns.

mod bits;
mod caves;
mod connect;
mod deck;
mod doors;
mod footprint;
mod map;
mod rooms;
mod site;
mod spawns;
mod spots;
mod suites;
mod survey;
mod vaults;
mod wavefront;

use rand::RngExt;

pub use map::{FloorPlan, Map, Placement, Room, RoomKind, Who};

use crate::defs::{Algorithm, Defs, Generator, Layout, LevelDef};
use crate::diagnostic::Diagnostic;
use crate::random::{self, Stream};
use site::Site;
use survey::Hardness;

/// Makes a level. `name` tells copies apart, as in `base:cave#2`.
///
/// One map serves both kinds of movement: a diagonal step never cuts a corner, so it reaches nothing that
/// two straight ones do not.
pub fn generate(defs: &Defs, level: &LevelDef, name: &str, seed: u64) -> Result<Map, Diagnostic> {
    generate_in_steps(defs, level, name, seed, &mut |_, _| {})
}

/// Is told the name of each step as it ends, and may ask for the map so far.
type Watcher<'a> = dyn FnMut(&'static str, &dyn Fn() -> Map) + 'a;

/// As [`generate`], with a watcher.
pub fn generate_in_steps(
    defs: &Defs,
    level: &LevelDef,
    name: &str,
    seed: u64,
    watch: &mut Watcher,
) -> Result<Map, Diagnostic> {
    let blame = |problem: Diagnostic| {
        problem.prefix(&format!("level `{name}`, seed {seed}: ")).at(level.place.clone())
    };
    let stream = &mut random::stream(seed, name);
    let mut map = match &level.layout {
        Layout::Drawn(drawing) => Map::drawn(drawing),
        &Layout::Open { size, floor } => Map::open(size, floor),
        Layout::Generated(generator) => dig(defs, generator, stream, watch).map_err(blame)?,
    };
    spawns::scatter(&mut map, defs, level, stream).map_err(blame)?;
    watch("spawns", &|| map.clone());
    Ok(map)
}

fn dig(
    defs: &Defs,
    generator: &Generator,
    stream: &mut Stream,
    watch: &mut Watcher,
) -> Result<Map, Diagnostic> {
    let mut site = Site::new(defs, generator);
    let mut step = |name, site: &Site| watch(name, &|| site.clone().into_map());
    vaults::build(&mut site, stream)?;
    if !site.features.is_empty() {
        step("vaults", &site);
    }
    let ground = match &generator.style {
        Algorithm::Suites(params) => {
            suites::dig(&mut site, params, stream);
            Hardness::Winding(params.winding)
        }
        Algorithm::Rooms(params) => {
            rooms::dig(&mut site, params, stream);
            Hardness::Even
        }
        Algorithm::Caves(params) => {
            caves::dig(&mut site, params, stream, &mut step);
            Hardness::Rough
        }
    };
    site.ensure_floor();
    let doorways = connect::connect(&mut site, ground, stream, &mut step)?;
    doors::hang(&mut site, &doorways, stream);
    step("doors", &site);
    spots::mark(&mut site, stream)?;
    step("start and stairs", &site);
    Ok(site.into_map())
}

/// The place of one item, drawn by weight. There is none if nothing has any weight.
fn draw<T>(items: &[T], weight: impl Fn(&T) -> f64, stream: &mut Stream) -> Option<usize> {
    let mut left = stream.random::<f64>() * items.iter().map(&weight).sum::<f64>();
    let drawn = items.iter().position(|item| {
        left -= weight(item);
        left < 0.0
    });
    // Rounding may leave a crumb.
    drawn.or_else(|| items.iter().rposition(|item| weight(item) > 0.0))
}
