//! Applies what a script writes to an actor or item.

use super::{Progress, State, Thing, World};
use crate::defs::{Id, SpriteName, Write};

impl State {
    /// What scripts can change without changing the hash.
    pub fn written_sprites(&self) -> Vec<(Id, SpriteName)> {
        self.level.things().filter_map(|thing| Some((thing.id, thing.traits.as_ref()?.sprite?))).collect()
    }
}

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
