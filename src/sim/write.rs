//! Applies what a script writes to an actor or item.

use super::{Progress, Thing, World};
use crate::defs::{Id, Write};

impl Write {
    #[inline]
    pub fn apply(self, world: &mut World, id: Id) {
        let Some(thing) = world.thing_mut(id) else { return };
        match self {
            Write::Stat(stat, value) => thing.set_stat(stat, value),
            Write::Name(name) => thing.traits_mut().name = name,
            Write::Description(description) => thing.traits_mut().description = description,
            Write::Facing(facing) => thing.facing = facing.unwrap_or(Thing::FACING),
            Write::Team(team) => world.set_team(id, team),
            Write::Glyph(glyph) => thing.traits_mut().glyph = glyph,
            Write::Color(color) => thing.traits_mut().color = color,
            Write::Sprite(sprite) => thing.traits_mut().sprite = sprite,
            Write::Speed(speed) => thing.traits_mut().speed = speed,
            Write::Sight(sight) => thing.traits_mut().sight = sight,
            Write::Brain(brain) => {
                if std::mem::replace(&mut thing.traits_mut().brain, brain) != brain {
                    thing.progress = Progress::default();
                }
            }
        }
    }
}
