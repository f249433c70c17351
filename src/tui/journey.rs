//! Travel and auto-explore, which take one step after another until something needs the player.

use super::app::App;
use super::bars::hud;
use crate::defs::{Fact, Id, Name, Text};
use crate::grid::{Flood, Pos, Size};
use crate::sim::{Action, Filter, Tone, World};

/// The cells around the player in which a changed tile is noticed.
const NEARBY: Size = Size::new(17, 17);

pub struct Journey {
    /// With none, it explores.
    to: Option<Pos>,
    /// The things that have been in sight since it began.
    known: Vec<Id>,
    flood: Flood,
}

/// What the player can tell of how things stand.
struct Situation {
    level: Text,
    hud: Vec<(Text, Fact)>,
    tiles: Vec<(Pos, Name)>,
}

impl Situation {
    fn of(world: &World) -> Situation {
        let corner = world.player().map_or(Pos::ZERO, |player| world.pos(player)) - NEARBY.centre();
        let tiles = NEARBY.cells().filter_map(|at| Some((corner + at, world.remembered(corner + at)?)));
        Situation { level: world.level().name.clone(), hud: hud(world), tiles: tiles.collect() }
    }

    fn differs_from(&self, world: &World) -> bool {
        self.hud != hud(world) || self.tiles.iter().any(|&(at, tile)| world.remembered(at) != Some(tile))
    }
}

impl App {
    pub fn set_out(&mut self, to: Option<Pos>) {
        if self.runs_by_itself() {
            return self.tell("Only a player who takes turns can travel.");
        }
        self.await_human();
        self.go_on(Journey { to, known: self.in_sight(), flood: Flood::default() });
    }

    pub fn go_on(&mut self, mut journey: Journey) {
        let world = self.session.game.world();
        let (step, has_arrived) = (
            world.guide(journey.to, &mut journey.flood),
            world.player().map(|it| world.pos(it)) == journey.to,
        );
        // A step into someone would be an attack, which is for the player to choose. An ally may make way.
        let in_the_way =
            step.zip(world.player()).and_then(|(step, player)| world.blocker(world.pos(player) + step));
        let danger = in_the_way
            .filter(|thing| !world.matches(thing, Filter::Ally, world.player()))
            .map(|thing| thing.id)
            .filter(|id| world.dangers().contains(id) || journey.to.is_none());
        let danger = danger.map(|id| world.label(id));
        drop(world);
        let Some(step) = step.filter(|_| danger.is_none()) else {
            return match (danger, journey.to) {
                (Some(who), _) => self.tell(format!("The way is blocked by {who}.")),
                (None, None) => self.tell("There is nothing left to explore."),
                (None, Some(_)) if !has_arrived => self.tell("You know no way there."),
                _ => {}
            };
        };
        let (said, before) =
            (self.session.game.journal.borrow().message_count, Situation::of(&self.session.game.world()));
        self.act(Action::step(step));

        let (world, journal) = (self.session.game.world(), self.session.game.journal.borrow());
        let new: Vec<Id> = self.in_sight().into_iter().filter(|id| !journey.known.contains(id)).collect();
        let is_item =
            |id: &&Id| journey.to.is_none() && world.here(**id).is_some_and(|it| world.kind(it).is_item);
        let sighted = world.dangers().first().or(new.iter().find(is_item)).map(|&id| world.label(id));
        // The engine cannot read a message, so one matters if it comes with a change that the player can see.
        let mut messages =
            journal.messages.iter().rev().take(journal.message_count.saturating_sub(said) as usize);
        let is_changed = !new.is_empty() || before.differs_from(&world);
        let has_news =
            messages.any(|message| message.tone == Tone::Refused || message.tone == Tone::Said && is_changed);
        let has_left = world.level().name != before.level;
        drop((world, journal));
        match sighted {
            Some(who) => self.tell(format!("You stop: {who} is in view.")),
            None if has_news || has_left || self.notice.is_some() || self.halt.is_some() => {}
            None => {
                journey.known.extend(new);
                self.clock.journey = Some(journey);
            }
        }
    }

    fn in_sight(&self) -> Vec<Id> {
        let world = self.session.game.world();
        world.player().map_or(vec![], |player| world.see(player, Filter::Any, None))
    }
}
