//! Reading and writing the fields and stats of actors and items.

use super::methods;
use crate::defs::{Color, Fact, Glyph, Id, MAX_SPEED, Name, Reach, Text, Write};
use crate::diagnostic::Diagnostic;
use crate::grid::MAX_SIDE;
use crate::script::Result;
use crate::script::field_names::{Field, WorldField};
use crate::script::mind::outside_a_step;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::symbols::{Meanings, Method};
use crate::script::table_cache::StoredAt;
use crate::script::values::{Handle, ParseCache, PlainList, Token};
use crate::sim::{OptionName, Simulation, Thing, World};

const MAX_DESCRIPTION_BYTES: usize = 4_000;

pub const METHODS: &[Method] = methods! {
    /// Returns true if it has the tag. The tags `enemy` and `ally` say how the current actor regards it. The current
    /// actor is the one that is deciding or acting. In a thing's own rules, it is that thing.
    "is"("tag: string") -> "boolean" = |call, id| {
        let (filter, game) = (call.required_filter(2)?, call.playing()?);
        let world = game.world();
        call.give(world.thing(id).is_some_and(|thing| world.matches(thing, filter, viewer(game, &world))))
    };
    /// Returns the items that it carries, in the order in which it received them.
    "items"("tag?: string") -> "Thing[]" = |call, id| {
        let (filter, world) = (call.filter(2)?, call.playing()?.world());
        let holder = call.host.sensed(&world, id);
        call.host.guard.spend(holder.map_or(0, |holder| holder.items.len() / 32));
        let items = holder.iter().flat_map(|holder| &holder.items).filter_map(|&item| world.thing(item));
        call.give(PlainList(items.filter(|item| world.matches(item, filter, holder)).map(|item| Handle(item.id))))
    };
};

/// Whose team `enemy` and `ally` are compared with.
#[inline]
pub(super) fn viewer<'w>(game: &Simulation, world: &'w World) -> Option<&'w Thing> {
    world.thing(game.current().or(world.state.player)?)
}

#[cold]
fn no_game() -> Diagnostic {
    Diagnostic::new("there is no game while a module loads").help("move this into the function that needs it")
}

impl<'a> Call<'a> {
    #[inline(always)]
    pub fn playing(&self) -> Result<&'a Simulation> {
        if self.host.replay.is_running() { Err(outside_a_step()) } else { self.game.ok_or_else(no_game) }
    }

    pub(super) fn read_stat(&self, id: Id, stat: Name) -> Result<usize> {
        let world = self.playing()?.world();
        let value = self.host.sensed(&world, id).map_or(Fact::Nil, |thing| world.stat(thing, stat));
        self.give_cached(|| StoredAt::Stat(id, stat), &value)
    }

    pub(super) fn read_world_field(&self, field: WorldField) -> Result<usize> {
        let world = self.playing()?.world();
        match field {
            WorldField::Level => self.give(&*world.level().name),
            _ => self.give(self.host.ready_world_field(&world, field)),
        }
    }

    pub(super) fn read_field(&self, id: Id, field: Field) -> Result<usize> {
        // A routine's body may read an id, since that never changes.
        if let Field::Id = field {
            return self.give(id);
        }
        let world = self.playing()?.world();
        let (thing, sensed) = (world.thing(id), || self.host.sensed(&world, id));
        match field {
            Field::Kind => self.give(thing.map(|thing| thing.kind)),
            Field::Name => self.give(thing.map_or("something", |thing| &**world.name(thing))),
            Field::Description => self.give(thing.and_then(|thing| world.description(thing)).map(|it| &**it)),
            Field::Team => self.give(thing.and_then(|thing| world.team(thing)).map(|team| &**team)),
            Field::Refusal => self.give(sensed().and_then(|thing| thing.refusal.as_deref())),
            Field::Choice => {
                let chose = sensed().map(|thing| &thing.progress.chose).filter(|chose| !chose.is_empty());
                self.give(chose.map(|chose| OptionName::path(chose)).as_deref())
            }
            Field::Glyph => self.give(sensed().map(|thing| world.glyph(thing).char().to_string()).as_deref()),
            Field::Color => self.give(sensed().map(|thing| world.color(thing).to_string()).as_deref()),
            Field::Sprite => {
                let name = sensed().and_then(|thing| world.sprite(thing).and(world.sprite_name(thing)));
                self.give(name.map(|name| name.to_string()).as_deref())
            }
            Field::Sight => match sensed().map(|thing| world.sight(thing)) {
                Some(Reach::Radius(radius)) => self.give(i32::from(radius)),
                all => self.give(all.map(|_| "all")),
            },
            Field::Brain => self.give(sensed().and_then(|thing| world.brain(thing))),
            Field::Shared if thing.is_some_and(|thing| world.team(thing).is_none()) => {
                Err(Diagnostic::new(format!("{} has no team, so it has no `shared` memory", world.label(id)))
                    .help("give it a `team:`"))
            }
            Field::Shared => self.give(Token::Team(id)),
            _ => self.give(self.host.ready_field(&world, id, field)),
        }
    }

    /// Reads a field's or stat's name, and the value to write to it.
    #[inline]
    pub(super) fn read_write(&self, key: Index, at: Index) -> Result<Write> {
        let write = match self.meaning(key) {
            Some(&Meanings { field: Some(field), .. }) => self.read_field_write(field, at),
            Some(&Meanings { stat: Some(stat), .. }) => self.fact(at).map(|value| Write::Stat(stat, value)),
            _ => return self.host.defs.stat(&self.show(key)).map(|stat| Write::Stat(stat, Fact::Nil)),
        };
        write.map_err(|problem| problem.within(format_args!("`{}`", self.show(key))))
    }

    fn read_field_write(&self, field: Field, at: Index) -> Result<Write> {
        match field {
            Field::Name => self.optional(at, Call::kept_word).map(Write::Name),
            Field::Description => self.optional(at, Call::description).map(Write::Description),
            Field::Facing => self.optional(at, Call::pos).map(Write::Facing),
            Field::Team => self.optional(at, Call::kept_word).map(Write::Team),
            Field::Glyph => self.optional(at, Call::glyph_value).map(Write::Glyph),
            Field::Color => self.optional(at, Call::color_value).map(Write::Color),
            Field::Sprite => self.optional(at, Call::sprite_name).map(Write::Sprite),
            Field::Speed => self.optional(at, |call, at| call.rounded(at, MAX_SPEED)).map(Write::Speed),
            Field::Sight if self.get(at) == StackValue::Text(b"all") => Ok(Write::Sight(Some(Reach::All))),
            Field::Sight => self
                .optional(at, |call, at| Ok(Reach::Radius(call.rounded(at, MAX_SIDE)? as u16)))
                .map(Write::Sight),
            Field::Brain => {
                self.optional(at, |call, at| call.id("brain", &call.host.defs.brains, at)).map(Write::Brain)
            }
            Field::Pos => Err(Diagnostic::new("it cannot be written").help("use `world:place`")),
            Field::Holder => Err(Diagnostic::new("it cannot be written").help("use `world:give`")),
            _ => Err(Diagnostic::new("it cannot be written")),
        }
    }

    fn glyph_value(&self, at: Index) -> Result<Glyph> {
        self.parsed(at, &self.host.glyphs, || self.show(at).parse())
    }

    fn color_value(&self, at: Index) -> Result<Color> {
        self.parsed(at, &self.host.colors, || self.word(at)?.parse())
    }

    #[inline]
    fn parsed<T: Clone>(
        &self,
        at: Index,
        cache: &ParseCache<T>,
        parse: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let StackValue::Text(bytes) = self.get(at) { cache.get(bytes, parse) } else { parse() }
    }

    fn description(&self, at: Index) -> Result<Text> {
        match self.fact(at) {
            Ok(Fact::Text(text)) if text.len() <= MAX_DESCRIPTION_BYTES => Ok(text),
            _ => Err(self.expected(&format!("a string of at most {MAX_DESCRIPTION_BYTES} bytes"), at)),
        }
    }

    /// A number rounded down, since a speed or sight is often a half or a third of another.
    pub(super) fn rounded(&self, at: Index, most: i32) -> Result<i32> {
        let number = self.number(at).ok().filter(|number| (0.0..=f64::from(most)).contains(number));
        number
            .map(|number| number as i32)
            .ok_or_else(|| self.expected(&format!("a number from 0 to {most}"), at))
    }
}
