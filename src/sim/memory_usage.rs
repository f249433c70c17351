//! Roughly how much memory a game takes, so that no pack can use up the machine's.

use rustc_hash::FxHashSet;

use super::private::{Private, TeamMemory};
use super::things::Slot;
use super::{
    Action, Decision, Frozen, Level, Memory, Question, SeenItem, Simulation, State, Thing, Timer, Traits,
    Weighed, World,
};
use crate::defs::{Defs, Fact, Text};
use crate::diagnostic::Diagnostic;
use crate::mapgen::{Placement, Who};

pub const MAX_GAME_BYTES: usize = 1 << 30;
/// An entry in a map or a bucket, apart from what its facts point to.
const ENTRY: usize = 96;
/// What it takes to find a thing by its id, and in order.
const FILING: usize = 32;

impl Simulation {
    /// How much more it may take, given that scripts hold `held` bytes of actions.
    pub fn room(&self, held: usize) -> Result<usize, Diagnostic> {
        let world = self.world();
        let held = held + self.private.borrow().bytes();
        let frozen: usize = world.state.frozen.iter().map(Frozen::bytes).sum();
        let traced: usize = self.traced.borrow().iter().map(Decision::bytes).sum();
        let taken = world.state.bytes() + frozen + world.rosters.bytes() + traced + world.pending + held;
        MAX_GAME_BYTES.checked_sub(taken).ok_or_else(|| {
            out_of_memory().help(
                "look for facts, timers or spawned things that are added all the time and never removed",
            )
        })
    }
}

impl World {
    /// What a team's own memory takes, with the writes that wait for it and all that its members hold.
    pub(super) fn team_bytes(&self, team: &Text) -> usize {
        let members = self.level().things().filter(|thing| self.team(thing) == Some(team));
        let waiting = self.queued.get(&Some(team.clone())).into_iter().flatten();
        members.map(|thing| thing.memory.bytes()).sum::<usize>()
            + self.level().teams.get(team).map_or(0, Memory::bytes)
            + waiting.map(|(_, bucket, revision)| revision.bytes(bucket)).sum::<usize>()
    }
}

/// Refuses a level whose things alone would not fit, before they are made.
pub(super) fn check_placements(defs: &Defs, placements: &[Placement]) -> Result<(), Diagnostic> {
    let bytes = |placed: &Placement| {
        let tags = if let Who::Thing(kind) = placed.who { defs.kinds[kind].tags.len() } else { 0 };
        size_of::<Thing>() + tags * size_of::<Slot>() + placed.writes.bytes()
    };
    match placements.iter().map(bytes).sum::<usize>() {
        ..=MAX_GAME_BYTES => Ok(()),
        _ => Err(out_of_memory().help("give this level fewer things, or its things fewer tags and stats")),
    }
}

/// Refuses definitions under which a level's things could not be listed by tag.
pub(super) fn check_tags(defs: &Defs, state: &State) -> Result<(), Diagnostic> {
    let tags = |thing: &Thing| defs.kinds[thing.kind].tags.len();
    match state.level.things().map(tags).sum::<usize>() * size_of::<Slot>() {
        ..=MAX_GAME_BYTES => Ok(()),
        _ => Err(out_of_memory().help("give the things on this level fewer tags")),
    }
}

fn out_of_memory() -> Diagnostic {
    Diagnostic::new(format!("the world ran out of memory: it may use {} MB", MAX_GAME_BYTES >> 20))
}

impl State {
    /// What a copy of it may keep alive. Frozen levels may be shared, so they are left out.
    #[rustfmt::skip]
    pub fn bytes(&self) -> usize {
        let State {
            level, vars, profile, questions, relations, frozen: _,
            // These are small.
            game: _, seed: _, params: _, entrants: _, turn: _, clock: _, player: _, metrics: _, outcome: _, next_id: _,
            side_numbers: _,
            stream: _, round: _, exit: _, usage: _,
        } = self;
        let vars = vars.iter().chain(profile).map(|(key, value)| ENTRY + key.bytes() + value.bytes());
        size_of::<State>() + ENTRY * relations.all().count() + level.bytes() + vars.chain(questions.iter().map(|it| it.bytes())).sum::<usize>()
    }

    /// What its frozen levels take, less those that it shares with another state.
    pub fn frozen_bytes_apart_from(&self, other: &State) -> usize {
        let shared: FxHashSet<_> = other.frozen.iter().map(Frozen::address).collect();
        self.frozen.iter().filter(|level| !shared.contains(&level.address())).map(Frozen::bytes).sum()
    }
}

impl Level {
    #[rustfmt::skip]
    pub(super) fn bytes(&self) -> usize {
        let Level {
            terrain, teams, things, amounts, timers, explored, outdated, remembered, seen_items, left_behind, left_by_companions,
            id: _, name: _, arrival: _, frozen_at: _,
        } = self;
        let bits_per_cell = 16 + 64 * amounts.len() + explored.len();
        let timer = |timer: &Timer| size_of::<Timer>() + timer.event.len() + facts(&timer.args);
        terrain.size.area() * bits_per_cell / 8
            + outdated.values().map(|cells| FILING * cells.len()).sum::<usize>()
            + size_of_val(&remembered[..])
            + seen_items.len() * 2 * size_of::<SeenItem>()
            + things.held().iter().map(|thing| FILING + thing.bytes()).sum::<usize>()
            + timers.values().flatten().map(timer).sum::<usize>()
            + teams.values().chain(left_by_companions.values()).chain([left_behind]).map(Memory::bytes).sum::<usize>()
    }
}

impl Thing {
    #[rustfmt::skip]
    fn bytes(&self) -> usize {
        let Thing {
            items, stats, traits, memory, progress, refusal,
            id: _, kind: _, pos: _, holder: _, facing: _, energy: _, born: _, stream: _, presence: _,
        } = self;
        let stats: usize = stats.iter().map(|stat| size_of_val(stat) + stat.1.bytes()).sum();
        let traits = traits.as_deref().map_or(0, |Traits { name, description, team, .. }| {
            size_of::<Traits>() + [name, description, team].into_iter().flatten().map(|text| text.len()).sum::<usize>()
        });
        let refusal = refusal.as_ref().map_or(0, |why| why.len());
        size_of::<Thing>() + size_of_val(&items[..]) + stats + traits + refusal + memory.bytes() + progress.bytes()
    }
}

impl Memory {
    pub(super) fn bytes(&self) -> usize {
        self.all(0).map(|(bucket, fact, _)| ENTRY + bucket.len() + fact.bytes()).sum()
    }
}

impl Question {
    fn bytes(&self) -> usize {
        let values = self.options().iter().map(|option| &option.value).chain([&self.default, &self.context]);
        let texts = self.texts().map(|text| size_of_val(text.spans()) + text.bytes());
        let area = self.aim().map_or(0, |aim| size_of_val(&aim.area[..]));
        area + values.map(|value| ENTRY + value.bytes()).chain(texts).sum::<usize>()
    }
}

impl Action {
    pub fn bytes(&self) -> usize {
        size_of::<Action>() + facts(&self.args)
    }
}

impl Decision {
    fn bytes(&self) -> usize {
        let options = self.options.iter().map(|option| {
            size_of::<Weighed>() + option.target.bytes() + option.result.bytes() + option.shown.bytes()
        });
        let notes = self.notes.iter().map(|note| note.len());
        size_of::<Decision>()
            + self.action.bytes()
            + size_of_val(&self.path[..])
            + self.shown.bytes()
            + options.chain(notes).sum::<usize>()
    }
}

fn facts(facts: &[Fact]) -> usize {
    size_of_val(facts) + facts.iter().map(Fact::bytes).sum::<usize>()
}

impl Private {
    pub fn bytes(&self) -> usize {
        let team = match &self.team {
            TeamMemory::None => 0,
            TeamMemory::Held { memory, .. } => memory.bytes(),
            TeamMemory::Queued { writes, .. } => writes.iter().map(|(bucket, it)| it.bytes(bucket)).sum(),
        };
        self.memory.bytes() + self.progress.bytes() + team
    }
}
