//! Actors and items.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Memory, Plan};
use crate::defs::{Color, Fact, Glyph, Id, Name, Reach, Text};
use crate::grid::Pos;
use crate::random::{self, Stream};

/// An actor or an item. It stores only what has been written: all else reads through to its kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing {
    pub id: Id,
    pub kind: Name,
    /// Where it lies or stands. It means nothing while the thing is carried.
    pub(super) pos: Pos,
    pub holder: Option<Id>,
    /// What it carries, in the order received.
    pub items: Vec<Id>,
    pub facing: Pos,
    pub energy: i32,
    /// The turn in which it came to its level.
    pub(super) born: u32,
    pub(super) stream: Stream,
    pub(super) stats: Vec<(Name, Fact)>,
    pub(super) traits: Option<Box<Traits>>,
    pub memory: Memory,
    pub plan: Plan,
    /// Why its last action was refused.
    pub refusal: Option<Text>,
    #[serde(skip)]
    pub(super) presence: Presence,
}

/// A removed thing can still be read until the next pause, so that a rule may say who died, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Presence {
    #[default]
    Here,
    /// Its `on_remove` rules are running.
    Leaving,
    Gone,
}

/// The parts of a kind that rules may write for one individual.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Traits {
    pub glyph: Option<Glyph>,
    pub color: Option<Color>,
    pub speed: Option<i32>,
    pub sight: Option<Reach>,
    pub brain: Option<Name>,
    pub team: Option<Text>,
}

impl Thing {
    /// Where a thing faces until it is turned: up.
    pub const FACING: Pos = Pos::new(0, -1);

    pub(super) fn new(id: Id, kind: Name, pos: Pos, seed: u64, turn: u32) -> Thing {
        Thing {
            id,
            kind,
            pos,
            holder: None,
            items: vec![],
            facing: Thing::FACING,
            energy: 0,
            born: turn,
            stream: random::stream_of(seed, id),
            stats: vec![],
            traits: None,
            memory: Memory::default(),
            plan: Plan::default(),
            refusal: None,
            presence: Presence::Here,
        }
    }

    pub fn exists(&self) -> bool {
        self.presence != Presence::Gone
    }

    /// Writes a stat. Nil restores the kind's value.
    pub fn set_stat(&mut self, stat: Name, value: Fact) {
        match (self.stats.iter().position(|(name, _)| *name == stat), value) {
            (Some(at), Fact::Nil) => drop(self.stats.remove(at)),
            (Some(at), value) => self.stats[at].1 = value,
            (None, Fact::Nil) => {}
            (None, value) => self.stats.push((stat, value)),
        }
    }

    /// The fields that differ from its kind's, as a script would write them.
    pub fn written_fields(&self) -> impl Iterator<Item = (&'static str, Fact)> {
        let traits = self.traits.as_deref().cloned().unwrap_or_default();
        let text = |text: String| Fact::Text(text.into());
        let sight = |sight| {
            if let Reach::Radius(radius) = sight { Fact::Number(radius.into()) } else { "all".into() }
        };
        let fields = [
            ("facing", (self.facing != Thing::FACING).then_some(Fact::Pos(self.facing))),
            ("glyph", traits.glyph.map(|glyph| text(glyph.char().into()))),
            ("color", traits.color.map(|color| text(color.to_string()))),
            ("speed", traits.speed.map(|speed| Fact::Number(speed.into()))),
            ("sight", traits.sight.map(sight)),
            ("brain", traits.brain.map(|brain| brain.as_str().into())),
            ("team", traits.team.map(Fact::Text)),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    pub fn traits_mut(&mut self) -> &mut Traits {
        self.traits.get_or_insert_default()
    }
}

/// A thing's place in [`Things`]. Slots are reused and are not saved, so they must never order anything.
pub(super) type Slot = u32;

/// A level's things.
#[derive(Clone, Debug, Default)]
pub(super) struct Things {
    slots: Vec<Thing>,
    by_id: FxHashMap<Id, Slot>,
    /// The slots in use, by rising id.
    order: Vec<Slot>,
    gone: Vec<Slot>,
    vacant: Vec<Slot>,
}

impl Things {
    pub fn new(mut things: Vec<Thing>) -> Things {
        things.sort_by_key(|thing| thing.id);
        let by_id = things.iter().map(|thing| thing.id).zip(0..).collect();
        Things { order: (0..things.len() as Slot).collect(), slots: things, by_id, ..Things::default() }
    }

    pub fn into_vec(mut self) -> Vec<Thing> {
        self.slots.retain(Thing::exists);
        self.slots
    }

    pub fn len(&self) -> usize {
        self.order.len() - self.gone.len()
    }

    pub fn slot(&self, id: Id) -> Option<Slot> {
        self.by_id.get(&id).copied()
    }

    pub fn get(&self, id: Id) -> Option<&Thing> {
        self.slot(id).map(|slot| &self[slot])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Thing> {
        self.slot(id).map(|slot| &mut self[slot])
    }

    /// By rising id. Some may hold things that are gone.
    pub fn slots(&self) -> &[Slot] {
        &self.order
    }

    /// Those that exist, by rising id.
    pub fn iter(&self) -> impl Iterator<Item = &Thing> {
        self.order.iter().map(|&slot| &self[slot]).filter(|thing| thing.exists())
    }

    /// Those that exist, in no order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Thing> {
        self.slots.iter_mut().filter(|thing| thing.exists())
    }

    /// Adds a thing whose id is the highest so far.
    pub fn add(&mut self, thing: Thing) -> Slot {
        let slot = self.vacant.pop().unwrap_or(self.slots.len() as Slot);
        self.by_id.insert(thing.id, slot);
        self.order.push(slot);
        match self.slots.get_mut(slot as usize) {
            Some(vacant) => *vacant = thing,
            None => self.slots.push(thing),
        }
        slot
    }

    pub fn remove(&mut self, slot: Slot) {
        self[slot].presence = Presence::Gone;
        self.gone.push(slot);
    }

    /// Forgets the things that are gone, and says whether there were any.
    pub fn sweep(&mut self) -> bool {
        if self.gone.is_empty() {
            return false;
        }
        for slot in self.gone.drain(..) {
            self.by_id.remove(&self.slots[slot as usize].id);
            self.vacant.push(slot);
        }
        self.order.retain(|&slot| self.slots[slot as usize].exists());
        true
    }
}

impl std::ops::Index<Slot> for Things {
    type Output = Thing;
    fn index(&self, slot: Slot) -> &Thing {
        &self.slots[slot as usize]
    }
}

impl std::ops::IndexMut<Slot> for Things {
    fn index_mut(&mut self, slot: Slot) -> &mut Thing {
        &mut self.slots[slot as usize]
    }
}

impl Serialize for Things {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Things {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Things, D::Error> {
        Vec::deserialize(deserializer).map(Things::new)
    }
}
