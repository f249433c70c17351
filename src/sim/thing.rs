//! Actors and items.

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::{Memory, Progress};
use crate::defs::{Color, Fact, Glyph, Id, KindDef, Name, Reach, SpriteName, Text};
use crate::grid::Pos;
use crate::random::{self, Stream};

const LEAST_ENERGY: i32 = -1_000_000_000;

/// An actor or an item. It stores only what has been written: all else reads through to its kind.
///
/// What others read of it comes first, so that this takes few lines of the processor's cache.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Thing {
    pub id: Id,
    pub(crate) presence: Presence,
    pub kind: Name,
    /// Where it lies or stands. It means nothing while the thing is carried.
    pub(crate) pos: Pos,
    pub holder: Option<Id>,
    pub(crate) traits: Option<Box<Traits>>,
    pub energy: i32,
    /// The turn in which it came to its level.
    pub(crate) born: u32,
    pub(crate) stats: SmallVec<[(Name, Fact); 2]>,
    /// What it carries, in the order received.
    pub items: ThinVec<Id>,
    pub facing: Pos,
    pub memory: Memory,
    pub progress: Progress,
    /// Why its last action was refused.
    pub refusal: Option<Text>,
    pub(crate) stream: Stream,
}

/// A removed thing can still be read until the next pause, so that a rule may say who died, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    #[default]
    Here,
    /// Its `on_remove` rules are running.
    Leaving,
    Gone,
}

/// The parts of a kind that rules may write for one individual.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    pub name: Option<Text>,
    pub description: Option<Text>,
    pub glyph: Option<Glyph>,
    pub color: Option<Color>,
    pub sprite: Option<SpriteName>,
    pub speed: Option<i32>,
    pub sight: Option<Reach>,
    pub brain: Option<Name>,
    /// Written through [`super::World::set_team`], which keeps the indexes.
    pub(crate) team: Option<Text>,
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
            items: ThinVec::new(),
            facing: Thing::FACING,
            energy: 0,
            born: turn,
            stream: random::stream_of(seed, id),
            stats: SmallVec::new(),
            traits: None,
            memory: Memory::default(),
            progress: Progress::default(),
            refusal: None,
            presence: Presence::Here,
        }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        self.presence != Presence::Gone
    }

    #[inline(always)]
    pub(super) fn team<'a>(&'a self, kind: &'a KindDef) -> Option<&'a Text> {
        self.traits.as_ref().and_then(|traits| traits.team.as_ref()).or(kind.team.as_ref())
    }

    /// Writes a stat. Nil restores the kind's value.
    #[inline(always)]
    pub fn set_stat(&mut self, stat: Name, value: Fact) {
        match self.stats.iter_mut().find(|(name, _)| *name == stat) {
            Some(_) if value.is_nil() => self.stats.retain(|(name, _)| *name != stat),
            Some((_, old)) => *old = value,
            None if value.is_nil() => {}
            None => self.stats.push((stat, value)),
        }
    }

    /// Takes energy, but never so much that it could overflow.
    #[inline]
    pub fn spend(&mut self, energy: i32) {
        self.energy = (self.energy - energy).max(LEAST_ENERGY);
    }

    pub fn traits_mut(&mut self) -> &mut Traits {
        self.traits.get_or_insert_default()
    }
}
