//! Turns a level's definition into terrain and a list of what stands on it.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::defs::{Defs, Drawing, Layout, LevelDef, Name, Writes};
use crate::diagnostic::Diagnostic;
use crate::grid::{Movement, Pos, Size};
use crate::random::{self, Stream};

/// A level as it is before anything has happened on it.
#[derive(Clone, Debug)]
pub struct Map {
    pub size: Size,
    /// The tiles that it uses.
    pub palette: Vec<Name>,
    /// Each cell's place in the palette.
    pub cells: Vec<u16>,
    /// Where the player starts. A drawn map need not say.
    pub start: Option<Pos>,
    /// In the order that they get their ids.
    pub placements: Vec<Placement>,
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub at: Pos,
    pub who: Who,
    pub writes: Writes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    /// The player, of the game's kind unless the map names one. A game without a player skips it.
    Player(Option<Name>),
    Thing(Name),
}

/// Makes a level. `name` tells copies apart, as in `base:cave#2`.
pub fn generate(
    defs: &Defs,
    level: &LevelDef,
    name: &str,
    seed: u64,
    _movement: Movement,
) -> Result<Map, Diagnostic> {
    let mut stream = random::stream(seed, name);
    let mut map = match &level.layout {
        Layout::Drawn(drawing) => Map::drawn(drawing),
        &Layout::Open { size, floor } => {
            let start = size.centre();
            let player = Placement { at: start, who: Who::Player(None), writes: Writes::default() };
            let cells = vec![0; size.area()];
            Map { size, palette: vec![floor], cells, start: Some(start), placements: vec![player] }
        }
    };
    map.scatter(defs, level, &mut stream)?;
    Ok(map)
}

impl Map {
    pub fn tile(&self, at: Pos) -> Name {
        self.palette[usize::from(self.cells[self.size.index(at)])]
    }

    fn drawn(drawing: &Drawing) -> Map {
        let palette: indexmap::IndexSet<Name> = drawing.legend.iter().map(|mark| mark.tile).collect();
        let mut map =
            Map { size: drawing.size, palette: vec![], cells: vec![], start: None, placements: vec![] };
        for (at, &mark) in drawing.size.cells().zip(&drawing.cells) {
            let mark = &drawing.legend[usize::from(mark)];
            map.cells.push(palette.get_index_of(&mark.tile).unwrap_or(0) as u16);
            let actor = if mark.player { Some(Who::Player(mark.actor)) } else { mark.actor.map(Who::Thing) };
            let mut writes = Some(&mark.writes);
            for who in actor.into_iter().chain(mark.item.map(Who::Thing)) {
                map.placements.push(Placement {
                    at,
                    who,
                    writes: writes.take().cloned().unwrap_or_default(),
                });
            }
            map.start = map.start.or(mark.player.then_some(at));
        }
        map.palette = palette.into_iter().collect();
        map
    }

    fn scatter(&mut self, defs: &Defs, level: &LevelDef, stream: &mut Stream) -> Result<(), Diagnostic> {
        let floor: Vec<Pos> = self.size.cells().filter(|&at| !defs.tiles[self.tile(at)].solid).collect();
        let mut free = floor.clone();
        free.retain(|&at| self.placements.iter().all(|placed| placed.at != at));
        free.shuffle(stream);
        for spawn in &level.spawns {
            for _ in 0..stream.random_range(spawn.count.clone()) {
                let anywhere = !defs.kinds[spawn.kind].blocks && !floor.is_empty();
                let at = if anywhere { Some(floor[stream.random_range(0..floor.len())]) } else { free.pop() };
                let full =
                    || Diagnostic::new(format!("no room for `{}`", spawn.kind)).at(spawn.place.clone());
                let (at, who) = (at.ok_or_else(full)?, Who::Thing(spawn.kind));
                self.placements.push(Placement { at, who, writes: Writes::default() });
            }
        }
        Ok(())
    }
}
