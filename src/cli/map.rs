mod audit;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use serde_json::{Value, json};

use super::failure::{CliResult, Failure};
use super::files::{check_outputs, svg, watch_saves};
use super::load::load;
use super::output::{can_print, note, say_all, say_json};
use super::shared::SharedArgs;
use crate::defs::Defs;
use crate::diagnostic::Diagnostic;

use crate::grid::{Movement, Pos, Size};
use crate::lab::audit::ChosenLevel;
use crate::mapgen::{self, Room, RoomKind, Watcher, Who};
use crate::pack::Section;
use crate::pack::spec::scenario::Seeds;
use crate::session::{LoadedPacks, write_whole};
use crate::sim::Setup;
use crate::view::Picture;
use crate::view::map::{Grouping, MapStyle, draw, stack};

/// Print a level's map, or check its maps for many seeds
#[derive(Args)]
#[command(after_help = "Examples:\n  wyrmind map halls --seed 7 --color suite --svg halls.svg\n  \
    wyrmind map cave --seeds 1..10000 --audit")]
pub struct MapArgs {
    /// A level's name, or a numbered copy such as `cave#2`
    level: String,
    /// Generate the level with this width and height, such as 80x50
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// The game whose params a Lua generator reads
    ///
    /// The default is a game that starts on this level. If there is none, it is the first game of the level's pack.
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// Print JSON: one object for each map, or one for an audit
    #[arg(long)]
    json: bool,
    /// Also write the map as an SVG picture
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seeds", "audit"], value_parser = svg)]
    svg: Option<PathBuf>,
    /// Mark each room or each suite: with a colour in the picture, and with a number in the text
    #[arg(long, alias = "colour", value_name = "BY", conflicts_with = "audit")]
    color: Option<Grouping>,
    /// Also draw the player's start, the actors and the items
    #[arg(long, conflicts_with = "audit")]
    spawns: bool,
    /// Show the level after each step of generation
    #[arg(long, conflicts_with = "audit")]
    steps: bool,
    /// Keep running, and make the map again each time that you save a file of the pack
    #[arg(long)]
    watch: bool,
    /// Make a map for each seed from A to B, both included
    #[arg(long, value_name = "A..B", conflicts_with = "seed")]
    seeds: Option<Seeds>,
    /// Check that every floor cell can be reached. Print the seeds that fail, and statistics
    #[arg(long)]
    audit: bool,
    /// Whether --audit walks in 4 directions or in 8
    #[arg(long, value_name = "4|8", default_value = "8", value_parser = movement, requires = "audit")]
    movement: Movement,
}

impl MapArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        check_outputs(&self.svg, [])?;
        if !self.watch {
            return self.run_once(shared);
        }
        let registry = shared.experiment_registry()?;
        if registry.paths().next().is_none() {
            let problem = Diagnostic::new("--watch needs a pack's folder to watch");
            return Err(Failure::Usage(
                problem.help("run this in your pack's folder, or name it with --pack"),
            ));
        }
        let (_watcher, saves) = watch_saves(&registry)?;
        while can_print() {
            // A mistake is shown, and the next save may fix it.
            self.run_once(shared).unwrap_or_else(|failure| _ = failure.report());
            note("Save a file to make the map again. Press Ctrl-C to stop.\n");
            let Ok(()) = saves.recv() else { break };
            saves.try_iter().for_each(drop);
        }
        Ok(())
    }

    fn run_once(&self, shared: &SharedArgs) -> CliResult {
        let (loaded, chosen) = self.choose(shared)?;
        let seeds = shared.seeds(&self.seeds, 1..=1);
        if self.audit {
            return audit::run(&loaded.packs, &chosen, seeds, self.movement, self.json);
        }
        seeds.take_while(|_| can_print()).try_for_each(|seed| self.show(&loaded, &chosen, seed))
    }

    fn choose(&self, shared: &SharedArgs) -> CliResult<(Rc<LoadedPacks>, ChosenLevel)> {
        let (bare, copy) = copy_of(&self.level).map_err(Failure::Usage)?;
        let (loaded, id) = load(&shared.experiment_registry()?, Section::Levels, bare)?;
        let game = match &self.game {
            Some(game) => Some((
                loaded.defs.games.resolve("game", game, None).map_err(Failure::Usage)?,
                BTreeMap::new(),
            )),
            None => loaded.defs.game_for(id),
        };
        let is_scripted = loaded.defs.levels[id].scripted().is_some();
        if !is_scripted && shared.settings.iter().any(|(name, _)| !name.contains('.')) {
            let problem =
                Diagnostic::new("a game's params do not change this map, because no Lua generator draws it");
            let fix =
                format!("set one of the level's own values, such as {0}.size or {0}.params.NAME", id.bare());
            return Err(Failure::Usage(problem.help(fix)));
        }
        let mut setup = game.map(|(game, params)| Setup::new(game, 0, params));
        let loaded = match &mut setup {
            Some(setup) => shared.apply(&loaded, setup)?,
            None => shared.apply_to_packs(&loaded)?,
        };
        let (level, game) = (&loaded.defs.levels[id], setup.map(|setup| (setup.game, setup.params)));
        let level = self.size.map_or_else(|| Ok(level.clone()), |size| level.resized(size));
        let name = if copy == 1 { id.to_string() } else { format!("{id}#{copy}") };
        Ok((loaded.clone(), ChosenLevel { level: level.map_err(Failure::Usage)?, name, game }))
    }

    fn show(&self, loaded: &LoadedPacks, chosen: &ChosenLevel, seed: u64) -> CliResult {
        let (defs, name, mut steps) = (&*loaded.defs, &chosen.name, vec![]);
        let watch: &mut Watcher = &mut |step, map| steps.push((step.to_string(), map));
        let made =
            chosen.maker(loaded).generate_in_steps(&chosen.level, name, seed, self.steps.then_some(watch));
        loaded.host.take_printed().iter().for_each(note);
        let picture = |is_labelled| -> Option<Picture> {
            let look = MapStyle { grouping: self.color, is_labelled, has_things: self.spawns || self.steps };
            // The steps that led up to a failure are what explains it.
            let each = steps
                .iter()
                .zip(1..)
                .map(|((step, map), number)| (format!("{number}. {step}"), draw(defs, map, look)));
            if steps.is_empty() {
                Some(draw(defs, made.as_ref().ok()?, look))
            } else {
                Some(stack(&each.collect::<Vec<_>>()))
            }
        };
        if let Some((path, picture)) = self.svg.as_deref().and_then(|path| Some((path, picture(false)?))) {
            write_whole(path, picture.svg().as_bytes())?;
        }
        if self.json {
            let mut object = to_json(defs, name, seed, &made?);
            if self.steps {
                object["steps"] = steps
                    .iter()
                    .map(|(step, map)| json!({ "name": step, "map": terrain(defs, map) }))
                    .collect();
            }
            say_json(&object);
            return Ok(());
        }
        if let Some(picture) = picture(true) {
            let caption = self.seeds.as_ref().map(|_| format!("seed {seed}"));
            say_all(caption.into_iter().chain(picture.lines()));
        }
        Ok(made.map(drop)?)
    }
}

fn terrain(defs: &Defs, map: &mapgen::Map) -> Vec<String> {
    draw(defs, map, MapStyle::default()).lines()
}

fn to_json(defs: &Defs, name: &str, seed: u64, map: &mapgen::Map) -> Value {
    let solidity = |x, y| if defs.tiles[map.tile(Pos::new(x, y))].is_way() { '.' } else { '#' };
    let solid: Vec<String> =
        (0..map.size.height).map(|y| (0..map.size.width).map(|x| solidity(x, y)).collect()).collect();
    let room = |&Room { kind, at, suite }: &Room| match kind {
        RoomKind::Shaped(shape) => json!({ "shape": shape, "pos": at, "suite": suite }),
        RoomKind::Vault(id) => json!({ "shape": "vault", "vault": id, "pos": at, "suite": suite }),
        RoomKind::Path => json!({ "shape": "path", "pos": at, "suite": suite }),
    };
    let spawns = map.placements.iter().filter_map(|placed| match placed.who {
        Who::Thing(kind) => Some(json!({ "kind": kind, "pos": placed.at })),
        Who::Player(_) => None,
    });
    json!({
        "level": name,
        "seed": seed,
        "map": terrain(defs, map),
        "solid": solid,
        "start": map.start,
        "stairs": map.stairs,
        "rooms": map.plan.rooms.iter().map(room).collect::<Value>(),
        "spawns": spawns.collect::<Value>(),
    })
}

/// A level's name, and which copy of it is meant.
fn copy_of(level: &str) -> Result<(&str, u32), Diagnostic> {
    let Some((name, number)) = level.split_once('#') else { return Ok((level, 1)) };
    let wrong =
        || Diagnostic::new(format!("`{level}` is not a copy of a level")).help(format!("write `{name}#2`"));
    Ok((name, number.parse().ok().filter(|&copy| copy > 0).ok_or_else(wrong)?))
}

fn size(text: &str) -> Result<Size, &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or_default();
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.map(|(width, height)| Size::new(width, height)).ok_or("write a width and a height, such as 80x50")
}

fn movement(text: &str) -> Result<Movement, &'static str> {
    match text {
        "4" => Ok(Movement::Four),
        "8" => Ok(Movement::Eight),
        _ => Err("movement is 4 or 8"),
    }
}
