//! Travel and auto-explore, which take one step after another until something needs the player.

use crate::defs::{Fact, Id, Name, Text};
use crate::grid::{Flood, Pos, Size};
use crate::sim::{Filter, Simulation, Tone, World, with_article};

/// The cells around the player in which a changed tile is noticed.
const NEARBY: Size = Size::new(17, 17);

pub struct Journey {
    /// With none, it explores.
    to: Option<Pos>,
    /// The things that have been in sight since it began.
    known: Vec<Id>,
    flood: Flood,
}

/// Why a journey has ended, unless the player can see that without being told.
pub type Interruption = Option<String>;

/// What the player can tell of how things stand.
pub struct Situation {
    level: Text,
    hud: Vec<(Text, Fact)>,
    tiles: Vec<(Pos, Name)>,
    said: u64,
}

impl Situation {
    pub fn of(game: &Simulation) -> Situation {
        let world = game.world();
        let corner = world.player().map_or(Pos::ZERO, |player| world.pos(player)) - NEARBY.centre();
        let tiles = NEARBY.cells().filter_map(|at| Some((corner + at, world.remembered(corner + at)?)));
        let said = game.journal.borrow().message_count;
        Situation { level: world.level().name.clone(), hud: world.hud(), tiles: tiles.collect(), said }
    }

    fn differs_from(&self, world: &World) -> bool {
        self.hud != world.hud() || self.tiles.iter().any(|&(at, tile)| world.remembered(at) != Some(tile))
    }
}

impl Journey {
    pub fn new(world: &World, to: Option<Pos>) -> Journey {
        Journey { to, known: in_sight(world), flood: Flood::default() }
    }

    pub fn next_step(&mut self, world: &World) -> Result<Pos, Interruption> {
        let (player, dangers) = (world.player().ok_or(None)?, world.dangers());
        // The player may well choose a cell to run to, but exploring would walk past an attacker blindly.
        if let (None, Some(&danger)) = (self.to, dangers.first()) {
            return Err(Some(format!("You cannot explore while {} is in view.", name(world, danger))));
        }
        let step = world.guide(self.to, &mut self.flood).ok_or_else(|| match self.to {
            None => Some("There is nothing left to explore.".into()),
            Some(to) => (to != world.pos(player)).then(|| "You do not know a way there.".into()),
        })?;
        // A step into someone would be an attack, which is for the player to choose. An ally may make way.
        let in_the_way = world
            .blocker(world.pos(player) + step)
            .filter(|thing| !world.matches(thing, Filter::Ally, Some(player)))
            .filter(|thing| dangers.contains(&thing.id) || self.to.is_none());
        in_the_way
            .map_or(Ok(step), |thing| Err(Some(format!("The way is blocked by {}.", name(world, thing.id)))))
    }

    /// Looks around after a step, and says whether to go on.
    pub fn review(&mut self, game: &Simulation, before: &Situation) -> Result<(), Interruption> {
        let (world, journal) = (game.world(), game.journal.borrow());
        let new: Vec<Id> = in_sight(&world).into_iter().filter(|id| !self.known.contains(id)).collect();
        let is_find =
            |id: &&Id| self.to.is_none() && world.here(**id).is_some_and(|it| world.kind(it).is_item);
        if let Some(&sighted) = world.dangers().first().or(new.iter().find(is_find)) {
            return Err(Some(format!("You stop: {} is in view.", name(&world, sighted))));
        }
        // The engine cannot read a message, so one matters if it comes with a change that the player can see.
        let mut messages =
            journal.messages.iter().rev().take(journal.message_count.saturating_sub(before.said) as usize);
        let is_changed = !new.is_empty() || before.differs_from(&world);
        let has_news =
            messages.any(|message| message.tone == Tone::Refused || message.tone == Tone::Said && is_changed);
        self.known.extend(new);
        if has_news || world.level().name != before.level { Err(None) } else { Ok(()) }
    }
}

fn name(world: &World, id: Id) -> String {
    world.thing(id).map_or("something".into(), |thing| with_article(world.name(thing)))
}

fn in_sight(world: &World) -> Vec<Id> {
    world.player().map_or(vec![], |player| world.see(player, Filter::Any, None).into_vec())
}
