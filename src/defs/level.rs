use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Generator, Name, Stat, Text, Write};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::{MAX_SIDE, Pos, Size};

/// The most actors and items on one level.
pub const MAX_THINGS: usize = 2_000_000;

#[derive(Clone, Debug)]
pub struct LevelDef {
    pub place: Place,
    pub layout: Layout,
    pub spawns: Vec<Spawn>,
    pub rules: Vec<Name>,
}

impl LevelDef {
    pub fn size(&self) -> Size {
        match &self.layout {
            Layout::Drawn(drawing) => drawing.size,
            Layout::Open { size, .. } => *size,
            Layout::Generated(generator) => generator.size,
        }
    }

    /// Its generator, if that is a script.
    pub fn scripted(&self) -> Option<&Generator> {
        match &self.layout {
            Layout::Generated(generator) if generator.is_scripted() => Some(generator),
            _ => None,
        }
    }

    /// The same level at another size.
    pub fn resized(&self, wanted: Size) -> Result<LevelDef, Diagnostic> {
        let mut level = self.clone();
        match &mut level.layout {
            Layout::Drawn(_) => {
                let problem = Diagnostic::new("this level is drawn, so its size cannot change");
                return Err(problem.at(level.place));
            }
            Layout::Open { size, .. } => *size = check_size(wanted, 1)?,
            Layout::Generated(generator) => generator.size = check_size(wanted, generator.min_side())?,
        }
        Ok(level)
    }
}

/// Gives a size back if a level whose sides must be at least `least` can have it.
pub fn check_size(size: Size, least: i32) -> Result<Size, Diagnostic> {
    let Size { width, height } = size;
    if width.min(height) >= least && width.max(height) <= MAX_SIDE {
        return Ok(size);
    }
    let fault = if width.min(height) < least { "small" } else { "large" };
    Err(Diagnostic::new(format!("a size of {width}x{height} is too {fault} for this level"))
        .help(format!("use a width and a height from {least} to {MAX_SIDE}")))
}

#[derive(Clone, Debug)]
pub enum Layout {
    Drawn(Drawing),
    /// One tile everywhere.
    Open {
        size: Size,
        floor: Name,
    },
    Generated(Box<Generator>),
}

/// A map drawn in YAML.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub size: Size,
    pub legend: Vec<Mark>,
    /// Each cell's place in the legend.
    pub cells: Vec<u16>,
}

/// What one character of a drawing stands for.
#[derive(Clone, Debug)]
pub struct Mark {
    pub tile: Name,
    pub actor: Option<Name>,
    pub item: Option<Name>,
    pub player: bool,
    /// These go to the player or the actor, or else to the item.
    pub writes: Writes,
}

/// What sets one individual apart from its kind.
#[derive(Clone, Debug, Default)]
pub struct Writes {
    /// Every cell that a glyph is drawn in shares them.
    pub stats: Arc<[(Name, Stat)]>,
    pub brain: Option<Name>,
    pub team: Option<Text>,
    pub facing: Option<Pos>,
    /// Those that a script has asked for.
    pub others: Arc<[Write]>,
}

impl Writes {
    /// Roughly the memory that they add to a thing.
    pub fn bytes(&self) -> usize {
        self.stats.len() * size_of::<(Name, super::Fact)>()
            + self.others.iter().map(Write::bytes).sum::<usize>()
    }
}

/// How many, with both ends included.
pub type Count = RangeInclusive<u32>;

/// Actors or items scattered over a level when it is made.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub place: Option<Place>,
    pub what: Spawned,
    pub count: Count,
    pub writes: Writes,
}

#[derive(Clone, Copy, Debug)]
pub enum Spawned {
    Kind(Name),
    /// Each of the count is one draw from this table.
    Table(Name),
}

#[derive(Clone, Debug)]
pub struct SpawnTable {
    pub groups: Vec<Group>,
}

impl SpawnTable {
    /// The group that a random number from 0 to 1 picks. There is none if every weight is 0.
    pub fn draw(&self, chance: f64) -> Option<&Group> {
        let point = chance * self.groups.last()?.total;
        self.groups.get(self.groups.partition_point(|group| group.total <= point))
    }
}

/// Actors or items that are drawn from a table as one, and stand together.
#[derive(Clone, Debug)]
pub struct Group {
    /// Its weight, with that of every group before it in its table.
    pub total: f64,
    pub members: Vec<(Name, Count)>,
}

/// A drawn room for generators to build in.
#[derive(Clone, Debug)]
pub struct VaultDef {
    pub place: Place,
    pub drawing: Drawing,
    pub weight: f64,
    pub rotate: bool,
    pub mirror: bool,
    /// Whether its walls may be broken when there is no other way in.
    pub diggable: bool,
}

/// Vaults that a level asks for.
#[derive(Clone, Debug)]
pub struct VaultPick {
    pub place: Place,
    pub choices: Arc<Vec<Name>>,
    pub count: Count,
    /// A vault asked for by name must fit. A tag offers only those that do.
    pub is_named: bool,
}
