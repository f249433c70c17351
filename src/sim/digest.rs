//! The state's hash: a digest of all that a script can observe, now or later.
//!
//! It says nothing of how the state is held. Tiles are hashed by name and not by their place in a palette, times by how
//! far off they are, and what is empty as if it were not there. State that a later version adds must write nothing while
//! a game does not use it. Any other change needs a new [`DIGEST_VERSION`], and the old digest kept for old recordings.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Exit, Level, Memory, NodeState, Progress, Question, Round, State, Task, Terrain, Thing, Timer, Traits,
    Whoever,
};
use crate::defs::{Color, Fact, Name, Reach};
use crate::grid::Pos;
use crate::random::Stream;

pub const DIGEST_VERSION: u32 = 2;

/// The bytes are hashed in blocks of about this size, each seeded by the last.
const BLOCK: usize = 1 << 14;

#[derive(Default)]
struct Digest {
    bytes: Vec<u8>,
    hash: u64,
}

impl State {
    /// The same in every process and on every platform.
    #[rustfmt::skip]
    pub fn hash(&self) -> u64 {
        let State {
            game, seed, params, entrants, turn, clock, player, level, vars, metrics, outcome, frozen, next_id, stream,
            round, exit, profile, questions, relations, usage: _,
            // Like a patch, these change the code that plays, and show in what it does.
            side_numbers: _,
        } = self;
        let mut digest = Digest::default();
        digest.name(*game).word(*seed).word(*turn).word(*next_id).stream(stream);
        digest.each(params, |it, (name, value)| it.text(name).fact(value));
        digest.each(entrants, |it, (side, brain)| it.text(side).text(brain.bare()));
        digest.each(player, |it, id| it.word(*id));
        digest.each(vars, |it, (key, value)| it.fact(key).fact(value));
        digest.each(sorted(metrics, |it| it.0), |it, (name, value)| it.text(name).word(value.to_bits()));
        digest.each(outcome, |it, outcome| it.text(outcome));
        digest.each(round, |it, Round { actors, done }| it.each(actors, |it, id| it.word(*id)).word(*done as u64));
        digest.each(exit, |it, Exit { level: _, name, arrive, is_optional: _, companions }| {
            it.text(name).names(arrive).if_any("companions", companions, |it, id| it.word(*id))
        });
        digest.if_any("profile", profile, |it, (key, value)| it.fact(key).fact(value));
        digest.if_any("questions", questions, |it, question| it.question(question));
        digest.if_any("relations", relations.all(), |it, (who, whom, relation)| it.whoever(who).whoever(whom).text(relation.name()));
        digest.word(level.hash(*turn, *clock));
        digest.word(frozen.iter().fold(0, |sum: u64, level| sum.wrapping_add(level.hash())));
        digest.finish()
    }
}

/// A hash of a fact, the same in every process and on every platform.
pub fn fingerprint(fact: &Fact) -> u64 {
    let mut digest = Digest::default();
    digest.fact(fact);
    digest.finish()
}

impl Level {
    /// `turn` and `clock` are the level's own present.
    #[rustfmt::skip]
    pub(super) fn hash(&self, turn: u32, clock: u32) -> u64 {
        let Level {
            id: _, name, terrain, teams, things, amounts, timers: _, explored, arrival, frozen_at: _, left_behind,
            left_by_companions, outdated,
            // Only the screen shows these.
            remembered: _, seen_items: _,
        } = self;
        let mut digest = Digest::default();
        digest.text(name).terrain(terrain).pos(*arrival).memory(left_behind, clock);
        digest.if_any("left by companions", left_by_companions, |it, (id, memory)| it.word(*id).memory(memory, clock));
        digest.if_any("outdated", outdated, |it, (id, cells)| {
            it.word(*id).each(cells, |it, (&at, &paint)| it.pos(at).name(terrain.palette[usize::from(paint)]))
        });
        digest.each(teams.iter().filter(|it| !it.1.is_empty()), |it, (team, memory)| it.text(team).memory(memory, clock));
        digest.each(things.iter(), |it, thing| it.thing(thing, turn, clock));
        digest.each(amounts.iter().filter(|it| it.1.iter().any(|&amount| amount != 0.0)), |it, (name, cells)| {
            cells.iter().fold(it.text(name), |it, amount| it.word(amount.to_bits()))
        });
        digest.each(self.timers(), |it, (due, Timer { subject, event, args })| {
            it.word(due.wrapping_sub(turn)).fact(subject).text(event).each(args, Digest::fact)
        });
        digest.each(explored, |it, (id, cells)| cells.words().iter().fold(it.word(*id), |it, bits| it.word(*bits)));
        digest.finish()
    }
}

impl Digest {
    #[inline]
    fn word(&mut self, word: impl Into<u64>) -> &mut Digest {
        self.bytes.extend_from_slice(&word.into().to_le_bytes());
        if self.bytes.len() >= BLOCK {
            self.finish();
        }
        self
    }

    fn finish(&mut self) -> u64 {
        self.hash = xxh3_64_with_seed(&self.bytes, self.hash);
        self.bytes.clear();
        self.hash
    }

    /// A sequence. Its length comes last, which is enough to tell any two apart.
    #[inline]
    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Digest, T) -> &mut Digest,
    ) -> &mut Digest {
        let count = items.into_iter().map(|item| _ = write(self, item)).fold(0_u64, |count, ()| count + 1);
        self.word(count)
    }

    /// A sequence that writes nothing while it is empty. `label` tells it from its neighbours.
    fn if_any<T>(
        &mut self,
        label: &str,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Digest, T) -> &mut Digest,
    ) -> &mut Digest {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() { self.text(label).each(items, write) } else { self }
    }

    fn text(&mut self, text: &str) -> &mut Digest {
        self.word(crate::random::derive(0, text))
    }

    fn name(&mut self, name: Name) -> &mut Digest {
        self.word(name.fingerprint())
    }

    fn names<'a>(&mut self, names: impl IntoIterator<Item = &'a Name>) -> &mut Digest {
        self.each(names, |it, name| it.name(*name))
    }

    fn pos(&mut self, Pos { x, y }: Pos) -> &mut Digest {
        self.word(u64::from(x as u32) << 32 | u64::from(y as u32))
    }

    /// A stream is known by what it will give next.
    fn stream(&mut self, stream: &Stream) -> &mut Digest {
        self.word(rand::Rng::next_u64(&mut stream.clone()))
    }

    fn fact(&mut self, fact: &Fact) -> &mut Digest {
        match fact {
            Fact::Nil => self.word(0_u8),
            Fact::Bool(truth) => self.word(*truth).word(1_u8),
            Fact::Number(number) => self.word(number.to_bits()).word(2_u8),
            Fact::Text(text) => self.text(text).word(3_u8),
            Fact::Pos(at) => self.pos(*at).word(4_u8),
            Fact::Thing(id) => self.word(*id).word(5_u8),
            Fact::Table(table) => {
                self.each(table.iter(), |it, (key, value)| it.fact(key).fact(value)).word(6_u8)
            }
        }
    }

    fn whoever(&mut self, whoever: Whoever) -> &mut Digest {
        self.fact(&match whoever {
            Whoever::Thing(id) => Fact::Thing(id),
            Whoever::Team(team) => Fact::Text(team),
        })
    }

    /// Each run of one tile, in reading order.
    fn terrain(&mut self, Terrain { size, palette, cells }: &Terrain) -> &mut Digest {
        let tile = |paint: &u16| palette[usize::from(*paint)];
        let runs = cells.chunk_by(|a, b| a == b || tile(a) == tile(b));
        self.word(size.width as u32).each(runs, |it, run| it.name(tile(&run[0])).word(run.len() as u64))
    }

    /// Only the screen shows its words, and what an answer may be is decided there.
    fn question(&mut self, question: &Question) -> &mut Digest {
        let Question { event, default, context, may_cancel, form: _, title: _, text: _ } = question;
        self.text(event).fact(default).fact(context).word(*may_cancel);
        self.each(question.options(), |it, option| it.fact(&option.value).word(option.disabled.is_some()))
    }

    fn memory(&mut self, memory: &Memory, now: u32) -> &mut Digest {
        self.each(memory.all(now), |it, (bucket, fact, ttl)| it.text(bucket).fact(fact).word(ttl.to_bits()))
    }

    #[rustfmt::skip]
    fn thing(&mut self, thing: &Thing, turn: u32, clock: u32) -> &mut Digest {
        let Thing {
            id, kind, pos, holder, items, facing, energy, stream, stats, traits, memory, progress, refusal,
            // These mean nothing at a pause.
            born: _, presence: _,
        } = thing;
        self.word(*id).name(*kind).pos(*facing).word(*energy as u32).stream(stream);
        self.each(holder.is_none().then_some(*pos), Digest::pos).each(items, |it, id| it.word(*id));
        self.each(sorted(stats, |it| it.0.as_str()), |it, (name, value)| it.name(*name).fact(value));
        self.traits(traits.as_deref().unwrap_or(&Traits::default())).memory(memory, clock).progress(progress, turn);
        self.each(refusal, |it, why| it.text(why))
    }

    fn traits(&mut self, traits: &Traits) -> &mut Digest {
        // Art is left out, so that a game has the same hashes with any tile set.
        let Traits { name, description, glyph, color, speed, sight, brain, team, sprite: _ } = traits;
        self.if_any("name", name, |it, name| it.text(name));
        self.if_any("description", description, |it, text| it.text(text));
        let reach = |sight| if let Reach::Radius(radius) = sight { u32::from(radius) } else { u32::MAX };
        let rgb = |Color(red, green, blue)| u32::from_be_bytes([0, red, green, blue]);
        let numbers =
            [glyph.map(|it| it.char().into()), color.map(rgb), speed.map(|it| it as u32), sight.map(reach)];
        numbers.iter().for_each(|number| _ = self.word(number.map_or(u64::MAX, u64::from)));
        self.names(brain).each(team, |it, team| it.text(team))
    }

    fn progress(&mut self, Progress { decisions, chose, nodes, tasks }: &Progress, turn: u32) -> &mut Digest {
        self.each(chose, |it, name| it.word(name.fingerprint())).each(nodes, |it, (path, node)| {
            let NodeState {
                acted,
                at,
                winner,
                target,
                streak,
                spent,
                resting,
                under_way,
                scope,
                is_sequence: _,
            } = node;
            it.word(*path).word(acted == decisions).names(at).names(winner).fact(target).word(*streak);
            it.names(sorted(spent, |it| it.as_str()));
            it.each(sorted(resting, |it| it.0.as_str()), |it, (name, since)| {
                it.name(*name).word(turn.wrapping_sub(*since))
            });
            it.if_any("under way", under_way, |it, name| it.name(*name));
            it.if_any("scope", (*scope != 0).then_some(*scope), Digest::word)
        });
        self.if_any("tasks", tasks, |it, (key, task)| {
            let Task { scope, family, seen, acted, finished, present, since, successes, failures, stake: _ } =
                task;
            it.word(*key).word(*scope).word(*family).word(seen == decisions).word(*successes).word(*failures);
            it.each(acted, |it, acted| it.word(decisions.wrapping_sub(*acted)));
            it.each(since, |it, since| it.word(turn.wrapping_sub(*since)))
                .each(present, |it, name| it.text(name));
            it.each(finished.iter(), |it, step| it.text(&step.name).fact(&step.result))
        })
    }
}

fn sorted<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> smallvec::SmallVec<[T; 8]> {
    let mut items: smallvec::SmallVec<[T; 8]> = items.into_iter().collect();
    items.sort_by_key(key);
    items
}
