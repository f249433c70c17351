//! Who is whose enemy or ally.

use std::mem::take;

use super::{Thing, Whoever, World};
use crate::defs::Relation;

impl World {
    /// The most particular that there is: the viewer's own before its team's, and toward a thing before toward its team.
    pub fn relation(&self, viewer: &Thing, other: &Thing) -> Relation {
        let (ours, theirs) = (self.team(viewer), self.team(other));
        let set = || self.state.relations.of(viewer.id, ours).find_map(|it| it.of(other.id, theirs).next());
        let declared = || self.game().relations.get(ours?)?.get(theirs?);
        let particular = (viewer.id != other.id).then(|| set().or_else(declared)).flatten();
        particular.copied().unwrap_or(match ours.zip(theirs) {
            Some((ours, theirs)) if ours == theirs => Relation::Ally,
            Some(_) => Relation::Enemy,
            None => Relation::Neutral,
        })
    }

    /// Whether teams alone do not tell its enemies and allies.
    #[inline(always)]
    pub(super) fn has_attitudes(&self, viewer: &Thing) -> bool {
        (self.has_declared_relations || !self.state.relations.is_empty()) && self.has_own_attitudes(viewer)
    }

    fn has_own_attitudes(&self, viewer: &Thing) -> bool {
        self.state.relations.of(viewer.id, self.team(viewer)).next().is_some()
            || self.team(viewer).is_some_and(|team| self.game().relations.contains_key(team))
    }

    /// Nothing restores what a less particular relation says.
    pub fn set_relation(&mut self, who: &Whoever, whom: &Whoever, relation: Option<Relation>) {
        let is_gone = |it: &Whoever| matches!(*it, Whoever::Thing(id) if self.thing(id).is_none());
        if !is_gone(who) && !is_gone(whom) {
            self.writes += 1;
            self.state.relations.set(who, whom, relation);
        }
    }

    pub(super) fn forget_relations_of_the_gone(&mut self) {
        let mut relations = take(&mut self.state.relations);
        relations.retain(|id| self.thing(id).is_some());
        self.state.relations = relations;
    }
}
