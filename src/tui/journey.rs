//! Travel and auto-explore, which take one step after another until something needs the player.

use super::app::App;
use crate::defs::Id;
use crate::grid::{Flood, Pos};
use crate::sim::{Action, Filter};

pub struct Journey {
    /// With none, it explores.
    to: Option<Pos>,
    /// The things in sight at the last step.
    known: Vec<Id>,
    flood: Flood,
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
        let said = self.session.game.journal.borrow().message_count;
        self.act(Action::step(step));

        let (world, seen) = (self.session.game.world(), self.in_sight());
        let is_new_item = |id: &&Id| {
            journey.to.is_none()
                && !journey.known.contains(id)
                && world.here(**id).is_some_and(|it| world.kind(it).is_item)
        };
        let sighted = world.dangers().first().or(seen.iter().find(is_new_item)).map(|&id| world.label(id));
        drop(world);
        match sighted {
            Some(who) => self.tell(format!("You stop: {who} is in view.")),
            None if self.session.game.journal.borrow().message_count > said
                || self.notice.is_some()
                || self.halt.is_some() => {}
            None => {
                journey
                    .known
                    .extend(seen.iter().filter(|id| !journey.known.contains(id)).collect::<Vec<_>>());
                self.clock.journey = Some(journey);
            }
        }
    }

    fn in_sight(&self) -> Vec<Id> {
        let world = self.session.game.world();
        world.player().map_or(vec![], |player| world.see(player, Filter::Any, None))
    }
}
