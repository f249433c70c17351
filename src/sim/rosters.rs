//! Who has which tag, and who is in which team. It is derived from the level and never saved.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::spatial_index::Selector;
use super::things::{Slot, Things};
use crate::defs::{Id, KindDef, Table, Text};

#[derive(Clone, Default)]
pub(super) struct Rosters {
    tags: Table<TagList>,
    /// None is empty.
    teams: FxHashMap<Text, BTreeMap<Id, Slot>>,
    /// How many are in any team.
    teamed: usize,
}

#[derive(Clone, Default)]
struct TagList {
    /// By rising id. Until the next sweep, some may be gone.
    slots: Vec<Slot>,
    count: usize,
}

impl Rosters {
    /// Adds a thing whose id is the highest so far.
    pub fn enrol(&mut self, slot: Slot, kind: &KindDef) {
        for &tag in &kind.tags {
            match self.tags.get_mut(tag) {
                Some(TagList { slots, count }) => {
                    slots.push(slot);
                    *count += 1;
                }
                None => self.tags.insert(tag, TagList { slots: vec![slot], count: 1 }),
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.tags.iter().map(|(_, roster)| size_of_val(&roster.slots[..])).sum()
    }

    pub fn strike_off(&mut self, kind: &KindDef) {
        kind.tags.iter().for_each(|&tag| self.tags.get_mut(tag).into_iter().for_each(|it| it.count -= 1));
    }

    pub fn join(&mut self, team: &Text, id: Id, slot: Slot) {
        self.teams.entry(team.clone()).or_default().insert(id, slot);
        self.teamed += 1;
    }

    pub fn quit(&mut self, team: &Text, id: Id) {
        let Some(members) = self.teams.get_mut(team) else { return };
        self.teamed -= usize::from(members.remove(&id).is_some());
        if members.is_empty() {
            self.teams.remove(team);
        }
    }

    pub fn sweep(&mut self, things: &Things) {
        for roster in self.tags.values_mut().filter(|roster| roster.count < roster.slots.len()) {
            things.drop_gone(&mut roster.slots);
        }
    }

    pub fn count(&self, group: Selector<&Text>, things: &Things) -> usize {
        let in_team = |team| self.teams.get(team).map_or(0, BTreeMap::len);
        match group {
            Selector::All => things.len(),
            Selector::Tagged(tag) => self.tags.get(tag).map_or(0, |roster| roster.count),
            Selector::With(team) => in_team(team),
            Selector::Against(team) => self.teamed - in_team(team),
        }
    }

    /// A group, by rising id. Some may be gone.
    pub fn slots<'a>(&'a self, group: Selector<&Text>, things: &'a Things) -> Cow<'a, [Slot]> {
        match group {
            Selector::All => things.slots().into(),
            Selector::Tagged(tag) => self.tags.get(tag).map_or(&[][..], |roster| &roster.slots).into(),
            Selector::With(team) => {
                self.teams.get(team).into_iter().flat_map(BTreeMap::values).copied().collect()
            }
            Selector::Against(ours) => {
                let others = self.teams.iter().filter(|(team, _)| *team != ours);
                let mut members: Vec<_> = others.flat_map(|(_, members)| members).collect();
                members.sort();
                members.into_iter().map(|(_, &slot)| slot).collect()
            }
        }
    }
}
