//! What a human plays by: ways, dangers and the status line. They use only what the player knows, and change nothing.

use super::{Filter, World};
use crate::defs::{Fact, Id, Name, Text};
use crate::grid::{BestFirst, Flood, Pos, Toll};

impl World {
    /// The player's next step to a cell, or with none given, to the nearest that it has not seen.
    pub fn guide(&self, to: Option<Pos>, flood: &mut Flood) -> Option<Pos> {
        let player = self.player()?;
        let (from, passes) = (self.pos(player), &self.kind(player).passes);
        let cost = |at: Pos| {
            let is_taken = Some(at) != to && self.blocker(at).is_some() && self.sees(player, at);
            match self.remembered(at).map(|tile| &self.defs.tiles[tile]) {
                Some(tile) if tile.admits(passes) || tile.opens_to.is_some() => {
                    Some(tile.cost * if is_taken { 8.0 } else { 1.0 })
                }
                Some(_) => None,
                None => to.is_none().then_some(1.0),
            }
        };
        let is_goal = |at, _| to.map_or_else(|| self.remembered(at).is_none(), |to| at == to);
        let least =
            self.level().terrain.palette.iter().map(|&tile| self.defs.tiles[tile].cost).fold(1.0, f64::min);
        let (open, toll) = (self.ground.ways(passes), Toll { cost, least, limit: f64::INFINITY });
        let rules = BestFirst { open, movement: self.movement, toll, is_blocked: |_| false };
        let goal = flood.search_by(rules, from, 0, is_goal)?;
        let mut path = vec![];
        flood.path_to(goal, &mut path);
        path.first().map(|&next| next - from)
    }

    /// What tells those that the game calls dangerous.
    pub fn danger(&self) -> Filter {
        self.game().danger.map_or(Filter::Enemy, Filter::Tag)
    }

    /// Those of them in the player's sight.
    pub fn dangers(&self) -> Vec<Id> {
        self.player().map_or(vec![], |player| self.see(player, self.danger(), None).into_vec())
    }

    /// The stats and metrics that the game shows of its player.
    pub fn hud(&self) -> Vec<(Text, Fact)> {
        let entry = |(name, _): &(Text, _)| {
            let stat = self.player().zip(Name::find(name)).map(|(player, stat)| self.stat(player, stat));
            let metric = self.state.metrics.get(name).map(|&value| Fact::number(value));
            Some((name.clone(), stat.filter(|value| !value.is_nil()).or(metric)?))
        };
        self.game().hud.iter().filter_map(entry).collect()
    }
}
