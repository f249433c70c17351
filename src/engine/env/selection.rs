//! Which actors become agents.

use indexmap::IndexSet;

use super::options::EnvOptions;
use crate::defs::{KindDef, Name, Text};
use crate::diagnostic::Diagnostic;
use crate::engine::repertoire::Casting;
use crate::engine::sources::kinds_in_use;
use crate::sim::{Thing, World};

enum AgentTest {
    Player,
    Team(Text),
    Tag(Name),
    /// On one of the game's sides.
    Side,
    Brain,
}

/// It takes the actors that pass any of its tests.
pub(super) struct AgentSelection(Vec<AgentTest>);

impl AgentSelection {
    pub fn new(world: &World, options: &EnvOptions) -> Result<AgentSelection, Diagnostic> {
        let read = |word: &String| {
            let teams = || world.defs.kinds.iter().filter_map(|(_, kind)| kind.team.as_ref());
            let present = world.level().things().filter_map(|thing| world.team(thing));
            let team = teams().chain(present).chain(world.game().sides.keys()).find(|team| ***team == **word);
            let is_an_actors = |tag: &Name| world.defs.kinds.iter().any(|(_, it)| !it.is_item && it.is(*tag));
            match (team, world.defs.find_tag(word).filter(is_an_actors)) {
                _ if word == "player" && world.state.player.is_some() => Ok(AgentTest::Player),
                _ if word == "player" => {
                    Err(Diagnostic::new(format!("`{}` has no player", world.state.game)))
                }
                (Some(team), _) => Ok(AgentTest::Team(team.clone())),
                (_, Some(tag)) => Ok(AgentTest::Tag(tag)),
                (None, None) => {
                    let kinds = kinds_in_use(world).into_iter().map(|id| &world.defs.kinds[id]);
                    let words = kinds.filter(|kind| !kind.is_item).flat_map(|kind| {
                        kind.tags.iter().map(|tag| tag.as_str()).chain(kind.team.as_deref())
                    });
                    let unknown = Diagnostic::new(format!("no actor has the kind, tag or team `{word}`"));
                    Err(unknown.expected(word, words))
                }
            }
        };
        Ok(AgentSelection(match () {
            () if !options.agents.is_empty() => options.agents.iter().map(read).collect::<Result<_, _>>()?,
            () if options.is_single && world.state.player.is_some() => vec![AgentTest::Player],
            () if !world.game().sides.is_empty() => vec![AgentTest::Side],
            () => vec![AgentTest::Player, AgentTest::Brain],
        }))
    }

    pub fn takes(&self, world: &World, thing: &Thing) -> bool {
        let kind = world.kind(thing);
        let passes = |test: &AgentTest| match test {
            AgentTest::Player => world.state.player == Some(thing.id),
            AgentTest::Team(team) => world.team(thing) == Some(team) && has_mind(world, thing),
            AgentTest::Tag(tag) => kind.is(*tag),
            AgentTest::Side => world.side(thing).is_some(),
            AgentTest::Brain => world.brain(thing).is_some(),
        };
        !kind.is_item && self.0.iter().any(passes)
    }

    /// The actors that it takes at the start.
    fn present<'w>(&self, world: &'w World, is_single: bool) -> Vec<&'w Thing> {
        let taken = world.level().things().filter(|thing| self.takes(world, thing));
        taken.take(if is_single { 1 } else { usize::MAX }).collect()
    }

    fn may_take(&self, world: &World, kind: &KindDef) -> bool {
        let passes = |test: &AgentTest| match test {
            AgentTest::Player => false,
            AgentTest::Team(team) => kind.team.as_ref() == Some(team) && kind.brain.is_some(),
            AgentTest::Tag(tag) => kind.is(*tag),
            AgentTest::Side => side_of(world, kind).is_some(),
            AgentTest::Brain => kind.brain.is_some(),
        };
        !kind.is_item && self.0.iter().any(passes)
    }

    /// The kinds that agents may be of, in this game or another with another seed.
    pub fn kinds(&self, world: &World, is_single: bool) -> IndexSet<Name> {
        let present = self.present(world, is_single).into_iter().map(|thing| thing.kind);
        present.chain(self.later_kinds(world)).collect()
    }

    fn later_kinds(&self, world: &World) -> impl Iterator<Item = Name> {
        kinds_in_use(world).into_iter().filter(|&kind| self.may_take(world, &world.defs.kinds[kind]))
    }

    /// All that their actions may follow from.
    pub fn castings(&self, world: &World, is_single: bool) -> IndexSet<Casting> {
        let (defs, present) = (&world.defs, self.present(world, is_single));
        let mut castings: IndexSet<_> = present.into_iter().map(|thing| Casting::of(world, thing)).collect();
        let later = self.later_kinds(world).filter(|&kind| world.game().player != Some(kind));
        castings.extend(later.map(|kind| &defs.kinds[kind]).map(|kind| {
            let side = side_of(world, kind).filter(|&side| world.game().sides[side].actions.is_some());
            side.map_or(Casting::Brain(kind.brain), |side| Casting::Side(side.clone()))
        }));
        if castings.iter().any(|casting| matches!(casting, Casting::Brain(_))) {
            // Rules may hand out the brains that no kind has.
            let is_spare = |id: &Name| defs.kinds.iter().all(|(_, kind)| kind.brain != Some(*id));
            let spare = defs.brains.ids().filter(|id| id.pack() != "base").filter(is_spare);
            castings.extend(spare.map(|brain| Casting::Brain(Some(brain))));
        }
        castings
    }
}

/// A team's buildings and missiles decide nothing.
fn has_mind(world: &World, thing: &Thing) -> bool {
    world.brain(thing).is_some() || world.state.player == Some(thing.id) || world.side(thing).is_some()
}

fn side_of<'w>(world: &'w World, kind: &KindDef) -> Option<&'w Text> {
    let (name, side) = world.game().sides.get_key_value(kind.team.as_ref()?)?;
    side.actors.is_none_or(|tag| kind.is(tag)).then_some(name)
}
