//! The reads and writes that make nothing in Lua and cannot fail. The interpreter tries these first, without a call frame.

use crate::defs::{Fact, Id, Write};
use crate::script::Host;
use crate::script::field_names::{Field, WorldField};
use crate::script::raw::{Ready, StackValue};
use crate::script::symbols::Meanings;
use crate::script::values::{Handle, Token, plain_fact};
use crate::sim::{Simulation, Store, Thing, World};

pub(super) const WRITE_STEPS: usize = 1;

impl Host {
    /// The value of `object.word`, if it is ready.
    #[inline(always)]
    pub(in crate::script) fn peek(&self, game: &Simulation, object: u64, word: usize) -> Option<Ready> {
        let (word, world) = (self.words.at(word).filter(|_| !self.replay.is_running())?, game.world());
        match (Token::from_bits(object)?, word) {
            (Token::Thing(id), &Meanings { field: Some(field), .. }) => self.ready_field(&world, id, field),
            (Token::Thing(id), &Meanings { stat: Some(stat), .. }) => self
                .sensed(&world, id)
                .map_or(Some(Ready::Nil), |thing| world.with_stat(thing, stat, |it| self.ready(it))),
            (Token::World, word) => self.ready_world_field(&world, word.world_field?),
            _ => None,
        }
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
        let (Some(Token::Thing(id)), Some(&Meanings { field: None, stat: Some(stat), .. })) =
            (Token::from_bits(object), self.words.at(word))
        else {
            return false;
        };
        let is_barred = self.thought.actor().is_some() || self.is_drawing.get() || self.replay.is_running();
        // A table that is tied to the stat would have to be untied.
        let Some(value) = plain_fact(value).filter(|_| !is_barred && self.write_back.is_empty()) else {
            return false;
        };
        self.guard.spend(WRITE_STEPS);
        Write::Stat(stat, value).apply(&mut game.world_mut(), id);
        true
    }

    #[inline(always)]
    fn ready(&self, fact: &Fact) -> Option<Ready> {
        if let Fact::Text(text) = fact { self.strings.get(text).map(Ready::Pinned) } else { fact.ready() }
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
        let sensed = |read: fn(&World, &Thing) -> Option<Ready>| {
            self.sensed(world, id).and_then(|thing| read(world, thing)).unwrap_or(Ready::Nil)
        };
        Some(match field {
            Field::Id => Ready::Number(id.into()),
            Field::Pos => sensed(|world, thing| world.on_level(thing.id).map(|_| world.pos(thing).into())),
            Field::Params => self.ready_params(),
            Field::Facing => sensed(|_, thing| Some(thing.facing.into())),
            Field::Holder => sensed(|_, thing| Some(Handle(thing.holder?).into())),
            Field::Speed => sensed(|world, thing| Some(Ready::Number(world.speed(thing).into()))),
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
