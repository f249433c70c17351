//! The creatures that the user means by a word.

use crate::defs::{Id, Name};
use crate::diagnostic::Diagnostic;
use crate::sim::{Filter, Thing, World};

#[derive(Clone)]
pub enum ActorQuery {
    One(Id),
    /// A kind, a name, a tag or a glyph.
    Word(String),
}

impl ActorQuery {
    /// A word that no creature could ever answer to is refused.
    pub fn parse(world: &World, word: &str) -> Result<ActorQuery, Diagnostic> {
        if let Ok(id) = word.trim_start_matches('#').parse() {
            let is_actor = world.thing(id).is_some_and(|thing| !world.kind(thing).is_item);
            let missing = || Diagnostic::new(format!("no creature has the id {id}"));
            return is_actor.then_some(ActorQuery::One(id)).ok_or_else(missing);
        }
        let query = ActorQuery::Word(word.into());
        let kinds = || world.defs.kinds.iter().filter(|(_, kind)| !kind.is_item).map(|(id, _)| id);
        if kinds().any(|kind| describes(world, word, kind)) || query.on_level(world).next().is_some() {
            return Ok(query);
        }
        Err(Diagnostic::new(format!("no creature is called `{word}`")).suggest(word, kinds().map(Name::bare)))
    }

    pub fn matches(&self, world: &World, thing: &Thing) -> bool {
        match self {
            ActorQuery::One(id) => thing.id == *id,
            ActorQuery::Word(word) => describes(world, word, thing.kind) || is_same(word, world.name(thing)),
        }
    }

    pub fn on_level<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Thing> {
        world.all(Filter::Any, None).filter(|thing| !world.kind(thing).is_item && self.matches(world, thing))
    }
}

fn describes(world: &World, word: &str, id: Name) -> bool {
    let kind = &world.defs.kinds[id];
    let mut names =
        [id.as_str(), id.bare(), &kind.name].into_iter().chain(kind.tags.iter().map(|tag| tag.as_str()));
    word.chars().eq([kind.glyph.char()]) || names.any(|name| is_same(word, name))
}

/// Case does not count, except in a single letter, which is mostly a glyph.
fn is_same(word: &str, name: &str) -> bool {
    word == name || word.len() > 1 && word.eq_ignore_ascii_case(name)
}
