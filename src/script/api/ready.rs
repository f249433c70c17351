//! The reads and writes that cannot be mistakes, and make no table. The interpreter tries these first, without a call frame.

use crate::defs::{Fact, Id, Name};
use crate::script::Host;
use crate::script::field_names::{Field, WorldField};
use crate::script::raw::{Ready, Register, StackValue};
use crate::script::symbols::Meanings;
use crate::script::values::{BYTES_PER_STEP, Handle, Token, plain_fact};
use crate::sim::{Simulation, Store, Thing, World};

pub(super) const WRITE_STEPS: usize = 1;

impl Host {
    /// Reads `object.word` if it is ready, and says whether it did. That must not depend on any cache, since the other way
    /// takes a frame, for which a deep script may have no room.
    #[inline(always)]
    pub(in crate::script) fn peek(
        &self,
        game: &Simulation,
        object: u64,
        word: usize,
        into: Register,
    ) -> bool {
        let Some(word) = self.words.at(word).filter(|_| !self.replay.is_running()) else { return false };
        match (Token::thing_of(object), word) {
            (Some(id), &Meanings { field: None, stat: Some(stat), .. }) => {
                let world = game.world();
                let Some(thing) = self.sensed(&world, id) else { return into.fill(Ready::Nil) };
                world.with_stat(
                    thing,
                    stat,
                    #[inline(always)]
                    |value| match *value {
                        // Each of these is then a store and no more.
                        Fact::Number(number) => into.fill(Ready::Number(number)),
                        Fact::Bool(truth) => into.fill(Ready::Bool(truth)),
                        Fact::Text(ref free) if free.len() < BYTES_PER_STEP => into.fill_text(free),
                        _ => value.ready().is_some_and(|value| into.fill(value)),
                    },
                )
            }
            _ => self.peek_field(game, object, word, into),
        }
    }

    #[inline(never)]
    fn peek_field(&self, game: &Simulation, object: u64, word: &Meanings, into: Register) -> bool {
        let value = match (Token::thing_of(object), word.field, word.world_field) {
            (Some(id), Some(Field::Kind), _) => {
                return game.world().thing(id).is_some_and(|thing| into.fill_text(thing.kind.as_str()));
            }
            (Some(id), Some(field), _) => self.ready_field(&game.world(), id, field),
            (_, _, Some(field)) if object == Token::World.bits() => {
                self.ready_world_field(&game.world(), field)
            }
            _ => None,
        };
        value.is_some_and(|value| into.fill(value))
    }

    /// Does `object.word = value` if that is a plain fact for a stat, and says whether it did.
    #[inline(always)]
    pub(in crate::script) fn poke(
        &self,
        game: &Simulation,
        object: u64,
        word: usize,
        value: StackValue,
    ) -> bool {
        let (Some(id), Some(&Meanings { field: None, stat: Some(stat), .. })) =
            (Token::thing_of(object), self.words.at(word))
        else {
            return false;
        };
        let is_barred = self.thought.actor().is_some() || self.is_drawing.get() || self.replay.is_running();
        // A table that is tied to the stat would have to be untied.
        if is_barred || !self.write_back.is_empty() {
            return false;
        }
        match value {
            // A number gets code of its own, which writes it in place.
            StackValue::Number(number) if !number.is_nan() => {
                self.write_stat(game, id, stat, Fact::number(number))
            }
            _ => plain_fact(value).is_some_and(|value| self.write_stat(game, id, stat, value)),
        }
    }

    #[inline(always)]
    fn write_stat(&self, game: &Simulation, id: Id, stat: Name, value: Fact) -> bool {
        self.guard.spend(WRITE_STEPS);
        if let Some(thing) = game.world_mut().thing_mut(id) {
            thing.set_stat(stat, value);
        }
        true
    }

    /// A thing, if the running script may know where it is, and its stats. Only brains are limited.
    #[inline(always)]
    pub(super) fn sensed<'w>(&self, world: &'w World, id: Id) -> Option<&'w Thing> {
        match self.thought.actor() {
            Some(me) if me != id => world.sensed(me, id),
            _ => world.thing(id),
        }
    }

    #[inline(always)]
    pub(super) fn ready_field(&self, world: &World, id: Id, field: Field) -> Option<Ready> {
        Some(match field {
            Field::Id => Ready::Number(id.into()),
            Field::Params => self.ready_params(),
            Field::Pos | Field::Facing | Field::Holder | Field::Speed => {
                let Some(thing) = self.sensed(world, id) else { return Some(Ready::Nil) };
                match field {
                    Field::Pos => world.on_level(id).map_or(Ready::Nil, |_| world.pos(thing).into()),
                    Field::Facing => thing.facing.into(),
                    Field::Holder => thing.holder.map_or(Ready::Nil, |holder| Handle(holder).into()),
                    _ => Ready::Number(world.speed(thing).into()),
                }
            }
            Field::Exists => Ready::Bool(world.thing(id).is_some_and(Thing::exists)),
            Field::Turn => Ready::Number(world.state.turn.into()),
            _ => return None,
        })
    }

    #[inline(always)]
    pub(super) fn ready_world_field(&self, world: &World, field: WorldField) -> Option<Ready> {
        Some(match field {
            WorldField::Turn => Ready::Number(world.state.turn.into()),
            WorldField::Params => self.ready_params(),
            WorldField::Vars => Ready::Pinned(self.objects.stores[Store::Vars as usize]),
            WorldField::Profile => Ready::Pinned(self.objects.stores[Store::Profile as usize]),
            WorldField::Width => Ready::Number(world.size().width.into()),
            WorldField::Height => Ready::Number(world.size().height.into()),
            WorldField::Player => world.state.player.map_or(Ready::Nil, |player| Handle(player).into()),
            WorldField::Level => return None,
        })
    }

    #[inline(always)]
    fn ready_params(&self) -> Ready {
        self.params.borrow().as_ref().map_or(Ready::Nil, |(.., table)| Ready::Pinned(*table))
    }
}
