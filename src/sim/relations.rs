//! The relations that rules have set.

use std::collections::BTreeMap;

use crate::defs::{Id, Relation, Text};

/// One end of a relation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whoever {
    Thing(Id),
    Team(Text),
}

/// Something for each of some things and teams.
#[derive(Clone, Debug)]
pub struct ByWhoever<T> {
    pub things: BTreeMap<Id, T>,
    pub teams: BTreeMap<Text, T>,
}

/// How one regards others.
pub type Attitudes = ByWhoever<Relation>;

/// It has no empty attitudes.
pub type Relations = ByWhoever<Attitudes>;

impl<T> Default for ByWhoever<T> {
    fn default() -> ByWhoever<T> {
        ByWhoever { things: BTreeMap::new(), teams: BTreeMap::new() }
    }
}

impl<T> ByWhoever<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.things.is_empty() && self.teams.is_empty()
    }

    /// What there is for a thing, and then for its team.
    pub fn of(&self, id: Id, team: Option<&Text>) -> impl Iterator<Item = &T> {
        self.things.get(&id).into_iter().chain(team.and_then(|team| self.teams.get(team)))
    }

    fn iter(&self) -> impl Iterator<Item = (Whoever, &T)> {
        let things = self.things.iter().map(|(&id, value)| (Whoever::Thing(id), value));
        things.chain(self.teams.iter().map(|(team, value)| (Whoever::Team(team.clone()), value)))
    }

    /// Gives what there was.
    fn replace(&mut self, key: &Whoever, value: Option<T>) -> Option<T> {
        match (key, value) {
            (Whoever::Thing(id), Some(value)) => self.things.insert(*id, value),
            (Whoever::Thing(id), None) => self.things.remove(id),
            (Whoever::Team(team), Some(value)) => self.teams.insert(team.clone(), value),
            (Whoever::Team(team), None) => self.teams.remove(team),
        }
    }
}

impl Relations {
    pub fn set(&mut self, who: &Whoever, whom: &Whoever, relation: Option<Relation>) {
        let mut attitudes = self.replace(who, None).unwrap_or_default();
        attitudes.replace(whom, relation);
        self.replace(who, Some(attitudes).filter(|it| !it.is_empty()));
    }

    pub fn all(&self) -> impl Iterator<Item = (Whoever, Whoever, Relation)> {
        self.iter()
            .flat_map(|(who, attitudes)| attitudes.iter().map(move |(whom, &it)| (who.clone(), whom, it)))
    }

    /// Forgets the things that are gone.
    pub fn retain(&mut self, exists: impl Fn(Id) -> bool) {
        let prune = |attitudes: &mut Attitudes| {
            attitudes.things.retain(|&id, _| exists(id));
            !attitudes.is_empty()
        };
        self.things.retain(|&id, attitudes| exists(id) && prune(attitudes));
        self.teams.retain(|_, attitudes| prune(attitudes));
    }
}
