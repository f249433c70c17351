//! Relations, to and from their stored form.

use crate::defs::Relation;
use crate::session::format::v2 as stored;
use crate::sim::{Relations, Whoever};

type StoredRelations = Vec<(stored::Whoever, stored::Whoever, stored::Relation)>;

pub fn store(live: &Relations) -> StoredRelations {
    let whoever = |live| match live {
        Whoever::Thing(id) => stored::Whoever::Thing(id),
        Whoever::Team(team) => stored::Whoever::Team(team),
    };
    let relation = |live| match live {
        Relation::Enemy => stored::Relation::Enemy,
        Relation::Ally => stored::Relation::Ally,
        Relation::Neutral => stored::Relation::Neutral,
    };
    live.all().map(|(who, whom, it)| (whoever(who), whoever(whom), relation(it))).collect()
}

pub fn restore(stored: StoredRelations) -> Relations {
    let whoever = |stored| match stored {
        stored::Whoever::Thing(id) => Whoever::Thing(id),
        stored::Whoever::Team(team) => Whoever::Team(team),
    };
    let relation = |stored| match stored {
        stored::Relation::Enemy => Relation::Enemy,
        stored::Relation::Ally => Relation::Ally,
        stored::Relation::Neutral => Relation::Neutral,
    };
    let mut live = Relations::default();
    stored
        .into_iter()
        .for_each(|(who, whom, it)| live.set(&whoever(who), &whoever(whom), Some(relation(it))));
    live
}
